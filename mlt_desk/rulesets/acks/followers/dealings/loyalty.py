"""Calamities, the loyalty roll, and what follows from it. All of it is the GM's secret."""

from mlt_desk.rules import (
    Button,
    Call,
    Draft,
    FlagField,
    Game,
    Member,
    NumberField,
    Odds,
    TextField,
    is_living,
    leave_party,
    procedure,
    row_for,
    signed,
)
from mlt_desk.rulesets.acks.followers.results import chance_of, roll_text
from mlt_desk.rulesets.acks.followers.service import Followers
from mlt_desk.rulesets.acks.followers.tables import LOYALTY
from mlt_desk.rulesets.acks.followers.terms import change_hireling, hireling

_IN_SERVICE = "henchmen and hirelings who serve a leader"
_CALAMITIES = ("Nearly killed", "Maimed", "Left unpaid", "Robbed by the leader", "Betrayed")


def serves(game: Game, member: Member) -> bool:
    follows = member.leader is not None and member.role in ("henchman", "hireling")
    return follows and is_living(game, member)


def _modifier(game: Game, member: Member, pay: int, improved: bool) -> int:
    grudge = 0 if improved else hireling(member).next_roll
    return game.sheet(member.id).number("morale") + pay + grudge


def _roll(draft: Draft, member_id: str, pay: int = 0, improved: bool = False) -> None:
    member = draft.member(member_id)
    modifier = _modifier(draft, member, pay, improved)
    total = draft.dice.roll("2d6", f"Loyalty of {member.called}").total + modifier
    result = row_for(draft.ruleset.rules[LOYALTY], total)
    draft.log(
        f"{member.called} rolls {total} on {roll_text(modifier)}: {result.name}. {result.summary}"
    )
    change_hireling(draft, member_id, next_roll=result.next_roll, loyalty_due=())
    # An oath is sworn once; any other roll is still a line of the history.
    sworn = any(event.label == result.name for event in member.morale_history)
    draft.shift_morale(member_id, result.name, 0 if sworn else result.morale)
    if result.leaves and (leader := draft.leader(member)):
        if result.id == "hostility":
            change_hireling(draft, member_id, feuds=(*hireling(member).feuds, leader.id))
        draft.log(f"{member.called} leaves the service of {leader.called}.", secret=False)
        leave_party(draft, [member], "dismissed")


class LoyaltyRoll(Call):
    secret = True

    def ask_inputs(self, game: Game) -> None:
        self.pay = self.ask(
            NumberField(
                key="pay",
                label="For pay and treatment",
                help="Seldom more than 2 either way.",
                value=0,
                low=-10,
                high=10,
            )
        )
        grudging = any(hireling(member).next_roll for member in self.who)
        self.improved = grudging and self.ask(
            FlagField(
                key="improved",
                label="The terms have improved since the last roll",
                help="If not, one who stayed grudgingly rolls at a penalty.",
                secret=True,
            )
        )

    def odds(self, game: Game) -> Odds | None:
        if len(self.who) > 1:
            return None
        modifier = _modifier(game, self.member, self.pay, self.improved)
        chance = chance_of(game.ruleset.rules[LOYALTY], modifier, lambda row: not row.leaves)
        return Odds(chance, f"{self.member.called} stays, on {roll_text(modifier)}", secret=True)


@procedure(
    "loyalty",
    title="Loyalty roll",
    summary="After a calamity, a level gained, or on outgrowing the leader: "
    "does the follower stay?",
    topic="retinue",
    who="some",
    applies=serves,
    meant_for=_IN_SERVICE,
    buttons=(Button("loyalty", order=10),),
)
def loyalty(draft: Draft, call: LoyaltyRoll) -> None:
    for member in call.who:
        if serves(draft, draft.member(member.id)):
            _roll(draft, member.id, call.pay, call.improved)


class Calamity(Call):
    secret = True

    def ask_inputs(self, game: Game) -> None:
        reasons = (*hireling(self.member).calamities_due, *_CALAMITIES)
        self.reason = self.ask(
            TextField(key="reason", label="What happened", value=reasons[0], suggestions=reasons)
        )
        self.roll = self.ask(FlagField(key="roll", label="Roll for loyalty now", value=True))


@procedure(
    "calamity",
    title="Calamity",
    summary="Something dreadful lowers a follower’s morale for good.",
    topic="retinue",
    who="some",
    applies=serves,
    meant_for=_IN_SERVICE,
    buttons=(Button("loyalty", order=20),),
)
def calamity(draft: Draft, call: Calamity) -> None:
    for member in call.who:
        Followers.of(draft).suffer(draft, member.id, call.reason.strip() or "Calamity")
        if call.roll and serves(draft, draft.member(member.id)):
            _roll(draft, member.id)


class MoraleChange(Call):
    secret = True

    def ask_inputs(self, game: Game) -> None:
        self.amount = self.ask(
            NumberField(key="amount", label="Change in morale", value=1, low=-10, high=10)
        )
        self.reason = self.ask(
            TextField(key="reason", label="Why", placeholder="A gift, or a broken promise")
        )


@procedure(
    "adjust-morale",
    title="Raise or lower morale",
    summary="Record good or ill treatment in a follower’s secret history.",
    topic="retinue",
    who="some",
    applies=serves,
    meant_for=_IN_SERVICE,
    buttons=(Button("loyalty", order=30),),
)
def adjust_morale(draft: Draft, call: MoraleChange) -> None:
    reason = call.reason.strip() or "The GM’s judgement"
    for member in call.who:
        draft.shift_morale(member.id, reason, call.amount)
        draft.log(f"{member.called}: morale {signed(call.amount)} ({reason}).")
