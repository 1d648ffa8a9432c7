"""Where a character comes from, and what that taught."""

from collections.abc import Mapping, Sequence
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from mlt_desk.rules import Backgrounds, Draft, Member, Past, RowOf, TableSpec
from mlt_desk.rulesets.acks.character.tables import ProficiencyEntry
from mlt_desk.rulesets.acks.choices import MemberChoices
from mlt_desk.rulesets.acks.gear.tables import WareId
from mlt_desk.rulesets.acks.setting import PEOPLES


class AcksPast(Past):
    limiting: ClassVar[tuple[str, ...]] = ("classes", "peoples", "sexes")

    peoples: tuple[Annotated[str, RowOf("peoples")], ...] = Field(
        default=(), description="Those it is for; empty for all"
    )
    sexes: tuple[Literal["male", "female"], ...] = ()
    skills: tuple[ProficiencyEntry, ...] = Field(
        default=(), title="Proficiencies", description="The chief one first"
    )
    gear: tuple[WareId, ...] = Field(default=(), description="Bought if money allows")
    clothes: tuple[WareId, ...] = Field(default=(), description="In place of the usual")
    soldierly: bool = Field(default=False, description="Whether a Normal Man wears armour")
    age: int = Field(default=0, ge=0, le=200, description="The youngest that it allows")


PASTS = TableSpec("pasts", AcksPast)
NO_PAST = AcksPast.model_construct(id="", name="", soldierly=True)


class AcksBackgrounds(Backgrounds):
    pasts: ClassVar[TableSpec[Past]] = PASTS

    def traits(self, draft: Draft, member: Member) -> Mapping[str, str]:
        choices = MemberChoices.of(member)
        return {"classes": choices.class_id, "peoples": choices.people, "sexes": choices.sex}

    def homes(self, draft: Draft, member: Member) -> Sequence[str]:
        people = draft.ruleset.rules[PEOPLES].get(MemberChoices.of(member).people)
        return people.places if people else ()

    def allows(self, member: Member, past: Past) -> bool:
        youngest = past.age if isinstance(past, AcksPast) else 0
        return not youngest or youngest <= (MemberChoices.of(member).age or youngest)


def past_of(draft: Draft, member_id: str) -> AcksPast:
    past = Backgrounds.of(draft).past_of(draft, draft.member(member_id))
    return past if isinstance(past, AcksPast) else NO_PAST
