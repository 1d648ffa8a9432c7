"""What a game makes of harm and of service. The common procedures call these."""

from collections.abc import Callable, Sequence

from mlt_desk.rules.draft import Draft
from mlt_desk.rules.game import Game
from mlt_desk.rules.parts import GamePart
from mlt_desk.rules.procedure import Call
from mlt_desk.rules.sheet import SummaryColumn
from mlt_desk.rules.stats import plain
from mlt_desk.text import counted

Hurt = Callable[[Draft, str, int], object]
"""Deals so much damage to the member with this id, and logs it."""
Heal = Callable[[Draft, str, int | None], object]
"""Gives back so many points or, with None, all."""


class Health(GamePart):
    """Plain hit points. A game with armour, units or wounds extends it."""

    attribute = "health"

    damage_help = ""
    heal_help = "Leave it empty to heal them all."
    hurts_foes = False
    """Whether `hurt` takes stat blocks too, as it must where armour comes off a hit."""

    def hurt(self, draft: Draft, member_id: str, amount: int) -> None:
        member = draft.change(member_id, damage=draft.member(member_id).damage + amount)
        draft.log(f"{member.called} takes {amount:,} damage{_left(draft, member_id)}")

    def heal(self, draft: Draft, member_id: str, amount: int | None) -> None:
        member = draft.member(member_id)
        healed = member.damage if amount is None else min(member.damage, amount)
        draft.change(member_id, damage=member.damage - healed)
        points = counted(healed, "hit point")
        draft.log(f"{member.called} regains {points}{_left(draft, member_id)}")

    def ask_how_hurt(self, game: Game, call: Call) -> Hurt:
        """Ask for the game's own inputs to `damage`, and return `hurt` with them filled in."""
        return self.hurt

    def ask_how_healed(self, game: Game, call: Call) -> Heal:
        """The same for `heal`."""
        return self.heal


def _left(draft: Draft, member_id: str) -> str:
    sheet = draft.sheet(member_id)
    status = f" ({sheet.status})" if sheet.status else ""
    return f": {plain(sheet.number('hp_now'))} of {sheet.number('hp')} left{status}."


class Employment(GamePart):
    """Followers who serve for nothing. A game with wages, shares or loyalty extends it."""

    attribute = "employment"

    pays_wages = False
    """Whether a month's `wage` falls due from each follower's leader."""
    leader_figures: Sequence[SummaryColumn] = ()
    """A leader's limits and bonuses, shown above the retinue."""
    loyalty_stat = ""
    """The key of the secret stat that a follower's `morale_history` adds to, if there is one."""
    level_up = ""
    """The id of the procedure that raises one member by a level, if the game has one."""

    def usual_share(self) -> int:
        """A henchman's treasure, as a percentage of what the leader keeps."""
        return 0

    def after_taking(self, draft: Draft, member_id: str) -> None:
        """What follows when a leader takes a follower's own money."""

    def after_going_unpaid(self, draft: Draft, member_id: str) -> None:
        """What follows when a follower is owed a whole month's wage."""

    def after_amends(self, draft: Draft, member_id: str) -> None:
        """What follows when that is paid before the month is out."""

    def after_losses(self, draft: Draft, member_id: str, had: int) -> None:
        """What follows at a fight's end for a unit that began it with so many, and lost some."""

    def after_joining(self, draft: Draft, member_id: str, *, inherited: bool = False) -> None:
        """What follows when a member gets a new leader, is hired again or becomes a PC.

        One who is `inherited` has passed to the leader with a retinue, and was not hired.
        """
