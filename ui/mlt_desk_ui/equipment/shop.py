"""The game's catalogue: search it, read about a ware, and buy it."""

from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QHeaderView

from mlt_desk.errors import DeskError
from mlt_desk.procedures.goods import buy, price_paid
from mlt_desk.procedures.own_items import quantity_field, remove_from_shop
from mlt_desk.procedures.stowing import rules_broken_by
from mlt_desk.rules import (
    FUND,
    Field,
    Game,
    Item,
    Member,
    Ruleset,
    Section,
    Ware,
    dotted,
    fold,
    prepare,
    weight_text,
)
from mlt_desk.rules.stats import ORIGINS
from mlt_desk.text import capital, did_you_mean
from mlt_desk_ui import theme
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.equipment.catalogue import (
    FIGURE,
    FIGURES_SIZE,
    NAME,
    PRICE,
    WEIGHT,
    WaresModel,
    matching,
    plainly_meant,
)
from mlt_desk_ui.equipment.editing import add_custom_item
from mlt_desk_ui.equipment.orders import Order
from mlt_desk_ui.forms.editor import ComboBox, Editor
from mlt_desk_ui.forms.form import FormView
from mlt_desk_ui.procedures.hirings import Hiring, hirings
from mlt_desk_ui.widgets.basics import (
    Growing,
    button,
    caption,
    column,
    frame,
    heading,
    label,
    row,
    say,
    title_label,
)
from mlt_desk_ui.widgets.flow import FlowLayout
from mlt_desk_ui.widgets.grid import PAD, PickTable, SearchBox
from mlt_desk_ui.widgets.painting import width_of

_EVERY_SHELF = "All shelves"
_MOST_PAYERS, _SHORTEST_NAME = 12, 2
_WIDEST_FIGURE = 84


