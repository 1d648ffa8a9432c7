"""A character written as cells of a roster."""

from collections.abc import Iterator
from typing import TypeVar

from mlt_desk.rules import (
    Entry,
    Row,
    Table,
    quoted,
)
from mlt_desk.rulesets.acks.character.model import Character
from mlt_desk.rulesets.acks.character.sheet import CharacterSheet
from mlt_desk.rulesets.acks.character.tables import (
    ALIGNMENTS,
    CLASSES,
)
from mlt_desk.rulesets.acks.character.training import (
    HeldProficiency,
)
from mlt_desk.rulesets.acks.choices import (
    ABILITIES,
)
from mlt_desk.rulesets.acks.setting import PEOPLES
from mlt_desk.rulesets.acks.spells.casting import Spells

R = TypeVar("R", bound=Row)
FORMERLY = "Slots at level 0"
BEFORE_AGEING = "Scores: before ageing"


def character_cells(sheet: CharacterSheet, spells: Spells) -> dict[str, str]:
    character = sheet.character
    choices, rules, character_rules = character.choices, character.rules, character.character_rules
    rolled = len(choices.hit_dice) >= character_rules.dice_to_roll(choices.level)
    own, name = choices.class_name, _name(rules[CLASSES], choices.class_id)
    cells = {
        "Class": f"{quoted(own)} (counts as {name})" if own and character.has_class else name,
        "Level": str(choices.level),
        "XP": str(choices.xp) if character.setting.options.experience else "",
        **character_rules.age_cells(choices),
        "HP": str(sheet.number("hp")) if rolled and character.knows_hit_points else "",
        "Choices": "; ".join(_choices_made(character)),
        "Proficiencies": "; ".join(_entry(held) for held in character.training.held),
        "Languages": "; ".join(map(quoted, character.languages)),
        "People": _name(rules[PEOPLES], choices.people),
        "Sex": choices.sex,
        "Alignment": _name(rules[ALIGNMENTS], choices.alignment),
        "Spells": spells.cell(character.member),
    }
    for key, score in zip(ABILITIES, choices.scores, strict=True):
        cells[key.upper()] = "" if score is None else str(max(1, character.assigned[key]))
    return cells


def _name(table: Table[R], key: str) -> str:
    return table[key].name if key in table else key


def _entry(held: HeldProficiency) -> str:
    name = held.row.name if held.row else held.pick.id
    return Entry(name, held.pick.detail, held.rank if held.rank > 1 else None).text


def _choices_made(character: Character) -> Iterator[str]:
    for power in character.training.powers:
        if picks := character.training.picked_for(power):
            yield f"{power.name}: {' + '.join(map(character.name_of, dict.fromkeys(picks)))}"
        elif power.optional:
            yield power.name
    if character.choices.former_slots:
        yield f"{FORMERLY}: {character.choices.former_slots}"
    if character.stage and character.stage.effects:
        yield BEFORE_AGEING
