"""Stat blocks as they are posted, as the cells of a roster."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from mlt_desk.errors import BadInput
from mlt_desk.party.limits import LONGEST_NAME, LONGEST_TEXT
from mlt_desk.reading.block_lines import NOTES, Labelled, Labels, is_figure_word, is_list
from mlt_desk.reading.markup import is_divider, plain_text, table_cells
from mlt_desk.reading.vocabulary import HEADINGS, LINKS
from mlt_desk.reading.words import key_of
from mlt_desk.rules import RosterColumn
from mlt_desk.rules.roster import LEVEL_MARK
from mlt_desk.text import fold

OTHER_TEXT = "Other text"
"""The label of what has none."""

_HEADING = re.compile(r"#{1,6} |={2,6}|\*\*|__|(?i:\[b\])")
_BULLET = re.compile(r"(?:[-*+•·–]|\d{1,3}[.)])\s+|•|\[\*\]\s*")
_RULE = re.compile(r"[-=_*~+ ]{3,}|```\w*")
_NAME = re.compile(r"(?:[^:(,;|·\t–—-]|(?<=\w)-(?=\w))+")
_CLASS_AND_LEVEL = re.compile(r"[^\W\d][^\d]{0,60}\s\d{1,2}")
_FOLLOWER = re.compile(r"(?i)(?:(.+)['’]s )?(henchman|henchwoman|follower|retainer)(?: ?#?\d+)?")
_SECTIONS = {
    fold(word)
    for word in (
        *("Stats", "Statistics", "Attributes", "Abilities", "Ability scores", "Scores", "Combat"),
        *("Characteristics", "Background", "Description", "Appearance", "History", "Personality"),
        *("Basics", "Details", "Vitals", "Defence", "Offence", "Offense", "Combat stats"),
    )
}
_PROSE = re.compile(
    r"[A-Z](?:[^\s,;:()\d]{0,30} ){2}[^,;:()\d]*[.!?](?: |\Z)|[A-Z](?:[a-z'’]* ){6}"
)
_RUNNING_TEXT = LINKS | {"is", "was", "are", "were", "has", "had", "we", "he", "she", "they", "I"}
_LOOK_AHEAD = 12
_MOST_WORDS = 10
"""In a name."""
_FEWEST_SCORES = 3


@dataclass
class TypedBlock:
    number: int
    """Of its first line."""
    cells: dict[str, list[str]] = field(default_factory=dict)
    """The parts of each cell, by a roster's header or, with none, by the label as written."""


class _Line(NamedTuple):
    number: int
    text: str
    bullet: bool
    heading: bool
    opens: bool
    """Whether an empty line or a rule comes before it."""
    indent: int = 0
    ranked: bool = False
    """Whether it is a heading of Markdown's own, which outranks bold type."""
    italic: bool = False


def read_blocks(text: str, columns: Sequence[RosterColumn]) -> tuple[list[TypedBlock], list[str]]:
    """The characters in the text, and a sentence on each line that belongs to none of them."""
    return _BlockReader(text, columns).read()


