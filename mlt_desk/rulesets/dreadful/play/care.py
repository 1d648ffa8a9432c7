"""The procedures of harm and healing."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from mlt_desk.procedures.clock import advance
from mlt_desk.rules import (
    HOUR,
    MINUTE,
    Call,
    Draft,
    Field,
    FlagField,
    Game,
    Member,
    NumberField,
    Odds,
    Option,
    PickOne,
    Procedure,
    listed,
)
from mlt_desk.rulesets.common.play import has_condition, is_alive
from mlt_desk.rulesets.common.tables import figure
from mlt_desk.rulesets.dreadful.choices import Character
from mlt_desk.rulesets.dreadful.play import health
from mlt_desk.rulesets.dreadful.sheet import ATTENDED
from mlt_desk.rulesets.dreadful.tables import CURES

_THE_WOUNDED = "those who have lost Constitution"
_CRITICALS = (
    Option("no", "No"),
    Option("unconfirmed", "Unconfirmed", badge="a natural 20: doubled"),
    Option("confirmed", "Confirmed", badge="doubled, and the extra goes to CON"),
)


def point_blank_field() -> FlagField:
    hint = "Armour absorbs none of it."
    return FlagField(key="point_blank", label="Point-blank, with no defence", help=hint)


def _damage_inputs(game: Game, call: Call) -> Iterator[Field]:
    yield NumberField(key="amount", label="Damage", help="As rolled: before doubling and armour.")
    yield PickOne(key="critical", label="Critical", options=_CRITICALS, value="no")
    yield point_blank_field()
    hint = "Clear this for poison, drowning and the like."
    yield FlagField(key="armour", label="Armour counts", value=True, help=hint)


def _damage(draft: Draft, call: Call) -> None:
    armour = call("armour") and not call("point_blank")
    for member in call.who:
        health.wound(draft, member.id, call("amount"), call("critical"), armour=armour)


def _heal_inputs(game: Game, call: Call) -> Iterator[Field]:
    options = [
        Option("hp", "Hit points only"),
        Option("con", "CON first, then hit points"),
        *(Option(row.id, row.name, badge=row.dice) for row in game.ruleset.rules[CURES].rows),
    ]
    yield PickOne(key="cure", label="Healing", options=options, value="hp")
    hint = "Leave it empty to roll a cure, or to restore all."
    yield NumberField(key="amount", label="Points", optional=True, help=hint)


def _heal(draft: Draft, call: Call) -> None:
    cure = draft.ruleset.rules[CURES].get(call("cure"))
    serious = cure.restores_con if cure else call("cure") == "con"
    for member in call.who:
        points, lost = call("amount"), Character.of(member).con_lost
        if points is None:
            points = draft.dice.roll(cure.dice, cure.name).total if cure else lost + member.damage
        con = min(points, lost) if serious else 0
        regained = health.restore(draft, member.id, hp=points - con, con=con) or "nothing"
        draft.log(f"{member.called} regains {regained}. {health.state(draft, member.id)}.")


def _warning(game: Game, members: Sequence[Member], seconds: int) -> Odds | None:
    doomed = [each.called for each in members if health.blood_loss(game, each, seconds)[1]]
    return Odds(None, f"{listed(doomed)} will bleed to death in that time.") if doomed else None


def _night(game: Game) -> int:
    return max(0, figure(game.ruleset.rules, "rest_hours")) * HOUR


def _rest(draft: Draft, call: Call) -> None:
    draft.log("The night passes.")
    advance(draft, _night(draft))
    for member in call.who:
        if is_alive(draft, member):
            health.rest(draft, member.id, 1)


def _aid_time(game: Game) -> int:
    return max(0, figure(game.ruleset.rules, "first_aid_minutes")) * MINUTE


def _aid_inputs(game: Game, call: Call) -> Iterator[Field]:
    hint = "Clear this if the clock has already been moved."
    yield FlagField(key="takes_time", label="Move the clock on", value=True, help=hint)


def _aid_warning(game: Game, call: Call) -> Odds | None:
    untreated = [member for member in game.members if member not in call.who]
    return _warning(game, untreated, _aid_time(game) if call("takes_time") else 0)


def _first_aid(draft: Draft, call: Call) -> None:
    for member in call.who:
        health.treat(draft, member.id)
        draft.log(f"{member.called}’s wounds are bound. {health.state(draft, member.id)}.")
    if call("takes_time"):
        advance(draft, _aid_time(draft))


def _physician(draft: Draft, call: Call) -> None:
    daily = figure(draft.ruleset.rules, "physician_con")
    for member in call.who:
        health.treat(draft, member.id)
        if not has_condition(member, ATTENDED):
            draft.choose(member.id, attended_since=draft.clock)
            health.impose(draft, member.id, ATTENDED)
        draft.log(f"A physician attends {member.called}, who will regain {daily} CON a day.")


def _is_wounded(game: Game, member: Member) -> bool:
    return is_alive(game, member) and Character.of(member).con_lost > 0


def _shock_odds(game: Game, call: Call) -> Odds:
    if health.is_senseless(game, call.member.id):
        return Odds(Fraction(0), "Too badly hurt to be conscious")
    chance = min(100, max(0, game.sheet(call.member.id).number("system_shock")))
    return Odds(Fraction(chance, 100), f"Needs {chance} or less on d100")


PROCEDURES = (
    Procedure(
        "damage",
        "Damage",
        _damage,
        "It comes off hit points, and then off Constitution.",
        who="some",
        inputs=_damage_inputs,
        applies=is_alive,
    ),
    Procedure(
        "heal",
        "Heal",
        _heal,
        "Only a physician, or Cure Serious Wounds or better, restores Constitution.",
        who="some",
        inputs=_heal_inputs,
        applies=is_alive,
    ),
    Procedure(
        "rest",
        "A night’s rest",
        _rest,
        "The night passes for everyone, and those who rest regain hit points.",
        who="any",
        applies=is_alive,
        odds=lambda game, call: _warning(game, game.members, _night(game)),
    ),
    Procedure(
        "first-aid",
        "First aid",
        _first_aid,
        "A minute’s work stops the bleeding and ends shock.",
        who="some",
        inputs=_aid_inputs,
        applies=_is_wounded,
        odds=_aid_warning,
        remedy=True,
        meant_for=_THE_WOUNDED,
    ),
    Procedure(
        "physician",
        "Call a physician",
        _physician,
        "The bleeding stops, and Constitution returns as the days pass.",
        who="some",
        applies=_is_wounded,
        meant_for=_THE_WOUNDED,
        remedy=True,
    ),
    Procedure(
        "system-shock",
        "System shock",
        lambda draft, call: health.system_shock(draft, call.member.id),
        "Rolled at the injured score.",
        "roll",
        applies=is_alive,
        odds=_shock_odds,
    ),
)
