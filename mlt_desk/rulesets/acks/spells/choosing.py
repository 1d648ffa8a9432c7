"""The step of the form where a caster's repertoire is chosen."""

from collections.abc import Collection, Iterable, Sequence

from mlt_desk.rules import (
    Draft,
    Figures,
    Note,
    Option,
    Pick,
    PickMany,
    Section,
    Slots,
    Step,
    Tile,
    dotted,
)
from mlt_desk.rulesets.acks.character.model import Character
from mlt_desk.rulesets.acks.choices import MemberChoices
from mlt_desk.rulesets.acks.spells.book import copy_spell, learnable, study_spell
from mlt_desk.rulesets.acks.spells.casting import STEP, Spells, SpellShelf, change_repertoire
from mlt_desk.rulesets.acks.spells.procedures import choose_spells, roll_spells


def spells_step(spells: Spells, character: Character) -> Step | None:
    if spells.caster(character) is None and not character.choices.spells.known:
        return None
    return Step(STEP, "Spells", lambda: _sections(spells, character))


def _sections(spells: Spells, character: Character) -> list[Section]:
    caster, shelves = spells.caster(character), spells.shelves(character)
    found = [_a_day(spells, character, bool(shelves))] if caster else []
    if shelves:
        found.append(
            Section("Repertoire", [_slots(spells, each, character.member.id) for each in shelves])
        )
    if caster and caster.magic == "arcane":
        found.append(_book(spells, character))
    if caster and caster.magic == "divine" and (repertoire := spells.repertoire(character)):
        notes = [
            Note(
                key=f"granted_{level}",
                label=f"Level {level}",
                value=dotted(*(s.name for s in granted if not spells.is_reversed(s, caster))),
            )
            for level, granted in repertoire.items()
        ]
        hint = "A divine caster can cast any of these, and the reverse of those that have one."
        found.append(Section("Granted in prayer", notes, hint=hint))
    if strays := spells.strays(character):
        field = PickMany(
            key="stray_spells",
            options=[Option(key, spells.name(key)) for key in strays],
            value=tuple(strays),
            apply=lambda draft, kept: _replace(draft, character.member.id, strays, kept),
        )
        found.append(Section("Spells that cannot be cast", [field], hint="Untick one to drop it."))
    return found


def _book(spells: Spells, character: Character) -> Section:
    spare, member_id = spells.in_book_only(character), character.member.id
    field = PickMany(
        key="spell_book",
        options=[Option(s.id, f"{s.name} (level {s.arcane_level})", s.summary) for s in spare],
        value=tuple(spell.id for spell in spare),
        apply=lambda draft, kept: change_repertoire(draft, member_id, book=tuple(kept)),
    )
    nothing = Note(key="empty_book", value="Nothing but the repertoire.")
    actions = [copy_spell.action("Copy a spell…")]
    actions += [study_spell.action("Study one…")] if learnable(spells, character) else []
    hint = "These cannot be cast until they are studied. Untick one to drop it." if spare else ""
    return Section("Also in the spell book", [field if spare else nothing], actions, hint)


def _a_day(spells: Spells, character: Character, chooses: bool) -> Section:
    a_day = spells.a_day(character)
    tiles = tuple(Tile(f"Level {level}", str(number)) for level, number in a_day.items())
    actions = [choose_spells.action("Choose for me", ask=False)] if chooses else []
    if not tiles:
        return Section(
            "Spells a day", [Note(key="no_spells", value="None at this level.")], actions
        )
    caster, hint = spells.caster(character), ""
    if caster and caster.magic == "arcane":
        actions.insert(0, roll_spells.action("Roll"))
        hint = "The repertoire holds as many of each level, plus any INT bonus."
    return Section("Spells a day", [Figures(key="spells_a_day", value=tiles)], actions, hint)


def _slots(spells: Spells, shelf: SpellShelf, member_id: str) -> Slots:
    held = [spell.id for spell in shelf.chosen]

    def apply(draft: Draft, picks: Sequence[Pick]) -> None:
        _replace(draft, member_id, held, (pick.id for pick in picks))

    return Slots(
        key=f"spells_{shelf.key}",
        label=shelf.title,
        options=[
            Option(
                spell.id,
                spell.name,
                spell.summary,
                badge=dotted(spell.range, spell.duration),
                in_full=spells.text(spell),
            )
            for spell in shelf.offered
        ],
        size=shelf.size,
        value=tuple(Pick(key) for key in held),
        apply=apply,
    )


def _replace(draft: Draft, member_id: str, old: Collection[str], new: Iterable[str]) -> None:
    known = MemberChoices.of(draft.member(member_id)).spells.known
    kept = (key for key in known if key not in old)
    change_repertoire(draft, member_id, known=tuple(dict.fromkeys((*kept, *new))))
