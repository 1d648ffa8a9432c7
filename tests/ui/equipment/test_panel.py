from fractions import Fraction
from random import Random

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QAbstractItemModelTester, QTest

from mlt_desk.party import tally
from mlt_desk.rules import Draft, Game, cell_text, new_party, sample_party
from mlt_desk.rules.registry import ruleset_ids
from mlt_desk_ui.equipment.model import place_key
from tests.driving import click, dialog, fill, type_into
from tests.ui.pointer import needs_a_pointer, printed_by

DR = 48


def show(window, party):
    window.files.adopt(party)
    window.desk.place_wanted.emit("equipment")
    return window.workspace.panel("equipment")


@pytest.fixture
def panel(window, qtmodeltester):
    """Kleitos has 1,000 dr, and no gear; Bato follows him. No score has a modifier."""
    draft = Draft(Game(new_party("mlt")))
    leader = draft.add("pc", name="Kleitos", safe=1000 * DR)
    draft.choose(leader.id, class_id="fighter", level=1)
    draft.add("henchman", leader.id, name="Bato")
    panel = show(window, draft.finish())
    yield panel
    for model in (panel.inventory.rows, panel.shop.wares):
        qtmodeltester.check(model)


def buy(panel, name, payer=None, **fields):
    type_into(panel.shop.search, name)
    if payer:
        panel.shop.payer.setCurrentText(payer)
        panel.shop.payer.activated.emit(panel.shop.payer.currentIndex())
    for key, value in fields.items():
        fill(panel.shop.form, key, value)
    click(panel.shop.buy)
    return panel.document.member.items[-1]


def figures(panel):
    return {f.tile.label: cell_text(f.tile.value) for f in panel.figures.figures.widgets.values()}


def choose(widget, text):
    menu = widget.menu()
    menu.aboutToShow.emit()
    next(a for a in menu.actions() if a.text().replace("&", "").startswith(text)).trigger()


def drop(panel, item, key):
    view, rows = panel.inventory, panel.inventory.rows
    data = rows.mimeData([rows.index_of(item.id)])
    view.scrollTo(rows.index_of(key))
    at = QPointF(view.visualRect(rows.index_of(key)).center())
    left, plain = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    view.dropEvent(QDropEvent(at, Qt.DropAction.CopyAction, data, left, plain))


def test_money_load_speed_and_armour_change_as_gear_is_bought_and_stored(panel):
    assert figures(panel)["Speed"] == "120′"
    armour = buy(panel, "plate armor")  # An alias of the panoply: AC 6, 6 stone, 60 gp × 5.
    shown = figures(panel)
    assert (shown["Safe keeping"], shown["Speed"], shown["AC"][0]) == ("700 dr", "90′", "6")
    assert panel.gauge.tile.value.value == 6
    assert panel.inventory.item_ids == [armour.id]
    choose(panel.move_to, "Stored")
    assert (figures(panel)["AC"][0], panel.gauge.tile.value.value) == ("0", 0)
    panel.document.undo_stack.setIndex(0)
    assert (figures(panel)["Safe keeping"], panel.document.member.items) == ("1,000 dr", ())


def test_quality_quantity_and_the_payer_are_chosen_in_the_shop(panel):
    game = panel.document.game
    panel.document.select([game.named("Bato").id])
    dagger = buy(panel, "dagger", quantity=2, quality="Good", payer="Kleitos")
    assert (dagger.quantity, dagger.choices.quality) == (2, "good")
    assert panel.document.game.named("Kleitos").money == (1000 - 2 * 15 * 4) * DR


def test_what_cannot_be_paid_for_is_refused_and_can_be_added_free(panel, window):
    type_into(panel.shop.search, "panoply")
    fill(panel.shop.form, "quality", "Exceptional")
    click(panel.shop.buy)
    assert "cannot pay 3,000 dr" in window.toast.message.text()
    click(panel.shop.add)
    assert (len(panel.document.member.items), panel.document.member.money) == (1, 1000 * DR)


def test_a_shelf_narrows_the_list(panel):
    shelf = panel.shop.shelf
    shelf.activated.emit(shelf.findText("Shields"))
    wares = panel.document.game.ruleset.shop.wares
    assert {wares[key].kind for key in panel.shop.wares.keys} == {"shield"}


def test_a_name_that_the_shop_lacks_becomes_a_custom_item(panel, window):
    type_into(panel.shop.search, "<b>Zeus's idol")
    QTest.keyClick(panel.shop.search, Qt.Key.Key_Return)
    form = dialog(window)
    for key, value in {"weight": "heavy", "worth": "10 dr 3 ob", "pay": True}.items():
        fill(form.form, key, value)
    click(form.ok)
    assert "is not a weight" in form.fault.text()
    fill(form.form, "weight", "1 1/2")
    click(form.ok)
    (idol,) = panel.document.member.items
    assert (idol.name, idol.weight) == ("<b>Zeus's idol", Fraction(3, 2))
    assert figures(panel)["Safe keeping"] == "989 dr 3 ob"


