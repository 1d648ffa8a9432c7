"""The company's tree, flattened to rows with a depth."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QMimeData, QModelIndex, Qt

from mlt_desk.rules import Game, Member, dotted, fold
from mlt_desk_ui.document import Document
from mlt_desk_ui.widgets import dragging
from mlt_desk_ui.widgets.basics import tip
from mlt_desk_ui.widgets.keyed import Index, KeyedModel

_FLAGS = (
    Qt.ItemFlag.ItemIsEnabled
    | Qt.ItemFlag.ItemIsSelectable
    | Qt.ItemFlag.ItemIsDragEnabled
    | Qt.ItemFlag.ItemNeverHasChildren
)


def shown_name(game: Game, member: Member) -> str:
    """PCs who have no names yet are told apart by their players, or their seats."""
    if member.name or member.role != "pc":
        return member.called
    seat = [each.id for each in game.members if each.role == "pc"].index(member.id) + 1
    return f"{member.player or f'Player {seat}'}’s {game.ruleset.roles['pc'][0]}"


class CompanyModel(KeyedModel[str]):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self.game: Game | None = None
        """The state that the rows were made from."""
        self.depths: dict[str, int] = {}
        self.folded: set[str] = set()
        self.search = ""
        self._made_from: object = None

    def refresh(self) -> None:
        game = self._document.game
        shape = [(m.id, m.leader) for m in game.party.members if m.standing == "active"]
        # Only a search depends on more than who follows whom.
        searched = (self.search, game) if self.search else None
        made_from = (shape, searched, set(self.folded))
        if made_from == self._made_from:
            self.game = game
            return
        self._made_from = made_from
        depths: dict[str, int] = {}
        for head in game.heads():
            self._add(game, head, 0, depths)
        # Rows leave while the old state can still answer for them, and arrive with the new.
        self.set_keys([key for key in self.keys if key in depths])
        self.game, self.depths = game, depths
        self.set_keys(list(depths))

    def _add(self, game: Game, member: Member, depth: int, depths: dict[str, int]) -> None:
        """A search shows its matches, under their leaders."""
        before = len(depths)
        depths[member.id] = depth
        if self.search or member.id not in self.folded:
            for follower in game.followers(member.id):
                self._add(game, follower, depth + 1, depths)
        if self.search and len(depths) == before + 1 and not self.matches(game, member):
            del depths[member.id]

    def matches(self, game: Game, member: Member) -> bool:
        words = (member.name, member.player, game.own_sheet(member).kind)
        return any(fold(self.search) in fold(each) for each in words)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _FLAGS if index.isValid() else Qt.ItemFlag.NoItemFlags

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid() or self.game is None:
            return None
        member = self.game.member(self.keys[index.row()])
        if role == Qt.ItemDataRole.DisplayRole:
            return shown_name(self.game, member)
        if role not in (Qt.ItemDataRole.ToolTipRole, Qt.ItemDataRole.AccessibleDescriptionRole):
            return None
        sheet, leader = self.game.sheet(member.id), self.game.leader(member)
        lines = [
            dotted(member.called, sheet.title, f"follows {leader.called}" if leader else ""),
            *(f"! {problem.text}" for problem in sheet.problems),
            *(f"To do: {todo.text}" for todo in sheet.todo),
        ]
        text = "\n".join(lines)
        return tip(text) if role == Qt.ItemDataRole.ToolTipRole else text

    def supportedDragActions(self) -> Qt.DropAction:
        return Qt.DropAction.CopyAction

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        return dragging.packed(dragging.MEMBERS, [self.keys[index.row()] for index in indexes])
