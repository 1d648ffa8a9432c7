"""A description as words that can be compared: folded, spelt out and singular."""

import re
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from mlt_desk.reading import vocabulary
from mlt_desk.text import fold

_WORD = re.compile(
    r"(?P<sign>\+|(?<![^\s(])[−–-])\s?\d+\b|[^\W_]+(?:-[^\W_]+)*(?P<owner>['’]s\b|(?<=s)['’])?|&"
)
_TWO_HANDED = re.compile(r"(?i)\b(?:(?:2|two)(?:[ -]?handed|-hand)|2-?hd?)\b")
_ONE_HANDED = re.compile(r"(?i)\b(?:(?:1|one)(?:[ -]?handed|-hand)|1-?hd?)\b")
_SINGULARS = tuple(
    (re.compile(plural + r"\Z", re.I), singular)
    for plural, singular in (
        (r"(?<=kni)ves", "fe"),
        (r"(?<=sta)ves", "ff"),
        (r"(?:(?<=thie)|(?<=loa)|(?<=shea)|(?<=[aoe]l)|(?<=scar)|(?<=dwar))ves", "f"),
        (r"(?<=\w[^\Waeiou])ies", "y"),
        (r"(?:(?<=ch)|(?<=sh)|(?<=ss)|(?<=[oi]x))es", ""),
        (r"(?<=\box)en", ""),
        (r"(?<=amphora)e", ""),
        (r"(?<=\w[^\Ws])s", ""),
    )
)
_ADJECTIVE = re.compile(r".{3,}(?:ed|ly)")
_OF_A_PEOPLE = re.compile(r".{2,}(?:an|ic|ish|ese|ern|ven)")
_PLAIN = vocabulary.CONDITIONS | vocabulary.MATERIALS | vocabulary.SIZES | vocabulary.LOOKS


class Word(NamedTuple):
    stem: str
    start: int
    end: int
    """Its place in the text."""
    plural: bool = False
    qualifies: bool = False
    """Whether its form shows that it only describes: `rust-free`, `priest's`."""

    @property
    def is_plain(self) -> bool:
        """Whether it tells of condition or looks, and so cannot make one thing another."""
        return self.qualifies or self.stem in _PLAIN or bool(_ADJECTIVE.fullmatch(self.stem))

    @property
    def describes(self) -> bool:
        return self.is_plain or bool(_OF_A_PEOPLE.fullmatch(self.stem))


def singular(word: str) -> str:
    for plural, ending in _SINGULARS:
        if plural.search(word):
            return plural.sub(ending, word)
    return word


def spelt_out(text: str) -> str:
    """With `2H` and `w/` in full, so that neither is taken for a count or a word."""
    text = _ONE_HANDED.sub("one-handed", _TWO_HANDED.sub("two-handed", text))
    return re.sub(r"(?i)\bw/\s*", "with ", text)


@lru_cache(maxsize=4096)
def words_of(text: str) -> tuple[Word, ...]:
    words: list[Word] = []
    for found in _WORD.finditer(text):
        written = fold(found[0].removesuffix(found["owner"] or "")) or "and"
        if found["sign"]:
            written = ("plus" if found["sign"] == "+" else "minus") + written
        stem = singular(written)
        qualifies = bool(found["owner"]) or "-" in found[0]
        word = Word(vocabulary.SPELLINGS.get(stem, stem), *found.span(), stem != written, qualifies)
        if word.stem in vocabulary.PARTS and words and words[-1].stem in vocabulary.MATERIALS:
            before = words.pop()
            word = Word(before.stem + word.stem, before.start, word.end, qualifies=True)
        if word.stem not in vocabulary.ARTICLES:
            words.append(word)
    return tuple(words)


def key_of(text: str) -> str:
    """Equal for `Chainmail` and `chain mails`, but not for `+1` and `-1`."""
    return "".join(word.stem for word in words_of(spelt_out(text)))


def head_phrase(words: tuple[Word, ...]) -> tuple[Word, ...]:
    """The words up to the thing's own noun: `steel shield` of `steel shield with a crest`."""
    return words[: next((at for at in range(1, len(words)) if _links(words, at)), len(words))]


def _links(words: tuple[Word, ...], at: int) -> bool:
    """A participle does too, if no noun follows it: `shield painted red`."""
    if words[at].stem in vocabulary.LINKS:
        return True
    if not words[at].stem.endswith("ed") or len(words[at].stem) < 6 or words[at - 1].describes:
        return False
    rest = takewhile(lambda word: word.stem not in vocabulary.LINKS, words[at + 1 : at + 6])
    return all(word.stem in vocabulary.AFTER_A_PARTICIPLE for word in rest)


def one_of(text: str) -> str:
    """`flask of oil` for `flasks of oil`."""
    phrase = head_phrase(words_of(text))
    if not phrase or not phrase[-1].plural or phrase[-1].qualifies:
        return text
    head = phrase[-1]
    return text[: head.start] + singular(text[head.start : head.end]) + text[head.end :]
