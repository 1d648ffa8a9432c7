"""Dividing a typed list of gear into its pieces."""

import re
from collections.abc import Callable

from mlt_desk.errors import BadInput
from mlt_desk.party import Currency
from mlt_desk.party.limits import LONGEST_NAME
from mlt_desk.reading import vocabulary as words_for
from mlt_desk.reading.counts import take_count
from mlt_desk.reading.entries import BONUS, DAYS, FEET, PLACE_WORDS, GearEntry
from mlt_desk.reading.limits import MOST_ENTRIES, check_cell_length
from mlt_desk.reading.sums import coins_in
from mlt_desk.reading.things import Things
from mlt_desk.reading.words import key_of, words_of
from mlt_desk.rules.roster import QUOTED, split_list
from mlt_desk.text import fold

_SQUARE = re.compile(rf"{QUOTED}|\[([^\[\]]*)\]")
_BULLET = re.compile(r"(?i)\A(?:[-*•·–]\s+|•|and\s+|&\s+)")
_HEADED = re.compile(r"(?is)(?:(?:in|on) )?([^\W\d][^:,()\"]{0,60}):\s*(.*[^\W\dx].*)")
_LOOK_BACK = 100


class ListDivider:
    def __init__(
        self, things: Things, currency: Currency, take_apart: Callable[[str], GearEntry]
    ) -> None:
        self.things, self._currency, self._take_apart = things, currency, take_apart

    def pieces(self, text: str) -> list[str]:
        """Commas divide entries, but for those in `Rations, iron` and `rope, 50'`."""
        text = _SQUARE.sub(lambda found: found[0] if found[1] is None else f"({found[1]})", text)
        if len(split_list(text)) > MOST_ENTRIES:
            raise BadInput(f"it has more than {MOST_ENTRIES:,} entries")
        pieces: list[str] = []
        for chunk in split_list(text, lambda chunk: True):
            check_cell_length(chunk, "an entry")
            before, after, chunk = self._headed(_BULLET.sub("", chunk), pieces)
            parts = self._joined([_BULLET.sub("", part) for part in split_list(chunk)])
            pieces += [*before, *(p if coins_in(self._currency, p) else p + after for p in parts)]
        return pieces

    def _headed(self, chunk: str, earlier: list[str]) -> tuple[list[str], str, str]:
        """For `Backpack: rope, oil`: the holder, what to add to each entry, and the list."""
        found = _HEADED.fullmatch(chunk)
        if not found or self.things.named(chunk[:LONGEST_NAME]):
            return [], "", chunk
        label, match = found[1].strip(), self.things.match(found[1])
        if match and match.sure and match.thing.kind in ("container", "livestock"):
            listed = key_of(label) in map(key_of, earlier[-_LOOK_BACK:])
            return [] if listed else [label], f" (in {label})", found[2]
        if fold(label) in PLACE_WORDS:
            return [], f" ({label})", found[2]
        return [], "", found[2] if key_of(label) in words_for.HEADINGS else chunk

    def _joined(self, parts: list[str]) -> list[str]:
        pieces: list[str] = []
        at = 0
        while at < len(parts):
            spans = range(min(3, len(parts) - at), 1, -1)
            span = next((n for n in spans if self._is_one_name(parts[at : at + n])), 1)
            part = ", ".join(parts[at : at + span])
            at += span
            bare = self._bare(part)
            only_describes = self._only_describes(bare)
            ends = at == len(parts) or fold(parts[at]) in PLACE_WORDS
            measures = DAYS.fullmatch(part) or FEET.fullmatch(part) or BONUS.fullmatch(part)
            if pieces and (
                measures
                or fold(part) in PLACE_WORDS
                or (only_describes and (ends or self._picks(bare, pieces[-1])))
            ):
                before, _, after = part.partition(bare)
                count = take_count(f"{before}_{after}").number if bare != part else None
                pieces[-1] += f" ({bare}, {count})" if count else f" ({part})"
            elif only_describes and at < len(parts) and len(part) < LONGEST_NAME:
                parts[at] = f"{part} {parts[at]}"
            else:
                pieces.append(part)
        return pieces

    def _bare(self, text: str) -> str:
        return take_count(text).name if len(text) <= LONGEST_NAME else text

    def _only_describes(self, text: str) -> bool:
        known = words_for.CONDITIONS | words_for.SIZES | words_for.LOOKS | words_for.MATERIALS
        words = words_of(text[:LONGEST_NAME]) if text[:1].isalpha() else ()
        plain = all(word.stem in known and not word.plural for word in words)
        return bool(words) and plain and not self.things.named(text)

    def _picks(self, word: str, piece: str) -> bool:
        """Whether the word says which kind of the piece is meant: `dagger, silver`."""
        return bool(self.things.named(f"{word} {self._bare(piece)}"))

    def _is_one_name(self, parts: list[str]) -> bool:
        entry = self._take_apart(", ".join(parts))
        if entry.thing is None or "," not in entry.name:
            return False
        return "," in entry.thing.name or not all(self._take_apart(part).thing for part in parts)
