"""A character's sheet: the numbers, the state of health, and what is wrong or still to do."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from mlt_desk.rules import (
    Game,
    Joined,
    Member,
    Problem,
    Rulebook,
    Sheet,
    Stats,
    Todo,
    figure,
    first_hindrance,
    has_condition,
    removed_gear,
)
from mlt_desk.rulesets.dreadful.stats import DreadfulAttack, StatsBuilder
from mlt_desk.rulesets.dreadful.tables import (
    ABILITIES,
    ARMOUR,
    GEAR,
    KINDS,
    SAVES,
    SCORES,
    SOCIAL_CLASSES,
    WEAPONS,
    Calling,
)

Status = Literal["unhurt", "battered", "wounded", "down", "dying", "dead"]
BLEEDING, SHOCK, UNCONSCIOUS, ATTENDED = "bleeding", "shock", "unconscious", "attended"
RELOADING = "reloading"


@dataclass(kw_only=True)
class DreadfulSheet(Sheet):
    health: Status
    attacks: tuple[DreadfulAttack, ...]
    calling: Calling | None
    """The kind, or else the class."""
    hit_die: int
    con_bonus: int
    has_throws: bool
    """False for a class that the rules lack, whose attacks and saves no one can tell."""


def derive(rules: Rulebook, member: Member) -> DreadfulSheet:
    builder = StatsBuilder(rules, member)
    stats, attacks = builder.build(), tuple(builder.attacks())
    calling = builder.calling
    kind = calling.name if calling else builder.character.class_id
    health, first = _health(stats), attacks[0]
    if unable := _unable(member, health) or first_hindrance(builder.conditions):
        builder.make_helpless(unable)
    return DreadfulSheet(
        stats=stats,
        kind=kind,
        title=f"{kind} {builder.character.level}" if kind else "",
        problems=tuple(_problems(builder)),
        todo=tuple(todo_of(builder)) if member.is_character else (),
        summary={
            "defence": Joined((stats["ac"], stats["ac_flat_footed"])),
            "attack": Joined((Joined((first.name, first.to_hit), " "), first.damage), ", "),
            "saves": Joined(tuple(stats[f"save_{save}"] for save in SAVES), " "),
        },
        status="" if health == "unhurt" else health,
        alive=health != "dead",
        unable=unable,
        peril=BLEEDING if has_condition(member, BLEEDING) else "",
        words={"status": health},
        health=health,
        attacks=attacks,
        calling=calling,
        hit_die=builder.hit_die,
        con_bonus=int(builder.con_bonus().amount),
        has_throws=builder.known,
    )


def relate(game: Game, member: Member, own: Sheet) -> Sheet:
    followers = game.followers(member.id)
    henchmen = sum(each.role == "henchman" and game.is_alive(each) for each in followers)
    most = own.number("henchmen_max")
    if henchmen <= most:
        return own
    text = f"There are {henchmen} henchmen, and Charisma {own.number('cha')} allows {most}."
    return replace(own, problems=(*own.problems, Problem("retinue", text, "henchmen")))


def _health(stats: Stats) -> Status:
    whole, con = stats["con"].value, stats["con_now"].value
    if con >= whole:
        return "battered" if stats["hp_now"].value < stats["hp"].value else "unhurt"
    if con <= -whole:
        return "dead"
    return "wounded" if con > 0 else "down" if con == 0 else "dying"


def _unable(member: Member, health: Status) -> str:
    if has_condition(member, UNCONSCIOUS):
        return "unconscious"
    if health in ("down", "dying"):
        return health
    return "in shock" if has_condition(member, SHOCK) else ""


def _problems(builder: StatsBuilder) -> Iterator[Problem]:
    rules, character, row = builder.rules, builder.character, builder.row
    scores = [each.lowest for each in rules[SCORES].rows]
    low, high = min(scores), max(scores)
    for name, score in zip(ABILITIES.values(), character.scores, strict=True):
        if score and not low <= score <= high:
            yield Problem("abilities", f"{name} {score} is not between {low} and {high}.", name)
    if character.class_id and not row:
        yield Problem("class", f"“{character.class_id}” is not a class.", "class")
    if row and character.kind and not builder.kind:
        yield Problem("class", f"“{character.kind}” is not a kind of {row.name}.", "kind")
    if row and not builder.progression:
        yield Problem("class", f"There are no attacks and saves for “{row.fights_as}”.", "class")
    if character.level > (top := figure(rules, "top_level")):
        yield Problem("class", f"Levels run only to {top}.", "level")
    if row and max(character.hit_dice, default=0) > builder.hit_die:
        text = f"A hit die of {max(character.hit_dice)} cannot come from a d{builder.hit_die}."
        yield Problem("hit_points", text, "hit dice")
    if character.social_class not in rules[SOCIAL_CLASSES]:
        yield Problem("station", f"“{character.social_class}” is not a social class.", "station")
    items = builder.member.items
    if sum(item.place == "worn" and item.ware in rules[ARMOUR] for item in items) > 1:
        yield Problem("equipment", "Only one armour is worn at a time; the best counts.", "armour")
    yield from removed_gear(builder.member, rules[GEAR], rules[WEAPONS], rules[ARMOUR])


def todo_of(builder: StatsBuilder) -> Iterator[Todo]:
    character, member, row = builder.character, builder.member, builder.row
    if None in character.scores:
        verb = "Assign" if character.rolled else "Roll and assign"
        yield Todo("abilities", f"{verb} the abilities.")
    if not character.class_id:
        yield Todo("class", "Choose a class.")
    kinds = builder.rules[KINDS].rows
    if row and not character.kind and any(kind.class_id == row.id for kind in kinds):
        yield Todo("class", f"Choose a kind of {row.name}.")
    if character.unrolled_levels:
        yield Todo("hit_points", "Roll for hit points.")
    if character.funds is None:
        yield Todo("station", "Roll the starting funds.", brings_money=True)
    elif character.funds and not member.items:
        yield Todo("equipment", "Buy some equipment.")
    if not member.name:
        yield Todo("station", "Choose a name.")
