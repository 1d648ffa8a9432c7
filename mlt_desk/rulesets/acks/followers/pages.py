"""The pages of units, specialists, animals and vehicles, and a leader's list of followers."""

import re
from collections.abc import Iterator
from typing import Literal

from mlt_desk.rules import (
    GAP,
    Band,
    Block,
    Cell,
    Game,
    Gauge,
    Group,
    Heading,
    Joined,
    Line,
    Listing,
    Member,
    Page,
    PencilBox,
    Prose,
    Tile,
    Track,
    band,
    brief_equipment,
    counted,
    dotted,
    equipment_listing,
    equipment_text,
    feet,
    listed,
    notes_prose,
    preprinted,
    signed,
    troop_row,
)
from mlt_desk.rulesets.acks.blocks import ATTACK_HEADINGS, defence_widths, move_text, pace_group
from mlt_desk.rulesets.acks.character.tables import SAVES
from mlt_desk.rulesets.acks.followers.bonds import henchmen_of
from mlt_desk.rulesets.acks.followers.service import Followers
from mlt_desk.rulesets.acks.followers.sheets import FollowerSheet
from mlt_desk.rulesets.acks.followers.tables import Animal, Ship, Specialist, Troop
from mlt_desk.rulesets.acks.gear.tables import BARDING

_MOST_BOXES = 60
_ASIDES = re.compile(r" \(.*?\)|, thrown")
"""What an attack's name can do without, beside its ranges."""
_ALIGNMENTS: dict[str, Literal["left", "right"]] = {"attack": "left", "wage": "right"}
_WIDTHS = {"hp": 2, "ac": 3, "attack": 8, "speed": 3, "wage": 4}


def retinue_block(game: Game, leader: Member) -> Listing | None:
    followers = game.followers(leader.id)
    if not followers:
        return None
    ruleset, sheet = game.ruleset, game.sheet(leader.id)
    columns = [column for column in ruleset.summary_columns if column.on_paper]
    lines = []
    for follower in followers:
        own = game.sheet(follower.id)
        kind = (
            own.title
            if follower.role in ("pc", "henchman", "hireling")
            else own.title.rpartition(", ")[0]
        )
        lines.append(
            Line((follower.called, kind or own.title, *(own.cell(each.key) for each in columns)))
        )
    wages = sum(game.sheet(follower.id).number("wage") for follower in followers)
    owed = sum(follower.arrears for follower in followers)
    bonus = sheet.stats.get("morale_bonus")
    caption = dotted(
        f"{len(henchmen_of(game, leader))} of {sheet.number('henchmen_max')} henchmen",
        f"morale {bonus.text}" if bonus else "",
        f"{ruleset.currency.format(wages)} a month" if wages else "",
        f"{ruleset.currency.format(owed)} in arrears" if owed else "",
    )
    ids = tuple(follower.id for follower in followers)
    return Listing("Retinue", _retinue_headings(game), tuple(lines), caption, member_ids=ids)


def blank_retinue(game: Game) -> Listing:
    coin = game.ruleset.currency.main.symbol
    caption = dotted(f"{GAP} of {GAP} henchmen", f"morale {GAP}", f"{GAP} {coin} a month")
    return Listing("Retinue", _retinue_headings(game), (), preprinted(caption))


def _retinue_headings(game: Game) -> tuple[Heading, ...]:
    saves = 2 * len(game.ruleset.rules[SAVES])
    figures = (
        Heading(each.heading, _WIDTHS.get(each.key, saves), _ALIGNMENTS.get(each.key, "centre"))
        for each in game.ruleset.summary_columns
        if each.on_paper
    )
    return (Heading("Name", 7), Heading("Class", 6), *figures)


def page(followers: Followers, game: Game, member: Member) -> Page:
    sheet = game.sheet_as(member.id, FollowerSheet)
    top = (_defences(followers, sheet), *map(band, _attacks(followers, sheet)))
    facts = list(_facts(followers, game, sheet))
    health = [band(block) for block in followers.vitality.blocks(sheet.stats)]
    retinue = retinue_block(game, member)
    particulars = Listing(
        "Particulars", (Heading(bold=True), Heading(width=5)), tuple(map(Line, facts))
    )
    goods = equipment_listing(game, member, spare=4)._replace(title="Baggage")
    bands = (
        *top,
        band(particulars),
        *health,
        band(goods, _load(followers, sheet), widths=(2, 1)),
        *map(band, [retinue] if retinue else []),
        band(notes_prose(member)),
    )
    money = followers.currency.format(member.money) if member.money else ""
    carried = brief_equipment(game, member, money)._replace(title="Baggage", spare=0)
    said = (*facts, ("Notes", notes_prose(member).text))
    brief = (
        *top,
        *(band(Prose(title, text)) for title, text in said if text),
        band(carried),
        *health,
    )
    wage = sheet.stats.get("wage")
    period, pay = sheet.row.period_name if sheet.row else "", f"{wage.text} a month" if wage else ""
    facts += [("Baggage", dotted(equipment_text(game, member), money))]
    # Lasting wounds need more than a line.
    row = None if health else _row(game, sheet, facts, pay)
    return Page(dotted(sheet.title, period, pay), bands, brief, row=row)


