"""Choosing proficiencies that suit a character and one another."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from mlt_desk.rules import Draft, Pick, Rulebook
from mlt_desk.rulesets.acks.character.derive import Characters
from mlt_desk.rulesets.acks.character.model import Character
from mlt_desk.rulesets.acks.character.tables import PROFICIENCIES, Build, Power, Proficiency, at
from mlt_desk.rulesets.acks.character.training import ADVENTURING, entries, to_pick
from mlt_desk.rulesets.acks.making.pasts import past_of

_PLACE, _WHIM = 0.7, 7
"""A proficiency of a build comes this much later for each place, and by up to this at random."""
_SIDELINE, _GENERAL_SIDELINE = (2.0, 12.0), (2.0, 24.0)
"""On the same scale, where one from outside the build may come."""
_ONLY_BY_DESIGN = frozenset(
    {
        *("fighting_style", "weapon_focus", "martial_training", "swashbuckling", "sniping"),
        *("running", "precise_shooting", "berserkergang", "apostasy", "black_lore", "labor"),
        *("elven_bloodline", "caving", "signaling", "art", "siege_engineering", "engineering"),
        *(
            "manual_of_arms",
            "profession",
            "land_surveying",
            "mountaineering",
            "collegiate_wizardry",
        ),
    }
)
"""These dictate arms or a way of life, so outside a build or a past they are a last resort."""
_OF_BEASTS = ("riding", "animal_training")
"""Only a past gives one of the rarer beasts."""
_TRADE_SKILLS = (4, 1, 2)
"""How many come from the past: at level 0, at level 1, and later."""


class Wish(NamedTuple):
    pick: Pick
    rank: int = 1
    general_only: bool = False
    """Whether it is not worth a class slot."""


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
    taught = past_of(draft, member_id).skills[: at(_TRADE_SKILLS, character.level)]
    first = [to_pick(entry) for entry in (needed, *taught) if entry]
    wishes = _wishes(draft.dice.random, character, build, first)
    if unspecified:
        wishes = iter(sorted(wishes, key=lambda wish: wish[0].id not in unspecified))
    ranks = Counter({held.pick: held.rank for held in character.training.held})
    repeats = character.repeats_allowed - sum(ranks.values()) + len(ranks)
    for pick, rank, general_only in wishes:
        row = table.get(pick.id)
        if row is None or ranks[pick] >= min(rank, row.ranks) or not _useful(character, row):
            continue
        lists = character.training.lists_with(pick)
        open_sides = [side for side in (0, 1) if lists[side] and spare[side] > 0]
        open_sides = [side for side in open_sides if side or not general_only]
        if open_sides and (repeats > 0 or not ranks[pick]):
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


def _wishes(
    random: Random, character: Character, build: Build, first: Sequence[Pick]
) -> Iterator[Wish]:
    """The most wanted first."""
    wanted = character.training.free.copy()
    planned = []
    for place, pick in enumerate(map(to_pick, build.proficiencies)):
        wanted[pick] += 1
        defining = not place or pick.id == "fighting_style"
        whim = random.uniform(0, _SIDELINE[0] if defining else _WHIM)
        planned.append((place * _PLACE + whim, Wish(pick, wanted[pick])))
    if not character.level and first:  # A trade is a Normal Man's whole build.
        planned.clear()
    yield from (Wish(pick) for pick in first[:1])
    planned += [(place / 2, Wish(pick, general_only=True)) for place, pick in enumerate(first)]

    table = character.rules[PROFICIENCIES]
    general = [row.id for row in table.rows if row.general and row.id != ADVENTURING.id]
    rest = []
    for entry in dict.fromkeys((*character.class_row.proficiencies, *general)):
        pick = to_pick(entry)
        if kinds := table[pick.id].specialities if pick.id in table and not pick.detail else ():
            pick = Pick(pick.id, kinds[0] if pick.id in _OF_BEASTS else random.choice(kinds))
        rest.append(pick)
        if pick.id not in _ONLY_BY_DESIGN and character.level:
            common = pick.id in general
            place_of = random.uniform(*(_GENERAL_SIDELINE if common else _SIDELINE))
            planned.append((place_of, Wish(pick, general_only=common)))
    yield from (wish for _, wish in sorted(planned))

    rest.sort(key=lambda pick: (pick.id in _ONLY_BY_DESIGN, random.random()))
    yield from (Wish(pick, rank) for rank in (1, 2, 3) for pick in rest)


def _useful(character: Character, row: Proficiency) -> bool:
    if row.id == "weapon_finesse":
        return character.modifiers["dex"] > character.modifiers["str"]
    if row.id == "dungeon_bashing" and character.modifiers["str"] <= 0:
        return False
    return character.may_learn(row)
