"""Picking from a long list: it filters as you type, with the description beside it."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QListWidget,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from mlt_desk.rules import Option, Pick, fold
from mlt_desk_ui import theme
from mlt_desk_ui.forms.editor import ComboBox
from mlt_desk_ui.forms.pickers import option_text
from mlt_desk_ui.widgets import painting
from mlt_desk_ui.widgets.basics import (
    Dialog,
    Growing,
    button,
    column,
    heading,
    label,
    read_out,
    row,
    say,
    show_text,
)
from mlt_desk_ui.widgets.grid import SearchBox
from mlt_desk_ui.widgets.keyed import Index


class _OptionRow(QStyledItemDelegate):
    """An option's name over the start of its summary, so that the list can be browsed."""

    def __init__(self, parent: QWidget, option_at: Callable[[int], Option | None]) -> None:
        super().__init__(parent)
        self._option_at = option_at

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        shown = self._option_at(index.row())
        return QSize(120, 44 if shown and (shown.summary or shown.barred) else 28)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if not (shown := self._option_at(index.row())):
            return
        c = theme.colours()
        if option.state & QStyle.StateFlag.State_Selected:
            painting.box(painter, option.rect.adjusted(2, 1, -2, -1), c.wash, c.accent, radius=6)
        line = option.rect.adjusted(10, 4, -8, 0)
        line.setHeight(20)
        ink = c.muted if shown.barred else c.ink
        painting.text(painter, line, index.data(), theme.font(bold=not shown.barred), ink)
        below = shown.barred or shown.summary
        painting.text(painter, line.translated(0, 17), below, theme.font(12), c.muted)


class OptionDialog(Dialog):
    picked = Signal(object)

    def __init__(
        self, parent: QWidget, title: str, options: Sequence[Option], *, free: bool = False
    ) -> None:
        super().__init__(parent.window(), title)
        self._options, self._free = options, free
        self._shown: list[Option] = []
        self.list = QListWidget()
        self.search = SearchBox("Search", self.list, "Search, or type your own" if free else "")
        self.search.textChanged.connect(self._filter)
        self.list.setAccessibleName(title)
        self.list.setItemDelegate(_OptionRow(self.list, self._option_at))
        self.list.currentRowChanged.connect(self._describe)
        self.list.itemDoubleClicked.connect(self.accept)
        self._title, self._about = heading(wrap=True), label(wrap=True)
        self._barred = label(look="bad", wrap=True)
        self.detail = ComboBox()
        self.detail.setEditable(True)
        self.detail.setAccessibleName("Which kind")
        self._which = label("Which kind? Choose, or type your own.", "muted")
        self.take = button("Take it", self.accept, "primary")
        self.take.setDefault(True)
        self.leave = button("Cancel", self.reject)
        self.progress = label(look="accent", wrap=True)
        self.progress.hide()
        self.wants_more = False
        """Whether it stays open after a pick."""
        beside = column(
            *(self._title, self._about, self._barred, self._which, self.detail, None),
            self.progress,
            row(None, self.leave, self.take),
        )
        self.setLayout(
            row(
                Growing(column(self.search, self.list), 7),
                Growing(beside, 5),
                spacing=18,
                margins=18,
            )
        )
        self.resize(760, 520)
        self._filter()

    def _filter(self) -> None:
        typed = self.search.text().strip()
        wanted = fold(typed)
        found = [o for o in self._options if wanted in fold(o.label) or wanted in fold(o.summary)]
        self._shown = sorted(
            found,
            key=lambda o: (
                not fold(o.label).startswith(wanted),
                wanted not in fold(o.label),
                bool(o.barred),
            ),
        )
        if self._free and typed and all(fold(option.label) != wanted for option in found):
            self._shown.append(Option(typed, typed, "Your own.", badge="your own"))
        self.list.clear()
        for option in self._shown:
            self.list.addItem(option_text(option))
        self.list.setCurrentRow(0)
        self._describe()

    def _current(self) -> Option | None:
        return self._option_at(self.list.currentRow())

    def _option_at(self, place: int) -> Option | None:
        return self._shown[place] if 0 <= place < len(self._shown) else None

    def _describe(self) -> None:
        option = self._current()
        self.take.setEnabled(option is not None)
        option = option or Option("", "Nothing found")
        self._title.setText(option.label)
        self._about.setText(option.in_full or option.summary)
        say(self._barred, option.barred and f"! {option.barred} You may still take it.")
        self.detail.clear()
        self.detail.addItems(option.details or ())
        for widget in (self._which, self.detail):
            widget.setVisible(option.details is not None)

    def accept(self) -> None:
        if option := self._current():
            pick = Pick(option.id, self.detail.currentText().strip())
            if not self.wants_more:
                super().accept()
            self.picked.emit(pick)

    def go_on(self, options: Sequence[Option], progress: str) -> None:
        """Offer another pick, from the same place in the list."""
        place = None if self.search.text() else self.list.currentRow()
        scroll = self.list.verticalScrollBar().value()
        self._options = options
        show_text(self.search, "")
        self._filter()
        if place is not None:
            self.list.setCurrentRow(min(place, self.list.count() - 1))
            self.list.verticalScrollBar().setValue(scroll)
        self.search.setFocus()
        self.leave.setText("Done")
        say(self.progress, progress)
        read_out(self, progress)
