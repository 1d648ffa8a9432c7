"""Choosing an item's options."""

from collections.abc import Mapping

from mlt_desk.party import Item
from mlt_desk.rules.ruleset import Ruleset


def with_options(ruleset: Ruleset, item: Item, values: Mapping[str, object]) -> Item:
    """The item with those of the values that are its options. One option may open another."""
    chosen: set[str] = set()
    while keys := {field.key for field in ruleset.item_options(item)} & (values.keys() - chosen):
        choices = ruleset.item_choices.of(item).evolve(**{key: values[key] for key in keys})
        item, chosen = item.evolve(choices=choices), chosen | keys
    return item
