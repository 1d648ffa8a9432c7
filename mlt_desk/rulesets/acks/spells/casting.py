"""A caster's spells on the sheet, the page and the roster."""

from collections.abc import Iterator
from typing import NamedTuple

from mlt_desk.rules import (
    Action,
    Draft,
    Heading,
    Line,
    Listing,
    Member,
    Problem,
    Prose,
    RosterRow,
    Todo,
    counted,
    dotted,
    full_text,
    listed,
    quoted,
    split_list,
    unquoted,
)
from mlt_desk.rulesets.acks.character.model import Character
from mlt_desk.rulesets.acks.choices import MemberChoices
from mlt_desk.rulesets.acks.health.tables import PLAY_FIGURES
from mlt_desk.rulesets.acks.setting import RulesetPart
from mlt_desk.rulesets.acks.spells.tables import CASTERS, SPELLS, Caster, Spell
from mlt_desk.rulesets.acks.states import Repertoire

STEP = "spells"
COLUMN = "Spells"
_IN_BOOK = " (book)"
_HEADINGS = (
    *(Heading("Spell", 4, bold=True), Heading("Range", 2)),
    *(Heading("Duration", 3), Heading("Effect", 11)),
)


class SpellShelf(NamedTuple):
    """Spells that a caster chooses among, and the room for them."""

    key: str
    title: str
    size: int
    offered: list[Spell]
    chosen: list[Spell]

    @property
    def open_places(self) -> int:
        return max(0, min(self.size, len(self.offered)) - len(self.chosen))


