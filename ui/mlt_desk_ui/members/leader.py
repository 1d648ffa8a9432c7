"""Whose retinue is shown, and the figures of a leader."""

from mlt_desk.procedures.wages import Payroll, payroll
from mlt_desk.rules import Employment, Game, Member, Part, Stat, Tile, counted
from mlt_desk_ui.document import Document
from mlt_desk_ui.members.columns import sum_of

_MOST_PARTS = 12


def leader_in_view(document: Document, last_id: str) -> Member | None:
    """The head of the selected member's retinue. One who is not in the party leaves the last."""
    game, member = document.game, document.member
    if member is None or not member.active:
        member = game.member(last_id) if last_id in game else None
    if member is None or not member.active:
        return next(iter(game.heads()), None)
    return [member, *game.leaders(member)][-1]


def shortened(parts: list[Part]) -> list[Part]:
    """Few enough lines to read, with the same sum."""
    parts = [part for part in parts if part.amount]
    if len(parts) <= _MOST_PARTS:
        return parts
    parts.sort(key=lambda part: -part.amount)
    first, rest = parts[: _MOST_PARTS - 1], parts[_MOST_PARTS - 1 :]
    return [*first, Part(f"{len(rest):,} others", sum(part.amount for part in rest))]


def wage_bill(game: Game, roll: Payroll) -> Stat:
    parts = [Part(follower.called, wage) for follower, wage in roll.staff]
    return sum_of(game, "Wages a month", shortened(parts))


def arrears_bill(game: Game, roll: Payroll) -> Stat:
    parts = [Part(follower.called, follower.arrears) for follower, _ in roll.staff]
    return sum_of(game, "Arrears", shortened(parts))


def months_left(game: Game, roll: Payroll) -> Stat | str:
    if roll.months is None:
        return ""
    money = game.ruleset.currency.format
    less = f", less {money(roll.arrears)} of arrears," if roll.arrears else ""
    reason = f"{money(roll.employer.money)}{less} at {money(roll.wages)} a month"
    return Stat(
        "months",
        "Paydays that can be met in full",
        (Part(reason, roll.months),),
        lambda months: counted(int(months), "month"),
        overridable=False,
        tally=True,
    )


def leader_tiles(game: Game, leader: Member) -> list[Tile]:
    sheet, ruleset = game.sheet(leader.id), game.ruleset
    tiles = [
        Tile(each.heading, sheet.cell(each.key)) for each in Employment.of(ruleset).leader_figures
    ]
    if Employment.of(ruleset).pays_wages:
        roll = payroll(game, leader.id)
        tiles.append(Tile("Wages a month", wage_bill(game, roll)))
        tiles.append(Tile("Can pay for", months_left(game, roll)))
    return [tile for tile in tiles if tile.value]