def test_an_item_is_edited_sold_and_discarded(panel, window):
    buy(panel, "arrows")
    QTest.keyClick(panel.inventory, Qt.Key.Key_Return)
    for key, value in {"quantity": 3, "left": 5, "note": "red"}.items():
        fill(dialog(window).form, key, value)
    click(dialog(window).ok)
    assert (
        panel.inventory.rows.node(panel.inventory.currentIndex()).detail == "45 arrows left · red"
    )
    click(panel.sell)
    fill(dialog(window).form, "quantity", 2)
    click(dialog(window).go)
    assert figures(panel)["Safe keeping"] == "1,005 dr"
    QTest.keyClick(panel.inventory, Qt.Key.Key_Delete)
    assert panel.document.member.items == ()


def test_a_bag_takes_what_is_dropped_on_it_and_goes_with_its_contents(panel):
    pack, sack, rope = (buy(panel, name) for name in ("backpack", "small sack", "rope"))
    drop(panel, rope, sack.id)
    drop(panel, sack, pack.id)
    before = panel.document.party
    drop(panel, pack, sack.id)
    assert panel.document.party is before
    panel.inventory.select([pack.id, rope.id])
    choose(panel.give_to, "Bato")
    bato = panel.document.game.named("Bato")
    inside = {i.name: i.container and bato.item(i.container).name for i in bato.items}
    assert inside == {pack.name: None, sack.name: pack.name, rope.name: sack.name}
    assert panel.document.member.items == ()


def test_one_of_a_stack_is_taken_in_hand_and_rejoins_it(panel):
    buy(panel, "dagger")
    javelins = buy(panel, "javelin", quantity=3)
    drop(panel, javelins, place_key("hand"))

    def held():
        return [(i.place, i.quantity) for i in panel.document.member.items if i.ware == "javelin"]

    assert held() == [("carried", 2), ("hand", 1)]
    choose(panel.move_to, "Carried")
    assert held() == [("carried", 3)]


def test_a_problem_with_the_gear_shows_in_place(panel):
    buy(panel, "leather")
    drop(panel, buy(panel, "chain mail"), place_key("worn"))
    assert any("cannot be worn together" in each.text for each, _ in panel.problems.lines.widgets)


def test_the_shop_says_what_rule_a_ware_would_break(panel, qtbot):
    member = panel.document.member
    panel.document.edit("Class", lambda draft: draft.choose(member.id, class_id="expert"))
    buy(panel, "leather")
    type_into(panel.shop.search, "chain mail")
    qtbot.waitUntil(panel.shop.warning.isVisible)
    assert "Expert" in panel.shop.warning.text()
    assert len(panel.document.member.items) == 1
    type_into(panel.shop.search, "waterskin")
    qtbot.waitUntil(panel.shop.warning.isHidden)


def test_a_shopping_list_is_typed_with_enter_between(panel, window):
    window.menus.actions["Equipment"].trigger()
    QTest.keyClicks(window.focusWidget(), "dagger\rwaterskin\r")
    assert [item.name for item in panel.document.member.items] == ["Dagger", "Waterskin"]


def test_gear_is_saved_as_a_kit_and_given_to_another(panel, window):
    buy(panel, "dagger")
    choose(panel.kits, "Save gear")
    click(dialog(window).go)
    panel.document.select([panel.document.game.named("Bato").id])
    choose(panel.kits, "Give a kit")
    fill(dialog(window).form, "kit", "Kleitos’s kit")
    fill(dialog(window).form, "payer", "Their leader")
    click(dialog(window).go)
    assert [item.name for item in panel.document.member.items] == ["Dagger"]


def test_a_game_without_money_or_weight_shows_neither(window):
    panel = show(window, sample_party("tartary"))
    assert not any(w.isVisible() for w in (panel.money, panel.sell, panel.gauge, panel.shop.buy))
    assert [panel.inventory.isColumnHidden(column) for column in range(3)] == [False, True, True]
    assert "Purse" not in figures(panel)


@pytest.mark.parametrize("ruleset_id", ruleset_ids())
def test_every_member_of_every_game_is_drawn(window, qtmodeltester, ruleset_id):
    panel = show(window, sample_party(ruleset_id))
    qtmodeltester.check(panel.inventory.rows)
    for member in window.document.game.members[:6]:
        window.document.select([member.id])
        panel.grab()
        listed = {node.key for node in panel.inventory.rows.nodes if node.item}
        assert listed == {item.id for item in member.items}


