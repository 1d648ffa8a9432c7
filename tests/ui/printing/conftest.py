import os
import tempfile
from pathlib import Path

import pypdfium2
import pytest

from mlt_desk.rules.creation import generate_party

# CUPS reads this once in a process. It keeps every test away from the computer's real printers.
CUPS_FOLDER = tempfile.TemporaryDirectory()
os.environ["CUPS_SERVER"] = str(Path(CUPS_FOLDER.name) / "socket")


@pytest.fixture
def desk(window):
    """The window's desk, with a party of two open."""
    window.document.open(generate_party("lantern", pcs=2, name="The Watch", seed=1))
    return window.desk


@pytest.fixture
def text_of():
    def text(pdf):
        pages = pypdfium2.PdfDocument(pdf) if pdf else ()
        return "".join(page.get_textpage().get_text_range() for page in pages)

    return text
