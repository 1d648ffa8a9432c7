"""Handing a PDF to CUPS, Linux's print system.

Qt would send pictures of the pages, could not take them back, and would not tell of a refusal.
"""

import os
import subprocess
import sys
from collections.abc import Sequence
from io import BytesIO

from PySide6.QtPrintSupport import QPrintEngine, QPrinter

from mlt_desk.errors import Refusal

_DIALOG_OPTIONS = QPrintEngine.PrintEnginePropertyKey(0xFE00)
"""Qt's `PPK_CupsOptions`: what the dialog set for CUPS alone, as names and values in turn."""
_PAGE_CHOICES = ("page-ranges", "page-set")
_SIDES = {
    QPrinter.DuplexMode.DuplexLongSide: "two-sided-long-edge",
    QPrinter.DuplexMode.DuplexShortSide: "two-sided-short-edge",
}
_PATIENCE_SECONDS = 20


def dialog_options(printer: QPrinter) -> dict[str, str]:
    words = printer.printEngine().property(_DIALOG_OPTIONS) or []
    return dict(zip(words[::2], words[1::2], strict=True))


def send(pdf: bytes, pages: Sequence[int], printer: QPrinter, *, resized: bool) -> None:
    """Queue these pages in one step. Raises Refusal, with CUPS's reason, if that fails."""
    name = printer.printerName()
    command = ["lp", "-d", name, "-t", printer.docName(), "-n", str(printer.copyCount())]
    for option, value in _options(printer, resized).items():
        quoted = value.replace("\\", "\\\\").replace('"', '\\"')
        command += ["-o", f'{option}="{quoted}"']
    # A bundle's own libraries are not the ones that the system's programs were built for.
    unbundled = {"LD_LIBRARY_PATH": os.environ.get("LD_LIBRARY_PATH_ORIG", "")}
    try:
        answer = subprocess.run(
            command,
            input=_just_pages(pdf, pages),
            capture_output=True,
            timeout=_PATIENCE_SECONDS,
            env=os.environ | unbundled if getattr(sys, "frozen", False) else None,
        )
    except FileNotFoundError:
        raise Refusal(
            "Printing needs the program “lp”, from the package cups-client. "
            "Install it, or save a PDF instead."
        ) from None
    except subprocess.TimeoutExpired:
        raise Refusal(f"“{name}” did not answer. Look at its queue before trying again.") from None
    if answer.returncode:
        reason = answer.stderr.decode(errors="replace").strip().removeprefix("lp: ").rstrip(".")
        raise Refusal(f"“{name}” did not take the job: {reason}. Nothing was printed.")


def _options(printer: QPrinter, resized: bool) -> dict[str, str]:
    paper, chosen = printer.pageLayout().pageSize().key(), dialog_options(printer)
    options = {name: value for name, value in chosen.items() if value and name not in _PAGE_CHOICES}
    options |= {
        "media": paper,
        "PageSize": paper,
        "print-scaling": "fit" if resized else "none",
        "sides": _SIDES.get(printer.duplex(), "one-sided"),
        "collate": "true" if printer.collateCopies() else "false",
    }
    if printer.colorMode() == QPrinter.ColorMode.GrayScale:
        options["print-color-mode"] = "monochrome"
    return options


def _just_pages(pdf: bytes, pages: Sequence[int]) -> bytes:
    from pypdf import PdfReader, PdfWriter

    reader, writer, written = PdfReader(BytesIO(pdf)), PdfWriter(), BytesIO()
    for page in pages:
        writer.add_page(reader.pages[page])
    writer.write(written)
    return written.getvalue()
