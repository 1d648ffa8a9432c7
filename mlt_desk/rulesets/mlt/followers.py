"""Wages and prices of followers, in drachmae."""

from dataclasses import replace

from pydantic import Field

from mlt_desk.rules import Part, Row, TableSpec
from mlt_desk.rulesets.acks.followers.service import Followers
from mlt_desk.rulesets.acks.followers.tables import (
    ANIMALS,
    CARTS,
    HENCHMAN_WAGES,
    SHIPS,
    SPECIALISTS,
    TROOPS,
    Animal,
    Cart,
    HenchmanWage,
    Paid,
    Ship,
    Specialist,
    Troop,
)
from mlt_desk.rulesets.acks.gear.tables import Sum
from mlt_desk.rulesets.mlt.gear import DRACHMA, PricedInDrachmae


class PaidInDrachmae(Paid):
    wage_dr: Sum | None = Field(
        default=None,
        title="Wage in dr",
        description="In place of the ACKS wage, of which 20 cp make a drachma",
    )


class MltHenchmanWage(PaidInDrachmae, HenchmanWage):
    pass


class MltTroop(PaidInDrachmae, Troop):
    pass


class MltSpecialist(PaidInDrachmae, Specialist):
    pass


class MltAnimal(PricedInDrachmae, Animal):
    pass


class MltCart(PricedInDrachmae, Cart):
    pass


class MltShip(PricedInDrachmae, Ship):
    pass


TABLES: tuple[TableSpec[Row], ...] = (
    replace(HENCHMAN_WAGES, row=MltHenchmanWage),
    replace(TROOPS, row=MltTroop),
    replace(SPECIALISTS, row=MltSpecialist),
    replace(ANIMALS, row=MltAnimal),
    replace(CARTS, row=MltCart),
    replace(SHIPS, row=MltShip),
)


def _drachmae(row: Paid) -> int | None:
    return row.wage_dr if isinstance(row, PaidInDrachmae) else None


class MltFollowers(Followers):
    def wage_of(self, row: Paid) -> int:
        drachmae = _drachmae(row)
        return super().wage_of(row) if drachmae is None else drachmae * DRACHMA

    def wage_part(self, spec: TableSpec[Paid], row: Paid, label: str, number: int) -> Part:
        if _drachmae(row) is not None:
            return self.part(spec, row, "wage_dr", label, self.wage_of(row) * number)
        wage = super().wage_part(spec, row, label, number)
        # The rate of exchange is from the author's notes.
        return wage._replace(origin="notes") if wage.origin == "book" else wage
