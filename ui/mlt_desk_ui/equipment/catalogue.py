"""The game's wares as a list, with the best matches for a search first."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QMimeData, QModelIndex, QObject, Qt
from PySide6.QtGui import QColor

from mlt_desk.rules import Ruleset, Ware, fold, weight_text
from mlt_desk_ui import theme
from mlt_desk_ui.equipment.orders import Order
from mlt_desk_ui.widgets.basics import tip
from mlt_desk_ui.widgets.keyed import Index, KeyedModel
from mlt_desk_ui.widgets.painting import LEFT, RIGHT

NAME, FIGURE, WEIGHT, PRICE = range(4)
FIGURES_SIZE = 12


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


def plainly_meant(wares: Sequence[Ware], typed: str) -> Ware | None:
    """The ware with that very name, or the only one whose name has those words."""
    words = [fold(word) for word in typed.split()]

    def has_the_words(name: str) -> bool:
        own = [fold(word) for word in name.split()]
        return all(any(each.startswith(word) for each in own) for word in words)

    if not (wanted := fold(typed)):
        return None
    exact = [ware for ware in wares if fold(ware.name) == wanted]
    known_as = [ware for ware in wares if wanted in map(fold, ware.aliases)]
    found = exact or known_as or [ware for ware in wares if has_the_words(ware.title)]
    if known_as and not exact:
        # `axe` may be another name for one axe, but it is not plain which is wanted.
        rivals = (w for w in wares if w is not found[0] and has_the_words(w.name) and not w.tack)
        found += [ware for ware in rivals if not (ware.rare and ware.kind == found[0].kind)]
    return found[0] if len(found) == 1 else None


class WaresModel(KeyedModel[str]):
    column_count = 4

    def __init__(self, parent: QObject, ruleset: Ruleset, order: Callable[[], Order]) -> None:
        """`order` gives what a drag carries."""
        super().__init__(parent)
        self.ruleset, self._order = ruleset, order

    def cell(self, ware: Ware, column: int) -> str:
        if column == FIGURE:
            armour = ware.armour and f"{self.ruleset.own_items.armour_label} {ware.armour}"
            return ware.damage or armour.strip()
        if column == WEIGHT:
            return weight_text(ware.weight) if ware.weight else ""
        if column == PRICE:
            return (
                "" if ware.price is None else self.ruleset.currency.format(ware.price * ware.markup)
            )
        return ware.title

    def heading(self, column: int) -> str:
        return ("Item", "Combat", self.ruleset.weight_unit.capitalize(), "Price")[column]

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return RIGHT if section else LEFT
        return self.heading(section) if role == Qt.ItemDataRole.DisplayRole else None

    def data(self, index: Index, role: int = 0) -> Any:
        ware = self.ruleset.shop.wares.get(self.keys[index.row()]) if index.isValid() else None
        if ware is None:
            return None
        if role == Qt.ItemDataRole.DisplayRole:
            return self.cell(ware, index.column())
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return RIGHT if index.column() else LEFT
        if role == Qt.ItemDataRole.ForegroundRole and index.column():
            return QColor(theme.colours().muted)
        if role == Qt.ItemDataRole.FontRole and index.column():
            return theme.font(FIGURES_SIZE)
        return tip(ware.title) if role == Qt.ItemDataRole.ToolTipRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags | Qt.ItemFlag.ItemIsDragEnabled if index.isValid() else flags

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        return self._order().packed()
