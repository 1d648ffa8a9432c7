"""The procedures that roll the d10: against a number, against someone, and in a fight."""

from typing import NamedTuple

from mlt_desk.rules import (
    Call,
    Draft,
    FlagField,
    Game,
    Member,
    NumberField,
    Odds,
    Option,
    PickOne,
    figure,
    is_living,
    living_others,
    modifier_field,
    plus_dice,
    procedure,
    spend_shot,
)
from mlt_desk.rulesets.tartary.choices import Companion
from mlt_desk.rulesets.tartary.play.d10 import D10Throw, chance, opposed_chance, throw
from mlt_desk.rulesets.tartary.play.wounds import strike
from mlt_desk.rulesets.tartary.sheet import CompanionSheet
from mlt_desk.rulesets.tartary.skills import CLASS, listed_skill
from mlt_desk.rulesets.tartary.tables import ATTRIBUTES, CLASSES

_d10 = plus_dice("d10")


class Contestant(NamedTuple):
    """One side of a roll."""

    name: str
    bonus: int
    risk: int = 0
    damage: int = 0
    armour: int = 0
    member_id: str = ""
    ammunition: tuple[str, ...] = ()
    strikes: bool = True
    """Whether winning lets it do harm."""


def _ask_risk(call: Call) -> int:
    hint = "It adds to the roll, but a first die of this or less threatens a botch."
    return call.ask(NumberField(key="risk", label="Extra risk", value=0, high=9, help=hint))


def _usual(game: Game, figure_id: str) -> int:
    return min(99, max(0, figure(game.ruleset.rules, figure_id)))


def _ask_opponent(game: Game, call: Call, label: str) -> Contestant:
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
        self.ours = Contestant(self.member.called, bonus, _ask_risk(self))
        self.ask_target(game)
        # Listening and searching have no skill of their own.
        unseen = row.secret if row else attribute == "per"
        self.secret = self.ask(
            FlagField(key="secret", label="Only the GM sees the result", value=unseen)
        )

    def ask_target(self, game: Game) -> None:
        """What the roll must beat."""


class DifficultyCall(TraitCall):
    def ask_target(self, game: Game) -> None:
        usual = _usual(game, "difficulty")
        self.needed = self.ask(
            NumberField(key="difficulty", label="Number to beat", value=usual, high=99)
        )

    def odds(self, game: Game) -> Odds:
        text = f"Must beat {self.needed} on {_d10(self.ours.bonus + self.ours.risk)}"
        return Odds(chance(self.ours.bonus, self.needed, self.ours.risk), text)


@procedure(
    "roll",
    title="Roll",
    summary="A 10 rolls again and adds; a 1 threatens a botch.",
    topic="roll",
    applies=is_living,
    acts=True,
)
def roll(draft: Draft, call: DifficultyCall) -> None:
    result = throw(draft.dice, call.traits, call.ours.bonus, call.ours.risk)
    verdict = "succeeds" if result.beats(call.needed) else "fails"
    draft.log(
        f"{call.ours.name} {verdict} with {call.traits}: {result.text}, against {call.needed}."
    )


def _contest_odds(ours: Contestant, theirs: Contestant) -> Odds:
    bonus = ours.bonus + ours.risk
    text = f"{_d10(bonus)} must beat {_d10(theirs.bonus)}"
    return Odds(opposed_chance(bonus - theirs.bonus, ours.risk), text)


def _contest(
    draft: Draft, ours: Contestant, theirs: Contestant
) -> tuple[Contestant, Contestant, int] | None:
    """The winner, the loser and the margin."""
    throws: list[D10Throw] = []
    for side in (ours, theirs):
        throws.append(throw(draft.dice, side.name, side.bonus, side.risk))
        draft.log(f"{side.name} rolls {throws[-1].text}.")
    margin = throws[0].total - throws[1].total
    if throws[0].beats(throws[1].total):
        return ours, theirs, margin
    if throws[1].beats(throws[0].total):
        return theirs, ours, -margin
    draft.log("Neither gets the better of the other.")
    return None


