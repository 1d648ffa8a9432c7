"""The figures of play, and what a variant changes in it."""

from typing import ClassVar

from mlt_desk.rules import Draft, Game, Member
from mlt_desk.rulesets.acks.character.sheet import CharacterSheet, character_of, line_in_hand
from mlt_desk.rulesets.acks.health.tables import PLAY_FIGURES
from mlt_desk.rulesets.acks.setting import RulesetPart


def rank_of(game: Game, member: Member, proficiency: str) -> int:
    character = character_of(game, member)
    return character.rank(proficiency) if character else 0


class Play(RulesetPart):
    attribute = "play"
    figure_table = PLAY_FIGURES
    death_save: ClassVar[str] = "save_poison"
    manoeuvre_save: ClassVar[str] = "petrification"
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

    def roll_initiative(self, draft: Draft, member: Member | None, name: str, modifier: int) -> int:
        if member:
            sheet = draft.sheet(member.id)
            modifier += sheet.number("initiative")
            if isinstance(sheet, CharacterSheet) and (line := line_in_hand(member, sheet.attacks)):
                modifier += line.initiative
        return draft.dice.die(6, f"Initiative: {name}") + modifier
