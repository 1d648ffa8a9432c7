"""Choosing proficiencies that suit a character and one another."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from mlt_desk.rules import Draft, Pick, Rulebook, Table
from mlt_desk.rulesets.acks.character.derive import Characters
from mlt_desk.rulesets.acks.character.model import Character
from mlt_desk.rulesets.acks.character.tables import (
    BUILDS,
    CLASSES,
    POWERS,
    PROFICIENCIES,
    Build,
    Power,
    Proficiency,
    at,
)
from mlt_desk.rulesets.acks.character.training import ADVENTURING, entries, on_class_list, to_pick
from mlt_desk.rulesets.acks.making.pasts import past_of

_IN_BUILD, _IN_CLASS, _IN_GENERAL = 2.2, 1.0, 0.5
"""How likely a proficiency is to be taken: the build's, the class's own, and anyone's."""
_FADING = 0.9
"""Each of a build's is this much as likely as the one before."""
_FEWEST_MARKS = 3
_MUCH_GIVEN = 0.4
"""With this share of their proficiencies free, a class's members are alike already."""
_ONLY_BY_DESIGN = frozenset(
    {
        *("fighting_style", "weapon_focus", "martial_training", "swashbuckling", "sniping"),
        *("running", "precise_shooting", "berserkergang", "apostasy", "black_lore", "labor"),
        *("elven_bloodline", "caving", "signaling", "siege_engineering", "transmogrification"),
        *("manual_of_arms", "land_surveying", "mountaineering", "collegiate_wizardry"),
    }
)
"""These dictate arms or a way of life, so outside a build or a past they are a last resort."""
_NO_USE_TO_A_SHOOTER = frozenset({"combat_trickery", "weapon_finesse", "dungeon_bashing"})
_LEARNED = frozenset(
    {
        "profession",
        "knowledge",
        "engineering",
        "military_strategy",
        "alchemy",
        "theology",
        "mapping",
    }
)
"""One who cannot read has these only from a past or a build."""
_ABOVE_A_COMMONER = _LEARNED | {"art", "leadership", "riding", "prophecy", "soothsaying"}
_BUILT_ON = {
    "sniping": ("backstab", "light_backstab", "ambushing"),
    "magical_music": ("performance",),
    "cat_burglary": ("climbing", "thief_skills"),
}
"""Each is useless without one of these powers or proficiencies."""
_ABILITY_NEEDED = {"dungeon_bashing": "str", "righteous_turning": "wis"}
_OF_BEASTS = ("riding", "animal_training")
"""Only a past gives one of the rarer beasts."""
_TRADE_SKILLS = (4, 1, 1, 1, 1, 1, 2)
"""How many come from the past, by level."""


class Wish(NamedTuple):
    pick: Pick
    rank: int = 1
    general_only: bool = False
    """Whether it is not worth a class slot."""
    class_only: bool = False


class Leanings(NamedTuple):
    """What one class and build might learn, each with its weight."""

    marks: list[tuple[float, Wish]]
    """Those that show the build, one of which takes the first class slot."""
    planned: list[tuple[float, Wish]]
    sidelines: list[tuple[float, Wish]]
    everything: list[Pick]


def choose_proficiencies(draft: Draft, member_id: str, build: Build, needed: str = "") -> None:
    """`needed` is one that the party lacks."""
    fill_powers(draft, member_id, build)
    _fill_slots(draft, member_id, build, needed)


def fill_powers(draft: Draft, member_id: str, build: Build) -> None:
    """Make the choices that class powers offer."""
    character = Characters.of(draft).character(draft.member(member_id))
    held = {each.pick for each in character.training.held}
    chosen = {}
    for power in character.training.open_choices():
        chosen[power.id] = _option(character.rules, draft.dice.random, power, build, held)
        held.add(to_pick(chosen[power.id]))
    if chosen:
        draft.choose(member_id, powers=character.choices.powers | chosen)