class Spells(RulesetPart):
    attribute = "spells"
    figure_table = PLAY_FIGURES

    def caster(self, character: Character) -> Caster | None:
        rows = self.rules[CASTERS].rows
        return next((row for row in rows if character.rank(row.id)), None)

    def magic_of(self, character: Character) -> str:
        """`arcane`, `divine` or nothing."""
        caster = self.caster(character)
        return caster.magic if caster else ""

    def a_day(self, character: Character) -> dict[int, int]:
        """How many spells of each level can be cast between rests."""
        caster = self.caster(character)
        return caster.a_day(character.level) if caster else {}

    def shelves(self, character: Character) -> list[SpellShelf]:
        """A level each for an arcane caster. A divine one chooses only what Apostasy adds."""
        caster, known = self.caster(character), character.choices.spells.known
        if caster is None or (caster.magic == "divine" and not character.rank("apostasy")):
            return []
        table = self.rules[SPELLS]
        chosen = [table[key] for key in dict.fromkeys(known) if key in table]
        if caster.magic == "divine":
            barred = [s for s in table.rows if s.divine_level and caster.spell_list not in s.lists]
            size = self.figure("apostasy_spells")
            offered = [spell for spell in barred if not self.is_reversed(spell, caster)]
            return [
                SpellShelf(
                    "apostasy", "Apostasy", size, offered, [s for s in chosen if s in barred]
                )
            ]
        bonus, shelves = max(0, character.modifiers["int"]), []
        for level, number in caster.a_day(character.level).items():
            offered = self.listed_at(caster, level)
            held = [spell for spell in chosen if spell in offered]
            shelves.append(
                SpellShelf(f"level_{level}", f"Level {level}", number + bonus, offered, held)
            )
        return shelves

    def listed_at(self, caster: Caster, level: int) -> list[Spell]:
        rows = self.rules[SPELLS].rows
        return [s for s in rows if caster.spell_list in s.lists and caster.level_of(s) == level]

    def is_reversed(self, spell: Spell, caster: Caster) -> bool:
        """Whether this caster would know the spell as the reverse of another."""
        original = self.rules[SPELLS].get(spell.reverse_of)
        return original is not None and caster.level_of(original) is not None

    def repertoire(self, character: Character) -> dict[int, list[Spell]]:
        """What can be cast now, by level. Divine casters have both ways round of a spell."""
        caster = self.caster(character)
        if caster is None:
            return {}
        chosen = {spell.id for shelf in self.shelves(character) for spell in shelf.chosen}
        levels: dict[int, list[Spell]] = {level: [] for level in caster.a_day(character.level)}
        for spell in self.rules[SPELLS].rows:
            granted = caster.spell_list in spell.lists or spell.reverse_of in chosen
            level = caster.level_of(spell) or 0
            if level in levels and (spell.id in chosen or (caster.magic == "divine" and granted)):
                levels[level].append(spell)
        return levels

    def strays(self, character: Character) -> list[str]:
        """The chosen spells that the character has no right to."""
        known = character.choices.spells.known
        if not known:
            return []
        placed = {spell.id for shelf in self.shelves(character) for spell in shelf.chosen}
        placed |= {spell.id for spells in self.repertoire(character).values() for spell in spells}
        return [key for key in dict.fromkeys(known) if key not in placed]

    def in_book_only(self, character: Character) -> list[Spell]:
        """What the spell book has besides the repertoire, lowest level first."""
        held = character.choices.spells
        keys = (key for key in dict.fromkeys(held.book) if key not in held.known)
        spells = (self.rules[SPELLS][key] for key in keys if key in self.rules[SPELLS])
        return sorted(spells, key=lambda spell: spell.arcane_level or 0)

    def name(self, spell_id: str) -> str:
        spell = self.rules[SPELLS].get(spell_id)
        return spell.name if spell else spell_id

    # The sheet

    def problems(self, character: Character) -> Iterator[Problem]:
        for key in self.strays(character):
            text = f"“{key}” is not a spell in the rules."
            if key in self.rules[SPELLS]:
                who = f"{character.class_row.name} of level {character.level}"
                text = f"{self.name(key)} is not a spell for this {who}."
            yield Problem(STEP, text, "spells")
        for shelf in self.shelves(character):
            if len(shelf.chosen) > shelf.size:
                held = counted(len(shelf.chosen), "spell")
                text = f"{shelf.title}: the repertoire has {held}, and room for {shelf.size}."
                yield Problem(STEP, text, "spells")

    def todo(self, character: Character) -> list[Todo]:
        places = sum(shelf.open_places for shelf in self.shelves(character))
        return [Todo(STEP, f"Choose {counted(places, 'spell')}.")] if places else []

    # The page

    def block(self, character: Character, brief: bool = False) -> Listing | None:
        """Boxes for each level's spells a day, and every spell; if `brief`, only by name."""
        caster, a_day = self.caster(character), self.a_day(character)
        if caster is None or not a_day:
            return None
        lines = []
        for level, spells in self.repertoire(character).items():
            spent = min(a_day[level], character.choices.spells.cast.count(level))
            shown = [
                s for s in spells if caster.magic == "arcane" or not self.is_reversed(s, caster)
            ]
            title = f"Level {level}: {a_day[level]} a day"
            cells = (title, listed(s.name for s in shown), "") if brief else (title, "", "", "")
            lines.append(Line(cells, boxes=a_day[level], ticked=spent))
            lines += [] if brief else [self._line(spell, spells, caster) for spell in shown]
        caption = f"{caster.magic}, caster level {self.caster_level(character)}"
        if brief:
            headings = (Heading(width=2, bold=True), Heading(width=10), Heading(ticks=True))
            return Listing("Spells", headings, tuple(lines), caption)
        spare = sum(shelf.open_places for shelf in self.shelves(character))
        return Listing("Spells", _HEADINGS, tuple(lines), caption, spare)

    def book_block(self, character: Character) -> Prose | None:
        spells = self.in_book_only(character)
        text = dotted(*(f"{spell.name} (level {spell.arcane_level})" for spell in spells))
        return Prose("Also in the spell book", text) if spells else None

    def _line(self, spell: Spell, known: list[Spell], caster: Caster) -> Line:
        summary = spell.summary
        for other in known:
            if caster.magic == "divine" and other.reverse_of == spell.id:
                summary += f" Reversed: {other.name.lower()}."
        roll = Action(f"Cast {spell.name}", "cast", {"spell": spell.id})
        return Line((spell.name, spell.range, spell.duration, summary), roll, indent=1)

    def caster_level(self, character: Character) -> int:
        caster = self.caster(character)
        return -(-character.level // caster.levels_a_caster_level) if caster else 0

    def reference(self, character: Character, *, in_full: bool = False) -> list[tuple[str, str]]:
        return [
            (s.name, self.text(s) if in_full else s.summary)
            for spells in self.repertoire(character).values()
            for s in spells
        ]

    def text(self, spell: Spell) -> str:
        """All that is needed to cast it."""
        levels = {"Arcane": spell.arcane_level, "Divine": spell.divine_level}
        facts = dotted(
            *(f"{magic} {level}" for magic, level in levels.items() if level),
            spell.range and f"Range: {spell.range}",
            spell.duration and f"Duration: {spell.duration}",
        )
        return f"{facts}\n{full_text(self.rules, SPELLS, spell.id, spell.summary)}".strip()

    # Choosing and resting

    def fill(self, draft: Draft, character: Character) -> None:
        """Fill the repertoire: first the spells that a player would want most."""
        caster, added = self.caster(character), []
        for shelf in self.shelves(character):
            spare = [spell for spell in shelf.offered if spell not in shelf.chosen]
            draft.dice.random.shuffle(spare)
            spare.sort(key=lambda s: (bool(caster and self.is_reversed(s, caster)), not s.staple))
            spare.sort(key=lambda spell: spell.id not in character.choices.spells.book)
            added += [spell.id for spell in spare[: shelf.open_places]]
        if added:
            known = (*character.choices.spells.known, *added)
            change_repertoire(draft, character.member.id, known=known)

    def recover(self, draft: Draft) -> None:
        """After a night's rest, every caster has a full day's spells."""
        for member in draft.members:
            if MemberChoices.of(member).spells.cast and draft.is_alive(member):
                change_repertoire(draft, member.id, cast=())
                draft.log(f"{member.called} can cast a full day’s spells again.")

    # The roster

    def cell(self, member: Member) -> str:
        held = MemberChoices.of(member).spells
        spare = (self.name(key) + _IN_BOOK for key in held.book if key not in held.known)
        return "; ".join((*(quoted(self.name(key)) for key in held.known), *spare))

    def read(self, row: RosterRow) -> Repertoire:
        table, known, book = self.rules[SPELLS], [], []
        for name in map(unquoted, split_list(row.text(COLUMN), table.find)):
            if name.endswith(_IN_BOOK) and (spell := table.find(name.removesuffix(_IN_BOOK))):
                book.append(spell.id)
                continue
            spell = table.find(name)
            if spell is None:
                row.unrecognised(COLUMN, name, (each.name for each in table.rows))
            known.append(spell.id if spell else name)
        return Repertoire(known=tuple(known), book=tuple(book))


def blank_spells() -> Listing:
    return Listing("Spells", _HEADINGS, ())


def change_repertoire(draft: Draft, member_id: str, **changes: object) -> None:
    repertoire = MemberChoices.of(draft.member(member_id)).spells
    draft.choose(member_id, spells=repertoire.evolve(**changes))
