"""What a ruleset needs to read and write its own columns of a roster."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from mlt_desk.errors import BadInput
from mlt_desk.text import did_you_mean, fold

QUOTED = r'(?<!\d)"[^"]*"'  # After a digit, the mark means inches.
# An atomic group: before Python 3.11.5, `*+` after a group matches wrongly.
BRACKETED = rf"\((?>(?:{QUOTED}|\([^()]*\)|[^()])*)\)"
_BY_SEMICOLON = re.compile(rf"(?:{QUOTED}|{BRACKETED}|[^;\n])+")
_BY_COMMA = re.compile(rf"(?:{QUOTED}|{BRACKETED}|[^,]|(?<=\d),(?=\d{{3}}\b))+")
_RANK = re.compile(
    r"(?:(?<!\s)\s++(?:[x×]\s*|rank\s+)?|(?=[+])|(?<=\w)[-:×](?=\d))([+−-]?\d{1,4}|I{1,3}|IV|V)$",
    re.IGNORECASE,
)
_WHOLE_NUMBER = re.compile(
    r"([+−–-]?)\s*(\d{1,3}(?:[,'’\s]\d{3})+|\d{1,18})(?:[.,]0{1,2})?"
    r"(?:st|nd|rd|th|\s*(?:men|years|xp|hp|"  # 3rd, 20 men
    r"\((?:[+−–-]\d|0|[–—-])\))|\s[+−–-]\d)?",  # 16 (+2), 16 +2
    re.IGNORECASE,
)
_COUNTED = re.compile(
    r"(?:(?P<before>\d{1,6})\s*[x×]?\s)?(?P<kind>.+?)(?:\s(?:[x×]\s?|\()(?P<after>\d{1,6})\)?)?",
    re.DOTALL | re.IGNORECASE,
)
LEVEL_MARK = re.compile(
    r"(?i)\b(?:(?:level|lvl|lv|l)\.?[ -]?(\d{1,3})|(\d{1,3})(?:st|nd|rd|th)?[ -](?:level|lvl))\b"
)
"""`L7`, `Level 3`, `3rd level`."""
_LEVEL_LAST = re.compile(r"(?s)(.*[^\W\d])(?:[ ,:-]{1,3}(\d{1,2})| ?\((\d{1,2})\)|(\d{1,2}))")
_COUNTS_AS = re.compile(r"(?is)(.*\S) ?\(counts as:? (.+)\)")
_ROMAN = {"I": 1, "II": 2, "III": 3, "IV": 4, "V": 5}


class RosterColumn(NamedTuple):
    header: str
    aliases: tuple[str, ...] = ()


class CellError(BadInput):
    """A cell that cannot be read. The import adds its row to the message."""

    def __init__(self, header: str, reason: str) -> None:
        super().__init__(reason)
        self.header = header


class Entry(NamedTuple):
    """One entry of a list: `Knowledge (philosophy) 2`."""

    name: str
    detail: str = ""
    rank: int | None = None

    @property
    def text(self) -> str:
        detail = f" ({self.detail})" if self.detail else ""
        rank = "" if self.rank is None else f" {self.rank}"
        return quoted(self.name) + detail + rank


def quoted(name: str) -> str:
    """The name, in quotes if a list would otherwise split it or read a rank or detail in it."""
    odd = re.search(r'[;,()"\n]', name) or _RANK.search(name)
    return '"' + name.replace('"', '""') + '"' if odd else name


def unquoted(text: str) -> str:
    whole = len(text) > 1 and text[0] == text[-1] == '"'
    return text[1:-1].replace('""', '"') if whole else text


def split_list(text: str, known: Callable[[str], object] = lambda piece: False) -> list[str]:
    """Split at semicolons and commas, but not in brackets, in quotes or in a `known` name."""
    pieces = []
    for chunk in _BY_SEMICOLON.findall(text):
        pieces += [chunk] if known(chunk.strip()) else _BY_COMMA.findall(chunk)
    return [piece.strip() for piece in pieces if piece.strip()]


def parse_entry(text: str) -> Entry:
    text, rank = _without_rank(text)
    detail = ""
    if found := text.endswith(")") and re.fullmatch(r'(?s)(".*"\s*|.+?)\((.*)\)', text):
        text, detail = found[1].rstrip(), found[2].strip()
        if rank is None:
            text, rank = _without_rank(text)
        if rank is None and (alone := _without_rank(f"_ {detail}"))[0] == "_":  # Healing (3)
            detail, rank = "", alone[1]
    return Entry(unquoted(text), detail, rank)


def _without_rank(text: str) -> tuple[str, int | None]:
    found = _RANK.search(text)
    if not found or not found.start():
        return text, None
    rank = _ROMAN.get(found[1].upper()) or int(found[1].replace("−", "-"))
    return text[: found.start()].rstrip(" :"), rank


class UnknownClass(NamedTuple):
    """A class that the rules lack, which the GM may count as one of the `known`."""

    name: str
    known: tuple[str, ...]

    @property
    def key(self) -> str:
        """Under which a party's `readings` has the answer."""
        return f"class:{fold(self.name)}"


