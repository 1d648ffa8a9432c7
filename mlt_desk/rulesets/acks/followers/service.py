"""What followers are and cost, and what service does to their morale."""

from typing import Any, TypeVar

from mlt_desk.rules import (
    Draft,
    Employment,
    Member,
    Number,
    Part,
    Role,
    SummaryColumn,
    Table,
    TableSpec,
    counted,
    item_label,
    listed,
    signed,
)
from mlt_desk.rulesets.acks.character.derive import Characters
from mlt_desk.rulesets.acks.followers.tables import (
    ANIMALS,
    CARTS,
    HENCHMAN_WAGES,
    SHIPS,
    SPECIALISTS,
    TROOPS,
    Animal,
    HenchmanWage,
    Paid,
    Specialist,
    Troop,
)
from mlt_desk.rulesets.acks.followers.terms import change_hireling, hireling
from mlt_desk.rulesets.acks.gear.shop import Gear
from mlt_desk.rulesets.acks.gear.tables import FIGURES, Described
from mlt_desk.rulesets.acks.health.vitality import Vitality
from mlt_desk.rulesets.acks.setting import RulesetPart, Setting

D = TypeVar("D", bound=Described)

KINDS: dict[Role, tuple[TableSpec[Described], ...]] = {
    "hireling": (TROOPS, SPECIALISTS),
    "animal": (ANIMALS,),
    "vehicle": (CARTS, SHIPS),
}
"""The tables that say what a member of each role can be."""
UNPAID = "A month unpaid"


