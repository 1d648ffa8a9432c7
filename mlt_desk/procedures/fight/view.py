"""A fight as the Table tab and `show` draw it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from mlt_desk.errors import DeskError
from mlt_desk.party import Combatant
from mlt_desk.procedures import available
from mlt_desk.rules import (
    Action,
    AttackChoice,
    Cell,
    Combat,
    Game,
    Member,
    Odds,
    creature_wounds,
    foe_of,
    plain,
    prepare,
    standing_count,
)

MOST_BOXES = 120


class FightRow(NamedTuple):
    member: Member
    place: int
    """In the whole order, from 0. The `place` of a procedure counts from 1."""
    initiative: int | None
    detail: str
    protection: Cell
    badges: tuple[str, ...]
    """`down`, and the names of conditions."""
    standing: int
    fallen: int
    left: int
    most: int
    """Hit points, of a group's most hurt. Both are 0 where they are unknown or hidden."""
    creatures: tuple[int, ...]
    """For a group, the hit points of each: whole, hurt, then 0 for the fallen.

    Where they are unknown or hidden, one who stands has 1. At most `MOST_BOXES` are listed.
    """
    points: str
    """`9 of 14`; for a group, how many stand."""
    acting: bool
    acted: bool


class FightSide(NamedTuple):
    band: str
    """Empty for the company."""
    name: str
    rows: tuple[FightRow, ...]

    @property
    def tally(self) -> str:
        """`23 standing · 3 down`."""
        fallen = sum(row.fallen for row in self.rows)
        standing = f"{sum(row.standing for row in self.rows):,} standing"
        return f"{standing} · {fallen:,} down" if fallen else standing


class DueRoll(NamedTuple):
    """An offer. Run `action` on `who`, or `skip` on no one."""

    title: str
    text: str
    who: tuple[str, ...]
    action: Action
    skip: Action
    odds: Odds | None


def acting_member(game: Game) -> Member | None:
    """None if there is no fight, or no order to it."""
    fight = game.fight
    if not fight or not fight.order or game.ruleset.initiative_order is None:
        return None
    return game.member(fight.order[min(fight.turn, len(fight.order) - 1)].member)


def sides(game: Game) -> list[FightSide]:
    """The company, and then each band, with its rows in the order of initiative."""
    rows: dict[str, list[FightRow]] = {}
    for place, combatant in enumerate(game.fight.order if game.fight else ()):
        row = fight_row(game, combatant, place)
        rows.setdefault(row.member.band, []).append(row)
    company = game.party.name or "The company"
    return [FightSide(band, band or company, tuple(rows[band])) for band in sorted(rows)]


def fight_row(game: Game, combatant: Combatant, place: int = -1) -> FightRow:
    """Outside a fight, `Combatant(member=member.id, started=member.count)` gives a member's row."""
    member, combat = game.member(combatant.member), Combat.of(game)
    sheet, veiled = game.own_sheet(member), foe_of(member).veiled
    standing = standing_count(game, member)
    fallen = max(0, combatant.started - standing)
    left, most = (0, 0) if veiled else combat.points(game, member)
    creatures: list[int] = []
    if veiled or not most:
        left, points = 0, f"took {member.damage:,}" if member.damage else ""
    else:
        points = f"{plain(left)} of {most:,}"
    if combat.is_group(game, member):
        hurt = [max(1, most - lost) for lost in reversed(creature_wounds(member))][:standing]
        whole = [max(1, most)] * min(MOST_BOXES, standing - len(hurt))
        creatures = [*whole, *hurt, *[0] * min(MOST_BOXES, fallen)][:MOST_BOXES]
        points = f"{standing:,} of {standing + fallen:,}"
    keys = [column.key for column in game.ruleset.summary_columns if column.protection] or ["ac"]
    status = sheet.status.lower() or ("" if standing else "down")
    badges = (status, *(each.name.lower() for each in member.conditions))
    turn = game.fight.turn if game.fight and game.ruleset.initiative_order and place >= 0 else -2
    return FightRow(
        member,
        place,
        combatant.initiative,
        sheet.title if veiled else combat.row_detail(game, member),
        sheet.cell(keys[0]),
        tuple(dict.fromkeys(filter(None, badges))),
        standing,
        fallen,
        left,
        most,
        tuple(creatures),
        points,
        acting=place == turn,
        acted=place < turn
        or (
            game.ruleset.initiative_order is None and 0 < member.count <= combatant.further_attacks
        ),
    )


def attack_choices(
    game: Game,
    attackers: Sequence[Member],
    target: Member | None,
    inputs: Mapping[str, object] | None = None,
    *,
    players_looking: bool = False,
) -> list[AttackChoice]:
    """The cards for some attackers. Give it the GM's game: it hides what players may not see."""
    if not attackers or any(foe_of(each).veiled for each in (*attackers, target) if each):
        return []
    choices = list(Combat.of(game).attacks(game, attackers, target, inputs or {}))
    unidentified = any(item.truth for each in (*attackers, target) if each for item in each.items)
    if players_looking and (unidentified or any(member.band for member in attackers)):
        return [each._replace(needs="", chance=None, damage="", note="") for each in choices]
    if players_looking and target and target.band:
        return [each._replace(needs="", chance=None) for each in choices]
    return choices


def due_rolls(game: Game, *, players_looking: bool = False) -> list[DueRoll]:
    """The offers that still stand, those about to lapse first. It too needs the GM's game."""
    offers = game.fight.offers if game.fight else ()
    procedures, due = available(game) if offers else {}, []
    for offer in sorted(offers, key=lambda each: not each.lapses):
        procedure = procedures.get(offer.procedure)
        if procedure is None or (players_looking and offer.secret):
            continue
        who = tuple(
            key for key in offer.who if key in game and procedure.applies(game, game.member(key))
        )
        if offer.who and not who:
            continue
        odds, sound = None, False
        with suppress(DeskError):
            call, _, faults = prepare(game, procedure, who, offer.inputs)
            sound = not faults
            odds = procedure.odds(game, call) if sound else None
        if players_looking and odds and (odds.secret or any(game.member(k).band for k in who)):
            odds = None
        action = procedure.action(offer.verb, ask=not sound, **offer.inputs)
        skip = procedures["skip-offer"].action(ask=False, offer=offer.key)
        due.append(DueRoll(offer.title, offer.text, who, action, skip, odds))
    return due
