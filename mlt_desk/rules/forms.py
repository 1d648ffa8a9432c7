"""What can be chosen now, as a closed set of fields. Forms and procedures' inputs both use them."""

import re
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from mlt_desk.errors import BadInput
from mlt_desk.party import Currency, Member
from mlt_desk.party.limits import LONGEST_LINE, LONGEST_TEXT, check_length
from mlt_desk.rules.page import Tile
from mlt_desk.rules.stats import Action
from mlt_desk.text import did_you_mean, fold, listed

if TYPE_CHECKING:
    from mlt_desk.rules.draft import Draft
    from mlt_desk.rules.game import Game

Apply = Callable[["Draft", Any], object]


class Option(NamedTuple):
    id: str
    label: str
    summary: str = ""
    barred: str = ""
    """Why the rules forbid it now. It can still be chosen."""
    badge: str = ""
    """A few small words beside it: `d8 · STR`, `taken by 2`."""
    details: tuple[str, ...] | None = None
    """In slots, specialisations to offer; others may be typed. None if it takes none."""
    aliases: tuple[str, ...] = ()
    """Other names that may be typed for it."""
    in_full: str = ""
    """All that is needed to play it, where the summary is not. A picker shows it when chosen."""


@dataclass(kw_only=True, repr=False, eq=False)
class Field:
    key: str
    label: str = ""
    help: str = ""
    apply: Apply | None = None
    """On a form, stores a new value in the draft. A procedure's inputs have none."""
    secret: bool = False
    """Whether it is hidden while players are looking."""
    beside: bool = False
    """In a procedure's dialog, whether it shares the row of the field before it."""
    value: Any = None

    def accept(self, given: object) -> Any:
        """The value that `given` stands for, be it typed text or already a value."""
        return given

    def _refuse(self, reason: str, example: str = "") -> BadInput:
        return BadInput(f"{self.label or self.key}: {reason}", example=example)


@dataclass(kw_only=True, repr=False, eq=False)
class TextField(Field):
    value: str = ""
    multiline: bool = False
    placeholder: str = ""
    suggestions: Sequence[str] = ()
    share: int = 3
    """Its share of the width, as a column of entries."""

    def accept(self, given: object) -> str:
        longest = LONGEST_TEXT if self.multiline else LONGEST_LINE
        check_length(self.label or self.key, str(given), longest)
        return str(given)


@dataclass(kw_only=True, repr=False, eq=False)
class NumberField(Field):
    value: int | None = None
    low: int = 0
    high: int = 1_000_000
    optional: bool = False
    suffix: str = ""

    def accept(self, given: object) -> int | None:
        if given is None or given == "":
            if self.optional:
                return None
            raise self._refuse("a number is needed.", f"{self.key}={max(self.low, 1)}")
        digits = str(given).strip().replace("−", "-")
        if not re.fullmatch(r"[+-]?(\d{1,18}|\d{1,3}(,\d{3}){1,5})", digits):
            raise self._refuse(f"“{given}” is not a whole number.")
        number = int(digits.replace(",", ""))
        if number < 0 <= self.low:
            raise self._refuse(f"{number} is negative, which it cannot be.")
        if not self.low <= number <= self.high:
            raise self._refuse(f"{number} is not between {self.low:,} and {self.high:,}.")
        return number


@dataclass(kw_only=True, repr=False, eq=False)
class MoneyField(Field):
    currency: Currency
    value: int = 0

    def accept(self, given: object) -> int:
        if isinstance(given, int):
            if given < 0:
                raise self._refuse("a sum of money cannot be negative.")
            return given
        return self.currency.parse(str(given))


@dataclass(kw_only=True, repr=False, eq=False)
class FlagField(Field):
    value: bool = False

    def accept(self, given: object) -> bool:
        word = fold(str(given))
        if word not in ("yes", "true", "on", "1", "no", "false", "off", "0"):
            raise self._refuse(f"“{given}” is neither yes nor no.")
        return word in ("yes", "true", "on", "1")


@dataclass(kw_only=True, repr=False, eq=False)
class Picker(Field):
    options: Sequence[Option]
    free: bool = False
    """Whether the GM may type something that is not offered; the text is then the id."""
    members: Container[str] = ()
    """The ids that are members', for whom the start of a name will do."""

    def option(self, option_id: str) -> Option:
        found = (option for option in self.options if option.id == option_id)
        return next(found, Option(option_id, option_id))

    def _identify(self, text: str) -> str:
        if any(option.id == text for option in self.options):
            return text
        check_length(self.label or self.key, text, LONGEST_LINE)
        matches = [o.id for o in self.options if fold(text) in (fold(o.id), fold(o.label))]
        matches = matches or [o.id for o in self.options if fold(text) in map(fold, o.aliases)]
        if not matches and fold(text) and not self.free:
            named = (option for option in self.options if option.id in self.members)
            matches = [o.id for o in named if fold(o.label).startswith(fold(text))]
        if len(matches) > 1:
            raise self._refuse(f"“{text}” fits more than one choice.")
        if matches or self.free:
            return matches[0] if matches else text
        labels = [option.label for option in self.options]
        if not labels:
            raise self._refuse("there is nothing to choose from.")
        fault = f"“{text}” is not one of the choices." if text else "choose one."
        offer = f" They are {listed(labels)}." if len(labels) <= 12 else ""
        raise self._refuse(fault + (did_you_mean(text, labels) or offer))