class Followers(RulesetPart, Employment):
    attribute = "followers"
    figure_table = FIGURES
    pays_wages = True
    loyalty_stat = "morale"
    level_up = "level-up"
    leader_figures = (
        SummaryColumn("henchmen", "Henchmen"),
        SummaryColumn("henchman_level", "Highest level"),
        SummaryColumn("morale_bonus", "Morale bonus"),
    )

    def __init__(
        self, setting: Setting, gear: Gear, vitality: Vitality, characters: Characters
    ) -> None:
        super().__init__(setting)
        self.gear, self.vitality, self.characters = gear, vitality, characters

    # Look-ups

    def tables_for(self, role: Role) -> list[Table[Any]]:
        return [self.rules[spec] for spec in KINDS.get(role, ())]

    def row_of(self, member: Member) -> Described | None:
        """What a unit, specialist, animal or vehicle is; None if unchosen or unknown."""
        terms = hireling(member)
        row, own = self._find(terms.kind, *KINDS.get(member.role, ())), terms.allegiance
        if own and own.kit and isinstance(row, Troop):
            arms = {"kit": own.kit, "mount": own.mount, "barding": own.barding}
            return row.model_copy(update=arms)
        return row

    def mount_of(self, row: Described | None) -> Animal | None:
        return self._find(row.mount, ANIMALS) if isinstance(row, Troop) else None

    def _find(self, row_id: str, *specs: TableSpec[D]) -> D | None:
        """Those already in service keep the book's row when a house rule removes it."""
        tables = (rules[spec] for rules in (self.rules, self.rules.book) for spec in specs)
        return (
            next((table[row_id] for table in tables if row_id in table), None) if row_id else None
        )

    def is_removed(self, member: Member) -> bool:
        """Whether the member's kind is one that this party's rules do not have."""
        kind = hireling(member).kind
        return bool(kind) and not any(kind in table for table in self.tables_for(member.role))

    def part(self, spec: TableSpec[D], row: D, field: str, label: str, amount: Number) -> Part:
        """A reason read from a row that `row_of` or `mount_of` gave."""
        if row.id in self.rules[spec]:
            return self.rules[spec].part(row.id, field, label, amount)
        return Part(label, amount, self.rules.book[spec].origin(row.id, field))

    def wage_of(self, row: Paid) -> int:
        return self.gear.from_copper(row.wage_cp)

    def wage_part(self, spec: TableSpec[Paid], row: Paid, label: str, number: int) -> Part:
        return self.part(spec, row, "wage_cp", label, self.wage_of(row) * number)

    def wage_row(self, level: int) -> HenchmanWage:
        rows = self.rules[HENCHMAN_WAGES].rows
        return next((row for row in reversed(rows) if row.level <= level), rows[0])

    def wage_at(self, level: int) -> int:
        return self.wage_of(self.wage_row(level))

    def kit_text(self, row: Troop | Specialist) -> str:
        shop, mount = self.gear.shop, self.mount_of(row)
        things = [item_label(shop.ware_of(item), item) for item in self.gear.items(row.kit)]
        if mount and isinstance(row, Troop):
            barding = shop.wares.get(row.barding)
            things.append(mount.name + (f" in {barding.name}" if barding else ""))
        return listed(things).capitalize()

    def beasts(self, member: Member) -> int:
        """How many animals a member is or has, that need fodder."""
        row = self.row_of(member)
        animal = row if isinstance(row, Animal) else self.mount_of(row)
        eats = animal.eats_fodder if animal else member.role == "animal"
        return member.count if eats else 0

    def healing(self, member: Member) -> int:
        """A specialist's ranks of Healing."""
        row = self.row_of(member)
        return row.healing if isinstance(row, Specialist) else 0

    # What happens in service

    def usual_share(self) -> int:
        return max(0, min(100, self.figure("share")))

    def after_taking(self, draft: Draft, member_id: str) -> None:
        self.suffer(draft, member_id, "Robbed by the leader")

    def after_going_unpaid(self, draft: Draft, member_id: str) -> None:
        self.offer_calamity(draft, member_id, UNPAID)

    def after_amends(self, draft: Draft, member_id: str) -> None:
        self.withdraw_calamity(draft, member_id, UNPAID)

    def after_losses(self, draft: Draft, member_id: str, had: int) -> None:
        lost = had - draft.member(member_id).count
        if 0 < lost < had and 100 * lost >= had * self.figure("calamitous_losses"):
            self.offer_calamity(draft, member_id, f"Lost {lost:,} of {had:,} in one fight")

    def offer_calamity(self, draft: Draft, member_id: str, reason: str) -> None:
        """It waits among what is due, for the GM to take or leave."""
        member = draft.member(member_id)
        waiting = hireling(member).calamities_due
        if member.leader and member.role in ("henchman", "hireling") and reason not in waiting:
            change_hireling(draft, member_id, calamities_due=tuple(sorted((*waiting, reason))))

    def withdraw_calamity(self, draft: Draft, member_id: str, reason: str) -> None:
        if reason in (waiting := hireling(draft.member(member_id)).calamities_due):
            kept = tuple(each for each in waiting if each != reason)
            change_hireling(draft, member_id, calamities_due=kept)

    def _call_for_roll(self, draft: Draft, member_id: str, reason: str) -> None:
        if reason not in (waiting := hireling(draft.member(member_id)).loyalty_due):
            change_hireling(draft, member_id, loyalty_due=(*waiting, reason))

    def suffer(self, draft: Draft, member_id: str, reason: str) -> None:
        """Record a calamity. It means nothing to one who serves no one."""
        member = draft.member(member_id)
        if member.leader and member.role in ("henchman", "hireling"):
            loss = self.figure("calamity")
            draft.shift_morale(member_id, reason, loss)
            self.withdraw_calamity(draft, member_id, reason)
            self._call_for_roll(draft, member_id, reason)
            draft.log(
                f"{member.called} suffers a calamity ({reason}): morale {signed(loss)}. "
                "That calls for a loyalty roll.",
                secret=True,
            )

    def gained_level(self, draft: Draft, member_id: str) -> None:
        member = draft.member(member_id)
        if member.role != "henchman" or member.leader is None:
            return
        level = draft.own_sheet(member).number("level")
        gain = self.figure("level_gained")
        draft.shift_morale(member_id, f"Reached level {level}", gain)
        self._call_for_roll(draft, member_id, f"Reached level {level}")
        change_hireling(
            draft, member_id, levels_gained=min(level, hireling(member).levels_gained + 1)
        )
        draft.log(f"{member.called}’s wage is now {draft.sheet(member_id).stats['wage'].text}.")
        draft.log(
            f"{member.called}: morale {signed(gain)}, and a loyalty roll at the adventure’s end.",
            secret=True,
        )
        self._compare_with_leader(draft, draft.member(member_id))

    def _compare_with_leader(self, draft: Draft, member: Member) -> None:
        leader = draft.member(member.leader or "")
        level, above = (draft.own_sheet(each).number("level") for each in (member, leader))
        if level > above:
            self._call_for_roll(draft, member.id, f"Has passed {leader.called} in level")
            lead = counted(level - above, "level")
            draft.log(f"{member.called} is {lead} above {leader.called}: roll for loyalty at once.")
        elif level == above:
            draft.log(f"{member.called} has caught up with {leader.called}.")

    def after_joining(self, draft: Draft, member_id: str, *, inherited: bool = False) -> None:
        if not inherited:
            terms = {"levels_gained": 0, "next_roll": 0, "sought_by": ""}
            own = hireling(draft.member(member_id)).allegiance
            own = own and own.evolve(terms=None, morale=None)
            change_hireling(
                draft,
                member_id,
                inherited=False,
                allegiance=own,
                loyalty_due=(),
                calamities_due=(),
                **terms,
            )
        elif draft.member(member_id).role == "henchman":
            self._compare_with_leader(draft, change_hireling(draft, member_id, inherited=True))
