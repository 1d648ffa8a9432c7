"""The figures that change in play, declared once for `record`, the grid and a PDF's boxes."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from mlt_desk.errors import BadInput, Refusal
from mlt_desk.party import Item, Member
from mlt_desk.party.money import merged, worth
from mlt_desk.rules.draft import Draft
from mlt_desk.rules.game import Game
from mlt_desk.rules.parts import GamePart
from mlt_desk.rules.shop import Shop
from mlt_desk.rules.stats import plain
from mlt_desk.rules.wares import Ware, stock_key
from mlt_desk.text import capital, counted, fold, lowered

Store = Callable[[Draft, str, int], object]
"""Gives the member with this id a figure's new value."""

_SIGNS = {"+": 1, "-": -1, "−": -1, "–": -1}
_NUMBER = re.compile(
    r"(?P<minus>[-−–]?)\s*(?P<digits>\d{1,3}(?:[,'’\s]\d{3}){1,2}|\d{1,9})"
    r"(?:\s*(?:/|of)\s*\d{1,9}|\s*(?P<unit>[^\W\d][^\d]*))?"
)


@dataclass(frozen=True, kw_only=True)
class PencilFigure:
    """One figure that a player keeps up by pencil. It holds no member, and so suits any."""

    key: str
    """Its input to `record`, followed by `:` and more where a member may have several."""
    label: str
    column: str = ""
    """The heading of its column after the game, if that is not its label."""
    stat: str = ""
    """The key of the stat whose `Track` or `PencilBox` on a page stands for it."""
    minor: bool = False
    """Whether it has no column, and a box only where the page gives it one."""
    on_paper: bool = True
    """Whether a PDF has a box for it."""

    @property
    def input_key(self) -> str:
        return self.key.partition(":")[0]

    def value(self, game: Game, member_id: str) -> int:
        raise NotImplementedError

    def store(self, draft: Draft, member_id: str, value: int) -> None:
        raise NotImplementedError

    def text(self, game: Game, member_id: str) -> str:
        """As it would be typed: `12`."""
        return plain(self.value(game, member_id))

    def aside(self, game: Game, member_id: str) -> str:
        """What follows the text: `of 15`, `arrows`."""
        return ""

    def shown(self, game: Game, member_id: str) -> str:
        return f"{self.text(game, member_id)} {self.aside(game, member_id)}".strip()

    def enter(self, draft: Draft, member_id: str, typed: str) -> None:
        """`12` is what there is now, `+3` and `-2` are changes, and `=-2` is below nothing."""
        sign, rest = _split_sign(typed)
        found = _NUMBER.fullmatch(rest)
        if not found or (sign and found["minus"]) or not self._is_unit(found["unit"] or ""):
            raise BadInput(f"“{typed.strip()}” is not a number. Type one such as 12, +3 or -2.")
        number = int(re.sub(r"\D", "", found["digits"])) * (-1 if found["minus"] else 1)
        now = self.value(draft, member_id)
        if (value := now + sign * number if sign else number) != now:
            self.store(draft, member_id, value)

    def _is_unit(self, word: str) -> bool:
        """`2 weeks` of rations is not 2 of them."""
        return not word or fold(word) in map(fold, self._units())

    def _units(self) -> tuple[str, ...]:
        return self.input_key, self.label, "left"

    def _not_negative(self, draft: Draft, member_id: str, value: int) -> int:
        if value < 0:
            raise Refusal(f"That is more than there is to lose: {self.shown(draft, member_id)}.")
        return value


def _split_sign(typed: str) -> tuple[int, str]:
    typed = typed.strip()
    sign = _SIGNS.get(typed[:1], 0)
    return sign, (typed[1:] if sign else typed.removeprefix("=")).strip()


@dataclass(frozen=True, kw_only=True)
class Points(PencilFigure):
    """What is left of `stat`. The sheet has it as that key with `_now` added."""

    store_lost: Store
    """Is given how many points are now lost."""
    below_zero: bool = True

    def value(self, game: Game, member_id: str) -> int:
        return game.sheet(member_id).number(f"{self.stat}_now")

    def aside(self, game: Game, member_id: str) -> str:
        return f"of {game.sheet(member_id).number(self.stat):,}"

    def store(self, draft: Draft, member_id: str, value: int) -> None:
        most = draft.sheet(member_id).number(self.stat)
        if value > most:
            raise Refusal(f"{value:,} is above the most, which is {most:,}.")
        if value < 0 and not self.below_zero:
            raise Refusal(f"{self.label} do not go below 0.")
        self.store_lost(draft, member_id, most - value)


