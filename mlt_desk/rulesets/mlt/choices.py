"""What a party and its members store, besides what they do in ACKS."""

from typing import Literal

from pydantic import Field

from mlt_desk.rules import Model, Years
from mlt_desk.rulesets.acks.choices import AbilityKey, MemberChoices, PartyChoices, Scores
from mlt_desk.rulesets.mlt.play_state import MltPlayState


class MovedPoints(Model):
    """Points taken from one ability and given to another."""

    points: int = Field(default=0, ge=0, le=15)
    source: AbilityKey | Literal[""] = ""
    target: AbilityKey | Literal[""] = ""


class MltMemberChoices(MemberChoices):
    move: MovedPoints = MovedPoints.model_construct()
    prime: Years | None = None
    """The last year of full vigour."""
    play: MltPlayState = MltPlayState.model_construct()


class OfferedArray(Model):
    label: str
    scores: Scores


class MltPartyChoices(PartyChoices):
    offered_arrays: tuple[OfferedArray, ...] = ()
    """In a handout, the arrays of the PCs who are not in it."""
    juncture: str = "hellenistic"
    prophecy: bool = False
    experience: bool = False
    wound_points: bool = False


def mlt_choices(choices: MemberChoices) -> MltMemberChoices:
    """The choices that ACKS's code hands over, with this game's fields in view."""
    if isinstance(choices, MltMemberChoices):
        return choices
    return MltMemberChoices.model_validate(choices.model_dump())
