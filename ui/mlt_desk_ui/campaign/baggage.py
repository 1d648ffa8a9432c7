"""The baggage train: loads, who rides what, the column's pace and its supplies."""

from PySide6.QtWidgets import QCheckBox

from mlt_desk.procedures.column import CARRIERS
from mlt_desk.procedures.column import column as march_of
from mlt_desk.procedures.inputs import names
from mlt_desk.rules import Cell, Game, Joined, Member, Tile, counted, plain
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.retinue.buttons import ProcedureButtons
from mlt_desk_ui.retinue.columns import NAME, Column, sheet_column
from mlt_desk_ui.retinue.pages import Page, title_label
from mlt_desk_ui.retinue.table import MemberTable, flat
from mlt_desk_ui.widgets.basics import column, label, row, say
from mlt_desk_ui.widgets.figures import FigureRow


def _load(game: Game, member: Member) -> Cell:
    sheet = game.sheet(member.id)
    if sheet.carrying and sheet.carrying.bands:
        return Joined((sheet.cell("load"), plain(sheet.carrying.bands[-1].limit)), " of ")
    return sheet.cell("load")


def _fullness(game: Game, member: Member) -> float | None:
    carrying = game.sheet(member.id).carrying
    limit = carrying.bands[-1].limit if carrying and carrying.bands else 0
    return float(carrying.load / limit) if carrying and limit else None


def _riding(game: Game, member: Member) -> Cell:
    if member.aboard:
        verb = "Draws" if member.role in CARRIERS else "Rides"
        return f"{verb} {game.member(member.aboard).called}"
    aboard = game.passengers(member.id)
    return f"With {names(aboard, 2)}" if aboard else ""


class BaggagePage(Page):
    key = "baggage"

    @staticmethod
    def chip(desk: Desk) -> str:
        return "Baggage train" if desk.document.game.ruleset.weight_unit else ""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._shown: Game | None = None
        self._slowest: set[str] = set()
        self._order: list[Member] = []
        self.pace, self.slowest = title_label(), label(look="muted", wrap=True)
        self.train_only = QCheckBox("Only animals and vehicles")
        self.train_only.toggled.connect(self.refresh)
        self.supplies = FigureRow(desk, cell=110)
        self.table = MemberTable(desk, "Loads and speeds")
        self.buttons = ProcedureButtons(desk)
        below = row(self.slowest, self.train_only)
        below.setStretch(0, 1)
        below.insertStretch(1, 0)
        parts = (column(self.pace, below, spacing=0), self.supplies, self.table, self.buttons)
        self.setLayout(layout := column(*parts, spacing=10))
        layout.setStretch(2, 1)

    def refresh(self) -> None:
        game = self.game
        if game is not self._shown:
            self._shown = game
            self._show_march(game)
        columns = [
            NAME,
            Column("riding", "Riding", _riding, wide=True),
            Column("load", f"Load, in {game.ruleset.weight_unit}", _load, fullness=_fullness),
            sheet_column("speed", "Speed")._replace(alarm=lambda _, m: m.id in self._slowest),
        ]
        listed = (m for m in self._order if m.role in CARRIERS or not self.train_only.isChecked())
        self.table.show_members(columns, flat(listed))
        member = self.document.member
        ride = "dismount" if member and member.aboard else "ride"
        base = "rejoin" if member and member.at_base else "leave-at-base"
        self.buttons.offer(("repack", ride, base, "give-item"), self.document.selection, "repack")

    def _show_march(self, game: Game) -> None:
        march = march_of(game)
        slowest = march.slowest if march else []
        self._slowest = {member.id for member in slowest}
        self.pace.setText(f"The column {march.pace(game)}" if march else "No one is on the march")
        say(self.slowest, f"Slowest: {names(slowest, 4)}." if slowest else "")
        tiles = [Tile(s.name, counted(s.days, "day")) for s in game.ruleset.supplies(game)]
        self.supplies.show_tiles("", tiles)
        self.supplies.setVisible(bool(tiles))
        # Those who hold the column back come first, then the train, and those at base last.
        self._order = sorted(
            game.members,
            key=lambda m: (m.at_base, m.id not in self._slowest, m.role not in CARRIERS),
        )
