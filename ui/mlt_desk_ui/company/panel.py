"""The party's name, a search box and the tree of its members."""

from PySide6.QtCore import QItemSelectionModel, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from mlt_desk.procedures.building import add_henchman
from mlt_desk.procedures.departures import strike_off
from mlt_desk.procedures.goods import give_item
from mlt_desk.procedures.harm import damage, heal
from mlt_desk.rules import dotted
from mlt_desk_ui.company.model import CompanyModel
from mlt_desk_ui.company.view import CompanyView
from mlt_desk_ui.desk import Desk, DeskPanel
from mlt_desk_ui.widgets.basics import Growing, column, heading, label, styled, tip
from mlt_desk_ui.widgets.menus import passing_menu
from mlt_desk_ui.widgets.painting import fitting_serif


class CompanyPanel(DeskPanel):
    more_wanted = Signal()
    """Something that the member's menu leaves out."""

    def __init__(self, desk: Desk, foot: QWidget) -> None:
        super().__init__(desk)
        styled(self, "side")
        self.setMinimumWidth(200)
        self._name, self._premise = heading(wrap=True), label(look="muted", wrap=True, size=13)
        self._name.setMinimumWidth(1)  # Or one long word would widen the list.
        self._name.setMaximumHeight(72)
        self.search = QLineEdit(placeholderText="Find a member")
        self.search.setAccessibleName("Find a member")
        self.search.textChanged.connect(self._searched)
        self.search.returnPressed.connect(self._take_first_match)
        self._nobody = label(look="muted", wrap=True)
        self.rows = CompanyModel(self.document)
        self.view = CompanyView(desk, self.rows)
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.view.customContextMenuRequested.connect(self._menu)
        self.view.selectionModel().selectionChanged.connect(self._selected)
        self._following = False
        self._shown_selection: tuple[str, ...] = ()
        titles = column(self._name, self._premise, spacing=0)
        head = column(titles, self.search, self._nobody, margins=(15, 10, 15, 2))
        self.setLayout(
            column(head, Growing(self.view), column(foot, margins=(15, 0, 8, 8)), spacing=6)
        )
        self.document.opened.connect(self._opened)

    def _opened(self) -> None:
        self.rows.folded.clear()
        self.search.clear()

    def refresh(self) -> None:
        game = self.document.game
        self._name.setText(game.party.called)
        self._name.setToolTip(tip(game.party.called))
        self._fit_name()
        premise = game.ruleset.premise
        self._premise.setText(
            dotted(premise.name, premise.badge.replace(" ", "\N{NO-BREAK SPACE}"))
        )
        self._following = True
        self._unfold_selection()
        self.rows.refresh()
        self._show_selection()
        self._following = False
        self.view.viewport().update()
        self._nobody.setText("No one is called that." if self.rows.search else "No members yet.")
        self._nobody.setVisible(not self.rows.keys)

    def _fit_name(self) -> None:
        self._name.setFont(fitting_serif(self._name.text(), self.width() - 30, (21, 19, 17, 16)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_name()
        if event.size().height() < event.oldSize().height():
            # Once the rows have been wrapped to the new width.
            QTimer.singleShot(0, self, lambda: self.view.scrollTo(self.view.currentIndex()))

    def _unfold_selection(self) -> None:
        member = self.document.member
        if member and self.document.selection != self._shown_selection:
            self.rows.folded -= {leader.id for leader in self.document.game.leaders(member)}

    def _show_selection(self) -> None:
        selection, model = self.document.selection, self.view.selectionModel()
        wanted = [key for key in selection if key in self.rows.depths]
        if set(wanted) != set(self._in_view()):
            ranges = self.rows.rows_of(set(wanted))
            model.select(ranges, QItemSelectionModel.SelectionFlag.ClearAndSelect)
            if wanted and selection != self._shown_selection:
                first = self.rows.index(self.rows.keys.index(wanted[0]), 0)
                model.setCurrentIndex(first, QItemSelectionModel.SelectionFlag.NoUpdate)
        self._shown_selection = selection

    def _in_view(self) -> list[str]:
        return self.rows.keys_in(self.view.selectionModel().selection())

    def _selected(self) -> None:
        if not self._following and (chosen := self._in_view()):
            self.document.reselect(chosen)

    def step(self, by: int) -> None:
        """Select the next member, or the one before."""
        keys, member = self.rows.keys, self.document.member
        if keys:
            place = keys.index(member.id) + by if member and member.id in keys else 0
            self.document.select([keys[place % len(keys)]])

    def find_member(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _searched(self, text: str) -> None:
        self.rows.search = text.strip()
        if self.document.is_open:
            self.refresh()

    def _take_first_match(self) -> None:
        game = self.document.game
        found = [key for key in self.rows.keys if self.rows.matches(game, game.member(key))]
        if found:
            self.search.clear()
            self.document.select(found[:1])
            self.view.setFocus()

    def _menu(self, point: QPoint) -> None:
        menu = passing_menu(self)
        self.fill_menu(menu)
        menu.popup(self.view.viewport().mapToGlobal(point))

    def fill_menu(self, menu: QMenu) -> None:
        """What is commonly done to a member. The finder has the rest."""
        desk, who = self.desk, self.document.selection
        theirs = (each for each in desk.possible(who) if desk.can_run(each, who, only_theirs=True))
        possible = {each.id: each for each in theirs}
        for_followers = [each.procedure for each in desk.placed("followers")]
        for group in ((add_henchman, give_item), (damage, heal), (*for_followers, strike_off)):
            menu.addSeparator()
            for wanted in group:
                if wanted.id in possible:
                    desk.add_entry(menu, possible[wanted.id], who)
        menu.addSeparator()
        menu.addAction("Anything else…", self.more_wanted.emit)
