import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from mlt_desk.rules import (
    Condition,
    Draft,
    Game,
    generate_party,
    new_party,
    perform,
    sample_party,
    time_left,
)
from mlt_desk.rules.registry import ruleset_ids
from mlt_desk_ui.table.entries import entries
from tests.driving import button, click, dialog, fill, type_into
from tests.harness import Company


@pytest.fixture
def table(window, qtmodeltester):
    panels = []

    def show(party):
        window.files.adopt(party)
        window.desk.place_wanted.emit("table")
        panels.append(window.workspace.panel("table").play)
        QTest.qWait(1)
        return panels[0]

    yield show
    for model in (panels[0].rolls.rolls, panels[0].company.table.rows):
        qtmodeltester.check(model)


def cell(panel, place, key):
    rows = panel.company.table.rows
    return rows.index(place, [column.key for column in rows.columns].index(key)).data()


def type_over_the_list(panel, text):
    QTest.keyClicks(panel.company.table, text[0])
    QTest.keyClicks(panel.company.amount, text[1:])
    QTest.keyClick(panel.company.amount, Qt.Key.Key_Return)


def click_roll(panel, wanted, modifier=Qt.KeyboardModifier.NoModifier):
    view = panel.rolls
    place = next(n for n, entry in enumerate(view.rolls.entries) if entry.roll and wanted(entry))
    view.scrollTo(index := view.rolls.index(place, 0))
    at = view.visualRect(index).center()
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, modifier, at)


def test_a_number_typed_over_the_list_damages_or_heals_the_selected(table):
    panel = table(generate_party("lantern", pcs=3, seed=1))
    document = panel.document
    document.select([member.id for member in document.game.members[:2]])
    type_over_the_list(panel, "3")
    type_over_the_list(panel, "+1")
    assert [member.damage for member in document.game.members] == [2, 2, 0]
    hp = document.game.sheet(document.member.id).number("hp")
    assert cell(panel, 0, "hp_now") == f"{hp - 2} of {hp}"
    assert "regains 1 hit point" in panel.journal.view.toPlainText()
    document.undo_stack.undo()
    assert "regains" not in panel.journal.view.toPlainText()
    assert panel.journal.view.toPlainText().count("takes 3 damage") == 2
    document.undo_stack.undo()
    assert panel.journal.view.toPlainText() == ""


def test_an_amount_that_is_no_number_changes_nothing(table, window):
    panel = table(sample_party("lantern"))
    type_over_the_list(panel, "3x")
    assert "“3x” is not" in window.toast.message.text()
    assert panel.document.undo_stack.count() == 0


def test_a_condition_counts_down_on_the_clock(table, window):
    panel = table(sample_party("lantern"))
    click(panel.company.buttons.buttons.widgets["add-condition"])
    for key, value in {"name": "Dazed", "lasts": 2, "unit": "hours"}.items():
        fill(dialog(window).form, key, value)
    click(dialog(window).go)
    assert cell(panel, 0, "state") == "Dazed (2 hours)"
    click(button(panel, "Pass one minute"))
    assert (panel.clock.text(), cell(panel, 0, "state")) == ("Day 1, 00:01", "Dazed (119 minutes)")
    click(button(panel, "Pass one day"))
    assert (panel.clock.text(), cell(panel, 0, "state")) == ("Day 2, 00:01", "")


def test_time_left_is_never_understated():
    game = Game(new_party("lantern"))
    said = [time_left(game, Condition(name="Dazed", until=seconds)) for seconds in (1, 3600, 7201)]
    assert said == ["1 minute", "1 hour", "3 hours"]


def test_ammunition_is_counted_and_can_be_spent(table):
    draft = Draft(Game(new_party("mlt")))
    draft.holdings.acquire(draft.add("pc").id, draft.ruleset.new_item("arrows", 2))
    panel = table(draft.finish())
    menu = panel.company.buttons.buttons.widgets["more"].menu()
    menu.aboutToShow.emit()
    menu.actions()[-1].trigger()
    assert cell(panel, 0, "ammunition") == "39 arrows"


def test_a_click_shows_the_chance_and_a_shift_click_rolls(table, window):
    draft = Draft(Game(sample_party("lantern")))
    draft.choose(draft.members[0].id, scores=(2, 3, 1))
    panel = table(draft.finish())
    click_roll(panel, lambda entry: entry.label == "Brawn")
    assert dialog(window).odds.chance.text() == "50%"
    dialog(window).reject()
    click_roll(panel, lambda entry: entry.label == "Wits", Qt.KeyboardModifier.ShiftModifier)
    assert "dares with" in panel.journal.view.toPlainText()


def test_the_keyboard_reaches_a_roll(table, window):
    panel = table(sample_party("lantern"))
    panel.rolls.setFocus(Qt.FocusReason.TabFocusReason)
    QTest.keyClick(panel.rolls, Qt.Key.Key_Right)
    QTest.keyClick(panel.rolls, Qt.Key.Key_Return)
    assert dialog(window).windowTitle() == "Speed"


