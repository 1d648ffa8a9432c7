"""The Table tab during a fight: both sides, what is due, the journal and whoever acts."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QMenu

from mlt_desk.procedures.fight.bands import add_foes, take_prisoner
from mlt_desk.procedures.fight.ending import end_fight
from mlt_desk.procedures.fight.order import (
    join_fight,
    leave_fight,
    next_round,
    next_turn,
    roll_initiative,
    set_initiative,
)
from mlt_desk.procedures.fight.view import FightRow, FightSide, acting_member, due_rolls, sides
from mlt_desk.rules import (
    Action,
    Game,
    Member,
    dotted,
    listed,
    plain,
    standing_count,
    takes_turns,
    usual_target,
)
from mlt_desk_ui.desk import Desk, DeskPanel
from mlt_desk_ui.table.acting import ActingPanel
from mlt_desk_ui.table.foe_line import FoeLine
from mlt_desk_ui.table.journal import JournalPane
from mlt_desk_ui.table.offers import OfferCard
from mlt_desk_ui.table.sides import SideCard
from mlt_desk_ui.widgets.basics import ElidedLabel, Growing, button, column, heading, is_enter, row
from mlt_desk_ui.widgets.menus import menu_button, passing_menu

_NEXT_TURN = "Ctrl+T"
_ROOM_BELOW_FOES = 190


class FightPage(DeskPanel):
    """The selection is who acts, and follows the turn. A click on the other side aims them."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._moment: tuple[int, str] | None = None
        self._aims: dict[str, str] = {}
        """Targets that have been clicked, until the turn moves on. An attack stores its own."""
        self._clicked_down = ""
        """One who was already down when clicked. Any other stops being the target on falling."""
        self._pointed_id = ""
        self._rows: dict[str, FightRow] = {}
        self._turn_moved = QTimer(self, singleShot=True, interval=0)
        self._turn_moved.timeout.connect(self._follow_the_turn)

        self.round, self.count = heading(size=24), ElidedLabel(look="muted")
        self.next = button("Next", self._next, "primary")
        self.next.setShortcut(_NEXT_TURN)
        self.foe_line = FoeLine(desk, self._add_foes)
        self.foe_line.box.done.connect(self._close_foe_line)
        self.foe_line.hide()
        self.add = button("Add foes…", self._open_foe_line)
        self.end = button("End the fight…", partial(desk.ask, end_fight))
        more = menu_button("Order", self._fill_menu)
        top = row(self.round, Growing(self.count), self.next, self.add, more, self.end)

        self.ours = SideCard(desk, "The company in the fight", "accent")
        self.theirs = SideCard(desk, "The foes", "rival")
        for side in (self.ours.list, self.theirs.list):
            side.picked.connect(self._picked)
            side.chosen_to_act.connect(lambda member_id: self._choose([member_id]))
            side.menu_wanted.connect(self._row_menu)
        self.acting, self.journal = ActingPanel(desk), JournalPane(desk)
        self.acting.done.connect(self.setFocus)
        self.offer = OfferCard(desk, self._roll_offer)
        middle = column(self.theirs, self.offer, Growing(self.journal), spacing=6)
        body = row(Growing(self.ours, 9), Growing(middle, 9), Growing(self.acting, 7), spacing=10)
        self.setLayout(column(top, self.foe_line, Growing(body), spacing=6, margins=(14, 4, 14, 8)))
        self.setFocusProxy(self.ours.list)

    # Showing

    def refresh(self) -> None:
        game = self.document.game
        if game.fight is None:
            self._moment = None
            return
        found = sides(game)
        self._rows = {each.member.id: each for side in found for each in side.rows}
        self._show_turn(game, game.fight.round)
        actors = self._actors()
        target, chosen = self._target(game, actors), {member.id for member in actors}
        company = [side for side in found if not side.band]
        bands = [side for side in found if side.band]
        for card, shown, nobody in (
            (self.ours, company, "The company"),
            (self.theirs, bands, "No foes yet"),
        ):
            whole = FightSide(
                "",
                listed(side.name for side in shown),
                tuple(r for side in shown for r in side.rows),
            )
            card.show_side(
                whole.name or nobody, whole.tally, whole.rows, chosen, target.id if target else ""
            )
        self._fit_foes()
        looking = self.document.players_looking
        self.offer.show_due(due_rolls(self.document.gm_game, players_looking=looking))
        self.acting.show_actors(
            actors, target, self._pointed_id if self._pointed_id in self._rows else ""
        )
        self.foe_line.refresh()
        self.journal.refresh()

    def _show_turn(self, game: Game, number: int) -> None:
        acting = acting_member(game)
        keys = self.next.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        self.next.setText(f"{'Next' if acting or self._next_to_strike() else 'Next round'}  {keys}")
        self.next.setShortcut(_NEXT_TURN)  # A new text clears it.
        self.round.setText(f"Round {number:,}")
        count = self._rows[acting.id].initiative if acting else None
        self.count.setText(
            dotted("" if count is None else f"count {plain(count)}", f"{acting.called} to act")
            if acting
            else "All act at once. Next goes down both sides."
        )
        if (moment := (number, acting.id if acting else "")) != self._moment:
            self._moment, self._aims, self._pointed_id = moment, {}, ""
            self._turn_moved.start()

    def _actors(self) -> list[Member]:
        """The selection follows a moment after the turn, and the panel does not wait for it."""
        acting = acting_member(self.document.game)
        chosen = [self._rows[key].member for key in self.document.selection if key in self._rows]
        if acting and (self._turn_moved.isActive() or not chosen):
            return [acting]
        chosen = chosen or [each.member for each in self._rows.values()][:1]
        return [member for member in chosen if member.band == chosen[0].band]

    def _target(self, game: Game, actors: Sequence[Member]) -> Member | None:
        if not actors:
            return None
        aimed = self._rows.get(self._aims.get(actors[0].id, ""))
        meant = aimed and (aimed.standing or aimed.member.id == self._clicked_down)
        if aimed and meant and game.is_alive(aimed.member):
            return aimed.member
        return usual_target(game, actors[0])

    def _fit_foes(self) -> None:
        wanted = self.theirs.height_for_rows(max(1, self.theirs.list.rows.rowCount()))
        room = self.height() - self.round.height() - _ROOM_BELOW_FOES
        self.theirs.setFixedHeight(min(wanted, max(room, self.theirs.height_for_rows(2))))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_foes()

    def _follow_the_turn(self) -> None:
        game = self.document.game if self.document.is_open else None
        if game and self.isVisible() and (acting := acting_member(game)):
            self.document.select([acting.id])
            (self.theirs if acting.band else self.ours).list.point_to(acting.id)
        elif game and game.fight and self.isVisible():
            waiting = [key for key in self._rows if self._is_waiting(game, key)]
            if waiting:
                self._go_to(waiting[0])

    # Doing

    def _next(self) -> None:
        if waiting := self._next_to_strike():
            self._go_to(waiting)
        else:
            self.desk.run(next_turn)

    def _next_to_strike(self) -> str:
        """With no order: down the company and then the foes, past those who have had their roll."""
        game, ids = self.document.game, list(self._rows)
        if acting_member(game):
            return ""
        last = max((ids.index(member.id) for member in self._actors()), default=-1)
        return next((key for key in ids[last + 1 :] if self._is_waiting(game, key)), "")

    def _is_waiting(self, game: Game, member_id: str) -> bool:
        each = self._rows[member_id]
        return bool(each.standing) and not each.acted and takes_turns(game, each.member)

    def _go_to(self, member_id: str) -> None:
        self._choose([member_id])
        (self.theirs if self._rows[member_id].member.band else self.ours).list.point_to(member_id)

    def _roll_offer(self, action: Action, who: Sequence[str]) -> None:
        """A further attack needs no dialog once its target has been clicked."""
        game, card = self.document.game, self.acting.cards.current
        target = self._target(game, [game.member(key) for key in who[:1] if key in self._rows])
        if target and card and card.action.procedure == action.procedure:
            action = action._replace(inputs={**action.inputs, "target": target.id}, ask=False)
        self.acting.roll(action, who)

    def _picked(self, member_id: str, adding: bool) -> None:
        actors, member = self._actors(), self._rows[member_id].member
        who = [each.id for each in actors]
        if actors and member.band != actors[0].band:
            self._aim(member_id)
        elif not adding:
            self._choose([member_id])
        else:
            self._choose(
                [key for key in who if key != member_id] or who
                if member_id in who
                else [*who, member_id]
            )

    def _aim(self, member_id: str) -> None:
        self._aims |= {each.id: member_id for each in self._actors()}
        self._clicked_down = "" if self._rows[member_id].standing else member_id
        self._pointed_id = member_id
        self.refresh()

    def _choose(self, member_ids: list[str]) -> None:
        self._turn_moved.stop()
        self._pointed_id = ""
        self.document.select(member_ids)
        self.refresh()

    def _open_foe_line(self) -> None:
        self.foe_line.show()
        self.foe_line.setFocus()

    def _close_foe_line(self) -> None:
        self.setFocus()
        self.foe_line.hide()

    def _add_foes(self, typed: str) -> object:
        return self.desk.run(add_foes, (), {"foes": typed})

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, text, panel = event.key(), event.text().lower(), self.acting
        shifted = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        letters: dict[str, Callable[[], object]] = {
            " ": self._next,
            "h": panel.hit.begin,
            "d": panel.dice.begin,
            "r": partial(self.offer.take, shifted),
            "s": self.offer.pass_over,
            "f": self._open_foe_line,
            "a": lambda: self._choose([self._pointed_id]) if self._pointed_id else None,
        }
        if text in letters:
            letters[text]()
        elif text and text in "123456789" and int(text) <= panel.cards.attacks.rowCount():
            panel.cards.point_to(int(text) - 1)
            panel.attack()
        elif is_enter(event):
            panel.attack(shifted)
        elif text and text in "+-−=":
            panel.points.begin(text.strip("-−"))
        elif key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._cross_to(self.ours if key == Qt.Key.Key_Left else self.theirs)
        else:
            super().keyPressEvent(event)

    def _cross_to(self, side: SideCard) -> None:
        game, rows = self.document.game, side.list.rows
        standing = [key for key in rows.keys if standing_count(game, rows.rows[key].member)]
        marked = [key for key in standing if key == rows.target or key in rows.chosen]
        side.list.setFocus()
        if first := next(iter(marked or standing), ""):
            side.list.point_to(first)
            self._picked(first, False)

    def _fill_menu(self, menu: QMenu) -> None:
        desk, offered = self.desk, self.desk.procedures()
        menu.addAction("&Next round", partial(desk.run, next_round))
        if roll_initiative.id in offered:
            menu.addAction("Next round, with the table’s &dice…", partial(desk.ask, next_round))
            menu.addAction("&Roll this round again…", partial(desk.ask, roll_initiative))
        menu.addSeparator()
        menu.addAction("&Bring in a band, or members…", partial(desk.ask, join_fight))

    def _row_menu(self, member_id: str, point: QPoint) -> None:
        desk, each, menu = self.desk, self._rows[member_id], passing_menu(self)
        place = {"place": each.place + 1}
        menu.addAction("&Act now", partial(self._choose, [member_id]))
        if all(actor.id != member_id for actor in self._actors()):
            menu.addAction("Make the &target", partial(self._aim, member_id))
        if set_initiative.id in desk.procedures():
            count = {**place, "count": each.initiative or 0}
            menu.addAction("Type the &initiative…", partial(desk.ask, set_initiative, (), count))
        menu.addAction("Take &out of the fight", partial(desk.run, leave_fight, (), place))
        if desk.can_run(take_prisoner, [member_id]):
            menu.addAction("Take &prisoner", partial(desk.run, take_prisoner, [member_id]))
        desk.fill_menu(menu, ("play", "roll"), [member_id], only_theirs=True)
        menu.popup(point)
