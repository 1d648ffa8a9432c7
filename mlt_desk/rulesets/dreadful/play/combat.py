"""The procedures that roll in a fight: attacks, saves, initiative and surprise."""

from collections.abc import Iterator
from fractions import Fraction

from mlt_desk.rules import (
    Call,
    Draft,
    Field,
    FlagField,
    Game,
    Member,
    Odds,
    Option,
    PickOne,
    Procedure,
    plain,
    plus_dice,
)
from mlt_desk.rulesets.common.play import (
    has_condition,
    is_alive,
    modifier_field,
    others,
    spend_shot,
)
from mlt_desk.rulesets.common.tables import DICE, figure
from mlt_desk.rulesets.dreadful.figures import Attack
from mlt_desk.rulesets.dreadful.play.care import point_blank_field
from mlt_desk.rulesets.dreadful.play.health import Critical, wound
from mlt_desk.rulesets.dreadful.sheet import SHOCK, UNCONSCIOUS, sheet_of
from mlt_desk.rulesets.dreadful.tables import SAVES

_TABLE_AC = 10
"""The armour class that the figures to hit are written for."""
_BANDS = ("short", "medium", "long")


def _d20_odds(needed: int, note: str = "") -> Odds:
    return Odds(Fraction(min(20, max(0, 21 - needed)), 20), f"Needs {plain(needed)}+ on d20{note}")


def _chosen(game: Game, call: Call) -> Attack:
    return next(a for a in sheet_of(game, call.member.id).attacks if a.key == call("weapon"))


def _attack_inputs(game: Game, call: Call) -> Iterator[Field]:
    attacks = sheet_of(game, call.member.id).attacks
    weapons = [Option(each.key, each.name, badge=each.damage.text) for each in attacks]
    yield PickOne(key="weapon", label="Weapon", options=weapons, value=attacks[0].key, beside=True)
    victims = [Option("", "Someone outside the party"), *others(game, call.member)]
    yield PickOne(key="target", label="Target", options=victims)
    weapon = _chosen(game, call).weapon
    if weapon and weapon.ranges:
        yield point_blank_field()
    if not call.values.get("point_blank"):
        if call("target"):
            yield FlagField(key="flat_footed", label="Caught flat-footed")
        else:
            yield modifier_field("Target’s armour class", "ac", _TABLE_AC)
        if weapon and weapon.ranges:
            reaches = zip(_BANDS, weapon.ranges, strict=False)
            bands = [Option(band, f"{band.title()}, to {yards} yards") for band, yards in reaches]
            yield PickOne(key="range", label="Range", options=bands, value="short", beside=True)
    yield modifier_field()


def _armour_class(game: Game, call: Call) -> int:
    if call.values.get("point_blank"):
        return figure(game.ruleset.rules, "base_ac")
    if call("target"):
        return game.sheet(call("target")).number("ac_flat_footed" if call("flat_footed") else "ac")
    return int(call("ac"))


def _needed(game: Game, call: Call) -> int:
    """A natural 20 always hits."""
    band = call.values.get("range", "short")
    bonus: int = call("modifier")
    bonus += 0 if band == "short" else figure(game.ruleset.rules, f"{band}_range")
    return min(20, int(_chosen(game, call).to_hit) + _TABLE_AC - _armour_class(game, call) - bonus)


def _attack_odds(game: Game, call: Call) -> Odds:
    member = call.member
    helpless = game.sheet(member.id).number("con_now") <= 0 or any(
        has_condition(member, kind) for kind in (SHOCK, UNCONSCIOUS)
    )
    note = f", but {member.called} is in no state to act" if helpless else ""
    return _d20_odds(_needed(game, call), f" to hit AC {plain(_armour_class(game, call))}{note}")


def _attack(draft: Draft, call: Call) -> None:
    attack, needed = _chosen(draft, call), _needed(draft, call)
    rolled = draft.dice.die(20, "To hit")
    verdict = "hits" if rolled >= needed else "misses"
    draft.log(f"{call.member.called} {verdict} ({attack.name}): {rolled}, needing {plain(needed)}.")
    if rolled >= needed:
        critical: Critical = "no"
        if rolled == 20:
            confirmed = draft.dice.die(20, "To confirm the critical") >= needed
            critical = "confirmed" if confirmed else "unconfirmed"
        _hit(draft, call, attack, critical)
    if attack.ammunition:
        spend_shot(draft, call.member.id, attack.ammunition)


