"""Leaving the party, handing on a retinue, and coming back."""

from collections.abc import Sequence

from mlt_desk.party import Standing
from mlt_desk.procedures.inputs import NO_ONE, able_to_lead, has_followers, others, someone
from mlt_desk.procedures.service import leader_field, make_pc
from mlt_desk.procedures.wages import pay_owed
from mlt_desk.rules import (
    Button,
    Call,
    Draft,
    Employment,
    FlagField,
    Game,
    Member,
    Option,
    PickOne,
    agreeing,
    counted,
    leave_party,
    listed,
    member_names,
    member_options,
    procedure,
)
from mlt_desk.rules.service import bequeath, enlist, hand_up, left_behind, report_limits

FATES: dict[Standing, str] = {"dismissed": "Dismissed", "retired": "Retired", "dead": "Dead"}
STAYS = "stays"
AS_BEFORE = "before"


class Departure(Call):
    fate: Standing | None
    """None for a leader who stays in the party."""
    heir_id: str | None = None
    taker_id: str | None = None
    promote = pay = False

    def ask_fate(self, game: Game, *first: Option) -> None:
        options = [*first, *(Option(key, label) for key, label in FATES.items())]
        usual = options[0].id if any(game.is_alive(member) for member in self.who) else "dead"
        label = self.member.called if first else "As"
        picked = self.ask(PickOne(key="as", label=label, options=options, value=usual))
        self.fate = next((fate for fate in FATES if fate == picked), None)

    def heirs(self, game: Game) -> list[Option]:
        """The leavers' own followers first."""
        leaving = {member.id for member in self.who}
        able = able_to_lead(game, others(game, self))
        return member_options(game, sorted(able, key=lambda member: member.leader not in leaving))

    def ask_estate(self, game: Game) -> None:
        if self.heir_id and (heir := game.member(self.heir_id)).role == "henchman":
            label = f"{heir.called} becomes a {game.ruleset.roles['pc'][0]}"
            succeeds_pc = any(m.role == "pc" and _within(game, heir.id, m) for m in self.who)
            self.promote = self.ask(
                FlagField(key="promote", label=label, value=bool(self.fate) and succeeds_pc)
            )
        if not self.fate:
            return
        options = [
            Option(NO_ONE, "No one: they keep it"),
            *member_options(game, others(game, self)),
        ]
        goods = PickOne(key="goods", label="Money and gear go to", options=options, value=NO_ONE)
        self.taker_id = someone(self.ask(goods))
        if owed := sum(member.arrears for member in self.who if member.leader):
            label = f"Pay the {game.ruleset.currency.format(owed)} owed"
            self.pay = self.ask(FlagField(key="pay", label=label))


class Dismissal(Departure):
    def ask_inputs(self, game: Game) -> None:
        self.ask_fate(game)
        if any(game.followers(member.id) for member in self.who):
            above = any(member.leader for member in self.who)
            options = [
                Option(NO_ONE, "The next leader up" if above else "No one"),
                *self.heirs(game),
            ]
            heir = PickOne(key="heir", label="Followers go to", options=options, value=NO_ONE)
            self.heir_id = someone(self.ask(heir))
        self.ask_estate(game)


class Succession(Departure):
    def ask_inputs(self, game: Game) -> None:
        self.heir_id = self.ask(PickOne(key="heir", label="Heir", options=self.heirs(game)))
        self.ask_fate(game, Option(STAYS, "Stays in the party"))
        self.ask_estate(game)


@procedure(
    "dismiss",
    title="Dismiss",
    summary="Leave the party as dismissed, retired or dead, but stay in its rolls.",
    topic="retinue",
    who="some",
    buttons=(Button("followers", order=30),),
)
def dismiss(draft: Draft, call: Dismissal) -> None:
    _leave(draft, call)


@procedure(
    "succeed",
    title="Hand on the retinue",
    summary="Move all of a leader’s followers to an heir.",
    topic="retinue",
    applies=lambda game, member: member.active and bool(game.followers(member.id)),
    meant_for="those who have followers",
    offered=has_followers,
)
def succeed(draft: Draft, call: Succession) -> None:
    _leave(draft, call)


def _within(game: Game, member_id: str, leader: Member) -> bool:
    return any(follower.id == member_id for follower in game.retinue(leader.id))


def _leave(draft: Draft, call: Departure) -> None:
    followers = left_behind(draft, call.who)
    for member in call.who if call.pay else ():
        pay_owed(draft, member.id)
    for member in call.who if call.fate else ():
        _depart(draft, call, draft.member(member.id))
    if call.heir_id:
        _install(draft, call, call.heir_id, followers)
    if call.fate:
        leave_party(draft, call.who, call.fate)