class OpposedCall(TraitCall):
    def ask_target(self, game: Game) -> None:
        self.theirs = _ask_opponent(game, self, "Opponent’s bonus")

    def odds(self, game: Game) -> Odds:
        return _contest_odds(self.ours, self.theirs)


@procedure(
    "opposed",
    title="Opposed roll",
    summary="Both sides roll, and the higher wins.",
    topic="roll",
    applies=is_living,
    acts=True,
)
def opposed(draft: Draft, call: OpposedCall) -> None:
    if won := _contest(draft, call.ours, call.theirs):
        draft.log(f"{won[0].name} wins by {won[2]}.")


def _fighter(game: Game, member: Member, weapon: str = "", *, strikes: bool) -> Contestant:
    """With that weapon or the one in hand. One who cannot act has only the die for a defence."""
    sheet = game.sheet_as(member.id, CompanionSheet)
    attack = next(each for each in sheet.attacks if weapon in ("", each.id))
    skill = int(attack.bonus) if strikes or game.can_act(member) else 0
    return Contestant(
        member.called,
        skill - sheet.penalty,
        damage=int(attack.damage),
        member_id=member.id,
        ammunition=attack.ammunition,
        strikes=strikes,
    )


class FightRoundCall(Call):
    def ask_inputs(self, game: Game) -> None:
        attacks = game.sheet_as(self.member.id, CompanionSheet).attacks
        options = [Option(a.id, a.name, badge=f"{a.skill} {a.bonus.text}") for a in attacks]
        weapon = self.ask(
            PickOne(key="weapon", label="Weapon", options=options, value=attacks[0].id, beside=True)
        )
        modifier, risk = self.ask(modifier_field()), _ask_risk(self)
        options = [Option("", "Someone outside the party"), *living_others(game, self.member)]
        rival = self.ask(PickOne(key="opponent", label="Opponent", options=options))
        options = [
            Option("none", "No one: both can do harm"),
            Option("opponent", "The opponent, or out of reach"),
            Option("self", self.member.called),
        ]
        surprised = self.ask(
            PickOne(key="surprised", label="Surprised", options=options, value="none", beside=True)
        )
        ours = _fighter(game, self.member, weapon, strikes=surprised != "self")
        self.ours = ours._replace(bonus=ours.bonus + modifier, risk=risk)
        self.actors = self.who if ours.strikes else ()
        if rival:
            strikes = surprised != "opponent" and game.can_act(game.member(rival))
            self.theirs = _fighter(game, game.member(rival), strikes=strikes)
        else:
            self.theirs = _ask_opponent(game, self, "Opponent’s skill")._replace(
                damage=self.ask(modifier_field("Opponent’s weapon bonus", "their_weapon")),
                armour=self.ask(
                    NumberField(key="their_armour", label="Opponent’s armour", value=0, high=99)
                ),
                strikes=surprised != "opponent",
            )

    def odds(self, game: Game) -> Odds:
        return _contest_odds(self.ours, self.theirs)


@procedure(
    "attack",
    title="Fight a round",
    summary="Both roll at once. The winner deals the margin and the weapon’s bonus.",
    topic="roll",
    applies=is_living,
    acts=True,
)
def fight_round(draft: Draft, call: FightRoundCall) -> None:
    won = _contest(draft, call.ours, call.theirs)
    for side in (call.ours, call.theirs):
        if side.strikes and side.ammunition:
            spend_shot(draft, side.member_id, side.ammunition)
    if not won:
        return
    winner, loser, margin = won
    if not winner.strikes:
        draft.log(f"{winner.name} escapes harm, but cannot strike back.")
        return
    draft.log(f"{winner.name} wins by {margin}.")
    damage = max(0, margin + winner.damage)
    if loser.member_id:
        strike(draft, loser.member_id, damage)
    else:
        draft.log(f"{loser.name} takes {max(0, damage - loser.armour)}.")
