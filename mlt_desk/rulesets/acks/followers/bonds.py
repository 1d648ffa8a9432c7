"""The numbers that depend on others: wages, morale, limits, and what riders weigh."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from mlt_desk.rules import (
    Game,
    Joined,
    Member,
    Part,
    Problem,
    Sheet,
    Stats,
    counted,
    listed,
    plain,
    signed,
    weight_text,
)
from mlt_desk.rulesets.acks.blocks import FEET_A_TURN_TO_A_MILE_A_DAY
from mlt_desk.rulesets.acks.character.sheet import CharacterSheet
from mlt_desk.rulesets.acks.followers.service import Followers
from mlt_desk.rulesets.acks.followers.sheets import (
    FollowerSheet,
    Pace,
    loaded,
    resting,
    two_paces,
)
from mlt_desk.rulesets.acks.followers.tables import (
    CARTS,
    HENCHMAN_WAGES,
    SHIPS,
    SPECIALISTS,
    TROOPS,
    Animal,
    Cart,
    Ship,
    Trade,
    Troop,
)
from mlt_desk.rulesets.acks.followers.terms import allegiance_of, hireling
from mlt_desk.rulesets.acks.health.wounds import on_bed_rest


def relate(followers: Followers, game: Game, member: Member, own: Sheet) -> Sheet:
    if isinstance(own, FollowerSheet) and member.role != "hireling":
        own = _with_passengers(followers, game, member, own)
    problems = (*_limits(game, member, own), *_overload(member, own))
    in_service = member.role in ("henchman", "hireling")
    stats, currency = Stats(member, own.stats), followers.currency
    if in_service:
        wage = stats.add_money("wage", "Wage a month", [_wage(followers, member, own)], currency)
        wage.note = _wage_note(followers, member, own)
        stats.add("morale", "Morale", _morale(followers, game, member, own), signed, secret=True)
    if in_service or member.arrears:
        owed = [Part("Unpaid wages", member.arrears)]
        stats.add_money("arrears", "Wages owed", owed, currency, overridable=False).tally = True
    summary = own.summary
    if most := stats.get("henchmen_max"):
        serving = str(len(henchmen_of(game, member)))
        summary = {**summary, "henchmen": Joined((serving, most), " of ")}
        if level := own.number("level"):
            parts = [Part("The leader’s level", level), Part("A henchman joins below it", -1)]
            label = "Highest level for a new henchman"
            stats.add("henchman_level", label, parts, overridable=False, listed=False)
    return replace(own, stats=stats, summary=summary, problems=own.problems + problems)


# Service


def _trade(own: Sheet) -> Trade | None:
    return own.row if isinstance(own, FollowerSheet) and isinstance(own.row, Trade) else None


def _wage(followers: Followers, member: Member, own: Sheet) -> Part:
    if (sworn := allegiance_of(member)) and sworn.terms in ("keep", "free"):
        return Part("A follower, who asks no wage", 0)
    if sworn and (ruffian := followers.rules[SPECIALISTS].get(sworn.ruffian)):
        label = f"A follower, paid as a {ruffian.name.lower()}"
        return followers.wage_part(SPECIALISTS, ruffian, label, 1)
    if member.role == "henchman":
        level = own.number("level")
        label = f"A henchman of level {level}"
        return followers.wage_part(HENCHMAN_WAGES, followers.wage_row(level), label, 1)
    row = _trade(own)
    if row is None:
        return Part("No trade", 0)
    each = followers.currency.format(followers.wage_of(row))
    label = row.name if member.count == 1 else f"{row.name}, {member.count:,} at {each}"
    spec = TROOPS if isinstance(row, Troop) else SPECIALISTS
    return followers.wage_part(spec, row, label, member.count)


def _wage_note(followers: Followers, member: Member, own: Sheet) -> str:
    """What payday must say of a hireling whose wage is not in the party's rules."""
    if member.role != "hireling" or "wage" in member.overrides:
        return ""
    lacking = f"{member.called}: “{own.kind}” is not in this party’s rules"
    if _trade(own):
        return f"{lacking}, so the book’s wage stands." if followers.is_removed(member) else ""
    cause = lacking if own.kind else f"{member.called}: no trade is chosen"
    return f"{cause}, so no wage is known. Choose a kind, or override the wage."


def _morale(followers: Followers, game: Game, member: Member, own: Sheet) -> Iterator[Part]:
    leader, row = game.leader(member), _trade(own)
    above = game.own_sheet(leader) if leader else None
    if (sworn := allegiance_of(member)) and sworn.morale is not None:
        yield Part("A faithful follower", sworn.morale)
    elif isinstance(row, Troop):
        yield followers.part(TROOPS, row, "morale", row.name, row.morale)
    elif row:
        yield followers.part(SPECIALISTS, row, "morale", row.name, row.morale)
    else:
        yield Part("Base", 0)
    if leader and isinstance(above, CharacterSheet):
        # Soldiers answer to training and command, and only henchmen to charm.
        bonus: Sequence[Part] = above.character.effects.parts("morale_bonus")
        if member.role == "henchman":
            bonus = above.stats["morale_bonus"].parts
        yield from (part._replace(label=f"{leader.called}: {part.label}") for part in bonus)
    yield from (Part(event.label, event.amount) for event in member.morale_history)


def henchmen_of(game: Game, leader: Member) -> list[Member]:
    followers = (each for each in game.followers(leader.id) if not allegiance_of(each))
    return [each for each in followers if each.role == "henchman" and game.is_alive(each)]


