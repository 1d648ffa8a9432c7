"""Hit points: losing and regaining them, and when a member is down or dead."""

from mlt_desk.rules import Block, Dice, Draft, Heading, Line, Listing, Member, Stats, heal_group
from mlt_desk.rulesets.acks.health.conditions import disabling_condition, held_conditions
from mlt_desk.rulesets.acks.health.raising import side_effects
from mlt_desk.rulesets.acks.health.tables import PLAY_FIGURES
from mlt_desk.rulesets.acks.health.wounds import Wounds, on_bed_rest, state_of


class Vitality(Wounds):
    attribute = "vitality"
    figure_table = PLAY_FIGURES

    # The sheet

    def add_stats(self, stats: Stats) -> None:
        """Add what a variant keeps besides hit points."""

    def missing(self, member: Member) -> int:
        """How much healing would make a member whole."""
        return member.damage

    def points(self, stats: Stats) -> tuple[int, int]:
        """What keeps a member standing: how much is left, and the most that there can be."""
        return int(stats["hp_now"]), int(stats["hp"])

    def reserve(self, stats: Stats) -> int:
        """The damage that would just bring a member down."""
        return self.points(stats)[0]

    def is_down(self, stats: Stats) -> bool:
        return self.missing(stats.member) > 0 and self.points(stats)[0] <= 0

    def alive(self, member: Member) -> bool:
        return not state_of(member).dead and member.count > 0

    def unable(self, stats: Stats) -> str:
        if not self.is_down(stats):
            return disabling_condition(self.rules, stats.member)
        if stats.member.role == "vehicle":
            return "wrecked"
        return "dying" if state_of(stats.member).dying else "down"

    def peril(self, stats: Stats) -> str:
        if self.is_down(stats) and stats.member.role != "vehicle":
            return self.unable(stats)
        return "dying" if any(c.fatal for c in held_conditions(self.rules, stats.member)) else ""

    def status(self, stats: Stats) -> str:
        member = stats.member
        state = state_of(member)
        if not member.count:
            return "Wiped out"
        if state.dead:
            return "Dead"
        if unable := self.unable(stats):
            return unable.capitalize()
        if on_bed_rest(member):
            return "Bed rest"
        return "Thirsty" if state.days_thirsty else "Hungry" if state.days_hungry else ""

    def blocks(self, stats: Stats) -> list[Block]:
        """What the page shows of a member's health, besides hit points."""
        lines = tuple(Line(wound) for wound in self.described_wounds(stats.member))
        headings = (Heading(bold=True), Heading(width=2))
        held = side_effects(self.rules, stats.member)
        marks = tuple(Line((row.name, row.summary)) for row, _ in held)
        titled = (("Lasting wounds", lines), ("Side effects of being raised", marks))
        return [Listing(title, headings, each) for title, each in titled if each]

    def healing_note(self, level: int) -> str:
        return f"heals 1{self._die('healing_die')} a day"

    def health_text(self, stats: Stats) -> str:
        return f"{stats['hp_now'].text} of {stats['hp'].text} hit points"

    # Harm and healing

    def critical_target(self) -> str:
        """What a natural 20's damage comes off, in a variant where that is not hit points."""
        return ""

    def lose(self, draft: Draft, stats: Stats, amount: int, *, critical: bool) -> None:
        draft.change(stats.member.id, damage=stats.member.damage + amount)

    def regain(self, draft: Draft, member: Member, amount: int) -> None:
        if member.other_wounds:
            heal_group(draft, member.id, amount)
        else:
            draft.change(member.id, damage=max(0, member.damage - amount))

    def days_healing(self, dice: Dice, name: str, level: int, in_care: bool) -> int:
        """The hit points that a day's rest restores."""
        healed = dice.roll(self._die("healing_die"), f"{name} heals").total
        care = dice.roll(self._die("care_die"), f"Care of {name}").total if in_care else 0
        return healed + care

    def _die(self, figure_id: str) -> str:
        return f"d{max(1, self.figure(figure_id))}"
