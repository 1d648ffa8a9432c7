"""Which of a game's wares or animals a description means, and whether that is sure."""

import re
from collections import Counter
from difflib import SequenceMatcher
from functools import cached_property
from typing import NamedTuple

from mlt_desk.reading import vocabulary as words_for
from mlt_desk.reading.nouns import Found, NounIndex
from mlt_desk.reading.words import Word, head_phrase, key_of, spelt_out, words_of
from mlt_desk.rules import Shop, Ware
from mlt_desk.text import closest

ARMS = ("weapon", "armour", "shield")
SUPPLIES = ("food", "water", "fodder")
_SHORTEST_ENDING = 3
_LIKENESS = 0.82
_BONUS = re.compile(r"[+−-]\d$")


class Match(NamedTuple):
    thing: Ware
    sure: bool
    before: tuple[Word, ...] = ()
    """The describing words before its noun."""


class Things:
    def __init__(self, shop: Shop) -> None:
        self._shop = shop
        self._guesses: dict[str, Ware | None] = {}

    @cached_property
    def by_id(self) -> dict[str, Ware]:
        return {**self._shop.livestock, **self._shop.wares}

    @cached_property
    def _index(self) -> NounIndex[Ware]:
        wares = self.by_id.values()
        return NounIndex((ware, (ware.name, *ware.aliases, ware.title)) for ware in wares)

    @cached_property
    def _common_index(self) -> NounIndex[Ware]:
        wares = (ware for ware in self.by_id.values() if not ware.rare)
        return NounIndex((ware, (ware.name, *ware.aliases, ware.title)) for ware in wares)

    @cached_property
    def _own_nouns(self) -> Counter[str]:
        names = (words_of(ware.name) for ware in self.by_id.values() if ware.kind in ARMS)
        return Counter(words[-1].stem for words in names if words)

    def named(self, text: str) -> Ware | None:
        """By a whole name. `Scales` are not the armour called `Scale`."""
        if found := self._index.named(text):
            match = self._judged(found, words_of(spelt_out(text)))
            return match.thing if match.sure else None
        return self._shop.wares.get(text.lower())

    def match(self, text: str) -> Match | None:
        words = words_of(spelt_out(text))
        found, phrase = self._index.find(words), head_phrase(words)
        if found and found.thing.rare and found.before and _BONUS.search(found.name):
            found = self._common_index.find(words)  # A `short sword +2` is no `Sword +2`.
        if len(phrase) > 1 and not (found and self._judged(found, words).sure):
            last = phrase[-1].stem
            inner = self._index.find(phrase[:-1] + words[len(phrase) :])
            kind = inner.thing.kind if inner else ""
            if inner and last in words_for.GARMENTS and kind == "armour":
                return self._judged(inner, words, as_armour=True)
            if last in ("flask", "vial") and kind == "gear":
                found = inner
        return found and self._judged(found, words)

    def guess(self, text: str) -> Ware | None:
        """What it may be a slip for, or a compound of: `Dager`, `warspear`."""
        if text not in self._guesses:
            names = {thing.name: thing for thing in self.by_id.values()}
            phrase = head_phrase(words_of(text))
            noun = phrase[-1].stem if phrase else ""
            endings = (noun[at:] for at in range(_SHORTEST_ENDING, len(noun) - _SHORTEST_ENDING))
            like = closest(text, names)
            # Only a letter or two may differ: a `chess set` is no slip for `Cheese`.
            slip = like and SequenceMatcher(None, key_of(like), key_of(text)).ratio() > _LIKENESS
            compounds = filter(None, map(self.named, endings))
            self._guesses[text] = names[like] if like and slip else next(compounds, None)
        return self._guesses[text]

    def _judged(
        self, found: Found[Ware], words: tuple[Word, ...], *, as_armour: bool = False
    ) -> Match:
        stems = {word.stem for word in found.before}
        doubted = (
            found.rival is not None
            or not stems.isdisjoint(words_for.IMITATIONS | words_for.SPOILT)
            or self._is_another_size(found, stems)
        )
        if found.thing.kind == "livestock":
            lifeless = stems & words_for.LIFELESS
            sure = not lifeless and all(word.describes for word in found.before)
        else:
            sure = as_armour or self._is_sure(found, found.thing, words)
        return Match(found.thing, sure and not doubted, found.before)

    def _is_another_size(self, found: Found[Ware], stems: set[str]) -> bool:
        own = {word.stem for word in words_of(found.thing.name)}
        sizes = own & {"small", "medium", "large", "light", "heavy"}
        return bool(sizes and (stems & (words_for.SIZES - {"long", "short"})) - sizes)

    def _is_sure(self, found: Found[Ware], ware: Ware, words: tuple[Word, ...]) -> bool:
        name, stems = words_of(found.name), {word.stem for word in found.before}
        noun, bare = name[-1].stem, len(name) == 1
        of_something = bool(found.after) and found.after[0].stem in ("of", "for")
        if bare and noun in words_for.AMBIGUOUS:
            if ware.kind == "armour":
                several = head_phrase(words)[-1].plural and not name[-1].plural
                metals = {"steel", "bronze"} if noun != "chain" else set()
                return not (several or of_something or stems - words_for.CONDITIONS - metals)
            if of_something or not all(word.describes for word in found.before):
                return False
        if is_bundle(ware) and any(stem.isdigit() for stem in stems):
            return False  # An amount that was not understood.
        if ware.kind == "ammunition":
            return "empty" not in stems
        if ware.kind not in ARMS:
            return True
        if "twohanded" in stems or (noun in words_for.BLADES and stems & {"wood", "wooden"}):
            return False
        # A bare `bow` stands for the commonest. An unknown word before it may mean another.
        stands_in = (
            bare
            and found.name != ware.name
            and self._own_nouns[noun] > (noun == words_of(ware.name)[-1].stem)
        )
        return not stands_in or all(word.is_plain for word in found.before)


def is_bundle(ware: Ware) -> bool:
    """Whether it is several pieces sold together, as torches are. A sling or a wand is not."""
    if ware.bundle == 1 or ware.kind in SUPPLIES:
        return ware.bundle > 1
    own = words_of(ware.name)
    plural = {word.stem for word in own if word.plural}
    uses = {word.stem for word in words_of(ware.use_words[0])} if ware.use_words else plural
    return not plural.isdisjoint(uses) and any(
        word.plural or word.stem in words_for.BUNDLES for word in head_phrase(own)
    )


def counts_singly(ware: Ware, written: str) -> bool:
    """Whether a number beside this name counts pieces: `Bolts`, but not `Case with 20 bolts`."""
    stems = {word.stem for word in words_of(written)}
    return is_bundle(ware) and stems.isdisjoint({*words_for.BUNDLES, "week", str(ware.bundle)})
