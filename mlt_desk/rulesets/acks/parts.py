"""The parts that the ruleset is made of, and the way to them from a game."""

from typing import TYPE_CHECKING, ClassVar, cast

from mlt_desk.rules import Game, Part, TableSpec
from mlt_desk.rulesets.common.tables import Figure, figure, figure_part

if TYPE_CHECKING:
    from mlt_desk.rulesets.acks.ruleset import Acks


def acks_of(game: Game) -> "Acks":
    return cast("Acks", game.ruleset)


class RulesetPart:
    """One subject of the rules, which a variant changes by subclassing it."""

    figure_table: ClassVar[TableSpec[Figure]]
    """Where its single figures are, if it has any."""

    def __init__(self, ruleset: "Acks") -> None:
        self.ruleset = ruleset
        self.rules = ruleset.rules

    def figure(self, key: str) -> int:
        return figure(self.rules, key, self.figure_table)

    def figure_part(self, key: str, label: str, times: int = 1) -> Part:
        return figure_part(self.rules, key, label, times, self.figure_table)
