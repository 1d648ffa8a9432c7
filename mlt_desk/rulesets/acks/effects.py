"""Common effects on a character's numbers, written in tables as `initiative +1`."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Annotated

from mlt_desk.rules import (
    ORIGINS,
    EffectOn,
    Origin,
    Part,
    RuleRef,
    did_you_mean,
    readable_by,
    summed,
)

EFFECT_KEYS = frozenset(
    {
        *("str", "int", "wis", "dex", "con", "cha", "hp", "ageless"),
        *("ac", "attack", "attack_melee", "attack_missile", "damage", "backstab"),
        *("initiative", "surprise", "saves", "speed", "speed_percent", "load_limit"),
        *("throws", "proficiency_throws", "speciality", "turning", "quiet_armour"),
        *("brute_force", "climb_walls", "hear_noise", "hide", "move_silently", "secret_doors"),
        *("open_locks", "find_traps", "remove_traps", "pick_pockets"),
        *("reaction", "reaction_speaking", "henchmen", "morale_bonus", "bargaining"),
        *("market_class", "market_class_specialists"),
        *("class_slots", "general_slots", "shields", "languages", "literate"),
    }
)
"""Besides `save_` with a kind of save, and `throw_` with a throw, a proficiency or a power."""


_SUREST_FIRST = list(ORIGINS)


@cache
def parse_effect(text: str) -> tuple[str, int]:
    found = re.fullmatch(r"\s*(\w+) +([+−-]?\d{1,4})\s*", text)
    if not found:
        raise ValueError(f"“{text}” is not an effect such as “initiative +1”")
    key = found[1]
    if key not in EFFECT_KEYS and not key.startswith(("save_", "throw_")):
        hint = did_you_mean(key, sorted(EFFECT_KEYS)).rstrip("?")
        raise ValueError(f"“{key}” is nothing that an effect can change{'.' if hint else ''}{hint}")
    return key, int(found[2].replace("−", "-"))


Effect = Annotated[
    str,
    readable_by(parse_effect),
    EffectOn(EFFECT_KEYS, save_=["saves"], throw_=["throws", "proficiencies", "powers"]),
]
"""A positive amount is always good for the character, so it lowers a throw's target."""


class Effects:
    """All that acts on one character, by what it acts on."""

    def __init__(self) -> None:
        self._parts: dict[str, list[Part]] = {}

    def add(
        self,
        label: str,
        origin: Origin,
        effects: Iterable[str],
        times: int = 1,
        rule: RuleRef | None = None,
    ) -> None:
        for key, amount in map(parse_effect, effects):
            self._parts.setdefault(key, []).append(Part(label, amount * times, origin, rule))

    def parts(self, *keys: str) -> list[Part]:
        found: list[Part] = []
        for key in keys:
            found += self._parts.get(key, ())
        return found

    def total(self, key: str) -> int:
        return int(summed(self._parts[key])) if key in self._parts else 0


def no_surer_than(part: Part, origin: Origin) -> Part:
    """A figure is only as sure as the least sure of the rules that lead to it."""
    return part if origin == part.origin else part._replace(origin=least_sure(part.origin, origin))


def least_sure(*origins: Origin) -> Origin:
    return max(origins, key=_SUREST_FIRST.index)


def off_target(parts: Iterable[Part]) -> list[Part]:
    """Bonuses as lines of a target number, which they lower."""
    return [part.times(-1) for part in parts]
