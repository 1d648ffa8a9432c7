from mlt_desk_resources import FOLDER
from mlt_desk_ui.shell import notices
from tests.driving import click, dialog


def read_notices(window):
    """Each notice's words, by its title."""
    window.menus.actions["About MLT Desk"].trigger()
    click(dialog(window).notices)
    shown, texts = dialog(window), {}
    for place in range(shown.titles.count()):
        shown.titles.setCurrentRow(place)
        texts[shown.titles.item(place).text()] = " ".join(shown.page.toPlainText().split())
    return texts


def test_about_opens_the_notices_of_the_games_the_app_and_every_font(window):
    texts = read_notices(window)
    assert "OPEN GAME LICENSE Version 1.0a" in texts["Games and credits"]
    assert (
        "MLT Desk is an independent product published under the OSRIC 3.0 Third-Party License "
        "and is not affiliated with Mythmere Games LLC."
    ) in texts["Games and credits"]
    assert "Permission is hereby granted" in texts["MLT Desk’s licence"]
    assert "Open Font License" in texts["Lato font"]
    assert len(texts) == 2 + len(list(FOLDER.glob("fonts/LICENSE*")))


def test_a_bundle_adds_its_libraries_as_plain_text(window, tmp_path, monkeypatch):
    (tmp_path / "licences").mkdir()
    (tmp_path / "licences" / "pillow 13.0.txt").write_text("By <b>Jo</b> <jo@example.org>")
    monkeypatch.setattr(notices, "FOLDER", tmp_path)
    assert read_notices(window)["pillow 13.0"] == "By <b>Jo</b> <jo@example.org>"
