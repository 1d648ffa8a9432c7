import pytest

from mlt_desk.rules import BadInput, Dice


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
