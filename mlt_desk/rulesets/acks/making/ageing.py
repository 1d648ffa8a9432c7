"""Growing older, and keeping one's time of life through a change of race."""

from mlt_desk.rules import Draft
from mlt_desk.rulesets.acks.character.derive import Characters
from mlt_desk.rulesets.acks.character.model import Character
from mlt_desk.rulesets.acks.character.rules import CharacterRules
from mlt_desk.rulesets.acks.character.tables import Race, reached
from mlt_desk.rulesets.acks.choices import OLDEST, MemberChoices

YEAR = 365
_EARLY_STARTERS, _YEARS_EARLY = 0.2, 4
_AGELESS_SPREAD = 80


def spread_age(draft: Draft, member_id: str, youngest: int) -> None:
    """Move a rolled age within the prime of life, so that it costs no score a point."""
    character_rules, random = CharacterRules.of(draft), draft.dice.random
    choices = MemberChoices.of(draft.member(member_id))
    race = character_rules.race_of(choices)
    age = choices.age or race.adult
    vigorous = race.middle_aged + character_rules.years_later(choices, race) - 1
    room = max(0, vigorous - age) if race.middle_aged else _AGELESS_SPREAD
    if random.random() < _EARLY_STARTERS and choices.level <= _YEARS_EARLY:
        age = max(min(age, race.adult), age - random.randint(0, _YEARS_EARLY))
    else:  # The higher the level, the likelier a later age.
        age += round(room * random.random() ** (5 / (choices.level + 4)))
    if choices.level > 1:
        age = max(age, race.adult + choices.level)
    if age < youngest:
        age = random.randint(youngest, max(youngest, vigorous))
    draft.choose(member_id, age=max(1, min(OLDEST, age)))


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
