"""Sending a PDF to a printer."""

from collections.abc import Callable

from PySide6.QtCore import QMarginsF, QPoint, QRect
from PySide6.QtGui import QPageLayout, QPageSize, QPainter
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QWidget

from mlt_desk.errors import Refusal
from mlt_desk.printing import PrintJob
from mlt_desk_ui.printing.pages import open_pdf, page_picture

_DOTS_AN_INCH = 300
_POINTS_AN_INCH = 72


def chosen_printer(parent: QWidget, job: PrintJob, title: str, pages: int) -> QPrinter | None:
    """The system's own dialog, set up for the job; None if it is cancelled."""
    printer, sizes = QPrinter(QPrinter.PrinterMode.HighResolution), QPageSize.PageSizeId
    printer.setDocName(title)
    printer.setPageSize(QPageSize(sizes.Letter if job.paper == "letter" else sizes.A4))
    if job.sideways:
        printer.setPageOrientation(QPageLayout.Orientation.Landscape)
    if job.double_sided:
        printer.setDuplex(QPrinter.DuplexMode.DuplexLongSide)
    dialog = QPrintDialog(printer, parent)
    dialog.setMinMax(1, pages)
    return printer if dialog.exec() else None


def print_pdf(pdf: bytes, printer: QPrinter, progress: Callable[[int, int], None]) -> bool:
    """Returns whether every page was asked for. `progress` may raise, to cancel."""
    document, ranges = open_pdf(pdf), printer.pageRanges()
    pages = [p for p in range(document.pageCount()) if ranges.isEmpty() or ranges.contains(p + 1)]
    if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst:
        pages.reverse()
    pages *= 1 if printer.supportsMultipleCopies() else printer.copyCount()
    printer.setFullPage(True)  # The pages have their own margins.
    printer.setPageMargins(QMarginsF())
    painter = QPainter()
    if not painter.begin(printer):
        raise Refusal("The printer did not take the job. Check it, or save a PDF instead.")
    try:
        for done, page in enumerate(pages):
            progress(done, len(pages))
            if done:
                printer.newPage()
            size = (document.pagePointSize(page) * (_DOTS_AN_INCH / _POINTS_AN_INCH)).toSize()
            paper = painter.viewport()
            scale = min(paper.width() / size.width(), paper.height() / size.height())
            painter.drawImage(QRect(QPoint(), size * scale), page_picture(document, page, size))
    except Exception:
        printer.abort()
        raise
    finally:
        painter.end()
    if printer.printerState() == QPrinter.PrinterState.Error:
        raise Refusal("The printer reported a fault. Check it, or save a PDF instead.")
    return len(set(pages)) == document.pageCount()
