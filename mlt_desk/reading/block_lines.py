"""One line of a stat block as labels and their values: `STR 9, hp 6; Gear: rope, sack`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from mlt_desk.rules import RosterColumn
from mlt_desk.rules.roster import LEVEL_MARK
from mlt_desk.text import fold

NOTES = ("Notes", "GM Notes", "Background")
FIGURE_WORDS = (
    *("AC", "Armour class", "Armor class", "Move", "Movement", "Mv", "Speed", "Init", "Initiative"),
    *("Attack", "Attacks", "Attack throw", "Att", "AT", "#AT", "Damage", "Dmg", "HD", "Morale"),
    *("ML", "Save", "Saves", "Saving throws", "SV", "Encumbrance", "Enc", "Special", "Pace"),
)
"""Labels that no roster has a column for. They end a list that runs on in the same line."""
_FIGURE_KEYS = set(map(fold, FIGURE_WORDS))
_ALSO = {
    "Equipment": (
        "Weapons",
        "Weapon",
        "Arms",
        "Armour",
        "Armor",
        "Equip",
        "Eq",
        "Magic items",
        "Baggage",
    ),
    "Money": ("Gold", "Treasure", "In safe keeping"),
    "Alignment": ("AL", "Align"),
    "Leader": ("Henchwoman of", "Retainer of", "Hireling of", "Henchman to"),
}
_NOT_LABELS = ("Member", "Type", "Qty", "Quantity", "Count", "Share")
"""In running text these are mostly other words, unless a colon follows."""
_BEFORE_A_WORD = ("AL", "SV", "Alignment")
"""These need no colon, though their value is no number."""
_LISTS = ("Equipment", "Money", "Purse", *NOTES)
_FIGURE = (
    r"[+−–-]?\d[\d,]{0,15}(?<!,)(?:d\d{1,4}(?:[+−-]\d{1,3})?)?(?:\.\d+)?(?:st|nd|rd|th)?[+%'’′]?"
)
_NUMBER = re.compile(
    rf"{_FIGURE}(?: ?ft\b\.?)?(?: ?(?:/|of) ?{_FIGURE}){{0,9}}(?: [+−–-]\d\b)?"
    r"(?: ?\([^()]{0,200}\))?(?!\w)"
)
_GAP = re.compile(r"(?:[\s,;:.|·•/)(]|[–—-](?!\d))*")
_WORDS = r"[^\W\d][^\s\d:,;|()]{0,25}(?: [^\s\d:,;|()]{1,25}){0,3}"
_ANY_LABEL = re.compile(rf"({_WORDS}) ?(?::\s*|\s(?=[+−–-]?\d))")
_FREE = re.compile(r"(?:\([^()]{0,200}\)|[^,;|·•\t()])+")
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_INITIALS = re.compile(r"(?<!\w)(?:[A-Za-z]{1,3}[ :]{0,2}[+-]?\d{1,2}\b[,;/ ]{0,3}){6}")
_LONGEST_CLASS = 5
"""In words."""


class Labelled(NamedTuple):
    label: str
    """A roster's header if `known`; otherwise as it was written, or empty for loose words."""
    value: str
    known: bool = False
    colon: bool = False
    """Whether one follows a label that is not known, which is then no class with its level."""


