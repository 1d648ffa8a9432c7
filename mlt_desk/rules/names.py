"""Names that no other member of the party has."""

from collections.abc import Sequence
from itertools import count
from string import Formatter

from pydantic import Field

from mlt_desk.rules.draft import Draft
from mlt_desk.rules.tables import Row, TableSpec

_TRIES = 12


class WordList(Row):
    words: tuple[str, ...] = Field(min_length=1)


NAMES = TableSpec("names", WordList, fixed=True)


def name_from_pattern(draft: Draft, pattern: str) -> str:
    """`{men} of {places}`, with a word from each of those lists."""
    lists, choice = draft.ruleset.rules[NAMES], draft.dice.random.choice
    pieces = Formatter().parse(pattern)
    return "".join(text + (choice(lists[key].words) if key else "") for text, key, _, _ in pieces)


def unused_name(draft: Draft, patterns: Sequence[str]) -> str:
    """From the first pattern that still has a name to spare."""
    # At one table, even a shared first name or surname confuses.
    few = len(draft.names) < 3 * _TRIES
    taken = {word for name in draft.names for word in _ends(name)} if few else set()
    for pattern in patterns:
        for _ in range(_TRIES):
            name = name_from_pattern(draft, pattern)
            if name not in draft.names and taken.isdisjoint(_ends(name)):
                return name
    numbered = (f"{name} {number}" for number in count(len(draft.names)))
    return next(each for each in numbered if each not in draft.names)


def _ends(name: str) -> list[str]:
    words = name.split()
    return words[:1] + words[-1:]
