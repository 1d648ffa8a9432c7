"""Which of the things that can be found are meant by a few letters."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from mlt_desk.rules import fold

_MOST_OF_A_KIND = 8
_WORD = re.compile(r"[^\s\-–/(]+")


class Findable(NamedTuple):
    kind: str
    title: str
    open: Callable[[], object]
    about: str | Callable[[], str] = ""
    """A function, where it is costly: only the few that are shown are asked."""
    also: str = ""
    """Other words that find it: an item's owner, a procedure's summary."""
    keys: str = ""
    """Its shortcut."""
    minor: bool = False
    """Whether it is one of hundreds, and yields to anything else that has the typed words."""

    @property
    def description(self) -> str:
        return self.about() if callable(self.about) else self.about


@lru_cache(maxsize=16_384)
def _words(text: str) -> str:
    """Folded, each after a space, so that ` spe` is found only at the start of one."""
    return "".join(f" {word}" for word in map(fold, _WORD.findall(text)) if word)


def _title_rank(typed: str, title: str) -> int | None:
    """Lower is better."""
    words, starts = _words(title), typed.split()
    if words.startswith(typed):
        return 0 if words == typed else 1
    if all(f" {start}" in words for start in starts):
        return 2
    letters = "".join(starts)
    if len(letters) > 1 and "".join(word[0] for word in words.split()).startswith(letters):
        return 3
    return 4 if len(letters) > 2 and letters in words.replace(" ", "") else None


def best_matches(things: Sequence[Findable], text: str) -> list[Findable]:
    """The best first, and equals in the order given. Four hundred spears crowd nothing out."""
    typed = _words(text)
    if not typed:
        return []
    starts = [f" {start}" for start in typed.split()]
    ranks = {title: _title_rank(typed, title) for title in {each.title for each in things}}
    ranked = []
    for thing in things:
        rank = ranks[thing.title]
        if rank is None and thing.also:
            words = _words(thing.title) + _words(thing.also)
            rank = 5 if all(start in words for start in starts) else None
        if rank is not None:
            ranked.append((rank + 2.5 * thing.minor, thing))
    found, taken = [], Counter[str]()
    for _, thing in sorted(ranked, key=lambda pair: pair[0]):
        taken[thing.kind] += 1
        if taken[thing.kind] <= _MOST_OF_A_KIND:
            found.append(thing)
    return found
