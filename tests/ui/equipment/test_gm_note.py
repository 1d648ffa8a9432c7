from mlt_desk.rules import sample_party
from mlt_desk_ui.equipment.editing import edit_item
from tests.driving import click, dialog, fill
from tests.ui.reading import words_in


def test_an_items_gm_note_is_shown_to_the_gm_alone_and_outlasts_an_edit_before_players(window):
    window.files.adopt(sample_party("lantern"))
    window.workspace.show_place("equipment")
    member = window.document.member
    item_id = member.items[0].id

    def edit(**values):
        edit_item(window.desk, member.id, item_id)
        asked = dialog(window)
        for key, value in values.items():
            fill(asked.form, key, value)
        shown = " ".join(words_in(window))
        click(asked.ok)
        return shown

    edit(gm_note="cursed")
    assert "GM only: cursed" in " ".join(words_in(window))
    click(window.workspace.bar.looking)
    assert "cursed" not in edit(note="dented")
    item = window.document.gm_game.member(member.id).item(item_id)
    assert (item.note, item.gm_note) == ("dented", "cursed")
