from typing import Literal

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from mlt_desk.house_rules import add_row, figures, set_fields
from mlt_desk.rules import Draft, Game, Record, Row, RuleRef, TablePatch, new_party, sample_party
from mlt_desk.rules.registry import book_rules, ruleset_ids
from mlt_desk.storage import PartyFile
from mlt_desk_ui.house_rules import open_rules
from mlt_desk_ui.house_rules.editor import RowDialog
from mlt_desk_ui.house_rules.fields import entry_for, references_by_field
from mlt_desk_ui.shell.window import MainWindow
from mlt_desk_ui.views.explanation import explain
from tests.driving import button, click, dialog, fill, type_into


def soldier():
    """A fighter of level 1 in leather, with no modifier from any score."""
    draft = Draft(Game(new_party("mlt")))
    member = draft.add("pc", name="Kleitos")
    draft.choose(member.id, class_id="fighter", level=1)
    draft.holdings.acquire(member.id, draft.ruleset.new_item("leather"))
    return draft.finish()


def sheet(window):
    return window.document.game.sheet(window.document.member.id)


def choose(widget, text):
    widget.menu().aboutToShow.emit()
    next(a for a in widget.menu().actions() if text in a.text().replace("&", "")).trigger()


def preview(change):
    change.impacts.finish()
    return change.impacts.text.toPlainText()


def column(browser, key):
    rows = browser.rows
    return [rows.index(place, rows.keys.index(key)).data() for place in range(rows.rowCount())]


def test_an_armour_is_changed_and_a_class_added_and_the_file_keeps_both(
    window, qtbot, tmp_path, monkeypatch
):
    file = PartyFile(tmp_path / "ours.mltparty")
    file.save(soldier())
    window.files.open_path(file.path)
    armour = sheet(window).stats["ac"]
    assert armour.value == 2
    card = explain(window.desk, window.workspace, window.rect(), window.document.member.id, armour)
    button(card, "Change this rule…").click()
    browser = dialog(window)
    click(browser.edit)
    fill(dialog(window).form, "ac", 3)
    assert "Kleitos" in preview(dialog(window))
    assert "2 → 3" in preview(dialog(window))
    assert sheet(window).number("ac") == 2
    click(dialog(window).apply)
    assert sheet(window).stats["ac"].parts[0][1:3] == (3, "house")

    browser.go_to(RuleRef("classes", "fighter"))
    click(browser.copy)
    fill(dialog(window).form, "name", "Hoplite")
    fill(dialog(window).form, "hit_die", 10)
    click(dialog(window).apply)
    assert (column(browser, "name")[-1], column(browser, "origin")[-1]) == ("Hoplite", "house rule")
    browser.reject()
    before, character = sheet(window).number("hp"), window.workspace.panel("character")
    character.show_step("class")
    click(button(character, "Hoplite"))
    assert (sheet(window).kind, sheet(window).number("hp")) == ("Hoplite", before + 2)

    window.files.save()
    monkeypatch.setenv("MLT_DESK_HOME", str(tmp_path / "empty"))
    qtbot.addWidget(second := MainWindow())
    second.files.open_path(file.path)
    assert second.document.party == window.document.party
    assert (sheet(second).kind, sheet(second).number("ac")) == ("Hoplite", 3)


def test_a_removed_row_is_reported_and_can_be_reset_or_undone(window, qtmodeltester):
    window.files.adopt(soldier())
    browser = open_rules(window.desk, RuleRef("armour", "leather"))
    qtmodeltester.check(browser.tables)
    qtmodeltester.check(browser.rows)
    click(browser.remove)
    assert "! Leather armour is not in" in preview(dialog(window))
    click(dialog(window).apply)
    assert "removed" in column(browser, "origin")
    assert [item.name for item in window.document.member.items] == ["Leather armour"]
    choose(browser.reset, "Leather armour")
    click(dialog(window).apply)
    assert window.document.party.house_rules == {}
    click(browser.undo)
    assert window.document.party.house_rules["armour"].remove == ("leather",)


