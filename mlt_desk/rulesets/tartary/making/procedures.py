"""The procedures that make a companion."""

from collections.abc import Iterator

from mlt_desk.rules import (
    Call,
    Draft,
    Field,
    FlagField,
    Game,
    NumberField,
    Option,
    PickOne,
    Procedure,
    Rulebook,
    TextField,
    counted,
    listed,
)
from mlt_desk.rulesets.common.making import choose_procedure
from mlt_desk.rulesets.common.play import is_living_character, modifier_field
from mlt_desk.rulesets.common.tables import row_for
from mlt_desk.rulesets.tartary.choices import MOST, Companion
from mlt_desk.rulesets.tartary.making import generator
from mlt_desk.rulesets.tartary.making.destitution import roll_equipment, take_back
from mlt_desk.rulesets.tartary.making.followers import add_follower
from mlt_desk.rulesets.tartary.making.names import choose_name
from mlt_desk.rulesets.tartary.tables import CONVERSION, FOLLOWERS, STRATA

_OLD_SCORES = ("str", "int", "wis", "dex", "con", "cha")
_CARRIED_OVER = ("dex", "int", "wis", "wis", "cha")
"""What becomes Dex, Int, Per, Wis and Cha."""
_COMPANION = "companion"


def _roll_attributes(draft: Draft, call: Call) -> None:
    draft.choose(call.member.id, scores=(None,) * 6, rolled=())
    generator.roll_attributes(draft, call.member.id)


def _flip(draft: Draft, call: Call) -> None:
    generator.flip(draft, call.member.id)
    draft.log(f"{call.member.called} flips the sign of every attribute.")


def _choose_skills(draft: Draft, member_id: str) -> None:
    draft.choose(member_id, minor="", hobby="", traded="")
    generator.choose_skills(draft, member_id)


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


def _equipment_inputs(game: Game, call: Call) -> Iterator[Field]:
    options = [Option("", "Roll for it"), *strata(game.ruleset.rules)]
    yield PickOne(key="stratum", label="Destitution", options=options)
    yield FlagField(key="replace", label="Give back what the last roll gave")


def _roll_equipment(draft: Draft, call: Call) -> None:
    if call("replace"):
        take_back(draft, call.member.id)
    roll_equipment(draft, call.member.id, call("stratum"))


def _visitor_inputs(game: Game, call: Call) -> Iterator[Field]:
    for key in _OLD_SCORES:
        yield NumberField(key=key, label=key.upper(), value=10, low=1, high=30)
    yield NumberField(key="level", label="Level", value=1, high=MOST)
    yield modifier_field("REP for triumphs and pratfalls", "fame")
    yield TextField(key="home", label="Home world", value=Companion.of(call.member).home)


def _convert(draft: Draft, call: Call) -> None:
    table = draft.ruleset.rules[CONVERSION]
    old = (max(call("str"), call("con")), *(call(key) for key in _CARRIED_OVER))
    scores = tuple(row_for(table, score).attribute for score in old)
    told = {key: call(key) for key in ("level", "fame", "home")}
    draft.choose(call.member.id, scores=scores, rolled=scores, people="visitor", **told)
    draft.log(f"{call.member.called} arrives with REP {draft.sheet(call.member.id).number('rep')}.")


def _hire_inputs(game: Game, call: Call) -> Iterator[Field]:
    options = [Option(row.id, row.name) for row in game.ruleset.rules[FOLLOWERS].rows]
    options.append(Option(_COMPANION, "A companion, with a class"))
    yield PickOne(key="kind", label="Who joins", options=options, value=options[0].id)


def _hire(draft: Draft, call: Call) -> None:
    if call("kind") in draft.ruleset.rules[FOLLOWERS]:
        add_follower(draft, call.member.id, call("kind"))
        return
    follower = draft.add("henchman", call.member.id)
    with draft.quietly():
        generator.complete(draft, follower.id)
    name, kind = draft.member(follower.id).name, draft.sheet(follower.id).kind
    draft.log(f"{name} ({kind}) follows {call.member.called}.")


PROCEDURES = (
    Procedure("roll-attributes", "Roll attributes", _roll_attributes, "Six, in order.", "hidden"),
    Procedure("flip", "Flip all signs", _flip, "Every attribute changes sign at once.", "hidden"),
    Procedure(
        "roll-hit-points",
        "Roll hit points",
        lambda draft, call: generator.roll_hit_points(draft, call.member.id),
        "The die is kept, so hit points follow Wisdom and Physique.",
        "hidden",
    ),
    choose_procedure(
        {
            "class": generator.choose_class,
            "skills": _choose_skills,
            "people": generator.choose_people,
            "name": choose_name,
        }
    ),
    Procedure(
        "roll-equipment",
        "Roll equipment",
        _roll_equipment,
        "The dice come in this order: destitution, Table A, Table B.",
        "build",
        inputs=_equipment_inputs,
        applies=is_living_character,
    ),
    Procedure(
        "convert-visitor",
        "Convert a visitor",
        _convert,
        "Bring in a character from a game with levels and scores of 3 to 18.",
        "build",
        inputs=_visitor_inputs,
        applies=is_living_character,
    ),
    Procedure(
        "hire",
        "Take on a follower",
        _hire,
        "A retainer, an animal or a whole companion joins this leader.",
        "hire",
        inputs=_hire_inputs,
        applies=is_living_character,
    ),
)
