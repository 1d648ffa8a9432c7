"""One entry of gear taken apart: its name, its count and the words in its brackets."""

import re
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from mlt_desk.party import Place
from mlt_desk.party.limits import LONGEST_NAME
from mlt_desk.reading.counts import NUMBER, NUMBER_WORD, whole_number
from mlt_desk.reading.sums import Worth, take_worth
from mlt_desk.reading.vocabulary import BUNDLES, LOTS, PORTIONS, VESSELS
from mlt_desk.reading.words import key_of
from mlt_desk.rules import Ruleset, Ware
from mlt_desk.rules.roster import BRACKETED, QUOTED, split_list, unquoted
from mlt_desk.text import fold

GM_NOTE = re.compile(
    r"\b(?:(?:gm|dm|judge|secret)(?:['’]?s)?[ _-]?notes?(?:\s*:|\s)|(?:gm|dm|secret)\s*:)\s*", re.I
)
"""What starts an item's secret note. A spelling that we missed would be printed."""
TRUTH = re.compile(r"\breally(?::\s*|\s+)", re.I)
"""What starts the entry for what an item really is, which is as secret."""
DAYS = re.compile(
    rf"(?i)(?:\bfor |(?<!\w)[x×] ?|(?<![\w/.]))(?<!half )"
    rf"(?P<number>\d{{1,6}}|an?(?= )|{NUMBER_WORD})[ -]?"
    r"(?:(?P<weeks>week|wk)|day)(?:['’]?s\b['’]?|\b)\.?(?: worth)?(?: of\b)?"
)
FEET = re.compile(
    r"(?i)(?<![\w.])(?P<number>\d{1,6})(?:['’′](?!\w)|[ -]?(?:ft\b\.?|foot\b|feet\b))"
    r"(?: (?:long|length|coil)\b)?(?: of\b)?"
)
BONUS = re.compile(r"(?:\+ ?|(?<!\S)[−–-])\d\b(?!['’′])")

_MOST_WORDS = 60
PLACE_WORDS: dict[str, Place] = {
    **dict.fromkeys(("worn", "wearing"), "worn"),
    **dict.fromkeys(("inhand", "hand", "held", "wielded"), "hand"),
    **dict.fromkeys(("stored", "instorage"), "stored"),
    "carried": "carried",
}
_ENCLOSED = re.compile(f"{QUOTED}|{BRACKETED}")
_PARTICULAR = re.compile(
    r"(?is)(in|on|counts as|used|weight|price|note|damage|armou?r|uses|effect)(?::\s*|\s+)(\S.*)"
)
_FRACTION = r"(?:\d{1,9} )?\d{1,9}/[1-9]\d{0,8}|\d{1,9}(?:\.\d{1,6})?"
_VULGAR = str.maketrans({"½": " 1/2", "⅓": " 1/3", "⅔": " 2/3", "⅙": " 1/6", "¼": " 1/4"})
_COUNT = re.compile(rf"(?i)(?:[x×]\s*|qty:? )?({NUMBER})\s*(?:[x×]|([^\W\d]+))?")


