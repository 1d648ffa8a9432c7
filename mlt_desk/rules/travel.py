"""What a game makes of the road and the town. The common procedures call this."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from mlt_desk.rules.draft import Draft
from mlt_desk.rules.game import Game
from mlt_desk.rules.parts import GamePart
from mlt_desk.rules.stats import Action


class Terrain(NamedTuple):
    id: str
    name: str
    rate: Fraction
    """Times the column's pace."""
    aliases: tuple[str, ...] = ()


class LivingCost(NamedTuple):
    account: str
    label: str
    a_month: int
    """For 30 days. It is paid day by day."""


class Travel(GamePart):
    """No marches, and nothing to pay for living. A game with overland travel extends it."""

    attribute = "travel"

    overland = False
    """Whether the company marches, and is either in town or in the field."""

    def terrains(self) -> Sequence[Terrain]:
        """The usual one first."""
        return ()

    def miles_a_day(self, speed: int) -> Fraction:
        return Fraction(speed)

    def days_between_rests(self) -> int:
        return 6

    def forced_rate(self) -> Fraction:
        """Times the pace, on a forced day."""
        return Fraction(1)

    def pass_marching(self, draft: Draft, seconds: int) -> None:
        """As `Ruleset.pass_time`, for days that are no rest."""
        draft.ruleset.pass_time(draft, seconds)

    def find_food(self, draft: Draft, *, hunting: bool) -> int:
        """A day's foraging or hunting. Returns how many rations it adds to the stores."""
        return 0

    def restock(self, days: int) -> Action | None:
        """What buys the stores for so many days."""
        return None

    def hardship(self) -> str:
        """A sentence on what running out of stores does, or nothing if it does no harm."""
        return ""

    def living_costs(self, game: Game) -> Sequence[LivingCost]:
        """What a stay in town would cost."""
        return ()

    def economise(self) -> Action | None:
        """What changes a member's cost of living."""
        return None

    def steady_days(self, game: Game) -> int | None:
        """How many midnights `pass_time` may take at once, as if one by one; None for any."""
        return None
