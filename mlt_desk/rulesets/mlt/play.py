"""MLT at the table: healing without dice or magic, and the option of wound points."""

from dataclasses import replace

from mlt_desk.rules import Block, Dice, Part, Stats, Track
from mlt_desk.rulesets.acks.character.tables import UNDEAD
from mlt_desk.rulesets.acks.play.rules import Play
from mlt_desk.rulesets.acks.play.tables import MORTAL_WOUNDS
from mlt_desk.rulesets.acks.play.wounds import state_of
from mlt_desk.rulesets.acks.spells.tables import CASTERS, SPELLS

TABLES_WITHOUT_MAGIC = (
    *(replace(spec, hidden=True) for spec in (SPELLS, CASTERS, UNDEAD)),
    replace(MORTAL_WOUNDS, hidden_fields=("bed_rest_after_magic",)),
)


class MltPlay(Play):
    death_save = "save_fortitude"
    has_magic = False
    lucky_throws = frozenset()

    def add_stats(self, stats: Stats) -> None:
        if not self.ruleset.options.wound_points or not stats.member.is_character:
            return
        constitution = Part("Constitution", stats["con"].value if "con" in stats else 0, "default")
        most = stats.add("wound_points", "Wound points", [constitution])
        parts = [
            Part("Wound points", most.value, "default"),
            Part("Wounds", -state_of(stats.member).wound_damage, "default"),
            # Left from before the option was chosen, or by a fall in the most hit points.
            Part("Damage beyond hit points", min(0, stats["hp_now"].value), "default"),
        ]
        stats.add("wound_points_now", "Wound points now", parts, overridable=False)

    def vitality(self, stats: Stats) -> tuple[int, int]:
        if "wound_points" in stats:
            return int(stats["wound_points_now"]), int(stats["wound_points"])
        return super().vitality(stats)

    def reserve(self, stats: Stats) -> int:
        cushion = max(0, int(stats["hp_now"])) if "wound_points" in stats else 0
        return cushion + super().reserve(stats)

    def blocks(self, stats: Stats) -> list[Block]:
        if "wound_points" not in stats:
            return super().blocks(stats)
        left, most = self.vitality(stats)
        lost = min(most, most - left)
        track = Track("Wound points", stats["wound_points"], most, lost, "down at 0")
        return [track, *super().blocks(stats)]

    def critical_target(self) -> str:
        return "wound points" if self.ruleset.options.wound_points else ""

    def after_damage(self, stats: Stats, amount: int, critical: bool) -> tuple[int, int]:
        if "wound_points" not in stats:
            return super().after_damage(stats, amount, critical)
        absorbed = 0 if critical else min(amount, max(0, int(stats["hp_now"])))
        wounded = state_of(stats.member).wound_damage + amount - absorbed
        return stats.member.damage + absorbed, wounded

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
