"""Spells a day, repertoires and casting, against figures entered from the book."""

import pytest

from mlt_desk.rules import Listing, Pick, Refusal, cell_text
from mlt_desk.rulesets.acks.spells.choosing import spells_step
from mlt_desk.rulesets.acks.spells.tables import SPELLS
from tests.harness import Company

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
    return Company("acks").add("Una", kind=kind, level=level, **cells)


def ask(company, question):
    return getattr(company.game.ruleset.spells, question)(company.sheet("Una").character)


def names(company, level):
    return [spell.name for spell in ask(company, "repertoire")[level]]


def spell_problems(company):
    return [problem.text for problem in company.sheet("Una").problems if problem.step == "spells"]


def fields(company):
    return {
        f.key: f
        for section in spells_step(
            company.game.ruleset.spells, company.sheet("Una").character
        ).sections()
        for f in section.fields
    }


@pytest.mark.parametrize("kind", A_DAY)
def test_spells_a_day(kind):
    companies = (caster(kind, level) for level in range(1, len(A_DAY[kind]) + 1))
    assert ["".join(map(str, ask(t, "a_day").values())) or "-" for t in companies] == A_DAY[kind]


@pytest.mark.parametrize(
    ("kind", "levels", "each"), [("Mage", 6, 12), ("Cleric", 5, 10), ("Bladedancer", 5, 10)]
)
def test_each_list_fills_its_die(kind, levels, each):
    company = caster(kind, 14)
    spells, row = company.game.ruleset.spells, ask(company, "caster")
    lists = [spells.listed_at(row, level) for level in range(1, levels + 1)]
    assert [sum(not spells.is_reversed(s, row) for s in one) for one in lists] == [each] * levels


def test_every_spell_is_described():
    rows = caster().game.ruleset.rules[SPELLS].rows
    assert all(spell.range and spell.duration and spell.summary for spell in rows)


def test_intelligence_widens_the_repertoire():
    company = caster(level=3, INT=16)
    assert [shelf.size for shelf in ask(company, "shelves")] == [4, 3]
    assert "Choose 7 spells." in [todo.text for todo in company.sheet("Una").todo]


def test_a_spell_rolled_twice_leaves_its_place_open():
    company = caster(INT=16, Spells="Sleep")
    company.do("roll-spells", "Una", faces=[9, 11])
    assert names(company, 1) == ["Read Languages", "Sleep"]


def test_every_face_of_the_first_level_list():
    book = (
        "Charm Person|Detect Magic|Floating Disc|Hold Portal|Light|Magic Missile|Magic Mouth|"
        "Protection from Evil|Read Languages|Shield|Sleep|Ventriloquism"
    )
    for face, name in enumerate(book.split("|"), 1):
        company = caster()
        company.do("roll-spells", "Una", faces=[face])
        assert names(company, 1) == [name]


def test_choosing_for_me_keeps_what_was_chosen():
    company = caster(level=5, INT=13, Spells="Ventriloquism")
    company.do("choose-spells", "Una")
    assert [len(names(company, level)) for level in (1, 2, 3)] == [3, 3, 2]
    assert "Ventriloquism" in names(company, 1)
    assert not spell_problems(company)


def test_the_form_sets_one_level_and_reports_too_many():
    company = caster(level=3, Spells="Sleep; Web")
    picks = (Pick("light"), Pick("darkness"), Pick("shield"))
    company.edit(lambda draft: fields(company)["spells_level_1"].apply(draft, picks))
    assert (names(company, 1), names(company, 2)) == (["Light", "Darkness", "Shield"], ["Web"])
    assert spell_problems(company) == ["Level 1: the repertoire has 3 spells, and room for 2."]


def test_spells_that_cannot_be_cast_are_kept_until_dropped():
    company = caster(Spells="Fireball; Bless; Wish; Sleep")
    company.house_rule("spells", remove=("sleep",))
    assert len(spell_problems(company)) == 4
    company.edit(lambda draft: fields(company)["stray_spells"].apply(draft, ("sleep",)))
    assert company["Una"].choices.spells.known == ("sleep",)


def test_divine_casters_have_their_own_list_both_ways_round():
    cleric, dancer = names(caster("Cleric", 2), 1), names(caster("Bladedancer", 2), 1)
    assert set(cleric) - set(dancer) == {"Purify Food and Water", "Sanctuary"}
    assert set(dancer) - set(cleric) == {"Faerie Fire", "Fellowship"}
    assert "Cause Light Wounds" in cleric


def test_apostasy_adds_from_another_list():
    company = caster("Cleric", 2, Proficiencies="Apostasy", Spells="Faerie Fire; Vigor")
    assert "Faerie Fire" in names(company, 1)
    assert not spell_problems(company)
    assert spell_problems(caster("Cleric", 2, Spells="Faerie Fire"))


def test_casting_ticks_a_box_until_a_nights_rest():
    company = caster(level=2, Spells="Sleep")

    def lines():
        blocks = company.game.page(company["Una"].id).blocks()
        return next(b.lines for b in blocks if isinstance(b, Listing) and b.title == "Spells")

    assert [cell_text(cell) for cell in lines()[1].cells[:3]] == ["Sleep", "240′", "4d4 turns"]
    for spent in (1, 2):
        company.do(lines()[1].roll.procedure, "Una", **lines()[1].roll.inputs)
        assert (lines()[0].boxes, lines()[0].ticked) == (2, spent)
    company.do("wait", hours=8)
    with pytest.raises(Refusal, match="no level 1 spells left"):
        company.do("cast", "Una")
    company.do("rest", night=True)
    assert lines()[0].ticked == 0


def test_cure_serious_wounds_adds_the_casters_level():
    company = caster("Cleric", 7).add("Odo", level=5, HP=30)
    company.do("damage", "Odo", amount=20)
    company.do("cast", "Una", faces=[2, 3], spell="Cure Serious Wounds", target="Odo")
    assert company["Odo"].damage == 8


def test_a_mage_in_armour_cannot_cast():
    with pytest.raises(Refusal, match="barred"):
        caster(items="chain_mail", Spells="Sleep").do("cast", "Una")


def test_a_roster_cell_comes_back_unchanged():
    written = "Sleep; Protection from Evil, Sustained; Invisibility 10' radius"
    company = caster(level=6, Spells=written)
    again = caster(level=6, Spells=company.game.ruleset.spells.cell(company["Una"]))
    assert len(names(company, 3)) == 2
    assert again["Una"].choices.spells == company["Una"].choices.spells
