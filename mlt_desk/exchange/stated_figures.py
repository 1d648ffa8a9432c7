"""Figures that a sheet gives and the rules derive, such as armour class: where the two differ."""

import re
from collections.abc import Iterator
from functools import lru_cache

from mlt_desk.rules import Ruleset, Sheet
from mlt_desk.rules.roster import split_list
from mlt_desk.rules.stats import Stat, cell_stats, plain, signed
from mlt_desk.text import fold

_SAME = {
    **dict.fromkeys(("mv", "move", "movement", "movementrate", "spd"), "speed"),
    **dict.fromkeys(("sv", "save", "savingthrow", "savingthrows"), "saves"),
    "armorclass": "ac",
    "init": "initiative",
    "attackthrow": "attackmelee",
}
_FILLERS = {"save", "saves", "saving", "throw", "vs", "v", "versus", "against", "and", "figure"}
_FIGURE = re.compile(r"(?<![\w.])[+−–-]?\d{1,9}(?![\w.]|,\d{3})")
_NAMED = re.compile(r"([^\d:]{2,40}?):? ?([+−–-]?\d{1,9}\+?)")
_LONGEST = 300


def figure_key(ruleset: type[Ruleset], label: str) -> str:
    """The key of the summary's column that a label means, or nothing."""
    wanted = _SAME.get(fold(label), fold(label))
    columns = ruleset.summary_columns
    return next(
        (each.key for each in columns if wanted in (fold(each.key), fold(each.heading))), ""
    )


def differences(ruleset: Ruleset, sheet: Sheet, label: str, text: str) -> Iterator[str]:
    """A sentence for each figure in the text that is not ours, with our sum."""
    if len(text) > _LONGEST:
        return
    stats = _stats(ruleset, sheet, label)
    named = [_NAMED.fullmatch(piece) for piece in split_list(text)]
    if len(stats) > 1 and any(named):  # Saves: Fort 12+, Will 15+
        for found in filter(None, named):
            yield from differences(ruleset, sheet, found[1], found[2])
    elif _FIGURE.match(text):
        figures = _FIGURE.findall(text.partition("(")[0])
        if len(stats) > 2 and len(figures) != len(stats):
            return
        for stat, figure in zip(stats, figures, strict=False):
            given = int(re.sub("[−–]", "-", figure))
            if given != stat.value and not stat.secret and stat.listed:
                yield (
                    f"{stat.label} is given as {stat.style(given)}, and works out as {stat.text}"
                    f" ({_sum(stat)})."
                )


def _sum(stat: Stat) -> str:
    parts = [part for part in stat.parts if part.amount] or stat.parts
    return "; ".join(
        f"{part.label}: {signed(part.amount) if at else plain(part.amount)}"
        for at, part in enumerate(parts)
    )


def _stats(ruleset: Ruleset, sheet: Sheet, label: str) -> list[Stat]:
    key = figure_key(type(ruleset), label)
    stats = [stat for stat in sheet.stats.values() if not stat.is_money and not stat.tally]
    stats = [stat for stat in stats if stat.key != "load"]  # That depends on riders too.
    listed = [stat for stat in cell_stats(sheet.cell(key)) if stat.listed and not stat.is_money]
    wanted = _SAME.get(fold(label), fold(label))
    exact = [stat for stat in stats if wanted in (fold(stat.key), fold(stat.label))]
    fitting = [stat for stat in stats if _fits(_words(label), _words(stat.label))]
    return listed or exact[:1] or (fitting if len(fitting) == 1 else [])


@lru_cache(maxsize=1024)
def _words(label: str) -> tuple[str, ...]:
    return tuple(word for word in map(fold, re.findall(r"\w+", label)) if word not in _FILLERS)


@lru_cache(maxsize=4096)
def _fits(typed: tuple[str, ...], own: tuple[str, ...]) -> bool:
    """`Fort`, `Save vs death` or `P&P`."""
    if len(typed) > 1 and typed == tuple(word[:1] for word in own):
        return True
    begins = (len(word) > 2 and any(each.startswith(word) for each in own) for word in typed)
    return bool(typed) and all(begins)
