"""The rules that a character breaks, and the choices that are still to be made."""

from collections import Counter
from collections.abc import Iterator

from mlt_desk.rules import Carrying, Problem, Todo, counted, listed, weight_text
from mlt_desk.rulesets.acks.character.model import Character
from mlt_desk.rulesets.acks.character.tables import ALIGNMENTS, PROFICIENCIES, THROWS
from mlt_desk.rulesets.acks.character.training import HeldProficiency
from mlt_desk.rulesets.acks.choices import ABILITIES, HIGHEST_SCORE, LOWEST_SCORE

_SIDES = ("class", "general")


def problems(character: Character, carrying: Carrying) -> Iterator[Problem]:
    yield from (Problem("abilities", text, "scores") for text in _scores(character))
    yield from (Problem("class", text, "class") for text in _class(character))
    yield from (Problem("proficiencies", text, "proficiency") for text in _training(character))
    yield from _equipment(character, carrying)
    yield from _identity(character)


def _equipment(character: Character, carrying: Carrying) -> Iterator[Problem]:
    for label, kind in character.barred_gear:
        text = (
            f"{label} is barred to this {character.class_row.name}, who fights as level 0 and "
            "without class powers while using it."
        )
        yield Problem("equipment", text, kind)
    for arm in character.loadout.weapons:
        if arm.in_hand and character.scores["str"] < arm.row.least_strength:
            text = f"{arm.label} needs Strength {arm.row.least_strength}."
            yield Problem("equipment", text, "weapon")
    in_hand = [arm for arm in character.loadout.weapons if arm.in_hand]
    if len(in_hand) > 1 and not character.class_row.two_weapons:
        text = f"The {character.class_row.name} class cannot fight with two weapons at once."
        yield Problem("equipment", text, "weapon")
    if carrying.load > (most := carrying.bands[-1].limit):
        load = weight_text(carrying.load)
        text = f"A load of {load} stone is more than the {most} that can be carried."
        yield Problem("equipment", text, "load")
    yield from character.loadout.problems


def _identity(character: Character) -> Iterator[Problem]:
    for name in character.lost_languages.values():
        yield Problem("identity", f"{name} is not a language in this party’s rules.", "languages")
    if (side := character.choices.alignment) and side not in character.rules[ALIGNMENTS]:
        yield Problem(
            "identity", f"“{side}” is not an alignment in this party’s rules.", "alignment"
        )
    chosen, allowed = len(character.choices.languages), character.language_slots
    if chosen > allowed and character.has_intelligence:
        text = f"{counted(chosen, 'language is', 'languages are')} chosen, of {allowed} allowed."
        yield Problem("identity", text, "languages")


