"""The parts of a ruleset: each is found by its class, so that `Ruleset` need not name them."""

from typing import ClassVar, Self

from mlt_desk.rules.game import Game
from mlt_desk.rules.ruleset import Ruleset


class GamePart:
    """`Health.of(game)` is the ruleset's own `health` or, if it has none, a plain `Health`."""

    attribute: ClassVar[str]
    """The name of the ruleset's attribute or cached property."""

    @classmethod
    def of(cls, holder: Game | Ruleset) -> Self:
        ruleset = holder.ruleset if isinstance(holder, Game) else holder
        has_own = cls.attribute in vars(ruleset) or hasattr(type(ruleset), cls.attribute)
        own = getattr(ruleset, cls.attribute) if has_own else None
        return own if isinstance(own, cls) else cls()