def _row(game: Game, sheet: FollowerSheet, facts: list[tuple[str, str]], pay: str) -> Listing:
    member = sheet.stats.member
    figures: dict[str, Cell] = {
        each.heading: sheet.cell(each.key)
        for each in game.ruleset.summary_columns
        if each.on_paper and each.key not in ("wage", "attack")
    }
    attacks = "\n".join(
        f"{_ASIDES.sub('', line.name)} {line.throw.text}, {line.damage}"
        + (f" ({'/'.join(map(str, line.ranges))})" if line.ranges else "")
        for line in sheet.attacks
        if not line.other_grip_of
    )
    hp, armour, *rest = figures.items()
    own_name = sheet.row.name if sheet.row else ""
    note = dotted(
        *(
            text.rstrip(".") if title == own_name else f"{title}: {text}"
            for title, text in facts
            if text
        ),
        pay,
    )
    figures = dict((hp, armour, ("Attacks", attacks), *rest))
    return troop_row(game, member, "Troops and baggage", sheet.title, figures, note)


def _defences(followers: Followers, sheet: FollowerSheet) -> Band:
    stats, member = sheet.stats, sheet.stats.member
    hp = stats["hp"]
    if member.count > 1 and member.role != "vehicle":
        boxes = member.count if member.count <= _MOST_BOXES else 0
        track = Track(
            "Head count", f"{member.count:,}", boxes, caption=f"{hp.text} hit points each"
        )
    else:
        boxes = int(hp) if hp.value <= _MOST_BOXES else 0
        track = Track(hp.label, hp, boxes, min(boxes, member.damage))
    kinds = followers.characters.character_rules.armour_classes
    armour = tuple(Tile(ac.word, stats[ac.key]) for ac in kinds if ac.key in stats)
    rows = followers.rules[SAVES].rows
    saves = tuple(Tile(row.short, stats[key]) for row in rows if (key := f"save_{row.id}") in stats)
    if not saves:
        pace = [Tile("stone", stats["load"]), Tile("speed", sheet.cell("speed") or "—")]
        groups = [Group("Armour class", armour)] if armour else []
        return band(track, *groups, Group("Load", tuple(pace)))
    widths = defence_widths(len(saves))
    groups = [Group("Armour class", armour), Group("Saving throws", saves), pace_group(sheet)]
    return band(track, *groups, widths=widths)


def _attacks(followers: Followers, sheet: FollowerSheet) -> Iterator[Listing]:
    lines = [
        Line(
            (
                line.name,
                line.throw,
                line.damage_bonus,
                " / ".join(map(str, line.ranges)),
                "; ".join(line.notes),
            ),
            line.throw.roll,
        )
        for line in sheet.attacks
        if not line.other_grip_of
    ]
    if lines:
        headings = (Heading("Attack", 7), *ATTACK_HEADINGS)
        caption = move_text(sheet.number("speed"))
        yield Listing("Attacks", headings, tuple(lines), caption)


def _facts(followers: Followers, game: Game, sheet: FollowerSheet) -> Iterator[tuple[str, str]]:
    row, member = sheet.row, sheet.stats.member
    if row and row.summary:
        yield row.name, row.summary
    if isinstance(row, Troop | Specialist) and (kit := followers.kit_text(row)):
        yield "Kit", kit
    if mount := followers.mount_of(row):
        barding = followers.rules[BARDING].get(row.barding) if isinstance(row, Troop) else None
        bite = (
            f"{mount.attack.lower()} {mount.attack_throw}+, {mount.damage}" if mount.damage else ""
        )
        yield (
            "Mounts",
            dotted(
                f"{mount.hp} hit points", f"AC {mount.ac + (barding.ac if barding else 0)}", bite
            ),
        )
    if isinstance(row, Troop | Animal):
        # What the type is known for; the follower's own morale is the GM's secret.
        yield "Base morale", signed(row.morale)
    if isinstance(row, Ship):
        yield from _ship_facts(row)
    if aboard := game.passengers(member.id):
        team = [each for each in aboard if each.role == "animal" and not isinstance(row, Ship)]
        for title, those in ("Drawn by", team), ("Carries", [m for m in aboard if m not in team]):
            if those:
                yield title, listed(each.called for each in those)
    if member.aboard:
        carrier = game.member(member.aboard)
        verb = "Draws" if member.role == "animal" else "Rides"
        yield "Aboard" if isinstance(followers.row_of(carrier), Ship) else verb, carrier.called


def _ship_facts(row: Ship) -> Iterator[tuple[str, str]]:
    crew = [counted(number, trade) for trade, number in row.crew.items()]
    yield (
        "Crew",
        listed([*crew, *([f"room for {counted(row.marines, 'marine')}"] if row.marines else [])]),
    )
    for title, in_round, in_day in (
        ("Under sail", row.sailing_feet, row.sailing_miles),
        ("Under oars", row.rowing_feet, row.rowing_miles),
    ):
        if in_day:
            yield title, f"{feet(in_round)} a round, {in_day} miles a day"


def _load(followers: Followers, sheet: FollowerSheet) -> list[Block]:
    member, currency = sheet.stats.member, followers.currency
    purse = PencilBox("Money", currency.format(member.money) if member.money else "", "money")
    if not sheet.carrying:
        return [purse]
    speed: Cell = sheet.summary.get("speed") or Joined((sheet.stats["speed"], "a turn"), " ")
    marks = tuple(dict.fromkeys(each.limit for each in sheet.carrying.bands))
    return [Gauge("Load", sheet.stats["load"], marks, "stone", speed), purse]
