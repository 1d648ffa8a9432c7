"""Making an item one's own, and saving it to the party's shop."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from mlt_desk.procedures.goods import Acquisition, ask_options, charge, has_items
from mlt_desk.rules import (
    MOST_OF_A_KIND,
    BadInput,
    Button,
    Call,
    Draft,
    Game,
    Item,
    NumberField,
    Option,
    PickOne,
    Refusal,
    Ruleset,
    TextField,
    Ware,
    fold,
    item_field,
    natural_place,
    plain,
    procedure,
    stack_label,
)

NOTHING = "none"
EFFECTS = "effects"
_WEIGHT = re.compile(r"(?:(\d{1,9})\s+(?=\d+/))?(\d{1,9}/0*[1-9]\d{0,5}|\d{0,9}\.\d{1,6}|\d{1,9})")
_MOST_ARMOUR = 100


def quantity_field(value: int) -> NumberField:
    return NumberField(key="quantity", label="How many", value=value, low=1, high=MOST_OF_A_KIND)


class ItemInputs:
    """Asks for all that an item can have of its own. An empty figure is the shop's."""

    def __init__(self, call: Call, ruleset: Ruleset, item: Item) -> None:
        self._call, self._ruleset, self._before = call, ruleset, item
        self.item = item
        """As the answers make it. A faulty one changes nothing, and is in the call's faults."""
        self._ask_identity()
        self.item = ask_options(call, ruleset, self.item)
        usual = ruleset.ware_of(self.item.evolve(**_AS_IN_THE_SHOP))
        self._ask_combat(usual)
        self._ask_measures(usual)
        self._ask_effects()
        for key, label, hint in (
            ("note", "Note", "Printed on the sheet"),
            ("gm_note", "GM’s note", "Players never see it"),
        ):
            value, secret = getattr(item, key), key == "gm_note"
            field = TextField(key=key, label=label, value=value, placeholder=hint, secret=secret)
            self._read(key, field, str)

    def _read(self, name: str, field: TextField, read: Callable[[str], Any]) -> None:
        usual, text = field.value, self._call.ask(field)
        if text != usual:
            try:
                self.item = self.item.evolve(**{name: read(text.strip())})
            except BadInput as fault:
                self._call.faults.append(fault)

    def _ask_identity(self) -> None:
        call, shop, item = self._call, self._ruleset.shop, self.item
        field = TextField(key="name", label="Name", value=item.name)
        name = call.ask(field).strip()
        ware_id = item.ware
        if item.ware not in shop.livestock or not item.ware:
            wares = sorted(shop.catalogue.values(), key=lambda ware: ware.title)
            options = [Option(NOTHING, "Nothing in the shop"), *map(_option, wares)]
            if item.ware and item.ware not in shop.catalogue:
                options.append(Option(item.ware, f"{item.name} (no longer in the rules)"))
            picked = call.ask(
                PickOne(
                    key="counts_as", label="Counts as", options=options, value=ware_id or NOTHING
                )
            )
            ware_id = "" if picked == NOTHING else picked
        base = shop.catalogue.get(ware_id) or shop.livestock.get(ware_id)
        keeps_shops_name = name == item.name and item.ware and not item.named
        if base and (not name or (keeps_shops_name and ware_id != item.ware)):
            name = base.name
            field.placeholder, field.value = name, field.value and name
        if not name:
            call.faults.append(BadInput("Give the item a name.", example="name=Heirloom"))
        named = bool(base and name != base.name and not keeps_shops_name)
        quantity = call.ask(quantity_field(item.quantity))
        self.item = item.evolve(name=name, named=named, ware=ware_id, quantity=quantity)

    def _ask_combat(self, usual: Ware) -> None:
        own, item = self._ruleset.own_items, self.item
        protects = usual.kind in ("armour", "shield") or bool(usual.armour)
        if own.damage_example and not protects and usual.kind not in ("ammunition", "livestock"):
            label = "Damage" if usual.damage else f"Damage, such as {own.damage_example}"
            field = TextField(
                key="damage", label=label, value=item.damage, placeholder=usual.damage
            )
            self._read("damage", field, own.read_damage)
        else:
            self.item = self.item.evolve(damage="")
        if own.armour_label and (protects or usual.kind in ("gear", "clothing", "valuable")):
            self._ask_number("armour", own.armour_label, usual.armour, 0, _MOST_ARMOUR)
        else:
            self.item = self.item.evolve(armour=None)
        if self.item.damage and self.item.armour is not None:
            self._call.faults.append(
                BadInput("An item is a weapon or armour. For both, give a weapon an effect.")
            )

    def _ask_number(self, key: str, label: str, usual: str, low: int, high: int) -> None:
        now = getattr(self.item, key)
        field = TextField(key=key, label=label, value="" if now is None else str(now))
        field.placeholder = usual
        number = NumberField(key=key, label=label, low=low, high=high, optional=True)
        self._read(key, field, number.accept)

    def _ask_measures(self, usual: Ware) -> None:
        ruleset, item, currency = self._ruleset, self.item, self._ruleset.currency
        if currency.coins:
            field = TextField(
                key="worth",
                label="Worth of one",
                value="" if item.price is None else currency.format(item.price),
                placeholder="" if usual.price is None else currency.format(usual.price),
            )
            self._read("price", field, lambda text: currency.parse(text) if text else None)
        if ruleset.weight_unit:
            field = TextField(
                key="weight",
                label=f"Weight, in {ruleset.weight_unit}",
                value="" if item.weight is None else plain(item.weight),
                placeholder=plain(ruleset.ware_of(self.item.evolve(weight=None)).weight),
            )
            self._read("weight", field, _weight)
        shops = str(usual.bundle) if usual.bundle > 1 else ""
        self._ask_number("uses", "Uses in one", shops, 1, MOST_OF_A_KIND)
        bundle, used = ruleset.ware_of(self.item).bundle, 0
        if bundle > 1:
            left = max(1, bundle - item.used)
            asked = NumberField(key="left", label="Uses left", value=left, low=1, high=bundle)
            used = item.used if (answer := self._call.ask(asked)) == left else bundle - answer
        self.item = self.item.evolve(used=used)

    def _ask_effects(self) -> None:
        own = self._ruleset.own_items
        if own.effects:
            field = TextField(
                key=EFFECTS,
                label="Effects",
                value="; ".join(self.item.effects),
                placeholder="; ".join(f"{key} +1" for key in list(own.effects)[:2]),
                help="They act while it is worn or in hand. A plus is always for the better.",
            )

            def read(text: str) -> tuple[str, ...]:
                return tuple(own.read_effect(e) for e in re.split("[;,]", text) if e.strip())

            self._read(EFFECTS, field, read)


