"""MLT's healing without dice or magic, and the option of wound points."""

from typing import cast

from mlt_desk.rules import Block, Dice, Draft, Member, Part, Stats, Track, preprinted
from mlt_desk.rulesets.acks.health.vitality import Vitality
from mlt_desk.rulesets.acks.health.wounds import change_state
from mlt_desk.rulesets.mlt.choices import MltMemberChoices, MltPartyChoices


def _wound_damage(member: Member) -> int:
    return MltMemberChoices.of(member).play.wound_damage


class MltVitality(Vitality):
    @property
    def _has_wound_points(self) -> bool:
        return cast(MltPartyChoices, self.options).wound_points

    def add_stats(self, stats: Stats) -> None:
        if not self._has_wound_points or not stats.member.is_character:
            return
        constitution = Part("Constitution", stats["con"].value if "con" in stats else 0, "default")
        most = stats.add("wound_points", "Wound points", [constitution])
        parts = [
            Part("Wound points", most.value, "default"),
            Part("Wounds", -_wound_damage(stats.member), "default"),
            # Left from before the option was chosen, or by a fall in the most hit points.
            Part("Damage beyond hit points", min(0, stats["hp_now"].value), "default"),
        ]
        stats.add("wound_points_now", "Wound points now", parts, overridable=False)

    def missing(self, member: Member) -> int:
        return member.damage + _wound_damage(member)

    def points(self, stats: Stats) -> tuple[int, int]:
        if "wound_points" in stats:
            return int(stats["wound_points_now"]), int(stats["wound_points"])
        return super().points(stats)

    def reserve(self, stats: Stats) -> int:
        cushion = max(0, int(stats["hp_now"])) if "wound_points" in stats else 0
        return cushion + super().reserve(stats)

    def blocks(self, stats: Stats) -> list[Block]:
        if "wound_points" not in stats:
            return super().blocks(stats)
        left, most = self.points(stats)
        lost = min(most, most - left)
        track = Track("Wound points", stats["wound_points"], most, lost, preprinted("down at 0"))
        return [track, *super().blocks(stats)]

    def critical_target(self) -> str:
        return "wound points" if self._has_wound_points else ""

    def lose(self, draft: Draft, stats: Stats, amount: int, *, critical: bool) -> None:
        absorbed = amount
        if "wound_points" in stats:
            absorbed = 0 if critical else min(amount, max(0, int(stats["hp_now"])))
        super().lose(draft, stats, absorbed, critical=critical)
        if wounds := amount - absorbed:
            change_state(draft, stats.member.id, wound_damage=_wound_damage(stats.member) + wounds)

    def regain(self, draft: Draft, member: Member, amount: int) -> None:
        """Wound points come back first."""
        wounds = min(amount, _wound_damage(member))
        super().regain(draft, member, amount - wounds)
        if wounds:
            change_state(draft, member.id, wound_damage=_wound_damage(member) - wounds)

    def health_text(self, stats: Stats) -> str:
        text = super().health_text(stats)
        if "wound_points" not in stats:
            return text
        return (
            f"{text}, {stats['wound_points_now'].text} of {stats['wound_points'].text} wound points"
        )

    def healing_note(self, level: int) -> str:
        return f"heals {self._natural_healing(level)} a day"

    def days_healing(self, dice: Dice, name: str, level: int, in_care: bool) -> int:
        return self._natural_healing(level) * (self.figure("care_times") if in_care else 1)

    def _natural_healing(self, level: int) -> int:
        return max(self.figure("least_healing"), level // max(1, self.figure("levels_a_hit_point")))