def _option(rules: Rulebook, random: Random, power: Power, build: Build, held: set[Pick]) -> str:
    if build.speciality.partition(":")[0] in power.options:
        return build.speciality
    options = []
    for option in power.options:
        row = rules[PROFICIENCIES].get(option)
        options += [f"{option}: {kind}" for kind in row.specialities] if row else []
        options += [] if row and row.specialities else [option]
    new = [option for option in options if to_pick(option) not in held] or options
    return random.choice([option for option in new if option in build.proficiencies] or new)


def _fill_slots(draft: Draft, member_id: str, build: Build, needed: str) -> None:
    character = Characters.of(draft).character(draft.member(member_id))
    table = character.rules[PROFICIENCIES]
    # A Fighting Style of no kind is as good as an empty slot.
    vague = {Pick(row.id) for row in table.rows if row.only_these}
    sides = [[pick for pick in slots.picks if pick not in vague] for slots in character.slots]
    if forgotten := character.trades_to_forget:
        del sides[1][-forgotten:]
    spare = [slots.size - len(side) for slots, side in zip(character.slots, sides, strict=True)]
    if max(spare) <= 0 and not forgotten:
        return
    unspecified = {pick.id for slots in character.slots for pick in slots.picks if pick in vague}
    taught = _taught(draft.dice.random, past_of(draft, member_id).skills, character)
    first = [to_pick(entry) for entry in (needed, *taught) if entry]
    wishes = _wishes(draft.dice.random, character, build, first)
    if unspecified:
        wishes = iter(sorted(wishes, key=lambda wish: wish[0].id not in unspecified))
    ranks = Counter({held.pick: held.rank for held in character.training.held})
    repeats = character.repeats_allowed - sum(ranks.values()) + len(ranks)
    for pick, rank, general_only, class_only in wishes:
        room = (spare[0] > 0 and not general_only, spare[1] > 0 and not class_only)
        row = table.get(pick.id)
        if row is None or not any(room) or ranks[pick] >= min(rank, row.ranks):
            continue
        lists = character.training.lists_with(pick)
        open_sides = [side for side in (0, 1) if lists[side] and room[side]]
        if not open_sides or not _useful(character, pick, ranks):
            continue
        if repeats > 0 or not ranks[pick]:
            # What life taught leaves the class slots to the class.
            side = open_sides[-1] if pick in first else max(open_sides, key=spare.__getitem__)
            sides[side].append(pick)
            spare[side] -= 1
            repeats -= ranks[pick] > 0
            ranks[pick] += 1
            if max(spare) <= 0:
                break
    draft.choose(
        member_id, class_proficiencies=entries(sides[0]), general_proficiencies=entries(sides[1])
    )


def _taught(random: Random, skills: Sequence[str], character: Character) -> Sequence[str]:
    """A Normal Man has his whole trade. Others have kept something that the class does not give."""
    if character.level:
        needless = {"labor", *(pick.id for pick in character.training.free)}
        useful = [skill for skill in skills if to_pick(skill).id not in needless]
        skills = random.sample(useful, len(useful))
    return skills[: at(_TRADE_SKILLS, character.level)]


def _wishes(
    random: Random, character: Character, build: Build, first: Sequence[Pick]
) -> Iterator[Wish]:
    """The most wanted first: what is needed or was taught, a mark of the build, and then a mix."""
    table, free = character.rules[PROFICIENCIES], character.training.free
    given, slots = {pick.id for pick in free}, sum(each.size for each in character.slots)
    loose = len(given) >= _MUCH_GIVEN * (len(given) + slots)
    leanings = _leanings(character.rules, character.class_row.id, build.id, loose)
    yield from (Wish(pick, general_only=place > 0) for place, pick in enumerate(first))

    weighted = [
        (weight, wish._replace(rank=wish.rank + free[wish.pick]) if wish.pick in free else wish)
        for weight, wish in leanings.planned
        if not (loose and wish.pick.id in given)
    ]
    if character.level:
        for wish in _shuffled(random, leanings.marks):
            pick = wish.pick
            if pick.id not in given and pick not in first and _useful(character, pick, free):
                yield wish
                break
        unfit = given if character.literate else given | _LEARNED
        weighted += [each for each in leanings.sidelines if each[1].pick.id not in unfit]
    if character.level or not first:  # A trade is a Normal Man's whole build.
        for wish in _shuffled(random, weighted):
            yield wish._replace(pick=_specified(random, table, wish.pick))
    last = _ONLY_BY_DESIGN if character.level else _ONLY_BY_DESIGN | _ABOVE_A_COMMONER
    rest = sorted(leanings.everything, key=lambda pick: (pick.id in last, random.random()))
    yield from (Wish(_specified(random, table, pick), rank) for rank in (1, 2, 3) for pick in rest)


