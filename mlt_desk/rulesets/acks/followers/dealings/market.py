"""Searching a market for people."""

from mlt_desk.rules import (
    DAY,
    MONTH,
    Button,
    Call,
    Draft,
    Game,
    Member,
    Note,
    NumberField,
    Option,
    can_lead,
    counted,
    dotted,
    procedure,
)
from mlt_desk.rulesets.acks.followers.dealings.hiring import add_hirelings, best_level
from mlt_desk.rulesets.acks.followers.dealings.inputs import market_field, pick, trade_option
from mlt_desk.rulesets.acks.followers.dealings.pools import (
    in_market,
    keep_pools,
    new_town_field,
    pools_in,
    roll_pool,
)
from mlt_desk.rulesets.acks.followers.naming import introduced
from mlt_desk.rulesets.acks.followers.service import Followers
from mlt_desk.rulesets.acks.followers.tables import (
    HENCHMAN_WAGES,
    MARKETS,
    SPECIALISTS,
    TROOPS,
    HenchmanWage,
    Paid,
    Specialist,
    Trade,
    dice_and_chance,
)
from mlt_desk.rulesets.acks.followers.terms import change_hireling, hireling
from mlt_desk.rulesets.acks.gear.shop import Gear
from mlt_desk.rulesets.acks.making.builder import Builder

_WEEKS = 3


def found_within(weeks: int, number: int) -> int:
    """Half turn up in the first week, a quarter in the second, and the rest in the third."""
    first = (number + 1) // 2
    return min(number, (0, first, first + max(1, number // 4), number)[min(weeks, _WEEKS)])


def _sought(game: Game) -> dict[str, Paid]:
    rules = game.ruleset.rules
    rows = (*rules[HENCHMAN_WAGES].rows, *rules[TROOPS].rows, *rules[SPECIALISTS].rows)
    return {row.id: row for row in rows if row.available}


class MarketSearch(Call):
    def ask_inputs(self, game: Game) -> None:
        followers, leader, sought = Followers.of(game), self.member, _sought(game)
        self.market = game.ruleset.rules[MARKETS][self.ask(market_field(game, leader))]
        options = [self.option(game, row) for row in sought.values()]
        self.seeking = self.ask(
            pick("seeking", "Looking for", options, f"level_{best_level(game, leader)}")
        )
        self.weeks = self.ask(
            NumberField(
                key="weeks",
                label="Weeks of searching",
                help="Half of those in town turn up in the first week, and all of them in three.",
                value=1,
                low=1,
                high=_WEEKS,
            )
        )
        usual = max(1, followers.figure("candidates"))
        meet = NumberField(
            key="meet", label="Meet at most", value=usual, low=1, high=max(50, usual)
        )
        self.meet = self.ask(meet) if isinstance(sought.get(self.seeking), HenchmanWage) else None
        pools = pools_in(game, self.market.id)
        arrived = hireling(leader).market != self.market.id and not pools
        hint = "Earlier candidates and slanders are left behind, and this town is rolled afresh."
        self.new_town = self.ask(new_town_field(hint, usual=arrived))
        self.pools = {} if self.new_town else pools
        gold = followers.currency.format(followers.gear.coins(1))
        note = f"The search costs ({self.market.fee}) × {gold} a week."
        if pool := self.pools.get(self.seeking):
            note += (
                f" After {counted(pool.weeks, 'week')} of it this month, only the rest are left."
            )
        self.ask(Note(key="fee", value=note))

    def on_offer(self, game: Game, row: Paid) -> str:
        effects = Followers.of(game).characters.character(self.member).effects
        better = effects.total("market_class")
        if isinstance(row, Specialist):
            better += effects.total("market_class_specialists")
        return in_market(game, row.available, self.market.id, better)

    def option(self, game: Game, row: Paid) -> Option:
        if isinstance(row, Trade):
            option = trade_option(game, row)
        else:
            wage = game.ruleset.currency.format(Followers.of(game).wage_of(row))
            option = Option(row.id, f"Henchmen of {row.name.lower()}", badge=f"{wage} a month")
        if isinstance(row, HenchmanWage) and row.level >= game.sheet(self.member.id).number(
            "level"
        ):
            option = option._replace(barred="A henchman must be below the leader’s level.")
        dice, chance = dice_and_chance(self.on_offer(game, row))
        how_many = f"{chance}% chance of {dice}" if chance < 100 else f"{dice} here"
        return option._replace(badge=dotted(option.badge, "none here" if dice == "0" else how_many))


@procedure(
    "market",
    title="Search a market",
    summary="Pay for a search, and see who is available. Those found wait as candidates.",
    topic="hire",
    applies=can_lead,
    acts=True,
    buttons=(Button("hiring", order=10),),
)
def search_market(draft: Draft, call: MarketSearch) -> None:
    leader, market, row = call.member, call.market, _sought(draft)[call.seeking]
    wanted = call.option(draft, row).label
    pool = call.pools.get(row.id) or roll_pool(draft, call.on_offer(draft, row), wanted)
    weeks = range(1, call.weeks + 1)
    rolls = [draft.dice.roll(market.fee, f"Fee for week {week}").total for week in weeks]
    fee = Gear.of(draft).coins(max(0, sum(rolls)))
    draft.holdings.pay(leader.id, fee, f"Search for {wanted.lower()}")
    _arrive(draft, leader, market.id, new_town=call.new_town)
    so_far = found_within(pool.weeks + call.weeks, pool.size)
    found = so_far - found_within(pool.weeks, pool.size)
    # Henchmen whom an earlier search found, but had no time to meet, are still in town.
    met = min(so_far - pool.met, call.meet or so_far)
    searched = pool.evolve(weeks=pool.weeks + call.weeks, met=pool.met + met)
    keep_pools(draft, market.id, {**call.pools, row.id: searched})
    number = f"{found or 'no'} more" if pool.weeks else found or "none"
    draft.log(
        f"{leader.called} spends {counted(call.weeks, 'week')} and "
        f"{draft.ruleset.currency.format(fee)} looking for {wanted.lower()} "
        f"in a {market.name} market, and finds {number}."
    )
    if pool.weeks and not found:
        days = -((draft.clock - pool.rolled_at - MONTH) // DAY)
        draft.log(f"No others will come to this town for {counted(days, 'day')}.")
    for member_id in _candidates(draft, row, met):
        draft.change(member_id, standing="candidate")
        change_hireling(draft, member_id, sought_by=leader.id)
        wage = draft.sheet(member_id).stats["wage"].text
        draft.log(f"For hire: {introduced(draft, member_id)}, at {wage} a month.")


def _arrive(draft: Draft, leader: Member, market: str, *, new_town: bool) -> None:
    """A leader who last searched elsewhere leaves candidates and slanders behind."""
    if new_town or hireling(leader).market != market:
        change_hireling(draft, leader.id, slanders=0, market=market)
        for other in draft.everyone:
            if other.standing == "candidate" and hireling(other).sought_by == leader.id:
                draft.delete(other.id)
            elif new_town and other.id != leader.id and hireling(other).market == market:
                change_hireling(draft, other.id, market="")


def _candidates(draft: Draft, row: Paid, number: int) -> list[str]:
    if isinstance(row, HenchmanWage):
        make = Builder.of(draft).make
        with draft.quietly("A candidate’s gear"):
            return [
                make(draft, role="henchman", leader=None, level=row.level, cash=False)
                for _ in range(number)
            ]
    return [add_hirelings(draft, None, row, number).id] if isinstance(row, Trade) and number else []
