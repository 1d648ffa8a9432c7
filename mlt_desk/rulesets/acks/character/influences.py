"""Gathering what powers, proficiencies and lasting wounds do to one character."""

from typing import TYPE_CHECKING

from mlt_desk.rules import RuleRef, Table
from mlt_desk.rulesets.acks.character.effects import Effects, least_sure
from mlt_desk.rulesets.acks.character.tables import POWERS, PROFICIENCIES, Feature

if TYPE_CHECKING:
    from mlt_desk.rulesets.acks.character.model import Character

_KEPT_IN_BARRED_GEAR = ("class_slots", "general_slots", "shields", "languages", "literate", "save_")
"""What a class is by birth or schooling, as against the powers that it uses."""


class Influences(Effects):
    def __init__(self, character: "Character", *, hindered: bool) -> None:
        super().__init__()
        self.trained: dict[str, tuple[Feature, int]] = {}
        """For each throw, what makes the character trained in it, and at what level."""
        powers, proficiencies = character.rules[POWERS], character.rules[PROFICIENCIES]
        for power in character.training.powers:
            self._add_feature(character, powers, power, suspended=hindered)
        for _, row, rank in character.training.held:
            if row:
                self._add_feature(character, proficiencies, row, rank if row.effects_stack else 1)
        for label, origin, rule, texts in character.ruleset.play.effects(character.member):
            self.add(label, origin, texts, rule=rule)

    def _add_feature(
        self,
        character: "Character",
        table: Table[Feature],
        row: Feature,
        times: int = 1,
        *,
        suspended: bool = False,
    ) -> None:
        if not (row.effects or row.trains) or character.armour_ac > row.best_armour:
            return
        texts = row.effects
        if suspended:
            texts = tuple(text for text in texts if text.startswith(_KEPT_IN_BARRED_GEAR))
        else:
            self._train(row, character.level)
        origin = least_sure(table.origin(row.id, "effects"), character.grant_origin(row))
        rule = RuleRef(table.spec.id, row.id)
        self.add(row.name, origin, texts, times * row.bonus(character.level), rule)

    def _train(self, row: Feature, level: int) -> None:
        for throw_id in row.trains:
            if row.at_half_level:
                self.trained.setdefault(throw_id, (row, level // 2))
            else:
                self.trained[throw_id] = (row, level)
