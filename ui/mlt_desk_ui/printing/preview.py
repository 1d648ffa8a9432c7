"""The window's right-hand pane: the selected member's packet, as it will print."""

from itertools import islice

from PySide6.QtCore import QTimer

from mlt_desk.printing import PAPERS, Printed, PrintJob
from mlt_desk.printing.worker import PrintOrder, Result
from mlt_desk_ui.desk import Desk, DeskPanel
from mlt_desk_ui.printing.pages import PageView
from mlt_desk_ui.printing.preferences import remember_paper, usual_paper
from mlt_desk_ui.printing.print_worker import PrintWorker
from mlt_desk_ui.widgets.basics import button, column, label, say, styled

_PAUSE_MS = 150
_LARGE_RETINUE = 30
"""In a larger one, a follower is shown alone: the whole packet would lag behind each edit."""


class PreviewPane(DeskPanel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        styled(self, "desk")
        self.view = PageView()
        self._worker = PrintWorker(self)
        self._worker.delivered.connect(self._show)
        self._ordered: PrintOrder | None = None
        self._first_pages: dict[str, int] = {}
        self._scrolled_to = ""
        self._selected: tuple[str, ...] = ()
        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self._order)
        self.paper_button = button(PAPERS[usual_paper()].name, self._change_paper, "link")
        self.paper_button.setAccessibleName("Change the paper")
        self.paper_button.setToolTip("Change between A4 and Letter")
        self.warning = label(look="bad", wrap=True)
        self.warning.setContentsMargins(14, 0, 14, 6)
        self.warning.hide()
        bar = self.view.bar("Sheet", self.paper_button)
        self.setLayout(column(bar, self.warning, self.view, spacing=0))
        self.document.opened.connect(self._start_afresh)

    def refresh(self) -> None:
        """Another member is drawn at once. Edits come in runs, and wait for a pause."""
        selected = self.document.selection[:1]
        self._pause.start(_PAUSE_MS if selected == self._selected else 0)
        self._selected = selected

    def _start_afresh(self) -> None:
        if self._worker.busy:
            self._worker.cancel()
        self._ordered, self._scrolled_to, self._first_pages = None, "", {}
        self.view.show_message("")

    def _order(self) -> None:
        if not self.document.is_open or (member := self.document.member) is None:
            self._start_afresh()
            self.view.show_message("Add a character, and the sheet appears here as you work.")
            return
        game, paper = self.document.game, usual_paper()
        owner = game.patron(member)
        large = any(islice(game.retinue(owner.id), _LARGE_RETINUE, None))
        job = PrintJob(
            (member.id if large else owner.id,), paper=paper, attach=False, to_record=False
        )
        if member.band and self.document.players_looking:
            self._start_afresh()
            self.view.show_message("A foe’s page is for the GM.")
            return
        if member.band:
            job = PrintJob((member.id,), "bands", paper, attach=False)
        self.paper_button.setText(PAPERS[paper].name)
        party, last = self.document.party, self._ordered
        if last and last.party is party and last.job == job:
            self._scroll_to_member()
            return
        self._ordered = PrintOrder(party, job)
        self._worker.send(self._ordered)

    def _show(self, order: PrintOrder, result: Result) -> None:
        if self._ordered is None or order.job != self._ordered.job:
            return
        if isinstance(result, Printed):
            self.view.show_pdf(result.pdf)
            self._first_pages = result.first_pages
            self._scroll_to_member()
        else:
            self.view.show_message(str(result))
        say(self.warning, result.warning if isinstance(result, Printed) else "")

    def _scroll_to_member(self) -> None:
        """Only when the selection has changed: an edit leaves the page where it is."""
        selected = next(iter(self.document.selection), "")
        if selected != self._scrolled_to and selected in self._first_pages:
            self._scrolled_to = selected
            self.view.go_to(self._first_pages[selected])

    def _change_paper(self) -> None:
        remember_paper("letter" if usual_paper() == "a4" else "a4")
        self._order()
