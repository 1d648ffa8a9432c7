"""A companion's skills: what the choices entitle them to, and what was set or bought since."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mlt_desk.rules import (
    Action,
    Part,
    Rulebook,
    Stat,
    Stats,
    figure,
    figure_part,
    fold,
    signed,
    summed,
)
from mlt_desk.rulesets.tartary.choices import Companion
from mlt_desk.rulesets.tartary.tables import (
    ATTRIBUTES,
    CLASSES,
    FOLLOWERS,
    PEOPLES,
    SKILLS,
    MinorSkill,
)

CLASS, FIGHT, SHOOT = "skill_class", "skill_fight", "skill_shoot"


class HeldSkill(NamedTuple):
    name: str
    source: str
    """`class`, `minor`, `hobby` and the like."""
    summary: str
    stat: Stat


def first_word(name: str) -> str:
    return next((fold(word) for word in re.split(r"[\W_]+", name) if word), "other")


def listed_skill(rules: Rulebook, name: str) -> MinorSkill | None:
    """The listed skill that a name means, also where it joins several: `healer/herbalist`."""
    return next(filter(None, map(rules[SKILLS].find, (name, *name.split("/")))), None)


def step_price(rules: Rulebook, key: str, score: int) -> int:
    """Of one step up from this score, in XP."""
    if key in ATTRIBUTES:
        return max(0, figure(rules, "attribute_cost") * max(abs(score), abs(score + 1)))
    return max(0, figure(rules, "skill_cost") * (score + 1))


def class_name(rules: Rulebook, companion: Companion) -> str:
    row = rules[CLASSES].get(companion.class_id)
    return companion.title or (row.name if row else companion.class_id.replace("_", " ").title())


def is_visitor(rules: Rulebook, companion: Companion) -> bool:
    people = rules[PEOPLES].get(companion.people)
    return people is not None and people.visitor


def add_skills(rules: Rulebook, companion: Companion, stats: Stats) -> tuple[HeldSkill, ...]:
    skills = []
    if companion.has_class:
        row = rules[CLASSES].get(companion.class_id)
        name = class_name(rules, companion)
        stat = _add(stats, companion, CLASS, name, _class_rank(rules, companion))
        skills.append(
            HeldSkill(name, "class", companion.description or (row.summary if row else ""), stat)
        )
    best: dict[str, tuple[str, str, Part]] = {}
    for name, source, part in _entitlements(rules, companion):
        if name.strip() and (fold(name) not in best or part.amount > best[fold(name)][2].amount):
            best[fold(name)] = (name, source, part)
    for name, source, part in best.values():
        keys = (first_word(name), fold(name), f"{fold(name)}_{len(skills)}")
        key = next(f"skill_{k}" for k in keys if k != "class" and f"skill_{k}" not in stats)
        listed = listed_skill(rules, name)
        summary = listed.summary if listed else ""
        if key == FIGHT:
            summary = "Blades, fists and dirty tricks."
        skills.append(HeldSkill(name, source, summary, _add(stats, companion, key, name, [part])))
    return tuple(skills)


def _add(stats: Stats, companion: Companion, key: str, name: str, parts: list[Part]) -> Stat:
    if key in companion.ranks:
        entitled = summed(parts)
        parts.append(Part("Set by the player", companion.ranks[key] - entitled, "house"))
    parts.append(Part("Bought with XP", companion.raised.get(key, 0)))
    roll = Action(name, "roll", {"skill": key.removeprefix("skill_")})
    return stats.add(
        key, name, parts, signed, roll=Action(name, "attack") if key == FIGHT else roll
    )


def _class_rank(rules: Rulebook, companion: Companion) -> list[Part]:
    if not is_visitor(rules, companion):
        return [figure_part(rules, "class_rank", "Class")]
    base = figure_part(rules, "visitor_class_rank", "A visitor’s class")
    most = figure_part(rules, "visitor_class_most", "A visitor’s limit")
    excess = max(0, base.amount + companion.level - most.amount)
    level = Part(f"Level {companion.level}", companion.level, "notes")
    return [base, level, most._replace(amount=-excess)]


def _entitlements(rules: Rulebook, companion: Companion) -> Iterator[tuple[str, str, Part]]:
    """Each skill's name, source and rank. Of two with one name the higher stands."""
    if companion.is_follower:
        kind = rules[FOLLOWERS].get(companion.follower)
        if kind and not kind.animal:
            yield "Fight", "", figure_part(rules, "fight_rank", "Everyone can fight")
        else:
            yield "Fight", "untrained", Part("Untrained", 0, "default")
        yield companion.minor, "", figure_part(rules, "follower_rank", "A follower’s skill")
    else:
        yield from _trained(rules, companion)
    for name in companion.learned:
        yield name, "learnt", Part("Untrained", 0)


def _trained(rules: Rulebook, companion: Companion) -> Iterator[tuple[str, str, Part]]:
    classes = rules[CLASSES]
    if companion.trades_fight:
        yield "Fight", "traded away", Part("Traded for another skill", 0)
    else:
        yield "Fight", "", figure_part(rules, "fight_rank", "Everyone can fight")
    if row := classes.get(companion.class_id):
        for field, rank in (("fight", row.fight), ("shoot", row.shoot), ("ride", row.ride)):
            if rank:
                yield field.title(), "class", classes.part(row.id, field, row.name, rank)
    whose = "visitor_" if is_visitor(rules, companion) else ""
    if companion.specialist:
        yield companion.minor, "speciality", figure_part(rules, "speciality_rank", "Speciality")
    else:
        yield companion.minor, "minor", figure_part(rules, f"{whose}minor_rank", "Minor")
    yield companion.hobby, "hobby", figure_part(rules, f"{whose}hobby_rank", "Hobby")
    if companion.trades_fight:
        yield companion.traded, "for Fight", figure_part(rules, "fight_rank", "Taken for Fight")
