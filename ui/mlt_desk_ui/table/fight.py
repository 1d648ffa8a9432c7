"""The strip above the company during a fight: the round, the turn and the order."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QListView, QMenu, QWidget

from mlt_desk.procedures.fight.blows import hit_opponent
from mlt_desk.procedures.fight.ending import end_fight
from mlt_desk.procedures.fight.order import (
    join_fight,
    leave_fight,
    next_round,
    next_turn,
    roll_initiative,
    set_initiative,
)
from mlt_desk_ui import theme
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.forms.editor import LineEdit
from mlt_desk_ui.table.order import SCROLL_BAR, OrderModel, OrderView
from mlt_desk_ui.widgets.basics import Growing, button, row, tip
from mlt_desk_ui.widgets.menus import menu_button

_NEXT_TURN = "Ctrl+T"


class FightStrip(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._moment: tuple[int, int] | None = None
        self._begun = False
        self._turn_moved = QTimer(self, singleShot=True, interval=0)
        self._turn_moved.timeout.connect(self._follow_the_turn)
        self.order = OrderModel(self, desk.document.game)
        self.view = OrderView(desk, self.order)
        self.next = button("Next turn", partial(desk.run, next_turn), "primary")
        self.next.setShortcut(_NEXT_TURN)
        keys = self.next.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        self.next.setToolTip(f"Move on to whoever acts next ({keys})")
        self.round = menu_button("", self._fill_menu)
        self.round.setFont(theme.serif(17))
        self.round.setToolTip(tip("The next round, who joins or leaves, and the end of the fight"))
        self.opponent = LineEdit()
        """The panel puts it beside the clock."""
        self.opponent.setPlaceholderText("Add an opponent: Chief 14 hp +1")
        self.opponent.setAccessibleName(
            "Add an opponent, with any hit points and modifier to initiative"
        )
        self.opponent.setFixedWidth(250)
        self.opponent.returnPressed.connect(self._add_opponent)
        buttons = row(self.round, self.next, spacing=6, margins=(0, 0, 0, SCROLL_BAR))
        self.setLayout(row(buttons, Growing(self.view), spacing=10))

    def refresh(self) -> None:
        game = self._desk.document.game
        self.setVisible(game.fight is not None)
        self.opponent.setVisible(game.fight is not None)
        self.order.show(game)
        moment = (game.fight.round, game.fight.turn) if game.fight else None
        if moment and self._begun and self.isVisible() and moment > (self._moment or (0, 0)):
            self._turn_moved.start()
        self._begun = True
        if moment and moment != self._moment:
            self.round.setText(f"Round {moment[0]:,}")
            acting = self.order.index(moment[1], 0)
            self.view.setCurrentIndex(acting)
            self.view.scrollTo(acting, QListView.ScrollHint.PositionAtCenter)
        self._moment = moment

    def _follow_the_turn(self) -> None:
        """Whoever comes to act is selected, so that their rolls are at hand."""
        document = self._desk.document
        fight = document.game.fight if document.is_open else None
        key = fight.order[fight.turn].member if fight and fight.turn < len(fight.order) else ""
        if key and not document.game.member(key).band:
            document.select([key] if key in document.game else document.selection)

    def _add_opponent(self) -> None:
        if self._desk.run(join_fight, (), {"opponents": self.opponent.text()}):
            self.opponent.clear()

    def _fill_menu(self, menu: QMenu) -> None:
        run, ask = self._desk.run, self._desk.ask
        menu.addAction("&Next round", partial(run, next_round))
        menu.addAction("Next round, with the table’s &dice…", partial(ask, next_round))
        menu.addAction("&Roll this round again…", partial(ask, roll_initiative))
        menu.addSeparator()
        menu.addAction("&Add opponents or members…", partial(ask, join_fight))
        menu.addAction("Da&mage an opponent…", partial(ask, hit_opponent))
        menu.addAction("&Type a count…", partial(ask, set_initiative))
        menu.addAction("Take someone &out…", partial(ask, leave_fight))
        menu.addSeparator()
        menu.addAction("&End the fight", partial(run, end_fight))
