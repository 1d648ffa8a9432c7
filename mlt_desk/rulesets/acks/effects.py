"""Common effects on a character's numbers, written in tables as `initiative +1`."""

from functools import cache
from typing import Annotated

from mlt_desk.rules import (
    ORIGINS,
    EffectOn,
    Origin,
    Part,
    did_you_mean,
    readable_by,
    split_effect,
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
        *("reaction", "reaction_speaking", "henchmen", "morale_bonus", "bargaining"),
        *("market_class", "market_class_specialists"),
        *("class_slots", "general_slots", "shields", "languages", "literate"),
    }
)
"""Besides `save_` with a kind of save, and `throw_` with a throw, a proficiency or a power."""


_SUREST_FIRST = list(ORIGINS)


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


def no_surer_than(part: Part, origin: Origin) -> Part:
    """A figure is only as sure as the least sure of the rules that lead to it."""
    return part if origin == part.origin else part._replace(origin=least_sure(part.origin, origin))


def least_sure(*origins: Origin) -> Origin:
    return max(origins, key=_SUREST_FIRST.index)
