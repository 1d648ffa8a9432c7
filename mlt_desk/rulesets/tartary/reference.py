"""All that is needed to play a companion without the game's text."""

from collections.abc import Iterator

from mlt_desk.rules import (
    TOPICS,
    Game,
    Member,
    Rulebook,
    condition_text,
    full_text,
    reference_entries,
    texts_for,
)
from mlt_desk.rulesets.tartary.choices import Companion
from mlt_desk.rulesets.tartary.sheet import CompanionSheet
from mlt_desk.rulesets.tartary.skills import CLASS, FIGHT, HeldSkill, listed_skill
from mlt_desk.rulesets.tartary.tables import (
    AFFLICTIONS,
    CLASSES,
    CONDITIONS,
    DEATH,
    PEOPLES,
    SKILLS,
    CompanionClass,
    MinorSkill,
)

TEXT_TABLES = (TOPICS, *map(texts_for, (TOPICS, SKILLS, CLASSES, PEOPLES, AFFLICTIONS)))


def _rolled(covers: str, attribute: str | None = None) -> str:
    usual = f" (our default: {attribute.title()})" if attribute else ""
    return f"{covers} Beat the GM’s number on d10 + rank + an attribute{usual}.".lstrip()


def skill_text(rules: Rulebook, row: MinorSkill) -> str:
    text = _rolled(full_text(rules, SKILLS, row.id, row.summary), row.attribute)
    return f"{text} Only the GM sees the result." if row.secret else text


def class_text(rules: Rulebook, row: CompanionClass, own_words: str = "") -> str:
    covers = f"{own_words} {full_text(rules, CLASSES, row.id, row.summary)}"
    return _rolled(covers, next(iter(row.attributes), None))


def _held_text(rules: Rulebook, companion: Companion, skill: HeldSkill) -> str:
    if skill.stat.key != CLASS:
        listed = listed_skill(rules, skill.name)
        return skill_text(rules, listed) if listed else _rolled("")
    own_words = companion.description and f"{companion.description.rstrip('.')}."
    row = rules[CLASSES].get(companion.class_id)
    return class_text(rules, row, own_words) if row else _rolled(own_words)


def reference(game: Game, member: Member) -> Iterator[tuple[str, str]]:
    rules, sheet = game.ruleset.rules, game.sheet_as(member.id, CompanionSheet)
    for skill in sheet.skills:
        if skill.stat.key != FIGHT:  # It is one of the topics.
            yield skill.name, _held_text(rules, Companion.of(member), skill)
    if sheet.people and member.role != "animal":
        people = sheet.people
        yield f"{people.name} (people)", full_text(rules, PEOPLES, people.id, people.summary)
    for ware in map(game.ruleset.ware_of, member.items):
        if ware.summary and ware.kind != "weapon":
            yield ware.name, ware.summary
    kinds, conditions = [each.kind for each in member.conditions], rules[CONDITIONS]
    yield from reference_entries(rules, AFFLICTIONS, kinds)
    for row in (conditions[kind] for kind in kinds if kind in conditions):
        yield row.name, condition_text(conditions, row)
    yield from reference_entries(rules, TOPICS, rules[TOPICS])
    yield _death_table(rules)


def _death_table(rules: Rulebook) -> tuple[str, str]:
    rows = sorted(rules[DEATH].rows, key=lambda row: row.lowest)
    ends = [*(row.lowest - 1 for row in rows[1:]), rows[-1].lowest]
    table = "\n".join(
        f"{row.lowest}{f'–{end}' if end > row.lowest else ''}: {row.name}. {row.summary}"
        for row, end in zip(rows, ends, strict=True)
    )
    return "Death and dismemberment", f"At 0 hit points, roll d10 less the points below 0.\n{table}"
