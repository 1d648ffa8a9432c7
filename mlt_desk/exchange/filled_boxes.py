"""What a player has typed or ticked in one of our PDFs, as readings for the merge."""

import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from pypdf import PdfReader

from mlt_desk.errors import BadInput, DeskError
from mlt_desk.handouts.changes import Reading
from mlt_desk.party.limits import LONGEST_TEXT, check_length
from mlt_desk.printing.box_names import BoxAddress
from mlt_desk.printing.fillable import NOTES
from mlt_desk.procedures.gains import Jotting, enter_find, finds_in, is_signed
from mlt_desk.reading.gear import GearReader
from mlt_desk.rules import Draft, Game, Pencil
from mlt_desk.rules.pencil import PencilFigure
from mlt_desk.text import capital, counted


@dataclass
class _Filled:
    """One box, with the ticks that go with it."""

    label: str
    text: str = ""
    ticks: int = 0


def readings_in(pdf: bytes, handed_out: Game) -> list[Reading]:
    """`handed_out` is the PDF's own party, from which `+3` and ticks are counted."""
    readings: list[Reading] = []
    for (address, _), box in _filled(pdf).items():
        if address.member_id not in handed_out:
            continue
        figures = Pencil.of(handed_out).figures(handed_out, handed_out.member(address.member_id))
        if figure := next((each for each in figures if each.key == address.figure), None):
            readings += _of_figure(handed_out, address.member_id, figure, box)
        elif address.figure == NOTES:
            readings += _of_notes(address.member_id, box.text)
        else:
            text = box.text or f"{counted(box.ticks, 'box', 'boxes')} ticked"
            fault = BadInput("This box is for the player’s own use, and does not come back.")
            readings.append(_unreadable(address.member_id, box.label, text, fault))
    return readings


def _filled(pdf: bytes) -> dict[tuple[BoxAddress, str], _Filled]:
    found: dict[tuple[BoxAddress, str], _Filled] = {}
    for name, tooltip, value, is_tick in _fields(pdf):
        if (address := BoxAddress.of(name)) and value.strip() and value != "/Off":
            label = capital(tooltip.rpartition(": ")[2])
            box = found.setdefault((address, "" if address.figure else label), _Filled(label))
            if is_tick:
                box.ticks += 1
            else:
                box.text = "\n".join(value.strip().splitlines())
    return found


def _fields(pdf: bytes) -> list[tuple[str, str, str, bool]]:
    """Read from the pages: some viewers leave the form's own list of fields as it was."""
    try:
        fields = {}
        for page in PdfReader(io.BytesIO(pdf)).pages:
            for widget in (each.get_object() for each in page.annotations or ()):
                field = widget if "/T" in widget or "/Parent" not in widget else widget["/Parent"]
                if "/T" in field:
                    is_tick = field.get("/FT") == "/Btn"
                    value = _text(field, "/V") or (_text(widget, "/AS") if is_tick else "")
                    fields[_text(field, "/T")] = (_text(field, "/TU"), value, is_tick)
    except Exception:  # A damaged PDF can make the reader fail in any way.
        raise BadInput("Its boxes are damaged, and cannot be read.") from None
    return [(name, *rest) for name, rest in fields.items()]


def _text(field: Any, key: str) -> str:
    value = field[key] if key in field else ""  # noqa: SIM401 (`get` does not follow references.)
    return value if isinstance(value, str) else ""


def _of_figure(game: Game, member_id: str, figure: PencilFigure, box: _Filled) -> Iterator[Reading]:
    """A typed figure says what there is now, so it stands for any ticks too."""
    typed, trial = box.text or f"-{box.ticks}", Draft(game)
    try:
        figure.enter(trial, member_id, typed)
    except DeskError as fault:
        yield _unreadable(member_id, figure.label, typed, fault)._replace(
            figure=figure.key, shown=figure.shown
        )
        return
    if (now := figure.text(trial, member_id)) != figure.text(game, member_id) or box.text:
        enter = partial(_enter_figure, figure, f"={now}")
        yield Reading(member_id, figure.key, figure.label, typed, figure.shown, enter)


def _enter_figure(figure: PencilFigure, typed: str, draft: Draft, member_id: str) -> None:
    figure.enter(draft, member_id, typed)


def _of_notes(member_id: str, text: str) -> Iterator[Reading]:
    """A line that starts with a sign is gear. The rest are added to the member's notes."""
    lines = text.splitlines()
    for line in filter(is_signed, lines):
        try:
            finds = finds_in(line)
        except BadInput:
            continue  # A dash by itself says nothing.
        for find in finds:
            unruled = "" if find.lost else "Written on the sheet. Tick it if it was found in play."
            label = f"{'Lost' if find.lost else 'Found'}: {find.text}"
            enter = partial(_enter_find, find)
            yield _addition(member_id, find.written, label, enter)._replace(
                unruled=unruled, outcome="gone" if find.lost else "added"
            )
    if notes := "\n".join(line for line in lines if not is_signed(line)).strip():
        yield _addition(member_id, notes, "Notes", partial(_add_notes, notes))._replace(
            figure=NOTES
        )


def _addition(
    member_id: str, text: str, label: str, enter: Callable[[Draft, str], object]
) -> Reading:
    return Reading(member_id, text, label, text, _nothing, enter, adds=True)


def _enter_find(find: Jotting, draft: Draft, member_id: str) -> None:
    reader = GearReader(draft.ruleset, draft.party.readings)
    enter_find(draft, member_id, find, reader)


def _add_notes(notes: str, draft: Draft, member_id: str) -> None:
    """A PDF that comes back a second time may repeat its earlier lines."""
    held = draft.member(member_id).notes
    new = [line for line in notes.splitlines() if line not in held.splitlines()]
    text = "\n".join(filter(None, (held, *new)))
    check_length("Notes", text, LONGEST_TEXT)
    draft.change(member_id, notes=text)


def _unreadable(member_id: str, label: str, text: str, fault: DeskError) -> Reading:
    def refuse(draft: Draft, member_id: str) -> None:
        raise BadInput(str(fault))

    return Reading(member_id, label, label, text, _nothing, refuse)


def _nothing(game: Game, member_id: str) -> str:
    return ""
