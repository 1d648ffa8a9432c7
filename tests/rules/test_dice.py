import pytest

from mlt_desk.rules import BadInput, Dice
from mlt_desk.rules.dice import parse_faces


def test_the_tables_faces_are_used_in_order_and_then_the_app_rolls():
    dice = Dice(1, [3, 5, 1, 6])
    assert dice.roll("3d6x10", "Wealth").total == 90
    second = dice.roll("2d6+6", "Score")
    assert second.faces[0] == 6
    assert second.total == sum(second.faces) + 6


@pytest.mark.parametrize("face", [0, 7, -1])
def test_an_impossible_face_is_refused(face):
    with pytest.raises(BadInput, match=f"A d6 cannot show {face}"):
        Dice(faces=[face]).die(6, "Surprise")


def test_a_seed_fixes_rolls_and_ids():
    first, second = ((d.roll("9d20", "x"), d.new_id()) for d in (Dice(7), Dice(7)))
    assert first == second


def test_a_total_stands_for_a_whole_roll_with_what_it_adds():
    dice = Dice(1, parse_faces("=15 3,4 = 110 =−2"))
    rolls = [dice.roll(each, "").total for each in ("2d6+6", "2d6", "3d6x10", "1d6-3")]
    assert rolls == [15, 7, 110, -2]
    assert dice.rolls[0].faces == ()


@pytest.mark.parametrize(
    ("typed", "dice"), [("=7", "2d6+6"), ("=19", "3d6"), ("=115", "3d6x10"), ("3 =4", "2d6")]
)
def test_a_total_that_the_dice_cannot_make_is_refused(typed, dice):
    with pytest.raises(BadInput, match=r"total|cannot come to"):
        Dice(1, parse_faces(typed)).roll(dice, "")


def test_totals_where_not_every_die_is_added():
    dice = Dice(1, parse_faces("1 6 5 4 =15 =20 =3"))
    assert [dice.best("4d6", 3, ""), dice.best("4d6", 3, "")] == [15, 15]
    assert dice.separate(2, 20, "") == (20, 3)
