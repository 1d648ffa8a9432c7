"""Pointing to a member or a container by name. `Mule #2` is the second of that name."""

import re
from collections import Counter
from collections.abc import Iterable

from mlt_desk.text import fold

NOTHING = re.compile(r"[-–—−?]+|n/a|none|\(none\)", re.IGNORECASE)
"""What people write in a cell that they mean to be empty."""


def references(named: Iterable[tuple[str, str]]) -> dict[str, str]:
    """For each pair of an id and a name, the text that points to it alone."""
    named = list(named)
    totals = Counter(_key(name) for _, name in named)
    seen: Counter[str] = Counter()
    texts = {}
    for key, name in named:
        seen[_key(name)] += 1
        numbered = totals[_key(name)] > 1 or NOTHING.fullmatch(name.strip())
        texts[key] = f"{name} #{seen[_key(name)]}" if numbered else name
    return texts


class NameIndex:
    """Finds the ids that a text may point to."""

    def __init__(self, named: Iterable[tuple[str, str]]) -> None:
        self._named: dict[str, list[tuple[str, str]]] = {}
        for key, name in named:
            self._named.setdefault(_key(name), []).append((key, name))

    def find(self, text: str) -> list[str]:
        alike = self._named.get(_key(text), [])
        if exact := [key for key, name in alike if name == text]:
            return exact
        if numbered := re.fullmatch(r"(.*) #([1-9]\d{0,5})", text, re.DOTALL):
            place = int(numbered[2])
            alike = self._named.get(_key(numbered[1]), [])[place - 1 : place] or alike
        return [key for key, _ in alike]


def _key(name: str) -> str:
    return fold(name) or name.strip()
