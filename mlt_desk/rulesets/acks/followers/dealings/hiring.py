"""Taking on henchmen, mercenaries and specialists directly."""

from mlt_desk.rules import (
    MOST_OF_A_KIND,
    STARTING,
    Call,
    Draft,
    FlagField,
    Game,
    Member,
    NumberField,
    Option,
    TableSpec,
    can_lead,
    counted,
    is_living,
    procedure,
)
from mlt_desk.rulesets.acks.character.tables import CLASSES, NORMAL_MAN
from mlt_desk.rulesets.acks.choices import HIGHEST_LEVEL, MemberChoices
from mlt_desk.rulesets.acks.followers.dealings.inputs import (
    name_field,
    pay_field,
    pick,
    trade_option,
)
from mlt_desk.rulesets.acks.followers.naming import hireling_name, introduced
from mlt_desk.rulesets.acks.followers.service import Followers
from mlt_desk.rulesets.acks.followers.tables import SPECIALISTS, TROOPS, Trade
from mlt_desk.rulesets.acks.followers.terms import change_hireling
from mlt_desk.rulesets.acks.gear.shop import Gear
from mlt_desk.rulesets.acks.gear.tables import NEEDS
from mlt_desk.rulesets.acks.making.builder import Builder
from mlt_desk.rulesets.acks.setting import Setting

FIRST_WAGE = "the first month’s wage"


def best_level(game: Game, leader: Member) -> int:
    """The highest level at which the premise and the leader's own allow a new henchman."""
    tier, level = Setting.of(game).tier, MemberChoices.of(leader).level
    # One who is above the premise draws better followers: two levels for every three.
    return max(0, min(tier.henchman_level + max(0, level - tier.level) * 2 // 3, level - 1))


def add_hirelings(
    draft: Draft, leader_id: str | None, row: Trade, number: int, name: str = ""
) -> Member:
    name = name or hireling_name(draft, leader_id, row, number)
    member = draft.add("hireling", leader_id, name=name, count=number)
    needs = draft.ruleset.rules[NEEDS]
    for item in Gear.of(draft).items(needs["hirelings"].items if "hirelings" in needs else ()):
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
        f"at {sheet.stats['wage'].text} a month.",
        secret=False,
    )
    for problem in (*sheet.problems, *draft.sheet(leader.id).problems):
        if problem.step == "retinue" and member.role == "henchman":
            draft.log(problem.text, secret=problem.badge == "enemy")


class HenchmanHire(Call):
    def ask_inputs(self, game: Game) -> None:
        usual = best_level(game, self.member)
        self.level = self.ask(
            NumberField(key="level", label="Level", value=usual, high=HIGHEST_LEVEL)
        )
        classes = [
            Option(row.id, row.name, row.summary)
            for row in game.ruleset.rules[CLASSES].rows
            if (row.max_level >= self.level > 0) or (row.id == NORMAL_MAN and not self.level)
        ]
        anyone = Option("any", "Whatever suits the scores")
        self.class_id = self.ask(pick("class", "Class", [anyone, *classes]))
        self.founder = self.ask(
            FlagField(
                key="founder",
                label="One of the starting party",
                help="Such a henchman keeps what is left of his starting wealth. "
                "A later one brings a kit.",
                value=game.clock == 0,
            )
        )
        self.pay = self.ask(pay_field(game, FIRST_WAGE, Followers.of(game).wage_at(self.level)))


@procedure(
    "hire-henchman",
    title="Hire a henchman",
    summary="A finished henchman of the level and class that you choose.",
    topic="hire",
    applies=can_lead,
    acts=True,
)
def hire_henchman(draft: Draft, call: HenchmanHire) -> None:
    with draft.quietly(STARTING):
        member_id = Builder.of(draft).make(
            draft,
            role="henchman",
            leader=call.member.id,
            level=call.level,
            class_id=None if call.class_id == "any" else call.class_id,
            cash=call.founder,
        )
    welcome(draft, member_id, pay=call.pay)


class TradeHire(Call):
    trades: TableSpec[Trade]
    usual_kind: str
    usual_count: int

    def ask_inputs(self, game: Game) -> None:
        table = game.ruleset.rules[self.trades]
        options = [trade_option(game, row) for row in table.rows]
        self.kind = self.ask(pick("kind", "Kind", options, self.usual_kind))
        self.count = self.ask(
            NumberField(key="count", label="How many", value=self.usual_count, low=1)
        )
        self.name = self.ask(name_field()).strip()
        wage = Followers.of(game).wage_of(table[self.kind]) if self.kind in table else 0
        self.pay = self.ask(pay_field(game, FIRST_WAGE, wage * self.count))


class UnitHire(TradeHire):
    trades, usual_kind, usual_count = TROOPS, "light_infantry", 20


class SpecialistHire(TradeHire):
    trades, usual_kind, usual_count = SPECIALISTS, "healer", 1


def _hire_trade(draft: Draft, call: TradeHire) -> None:
    row = draft.ruleset.rules[call.trades][call.kind]
    welcome(
        draft, add_hirelings(draft, call.member.id, row, call.count, call.name).id, pay=call.pay
    )


@procedure(
    "hire-unit",
    title="Hire mercenaries",
    summary="A unit of one troop type, which brings its own arms and mounts.",
    topic="hire",
    applies=can_lead,
    acts=True,
)
def hire_unit(draft: Draft, call: UnitHire) -> None:
    _hire_trade(draft, call)


@procedure(
    "hire-specialist",
    title="Hire a specialist",
    summary="A healer, an armourer, a ship’s crew or another trade, by the month.",
    topic="hire",
    applies=can_lead,
    acts=True,
)
def hire_specialist(draft: Draft, call: SpecialistHire) -> None:
    _hire_trade(draft, call)


class Casualties(Call):
    def ask_inputs(self, game: Game) -> None:
        most = self.member.count
        self.lost = self.ask(
            NumberField(key="lost", label="How many are lost", value=1, low=1, high=most)
        )


@procedure(
    "casualties",
    title="Casualties",
    summary="Lower a unit’s count, and with it the wage.",
    applies=lambda game, member: member.role == "hireling" and is_living(game, member),
    meant_for="mercenaries and specialists",
)
def casualties(draft: Draft, call: Casualties) -> None:
    unit = draft.change(call.member.id, count=call.member.count - call.lost, damage=0)
    left = counted(unit.count, "is left", "are left") if unit.count else "none is left"
    draft.log(f"{unit.called}: {counted(call.lost, 'casualty', 'casualties')}; {left}.")
