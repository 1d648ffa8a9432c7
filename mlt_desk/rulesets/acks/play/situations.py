"""The modifiers that a roll is offered, and the exact chances that follow from them."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from mlt_desk.rules import (
    Call,
    Game,
    Member,
    Odds,
    Option,
    PickMany,
    PickOne,
    modifier_field,
    signed,
)
from mlt_desk.rulesets.acks.character.sheet import (
    character_of,
)
from mlt_desk.rulesets.acks.health.vitality import Vitality
from mlt_desk.rulesets.acks.play.rules import Play, rank_of
from mlt_desk.rulesets.acks.play.tables import SITUATIONS, Situation

Modifier = tuple[str, int]
NONE = "none"


class OfferedSituation(NamedTuple):
    """A situation as it stands for one member."""

    row: Situation
    bonus: int
    damage_times: int
    trickery: int = 0
    """What Combat Trickery adds to the throw, and takes from the foe's save."""

    @property
    def label(self) -> str:
        effects = [signed(self.bonus)] if self.bonus else []
        effects += [f"die × {self.damage_times}"] if self.damage_times > 1 else []
        return f"{self.row.name} ({', '.join(effects)})" if effects else self.row.name


def situations_offered(game: Game, member: Member | None, roll: str) -> list[OfferedSituation]:
    """The situations that can bear on a kind of roll, for a member or for the opponents."""
    rows = (row for row in game.ruleset.rules[SITUATIONS].rows if roll in row.applies_to)
    if member and roll == "missile":
        rows = (r for r in rows if not r.missiles_need or rank_of(game, member, r.missiles_need))
    return [offer for row in rows if (offer := _offer(game, member, row))]


def _offer(game: Game, member: Member | None, row: Situation) -> OfferedSituation | None:
    character = character_of(game, member) if member else None
    rank = rank_of(game, member, row.proficiency) if member and row.bonus_by_rank else 0
    bonus = row.bonus_by_rank[:rank][-1] if rank else row.bonus
    times = row.damage_times
    if row.backstab:
        times = character.effects.total("backstab") if character else 0
    if bonus is None or (row.backstab and not times):
        return None
    trickery = 0
    if character:
        bonus += character.modifiers[row.ability] if row.ability else 0
        if row.trick and row.trick in character.specialities("combat_trickery"):
            trickery = Play.of(game).figure("trickery")
        if row.threatening:
            bonus += sum(wound.threats for wound in Vitality.of(game).wounds(character.member))
    return OfferedSituation(row, bonus + trickery, times, trickery)


class SituatedRoll(Call):
    """A roll to which the GM can add a modifier, and any of the situations that bear on it."""

    def ask_situations(self, game: Game, member: Member | None, roll: str) -> None:
        """A menu for each group of situations, and a box for each other one."""
        modifier, offered = (
            self.ask(modifier_field("Other modifier")),
            situations_offered(game, member, roll),
        )
        groups: dict[str, list[Option]] = {}
        for offer in offered:
            option = Option(offer.row.id, offer.label, offer.row.summary)
            groups.setdefault(offer.row.group, []).append(option)
        boxes, chosen = groups.pop("", []), []
        for place, (group, options) in enumerate(groups.items()):
            menu = PickOne(
                key=group,
                label=group.capitalize(),
                options=[Option(NONE, "—"), *options],
                value=NONE,
                beside=place % 2 == 1,
            )
            chosen.append(self.ask(menu))
        if boxes:
            chosen += self.ask(PickMany(key="also", label="Also", options=boxes))
        self.situations = [offer for offer in offered if offer.row.id in chosen]
        self.modifiers: list[Modifier] = [(o.row.name.lower(), o.bonus) for o in self.situations]
        self.modifiers.append(("modifier", modifier))


def total_of(applied: Sequence[Modifier]) -> int:
    return sum(amount for _, amount in applied)


def sum_text(rolled: int, applied: Sequence[Modifier]) -> str:
    """`12`, or `12, +2 charging = 14`."""
    terms = [f"{signed(amount)} {label}" for label, amount in applied if amount]
    total = str(rolled + total_of(applied)).replace("-", "−")
    return f"{rolled}, {', '.join(terms)} = {total}" if terms else str(rolled)


class D20(NamedTuple):
    """A throw that is ready to be made."""

    target: int
    modifiers: Sequence[Modifier] = ()
    one_fails: bool = False
    twenty_succeeds: bool = False

    def succeeds(self, face: int) -> bool:
        if face == 1 and self.one_fails:
            return False
        return (face == 20 and self.twenty_succeeds) or self.total(face) >= self.target

    def total(self, face: int) -> int:
        return face + total_of(self.modifiers)

    def odds(self) -> Odds:
        faces = [face for face in range(1, 21) if self.succeeds(face)]
        text = f"Needs {faces[0]}+ on d20" if faces else "Out of reach"
        return Odds(Fraction(len(faces), 20), "Cannot fail" if len(faces) == 20 else text)

    def text(self, face: int) -> str:
        natural = self.succeeds(face) != (self.total(face) >= self.target)
        rolled = f"a natural {face}" if natural else sum_text(face, self.modifiers)
        return f"{rolled} against {self.target}+".replace(" -", " −")