@dataclass
class GearEntry:
    written: str
    name: str
    thing: Ware | None = None
    guess: Ware | None = None
    """What it may be, where that is not sure."""
    key: str = ""
    """Equal for like entries, whatever their number."""
    corrected: bool = False
    count: int | None = None
    pieces: int | None = None
    """Arrows or days, where they are given outright."""
    left: int | None = None
    """What remains of the whole entry."""
    bare_number: int | None = None
    """The count, if it stood alone in brackets."""
    bundles: bool = False
    """Whether the count is said to be of bundles."""
    feet: int | None = None
    worth: Worth | None = None
    load: Fraction | None = None
    """The weight of the whole entry."""
    words: list[str] = field(default_factory=list)
    """Those in brackets that are not yet understood."""
    fields: dict[str, Any] = field(default_factory=dict)
    """Of the item."""
    place: Place | None = None
    inside: str = ""
    counts_as: str | None = None
    """Empty for one that is declared a custom item."""
    truth: str = ""

    def times(self, number: int | None) -> None:
        if number is not None:
            self.count = number if self.count is None else self.count * number

    def take_bracket(self) -> bool:
        """Move what is in brackets at the end of the name to `words`, if there is any."""
        *_, last = None, *_ENCLOSED.finditer(self.name)
        if not last or not last.start() or last.end() < len(self.name) or last[0][0] != "(":
            return False
        if len(self.words) >= _MOST_WORDS:
            return False
        self.name, words = self.name[: last.start()].rstrip(), split_list(last[0][1:-1])
        # A secret runs to the closing bracket, or a comma would leave half to be printed.
        for at, word in enumerate(words):
            if start := GM_NOTE.match(word):
                note = unquoted(", ".join([word[start.end() :], *words[at + 1 :]]))
                self.fields["gm_note"] = ", ".join(filter(None, (note, self.fields.get("gm_note"))))
                del words[at:]
                break
        self.words[:0] = words
        return True

    def take_days(self, text: str) -> bool:
        if found := DAYS.fullmatch(text):
            self.pieces = whole_number(found["number"]) * (7 if found["weeks"] else 1)
        return bool(found)

    def read_particulars(self, ruleset: Ruleset) -> None:
        """Take from `words` those that mean the same of any item, in any game."""
        self.words = [word for word in self.words if not self._understands(word, ruleset)]

    def _understands(self, word: str, ruleset: Ruleset) -> bool:
        found, count = _PARTICULAR.fullmatch(word), _COUNT.fullmatch(word)
        noun = key_of(count[2] or "") if count else ""
        if fold(word) in PLACE_WORDS and '"' not in word:
            self.place = PLACE_WORDS[fold(word)]
        elif fold(word) == "custom":
            self.counts_as = ""
        elif start := TRUTH.match(word):
            self.truth = unquoted(word[start.end() :])
        elif count and noun in ("left", "remaining"):
            self.left = whole_number(count[1])
        elif count and noun == "use":
            self.fields["uses"] = whole_number(count[1])
        elif count and (not noun or noun in BUNDLES | VESSELS | PORTIONS | LOTS):
            self.times(whole_number(count[1]))
            self.bundles |= noun in BUNDLES
            self.bare_number = whole_number(word) if word.isdecimal() else None
        elif (sum_of := take_worth(ruleset.currency, word)) and not sum_of.rest:
            self.worth = sum_of
        else:
            stated = found and self._take(found[1].lower(), unquoted(found[2]), ruleset)
            return stated or self._take_weight(word, ruleset.weight_unit)
        return True

    def _take(self, key: str, value: str, ruleset: Ruleset) -> bool:
        own = ruleset.own_items
        if key == "in" or (key == "on" and _is_a_carrier(ruleset, value)):
            self.inside = value
        elif key == "counts as":
            self.counts_as = value
        elif key == "note":
            self.fields[key] = value
        elif key == "damage" and own.damage_example and re.match(r"\d*d\d|[+−-]?\d+\Z", value):
            self.fields[key] = own.read_damage(value)
        elif key == "effect":
            self.fields["effects"] = (*self.fields.get("effects", ()), own.read_effect(value))
        elif key in ("used", "uses") and re.fullmatch(r"\d{1,7}", value):
            self.fields[key] = int(value)
        elif key in ("armour", "armor") and own.armour_label and re.fullmatch(r"\d{1,3}", value):
            self.fields["armour"] = int(value)
        elif key == "weight" and re.fullmatch(_FRACTION, value):
            self.fields[key] = _fraction(value)
        elif key == "price" and ruleset.currency.coins and re.search(r"\d", value):
            self.fields[key] = ruleset.currency.parse(value)
        else:
            return False
        return True

    def _take_weight(self, word: str, unit: str) -> bool:
        """`6 stone`, `1/6 st each`."""
        text = " ".join(word.translate(_VULGAR).split())
        found = re.fullmatch(rf"(?i)(?:weight:? |wt:? )?({_FRACTION}) ?(\w{{2,}})\.?( each)?", text)
        if not found or not unit.startswith(key_of(found[2]) or "?"):
            return False
        if found[3]:
            self.fields["weight"] = _fraction(found[1])
        else:
            self.load = _fraction(found[1])
        return True


def _is_a_carrier(ruleset: Ruleset, name: str) -> bool:
    animals = ruleset.shop.livestock.values()
    return any(
        key_of(name[:LONGEST_NAME]) in map(key_of, (each.name, *each.aliases)) for each in animals
    )


def _fraction(text: str) -> Fraction:
    return sum(map(Fraction, text.split()), Fraction(0))
