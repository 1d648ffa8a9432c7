"""Common effects on a character's numbers, written in tables as `initiative +1`."""

from collections.abc import Sequence
from functools import cache
from operator import attrgetter
from typing import Annotated

from mlt_desk.rules import (
    ORIGINS,
    EffectOn,
    Origin,
    Part,
    did_you_mean,
    readable_by,
    split_effect,
    summed,
)
from mlt_desk.rules import Effects as Effects
from mlt_desk.rules import off_target as off_target

EFFECT_KEYS = frozenset(
    {
        *("str", "int", "wis", "dex", "con", "cha", "hp", "ageless"),
        *("ac", "attack", "attack_melee", "attack_missile", "damage", "backstab"),
        *("initiative", "surprise", "saves", "speed", "speed_percent", "load_limit"),
        *("throws", "proficiency_throws", "speciality", "turning", "quiet_armour"),
        *("brute_force", "climb_walls", "hear_noise", "hide", "move_silently", "secret_doors"),
        *("open_locks", "find_traps", "remove_traps", "pick_pockets"),
        *("reaction", "reaction_speaking", "henchmen", "morale", "morale_bonus", "bargaining"),
        *("market_class", "market_class_specialists"),
        *("class_slots", "general_slots", "shields", "languages", "literate"),
        *("capacity", "fire_saves", "medium_range", "long_range"),
        # These set or multiply a number, and of several only the strongest counts.
        *("str_becomes", "ac_becomes", "unarmoured_ac", "speed_at_least", "attack_throw_at_most"),
        *("hide_at_most", "move_silently_at_most", "climb_walls_at_most"),
        *("damage_times", "attacks_times"),
    }
)
"""Besides `save_` with a kind of save, and `throw_` with a throw, a proficiency or a power."""


_SUREST_FIRST = list(ORIGINS)
_amount = attrgetter("amount")


@cache
def parse_effect(text: str) -> tuple[str, int]:
    key, amount = split_effect(text)
    if key not in EFFECT_KEYS and not key.startswith(("save_", "throw_")):
        hint = did_you_mean(key, sorted(EFFECT_KEYS)).rstrip("?")
        raise ValueError(f"“{key}” is nothing that an effect can change{'.' if hint else ''}{hint}")
    return key, amount


Effect = Annotated[
    str,
    readable_by(parse_effect),
    EffectOn(EFFECT_KEYS, save_=["saves"], throw_=["throws", "proficiencies", "powers"]),
]
"""A positive amount is always good for the character, so it lowers a throw's target."""


def highest(effects: Effects, key: str) -> Part | None:
    return max(effects.parts(key), key=_amount) if key in effects.by_key else None


def lowest(effects: Effects, key: str) -> Part | None:
    return min(effects.parts(key), key=_amount) if key in effects.by_key else None


def brought_to(parts: Sequence[Part], figure: Part) -> list[Part]:
    """The parts, with the line that makes their sum the amount of `figure`."""
    return [*parts, figure._replace(amount=figure.amount - summed(parts))]


def no_surer_than(part: Part, origin: Origin) -> Part:
    """A figure is only as sure as the least sure of the rules that lead to it."""
    return part if origin == part.origin else part._replace(origin=least_sure(part.origin, origin))


def least_sure(*origins: Origin) -> Origin:
    return max(origins, key=_SUREST_FIRST.index)
