"""Leaving the party, handing on a retinue, and coming back."""

from collections.abc import Iterator, Sequence

from mlt_desk.party import Standing
from mlt_desk.procedures.inputs import (
    NO_ONE,
    able_to_lead,
    agreeing,
    member_options,
    names,
    others,
    picked,
)
from mlt_desk.procedures.service import enlist, leader_field, make_pc, report_limits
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
    counted,
    listed,
)
from mlt_desk.rules.service import bequeath as _bequeath
from mlt_desk.rules.service import hand_up as _passed_up
from mlt_desk.rules.service import left_behind as _left_behind

FATES: dict[Standing, str] = {"dismissed": "Dismissed", "retired": "Retired", "dead": "Dead"}
STAYS = "stays"
AS_BEFORE = "before"


def procedures(ruleset: Ruleset) -> Iterator[Procedure]:
    summary = "Leave the party as dismissed, retired or dead, but stay in its rolls."
    yield Procedure("dismiss", "Dismiss", _leave, summary, "retinue", "some", _dismiss_inputs)
    if len(ruleset.roles) > 1:
        yield Procedure(
            "succeed",
            "Hand on the retinue",
            _leave,
            "Move all of a leader’s followers to an heir.",
            "retinue",
            "one",
            _succeed_inputs,
            lambda game, member: member.active and bool(game.followers(member.id)),
            meant_for="those who have followers",
        )
    yield Procedure(
        "rehire",
        "Hire again",
        _rehire,
        "Bring back one who was dismissed or retired, or who has lost a leader.",
        "retinue",
        "some",
        _rehire_inputs,
        lambda game, member: member.standing in ("dismissed", "retired") or member.masterless,
        meant_for="the dismissed, the retired and those who have lost a leader",
    )
    yield Procedure(
        "strike-off",
        "Strike off",
        _strike_off,
        "Remove from the party and its rolls altogether, with all that they own.",
        "retinue",
        "some",
        applies=lambda game, member: True,
    )


def _fate_field(game: Game, call: Call, *first: Option) -> PickOne:
    options = [*first, *(Option(key, label) for key, label in FATES.items())]
    living = any(game.own_sheet(member).alive for member in call.who)
    label = call.member.called if first else "As"
    return PickOne(
        key="as", label=label, options=options, value=options[0].id if living else "dead"
    )


def _dismiss_inputs(game: Game, call: Call) -> Iterator[Field]:
    yield _fate_field(game, call)
    if any(game.followers(member.id) for member in call.who):
        above = any(member.leader for member in call.who)
        options = [Option(NO_ONE, "The next leader up" if above else "No one"), *_heirs(game, call)]
        yield PickOne(key="heir", label="Followers go to", options=options, value=NO_ONE)
    yield from _estate_inputs(game, call)


def _succeed_inputs(game: Game, call: Call) -> Iterator[Field]:
    yield PickOne(key="heir", label="Heir", options=_heirs(game, call))
    yield _fate_field(game, call, Option(STAYS, "Stays in the party"))
    yield from _estate_inputs(game, call)


def _heirs(game: Game, call: Call) -> list[Option]:
    """The leavers' own followers first."""
    leaving = {member.id for member in call.who}
    able = able_to_lead(game, others(game, call))
    return member_options(game, sorted(able, key=lambda member: member.leader not in leaving))


def _within(game: Game, member_id: str, leader: Member) -> bool:
    return any(follower.id == member_id for follower in game.retinue(leader.id))


def _estate_inputs(game: Game, call: Call) -> Iterator[Field]:
    heir_id = picked(call, "heir")
    if heir_id and (heir := game.member(heir_id)).role == "henchman":
        yield FlagField(
            key="promote",
            label=f"{heir.called} becomes a {game.ruleset.roles['pc'][0]}",
            value=call("as") != STAYS
            and any(m.role == "pc" and _within(game, heir_id, m) for m in call.who),
        )
    if call("as") == STAYS:
        return
    options = [Option(NO_ONE, "No one: they keep it"), *member_options(game, others(game, call))]
    yield PickOne(key="goods", label="Money and gear go to", options=options, value=NO_ONE)
    if owed := sum(member.arrears for member in call.who if member.leader):
        yield FlagField(key="pay", label=f"Pay the {game.ruleset.currency.format(owed)} owed")


