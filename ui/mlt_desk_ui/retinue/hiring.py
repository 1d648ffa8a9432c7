"""The ways to hire, and the offers to make to a candidate."""

from PySide6.QtCore import QItemSelectionModel

from mlt_desk_ui.desk import Desk
from mlt_desk_ui.members.leader import leader_in_view
from mlt_desk_ui.procedures.buttons import ProcedureButtons
from mlt_desk_ui.retinue.candidates import CandidateTable, candidates
from mlt_desk_ui.views.pages import TabPage, empty_card
from mlt_desk_ui.widgets.basics import Growing, column, title_label


class HiringPage(TabPage):
    key = "hiring"

    @staticmethod
    def chip(desk: Desk) -> str:
        if waiting := len(candidates(desk.document.game)):
            return f"Hiring · {waiting:,}"
        return "Hiring" if desk.placed("hiring") else ""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._leader_id = ""
        self._following = False
        self._title = title_label()
        self.ways, self.offers = ProcedureButtons(desk), ProcedureButtons(desk)
        self.table = CandidateTable(desk)
        self.table.selectionModel().selectionChanged.connect(self._selected)
        self._nobody = empty_card(
            "No candidates are waiting",
            "Those whom a search turns up are shown here side by side, to compare before you hire.",
        )
        parts = (self._title, self.ways, Growing(self.table), Growing(self._nobody), self.offers)
        self.setLayout(column(*parts, spacing=8))

    def refresh(self) -> None:
        game, leader = self.game, leader_in_view(self.document, self._leader_id)
        self._leader_id = leader.id if leader else ""
        self._title.setText(f"Hiring for {leader.called}" if leader else "No one to hire for yet")
        self._following = True
        model = self.table.candidates
        if model.show(game, secrets=not self.document.players_looking):
            self.table.fit()
        ids = [member.id for member in model.members]
        chosen = [key for key in self.document.selection if key in ids][:1] or ids[:1]
        if chosen and self.table.currentIndex().column() != (place := ids.index(chosen[0])):
            flag = QItemSelectionModel.SelectionFlag
            self.table.selectionModel().setCurrentIndex(
                model.index(0, place), flag.ClearAndSelect | flag.Columns
            )
        self._following = False
        self.table.setVisible(bool(ids))
        self._nobody.setVisible(not ids)
        self._offer(self.ways, [leader.id] if leader else [], lead=not ids)
        self._offer(self.offers, chosen, lead=True)

    def _offer(self, buttons: ProcedureButtons, who: list[str], *, lead: bool) -> None:
        """Every way of hiring that applies to a member, the first of them standing out."""
        game, hiring = self.document.gm_game, self.desk.placed("hiring")
        fitting = [
            procedure
            for procedure, _ in hiring
            if who and procedure.applies(game, game.member(who[0]))
        ]
        main = fitting[0] if fitting and lead else None
        ids = {procedure.id for procedure in fitting}
        buttons.offer("hiring", who, only=lambda procedure: procedure.id in ids, main=main)

    def _selected(self) -> None:
        if not self._following and (indexes := self.table.selectedIndexes()):
            self.document.select([self.table.candidates.members[indexes[0].column()].id])