def test_a_spell_is_ticked_off(table, window):
    draft = Draft(Game(new_party("acks")))
    mage = draft.ruleset.new_member(draft, "pc")
    draft.choose(mage.id, class_id="mage", level=1)
    draft.ruleset.complete(draft, mage.id)
    panel = table(draft.finish())

    def left():
        return [e.figure for e in panel.rolls.rolls.entries if e.label.startswith("Level 1")]

    assert left() == ["1 of 1 left"]
    click_roll(panel, lambda entry: entry.roll.procedure == "cast")
    click(dialog(window).go)
    assert left() == ["0 of 1 left"]


def test_a_note_is_kept_and_found(table, window):
    panel = table(sample_party("lantern"))
    type_over_the_list(panel, "1")
    click(panel.journal.note)
    dialog(window).form.editor("text").input.setPlainText("<b>The bell</b> tolls")
    click(dialog(window).ok)
    click(panel.journal.whole)
    type_into(dialog(window).journal.search, "bell")
    assert dialog(window).journal.view.toPlainText() == "Day 1\n<b>The bell</b> tolls"


@pytest.mark.parametrize("ruleset_id", ruleset_ids())
def test_every_roll_on_offer_can_be_made(table, ruleset_id):
    panel = table(sample_party(ruleset_id))
    desk, game = panel.desk, panel.document.game
    refusals = []
    panel.document.refused.connect(refusals.append)
    member = game.members[0]
    rolls = [entry.roll for entry in entries(game, member.id) if entry.roll]
    for roll in rolls:
        desk.act(roll._replace(ask=False), member.id)
        panel.document.undo_stack.undo()
    assert rolls
    assert refusals == []


def test_one_who_is_down_is_offered_mortal_wounds_and_one_who_is_dead_a_burial(table, window):
    panel = table(Company("mlt").add("Odo").game.party)

    def pressing():
        return [
            each.roll.procedure for each in panel.rolls.rolls.entries if each.look == "pressing"
        ]

    assert pressing() == []
    type_over_the_list(panel, "99")
    assert (pressing(), cell(panel, 0, "state")) == (["mortal-wounds"], "Down")
    game, who = panel.document.game, panel.document.selection
    killed = perform(game, panel.desk.procedures()["mortal-wounds"], who, {"modifier": -20})
    panel.document.commit("Die", killed.party)
    click_roll(panel, lambda entry: entry.roll.procedure == "dismiss")
    click(dialog(window).go)
    assert panel.document.game.member(who[0]).standing == "dead"


def test_treat_is_offered_while_there_is_a_healer_and_something_to_cure(table):
    company = Company("mlt").add("Odo", level=5).add("Doc", level=5, Proficiencies="Healing 2")
    panel = table(company.game.party)
    for name, offered in (("Prone", []), ("Diseased", ["Treat…"])):
        panel.desk.run("add-condition", [company["Odo"].id], {"name": name})
        assert [e.label for e in panel.rolls.rolls.entries if e.look == "pressing"] == offered


def test_a_condition_shows_its_note_and_ends_from_there(table):
    panel = table(sample_party("lantern"))
    panel.desk.run("add-condition", panel.document.selection, {"name": "Dazed", "note": "−2"})
    click_roll(panel, lambda entry: entry.about == "−2", Qt.KeyboardModifier.ShiftModifier)
    assert panel.document.member.conditions == ()


def test_the_bleeding_are_offered_first_aid(table):
    panel = table(generate_party("dreadful", pcs=1, seed=1))
    document = panel.document
    type_over_the_list(panel, str(document.game.sheet(document.member.id).number("hp") + 5))
    assert "First aid…" in [each.label for each in panel.rolls.rolls.entries]


def test_no_message_repeats_the_journal_while_it_is_in_view(table, window):
    type_over_the_list(table(generate_party("lantern", pcs=1, seed=1)), "1")
    assert not window.toast.isVisible()
    window.desk.place_wanted.emit("character")
    window.desk.run("heal", window.document.selection)
    assert window.toast.isVisible()


def test_the_tabs_key_leaves_the_selected_member_in_sight_and_ready_for_a_number(window, qtbot):
    window.files.adopt(generate_party("mlt", pcs=5, seed=3))
    last = window.document.game.members[-1]
    window.document.select([last.id])
    window.workspace.company.view.setFocus()
    window.workspace.go_to("table")
    table = window.workspace.panel("table").play.company.table
    qtbot.waitUntil(table.hasFocus)
    qtbot.waitUntil(
        lambda: table.viewport().rect().contains(table.visualRect(table.currentIndex()).center())
    )
    assert table.chosen == [last.id]
    window.desk.run("fight", inputs={"opponents": "a wolf"})
    qtbot.waitUntil(lambda: not table.isVisible())
    window.desk.run("end-fight")
    qtbot.waitUntil(table.hasFocus)  # Not the clock's first button, where Space would pass time.
