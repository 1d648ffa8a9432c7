"""The line of foes: `12 peltasts; 2 war dogs; Seuthes 14 hp AC 5`, or `2d4 orcs`."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from mlt_desk.party.limits import LONGEST_NAME
from mlt_desk.reading.counts import DICE, leading_count
from mlt_desk.rules import MOST_IN_A_GROUP, Combat, FoeFigure, FoeKind, parse_dice
from mlt_desk.text import capital, closest, dotted, fold, lowered

MOST_ENTRIES = 200
_LONGEST_ENTRY = 2 * LONGEST_NAME
_TIMES = re.compile(r"(?<!\w)[x×]\s?(\d{1,9})\b", re.I)
_DAMAGE = re.compile(
    rf"(?<!\w)(?:(?:damage|dmg|dam)[\s:]*({DICE}|\d{{1,4}})|({DICE})(?:\s*(?:damage|dmg))?"
    r"|(\d{1,4})\s*(?:damage|dmg))(?![\w/])",
    re.I,
)
_BONUS = re.compile(r"(?<![\w+-])([+-]\d{1,3})(?![\w/+-])")
_NO_NAME = re.compile(r"(the|their|his|her|its|some|another)\s", re.I)
_FILLER = re.compile(r"\b(each|with|and|apiece)\b|[\s,.:()\[\]]+", re.I)
_TAKEN = "\0"
"""Stands where a figure has been read."""


class FoeEntry(NamedTuple):
    """One foe or group, as it was understood. One with a `fault` cannot be added."""

    typed: str
    name: str = ""
    number: str = "1"
    """A number, or dice."""
    kind: FoeKind | None = None
    figures: tuple[tuple[FoeFigure, str], ...] = ()
    """Each a number or, for hit points, dice."""
    damage: str = ""
    has_own_name: bool = False
    fault: str = ""
    hint: str = ""
    """The kind that an unknown name may be a slip for."""

    @property
    def text(self) -> str:
        """`12 × Peltasts · light infantry · hp 4`."""
        if self.fault:
            return self.fault
        known = self.kind and self.name not in (self.kind.name, self.kind.plural)
        guess = f" (did you mean {lowered(self.hint)}?)" if self.hint else ""
        return dotted(
            self.name if self.number == "1" else f"{self.number} × {self.name}",
            lowered(self.kind.name) if self.kind and known else "",
            "" if self.kind else f"not in the bestiary{guess}" if guess else "as typed",
            *(f"{figure.words[0]} {value}" for figure, value in self.figures),
            f"damage {self.damage}" if self.damage else "",
        )


def read_foes(text: str, combat: Combat) -> list[FoeEntry]:
    """Entries are on lines of their own, or have semicolons between. It raises nothing."""
    lines = re.split(r"[;\r\n]", text.replace("−", "-").replace(_TAKEN, ""))
    typed = [" ".join(line.split()) for line in lines if line.strip()]
    if len(typed) > MOST_ENTRIES:
        fault = f"That is {len(typed):,} entries, and at most {MOST_ENTRIES} can be added at once."
        return [FoeEntry("", fault=fault)]
    return [entry for line in typed for entry in _read_line(line, combat)]


def _read_line(line: str, combat: Combat) -> list[FoeEntry]:
    """Commas and `and` part foes too, where that makes sense of what had none as one."""
    if len(line) > _LONGEST_ENTRY:
        return [FoeEntry(line, fault=f"“{line[:20]}…” is too long to be one foe.")]
    whole = _read_entry(line, combat)
    if whole.kind and not whole.fault and not whole.has_own_name:
        return [whole]
    parts = [_read_entry(part, combat) for part in re.split(r", (?:and )?| and | & ", line) if part]
    sound = not any(part.fault for part in parts)
    apart = whole.fault or all(part.kind for part in parts)
    return parts if len(parts) > 1 and sound and apart else [whole]


class _Unreadable(ValueError):
    pass


def _read_entry(typed: str, combat: Combat) -> FoeEntry:
    try:
        return _understood(typed.strip(), combat)
    except _Unreadable as fault:
        return FoeEntry(typed, fault=f"In “{typed}”, {fault}.")


def _understood(typed: str, combat: Combat) -> FoeEntry:
    rest, count, dice = leading_count(typed.lstrip("- "), creatures=True)
    number = counted = dice or ("" if count is None else str(count))
    if typed.startswith("-") and typed[1:2].isdigit():
        number = f"-{number}"
    figures, rest = _take_figures(rest, combat.figures)
    if times := None if number else _TIMES.search(rest):
        rest, number = rest.replace(times[0], _TAKEN, 1), times[1]
    damage = ""
    if found := _DAMAGE.search(rest):
        damage = _checked_dice(next(filter(None, found.groups())))
        rest = rest.replace(found[0], _TAKEN, 1)
    initiative = next((each for each in combat.figures if each.key == "initiative"), None)
    if initiative and initiative not in figures and (bonus := _BONUS.search(rest)):
        figures[initiative], rest = bonus[1], rest.replace(bonus[0], _TAKEN, 1)
    words, _, tail = rest.partition(_TAKEN)
    if unread := " ".join(_FILLER.sub(" ", tail.replace(_TAKEN, " ")).split()):
        raise _Unreadable(f"“{unread}” cannot be read. {_what_can_follow(combat)}")
    name, kind, own = _named(re.sub(r"\s+(with|each)$", "", words.strip(" ,:([")), combat)
    number = _checked_number(number)
    hint = None if kind else closest(name, (each.plural for each in combat.bestiary()))
    if kind and not own and number != "1" and fold(name) == fold(kind.name):
        name = kind.plural
    own = own or (not kind and not counted and number == "1" and _is_a_name(name))
    return FoeEntry(
        typed, capital(name), number, kind, tuple(figures.items()), damage, own, hint=hint or ""
    )


def _what_can_follow(combat: Combat) -> str:
    words = ", ".join(figure.words[0] for figure in combat.figures)
    return f"After the name can come {words} or damage, each with its figure"


@lru_cache(maxsize=16)
def _figure_pattern(words: tuple[str, ...]) -> re.Pattern[str]:
    word = "|".join(re.escape(each) for each in sorted(words, key=len, reverse=True))
    value = rf"{DICE}|[+-]?\d{{1,9}}"
    return re.compile(
        rf"(?<![\w/+.-])(?:(?P<before>{value})\s?(?P<after_word>{word})\b(?! \d+(?! ?[a-z\d]))"
        rf"|(?P<word>{word})[\s:=]*(?P<after>{value})\+?(?![\w/]|\.\d))",
        re.I,
    )


def _take_figures(text: str, known: Sequence[FoeFigure]) -> tuple[dict[FoeFigure, str], str]:
    by_word = {word.lower(): figure for figure in known for word in figure.words}
    figures: dict[FoeFigure, str] = {}

    for second in known:
        for first in (figure for figure in known if figure.key == second.after):
            pair = rf"\b({re.escape(first.words[0])}[\s:=]*-?\d+)\s?/\s?(-?\d+)\b"
            text = re.sub(pair, rf"\1 {second.words[0]} \2", text, flags=re.I)

    def take(found: re.Match[str]) -> str:
        figure = by_word[(found["word"] or found["after_word"]).lower()]
        value = (found["before"] or found["after"]).lower()
        if figure in figures:
            raise _Unreadable(f"{figure.words[0]} is given twice")
        if "d" in value and figure.key == "hp":
            value = _checked_dice(value)
        elif "d" in value or not figure.low <= int(value) <= figure.high:
            limits = f"from {figure.low:,} to {figure.high:,}"
            raise _Unreadable(f"{figure.words[0]} must be a number {limits}")
        figures[figure] = value
        return _TAKEN

    return figures, _figure_pattern(tuple(by_word)).sub(take, text)


def _checked_dice(text: str) -> str:
    try:
        parse_dice(text)
    except ValueError as fault:
        raise _Unreadable(fault) from None
    return text.replace(" ", "").lower()


def _checked_number(number: str) -> str:
    text = number or "1"
    spec = parse_dice(_checked_dice(text))
    if not 1 <= spec.number * spec.sides + spec.plus <= MOST_IN_A_GROUP:
        raise _Unreadable(f"the number must be from 1 to {MOST_IN_A_GROUP:,}")
    return text.replace(" ", "") if spec.number else str(spec.plus)


def _named(words: str, combat: Combat) -> tuple[str, FoeKind | None, bool]:
    """The name, any kind, and whether they are two things, as in `Seuthes (chieftain)`."""
    if not any(letter.isalpha() for letter in words):
        raise _Unreadable("the name is missing")
    stray = re.search(r"\S*\d.*", words)
    kind = combat.foe_kind(words)
    if stray and not kind:
        # As in `Orc 2`, which tells one from another.
        numbered = re.fullmatch(r"(\D+?) (?:#\d{1,2}|\d)", words)
        if not numbered or fold(numbered[1].split()[-1]) in _figure_words(combat):
            raise _Unreadable(f"“{stray[0]}” cannot be read. {_what_can_follow(combat)}")
        return words, combat.foe_kind(numbered[1]), False
    if fold(last := words.split()[-1]) in _figure_words(combat) and not kind:
        raise _Unreadable(f"“{last}” has no figure")
    if len(words) > LONGEST_NAME:
        raise _Unreadable(f"the name has more than {LONGEST_NAME} characters")
    if kind:
        return words, kind, False
    for parted in re.finditer(r"\s*[(,:]\s*(?:the |an? )?| the ", words):
        if kind := combat.foe_kind(words[parted.end() :]):
            return words[: parted.start()], kind, bool(parted.start())
    return words + ")" * (words.count("(") - words.count(")")), None, False


def _figure_words(combat: Combat) -> set[str]:
    return {"damage", *(fold(figure.words[0]) for figure in combat.figures)}


def _is_a_name(words: str) -> bool:
    return not words[0].islower() and not _NO_NAME.match(words)
