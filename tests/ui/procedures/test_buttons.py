"""A procedure says where its buttons are, and the window knows no game."""

import ast
from pathlib import Path
from typing import get_args

import pytest
from PySide6.QtWidgets import QPushButton

import mlt_desk_ui
from mlt_desk.procedures import available
from mlt_desk.rules import Button, ButtonPlace, Employment, Game, Procedure, new_party, sample_party
from mlt_desk.rules.registry import ruleset_class, ruleset_ids
from mlt_desk_ui.desk import Desk
from tests.driving import button, click, dialog
from tests.ui.reading import every_page, menu_entries

PAGES = {
    "followers": ("retinue", "followers"),
    "followers-more": ("retinue", "followers"),
    "hiring": ("retinue", "hiring"),
    "loyalty": ("retinue", "loyalty"),
    "departed": ("retinue", "departed"),
    "kits": ("equipment", ""),
    "money": ("equipment", ""),
    "calendar": ("campaign", "calendar"),
    "standing": ("campaign", "standing"),
    "treasure": ("campaign", "treasure"),
    "loot": ("campaign", "loot"),
    "holdings": ("campaign", "treasure"),
    "goods": ("campaign", "treasure"),
    "baggage": ("campaign", "baggage"),
    "table": ("table", ""),
    "rolls": ("table", ""),
}
MENUS = {"followers-more": "More", "kits": "Kits", "money": "Money"}


def offered(window):
    """The captions on each page, by the menu button that they are under, if any."""
    found = {}
    for tab, page, _ in every_page(window, window.document.selection[:1]):
        shown = [each for each in window.findChildren(QPushButton) if each.isVisible()]
        found[tab, page, ""] = {each.text() for each in shown}
        for each in (each for each in shown if each.menu()):
            found[tab, page, each.text()] = set(menu_entries(each.menu()))
    return found


def open_with_one_departed(window, ruleset_id):
    window.files.adopt(sample_party(ruleset_id))
    window.document.apply("Add", lambda draft: draft.add("pc", name="Gone", standing="retired"))
    (leader,) = window.document.selection  # The buttons for followers wait until there is one.
    window.document.apply("Add", lambda draft: draft.ruleset.new_member(draft, "henchman", leader))
    window.document.select([leader])


def missing_buttons(window):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Desk, "can_run", lambda *arguments, **options: True)
        game, found = window.document.game, offered(window)
    unused = "goods" if game.ruleset.currency.coins else "holdings"
    return [
        (procedure.id, place)
        for procedure in available(game).values()
        for place, label, *_ in procedure.buttons
        if place not in (unused, "item")  # Those are in the menu of one item.
        and procedure.id != "pay-arrears"  # It shows only while some are owed.
        and f"{label or procedure.title}…"
        not in found.get((*PAGES[place], MENUS.get(place, "")), ())
    ]


@pytest.mark.parametrize("ruleset_id", ruleset_ids())
def test_every_declared_button_appears(window, ruleset_id):
    open_with_one_departed(window, ruleset_id)
    weighs = window.document.game.ruleset.weight_unit
    assert [each for each in missing_buttons(window) if weighs or each[1] != "baggage"] == []


def test_a_plugin_can_put_a_button_in_every_place(window, monkeypatch):
    assert {*PAGES, "item"} == set(get_args(ButtonPlace))
    lantern, employment = ruleset_class("lantern"), Employment()
    employment.loyalty_stat = "wits"
    own = [
        Procedure(place, "Ring", lambda draft, call: None, buttons=(Button(place, f"In {place}"),))
        for place in PAGES
    ]
    monkeypatch.setattr(lantern, "procedures", lambda self: own)
    monkeypatch.setattr(lantern, "employment", employment, raising=False)
    open_with_one_departed(window, "lantern")
    assert missing_buttons(window) == []
    click(button(window, "In table…"))
    assert dialog(window).windowTitle() == "Ring"


def test_a_page_that_a_game_has_no_use_for_does_not_appear(window, monkeypatch):
    monkeypatch.setattr(ruleset_class("lantern"), "weight_unit", "pounds")
    window.files.adopt(sample_party("lantern"))
    pages = {page for _, page, _ in every_page(window, window.document.selection)}
    assert {"followers", "treasure", "ledger"} <= pages
    assert pages.isdisjoint({"baggage", "hiring", "loyalty"})


def window_source():
    for path in Path(mlt_desk_ui.__file__).parent.rglob("*.py"):
        yield from ast.walk(ast.parse(path.read_text(encoding="utf-8")))


def test_the_window_names_no_procedure_and_no_games_secret_by_a_string():
    games = [Game(new_party(each)) for each in ruleset_ids()]
    ids = {key for game in games for key in available(game)}
    hyphenated = {key for key in ids if "-" in key}
    secret = {Employment.of(game).loyalty_stat for game in games} - {""}
    for node in window_source():
        if isinstance(node, ast.Constant):
            assert node.value not in hyphenated | secret
        if isinstance(node, ast.Call) and any(
            f"desk.{verb}" in ast.unparse(node) for verb in ("run", "ask", "procedure")
        ):
            assert not any(getattr(each, "value", None) in ids for each in node.args[:2])
