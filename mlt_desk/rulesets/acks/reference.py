"""All that is needed to play a character's proficiencies, powers, spells and throws."""

from collections.abc import Iterator

from mlt_desk.rules import Game, Rulebook, full_text, reference_entries, texts_for
from mlt_desk.rulesets.acks.character.sheet import CharacterSheet
from mlt_desk.rulesets.acks.character.tables import POWERS, PROFICIENCIES, THROWS, Feature, Power
from mlt_desk.rulesets.acks.page import CharacterPage
from mlt_desk.rulesets.acks.play.tables import SITUATIONS
from mlt_desk.rulesets.acks.spells.casting import Spells


def entries(game: Game, sheet: CharacterSheet) -> Iterator[tuple[str, str]]:
    character, rules = sheet.character, game.ruleset.rules
    features = CharacterPage(game, sheet).features
    for name, text, _, row in features:
        table = POWERS if isinstance(row, Power) else PROFICIENCIES
        yield name, full_text(rules, table, row.id, text) if row else text
    on_sheet = [each.row for each in features]
    for power in character.training.powers:
        if power not in on_sheet and power.id in rules[texts_for(POWERS)]:
            yield power.name, full_text(rules, POWERS, power.id, power.text(character.level))
    tricks = character.specialities("combat_trickery")
    manoeuvres = (row.id for row in rules[SITUATIONS].rows if row.trick and row.trick in tricks)
    yield from reference_entries(rules, SITUATIONS, manoeuvres)
    yield from reference_entries(rules, THROWS, rules[THROWS])
    yield from Spells.of(game).reference(character, in_full=True)


def feature_text(rules: Rulebook, row: Feature) -> str:
    """A power that gives proficiencies is followed by what they do."""
    if not isinstance(row, Power):
        return full_text(rules, PROFICIENCIES, row.id, row.text(1))
    granted = (rules[PROFICIENCIES].get(entry.partition(":")[0]) for entry in row.grants)
    texts = (f"{each.name}: {feature_text(rules, each)}" for each in granted if each)
    return "\n".join((full_text(rules, POWERS, row.id, row.text(1)), *texts))
