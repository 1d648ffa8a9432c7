"""A file's changes under their members' names, each with its figures and a box to tick."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRect, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QListView,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from mlt_desk.handouts import Change, ChangeHeading
from mlt_desk.handouts.reviewing import Review
from mlt_desk_ui import theme
from mlt_desk_ui.widgets import painting
from mlt_desk_ui.widgets.basics import styled, tip
from mlt_desk_ui.widgets.keyed import Index

_LEFT, _TEXT, _PAD, _GAP = 15, 45, 8, 12
_FIGURE_SHARE = 0.15
_MOST_LINES = 12
_LONGEST_FIGURE = 44
_HIDDEN = "The rest is hidden while players are looking."
_WRAPPED = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextWordWrap
_Row = ChangeHeading | Change | str


class _Words(NamedTuple):
    area: QRect
    text: str
    font: QFont
    muted: bool


class ChangesList(QListWidget):
    toggled = Signal(str, bool)
    """A change's key, and whether it is wanted."""

    def __init__(self, review: Review, *, hides_secrets: bool) -> None:
        super().__init__()
        self.setAccessibleName("Changes")
        styled(self, "bare")
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.rows: list[_Row] = []
        self._hidden: set[str] = set()
        for at, change in enumerate(review.changes):
            if not at or review.changes[at - 1].member_id != change.member_id:
                self.rows.append(review.headings[change.member_id])
            if hides_secrets and change.secret:
                self._hidden.add(change.key)
                change = change._replace(here="", theirs="", becomes="changed", reason=_HIDDEN)
            self.rows.append(change)
        self.rows += review.remarks
        named = dict(zip(("handed_out", "here", "theirs"), review.columns, strict=True))
        self.columns = {
            k: v for k, v in named.items() if v and any(getattr(c, k) for c in review.changes)
        }
        self.columns["becomes"] = "Becomes"
        self.ticked: Collection[str] = ()
        self.refused: Mapping[str, str] = {}
        for each in self.rows:
            item = QListWidgetItem(self._spoken(each), self)
            flags = Qt.ItemFlag.ItemIsEnabled
            if isinstance(each, Change):
                item.setToolTip(tip(self._spoken(each)))
                flags |= Qt.ItemFlag.ItemIsUserCheckable if each.possible else flags
            item.setFlags(flags)
        self.setItemDelegate(_ChangeRows(self))
        self.setCurrentRow(1)
        self.itemChanged.connect(self._ticked)

    def _spoken(self, row: _Row) -> str:
        if not isinstance(row, Change):
            return row if isinstance(row, str) else ", ".join(filter(None, row))
        figures = (
            f"{name}: {getattr(row, k)}" for k, name in self.columns.items() if getattr(row, k)
        )
        return "\n".join(filter(None, (row.what, *figures, row.reason)))

    def show_ticks(self, ticked: Collection[str], refused: Mapping[str, str]) -> None:
        refused = {key: _HIDDEN if key in self._hidden else why for key, why in refused.items()}
        relay = refused != self.refused
        self.ticked, self.refused = ticked, refused
        states = (Qt.CheckState.Unchecked, Qt.CheckState.Checked)
        with QSignalBlocker(self):
            for at, row in enumerate(self.rows):
                if isinstance(row, Change) and row.possible:
                    self.item(at).setCheckState(states[row.key in ticked])
        if relay:
            self.scheduleDelayedItemsLayout()
        self.viewport().update()

    def _ticked(self, item: QListWidgetItem) -> None:
        if isinstance(change := self.rows[self.row(item)], Change):
            self.toggled.emit(change.key, item.checkState() == Qt.CheckState.Checked)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """The whole row is the box's label."""
        at = self.indexAt(event.position().toPoint()).row()
        change = self.rows[at] if at >= 0 and at == self.currentRow() else None
        if isinstance(change, Change) and event.button() == Qt.MouseButton.LeftButton:
            self.toggled.emit(change.key, change.key not in self.ticked)

    def starts(self) -> list[int]:
        """Where each column of figures begins, and then the right edge."""
        width, count = self.viewport().width(), len(self.columns)
        return [round(width * (1 - _FIGURE_SHARE * left)) for left in range(count, -1, -1)]

    def words_of(self, row: Change | str) -> list[_Words]:
        """Placed from the row's top."""
        starts = self.starts()
        if isinstance(row, str):
            return [_wrapped(row, theme.font(13), _LEFT, starts[-1], _PAD + 2, muted=True)]
        taken = row.key in self.ticked and row.key not in self.refused
        words = [_wrapped(row.what, theme.font(), _TEXT, starts[0], _PAD, muted=False)]
        for key, left, right in zip(list(self.columns)[:-1], starts, starts[1:], strict=False):
            words.append(_wrapped(_brief(getattr(row, key)), theme.font(), left, right, _PAD, True))
        stays, becomes = (
            _wrapped(_brief(text), theme.font(bold=True), starts[-2], starts[-1], _PAD, False)
            for text in (row.here, row.becomes)
        )
        # The same height ticked or not, so that rows do not move under the pointer.
        words.append((becomes if taken else stays)._replace(area=stays.area.united(becomes.area)))
        texts = {getattr(row, key): name for key, name in reversed(self.columns.items())}
        in_full = [f"{name}: {text}" for text, name in texts.items() if _brief(text) != text]
        for text in filter(None, (*reversed(in_full), self.refused.get(row.key) or row.reason)):
            below = max(each.area.bottom() for each in words) + 3
            words.append(_wrapped(text, theme.font(12), _TEXT, starts[-1], below, muted=True))
        return words


