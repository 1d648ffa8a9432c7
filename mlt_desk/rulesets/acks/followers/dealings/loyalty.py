"""Calamities, the loyalty roll, and what follows from it."""

from collections.abc import Iterator

from mlt_desk.rules import (
    Call,
    Draft,
    Field,
    FlagField,
    Game,
    Member,
    NumberField,
    Odds,
    Procedure,
    TextField,
    signed,
)
from mlt_desk.rulesets.acks.followers.dealings.results import chance_of, result_for, roll_text
from mlt_desk.rulesets.acks.followers.tables import LOYALTY
from mlt_desk.rulesets.acks.followers.terms import change_hireling, hireling
from mlt_desk.rulesets.acks.parts import acks_of

_IN_SERVICE = "henchmen and hirelings who serve a leader"
_CALAMITIES = ("Nearly killed", "Maimed", "Left unpaid", "Robbed by the leader", "Betrayed")


def _serves(game: Game, member: Member) -> bool:
    follows = member.active and member.leader and member.role in ("henchman", "hireling")
    return bool(follows) and game.sheet(member.id).alive


def _modifier(game: Game, member: Member, pay: int, improved: bool) -> int:
    grudge = 0 if improved else hireling(member).next_roll
    return game.sheet(member.id).number("morale") + pay + grudge


def _roll(draft: Draft, member_id: str, pay: int = 0, improved: bool = False) -> None:
    member = draft.member(member_id)
    modifier = _modifier(draft, member, pay, improved)
    total = draft.dice.roll("2d6", f"Loyalty of {member.called}").total + modifier
    result = result_for(draft.ruleset.rules[LOYALTY], total)
    draft.log(
        f"{member.called} rolls {total} on {roll_text(modifier)}: {result.name}. {result.summary}",
        secret=True,
    )
    change_hireling(draft, member_id, next_roll=result.next_roll)
    # An oath is sworn once; any other roll is still a line of the history.
    sworn = any(event.label == result.name for event in member.morale_history)
    draft.shift_morale(member_id, result.name, 0 if sworn else result.morale)
    if result.leaves and (leader := draft.leader(member)):
        if result.id == "hostility":
            change_hireling(draft, member_id, feuds=(*hireling(member).feuds, leader.id))
        left_behind = draft.followers(member_id)
        draft.release(member_id, "dismissed")
        draft.log(f"{member.called} leaves the service of {leader.called}.")
        for follower in left_behind:
            draft.log(f"{follower.called} stays, and now follows {leader.called}.")
            draft.ruleset.after_joining(draft, follower.id, inherited=True)


def _loyalty_inputs(game: Game, call: Call) -> Iterator[Field]:
    yield NumberField(
        key="pay",
        label="For pay and treatment",
        help="Seldom more than 2 either way.",
        value=0,
        low=-10,
        high=10,
    )
    if any(hireling(member).next_roll for member in call.who):
        yield FlagField(
            key="improved",
            label="The terms have improved since the last roll",
            help="If not, one who stayed grudgingly rolls at a penalty.",
            secret=True,
        )


def _loyalty_odds(game: Game, call: Call) -> Odds | None:
    if len(call.who) > 1:
        return None
    table = game.ruleset.rules[LOYALTY]
    modifier = _modifier(game, call.member, call("pay"), call.values.get("improved", False))
    chance = chance_of(table, modifier, (row for row in table.rows if not row.leaves))
    return Odds(chance, f"{call.member.called} stays, on {roll_text(modifier)}", secret=True)


def _loyalty(draft: Draft, call: Call) -> None:
    for member in call.who:
        if _serves(draft, draft.member(member.id)):
            _roll(draft, member.id, call("pay"), call.values.get("improved", False))


def _calamity_inputs(game: Game, call: Call) -> Iterator[Field]:
    yield TextField(
        key="reason", label="What happened", value=_CALAMITIES[0], suggestions=_CALAMITIES
    )
    yield FlagField(key="roll", label="Roll for loyalty now", value=True)


def _calamity(draft: Draft, call: Call) -> None:
    for member in call.who:
        acks_of(draft).followers.suffer(draft, member.id, call("reason").strip() or "Calamity")
        if call("roll") and _serves(draft, draft.member(member.id)):
            _roll(draft, member.id)


def _treatment_inputs(game: Game, call: Call) -> Iterator[Field]:
    yield NumberField(key="amount", label="Change in morale", value=1, low=-10, high=10)
    yield TextField(key="reason", label="Why", placeholder="A gift, or a broken promise")


def _treatment(draft: Draft, call: Call) -> None:
    reason = call("reason").strip() or "The GM’s judgement"
    for member in call.who:
        draft.shift_morale(member.id, reason, call("amount"))
        draft.log(f"{member.called}: morale {signed(call('amount'))} ({reason}).", secret=True)


PROCEDURES = (
    Procedure(
        "loyalty",
        "Loyalty roll",
        _loyalty,
        "After a calamity, a level gained, or on outgrowing the leader: does the follower stay?",
        "retinue",
        "some",
        _loyalty_inputs,
        _serves,
        _loyalty_odds,
        meant_for=_IN_SERVICE,
    ),
    Procedure(
        "calamity",
        "Calamity",
        _calamity,
        "Something dreadful lowers a follower’s morale for good.",
        "retinue",
        "some",
        _calamity_inputs,
        _serves,
        meant_for=_IN_SERVICE,
    ),
    Procedure(
        "adjust-morale",
        "Raise or lower morale",
        _treatment,
        "Record good or ill treatment in a follower’s secret history.",
        "retinue",
        "some",
        _treatment_inputs,
        _serves,
        meant_for=_IN_SERVICE,
    ),
)