def _depart(draft: Draft, call: Departure, member: Member) -> None:
    money = draft.ruleset.currency.format
    owed = f", still owed {money(member.arrears)}" if member.arrears else ""
    draft.log(f"{agreeing([member], 'is', 'are')} {call.fate}{owed}.")
    if (taker_id := call.taker_id) and (member.money or member.items):
        taker = draft.member(taker_id)
        why = f"From {member.called} to {taker.called}"
        draft.change(member.id, why, safe=0, purse={})
        if member.money and member.role == "henchman" and call.fate != "dead":
            Employment.of(draft).after_taking(draft, member.id)
        for item in member.items:
            if item.container is None:
                # Stored, so that an inheritance does not pin its heir to the spot.
                draft.holdings.move(member.id, item.id, taker_id, place="stored", why=why)
        draft.holdings.receive(taker_id, member.money, why)
        pieces = f"{counted(len(member.items), 'item')}, now stored" if member.items else ""
        estate = listed(filter(None, (money(member.money) if member.money else "", pieces)))
        draft.log(f"{taker.called} takes over {estate}.")


def _install(draft: Draft, call: Departure, heir_id: str, followers: Sequence[Member]) -> None:
    """The heir first rises above the rest of the retinue, so that no one leads themselves."""
    for member in call.who:
        if _within(draft, heir_id, member):
            above = member.id if call.fate is None else draft.member(member.id).leader
            enlist(draft, heir_id, above, inherited=True)
    heir = draft.member(heir_id)
    if call.promote:
        player = next((member.player for member in call.who if member.role == "pc"), "")
        make_pc(draft, heir_id, heir.player or player)
    bequeath(draft, [follower for follower in followers if follower.id != heir_id], heir_id)


def _former_leader(game: Game, member: Member) -> Member | None:
    """Whom the member last served, if that one can still lead."""
    known = [game.member(member.former_leader or "")] if member.former_leader in game else []
    return next((leader for leader in able_to_lead(game, known) if leader.active), None)


class Rehiring(Call):
    leader_id: str | None = None

    def ask_inputs(self, game: Game) -> None:
        before = [_former_leader(game, member) for member in self.who if member.role != "pc"]
        if before and all(before):
            served = member_names(list({leader.id: leader for leader in before if leader}.values()))
            field = leader_field(game, self, AS_BEFORE, Option(AS_BEFORE, f"As before: {served}"))
        else:
            pcs = [member for member in able_to_lead(game, game.heads()) if member.role == "pc"]
            field = leader_field(game, self, pcs[0].id if len(pcs) == 1 else "")
        if before:
            self.leader_id = someone(self.ask(field))


@procedure(
    "rehire",
    title="Hire again",
    summary="Bring back one who was dismissed or retired, or who has lost a leader.",
    topic="retinue",
    who="some",
    applies=lambda game, member: member.standing in ("dismissed", "retired") or member.masterless,
    meant_for="the dismissed, the retired and those who have lost a leader",
    buttons=(Button("departed", order=10),),
)
def rehire(draft: Draft, call: Rehiring) -> None:
    for member in call.who:
        leader_id = None if member.role == "pc" else call.leader_id
        if leader_id == AS_BEFORE:
            leader_id = member.former_leader
        draft.change(member.id, standing="active")
        draft.set_leader(member.id, leader_id)
        service = f", following {draft.member(leader_id).called}" if leader_id else ""
        draft.log(f"{agreeing([member], 'is', 'are')} back in the party{service}.")
        Employment.of(draft).after_joining(draft, member.id)
    report_limits(draft, call.who)
    waiting: dict[str | None, list[Member]] = {}
    for head in draft.heads():
        waiting.setdefault(head.former_leader, []).append(head)
    for member in call.who:
        bequeath(draft, waiting.get(member.id, ()), member.id)


@procedure(
    "strike-off",
    title="Strike off",
    summary="Remove from the party and its rolls altogether, with all that they own.",
    topic="retinue",
    who="some",
    applies=lambda game, member: True,
    for_foes=True,
    buttons=(Button("departed", order=50),),
)
def strike_off(draft: Draft, call: Call) -> None:
    followers = left_behind(draft, call.who)
    for member in call.who:
        draft.delete(member.id)
    draft.log(f"Struck from the rolls: {member_names(call.who)}.")
    hand_up(draft, followers)
