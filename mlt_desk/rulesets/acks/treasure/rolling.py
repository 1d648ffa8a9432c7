"""Rolling on the tables of treasure."""

from collections import Counter
from collections.abc import Iterable, Iterator

from mlt_desk.rules import MOST_OF_A_KIND, Dice, Game, Item, Refusal, listed
from mlt_desk.rulesets.acks.gear.magic import Magic
from mlt_desk.rulesets.acks.gear.magic_tables import MAGIC_ITEMS, VALUABLES, MagicItem
from mlt_desk.rulesets.acks.gear.money import COPPER_IN
from mlt_desk.rulesets.acks.gear.shop import Gear
from mlt_desk.rulesets.acks.spells.tables import SPELLS
from mlt_desk.rulesets.acks.treasure.tables import (
    TREASURE_ROLLS,
    Draw,
    Lot,
    TreasureResult,
    TreasureType,
    result_at,
)

_GOODS_FOR = {"cp": "copper", "sp": "silver", "ep": "electrum", "gp": "gold", "pp": "platinum"}
_COINS_IN_A_LOT = 1000
_MOST_ROLLS = 20_000
_DEEPEST = 30
_MOST_TRIES = 50
_SWORN_IN_100 = 5
_HIGHEST_EGO = 12


class TreasureRoller:
    """Gathers `coins`, by their worth, and `items`, as they really are."""

    def __init__(self, game: Game, dice: Dice, *, goods: bool = False, curses: bool = True) -> None:
        """With `goods`, those may stand in for coins and gems. Without `curses`, none is kept."""
        self.rules, self.gear, self.dice = game.ruleset.rules, Gear.of(game), dice
        self._goods, self._curses, self._rolls = goods, curses, 0
        self.coins: Counter[int] = Counter()
        self.items: list[Item] = []

    def roll_type(self, row: TreasureType) -> None:
        self.roll_lots((*row.coins, *row.valuables, *row.magic))

    def roll_lots(self, lots: Iterable[Lot]) -> None:
        for lot in lots:
            what = listed(map(self._name, lot.gives))
            if lot.chance == 100 or self.dice.die(100, f"{lot.chance}% for {what}") <= lot.chance:
                for draw in lot.gives:
                    self.draw(draw)

    def draw(self, draw: Draw, depth: int = 0) -> None:
        number = max(0, self.dice.roll(draw.number, f"How many: {self._name(draw)}").total)
        if draw.coin:
            self._add_coins(draw.coin, number, goods=self._goods and not depth)
        elif draw.roll:
            for _ in range(number):
                self._roll_from_the_top(draw.roll) if not depth else self._roll(draw.roll, depth)
        elif number and draw.valuable:
            self._add_valuable(self.dice.random.choice(draw.valuable), min(number, MOST_OF_A_KIND))
        elif number and (row := self.rules[MAGIC_ITEMS].get(draw.item)):
            self.items.append(self.magic_item(row, min(number, MOST_OF_A_KIND)))

    def _name(self, draw: Draw) -> str:
        table = self.rules[TREASURE_ROLLS].get(draw.roll)
        return draw.coin or (table.name.lower() if table else "pieces")

    def result(self, table_id: str, depth: int = 0) -> TreasureResult | None:
        """None for a table that a house rule has removed."""
        table = self.rules[TREASURE_ROLLS].get(table_id)
        if table is None:
            return None
        self._rolls += 1
        if depth > _DEEPEST or self._rolls > _MOST_ROLLS:
            raise Refusal(f"The table “{table.name}” calls for rolls without end.")
        return result_at(table.results, self.dice.roll(table.dice, table.name).total)

    def _roll(self, table_id: str, depth: int) -> None:
        result = self.result(table_id, depth)
        for draw in result.gives if result else ():
            self.draw(draw, depth + 1)

    def _roll_from_the_top(self, table_id: str) -> None:
        table, had = self.rules[TREASURE_ROLLS].get(table_id), len(self.items)
        for _ in range(_MOST_TRIES):
            self._roll(table.special if table and table.special and self._goods else table_id, 0)
            rows = filter(None, map(self.gear.magic_row, self.items[had:]))
            if self._curses or not any(row.cursed or row.deceives for row in rows):
                return
            del self.items[had:]

    def _add_coins(self, coin: str, number: int, *, goods: bool) -> None:
        table_id = f"special_{_GOODS_FOR[coin]}"
        if goods and table_id in self.rules[TREASURE_ROLLS]:
            lots, number = divmod(number, _COINS_IN_A_LOT)
            for _ in range(lots):
                self._roll(table_id, 0)
        if number:
            self.coins[COPPER_IN[coin]] += number

    def _add_valuable(self, row_id: str, number: int) -> None:
        if row := self.rules[VALUABLES].get(row_id):
            rolls = (
                self.dice.roll(dice, f"Worth: {row.name}") for dice in (row.worth, row.worth_times)
            )
            first, second = (max(0, each.total) for each in rolls)
            item, worth = (
                self.gear.shop.new_item(row_id, number),
                first * second * COPPER_IN[row.coin],
            )
            usual = worth == self.gear.shop.ware_of(item).price
            self.items.append(item if usual else item.evolve(price=worth))

    # One magic item

    def magic_item(self, row: MagicItem, number: int = 1) -> Item:
        """With its charges, its spells, and all else that is rolled when one is found."""
        item, notes = self.gear.shop.new_item(row.id, number), []
        if row.charges:
            item = item.evolve(
                uses=max(1, self.dice.roll(row.charges, f"Charges: {row.name}").total)
            )
        for table_id in row.details:
            result = self.result(table_id)
            if result and result.for_each_spell:
                item = item.evolve(choices=self._spells(row, result))
            elif result:
                notes.append(f"{result.name} ({result.summary})" if result.summary else result.name)
        return item.evolve(note=", ".join(notes), gm_note=self._mind(row))

    def _spells(self, row: MagicItem, kind: TreasureResult) -> Magic:
        magic, chosen = "divine" if kind.name.lower() == "divine" else "arcane", []
        for _ in range(min(99, self.dice.roll(row.spells or "1", "How many spells").total)):
            result = self.result(kind.for_each_spell)
            level = max(1, min(9, (result and result.value) or 1))
            names = [
                spell.name
                for spell in self.rules[SPELLS].rows
                if getattr(spell, f"{magic}_level") == level and not spell.reverse_of
            ]
            chosen.append(self.dice.random.choice(names) if names else f"A ritual of level {level}")
        return Magic(spells=", ".join(chosen), divine=magic == "divine")

    def _mind(self, row: MagicItem) -> str:
        """What the GM must know of a sentient weapon."""
        best = max(row.bonus, row.dwarf_bonus or 0, *(each.bonus for each in row.against))
        chance = best * row.sentience if row.kind in ("sword", "weapon") else 0
        if chance <= 0 or self.dice.die(100, f"{chance}% to be sentient") > chance:
            return ""
        minds = self.rules[TREASURE_ROLLS].get("weapon_minds")
        if minds is None:
            return "Sentient."
        sworn = self.dice.die(100, f"{_SWORN_IN_100}% for a sworn enemy") <= _SWORN_IN_100
        mind = minds.results[-1] if sworn else self.result(minds.id) or minds.results[0]
        ego = _HIGHEST_EGO if sworn else self.dice.die(_HIGHEST_EGO, "Ego")
        languages = sum(each.value or 0 for each in self._leaves([Draw(roll="weapon_languages")]))
        facts = [mind.name, f"ego {ego}", self._words([Draw(roll="weapon_alignments")])]
        enemy = f" Sworn enemy: {self._words([Draw(roll='weapon_purposes')])}." if sworn else ""
        return (
            f"Sentient: {', '.join(facts)}. {mind.summary} More languages: {languages}. "
            f"Senses and powers: {self._words(mind.gives)}.{enemy}"
        )

    def _words(self, draws: Iterable[Draw]) -> str:
        return ", ".join(each.name for each in self._leaves(draws))

    def _leaves(self, draws: Iterable[Draw], depth: int = 0) -> Iterator[TreasureResult]:
        """The results that are just words, once each “roll twice” is rolled."""
        for draw in draws:
            for _ in range(self.dice.roll(draw.number, "How many").total):
                if result := self.result(draw.roll, depth):
                    yield from self._leaves(result.gives, depth + 1) if result.gives else [result]
