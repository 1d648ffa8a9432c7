"""The figures that an item can have of its own in one game, and reading them as typed."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import ClassVar

from mlt_desk.errors import BadInput
from mlt_desk.party import Item, Member
from mlt_desk.rules.effects import split_effect
from mlt_desk.rules.sheet import Problem
from mlt_desk.rules.stats import signed
from mlt_desk.text import did_you_mean, fold, lowered

_AMOUNT = r"(?P<amount>[+−–-] ?\d{1,4}|(?<!\S)\d{1,4})%?"
_TYPED_EFFECTS = (
    re.compile(rf"(?P<what>.+?):?\s*{_AMOUNT}"),
    re.compile(rf"{_AMOUNT}\s+(?:(?:to|on) )??(?P<what>(?!(?:to|on) ).+)"),
)


class OwnItems:
    """In every game an item can have its own name, uses and worth. A subclass offers more."""

    damage_example: ClassVar[str] = ""
    """`1d8`. Empty if a weapon cannot have its own damage."""
    armour_label: ClassVar[str] = ""
    """What the game calls armour's figure. Empty if it cannot have its own."""

    def effect_labels(self) -> Mapping[str, str]:
        """The effects to offer, by key."""
        return {}

    def knows_effect(self, key: str) -> bool:
        return key in self.effects

    def tidy_damage(self, text: str) -> str:
        """As it is stored. Raises ValueError, with the reason, for what is not damage."""
        raise ValueError("a weapon has no damage of its own in this game")

    @cached_property
    def effects(self) -> Mapping[str, str]:
        return self.effect_labels()

    def read_damage(self, text: str) -> str:
        try:
            return self.tidy_damage(text.strip()) if text.strip() else ""
        except ValueError as fault:
            raise BadInput(f"Damage: {fault}.") from None

    def read_effect(self, text: str) -> str:
        """`+1 to initiative` or `Armour class -1`, as it is stored."""
        found = next(filter(None, (each.fullmatch(text.strip()) for each in _TYPED_EFFECTS)), None)
        if not self.effects:
            raise BadInput("An item has no effects in this game.")
        if not found:
            example = f"{next(iter(self.effects))} +1"
            raise BadInput(f"“{text.strip()}” is not an effect such as “{example}”.")
        what = found["what"].strip()
        key = self._keys.get(fold(what)) or self._keys.get(fold(f"to {what}")) or what.lower()
        if not re.fullmatch(r"\w+", key) or not self.knows_effect(key):
            hint = did_you_mean(what, [*self.effects.values(), *self.effects])
            raise BadInput(f"“{what}” is nothing that an effect can change.{hint}")
        return f"{key} {int(re.sub('[−–]', '-', found['amount']).replace(' ', '')):+}"

    @cached_property
    def _keys(self) -> dict[str, str]:
        return {fold(word): key for key, label in self.effects.items() for word in (label, key)}

    def check(self, item: Item) -> None:
        """Raise BadInput if the game cannot use one of the item's own figures."""
        self.read_damage(item.damage)
        if item.armour is not None and not self.armour_label:
            raise BadInput("Armour has no figure of its own in this game.")
        for text in item.effects:
            try:
                key, _ = split_effect(text)
            except ValueError as fault:
                raise BadInput(f"{fault}.") from None
            if not self.knows_effect(key):
                raise BadInput(f"“{key}” is nothing that an effect can change.")

    def problems(self, member: Member) -> Iterator[Problem]:
        for item in member.items:
            if item.damage or item.effects or item.armour is not None:
                try:
                    self.check(item)
                except BadInput as fault:
                    yield Problem("equipment", f"{item.name}: {fault}", "gear")

    def effect_text(self, effect: str) -> str:
        """`initiative +1`, in the game's words."""
        try:
            key, amount = split_effect(effect)
        except ValueError:
            return effect
        label = self.effects.get(key, key.replace("_", " "))
        return f"{label if label[:2].isupper() else lowered(label)} {signed(amount)}"

    def figures_text(self, item: Item) -> str:
        """`damage 1d8, initiative +1`: what the item has of its own."""
        words = [f"damage {item.damage}"] if item.damage else []
        words += [] if item.armour is None else [f"{self.armour_label} {item.armour}".strip()]
        return ", ".join([*words, *map(self.effect_text, item.effects)])


def is_own(item: Item) -> bool:
    """Whether its blows or its protection need a line of their own."""
    return item.named or not item.ware or bool(item.damage or item.effects)


def line_key(item: Item) -> str:
    """What its line of attack goes by: its ware or, for one of its own, its name."""
    return re.sub(r"\W+", "_", item.name.lower()).strip("_") or "own" if is_own(item) else item.ware