@needs_a_pointer
def test_a_real_pointer_drags_items_wares_and_loot():
    assert printed_by("tests.ui.equipment.pointer_drag") == [
        "Put Lantern in Satchel",
        "Store Satchel",
        "Give Satchel to Bram",
        "Buy Staff",
        "Buy Lantern",
        "Take from the loot",
        ["Staff stored", "Lantern carried", "Idol carried"],
        ["Satchel", "Lantern"],
    ]


def test_random_moves_lose_nothing_and_undo_to_the_start(window):
    party, random = sample_party("mlt"), Random(1)
    panel = show(window, party)
    QAbstractItemModelTester(
        panel.inventory.rows, QAbstractItemModelTester.FailureReportingMode.Warning, panel
    )
    refusals = []
    window.document.refused.connect(refusals.append)
    for _ in range(30):
        nodes = panel.inventory.rows.nodes
        item = random.choice([node.item for node in nodes if node.item])
        drop(panel, item, random.choice(nodes).key)
        assert tally(window.document.member.items) == tally(party.members[0].items)
    assert window.document.undo_stack.count() > 10
    assert refusals == []
    window.document.undo_stack.setIndex(0)
    assert window.document.party == party


def test_the_options_of_an_item_follow_its_quality(panel, window):
    sword = buy(panel, "sword")
    panel.inventory.select([sword.id])
    click(panel.edit)
    form = dialog(window).form
    type_into(form.editor("note").input, "Notched")
    assert "edge" not in [editor.field.key for editor in form.editors()]
    fill(form, "quality", "Good")
    fill(form, "edge", "Initiative")
    click(dialog(window).ok)
    edited = panel.document.member.item(sword.id)
    assert (edited.note, edited.choices.edge) == ("Notched", "initiative")


@pytest.mark.parametrize("typed", ["bronze breast", "axe", "", "greaves"])
def test_enter_buys_nothing_that_the_search_does_not_plainly_mean(panel, typed):
    type_into(panel.shop.search, typed)
    QTest.keyClick(panel.shop.search, Qt.Key.Key_Return)
    assert panel.document.member.items == ()


def test_helmet_buys_a_helmet_and_a_loose_match_can_be_picked(panel):
    type_into(panel.shop.search, "helmet")
    QTest.keyClick(panel.shop.search, Qt.Key.Key_Return)
    assert tally(panel.document.member.items) == {"Helmet": 1}
    type_into(panel.shop.search, "axe")
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Return):
        QTest.keyClick(panel.shop.search, key)
    assert "axe" in panel.document.member.items[-1].name


def test_the_shop_lists_damage_armour_and_weight(panel):
    wares = panel.shop.wares

    def cells(ware_id):
        return [wares.index(wares.keys.index(ware_id), column).data() for column in (1, 2, 3)]

    assert cells("sword") == ["1d6/1d8", "1/6", "50 dr"]
    assert cells("chain_mail") == ["AC 4", "4", "200 dr"]


def test_a_ware_dropped_on_a_bag_is_bought_into_it(panel):
    bag = buy(panel, "backpack")
    type_into(panel.shop.search, "dagger")
    fill(panel.shop.form, "quantity", 2)
    view = panel.inventory
    at = QPointF(view.visualRect(view.rows.index_of(bag.id)).center())
    data, plain = panel.shop.wares.mimeData([]), Qt.KeyboardModifier.NoModifier
    view.dropEvent(QDropEvent(at, Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, plain))
    daggers = panel.document.member.items[-1]
    assert (daggers.name, daggers.quantity, daggers.container) == ("Dagger", 2, bag.id)
    assert figures(panel)["Safe keeping"] == "960 dr"


def test_an_item_is_made_ones_own_and_saved_to_the_shop(panel, window):
    panel.inventory.select([buy(panel, "sword").id])
    click(panel.edit)
    editor = dialog(window)
    fill(editor.form, "name", "Foe-biter")
    effects = editor.form.editor("effects")
    click(effects.add)
    effects.rows.widgets[0].cells[0].give("initiative")
    assert "Initiative 0 → +1" in editor.changes.text()
    fill(editor.form, "to_shop", True)
    click(editor.ok)
    assert "initiative +1" in panel.inventory.rows.node(panel.inventory.currentIndex()).detail
    another = buy(panel, "foe-biter")
    assert (another.ware, another.effects) == ("sword", ("initiative +1",))
    click(panel.shop.remove)
    assert panel.shop.wares.keys == []
