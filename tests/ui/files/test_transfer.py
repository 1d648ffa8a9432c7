import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from mlt_desk.printing import PrintJob, render
from mlt_desk.rules import new_party
from mlt_desk.storage import PartyFile
from tests.links import make_link


@pytest.fixture
def document(window, path):
    """The saved party, with a secret on its first member."""
    window.files.open_path(path)
    window.document.edit("Note", lambda draft: draft.change(draft.members[0].id, gm_notes="SECRET"))
    window.files.save()
    yield window.document
    QGuiApplication.clipboard().clear()


def paste(window, text):
    QGuiApplication.clipboard().setText(text)
    window.menus.actions["Paste members or rows"].trigger()


def test_a_dropped_roster_is_shown_first_and_makes_a_party_of_its_game(window, dialog, tmp_path):
    roster = tmp_path / "Wanderers.csv"
    roster.write_bytes("Name;Phy;Per;Skils\nŁucja;1;2;Swim 3\n".encode("cp1250"))
    window.files.drop([roster])
    shown = dialog()
    assert not window.document.is_open
    assert "Did you mean “Skills”?" in shown.findings.toPlainText()
    shown.alphabet.setCurrentText("Central European")
    shown.meanings[3].setCurrentText("Skills")
    shown.ok.click()
    game = window.document.game
    assert (game.party.name, game.ruleset.id, window.files.unsaved) == (
        "Wanderers",
        "tartary",
        True,
    )
    assert game.sheet(game.named("Łucja").id).number("skill_swim") == 3


def test_pasted_rows_join_the_party_as_one_undo_step(window, document, dialog):
    before = document.party
    paste(window, f"Name\tLeader\tCalling\nCy\t{before.members[0].name}\tJuggler\nDi\t\tClerk\n")
    assert "Cy: “Juggler” is not a calling." in dialog().findings.toPlainText()
    dialog("Import 2 members")
    assert document.game.named("Cy").leader == before.members[0].id
    document.undo_stack.undo()
    assert document.party == before


def test_rows_without_a_header_wait_for_their_columns_to_be_named(window, document, dialog):
    paste(window, "Cy\tabc\t2\n")
    shown = dialog()
    shown.meanings[1].setCurrentText("Brawn")
    assert "Row 1, column B" in shown.findings.toPlainText()
    assert not shown.ok.isEnabled()
    shown.meanings[1].setCurrentIndex(0)
    shown.meanings[2].setCurrentText("Brawn")
    shown.ok.click()
    assert document.game.sheet(document.game.named("Cy").id).number("brawn") == 2


def test_copy_has_no_secret_and_pastes_as_a_new_member(window, document, dialog):
    window.menus.actions["Copy members"].trigger()
    copied = QGuiApplication.clipboard().mimeData()
    assert f"## {document.member.name}" in copied.text()
    assert not any(b"SECRET" in copied.data(kind).data() for kind in copied.formats())
    window.menus.actions["Paste members or rows"].trigger()
    dialog("Take 1 change")
    assert [member.name for member in document.party.members].count(document.member.name) == 2


def test_a_member_is_restored_from_a_pdf_with_secrets_kept(window, document, dialog, tmp_path):
    (tmp_path / "sheets.pdf").write_bytes(render(document.party, PrintJob()).pdf)
    window.desk.run("damage", document.selection, {"amount": 2})
    window.files.drop([tmp_path / "sheets.pdf"])
    assert dialog().ok.text() == "Close"  # An old sheet changes nothing unless the GM asks.
    dialog("Restore someone whole…")
    assert not dialog().ok.isEnabled()
    dialog().changes.item(1).setCheckState(Qt.CheckState.Checked)  # As a screen reader does it.
    dialog("Take 1 change")
    assert (document.member.damage, document.member.gm_notes) == (0, "SECRET")
    assert len(document.party.members) == 2


def test_a_member_is_copied_whole_to_another_partys_file(window, document, choose, tmp_path):
    other = PartyFile(tmp_path / "other.mltparty")
    other.save(new_party("lantern"))
    choose(other.path)
    window.menus.actions["Copy to another party…"].trigger()
    (copy,) = other.read().members
    assert (copy.name, copy.gm_notes) == (document.member.name, "SECRET")


@pytest.mark.parametrize(
    ("command", "name", "secret"),
    [("Export a roster…", "out.csv", True), ("Export Markdown…", "out.md", False)],
)
def test_exports(window, document, choose, tmp_path, command, name, secret):
    choose(tmp_path / name)
    window.menus.actions[command].trigger()
    text = (tmp_path / name).read_text(encoding="utf-8")
    assert all(member.name in text for member in document.party.members)
    assert ("SECRET" in text) == secret == ("GM’s notes" in window.toast.message.text())


def test_an_export_asks_before_it_writes_through_a_link(window, document, choose, dialog, path):
    choose(make_link(path.with_name("out.csv"), path))
    window.menus.actions["Export a roster…"].trigger()
    assert path.name in dialog("Cancel").text.text()
    assert PartyFile(path).read().name == "Watch"


def test_players_do_not_see_an_items_gm_note_in_the_import(window, document, dialog):
    document.set_players_looking(True)
    paste(window, "Name\tEquipment\nCy\tIdol (gm note: cursed)\n")
    columns = dialog().columns
    assert [columns.topLevelItem(place).text(1) for place in (0, 1)] == ["Cy", ""]
