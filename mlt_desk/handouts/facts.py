"""A member in the game's own words, read from its form and sheet, so that any ruleset has them."""

from typing import Literal, NamedTuple

from mlt_desk.party import Member
from mlt_desk.rules import (
    AbilityBoard,
    Draft,
    Entries,
    Field,
    FlagField,
    Game,
    NumberField,
    PickMany,
    PickOne,
    Slots,
    TextField,
)
from mlt_desk.rules.forms import form_fields
from mlt_desk.text import capital


class Fact(NamedTuple):
    label: str
    kind: Literal["score", "number", "slots", "pick", "text"]
    words: tuple[str, ...]
    number: int | None = None

    @property
    def text(self) -> str:
        return ", ".join(self.words)


def with_member(game: Game, member: Member) -> Game:
    """The game as it would be with this version of one who is in it."""
    if game.member(member.id) is member:
        return game
    trial = Draft(game)
    trial.put(member)
    return trial


def _label(title: str, key: str) -> str:
    """A title such as `Who are you?` names nothing."""
    plain = title and len(title.split()) <= 2 and title[-1].isalpha()
    return title if plain else capital(key.replace("_", " "))


def form_facts(game: Game, member: Member) -> dict[str, Fact]:
    facts = {}
    for title, field in form_fields(with_member(game, member), member):
        if isinstance(field, AbilityBoard):
            for ability, score in zip(field.abilities, field.value, strict=False):
                facts[f"score {ability.key}"] = Fact(ability.label, "score", _words(score), score)
        elif fact := _fact(field.label or _label(title, field.key), field):
            facts[field.key] = fact
    return facts


def _words(value: object) -> tuple[str, ...]:
    return () if value in (None, "") else (f"{value:,}" if type(value) is int else str(value),)


def _fact(label: str, field: Field) -> Fact | None:
    match field:
        case Slots():
            picks = ((field.option(key).label, detail) for key, detail in field.value)
            return Fact(label, "slots", tuple(f"{n} ({d})" if d else n for n, d in picks))
        case PickMany():
            return Fact(label, "pick", tuple(field.option(key).label for key in field.value))
        case PickOne() if field.style != "figures":
            return Fact(label, "pick", _words(field.value and field.option(field.value).label))
        case FlagField():
            return Fact(label, "pick", ("yes",) if field.value else ())
        case NumberField():
            return Fact(label, "number", _words(field.value), field.value)
        case TextField():
            return Fact(label, "text", _words(field.value))
        case Entries():
            rows = (" ".join(str(cell) for cell in row.values() if cell) for row in field.value)
            return Fact(label, "text", tuple(rows))
    return None


def sheet_facts(game: Game, member: Member) -> dict[str, Fact]:
    sheet = game.own_sheet(member)
    facts = {
        key: Fact(stat.label, "number", (stat.text,), int(stat))
        for key, stat in sheet.stats.items()
        if stat.listed and not stat.secret and not stat.is_money
    }
    return facts | {"status": Fact("State", "text", _words(sheet.status))}


def differing(old: dict[str, Fact], new: dict[str, Fact]) -> list[str]:
    return [key for key in new | old if words_of(old, key) != words_of(new, key)]


def words_of(facts: dict[str, Fact], key: str) -> tuple[str, ...]:
    return facts[key].words if key in facts else ()
