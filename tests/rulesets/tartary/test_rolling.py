from collections import Counter
from fractions import Fraction

import pytest

from mlt_desk.rulesets.tartary.play.d10 import chance, opposed_chance
from tests.harness import Company
from tests.rulesets.small_games import (
    with_dice,
)

ROSTER = """Name,Class,Phy,Dex,Int,Per,Wis,Cha,HP,Skills,Equipment
Leyla,Scholar,0,2,0,0,0,0,10,Stealth 4,Sword; Jezzail; Shots; Leather armour
Berke,Mamluk,0,0,0,0,0,0,10,,Dagger; Chain armour; Shield"""


@pytest.fixture
def table():
    return Company("tartary").add_roster(ROSTER)


@pytest.mark.parametrize(
    ("faces", "inputs", "told"),
    [
        ((3,), {}, "fails with Dexterity and Stealth: 9 "),
        ((4,), {}, "succeeds with Dexterity and Stealth: 10 "),
        ((4,), {"attribute": "none", "modifier": 1}, "fails with Stealth: 9 "),
        ((10, 10, 1), {"difficulty": 26}, "succeeds with Dexterity and Stealth: 27 "),
        ((1, 1), {"difficulty": 0}, "a botch, confirmed"),
        ((1, 2), {"difficulty": 0}, "fails"),
        ((3, 5), {"risk": 3}, "fails with Dexterity and Stealth: 12 (die 3; +9), a near botch"),
        ((4,), {"risk": 3, "difficulty": 12}, "succeeds"),
    ],
)
def test_a_roll_must_exceed_its_number(table, faces, inputs, told):
    assert told in with_dice(table, "roll", *faces, skill="Stealth", **inputs)


def test_the_chance_is_shown_first(table):
    assert table.odds("roll", skill="stealth", difficulty=9).chance == Fraction(7, 10)
    assert table.odds("roll", skill="stealth", difficulty=0).chance == Fraction(9, 10)
    assert table.odds("roll", skill="stealth", difficulty=19).chance == Fraction(7, 100)


def exploding(depth=8):
    faces = ((tens, face) for tens in range(depth) for face in range(1, 10))
    return Counter({10 * tens + face: Fraction(1, 10 ** (tens + 1)) for tens, face in faces})


@pytest.mark.parametrize("risk", [0, 3, 9])
@pytest.mark.parametrize("lead", [-23, -9, -1, 0, 2, 10, 17])
def test_the_chances_agree_with_counting_every_case(lead, risk):
    die = exploding()
    safe = {total: p for total, p in die.items() if total > max(1, risk)}
    counted = sum(p * q for a, p in safe.items() for b, q in die.items() if a + lead > b)
    assert 0 <= opposed_chance(lead, risk) - counted < Fraction(1, 10**7)
    counted = sum(p for total, p in safe.items() if total + lead + risk > 9)
    assert 0 <= chance(lead, 9, risk) - counted < Fraction(1, 10**7)


def test_an_opposed_roll(table):
    assert "opponent wins by 2" in with_dice(table, "opposed", 2, 7, skill="Stealth", against=3)


def test_the_winner_deals_the_margin_and_the_weapon_less_armour(table):
    with_dice(table, "attack", 9, 2, opponent="Berke")
    assert table.value("hp_now", of="Berke") == 10 - (12 - 8 + 1 - 3)
    with_dice(table, "attack", 2, 4, opponent="Berke")
    assert table.value("hp_now") == 10 - (10 - 5 + 0 - 1)


def test_a_tie_or_a_surprised_winner_does_nothing(table):
    assert "Neither" in with_dice(table, "attack", 5, 5, against=3)
    assert "cannot strike back" in with_dice(table, "attack", 2, 9, surprised="opponent")
    assert table.value("hp_now") == 10


def test_a_shot_uses_shoot_and_spends_ammunition(table):
    told = with_dice(table, "attack", 9, 2, weapon="Jezzail", against=3, their_armour=1)
    assert "The opponent takes 5." in told
    assert "9 shots left" in told


@pytest.mark.parametrize("procedure", ["roll", "opposed"])
@pytest.mark.parametrize(
    ("inputs", "secret"),
    [
        ({"skill": "Stealth"}, True),
        ({"attribute": "per"}, True),
        ({"attribute": "phy"}, False),
        ({"attribute": "wis", "secret": True}, True),
        ({"skill": "Stealth", "secret": False}, False),
    ],
)
def test_sneaking_listening_and_searching_are_the_gms_to_see(table, procedure, inputs, secret):
    table.do(procedure, **inputs)
    assert table.game.party.journal[-1].secret == secret
