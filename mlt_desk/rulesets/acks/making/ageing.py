"""Growing older, and keeping one's time of life through a change of race."""

from random import Random

from mlt_desk.rules import OLDEST, Draft
from mlt_desk.rulesets.acks.character.derive import Characters
from mlt_desk.rulesets.acks.character.model import Character
from mlt_desk.rulesets.acks.character.rules import CharacterRules
from mlt_desk.rulesets.acks.character.tables import AGES, RACES, Race, reached
from mlt_desk.rulesets.acks.choices import MemberChoices
from mlt_desk.rulesets.acks.effects import Effects

YEAR = 365
_EARLY_STARTERS, _YEARS_EARLY = 0.2, 4
_AGELESS_SPREAD = 80
_YOUTHS, _YEARS_OF_YOUTH = 0.08, 3
"""The share of Normal Men who are not yet grown, and by how much."""
_GREYING_PCS, _GREYING_OTHERS, _GREYING_A_LEVEL = 0.12, 0.3, 0.03
"""The share who are past their prime, of those who can bear it."""
_OLD, _YEARS_OLD = 0.35, 8
"""The share of those who are old, and by how much: not enough for age to call for a save."""
_BODILY = frozenset({"str", "dex", "con"})
_FEEBLE = 6
"""No age is chosen that would bring a score below this."""


def spread_age(draft: Draft, member_id: str, *, any_stage: bool) -> None:
    """Move a rolled age. Without `any_stage` it stays in the prime of life, and costs nothing."""
    character_rules, random = CharacterRules.of(draft), draft.dice.random
    choices = MemberChoices.of(draft.member(member_id))
    race, level = character_rules.race_of(choices), choices.level
    later, age = character_rules.years_later(choices, race), choices.age or race.adult
    middle_aged, old = race.middle_aged + later, race.old + later
    luck = random.random() if any_stage and race.middle_aged and race.old else 1
    greying = _GREYING_PCS if draft.member(member_id).role == "pc" else _GREYING_OTHERS
    greying = min(0.7, greying + _GREYING_A_LEVEL * level)
    if luck < greying * _OLD and _can_bear(character_rules, choices, "old"):
        age = old + random.randrange(_YEARS_OLD)
    elif luck < greying and _can_bear(character_rules, choices, "middle_aged"):
        age = round(random.triangular(middle_aged, old - 1, middle_aged))
    elif (
        greying <= luck < greying + _YOUTHS
        and not level
        and _can_bear(character_rules, choices, "youth")
    ):
        age = race.adult - random.randint(1, _YEARS_OF_YOUTH)
    else:
        age = _in_the_prime(random, race, level, age, middle_aged - 1)
    draft.choose(member_id, age=max(1, min(OLDEST, age)))


def _in_the_prime(random: Random, race: Race, level: int, rolled: int, last: int) -> int:
    last = last if race.middle_aged else rolled + _AGELESS_SPREAD
    if random.random() < _EARLY_STARTERS and level <= _YEARS_EARLY:
        age = max(min(rolled, race.adult), rolled - random.randint(0, _YEARS_EARLY))
    else:  # The higher the level, the likelier a later age.
        age = rolled + round(max(0, last - rolled) * random.random() ** (5 / (level + 4)))
    return min(last, max(age, race.adult + level) if level > 1 else age)


def _can_bear(character_rules: CharacterRules, choices: MemberChoices, stage: str) -> bool:
    """Whether a stage of life leaves no score feeble, and the class its bonuses to live by."""
    row, effects = character_rules.class_row(choices), Effects()
    if stage == "old" and not _BODILY.isdisjoint(row.prime_requisites):
        return False
    effects.add(stage, "book", character_rules.rules[AGES][stage].effects)
    for key, score in character_rules.qualifying_scores(choices).items():
        assigned = score + choices.trade.get(key, 0)
        aged = assigned + effects.total(key)
        if aged < min(assigned, _FEEBLE):
            return False
        bonus, kept = character_rules.modifier(assigned), character_rules.modifier(aged)
        if key in row.prime_requisites and kept < min(bonus, 1):
            return False
    return True


def human_age(character_rules: CharacterRules, choices: MemberChoices) -> int | None:
    """The age at which a human is at the same time of life."""
    race, human = character_rules.race_of(choices), character_rules.rules[RACES]["human"]
    if choices.age is None or race is human:
        return choices.age
    return _matching_age(choices.age, race, human)


def birthdays(draft: Draft, days: int) -> None:
    character_of, vitality = Characters.of(draft).character, CharacterRules.of(draft).vitality
    for member in draft.members if days else ():
        choices = MemberChoices.of(member)
        if not member.is_character or choices.age is None or not vitality.alive(member):
            continue
        years, rest = divmod(choices.days_since_birthday + days, YEAR)
        age = min(OLDEST, choices.age + years)
        older = draft.choose(member.id, age=age, days_since_birthday=rest)
        if years:
            news = _what_age_brings(character_of(member), character_of(older))
            draft.log(f"{member.called} turns {age}{news}.")


def _what_age_brings(was: Character, now: Character) -> str:
    if now.stage is None or was.stage is None:
        return ""
    news = f", and enters {now.stage.name.lower()}" if now.stage.id != was.stage.id else ""
    race = now.race
    perils = [start + now.years_later + now.scores["con"] for start in (race.old, race.ancient)]
    lived = range(was.choices.age or 0, now.choices.age or 0)
    oldest = race.oldest and lived.stop >= race.oldest + now.years_later
    frail = oldest or (race.old and any(peril - 1 in lived for peril in perils))
    if frail and not now.effects.total("ageless"):
        news += "; old age calls for a save against death within the year"
    return news


def keep_time_of_life(draft: Draft, member_id: str, before: MemberChoices) -> None:
    """After a change of class: a grown woman who becomes an elf is a grown elf."""
    member, race_of = draft.member(member_id), CharacterRules.of(draft).race_of
    was, now = race_of(before), race_of(MemberChoices.of(member))
    if before.age is None:
        return
    age = before.age if was is now else _matching_age(before.age, was, now)
    draft.choose(member_id, age=age)
    if age != before.age:
        draft.log(
            f"{member.called}’s age goes from {before.age} to {age}: the same time of life "
            f"for {'an' if now.name[0] in 'AEIOU' else 'a'} {now.name.lower()}."
        )


def _matching_age(age: int, was: Race, now: Race) -> int:
    """In proportion to the age of growing up, but within the same stage if the race has it."""
    starts = [1, *_stage_starts(now)]
    stage = min(reached(age, _stage_starts(was)), len(starts) - 1)
    last = starts[stage + 1] - 1 if starts[stage + 1 :] else OLDEST
    scaled = round(age * now.adult / was.adult) if was.adult else age
    return max(1, min(OLDEST, max(starts[stage], min(last, scaled))))


def _stage_starts(race: Race) -> list[int]:
    return [race.adult, *filter(None, (race.middle_aged, race.old, race.ancient))]
