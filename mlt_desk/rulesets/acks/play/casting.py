"""Casting a spell."""

from mlt_desk.rules import (
    Call,
    Draft,
    Game,
    Member,
    Odds,
    Option,
    PickOne,
    Refusal,
    dotted,
    procedure,
)
from mlt_desk.rulesets.acks.character.sheet import (
    CharacterSheet,
    character_of,
)
from mlt_desk.rulesets.acks.health.vitality import Vitality
from mlt_desk.rulesets.acks.play.healing import mortal_wounds, restoring, treatment
from mlt_desk.rulesets.acks.play.saves import (
    ask_number_caught,
    ask_victims,
    call_for_saves,
    free_by_spell,
    spell_peril,
)
from mlt_desk.rulesets.acks.play.situations import NONE
from mlt_desk.rulesets.acks.spells.casting import Spells, change_repertoire
from mlt_desk.rulesets.acks.spells.tables import SPELLS


def _castable(game: Game, member: Member) -> dict[str, int]:
    """The level of each spell in a member's repertoire."""
    character = character_of(game, member)
    levels = Spells.of(game).repertoire(character) if character else {}
    return {spell.id: level for level, spells in levels.items() for spell in spells}


class Casting(Call):
    def ask_inputs(self, game: Game) -> None:
        table, levels = game.ruleset.rules[SPELLS], _castable(game, self.member)
        self.character = game.sheet_as(self.member.id, CharacterSheet).character
        a_day, cast = Spells.of(game).a_day(self.character), self.character.choices.spells.cast
        left = {level: max(0, number - cast.count(level)) for level, number in a_day.items()}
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
        self.spell = table[
            self.ask(PickOne(key="spell", label="Spell", options=options, value=usual.id))
        ]
        self.level = levels[self.spell.id]
        self.left = left[self.level]
        cures = self.spell.heals or self.spell.ends
        self.patient = treatment.ask_patient(game, self) if cures else None
        fallen = self.patient if self.spell.heals else None
        self.when = mortal_wounds.ask_timing(game, self, fallen) if fallen else ""
        aimed = self.spell.is_aimed
        self.victims = ask_victims(game, self, "On", oneself=True) if aimed else []
        self.number = ask_number_caught(self, self.victims)
        self.attempt = self._ask_whom_to_restore(game) if self.spell.restores else None

    def _ask_whom_to_restore(self, game: Game) -> restoring.RestoringInputs | None:
        able = [each for each in game.everyone if restoring.can_be_restored(game, each)]
        options = [*(Option(each.id, each.called) for each in able), Option(NONE, "Someone else")]
        key = self.ask(PickOne(key="target", label="On", options=options, value=options[0].id))
        if key == NONE:
            return None
        level = Spells.of(game).caster_level(self.character)
        return restoring.RestoringInputs(game, self, game.member(key), level)

    def odds(self, game: Game) -> Odds | None:
        return self.attempt.odds(game) if self.attempt else None


@procedure(
    "cast",
    title="Cast a spell",
    summary="Use one of the day’s spells. A cure heals whom it is cast on.",
    applies=lambda game, member: member.active and bool(_castable(game, member)),
    meant_for="casters who have spells",
    acts=True,
)
def cast_spell(draft: Draft, call: Casting) -> None:
    member, spell, level = call.member, call.spell, call.level
    if wound := Vitality.of(draft).barring(member, "spells"):
        raise Refusal(f"{member.called} cannot cast spells: {wound.lower()}.")
    if call.character.hindered:
        raise Refusal(f"{member.called} cannot cast spells in gear that the class is barred from.")
    if not call.left:
        raise Refusal(f"{member.called} has no level {level} spells left, and must rest first.")
    change_repertoire(draft, member.id, cast=(*call.character.choices.spells.cast, level))
    draft.log(
        f"{member.called} casts {spell.name} ({dotted(spell.range, spell.duration).lower()}). "
        f"{spell.summary} Level {level} spells left: {call.left - 1}."
    )
    caster_level = Spells.of(draft).caster_level(call.character)
    call_for_saves(draft, call.victims, spell_peril(spell, caster_level, call.number))
    if call.attempt:
        restoring.tamper_with_mortality(draft, call.attempt)
    if not free_by_spell(draft, spell, call.patient) and spell.heals:
        plus = spell.heals_a_level * caster_level
        cure = treatment.MagicalCure(spell.name, level, [spell.heals], plus)
        treatment.cure_by_magic(draft, member.id, call.patient, call.when, cure)
