"""The column's food, water and fodder: who needs them, who carries them, and eating them."""

from typing import NamedTuple

from mlt_desk.rules import (
    Draft,
    Game,
    Member,
    carried,
    is_living,
)
from mlt_desk.rulesets.acks.followers.service import Followers
from mlt_desk.rulesets.acks.play.rules import rank_of
from mlt_desk.rulesets.acks.setting import Setting


class SupplyStore(NamedTuple):
    kind: str
    needs: dict[str, int]
    """A day's need, by member."""
    held: dict[str, int]
    """Days for one, by member, with the baggage train first."""

    @property
    def name(self) -> str:
        return self.kind.capitalize()

    @property
    def daily(self) -> int:
        return sum(self.needs.values())

    @property
    def days(self) -> int:
        return sum(self.held.values()) // self.daily

    def sufferers(self, game: Game) -> list[Member]:
        """Those whom a lack of it harms: not the riders of hungry mounts."""
        members = map(game.member, self.needs)
        return [each for each in members if self.kind != "fodder" or each.role == "animal"]


def _need(game: Game, member: Member, kind: str) -> int:
    if not is_living(game, member) or member.role == "vehicle":
        return 0
    if kind == "fodder":
        return Followers.of(game).beasts(member)
    forages = not Setting.of(game).options.dry_country and rank_of(game, member, "survival")
    return 0 if member.role == "animal" or forages else member.count


def _held(game: Game, member: Member, kind: str) -> dict[str, int]:
    """The days in each of a member's items. What spoils soonest costs least, and comes first."""
    wares = ((item, game.ruleset.shop.ware_of(item)) for item in carried(member.items))
    found = [(item, ware) for item, ware in wares if ware.kind == kind]
    found.sort(key=lambda pair: (not pair[0].used, pair[1].price or 0))
    return {item.id: ware.left_in(item) for item, ware in found}


def stores(game: Game) -> list[SupplyStore]:
    """Each kind of supply that anyone in the column needs."""
    column = [member for member in game.members if not member.at_base]
    column.sort(key=lambda member: member.role not in ("animal", "vehicle"))
    found = []
    for kind in ("food", "water", "fodder") if Setting.of(game).options.dry_country else ("food",):
        if needs := {m.id: need for m in column if (need := _need(game, m, kind))}:
            held = {m.id: days for m in column if (days := sum(_held(game, m, kind).values()))}
            found.append(SupplyStore(kind, needs, held))
    return found


def consume(draft: Draft, store: SupplyStore, days: int) -> None:
    """Everyone uses their own first. What they then lack comes from the rest of the column."""
    taken = {key: min(held, store.needs.get(key, 0) * days) for key, held in store.held.items()}
    lack = store.daily * days - sum(taken.values())
    for member_id, held in store.held.items():
        shared = min(lack, held - taken[member_id])
        lack -= shared
        wanted = taken[member_id] + shared
        for item_id in _held(draft, draft.member(member_id), store.kind):
            if wanted:
                wanted -= draft.holdings.use_up(member_id, item_id, wanted, "Supplies used")
