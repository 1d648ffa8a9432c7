"""The ruleset's part in service and baggage, reached as `ruleset.followers`."""

from typing import TYPE_CHECKING, Any

from mlt_desk.rules import (
    Draft,
    Member,
    Role,
    Table,
    TableSpec,
    counted,
    item_label,
    listed,
    signed,
)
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
from mlt_desk.rulesets.acks.gear.tables import FIGURES, Described
from mlt_desk.rulesets.acks.parts import RulesetPart

if TYPE_CHECKING:
    pass

KINDS: dict[Role, tuple[TableSpec[Described], ...]] = {
    "hireling": (TROOPS, SPECIALISTS),
    "animal": (ANIMALS,),
    "vehicle": (CARTS, SHIPS),
}
"""The tables that say what a member of each role can be."""


class Followers(RulesetPart):
    figure_table = FIGURES

    # Look-ups

    def tables_for(self, role: Role) -> list[Table[Any]]:
        return [self.rules[spec] for spec in KINDS.get(role, ())]

    def row_of(self, member: Member) -> Described | None:
        """What a unit, specialist, animal or vehicle is; None if unchosen or not in the rules."""
        kind = hireling(member).kind
        return next((table[kind] for table in self.tables_for(member.role) if kind in table), None)

    def wage_of(self, row: Paid) -> int:
        return self.ruleset.gear.sum_of(row.acks_wage_cp, row.wage_gp_or_dr)

    def wage_row(self, level: int) -> HenchmanWage:
        rows = self.rules[HENCHMAN_WAGES].rows
        return next((row for row in reversed(rows) if row.level <= level), rows[0])

    def wage_at(self, level: int) -> int:
        return self.wage_of(self.wage_row(level))

    def mount_of(self, row: Described | None) -> Animal | None:
        return self.rules[ANIMALS].get(row.mount) if isinstance(row, Troop) else None

    def kit_text(self, row: Troop | Specialist) -> str:
        ruleset, mount = self.ruleset, self.mount_of(row)
        things = [item_label(ruleset.ware_of(item), item) for item in ruleset.gear.items(row.kit)]
        if mount and isinstance(row, Troop):
            barding = ruleset.wares.get(row.barding)
            things.append(mount.name + (f" in {barding.name}" if barding else ""))
        return listed(things).capitalize()

    def beasts(self, member: Member) -> int:
        """How many animals a member is or has, that need fodder."""
        row = self.row_of(member)
        animal = row if isinstance(row, Animal) else self.mount_of(row)
        return member.count if animal and animal.eats_fodder else 0

    def healing(self, member: Member) -> int:
        """A specialist's ranks of Healing."""
        row = self.row_of(member)
        return row.healing if isinstance(row, Specialist) else 0

    # What happens in service

    def suffer(self, draft: Draft, member_id: str, reason: str) -> None:
        """Record a calamity. It means nothing to one who serves no one."""
        member = draft.member(member_id)
        if member.leader and member.role in ("henchman", "hireling"):
            loss = self.figure("calamity")
            draft.shift_morale(member_id, reason, loss)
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
            lead = counted(level - above, "level")
            draft.log(f"{member.called} is {lead} above {leader.called}: roll for loyalty at once.")
        elif level == above:
            draft.log(f"{member.called} has caught up with {leader.called}.")

    def after_joining(self, draft: Draft, member_id: str, *, inherited: bool = False) -> None:
        if not inherited:
            terms = {"levels_gained": 0, "next_roll": 0, "sought_by": ""}
            change_hireling(draft, member_id, inherited=False, **terms)
        elif draft.member(member_id).role == "henchman":
            self._compare_with_leader(draft, change_hireling(draft, member_id, inherited=True))
