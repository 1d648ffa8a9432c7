"""The fields and options that dealings with followers share."""

from mlt_desk.rules import FlagField, Game, Member, Option, PickOne, TextField, dotted, signed
from mlt_desk.rulesets.acks.followers.service import Followers
from mlt_desk.rulesets.acks.followers.tables import MARKETS, Trade, Troop
from mlt_desk.rulesets.acks.followers.terms import hireling
from mlt_desk.rulesets.acks.gear.shop import Gear
from mlt_desk.rulesets.acks.gear.tables import Priced


def trade_option(game: Game, row: Trade) -> Option:
    followers = Followers.of(game)
    wage = followers.currency.format(followers.wage_of(row))
    summary = row.blurb
    if isinstance(row, Troop):
        summary = f"{summary} {followers.kit_text(row)}. Morale {signed(row.morale)}.".strip()
    return Option(row.id, row.name, summary, badge=f"{wage} a month")


def priced_option(game: Game, row: Priced, figures: str) -> Option:
    price = game.ruleset.currency.format(Gear.of(game).price(row))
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


def name_field() -> TextField:
    return TextField(key="name", label="Name", placeholder="Chosen for you")


def pay_field(game: Game, what: str, amount: int) -> FlagField:
    return FlagField(
        key="pay", label=f"Pay {what}: {game.ruleset.currency.format(amount)}", value=True
    )
