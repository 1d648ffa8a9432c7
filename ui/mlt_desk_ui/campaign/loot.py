"""The pile of loot: typing it in, handing it out, selling it and splitting it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu

from mlt_desk.procedures.loot import split_pile
from mlt_desk.procedures.pile import leave_loot, replace_on_pile, return_loot, sell_loot, take_loot
from mlt_desk.procedures.spoils import Burden, Spoil, burden, burden_text, spoils, worth_of
from mlt_desk.rules import CARRIERS, Game, Part, Stat, Tile, item_label, weight_text
from mlt_desk_ui.campaign.loot_line import LootLine
from mlt_desk_ui.campaign.spoils import SpoilsModel, SpoilsTable
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.forms.item_dialog import ItemDialog
from mlt_desk_ui.forms.takers import fill_takers
from mlt_desk_ui.members.columns import sum_of
from mlt_desk_ui.members.leader import shortened
from mlt_desk_ui.procedures.buttons import ProcedureButtons, fill_item_menu
from mlt_desk_ui.views.figures import FigureStrip
from mlt_desk_ui.views.pages import TotalsPage, empty_card
from mlt_desk_ui.widgets.basics import Growing, button, column, label, say, styled
from mlt_desk_ui.widgets.menus import menu_button, passing_menu


def _tiles(game: Game, things: Sequence[Spoil], load: Burden | None) -> list[Tile]:
    ruleset, coins = game.ruleset, game.pile.coins

    def worth(title: str, *, kept: bool) -> Tile:
        parts = [
            Part(item_label(ruleset.ware_of(each.item), each.item), worth_of(game, each.item))
            for each in things
            if (each.whereabouts == "kept") == kept
        ]
        return Tile(title, sum_of(game, title, shortened(parts) or [Part("Nothing", 0)]))

    money = [
        Part(coin.format(coins[coin.worth]), coin.worth * coins[coin.worth])
        for coin in ruleset.currency.coins
        if coins.get(coin.worth)
    ]
    tiles = [
        Tile("Coins", sum_of(game, "Coins on the pile", money or [Part("None", 0)])),
        worth("To sell", kept=False),
        worth("Kept", kept=True),
    ]
    tiles = tiles if ruleset.currency.coins else []
    if load:
        parts = (Part("Things", load.things), Part("Coins", load.coins))
        weight = Stat(
            "weight", "Weight of the pile", parts, weight_text, overridable=False, tally=True
        )
        tiles.append(Tile(f"Weight in {ruleset.weight_unit}", weight))
    return tiles


class LootPage(TotalsPage):
    key = "loot"

    @staticmethod
    def chip(desk: Desk) -> str:
        game = desk.document.game
        return "Loot •" if game.pile.coins or game.pile.items else "Loot"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.line = LootLine(desk)
        self.setFocusProxy(self.line.input)
        self.figures = FigureStrip(desk, cell=120)
        self.carrying = label(wrap=True)
        self.table = SpoilsTable(SpoilsModel(self, self.game))
        self.table.selectionModel().selectionChanged.connect(self._enable)
        self.table.entered_row.connect(self._edit)
        self.table.delete_pressed.connect(self._leave)
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.table.customContextMenuRequested.connect(self._context_menu)
        self._empty = empty_card(
            "No things on the pile",
            "Type what was found above. The gear of beaten foes comes here when a fight ends. "
            "Then drag each thing to whoever is to have it, in the company’s list.",
        )
        self.give_to = menu_button("Give to", self._fill_give)
        self.put_back = button("Put back", lambda: desk.run(return_loot, (), {"things": self._ids}))
        self.edit = button("Edit…", self._edit)
        self.leave = button("Leave", self._leave, name="Leave behind")
        self.sell = button("Sell…", self._sell)
        self.split = button("Split…", lambda: desk.ask(split_pile), "primary")
        own = (self.give_to, self.put_back, self.edit, self.leave, self.sell, self.split)
        self.buttons = ProcedureButtons(desk, after=own)
        things = (Growing(self.table), Growing(self._empty))
        self.setLayout(column(self.line, self.figures, self.carrying, *things, self.buttons))

    def survey(self, game: Game) -> None:
        load = burden(game) if game.ruleset.weight_unit else None
        self.figures.show_tiles("", _tiles(game, spoils(game), load))
        say(self.carrying, burden_text(game, load) if load and load.weight else "")
        styled(self.carrying, "bad" if load and load.weight > load.room else "muted")

    def refresh(self) -> None:
        self.keep_surveyed()
        things = spoils(self.game)
        self.table.show_spoils(self.game, things)
        self.table.setVisible(bool(things))
        self._empty.setVisible(not things)
        for needs_money in (self.figures, self.put_back, self.sell, self.split):
            needs_money.setVisible(bool(self.game.ruleset.currency.coins))
        self.buttons.offer("loot", ())
        self.buttons.show()
        self.line.refresh()
        self._enable()

    def _enable(self) -> None:
        chosen, things = self.table.chosen, self.table.rows.things.values()
        self.give_to.setEnabled(bool(chosen))
        self.put_back.setEnabled(bool(chosen) and all(each.holder for each in chosen))
        self.edit.setEnabled(len(chosen) == 1 and chosen[0].holder is None)
        self.leave.setEnabled(bool(self._unkept or (self.game.pile.coins and not chosen)))
        self.sell.setEnabled(any(each.whereabouts != "kept" for each in things))
        kept = any(each.whereabouts == "kept" for each in things)
        self.split.setEnabled(bool(self.game.pile.coins) or kept)

    @property
    def _ids(self) -> tuple[str, ...]:
        return tuple(each.item.id for each in self.table.chosen)

    @property
    def _unkept(self) -> tuple[str, ...]:
        return tuple(each.item.id for each in self.table.chosen if each.whereabouts != "kept")

    def _fill_give(self, menu: QMenu) -> None:
        desk, inputs, chosen = self.desk, {"things": self._ids}, self.table.chosen
        takers = sorted(self.game.members, key=lambda m: (m.role != "pc", m.role not in CARRIERS))
        fill_takers(desk, menu, takers, lambda taker: desk.run(take_loot, [taker], inputs))
        if takers and len(chosen) == 1 and chosen[0].item.quantity > 1:
            some, who = {**inputs, "quantity": 1}, self.document.selection
            menu.addAction("&Only some of them…", lambda: desk.ask(take_loot, who, some))

    def _context_menu(self, point: QPoint) -> None:
        if not (chosen := self.table.chosen):
            return
        menu = passing_menu(self)
        self._fill_give(menu.addMenu("&Give to"))
        for each in (self.put_back, self.edit, self.leave):
            if not each.isHidden():
                menu.addAction(each.text(), each.click).setEnabled(each.isEnabled())
        if not self.sell.isHidden():
            selling = partial(self.desk.ask, sell_loot, (), {"things": self._unkept})
            menu.addAction("&Sell…", selling).setEnabled(bool(self._unkept))
        if len(chosen) == 1 and chosen[0].holder is None:
            menu.addSeparator()
            fill_item_menu(self.desk, menu, chosen[0].item, None)
        menu.popup(self.table.viewport().mapToGlobal(point))

    def _sell(self) -> None:
        """Several that are picked out, or else all whose worth is known. A click selects one."""
        self.desk.ask(sell_loot, (), {"things": self._unkept} if len(self._unkept) > 1 else {})

    def _leave(self) -> None:
        if self._unkept:
            self.desk.run(leave_loot, (), {"things": self._unkept})
        elif self.leave.isEnabled():
            self.desk.ask(leave_loot)

    def _edit(self) -> None:
        if self.edit.isEnabled():
            item = self.document.gm_game.pile.item(self._ids[0])
            name = self.game.ruleset.ware_of(item).name
            ItemDialog(self.desk, name, item, lambda d, new, _: replace_on_pile(d, new)).open()
