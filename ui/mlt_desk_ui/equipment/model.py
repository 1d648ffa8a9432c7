"""One member's items as a tree: the four places, what is in each, and what is in the bags."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractItemModel, QMimeData, QModelIndex, QObject, Qt
from PySide6.QtGui import QColor

from mlt_desk.party import PLACES
from mlt_desk.procedures.own_items import truth_text
from mlt_desk.procedures.stowing import Spot, spot_of
from mlt_desk.rules import (
    Item,
    Member,
    Place,
    Ruleset,
    Ware,
    dotted,
    item_label,
    lowered,
    nested,
    plain,
    weight_text,
)
from mlt_desk_ui import theme
from mlt_desk_ui.widgets import dragging
from mlt_desk_ui.widgets.basics import tip
from mlt_desk_ui.widgets.keyed import ROOT, Index
from mlt_desk_ui.widgets.painting import LEFT, RIGHT

NAME, WEIGHT, WORTH = range(3)
DETAIL_ROLE = Qt.ItemDataRole.UserRole
_HINTS: dict[Place, str] = {"stored": "left somewhere safe"}


class InventoryNode(NamedTuple):
    """A place, or an item."""

    key: str
    parent: int | None
    row: int
    spot: Spot
    """Where something dropped on it goes."""
    cells: tuple[str, str, str]
    detail: str = ""
    about: str = ""
    item: Item | None = None


class InventoryModel(QAbstractItemModel):
    """An index's internal id is its node's place in `nodes`."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.member_id = ""
        self.nodes: list[InventoryNode] = []
        self._children: dict[int | None, list[int]] = {}
        self._headings = ("", "", "")

    def show_member(self, ruleset: Ruleset, member: Member) -> bool:
        """Returns whether the rows were rearranged, which loses a view's selection."""
        nodes = _nodes(ruleset, member)
        self.member_id = member.id
        headings = (" Item", f"{ruleset.weight_unit.capitalize()}  ", "Worth  ")
        if headings != self._headings:
            self._headings = headings
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, NAME, WORTH)
        rearranged = [node[:2] for node in nodes] != [node[:2] for node in self.nodes]
        if rearranged:
            self.beginResetModel()
            self.nodes, self._children = nodes, {}
            for number, node in enumerate(nodes):
                self._children.setdefault(node.parent, []).append(number)
            self.endResetModel()
        elif nodes != self.nodes:
            self.nodes = nodes
            for numbers in self._children.values():
                self.dataChanged.emit(self._at(numbers[0]), self._at(numbers[-1], WORTH))
        return rearranged

    def node(self, index: Index) -> InventoryNode:
        return self.nodes[index.internalId()]

    def index_of(self, key: str) -> QModelIndex:
        """By an item's id, or by `place_key`."""
        return next((self._at(n) for n, node in enumerate(self.nodes) if node.key == key), ROOT)

    def _at(self, number: int, column: int = NAME) -> QModelIndex:
        return self.createIndex(self.nodes[number].row, column, number)

    def _under(self, parent: Index) -> list[int]:
        if not parent.isValid():
            return self._children.get(None, [])
        return [] if parent.column() else self._children.get(parent.internalId(), [])

    def index(self, row: int, column: int, parent: Index = ROOT) -> QModelIndex:
        under = self._under(parent)
        return self._at(under[row], column) if 0 <= row < len(under) and 0 <= column < 3 else ROOT

    def parent(self, index: Index = ROOT) -> QModelIndex:  # type: ignore[override]
        above = self.node(index).parent if index.isValid() else None
        return ROOT if above is None else self._at(above)

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self._under(parent))

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self._headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return RIGHT if section else LEFT
        return self._headings[section] if role == Qt.ItemDataRole.DisplayRole else None

    def data(self, index: Index, role: int = 0) -> Any:
        if not index.isValid():
            return None
        node, roles = self.node(index), Qt.ItemDataRole
        detail = "" if index.column() else node.detail
        if role == roles.DisplayRole:
            return node.cells[index.column()]
        if role == DETAIL_ROLE:
            return detail
        if role == roles.AccessibleTextRole:
            return dotted(node.cells[index.column()], detail)
        if role == roles.ToolTipRole:
            return tip(node.about)
        if role == roles.ForegroundRole and index.column():
            return QColor(theme.colours().muted)
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsDropEnabled
        if self.node(index).item:
            flags |= Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDragEnabled
        return flags

    def item_ids(self, indexes: Sequence[Index]) -> list[str]:
        nodes = (self.node(index) for index in indexes)
        return list(dict.fromkeys(node.key for node in nodes if node.item))

    def mimeTypes(self) -> list[str]:
        return [dragging.ITEMS, dragging.WARE]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        return dragging.packed(dragging.ITEMS, [self.member_id, *self.item_ids(indexes)])


def place_key(place: Place) -> str:
    return f"place {place}"


def _nodes(ruleset: Ruleset, member: Member) -> list[InventoryNode]:
    contents: dict[Spot, list[Item]] = {}
    for item in member.items:
        contents.setdefault(spot_of(item), []).append(item)
    wares = {item.id: ruleset.ware_of(item) for item in member.items}
    weights = {item.id: wares[item.id].weight * item.quantity for item in member.items}
    for item, _ in reversed(list(nested(member.items))):
        if item.container:
            weights[item.container] += weights[item.id]
    nodes: list[InventoryNode] = []

    def add_contents(spot: Spot) -> None:
        parent = len(nodes) - 1
        for row, item in enumerate(contents.get(spot, ())):
            ware, inside = wares[item.id], Spot(container=item.id)
            own = ware.weight * item.quantity
            worth = ruleset.currency.format(ware.price * item.quantity) if ware.price else ""
            cells = (item_label(ware, item, in_full=True), weight_text(own) if own else "", worth)
            detail = _detail(ruleset, ware, item, weights[item.id] - own)
            about = "\n".join(
                filter(None, (cells[NAME], ruleset.ware_of(item.revealed()).summary, detail))
            )
            target = inside if ware.kind == "container" or inside in contents else spot
            nodes.append(InventoryNode(item.id, parent, row, target, cells, detail, about, item))
            add_contents(inside)

    for row, (place, title) in enumerate(PLACES.items()):
        items = contents.get(Spot(place), ())
        weight = sum(weights[item.id] for item in items)
        cells = (title, weight_text(weight) if weight else "", "")
        hint = _HINTS.get(place, "") if items else "nothing; drag an item here"
        nodes.append(InventoryNode(place_key(place), None, row, Spot(place), cells, hint))
        add_contents(Spot(place))
    return nodes


def _detail(ruleset: Ruleset, ware: Ware, item: Item, inside: Fraction) -> str:
    room = ware.holds and f"{weight_text(inside)} of {plain(ware.holds * item.quantity)}"
    base = ruleset.shop.wares.get(item.ware) if item.named else None
    return dotted(
        truth_text(ruleset, item),
        f"as {lowered(base.name)}" if base else "",
        ruleset.own_items.figures_text(item),
        f"{ware.uses_text(ware.left_in(item))} left" if ware.bundle > 1 else "",
        f"holds {room} {ruleset.weight_unit}" if room else "",
        " ".join(item.note.split()),
        " ".join(_gm_note(item).split()),
    )


def _gm_note(item: Item) -> str:
    return item.gm_note and f"GM only: {item.gm_note}"
