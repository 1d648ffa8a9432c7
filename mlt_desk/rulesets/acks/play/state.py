"""What play has done to a member, beyond lost hit points and passing conditions."""

from pydantic import Field

from mlt_desk.rules import Model


class PlayState(Model):
    """Times are on the party's clock, and days are counted from its start."""

    dead: bool = False
    fell_at: int | None = None
    """When the member went down, until the mortal wounds roll is made."""
    dying: str = ""
    """The row of the mortal wounds table, until the member is saved or dies."""
    dies_at: int = 0
    magic_ends_rest_at: int | None = None
    """When bed rest will end if magical healing is given, where that can shorten it."""
    wounds: tuple[str, ...] = ()
    """Lasting wounds. One that is suffered twice is here twice."""
    wound_damage: int = Field(default=0, ge=0, le=10**9)
    """Wound points lost, where the party plays with them."""
    nonlethal: int = Field(default=0, ge=0, le=10**9)
    """How much of the damage is only bruises."""
    days_hungry: int = Field(default=0, ge=0)
    days_thirsty: int = Field(default=0, ge=0)
    treated_on: int = 0
    treatments: tuple[str, ...] = ()
    """What was used on that day, of the things that work only so often in a day."""
