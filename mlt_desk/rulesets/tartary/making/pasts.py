"""Where a companion comes from, and what that taught."""

from collections.abc import Collection, Mapping, Sequence
from typing import Annotated, ClassVar

from pydantic import Field

from mlt_desk.rules import NAMES, Backgrounds, Draft, Member, Past, PhraseKind, RowOf, TableSpec
from mlt_desk.rulesets.tartary.choices import Companion
from mlt_desk.rulesets.tartary.sheet import people_of

_AGES, _RETAINERS_AGES = (18, 20, 62), (28, 52, 72)
"""The youngest, the commonest and the oldest."""


class TartaryPast(Past):
    limiting: ClassVar[tuple[str, ...]] = ("classes", "peoples")

    peoples: tuple[Annotated[str, RowOf("peoples")], ...] = Field(
        default=(), description="Those it is for; empty for all"
    )
    skills: tuple[Annotated[str, RowOf("skills")], ...] = Field(
        default=(), description="One of them becomes the hobby"
    )


# Gear is rolled on the game's own tables, so a past gives none.
PASTS = TableSpec("pasts", TartaryPast, hidden_fields=("gear",))


class TartaryBackgrounds(Backgrounds):
    pasts = PASTS

    def traits(self, draft: Draft, member: Member) -> Mapping[str, str]:
        people = people_of(draft.ruleset.rules, Companion.of(member))
        return {
            "classes": Companion.of(member).class_id,
            "peoples": people.id if people else "local",
        }

    def age_of(self, draft: Draft, member: Member) -> int | None:
        return Companion.of(member).age

    def fill_in(self, draft: Draft, member_id: str, skills: Collection[str] = ()) -> Past | None:
        """With an age. A retainer has been long in the family."""
        companion = Companion.of(draft.member(member_id))
        if companion.age is None:
            ages = _RETAINERS_AGES if companion.is_follower else _AGES
            draft.choose(member_id, age=self.pick_age(draft, member_id, *ages))
        return super().fill_in(draft, member_id, skills)

    def homes(self, draft: Draft, member: Member) -> Sequence[str]:
        return draft.ruleset.rules[NAMES]["places"].words

    def kinds(self, member: Member) -> Sequence[PhraseKind]:
        """A retainer's quirks are manner enough."""
        return ("want",) if Companion.of(member).is_follower else super().kinds(member)


BACKGROUNDS = TartaryBackgrounds()
