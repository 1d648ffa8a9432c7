from typing import Annotated

import pytest

from mlt_desk.party import TablePatch
from mlt_desk.rules import BadInput, EffectOn, Record, Row, RowOf, Rulebook, TableSpec
from mlt_desk.rules.references import (
    declaration_of,
    house_rule_faults,
    reference_faults,
    references,
)
from mlt_desk.rules.registry import book_rules, ruleset_ids

Skill = Annotated[str, RowOf("skills")]


class Lesson(Record):
    skill: Skill


class Job(Row):
    best: Skill | None = None
    skills: tuple[Skill, ...] = ()
    ranks: dict[Skill, int] = {}  # noqa: RUF012
    lessons: tuple[Lesson, ...] = ()
    motto: str = ""


SKILLS = """
[rows]
craft = { name = "Craft", aliases = ["Trade"] }
hiding = { name = "Hiding" }
catch_22 = { name = "Catch 22" }
"""


@pytest.fixture
def rules(tmp_path):
    (tmp_path / "skills.toml").write_text(SKILLS)
    (tmp_path / "jobs.toml").write_text('title = "Jobs"\nrows.spy.name = "Spy"')
    return Rulebook([TableSpec("skills", Row), TableSpec("jobs", Job)], [tmp_path], {})


@pytest.mark.parametrize("ruleset_id", ruleset_ids())
def test_every_declared_reference_in_a_game_names_a_row_that_it_has(ruleset_id, monkeypatch):
    book = book_rules(ruleset_id)
    for spec in book.specs.values():
        monkeypatch.setattr(book[spec], "removed", set())  # Not even one that an overlay removed.
    faults = []
    for table_id, spec in book.specs.items():
        if not spec.hidden:
            fields = dict.fromkeys(book[spec], tuple(spec.shown_fields))
            faults += map(str, reference_faults(book, table_id, fields))
    assert faults == []


@pytest.mark.parametrize(
    ("figures", "place"),
    [
        ({"best": "hidng"}, ("best",)),
        ({"skills": ["craft", "hidng"]}, ("skills", 1)),
        ({"ranks": {"hidng": 2}}, ("ranks", "hidng")),
        ({"lessons": [{"skill": "hidng"}]}, ("lessons", 0, "skill")),
    ],
)
def test_a_wrong_name_is_found_wherever_it_is_nested(rules, figures, place):
    row = {**figures, "motto": "hidng"}
    changed = rules.with_house_rules({"jobs": TablePatch(rows={"spy": row})})
    (fault,) = reference_faults(changed, "jobs", {"spy": row})
    assert (fault.place, fault.reason) == (
        place,
        "“hidng” is not in skills. Did you mean “hiding”?",
    )


def test_only_a_single_entry_or_a_plain_list_is_picked():
    picked = [key for key, field in Job.model_fields.items() if declaration_of(field)]
    assert picked == ["best", "skills"]


@pytest.mark.parametrize(
    ("declared", "typed", "stored"),
    [
        (RowOf("skills"), "trade", "craft"),
        (RowOf("skills", also=["any_one"]), "Any one", "any_one"),
        (RowOf("skills", number=True), "Hiding 3", "hiding 3"),
        (RowOf("skills", number=True), "Catch 22", "catch_22"),
        (RowOf("skills", detail=True), "Craft:smith", "craft: smith"),
        (RowOf("skills", joined=True), "Craft + Hiding", "craft + hiding"),
        (EffectOn(["ac"], at_=["skills"]), "AC −2", "ac -2"),
        (EffectOn(["ac"], at_=["skills"]), "at catch 22 3", "at_catch_22 +3"),
        (EffectOn(["ac"], at_=["skills"]), "ac+1", "ac +1"),
    ],
)
def test_what_is_typed_is_stored_by_id(rules, declared, typed, stored):
    known = references(rules, declared)
    assert (known.entry(typed), known.entry(known.name(stored))) == (stored, stored)
    assert known.fault(stored) == ""


@pytest.mark.parametrize(
    ("declared", "typed", "said"),
    [
        (RowOf("skills"), "Hiding 3", "not in skills"),
        (RowOf("skills", number=True), "Craft: smith", "not in skills"),
        (EffectOn(["ac"]), "ac", "Give an amount"),
        (EffectOn(["ac"], at_=["skills"]), "at_hidng +1", "Did you mean “at_hiding”"),
    ],
)
def test_what_a_field_does_not_declare_is_refused(rules, declared, typed, said):
    with pytest.raises(BadInput, match=said):
        references(rules, declared).entry(typed)


def test_a_list_may_keep_a_row_that_a_house_rule_removed(rules):
    spy = TablePatch(rows={"spy": {"skills": ["craft"]}})
    patches = {"jobs": spy, "skills": TablePatch(remove=("craft",))}
    assert house_rule_faults(rules.with_house_rules(patches)) == []


def test_house_rules_for_a_table_that_the_game_lacks_are_reported(rules):
    (fault,) = house_rule_faults(rules.with_house_rules({"spells": TablePatch(remove=("x",))}))
    assert "“spells” do nothing" in fault
