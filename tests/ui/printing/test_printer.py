"""Printing: on a CUPS queue of the tests' own, and by drawing as on Windows and macOS."""

import os
import shutil
import subprocess
import sys
import time
from io import BytesIO

import pytest
from pypdf import PdfReader
from PySide6.QtGui import QPageRanges
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo
from PySide6.QtWidgets import QComboBox, QLineEdit, QRadioButton, QSpinBox

from mlt_desk.printing import PrintJob, render
from mlt_desk_ui.printing import printer as printing
from mlt_desk_ui.printing.dialog import PrintDialog
from mlt_desk_ui.widgets.progress import Cancelled

WAIT = 30_000
SEARCHED = os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin"])
PROGRAMS = {name: shutil.which(name, path=SEARCHED) for name in ("cupsd", "lpadmin", "cupsreject")}
SIZES = {"Letter": "612 792", "A4": "595 842"}
DRIVER = [
    '*PPD-Adobe: "4.3"',
    "*LanguageEncoding: ISOLatin1",
    '*cupsFilter: "application/pdf 0 -"',
    *("*OpenUI *PageSize: PickOne", "*DefaultPageSize: Letter"),
    *(f'*PageSize {name}: "<</PageSize[{size}]>>setpagedevice"' for name, size in SIZES.items()),
    "*CloseUI: *PageSize",
    *(f'*PaperDimension {name}: "{size}"' for name, size in SIZES.items()),
    *(f'*ImageableArea {name}: "0 0 {size}"' for name, size in SIZES.items()),
]


class Queue:
    """Its paper is Letter. It is paused, so what it takes stays in its spool."""

    def __init__(self, folder):
        self.spool = folder / "spool"
        self.spool.mkdir()
        places = ("ServerRoot", "CacheDir", "StateDir", "TempDir")
        files = [f"{place} {folder}" for place in places] + [f"RequestRoot {self.spool}"]
        files += [
            f"{log} {folder / log}" for log in ("AccessLog", "ErrorLog", "PageLog", "Printcap")
        ]
        (folder / "files.conf").write_text("\n".join([*files, ""]))
        (folder / "cupsd.conf").write_text(
            f"Listen {os.environ['CUPS_SERVER']}\nBrowsing No\nDirtyCleanInterval 0\n"
            "<Policy default>\n<Limit All>\nOrder deny,allow\n</Limit>\n</Policy>\n"
        )
        self._driver = folder / "desk.ppd"
        self._driver.write_text("\n".join([*DRIVER, ""]))
        settings = ["-c", folder / "cupsd.conf", "-s", folder / "files.conf"]
        self.server = subprocess.Popen([PROGRAMS["cupsd"], "-f", *settings])

    def open(self):
        while not os.access(os.environ["CUPS_SERVER"], os.F_OK):
            assert self.server.poll() is None
            time.sleep(0.02)
        accepting = ["-o", "printer-is-accepting-jobs=true"]
        self.run("lpadmin", "-p", "desk", "-v", "file:/dev/null", "-P", self._driver, *accepting)
        self.run("lpadmin", "-d", "desk")

    def run(self, program, *arguments):
        subprocess.run([PROGRAMS[program], *arguments], check=True, capture_output=True)

    def jobs(self):
        return [path.read_bytes() for path in sorted(self.spool.glob("d0*"))]

    def attributes(self):
        return (self.spool / "c00001").read_bytes()


@pytest.fixture
def queue(tmp_path):
    if sys.platform != "linux" or not all(PROGRAMS.values()):
        pytest.skip("CUPS is not installed.")
    queue = Queue(tmp_path)
    with queue.server:
        try:
            queue.open()
            yield queue
        finally:
            queue.server.terminate()


