"""Entering a pencil sheet."""

import pytest

from mlt_desk.errors import DeskError
from mlt_desk.rules import generate_party
from tests.harness import Company

GAMES = ("mlt", "acks", "tartary", "dreadful", "lantern")


@pytest.fixture
def company():
    company = Company().add("Kleon", level=3, items="sword rope arrows iron_rations*2", HP=20)
    company.do("record", purse="100 dr")
    return company


@pytest.mark.parametrize("game", GAMES)
def test_hit_points_are_what_is_written_whatever_the_armour(game):
    company = Company(party=generate_party(game, pcs=1, seed=4))
    company.do("record", hp=1)
    assert company.value("hp_now") == 1
    assert not company.outcome.rolls
    company.do("record", hp="-1")
    assert company.value("hp_now") == 0
    company.do("record", hp=f"+{company.value('hp')}")
    assert company.value("hp_now") == company.value("hp")
    assert not company.sheet().unable


@pytest.mark.parametrize("game", GAMES)
def test_the_purse_and_gear_go_to_the_ledger(game):
    company = Company(party=generate_party(game, pcs=1, seed=4))
    coins = company.game.ruleset.currency.coins
    company.do("record", gear="+ 2 glass eyes", **({"purse": "7"} if coins else {}))
    lines = [line for line in company.game.party.ledger if line.account == company[None].id]
    assert lines[-1].text == "After the game"
    assert list(lines[-1].items.values()) == [2]
    assert sum(line.money for line in lines) == company[None].money
    if coins:
        assert company[None].in_purse == 7 * company.game.ruleset.currency.main.worth


@pytest.mark.parametrize(
    ("typed", "left"), [("12", 12), ("-2", 18), ("−2", 18), ("+30", 50), ("0", 0), ("7 arrows", 7)]
)
def test_ammunition(company, typed, left):
    company.do("record", ammunition=typed)
    assert company.left("arrows") == left


def test_several_kinds_of_ammunition_must_be_named(company):
    company.do("record", gear="+ 30 sling stones")
    with pytest.raises(DeskError, match="Say which"):
        company.do("record", ammunition="5")
    company.do("record", ammunition="-5 arrows; 9 bullets")
    assert company.told == "Kleon: arrows from 20 to 15; bullets from 30 to 9."


def test_rations_are_days_and_come_back_after_running_out(company):
    company.do("record", rations="-5")
    assert company.left("iron_rations") == 9
    company.do("record", rations="0")
    company.do("record", rations="3")
    assert company.left("iron_rations") == 3


def test_gains_and_losses(company):
    told = company.do("record", gear="+ silver cup 40 dr; - rope; + 30 dr; - 5 arrows")
    assert company.gear() == {"sword": 1, "arrows": 1, "iron_rations": 2, "Silver cup": 1}
    assert (company.left("arrows"), company.money("Kleon")) == (15, ["130 dr"])
    assert "gained Silver cup (worth 40 dr); lost Rope" in told
    company.do("record", gear="- cup, + a mule")
    assert "Silver cup" not in company.gear()
    assert [each.role for each in company.game.followers("Kleon")] == ["animal"]


@pytest.mark.parametrize(
    ("inputs", "cause"),
    [
        ({"hp": "21"}, "above the most, which is 20"),
        ({"hp": "lots"}, "“lots” is not a number"),
        ({"hp": "1.5"}, "not a number"),
        ({"ammunition": "-21"}, "more than there is to lose: 20 arrows"),
        ({"ammunition": "3 bolts"}, "not a number"),
        ({"purse": "-101"}, "more than there is to lose: 100 dr"),
        ({"hp": "3", "gear": "- lantern"}, "Kleon has no “lantern”"),
        ({"gear": "- 2 swords"}, "has only Sword"),
        ({"gear": "+"}, "Name what was gained"),
        ({}, "at least one"),
    ],
)
def test_what_cannot_be_so_is_refused_with_its_cause(company, inputs, cause):
    with pytest.raises(DeskError, match=cause):
        company.do("record", **inputs)


def test_below_nothing_is_down_and_above_it_is_up_again(company):
    assert company.do("record", hp="=-2").endswith("from 20 to −2; now down.")
    company.do("record", hp="4")
    assert company.game.can_act(company["Kleon"])


def test_experience_where_the_game_has_it():
    company = Company("acks").add("Marcus")
    company.do("record", xp="1,200")
    company.do("record", xp="+30")
    assert company.value("xp") == 1230


def test_wound_points_and_constitution():
    company = Company(wound_points=True).add("Kleon", HP=6)
    company.do("record", hp="0", wound_points="7")
    assert company.values("hp_now wound_points_now") == [0, 7]
    company = Company(party=generate_party("dreadful", pcs=1, seed=4))
    company.do("record", con="-3")
    assert company.value("con_now") == company.value("con") - 3


def test_a_unit_is_recorded_by_its_heads():
    company = (
        Company().add("Kleon").add("Spears", "Kleon", role="hireling", kind="Peltast", count=12)
    )
    company.do("record", "Spears", count="-3")
    assert company["Spears"].count == 9
