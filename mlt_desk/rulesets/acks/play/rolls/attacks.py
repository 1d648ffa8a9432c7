"""One attack: the throw against an armour class, its damage, and the ammunition spent."""

from collections.abc import Sequence
from math import prod

from mlt_desk.rules import (
    Draft,
    Game,
    Member,
    NumberField,
    Odds,
    Option,
    PickOne,
    Refusal,
    counted,
    feet,
    procedure,
    signed,
)
from mlt_desk.rulesets.acks.character.sheet import (
    AttackLine,
    CharacterSheet,
    line_in_hand,
)
from mlt_desk.rulesets.acks.followers.sheets import FollowerSheet
from mlt_desk.rulesets.acks.gear.shop import Gear
from mlt_desk.rulesets.acks.health.vitality import Vitality
from mlt_desk.rulesets.acks.play.rules import Play
from mlt_desk.rulesets.acks.play.situations import (
    D20,
    Modifier,
    OfferedSituation,
    SituatedRoll,
    total_of,
)

_RANGES = ("short", "medium", "long")
_MOST_ATTACKERS = 200


def _lines(game: Game, member: Member) -> Sequence[AttackLine]:
    sheet = game.sheet(member.id)
    lines = sheet.attacks if isinstance(sheet, CharacterSheet | FollowerSheet) else ()
    return [line for line in lines if line.throw.roll]


def _at_range(game: Game, member: Member, band: str) -> list[Modifier]:
    if band == "short":
        return []
    eyes = [(wound.name.lower(), wound.distant_shots) for wound in Vitality.of(game).wounds(member)]
    return [(f"{band} range", Play.of(game).figure(f"{band}_range")), *eyes]


class AttackRoll(SituatedRoll):
    def ask_inputs(self, game: Game) -> None:
        member, lines = self.member, _lines(game, self.member)
        usual = line_in_hand(member, lines) or lines[0]
        options = [Option(ln.key, ln.name, badge=f"{ln.throw.text}, {ln.damage}") for ln in lines]
        key = self.ask(PickOne(key="line", label="Attack", options=options, value=usual.key))
        self.line = next(line for line in lines if line.key == key)
        self.ac = self.ask(
            NumberField(key="ac", label="Foe’s armour class", value=0, low=-20, high=99)
        )
        band = self._ask_range(game) if self.line.ranges else "short"
        most = min(member.count, _MOST_ATTACKERS)
        attackers = NumberField(key="attackers", label="How many attack", value=1, low=1, high=most)
        self.attackers = self.ask(attackers) if member.count > 1 else 1
        self.ask_situations(game, member, "missile" if self.line.missile else "melee")
        applied = _at_range(game, member, band) + self.modifiers
        needed = int(self.line.throw) + self.ac
        self.throw = D20(needed, applied, one_fails=True, twenty_succeeds=True)

    def _ask_range(self, game: Game) -> str:
        bands = []
        for band, reach in zip(_RANGES, self.line.ranges, strict=False):
            penalty, label = total_of(_at_range(game, self.member, band)), f"To {feet(reach)}"
            bands.append(Option(band, f"{label} ({signed(penalty)})" if penalty else label))
        return self.ask(
            PickOne(key="range", label="Range", options=bands, value="short", beside=True)
        )

    def odds(self, game: Game) -> Odds:
        return self.throw.odds()


def _shoot(draft: Draft, member: Member, line: AttackLine) -> str:
    """Spend a shot, and say how many are left. The GM may know of more, so none is refused."""
    if not line.missile or not line.item_id:
        return ""
    gear = Gear.of(draft)
    shot = gear.ammunition(member.items, member.item(line.item_id))
    if shot is None:
        return " There is no ammunition for it on the sheet." if line.ammunition else ""
    with draft.quietly("Shot"):
        left = gear.shoot(draft, member.id, shot)
    return f" {counted(left, 'shot')} left."


def _damage(
    draft: Draft, line: AttackLine, applied: Sequence[OfferedSituation], face: int
) -> int | None:
    """None for a manoeuvre that deals none. Only the die is ever multiplied."""
    times = prod(offer.damage_times for offer in applied)
    if not times:
        return None
    times *= 2 if face == 20 and line.double_on_20 else 1
    bonus = int(line.damage_bonus) + sum(offer.row.damage for offer in applied)
    return max(1, draft.dice.roll(line.die, f"Damage: {line.name}").total * times + bonus)


@procedure(
    "attack",
    title="Attack",
    summary="Throw against an armour class, and roll the damage of a hit.",
    topic="roll",
    applies=lambda game, member: member.active and bool(_lines(game, member)),
    meant_for="those who have an attack",
    acts=True,
)
def attack(draft: Draft, call: AttackRoll) -> None:
    member, line, throw = call.member, call.line, call.throw
    if line.item_id and (wound := Vitality.of(draft).barring(member, "weapons")):
        raise Refusal(f"{member.called} cannot use a weapon: {wound.lower()}.")
    applied, attackers = call.situations, call.attackers
    shots = _shoot(draft, member, line)
    blows = []
    for _ in range(attackers):
        face = draft.dice.die(20, f"Attack: {line.name}")
        if throw.succeeds(face):
            blows.append(_damage(draft, line, applied, face))
    harm = [blow for blow in blows if blow]
    dealt = f", for {' + '.join(map(str, harm))} damage" if harm else ""
    if attackers > 1:
        draft.log(f"{member.called}: {len(blows)} of {attackers} hit AC {call.ac}{dealt}.")
    else:
        verb = "hits" if blows else "misses"
        how = f"{line.name}, {throw.text(face)}"
        draft.log(f"{member.called} {verb} AC {call.ac}{dealt}: {how}.{shots}")
        if harm and face == 20 and (points := Vitality.of(draft).critical_target()):
            draft.log(f"A natural 20: the damage comes off {points}.")
    for offer in applied:
        if blows and offer.row.summary:
            draft.log(f"{offer.row.name}. {offer.row.summary}")
