"""What came of name level, in a roster's Choices cell: `Serves for: keep; Morale: +1`."""

from typing import get_args

from mlt_desk.rules import CellError, Member, RosterRow, fold, listed
from mlt_desk.rulesets.acks.choices import HIGHEST_LEVEL, MemberChoices
from mlt_desk.rulesets.acks.states import Allegiance, Terms

_CELL = "Choices"
_FOLLOWED_AT = "Followers came at level"
_LABELS = {
    "terms": "Terms of service",
    "ruffian": "Paid as",
    "morale": "Morale",
    "level": "Soldiers’ level",
    "kit": "Arms",
    "mount": "Mount",
    "barding": "Barding",
}
_FIELDS = {fold(label): key for key, label in _LABELS.items()} | {fold(_FOLLOWED_AT): "followed_at"}
_LIMITS = {"morale": (-100, 100), "level": (0, HIGHEST_LEVEL), "followed_at": (0, 99)}


def with_terms_written(cells: dict[str, str], member: Member) -> dict[str, str]:
    service = MemberChoices.of(member).hireling
    pieces = [f"{_FOLLOWED_AT}: {service.followed_at}"] if service.followed_at else []
    own = service.allegiance.model_dump(exclude_defaults=True) if service.allegiance else {}
    for key, value in own.items():
        pieces.append(f"{_LABELS[key]}: {' + '.join(value) if key == 'kit' else value}")
    return (
        cells | {_CELL: "; ".join(filter(None, (cells.get(_CELL), *pieces)))} if pieces else cells
    )


def other_choices(row: RosterRow) -> str:
    return _split(row.text(_CELL))[0]


def _split(cell: str) -> tuple[str, dict[str, str]]:
    """The rest of the cell, and the text of each term that it states."""
    rest, stated = [], {}
    for piece in cell.split(";"):
        label, colon, text = piece.partition(":")
        if colon and fold(label) in _FIELDS:
            stated[_FIELDS[fold(label)]] = text.strip()
        else:
            rest.append(piece)
    return ";".join(rest).strip(), stated


def with_terms_read(member: Member, row: RosterRow) -> Member:
    if not (stated := _split(row.text(_CELL))[1]):
        return member
    values = {key: _value(key, text) for key, text in stated.items() if text}
    choices, followed_at = MemberChoices.of(member), values.pop("followed_at", 0)
    own = Allegiance.model_validate(values) if values else None
    service = choices.hireling.evolve(allegiance=own, followed_at=followed_at)
    return member.evolve(choices=choices.evolve(hireling=service))


def _value(key: str, text: str) -> object:
    if key in _LIMITS:
        return RosterRow({_CELL: text}).number(_CELL, *_LIMITS[key]) or 0
    if key == "kit":
        return tuple(filter(None, map(str.strip, text.split("+"))))
    if key == "terms" and text.lower() not in get_args(Terms):
        raise CellError(_CELL, f"the terms are {listed(get_args(Terms), 'or')}, not “{text}”")
    return text.lower()
