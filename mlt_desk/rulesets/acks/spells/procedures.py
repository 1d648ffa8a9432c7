"""Filling a repertoire, by choice or by the dice."""

from mlt_desk.rules import Call, Draft, Game, Member, listed, procedure
from mlt_desk.rulesets.acks.character.sheet import CharacterSheet, character_of
from mlt_desk.rulesets.acks.spells.casting import Spells, change_repertoire


def _chooses(game: Game, member: Member) -> bool:
    character = character_of(game, member) if member.active else None
    return character is not None and bool(Spells.of(game).shelves(character))


@procedure(
    "choose-spells",
    title="Choose spells",
    summary="Fill the open places in a repertoire.",
    topic="hidden",
    applies=_chooses,
)
def choose_spells(draft: Draft, call: Call) -> None:
    Spells.of(draft).fill(draft, draft.sheet_as(call.member.id, CharacterSheet).character)


@procedure(
    "roll-spells",
    title="Roll spells",
    summary="Roll on the spell list for each open place. "
    "A spell rolled twice leaves its place open.",
    topic="hidden",
    applies=_chooses,
)
def roll_spells(draft: Draft, call: Call) -> None:
    spells, character = Spells.of(draft), draft.sheet_as(call.member.id, CharacterSheet).character
    caster, known = spells.caster(character), dict.fromkeys(character.choices.spells.known)
    had = len(known)
    for shelf in spells.shelves(character):
        faces = [s for s in shelf.offered if caster and not spells.is_reversed(s, caster)]
        for _ in range(shelf.open_places if faces else 0):
            known[faces[draft.dice.die(len(faces), f"{shelf.title} spell") - 1].id] = None
    change_repertoire(draft, call.member.id, known=tuple(known))
    learnt = listed(spells.name(key) for key in list(known)[had:])
    draft.log(f"{call.member.called} learns {learnt or 'no new spell'}.")
