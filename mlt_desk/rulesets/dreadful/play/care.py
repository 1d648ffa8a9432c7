"""The procedures of harm and healing."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from mlt_desk.rules import (
    HOUR,
    MINUTE,
    Button,
    Call,
    Draft,
    FlagField,
    Game,
    Heal,
    Health,
    Hurt,
    Member,
    Odds,
    Option,
    PickOne,
    advance,
    figure,
    has_condition,
    is_living,
    listed,
    procedure,
)
from mlt_desk.rulesets.dreadful.choices import DreadfulChoices
from mlt_desk.rulesets.dreadful.play import wounds
from mlt_desk.rulesets.dreadful.sheet import ATTENDED
from mlt_desk.rulesets.dreadful.tables import CURES

_THE_WOUNDED = "those who have lost Constitution"
_CRITICALS = (
    Option("no", "No"),
    Option("unconfirmed", "Unconfirmed", badge="a natural 20: doubled"),
    Option("confirmed", "Confirmed", badge="doubled, and the extra goes to CON"),
)


def ask_point_blank(call: Call) -> bool:
    hint = "Armour absorbs none of it."
    return call.ask(FlagField(key="point_blank", label="Point-blank, with no defence", help=hint))


class DreadfulHealth(Health):
    damage_help = "As rolled: before doubling and armour. It takes hit points, and then CON."
    heal_help = "Or points of CON. Leave it empty to roll a cure, or to restore all."
    hurts_foes = True

    def hurt(self, draft: Draft, member_id: str, amount: int) -> None:
        wounds.wound(draft, member_id, amount)

    def ask_how_hurt(self, game: Game, call: Call) -> Hurt:
        critical = call.ask(
            PickOne(key="critical", label="Critical", options=_CRITICALS, value="no")
        )
        point_blank = ask_point_blank(call)
        hint = "Clear this for poison, drowning and the like."
        armour = call.ask(FlagField(key="armour", label="Armour counts", value=True, help=hint))
        return partial(wounds.wound, critical=critical, armour=armour and not point_blank)

    def heal(self, draft: Draft, member_id: str, amount: int | None, cure_id: str = "hp") -> None:
        member, cure = draft.member(member_id), draft.ruleset.rules[CURES].get(cure_id)
        serious = cure.restores_con if cure else cure_id == "con"
        lost = DreadfulChoices.of(member).con_lost
        if cure and cure.restores_all:
            amount = lost + member.damage
        elif amount is None:
            amount = draft.dice.roll(cure.dice, cure.name).total if cure else lost + member.damage
        con = min(amount, lost) if serious else 0
        regained = wounds.restore(draft, member_id, hp=amount - con, con=con) or "nothing"
        draft.log(f"{member.called} regains {regained}. {wounds.state(draft, member_id)}.")

    def ask_how_healed(self, game: Game, call: Call) -> Heal:
        options = [
            Option("hp", "Hit points only"),
            Option("con", "CON first, then hit points"),
            *(
                Option(row.id, row.name, badge="all" if row.restores_all else row.dice)
                for row in game.ruleset.rules[CURES].rows
            ),
        ]
        hint = "Only a physician, or Cure Serious Wounds or better, restores Constitution."
        cure_id = call.ask(
            PickOne(key="cure", label="Healing", options=options, value="hp", help=hint)
        )
        return partial(self.heal, cure_id=cure_id)


def _bleeding_warning(game: Game, members: Sequence[Member], seconds: int) -> Odds | None:
    doomed = [each.called for each in members if wounds.blood_loss(game, each, seconds)[1]]
    return Odds(None, f"{listed(doomed)} will bleed to death in that time.") if doomed else None


class NightsRestCall(Call):
    def ask_inputs(self, game: Game) -> None:
        self.seconds = max(0, figure(game.ruleset.rules, "rest_hours")) * HOUR

    def odds(self, game: Game) -> Odds | None:
        return _bleeding_warning(game, game.members, self.seconds)


@procedure(
    "rest",
    title="A night’s rest",
    summary="The night passes for everyone, and those who rest regain hit points.",
    who="any",
    applies=is_living,
    buttons=(Button("table", order=10),),
)
def rest(draft: Draft, call: NightsRestCall) -> None:
    draft.log("The night passes.")
    advance(draft, call.seconds)
    for member in call.who:
        if draft.sheet(member.id).alive:
            wounds.rest(draft, member.id, 1)


def _is_wounded(game: Game, member: Member) -> bool:
    return is_living(game, member) and DreadfulChoices.of(member).con_lost > 0


class FirstAidCall(Call):
    def ask_inputs(self, game: Game) -> None:
        hint = "Clear this if the clock has already been moved."
        timed = self.ask(
            FlagField(key="takes_time", label="Move the clock on", value=True, help=hint)
        )
        minutes = max(0, figure(game.ruleset.rules, "first_aid_minutes"))
        self.seconds = minutes * MINUTE if timed else 0

    def odds(self, game: Game) -> Odds | None:
        untreated = [member for member in game.members if member not in self.who]
        return _bleeding_warning(game, untreated, self.seconds)


@procedure(
    "first-aid",
    title="First aid",
    summary="A minute’s work stops the bleeding and ends shock.",
    who="some",
    applies=_is_wounded,
    meant_for=_THE_WOUNDED,
    remedy=True,
)
def first_aid(draft: Draft, call: FirstAidCall) -> None:
    for member in call.who:
        wounds.treat(draft, member.id)
        draft.log(f"{member.called}’s wounds are bound. {wounds.state(draft, member.id)}.")
    if call.seconds:
        advance(draft, call.seconds)


@procedure(
    "physician",
    title="Call a physician",
    summary="The bleeding stops, and Constitution returns as the days pass.",
    who="some",
    applies=_is_wounded,
    meant_for=_THE_WOUNDED,
    remedy=True,
)
def physician(draft: Draft, call: Call) -> None:
    daily = figure(draft.ruleset.rules, "physician_con")
    for member in call.who:
        wounds.treat(draft, member.id)
        if not has_condition(member, ATTENDED):
            draft.choose(member.id, attended_since=draft.clock)
            wounds.impose(draft, member.id, ATTENDED)
        draft.log(f"A physician attends {member.called}, who will regain {daily} CON a day.")


class SystemShockCall(Call):
    def odds(self, game: Game) -> Odds:
        if wounds.is_beyond_waking(game, self.member.id):
            return Odds(Fraction(0), "Too badly hurt to be conscious")
        chance = min(100, max(0, game.sheet(self.member.id).number("system_shock")))
        return Odds(Fraction(chance, 100), f"Needs {chance} or less on d100")


@procedure(
    "system-shock",
    title="System shock",
    summary="Rolled at the injured score.",
    topic="roll",
    applies=is_living,
)
def roll_system_shock(draft: Draft, call: SystemShockCall) -> None:
    wounds.system_shock(draft, call.member.id)
