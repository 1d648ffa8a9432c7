"""Loot as it is typed: `1,200 dr; 3 silver cups 40 dr; a good sword`."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from mlt_desk.party.money import merged
from mlt_desk.procedures.inputs import ask_why, has_money
from mlt_desk.reading.gear import GearReader, GearReading
from mlt_desk.rules import (
    BadInput,
    Call,
    Draft,
    Game,
    Item,
    TextField,
    add_to_pile,
    capital,
    dotted,
    procedure,
    stack_label,
)

_WEIGHTLESS = re.compile(r"(?i)\b(ransom|captive|prisoner|hostage)s?\b")


class Find(NamedTuple):
    text: str
    """What was understood."""
    item: Item | None = None
    coins: Mapping[int, int] | None = None
    sure: bool = True


def example_loot(game: Game) -> str:
    if not has_money(game.ruleset):
        return "3 silver cups; a sword; a map"
    coin = game.ruleset.currency.main
    return f"{coin.format(1200)}; 3 silver cups {coin.format(40)}; a sword"


def read_loot(game: Game, text: str) -> list[Find]:
    reader = GearReader(game.ruleset, game.party.readings)
    try:
        return [_find(game, each) for each in reader.read(text)]
    except BadInput as fault:
        raise BadInput(capital(str(fault)).rstrip(".") + ".") from None


def _find(game: Game, reading: GearReading) -> Find:
    ruleset, item = game.ruleset, reading.item
    if item is None:
        return Find(f"{ruleset.currency.format_coins(reading.coins)} in coin", coins=reading.coins)
    item = item.evolve(name=capital(item.name))
    if not item.ware and item.weight is None and _WEIGHTLESS.search(item.name):
        item = item.evolve(weight=0)
    ware, money = ruleset.ware_of(item), ruleset.currency.format
    each = " each" if item.quantity > 1 else ""
    base = ruleset.ware_of(item.evolve(named=False)).name if item.named else ""
    unpriced = "no worth given" if has_money(ruleset) else ""
    return Find(
        dotted(
            stack_label(ware.name, item.quantity),
            base and f"counts as {base}",
            f"{ware.uses_text(ware.left_in(item))}" if ware.bundle > 1 else "",
            f"worth {money(ware.price)}{each}" if ware.price else unpriced,
            f"did you mean “{reading.guess.name}”?" if reading.guess else "",
        ),
        item,
        sure=reading.guess is None,
    )


class TypedLoot(Call):
    def ask_inputs(self, game: Game) -> None:
        hint = "Coins and things, with ; between. A sum after a thing is the worth of one."
        field = TextField(
            key="loot", label="Loot", help=hint, placeholder=example_loot(game), multiline=True
        )
        self.text = self.ask(field)
        self.why = ask_why(self, "Found") or "Found"


@procedure(
    "add-loot",
    title="Add to the loot",
    summary="Put coins, valuables, gear and animals on the pile.",
    topic="treasure",
    who="party",
)
def add_loot(draft: Draft, call: TypedLoot) -> None:
    if not (finds := read_loot(draft, call.text)):
        raise BadInput("Say what was found.", example=f'loot="{example_loot(draft)}"')
    items = [each.item for each in finds if each.item]
    add_to_pile(draft, items, merged(*(each.coins or {} for each in finds)), call.why)
    for each in finds:
        draft.log(f"To the pile: {each.text}" + ("" if each.text.endswith("?") else "."))
