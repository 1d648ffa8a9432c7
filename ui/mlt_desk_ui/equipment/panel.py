"""The selected member's gear, money and load, beside the shop."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QPushButton

from mlt_desk.procedures.goods import forget_kit, give_kit, sell
from mlt_desk.rules import ButtonPlace, Game, Member, Part, Ruleset, Sheet, Tile, Todo
from mlt_desk_ui.desk import Desk, DeskPanel
from mlt_desk_ui.equipment import moves
from mlt_desk_ui.equipment.editing import edit_item, edit_truth
from mlt_desk_ui.equipment.gauge import LoadGauge
from mlt_desk_ui.equipment.menus import fill_give_menu, fill_move_menu
from mlt_desk_ui.equipment.shop import ShopView
from mlt_desk_ui.equipment.view import InventoryView
from mlt_desk_ui.members.columns import sum_of
from mlt_desk_ui.procedures.buttons import fill_item_menu
from mlt_desk_ui.views.figures import FigureStrip
from mlt_desk_ui.views.problems import ProblemList
from mlt_desk_ui.widgets.basics import (
    Growing,
    button,
    column,
    empty_page,
    frame,
    label,
    row,
    title_label,
)
from mlt_desk_ui.widgets.flow import FlowLayout
from mlt_desk_ui.widgets.menus import menu_button, passing_menu


class EquipmentPanel(DeskPanel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._name = title_label()
        self.kits = menu_button("Kits", partial(self._offer, "kits"))
        self.money = menu_button("Money", partial(self._offer, "money"))
        self.figures, self.gauge = FigureStrip(desk, cell=90), LoadGauge(desk)
        self.inventory = InventoryView(desk)
        self.inventory.chosen.connect(self._enable)
        self.inventory.edit_wanted.connect(self._edit)
        self.inventory.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.inventory.customContextMenuRequested.connect(self._context_menu)
        self.shop = ShopView(desk)
        self.shop.setMinimumWidth(350)
        self.setFocusProxy(self.shop.search)
        self.problems = ProblemList(desk)
        top = row(Growing(self._name), self.kits, self.money, spacing=6)
        self._unfunded = label(wrap=True)
        self.fund = button("Show", self._show_funding, "outline", "Show where the money comes from")
        self._funding = frame(
            row(Growing(self._unfunded), self.fund, margins=(12, 5, 8, 5)), "todo"
        )
        own = column(
            top,
            self._funding,
            self.figures,
            self.gauge,
            self._buttons(),
            Growing(self.inventory),
            self.problems,
        )
        self._work = frame(
            row(Growing(own, 3), Growing(self.shop, 2), spacing=18, margins=(18, 10, 18, 12))
        )
        self._empty = empty_page(
            "No one to equip yet", "Add a character, and their gear and the shop appear here."
        )
        self.setLayout(column(self._work, self._empty))

    def _buttons(self) -> FlowLayout:
        self.move_to = menu_button("Move to", self._fill_move)
        self.give_to = menu_button("Give to", self._fill_give)
        self.edit = button("Edit…", self._edit)
        self.sell = button("Sell…", self._sell)
        self.discard = button("Discard", self._discard)
        self.more = menu_button("More", self._fill_more)
        buttons = FlowLayout(spacing=6)
        for each in (self.move_to, self.give_to, self.edit, self.sell, self.discard, self.more):
            buttons.addWidget(each)
        return buttons

    @property
    def _member(self) -> Member:
        member = self.document.member
        assert member is not None
        return member

    def refresh(self) -> None:
        game, member = self.document.game, self.document.member
        self._work.setVisible(member is not None)
        self._empty.setVisible(member is None)
        if member is None:
            return
        ruleset, sheet = game.ruleset, game.sheet(member.id)
        self._name.setText(member.called)
        tiles = [*_money(game, member), *_protection_and_speed(ruleset, sheet)]
        self.figures.show_tiles(member.id, tiles)
        self.figures.setVisible(bool(tiles))
        weighed = bool(ruleset.weight_unit) and "load" in sheet.stats
        self.gauge.setVisible(weighed)
        if weighed:
            self.gauge.show_load(member.id, sheet, ruleset.weight_unit)
        self.money.setVisible(bool(self.desk.placed("money")))
        self.sell.setVisible(sell.id in self.desk.procedures())
        self.inventory.show_member(ruleset, member)
        problems = [each for each in sheet.problems if each.step == "equipment"]
        self.problems.show_problems(problems, "equipment")
        owed = self._money_to_come()
        self._unfunded.setText(f"To do, before shopping: {owed.text}" if owed else "")
        self._funding.setVisible(owed is not None)
        self.shop.refresh()
        self._enable()

    def _money_to_come(self) -> Todo | None:
        todo = self.document.game.sheet(self._member.id).todo
        return next((each for each in todo if each.brings_money), None)

    def _show_funding(self) -> None:
        if owed := self._money_to_come():
            self.desk.place_wanted.emit(owed.step)

    def _enable(self) -> None:
        chosen = len(self.inventory.item_ids)
        for any_number in (self.move_to, self.give_to, self.discard):
            any_number.setEnabled(chosen > 0)
        for just_one in (self.edit, self.sell, self.more):
            just_one.setEnabled(chosen == 1)

    def _offer(self, place: ButtonPlace, menu: QMenu) -> None:
        desk, game, who = self.desk, self.document.game, self.document.selection
        any_kits = {forget_kit.id: game.kits, give_kit.id: game.kits or self._game_has_kits()}
        for each in desk.placed(place):
            procedure = each.procedure
            possible = desk.can_run(procedure, who) and bool(any_kits.get(procedure.id, True))
            if possible or not each.button.hides:
                desk.add_entry(menu, procedure, who, label=each.label).setEnabled(possible)

    def _game_has_kits(self) -> bool:
        game = self.document.game
        return bool(game.ruleset.kits(game, self._member))

    def _fill_move(self, menu: QMenu) -> None:
        fill_move_menu(self.desk, menu, self._member, self.inventory.item_ids)

    def _fill_give(self, menu: QMenu) -> None:
        fill_give_menu(self.desk, menu, self._member, self.inventory.item_ids)

    def _fill_more(self, menu: QMenu) -> None:
        if len(chosen := self.inventory.item_ids) == 1:
            member_id, item = self._member.id, self._member.item(chosen[0])
            fill_item_menu(self.desk, menu, item, member_id)
            if item.truth:
                menu.addAction(
                    "Edit what it really is…", partial(edit_truth, self.desk, member_id, item.id)
                )

    def _context_menu(self, point: QPoint) -> None:
        if not self.inventory.item_ids:
            return
        menu = passing_menu(self)
        self._fill_move(menu)
        menu.addSeparator()
        self._fill_give(menu.addMenu("&Give to"))
        commands: Sequence[QPushButton] = (self.edit, self.sell, self.discard)
        for each in commands:
            if not each.isHidden():
                menu.addAction(each.text(), each.click).setEnabled(each.isEnabled())
        menu.addSeparator()
        self._fill_more(menu)
        menu.popup(self.inventory.viewport().mapToGlobal(point))

    def _edit(self) -> None:
        if len(chosen := self.inventory.item_ids) == 1:
            edit_item(self.desk, self._member.id, chosen[0])

    def _sell(self) -> None:
        self.desk.ask(sell, [self._member.id], {"item": self.inventory.item_ids[0]})

    def _discard(self) -> None:
        moves.discard(self.desk, self._member.id, self.inventory.item_ids)


def _money(game: Game, member: Member) -> Iterator[Tile]:
    currency = game.ruleset.currency
    if not currency.coins or not (member.is_character or member.money):
        return
    total = f"{member.called} has {currency.format(member.money)} in all."
    coins = [
        Part(coin.format(number), coin.worth * number)
        for coin in currency.coins
        if (number := member.purse.get(coin.worth))
    ]
    for title, parts, note in (
        ("Safe keeping", [Part("Not carried", member.safe)], "Payments come from here first."),
        ("Purse", coins or [Part("Empty", 0)], "These coins are carried."),
    ):
        yield Tile(title, sum_of(game, title, parts, f"{note} {total}"))


def _protection_and_speed(ruleset: Ruleset, sheet: Sheet) -> Iterator[Tile]:
    for each in ruleset.summary_columns:
        if each.protection and (cell := sheet.cell(each.key)):
            yield Tile(each.heading, cell)
    if speed := sheet.stats.get("speed"):
        yield Tile("Speed", speed)
