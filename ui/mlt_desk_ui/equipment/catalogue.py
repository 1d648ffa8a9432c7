"""The game's wares as a list, with the best matches for a search first."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QColor

from mlt_desk.rules import Ruleset, Ware, fold
from mlt_desk_ui import theme
from mlt_desk_ui.widgets.basics import tip
from mlt_desk_ui.widgets.keyed import Index, KeyedModel
from mlt_desk_ui.widgets.painting import LEFT, RIGHT


def matching(wares: Sequence[Ware], typed: str) -> list[Ware]:
    """Those whose name has the words, and then those known by them or described with them."""
    wanted = fold(typed)
    if not wanted:
        return list(wares)

    def misses(ware: Ware) -> tuple[bool, ...]:
        name, aliases = fold(ware.name), [fold(alias) for alias in ware.aliases]
        said = [fold(word) for word in f"{ware.name} {ware.group} {ware.summary}".split()]
        return (
            wanted not in (name, *aliases),
            not name.startswith(wanted),
            wanted not in name,
            not any(wanted in alias for alias in aliases),
            not all(any(each.startswith(fold(word)) for each in said) for word in typed.split()),
        )

    return sorted((ware for ware in wares if not all(misses(ware))), key=misses)


class WaresModel(KeyedModel[str]):
    column_count = 2

    def __init__(self, parent: QObject, ruleset: Ruleset) -> None:
        super().__init__(parent)
        self.ruleset = ruleset

    def data(self, index: Index, role: int = 0) -> Any:
        ware = self.ruleset.shop.wares.get(self.keys[index.row()]) if index.isValid() else None
        if ware is None:
            return None
        if role == Qt.ItemDataRole.DisplayRole:
            price = "" if ware.price is None else self.ruleset.currency.format(ware.price)
            return price if index.column() else ware.title
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return RIGHT if index.column() else LEFT
        if role == Qt.ItemDataRole.ForegroundRole and index.column():
            return QColor(theme.colours().muted)
        return tip(ware.title) if role == Qt.ItemDataRole.ToolTipRole else None
