"""Where a character comes from, and what that taught."""

from collections.abc import Mapping, Sequence
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from mlt_desk.rules import Backgrounds, Draft, Member, Past, RowOf, TableSpec
from mlt_desk.rulesets.acks.character.rules import CharacterRules
from mlt_desk.rulesets.acks.character.tables import ProficiencyEntry
from mlt_desk.rulesets.acks.choices import MemberChoices
from mlt_desk.rulesets.acks.gear.tables import WareId
from mlt_desk.rulesets.acks.making.ageing import human_age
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


PASTS = TableSpec("pasts", AcksPast)
NO_PAST = AcksPast.model_construct(id="", name="", soldierly=True, age=0)


class AcksBackgrounds(Backgrounds):
    pasts: ClassVar[TableSpec[Past]] = PASTS

    def traits(self, draft: Draft, member: Member) -> Mapping[str, str]:
        choices = MemberChoices.of(member)
        return {"classes": choices.class_id, "peoples": choices.people, "sexes": choices.sex}

    def homes(self, draft: Draft, member: Member) -> Sequence[str]:
        people = draft.ruleset.rules[PEOPLES].get(MemberChoices.of(member).people)
        return people.places if people else ()

    def age_of(self, draft: Draft, member: Member) -> int | None:
        return human_age(CharacterRules.of(draft), MemberChoices.of(member))


def past_of(draft: Draft, member_id: str) -> AcksPast:
    past = Backgrounds.of(draft).past_of(draft, draft.member(member_id))
    return past if isinstance(past, AcksPast) else NO_PAST
