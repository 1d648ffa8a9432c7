from fractions import Fraction

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from mlt_desk.rules import BadInput, sample_party
from mlt_desk_ui.forms.override_dialog import parse_number
from mlt_desk_ui.views.explanation import Explanation
from mlt_desk_ui.views.figures import FigureBox
from tests.driving import button, click, dialog, fill


def explained(window, label):
    figure = next(
        f for f in window.findChildren(FigureBox) if f.isVisible() and f.tile.label == label
    )
    QTest.keyClick(figure, Qt.Key.Key_Return)
    return next(card for card in window.findChildren(Explanation) if card.isVisible())


def words(card):
    return [each.text() for each in card.findChildren(QLabel)]


def test_a_number_shows_its_sum_and_can_be_overridden_and_restored(window):
    window.files.adopt(sample_party("mlt"))
    document = window.document

    def hit_points():
        return document.game.sheet(document.member.id).number("hp")

    before = hit_points()
    assert {str(before), "rulebook"} <= set(words(explained(window, "Hit points")))
    click(button(window, "Override…"))
    fill(dialog(window).form, "value", before + 5)
    fill(dialog(window).form, "reason", "<b>Blessed</b>")
    click(dialog(window).ok)
    assert hit_points() == before + 5
    assert "GM’s override: <b>Blessed</b>" in words(explained(window, "Hit points"))

    document.set_players_looking(True)
    assert "GM’s override" in words(explained(window, "Hit points"))
    document.set_players_looking(False)

    click(button(explained(window, "Hit points"), "Override…"))
    click(button(dialog(window), "Back to the rules"))
    assert (hit_points(), document.member.overrides) == (before, {})


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("12+", 12),
        ("−2", -2),
        ("5 1/3", Fraction(16, 3)),
        ("11/6", Fraction(11, 6)),
        ("90′", 90),
        ("2.5", 2.5),
    ],
)
def test_a_figure_can_be_typed_as_it_is_shown(text, number):
    assert parse_number(text) == number


def test_what_is_no_number_is_refused():
    with pytest.raises(BadInput, match="not a number"):
        parse_number("1/0")
