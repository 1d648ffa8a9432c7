from mlt_desk.party import JournalLine
from mlt_desk.rules import TableCopy, new_party
from mlt_desk_ui.widgets.journal import JournalView

LINES = tuple(JournalLine(text=f"Line {n}.", secret=n % 2 == 1) for n in range(1000))


def test_a_long_journal_opens_at_its_end_and_scrolls_back_to_its_start(qtbot):
    qtbot.addWidget(view := JournalView())
    view.show()
    view.show_lines(LINES, lambda time: "Day 1")
    assert view.toPlainText().endswith("Line 999.")
    assert "Line 0." not in view.toPlainText()

    def reached_the_start():
        view.verticalScrollBar().setValue(0)
        return view.toPlainText().startswith("Day 1\nLine 0.")

    qtbot.waitUntil(reached_the_start)
    assert view.toPlainText().count("Line") == 1000
    view.show_lines(LINES[:-1], lambda time: "Day 1")
    assert view.toPlainText().endswith("Line 998.")


def test_the_players_journal_follows_edits_and_their_undoing():
    copy, party = TableCopy(), new_party("mlt")
    for count, seen in ((3, [0, 2]), (6, [0, 2, 4]), (2, [0]), (0, [])):
        assert copy(party.evolve(journal=LINES[:count])).journal == tuple(LINES[n] for n in seen)
