"""What a member's choices hold about service."""

from pydantic import Field

from mlt_desk.rules import Choices


class Hireling(Choices):
    secret_fields = frozenset({"next_roll", "slanders", "feuds", "sought_by"})

    kind: str = ""
    """The troop type, trade, species or kind of vehicle: a row's id, or an unknown name."""
    levels_gained: int = Field(default=0, ge=0, le=100)
    """In the present leader's service."""
    inherited: bool = False
    """Whether the member passed to the present leader with a retinue, and was not hired."""
    next_roll: int = Field(default=0, ge=-100, le=100)
    """To the next loyalty roll alone."""
    feuds: tuple[str, ...] = ()
    """The ids of leaders who were left in hostility."""
    sought_by: str = ""
    """For a candidate, the id of the leader whose search turned them up."""

    market: str = ""
    """For a leader, the market last searched."""
    slanders: int = Field(default=0, ge=0)
    """For a leader, how many in that town have refused and slandered."""