class RosterRow:
    """One member's cells, by the headers that the ruleset declared."""

    def __init__(
        self, cells: Mapping[str, str], corrections: Mapping[str, str] | None = None
    ) -> None:
        self.cells, self._corrections = cells, corrections or {}
        self.unknown_class: UnknownClass | None = None
        self.remarks: list[tuple[str, str]] = []
        """The header and a sentence for each thing that was not recognised."""

    def text(self, header: str) -> str:
        return self.cells.get(header, "").strip()

    def number(self, header: str, low: int, high: int) -> int | None:
        """A whole number, or None for an empty cell."""
        text = self.text(header)
        if not text:
            return None
        level = LEVEL_MARK.fullmatch(text) if header == "Level" else None
        found = _WHOLE_NUMBER.fullmatch(level[1] or level[2] if level else text)
        if not found:
            raise CellError(header, f"“{text}” is not a whole number")
        number = int(re.sub(r"\D", "", found[2])) * (-1 if found[1] in ("-", "−", "–") else 1)
        if not low <= number <= high:
            raise CellError(header, f"{number} is not between {low:,} and {high:,}")
        return number

    def class_and_level(
        self, is_class: Callable[[str], object], low: int, high: int
    ) -> tuple[str, int | None]:
        """The Class cell less its level, as in `L7 Cleric` or `Thief 2`, and the row's level."""
        text, level = " ".join(self.text("Class").split()), self.number("Level", low, high)
        if is_class(text):
            return text, level
        if mark := LEVEL_MARK.search(text):
            name, own = text[: mark.start()] + text[mark.end() :], mark[1] or mark[2]
        elif last := _LEVEL_LAST.fullmatch(text):
            name, own = last[1], last[2] or last[3] or last[4]
        else:
            return text, level
        if level is None:
            level = RosterRow({"Class": own}).number("Class", low, high)
        elif level != int(own):
            self.remarks.append(("Class", f"It says level {own}, but the Level of {level} stands."))
        return " ".join(name.replace("()", "").split()).strip(" ,:-"), level

    def counted_class(self, name: str, known: Iterable[str]) -> tuple[str, str]:
        """For a class that the rules lack: its own name, and that of the one that it counts as.

        That is from `Priestess (counts as Cleric)` or from the GM, and is empty if neither says.
        """
        if found := _COUNTS_AS.fullmatch(name):
            return unquoted(found[1]), found[2]
        self.unknown_class = unknown = UnknownClass(name, tuple(known))
        chosen = self._corrections.get(unknown.key, "")
        return name, chosen if chosen in unknown.known else ""

    def entries(self, header: str) -> list[Entry]:
        return [parse_entry(piece) for piece in split_list(self.text(header))]

    def group(self) -> tuple[str, int | None]:
        """The kind and number in `20 slingers` or `Mule x3`, under Class or else as the name."""
        found = _COUNTED.fullmatch(self.text("Class") or self.text("Name"))
        number = found and (found["before"] or found["after"])
        return found["kind"] if found else "", int(number) if number else None

    def group_size(self, count: int) -> int:
        """How many a row of one kind stands for, where its Count column gave `count`."""
        number = self.group()[1]
        if self.text("Count") and self.text("Class") and number not in (None, count):
            raise CellError("Count", f"it is {count}, but the class is “{self.text('Class')}”")
        return count if self.text("Count") or number is None else number

    def unrecognised(self, header: str, text: str, candidates: Iterable[str] = ()) -> None:
        """Report a name that the rules do not have. The caller still keeps it."""
        self.remarks.append((header, f"“{text}” is not known.{did_you_mean(text, candidates)}"))
