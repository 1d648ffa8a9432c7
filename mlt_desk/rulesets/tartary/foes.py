"""A foe who is only a stat block: its sheet and its page."""

from mlt_desk.rules import (
    HIT_POINTS,
    Effects,
    FoeFigure,
    Game,
    Group,
    Heading,
    Line,
    Listing,
    Member,
    Page,
    Part,
    Prose,
    Rulebook,
    Sheet,
    Stat,
    Stats,
    Tile,
    Track,
    band,
    counted,
    equipment_listing,
    figure_part,
    foe_of,
    foe_sheet,
    notes_prose,
    parse_dice,
    plus_dice,
    signed,
    typed_parts,
)
from mlt_desk.rulesets.tartary.sheet import (
    CompanionAttack,
    CompanionSheet,
    build_attack,
    hindrances,
)
from mlt_desk.rulesets.tartary.skills import FIGHT, SHOOT
from mlt_desk.rulesets.tartary.tables import FOES, GEAR, TartaryFoe

FOE_FIGURES = (
    HIT_POINTS,
    FoeFigure(FIGHT, "Fight", ("Fight",), -30, 99, signed),
    FoeFigure(SHOOT, "Shoot", ("Shoot",), -30, 99, signed),
    FoeFigure("armour", "Armour", ("armour", "armor"), 0, 100),
)


def foe_row(rules: Rulebook, member: Member) -> TartaryFoe | None:
    kind = foe_of(member).kind
    return rules[FOES].get(kind) if kind else None


def derive_foe(rules: Rulebook, member: Member) -> CompanionSheet:
    row, effects = foe_row(rules, member), Effects()
    penalty, unable = hindrances(rules, member, effects)
    stats = Stats(member, bonuses=effects.by_key)
    usual = {FIGHT: [figure_part(rules, "fight_rank", "Everyone")], "armour": [Part("None", 0)]}
    for figure in FOE_FIGURES:
        field = figure.key.removeprefix("skill_")
        amount = getattr(row, field) if row else None
        own = (
            [rules[FOES].part(row.id, field, row.name, amount)]
            if row and amount is not None
            else usual.get(figure.key, [])
        )
        if parts := typed_parts(member, figure.key, own):
            stats.add(figure.key, figure.label, parts, figure.style)
    attacks = [_foe_attack(rules, stats, effects, FIGHT)]
    if SHOOT in stats:
        attacks.append(_foe_attack(rules, stats, effects, SHOOT))
    plain = foe_sheet(stats, row.kind if row else None)
    plain.unable = plain.unable or unable
    return CompanionSheet(
        **vars(plain),
        skills=(),
        attacks=tuple(attacks),
        people=None,
        languages=(),
        penalty=penalty,
        foes_at_once=row.foes_at_once if row else 1,
    )


def veiled_sheet(plain: Sheet) -> CompanionSheet:
    """As players see a foe, with a blank attack for a dialog to offer."""
    blank = Stat("attack", "Attack", (), lambda _: "?")
    attack = CompanionAttack("usual", "Its attack", "Fight", blank, blank)
    return CompanionSheet(
        **vars(plain), skills=(), attacks=(attack,), people=None, languages=(), penalty=0
    )


def _foe_attack(rules: Rulebook, stats: Stats, effects: Effects, skill: str) -> CompanionAttack:
    row, typed, shoots = foe_row(rules, stats.member), foe_of(stats.member).damage, skill == SHOOT
    weapon = rules[GEAR].get(row.missile if shoots else row.weapon) if row else None
    name = weapon.name if weapon else "Shot" if shoots else (row and row.natural) or "Blow"
    damage, dice = [Part("No weapon", 0, "default")], ""
    if weapon:
        damage = [rules[GEAR].part(weapon.id, "damage", name, weapon.damage)]
    if row and not shoots:
        damage.append(rules[FOES].part(row.id, "damage", row.name, row.damage))
    if typed:
        dice = typed if (spec := parse_dice(typed)).number else ""
        damage = [Part("As the GM gave it", 0 if dice else int(spec.mean), "house")]
    key, damage = "missile" if shoots else "melee", damage + effects.parts("damage")
    attack = build_attack(stats, key, name, stats[skill], effects.parts("attack"), damage)
    attack.damage.style = plus_dice(dice) if dice else signed
    return attack._replace(skill=stats[skill].label, ready=True, dice=dice)


def foe_page(game: Game, member: Member) -> Page:
    sheet, row = game.sheet_as(member.id, CompanionSheet), foe_row(game.ruleset.rules, member)
    stats, title = sheet.stats, "Hit points" if member.count == 1 else "Hit points, each"
    health = Track(title, stats["hp"], sheet.number("hp"), member.damage)
    tiles = (Tile(each.label, stats[each.key]) for each in FOE_FIGURES[1:] if each.key in stats)
    lines = (Line((each.name, each.bonus, each.damage), each.bonus.roll) for each in sheet.attacks)
    headings = (
        Heading(width=2, bold=True),
        Heading("d10", 1, "centre"),
        Heading("Damage", 1, "centre"),
    )
    about = [row.summary] if row else []
    if sheet.foes_at_once > 1:
        about.append(f"Fights {counted(sheet.foes_at_once, 'foe')} at once with no penalty.")
    bands = [
        band(health, Group("In a fight", tuple(tiles))),
        band(Listing("Attacks", headings, tuple(lines)), Prose("About", " ".join(about))),
        band(equipment_listing(game, member, spare=0)),
    ]
    return Page(
        "" if sheet.title == member.name else sheet.title,
        (*bands, band(notes_prose(member, game))),
        tuple(bands),
    )
