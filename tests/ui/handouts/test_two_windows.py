"""A GM and a player, each in a window, with files passing between them."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from mlt_desk.handouts import handout
from mlt_desk.rules import generate_party
from mlt_desk.storage import PartyFile, party_to_bytes
from mlt_desk_ui.shell.window import MainWindow
from tests import driving
from tests.harness import Company


@pytest.fixture
def player(qtbot):
    window = MainWindow()
    qtbot.addWidget(window, before_close_func=lambda w: w.document.undo_stack.setClean())
    window.resize(1280, 720)
    window.show()
    return window


@pytest.fixture(autouse=True)
def offered_names(monkeypatch, tmp_path):
    """The system's dialogs take the name on offer, in the test's folder."""

    def save(parent, title, offered, kinds):
        return str(tmp_path / offered.replace("\\", "/").rpartition("/")[2]), ""

    monkeypatch.setattr(QFileDialog, "getSaveFileName", save)
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))


@pytest.fixture
def gm(window):
    company = Company().add("Bendis", level=3, money="840 dr", player="Zoë", HP=15)
    company.add("Kleon", money="100 dr", player="Tom").add("Hor", "Kleon", player="Ines")
    window.files.adopt(company.game.party.evolve(name="March"))
    window.document.edit("Note", lambda draft: draft.change("Bendis", gm_notes="SECRET"))
    return window


def hand_out(gm, button):
    gm.menus.actions["Hand out…"].trigger()
    dialog = driving.dialog(gm)
    getattr(dialog, button).click()
    if (question := driving.dialog(gm)) is not dialog:
        driving.button(question, "Replace them").click()
    dialog.reject()


def holdings(gm):
    gm.menus.actions["Hand out…"].trigger()
    dialog = driving.dialog(gm)
    rows = map(dialog.players.topLevelItem, range(dialog.players.topLevelItemCount()))
    found = {row.text(0): (row.text(2), row.text(3)) for row in rows}
    dialog.reject()
    return found


def send_back(player, tmp_path, name):
    player.workspace.players_side.bar.send.click()
    if driving.dialog(player).windowTitle() != "Ready to send":
        driving.button(driving.dialog(player), "Replace it").click()
    driving.button(driving.dialog(player), "Close").click()
    return next(tmp_path.glob(f"From {name} - *"))


def buy(window, member_id, ware):
    window.document.edit(
        "Buy", lambda draft: draft.holdings.buy(member_id, draft.ruleset.new_item(ware))
    )


@pytest.mark.parametrize("game", ["mlt", "acks", "tartary", "dreadful", "lantern"])
def test_from_an_invitation_to_a_member_of_the_party(window, player, tmp_path, game):
    window.files.adopt(generate_party(game, pcs=1, name="March", seed=2))
    before = window.document.party.members
    hand_out(window, "invite")
    invitation = tmp_path / "March - invitation.mltparty"
    sent = invitation.read_bytes()
    player.files.drop([invitation])
    side = player.workspace.players_side
    side.invitation.name.setText("Zoë")
    driving.click(side.invitation.begin)
    assert side.bar.whose.text().startswith("Zoë’s file for March")
    assert side.bar.todo.text().startswith("To do: ")
    driving.click(side.bar.choose)
    if side.bar.choose.isVisible():
        driving.click(side.bar.choose)
    assert not side.bar.todo.text().startswith("To do")
    assert player.height() == 720
    window.files.drop([send_back(player, tmp_path, "Zoë")])
    assert driving.dialog(window).windowTitle() == "Zoë’s changes"
    driving.dialog(window).ok.click()
    joined = [each.name for each in window.document.party.members[len(before) :]]
    assert sorted(joined) == sorted(each.name for each in player.document.party.members)
    assert invitation.read_bytes() == sent
    window.document.undo_stack.undo()
    assert window.document.party.members == before


def test_a_player_sees_only_their_own_and_none_of_the_gms_tools(gm, player, tmp_path):
    hand_out(gm, "each")
    path = tmp_path / "March - Ines.mltparty"
    player.files.open_path(path)
    assert [each.name for each in player.document.game.members] == ["Hor"]
    tabs, actions = player.workspace.tabs, player.menus.actions
    shown = [tabs.tabText(at) for at in range(tabs.count()) if tabs.isTabVisible(at)]
    assert shown == ["Character", "Retinue", "Equipment"]
    assert (actions["Hand out…"].isVisible(), actions["Send back…"].isVisible()) == (False, True)
    assert not player.desk.offered(["time"], ["Hor"])
    assert b"SECRET" not in (tmp_path / "March - Zoë.mltparty").read_bytes()
    actions["Run it as a party of my own"].trigger()
    assert tabs.isTabVisible(0)
    assert not player.document.players_looking


def test_the_week_after(gm, player, tmp_path):
    assert holdings(gm)["Zoë"] == ("Nothing", "")
    hand_out(gm, "each")
    assert holdings(gm)["Zoë"][1] == "Not yet"
    player.files.open_path(tmp_path / "March - Zoë.mltparty")
    buy(player, "Bendis", "composite_bow")
    player.desk.run("record", ["Bendis"], {"hp": "12"})
    gm.desk.run("record", ["Bendis"], {"hp": "7", "purse": "700"})
    gm.files.drop([send_back(player, tmp_path, "Zoë")])
    dialog = driving.dialog(gm)
    assert dialog.ok.text() == "Take 1 change"
    assert dialog.money.text() == "The company’s money goes from 1,640 dr to 1,440 dr."
    rows = dialog.changes
    conflict = next(
        n for n, row in enumerate(rows.rows) if getattr(row, "verdict", "") == "conflict"
    )
    point = rows.visualItemRect(rows.item(conflict)).center()
    QTest.mouseClick(rows.viewport(), Qt.MouseButton.LeftButton, pos=point)
    assert dialog.ok.text() == "Take 2 changes"
    QTest.keyClick(rows, Qt.Key.Key_Space)
    assert dialog.ok.text() == "Take 1 change"
    QTest.keyClick(rows, Qt.Key.Key_Return)
    company = Company(party=gm.document.party)
    assert (company.money("Bendis"), company.value("hp_now")) == (["1,340 dr"], 7)
    assert company["Bendis"].gm_notes == "SECRET"
    assert holdings(gm)["Zoë"][1] not in ("", "Not yet")

    player.document.edit("Note", lambda draft: draft.change("Bendis", notes="Unsent"))
    newer = tmp_path / "newer.mltparty"
    newer.write_bytes(party_to_bytes(handout(gm.document.gm_game, ["Bendis"])))
    player.files.drop([newer])
    driving.dialog(player).ok.click()
    hers = Company(party=player.document.party)
    assert (hers.money("Bendis"), hers["Bendis"].notes) == (["1,340 dr"], "Unsent")


def test_several_files_are_one_step_and_a_refused_one_is_named(gm, player, tmp_path):
    hand_out(gm, "each")
    paths = []
    for name, member_id in (("Zoë", "Bendis"), ("Tom", "Kleon")):
        player.files.open_path(tmp_path / f"March - {name}.mltparty")
        buy(player, member_id, "rope")
        paths.append(send_back(player, tmp_path, name))
    (tmp_path / "torn.mltparty").write_bytes(paths[0].read_bytes()[:200])
    steps = gm.document.undo_stack.count()
    gm.files.drop([*paths, tmp_path / "torn.mltparty"])
    dialog = driving.dialog(gm)
    assert "torn.mltparty" in dialog.refusals.text()
    driving.button(dialog, "Take 2 changes").click()
    assert gm.document.undo_stack.count() == steps + 1
    gm.files.drop(paths)
    assert driving.dialog(gm).ok.text() == "Close"


def test_a_file_of_another_game_is_refused_with_its_cause(gm, tmp_path):
    other = Company(party=generate_party("tartary", pcs=1, seed=1))
    PartyFile(tmp_path / "other.mltparty").save(handout(other.game, [other[None].id]))
    before = gm.document.party
    gm.files.drop([tmp_path / "other.mltparty"])
    assert "Members of Tartary cannot join" in driving.dialog(gm).text.text()
    QTest.keyClick(driving.dialog(gm), Qt.Key.Key_Return)
    assert gm.document.party is before


def test_undoing_the_first_step_shows_the_invitation_again(gm, player, tmp_path):
    hand_out(gm, "invite")
    player.files.open_path(tmp_path / "March - invitation.mltparty")
    side = player.workspace.players_side
    QTest.keyClick(side.invitation.name, Qt.Key.Key_Return)
    assert side.bar.whose.text().startswith("A player’s file")
    player.document.undo_stack.undo()
    assert (side.invitation.isVisible(), side.bar.isVisible()) == (True, False)


def test_handing_out_again_asks_only_about_a_file_that_was_worked_in(gm, player, tmp_path):
    hand_out(gm, "each")
    player.files.open_path(tmp_path / "March - Tom.mltparty")
    buy(player, "Kleon", "rope")
    player.files.save()
    gm.menus.actions["Hand out…"].trigger()
    driving.dialog(gm).each.click()
    asked = driving.dialog(gm).text.text()
    assert ("Tom" in asked, "Ines" in asked) == (True, False)


def test_a_players_pdf_counts_as_handed_out(gm, qtbot):
    gm.workspace.print_or_export()
    driving.dialog(gm).each_button.click()
    qtbot.waitUntil(lambda: bool(gm.document.party.handed_out), timeout=60_000)
    assert holdings(gm)["Ines"][0].startswith("A PDF, since")


def test_a_players_own_pencil_entries_come_back_one_by_one(gm, player, tmp_path):
    hand_out(gm, "each")
    player.files.open_path(tmp_path / "March - Zoë.mltparty")
    player.menus.actions["After the game…"].trigger()
    grid = driving.dialog(player)
    for heading, typed in (("Hit points", "9"), ("Purse", "+500")):
        grid.sheets.setData(grid.sheets.index(0, grid.sheets.headings.index(heading)), typed)
    grid.ok.click()
    driving.dialog(player).reject()
    gm.files.drop([send_back(player, tmp_path, "Zoë")])
    verdicts = sorted(each.verdict for each in driving.dialog(gm).review.changes)
    assert verdicts == ["no-rule", "ticked"]


def test_an_edited_roster_updates_its_members_and_shows_players_no_secret(gm, tmp_path):
    path = tmp_path / "roster.csv"
    path.write_text("Name,Money,GM Notes\nBendis,900 dr,HIDDEN\n", encoding="utf-8")
    gm.document.set_players_looking(True)
    gm.files.transfer.import_path(path)
    driving.dialog(gm).ok.click()
    rows = driving.dialog(gm).changes
    shown = " ".join(rows.item(at).text() for at in range(rows.count()))
    assert "900 dr" in shown
    assert "HIDDEN" not in shown
    assert "SECRET" not in shown
    driving.dialog(gm).ok.click()
    company = Company(party=gm.document.party)
    assert (len(company.game.members), company.money("Bendis")) == (3, ["900 dr"])


def test_players_who_are_looking_do_not_learn_that_an_item_has_a_secret(gm, player, tmp_path):
    def give(draft):
        truth = draft.ruleset.shop.custom_item("Cursed blade")
        draft.holdings.acquire("Bendis", draft.ruleset.new_item("sword").evolve(truth=truth))

    gm.document.edit("Give", give)
    hand_out(gm, "each")
    player.files.open_path(tmp_path / "March - Zoë.mltparty")
    player.desk.run("sell", ["Bendis"], {"item": "Sword"})
    gm.document.set_players_looking(True)
    gm.files.drop([send_back(player, tmp_path, "Zoë")])
    dialog = driving.dialog(gm)
    (change,) = dialog.review.changes
    dialog.changes.item(1).setCheckState(Qt.CheckState.Checked)
    drawn = " ".join(each.text for each in dialog.changes.words_of(dialog.changes.rows[1]))
    assert change.reason
    assert change.reason not in drawn + dialog.changes.item(1).text()