def _limits(game: Game, member: Member, own: Sheet) -> Iterator[Problem]:
    henchmen, most = len(henchmen_of(game, member)), own.number("henchmen_max")
    if henchmen > most:
        serving = counted(henchmen, "henchman", "henchmen")
        text = f"{member.called} has {serving}, and may have {most or 'none'}."
        yield Problem("retinue", text, "henchmen")
    leader = game.leader(member)
    if leader is None:
        return
    terms = hireling(member)
    if leader.id in terms.feuds:
        text = f"{member.called} left {leader.called} as an enemy, and would never serve again."
        yield Problem("retinue", text, "enemy")
    joined_at, above = own.number("level") - terms.levels_gained, game.own_sheet(leader)
    hired = member.role == "henchman" and leader.is_character and not terms.inherited
    if hired and joined_at >= above.number("level"):
        text = (
            f"A henchman must join below the leader’s level: {member.called} joined at "
            f"{joined_at}, and {leader.called} is at {above.number('level')}."
        )
        yield Problem("retinue", text, "level")


# Baggage


def _overload(member: Member, own: Sheet) -> Iterator[Problem]:
    carrying = own.carrying
    if isinstance(own, FollowerSheet) and carrying and carrying.load > carrying.bands[-1].limit:
        load, most = weight_text(carrying.load), plain(carrying.bands[-1].limit)
        text = f"{member.called} has {load} stone to carry, and cannot move with over {most}."
        yield Problem("equipment", text, "load")


def _with_passengers(
    followers: Followers, game: Game, member: Member, own: FollowerSheet
) -> FollowerSheet:
    row, aboard = own.row, game.passengers(member.id)
    if isinstance(row, Cart):
        team = [each for each in aboard if each.role == "animal"]
        riders = [each for each in aboard if each.role != "animal"]
        return _as_cart(followers, game, own, row, team, _weights(followers, game, riders))
    if isinstance(row, Ship):
        return _as_ship(followers, game, own, row, aboard)
    if not isinstance(row, Animal):
        return own
    sheet = loaded(own, [*own.burden, *_weights(followers, game, aboard)], own.paces)
    if aboard and not row.mount:
        riders_named = listed(each.called for each in aboard)
        text = f"{member.called} is not an animal for riding, and bears {riders_named}."
        sheet.problems += (Problem("retinue", text, "rider"),)
    return _titled(sheet) if row.load else sheet


def _titled(sheet: FollowerSheet) -> FollowerSheet:
    if carrying := sheet.carrying:
        sheet.title += f", {weight_text(carrying.load)} of {plain(carrying.bands[0].limit)} stone"
    return sheet


def _weights(followers: Followers, game: Game, riders: Sequence[Member]) -> list[Part]:
    parts = []
    for rider in riders:
        sheet, row = game.own_sheet(rider), followers.row_of(rider)
        beast = row if isinstance(row, Animal) else followers.mount_of(row)
        if beast:
            label = rider.called if beast is row else f"Mounts of {rider.called}"
            parts.append(followers.figure_part("animal_weight", label, beast.load * rider.count))
        elif rider.role in ("pc", "henchman", "hireling"):
            parts.append(followers.figure_part("rider", rider.called, rider.count))
        parts.append(Part(f"What {rider.called} carries", sheet.stats["load"].value))
    return parts


def _as_cart(
    followers: Followers,
    game: Game,
    own: FollowerSheet,
    row: Cart,
    team: Sequence[Member],
    riders: Sequence[Part],
) -> FollowerSheet:
    pulling = [each for each in team if game.can_act(each)]
    beasts = [(followers.row_of(each), each.count) for each in pulling]
    pull = sum(beast.pull * number for beast, number in beasts if isinstance(beast, Animal))
    burden, carts = [*own.burden, *riders], max(1, own.stats.member.count)
    if pull >= row.small_team * carts:
        load = row.full_team_load if pull >= row.full_team * carts else row.small_team_load
        speed = followers.part(CARTS, row, "speed", row.name, row.speed)
        paces = two_paces(load * carts, speed)
        return _titled(
            loaded(own, burden, resting(paces) if any(map(on_bed_rest, pulling)) else paces)
        )
    # An empty cart with nothing to draw it is left standing, and holds no one back.
    needed = counted(row.small_team * carts, "mule")
    stuck = Pace(2 * row.full_team_load * carts, Part(f"Needs a team as strong as {needed}", 0))
    sheet = loaded(own, burden, [stuck] if any(part.amount for part in burden) else [])
    sheet.status = sheet.status or ("Team too weak" if team else "No team")
    return sheet


def _as_ship(
    followers: Followers, game: Game, own: FollowerSheet, row: Ship, aboard: Sequence[Member]
) -> FollowerSheet:
    ships = max(1, own.stats.member.count)
    berths = (sum(row.crew.values()) + row.marines) * ships
    people = sum(each.count for each in aboard if each.role not in ("animal", "vehicle"))
    crew = followers.figure_part("rider", "Her crew, who are not cargo", -min(berths, people))
    field = "sailing_miles" if row.sailing_miles >= row.rowing_miles else "rowing_miles"
    miles = getattr(row, field)
    speed = followers.part(
        SHIPS, row, field, f"{miles} miles a day", miles * FEET_A_TURN_TO_A_MILE_A_DAY
    )
    burden = [*own.burden, *_weights(followers, game, aboard), crew]
    sheet = _titled(loaded(own, burden, [Pace(row.cargo * ships, speed)]))
    if not aboard:
        # At her moorings she sets no pace for the column.
        del sheet.stats["speed"]
    sheet.summary = {**sheet.summary, "speed": f"{miles} miles"}
    if people < sum(row.crew.values()) * ships:
        sheet.status = sheet.status or ("Short of crew" if people else "No crew")
    return sheet
