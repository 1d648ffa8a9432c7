"""One dialog to preview, print and save the party's pages."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar

from mlt_desk.errors import DeskError
from mlt_desk.handouts import handout, noting_handouts, players
from mlt_desk.printing import LAYOUTS, Printed
from mlt_desk.printing.job import PLAYER_LAYOUTS
from mlt_desk.printing.worker import PrintOrder, Result
from mlt_desk.rules import Game, Party
from mlt_desk.storage import writing_together
from mlt_desk.text import counted
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.files import places
from mlt_desk_ui.printing.job_form import JobForm
from mlt_desk_ui.printing.pages import PageView
from mlt_desk_ui.printing.preferences import remember_paper
from mlt_desk_ui.printing.print_worker import PrintWorker
from mlt_desk_ui.printing.printer import chosen_printer, print_pdf
from mlt_desk_ui.widgets.basics import Dialog, Growing, button, column, frame, label, row, say
from mlt_desk_ui.widgets.progress import Cancelled, Progress

_PAUSE_MS = 120
_PATIENCE_MS = 500
_LAST_FOLDER: places.FolderSetting = "printing/folder"
_REMEMBERED = "The party now remembers this print, for “Only what changed”. Save it to keep that."

_Files = dict[str, Printed]
"""PDFs by file name. One for everyone has no name yet."""


class PrintDialog(Dialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.window, "Print or export")
        self._desk = desk
        self._party = desk.document.party
        self._ordered: PrintOrder | None = None
        self._ready: tuple[PrintOrder, _Files] | None = None
        self._when_ready: Callable[[_Files], None] | None = None
        self._worker = PrintWorker(self)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self.form, self.view = JobForm(desk.document), PageView()
        self.message = label(look="bad", wrap=True)
        self._bar = QProgressBar()
        self._bar.setAccessibleName("Pages drawn")
        self._bar.setMaximumWidth(150)
        self.stop_button = button("Stop", self._stop, "link")
        self.each_button = button("Save a PDF for each player…", self._save_each)
        self.print_button = button("Print…", lambda: self._produce(self._print), "outline")
        self.save_button = button("Save PDF…", self._save, "primary")
        self._arrange()
        self.form.changed.connect(self._job_changed)
        self._pause.timeout.connect(self._order)
        self._patience.timeout.connect(partial(self._show_progress, True))
        self._worker.progressed.connect(self._progressed)
        self._worker.delivered.connect(self._delivered)
        self.finished.connect(self._close_down)
        self.view.show_message("Drawing the pages…")
        self._order()

    def _arrange(self) -> None:
        self.form.setFixedWidth(320)
        bar = self.view.bar("Preview")
        preview = frame(column(bar, self.view, spacing=0), "desk")
        actions = (self.each_button, self.print_button, self.save_button)
        foot = row(button("Close", self.reject), self._bar, self.stop_button, None, *actions)
        whole = column(Growing(row(self.form, preview, spacing=16)), self.message, foot, margins=16)
        self.setLayout(whole)
        self.message.hide()
        self._show_progress(False)
        self.save_button.setDefault(True)
        self.save_button.setFocus()
        self.resize(940, min(780, self._desk.window.height() - 40))

    # Drawing

    def _job_changed(self) -> None:
        self._when_ready = None
        self.each_button.setEnabled(self.form.job.layout in PLAYER_LAYOUTS)
        self._pause.start()

    def _order(self, each_player: bool = False) -> None:
        self._pause.stop()
        order = PrintOrder(self._party, self.form.job, each_player)
        if self._worker.busy and order == self._ordered:
            return
        if self._worker.busy and not self._patience.isActive():
            self._worker.cancel()  # A long job that is no longer wanted.
        self._ordered = order
        self._bar.setRange(0, 0)
        self._patience.start()
        self._worker.send(order)

    def _progressed(self, done: int, total: int) -> None:
        self._bar.setRange(0, total)
        self._bar.setValue(done)

    def _show_progress(self, shown: bool) -> None:
        self._patience.stop()
        self._bar.setVisible(shown)
        self.stop_button.setVisible(shown)

    def _stop(self) -> None:
        self._worker.cancel()
        self._when_ready = None
        self._show_progress(False)
        self.view.show_message("Stopped. Change an option to see the pages again.")

    def _close_down(self) -> None:
        self._pause.stop()
        self._worker.cancel()

    def _delivered(self, order: PrintOrder, result: Result) -> None:
        if order != self._ordered or self._worker.busy:
            return
        self._show_progress(False)
        use, self._when_ready = self._when_ready, None
        if isinstance(result, str):
            self.view.show_message(result)
            say(self.message, result if use else "")
            return
        if isinstance(result, Printed):
            self.view.show_pdf(result.pdf)
            say(self.message, result.warning)
        self._ready = (order, {"": result} if isinstance(result, Printed) else result)
        if use:
            self._attempt(partial(use, self._ready[1]))

    def _produce(self, use: Callable[[_Files], None], each_player: bool = False) -> None:
        """Use the pages at once if they are those in the preview, or else when they are drawn."""
        if self._ready and self._ready[0] == PrintOrder(self._party, self.form.job, each_player):
            self._attempt(partial(use, self._ready[1]))
        else:
            self._when_ready = use
            self._order(each_player)

    def _attempt(self, work: Callable[[], None]) -> None:
        try:
            work()
        except DeskError as error:
            say(self.message, str(error))
        except Cancelled:
            say(self.message, "Printing was cancelled, and nothing was sent.")

    # Saving and printing

    def _save(self) -> None:
        layout = self.form.job.layout
        ending = "" if layout == "packets" else f" - {LAYOUTS[layout][0]}"
        chosen = places.ask_to_save(
            self, "Save PDF", self._party.called, places.PDFS, _LAST_FOLDER, ending
        )
        if chosen:
            chosen.when_clear(self, self._save_to)

    def _save_to(self, path: Path) -> None:
        self._produce(lambda files: self._write({path: files[""]}, f"“{path}”"))

    def _save_each(self) -> None:
        if folder := places.ask_for_folder(
            self, "Choose a folder for the players’ PDFs", _LAST_FOLDER
        ):
            self._produce(partial(self._write_each, folder), each_player=True)

    def _write_each(self, folder: Path, files: _Files) -> None:
        paths = {folder / name: printed for name, printed in files.items()}
        write = partial(self._write, paths, f"{counted(len(paths), 'PDF')} in “{folder}”")
        places.when_replaceable(self, paths, partial(self._attempt, write))

    def _write(self, files: dict[Path, Printed], what: str) -> None:
        with writing_together({path: printed.pdf for path, printed in files.items()}):
            self._conclude(f"Saved {what}.", list(files.values()), as_files=True)

    def _print(self, files: _Files) -> None:
        printed, job = files[""], self.form.job
        if printer := chosen_printer(self, job, self._party.called, printed.pages):
            with Progress(self, "Preparing the pages") as progress:
                pages = print_pdf(printed, job, printer, progress.tick)
            news = f"Sent {counted(len(pages), 'page')} to “{printer.printerName()}”."
            self._conclude(news, [printed.limited_to(pages)])

    def _conclude(self, news: str, prints: list[Printed], *, as_files: bool = False) -> None:
        document = self._desk.document
        party = document.party
        for printed in prints:
            party = printed.recorded_in(party)
        if as_files:
            party = noting_handouts(party, _handouts_among(document.gm_game, prints))
        remember_paper(self.form.papers.currentData())
        why_unsaved = [_REMEMBERED] if party is not document.party else []
        document.commit("Remember what was printed", party)
        warnings = dict.fromkeys(printed.warning for printed in prints if printed.warning)
        self._desk.notify("\n".join((news, *warnings, *why_unsaved)))
        self.accept()


def _handouts_among(game: Game, prints: list[Printed]) -> list[Party]:
    """A PDF of one player's members is taken to have gone to that player."""
    held = (players(game, map(game.member, printed.digests)) for printed in prints)
    return [handout(game, each[0].member_ids, "pdf") for each in held if len(each) == 1]
