"""The baggage train: loads, who rides what, the column's pace and its supplies."""

from PySide6.QtWidgets import QCheckBox

from mlt_desk.rules import (
    CARRIERS,
    Cell,
    Game,
    Joined,
    Member,
    Number,
    Part,
    Stat,
    Supply,
    Tile,
    counted,
    member_names,
    plain,
)
from mlt_desk.rules.column import column as march_of
from mlt_desk.text import listed
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.members.columns import NAME, MemberColumn, sheet_column
from mlt_desk_ui.members.table import MemberTable, flat
from mlt_desk_ui.procedures.buttons import ProcedureButtons
from mlt_desk_ui.views.figures import FigureStrip
from mlt_desk_ui.views.pages import TotalsPage
from mlt_desk_ui.widgets.basics import Growing, column, label, row, say, title_label

_SUPPLY_WIDTH = 112
_MOST_HOLDERS = 4


def _limit(game: Game, member: Member) -> Number:
    """The most that the member can carry without slowing further; 0 where there is no limit."""
    carrying = game.sheet(member.id).carrying
    if not carrying or not carrying.bands:
        return 0
    limits = [band.limit for band in carrying.bands]
    return next((limit for limit in limits if carrying.load <= limit), limits[-1])


def _load(game: Game, member: Member) -> Cell:
    load, limit = game.sheet(member.id).cell("load"), _limit(game, member)
    return Joined((load, plain(limit)), " of ") if limit else load


def _fullness(game: Game, member: Member) -> float | None:
    carrying, limit = game.sheet(member.id).carrying, _limit(game, member)
    return float(carrying.load / limit) if carrying and limit else None


def _riding(game: Game, member: Member) -> Cell:
    if member.aboard:
        verb = "Draws" if member.role in CARRIERS else "Rides"
        return f"{verb} {game.member(member.aboard).called}"
    aboard = game.passengers(member.id)
    verb = "With" if member.role == "vehicle" else "Bears"
    return f"{verb} {member_names(aboard, 2)}" if aboard else ""


def _lasts(game: Game, supply: Supply) -> Stat:
    held = sorted(supply.held.items(), key=lambda each: -each[1])
    holders = [f"{game.member(key).called} ({days:,})" for key, days in held[:_MOST_HOLDERS]]
    if rest := held[_MOST_HOLDERS:]:
        holders.append(f"{counted(len(rest), 'other')} ({sum(days for _, days in rest):,})")
    reason = f"{counted(sum(supply.held.values()), 'ration')}, at {supply.daily:,} a day"
    return Stat(
        supply.name,
        f"{supply.name} for the column",
        (Part(reason if supply.daily else "In store", supply.days),),
        lambda days: counted(int(days), "day"),
        note=f"Held by {listed(holders)}." if holders else "",
        overridable=False,
        tally=True,
    )


class BaggagePage(TotalsPage):
    key = "baggage"

    @staticmethod
    def chip(desk: Desk) -> str:
        game = desk.document.game
        own_buttons = (button for each in game.ruleset.procedures() for button in each.buttons)
        in_use = any(game.sheet(member.id).carrying for member in game.heads()) or any(
            button.place == "baggage" for button in own_buttons
        )
        return "Baggage train" if in_use else ""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._slowest: set[str] = set()
        self._all: dict[str, int] = {}
        self._train: dict[str, int] = {}
        self.pace, self.slowest = title_label(), label(look="muted", wrap=True)
        self.train_only = QCheckBox("Only animals and vehicles")
        self.train_only.toggled.connect(self.refresh)
        self.supplies = FigureStrip(desk, cell=_SUPPLY_WIDTH - 8)
        self.table = MemberTable(desk, "Loads and speeds")
        self.buttons = ProcedureButtons(desk)
        top = row(
            Growing(column(self.pace, self.slowest, self.train_only, spacing=2)), self.supplies
        )
        self.setLayout(column(top, Growing(self.table), self.buttons, spacing=10))

    def refresh(self) -> None:
        game = self.game
        self.keep_surveyed()
        columns = [
            NAME,
            MemberColumn("riding", "Riding", _riding, wide=1),
            MemberColumn(
                "load",
                f"{game.ruleset.weight_unit.capitalize()} at this speed",
                _load,
                fullness=_fullness,
            ),
            sheet_column("speed", "Speed")._replace(alarm=lambda _, m: m.id in self._slowest),
        ]
        self.table.show_members(columns, self._train if self.train_only.isChecked() else self._all)
        self.buttons.offer("baggage", self.document.selection)

    def survey(self, game: Game) -> None:
        march = march_of(game)
        slowest = march.slowest if march else []
        self._slowest = {member.id for member in slowest}
        self.pace.setText(f"The column {march.pace(game)}" if march else "No one is on the march")
        say(self.slowest, f"Slowest: {member_names(slowest, 4)}." if slowest else "")
        # Those who hold the column back come first, then the train, and those at base last.
        order = sorted(
            game.members,
            key=lambda m: (m.at_base, m.id not in self._slowest, m.role not in CARRIERS),
        )
        self._all, self._train = flat(order), flat(m for m in order if m.role in CARRIERS)
        tiles = [Tile(each.name, _lasts(game, each)) for each in game.ruleset.supplies(game)]
        self.supplies.show_tiles("", tiles)
        self.supplies.setFixedWidth(_SUPPLY_WIDTH * len(tiles))
        self.supplies.setVisible(bool(tiles))
