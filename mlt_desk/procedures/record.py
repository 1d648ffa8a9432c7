"""Entering what a pencil sheet says after the game."""

from collections.abc import Mapping
from typing import NamedTuple

from mlt_desk.deferred import deferred_imports
from mlt_desk.errors import DeskError
from mlt_desk.rules import BadInput, Call, Draft, Game, Pencil, TextField, procedure
from mlt_desk.rules.pencil import PencilFigure
from mlt_desk.text import capital, listed, lowered

with deferred_imports():  # The reader of gear takes 8 ms.
    from mlt_desk.procedures import gains
    from mlt_desk.reading import gear as gear_reading
    from mlt_desk.reading import words as typed_words

GEAR = "gear"
"""Among a sheet's entries, the key of what was gained or lost."""
AFTER_THE_GAME = "After the game"
GEAR_EXAMPLE = "+ silver cup; - rope"


class Entered(NamedTuple):
    changes: list[str]
    """Each in words: `hit points from 15 to 12`."""
    gear: list[str]
    """Those of them that say what was gained or lost."""
    faults: dict[str, str]
    """By key, why an entry cannot be taken. With any, the draft is to be thrown away."""


def enter_sheet(
    draft: Draft, member_id: str, entries: Mapping[str, str], reader: "gear_reading.GearReader"
) -> Entered:
    """One member's entries, by the keys of their figures. The figures come before the gear."""
    entered, member = Entered([], [], {}), draft.member(member_id)
    status = draft.sheet(member_id).status
    with draft.quietly(AFTER_THE_GAME):
        for figure in Pencil.of(draft).figures(draft, member):
            if typed := entries.get(figure.key, "").strip():
                before = figure.text(draft, member_id)
                try:
                    figure.enter(draft, member_id, typed)
                except DeskError as fault:
                    entered.faults[figure.key] = f"{figure.label}: {fault}"
                if (after := figure.text(draft, member_id)) != before:
                    entered.changes.append(f"{lowered(figure.label)} from {before} to {after}")
        try:
            for find in gains.finds_in(entries.get(GEAR, "")):
                entered.gear.append(gains.enter_find(draft, member_id, find, reader))
        except DeskError as fault:
            entered.faults[GEAR] = capital(str(fault))
    entered.changes.extend(entered.gear)
    if entered.changes:
        if (now := draft.sheet(member_id).status) and now != status:
            entered.changes.append(f"now {lowered(now)}")
        draft.log(f"{member.called}: {'; '.join(entered.changes)}.")
    return entered


class PencilSheet(Call):
    def ask_inputs(self, game: Game) -> None:
        kinds: dict[str, list[PencilFigure]] = {}
        for figure in Pencil.of(game).figures(game, self.member):
            kinds.setdefault(figure.input_key, []).append(figure)
        self.typed = [
            (figures, self.ask(self._field(game, key, figures))) for key, figures in kinds.items()
        ]
        for key in ("ammunition", "rations", "purse"):
            if key not in kinds and str(self._given.get(key, "")).strip():
                self.faults.append(BadInput(f"{self.member.called} has no {key} to record."))
        hint = "Put + before what was gained, and - before what was lost."
        self.gear = self.ask(
            TextField(key=GEAR, label="Gained or lost", placeholder=GEAR_EXAMPLE, help=hint)
        )

    def _field(self, game: Game, key: str, figures: list[PencilFigure]) -> TextField:
        if len(figures) == 1:
            now = figures[0].shown(game, self.member.id)
            return TextField(key=key, label=figures[0].label, placeholder=now)
        now = "; ".join(f"{f.text(game, self.member.id)} {lowered(f.label)}" for f in figures)
        return TextField(key=key, label=capital(key), placeholder=now)


def _names(figure: PencilFigure) -> set[str]:
    return {typed_words.key_of(figure.label), typed_words.key_of(figure.key.partition(":")[2])}


def _by_figure(figures: list[PencilFigure], typed: str) -> dict[str, str]:
    """Where there are several of a kind, each number names its own: `12 arrows; 5 bolts`."""
    if len(figures) == 1:
        return {figures[0].key: typed}
    entries = {}
    for entry in filter(None, map(str.strip, typed.split(";"))):
        number, _, name = entry.partition(" ")
        meant = next((each for each in figures if typed_words.key_of(name) in _names(each)), None)
        if meant is None:
            names = [lowered(each.label) for each in figures]
            raise BadInput(f"There are {listed(names)}. Say which, as in “{number} {names[0]}”.")
        entries[meant.key] = number
    return entries


@procedure(
    "record",
    title="Record a sheet",
    summary="Enter what the member now has. A figure such as +30 or -2 is a change.",
)
def record(draft: Draft, call: PencilSheet) -> None:
    entries = {GEAR: call.gear}
    for figures, typed in call.typed:
        entries |= _by_figure(figures, typed)
    if not any(typed.strip() for typed in entries.values()):
        raise BadInput("Give at least one figure.", example="hp=5")
    reader = gear_reading.GearReader(draft.ruleset, draft.party.readings)
    entered = enter_sheet(draft, call.member.id, entries, reader)
    if entered.faults:
        raise BadInput("\n".join(entered.faults.values()))
    if not entered.changes:
        draft.log(f"{call.member.called} is as recorded already.")