def test_search_and_the_filters_narrow_every_table(window):
    window.files.adopt(set_fields(soldier(), "weapons", "dagger", {"damage": "1d6"}))
    browser = open_rules(window.desk)
    browser.only.setCurrentText("Just house rules")
    assert (browser.tables.keys, column(browser, "damage")) == (["weapons"], ["1d6 *"])
    browser.only.setCurrentText("Just our defaults")
    type_into(browser.search, "armor linothorax")
    assert (column(browser, "name"), column(browser, "origin")) == (
        ["Linen corselet"],
        ["our default"],
    )
    type_into(browser.search, "zzz")
    assert (browser.tables.keys, browser.edit.isEnabled()) == ([], False)


def test_a_faulty_figure_is_named_and_cannot_be_applied(window):
    window.files.adopt(soldier())
    browser = open_rules(window.desk, RuleRef("weapons", "dagger"))
    QTest.keyClick(browser.grid, Qt.Key.Key_Return)
    change = dialog(window)
    fill(change.form, "ranges", "10, far")
    assert change.fault.text().startswith("Ranges, entry 2: should be")
    assert not change.apply.isEnabled()
    fill(change.form, "ranges", "10 25 40")
    click(change.apply)
    assert window.document.party.house_rules["weapons"].rows == {"dagger": {"ranges": [10, 25, 40]}}


def test_a_new_item_reaches_the_shop(window):
    window.files.adopt(new_party("acks"))
    browser = open_rules(window.desk, RuleRef("equipment", "backpack"))
    click(browser.add)
    assert not dialog(window).apply.isEnabled()
    for key, value in {"name": "Anvil", "price_cp": 500, "weight": "5"}.items():
        fill(dialog(window).form, key, value)
    click(dialog(window).apply)
    anvil = window.document.game.ruleset.shop.wares["anvil"]
    assert (anvil.price, anvil.weight, anvil.origin) == (500, 5, "house")


def test_a_pack_goes_to_another_party_and_a_faulty_one_is_refused(window, tmp_path, monkeypatch):
    path = tmp_path / "ours.toml"
    for name in ("getSaveFileName", "getOpenFileName"):
        monkeypatch.setattr(QFileDialog, name, lambda *_, **__: (str(path), ""))
    ours = set_fields(new_party("lantern"), "callings", "warden", {"hp": 9})
    window.files.adopt(ours)
    choose((browser := open_rules(window.desk)).packs, "Export")
    browser.reject()
    window.files.adopt(sample_party("lantern"))
    choose((browser := open_rules(window.desk)).packs, "Take in")
    click(dialog(window).apply)
    assert window.document.party.house_rules == ours.house_rules
    path.write_text('ruleset = "lantern"\ncallings.rows.warden.hp = "x"')
    choose(browser.packs, "Take in")
    assert "callings.rows.warden.hp" in browser.status.text()


@pytest.mark.parametrize("ruleset_id", ruleset_ids())
def test_the_editor_reads_back_every_figure_of_every_table(ruleset_id):
    book = book_rules(ruleset_id)
    for spec in book.specs.values():
        for row in book[spec].rows:
            values = {}
            for key, figure in figures(row).items():
                entry = entry_for(key, spec.row.model_fields[key], figure)
                values[key] = entry.read(entry.field.accept(entry.field.value))
            assert spec.row.model_validate({"id": row.id, **values}) == row


def test_a_nested_value_is_edited_as_toml():
    class Step(Record):
        at: int

    class Ladder(Row):
        steps: tuple[Step, ...] = ()

    entry = entry_for("steps", Ladder.model_fields["steps"], [{"at": 1}])
    assert entry.read(entry.field.value.replace("1", "2")) == [{"at": 2}]


def test_rows_of_other_tables_are_read_and_picked_by_name(window):
    window.files.adopt(soldier())
    browser = open_rules(window.desk, RuleRef("classes", "fighter"))
    assert "Combat Trickery: disarm" in column(browser, "proficiencies")[0]
    click(browser.edit)
    picker = dialog(window).pickers["proficiencies"]
    gap = picker.entries.index("gambling")
    button(picker, "Take out Gambling").click()
    picker.finder.setText("Ridng")
    click(dialog(window).apply)
    assert window.document.party.house_rules == {}
    picker.finder.setText("knowledge: bees")
    click(dialog(window).apply)
    listed = window.document.party.house_rules["classes"].rows["fighter"]["proficiencies"]
    assert (listed[gap], "gambling" in listed) == ("knowledge: bees", False)

    browser.go_to(RuleRef("weapons", "sling"))
    click(browser.edit)
    fill(dialog(window).form, "ammunition", "Quiver")
    click(dialog(window).apply)
    assert window.document.party.house_rules["weapons"].rows["sling"] == {"ammunition": "arrows"}


