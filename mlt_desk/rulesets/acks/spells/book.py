"""An arcane caster's spell book, which holds more than the repertoire has room for."""

from mlt_desk.rules import (
    Call,
    Draft,
    FlagField,
    Game,
    Item,
    Member,
    Option,
    PickOne,
    carried,
    counted,
    dotted,
    procedure,
)
from mlt_desk.rulesets.acks.character.model import Character
from mlt_desk.rulesets.acks.character.sheet import CharacterSheet, character_of
from mlt_desk.rulesets.acks.choices import MemberChoices
from mlt_desk.rulesets.acks.gear.magic import Magic
from mlt_desk.rulesets.acks.gear.shop import Gear
from mlt_desk.rulesets.acks.spells.casting import Spells, change_repertoire
from mlt_desk.rulesets.acks.spells.tables import SPELLS, Spell

_GOLD_A_LEVEL = 1000


def _keeps_a_book(game: Game, member: Member) -> bool:
    character = character_of(game, member) if member.active else None
    return character is not None and Spells.of(game).magic_of(character) == "arcane"


def _option(game: Game, spell: Spell, more: str = "") -> Option:
    badge = dotted(f"level {spell.arcane_level}", more)
    text = Spells.of(game).text(spell)
    return Option(
        spell.id, spell.name, spell.summary, badge=badge, aliases=spell.aliases, in_full=text
    )


def _on_scrolls(game: Game, member: Member) -> dict[str, tuple[Item, str]]:
    """By its id, each arcane spell on an identified scroll: that scroll, and its name there."""
    table, gear = game.ruleset.rules[SPELLS], Gear.of(game)
    return {
        spell.id: (item, name)
        for item in carried(member.items)
        if (row := gear.magic_row(item)) and row.kind == "scroll" and not Magic.of(item).divine
        for name in Magic.of(item).spell_names
        if (spell := table.find(name))
    }


class SpellCopy(Call):
    def ask_inputs(self, game: Game) -> None:
        table, held = game.ruleset.rules[SPELLS], MemberChoices.of(self.member).spells
        scrolls = _on_scrolls(game, self.member)
        new = [s for s in table.rows if s.arcane_level and s.id not in (*held.known, *held.book)]
        new.sort(key=lambda spell: (spell.id not in scrolls, spell.arcane_level))
        options = [
            _option(game, spell, "on a scroll" if spell.id in scrolls else "") for spell in new
        ]
        usual = new[0].id if new and new[0].id in scrolls else ""
        self.spell_id = self.ask(PickOne(key="spell", label="Spell", options=options, value=usual))
        scroll = scrolls.get(self.spell_id)
        wipe = FlagField(key="scroll", label="From the scroll, which loses it", value=True)
        self.scroll = scroll if scroll and self.ask(wipe) else None


@procedure(
    "copy-spell",
    title="Copy a spell",
    summary="Write a spell of any level into the spell book, from a scroll or another’s book.",
    applies=_keeps_a_book,
    meant_for="arcane casters",
    acts=True,
)
def copy_spell(draft: Draft, call: SpellCopy) -> None:
    member, spell = call.member, draft.ruleset.rules[SPELLS][call.spell_id]
    change_repertoire(draft, member.id, book=(*MemberChoices.of(member).spells.book, spell.id))
    if call.scroll:
        scroll, name = call.scroll
        draft.holdings.discard(member.id, scroll.id, 1)
        if (rest := Magic.of(scroll).without_spell(name)).spells:
            draft.holdings.acquire(member.id, scroll.evolve(id="", quantity=1, choices=rest))
    draft.log(f"{member.called} copies {spell.name} into the spell book.")


def _can_study(game: Game, member: Member) -> bool:
    character = character_of(game, member) if MemberChoices.of(member).spells.book else None
    return bool(member.active and character and learnable(Spells.of(game), character))


def learnable(spells: Spells, character: Character) -> list[Spell]:
    offered = [spell for shelf in spells.shelves(character) for spell in shelf.offered]
    return [spell for spell in spells.in_book_only(character) if spell in offered]


class SpellStudy(Call):
    def ask_inputs(self, game: Game) -> None:
        character = game.sheet_as(self.member.id, CharacterSheet).character
        options = [_option(game, spell) for spell in learnable(Spells.of(game), character)]
        key = self.ask(PickOne(key="spell", label="Learn", options=options, value=options[0].id))
        self.spell = game.ruleset.rules[SPELLS][key]
        shelf = next(s for s in Spells.of(game).shelves(character) if self.spell in s.offered)
        self.replaced, self.cost = "", 0
        if shelf.chosen and not shelf.open_places:
            options = [_option(game, spell) for spell in shelf.chosen]
            self.replaced = self.ask(
                PickOne(key="replace", label="In place of", options=options, value=options[0].id)
            )
            cost = Gear.of(game).coins(_GOLD_A_LEVEL * (self.spell.arcane_level or 1))
            label = f"Pay for the study: {game.ruleset.currency.format(cost)}"
            self.cost = cost if self.ask(FlagField(key="pay", label=label, value=True)) else 0


@procedure(
    "study-spell",
    title="Study a spell",
    summary="Bring a spell into the repertoire. One that it replaces stays in the book.",
    applies=_can_study,
    meant_for="those whose spell book has a spell that they could learn",
    acts=True,
)
def study_spell(draft: Draft, call: SpellStudy) -> None:
    member, spell, held = call.member, call.spell, MemberChoices.of(call.member).spells
    draft.holdings.pay(member.id, call.cost)
    known = (*(key for key in held.known if key != call.replaced), spell.id)
    book = dict.fromkeys(filter(None, (*held.book, call.replaced)))
    change_repertoire(draft, member.id, known=known, book=tuple(book))
    instead = f" in place of {Spells.of(draft).name(call.replaced)}" if call.replaced else ""
    weeks = counted((spell.arcane_level or 1) if call.replaced else 1, "week")
    draft.log(f"{member.called} learns {spell.name}{instead}. The study takes {weeks}.")
