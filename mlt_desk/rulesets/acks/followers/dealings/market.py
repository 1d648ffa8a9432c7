"""Searching a market for people, and making offers to those who are found."""

from collections.abc import Iterator, Sequence

from mlt_desk.rules import (
    Call,
    Draft,
    Field,
    FlagField,
    Game,
    Member,
    Note,
    NumberField,
    Odds,
    Option,
    Procedure,
    Refusal,
    can_lead,
    counted,
    dotted,
    signed,
)
from mlt_desk.rulesets.acks.character.tables import at
from mlt_desk.rulesets.acks.followers.dealings.hiring import (
    FIRST_WAGE,
    add_hirelings,
    best_level,
    welcome,
)
from mlt_desk.rulesets.acks.followers.dealings.inputs import (
    market_field,
    pay_field,
    pick,
    trade_option,
)
from mlt_desk.rulesets.acks.followers.dealings.results import chance_of, result_for, roll_text
from mlt_desk.rulesets.acks.followers.naming import introduced
from mlt_desk.rulesets.acks.followers.tables import (
    HENCHMAN_WAGES,
    HIRING_REACTIONS,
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
from mlt_desk.rulesets.acks.parts import acks_of

_WEEKS = 3
_FOR_HIRE = "candidates, and followers who now serve no one"


def found_within(weeks: int, number: int) -> int:
    """Half turn up in the first week, a quarter in the second, and the rest in the third."""
    first = (number + 1) // 2
    return min(number, (first, first + max(1, number // 4), number)[weeks - 1])


def roll_available(draft: Draft, available: str, label: str) -> int:
    dice, chance = dice_and_chance(available)
    if chance < 100 and draft.dice.die(100, f"{label}, on {chance} or less") > chance:
        return 0
    return max(0, draft.dice.roll(dice, label).total)


def in_market(game: Game, available: Sequence[str], market: str, better: int = 0) -> str:
    place = list(game.ruleset.rules[MARKETS]).index(market)
    return at(available or ("0",), place - better)


def _on_offer(game: Game, call: Call, row: Paid) -> str:
    effects = acks_of(game).character(call.member).effects
    better = effects.total("market_class")
    if isinstance(row, Specialist):
        better += effects.total("market_class_specialists")
    return in_market(game, row.available, call("market"), better)


def _sought(game: Game) -> dict[str, Paid]:
    rules = game.ruleset.rules
    rows = (*rules[HENCHMAN_WAGES].rows, *rules[TROOPS].rows, *rules[SPECIALISTS].rows)
    return {row.id: row for row in rows if row.available}


def _option(game: Game, call: Call, row: Paid) -> Option:
    if isinstance(row, Trade):
        option = trade_option(game, row)
    else:
        wage = game.ruleset.currency.format(acks_of(game).followers.wage_of(row))
        option = Option(row.id, f"Henchmen of {row.name.lower()}", badge=f"{wage} a month")
    if isinstance(row, HenchmanWage) and row.level >= game.sheet(call.member.id).number("level"):
        option = option._replace(barred="A henchman must be below the leader’s level.")
    dice, chance = dice_and_chance(_on_offer(game, call, row))
    how_many = f"{chance}% chance of {dice}" if chance < 100 else f"{dice} here"
    return option._replace(badge=dotted(option.badge, "none here" if dice == "0" else how_many))


def _market_inputs(game: Game, call: Call) -> Iterator[Field]:
    ruleset, leader = acks_of(game), call.member
    yield market_field(game, leader)
    sought = _sought(game)
    options = [_option(game, call, row) for row in sought.values()]
    yield pick("seeking", "Looking for", options, f"level_{best_level(game, leader)}")
    yield NumberField(
        key="weeks",
        label="Weeks of searching",
        help="Half of those in town turn up in the first week, and all of them in three.",
        value=1,
        low=1,
        high=_WEEKS,
    )
    if isinstance(sought.get(call("seeking")), HenchmanWage):
        usual = max(1, ruleset.followers.figure("candidates"))
        yield NumberField(key="meet", label="Meet at most", value=usual, low=1, high=max(50, usual))
    yield FlagField(
        key="new_town",
        label="This is a new town",
        help="Earlier candidates and slanders are left behind.",
        value=hireling(leader).market != call("market"),
    )
    fee, gold = ruleset.rules[MARKETS][call("market")].fee, ruleset.gear.coins(1)
    yield Note(
        key="fee", value=f"The search costs ({fee}) × {ruleset.currency.format(gold)} a week."
    )


def _search(draft: Draft, call: Call) -> None:
    ruleset, leader = acks_of(draft), call.member
    market, row = ruleset.rules[MARKETS][call("market")], _sought(draft)[call("seeking")]
    wanted = _option(draft, call, row).label
    in_town = roll_available(draft, _on_offer(draft, call, row), wanted)
    weeks = range(1, call("weeks") + 1)
    rolls = [draft.dice.roll(market.fee, f"Fee for week {week}").total for week in weeks]
    fee = ruleset.gear.coins(max(0, sum(rolls)))
    draft.holdings.pay(leader.id, fee, f"Search for {wanted.lower()}")
    if call("new_town"):
        change_hireling(draft, leader.id, slanders=0)
        for other in draft.everyone:
            if other.standing == "candidate" and hireling(other).sought_by == leader.id:
                draft.delete(other.id)
    change_hireling(draft, leader.id, market=market.id)
    found = found_within(call("weeks"), in_town)
    draft.log(
        f"{leader.called} spends {counted(len(weeks), 'week')} and {ruleset.currency.format(fee)} "
        f"looking for {wanted.lower()} in a {market.name} market, and finds {found or 'none'}."
    )
    for member_id in _candidates(draft, call, row, found):
        draft.change(member_id, standing="candidate")
        change_hireling(draft, member_id, sought_by=leader.id)
        wage = draft.sheet(member_id).stats["wage"].text
        draft.log(f"For hire: {introduced(draft, member_id)}, at {wage} a month.")


def _candidates(draft: Draft, call: Call, row: Paid, found: int) -> list[str]:
    if isinstance(row, HenchmanWage):
        make = acks_of(draft).builder.make
        with draft.quietly("A candidate’s gear"):
            return [
                make(draft, role="henchman", leader=None, level=row.level, cash=False)
                for _ in range(min(found, call("meet")))
            ]
    return [add_hirelings(draft, None, row, found).id] if isinstance(row, Trade) and found else []


def _for_hire(game: Game, member: Member) -> bool:
    free = member.masterless or member.standing in ("candidate", "dismissed", "retired")
    return free and member.role in ("henchman", "hireling") and member.count > 0


def _terms(game: Game, call: Call) -> Iterator[Field]:
    member = call.member
    leaders = [
        Option(each.id, each.called)
        for each in game.members
        if each.is_character and each is not member and game.own_sheet(each).alive
    ]
    usual = hireling(member).sought_by or member.former_leader
    yield pick("leader", "Employer", leaders, usual or "")
    if member.count > 1:
        yield NumberField(
            key="count", label="How many", value=member.count, low=1, high=member.count
        )
    yield pay_field(game, FIRST_WAGE, _first_wage(game, call))


def _first_wage(game: Game, call: Call) -> int:
    member = call.member
    number: int = call.values.get("count", member.count)
    return game.sheet(member.id).number("wage") * number // max(1, member.count)


def _take_on(draft: Draft, call: Call) -> None:
    member = call.member
    number = call.values.get("count", member.count)
    # Those who are not hired keep their share of the rations.
    for item in member.items if member.standing == "candidate" else ():
        if spare := item.quantity * (member.count - number) // member.count:
            draft.holdings.discard(member.id, item.id, spare)
    draft.change(member.id, standing="active", count=number)
    draft.set_leader(member.id, call("leader"))
    acks_of(draft).followers.after_joining(draft, member.id)
    welcome(draft, member.id, pay=call("pay"))


def _offer_inputs(game: Game, call: Call) -> Iterator[Field]:
    yield from _terms(game, call)
    yield NumberField(
        key="terms",
        label="The terms",
        help="+1 for high pay or a gift; −1 for poor pay or great risk.",
        value=0,
        low=-5,
        high=5,
    )


def _offer_modifier(game: Game, call: Call) -> int:
    ruleset, leader = acks_of(game), game.member(call("leader"))
    slander = hireling(leader).slanders * ruleset.followers.figure("slander")
    return int(ruleset.character(leader).modifiers["cha"] + slander + call("terms"))


def _offer_odds(game: Game, call: Call) -> Odds | None:
    if call("leader") not in game:
        return None
    table, modifier = game.ruleset.rules[HIRING_REACTIONS], _offer_modifier(game, call)
    chance = chance_of(table, modifier, (row for row in table.rows if row.accepts))
    return Odds(chance, f"The offer is accepted, on {roll_text(modifier)}")


def _offer(draft: Draft, call: Call) -> None:
    member, leader = call.member, draft.member(call("leader"))
    if leader.id in hireling(member).feuds:
        raise Refusal(f"{member.called} left {leader.called} as an enemy, and will hear no offer.")
    if call("pay") and leader.money < _first_wage(draft, call):
        raise Refusal(f"{leader.called} cannot pay {FIRST_WAGE}, so has nothing to offer.")
    modifier = _offer_modifier(draft, call)
    total = draft.dice.roll("2d6", "Reaction to the offer").total + modifier
    result = result_for(draft.ruleset.rules[HIRING_REACTIONS], total)
    verdict = f"{leader.called} makes an offer to {member.called}"
    if result.morale:
        # The bonus is part of the follower's secret history.
        draft.log(
            f"{verdict}: {total}. {result.name}, for {signed(result.morale)} morale.", secret=True
        )
        draft.shift_morale(member.id, result.name, result.morale)
    else:
        draft.log(f"{verdict}: {total}. {result.name}. {result.summary}", secret=result.accepts)
    if result.accepts:
        _take_on(draft, call)
        return
    if result.id == "slander":
        change_hireling(draft, leader.id, slanders=hireling(leader).slanders + 1)
    if result.id != "try_again" and member.standing == "candidate":
        draft.delete(member.id)


def _send_away(draft: Draft, call: Call) -> None:
    for member in call.who:
        draft.delete(member.id)
    draft.log(f"{counted(len(call.who), 'candidate is', 'candidates are')} sent away.")


PROCEDURES = (
    Procedure(
        "market",
        "Search a market",
        _search,
        "Pay for a search, and see who is available. Those found wait as candidates.",
        "hire",
        inputs=_market_inputs,
        applies=can_lead,
    ),
    Procedure(
        "offer",
        "Make an offer",
        _offer,
        "Roll the reaction of a candidate, or of one who served before.",
        "hire",
        inputs=_offer_inputs,
        applies=_for_hire,
        odds=_offer_odds,
        meant_for=_FOR_HIRE,
    ),
    Procedure(
        "take-on",
        "Take on",
        _take_on,
        "Hire a candidate with no roll.",
        "hire",
        inputs=_terms,
        applies=_for_hire,
        meant_for=_FOR_HIRE,
    ),
    Procedure(
        "send-away",
        "Send away",
        _send_away,
        "Forget candidates who were not hired.",
        "hire",
        "any",
        applies=lambda game, member: member.standing == "candidate",
    ),
)
