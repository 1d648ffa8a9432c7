"""Choosing proficiencies that suit a character and one another."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from mlt_desk.rules import Draft, Pick, Rulebook
from mlt_desk.rulesets.acks.character.derive import Characters
from mlt_desk.rulesets.acks.character.model import Character
from mlt_desk.rulesets.acks.character.tables import PROFICIENCIES, Build, Power, Proficiency
from mlt_desk.rulesets.acks.character.training import ADVENTURING, entries, to_pick

_CORE = 3
"""The first proficiencies of a build, which are never passed over for variety."""
_ONLY_BY_DESIGN = frozenset(
    {"fighting_style", "weapon_focus", "martial_training", "swashbuckling", "sniping", "running"}
)
"""These dictate arms or armour, so outside a build they are a last resort."""


def choose_proficiencies(draft: Draft, member_id: str, build: Build) -> None:
    fill_powers(draft, member_id, build)
    _fill_slots(draft, member_id, build)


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


def _fill_slots(draft: Draft, member_id: str, build: Build) -> None:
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
    wishes = _wishes(draft.dice.random, character, build)
    if unspecified:
        wishes = iter(sorted(wishes, key=lambda wish: wish[0].id not in unspecified))
    ranks = Counter({held.pick: held.rank for held in character.training.held})
    repeats = character.repeats_allowed - sum(ranks.values()) + len(ranks)
    for pick, rank in wishes:
        row = table.get(pick.id)
        if row is None or ranks[pick] >= min(rank, row.ranks) or not _useful(character, row):
            continue
        lists = character.training.lists_with(pick)
        open_sides = [side for side in (0, 1) if lists[side] and spare[side] > 0]
        if open_sides and (repeats > 0 or not ranks[pick]):
            side = max(open_sides, key=spare.__getitem__)
            sides[side].append(pick)
            spare[side] -= 1
            repeats -= ranks[pick] > 0
            ranks[pick] += 1
            if max(spare) <= 0:
                break
    draft.choose(
        member_id, class_proficiencies=entries(sides[0]), general_proficiencies=entries(sides[1])
    )


def _wishes(random: Random, character: Character, build: Build) -> Iterator[tuple[Pick, int]]:
    """Each proficiency with the rank to bring it to, the most wanted first."""
    wanted = character.training.free.copy()
    planned = []
    for place, pick in enumerate(map(to_pick, build.proficiencies)):
        wanted[pick] += 1
        planned.append((place + (place >= _CORE) * random.uniform(0, 4), pick, wanted[pick]))
    yield from ((pick, rank) for _, pick, rank in sorted(planned))

    table = character.rules[PROFICIENCIES]
    general = [row.id for row in table.rows if row.general and row.id != ADVENTURING.id]
    rest = []
    for pick in map(to_pick, (*character.class_row.proficiencies, *general)):
        kinds = table[pick.id].specialities if pick.id in table and not pick.detail else ()
        rest.append(Pick(pick.id, random.choice(kinds)) if kinds else pick)
    rest.sort(key=lambda pick: (pick.id in _ONLY_BY_DESIGN, random.random()))
    yield from ((pick, rank) for rank in (1, 2, 3) for pick in rest)


def _useful(character: Character, row: Proficiency) -> bool:
    if row.id == "weapon_finesse":
        return character.modifiers["dex"] > character.modifiers["str"]
    return character.may_learn(row)
