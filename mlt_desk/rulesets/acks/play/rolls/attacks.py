"""One attack: the throw against an armour class, its damage, and the ammunition spent."""

from collections.abc import Iterator, Sequence
from math import prod

from mlt_desk.rules import (
    Call,
    Draft,
    Field,
    Game,
    Member,
    NumberField,
    Odds,
    Option,
    PickOne,
    Procedure,
    Refusal,
    counted,
    feet,
    signed,
)
from mlt_desk.rulesets.acks.character.sheet import AttackLine, CharacterSheet, line_in_hand
from mlt_desk.rulesets.acks.followers.sheets import FollowerSheet
from mlt_desk.rulesets.acks.parts import acks_of
from mlt_desk.rulesets.acks.play.rolls import situations
from mlt_desk.rulesets.acks.play.rolls.situations import D20, Modifier, Offer
from mlt_desk.rulesets.acks.play.rules import able, play_of

_RANGES = ("short", "medium", "long")


def _lines(game: Game, member: Member) -> Sequence[AttackLine]:
    sheet = game.sheet(member.id)
    return sheet.attacks if isinstance(sheet, CharacterSheet | FollowerSheet) else ()


def _line(game: Game, call: Call) -> AttackLine:
    return next(line for line in _lines(game, call.member) if line.key == call("line"))


def _offers(game: Game, call: Call) -> list[Offer]:
    return situations.offers(game, call.member, "missile" if _line(game, call).missile else "melee")


def _at_range(game: Game, member: Member, band: str) -> list[Modifier]:
    if band == "short":
        return []
    play = play_of(game)
    eyes = [(wound.name.lower(), wound.distant_shots) for wound in play.wounds(member)]
    return [(f"{band} range", play.figure(f"{band}_range")), *eyes]


def _inputs(game: Game, call: Call) -> Iterator[Field]:
    lines = _lines(game, call.member)
    usual = line_in_hand(call.member, lines) or lines[0]
    options = [Option(ln.key, ln.name, badge=f"{ln.throw.text}, {ln.damage}") for ln in lines]
    yield PickOne(key="line", label="Attack", options=options, value=usual.key)
    yield NumberField(key="ac", label="Foe’s armour class", value=0, low=-20, high=99)
    if reaches := _line(game, call).ranges:
        bands = []
        for band, reach in zip(_RANGES, reaches, strict=False):
            penalty = situations.total_of(_at_range(game, call.member, band))
            label = f"To {feet(reach)}"
            bands.append(Option(band, f"{label} ({signed(penalty)})" if penalty else label))
        yield PickOne(key="range", label="Range", options=bands, value="short", beside=True)
    if call.member.count > 1:
        yield NumberField(
            key="attackers",
            label="How many attack",
            value=1,
            low=1,
            high=min(call.member.count, 200),
        )
    yield from situations.situation_fields(_offers(game, call))


def _throw(game: Game, call: Call) -> D20:
    applied = _at_range(game, call.member, call.values.get("range", "short"))
    applied += situations.modifiers(situations.chosen(_offers(game, call), call), call)
    return D20(
        int(_line(game, call).throw) + call("ac"), applied, one_fails=True, twenty_succeeds=True
    )


def _odds(game: Game, call: Call) -> Odds:
    return _throw(game, call).odds()


def _shoot(draft: Draft, member: Member, line: AttackLine) -> str:
    """Spend a shot, and say how many are left. The GM may know of more, so none is refused."""
    if not line.missile or not line.item_id:
        return ""
    gear = acks_of(draft).gear
    shot = gear.ammunition(member.items, member.item(line.item_id))
    if shot is None:
        return " There is no ammunition for it on the sheet." if line.ammunition else ""
    with draft.quietly("Shot"):
        left = gear.shoot(draft, member.id, shot)
    return f" {counted(left, 'shot')} left."


def _damage(draft: Draft, line: AttackLine, applied: Sequence[Offer], face: int) -> int | None:
    """None for a manoeuvre that deals none. Only the die is ever multiplied."""
    times = prod(offer.damage_times for offer in applied)
    if not times:
        return None
    times *= 2 if face == 20 and line.double_on_20 else 1
    bonus = int(line.damage_bonus) + sum(offer.row.damage for offer in applied)
    return max(1, draft.dice.roll(line.die, f"Damage: {line.name}").total * times + bonus)


def _run(draft: Draft, call: Call) -> None:
    member, line, throw = call.member, _line(draft, call), _throw(draft, call)
    if line.item_id and (wound := play_of(draft).barring(member, "weapons")):
        raise Refusal(f"{member.called} cannot use a weapon: {wound.lower()}.")
    applied = situations.chosen(_offers(draft, call), call)
    shots = _shoot(draft, member, line)
    attackers = call.values.get("attackers", 1)
    blows = []
    for _ in range(attackers):
        face = draft.dice.die(20, f"Attack: {line.name}")
        if throw.succeeds(face):
            blows.append(_damage(draft, line, applied, face))
    harm = [blow for blow in blows if blow]
    dealt = f", for {' + '.join(map(str, harm))} damage" if harm else ""
    if attackers > 1:
        draft.log(f"{member.called}: {len(blows)} of {attackers} hit AC {call('ac')}{dealt}.")
    else:
        verb = "hits" if blows else "misses"
        how = f"{line.name}, {throw.text(face)}"
        draft.log(f"{member.called} {verb} AC {call('ac')}{dealt}: {how}.{shots}")
        if harm and face == 20 and (points := play_of(draft).critical_target()):
            draft.log(f"A natural 20: the damage comes off {points}.")
    for offer in applied:
        if blows and offer.row.summary:
            draft.log(f"{offer.row.name}. {offer.row.summary}")


ATTACK = Procedure(
    "attack",
    "Attack",
    _run,
    "Throw against an armour class, and roll the damage of a hit.",
    "roll",
    inputs=_inputs,
    applies=lambda game, member: able(game, member) and bool(_lines(game, member)),
    odds=_odds,
    meant_for="those who are conscious and have an attack",
)