def _brief(text: str) -> str:
    """A long text, such as a note, is given in full under its row."""
    return text if len(text) <= _LONGEST_FIGURE else " ".join(text[:16].split()) + "…"


def _wrapped(text: str, font: QFont, left: int, right: int, top: int, muted: bool) -> _Words:
    metrics, width = QFontMetrics(font), max(20, right - left - _GAP)
    height = metrics.boundingRect(QRect(0, 0, width, 0), _WRAPPED, text or " ").height()
    area = QRect(left, top, width, min(height, _MOST_LINES * metrics.lineSpacing()))
    return _Words(area, text, font, muted)


class _ChangeRows(QStyledItemDelegate):
    def __init__(self, view: ChangesList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        row = self._view.rows[index.row()]
        if isinstance(row, ChangeHeading):
            return QSize(100, 31)
        return QSize(100, max(each.area.bottom() for each in self._view.words_of(row)) + _PAD + 2)

    def editorEvent(
        self, event: QEvent, model: object, option: QStyleOptionViewItem, index: Index
    ) -> bool:
        """Only Space: the list itself takes clicks."""
        return not isinstance(event, QMouseEvent) and super().editorEvent(
            event, self._view.model(), option, index
        )

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, area, c = self._view, option.rect, theme.colours()
        row = view.rows[index.row()]
        if isinstance(row, ChangeHeading):
            _paint_heading(painter, area, row)
        else:
            if isinstance(row, Change):
                self._paint_ground(painter, area, row)
            for words in view.words_of(row):
                painter.setFont(words.font)
                painter.setPen(QColor(c.muted if words.muted else c.ink))
                painter.drawText(words.area.translated(0, area.top()), _WRAPPED, words.text)
        if option.state & QStyle.StateFlag.State_HasFocus:
            painting.box(painter, area.adjusted(1, 0, -1, -1), edge=c.accent, radius=4)

    def _paint_ground(self, painter: QPainter, area: QRect, change: Change) -> None:
        view, c = self._view, theme.colours()
        verdict = "no-rule" if change.key in view.refused else change.verdict
        if tint := {"conflict": c.todo, "no-rule": c.problem}.get(verdict):
            painter.fillRect(area, QColor(theme.mixed(c.card, tint, 0.5)))
        rule = QRect(area.left(), area.bottom(), area.width(), 1)
        painter.fillRect(rule, QColor(theme.mixed(c.card, c.line, 0.6)))
        box = QRect(_LEFT, area.top() + _PAD, 17, 17)
        if change.key in view.ticked:
            painting.box(painter, box, c.accent, radius=4)
            painting.tick(painter, box.adjusted(3, 3, -3, -3), c.on_accent)
        elif change.possible:
            painting.box(painter, box, c.card, c.muted, radius=4)
        else:
            painting.text(painter, box, "!", theme.font(bold=True), c.bad, painting.CENTRE)


def _paint_heading(painter: QPainter, area: QRect, heading: ChangeHeading) -> None:
    c, font = theme.colours(), theme.serif(17)
    painter.fillRect(area, QColor(theme.mixed(c.card, c.line, 0.33)))
    area = area.adjusted(_LEFT, 0, -_LEFT, 0)
    painting.text(painter, area, heading.name, font, c.accent)
    beside = area.adjusted(painting.width_of(heading.name, font) + _GAP, 1, 0, 0)
    painting.text(painter, beside, heading.title, theme.font(12), c.muted)


class ChangesHeader(QWidget):
    def __init__(self, changes: ChangesList) -> None:
        super().__init__()
        self._changes = changes
        self.setFixedHeight(30)
        changes.verticalScrollBar().rangeChanged.connect(self._repaint)

    def _repaint(self) -> None:
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        starts, font = [_TEXT, *self._changes.starts()], theme.font(11, bold=True)
        names = ("What", *self._changes.columns.values())
        with QPainter(self) as painter:
            for name, left, right in zip(names, starts, starts[1:], strict=False):
                area = QRect(left, 2, right - left - _GAP, self.height())
                painting.text(painter, area, name.upper(), font, theme.colours().muted)