def _hit(draft: Draft, call: Call, attack: Attack, critical: Critical) -> None:
    amount = max(1, draft.dice.roll(attack.dice, "Damage").total + int(attack.damage))
    point_blank = call.values.get("point_blank", False)
    extra = {
        "no": "",
        "unconfirmed": f" A natural 20 adds {amount} more.",
        "confirmed": f" A confirmed critical adds {amount} more, straight to CON.",
    }
    armour = "which no armour absorbs" if point_blank else "less armour"
    draft.log(f"Damage {amount}, {armour}.{extra[critical]}")
    if call("target"):
        wound(draft, call("target"), amount, critical, armour=not point_blank)


def _save_inputs(game: Game, call: Call) -> Iterator[Field]:
    stats = game.sheet(call.member.id).stats
    options = [Option(save, save.title(), badge=stats[f"save_{save}"].text) for save in SAVES]
    yield PickOne(key="against", label="Against", options=options, value="death")
    yield modifier_field()


def _save_needs(game: Game, call: Call) -> int:
    return game.sheet(call.member.id).number(f"save_{call('against')}") - int(call("modifier"))


def _save(draft: Draft, call: Call) -> None:
    rolled, needed = draft.dice.die(20, "Saving throw"), _save_needs(draft, call)
    verdict = "saves" if rolled >= needed else "fails to save"
    draft.log(
        f"{call.member.called} {verdict} against {call('against')}: {rolled}, "
        f"needing {plain(needed)}."
    )


def roll_initiative(draft: Draft, member: Member | None, name: str, modifier: int) -> int:
    rolled = draft.dice.roll(draft.ruleset.rules[DICE]["initiative"].dice, f"{name}: initiative")
    return rolled.total + (draft.sheet(member.id).number("initiative") if member else modifier)


def _initiative(draft: Draft, call: Call) -> None:
    count = roll_initiative(draft, call.member, call.member.called, 0)
    draft.log(f"{call.member.called} acts on {plain(count)}.")


def _initiative_odds(game: Game, call: Call) -> Odds:
    bonus = game.sheet(call.member.id).number("initiative")
    dice = game.ruleset.rules[DICE]["initiative"].dice
    return Odds(None, f"{plus_dice(dice)(bonus)}; the lowest acts first")


def _surprise_odds(game: Game, call: Call) -> Odds:
    spec = game.ruleset.rules[DICE]["surprise"].dice
    most = figure(game.ruleset.rules, "surprise")
    return Odds(None, f"Each side is surprised on {most} or less on {spec}")


def _surprise(draft: Draft, call: Call) -> None:
    rules = draft.ruleset.rules
    for side, verb in (("The party", "is"), ("The opponents", "are")):
        rolled = draft.dice.roll(rules[DICE]["surprise"].dice, f"{side}: surprise").total
        caught = "surprised, and flat-footed" if rolled <= figure(rules, "surprise") else "ready"
        draft.log(f"{side} {verb} {caught} ({rolled}).")


PROCEDURES = (
    Procedure(
        "attack",
        "Attack",
        _attack,
        "A natural 20 doubles the damage, and a second hit sends the extra to CON.",
        "roll",
        inputs=_attack_inputs,
        applies=is_alive,
        odds=_attack_odds,
    ),
    Procedure(
        "save",
        "Saving throw",
        _save,
        "Reach the number on a d20.",
        "roll",
        inputs=_save_inputs,
        applies=is_alive,
        odds=lambda game, call: _d20_odds(_save_needs(game, call)),
    ),
    Procedure(
        "initiative",
        "Initiative",
        _initiative,
        "One character’s count, outside the fight’s order.",
        "hidden",
        applies=is_alive,
        odds=_initiative_odds,
    ),
    Procedure(
        "surprise",
        "Surprise",
        _surprise,
        "Each side rolls. Dexterity is no help.",
        "roll",
        "party",
        odds=_surprise_odds,
    ),
)
