"""The card that shows the sum behind a number, and the ways to call it up."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt, QTimer
from PySide6.QtGui import QCursor, QHelpEvent, QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QFrame, QGridLayout, QMenu, QPushButton, QWidget

from mlt_desk.rules import Cell, Part, RuleRef, Stat, signed, weight_text
from mlt_desk.rules.stats import ORIGINS, cell_stats
from mlt_desk_ui import theme
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.widgets.basics import (
    Growing,
    button,
    caption,
    column,
    frame,
    label,
    row,
    rule,
    styled,
)
from mlt_desk_ui.widgets.keyed import Index
from mlt_desk_ui.widgets.painting import RIGHT

_WIDTH = 370


class Explanation(QFrame):
    """It lies over its window, and goes when the pointer and the focus have both left."""

    def __init__(
        self, desk: Desk, anchor: QWidget, area: QRect, member_id: str, stats: Sequence[Stat]
    ) -> None:
        super().__init__(anchor.window())
        self._desk, self._member_id, self.stats = desk, member_id, stats
        self._anchor = anchor
        self._area = QRect(anchor.mapTo(anchor.window(), area.topLeft()), area.size())
        self._by_pointer = self._area.contains(self.window().mapFromGlobal(QCursor.pos()))
        styled(self, "popup")
        self.setAccessibleName(f"Explanation of {stats[0].label}")
        self.setLayout(column(*map(self._sum, stats), spacing=10, margins=(14, 11, 14, 9)))
        self._place()
        desk.document.changed.connect(self.dismiss)
        anchor.destroyed.connect(self._go)
        self._watch = QTimer(self, interval=250)
        self._watch.timeout.connect(self._go_if_left)
        self._watch.start()

    def take_focus(self) -> None:
        if first := self.findChild(QPushButton):
            first.setFocus()

    def dismiss(self) -> None:
        if self.isVisible() and self.isAncestorOf(self.window().focusWidget() or self._anchor):
            self._anchor.setFocus()
        self._go()

    def _go(self) -> None:
        self._watch.stop()
        self.hide()
        self.deleteLater()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.dismiss()

    def focusNextPrevChild(self, forward: bool) -> bool:
        links = self.findChildren(QPushButton)
        place = next((place for place, link in enumerate(links) if link.hasFocus()), 0)
        links[(place + (1 if forward else -1)) % len(links)].setFocus()
        return True

    def _go_if_left(self) -> None:
        pointer = self.window().mapFromGlobal(QCursor.pos())
        reach = self.geometry().adjusted(-8, -8, 8, 8)
        pointed = self._area.contains(pointer) or reach.contains(pointer)
        focus = self.window().focusWidget()
        focused = focus is not None and (
            self.isAncestorOf(focus) or (focus is self._anchor and not self._by_pointer)
        )
        choosing = any(menu.isVisible() for menu in self.findChildren(QMenu))
        if not self._anchor.isVisible() or not (pointed or focused or choosing):
            self.dismiss()

    def _place(self) -> None:
        self.ensurePolished()
        window = self.window()
        high = self.heightForWidth(_WIDTH)
        x = max(6, min(self._area.left(), window.width() - _WIDTH - 6))
        y = self._area.bottom() + 5
        if y + high > window.height() - 6:
            y = self._area.top() - high - 5
        if y < 0:
            beside = self._area.right() + 5
            x = beside if beside + _WIDTH < window.width() else self._area.left() - _WIDTH - 5
            y = max(0, window.height() - high - 6)
        self.setGeometry(x, y, _WIDTH, high)
        self.show()
        self.raise_()

    def _sum(self, stat: Stat) -> QFrame:
        lines = QGridLayout()
        lines.setColumnStretch(0, 1)
        lines.setHorizontalSpacing(12)
        lines.setVerticalSpacing(2)
        for place, part in enumerate(stat.parts):
            origin = label("" if stat.tally else ORIGINS[part.origin], "muted")
            origin.setFont(theme.serif(14, italic=True))
            lines.addWidget(label(part.label, wrap=True), place, 0)
            lines.addWidget(origin, place, 1, RIGHT)
            lines.addWidget(label(_amount(stat, part, first=not place)), place, 2, RIGHT)
        title = row(Growing(label(stat.label, wrap=True, bold=True)), label(stat.text, bold=True))
        note = [label(stat.note, "muted", wrap=True)] if stat.note else []
        links = row(*self._links(stat), None, spacing=4)
        return frame(column(title, rule(), lines, *note, links, spacing=5))

    def _links(self, stat: Stat) -> list[QPushButton]:
        links = []
        if roll := stat.roll:
            links.append(self._link("Roll…", partial(self._desk.act, roll, self._member_id)))
        if stat.overridable and not self._desk.document.players_looking:
            links.append(self._link("Override…", partial(self._override, stat)))
        rules = {part.rule: part.label for part in stat.parts if part.rule}
        if len(rules) == 1:
            links.append(self._link("Change this rule…", partial(self._change_rule, *rules)))
        elif rules:
            links.append(link := button("Change this rule…", look="link"))
            menu = QMenu(link)
            for reference, name in rules.items():
                menu.addAction(caption(name), partial(self._change_rule, reference))
            link.clicked.connect(lambda: menu.popup(link.mapToGlobal(QPoint(0, link.height()))))
        return links

    def _link(self, text: str, act: Callable[[], object]) -> QPushButton:
        def go() -> None:
            self._anchor.setFocus()
            self.dismiss()
            act()

        return button(text, go, "link")

    def _override(self, stat: Stat) -> None:
        self._desk.override_wanted.emit(self._member_id, stat)

    def _change_rule(self, reference: RuleRef) -> None:
        self.dismiss()
        self._desk.rule_wanted.emit(reference)


def _amount(stat: Stat, part: Part, *, first: bool) -> str:
    if stat.is_money:
        return stat.style(part.amount)
    if stat.style is weight_text:
        return ("" if first or part.amount <= 0 else "+") + weight_text(part.amount)
    return signed(part.amount).removeprefix("+") if first else signed(part.amount)


def explain(
    desk: Desk, anchor: QWidget, area: QRect, member_id: str, cell: Cell
) -> Explanation | None:
    """Show the sums behind a cell, beside `area` of `anchor`. A cell of plain text has none."""
    stats = cell_stats(cell)
    for shown in anchor.window().findChildren(Explanation):
        if shown.isVisible() and shown.stats == stats:
            return shown
        shown.dismiss()
    return Explanation(desk, anchor, area, member_id, stats) if stats else None


class CellExplainer(QObject):
    """Explains the numbers of an item view, when pointed at, or on F2 or `?`.

    `cell_at` gives the member's id and the cell at an index.
    """

    def __init__(
        self,
        desk: Desk,
        view: QAbstractItemView,
        cell_at: Callable[[Index], tuple[str, Cell] | None],
    ) -> None:
        super().__init__(view)
        self._desk, self._view, self._cell_at = desk, view, cell_at
        view.installEventFilter(self)
        view.viewport().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            return self.explain(self._view.indexAt(event.pos())) is not None
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            wanted = event.key() in (Qt.Key.Key_F2, Qt.Key.Key_Question)
            if wanted and (card := self.explain(self._view.currentIndex())):
                card.take_focus()
                return True
        return False

    def explain(self, index: Index) -> Explanation | None:
        found = self._cell_at(index) if index.isValid() else None
        if found is None:
            return None
        return explain(self._desk, self._view.viewport(), self._view.visualRect(index), *found)
