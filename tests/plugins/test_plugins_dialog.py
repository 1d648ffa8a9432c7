from PySide6.QtWidgets import QFileDialog

from mlt_desk.rules import sample_party
from mlt_desk.rules.registry import ruleset_ids
from tests.driving import button, click, dialog


def open_plugins(window):
    window.menus.actions["Plugins…"].trigger()
    return dialog(window)


def test_a_game_is_added_played_and_removed(window, sources, monkeypatch, qtbot):
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(sources["delve"]))
    plugins = open_plugins(window)
    click(plugins.from_folder)
    assert plugins.status.text().startswith("Installed Delve.")
    plugins.reject()
    click(window.start_page.cards["delve"].sample)
    assert window.document.party.ruleset == "delve"

    plugins = open_plugins(window)
    click(button(plugins, "Remove delve"))
    assert "Close it first" in plugins.status.text()
    plugins.reject()
    window.files.adopt(sample_party("lantern"))
    click(button(open_plugins(window), "Remove delve"))
    click(button(dialog(window), "Remove it"))
    assert "delve" not in ruleset_ids()


def test_a_refusal_is_shown_in_the_dialog(window, tmp_path, monkeypatch):
    (tmp_path / "notes.whl").write_text("notes")
    monkeypatch.setattr(
        QFileDialog, "getOpenFileName", lambda *_: (str(tmp_path / "notes.whl"), "")
    )
    plugins = open_plugins(window)
    click(plugins.from_file)
    assert "A plugin is a wheel" in plugins.status.text()
