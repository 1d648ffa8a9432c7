"""The campaign's story so far."""

from mlt_desk_ui.campaign.report import ReportDialog
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.views.pages import TabPage
from mlt_desk_ui.widgets.basics import button, column, row
from mlt_desk_ui.widgets.journal import JournalSearch


class JournalPage(TabPage):
    key = "journal"

    @staticmethod
    def chip(desk: Desk) -> str:
        return "Journal"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.journal = JournalSearch()
        self.report = button("Report for the players…", lambda: ReportDialog(desk).open())
        self.setLayout(column(self.journal, row(self.report, None), spacing=10))

    def refresh(self) -> None:
        self.journal.show_game(self.game)
