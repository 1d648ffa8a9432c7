"""Saving the report for the players."""

from pathlib import Path

from PySide6.QtWidgets import QCheckBox

from mlt_desk.errors import DeskError
from mlt_desk.exchange.reports import report_file
from mlt_desk.party.records import open_lines
from mlt_desk.procedures.report import TITLE, with_report_made
from mlt_desk.rules import counted
from mlt_desk.storage import write_file
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.files import places
from mlt_desk_ui.printing.preferences import usual_paper
from mlt_desk_ui.widgets.basics import Dialog, button, column, heading, label, row, say


class ReportDialog(Dialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.window, TITLE)
        self._desk = desk
        about = "What happened, and the accounts. It holds none of the GM’s secrets."
        self.period, self.fault = label(wrap=True), label(look="bad", wrap=True)
        self.whole = QCheckBox("From the start of the campaign")
        self.whole.toggled.connect(self._describe)
        self.markdown = button("Save Markdown…", lambda: self._save(places.MARKDOWN))
        self.pdf = button("Save a PDF…", lambda: self._save(places.PDFS), "primary")
        self.pdf.setDefault(True)
        buttons = row(None, button("Cancel", self.reject), self.markdown, self.pdf)
        words = (heading(TITLE, 22), label(about, "muted", wrap=True), self.period)
        self.setLayout(column(*words, self.whole, self.fault, buttons, spacing=10, margins=20))
        self.whole.setVisible(desk.document.party.reported is not None)
        self.fault.hide()
        self.setMinimumWidth(500)
        self._describe()

    def _describe(self) -> None:
        game = self._desk.document.gm_game
        since = None if self.whole.isChecked() else game.party.reported
        date = game.ruleset.timekeeping.date_text(since.time if since else 0)
        lines = len(open_lines(game.party.journal)) - (since.journal if since else 0)
        start = "the last report" if since else "the start"
        self.period.setText(
            f"From {start}, on {date}, to today: {counted(lines, 'line')} of the journal. "
            "The next report will start from here."
        )

    def _save(self, kinds: places.Kinds) -> None:
        game = self._desk.document.gm_game
        stem = f"{game.party.called}, {game.date}"
        if chosen := places.ask_to_save(self, TITLE, stem, kinds, "printing/folder"):
            chosen.when_clear(self, self._write)

    def _write(self, path: Path) -> None:
        document, whole = self._desk.document, self.whole.isChecked()
        try:
            data, warning = report_file(
                document.party, path.suffix, whole=whole, paper=usual_paper()
            )
            write_file(path, data)
        except DeskError as fault:
            say(self.fault, str(fault))
            return
        document.commit(TITLE, with_report_made(document.party))
        self._desk.notify(f"Saved {path.name}. {warning}".strip())
        self.accept()
