"""The steps of making a character, in order."""

from mlt_desk.rules import Game, Step
from mlt_desk.rulesets.acks.character.sheet import CharacterSheet
from mlt_desk.rulesets.acks.forms.abilities import AbilitiesForm
from mlt_desk.rulesets.acks.forms.classes import ClassForm
from mlt_desk.rulesets.acks.forms.identity import IdentityForm
from mlt_desk.rulesets.acks.forms.proficiencies import slot_sections
from mlt_desk.rulesets.acks.forms.wealth import WealthForm
from mlt_desk.rulesets.acks.spells.casting import Spells
from mlt_desk.rulesets.acks.spells.choosing import spells_step


def steps(
    game: Game,
    sheet: CharacterSheet,
    abilities: type[AbilitiesForm] = AbilitiesForm,
    identity: type[IdentityForm] = IdentityForm,
) -> list[Step]:
    """A variant passes its own form for a step that it changes."""
    character = sheet.character
    classes = ClassForm(game, sheet)
    spells = spells_step(Spells.of(game), character)
    return [
        Step("abilities", "Abilities", abilities(game, sheet).sections),
        Step("class", "Class", classes.sections),
        Step(
            "proficiencies",
            "Proficiencies",
            lambda: [*classes.template_offer(), *slot_sections(character)],
        ),
        *([spells] if spells else []),
        Step("wealth", "Wealth", WealthForm(game, sheet).sections),
        Step("identity", "Name", identity(game, sheet).sections),
    ]
