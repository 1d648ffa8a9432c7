"""What play leaves in an MLT member's choices."""

from pydantic import Field

from mlt_desk.rulesets.acks.states import PlayState


class MltPlayState(PlayState):
    wound_damage: int = Field(default=0, ge=0, le=10**9)
    """Wound points lost, where the party plays with them."""