@dataclass(frozen=True, kw_only=True)
class Tally(PencilFigure):
    """A plain count, such as experience."""

    read: Callable[[Game, str], int]
    write: Store
    unit: tuple[str, str] = ("", "")

    def value(self, game: Game, member_id: str) -> int:
        return self.read(game, member_id)

    def text(self, game: Game, member_id: str) -> str:
        return f"{self.value(game, member_id):,}"

    def aside(self, game: Game, member_id: str) -> str:
        return self.unit[self.value(game, member_id) != 1]

    def store(self, draft: Draft, member_id: str, value: int) -> None:
        self.write(draft, member_id, self._not_negative(draft, member_id, value))


def experience_figure(label: str = "Experience") -> Tally:
    """For a game whose members' choices have `xp`, and whose sheets have the stat."""
    return Tally(
        key="xp",
        label=label,
        on_paper=False,
        read=lambda game, member_id: game.sheet(member_id).number("xp"),
        write=lambda draft, member_id, xp: draft.choose(member_id, xp=xp),
    )


@dataclass(frozen=True, kw_only=True)
class UsesLeft(PencilFigure):
    """The uses left in some of a member's items: arrows, days of food."""

    holds: Callable[[Item, Ware], bool]
    words: tuple[str, str]
    fresh: Item | None = None
    """What is added to one who has run out."""

    def _units(self) -> tuple[str, ...]:
        return *self.words, *super()._units()

    def stacks(self, game: Game, member_id: str) -> list[tuple[Item, Ware]]:
        """In the order that they are used: what is at hand, opened and cheap comes first."""
        shop = game.ruleset.shop
        pairs = ((item, shop.ware_of(item)) for item in game.member(member_id).items)
        return sorted(
            (pair for pair in pairs if self.holds(*pair)),
            key=lambda pair: (pair[0].place == "stored", not pair[0].used, pair[1].price or 0),
        )

    def value(self, game: Game, member_id: str) -> int:
        return sum(ware.left_in(item) for item, ware in self.stacks(game, member_id))

    def aside(self, game: Game, member_id: str) -> str:
        return self.words[self.value(game, member_id) != 1]

    def store(self, draft: Draft, member_id: str, value: int) -> None:
        more = self._not_negative(draft, member_id, value) - self.value(draft, member_id)
        stacks = self.stacks(draft, member_id)
        if more < 0:
            for item, _ in stacks:
                more += draft.holdings.use_up(member_id, item.id, -more) if more else 0
        elif stacks:
            item, ware = stacks[0]
            draft.holdings.change(member_id, item.id, **_holding(ware.left_in(item) + more, ware))
        elif self.fresh:
            ware = draft.ruleset.shop.ware_of(self.fresh)
            draft.holdings.acquire(member_id, self.fresh.evolve(**_holding(more, ware)))
        else:
            raise Refusal(f"There is nothing left to hold {counted(value, *self.words)}.")


