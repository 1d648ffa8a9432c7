"""The company at a glance, and the box that damages, heals and rests whoever is selected."""

from collections import Counter
from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu, QWidget

from mlt_desk.procedures.harm import damage, heal
from mlt_desk.rules import Cell, Game, Joined, Member, Procedure, Ruleset, Ware, carried, dotted
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.members.columns import NAME, MemberColumn, sheet_column
from mlt_desk_ui.members.table import MemberTable, whole_tree
from mlt_desk_ui.procedures.buttons import ProcedureButtons
from mlt_desk_ui.table.cells import StateCells, health
from mlt_desk_ui.table.points import HINT, QuickBox, change_points
from mlt_desk_ui.table.states import states
from mlt_desk_ui.widgets.basics import Growing, button, caption, column, tip


def _hit_points(game: Game, member: Member) -> Cell:
    stats = game.sheet(member.id).stats
    return Joined((stats["hp_now"], stats["hp"]), " of ")


def _is_shot(ware: Ware) -> bool:
    return ware.kind == "ammunition" or (ware.kind == "weapon" and ware.bundle > 1)


def _ammunition(game: Game, member: Member) -> str:
    shots: Counter[Ware] = Counter()
    alike: dict[str, Ware] = {}
    for item in carried(member.items):
        ware = game.ruleset.ware_of(item)
        if _is_shot(ware):
            # A sling's own bullets and a spare bag of them are one count.
            shots[alike.setdefault(ware.uses_text(1), ware)] += ware.left_in(item)
    return dotted(*(ware.uses_text(left) for ware, left in shots.items()))


def _columns(ruleset: Ruleset) -> list[MemberColumn]:
    ammunition = MemberColumn("ammunition", "Ammunition", _ammunition, wide=1, yields=2)
    return [
        NAME._replace(store=None, wide=2),
        MemberColumn(
            "hp_now",
            "Hit points",
            _hit_points,
            alarm=lambda game, member: health(game, member) <= 1 / 3 and member.damage > 0,
            fullness=health,
        ),
        *(
            sheet_column(c.key, c.heading)._replace(yields=1)
            for c in ruleset.summary_columns
            if c.protection
        ),
        MemberColumn("state", "State", lambda game, member: dotted(*states(game, member)), wide=3),
        *([ammunition] if any(map(_is_shot, ruleset.shop.wares.values())) else []),
    ]


class CompanyBoard(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.table = MemberTable(desk, "The company at the table", ("play", "roll"))
        self.table.setItemDelegate(StateCells(self.table.rows))
        self.table.installEventFilter(self)
        self.amount = QuickBox(
            HINT, "5, +5, =5", lambda typed: change_points(desk, self._living, typed)
        )
        self.amount.setFixedWidth(84)
        self.amount.done.connect(self.table.setFocus)
        self.damage = button("Damage", lambda: self._apply(damage, ""), "primary")
        self.heal = button("Heal", lambda: self._apply(heal, "+"))
        points = (self.amount, self.damage, self.heal)
        self.buttons = ProcedureButtons(
            desk, after=points, more=self._fill_menu, for_selected=False
        )
        self.setLayout(column(Growing(self.table), self.buttons))

    @property
    def _who(self) -> list[str]:
        return self.table.chosen

    @property
    def _living(self) -> list[str]:
        game = self._desk.document.gm_game
        return [key for key in self._who if game.is_alive(game.member(key))] or self._who

    def refresh(self) -> None:
        game = self._desk.document.game
        self.table.show_members(_columns(game.ruleset), whole_tree(game))
        for widget, common in ((self.damage, damage), (self.heal, heal)):
            procedure = self._desk.procedure(common)
            widget.setEnabled(self._desk.can_run(procedure, self._who))
            widget.setToolTip(tip(procedure.summary))
        self.buttons.offer("table", self._who)
        self.damage.setText(f"Damage all {len(self._who):,}" if len(self._who) > 1 else "Damage")

    def _fill_menu(self, menu: QMenu) -> None:
        self._desk.fill_menu(menu, ("play", "roll"), self._who)
        if (member := self._desk.document.member) is None:
            return
        menu.addSeparator()
        for item in carried(member.items):
            ware = self._desk.document.game.ruleset.ware_of(item)
            if ware.kind == "ammunition":
                words = caption(f"Spend a shot: {ware.name}")
                menu.addAction(words, partial(self._spend, member, item.id))

    def _spend(self, member: Member, item_id: str) -> None:
        self._desk.document.edit(
            "Spend a shot", lambda draft: draft.holdings.use_up(member.id, item_id, 1)
        )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A number typed over the list goes to the box."""
        typed = event.text() if isinstance(event, QKeyEvent) else ""
        if event.type() == QEvent.Type.KeyPress and typed and typed in "0123456789+-=":
            self.amount.begin(typed)
            return True
        return False

    def _apply(self, common: Procedure, sign: str) -> None:
        """With no number typed, the dialog opens, with all the game's options."""
        if not (typed := self.amount.text().strip().lstrip("+-−=")):
            self._desk.ask(common, self._living)
        elif change_points(self._desk, self._living, sign + typed):
            self.amount.clear()
            self.table.setFocus()
