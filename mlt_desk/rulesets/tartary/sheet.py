"""From a companion's choices to their numbers."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from mlt_desk.rules import (
    DICE,
    SURPRISED,
    Action,
    Condition,
    Effects,
    Item,
    Joined,
    Member,
    Part,
    Problem,
    Rulebook,
    Sheet,
    Stat,
    Stats,
    Todo,
    apply_conditions,
    at_hand,
    carried,
    figure_part,
    first_hindrance,
    fold,
    in_use,
    item_parts,
    line_key,
    parse_dice,
    removed_gear,
    signed,
    worn_effects,
)
from mlt_desk.rulesets.tartary.choices import AMNESIA, Companion
from mlt_desk.rulesets.tartary.own_items import gear_row
from mlt_desk.rulesets.tartary.skills import (
    CLASS,
    FIGHT,
    SHOOT,
    HeldSkill,
    add_skills,
    class_name,
    is_visitor,
)
from mlt_desk.rulesets.tartary.tables import (
    AFFLICTIONS,
    ATTRIBUTES,
    CLASSES,
    CONDITIONS,
    FOLLOWERS,
    GEAR,
    PEOPLES,
    Affliction,
    TartaryGear,
    TartaryPeople,
)

UNARMED = "unarmed"
_UNROLLED = Part("Not rolled yet", 0, "default")


class CompanionAttack(NamedTuple):
    """One way to fight."""

    id: str
    name: str
    skill: str
    bonus: Stat
    damage: Stat
    ammunition: tuple[str, ...] = ()
    note: str = ""
    ready: bool = False
    """Whether it is in hand."""
    dice: str = ""
    """Rolled and added to the damage, where the GM has typed some for a foe."""


@dataclass(kw_only=True)
class CompanionSheet(Sheet):
    skills: tuple[HeldSkill, ...]
    attacks: tuple[CompanionAttack, ...]
    """The weapon in hand first, and bare hands last."""
    people: TartaryPeople | None
    languages: tuple[str, ...]
    penalty: int
    """What afflictions and conditions take off every roll."""
    foes_at_once: int = 1


def afflictions_of(rules: Rulebook, member: Member) -> list[tuple[Condition, Affliction]]:
    table = rules[AFFLICTIONS]
    return [(each, table[each.kind]) for each in member.conditions if each.kind in table]


def hindrances(rules: Rulebook, member: Member, effects: Effects) -> tuple[int, str]:
    """Add the effects of conditions. Returns what comes off each roll, and why they cannot act."""
    if not member.conditions:
        return -effects.total("rolls"), ""
    rows = apply_conditions(effects, rules[CONDITIONS], member)
    afflictions = [row for _, row in afflictions_of(rules, member)]
    penalty = max((each.penalty for each in afflictions), default=0) - effects.total("rolls")
    return penalty, next((a.unable for a in afflictions if a.unable), first_hindrance(rows))


def dropped_weapons(member: Member) -> list[Item]:
    dropped = Companion.of(member).dropped
    return [item for item in member.items if item.id in dropped and item.place != "hand"]


def people_of(rules: Rulebook, companion: Companion) -> TartaryPeople | None:
    """A class may have its own."""
    row = rules[CLASSES].get(companion.class_id)
    return rules[PEOPLES].get(row.people if row and row.people else companion.people)


def derive(rules: Rulebook, member: Member) -> CompanionSheet:
    held = [(item, gear_row(rules, item)) for item in map(Item.in_truth, carried(member.items))]
    lost = {item.id for item in dropped_weapons(member) if item.quantity == 1}
    weapons = [(item, row) for item, row in held if row.kind == "weapon" and item.id not in lost]
    effects = worn_effects(member, [item.id for item, _ in weapons])
    penalty, unable = hindrances(rules, member, effects)
    companion, stats = Companion.of(member), Stats(member, bonuses=effects.by_key)
    for (key, name), score in zip(ATTRIBUTES.items(), companion.scores, strict=True):
        start = _UNROLLED if score is None else Part("Starting score", score)
        parts = [start, Part("Bought with XP", companion.raised.get(key, 0))]
        stats.add(key, name, parts, signed, roll=Action(name, "roll", {"attribute": key}))
    _add_hit_points(rules, companion, stats)
    _add_standing(rules, companion, stats)
    _add_armour(rules, held, stats)
    skills = add_skills(rules, companion, stats)
    row = rules[CLASSES].get(companion.class_id)
    people = people_of(rules, companion)
    spoken = people.languages if people and member.role != "animal" else ()
    afflictions = [row for _, row in afflictions_of(rules, member)]
    attacks = tuple(_attacks(rules, weapons, stats, effects))
    follower = rules[FOLLOWERS].get(companion.follower)
    kind = class_name(rules, companion) or (follower.name if follower else companion.follower)
    best = max(
        (skill for skill in skills if skill.stat.key not in (CLASS, FIGHT)),
        key=lambda skill: skill.stat.value,
        default=None,
    )
    peril = "dying" if any(each.fatal for each in afflictions) else ""
    return CompanionSheet(
        stats=stats,
        kind=kind,
        title=kind,
        problems=tuple(_problems(rules, companion, stats)),
        todo=tuple(todo_of(member, companion)),
        summary={"best": Joined((best.name, best.stat), " ") if best else ""},
        status=_status(companion, stats, peril),
        alive=not companion.dead,
        unable=unable,
        peril=peril,
        skills=skills,
        attacks=attacks,
        people=people,
        languages=tuple(dict.fromkeys((*spoken, *companion.languages))),
        penalty=penalty,
        foes_at_once=row.foes_at_once if row else 1,
    )


def _add_hit_points(rules: Rulebook, companion: Companion, stats: Stats) -> None:
    die, average = companion.hp_die, int(parse_dice(rules[DICE]["hit_points"].dice).mean)
    unrolled = Part("The die, not yet rolled, taken as its average", average, "default")
    parts = [
        unrolled if die is None else Part("The die", die),
        Part("Wisdom", stats["wis"].value),
        Part("Physique", stats["phy"].value),
        figure_part(rules, "hp_base", "Everyone"),
        Part("Adrenaline, for good", companion.hardened),
    ]
    if is_visitor(rules, companion):
        parts.append(Part(f"Level {companion.level}", companion.level, "notes"))
    hp = stats.add("hp", "Hit points", parts, at_least=figure_part(rules, "hp_least", "At least"))
    now = [
        Part("Hit points", hp.value),
        Part("Damage", -stats.member.damage),
        Part("Adrenaline surge", companion.surge),
    ]
    stats.add("hp_now", "Hit points now", now, overridable=False)


def _add_standing(rules: Rulebook, companion: Companion, stats: Stats) -> None:
    if is_visitor(rules, companion):
        base = Part(f"Level {companion.level}", companion.level)
    else:
        base = figure_part(rules, "local_rep", "Unknown as yet")
    stats.add("rep", "Reputation", [base, Part("Triumphs and pratfalls", companion.fame, "house")])
    stats.add("xp", "XP to spend", [Part("Awarded and not spent", companion.xp)], overridable=False)


def _gear_part(rules: Rulebook, row: TartaryGear, field: str, *, own: bool) -> Part:
    amount = getattr(row, field)
    return (
        Part(row.name, amount, "house")
        if own
        else rules[GEAR].part(row.id, field, row.name, amount)
    )


def _add_armour(rules: Rulebook, held: list[tuple[Item, TartaryGear]], stats: Stats) -> None:
    ready = [(item, row) for item, row in held if in_use(item) and row.armour]
    parts = []
    for kind in dict.fromkeys(row.kind for _, row in ready):
        item, best = max((e for e in ready if e[1].kind == kind), key=lambda each: each[1].armour)
        parts.append(_gear_part(rules, best, "armour", own=item.armour is not None))
    stats.add("armour", "Armour", parts or [Part("None worn", 0)], note="It comes off each hit.")


def _attacks(
    rules: Rulebook, weapons: list[tuple[Item, TartaryGear]], stats: Stats, effects: Effects
) -> Iterator[CompanionAttack]:
    member = stats.member
    row = rules[CLASSES].get(Companion.of(member).class_id)
    lines: dict[str, tuple[Item, TartaryGear]] = {}
    for item, weapon in sorted(weapons, key=lambda each: each[0].place != "hand"):
        lines.setdefault(line_key(item), (item, weapon))
    for key, (item, weapon) in lines.items():
        skill = stats.get(SHOOT if weapon.shoots else FIGHT)
        note = "" if skill else "Untrained."
        if weapon.bow and row and not row.bows:
            skill, note = None, f"A {row.name} has no skill with bows."
        aim = [*item_parts(item, "attack"), *effects.parts("attack")]
        damage = [_gear_part(rules, weapon, "damage", own=bool(item.damage))]
        damage += [*item_parts(item, "damage"), *effects.parts("damage")]
        used = "Shoot" if weapon.shoots else "Fight"
        for place, (wares, shell) in enumerate(_loads(rules, member, weapon)):
            line, name, extra = key, weapon.name, []
            if shell:
                extra = [_gear_part(rules, shell, "damage", own=False)]
            if shell and place:
                line, name = f"{key}_{shell.id}", f"{name}, {shell.name.lower()}"
            yield build_attack(stats, line, name, skill, aim, damage + extra)._replace(
                skill=used,
                ammunition=wares,
                note=note or (f"With {shell.name.lower()}." if shell else weapon.summary),
                ready=item.place == "hand",
            )
    name = "Teeth and feet" if member.role == "animal" else "Bare hands"
    damage = [Part("No weapon", 0, "default"), *effects.parts("damage")]
    yield build_attack(stats, UNARMED, name, stats[FIGHT], effects.parts("attack"), damage)


def _loads(
    rules: Rulebook, member: Member, weapon: TartaryGear
) -> list[tuple[tuple[str, ...], TartaryGear | None]]:
    """Plain ammunition, and then each kind at hand that adds to the damage."""
    rows = (rules[GEAR].get(ware) for ware in weapon.shoots)
    shells = [row for row in rows if row and row.damage]
    plain = tuple(ware for ware in weapon.shoots if all(ware != row.id for row in shells))
    special = [((row.id,), row) for row in shells if at_hand(member, [row.id])]
    if special and not at_hand(member, plain):
        return [*special]
    return [(plain or weapon.shoots, None), *special]


def build_attack(
    stats: Stats, key: str, name: str, skill: Stat | None, aim: list[Part], damage: list[Part]
) -> CompanionAttack:
    rank = Part(skill.label, skill.value) if skill else Part("Untrained", 0)
    roll = Action(name, "attack", {"weapon": key})
    bonus = stats.add(f"attack_{key}", name, [rank, *aim], signed, roll=roll, listed=False)
    hurt = stats.add(f"damage_{key}", f"{name} damage", damage, signed, listed=False)
    return CompanionAttack(key, name, "Fight", bonus, hurt)


def _status(companion: Companion, stats: Stats, peril: str) -> str:
    if companion.dead:
        return "dead"
    return peril or ("out of luck" if stats["hp_now"].value <= 0 else "")


def _problems(rules: Rulebook, companion: Companion, stats: Stats) -> Iterator[Problem]:
    row = rules[CLASSES].get(companion.class_id)
    if companion.class_id and not row:
        yield Problem("class", f"{class_name(rules, companion)} is no longer a class.", "class")
    if row and row.most_wis is not None and stats["wis"].value > row.most_wis:
        text = f"A {row.name} may not have Wisdom above {row.most_wis}."
        yield Problem("attributes", text, "Wisdom")
    if row and row.fight and companion.trades_fight:
        yield Problem(
            "skills", f"A {row.name} fights by class, and has no Fight to trade.", "Fight"
        )
    if (people := (row and row.people) or companion.people) not in rules[PEOPLES]:
        yield Problem("people", f"“{people}” is not one of the peoples.", "people")
    owner = next((each for each in rules[CLASSES].rows if each.people == companion.people), None)
    if owner and companion.has_class and not (row and row.people):
        yield Problem("people", f"That people comes only with the {owner.name} class.", "people")
    if companion.is_follower and companion.follower not in rules[FOLLOWERS]:
        yield Problem("skills", f"“{companion.follower}” is not a kind of follower.", "kind")
    traded = companion.traded if companion.trades_fight else ""
    picks = [fold(name) for name in (companion.minor, companion.hobby, traded) if name.strip()]
    if len(set(picks)) < len(picks):
        yield Problem("skills", "One skill is chosen twice, and its ranks do not add.", "skills")
    yield from removed_gear(stats.member, rules[GEAR])
    for each in stats.member.conditions:
        if each.kind not in ("", AMNESIA, SURPRISED, *rules[AFFLICTIONS], *rules[CONDITIONS]):
            text = f"“{each.name}” is no longer an affliction, and does nothing."
            yield Problem("attributes", text, "wound")


def todo_of(member: Member, companion: Companion) -> Iterator[Todo]:
    if None in companion.scores:
        yield Todo("attributes", "Roll the attributes.")
    if companion.hp_die is None:
        yield Todo("attributes", "Roll for hit points.")
    if member.role != "pc" and (companion.is_follower or not member.is_character):
        if companion.is_follower and not companion.minor:
            yield Todo("skills", "Choose a skill.")
    else:
        if not companion.has_class:
            yield Todo("class", "Choose a class.")
        if not companion.minor:
            yield Todo("skills", f"Choose a {'speciality' if companion.specialist else 'minor'}.")
        if not companion.hobby:
            yield Todo("skills", "Choose a hobby.")
        if companion.trades_fight and not companion.traded:
            yield Todo("skills", "Choose the skill taken for Fight.")
        if not (companion.stratum or member.items or companion.follower):
            yield Todo("destitution", "Roll for equipment.")
    if not member.name:
        yield Todo("people", "Choose a name.")