@pytest.fixture
def print_with(qtbot, desk, monkeypatch):
    """Press Print… with A4 chosen, and answer Qt's own dialog."""

    def print_with(fill_in=lambda system: None, accept=True):
        def answer(system):
            system.setVisible(True)
            fill_in(system)
            system.accept() if accept else system.reject()
            answered.append(system)
            return accept

        answered = []
        monkeypatch.setattr(QPrintDialog, "exec", answer)
        dialog = PrintDialog(desk)
        dialog.open()
        dialog.form.papers.setCurrentText("A4")
        dialog.print_button.click()
        qtbot.waitUntil(lambda: bool(answered or dialog.message.text()), timeout=WAIT)
        return dialog

    return print_with


def typing_pages(pages):
    def fill_in(system):
        system.findChild(QRadioButton, "pagesRadioButton").click()
        system.findChild(QLineEdit, "pagesLineEdit").setText(pages)

    return fill_in


def choosing_even_pages(system):
    system.findChild(QComboBox, "pageSetCombo").setCurrentIndex(2)


def test_the_pages_go_as_text_on_the_chosen_paper(queue, desk, print_with, text_of):
    print_with(lambda system: system.findChild(QSpinBox, "copies").setValue(3))
    (job,) = queue.jobs()
    assert all(member.name in text_of(job) for member in desk.document.game.members)
    assert len(job) < 200_000
    assert b"media\x00\x02A4" in queue.attributes()
    assert b"copies\x00\x04\x00\x00\x00\x03" in queue.attributes()
    assert len(desk.document.party.printed) == 2


@pytest.mark.parametrize("choose", [typing_pages("2"), choosing_even_pages])
def test_a_range_prints_and_remembers_only_those_in_it(queue, desk, print_with, text_of, choose):
    print_with(choose)
    first, second = desk.document.game.members
    (job,) = queue.jobs()
    assert (first.name in text_of(job), second.name in text_of(job)) == (False, True)
    assert b"page-ranges" not in queue.attributes()
    assert list(desk.document.party.printed) == [second.id]


def test_a_range_past_the_end_is_refused(queue, print_with):
    assert "this print has 2 pages" in print_with(typing_pages("7-9")).message.text()
    assert queue.jobs() == []


def test_cancel_sends_nothing(queue, desk, print_with):
    print_with(accept=False)
    assert (queue.jobs(), desk.document.party.printed) == ([], {})


def test_a_refused_job_is_reported_and_not_remembered(queue, desk, print_with):
    dialog = print_with(lambda _: queue.run("cupsreject", "desk"))
    assert "“desk” did not take the job" in dialog.message.text()
    assert (dialog.isVisible(), desk.document.party.printed) == (True, {})


def test_with_no_printer_it_says_so(print_with, monkeypatch):
    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", list)
    assert "No printer is set up" in print_with().message.text()


@pytest.fixture
def drawing_printer(qapp, tmp_path, monkeypatch):
    monkeypatch.setattr(printing, "USES_CUPS", False)
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setOutputFileName(str(tmp_path / "spool.pdf"))
    return printer


def test_drawn_pages_are_those_in_the_range_and_lose_nothing(desk, drawing_printer, tmp_path):
    drawing_printer.setPageRanges(QPageRanges.fromString("2"))
    printed = render(desk.document.party, PrintJob())
    assert printing.print_pdf(printed, PrintJob(), drawing_printer, lambda *_: None) == [1]
    spool = (tmp_path / "spool.pdf").read_bytes()
    (page,) = PdfReader(BytesIO(spool)).pages
    darkest, lightest = page.images[0].image.convert("L").getextrema()
    assert darkest < 60 < 250 < lightest
    assert b"DCTDecode" not in spool


def test_drawing_cancelled_at_its_last_page_starts_no_job(desk, drawing_printer, tmp_path):
    def cancel_at_the_end(done, total):
        if done == total:
            raise Cancelled

    printed = render(desk.document.party, PrintJob())
    with pytest.raises(Cancelled):
        printing.print_pdf(printed, PrintJob(), drawing_printer, cancel_at_the_end)
    assert not (tmp_path / "spool.pdf").exists()
