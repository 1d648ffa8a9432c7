"""The ruleset's part in play, reached as `ruleset.play`. A variant overrides what it changes."""

from typing import TYPE_CHECKING, Any, ClassVar

from mlt_desk.rules import Block, Dice, Draft, Game, Heading, Line, Listing, Member, Stats
from mlt_desk.rulesets.acks.character.sheet import CharacterSheet, line_in_hand
from mlt_desk.rulesets.acks.parts import acks_of
from mlt_desk.rulesets.acks.play.tables import FIGURES
from mlt_desk.rulesets.acks.play.wounds import Wounds, state_of

if TYPE_CHECKING:
    from mlt_desk.rulesets.acks.character.model import Character

BED_REST = "bed_rest"
DYING = "dying"


def play_of(game: Game) -> "Play":
    return acks_of(game).play


def character_of(game: Game, member: Member) -> "Character | None":
    """None for a unit, a specialist, an animal or a vehicle."""
    sheet = game.own_sheet(member)
    return sheet.character if isinstance(sheet, CharacterSheet) else None


def rank_of(game: Game, member: Member, proficiency: str) -> int:
    character = character_of(game, member)
    return character.rank(proficiency) if character else 0


def missing(member: Member) -> int:
    """How much healing would make a member whole."""
    return member.damage + state_of(member).wound_damage


def living(game: Game, member: Member) -> bool:
    return member.active and play_of(game).alive(member)


def able(game: Game, member: Member) -> bool:
    """Whether a member is in the party, alive and conscious."""
    down = missing(member) and play_of(game).is_down(game.own_sheet(member).stats)
    return living(game, member) and not down


def change_state(draft: Draft, member_id: str, **changes: Any) -> Member:
    return draft.choose(member_id, play=state_of(draft.member(member_id)).evolve(**changes))


def rest_ends(member: Member, now: int) -> int | None:
    """When the member's bed rest is over; None if there is none to take."""
    ends = (each.until or 0 for each in member.conditions if each.kind == BED_REST)
    return max((end for end in ends if end > now), default=None)


class Play(Wounds):
    figure_table = FIGURES
    death_save: ClassVar[str] = "save_poison"
    has_magic: ClassVar[bool] = True
    lucky_throws: ClassVar[frozenset[str]] = frozenset(
        {
            *("open_locks", "find_traps", "remove_traps", "pick_pockets"),
            *("move_silently", "climb_walls", "hide", "hear_noise"),
        }
    )
    """Throws on which a 20 always succeeds and a 1 always fails."""

    def die(self, figure_id: str) -> str:
        return f"d{max(1, self.figure(figure_id))}"

    # The sheet

    def add_stats(self, stats: Stats) -> None:
        """Add what a variant keeps besides hit points."""

    def vitality(self, stats: Stats) -> tuple[int, int]:
        """What keeps a member standing: how much is left, and the most that there can be."""
        return int(stats["hp_now"]), int(stats["hp"])

    def reserve(self, stats: Stats) -> int:
        """The damage that would just bring a member down."""
        return self.vitality(stats)[0]

    def is_down(self, stats: Stats) -> bool:
        return missing(stats.member) > 0 and self.vitality(stats)[0] <= 0

    def alive(self, member: Member) -> bool:
        return not state_of(member).dead and member.count > 0

    def status(self, stats: Stats) -> str:
        member = stats.member
        state = state_of(member)
        if not member.count:
            return "Wiped out"
        if state.dead:
            return "Dead"
        if self.is_down(stats):
            return "Wrecked" if member.role == "vehicle" else "Dying" if state.dying else "Down"
        if any(condition.kind == BED_REST for condition in member.conditions):
            return "Bed rest"
        return "Thirsty" if state.days_thirsty else "Hungry" if state.days_hungry else ""

    def blocks(self, stats: Stats) -> list[Block]:
        """What the page shows of a member's health, besides hit points."""
        lines = tuple(Line(wound) for wound in self.described_wounds(stats.member))
        headings = (Heading(bold=True), Heading(width=2))
        return [Listing("Lasting wounds", headings, lines)] if lines else []

    def healing_note(self, level: int) -> str:
        return f"heals 1{self.die('healing_die')} a day"

    # Harm and healing

    def critical_target(self) -> str:
        """What a natural 20's damage comes off, in a variant where that is not hit points."""
        return ""

    def after_damage(self, stats: Stats, amount: int, critical: bool) -> tuple[int, int]:
        """A member's lost hit points and lost wound points after a blow."""
        return stats.member.damage + amount, state_of(stats.member).wound_damage

    def health_text(self, stats: Stats) -> str:
        return f"{stats['hp_now'].text} of {stats['hp'].text} hit points"

    def days_healing(self, dice: Dice, name: str, level: int, in_care: bool) -> int:
        """The hit points that a day's rest restores."""
        healed = dice.roll(self.die("healing_die"), f"{name} heals").total
        return healed + (dice.roll(self.die("care_die"), f"Care of {name}").total if in_care else 0)

    # Fights

    def roll_initiative(self, draft: Draft, member: Member | None, name: str, modifier: int) -> int:
        if member:
            sheet = draft.sheet(member.id)
            modifier += sheet.number("initiative")
            if isinstance(sheet, CharacterSheet) and (line := line_in_hand(member, sheet.attacks)):
                modifier += line.initiative
        return draft.dice.die(6, f"Initiative: {name}") + modifier
