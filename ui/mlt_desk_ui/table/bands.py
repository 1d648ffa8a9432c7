"""Foes and NPCs outside a fight: preparing bands, and what can be done with them."""

from typing import Any

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu

from mlt_desk.party import Combatant
from mlt_desk.procedures.departures import strike_off
from mlt_desk.procedures.fight.bands import (
    add_foes,
    add_npc,
    change_band,
    hire_foe,
    remove_band,
    rename_band,
    take_prisoner,
)
from mlt_desk.procedures.fight.order import start_fight
from mlt_desk.procedures.fight.view import FightSide, fight_row
from mlt_desk.rules import Combat, Member
from mlt_desk_ui import theme
from mlt_desk_ui.desk import Desk, DeskPanel
from mlt_desk_ui.table.entries import rolls_to_offer
from mlt_desk_ui.table.foe_line import FoeLine
from mlt_desk_ui.table.points import HINT, QuickBox, change_points
from mlt_desk_ui.table.rolls import RollsView
from mlt_desk_ui.table.sides import SideCard
from mlt_desk_ui.views.pages import empty_card
from mlt_desk_ui.widgets.basics import ElidedLabel, Growing, button, column, frame, row, title_label
from mlt_desk_ui.widgets.grid import PickTable
from mlt_desk_ui.widgets.keyed import Index, KeyedModel
from mlt_desk_ui.widgets.menus import menu_button, passing_menu

_NEW_BAND = ""


class BandsModel(KeyedModel[str]):
    def data(self, index: Index, role: int = 0) -> Any:
        if index.isValid() and role == Qt.ItemDataRole.DisplayRole:
            return self.keys[index.row()] or "+ A new band"
        return None


class BandsPage(DeskPanel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.band = _NEW_BAND
        self._showing = False
        self.bands = BandsModel(self)
        self.list = PickTable("Bands", self.bands)
        self.list.horizontalHeader().hide()
        self.list.horizontalHeader().setStretchLastSection(True)
        self.list.setMinimumWidth(100)
        self.list.setMaximumWidth(210)
        self.list.selectionModel().currentRowChanged.connect(self._band_picked)
        self.foe_line = FoeLine(desk, self._add_foes)
        self.npc = button("Add an NPC…", lambda: desk.ask(add_npc, (), {"band": self.band}))
        self.side = SideCard(desk, "The band", "rival")
        self.side.list.picked.connect(self._picked)
        self.side.list.chosen_to_act.connect(self._edit)
        self.side.list.menu_wanted.connect(self._row_menu)
        self._empty = empty_card(
            "A new band",
            "Type foes in the line above, or add an NPC with a retinue. They stay in the party’s "
            "file until you need them, and the players see nothing of them.",
        )
        self.fight = button(
            "Fight them…", lambda: desk.ask(start_fight, (), {"band": self.band}), "primary"
        )
        self.print = button(
            "Print…", lambda: desk.bands_to_print.emit([each.id for each in self._members])
        )
        self._buttons = frame(
            row(
                self.fight,
                self.print,
                button(
                    "Rename…",
                    lambda: desk.ask(rename_band, (), {"band": self.band, "name": self.band}),
                ),
                button("Remove", lambda: desk.run(remove_band, (), {"band": self.band})),
                None,
                spacing=6,
            )
        )
        self._name, self._about = title_label(size=20), ElidedLabel(look="muted")
        self._about.setFont(theme.font(13))
        self.rolls = RollsView(desk)
        self.points = QuickBox(
            "Hit points", HINT, lambda typed: change_points(desk, self._who, typed)
        )
        self.points.setFont(theme.font(12))
        title = row(
            Growing(self._name),
            button("Edit", self._edit, "flat"),
            menu_button("More", self._fill_menu, "flat"),
            spacing=0,
        )
        self._foe = frame(
            column(column(title, self._about, spacing=0), Growing(self.rolls), self.points)
        )
        self._foe.setMinimumWidth(260)
        adding = row(Growing(self.foe_line), column(self.npc, None))
        middle = column(Growing(self.side), Growing(self._empty), self._buttons)
        body = row(self.list, Growing(middle, 3), Growing(self._foe, 2), spacing=12)
        self.setLayout(column(adding, Growing(body)))
        self.setFocusProxy(self.foe_line)

    @property
    def _members(self) -> list[Member]:
        return list(self.document.game.bands.get(self.band, ()))

    @property
    def _who(self) -> list[str]:
        ids = [member.id for member in self._members]
        return [key for key in self.document.selection if key in ids] or ids[:1]

    def refresh(self) -> None:
        game, member = self.document.game, self.document.member
        known = set(self.bands.keys)
        if arrived := [name for name in game.bands if name not in known]:
            self.band = member.band if member and member.band in arrived else arrived[-1]
        elif self.band not in game.bands:
            self.band = _NEW_BAND
        self._showing = True
        self.bands.set_keys([*game.bands, _NEW_BAND])
        self.list.selectRow(self.bands.keys.index(self.band))
        self._showing = False
        rows = tuple(
            fight_row(game, Combatant(member=m.id, started=m.count)) for m in self._members
        )
        self.side.show_side(self.band, FightSide("", "", rows).tally, rows, self._who)
        for part in (self.side, self._buttons, self._foe):
            part.setVisible(bool(rows))
        self._empty.setVisible(not rows)
        self.foe_line.refresh()
        if rows:
            foe = game.member(self._who[0])
            self._name.setText(foe.called)
            self._about.setText(Combat.of(game).row_detail(game, foe))
            self.rolls.show_rolls(foe.id, rolls_to_offer(self.desk, foe))

    def _band_picked(self, index: Index) -> None:
        if index.isValid() and not self._showing:
            self.band = self.bands.keys[index.row()]
            self.refresh()

    def _picked(self, member_id: str, adding: bool) -> None:
        self.document.select(
            list(dict.fromkeys([*self._who, member_id])) if adding else [member_id]
        )

    def _add_foes(self, typed: str) -> object:
        """The list shows who came, and a message would cover the buttons under it."""
        return self.desk.run(add_foes, (), {"foes": typed, "band": self.band}, announce=False)

    def _edit(self) -> None:
        self.document.select(self._who[:1])
        self.desk.place_wanted.emit("character")

    def _fill_menu(self, menu: QMenu) -> None:
        desk, who = self.desk, self._who
        for common in (change_band, take_prisoner, hire_foe, strike_off):
            if desk.can_run(procedure := desk.procedure(common), who):
                desk.add_entry(menu, procedure, who)
        desk.fill_menu(menu, ("play",), who, only_theirs=True)

    def _row_menu(self, member_id: str, point: QPoint) -> None:
        if member_id not in self._who:
            self.document.select([member_id])
        menu = passing_menu(self)
        menu.addAction("&Edit", self._edit)
        self._fill_menu(menu)
        menu.popup(point)