class _BlockReader:
    def __init__(self, text: str, columns: Sequence[RosterColumn]) -> None:
        self._labels, self._headers = Labels(columns), {column.header for column in columns}
        self._lines = list(self._with_tables_unfolded(list(_lines(text))))
        self._blocks: list[TypedBlock] = []
        self._remarks: list[str] = []
        self._scanned: dict[str, list[Labelled]] = {}
        self._list = ""
        """The label whose list the next lines may go on with."""
        self._wrapped = False
        """Whether that list began beside its label, so that a line may break within an entry."""
        self._has_figures = False
        """Whether each entry ends in a figure, as under `Equipment (stone)`."""
        self._holders: list[tuple[int, str]] = []
        """The entries that the next may be indented under."""
        self._leader = ""
        self._under_a_heading = False

    def read(self) -> tuple[list[TypedBlock], list[str]]:
        for at, line in enumerate(self._lines):
            if title := self._title(at):
                self._begin(line, title)
            elif not self._blocks:
                self._remarks.append(f"Line {line.number} (“{line.text[:80]}”) is left out.")
            elif not self._goes_on_with_list(line):
                self._take(line, self._fields(line.text))
        return self._blocks, self._remarks

    def _with_tables_unfolded(self, lines: list[_Line]) -> Iterator[_Line]:
        """A row of labels over a row of values, or a label beside its value, as one line."""
        skip = False
        for line, below in zip(lines, [*lines[1:], None], strict=False):
            labels, values = _cells(line.text), _cells(below.text) if below else []
            known = sum(map(self._labels.is_label, labels[:50]))
            if skip:
                skip = False
            elif len(labels) > 2 and "Name" in map(self._labels.header, labels[:50]):
                yield line  # A table of members is no part of one.
            elif known >= max(2, len(labels) - 1) and len(values) == len(labels):
                pairs = (f"{a}: {b}" for a, b in zip(labels, values, strict=True) if b)
                skip = True
                yield line._replace(text="; ".join(pairs), heading=False)
            elif len(labels) == 2 and re.search(r"[|\t]", line.text) and known:
                yield line._replace(text=": ".join(each.rstrip(":") for each in labels))
            else:
                yield line

    def _fields(self, text: str) -> list[Labelled]:
        if text not in self._scanned:
            self._scanned[text] = list(self._labels.fields(text))
        return self._scanned[text]

    # Where a character begins

    def _title(self, at: int) -> list[Labelled]:
        """The name and whatever follows it, if the line begins a character."""
        line = self._lines[at]
        if self._labels.starts(line.text):
            fields = self._fields(line.text)
            named = fields[0].label == "Name" and fields[0].value
            return self._named(fields[0].value, fields[1:]) if named else []
        found = _NAME.match(line.text)
        name, rest = (found[0].strip(), line.text[found.end() :].lstrip(":")) if found else ("", "")
        rest = re.sub(r"\A\(([^()]*)\)", r" \1,", rest)
        if (role := _FOLLOWER.fullmatch(name)) and not role[1] and (inner := _NAME.match(rest)):
            leader = [Labelled("Leader", self._leader, True)] if self._leader else []
            fields = self._fields(rest[inner.end() :].lstrip(":"))
            if _marks(fields) and not _marks(self._fields(inner[0])):
                return [Labelled("Name", inner[0].strip(), True), *leader, *fields]
        if not self._may_be_a_name(name, rest):
            return []
        fields = [Labelled("Name", name, True), *self._fields(rest)]
        own, block = _marks(fields[1:]), self._blocks[-1] if self._blocks else None
        if line.bullet and self._list and len(own) < 2:
            return []
        if block and self._under_a_heading and len(block.cells) == 1 and not line.ranked:
            return []  # The line under the name.
        apart = line.opens or line.heading or block is None
        if len(own) > 1 or (
            own and (apart or (block and block.number == self._lines[at - 1].number))
        ):
            return fields
        if LEVEL_MARK.search(rest) and own and not _PROSE.match(rest.strip()):
            return fields
        if not apart and (rest or (block and block.number == self._lines[at - 1].number)):
            return []
        if self._under_a_heading and not line.ranked:
            return []
        ahead = self._marks_below(at, _LOOK_AHEAD if apart else 1)
        if block and not apart:
            return fields if ahead & block.cells.keys() else []
        enough = ahead & {"Class", "Level", "Leader"} or len(ahead) >= _FEWEST_SCORES
        return fields if enough or (ahead and (not block or ahead & block.cells.keys())) else []

    def _named(self, value: str, fields: list[Labelled]) -> list[Labelled]:
        """`Name: Orla (Thief 2)`."""
        name, _, rest = value.partition(" (")
        inner = self._fields(rest)
        whole = [Labelled("Name", value, True)]
        return [*([Labelled("Name", name, True), *inner] if _marks(inner) else whole), *fields]

    def _may_be_a_name(self, name: str, rest: str) -> bool:
        if not name or len(name) > LONGEST_NAME or name.count(" ") >= _MOST_WORDS:
            return False
        if self._labels.is_label(name) or fold(name) in _SECTIONS or LEVEL_MARK.search(name):
            return False
        if re.match(r" *[+−–-]?\d", rest) and not _marks(self._fields(rest)[:1]):
            return False  # `Open doors: 18+`
        if name.endswith(("!", "?", ".")) and " " in name and not rest:
            return False
        # `Guard 2: Fighter 1` is a name, and `Fighter 2, lawful` is not.
        marks = _marks(self._fields(rest))
        return "Class" in marks or bool(marks and rest[0] in "( ") or not re.search(r"\d", name)

    def _marks_below(self, at: int, most: int) -> set[str]:
        marks: set[str] = set()
        for line in self._lines[at + 1 : at + 1 + most]:
            labelled, name = self._labels.starts(line.text), _NAME.match(line.text)
            fields = self._fields(line.text)
            section = fold(line.text) in _SECTIONS or self._labels.is_label(line.text)
            if (fields and fields[0].label == "Name") or (line.ranked and not section):
                break
            if not labelled and name and not (line.italic and self._lines[at].ranked):
                rest = line.text[name.end() :].lstrip(":")
                titled = line.opens or line.heading or _marks(self._fields(rest))
                if titled and self._may_be_a_name(name[0].strip(), rest):
                    break
            marks |= _marks(fields)
        return marks

    def _begin(self, line: _Line, fields: list[Labelled]) -> None:
        self._blocks.append(TypedBlock(line.number))
        self._under_a_heading = line.ranked
        self._take(line, fields)
        if "Leader" not in self._blocks[-1].cells:
            self._leader = fields[0].value

    # What belongs to one

    def _goes_on_with_list(self, line: _Line) -> bool:
        text = line.text
        label, _, caption = text.rstrip(":").partition(" (")
        if is_list(self._labels.header(label)) and ":" not in label + caption:
            self._list, self._wrapped = self._labels.header(label), False
            self._has_figures = bool(caption)
            return True
        cell = self._blocks[-1].cells.get(self._list, [])
        fresh = (line.opens and bool(cell) and not line.bullet) or (
            line.heading and not line.bullet
        )
        if (
            not self._list
            or fresh
            or text.startswith("|")
            or (self._labels.starts(text) and not _is_spell_level(text))
        ):
            return False
        if self._wrapped and (_has_label(text) or self._list in ("Money", "Purse")):
            return False
        if self._list not in NOTES and line.bullet:
            text = self._entry(line)
        elif self._list not in NOTES and _PROSE.match(text):
            return False
        if self._wrapped and cell and not line.bullet and text[0].islower():
            cell[-1] += f" {text}"
        else:
            self._blocks[-1].cells.setdefault(self._list, cell).append(text)
        return True

    def _entry(self, line: _Line) -> str:
        """A bullet's text. One that is indented under a piece of gear is inside it."""
        text = _without_gloss(line.text)
        if self._list != "Equipment":
            return text
        if self._has_figures:  # As in our own Markdown, where `×` counts what the shop sells.
            text = re.sub(r" × (\d+)", r" (\1 bundles)", re.sub(r": [\d/ .]+\Z", "", text))
        self._holders = [each for each in self._holders if each[0] < line.indent]
        holder = self._holders[-1][1] if self._holders else ""
        self._holders.append((line.indent, re.split(r"[,(:]| [x×] ?\d", text)[0].strip()))
        if holder and key_of(holder) not in HEADINGS and not re.search(r"[,;]", text):
            return f"{text} (in {holder})"
        return "" if key_of(text) in HEADINGS else text.removesuffix(":")

    def _take(self, line: _Line, fields: list[Labelled]) -> None:
        cells = self._blocks[-1].cells
        self._list, self._has_figures, self._holders = "", False, []
        if fold(line.text) in _SECTIONS:
            return
        titled = fields[:1] and fields[0].label == "Name"
        if not titled and (line.text.startswith("|") or _is_prose(line.text, fields)):
            cells.setdefault(OTHER_TEXT, []).append(line.text)
            return
        if not titled and not _marks(fields) and not self._labels.starts(line.text):
            beside_name = len(cells) == 1 and len(line.text.split()) <= _FEWEST_SCORES
            if not beside_name and not any(each.label for each in fields[:1]):
                cells.setdefault(OTHER_TEXT, []).append(line.text)
                return
        for each in fields:
            label, value, known, _ = self._placed(each, cells)
            parts = cells.setdefault(label, [])
            if known and not is_list(label) and parts and fold(parts[0]) != fold(value):
                raise BadInput(
                    f"Line {line.number} gives {label} again, for “{cells['Name'][0]}”. Begin each "
                    "character with a name, after an empty line."
                )
            if value and (is_list(label) or value not in parts[:1]):
                parts.append(value)
        if fields and (is_list(fields[-1].label) or not fields[-1].value):
            self._list, self._wrapped = fields[-1].label, bool(fields[-1].value)
            if self._wrapped and line.text.endswith((",", ";")):
                cells[self._list][-1] += ","

    def _placed(self, each: Labelled, cells: dict[str, list[str]]) -> Labelled:
        """Loose words beside a name tell the class, the sex or the role."""
        text = f"{each.label} {each.value}".strip()
        if each.known or (each.label and not (_is_class(each) and "Class" not in cells)):
            return each
        if fold(text) in ("male", "female") and "Sex" in self._headers:
            return Labelled("Sex", text, True)
        if found := _FOLLOWER.fullmatch(text):
            return (
                Labelled("Leader", found[1], True) if found[1] else Labelled("Role", found[2], True)
            )
        level = LEVEL_MARK.fullmatch(text)
        if level and "Level" in self._headers:
            return Labelled("Level", level[1] or level[2], True)
        if "Class" in self._headers and (_has_level(text) or each.label):
            earlier = cells.get("Class", [])
            if earlier and not re.search(r"\d", earlier[0]):  # `Lawful, Fighter 3`
                cells.setdefault(OTHER_TEXT, []).append(earlier.pop())
            return Labelled("Class", text, True)
        first = "Class" in self._headers and "Class" not in cells and _is_short(text)
        return Labelled("Class", text, True) if first else Labelled(OTHER_TEXT, text)


