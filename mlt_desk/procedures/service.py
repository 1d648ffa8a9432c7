"""Who serves whom: leaders, the order of the roster, standing in and promotion."""

from collections.abc import Iterator

from mlt_desk.procedures.inputs import (
    NO_ONE,
    able_to_lead,
    agreeing,
    member_options,
    names,
    others,
    picked,
)
from mlt_desk.procedures.wages import pay_arrears
from mlt_desk.rules import (
    Call,
    Draft,
    Field,
    FlagField,
    Game,
    Member,
    Option,
    PickOne,
    Procedure,
    Ruleset,
    TextField,
)
from mlt_desk.rules.service import enlist as enlist
from mlt_desk.rules.service import report_limits as report_limits

MOVES = {"up": "Up one", "down": "Down one", "first": "To the top", "last": "To the bottom"}


def procedures(ruleset: Ruleset) -> Iterator[Procedure]:
    summary = "Change the order of the roster" + (", and so of pay." if ruleset.pays_wages else ".")
    yield Procedure("reorder", "Move in the roster", _reorder, summary, "retinue", "some", _move)
    if len(ruleset.roles) == 1:
        return
    yield Procedure(
        "set-leader",
        "Change leader",
        _set_leader,
        "Follow someone else, with their own followers.",
        "retinue",
        "some",
        _leader_inputs,
        lambda game, member: member.active and member.role != "pc",
        meant_for="followers",
    )
    if "henchman" not in ruleset.roles:
        return
    pc, followers = ruleset.roles["pc"][0], ruleset.roles["henchman"][1]
    summary = f"Become a {pc} for good, keeping level, gear and followers."
    yield Procedure(
        "promote",
        f"Promote to {pc}",
        _promote,
        summary,
        "retinue",
        "one",
        _promote_inputs,
        _serves,
        meant_for=followers,
    )
    summary = f"Be played in place of an absent {pc}."
    yield Procedure(
        "stand-in",
        "Stand in",
        _stand_in,
        summary,
        "retinue",
        "one",
        _stand_in_inputs,
        _serves,
        meant_for=followers,
    )
    yield Procedure(
        "stand-down",
        "Stop standing in",
        _stand_down,
        f"The {pc} is back.",
        "retinue",
        "some",
        applies=lambda game, member: member.active and member.stands_in_for is not None,
    )


def _serves(game: Game, member: Member) -> bool:
    return member.active and member.role == "henchman" and game.own_sheet(member).alive


def leader_field(game: Game, call: Call, value: str = "", *first: Option) -> PickOne:
    leaders = member_options(game, able_to_lead(game, others(game, call)))
    options = [*first, *leaders, Option(NO_ONE, "No one")]
    return PickOne(key="leader", label="Leader", options=options, value=value)


def _leader_inputs(game: Game, call: Call) -> Iterator[Field]:
    yield leader_field(game, call)


def _set_leader(draft: Draft, call: Call) -> None:
    leader_id = picked(call, "leader")
    leader = draft.member(leader_id).called if leader_id else "no one"
    draft.log(f"{agreeing(call.who, 'now follows', 'now follow')} {leader}.")
    for member in call.who:
        enlist(draft, member.id, leader_id)
    report_limits(draft, call.who)


def _move(game: Game, call: Call) -> Iterator[Field]:
    options = [Option(key, label) for key, label in MOVES.items()]
    yield PickOne(key="move", label="Move", options=options, value="up")


def _reorder(draft: Draft, call: Call) -> None:
    moving, move = {member.id for member in call.who}, call("move")
    backwards = move in ("down", "last")
    for leader_id in dict.fromkeys(member.leader for member in call.who):
        order = [m.id for m in (draft.followers(leader_id) if leader_id else draft.heads())]
        if backwards:
            order.reverse()
        if move in ("first", "last"):
            order.sort(key=lambda member_id: member_id not in moving)
        else:
            for place in range(1, len(order)):
                if order[place] in moving and order[place - 1] not in moving:
                    order[place - 1], order[place] = order[place], order[place - 1]
        draft.reorder(order[::-1] if backwards else order)
    draft.log(f"{agreeing(call.who, 'moves', 'move')} {MOVES[move].lower()} in the roster.")


def _promote_inputs(game: Game, call: Call) -> Iterator[Field]:
    member, leader = call.member, game.leader(call.member)
    absent = game.member(member.stands_in_for).player if member.stands_in_for else ""
    yield TextField(key="player", label="Player", value=member.player or absent)
    if member.arrears and leader:
        yield FlagField(
            key="pay",
            label=f"{leader.called} pays the {game.ruleset.currency.format(member.arrears)} owed",
            help="Otherwise it is written off.",
            value=leader.money >= member.arrears,
        )


def _promote(draft: Draft, call: Call) -> None:
    if call.values.get("pay"):
        pay_arrears(draft, call.member.id)
    make_pc(draft, call.member.id, call("player").strip())


def make_pc(draft: Draft, member_id: str, player: str) -> None:
    member = draft.member(member_id)
    draft.set_leader(member_id, None)
    draft.change(member_id, role="pc", stands_in_for=None, share=None, arrears=0, player=player)
    played = f", played by {player}" if player else ""
    draft.log(f"{member.called} is now a {draft.ruleset.roles['pc'][0]}{played}.")
    if member.arrears:
        draft.log(f"Arrears of {draft.ruleset.currency.format(member.arrears)} are written off.")
    draft.ruleset.after_joining(draft, member_id)


def _stand_in_inputs(game: Game, call: Call) -> Iterator[Field]:
    pcs = [member for member in game.members if member.role == "pc"]
    usual = next((pc.id for pc in pcs if pc.id == call.member.leader), "")
    yield PickOne(key="for", label="In place of", options=member_options(game, pcs), value=usual)


def _stand_in(draft: Draft, call: Call) -> None:
    for member in draft.members:
        if member.stands_in_for == call("for"):
            draft.change(member.id, stands_in_for=None)
    draft.change(call.member.id, stands_in_for=call("for"))
    draft.log(f"{call.member.called} stands in for {draft.member(call('for')).called}.")


def _stand_down(draft: Draft, call: Call) -> None:
    for member in call.who:
        draft.change(member.id, stands_in_for=None)
    draft.log(f"No longer standing in: {names(call.who)}.")
