"""Gathering what powers and proficiencies do to one character."""

from mlt_desk.rules import Rulebook, RuleRef, Table
from mlt_desk.rulesets.acks.character.tables import POWERS, PROFICIENCIES, Feature
from mlt_desk.rulesets.acks.character.training import Training
from mlt_desk.rulesets.acks.effects import Effects, least_sure

_KEPT_IN_BARRED_GEAR = ("class_slots", "general_slots", "shields", "languages", "literate", "save_")
"""What a class is by birth or schooling, as against the powers that it uses."""


class Influences(Effects):
    def __init__(
        self, rules: Rulebook, training: Training, level: int, armour_ac: int, *, hindered: bool
    ) -> None:
        super().__init__()
        self._training, self._level, self._armour_ac = training, level, armour_ac
        self.trained: dict[str, tuple[Feature, int]] = {}
        """For each throw, what makes the character trained in it, and at what level."""
        powers, proficiencies = rules[POWERS], rules[PROFICIENCIES]
        for power in training.powers:
            self._add_feature(powers, power, suspended=hindered)
        for _, row, rank in training.held:
            if row:
                self._add_feature(proficiencies, row, rank if row.effects_stack else 1)

    def _add_feature(
        self, table: Table[Feature], row: Feature, times: int = 1, *, suspended: bool = False
    ) -> None:
        if not (row.effects or row.trains) or self._armour_ac > row.best_armour:
            return
        texts = row.effects
        if suspended:
            texts = tuple(text for text in texts if text.startswith(_KEPT_IN_BARRED_GEAR))
        else:
            self._train(row, self._level)
        origin = least_sure(table.origin(row.id, "effects"), self._training.grant_origin(row))
        rule = RuleRef(table.spec.id, row.id)
        self.add(row.name, origin, texts, times * row.bonus(self._level), rule)

    def _train(self, row: Feature, level: int) -> None:
        for throw_id in row.trains:
            if row.at_half_level:
                self.trained.setdefault(throw_id, (row, level // 2))
            else:
                self.trained[throw_id] = (row, level)