def _lines(text: str) -> Iterator[_Line]:
    opens = True
    for number, raw in enumerate(re.split(r"\r\n?|\n", text), 1):
        if len(raw) > LONGEST_TEXT:
            raise BadInput(f"Line {number} is longer than {LONGEST_TEXT:,} characters.")
        indent = len(raw) - len(raw.lstrip())
        raw = raw.replace("\xa0", " ").strip().lstrip("> ")
        if is_divider(raw):
            continue
        bullet = _BULLET.match(raw)
        raw = raw[bullet.end() :] if bullet else raw
        plain = "" if _RULE.fullmatch(raw) else plain_text(raw).replace("\n", "; ").strip()
        if heading := bool(_HEADING.match(raw)):
            plain = plain.strip("#= ")
        if plain:
            italic = bool(re.fullmatch(r"[*_][^*_]+[*_]", raw))
            ranked = heading and raw.startswith("#")
            yield _Line(number, plain, bool(bullet), heading, opens, indent, ranked, italic)
        opens = not plain


def _cells(text: str) -> list[str]:
    return table_cells(text) if "|" in text else text.split("\t" if "\t" in text else None)


def _is_class(each: Labelled) -> bool:
    """`Thief 2`, which looks like a label and its figure."""
    capitals = each.label.isupper() and len(each.label) <= 3
    linked = not _RUNNING_TEXT.isdisjoint(each.label.split())
    plain = not (each.known or each.colon or capitals or linked) and not is_figure_word(each.label)
    return plain and bool(_CLASS_AND_LEVEL.fullmatch(f"{each.label} {each.value}"))


