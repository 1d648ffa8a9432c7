"""Choosing a printer, and sending it a PDF."""

import sys
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QMarginsF, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QImage, QPageLayout, QPageRanges, QPageSize, QPainter
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo
from PySide6.QtWidgets import QWidget

from mlt_desk.errors import Refusal
from mlt_desk.printing import Printed, PrintJob, Progress
from mlt_desk.text import counted
from mlt_desk_ui.printing import cups
from mlt_desk_ui.printing.pages import open_pdf, page_picture

USES_CUPS = sys.platform not in ("win32", "darwin")
"""The other two have dialogs of their own, whose settings reach only what Qt itself draws."""
_DOTS_AN_INCH = 300
_POINTS_AN_INCH = 72


def chosen_printer(parent: QWidget, job: PrintJob, title: str, pages: int) -> QPrinter | None:
    """The system's own dialog, set up for the job; None if it is cancelled."""
    if not QPrinterInfo.availablePrinterNames():
        raise Refusal("No printer is set up on this computer. Add one, or save a PDF instead.")
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(title)
    printer.setPageSize(_paper(job))
    if job.sideways:
        printer.setPageOrientation(QPageLayout.Orientation.Landscape)
    if job.double_sided:
        printer.setDuplex(QPrinter.DuplexMode.DuplexLongSide)
    dialog = QPrintDialog(printer, parent)
    dialog.setOption(QPrintDialog.PrintDialogOption.PrintToFile, False)
    dialog.setMinMax(1, pages)
    if not dialog.exec():
        return None
    # This dialog puts back the queue's paper. Any other was picked in it on purpose.
    if USES_CUPS and _has_paper(printer, QPrinterInfo(printer).defaultPageSize()):
        printer.setPageSize(_paper(job))
    return printer


def print_pdf(printed: Printed, job: PrintJob, printer: QPrinter, progress: Progress) -> list[int]:
    """Returns the pages sent, from 0. `progress` may raise to cancel, and then none is."""
    pages = _chosen_pages(printer, printed.pages)
    if not pages:
        raise Refusal(f"No page is in that range: this print has {counted(printed.pages, 'page')}.")
    if USES_CUPS:
        cups.send(printed.pdf, pages, printer, resized=not _has_paper(printer, _paper(job)))
    else:
        _paint(_pictures(printed.pdf, pages, progress), printer)
    return pages


def _paper(job: PrintJob) -> QPageSize:
    sizes = QPageSize.PageSizeId
    return QPageSize(sizes.Letter if job.paper == "letter" else sizes.A4)


def _has_paper(printer: QPrinter, paper: QPageSize) -> bool:
    return printer.pageLayout().pageSize().isEquivalentTo(paper)


def _chosen_pages(printer: QPrinter, count: int) -> list[int]:
    options = cups.dialog_options(printer) if USES_CUPS else {}
    typed = options.get("page-ranges")
    ranges = QPageRanges.fromString(typed) if typed else printer.pageRanges()
    left_out = {"odd": 0, "even": 1}.get(options.get("page-set", ""))
    pages = [
        number - 1
        for number in range(1, count + 1)
        if (ranges.isEmpty() or ranges.contains(number)) and number % 2 != left_out
    ]
    return pages[::-1] if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst else pages


class _PackedPicture(NamedTuple):
    """A page, which unpacked takes 35 MB."""

    size: QSize
    pixels: bytes


def _pictures(pdf: bytes, pages: Sequence[int], progress: Progress) -> list[_PackedPicture]:
    """The slow part comes before the job begins, since Qt cannot stop one that has."""
    document, pictures = open_pdf(pdf), []
    for page in pages:
        size = (document.pagePointSize(page) * (_DOTS_AN_INCH / _POINTS_AN_INCH)).toSize()
        picture = page_picture(document, page, size)
        pictures.append(_PackedPicture(size, zlib.compress(picture.constBits(), 1)))
        progress(len(pictures), len(pages))
    return pictures


def _paint(pictures: list[_PackedPicture], printer: QPrinter) -> None:
    printer.setFullPage(True)  # The pages have their own margins.
    printer.setPageMargins(QMarginsF())
    copies = 1 if printer.supportsMultipleCopies() else printer.copyCount()
    painter = QPainter()
    if not painter.begin(printer):
        raise Refusal("The printer did not take the job. Check it, or save a PDF instead.")
    with painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        for done, (size, packed) in enumerate(pictures * copies):
            if done and not printer.newPage():
                raise Refusal(f"The printer stopped after {counted(done, 'page')}.")
            pixels = zlib.decompress(packed)
            picture = QImage(pixels, size.width(), size.height(), QImage.Format.Format_RGB32)
            fitted = size.scaled(painter.viewport().size(), Qt.AspectRatioMode.KeepAspectRatio)
            painter.drawImage(QRect(QPoint(), fitted), picture)
    if printer.printerState() in (QPrinter.PrinterState.Error, QPrinter.PrinterState.Aborted):
        raise Refusal("The printer reported a fault. Check it, or save a PDF instead.")
