"""Where a character comes from, and what that taught."""

from collections.abc import Collection, Mapping, Sequence
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from mlt_desk.rules import NAMES, Backgrounds, Draft, Member, Past, RowOf, TableSpec
from mlt_desk.rulesets.dreadful.choices import DreadfulChoices


class DreadfulPast(Past):
    limiting: ClassVar[tuple[str, ...]] = ("classes", "stations", "sexes")

    stations: tuple[Annotated[str, RowOf("social_classes")], ...] = Field(
        default=(), description="Those it is for; empty for all"
    )
    sexes: tuple[Literal["male", "female"], ...] = Field(
        default=(), description="Judged by the first name"
    )
    skills: tuple[Annotated[str, RowOf("skills")], ...] = ()
    gear: tuple[Annotated[str, RowOf("gear")], ...] = Field(
        default=(), description="Bought if money allows"
    )


PASTS = TableSpec("pasts", DreadfulPast)


class DreadfulBackgrounds(Backgrounds):
    pasts = PASTS

    def traits(self, draft: Draft, member: Member) -> Mapping[str, str]:
        character, names = DreadfulChoices.of(member), draft.ruleset.rules[NAMES]
        lists = {"male": names["men"].words, "female": names["women"].words}
        sex = next((key for key in lists if member.name.partition(" ")[0] in lists[key]), "")
        return {"classes": character.class_id, "stations": character.social_class, "sexes": sex}

    def age_of(self, draft: Draft, member: Member) -> int | None:
        return DreadfulChoices.of(member).age

    def fill_in(self, draft: Draft, member_id: str, skills: Collection[str] = ()) -> Past | None:
        """With an age. Those who live by fists and feet give it up sooner."""
        character = DreadfulChoices.of(draft.member(member_id))
        if character.age is None:
            level, oldest = min(character.level, 12), 54 if character.kind else 70
            age = self.pick_age(draft, member_id, 17 + level, 20 + 2 * level, oldest)
            draft.choose(member_id, age=age)
        return super().fill_in(draft, member_id, skills)

    def homes(self, draft: Draft, member: Member) -> Sequence[str]:
        return draft.ruleset.rules[NAMES]["towns"].words


BACKGROUNDS = DreadfulBackgrounds()
