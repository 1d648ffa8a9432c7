"""A character's sheet, with what pages and procedures need besides its numbers."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from mlt_desk.rules import Game, Member, Sheet, Stat
from mlt_desk.rulesets.acks.character.model import Character
from mlt_desk.rulesets.acks.gear.magic_tables import Against


class AttackLine(NamedTuple):
    """One way of using one weapon, all added up."""

    key: str
    """`sword`, `sword_two_handed`, `dagger_thrown`."""
    name: str
    throw: Stat
    die: str
    damage_bonus: Stat
    """Its text is the whole of the damage: `1d6+2`."""
    item_id: str = ""
    missile: bool = False
    ranges: tuple[int, ...] = ()
    thrown: bool = False
    most_cleaves: int | None = None
    ammunition: str = ""
    """The catalogue's id for what it shoots."""
    initiative: int = 0
    """Besides the character's own."""
    notes: tuple[str, ...] = ()
    double_on_20: bool = False
    other_grip_of: str = ""
    """The key of the line that mentions this one, which then needs no line on paper."""
    against: tuple[Against, ...] = ()
    """What a magic weapon adds to the throw and the damage against some foes, besides."""

    @property
    def damage(self) -> str:
        return self.damage_bonus.text


@dataclass(kw_only=True)
class CharacterSheet(Sheet):
    character: Character
    attacks: tuple[AttackLine, ...] = ()
    secret_throws: frozenset[str] = frozenset()
    """The keys of the throws whose results are the GM's secret."""


def character_of(game: Game, member: Member) -> Character | None:
    """None for a unit, a specialist, an animal or a vehicle."""
    sheet = game.own_sheet(member)
    return sheet.character if isinstance(sheet, CharacterSheet) else None


def line_in_hand(member: Member, lines: Iterable[AttackLine]) -> AttackLine | None:
    held = {item.id for item in member.items if item.place == "hand"}
    return next((line for line in lines if line.item_id in held), None)
