"""One table as a grid, each figure with its origin."""

from typing import Any, Literal, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QObject, Qt
from PySide6.QtGui import QColor, QFont

from mlt_desk.house_rules import book_table, figures
from mlt_desk.rules import Game, Origin, Record, Row, Table, fold
from mlt_desk.rules.references import References
from mlt_desk.rules.stats import ORIGINS
from mlt_desk_ui import theme
from mlt_desk_ui.house_rules.fields import references_by_field, shown, title_of, written
from mlt_desk_ui.widgets.basics import tip
from mlt_desk_ui.widgets.grid import FILL_ROLE
from mlt_desk_ui.widgets.keyed import ROOT, Index
from mlt_desk_ui.widgets.painting import LEFT

Only = Literal["", "default", "house"]
MARKS: dict[Origin, str] = {"book": "", "notes": "†", "default": "‡", "house": "*"}
_ORIGIN = "origin"


class ListedRow(NamedTuple):
    id: str
    figures: dict[str, Any]
    origin: Origin
    origins: dict[str, Origin]
    removed: bool
    words: str
    """All that a search may find in it."""
    lists: dict[str, str]
    """Those of its lists of records that can put themselves in words."""

    @property
    def name(self) -> str:
        return str(self.figures["name"])

    def has(self, origin: Only) -> bool:
        if self.removed:
            return origin != "default"
        # Search words and descriptions are always ours, and are no figures to put right.
        skipped = ("aliases", "summary") if origin == "default" else ()
        origins = [each for key, each in self.origins.items() if key not in skipped]
        return not origin or origin in (self.origin, *origins)


def listing(game: Game, table: Table[Row]) -> list[ListedRow]:
    """The book's rows, even those that a house rule removes, and then those that one adds."""
    book, found = book_table(game.party, table.spec.id), []
    for row_id in dict.fromkeys([*book, *table]):
        source = table if row_id in table else book
        values = figures(source[row_id])
        origins = {key: source.origin(row_id, key) for key in source.fields[row_id]}
        said = (written(value) for value in values.values() if not isinstance(value, int))
        words = fold(" ".join((row_id, *said)))
        lists, removed = _lists_in_words(game, source[row_id]), row_id not in table
        found.append(
            ListedRow(row_id, values, source.origin(row_id), origins, removed, words, lists)
        )
    return found


def _lists_in_words(game: Game, row: Row) -> dict[str, str]:
    return {
        key: "; ".join(filter(None, (each.in_words(game.ruleset.rules) for each in value)))
        for key, value in row
        if isinstance(value, tuple) and value and isinstance(value[0], Record)
    }


class RowsModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.rows: list[ListedRow] = []
        self.keys: list[str] = []
        self._table: Table[Row] | None = None
        self._known: dict[str, References] = {}

    def show(self, game: Game, table: Table[Row] | None, rows: list[ListedRow]) -> None:
        """Only the fields that some row gives have a column. The wordy ones come last."""
        self.beginResetModel()
        self._known = {} if table is None else references_by_field(game.ruleset.rules, table)
        self._table, self.rows = table, rows
        given = {key for row in rows for key in row.origins} - {"name"}
        keys = [key for key in table.spec.shown_fields if key in given] if table else []
        keys.sort(key=lambda key: (key == "aliases", self._wordy(key)))
        self.keys = ["name", _ORIGIN, *keys] if table else []
        self.endResetModel()

    def _wordy(self, key: str) -> bool:
        return any(len(written(row.figures[key])) > 24 for row in self.rows)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.keys)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Vertical or self._table is None:
            return None
        if not 0 <= section < len(self.keys):
            return None
        info = self._table.spec.row.model_fields.get(self.keys[section])
        if role == Qt.ItemDataRole.DisplayRole:
            return " " + ((info and info.title) or title_of(self.keys[section]))
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip((info and info.description) or "")
        return LEFT if role == Qt.ItemDataRole.TextAlignmentRole else None

    def text(self, row: ListedRow, key: str) -> str:
        if key == _ORIGIN:
            if row.removed:
                return "removed"
            changed = row.origin != "house" and "house" in row.origins.values()
            return f"{ORIGINS[row.origin]}, changed" if changed else ORIGINS[row.origin]
        origin = row.origins.get(key, row.origin)
        mark = "" if origin == row.origin else MARKS[origin]
        return f"{self._figure(row, key)} {mark}".strip()

    def _figure(self, row: ListedRow, key: str) -> str:
        return row.lists.get(key) or shown(row.figures[key], self._known.get(key))

    def data(self, index: Index, role: int = 0) -> Any:
        if not index.isValid():
            return None
        c, roles = theme.colours(), Qt.ItemDataRole
        row, key = self.rows[index.row()], self.keys[index.column()]
        origin = row.origins.get(key, row.origin)
        if role == roles.DisplayRole:
            return self.text(row, key)
        if role == roles.ToolTipRole and key != _ORIGIN:
            return tip(f"{self._figure(row, key) or 'none'}\nOrigin: {ORIGINS[origin]}")
        if role == FILL_ROLE and not row.removed and (key == _ORIGIN or origin != row.origin):
            return {"default": c.todo, "house": theme.mixed(c.card, c.accent, 0.3)}.get(origin)
        if role == roles.ForegroundRole and (row.removed or (key, origin) == (_ORIGIN, "book")):
            return QColor(c.muted)
        if role == roles.FontRole and key == _ORIGIN:
            return theme.serif(14, italic=True)
        if role == roles.FontRole:
            font = QFont(theme.font(bold=key == "name"))
            font.setStrikeOut(row.removed)
            return font
        return None
