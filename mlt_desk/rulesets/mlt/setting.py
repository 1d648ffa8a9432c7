"""The juncture of history at which a party lives, and the peoples that it meets."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field as Bounds

from mlt_desk.rules import Field, Option, PickOne, RowOf, TableSpec, sets_party_choice
from mlt_desk.rulesets.acks.setting import People, Setting
from mlt_desk.rulesets.mlt.choices import MltMemberChoices, MltPartyChoices

_JUNCTURES = (
    Option(
        "greco_persian",
        "Greco-Persian Wars",
        "Greek cities face the Great King.",
        badge="5th century BC",
    ),
    Option(
        "hellenistic",
        "Hellenistic era",
        "Alexander’s heirs fight over his empire.",
        badge="3rd century BC",
    ),
)
Juncture = Annotated[str, RowOf(also=[each.id for each in _JUNCTURES])]


class MltPeople(People):
    junctures: tuple[Juncture, ...] = Bounds(
        default=(), description="When they are met; empty: always"
    )


PEOPLES = TableSpec("peoples", MltPeople)


class MltSetting(Setting):
    member_choices = MltMemberChoices
    options: MltPartyChoices

    def why_not_met(self, people: People) -> str:
        now, met_at = self.options.juncture, self.rules[PEOPLES][people.id].junctures
        return "Not met at this juncture." if now and met_at and now not in met_at else ""

    def world_fields(self) -> Sequence[Field]:
        juncture = PickOne(
            key="juncture",
            label="Juncture",
            help="It steers peoples and names.",
            options=_JUNCTURES,
            value=self.options.juncture,
            style="cards",
            apply=sets_party_choice("juncture"),
        )
        return [juncture]
