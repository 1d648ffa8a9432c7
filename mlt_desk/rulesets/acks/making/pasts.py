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
    limiting: ClassVar[tuple[str, ...]] = ("classes", "peoples", "sexes", "letters", "brawn")

    peoples: tuple[Annotated[str, RowOf("peoples")], ...] = Field(
        default=(), description="Those it is for; empty for all"
    )
    sexes: tuple[Literal["male", "female"], ...] = ()
    letters: tuple[Literal["literate"], ...] = Field(default=(), description="If it needs them")
    brawn: tuple[Literal["sturdy"], ...] = Field(default=(), description="If it is heavy work")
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
        character_rules = CharacterRules.of(draft)
        scores = character_rules.qualifying_scores(choices)
        return {
            "classes": choices.class_id,
            "peoples": choices.people,
            "sexes": choices.sex,
            "letters": "literate" if scores["int"] >= character_rules.figure("literacy") else "",
            "brawn": "sturdy" if character_rules.modifier(scores["str"]) >= 0 else "",
        }

    def homes(self, draft: Draft, member: Member) -> Sequence[str]:
        people = draft.ruleset.rules[PEOPLES].get(MemberChoices.of(member).people)
        return people.places if people else ()

    def age_of(self, draft: Draft, member: Member) -> int | None:
        return human_age(CharacterRules.of(draft), MemberChoices.of(member))


def past_of(draft: Draft, member_id: str) -> AcksPast:
    past = Backgrounds.of(draft).past_of(draft, draft.member(member_id))
    return past if isinstance(past, AcksPast) else NO_PAST