@dataclass(kw_only=True, repr=False, eq=False)
class PickOne(Picker):
    value: str = ""
    style: Literal["menu", "cards", "figures"] = "menu"
    """`cards` show each summary as text, `figures` as large numbers (an array of scores)."""

    def accept(self, given: object) -> str:
        return self._identify(str(given))


@dataclass(kw_only=True, repr=False, eq=False)
class PickMany(Picker):
    """Boxes to tick."""

    value: tuple[str, ...] = ()

    def accept(self, given: object) -> tuple[str, ...]:
        words = given if isinstance(given, tuple | list) else re.split("[;,]", str(given))
        return tuple(dict.fromkeys(self._identify(word.strip()) for word in words if word.strip()))


class Pick(NamedTuple):
    """What fills one slot. A second rank is a second pick."""

    id: str
    detail: str = ""


@dataclass(kw_only=True, repr=False, eq=False)
class Slots(Picker):
    """Slots to fill from a long list. Overfilling is allowed, and shown."""

    size: int
    value: tuple[Pick, ...] = ()
    granted: Sequence[Option] = ()
    """Shown above the slots, as held for free."""


class Ability(NamedTuple):
    key: str
    label: str
    modifier: str = ""
    prime: bool = False
    note: str = ""
    """A few small words: `14 with age`."""


@dataclass(kw_only=True, repr=False, eq=False)
class AbilityBoard(Field):
    """Scores as tokens to drag onto abilities."""

    abilities: Sequence[Ability]
    pool: Sequence[int]
    """All the tokens. Those not in `value` wait in the tray."""
    value: tuple[int | None, ...] = ()
    """The score on each ability."""
    typed: tuple[int, int] | None = None
    """If any score may be typed onto an ability, the lowest and the highest."""


@dataclass(kw_only=True, repr=False, eq=False)
class Entries(Field):
    """Rows that the player writes: skills with ranks, powers with durations."""

    columns: Sequence[TextField | NumberField | PickOne]
    """Each column's `value` is what a new row starts with."""
    value: tuple[Mapping[str, Any], ...] = ()
    add_label: str = "Add"
    about: Sequence[str] = ()
    """For each row, what to say under it."""
    below: str = ""
    """The key of a column of sentences, which has a line to itself."""


@dataclass(kw_only=True, repr=False, eq=False)
class Figures(Field):
    """Derived numbers to look at, each explaining itself."""

    value: tuple[Tile, ...] = ()
    wide: bool = False
    """Whether each needs room for a few words."""


@dataclass(kw_only=True, repr=False, eq=False)
class Note(Field):
    value: str = ""


class Section(NamedTuple):
    title: str
    fields: Sequence[Field]
    actions: Sequence[Action] = ()
    """Links beside the title, run on the member whose form this is: `Roll`, `Choose for me`."""
    hint: str = ""
    inline: bool = False
    """Whether the fields sit side by side."""


class Step(NamedTuple):
    """One step of making a character. It is ticked when the sheet has no to-do with its id."""

    id: str
    title: str
    sections: Callable[[], Sequence[Section]]
    """Called only while the step is shown."""


def sets_choice(member_id: str, name: str) -> Apply:
    """An `apply` that stores the value in one of the member's choices."""
    return lambda draft, value: draft.choose(member_id, **{name: value})


def sets_member(member_id: str, name: str) -> Apply:
    """An `apply` for one of the member's own fields, such as the name."""
    return lambda draft, value: draft.change(member_id, **{name: value})


def sets_party_choice(name: str) -> Apply:
    return lambda draft, value: draft.choose_for_party(**{name: value})


def form_fields(game: "Game", member: Member) -> Iterator[tuple[str, Field]]:
    """Each that a player can set, with its section's title. A step is built only when reached."""
    for step in game.ruleset.form(game, member):
        for section in step.sections():
            yield from ((section.title, f) for f in section.fields if f.apply and not f.secret)


def score_board(game: "Game", member: Member) -> AbilityBoard | None:
    fields = form_fields(game, member) if member.is_character else ()
    return next((field for _, field in fields if isinstance(field, AbilityBoard)), None)