def _holding(uses: int, ware: Ware) -> dict[str, Any]:
    return {"quantity": -(-uses // ware.bundle), "used": -uses % ware.bundle}


@dataclass(frozen=True, kw_only=True)
class Coins(PencilFigure):
    """The purse or, with `whole`, all of a member's money."""

    whole: bool = False

    def value(self, game: Game, member_id: str) -> int:
        member = game.member(member_id)
        return member.money if self.whole else member.in_purse

    def text(self, game: Game, member_id: str) -> str:
        member, currency = game.member(member_id), game.ruleset.currency
        return currency.format(member.money) if self.whole else currency.format_coins(member.purse)

    def store(self, draft: Draft, member_id: str, value: int) -> None:
        more = self._not_negative(draft, member_id, value) - self.value(draft, member_id)
        if not self.whole:
            draft.change(member_id, purse=draft.ruleset.currency.as_written(value))
        elif more < 0:
            draft.holdings.pay(member_id, -more)
        else:
            draft.holdings.receive(member_id, more)

    def enter(self, draft: Draft, member_id: str, typed: str) -> None:
        """A purse gets and loses the very coins that are named."""
        (sign, rest), currency = _split_sign(typed), draft.ruleset.currency
        if not rest:
            raise BadInput(f"“{typed.strip()}” is not a sum of money.")
        coins = currency.parse_coins(rest)
        value = self.value(draft, member_id) + sign * worth(coins) if sign else worth(coins)
        if self.whole or value < 0:
            self.store(draft, member_id, value)
        elif sign:
            (self.add if sign > 0 else self.spend)(draft, member_id, coins)
        else:
            draft.change(member_id, purse=coins)

    def add(self, draft: Draft, member_id: str, coins: Mapping[int, int]) -> None:
        purse = merged(draft.member(member_id).purse, coins)
        draft.change(member_id, purse=draft.ruleset.currency.tidy(purse))

    def spend(self, draft: Draft, member_id: str, coins: Mapping[int, int]) -> None:
        """With change made, if the purse has their worth but not the coins."""
        purse, currency = draft.member(member_id).purse, draft.ruleset.currency
        if all(purse.get(coin, 0) >= number for coin, number in coins.items()):
            self.add(draft, member_id, {coin: -number for coin, number in coins.items()})
        else:
            draft.change(member_id, purse=currency.after_paying(purse, worth(coins)))


def store_damage(draft: Draft, member_id: str, lost: int) -> None:
    draft.change(member_id, damage=lost)


def hit_points(store_lost: Store = store_damage, *, below_zero: bool = True) -> Points:
    return Points(
        key="hp", label="Hit points", stat="hp", store_lost=store_lost, below_zero=below_zero
    )


class Pencil(GamePart):
    """Hit points, ammunition, rations and the purse. A game extends it with its own figures."""

    attribute = "pencil"

    shows_all_money = False
    """Whether a character's page has one sum for all money, and so a column for it."""

    def figures(self, game: Game, member: Member) -> list[PencilFigure]:
        return [
            *self.health(game, member),
            *self._stocks(game, member),
            *self._money(game, member),
            *self.progress(game, member),
        ]

    def health(self, game: Game, member: Member) -> list[PencilFigure]:
        """Setting one is a reading of what happened at the table: no dice, and no armour."""
        return [hit_points()]

    def progress(self, game: Game, member: Member) -> list[PencilFigure]:
        return []

    def _stocks(self, game: Game, member: Member) -> Iterator[UsesLeft]:
        shop = game.ruleset.shop
        pairs = [(item, shop.ware_of(item)) for item in member.items]
        found = {stock_key(*pair): pair for pair in pairs}
        for key in sorted(found.keys() - {"", "rations"}):
            item, ware = found[key]
            several = lowered(ware.name)
            is_ammunition = ware.kind == "ammunition"
            words = ware.use_words or (several.removesuffix("s"), several)
            yield UsesLeft(
                key=key,
                label=capital(words[1]) if is_ammunition else ware.name,
                column="Ammunition",
                minor=not is_ammunition,
                holds=_keyed(key),
                words=words,
                fresh=item.evolve(id="", container=None) if is_ammunition else None,
            )
        food = _plainest_food(shop)
        if "rations" in found or (food and member.role != "vehicle"):
            fresh = shop.new_item(food.id) if food else None
            days = ("day", "days")
            holds = _keyed("rations")
            minor = "rations" not in found and not member.is_character
            yield UsesLeft(
                key="rations", label="Rations", holds=holds, words=days, fresh=fresh, minor=minor
            )

    def _money(self, game: Game, member: Member) -> Iterator[Coins]:
        if game.ruleset.currency.coins:
            yield Coins(key="purse", label="Purse", minor=not (member.is_character or member.purse))
            shown = self.shows_all_money and member.is_character
            yield Coins(key="money", label="All money", stat="money", whole=True, minor=not shown)


@lru_cache(maxsize=4)
def _plainest_food(shop: Shop) -> Ware | None:
    """What rations are taken to be, where nothing says which."""
    return next((ware for ware in shop.common_wares.values() if ware.kind == "food"), None)


def _keyed(key: str) -> Callable[[Item, Ware], bool]:
    return lambda item, ware: stock_key(item, ware) == key
