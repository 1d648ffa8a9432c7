"""A stat block's page. The Table tab offers the rolls that it names."""

from mlt_desk.rules import (
    Action,
    Band,
    Game,
    Group,
    Heading,
    Line,
    Listing,
    Member,
    Page,
    Tile,
    Track,
    band,
    dotted,
    equipment_listing,
    feet,
    notes_prose,
)
from mlt_desk.rulesets.acks.character.tables import SAVES
from mlt_desk.rulesets.acks.foes.sheets import FoeSheet, hit_dice_text
from mlt_desk.rulesets.acks.foes.tables import MonsterAbility

_FIGURES = {"morale": "Morale", "initiative": "Initiative", "speed": "Speed", "xp_value": "XP"}


def foe_page(game: Game, member: Member) -> Page:
    sheet = game.sheet_as(member.id, FoeSheet)
    stats, monster = sheet.stats, sheet.monster
    title = "Hit points" if member.count == 1 else "Hit points, each"
    health = Track(title, stats["hp"], sheet.number("hp"), member.damage)
    figures = [Tile(label, stats[key]) for key, label in _FIGURES.items() if key in stats]
    saves = [Tile(row.short, stats[f"save_{row.id}"]) for row in game.ruleset.rules[SAVES].rows]
    bands: list[Band] = [
        band(health, Group("Figures", (Tile("AC", sheet.summary["ac"]), *figures)), widths=(1, 2)),
        band(Group("Saving throws", tuple(saves))),
    ]
    if sheet.routines:
        bands.append(band(_attacks(sheet)))
    if monster and monster.abilities:
        lines = tuple(Line((each.name, each.summary), _use(each)) for each in monster.abilities)
        bands.append(band(Listing("Abilities", (Heading(bold=True), Heading(width=4)), lines)))
    if member.items:
        bands.append(band(equipment_listing(game, member, spare=0)))
    ways = (
        {"flies": monster.fly, "swims": monster.swim, "burrows": monster.burrow} if monster else {}
    )
    subtitle = dotted(
        sheet.title,
        f"{hit_dice_text(monster)} HD" if monster and monster.hit_dice else "",
        *(f"{way} {feet(speed)}" for way, speed in ways.items() if speed),
    )
    return Page(subtitle, (*bands, band(notes_prose(member))), brief=tuple(bands))


def _attacks(sheet: FoeSheet) -> Listing:
    lines = []
    for routine in sheet.routines:
        for place, (line, number, rider, always_hits, _) in enumerate(routine.blows):
            name = line.name + (f" × {number}" if number > 1 else "")
            notes = dotted(" / ".join(map(feet, line.ranges)), rider.name if rider else "")
            throw = "hits" if always_hits else line.throw
            cells = (f"and {name.lower()}" if place else name, throw, line.damage_bonus, notes)
            lines.append(Line(cells, None if place else line.throw.roll, indent=bool(place)))
    headings = (Heading(width=3, bold=True), Heading("Throw"), Heading("Damage"), Heading(width=3))
    return Listing("Attacks", headings, tuple(lines))


def _use(ability: MonsterAbility) -> Action | None:
    usable = ability.save or ability.damage
    return Action(ability.name, "use-ability", {"ability": ability.name}) if usable else None
