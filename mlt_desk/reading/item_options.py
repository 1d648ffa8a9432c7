"""A ruleset's choices for an item as words in brackets: `(good, initiative)`."""

import re
from collections.abc import Iterator
from contextlib import suppress

from mlt_desk.errors import BadInput
from mlt_desk.party import Item
from mlt_desk.rules import Field, FlagField, NumberField, PickOne, Ruleset
from mlt_desk.rules.roster import quoted, unquoted
from mlt_desk.text import fold


def with_options(ruleset: Ruleset, item: Item, words: list[str]) -> tuple[Item, list[str]]:
    """The item with the options that the words choose, and the words that choose none."""
    chosen: set[str] = set()
    left = list(words)
    while left:
        # One choice can open another, so the fields are asked for again after each.
        fields = [field for field in ruleset.item_options(item) if field.key not in chosen]
        found = next(((word, hit) for word in left if (hit := _choice(fields, word))), None)
        if found is None:
            break
        word, (key, value) = found
        item = item.evolve(choices=ruleset.item_choices.of(item).evolve(**{key: value}))
        chosen.add(key)
        left.remove(word)
    return item, left


def option_words(ruleset: Ruleset, item: Item) -> Iterator[str]:
    choices = ruleset.item_choices.of(item)
    changed = choices.model_dump(exclude_defaults=True)
    if not changed:
        return
    fields = list(ruleset.item_options(item))
    for field in [field for field in fields if field.key in changed]:
        value = getattr(choices, field.key)
        short = _short_word(field, value)
        if short and quoted(short) == short and _choice(fields, short) == (field.key, value):
            yield short
        else:
            text = ", ".join(value) if isinstance(value, tuple) else str(value)
            yield f"{field.key.replace('_', ' ')}: {quoted(text)}"
        fields.remove(field)


def _short_word(field: Field, value: object) -> str:
    if isinstance(field, NumberField) and isinstance(value, int):
        return f"{value:+}"
    return (field.key if value is True else str(value)).replace("_", " ")


def _choice(fields: list[Field], word: str) -> tuple[str, object] | None:
    named = re.fullmatch(r"([^:]+):\s*(.*)|(.+?)\s+([+−-]?\d+)", word, re.DOTALL)
    numbers = [field for field in fields if isinstance(field, NumberField)]
    for field in fields:
        names = (fold(field.key), fold(field.label))
        with suppress(BadInput):
            if named and fold(named[1] or named[3]) in names:
                return field.key, field.accept(unquoted(named[2] or named[4] or ""))
            if isinstance(field, FlagField) and fold(word) in names:
                return field.key, True
            if isinstance(field, PickOne) and fold(word) and not field.free:
                return field.key, field.accept(word)
            if field in numbers[:1] and re.fullmatch(r"[+−-]\d+", word):
                return field.key, field.accept(word)
    return None
