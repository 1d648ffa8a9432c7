"""A companion's printed page."""

from mlt_desk.rules import (
    GAP,
    Band,
    Block,
    Game,
    Group,
    Heading,
    Joined,
    Line,
    Listing,
    Member,
    Page,
    Prose,
    Rulebook,
    Tile,
    Tiles,
    Track,
    band,
    brief_equipment,
    dotted,
    equipment_listing,
    equipment_text,
    gaps,
    notes_prose,
    preprinted,
    retinue_listing,
    shot_boxes,
    troop_row,
)
from mlt_desk.rulesets.tartary.choices import Companion
from mlt_desk.rulesets.tartary.sheet import UNARMED, CompanionAttack, CompanionSheet
from mlt_desk.rulesets.tartary.skills import FIGHT, SHOOT, HeldSkill, step_price
from mlt_desk.rulesets.tartary.tables import ATTRIBUTES

_ANYONE = (
    "Stay on a horse or camel, pitch a tent, light a fire, climb an easy crag and walk softly."
)
_NOT_ASSUMED = "Reading, driving, mending machines, swimming, medicine and shooting straight."
_ROLLING = (
    "Beat the number on d10 + attribute + skill. A 10 rolls again and adds. A first die of 1 "
    "fails, and a second 1 makes it a botch. For extra risk add n, but then a first die of n or "
    "less counts as that 1."
)


def page(game: Game, member: Member, *, blank: bool = False) -> Page:
    rules, sheet = game.ruleset.rules, game.sheet_as(member.id, CompanionSheet)
    stats, person = sheet.stats, member.role != "animal"
    hp = sheet.number("hp")
    health = Track(
        "Hit points", stats["hp"], hp, min(hp, member.damage), preprinted("Back after sleep")
    )
    scores = zip(ATTRIBUTES.items(), Companion.of(member).scores, strict=True)
    attributes = Tiles(
        tuple(Tile(name, "" if score is None else stats[key]) for (key, name), score in scores)
    )
    fighting = [Tile(stats[key].label, stats[key]) for key in (FIGHT, SHOOT) if key in stats]
    combat = Group("In a fight", (*fighting, Tile("Armour", stats["armour"])))
    standing = Group("Standing", (Tile("REP", stats["rep"]), Tile("XP to spend", stats["xp"])))
    bands = [
        band(attributes),
        band(health, combat, standing, widths=(4, 4, 3)),
        band(_weapons(sheet)),
        band(_skills(rules, sheet)),
    ]
    gear = equipment_listing(game, member, spare=3, across=1)
    reminders: list[Block] = [
        Prose("Rolling", preprinted(_ROLLING)),
        Prose("Anyone can", preprinted(_ANYONE)),
        Prose("Not assumed", preprinted(_NOT_ASSUMED)),
    ]
    bands.append(band(gear, reminders) if person else band(gear))
    if (followers := game.followers(member.id)) or blank:
        bands.append(band(retinue_listing(game, followers, "Followers")))
    bands.append(band(notes_prose(member, game)))
    brief = _brief(game, member, sheet, health, combat)
    reference = tuple((skill.name, skill.summary) for skill in sheet.skills)
    row = None if person else _row(game, sheet)
    return Page(_subtitle(member, sheet), tuple(bands), brief, reference, row)


def _row(game: Game, sheet: CompanionSheet) -> Listing:
    stats, member = sheet.stats, sheet.stats.member
    attacks = (f"{each.name} {each.bonus.text} / {each.damage.text}" for each in sheet.attacks)
    figures = {"Armour": stats["armour"].text, "Roll / damage": "\n".join(attacks)}
    carried = equipment_text(game, member)
    note = dotted(
        ", ".join(f"{key.title()} {stats[key].text}" for key in ATTRIBUTES),
        ", ".join(f"{skill.name} {skill.stat.text}" for skill in sheet.skills),
        carried and f"Carries: {carried}",
    )
    return troop_row(game, member, "Animals", dotted(sheet.kind, sheet.status), figures, note)


def _subtitle(member: Member, sheet: CompanionSheet) -> str:
    companion, people = Companion.of(member), ""
    if sheet.people and member.role != "animal" and sheet.people.name != sheet.kind:
        colour = companion.colour if sheet.people.colours else ""
        home = f"from {companion.home}" if sheet.people.visitor and companion.home else ""
        people = " ".join(filter(None, (colour, sheet.people.name, home)))
    age = f"age {companion.age}" if companion.age else ""
    text = dotted(
        sheet.kind, people, age, ", ".join(sheet.languages), "" if sheet.alive else "dead"
    )
    return preprinted(text, gaps("Class", "People", "Age", "Languages"))


def _attack_name(attack: CompanionAttack) -> str:
    return preprinted(attack.name) if attack.id == UNARMED else attack.name


def _skill_name(skill: HeldSkill) -> str:
    return preprinted(skill.name) if skill.stat.key == FIGHT else skill.name


def _weapons(sheet: CompanionSheet) -> Listing:
    lines = (
        Line(
            (
                _attack_name(attack),
                preprinted(attack.skill),
                attack.bonus,
                attack.damage,
                attack.note,
            ),
            attack.bonus.roll,
        )
        for attack in sheet.attacks
    )
    headings = (
        Heading("Weapon", 5),
        Heading("Skill", 2),
        Heading("Roll", 2, "centre"),
        Heading("Damage", 2, "centre"),
        Heading("Notes", 8),
    )
    caption = "Both roll d10 + skill; the winner deals the margin + damage, less armour"
    return Listing("Weapons", headings, tuple(lines), preprinted(caption), spare=1)


def _skills(rules: Rulebook, sheet: CompanionSheet) -> Listing:
    lines = (
        Line(
            (
                _skill_name(skill),
                skill.stat,
                skill.source,
                preprinted(skill.summary),
                f"{step_price(rules, skill.stat.key, int(skill.stat))} XP",
            ),
            skill.stat.roll,
        )
        for skill in sheet.skills
    )
    headings = (
        Heading("Skill", 5, bold=True),
        Heading("Rank", 2, "centre"),
        Heading("From", 3),
        Heading("Covers", 13),
        Heading("Next", 2, "right"),
    )
    return Listing("Skills", headings, tuple(lines), preprinted("d10 + attribute + skill"), spare=1)


def _brief(
    game: Game, member: Member, sheet: CompanionSheet, health: Track, combat: Group
) -> tuple[Band, ...]:
    stats = sheet.stats
    attributes = Group("Attributes", tuple(Tile(key.title(), stats[key]) for key in ATTRIBUTES))
    skills = tuple(
        Line((_skill_name(skill), skill.stat), skill.stat.roll) for skill in sheet.skills
    )
    attacks = tuple(
        Line(
            (_attack_name(attack), Joined((attack.bonus, attack.damage))),
            attack.bonus.roll,
            shot_boxes(game, member, attack.ammunition),
        )
        for attack in sheet.attacks
    )
    headings = (Heading(width=3), Heading(width=2, align="right"))
    standing = f"REP {stats['rep'].text} · XP {stats['xp'].text}"
    notes = notes_prose(member, game).text
    return (
        band(attributes, health._replace(caption=""), combat, widths=(5, 4, 3)),
        band(
            Listing("Skills", headings, skills, preprinted(standing, f"REP {GAP} · XP {GAP}")),
            Listing("Weapons", headings, attacks, preprinted("roll / damage")),
            brief_equipment(game, member),
            widths=(3, 4, 6),
        ),
        *([band(Prose("Notes", notes))] if notes else []),
    )
