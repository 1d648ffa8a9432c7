"""The report for the players: what has happened since the last one, and the accounts."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, takewhile
from typing import NamedTuple

from mlt_desk.party import FUND, LOOT, JournalLine, LedgerLine, Party
from mlt_desk.party.campaign import Reported
from mlt_desk.procedures.accounts import company_statement
from mlt_desk.procedures.clock import WHEREABOUTS
from mlt_desk.procedures.standing import terms_text
from mlt_desk.procedures.wages import next_payday, payrolls
from mlt_desk.rules import (
    DAY,
    STARTING,
    Block,
    Game,
    Group,
    Heading,
    Line,
    Listing,
    Prose,
    TableCopy,
    Tile,
    Travel,
    capital,
    counted,
    dotted,
)
from mlt_desk.rules.living import current_sums

TITLE = "Report for the players"
_PARAGRAPH = 600


class Report(NamedTuple):
    party_name: str
    period: str
    blocks: tuple[Block, ...]


def players_report(party: Party, *, whole: bool = False) -> Report:
    """Made from what is open at the table, so it can hold no secret."""
    since = Reported() if whole else party.reported or Reported()
    game = Game(TableCopy()(party))
    ruleset, date = game.ruleset, game.ruleset.timekeeping.date_text
    days = game.clock // DAY - since.time // DAY
    span = f"{date(since.time)} to {game.date}" if days else game.date
    where = f"now {WHEREABOUTS[game.where]}" if Travel.of(ruleset).overland else ""
    blocks = [_story(game, game.party.journal[since.journal :])]
    if ruleset.currency.coins:
        ledger = game.party.ledger[since.ledger or _set_up(game.party.ledger) :]
        entries = [each for each in ledger if each.money and not each.outside]
        blocks = [_totals(game, entries), *blocks, *_accounts(game, entries), *_ahead(game)]
    period = dotted(span, counted(days, "day") if days else "", where)
    return Report(party.called, period, tuple(blocks))


def _set_up(ledger: Sequence[LedgerLine]) -> int:
    """How many lines gave the company its starting money and gear, which is no one's income."""
    first_day = takewhile(lambda each: each.time == 0, ledger)
    return max((n for n, each in enumerate(first_day, 1) if each.text == STARTING), default=0)


def with_report_made(party: Party) -> Party:
    """The party, whose next report starts from here."""
    seen = TableCopy()(party)
    reported = Reported(time=party.clock, journal=len(seen.journal), ledger=len(seen.ledger))
    return party.model_copy(update={"reported": reported})


def _story(game: Game, journal: Sequence[JournalLine]) -> Block:
    if not journal:
        return Prose("What happened", "Nothing has been written in the journal.")
    lines = (
        Line(("" if place else date, text))
        for date, day in groupby(
            journal, lambda line: game.ruleset.timekeeping.date_text(line.time)
        )
        for place, text in enumerate(_paragraphs(day))
    )
    headings = (Heading("When", 1, bold=True), Heading("What", 3))
    return Listing("What happened", headings, tuple(lines))


def _paragraphs(lines: Iterable[JournalLine]) -> Iterator[str]:
    """A day's lines run on, as a story does, in pieces that fit a page."""
    text = ""
    for line in lines:
        if text and len(text) + len(line.text) > _PARAGRAPH:
            yield text
            text = ""
        text = f"{text} {line.text}".strip()
    yield text


def _signed(game: Game, amount: int) -> str:
    return ("+" if amount > 0 else "") + game.ruleset.currency.format(amount)


def _totals(game: Game, entries: Sequence[LedgerLine]) -> Block:
    money, now = game.ruleset.currency.format, company_statement(game).closing
    change = sum(each.money for each in entries)
    tiles = (
        Tile("At the start", money(now - change)),
        Tile("Gained or lost", _signed(game, change)),
        Tile("Now", money(now)),
    )
    return Group("The company’s money", tiles)


def _holder(game: Game, account: str) -> str:
    if account in (FUND, LOOT):
        return "The common fund" if account == FUND else "The loot"
    return game.member(account).called if account in game else "One who has gone"


def _accounts(game: Game, entries: Sequence[LedgerLine]) -> Iterator[Block]:
    money = game.ruleset.currency.format
    held = {FUND: game.fund, LOOT: game.pile.money, **{m.id: m.money for m in game.members}}
    reasons: dict[str, Counter[tuple[str, bool]]] = {account: Counter() for account in held}
    for each in entries:
        reasons.setdefault(each.account, Counter())[each.text, each.money > 0] += each.money
    balances, details = [], []
    for account, sums in reasons.items():
        name, now = _holder(game, account), held.get(account, 0)
        gained = sum(amount for amount in sums.values() if amount > 0)
        spent = gained - sums.total()
        if now or sums:
            flows = (money(amount) if amount else "" for amount in (gained, spent))
            balances.append(Line((name, money(now - sums.total()), *flows, money(now))))
        for place, ((text, _), amount) in enumerate(sums.items()):
            details.append(Line(("" if place else name, text, _signed(game, amount))))
    who = Heading("Who", 4, bold=True)
    figures = (Heading(text, 3, "right") for text in ("At the start", "In", "Out", "Now"))
    if balances:
        yield Listing("The accounts", (who, *figures), tuple(balances))
    if details:
        headings = (who, Heading("What", 9), Heading("Sum", 3, "right"))
        yield Listing("Income and spending", headings, tuple(details))


def _ahead(game: Game) -> Iterator[Block]:
    money, date = game.ruleset.currency.format, game.ruleset.timekeeping.date_text
    lines = []
    for roll in payrolls(game):
        what = "Wages" + (f", with {money(roll.arrears)} of arrears" if roll.arrears else "")
        cells = (roll.employer.called, what, date(next_payday(game)), _signed(game, -roll.bill))
        lines.append(Line(cells))
    for each in current_sums(game):
        what = f"{capital(each.text)}: {terms_text(game, each)}"
        amount = _signed(game, (0 if each.times == 0 else each.amount) - each.owed)
        lines.append(Line((_holder(game, each.account), what, date(each.next_at), amount)))
    if lines:
        who, total = Heading("Who", 4, bold=True), Heading("Sum", 3, "right")
        headings = (who, Heading("What", 5), Heading("When", 4), total)
        yield Listing("Still to come", headings, tuple(lines))
