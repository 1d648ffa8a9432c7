"""A character's printed page."""

from collections.abc import Iterable
from functools import partial

from mlt_desk.rules import (
    GAP,
    Action,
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
    PencilBox,
    Prose,
    Rulebook,
    Stat,
    Tile,
    Tiles,
    Track,
    band,
    brief_equipment,
    counted,
    dotted,
    equipment_listing,
    figure,
    gaps,
    has_condition,
    notes_prose,
    plain,
    preprinted,
    retinue_listing,
    row_for,
    shot_boxes,
    signed,
    summed,
)
from mlt_desk.rulesets.dreadful.choices import DreadfulChoices, WrittenTalent
from mlt_desk.rulesets.dreadful.sheet import BLEEDING, DreadfulSheet
from mlt_desk.rulesets.dreadful.shop import ranges_text
from mlt_desk.rulesets.dreadful.stats import DreadfulAttack, shock_parts
from mlt_desk.rulesets.dreadful.tables import (
    ABILITIES,
    CLASSES,
    SAVES,
    SCORES,
    SKILLS,
    SOCIAL_CLASSES,
    STERLING,
)

_HARM = (
    "Damage takes hit points, then CON. Losing CON starts bleeding at {bleeding} a minute, and "
    "calls for a system shock roll to act, at the chance under the last box ticked. "
    "At 0 you are down, below 0 dying, and at {death} dead."
)


def ability_notes(rules: Rulebook, sheet: DreadfulSheet) -> dict[str, str]:
    """What each score does, in a few words."""
    strength, dexterity = (row_for(rules[SCORES], sheet.number(key)) for key in ("str", "dex"))

    def told(**bonuses: int) -> str:
        return ", ".join(f"{signed(bonus)} {word}" for word, bonus in bonuses.items() if bonus)

    return {
        "str": told(hit=strength.str_to_hit, damage=strength.str_damage),
        "dex": told(aim=dexterity.dex_missiles, AC=dexterity.dex_ac),
        "con": told(hp=sheet.con_bonus),
        "cha": counted(sheet.number("henchmen_max"), "henchman", "henchmen"),
    }


def page(game: Game, member: Member, *, blank: bool = False) -> Page:
    rules, sheet, character = (
        game.ruleset.rules,
        game.sheet_as(member.id, DreadfulSheet),
        DreadfulChoices.of(member),
    )
    stats = sheet.stats
    money: list[Block] = [
        PencilBox("Money", stats["money"]),
        Prose("Income", f"{stats['income'].text} a week" if "income" in stats else "None"),
        Prose("Wounds", _harm(rules, sheet)),
    ]
    health, con = _tracks(rules, sheet, character)
    bands = [
        band(_abilities(rules, sheet)),
        band(health, defence_group(sheet)),
        band(con._replace(scale=_shock_scale(rules, sheet), ticked=character.con_lost)),
        band(saves_group(sheet), _rolls(sheet), widths=(2, 1)),
        band(attack_listing(sheet, spare=1)),
        band(_skills(rules, sheet, character)),
    ]
    if blank or character.powers or (sheet.calling and sheet.calling.powers):
        bands.append(band(_powers(character)))
    bands.append(band(equipment_listing(game, member), money, widths=(2, 1)))
    if (followers := game.followers(member.id)) or blank:
        bands.append(band(retinue_listing(game, followers, "Henchmen")))
    bands.append(band(notes_prose(member, game)))
    talents = (*character.skills, *character.powers)
    reference = tuple((each.name, _described(each)) for each in talents if each.name)
    brief = _brief(game, member, sheet, blank)
    return Page(_subtitle(rules, sheet, character), tuple(bands), brief, reference)


def _abilities(rules: Rulebook, sheet: DreadfulSheet) -> Tiles:
    """Beside the scores, their bonuses to damage, shooting and hit dice."""
    bonuses = {
        "str": row_for(rules[SCORES], sheet.number("str")).str_damage,
        "dex": row_for(rules[SCORES], sheet.number("dex")).dex_missiles,
        "con": sheet.con_bonus,
    }
    asides = {key: signed(bonus) for key, bonus in bonuses.items() if bonus}
    scores = zip(ABILITIES.items(), DreadfulChoices.of(sheet.stats.member).scores, strict=True)
    return Tiles(
        tuple(
            Tile(name, sheet.stats[key] if score else "", asides.get(key, ""))
            for (key, name), score in scores
        )
    )


