"""Making offers to candidates, and to those who served before."""

from mlt_desk.rules import (
    Button,
    Call,
    Draft,
    Game,
    Member,
    NumberField,
    Odds,
    Option,
    Refusal,
    counted,
    is_living_character,
    procedure,
    row_for,
    signed,
)
from mlt_desk.rulesets.acks.followers.dealings.hiring import FIRST_WAGE, welcome
from mlt_desk.rulesets.acks.followers.dealings.inputs import pay_field, pick
from mlt_desk.rulesets.acks.followers.results import chance_of, roll_text
from mlt_desk.rulesets.acks.followers.service import Followers
from mlt_desk.rulesets.acks.followers.tables import HIRING_REACTIONS
from mlt_desk.rulesets.acks.followers.terms import change_hireling, hireling

_FOR_HIRE = "candidates, and followers who now serve no one"


def _for_hire(game: Game, member: Member) -> bool:
    free = member.masterless or member.standing in ("candidate", "dismissed", "retired")
    return free and member.role in ("henchman", "hireling") and game.is_alive(member)


class HiringTerms(Call):
    def ask_inputs(self, game: Game) -> None:
        member = self.member
        leaders = [
            Option(each.id, each.called)
            for each in game.members
            if each is not member and is_living_character(game, each)
        ]
        usual = hireling(member).sought_by or member.former_leader
        self.leader_id = self.ask(pick("leader", "Employer", leaders, usual or ""))
        self.actors = (game.member(self.leader_id),) if leaders else ()
        count = NumberField(
            key="count", label="How many", value=member.count, low=1, high=member.count
        )
        self.count = self.ask(count) if member.count > 1 else 1
        self.first_wage = game.sheet(member.id).number("wage") * self.count // member.count
        self.pay = self.ask(pay_field(game, FIRST_WAGE, self.first_wage))


class HiringOffer(HiringTerms):
    secret = True  # A high roll raises morale, so the dice are the GM's.

    def ask_inputs(self, game: Game) -> None:
        super().ask_inputs(game)
        hint = "+1 for high pay or a gift; −1 for poor pay or great risk."
        self.terms = self.ask(
            NumberField(key="terms", label="The terms", help=hint, value=0, low=-5, high=5)
        )

    def modifier(self, game: Game) -> int:
        followers, leader = Followers.of(game), game.member(self.leader_id)
        slander = hireling(leader).slanders * followers.figure("slander")
        return followers.characters.character(leader).modifiers["cha"] + slander + self.terms

    def odds(self, game: Game) -> Odds:
        modifier = self.modifier(game)
        chance = chance_of(game.ruleset.rules[HIRING_REACTIONS], modifier, lambda row: row.accepts)
        return Odds(chance, f"The offer is accepted, on {roll_text(modifier)}", secret=True)


def _hire(draft: Draft, call: HiringTerms) -> None:
    member = call.member
    # Those who are not hired keep their share of the rations.
    for item in member.items if member.standing == "candidate" else ():
        if spare := item.quantity * (member.count - call.count) // member.count:
            draft.holdings.discard(member.id, item.id, spare)
    draft.change(member.id, standing="active", count=call.count)
    draft.set_leader(member.id, call.leader_id)
    Followers.of(draft).after_joining(draft, member.id)
    welcome(draft, member.id, pay=call.pay)


@procedure(
    "offer",
    title="Make an offer",
    summary="Roll the reaction of a candidate, or of one who served before.",
    topic="hire",
    applies=_for_hire,
    meant_for=_FOR_HIRE,
    buttons=(Button("departed", order=20),),
)
def offer(draft: Draft, call: HiringOffer) -> None:
    member, leader = call.member, draft.member(call.leader_id)
    if leader.id in hireling(member).feuds:
        raise Refusal(f"{member.called} left {leader.called} as an enemy, and will hear no offer.")
    if call.pay and leader.money < call.first_wage:
        raise Refusal(f"{leader.called} cannot pay {FIRST_WAGE}, so has nothing to offer.")
    total = draft.dice.roll("2d6", "Reaction to the offer").total + call.modifier(draft)
    result = row_for(draft.ruleset.rules[HIRING_REACTIONS], total)
    verdict = f"{leader.called} makes an offer to {member.called}: {total}. {result.name}"
    if result.morale:
        draft.log(f"{verdict}, for {signed(result.morale)} morale.")
        draft.shift_morale(member.id, result.name, result.morale)
    else:
        draft.log(f"{verdict}. {result.summary}", secret=result.accepts)
    if result.accepts:
        _hire(draft, call)
        return
    if result.id == "slander":
        change_hireling(draft, leader.id, slanders=hireling(leader).slanders + 1)
    if result.id != "try_again" and member.standing == "candidate":
        draft.delete(member.id)


@procedure(
    "take-on",
    title="Take on",
    summary="Hire a candidate with no roll.",
    topic="hire",
    applies=_for_hire,
    meant_for=_FOR_HIRE,
)
def take_on(draft: Draft, call: HiringTerms) -> None:
    _hire(draft, call)


@procedure(
    "send-away",
    title="Send away",
    summary="Forget candidates who were not hired.",
    topic="hire",
    who="any",
    applies=lambda game, member: member.standing == "candidate",
    timely=lambda game: any(member.standing == "candidate" for member in game.everyone),
)
def send_away(draft: Draft, call: Call) -> None:
    for member in call.who:
        draft.delete(member.id)
    draft.log(f"{counted(len(call.who), 'candidate is', 'candidates are')} sent away.")
