"""The dialogs that edit an item, and that make a custom one."""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from mlt_desk.party.limits import MOST_OF_A_KIND
from mlt_desk.rules import (
    BadInput,
    CannotAct,
    Draft,
    Field,
    FlagField,
    Item,
    MoneyField,
    NumberField,
    Ruleset,
    TextField,
    check_can_act,
    plain,
    with_options,
)
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.forms.field_dialog import FieldDialog

_WEIGHT = re.compile(r"(?:(\d{1,9})\s+(?=\d+/))?(\d{1,9}/0*[1-9]\d{0,5}|\d{0,9}\.\d{1,6}|\d{1,9})")


def quantity_field(value: int) -> NumberField:
    return NumberField(key="quantity", label="How many", value=value, low=1, high=MOST_OF_A_KIND)


def edit_item(desk: Desk, member_id: str, item_id: str) -> None:
    game = desk.document.gm_game
    ruleset, item = game.ruleset, game.member(member_id).item(item_id)
    name = ruleset.ware_of(item).name

    def keep(values: dict[str, Any]) -> None:
        changed = _changed(ruleset, item, values)
        changes = {key: value for key, value in changed if value != getattr(item, key)}
        desk.document.apply(
            f"Edit {name}", lambda draft: draft.holdings.change(member_id, item_id, **changes)
        )

    def fields(answers: dict[str, Any]) -> list[Field]:
        return list(_fields(ruleset, with_options(ruleset, item, answers)))

    FieldDialog(desk, name, fields, keep, "Save").open()


def add_custom_item(desk: Desk, member_id: str, name: str = "") -> None:
    game = desk.document.gm_game
    ruleset, blank = game.ruleset, game.ruleset.shop.custom_item(name)

    def fields(answers: dict[str, Any]) -> list[Field]:
        pay = [FlagField(key="pay", label="Pay this price now")] if ruleset.currency.coins else []
        return [*_fields(ruleset, with_options(ruleset, blank, answers)), *pay]

    def keep(values: dict[str, Any]) -> None:
        item = _changed(ruleset, blank, values)
        draft = Draft(
            desk.document.gm_game, why="Bought" if values.get("pay") else "Found or given"
        )
        if values.get("pay"):
            draft.holdings.pay(member_id, draft.ruleset.shop.price_of([item]))
        draft.holdings.acquire(member_id, item)
        desk.document.commit(f"Add {item.name}", draft.finish())
        try:
            if values.get("pay"):
                check_can_act(draft, draft.member(member_id))
        except CannotAct as warning:
            desk.warn_after(str(warning))

    FieldDialog(desk, "A custom item", fields, keep, "Add").open()


def _fields(ruleset: Ruleset, item: Item) -> Iterator[Field]:
    ware, custom = ruleset.ware_of(item), item.ware not in ruleset.shop.wares
    if custom:
        yield TextField(key="name", label="Name", value=item.name)
    yield quantity_field(item.quantity)
    if ware.bundle > 1:
        left = max(1, ware.bundle - item.used)
        label = f"Left in the open one, of {ware.bundle}"
        yield NumberField(key="left", label=label, value=left, low=1, high=ware.bundle)
    yield from ruleset.item_options(item)
    if custom and ruleset.weight_unit:
        label, weight = f"Weight of one, in {ruleset.weight_unit}", plain(ware.weight)
        yield TextField(key="weight", label=label, value=weight, help="Such as 2, 1/6 or 1 1/2.")
    if custom and ruleset.currency.coins:
        price = ware.price or 0
        yield MoneyField(key="price", label="Price of one", currency=ruleset.currency, value=price)
    yield TextField(key="note", label="Note", value=item.note, help="Printed on the sheet.")
    yield TextField(
        key="gm_note",
        label="GM’s note",
        value=item.gm_note,
        secret=True,
        help="Players never see it.",
    )


def _changed(ruleset: Ruleset, item: Item, values: Mapping[str, Any]) -> Item:
    ware = ruleset.ware_of(item)
    changes = {key: values[key].strip() for key in ("name", "note", "gm_note") if key in values}
    if changes.get("name") == "":
        raise BadInput("Give the item a name.")
    if "left" in values:
        changes["used"] = ware.bundle - values["left"]
    if "weight" in values and values["weight"] != plain(ware.weight):
        changes["weight"] = _weight(values["weight"])
    if "price" in values and values["price"] != (ware.price or 0):
        changes["price"] = values["price"]
    return with_options(ruleset, item.evolve(quantity=values["quantity"], **changes), values)


def _weight(text: str) -> Fraction:
    found = _WEIGHT.fullmatch(text.strip() or "0")
    if not found:
        raise BadInput(f"“{text}” is not a weight. Write it as 2, 1/6 or 1 1/2.")
    return int(found[1] or 0) + Fraction(found[2])
