"""A spell book holds more than the repertoire, and studying changes which are in it."""

import pytest

from mlt_desk.errors import BadInput, Refusal
from tests.harness import Company


def mage(**more):
    return Company("acks").add("Mab", kind="Mage", Spells="Sleep", money="1500 gp", **more)


def test_a_spell_in_the_book_is_printed_breaks_no_rule_and_cannot_be_cast():
    company = mage()
    company.do("copy-spell", spell="Fireball")
    assert company.problems() == []
    assert any("Fireball (level 3)" in str(block) for block in company.game.page("Mab").blocks())
    with pytest.raises(BadInput):
        company.do("cast", spell="Fireball")
    with pytest.raises(Refusal):
        company.do("study-spell")


def test_replacing_a_spell_costs_a_thousand_a_level_and_keeps_the_old_one():
    company = mage()
    company.do("copy-spell", spell="Charm Person")
    assert "1 week" in company.do("study-spell")
    assert company.money("Mab") == ["500 gp"]
    cell = company.game.ruleset.write_row(company["Mab"])["Spells"]
    assert cell == "Charm Person; Sleep (book)"
    again = Company("acks").add("Mab", kind="Mage", Spells=cell)["Mab"].choices.spells
    assert (again.known, again.book) == (("charm_person",), ("sleep",))


def test_an_open_place_is_filled_for_nothing():
    company = mage(INT=13)
    company.do("copy-spell", spell="Charm Person")
    company.do("study-spell")
    assert (company["Mab"].choices.spells.known, company.money("Mab")) == (
        ("sleep", "charm_person"),
        ["1,500 gp"],
    )


def test_copying_or_casting_takes_a_spell_off_its_scroll():
    company = mage()
    company.do("buy", item="Scroll of 2 spells", spells="Web, Fireball", payer="free")
    company.do("copy-spell", spell="Web")
    assert company["Mab"].items[0].choices.spells == "Fireball"
    assert "Fireball" in company.do("use-item")
    assert company.gear() == {}