_AS_IN_THE_SHOP = dict.fromkeys(("armour", "uses", "price", "weight")) | {"damage": ""}


def _option(ware: Ware) -> Option:
    return Option(ware.id, ware.title, aliases=(ware.name, *ware.aliases))


def _weight(text: str) -> Fraction | None:
    found = _WEIGHT.fullmatch(text)
    if text and not found:
        raise BadInput(f"“{text}” is not a weight. Write it as 2, 1/6 or 1 1/2.")
    return int(found[1] or 0) + Fraction(found[2]) if found else None


def replace_item(draft: Draft, member_id: str, item: Item) -> None:
    """Store an edited item. One that has just become a weapon or armour is put to use."""
    member, ware_of = draft.member(member_id), draft.ruleset.ware_of
    before = member.item(item.id)
    is_loose = item.place == "carried" and item.container is None and item.quantity == 1
    is_new = ware_of(item).kind != ware_of(before).kind or (item.effects and not before.effects)
    if is_loose and is_new:
        item = item.evolve(place=natural_place(draft.ruleset.shop, member.role, member.items, item))
    items = tuple(item if each is before else each for each in member.items)
    draft.change(member_id, items=items)


def truth_text(ruleset: Ruleset, item: Item) -> str:
    """`GM only: Wand of fear, 12 charges left`. The players' copy has no truth to tell."""
    if item.truth is None:
        return ""
    real = item.revealed()
    ware = ruleset.ware_of(real)
    left = f"{ware.uses_text(ware.left_in(real))} left" if real.uses else ""
    return "GM only: " + ", ".join(
        filter(None, (ware.name, ruleset.own_items.figures_text(real), left))
    )


