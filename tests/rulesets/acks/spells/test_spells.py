"""Spells a day, repertoires and casting, against figures entered from the book."""

import pytest

from mlt_desk.rules import Listing, Pick, Refusal, cell_text
from mlt_desk.rulesets.acks.spells.tables import SPELLS
from tests.rulesets.acks.play.table import Table

MAGE = "1 2 21 22 221 222 3221 3322 33321 33332 433321 443332 444332 444433"
CLERIC = "- 1 2 21 22 2211 22211 33221 33322 44332 44433 55443 55543 65554"
A_DAY = {
    "Mage": MAGE.split(),
    "Elven Spellsword": MAGE.split()[:10],
    "Cleric": CLERIC.split(),
    "Bladedancer": CLERIC.split(),
    "Dwarven Craftpriest": CLERIC.split()[:10],
    "Elven Nightblade": ["-", "1", "2", "2", "21", "21", "22", "22", "221", "221", "222"],
    "Bard": ["-"] * 14,
}


def caster(kind="Mage", level=1, **cells):
    return Table().add("Una", kind, level, **cells)


def ask(table, question):
    return getattr(table.game.ruleset.spells, question)(table.sheet("Una").character)


def names(table, level):
    return [spell.name for spell in ask(table, "repertoire")[level]]


def spell_problems(table):
    return [problem.text for problem in table.sheet("Una").problems if problem.step == "spells"]


def fields(table):
    return {f.key: f for section in ask(table, "step").sections() for f in section.fields}


@pytest.mark.parametrize("kind", A_DAY)
def test_spells_a_day(kind):
    tables = (caster(kind, level) for level in range(1, len(A_DAY[kind]) + 1))
    assert ["".join(map(str, ask(t, "a_day").values())) or "-" for t in tables] == A_DAY[kind]


@pytest.mark.parametrize(
    ("kind", "levels", "each"), [("Mage", 6, 12), ("Cleric", 5, 10), ("Bladedancer", 5, 10)]
)
def test_each_list_fills_its_die(kind, levels, each):
    table = caster(kind, 14)
    spells, row = table.game.ruleset.spells, ask(table, "caster")
    lists = [spells.listed_at(row, level) for level in range(1, levels + 1)]
    assert [sum(not spells.is_reversed(s, row) for s in one) for one in lists] == [each] * levels


def test_every_spell_is_described():
    rows = caster().game.ruleset.rules[SPELLS].rows
    assert all(spell.range and spell.duration and spell.summary for spell in rows)


def test_intelligence_widens_the_repertoire():
    table = caster(level=3, INT=16)
    assert [shelf.size for shelf in ask(table, "shelves")] == [4, 3]
    assert "Choose 7 spells." in [todo.text for todo in table.sheet("Una").todo]


def test_a_spell_rolled_twice_leaves_its_place_open():
    table = caster(INT=16, Spells="Sleep")
    table.do("roll-spells", "Una", [9, 11])
    assert names(table, 1) == ["Read Languages", "Sleep"]


def test_every_face_of_the_first_level_list():
    book = (
        "Charm Person|Detect Magic|Floating Disc|Hold Portal|Light|Magic Missile|Magic Mouth|"
        "Protection from Evil|Read Languages|Shield|Sleep|Ventriloquism"
    )
    for face, name in enumerate(book.split("|"), 1):
        table = caster()
        table.do("roll-spells", "Una", [face])
        assert names(table, 1) == [name]


def test_choosing_for_me_keeps_what_was_chosen():
    table = caster(level=5, INT=13, Spells="Ventriloquism")
    table.do("choose-spells", "Una")
    assert [len(names(table, level)) for level in (1, 2, 3)] == [3, 3, 2]
    assert "Ventriloquism" in names(table, 1)
    assert not spell_problems(table)


def test_the_form_sets_one_level_and_reports_too_many():
    table = caster(level=3, Spells="Sleep; Web")
    picks = (Pick("light"), Pick("darkness"), Pick("shield"))
    table.edit(lambda draft: fields(table)["spells_level_1"].apply(draft, picks))
    assert (names(table, 1), names(table, 2)) == (["Light", "Darkness", "Shield"], ["Web"])
    assert spell_problems(table) == ["Level 1: the repertoire has 3 spells, and room for 2."]


def test_spells_that_cannot_be_cast_are_kept_until_dropped():
    table = caster(Spells="Fireball; Bless; Wish; Sleep")
    table.house_rule("spells", remove=("sleep",))
    assert len(spell_problems(table)) == 4
    table.edit(lambda draft: fields(table)["stray_spells"].apply(draft, ("sleep",)))
    assert table.member("Una").choices.spells.known == ("sleep",)


def test_divine_casters_have_their_own_list_both_ways_round():
    cleric, dancer = names(caster("Cleric", 2), 1), names(caster("Bladedancer", 2), 1)
    assert set(cleric) - set(dancer) == {"Purify Food and Water", "Sanctuary"}
    assert set(dancer) - set(cleric) == {"Faerie Fire", "Fellowship"}
    assert "Cause Light Wounds" in cleric


def test_apostasy_adds_from_another_list():
    table = caster("Cleric", 2, Proficiencies="Apostasy", Spells="Faerie Fire; Vigor")
    assert "Faerie Fire" in names(table, 1)
    assert not spell_problems(table)
    assert spell_problems(caster("Cleric", 2, Spells="Faerie Fire"))


def test_casting_ticks_a_box_until_a_nights_rest():
    table = caster(level=2, Spells="Sleep")

    def lines():
        blocks = table.game.page(table.member("Una").id).blocks()
        return next(b.lines for b in blocks if isinstance(b, Listing) and b.title == "Spells")

    assert [cell_text(cell) for cell in lines()[1].cells[:3]] == ["Sleep", "240′", "4d4 turns"]
    for spent in (1, 2):
        table.do(lines()[1].roll.procedure, "Una", **lines()[1].roll.inputs)
        assert (lines()[0].boxes, lines()[0].ticked) == (2, spent)
    table.do("wait", hours=8)
    with pytest.raises(Refusal, match="no level 1 spells left"):
        table.do("cast", "Una")
    table.do("rest", night=True)
    assert lines()[0].ticked == 0


def test_cure_serious_wounds_adds_the_casters_level():
    table = caster("Cleric", 7).add("Odo", level=5, HP=30)
    table.do("damage", "Odo", amount=20)
    table.do("cast", "Una", [2, 3], spell="Cure Serious Wounds", target="Odo")
    assert table.member("Odo").damage == 8


def test_a_mage_in_armour_cannot_cast():
    with pytest.raises(Refusal, match="barred"):
        caster(items="chain_mail", Spells="Sleep").do("cast", "Una")


def test_a_roster_cell_comes_back_unchanged():
    written = "Sleep; Protection from Evil, Sustained; Invisibility 10' radius"
    table = caster(level=6, Spells=written)
    again = caster(level=6, Spells=table.game.ruleset.spells.cell(table.member("Una")))
    assert len(names(table, 3)) == 2
    assert again.member("Una").choices.spells == table.member("Una").choices.spells