class Labels:
    def __init__(self, columns: Sequence[RosterColumn]) -> None:
        names = {
            name: column.header
            for column in columns
            for name in (*_ALSO.get(column.header, ()), *column.aliases, column.header)
        }
        self._headers: Mapping[str, str] = {fold(name): header for name, header in names.items()}
        self._scores = [each.header for each in columns if len(each.header) == 3 and each.aliases]
        anything = _either([*names, *FIGURE_WORDS])
        single = [n for n, header in names.items() if not is_list(header) and n not in _NOT_LABELS]
        before_a_number = rf"(?:{_either([*single, *FIGURE_WORDS])})\.? ?(?=[+−–-]?\d)"
        ties = [name for name in names if name.lower().endswith((" of", " by", " to"))]
        tie = _either([*ties, *(word for word in _BEFORE_A_WORD if self.is_label(word))])
        with_colon = rf"(?:{anything})(?: (?:and|&) \w+)?(?: ?\(\w+\))?\.? ?[:=]"
        self._known = re.compile(rf"(?i)(?:{with_colon}|{before_a_number}|(?:{tie}) )\s*")
        self._number_first = re.compile(r"(?i)(\d[\d,]{0,15}(?:/\d{1,6})?) ?(hp|xp|hit points)\b")
        ends_notes = rf"(?<=[,;.|\s]){with_colon}"
        self._ends = {
            "notes": re.compile(rf"(?i){ends_notes}"),
            "list": re.compile(
                rf"(?i){ends_notes}|(?<=[,;.|\t]) ?{before_a_number}(?!\d+\w*:)|(?<=\. ){_WORDS}:"
            ),
            "single": re.compile(rf"(?i){ends_notes}|(?<=\s){before_a_number}|[,;|·•\t]|\s\s"),
        }

    def header(self, label: str) -> str:
        """The roster's header for a label, or nothing."""
        label = re.sub(r"(?i) (?:and|&) \w+", "", label)
        return self._headers.get(fold(label)) or self._headers.get(fold(label.split("(")[0]), "")

    def is_label(self, text: str) -> bool:
        return bool(self.header(text)) or is_figure_word(text)

    def starts(self, line: str) -> bool:
        """Whether the line begins with a label that is known."""
        return bool(self._known.match(line) or self._number_first.match(line))

    def fields(self, line: str) -> Iterator[Labelled]:
        line = _INITIALS.sub(self._spelt_out, line)
        masked = _BRACKETS.sub(lambda found: "_" * len(found[0]), line)
        at = 0
        while (at := _past_gap(line, at)) < len(line):
            if found := self._number_first.match(line, at):
                field, at = self._labelled(found[2], found[1]), found.end()
            elif (found := self._known.match(line, at)) and not _is_class(line, at):
                field, at = self._value(line, masked, found[0], found.end())
            elif not _is_class(line, at) and (found := _ANY_LABEL.match(line, at)):
                words = self._ends["single"].search(masked, at + 1, found.end() + 1)
                if words and not (
                    words[0][0].islower() and ":" in found[0]
                ):  # Loose words, and then a label: `Thief STR 9`.
                    field, at = Labelled("", line[at : words.start()].strip()), words.start()
                else:
                    field, at = self._value(line, masked, found[0], found.end())
            else:
                field, at = self._loose(line, masked, at)
            yield field

    def _loose(self, line: str, masked: str, at: int) -> tuple[Labelled, int]:
        free = _FREE.match(line, at, at + 2_000)
        end = free.end() if free else at + 1
        level = LEVEL_MARK.search(line, at, end)
        label = self._ends["single"].search(masked, level.end() if level else at + 1, end)
        end = label.start() if label else end
        return Labelled("", line[at:end].strip(" .–—-")), end

    def _labelled(self, label: str, value: str) -> Labelled:
        header = self.header(label)
        # `Armour: 4` and `Spells: 13+` are figures, though those words head lists too.
        if is_list(header) and header not in ("Money", "Purse") and re.fullmatch(r"\d+\+?", value):
            return Labelled(f"{label} (figure)", value)
        return Labelled(header or label, value, bool(header))

    def _value(self, line: str, masked: str, label: str, at: int) -> tuple[Labelled, int]:
        runs_on, label = ":" in label, label.strip(":=. \t")
        header = self.header(label)
        number = _NUMBER.match(line, at)
        if number and not is_list(header) and header not in ("Name", "Class"):
            return self._labelled(label, number[0])._replace(colon=runs_on), number.end()
        listing = is_list(header) or (runs_on and not header)
        kind = "notes" if header in NOTES else "list" if listing else "single"
        found = self._ends[kind].search(masked, at)
        end = found.start() if found else len(line)
        value = line[at:end].strip(" ,;|·•\t")
        return self._labelled(label, value if header in NOTES else value.removesuffix(".")), end

    def _spelt_out(self, run: re.Match[str]) -> str:
        """`S13 I9 W10 D12 C14 Ch8`, where each letter is the first score that it can be."""
        left, fields = list(self._scores), []
        pairs = re.findall(r"([A-Za-z]+)[ :]*([+-]?\d+)", run[0])
        for letters, score in sorted(pairs, key=lambda pair: -len(pair[0])):
            header = next((each for each in left if fold(each).startswith(fold(letters))), None)
            if header is None:
                return run[0]
            left.remove(header)
            fields.append(f"{header} {score}, ")
        return "".join(fields)


def is_figure_word(label: str) -> bool:
    return fold(label) in _FIGURE_KEYS


def is_list(header: str) -> bool:
    return header in _LISTS or (header.endswith("s") and not header.endswith("ss"))


def _is_class(line: str, at: int) -> bool:
    """`Level 3 Fighter` and `Elf Mage L2` are loose words, and no label with its number."""
    piece = re.match(r"[^,;:|()·•\t]{0,60}", line[at : at + 60])
    level = LEVEL_MARK.search(piece[0]) if piece else None
    return bool(level and piece and piece[0][: level.start()].count(" ") < _LONGEST_CLASS)


def _past_gap(line: str, at: int) -> int:
    found = _GAP.match(line, at)
    return found.end() if found else at


def _either(words: Sequence[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
