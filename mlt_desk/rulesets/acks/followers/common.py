"""What the procedures for followers share: fields, names, and reading a table of results."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import count, product
from typing import TYPE_CHECKING, Any, TypeVar, cast

from mlt_desk.rules import Draft, FlagField, Game, Member, Option, PickOne, Table, dotted, signed
from mlt_desk.rulesets.acks.choices import MemberChoices
from mlt_desk.rulesets.acks.followers.choices import Hireling
from mlt_desk.rulesets.acks.followers.tables import MARKETS, Result, Trade, Troop
from mlt_desk.rulesets.acks.gear.tables import Priced

if TYPE_CHECKING:
    from mlt_desk.rulesets.acks.ruleset import Acks

R = TypeVar("R", bound=Result)


def acks(game: Game) -> "Acks":
    return cast("Acks", game.ruleset)


def hireling(member: Member) -> Hireling:
    return MemberChoices.of(member).hireling


def change_hireling(draft: Draft, member_id: str, **changes: Any) -> Member:
    return draft.choose(member_id, hireling=hireling(draft.member(member_id)).evolve(**changes))


def can_lead(game: Game, member: Member) -> bool:
    return member.active and member.is_character


def unused_name(draft: Draft, wanted: str) -> str:
    numbered = (f"{wanted} {number}" if number > 1 else wanted for number in count(1))
    return next(name for name in numbered if name not in draft.names)


def owned_name(draft: Draft, leader_id: str | None, what: str) -> str:
    """`Kleitos’s slingers`."""
    owner = draft.member(leader_id).name.split() if leader_id else []
    return unused_name(
        draft, f"{owner[0]}’s {what[0].lower()}{what[1:]}" if owner else what[0].upper() + what[1:]
    )


def introduced(game: Game, member_id: str) -> str:
    """`Timon (Fighter 2)`, or just `20 slingers` where the name would only say that again."""
    member, sheet = game.member(member_id), game.own_sheet(game.member(member_id))
    what = sheet.title.partition(" ")[2] if member.count > 1 else sheet.kind
    if member.is_character or what.lower() not in member.name.lower():
        return f"{member.called} ({sheet.title})"
    article = "an" if what[:1].lower() in "aeiou" else "a"
    return sheet.title if member.count > 1 else f"{article} {what.lower()}"


def result_for(table: Table[R], total: int) -> R:
    fitting = (row for row in table.rows if row.up_to is None or total <= row.up_to)
    return next(fitting, table.rows[-1])


def chance_of(table: Table[R], modifier: int, wanted: Iterable[R]) -> Fraction:
    """That 2d6 and a modifier come to one of these results."""
    ids = {row.id for row in wanted}
    totals = [sum(faces) + modifier for faces in product(range(1, 7), repeat=2)]
    return Fraction(sum(result_for(table, total).id in ids for total in totals), len(totals))


def roll_text(modifier: int) -> str:
    return "2d6" + (signed(modifier) if modifier else "")


def trade_option(game: Game, row: Trade) -> Option:
    ruleset = acks(game)
    followers = ruleset.followers
    wage = ruleset.currency.format(followers.wage_of(row))
    summary = row.blurb
    if isinstance(row, Troop):
        summary = f"{summary} {followers.kit_text(row)}. Morale {signed(row.morale)}.".strip()
    return Option(row.id, row.name, summary, badge=f"{wage} a month")


def priced_option(game: Game, row: Priced, figures: str) -> Option:
    ruleset = acks(game)
    price = ruleset.currency.format(ruleset.gear.price(row))
    return Option(row.id, row.name, row.blurb, badge=dotted(price, figures))


def pick(key: str, label: str, options: list[Option], usual: str = "") -> PickOne:
    """A menu that starts on the usual choice, if house rules have left it."""
    ids = [option.id for option in options]
    return PickOne(
        key=key, label=label, options=options, value=usual if usual in ids else "".join(ids[:1])
    )


def market_field(game: Game, leader: Member | None) -> PickOne:
    options = [Option(row.id, row.name, row.summary) for row in game.ruleset.rules[MARKETS].rows]
    return pick("market", "Market", options, (leader and hireling(leader).market) or "iii")


def pay_field(game: Game, what: str, amount: int) -> FlagField:
    return FlagField(
        key="pay", label=f"Pay {what}: {game.ruleset.currency.format(amount)}", value=True
    )
