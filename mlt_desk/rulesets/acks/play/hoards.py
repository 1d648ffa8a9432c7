"""Rolling a hoard, or one magic item, into the pile of loot."""

from collections import Counter
from collections.abc import Iterable

from mlt_desk.rules import (
    Button,
    Call,
    Draft,
    FlagField,
    Game,
    Item,
    NumberField,
    Option,
    PickOne,
    Row,
    add_to_pile,
    dotted,
    listed,
    procedure,
    stack_label,
)
from mlt_desk.rulesets.acks.foes.tables import MONSTERS, Monster
from mlt_desk.rulesets.acks.gear.magic_tables import MAGIC_ITEMS
from mlt_desk.rulesets.acks.gear.shop import Gear
from mlt_desk.rulesets.acks.treasure.identifying import true_label
from mlt_desk.rulesets.acks.treasure.rolling import TreasureRoller
from mlt_desk.rulesets.acks.treasure.tables import TREASURE_ROLLS, TREASURE_TYPES, Draw

_MOST_AT_ONCE = 20
_ANY_MAGIC = "magic"
_BEATEN = "beaten"
_FOUND = "Treasure found"


class FindCall(Call):
    secret = True

    def ask_known(self) -> None:
        hint = "Otherwise players see a plain sword or ring, until you identify it."
        self.known = self.ask(FlagField(key="identified", label="Magic is identified", help=hint))


def note_hoards(draft: Draft, beaten: Iterable[Row | None]) -> None:
    """Remember the kinds of a beaten band that keep treasure, for `roll_treasure` to offer."""
    keepers = {row.id: row for row in beaten if isinstance(row, Monster) and row.treasure}
    if keepers:
        draft.change_party(unsearched=tuple(keepers))
        kinds = "; ".join(f"{row.name}, {_types_text(row)}" for row in keepers.values())
        draft.log(f"Treasure to roll, if their lair is found: {kinds}.", secret=True)


def _types_text(row: Monster) -> str:
    each = f" for each {row.treasure_per}" if row.treasure_per else ""
    return f"type {' and '.join(row.treasure).upper()}{each}"


def _hoards(game: Game) -> dict[str, list[Monster]]:
    """Those of the band last beaten, together and kind by kind."""
    table = game.ruleset.rules[MONSTERS] if game.unsearched else {}
    rows = [table[key] for key in game.unsearched if key in table]
    return {_BEATEN: rows} | {row.id: [row] for row in rows if len(rows) > 1} if rows else {}


class HoardCall(FindCall):
    def ask_inputs(self, game: Game) -> None:
        hoards = _hoards(game)
        options = [
            Option(
                key,
                "The beaten band’s" if key == _BEATEN else f"Only the {rows[0].name.lower()}’s",
                badge=listed(map(_types_text, rows)),
            )
            for key, rows in hoards.items()
        ]
        options += [
            Option(
                row.id,
                row.name,
                badge=dotted(f"about {row.average_gp:,} gp", row.gathered_by),
                aliases=row.aliases,
            )
            for row in game.ruleset.rules[TREASURE_TYPES].rows
        ]
        usual = options[0].id if options else ""
        key = self.ask(PickOne(key="type", label="Treasure", options=options, value=usual))
        self.keepers = hoards.get(key, [])
        self.type_ids = [each for row in self.keepers for each in row.treasure] or [key]
        self.times = self.ask(
            NumberField(key="times", label="Times", value=1, low=1, high=_MOST_AT_ONCE, beside=True)
        )
        hint = "Furs, spices, ivory and the like stand in for some of the coins and gems."
        self.goods = self.ask(FlagField(key="goods", label="With special treasures", help=hint))
        self.ask_known()


@procedure(
    "roll-treasure",
    title="Roll treasure",
    summary="Roll a treasure type, or a beaten band’s, into the pile of loot.",
    topic="treasure",
    who="party",
    buttons=(Button("loot", order=4),),
)
def roll_treasure(draft: Draft, call: HoardCall) -> None:
    roller = TreasureRoller(draft, draft.dice, goods=call.goods)
    table, searched = draft.ruleset.rules[TREASURE_TYPES], {row.id for row in call.keepers}
    for type_id in call.type_ids * call.times:
        if type_id in table:
            roller.roll_type(table[type_id])
    if searched:
        draft.change_party(unsearched=tuple(k for k in draft.unsearched if k not in searched))
    _pile_up(draft, roller, known=call.known)


class MagicFind(FindCall):
    def ask_inputs(self, game: Game) -> None:
        rules = game.ruleset.rules
        rolls = rules[TREASURE_ROLLS]
        results = rolls[_ANY_MAGIC].results if _ANY_MAGIC in rolls else ()
        tables = [_ANY_MAGIC, *(draw.roll for result in results for draw in result.gives)]
        options = [
            Option(key, rolls[key].name, badge="at random") for key in tables if key in rolls
        ]
        options += [
            Option(r.id, r.name, r.summary, aliases=r.aliases) for r in rules[MAGIC_ITEMS].rows
        ]
        usual = options[0].id if options else ""
        self.what = self.ask(
            PickOne(key="item", label="Item", options=options, value=usual, secret=True)
        )
        self.quantity = self.ask(
            NumberField(key="quantity", label="How many", value=1, low=1, high=100)
        )
        self.ask_known()


@procedure(
    "find-magic",
    title="Find a magic item",
    summary="Choose one or roll for it, and put it in the pile of loot with its charges rolled.",
    topic="treasure",
    who="party",
    buttons=(Button("loot", "Add magic", order=5),),
)
def find_magic(draft: Draft, call: MagicFind) -> None:
    roller, row = TreasureRoller(draft, draft.dice), draft.ruleset.rules[MAGIC_ITEMS].get(call.what)
    if row and row.kind == "ammunition":
        roller.items.append(roller.magic_item(row, call.quantity))
    else:
        for _ in range(call.quantity):
            roller.draw(Draw(item=row.id) if row else Draw(roll=call.what))
    _pile_up(draft, roller, known=call.known)


def _pile_up(draft: Draft, roller: TreasureRoller, *, known: bool) -> None:
    gear, currency = Gear.of(draft), draft.ruleset.currency
    valuables = [item for item in roller.items if not gear.magic_row(item)]
    magic = [item for item in roller.items if gear.magic_row(item)]
    seen = magic if known else [gear.magic.unidentified(item) for item in magic]
    add_to_pile(draft, [*valuables, *seen], roller.coins, _FOUND)
    if not roller.coins and not roller.items:
        draft.log("There is no treasure.", secret=False)
    if roller.coins:
        draft.log(f"Found in coin: {currency.format_coins(roller.coins)}.", secret=False)
    if valuables:
        worth = currency.format(gear.shop.worth_of(valuables))
        draft.log(f"Found, worth {worth}: {_counted_names(valuables)}.", secret=False)
    if magic:
        draft.log(f"Found: {_counted_names(seen)}.", secret=False)
        draft.log(
            f"The magic: {'; '.join(true_label(draft, item) for item in magic)}.", secret=True
        )


def _counted_names(items: Iterable[Item]) -> str:
    counts: Counter[str] = Counter()
    for item in items:
        counts[item.name] += item.quantity
    return listed(stack_label(name, number) for name, number in counts.items())
