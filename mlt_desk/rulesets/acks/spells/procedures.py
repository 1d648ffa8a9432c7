"""Casting a spell, and filling a repertoire by choice or by the dice."""

from collections.abc import Iterator

from mlt_desk.rules import (
    Call,
    Draft,
    Field,
    Game,
    Member,
    Option,
    PickOne,
    Procedure,
    Refusal,
    dotted,
    listed,
)
from mlt_desk.rulesets.acks.parts import acks_of
from mlt_desk.rulesets.acks.play.health import harm, mortal_wounds, treatment
from mlt_desk.rulesets.acks.play.rolls.situations import NONE
from mlt_desk.rulesets.acks.play.rules import able, character_of, living
from mlt_desk.rulesets.acks.spells.casting import change_repertoire
from mlt_desk.rulesets.acks.spells.tables import SPELLS, Spell


def _castable(game: Game, member: Member) -> dict[str, int]:
    """The level of each spell in a member's repertoire."""
    character = character_of(game, member)
    levels = acks_of(game).spells.repertoire(character) if character else {}
    return {spell.id: level for level, spells in levels.items() for spell in spells}


def _left(game: Game, member: Member, level: int) -> int:
    character = acks_of(game).character(member)
    return max(
        0, acks_of(game).spells.a_day(character)[level] - character.choices.spells.cast.count(level)
    )


def _cast_inputs(game: Game, call: Call) -> Iterator[Field]:
    table, levels = game.ruleset.rules[SPELLS], _castable(game, call.member)
    left = {level: _left(game, call.member, level) for level in set(levels.values())}
    options = [
        Option(
            key,
            table[key].name,
            table[key].summary,
            "" if left[level] else f"No level {level} spells are left today.",
            f"level {level} · {left[level]} left",
        )
        for key, level in levels.items()
    ]
    usual = next((option for option in options if not option.barred), options[0])
    yield PickOne(key="spell", label="Spell", options=options, value=usual.id)
    if table[call("spell")].heals:
        near = (m for m in game.members if m.role != "vehicle" and living(game, m))
        patients = [
            Option(NONE, "Someone outside the party"),
            *(Option(m.id, m.called) for m in near),
        ]
        yield PickOne(key="target", label="On", options=patients, value=NONE)
        if call("target") != NONE and mortal_wounds.awaits_help(game, game.member(call("target"))):
            yield mortal_wounds.timing_field(game, game.member(call("target")))


def _cast(draft: Draft, call: Call) -> None:
    acks, member, spell = acks_of(draft), call.member, draft.ruleset.rules[SPELLS][call("spell")]
    level, character = _castable(draft, member)[spell.id], acks.character(member)
    if wound := acks.play.barring(member, "spells"):
        raise Refusal(f"{member.called} cannot cast spells: {wound.lower()}.")
    if character.hindered:
        raise Refusal(f"{member.called} cannot cast spells in gear that the class is barred from.")
    left = _left(draft, member, level)
    if not left:
        raise Refusal(f"{member.called} has no level {level} spells left, and must rest first.")
    change_repertoire(draft, member.id, cast=(*character.choices.spells.cast, level))
    draft.log(
        f"{member.called} casts {spell.name} ({dotted(spell.range, spell.duration).lower()}). "
        f"{spell.summary} Level {level} spells left: {left - 1}."
    )
    _heal_with(draft, call, spell, level, acks.spells.caster_level(character))


def _heal_with(draft: Draft, call: Call, spell: Spell, level: int, caster_level: int) -> None:
    if not spell.heals:
        return
    patient = call("target")
    if patient != NONE and not treatment.still_needs_healing(draft, call, patient, magic=level):
        return
    amount = draft.dice.roll(spell.heals, spell.name).total + spell.heals_a_level * caster_level
    if patient == NONE:
        draft.log(f"It heals {amount}.")
    else:
        harm.heal(draft, patient, max(0, amount), magic=True)


def _chooses(game: Game, member: Member) -> bool:
    character = character_of(game, member) if member.active else None
    return character is not None and bool(acks_of(game).spells.shelves(character))


def _roll_spells(draft: Draft, call: Call) -> None:
    """A die on the list for each open place. A spell rolled twice leaves its place open."""
    spells, character = acks_of(draft).spells, acks_of(draft).character(call.member)
    caster, known = spells.caster(character), dict.fromkeys(character.choices.spells.known)
    had = len(known)
    for shelf in spells.shelves(character):
        faces = [s for s in shelf.offered if caster and not spells.is_reversed(s, caster)]
        for _ in range(shelf.open_places if faces else 0):
            known[faces[draft.dice.die(len(faces), f"{shelf.title} spell") - 1].id] = None
    change_repertoire(draft, call.member.id, known=tuple(known))
    learnt = listed(spells.name(key) for key in list(known)[had:])
    draft.log(f"{call.member.called} learns {learnt or 'no new spell'}.")


PROCEDURES = (
    Procedure(
        "cast",
        "Cast a spell",
        _cast,
        "Use one of the day’s spells. A cure heals whom it is cast on.",
        inputs=_cast_inputs,
        applies=lambda game, member: able(game, member) and bool(_castable(game, member)),
        meant_for="casters who are conscious and have spells",
    ),
    Procedure(
        "choose-spells",
        "Choose spells",
        lambda draft, call: acks_of(draft).spells.fill(draft, call.member.id),
        "Fill the open places in a repertoire.",
        "hidden",
        applies=_chooses,
    ),
    Procedure(
        "roll-spells",
        "Roll spells",
        _roll_spells,
        "Roll on the spell list for each open place. A spell rolled twice leaves its place open.",
        "hidden",
        applies=_chooses,
    ),
)
