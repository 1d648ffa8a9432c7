"""Taking on henchmen, mercenaries and specialists directly."""

from collections.abc import Iterator

from mlt_desk.party.limits import MOST_OF_A_KIND
from mlt_desk.rules import (
    Call,
    Draft,
    Field,
    FlagField,
    Game,
    Member,
    NumberField,
    Option,
    Procedure,
    TextField,
    can_lead,
    counted,
)
from mlt_desk.rules.creation import STARTING
from mlt_desk.rulesets.acks.character.tables import CLASSES, NORMAL_MAN
from mlt_desk.rulesets.acks.choices import HIGHEST_LEVEL, MemberChoices
from mlt_desk.rulesets.acks.followers.dealings.inputs import pay_field, pick, trade_option
from mlt_desk.rulesets.acks.followers.naming import hireling_name, introduced
from mlt_desk.rulesets.acks.followers.tables import SPECIALISTS, TROOPS, Trade
from mlt_desk.rulesets.acks.followers.terms import change_hireling
from mlt_desk.rulesets.acks.gear.tables import NEEDS
from mlt_desk.rulesets.acks.parts import acks_of

FIRST_WAGE = "the first month’s wage"
_USUAL_UNIT = 20


def best_level(game: Game, leader: Member) -> int:
    """The highest level at which the premise and the leader's own allow a new henchman."""
    tier = acks_of(game).tier
    return max(0, min(tier.henchman_level, MemberChoices.of(leader).level - 1))


def add_hirelings(
    draft: Draft, leader_id: str | None, row: Trade, number: int, name: str = ""
) -> Member:
    name = name or hireling_name(draft, leader_id, row, number)
    member = draft.add("hireling", leader_id, name=name, count=number)
    needs = draft.ruleset.rules[NEEDS]
    for item in acks_of(draft).gear.items(needs["hirelings"].items if "hirelings" in needs else ()):
        share = item.evolve(quantity=min(MOST_OF_A_KIND, item.quantity * number))
        draft.holdings.acquire(member.id, share)
    return change_hireling(draft, member.id, kind=row.id)


def pay_first_wage(draft: Draft, leader_id: str, member_id: str, wage: int | None = None) -> None:
    """A caller who knows the wage spares the sheets of both from being derived."""
    wage = draft.sheet(member_id).number("wage") if wage is None else wage
    why = f"First month’s wage of {draft.member(member_id).called}"
    draft.holdings.pay(leader_id, wage, why, kind="wages")


def welcome(draft: Draft, member_id: str, *, pay: bool) -> None:
    """Announce a new follower, and any limit that the leader has now passed."""
    member = draft.member(member_id)
    leader = draft.member(member.leader or "")
    if pay:
        pay_first_wage(draft, leader.id, member_id)
    sheet = draft.sheet(member_id)
    draft.log(
        f"{leader.called} takes on {introduced(draft, member_id)}, "
        f"at {sheet.stats['wage'].text} a month."
    )
    for problem in (*sheet.problems, *draft.sheet(leader.id).problems):
        if problem.step == "retinue" and member.role == "henchman":
            draft.log(problem.text)


def _henchman_inputs(game: Game, call: Call) -> Iterator[Field]:
    usual = best_level(game, call.member)
    yield NumberField(key="level", label="Level", value=usual, high=HIGHEST_LEVEL)
    classes = [
        Option(row.id, row.name, row.summary)
        for row in game.ruleset.rules[CLASSES].rows
        if (row.max_level >= call("level") > 0) or (row.id == NORMAL_MAN and not call("level"))
    ]
    yield pick("class", "Class", [Option("any", "Whatever suits the scores"), *classes])
    yield FlagField(
        key="founder",
        label="One of the starting party",
        help="Such a henchman keeps what is left of his starting wealth. A later one brings a kit.",
        value=game.clock == 0,
    )
    yield pay_field(game, FIRST_WAGE, acks_of(game).followers.wage_at(call("level")))


def _hire_henchman(draft: Draft, call: Call) -> None:
    with draft.quietly(STARTING):
        member_id = acks_of(draft).builder.make(
            draft,
            role="henchman",
            leader=call.member.id,
            level=call("level"),
            class_id=None if call("class") == "any" else call("class"),
            cash=call("founder"),
        )
    welcome(draft, member_id, pay=call("pay"))


def _trade_inputs(game: Game, call: Call, rows: tuple[Trade, ...], usual: int) -> Iterator[Field]:
    options = [trade_option(game, row) for row in rows]
    yield pick("kind", "Kind", options, "light_infantry" if usual > 1 else "healer")
    yield NumberField(key="count", label="How many", value=usual, low=1)
    yield TextField(key="name", label="Name", placeholder="Chosen for you")
    followers = acks_of(game).followers
    wage = sum(followers.wage_of(row) for row in rows if row.id == call("kind"))
    yield pay_field(game, FIRST_WAGE, wage * call("count"))


def _hire_trade(draft: Draft, call: Call, row: Trade) -> None:
    member = add_hirelings(draft, call.member.id, row, call("count"), call("name").strip())
    welcome(draft, member.id, pay=call("pay"))


def _is_unit(game: Game, member: Member) -> bool:
    return member.active and member.role == "hireling" and member.count > 0


def _casualty_inputs(game: Game, call: Call) -> Iterator[Field]:
    yield NumberField(key="lost", label="How many are lost", value=1, low=1, high=call.member.count)


def _casualties(draft: Draft, call: Call) -> None:
    unit = draft.change(call.member.id, count=call.member.count - call("lost"), damage=0)
    left = counted(unit.count, "is left", "are left") if unit.count else "none is left"
    draft.log(f"{unit.called}: {counted(call('lost'), 'casualty', 'casualties')}; {left}.")


PROCEDURES = (
    Procedure(
        "hire-henchman",
        "Hire a henchman",
        _hire_henchman,
        "A finished henchman of the level and class that you choose.",
        "hire",
        inputs=_henchman_inputs,
        applies=can_lead,
    ),
    Procedure(
        "hire-unit",
        "Hire mercenaries",
        lambda draft, call: _hire_trade(draft, call, draft.ruleset.rules[TROOPS][call("kind")]),
        "A unit of one troop type, which brings its own arms and mounts.",
        "hire",
        inputs=lambda game, call: _trade_inputs(
            game, call, game.ruleset.rules[TROOPS].rows, _USUAL_UNIT
        ),
        applies=can_lead,
    ),
    Procedure(
        "hire-specialist",
        "Hire a specialist",
        lambda draft, call: _hire_trade(
            draft, call, draft.ruleset.rules[SPECIALISTS][call("kind")]
        ),
        "A healer, an armourer, a ship’s crew or another trade, by the month.",
        "hire",
        inputs=lambda game, call: _trade_inputs(
            game, call, game.ruleset.rules[SPECIALISTS].rows, 1
        ),
        applies=can_lead,
    ),
    Procedure(
        "casualties",
        "Casualties",
        _casualties,
        "Lower a unit’s count, and with it the wage.",
        "play",
        inputs=_casualty_inputs,
        applies=_is_unit,
        meant_for="mercenaries and specialists",
    ),
)
