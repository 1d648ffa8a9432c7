import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit

from tests.harness import Company
from tests.ui.gm import Gm


@pytest.fixture
def gm(window, qtbot):
    company = Company().add("Kleitos", level=3, money="5000")
    company.add("Zopyra", "Kleitos", 1).add("Timon", "Kleitos", 2).add("Bato", "Timon", 1)
    company.add("Elissa", level=3).add("Hanno", "Elissa", 0, kind="Normal Man")
    window.document.open(company.game.party)
    return Gm(window, qtbot)


def cell(table, name, key):
    keys = [column.key for column in table.rows.columns]
    return table.rows.index(table.rows.keys.index(name), keys.index(key))


def type_into(gm, table, index, text):
    table.selectionModel().setCurrentIndex(index, table.selectionModel().SelectionFlag.NoUpdate)
    gm.qtbot.keyClick(table, Qt.Key.Key_Return)
    editor = next(each for each in table.findChildren(QLineEdit) if each.isVisible())
    gm.qtbot.keyClicks(editor, text)
    gm.qtbot.keyClick(editor, Qt.Key.Key_Return)
    gm.qtbot.waitUntil(lambda: table.state() != table.State.EditingState)


def test_the_table_follows_the_selected_members_leader(gm, qtmodeltester):
    page = gm.page("retinue", "followers")
    qtmodeltester.check(page.table.rows)
    assert page.table.rows.keys == ["Zopyra", "Timon", "Bato"]
    tiles = {each.tile.label: each.tile.value for each in page.figures.figures.widgets.values()}
    assert (tiles["Wages a month"].text, tiles["Can pay for"].text) == ("375 dr", "13 months")
    assert "Henchmen" in tiles
    gm.document.select(["Hanno"])
    assert page.table.rows.keys == ["Hanno"]
    page.everyone.click()
    assert len(page.table.rows.keys) == 6


def test_sorting_goes_by_value_and_keeps_the_selection_through_an_edit(gm, qtbot):
    page = gm.page("retinue", "followers")
    table = page.table
    page.everyone.click()
    gm.pick(table, "Timon")
    table.sortByColumn(cell(table, "Timon", "wage").column(), Qt.SortOrder.AscendingOrder)
    assert table.rows.keys == ["Hanno", "Zopyra", "Bato", "Timon", "Kleitos", "Elissa"]
    with qtbot.assertNotEmitted(table.rows.modelReset):
        type_into(gm, table, cell(table, "Timon", "wage"), "1")
    assert table.rows.keys[0] == "Timon"
    assert [index.row() for index in table.selectionModel().selectedRows()] == [0]


def test_typing_in_one_selected_row_fills_them_all_in_one_undo_step(gm):
    page = gm.page("retinue", "followers")
    gm.qtbot.keyClicks(page.view, "Money")
    gm.pick(page.table, "Zopyra", "Timon")
    type_into(gm, page.table, cell(page.table, "Timon", "share"), "25%")
    assert [gm.game.member(name).share for name in ("Zopyra", "Timon", "Bato")] == [25, 25, None]
    assert gm.document.undo_stack.count() == 1
    with gm.qtbot.waitSignal(gm.document.refused) as refusal:
        type_into(gm, page.table, cell(page.table, "Timon", "share"), "half")
    assert "not a whole number" in refusal.args[0]


def test_a_column_can_be_edited_from_a_dialog(gm):
    page = gm.page("retinue", "followers")
    gm.pick(page.table, "Zopyra", "Bato")
    page.edit.click()
    gm.fill(column="player", value="Ann")
    gm.dialog.ok.click()
    assert [gm.game.member(name).player for name in ("Zopyra", "Timon")] == ["Ann", ""]


def test_a_number_explains_itself(gm):
    table = gm.page("retinue", "followers").table
    (wage,) = table.explainer.explain(cell(table, "Timon", "wage")).stats
    assert [part.amount for part in wage.parts] == [250 * 48]


def test_many_change_leader_at_once(gm):
    page = gm.page("retinue", "followers")
    gm.pick(page.table, "Zopyra", "Timon")
    gm.do(page.buttons, "set-leader", leader="Elissa")
    assert page.table.rows.keys == ["Zopyra", "Timon", "Bato", "Hanno"]


def test_one_members_gear_becomes_a_kit_for_many(gm):
    page = gm.page("retinue", "followers")
    gm.window.desk.run("buy", ["Bato"], {"item": "Dagger", "payer": "free"})
    gm.pick(page.table, "Bato")
    gm.do(page.buttons, "save-kit", name="Knifeman")
    gm.pick(page.table, "Zopyra", "Timon")
    gm.do(page.buttons, "give-kit", kit="Knifeman", payer="leader")
    assert [gm.game.member(name).items[0].ware for name in ("Zopyra", "Timon")] == ["dagger"] * 2


def test_candidates_stand_side_by_side_and_the_chosen_one_is_hired(gm, qtmodeltester):
    gm.page("retinue", "followers")
    gm.window.desk.run("market", ["Kleitos"], {"market": "Class I", "seeking": "level_0"})
    page = gm.window.workspace.panel("retinue").page
    model = page.table.candidates
    qtmodeltester.check(model)
    assert model.columnCount() > 1
    second = model.members[1].id
    gm.click(page.table, model.index(1, 1))
    gm.do(page.offers, "take-on")
    assert gm.game.member(second).leader == "Kleitos"
    assert second not in [member.id for member in model.members]


def test_morale_and_its_history_are_hidden_while_players_are_looking(gm):
    page = gm.page("retinue", "loyalty")
    gm.pick(page.table, "Timon")
    gm.do(page.buttons, "adjust-morale", amount=-2, reason="Left at the ford")
    assert "Left at the ford" in gm.words(page)
    gm.document.set_players_looking(True)
    panel = gm.window.workspace.panel("retinue")
    assert "loyalty" not in panel.chips.widgets
    assert not page.isVisible()
    assert "morale" not in [column.key for column in panel.page.table.rows.columns]


def test_the_dismissed_are_in_the_rolls_and_can_be_hired_again(gm):
    page = gm.page("retinue", "followers")
    gm.pick(page.table, "Zopyra")
    gm.do(page.buttons, "dismiss")
    assert page.table.rows.keys == ["Timon", "Bato"]
    page = gm.page("retinue", "departed")
    gm.pick(page.table, "Zopyra")
    gm.do(page.buttons, "rehire", leader="Elissa")
    assert (page.table.rows.keys, gm.game.member("Zopyra").leader) == ([], "Elissa")


def test_one_laid_to_rest_can_be_restored_from_the_rolls(window, qtbot):
    company = Company("acks").add("Odo", level=5).add("Ulf", level=3)
    company.do("dismiss", "Ulf", as_="dead")
    window.document.open(company.game.party)
    gm = Gm(window, qtbot)
    page = gm.page("retinue", "departed")
    gm.pick(page.table, "Ulf")
    gm.do(page.buttons, "restore-life", modifier=20)
    assert gm.game.member("Ulf").active
