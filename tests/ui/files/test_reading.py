from PySide6.QtGui import QGuiApplication

from mlt_desk.rules import new_party

BLOCKS = (
    "Maud: Priestess 5, hp 9, Gear: fishing net, oak shield\n\nPiet: Thief 1, Gear: 2 fishing nets"
)


def paste(window, text):
    QGuiApplication.clipboard().setText(text)
    window.files.transfer.paste()
    QGuiApplication.clipboard().clear()


def rows(shown):
    view = shown.readings.list
    items = map(view.topLevelItem, range(view.topLevelItemCount()))
    return {item.text(0): item.text(1) for item in items}


def pick(dialog, typed):
    search = dialog()
    search.search.setText(typed)
    search.take.click()


def test_the_window_asks_and_the_party_remembers(window, dialog):
    window.files.adopt(new_party("acks", None), saved=True)
    paste(window, BLOCKS)
    shown = dialog()
    assert shown.tabs.currentWidget() is shown.readings
    assert shown.readings.questions == 2
    shown.readings.search.click()
    pick(dialog, "cleric")
    shown.readings.confirm.click()
    assert rows(shown) == {
        "Priestess": "Counts as Cleric",
        "fishing net": "Net",
        "oak shield": "Shield",
        "2 fishing nets": "Net × 2",
    }
    shown.readings.list.setCurrentItem(shown.readings.list.topLevelItem(2))
    shown.readings.search.click()
    pick(dialog, "holy sym")
    assert rows(shown)["oak shield"] == "Holy symbol"
    shown.readings.forget.click()
    dialog("Import 2 members")
    game = window.document.game
    assert [item.ware for item in game.named("Maud").items] == ["net", "shield"]
    assert not any("not a class" in text for _, text in game.problems())
    paste(window, "Cy: Priestess 1, hp 4, Gear: Fishing Net")
    assert rows(dialog()) == {"Priestess": "Counts as Cleric", "Fishing Net": "Net"}


def test_a_block_for_someone_who_is_here_is_reviewed_as_changes(window, dialog):
    window.files.adopt(new_party("acks", None), saved=True)
    paste(window, "Maud: Thief 2, hp 6, Gear: rope")
    dialog("Import 1 member")
    paste(window, "Maud: Thief 2, hp 2/6")
    dialog("Review the changes…")
    dialog().ok.click()
    (maud,) = window.document.game.members
    assert (maud.damage, [item.ware for item in maud.items]) == (4, ["rope"])


def test_text_with_no_character_is_refused_with_what_was_expected(window, dialog):
    paste(window, "We met on Friday, and had a fine time.\nThen we all went home to bed.")
    assert "stat blocks that each begin with a name" in dialog().text.text()


def test_a_guessed_encoding_shows_the_names_first(window, dialog, tmp_path):
    (path := tmp_path / "a.csv").write_bytes("Name,Level\nZoë,1\n".encode("cp1252"))
    window.files.drop([path])
    shown = dialog()
    assert shown.letters.isVisible()
    assert "Check the names: Zoë" in shown.letters.text()
    shown.alphabet.setCurrentText("Cyrillic")
    assert not shown.letters.isVisible()
