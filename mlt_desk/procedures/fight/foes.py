"""Turning the line of foes into members of a band."""

from collections.abc import Collection, Sequence
from itertools import count

from mlt_desk.party import Foe
from mlt_desk.party.limits import LONGEST_NAME, check_length
from mlt_desk.reading.foes import FoeEntry, read_foes
from mlt_desk.rules import BadInput, Call, Combat, Draft, Game, Member, TextField
from mlt_desk.text import dotted, fold


def ask_foes(game: Game, call: Call, key: str, label: str = "Foes") -> list[FoeEntry]:
    """What cannot be read is a fault of the input, so the procedure will not run."""
    combat = Combat.of(game)
    field = TextField(
        key=key,
        label=label,
        help="One a line, or with semicolons between. Add any figures that differ.",
        placeholder=combat.example,
        multiline=True,
    )
    entries = read_foes(call.ask(field), combat)
    field.help = "\n".join(f"✓ {each.text}" for each in entries if not each.fault) or field.help
    if faults := [entry.fault for entry in entries if entry.fault]:
        call.faults.append(BadInput(" ".join(faults[:3])))
    return [entry for entry in entries if not entry.fault]


def ask_band(game: Game, call: Call, help: str, usual: str = "") -> str:
    """A band's name as it is spelt in the party, or a new one. It may be empty."""
    known = list(game.bands)
    field = TextField(key="band", label="Band", help=help, suggestions=known, value=usual)
    typed = " ".join(call.ask(field).split())
    check_length("A band’s name", typed, LONGEST_NAME)
    return next((name for name in known if fold(name) == fold(typed) and typed), typed)


def unused_name(name: str, taken: Collection[str]) -> str:
    """`Orcs`, then `Orcs 2`."""
    folded = {fold(each) for each in taken}
    names = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(each for each in names if fold(each) not in folded)


def new_band_name(game: Game, entries: Sequence[FoeEntry]) -> str:
    leader = next((entry for entry in entries if entry.has_own_name), None)
    name = f"{leader.name}’s band" if leader and len(entries) > 1 else entries[0].name
    return unused_name(name, game.bands)


def add_entries(draft: Draft, entries: Sequence[FoeEntry], band: str) -> list[Member]:
    names = [member.name for member in (*draft.everyone, *draft.others)]
    added = []
    for entry in entries:
        number = max(1, draft.dice.roll(entry.number, f"How many: {entry.name}").total)
        figures = {
            figure.key: max(
                figure.low, draft.dice.roll(value, f"{figure.label}: {entry.name}").total
            )
            for figure, value in entry.figures
        }
        names.append(name := unused_name(entry.name, names))
        foe = Foe(
            kind=entry.kind.id if entry.kind else "",
            number=number,
            figures=figures,
            damage=entry.damage,
            plain_name="" if entry.has_own_name else name,
            singular=_singular(draft, entry) if name == entry.name else "",
        )
        added.append(draft.add("hireling", band=band, name=name, count=number, foe=foe))
    return added


def _singular(game: Game, entry: FoeEntry) -> str:
    """Only where the bestiary vouches for it."""
    if entry.kind is None:
        return ""
    if entry.name == entry.kind.plural != entry.kind.name:
        return entry.kind.name
    one = entry.name.removesuffix("s")
    return one if one != entry.name and Combat.of(game).foe_kind(one) == entry.kind else ""


def headcount_text(member: Member, number: int | None = None) -> str:
    """`Seuthes`, or `Peltasts (12)`."""
    number = member.count if number is None else number
    several = number > 1 or (member.foe and member.foe.number > 1) or member.count != 1
    return f"{member.called} ({number:,})" if several else member.called


def figures_text(game: Game, member: Member) -> str:
    """`Peltasts (12) · Light infantry · hp 4 · AC 3`."""
    sheet = game.sheet(member.id)
    stats = ((f.words[0], sheet.stats.get(f.key)) for f in Combat.of(game).figures)
    shown = [f"{word} {stat.text}" for word, stat in stats if stat and stat.listed]
    kind = sheet.kind if member.foe else sheet.title
    return dotted(headcount_text(member), kind if kind != member.name else "", *shown)