def _shuffled(random: Random, weighted: Sequence[tuple[float, Wish]]) -> Iterator[Wish]:
    """The heavier are likelier to come first."""
    order = sorted(weighted, key=lambda each: random.random() ** (1 / each[0]), reverse=True)
    return (wish for _, wish in order)


@lru_cache(maxsize=128)
def _leanings(rules: Rulebook, class_id: str, build_id: str, loose: bool) -> Leanings:
    """`loose` ones favour nothing, so that the few choices there are can tell people apart."""
    table, row, build = (
        rules[PROFICIENCIES],
        rules[CLASSES].get(class_id),
        rules[BUILDS].get(build_id),
    )
    plan = [to_pick(entry) for entry in (build.proficiencies if build else ())]
    planned = [
        (1 if loose else _IN_BUILD * _FADING**place, Wish(pick, rank))
        for place, pick in enumerate(plan)
        if (rank := plan[: place + 1].count(pick)) == 1 or not loose
    ]
    general = [each.id for each in table.rows if each.general and each.id != ADVENTURING.id]
    listed = dict.fromkeys(map(to_pick, (*(row.proficiencies if row else ()), *general)))
    everything = [pick for pick in listed if pick.id in table]
    powers = (rules[POWERS].get(key) for key, _ in (row.powers_by_level if row else ()))
    free_later = {to_pick(entry).id for power in powers if power for entry in power.grants}
    unwanted = _ONLY_BY_DESIGN | free_later | {pick.id for pick in plan}
    if Pick("fighting_style", "missile") in plan or Pick("precise_shooting") in plan[:3]:
        unwanted |= _NO_USE_TO_A_SHOOTER
    kinds = Counter(pick.id for pick in everything)
    sidelines = []
    for pick in (pick for pick in everything if pick.id not in unwanted):
        common = table[pick.id].general and not loose
        sidelines.append(
            (
                (_IN_GENERAL if common else _IN_CLASS) / kinds[pick.id],
                Wish(pick, general_only=common),
            )
        )
    marks = [
        (weight, wish._replace(class_only=True))
        for weight, wish in planned
        if row and wish.rank == 1 and wish.pick.id in table and on_class_list(row, wish.pick)
    ]
    # A fighter is known by a way of fighting, though an expert has few such things to take.
    rare = [each for each in marks if not table[each[1].pick.id].general]
    return Leanings(
        marks if loose or len(rare) < _FEWEST_MARKS else rare, planned, sidelines, everything
    )


def _specified(random: Random, table: Table[Proficiency], pick: Pick) -> Pick:
    """With a speciality, if it needs one."""
    kinds = table[pick.id].specialities if pick.id in table and not pick.detail else ()
    if not kinds:
        return pick
    return Pick(pick.id, kinds[0] if pick.id in _OF_BEASTS else random.choice(kinds))


def _useful(character: Character, pick: Pick, held: Collection[Pick]) -> bool:
    row = character.rules[PROFICIENCIES][pick.id]
    if pick == Pick("fighting_style", "weapon and shield"):
        return character.may_use_shield
    if row.id == "weapon_finesse":
        return character.modifiers["dex"] > character.modifiers["str"]
    if row.id in _ABILITY_NEEDED and character.modifiers[_ABILITY_NEEDED[row.id]] <= 0:
        return False
    if bases := _BUILT_ON.get(row.id):
        return any(map(character.rank, bases)) or any(each.id in bases for each in held)
    return character.may_learn(row)
