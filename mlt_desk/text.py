"""Matching names as people type them, and wording lists and counts."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_NOT_A_LETTER = re.compile(r"[\W_]+")
_BRITISH = re.compile(r"(?<=arm|col|hon|fav)our|(?<=special)ity|(?<=defen)ce")
_AMERICAN = {"our": "or", "ity": "ty", "ce": "se"}


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """A key that is equal for spellings that differ in case, spacing, accents or dialect."""
    letters = _NOT_A_LETTER.sub(
        "", unicodedata.normalize("NFKD", text).casefold().replace("&", "and")
    )
    return _BRITISH.sub(lambda found: _AMERICAN[found[0]], letters)


def closest(text: str, candidates: Iterable[str]) -> str | None:
    """The candidate that `text` is probably a slip for."""
    from rapidfuzz import fuzz, process

    found = process.extractOne(
        text, list(candidates), scorer=fuzz.ratio, processor=fold, score_cutoff=70
    )
    return found[0] if found else None


def did_you_mean(text: str, candidates: Iterable[str]) -> str:
    """A sentence to append to a message, or nothing."""
    guess = closest(text, candidates)
    return f" Did you mean “{guess}”?" if guess else ""


def listed(words: Iterable[str], last: str = "and") -> str:
    """`a, b and c`."""
    *head, tail = list(words) or [""]
    return f"{', '.join(head)} {last} {tail}" if head else tail


def counted(number: int, singular: str, plural: str = "") -> str:
    """`1 day`, `3 days`."""
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"


def dotted(*words: str) -> str:
    """`a · b`, leaving out what is empty."""
    return " · ".join(word for word in words if word)


def capital(words: str) -> str:
    """With a capital first letter, and the rest as it is."""
    return words[:1].upper() + words[1:]


def lowered(words: str) -> str:
    """A name as it stands within a sentence. One with further capitals, as Green Men, is kept."""
    return (
        words
        if " " in words and words.istitle() and words.split()[1].istitle()
        else words[:1].lower() + words[1:]
    )


def abridged(words: Iterable[str], most: int, rest: str = "{} more") -> list[str]:
    """At most so many entries. If some are left out, the last is `rest` with their number."""
    kept = list(words)
    if len(kept) > most:
        kept[most - 1 :] = [rest.format(f"{len(kept) - most + 1:,}")]
    return kept
