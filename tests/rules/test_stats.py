from fractions import Fraction

import pytest

from mlt_desk.rules import Member, Part, Stats, overridden, plain, plus_dice, signed


def amounts(stat):
    return [part.amount for part in stat.parts]


def test_a_limit_that_bites_is_a_line_of_the_sum():
    stats, floor = Stats(Member(id="a")), Part("Never below 2+", 2)
    assert amounts(stats.add("a", "A", [Part("Base", 6), Part("Level", -7)], at_least=floor)) == [
        6,
        -7,
        3,
    ]
    assert amounts(stats.add("b", "B", [Part("Base", 6)], at_least=floor)) == [6]
    assert amounts(stats.add("c", "C", [Part("Base", 6)], at_most=Part("Cap", 4))) == [6, -2]


def test_an_override_is_a_difference_that_survives_growth():
    def hit_points(member, base):
        return Stats(member).add("hp", "Hit points", [Part("Dice", base)])

    member = Member(id="a")
    member = overridden(member, hit_points(member, 10), 13, "Blessed")
    assert hit_points(member, 14).value == 17
    assert hit_points(member, 14).parts[-1] == Part("GM’s override: Blessed", 3, "house")
    assert overridden(member, hit_points(member, 14), 14, "").overrides == {}


@pytest.mark.parametrize(
    ("shown", "text"),
    [
        (plain(Fraction(16, 3)), "5 1/3"),
        (plain(Fraction(-1, 6)), "−1/6"),
        (signed(0), "0"),
        (signed(2), "+2"),
        (plus_dice("1d6")(-1), "1d6−1"),
        (plus_dice("1d6")(0), "1d6"),
    ],
)
def test_numbers_read_as_on_a_sheet(shown, text):
    assert shown == text
