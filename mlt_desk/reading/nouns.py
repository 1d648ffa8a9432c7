"""Finding a known thing inside a description, by its head noun."""

from collections.abc import Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar

from mlt_desk.reading import vocabulary
from mlt_desk.reading.words import Word, head_phrase, key_of, spelt_out, words_of

T = TypeVar("T")
_LONGEST_NAME = 8
"""In words."""


class Found(NamedTuple, Generic[T]):
    thing: T
    name: str
    """The one of its names that was found."""
    before: tuple[Word, ...] = ()
    """The words before the noun that are no part of that name."""
    after: tuple[Word, ...] = ()
    rival: T | None = None
    """Another thing that the words fit as well."""


class NounIndex(Generic[T]):
    """Things by their names. A thing's first name is its own, and wins over another's alias."""

    def __init__(self, things: Iterable[tuple[T, Sequence[str]]]) -> None:
        things = list(things)
        aliases = [(thing, name) for thing, names in things for name in names[1:]]
        named = aliases + [(thing, names[0]) for thing, names in things]
        self._by_key = {key_of(name): Found(thing, name) for thing, name in named}
        self._by_key.pop("", None)
        self._by_noun: dict[str, list[tuple[set[str], Found[T]]]] = {}
        for found in self._by_key.values():
            words = words_of(spelt_out(found.name))
            if head_phrase(words) == words and not {",", "("} & set(found.name):
                stems = {word.stem for word in words}
                self._by_noun.setdefault(words[-1].stem, []).append((stems, found))

    def named(self, text: str) -> Found[T] | None:
        """By the whole text, in the singular or the plural."""
        return self._by_key.get(key_of(text))

    def find(self, words: tuple[Word, ...]) -> Found[T] | None:
        """`old dented chain mail` ends in a name, and `large treasure sack` has one spread out."""
        phrase = head_phrase(words)
        # A name may run past a link, as `Ring of Protection` does.
        for end in range(min(len(words), len(phrase) + _LONGEST_NAME), len(phrase), -1):
            whole = end == len(words) or words[end].stem in vocabulary.LINKS
            if whole and (found := self._ending(words[:end], len(phrase))):
                return found._replace(after=words[end:])
        found = self._spread(phrase, self._ending(phrase, len(phrase))) if phrase else None
        return found and found._replace(after=words[len(phrase) :])

    def _ending(self, words: tuple[Word, ...], starts_before: int) -> Found[T] | None:
        for start in range(max(0, len(words) - _LONGEST_NAME), starts_before):
            if found := self._by_key.get("".join(word.stem for word in words[start:])):
                return found._replace(before=words[:start])
        return None

    def _spread(self, phrase: tuple[Word, ...], best: Found[T] | None) -> Found[T] | None:
        stems = {word.stem for word in phrase}
        for needed, found in self._by_noun.get(phrase[-1].stem, ()):
            if needed <= stems and not (best and best.thing == found.thing):
                left = tuple(word for word in phrase if word.stem not in needed)
                if best is None or len(left) < len(best.before):
                    best = found._replace(before=left)
                elif len(left) == len(best.before):
                    best = best._replace(rival=found.thing)
        return best
