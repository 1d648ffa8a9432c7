"""The procedures that make a companion."""

from collections.abc import Iterator

from mlt_desk.rules import (
    Call,
    Draft,
    FlagField,
    Game,
    NumberField,
    Option,
    PickOne,
    Rulebook,
    TextField,
    choose_procedure,
    counted,
    is_living_character,
    listed,
    modifier_field,
    procedure,
    row_for,
)
from mlt_desk.rulesets.tartary.choices import MOST, Companion
from mlt_desk.rulesets.tartary.making import generator
from mlt_desk.rulesets.tartary.making.destitution import roll_equipment, take_back
from mlt_desk.rulesets.tartary.making.followers import add_follower
from mlt_desk.rulesets.tartary.making.names import choose_name
from mlt_desk.rulesets.tartary.play.growth import keeping_xp
from mlt_desk.rulesets.tartary.tables import CONVERSION, FOLLOWERS, STRATA

_OLD_SCORES = ("str", "int", "wis", "dex", "con", "cha")
_CARRIED_OVER = ("dex", "int", "wis", "wis", "cha")
"""What becomes Dex, Int, Per, Wis and Cha."""


@procedure("roll-attributes", title="Roll attributes", summary="Six, in order.", topic="hidden")
def reroll_attributes(draft: Draft, call: Call) -> None:
    draft.choose(call.member.id, scores=(None,) * 6, rolled=())
    generator.roll_attributes(draft, call.member.id)


@procedure(
    "flip", title="Flip all signs", summary="Every attribute changes sign at once.", topic="hidden"
)
def flip_signs(draft: Draft, call: Call) -> None:
    generator.flip(draft, call.member.id)
    draft.log(f"{call.member.called} flips the sign of every attribute.")


@procedure(
    "roll-hit-points",
    title="Roll hit points",
    summary="The die is kept, so hit points follow Wisdom and Physique.",
    topic="hidden",
)
def reroll_hit_points(draft: Draft, call: Call) -> None:
    generator.roll_hit_points(draft, call.member.id)


def _choose_class(draft: Draft, member_id: str) -> None:
    with keeping_xp(draft, member_id):
        generator.choose_class(draft, member_id)


def _choose_skills(draft: Draft, member_id: str) -> None:
    with keeping_xp(draft, member_id):
        draft.choose(member_id, minor="", hobby="", traded="")
        generator.choose_skills(draft, member_id)


choose = choose_procedure(
    {
        "class": _choose_class,
        "skills": _choose_skills,
        "people": generator.choose_people,
        "name": choose_name,
    }
)


def strata(rules: Rulebook) -> Iterator[Option]:
    for row in rules[STRATA].rows:
        rolls = (
            f"{counted(len(dice), 'roll')} on Table {table}" if dice else ""
            for table, dice in (("A", row.table_a), ("B", row.table_b))
        )
        summary = listed(filter(None, ("The tool of the trade" if row.tool else "", *rolls)))
        yield Option(
            row.id,
            row.name,
            f"{summary or 'Nothing at all'}.",
            badge=f"on a {row.lowest}",
            aliases=(str(row.lowest),),
        )


class DestitutionCall(Call):
    def ask_inputs(self, game: Game) -> None:
        options = [Option("", "Roll for it"), *strata(game.ruleset.rules)]
        self.stratum = self.ask(PickOne(key="stratum", label="Destitution", options=options))
        self.replace = self.ask(FlagField(key="replace", label="Give back what the last roll gave"))


@procedure(
    "roll-equipment",
    title="Roll equipment",
    summary="The dice come in this order: destitution, Table A, Table B.",
    topic="build",
    applies=is_living_character,
    keeps_selection=True,
)
def roll_starting_gear(draft: Draft, call: DestitutionCall) -> None:
    if call.replace:
        take_back(draft, call.member.id)
    roll_equipment(draft, call.member.id, call.stratum)


class VisitorCall(Call):
    def ask_inputs(self, game: Game) -> None:
        self.scores = {
            key: self.ask(NumberField(key=key, label=key.upper(), value=10, low=1, high=30))
            for key in _OLD_SCORES
        }
        self.level = self.ask(NumberField(key="level", label="Level", value=1, high=MOST))
        self.fame = self.ask(modifier_field("Triumphs and pratfalls", "fame"))
        home = Companion.of(self.member).home
        self.home = self.ask(TextField(key="home", label="Home world", value=home))


@procedure(
    "convert-visitor",
    title="Convert a visitor",
    summary="Bring in a character from a game with levels and scores of 3 to 18.",
    topic="build",
    applies=is_living_character,
)
def convert_visitor(draft: Draft, call: VisitorCall) -> None:
    member, table = call.member, draft.ruleset.rules[CONVERSION]
    old = (max(call.scores["str"], call.scores["con"]), *(call.scores[k] for k in _CARRIED_OVER))
    scores = tuple(row_for(table, score).attribute for score in old)
    draft.choose(member.id, scores=scores, rolled=scores, people="visitor")
    draft.choose(member.id, level=call.level, fame=call.fame, home=call.home)
    draft.log(f"{member.called} arrives with REP {draft.sheet(member.id).number('rep')}.")


class TartaryHireCall(Call):
    def ask_inputs(self, game: Game) -> None:
        kinds = [Option(row.id, row.name) for row in game.ruleset.rules[FOLLOWERS].rows]
        kinds.append(Option("companion", "A companion, with a class"))
        self.kind = self.ask(
            PickOne(key="kind", label="Who joins", options=kinds, value=kinds[0].id)
        )


@procedure(
    "hire",
    title="Take on a follower",
    summary="A retainer, an animal or a whole companion joins this leader.",
    topic="hire",
    applies=is_living_character,
    acts=True,
)
def hire(draft: Draft, call: TartaryHireCall) -> None:
    if call.kind in draft.ruleset.rules[FOLLOWERS]:
        add_follower(draft, call.member.id, call.kind)
        return
    follower = draft.add("henchman", call.member.id)
    with draft.quietly():
        generator.complete(draft, follower.id)
    name, kind = draft.member(follower.id).name, draft.sheet(follower.id).kind
    draft.log(f"{name} ({kind}) follows {call.member.called}.")