def _leave(draft: Draft, call: Call) -> None:
    left_behind = _left_behind(draft, call.who)
    for member in call.who:
        if call.values.get("pay"):
            pay_arrears(draft, member.id)
    if call("as") != STAYS:
        for member in call.who:
            _depart(draft, call, draft.member(member.id))
    if heir_id := picked(call, "heir"):
        _install(draft, call, heir_id, left_behind)
    if call("as") != STAYS:
        for member in call.who:
            draft.release(member.id, call("as"))
        if not heir_id:
            _passed_up(draft, left_behind)


def _depart(draft: Draft, call: Call, member: Member) -> None:
    money = draft.ruleset.currency.format
    owed = f", still owed {money(member.arrears)}" if member.arrears else ""
    draft.log(f"{agreeing([member], 'is', 'are')} {call('as')}{owed}.")
    if (taker_id := picked(call, "goods")) and (member.money or member.items):
        taker = draft.member(taker_id)
        why = f"From {member.called} to {taker.called}"
        draft.change(member.id, why, safe=0, purse={})
        if member.money and member.role == "henchman" and call("as") != "dead":
            draft.ruleset.after_taking(draft, member.id)
        for item in member.items:
            if item.container is None:
                # Stored, so that an inheritance does not pin its heir to the spot.
                draft.holdings.move(member.id, item.id, taker_id, place="stored", why=why)
        draft.holdings.receive(taker_id, member.money, why)
        pieces = f"{counted(len(member.items), 'item')}, now stored" if member.items else ""
        estate = listed(filter(None, (money(member.money) if member.money else "", pieces)))
        draft.log(f"{taker.called} takes over {estate}.")


def _install(draft: Draft, call: Call, heir_id: str, followers: Sequence[Member]) -> None:
    """The heir first rises above the rest of the retinue, so that no one leads themselves."""
    for member in call.who:
        if _within(draft, heir_id, member):
            above = member.id if call("as") == STAYS else draft.member(member.id).leader
            enlist(draft, heir_id, above, inherited=True)
    heir = draft.member(heir_id)
    if call.values.get("promote"):
        player = next((member.player for member in call.who if member.role == "pc"), "")
        make_pc(draft, heir_id, heir.player or player)
    _bequeath(draft, [follower for follower in followers if follower.id != heir_id], heir_id)


def _former_leader(game: Game, member: Member) -> Member | None:
    """Whom the member last served, if that one can still lead."""
    known = [game.member(member.former_leader or "")] if member.former_leader in game else []
    return next((leader for leader in able_to_lead(game, known) if leader.active), None)


def _rehire_inputs(game: Game, call: Call) -> Iterator[Field]:
    before = [_former_leader(game, member) for member in call.who if member.role != "pc"]
    if before and all(before):
        served = names(list({leader.id: leader for leader in before if leader}.values()))
        yield leader_field(game, call, AS_BEFORE, Option(AS_BEFORE, f"As before: {served}"))
    elif before:
        pcs = [member for member in able_to_lead(game, game.heads()) if member.role == "pc"]
        yield leader_field(game, call, pcs[0].id if len(pcs) == 1 else "")


def _rehire(draft: Draft, call: Call) -> None:
    for member in call.who:
        leader_id = None if member.role == "pc" else picked(call, "leader")
        if leader_id == AS_BEFORE:
            leader_id = member.former_leader
        draft.change(member.id, standing="active")
        draft.set_leader(member.id, leader_id)
        service = f", following {draft.member(leader_id).called}" if leader_id else ""
        draft.log(f"{agreeing([member], 'is', 'are')} back in the party{service}.")
        draft.ruleset.after_joining(draft, member.id)
    report_limits(draft, call.who)
    waiting: dict[str | None, list[Member]] = {}
    for head in draft.heads():
        waiting.setdefault(head.former_leader, []).append(head)
    for member in call.who:
        _bequeath(draft, waiting.get(member.id, ()), member.id)


def _strike_off(draft: Draft, call: Call) -> None:
    left_behind = _left_behind(draft, call.who)
    for member in call.who:
        draft.delete(member.id)
    draft.log(f"Struck from the rolls: {names(call.who)}.")
    _passed_up(draft, left_behind)
