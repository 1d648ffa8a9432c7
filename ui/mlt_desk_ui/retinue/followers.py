"""The table of a leader's followers, or of the whole company."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox, QMenu

from mlt_desk.procedures.building import add_henchman, recruit
from mlt_desk.rules import Game, Member, Option, PickOne, Procedure, TextField, counted
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.forms.editor import ComboBox
from mlt_desk_ui.forms.field_dialog import FieldDialog
from mlt_desk_ui.members.columns import NAME, PURSE, SAFE, MemberColumn, column_sets
from mlt_desk_ui.members.leader import leader_in_view, leader_tiles
from mlt_desk_ui.members.table import MemberTable, tree, whole_tree
from mlt_desk_ui.procedures.buttons import ProcedureButtons
from mlt_desk_ui.views.figures import FigureStrip
from mlt_desk_ui.views.pages import TabPage, empty_card
from mlt_desk_ui.views.problems import ProblemList
from mlt_desk_ui.widgets.basics import Growing, button, caption, column, row, title_label
from mlt_desk_ui.widgets.menus import menu_button


class FollowersPage(TabPage):
    key = "followers"

    @staticmethod
    def chip(desk: Desk) -> str:
        return "Followers" if len(desk.document.game.ruleset.roles) > 1 else ""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._leader_id = ""
        self._sets: dict[str, list[MemberColumn]] = {}
        self._title = title_label()
        self.everyone = QCheckBox("Whole company")
        self.everyone.toggled.connect(self.refresh)
        self.view = ComboBox()
        self.view.setAccessibleName("Columns to show")
        self.view.activated.connect(self.refresh)
        self.hire = menu_button("Hire", self._fill_hiring, "outline")
        self.figures = FigureStrip(desk, cell=110)
        self.table = MemberTable(desk, "Followers")
        self._nobody = empty_card("No followers yet", "Take some on with Hire, above.")
        self._problems = ProblemList(desk)
        self.buttons = ProcedureButtons(desk, more=self._fill_more)
        self.edit = button("Edit a column…", self._edit_column, "link")
        top = row(Growing(self._title), self.everyone, self.view, self.hire)
        foot = row(Growing(self.buttons), self.edit)
        parts = (
            top,
            self.figures,
            Growing(self.table),
            Growing(self._nobody),
            self._problems,
            foot,
        )
        self.setLayout(column(*parts, spacing=10))

    def refresh(self) -> None:
        game, leader = self.game, leader_in_view(self.document, self._leader_id)
        self._leader_id = leader.id if leader else ""
        depths: Mapping[str, int]
        if leader and not self.everyone.isChecked():
            depths = tree(game, game.followers(leader.id))
            self._title.setText(f"{leader.called}’s retinue")
            tiles = leader_tiles(game, leader)
        else:
            depths, tiles = whole_tree(game), []
            self._title.setText(f"The company, {len(depths):,} in all")
        self.figures.show_tiles(self._leader_id, tiles)
        self.figures.setVisible(bool(tiles))
        self.table.show_members(self._columns(), depths)
        self.table.setVisible(bool(depths))
        self._nobody.setVisible(not depths)
        self._show_problems(game, leader)
        self.hire.setEnabled(leader is not None)
        self.buttons.offer("followers", self.document.selection)
        self.edit.setEnabled(bool(self.table.chosen))
        for each in (self.buttons, self.edit):  # With no rows, Dismiss would mean the leader.
            each.setVisible(bool(depths))

    def _columns(self) -> list[MemberColumn]:
        sets = column_sets(self.game.ruleset, secrets=not self.document.players_looking)
        if sets.keys() != self._sets.keys():
            self.view.clear()
            self.view.addItems(list(sets))
        self._sets = sets
        return sets[self.view.currentText()]

    def _show_problems(self, game: Game, leader: Member | None) -> None:
        members = [leader, *game.followers(leader.id)] if leader else []
        broken = [
            problem._replace(text=f"{member.called}: {problem.text}")
            for member in members
            for problem in game.sheet(member.id).problems
            if problem.step == "retinue"
        ]
        self._problems.show_problems(broken, "retinue")

    def _fill_hiring(self, menu: QMenu) -> None:
        self.desk.fill_menu(menu, ("hire",), [self._leader_id], only_theirs=True)
        menu.addSeparator()
        for common in (add_henchman, recruit):
            procedure = self.desk.procedures().get(common.id)
            if procedure and self.desk.can_run(procedure, [self._leader_id]):
                menu.addAction(caption(procedure.title), partial(self._build, common))

    def _build(self, procedure: Procedure) -> None:
        if self.desk.run(procedure, [self._leader_id]) and procedure is add_henchman:
            self.desk.place_wanted.emit("character")

    def _fill_more(self, menu: QMenu) -> None:
        desk, who = self.desk, self.document.selection
        desk.fill_menu(menu, ("retinue",), who)
        menu.addSeparator()
        for each in desk.placed("followers-more"):
            if desk.can_run(each.procedure, who):
                desk.add_entry(menu, each.procedure, who, each.procedure.title, each.label)

    def _edit_column(self) -> None:
        who = self.table.chosen
        members = [self.game.member(key) for key in who]
        every = [each for columns in self._sets.values() for each in columns]
        every += [SAFE, PURSE] if self.game.ruleset.currency.coins else []
        columns = {
            each.key: each
            for each in every
            if each.store and each is not NAME and any(map(each.applies, members))
        }
        options = [Option(key, each.heading) for key, each in columns.items()]
        fields = [
            PickOne(key="column", label="Column", options=options, value=options[0].id),
            TextField(
                key="value", label="Make it", help="An empty wage or share goes back to the usual."
            ),
        ]

        def done(values: dict[str, Any]) -> None:
            self.document.apply(*columns[values["column"]].edit(who, values["value"]))

        title = f"Edit a column for {counted(len(who), 'member')}"
        FieldDialog(self.desk, title, fields, done, "Apply").open()
