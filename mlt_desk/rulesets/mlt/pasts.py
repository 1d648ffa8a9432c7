"""Pasts that belong to the ancient world, and to one juncture of it."""

from collections.abc import Mapping
from typing import ClassVar

from pydantic import Field

from mlt_desk.rules import Draft, Member, Past, TableSpec
from mlt_desk.rulesets.acks.making.pasts import AcksBackgrounds, AcksPast
from mlt_desk.rulesets.mlt.setting import Juncture, MltSetting


class AncientPast(AcksPast):
    limiting: ClassVar[tuple[str, ...]] = (*AcksPast.limiting, "junctures")

    junctures: tuple[Juncture, ...] = Field(default=(), description="When it is; empty: always")


ANCIENT_PASTS = TableSpec("ancient_pasts", AncientPast)


class MltBackgrounds(AcksBackgrounds):
    pasts: ClassVar[TableSpec[Past]] = ANCIENT_PASTS

    def traits(self, draft: Draft, member: Member) -> Mapping[str, str]:
        return {**super().traits(draft, member), "junctures": MltSetting.of(draft).options.juncture}
