"""The pencil sheets as rows and columns, with what has been typed over them."""

from collections import Counter, defaultdict
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt

from mlt_desk.printing.selection import by_packet, in_order
from mlt_desk.procedures.record import AFTER_THE_GAME, GEAR, Entered, enter_sheet
from mlt_desk.reading.gear import GearReader
from mlt_desk.rules import Draft, Game, Member, Party, Pencil, PencilFigure
from mlt_desk.text import capital
from mlt_desk_ui.widgets.basics import tip
from mlt_desk_ui.widgets.keyed import Index

_ROOT = QModelIndex()
_Column = tuple[str, int]
"""A heading, and which of a member's figures under it: arrows, and then sling stones."""


class SheetCell(NamedTuple):
    text: str = ""
    aside: str = ""
    under: str = ""
    """In small letters: what it was, or how the gear was read."""
    changed: bool = False
    fault: str = ""


class _Trial(NamedTuple):
    game: Game
    entered: Entered


def in_packet_order(game: Game) -> list[Member]:
    """As the pages come off the printer: the owner, the henchmen, and then the rest."""
    return [
        member
        for owner, packet in by_packet(game, in_order(game)).items()
        for member in sorted(packet, key=lambda each: (each.id != owner, not each.is_character))
    ]


class SheetsModel(QAbstractTableModel):
    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game, self.members = game, in_packet_order(game)
        self._reader = GearReader(game.ruleset, game.party.readings)
        self._columns: list[_Column] = []
        self._figures = [self._placed_figures(member) for member in self.members]
        self._typed: dict[int, dict[str, str]] = {}
        self._trials: dict[int, _Trial] = {}
        self.headings = ["Member", *(name for name, _ in self._columns), "Gained or lost"]

    def _placed_figures(self, member: Member) -> dict[_Column, PencilFigure]:
        """A column that is new goes after the member's last one."""
        placed, place = {}, 0
        seen: Counter[str] = Counter()
        for figure in Pencil.of(self.game).figures(self.game, member):
            if not figure.minor:
                heading = figure.column or figure.label
                column = (heading, seen[heading])
                seen[heading] += 1
                if column not in self._columns:
                    self._columns.insert(place, column)
                place, placed[column] = self._columns.index(column) + 1, figure
        return placed

    # What has been typed

    def _figure(self, index: Index) -> PencilFigure | None:
        inner = 0 < index.column() <= len(self._columns)
        return self._figures[index.row()].get(self._columns[index.column() - 1]) if inner else None

    def key(self, index: Index) -> str:
        """Of the cell's entry. Empty where nothing can be typed."""
        if figure := self._figure(index):
            return figure.key
        return GEAR if index.column() == len(self.headings) - 1 else ""

    def typed(self, index: Index) -> str:
        return self._typed.get(index.row(), {}).get(self.key(index), "")

    def cell(self, index: Index) -> SheetCell:
        member_id, figure = self.members[index.row()].id, self._figure(index)
        typed, trial = self.typed(index), self._trials.get(index.row())
        if trial and (fault := trial.entered.faults.get(self.key(index))):
            return SheetCell(typed, under="check this", fault=fault)
        if figure is None:
            read = "; ".join(trial.entered.gear) if trial and typed else ""
            return SheetCell(typed, under=read, changed=bool(typed))
        was, game = figure.text(self.game, member_id), trial.game if trial else self.game
        now = figure.text(game, member_id)
        under = f"was {was}" if now != was else ""
        return SheetCell(now, figure.aside(game, member_id), under, now != was)

    @property
    def has_entries(self) -> bool:
        return bool(self._trials)

    @property
    def changed_count(self) -> int:
        return sum(bool(trial.entered.changes) for trial in self._trials.values())

    def faulty_cells(self) -> list[QModelIndex]:
        rows = sorted(row for row, trial in self._trials.items() if trial.entered.faults)
        cells = (self.index(row, at) for row in rows for at in range(len(self.headings)))
        return [index for index in cells if self.cell(index).fault]

    def recorded(self) -> tuple[Party, dict[str, str]]:
        """With, for each member who changed, how."""
        draft, said = Draft(self.game, why=AFTER_THE_GAME), defaultdict[str, list[str]](list)
        for row in sorted(self._typed):
            member_id, entries = self.members[row].id, self._typed[row]
            if not self.game.party.handout:
                said[member_id] += enter_sheet(draft, member_id, entries, self._reader).changes
                continue
            # An edit apiece, so that the GM can take the wounds and leave the gold.
            for key in (*(each.key for each in self._figures[row].values()), GEAR):
                entry = {key: entries.get(key, "")}
                said[member_id] += enter_sheet(draft, member_id, entry, self._reader).changes
                draft = Draft(Game(draft.finish(), draft), why=AFTER_THE_GAME)
        said |= {each.id: ["joins"] for each in draft.members if each.id not in self.game}
        return draft.finish(), {key: capital("; ".join(it)) for key, it in said.items() if it}

    # For Qt

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.members)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Horizontal and role == Qt.ItemDataRole.DisplayRole:
            return self.headings[section]
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        return flags | Qt.ItemFlag.ItemIsEditable if index.isValid() and self.key(index) else flags

    def data(self, index: Index, role: int = 0) -> Any:
        roles, name = Qt.ItemDataRole, self.members[index.row()].called
        if role not in (
            roles.DisplayRole,
            roles.EditRole,
            roles.ToolTipRole,
            roles.AccessibleTextRole,
        ):
            return None
        cell = self.cell(index) if index.column() else SheetCell(name)
        if role == roles.EditRole:
            return self.typed(index) or cell.text
        if role == roles.ToolTipRole:
            return tip(cell.fault or cell.under)
        shown = f"{cell.text} {cell.aside}".strip()
        if role == roles.AccessibleTextRole and index.column():
            return f"{name}, {self.headings[index.column()]}: {shown} {cell.fault or cell.under}"
        return shown

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        row, key = index.row(), self.key(index)
        if not key:
            return False
        entries = {**self._typed.pop(row, {}), key: str(value).strip()}
        self._trials.pop(row, None)
        if any(entries.values()):
            draft = Draft(self.game)
            self._typed[row] = entries
            entered = enter_sheet(draft, self.members[row].id, entries, self._reader)
            self._trials[row] = _Trial(draft, entered)
        self.dataChanged.emit(self.index(row, 0), self.index(row, len(self.headings) - 1))
        return True
