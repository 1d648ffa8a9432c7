"""The game's catalogue: search it, read about a ware, and buy it."""

from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QHeaderView

from mlt_desk.errors import DeskError
from mlt_desk.procedures.goods import buy, price_paid
from mlt_desk.procedures.stowing import rules_broken_by
from mlt_desk.rules import (
    FUND,
    Field,
    Game,
    Item,
    Member,
    Option,
    PickOne,
    Ruleset,
    Section,
    Ware,
    dotted,
    plain,
    prepare,
    with_options,
)
from mlt_desk.rules.stats import ORIGINS
from mlt_desk.text import did_you_mean
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.equipment import moves
from mlt_desk_ui.equipment.catalogue import WaresModel, matching
from mlt_desk_ui.equipment.editing import add_custom_item, quantity_field
from mlt_desk_ui.forms.editor import ComboBox, Editor
from mlt_desk_ui.forms.form import FormView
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
from mlt_desk_ui.widgets.grid import PickTable, SearchBox

_EVERY_SHELF = "All shelves"
_MOST_PAYERS = 12


class ShopView(QFrame):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._ruleset: Ruleset | None = None
        self._ware_id = ""
        self._given: dict[str, Any] = {}
        """The quantity, the options and the payer, as the GM has set them."""
        self._payer = ""
        self._title = heading("Shop")
        self.custom = button("Custom item…", self._custom, "link")
        self.wares = WaresModel(self, desk.document.game.ruleset)
        self.list = PickTable("Catalogue", self.wares)
        self.list.horizontalHeader().hide()
        self.list.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.list.selectionModel().currentRowChanged.connect(self._describe)
        self.list.entered_row.connect(self._take)
        self.search = SearchBox("Search the catalogue", self.list, "Search")
        self.search.textChanged.connect(self._searched)
        self.search.returnPressed.connect(self._take)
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
        self.form = FormView(self._desk, spacing=6)
        self.form.edited.connect(self._edited)
        self.buy = button("Buy", self._buy, "primary")
        self.add = button("Add", self._add)
        buttons = FlowLayout(spacing=6)
        buttons.addWidget(self.buy)
        buttons.addWidget(self.add)
        named = row(Growing(self._name), self.rule)
        words = column(named, self.facts, self.about, self.warning, spacing=3)
        return frame(column(words, self.form, buttons, margins=(12, 6, 12, 10)), "card")

    def refresh(self) -> None:
        ruleset = self._desk.document.game.ruleset
        if ruleset is not self._ruleset:
            self._ruleset = self.wares.ruleset = ruleset
            shelf = self.shelf.currentText()
            self.shelf.clear()
            self.shelf.addItems(
                [_EVERY_SHELF, *dict.fromkeys(w.group for w in ruleset.shop.wares.values())]
            )
            self.shelf.setCurrentIndex(max(0, self.shelf.findText(shelf)))
            self._title.setText("Shop" if ruleset.currency.coins else "Catalogue")
            prices = [w.price for w in ruleset.shop.wares.values() if w.price is not None]
            self.list.fit_column(1, map(ruleset.currency.format, prices))
            self._fill()
        self._describe()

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
        self.wares.set_keys([ware.id for ware in matching(wares, typed)])
        if self.wares.keys and (first or not self.list.currentIndex().isValid()):
            self.list.selectRow(0)
        hint = "" if self.wares.keys or not typed else did_you_mean(typed, (w.name for w in wares))
        lacking = f"Nothing found.{hint} Anything else can be added as a custom item."
        say(self._nothing, "" if self.wares.keys else lacking)
        self._describe()

    def _ware(self) -> Ware | None:
        place = self.list.currentIndex().row()
        keys = self.wares.keys
        return self.wares.ruleset.shop.wares.get(keys[place]) if 0 <= place < len(keys) else None

    def _item(self) -> Item:
        ruleset = self.wares.ruleset
        item = ruleset.new_item(self._ware_id, self._given.get("quantity", 1))
        return with_options(ruleset, item, self._given)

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
        for_sale = bool(ruleset.currency.coins) and ware.price is not None
        weight = f"{plain(ware.weight)} {ruleset.weight_unit}" if ware.weight else ""
        self._name.setText(ware.title)
        self.facts.setText(dotted(ware.group, weight, ORIGINS[ware.origin]))
        say(self.about, ware.summary)
        self.rule.setVisible(ware.rule is not None)
        fields: list[Field] = [quantity_field(item.quantity), *ruleset.item_options(item)]
        if for_sale:
            fields.append(self._payer_field(game, member))
        self.form.show_sections([Section("", [_terse(field) for field in fields], inline=True)])
        self._show_price(game, ware, item.quantity, for_sale=for_sale)
        self._warning_due.start()

    def _show_price(self, game: Game, ware: Ware, quantity: int, *, for_sale: bool) -> None:
        buyers = [game.member(key) for key in self._desk.document.selection]
        each = f" for all {len(buyers)}" if len(buyers) > 1 else ""
        asked = (ware.price or 0) * quantity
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
        try:
            return prepare(document.game, buying, document.selection, self._order()).warning
        except DeskError as refusal:
            return str(refusal)

    def _payer_field(self, game: Game, member: Member) -> PickOne:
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
        self._payer = given if given in payers else usual
        options = [Option(key, name) for key, name in payers.items()]
        return PickOne(key="payer", label="Paid by", options=options, value=self._payer)

    def _edited(self, editor: Editor[Field], given: object) -> None:
        self._given[editor.field.key] = editor.field.accept(given)
        self._describe()

    def _take(self) -> None:
        self.search.selectAll()  # Ready for the next on the list.
        if self._ware() is None:
            self._custom()
        elif self.buy.isHidden():
            self._add()
        else:
            self._buy()

    def _order(self) -> dict[str, object]:
        item = self._item()
        inputs = {field.key: field.value for field in self.wares.ruleset.item_options(item)}
        return inputs | {"item": item.ware, "quantity": item.quantity, "payer": self._payer}

    def _buy(self) -> None:
        what = moves.described(self._desk.document.game, [self._item()])
        self._desk.run(buy, self._desk.document.selection, self._order(), f"Buy {what}")

    def _add(self) -> None:
        moves.add_free(self._desk, self._desk.document.selection, self._item())

    def _custom(self) -> None:
        name = "" if self.wares.keys else self.search.text().strip()
        add_custom_item(self._desk, self._desk.document.selection[0], name)

    def _change_rule(self) -> None:
        self._desk.rule_wanted.emit(self.wares.ruleset.shop.wares[self._ware_id].rule)


def _terse(field: Field) -> Field:
    """The card has no room for help, and its description says what an option gives."""
    field.help = ""
    return field
