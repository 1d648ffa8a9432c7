"""The roster cells of units, specialists, animals and vehicles, both ways."""

from collections.abc import Sequence
from typing import cast

from mlt_desk.rules import (
    Item,
    Member,
    Role,
    RosterColumn,
    RosterRow,
    fold,
    natural_place,
    overridden,
)
from mlt_desk.rulesets.acks.character.tables import CLASSES
from mlt_desk.rulesets.acks.choices import ABILITIES
from mlt_desk.rulesets.acks.followers.roster_terms import other_choices, with_terms_read
from mlt_desk.rulesets.acks.followers.service import Followers
from mlt_desk.rulesets.acks.followers.sheets import derive_follower
from mlt_desk.rulesets.acks.gear.tables import Described
from mlt_desk.rulesets.acks.states import Hireling

_MOST_HP = 1_000_000


def write_row(
    followers: Followers, member: Member, columns: Sequence[RosterColumn]
) -> dict[str, str]:
    sheet = derive_follower(followers, member)
    cells = {"Class": sheet.kind, "HP": str(sheet.number("hp"))}
    return {column.header: cells.get(column.header, "") for column in columns}


def _find(followers: Followers, role: Role, text: str) -> Described | None:
    """By name, in the singular or the plural, or by its period name."""
    tables = followers.tables_for(role)
    for name in filter(None, (text, text.removesuffix("s"), text and text + "s")):
        for table in tables:
            if row := table.find(name):
                return cast(Described, row)
    rows = (row for table in tables for row in table.rows)
    return next(
        (row for row in rows if text and fold(text) in map(fold, (*row.period_names, row.several))),
        None,
    )


def with_role(followers: Followers, member: Member, row: RosterRow) -> Member:
    text = row.text("Class")
    scored = any(row.text(key.upper()) for key in ABILITIES)
    if not member.is_character or scored or followers.rules[CLASSES].find(text):
        return member
    kind, count = row.group()
    if not text and (row.text("Role") or (count is None and not row.text("Count"))):
        if not row.text("Role") and member.leader and _find(followers, "animal", kind):
            row.remarks.append(("Class", f"It is empty, so “{kind}” is taken for a henchman."))
        return member
    roles: tuple[Role, ...] = ("hireling", "animal", "vehicle")
    role = next((r for r in roles if _find(followers, r, text) or _find(followers, r, kind)), None)
    if role in ("animal", "vehicle"):
        return _as_baggage(followers, member.evolve(role=role))
    return member.evolve(role=role) if role else member


def _as_baggage(followers: Followers, member: Member) -> Member:
    """Its gear was placed as for a person, but a mule holds no sword and wears its saddle."""
    items: list[Item] = []
    for item in member.items:
        loose = item.container is None and item.place != "stored"
        place = (
            natural_place(followers.gear.shop, member.role, items, item) if loose else item.place
        )
        items.append(item.evolve(place=place))
    return member.evolve(items=tuple(items))


def _with_unused_cells(member: Member, row: RosterRow, columns: Sequence[RosterColumn]) -> Member:
    """What only a character has, such as proficiencies, is kept in the GM's notes."""
    texts = {column.header: row.text(column.header) for column in columns}
    texts |= {"Class": "", "HP": "", "Choices": other_choices(row)}
    unused = [header for header, text in texts.items() if text.strip("0")]
    row.remarks += [
        (each, "Only a character has this; it is in the GM’s notes.") for each in unused
    ]
    lines = (member.gm_notes, *(f"{each}: {texts[each]}" for each in unused))
    return member.evolve(gm_notes="\n".join(filter(None, lines)))


def read_row(
    followers: Followers, member: Member, row: RosterRow, columns: Sequence[RosterColumn]
) -> Member:
    text = row.text("Class")
    found = _find(followers, member.role, text or member.name)
    if not found and (found := _find(followers, member.role, row.group()[0])):
        member = member.evolve(count=row.group_size(member.count))
    if text and not found:
        names = (each.name for table in followers.tables_for(member.role) for each in table.rows)
        row.unrecognised("Class", text, names)
    member = member.evolve(
        choices=followers.setting.member_choices(
            hireling=Hireling(kind=found.id if found else text)
        )
    )
    member = _with_unused_cells(with_terms_read(member, row), row, columns)
    hp = row.number("HP", 0, _MOST_HP)
    if hp is None:
        return member
    return overridden(member, derive_follower(followers, member).stats["hp"], hp, "From the roster")