class ShopView(QFrame):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._ruleset: Ruleset | None = None
        self._ware_id = ""
        self._given: dict[str, Any] = {}
        """The quantity, the options and the payer, as the GM has set them."""
        self._payer = ""
        self._hiring: Hiring | None = None
        self._title = heading("Shop")
        self.custom = button("Custom item…", self._custom, "link")
        self.wares = WaresModel(self, desk.document.game.ruleset, self._order)
        self.list = PickTable("Catalogue", self.wares)
        self.list.setDragDropMode(PickTable.DragDropMode.DragOnly)
        self.list.horizontalHeader().setMinimumSectionSize(20)
        self.list.horizontalHeader().setSectionResizeMode(NAME, QHeaderView.ResizeMode.Stretch)
        self.list.selectionModel().currentRowChanged.connect(self._describe)
        self.list.entered_row.connect(self._take)
        self.search = SearchBox("Search the catalogue", self.list, "Search")
        self.search.textChanged.connect(self._searched)
        self.search.returnPressed.connect(self._entered)
        self.shelf = ComboBox()
        self.shelf.setAccessibleName("Shelf")
        self.shelf.activated.connect(self._shelf_picked)
        self._nothing = label(look="muted", wrap=True)
        finding = row(Growing(self.search, 5), Growing(self.shelf, 4), spacing=6)
        self._card = self._build_card()
        top = row(self._title, None, self.custom)
        self.setLayout(column(top, finding, self._nothing, Growing(self.list), self._card))
        desk.document.opened.connect(self.search.clear)

    def _build_card(self) -> QFrame:
        self._name, self.about = title_label(size=18), label(wrap=True, size=13)
        self.facts = label(look="muted", wrap=True, size=13)
        self.warning = label(look="bad", wrap=True, size=13)
        self.warning.hide()
        # Trying the ware on works out a whole sheet, so it waits until the card is painted.
        self._warning_due = QTimer(self, singleShot=True, interval=120)
        self._warning_due.timeout.connect(self._warn)
        self.rule = button("Rule…", self._change_rule, "link", "Change this rule")
        self.remove = button("Remove", self._remove, "link", "Remove it from the party’s shop")
        self.form = FormView(self._desk, spacing=6)
        self.form.edited.connect(self._edited)
        self.payer = ComboBox()
        self.payer.setAccessibleName("Paid by")
        self.payer.activated.connect(self._payer_picked)
        self._paying = frame(
            row(label("Paid by", "muted", bold=True, size=13), Growing(self.payer))
        )
        self.buy = button("Buy", self._buy, "primary")
        self.add = button("Add", self._add)
        buttons = FlowLayout(spacing=6)
        buttons.addWidget(self.buy)
        buttons.addWidget(self.add)
        named = row(Growing(self._name), self.rule, self.remove)
        words = column(named, self.facts, self.about, self.warning, spacing=3)
        return frame(
            column(words, self.form, self._paying, buttons, spacing=6, margins=(12, 6, 12, 10)),
            "card",
        )

    def refresh(self) -> None:
        ruleset = self._desk.document.game.ruleset
        if ruleset is not self._ruleset:
            another_game = type(ruleset) is not type(self._ruleset)
            self._ruleset = self.wares.ruleset = ruleset
            shelf = self.shelf.currentText()
            self.shelf.clear()
            self.shelf.addItems(
                [_EVERY_SHELF, *dict.fromkeys(w.group for w in ruleset.shop.wares.values())]
            )
            self.shelf.setCurrentIndex(max(0, self.shelf.findText(shelf)))
            self._title.setText("Shop" if ruleset.currency.coins else "Catalogue")
            self._fill(first=another_game)
        self._describe()

    def show_ware(self, ware_id: str) -> None:
        """Ready to be bought with Enter."""
        self.search.setText(self.wares.ruleset.shop.wares[ware_id].name)
        self._searched()
        self.list.selectRow(self.wares.keys.index(ware_id))
        self.list.setFocus()

    def _searched(self) -> None:
        self.shelf.setCurrentIndex(0)
        self._fill(first=True)

    def _shelf_picked(self, place: int) -> None:
        self.search.clear()
        self.shelf.setCurrentIndex(place)
        self._fill(first=True)

    def _fill(self, *, first: bool = False) -> None:
        wares, typed = list(self.wares.ruleset.shop.wares.values()), self.search.text().strip()
        if self.shelf.currentIndex() > 0:
            wares = [ware for ware in wares if ware.group == self.shelf.currentText()]
        found, meant = matching(wares, typed), plainly_meant(wares, typed)
        self.wares.set_keys([ware.id for ware in found])
        self._fit_columns(found)
        if first or not self.list.currentIndex().isValid():
            # What is selected is what Enter buys, so a loose match is left for the GM to pick.
            self.list.selectionModel().clear()
            if found and (meant in found or not typed):
                self.list.selectRow(found.index(meant) if meant else 0)
        self._advise(wares, typed)
        self._describe()

    def _advise(self, wares: list[Ware], typed: str) -> None:
        self._hiring = None if self._ware() else self._hiring_named(typed)
        if self._hiring:
            name, title = self._hiring.option.label, self._hiring.procedure.title
            say(self._nothing, f"{name} joins the retinue. Enter opens “{title}”.")
        elif not self.wares.keys:
            hint = did_you_mean(typed, (ware.name for ware in wares)) if typed else ""
            say(self._nothing, f"Nothing found.{hint} Anything else can be added as a custom item.")
        else:
            say(self._nothing, "" if self._ware() else "Pick one with ↓, or add a custom item.")

    def _hiring_named(self, typed: str) -> Hiring | None:
        """A mule is looked for here, though it is a member and no item."""
        if len(typed) < _SHORTEST_NAME:
            return None
        wanted = {fold(word) for word in typed.split()}
        for each in hirings(self._desk, self._desk.document.selection):
            if wanted <= {fold(word) for word in each.option.label.split()}:
                return each
        return None

    def _fit_columns(self, wares: list[Ware]) -> None:
        """A column that is empty for these wares leaves its room to their names."""
        font = theme.font(FIGURES_SIZE)
        for place in (FIGURE, WEIGHT, PRICE):
            cells = {self.wares.cell(ware, place) for ware in wares} - {""}
            self.list.setColumnHidden(place, not cells)
            widest = max(width_of(each, font) for each in (*cells, self.wares.heading(place)))
            self.list.setColumnWidth(place, min(_WIDEST_FIGURE, widest + 2 * PAD))

    def _ware(self) -> Ware | None:
        place = self.list.currentIndex().row()
        keys = self.wares.keys
        return self.wares.ruleset.shop.wares.get(keys[place]) if 0 <= place < len(keys) else None

    def _item(self) -> Item:
        return self._order().item(self.wares.ruleset)

    def _describe(self) -> None:
        member, listed = self._desk.document.member, self._ware()
        self._card.setVisible(listed is not None)
        if listed is None or member is None:
            return
        game = self._desk.document.game
        if game.ruleset is not self._ruleset:  # `refresh` has yet to list the new wares.
            return
        if listed.id != self._ware_id:
            self._ware_id = listed.id
            self._given = {key: value for key, value in self._given.items() if key == "payer"}
        ruleset, item = self.wares.ruleset, self._item()
        ware = ruleset.ware_of(item)
        for_sale = self._order().is_for_sale(ruleset)
        weight = f"{weight_text(ware.weight)} {ruleset.weight_unit}" if ware.weight else ""
        self._name.setText(ware.title)
        self.facts.setText(dotted(listed.group, weight, ORIGINS[listed.origin]))
        say(self.about, dotted(ware.summary, ruleset.own_items.figures_text(item)))
        self.rule.setVisible(ware.rule is not None)
        self.remove.setVisible(listed.id not in ruleset.shop.catalogue)
        fields: list[Field] = [quantity_field(item.quantity), *ruleset.item_options(item)]
        self._paying.setVisible(for_sale)
        if for_sale:
            self._show_payers(game, member)
        self.form.show_sections([Section("", [_terse(field) for field in fields], inline=True)])
        self._show_price(game, ware, item.quantity, for_sale=for_sale)
        self._warning_due.start()

    def _show_price(self, game: Game, ware: Ware, quantity: int, *, for_sale: bool) -> None:
        buyers = [game.member(key) for key in self._desk.document.selection]
        each = f" for all {len(buyers)}" if len(buyers) > 1 else ""
        asked = (ware.price or 0) * ware.markup * quantity
        price = sum(price_paid(game, buyer, self._payer, asked) for buyer in buyers)
        self.buy.setText(caption(f"Buy{each}: {game.ruleset.currency.format(price)}"))
        self.buy.setVisible(for_sale)
        self.add.setText("Add without paying" if for_sale else f"Add{each}")

    def _warn(self) -> None:
        document = self._desk.document
        if self._card.isVisible() and document.is_open and (member := document.member):
            broken = rules_broken_by(document.game, member.id, self._item())
            warnings = filter(None, (self._why_no_buying(), *broken[:1]))
            say(self.warning, "\n".join(f"! {warning}" for warning in warnings))

    def _why_no_buying(self) -> str:
        if self.buy.isHidden():
            return ""
        document, buying = self._desk.document, self._desk.procedure(buy)
        inputs = self._order().inputs(self.wares.ruleset)
        try:
            return prepare(document.game, buying, document.selection, inputs).warning
        except DeskError as refusal:
            return str(refusal)

    def _show_payers(self, game: Game, member: Member) -> None:
        leader, alone = game.leader(member), len(self._desk.document.selection) == 1
        payers = {"own": member.called if alone else "Each their own"}
        if leader or not alone:
            payers["leader"] = leader.called if leader and alone else "Their leaders"
        payers[FUND] = "The common fund"
        for head in game.heads()[:_MOST_PAYERS]:
            if head.is_character and not (alone and head.id in (member.id, member.leader)):
                payers[head.id] = head.called
        usual = "leader" if leader and not member.is_character else "own"
        given = self._given.get("payer")
        if given not in payers:
            self._given.pop("payer", None)
        self._payer = given if given in payers else usual
        self.payer.clear()
        for key, name in payers.items():
            self.payer.addItem(name, key)
        self.payer.setCurrentIndex(self.payer.findData(self._payer))

    def _payer_picked(self) -> None:
        self._given["payer"] = self.payer.currentData()
        self._describe()

    def _edited(self, editor: Editor[Field], given: object) -> None:
        self._given[editor.field.key] = editor.field.accept(given)
        self._describe()

    def _entered(self) -> None:
        if self._ware() and (self.search.text().strip() or self.list.currentIndex().row()):
            self._take()
        elif self._hiring:
            self.search.selectAll()
            self._hiring.ask(self._desk, self._desk.document.selection)
        elif self.search.text().strip() and not self.wares.keys:
            self.search.selectAll()
            self._custom()

    def _take(self) -> None:
        self.search.selectAll()  # Ready for the next on the list.
        if self._ware():
            self._buy()

    def _order(self) -> Order:
        return Order(self._ware_id, self._given)

    def _buy(self) -> None:
        self._order().fill(self._desk, self._desk.document.selection)

    def _add(self) -> None:
        self._order().fill(self._desk, self._desk.document.selection, free=True)

    def _custom(self) -> None:
        name = "" if self._ware() else capital(self.search.text().strip())
        add_custom_item(self._desk, self._desk.document.selection[0], name)

    def _remove(self) -> None:
        self._desk.run(remove_from_shop, (), {"item": self._ware_id})

    def _change_rule(self) -> None:
        self._desk.rule_wanted.emit(self.wares.ruleset.shop.wares[self._ware_id].rule)


def _terse(field: Field) -> Field:
    """The card has no room for help, and its description says what an option gives."""
    field.help = ""
    return field