def _subtitle(rules: Rulebook, sheet: DreadfulSheet, character: DreadfulChoices) -> str:
    row = rules[CLASSES].get(character.class_id)
    social = rules[SOCIAL_CLASSES].get(character.social_class)
    title = sheet.title
    if row and sheet.calling is not row:
        title = f"{row.name} {character.level} ({sheet.kind})"
    age = f"age {character.age}" if character.age else ""
    text = dotted(title, f"{social.name} class" if social else "", age, sheet.status)
    return preprinted(text, gaps("Class", "Level", "Age", "Social class", wide=("Class",)))


def _harm(rules: Rulebook, sheet: DreadfulSheet) -> str:
    text = partial(_HARM.format, bleeding=figure(rules, "bleeding"))
    return preprinted(text(death=plain(-sheet.number("con"))), text(death=GAP))


def _shock_scale(rules: Rulebook, sheet: DreadfulSheet) -> tuple[tuple[str, str], ...]:
    """Each box is a point lost: the CON that it leaves, and system shock there."""
    con = sheet.number("con")
    extra = sheet.number("system_shock") - max(
        0, summed(shock_parts(rules, sheet.number("con_now")))
    )
    chances = (
        (left, max(0, summed(shock_parts(rules, left)) + extra))
        for left in range(con - 1, -con, -1)
    )
    return (*((plain(left), plain(chance)) for left, chance in chances), (plain(-con), "dead"))