def _scores(character: Character) -> Iterator[str]:
    choices, character_rules = character.choices, character.character_rules
    for key, score in character.assigned.items():
        if not LOWEST_SCORE <= score <= HIGHEST_SCORE:
            yield f"{ABILITIES[key]} {score} is outside {LOWEST_SCORE} to {HIGHEST_SCORE}."
    swapped = choices.pool in choices.arrays and not choices.in_order_rolled
    if swapped and not character_rules.assigns_freely:
        yield "Scores stay in the order rolled, unless the party’s options allow any order."
    yield from character_rules.score_faults(choices)
    if choices.rerolls and choices.rerolls > (allowed := character.setting.tier.rerolls):
        yield f"This premise allows {counted(allowed, 'second roll')}, not {choices.rerolls}."
    if not any(choices.trade.values()):
        return
    cost, least = character_rules.figure("trade_cost"), character_rules.figure("prime_requisite")
    for key, points in choices.trade.items():
        prime = key in character.class_row.prime_requisites
        if points > 0 and not prime:
            yield f"{ABILITIES[key]} is not a prime requisite, so it cannot be raised."
        elif points < 0 and prime:
            yield f"{ABILITIES[key]} is a prime requisite, so it cannot be lowered."
        elif points < 0 and character.assigned[key] < least:
            yield f"{ABILITIES[key]} cannot be traded down below {least}."
    gained = sum(points for points in choices.trade.values() if points > 0)
    paid = sum(-points // max(1, cost) for points in choices.trade.values() if points < 0)
    if cost and gained > paid:
        yield f"Each point gained costs {cost} from one ability: {gained} gained, {paid} paid for."


def _class(character: Character) -> Iterator[str]:
    row, choices, training = character.chosen_class, character.choices, character.training
    if not character.has_class:
        if choices.class_id:
            yield (
                f"“{choices.class_id}” is not a class in this party’s rules. "
                "Choose the one that it counts as."
            )
        return
    if character.race.id != row.race:
        yield f"The {row.name} class’s race, {row.race}, is not in this game; it counts as human."
    if bar := character.bar_to(row):
        yield f"The {row.name} class {bar[0].lower()}{bar[1:]}"
    if character.level > row.max_level:
        yield f"The {row.name} class goes no higher than level {row.max_level}."
    elif row.max_level and not character.level:
        yield f"The {row.name} class starts at level 1."
    for key in training.lost_powers:
        yield f"The power “{key}” is not in this party’s rules."
    given = Counter(pick for power in training.powers for pick in training.picked_for(power))
    for power in filter(training.offers_choice, training.powers):
        picks = training.picked_for(power)
        answer = " + ".join(sorted({pick.id for pick in picks}))
        names = listed(dict.fromkeys(map(character.name_of, picks)))
        if picks and answer not in power.options and choices.powers[power.id] not in power.options:
            yield f"{power.name} does not offer {names}."
        elif any(pick.id not in character.rules[PROFICIENCIES] for pick in picks):
            yield f"{power.name} gives {names}, which is not in this party’s rules."
        elif picks and given.pop(picks[0], 0) > training.free[picks[0]]:
            yield f"{names} is chosen for two powers, and can be held only once."


def _training(character: Character) -> Iterator[str]:
    training = character.training
    for held in training.held:
        if fault := _fault_in(character, held):
            yield fault
    for feature in training.features:
        for key in feature.trains:
            if key not in character.rules[THROWS]:
                yield f"{feature.name} trains “{key}”, which is not a throw in this party’s rules."
    if not character.has_class:
        return
    for side, slots in zip(_SIDES, character.slots, strict=True):
        for pick in dict.fromkeys(slots.picks):
            if pick.id in character.rules[PROFICIENCIES] and not any(training.lists_with(pick)):
                name, owner = character.name_of(pick), character.class_row.name
                yield f"{name} is on neither the {owner}’s list nor the general list."
        known = side == "class" or character.has_intelligence
        excused = character.trades_to_forget if side == "general" else 0
        if known and len(slots.picks) > slots.size + excused:
            yield f"There is room for {_proficiencies(slots.size, side)}, not {len(slots.picks)}."
    repeats = sum(held.rank - 1 for held in training.held)
    if not character.level and repeats > character.repeats_allowed:
        yield "A Normal Man’s first four proficiencies must all differ."


def _proficiencies(number: int, side: str) -> str:
    return counted(number, f"{side} proficiency", f"{side} proficiencies")


def _fault_in(character: Character, held: HeldProficiency) -> str:
    row, detail = held.row, held.pick.detail
    if row is None:
        return f"“{held.name}” is not a proficiency in this party’s rules."
    if option := character.character_rules.option_needed(row):
        return f"{row.name} needs the party’s {option} option."
    # Of two with no kind named, each may yet be given its own.
    if held.rank > row.ranks and (detail or not row.specialities):
        return f"{held.name} may be taken {'once' if row.ranks == 1 else f'{row.ranks} times'}."
    if row.only_these and detail and detail not in row.specialities:
        return f"{row.name} has no “{detail}”: choose {listed(row.specialities, 'or')}."
    return ""


def todo(character: Character) -> Iterator[Todo]:
    choices, member = character.choices, character.member
    character_rules = character.character_rules
    if None in choices.scores:
        started = choices.pool or any(choices.scores)
        yield Todo("abilities", "Assign the scores." if started else "Roll the abilities.")
    if not choices.class_id:
        yield Todo("class", "Choose a class.")
        yield Todo("proficiencies", "Choose proficiencies.")
    unrolled = len(choices.hit_dice) < character_rules.dice_to_roll(character.level)
    if unrolled and not character.has_unknown_class:
        yield Todo("class", "Roll hit points.")
    for power in character.training.open_choices():
        yield Todo("class", f"Choose what {power.name} gives.")
    for side, slots in zip(_SIDES, character.slots, strict=True):
        if slots.spare > 0:
            yield Todo("proficiencies", f"Choose {_proficiencies(slots.spare, side)}.")
    if character.trades_to_forget:
        surplus = _proficiencies(character.trades_to_forget, "general")
        yield Todo("proficiencies", f"Give up {surplus} left from level 0.")
    for held in character.training.held:
        if held.row and held.row.only_these and not held.pick.detail:
            yield Todo("proficiencies", f"Choose which {held.row.name}.")
    if not choices.has_wealth:
        yield Todo("wealth", "Take starting wealth.", brings_money=True)
    elif not member.items and member.money:
        yield Todo("wealth", "Buy a kit.")
    if not member.name:
        yield Todo("identity", "Choose a name.")
    if character.language_slots and not (choices.languages or character.languages):
        yield Todo("identity", "Choose languages.")
    if not choices.alignment and character.rules[ALIGNMENTS]:
        yield Todo("identity", "Choose an alignment.")
    yield from character_rules.age_todo(choices)