def _described(ruleset: Ruleset, item: Item) -> str:
    figures = ruleset.own_items.figures_text(item)
    label = stack_label(ruleset.ware_of(item).name, item.quantity)
    return f"{label} ({figures})" if figures else label


class ItemAlteration(Call):
    def ask_inputs(self, game: Game) -> None:
        if item_id := self.ask(item_field(self.member)):
            self.before = self.member.item(item_id)
            self.item = ItemInputs(self, game.ruleset, self.before).item


@procedure(
    "edit-item",
    title="Edit an item",
    summary="Rename an item, have it count as one from the shop, or give it figures of its own.",
    topic="treasure",
    applies=has_items,
)
def edit_item(draft: Draft, call: ItemAlteration) -> None:
    replace_item(draft, call.member.id, call.item)
    was, now = draft.ruleset.ware_of(call.before).name, _described(draft.ruleset, call.item)
    draft.log(f"{call.member.called}’s {was} is now: {now}.")


class CustomItem(Acquisition):
    usual_payer = "free"

    def ask_inputs(self, game: Game) -> None:
        self.item = ItemInputs(self, game.ruleset, game.ruleset.shop.custom_item("")).item
        self.ask_payer(game)


@procedure(
    "add-item",
    title="Add a custom item",
    summary="Something that the shop does not have. With damage it is a weapon.",
    topic="treasure",
    who="some",
)
def add_item(draft: Draft, call: CustomItem) -> None:
    for member in call.who:
        charge(draft, call, member, [call.item], _described(draft.ruleset, call.item))
        draft.holdings.acquire(member.id, call.item, call.why)


def save_ware(draft: Draft, item: Item) -> None:
    """Only what the item seems to be is saved, as players can see the shop."""
    shop, name = draft.ruleset.shop, draft.ruleset.ware_of(item).name
    if any(fold(ware.name) == fold(name) for ware in shop.catalogue.values()):
        raise Refusal(f"The shop already has “{name}”. Give this one a name of its own.")
    key = f"own:{fold(name) or name}"
    loose = {"quantity": 1, "used": 0, "place": "carried", "container": None}
    ware = item.evolve(id=key, truth=None, gm_note="", **loose)
    draft.change_party(own_wares=(*(each for each in shop.own_wares if each.id != key), ware))
    draft.log(f"{name} is now in the party’s shop.")


class NewWare(Call):
    def ask_inputs(self, game: Game) -> None:
        if item_id := self.ask(item_field(self.member)):
            self.item = item = self.member.item(item_id)
            name = self.ask(TextField(key="name", label="Name in the shop", value=item.name))
            if name.strip() not in ("", item.name):
                self.item = item.evolve(name=name.strip(), named=bool(item.ware))


@procedure(
    "save-to-shop",
    title="Save an item to the shop",
    summary="Stock this party’s shop with an item as it now is. One of the same name is replaced.",
    topic="treasure",
    applies=has_items,
    buttons=(Button("item", "Save to the party’s shop", order=90),),
)
def save_to_shop(draft: Draft, call: NewWare) -> None:
    save_ware(draft, call.item)


class OwnWare(Call):
    def ask_inputs(self, game: Game) -> None:
        shop = game.ruleset.shop
        options = [_option(shop.wares[item.id]) for item in shop.own_wares]
        self.ware_id = self.ask(PickOne(key="item", label="Item", options=options))


@procedure(
    "remove-from-shop",
    title="Remove an item from the shop",
    summary="Take out one that the party saved there. Those already owned stay as they are.",
    topic="treasure",
    who="party",
    offered=lambda ruleset: ruleset.shop.own_wares,
)
def remove_from_shop(draft: Draft, call: OwnWare) -> None:
    shop = draft.ruleset.shop
    draft.log(f"{shop.wares[call.ware_id].name} is no longer in the party’s shop.")
    draft.change_party(own_wares=tuple(each for each in shop.own_wares if each.id != call.ware_id))