def _marks(fields: Sequence[Labelled]) -> set[str]:
    """The headers among these that only a character has: a class, a level, scores, hit points."""
    marks = {
        each.label
        for each in fields
        if each.known
        and not is_list(each.label)
        and (each.label in ("Class", "Leader") or re.match(r"[+−–-]?\d", each.value))
    }
    loose = [each for each in fields if not each.label and _has_level(each.value)]
    return marks | ({"Class"} if loose or any(map(_is_class, fields[:3])) else set())


def _has_level(text: str) -> bool:
    """`Human Fighter L3`, but not `got to level 3 of the caves`."""
    words = text.split()
    short = len(words) <= 2 * _FEWEST_SCORES and _RUNNING_TEXT.isdisjoint(words)
    return short and bool(LEVEL_MARK.search(text))


def _is_short(text: str) -> bool:
    """Whether it may be a class or, as `5 slingers` is, a unit."""
    return (
        bool(re.fullmatch(r"(?:\d{1,4} )?[^\W\d]\D*", text)) and text.count(" ") <= _FEWEST_SCORES
    )


def _is_prose(text: str, fields: Sequence[Labelled]) -> bool:
    """In a sentence, `age 12` or `level 1` is not the character's."""
    first = fields[0] if fields else Labelled("", "")
    return not first.known and not _has_label(text) and bool(_PROSE.match(text))


def _has_label(text: str) -> bool:
    return bool(re.match(r"[^,;:()]{1,40}:", text))


def _is_spell_level(text: str) -> bool:
    """`Level 1: Sleep` goes on with a list."""
    level = LEVEL_MARK.match(text)
    return level is not None and text[level.end() :].startswith(":")


def _without_gloss(text: str) -> str:
    """`Healing: treats the sick.` is an entry, and what it does."""
    name, _, gloss = text.partition(": ")
    return name if "." in gloss and gloss.count(" ") > 2 else text