def _tracks(
    rules: Rulebook, sheet: DreadfulSheet, character: DreadfulChoices
) -> tuple[Track, Track]:
    hp, con = sheet.number("hp"), sheet.number("con")
    lost = min(con, character.con_lost)
    below = f"Now {plain(sheet.number('con_now'))}; dead" if character.con_lost > con else "Dead"
    caption = f"{below} at {plain(-con)}"
    if has_condition(sheet.stats.member, BLEEDING) and (rate := figure(rules, "bleeding")) > 0:
        minutes = -(-(con + sheet.number("con_now")) // rate)
        caption += f", within {counted(minutes, 'minute')} if the bleeding goes on"
    return (
        Track(
            "Hit points",
            sheet.stats["hp"],
            hp,
            hp - sheet.number("hp_now"),
            preprinted("Lost first"),
        ),
        Track(
            "Constitution",
            sheet.stats["con"],
            con,
            lost,
            preprinted(caption, f"Dead at {GAP}"),
        ),
    )


def defence_group(sheet: DreadfulSheet) -> Group:
    labels = {"ac": "On guard", "ac_flat_footed": "Flat-footed", "absorption": "Absorbs"}
    if sheet.unable:
        labels = {"ac": "Helpless", "ac_able": "On guard", "absorption": "Absorbs"}
    tiles = (Tile(label, sheet.stats[key], minor=key != "ac") for key, label in labels.items())
    return Group("Armour class", tuple(tiles))


def _rolls(sheet: DreadfulSheet) -> Group:
    labels = {"initiative": "Initiative", "system_shock": "System shock"}
    return Group("Rolls", tuple(Tile(label, sheet.stats[key]) for key, label in labels.items()))


def saves_group(sheet: DreadfulSheet) -> Group:
    return Group("Saving throws", tuple(Tile(s.title(), sheet.stats[f"save_{s}"]) for s in SAVES))


def rider_text(attack: DreadfulAttack) -> str:
    blow = attack.blow
    if blow and blow.rider and blow.save:
        return f"Save against {blow.save}, or {blow.rider}."
    return blow.rider if blow else ""


def attack_listing(sheet: DreadfulSheet, spare: int = 0) -> Listing:
    lines = []
    for attack in sheet.attacks:
        weapon = attack.weapon
        reach, shots = (ranges_text(weapon), str(weapon.shots or "")) if weapon else ("", "")
        name = attack.name if weapon else preprinted(attack.name)
        if attack.number > 1:
            name += f" × {attack.number}"
        cells = (name, attack.to_hit, attack.damage, reach, shots)
        lines.append(
            Line(
                (*cells, rider_text(attack) or (weapon.summary if weapon else "")),
                attack.to_hit.roll,
            )
        )
    headings = (
        Heading("Weapon", 6),
        Heading("Hits AC 10", 3, "centre"),
        Heading("Damage", 3, "centre"),
        Heading("Yards", 4, "centre"),
        Heading("Shots", 2, "centre"),
        Heading("Notes", 7),
    )
    caption = "One more for each point of AC below 10 · a natural 20 doubles the damage"
    return Listing("Attacks", headings, tuple(lines), preprinted(caption), spare)


def times_text(talent: WrittenTalent) -> str:
    takes = f"takes {talent.casting}" if talent.casting[:1].isdigit() else talent.casting
    return ", ".join(
        filter(
            None,
            (
                takes,
                talent.duration and f"lasts {talent.duration}",
                f"{talent.uses} a day" if talent.uses else "",
            ),
        )
    )


def _described(talent: WrittenTalent) -> str:
    return f"{talent.note} ({times_text(talent)})".strip() if times_text(talent) else talent.note


def skill_ability(rules: Rulebook, skill: WrittenTalent) -> str:
    """The one that the player named, or the suggestion's. It may be neither."""
    row = rules[SKILLS].find(skill.name)
    return skill.ability or (row and row.ability) or ""


def _skills(rules: Rulebook, sheet: DreadfulSheet, character: DreadfulChoices) -> Listing:
    lines = []
    for skill in (each for each in character.skills if each.name):
        key = skill_ability(rules, skill)
        under = Joined((key.upper(), sheet.stats[key]), " ") if key else ""
        roll = Action(skill.name, "skill", {"skill": skill.name})
        lines.append(Line((skill.name, under, _described(skill)), roll))
    headings = (Heading(width=5, bold=True), Heading(width=2), Heading(width=12))
    return Listing("Skills", headings, tuple(lines), preprinted("d20, at or under the ability"), 1)


def _powers(character: DreadfulChoices) -> Listing:
    headings = (
        Heading("Power", 5, bold=True),
        Heading("Takes", 3),
        Heading("Lasts", 4),
        Heading("Effect", 11),
    )
    lines = (
        Line(
            (each.name, each.casting, each.duration, each.note),
            Action(each.name, "use-power", {"power": each.name}),
            each.uses or 0,
            min(each.uses or 0, character.used_today.get(each.name, 0)),
        )
        for each in character.powers
        if each.name
    )
    return Listing("Powers", headings, tuple(lines), spare=1)


def _run_of(figures: Iterable[tuple[str, Stat, str]]) -> str:
    """`STR 14 · INT 9`, from each one's label, its stat, and what follows its gap when blank."""
    pairs = [(f"{label} {stat.text}", f"{label} {GAP}{unit}") for label, stat, unit in figures]
    return preprinted(*(dotted(*each) for each in zip(*pairs, strict=True)))


def _brief(game: Game, member: Member, sheet: DreadfulSheet, blank: bool) -> tuple[Band, ...]:
    character, stats, rules = DreadfulChoices.of(member), sheet.stats, game.ruleset.rules
    scores = _run_of((key.upper(), stats[key], "") for key in ABILITIES)
    saves = _run_of((save, stats[f"save_{save}"], "+") for save in SAVES)
    attacks = attack_listing(sheet)
    attacks = attacks._replace(
        lines=tuple(
            line._replace(boxes=shot_boxes(game, member, attack.ammunition))
            for line, attack in zip(attacks.lines, sheet.attacks, strict=True)
        ),
        caption="",
    )
    named = [
        (dotted(each.name, skill_ability(rules, each).upper()), each) for each in character.skills
    ]
    named += [(each.name, each) for each in character.powers]
    talents = tuple(Line((name, _described(each))) for name, each in named if each.name)
    title = "Skills and powers" if character.powers or blank else "Skills"
    skills = Listing(title, (Heading(bold=True), Heading(width=3)), talents)
    money = preprinted(f"Money: {STERLING.format(member.money) if member.money else ''}", "Money:")
    said = (("Abilities", scores), ("Saves", saves), ("Notes", notes_prose(member, game).text))
    return (
        band(
            *_tracks(rules, sheet, character),
            defence_group(sheet),
            _rolls(sheet),
            widths=(4, 5, 4, 3),
        ),
        band(attacks),
        band(skills, brief_equipment(game, member, money), widths=(4, 3)),
        band([Prose(title, text) for title, text in said if text]),
    )
