"""The procedures that roll the d10: against a number, and against someone."""

from functools import partial
from typing import NamedTuple

from mlt_desk.rules import (
    Call,
    Dice,
    Draft,
    FlagField,
    Game,
    NumberField,
    Odds,
    Option,
    PickOne,
    figure,
    is_living,
    modifier_field,
    plus_dice,
    procedure,
    signed,
)
from mlt_desk.rulesets.tartary.choices import Companion
from mlt_desk.rulesets.tartary.play.d10 import D10Throw, chance, opposed_chance, throw
from mlt_desk.rulesets.tartary.play.luck import ask_medallion, throw_to_beat, with_second_try
from mlt_desk.rulesets.tartary.sheet import CompanionSheet
from mlt_desk.rulesets.tartary.skills import CLASS, listed_skill
from mlt_desk.rulesets.tartary.tables import ATTRIBUTES, CLASSES

_d10 = plus_dice("d10")


class Contestant(NamedTuple):
    """One side of a roll."""

    name: str
    bonus: int
    risk: int = 0
    botch: int = 0
    """Added to the die that confirms a botch."""

    def roll(self, dice: Dice, label: str = "") -> D10Throw:
        return throw(dice, label or self.name, self.bonus, self.risk, self.botch)


def ask_botch(call: Call) -> int:
    field = modifier_field("Modifier to confirm a botch", "botch")
    field.help = "A botch is confirmed on a total of 1 or less."
    return call.ask(field)


def ask_risk(call: Call) -> int:
    hint = "It adds to the roll, but a first die of this or less threatens a botch."
    return call.ask(NumberField(key="risk", label="Extra risk", value=0, high=9, help=hint))


def _usual(game: Game, figure_id: str) -> int:
    return min(99, max(0, figure(game.ruleset.rules, figure_id)))


def ask_opponent(game: Game, call: Call, label: str) -> Contestant:
    bonus = call.ask(modifier_field(label, "against", _usual(game, "fight_rank")))
    return Contestant("The opponent", bonus)


class TraitCall(Call):
    """d10 + attribute + skill."""

    def ask_inputs(self, game: Game) -> None:
        rules, sheet = game.ruleset.rules, game.sheet_as(self.member.id, CompanionSheet)
        options = [Option("", "No skill")] + [
            Option(each.stat.key.removeprefix("skill_"), each.name, badge=each.stat.text)
            for each in sheet.skills
        ]
        skill = "skill_" + self.ask(PickOne(key="skill", label="Skill", options=options))
        row = None
        if skill == CLASS:
            class_row = rules[CLASSES].get(Companion.of(self.member).class_id)
            usual = class_row.attributes[0] if class_row and class_row.attributes else "none"
        else:
            row = listed_skill(rules, sheet.stats[skill].label) if skill in sheet.stats else None
            usual = row.attribute if row and row.attribute else "none"
        options = [
            Option(key, name, badge=sheet.stats[key].text) for key, name in ATTRIBUTES.items()
        ]
        options.append(Option("none", "No attribute"))
        attribute = self.ask(
            PickOne(key="attribute", label="Attribute", options=options, value=usual, beside=True)
        )
        traits = [sheet.stats[key] for key in (attribute, skill) if key in sheet.stats]
        self.traits = " and ".join(stat.label for stat in traits) or "luck"
        bonus = sum(map(int, traits)) + self.ask(modifier_field()) - sheet.penalty
        bonus += self._ask_extras(sheet)
        self.ours = Contestant(self.member.called, bonus, ask_risk(self), ask_botch(self))
        self.ask_target(game)
        # Listening and searching have no skill of their own.
        unseen = row.secret if row else attribute == "per"
        self.secret = self.ask(
            FlagField(key="secret", label="Only the GM sees the result", value=unseen)
        )

    def _ask_extras(self, sheet: CompanionSheet) -> int:
        rep, resists = sheet.number("rep"), sheet.people.resists if sheet.people else 0
        extras = (
            ("rep", "A social roll: add REP", rep),
            ("resisting", "Against radiation or magic", resists),
        )
        return sum(
            bonus
            for key, label, bonus in extras
            if (bonus or self.gives(key))
            and self.ask(FlagField(key=key, label=f"{label}, {signed(bonus)}"))
        )

    def ask_target(self, game: Game) -> None:
        """What the roll must beat."""


class DifficultyCall(TraitCall):
    def ask_target(self, game: Game) -> None:
        usual = _usual(game, "difficulty")
        self.needed = self.ask(
            NumberField(key="difficulty", label="Number to beat", value=usual, high=99)
        )
        self.lucky = ask_medallion(game, self, self.member)

    def odds(self, game: Game) -> Odds:
        text = f"Must beat {self.needed} on {_d10(self.ours.bonus + self.ours.risk)}"
        return Odds(
            with_second_try(chance(self.ours.bonus, self.needed, self.ours.risk), self.lucky), text
        )


@procedure(
    "roll",
    title="Roll",
    summary="A 10 rolls again and adds; a 1 threatens a botch.",
    topic="roll",
    applies=is_living,
    acts=True,
)
def roll(draft: Draft, call: DifficultyCall) -> None:
    once = partial(call.ours.roll, draft.dice, call.traits)
    result = throw_to_beat(draft, call.member.id, call.needed, once, lucky=call.lucky)
    verdict = "succeeds" if result.beats(call.needed) else "fails"
    draft.log(
        f"{call.ours.name} {verdict} with {call.traits}: {result.text}, against {call.needed}."
    )


def contest_odds(ours: Contestant, theirs: Contestant) -> Odds:
    bonus = ours.bonus + ours.risk
    text = f"{_d10(bonus)} must beat {_d10(theirs.bonus)}"
    return Odds(opposed_chance(bonus - theirs.bonus, ours.risk), text)


def margin_of(ours: D10Throw, theirs: D10Throw) -> int:
    """Below 0 if they win, and 0 if neither does."""
    won = ours.beats(theirs.total) or theirs.beats(ours.total)
    return ours.total - theirs.total if won else 0


class OpposedCall(TraitCall):
    def ask_target(self, game: Game) -> None:
        self.theirs = ask_opponent(game, self, "Opponent’s bonus")

    def odds(self, game: Game) -> Odds:
        return contest_odds(self.ours, self.theirs)


@procedure(
    "opposed",
    title="Opposed roll",
    summary="Both sides roll, and the higher wins.",
    topic="roll",
    applies=is_living,
    acts=True,
)
def opposed(draft: Draft, call: OpposedCall) -> None:
    ours, theirs = call.ours.roll(draft.dice), call.theirs.roll(draft.dice)
    draft.log(f"{call.ours.name} rolls {ours.text}.")
    draft.log(f"{call.theirs.name} rolls {theirs.text}.")
    if margin := margin_of(ours, theirs):
        draft.log(f"{(call.ours if margin > 0 else call.theirs).name} wins by {abs(margin)}.")
    else:
        draft.log("Neither gets the better of the other.")
