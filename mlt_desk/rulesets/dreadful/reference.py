"""All that is needed to play a character without the game's text."""

from collections.abc import Iterator

from mlt_desk.rules import (
    TOPICS,
    Member,
    Rulebook,
    TableSpec,
    capital,
    condition_text,
    figure,
    fold,
    full_text,
    plain,
    reference_entries,
    summed,
    texts_for,
)
from mlt_desk.rulesets.dreadful.choices import DreadfulChoices, WrittenTalent
from mlt_desk.rulesets.dreadful.page import skill_ability, times_text
from mlt_desk.rulesets.dreadful.stats import shock_parts
from mlt_desk.rulesets.dreadful.tables import (
    CLASSES,
    CONDITIONS,
    KINDS,
    POWERS,
    SCORES,
    SKILLS,
    Talent,
)

TEXT_TABLES = (TOPICS, *map(texts_for, (TOPICS, CLASSES, KINDS, SKILLS, POWERS)))
_MOST_SCORES = 40


def talent_effect(rules: Rulebook, table: TableSpec[Talent], talent: WrittenTalent) -> str:
    """A suggestion's fuller text, unless the player has put its effect in other words."""
    row = rules[table].find(talent.name)
    if not row or fold(row.name) != fold(talent.name):
        return talent.note
    printed = rules.book[table].get(row.id, row)
    if talent.note not in (row.summary, printed.summary):
        return talent.note
    return full_text(rules, table, row.id, row.summary)


def talent_text(rules: Rulebook, table: TableSpec[Talent], talent: WrittenTalent) -> str:
    sentences = [talent_effect(rules, table, talent), capital(times_text(talent))]
    if table.id == SKILLS.id:
        ability = skill_ability(rules, talent).upper() or "the ability that the GM names"
        sentences.append(f"Our default: roll d20, at or under {ability}")
    return " ".join(s if s[-1] in ".!?)" else f"{s}." for s in sentences if s)


def reference(rules: Rulebook, member: Member) -> Iterator[tuple[str, str]]:
    character = DreadfulChoices.of(member)
    yield from reference_entries(rules, CLASSES, [character.class_id])
    yield from reference_entries(rules, KINDS, [character.kind])
    for table, talents in ((SKILLS, character.skills), (POWERS, character.powers)):
        texts = ((each.name, talent_text(rules, table, each)) for each in talents)
        yield from ((name, text) for name, text in texts if name and text)
    conditions = rules[CONDITIONS]
    for row in (conditions[each.kind] for each in member.conditions if each.kind in conditions):
        yield row.name, condition_text(conditions, row)
    yield from reference_entries(rules, TOPICS, rules[TOPICS])
    yield _shock_table(rules)


def _shock_table(rules: Rulebook) -> tuple[str, str]:
    """For those whose short page has no room for it."""
    scores = range(
        max(row.lowest for row in rules[SCORES].rows), figure(rules, "faintest_con") - 1, -1
    )
    chances = (
        f"{plain(con)}\N{NO-BREAK SPACE}({plain(max(0, summed(shock_parts(rules, con))))}%)"
        for con in scores[:_MOST_SCORES]
    )
    how = "Roll d100, at or under the chance for the CON that is left."
    return "System shock", f"{how} Our defaults: {', '.join(chances)}."