@pytest.mark.parametrize("ruleset_id", ruleset_ids())
def test_a_row_with_pickers_opens_unchanged(window, ruleset_id):
    window.files.adopt(new_party(ruleset_id))
    rules = window.document.game.ruleset.rules
    for table in (rules[spec] for spec in rules.specs.values() if not spec.hidden):
        if table and references_by_field(rules, table):
            editor = RowDialog(window.desk, window, table, table.rows[-1].id)
            assert (editor.fault.text(), editor.apply.isEnabled()) == ("", False)
            editor.reject()


def test_a_search_for_a_tables_name_opens_that_table(window):
    window.files.adopt(new_party("acks"))
    browser = open_rules(window.desk)
    type_into(browser.search, "armour")
    assert browser.tables.keys[0] != "armour"
    assert "Chain mail" in column(browser, "name")


def test_a_kit_takes_a_new_shield_and_is_offered_no_spell(window):
    party, _ = add_row(new_party("acks"), "shields", {"name": "Pavise", "ac": 2})
    window.files.adopt(party)
    browser = open_rules(window.desk, RuleRef("kits", ""))
    click(browser.edit)
    change = dialog(window)
    picker = change.pickers["items"]
    offered = picker.finder.completer().model().stringList()
    assert ("Pavise" in offered, "Fireball" in offered) == (True, False)
    picker.finder.setText("pavise")
    click(change.apply)
    assert window.document.party.house_rules["kits"].rows[change.row_id]["items"][-1] == "pavise"


def test_an_effect_on_nothing_is_shown_can_be_mended_and_cannot_be_typed(window):
    slip = TablePatch(rows={"alertness": {"effects": ["save_posion +1"]}})
    window.files.adopt(new_party("acks").evolve(house_rules={"proficiencies": slip}))
    browser = open_rules(window.desk, RuleRef("proficiencies", "alertness"))
    assert "“save_posion” is nothing" in browser.faults.text()
    click(browser.edit)
    picker = dialog(window).pickers["effects"]
    button(picker, "Take out save_posion +1").click()
    picker.finder.setText("save_posion +2")
    assert not picker.add_typed()
    picker.finder.setText("Save poison 2")
    click(dialog(window).apply)
    rows = window.document.party.house_rules["proficiencies"].rows
    assert (rows["alertness"], browser.faults.text()) == ({"effects": ["save_poison +2"]}, "")


def test_unticking_a_box_keeps_the_order_of_the_rest():
    class Build(Row):
        abilities: tuple[Literal["str", "int", "dex", "con"], ...] = ()

    entry = entry_for("abilities", Build.model_fields["abilities"], ["con", "dex", "str"])
    assert entry.read(("str", "int", "con")) == ["con", "str", "int"]


def test_a_game_that_declares_nothing_still_has_a_working_editor(window):
    window.files.adopt(sample_party("lantern"))
    click(open_rules(window.desk, RuleRef("callings", "warden")).edit)
    fill(dialog(window).form, "hp", 9)
    click(dialog(window).apply)
    assert window.document.party.house_rules["callings"].rows == {"warden": {"hp": 9}}


def test_a_monsters_routine_is_changed_in_the_editor(window):
    window.files.adopt(new_party("acks"))
    window.desk.run("add-foes", (), {"foes": "2 ghouls"})
    click(open_rules(window.desk, RuleRef("monsters", "ghoul")).edit)
    routines = dialog(window).form.editor("routines")
    routines.give(routines.field.value.replace("1d3", "1d8"))
    click(dialog(window).apply)
    game = window.document.game
    assert [line.damage for line in game.sheet(game.named("Ghouls").id).attacks] == ["1d8", "1d8"]
    assert list(game.party.house_rules["monsters"].rows["ghoul"]) == ["routines"]
