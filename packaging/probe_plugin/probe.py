"""A plugin that loads only if an installed app has all that it imports late or by name.

`check_install.py` installs it, to look inside a bundle.
"""

import os
import pickle
import subprocess
from importlib import import_module
from io import BytesIO
from pathlib import Path

from lantern_watch import LanternWatch
from PIL import Image
from pypdf import PdfReader, PdfWriter
from PySide6.QtGui import QImageReader

from mlt_desk.printing import Printed, PrintJob, worker
from mlt_desk.printing.portraits import portrait_from
from mlt_desk.rules import sample_party
from mlt_desk_resources import MANUAL_FOLDER
from mlt_desk_ui.shell.notices import notice_files


def import_everything() -> None:
    for name in Path(os.environ["PROBE_MODULES"]).read_text(encoding="utf-8").split():
        import_module(name)


def read_pictures() -> None:
    for suffix in ("jpg", "png", "webp", "gif", "bmp", "tiff"):
        Image.new("RGB", (8, 8)).save(f"probe.{suffix}")
        assert portrait_from(Path(f"probe.{suffix}")), suffix
    formats = {bytes(each.data()) for each in QImageReader.supportedImageFormats()}
    assert formats >= {b"jpeg", b"png", b"svg"}, formats


def read_encrypted_pdf() -> None:
    writer, pdf = PdfWriter(), BytesIO()
    writer.add_blank_page(72, 72)
    writer.encrypt("", "owner", algorithm="AES-256")
    writer.write(pdf)
    assert len(PdfReader(pdf).pages) == 1


def draw_in_second_process() -> None:
    party = sample_party()
    request = worker.PrintRequest(
        worker.PrintOrder(party, PrintJob()), [member.id for member in party.members]
    )
    asked = pickle.dumps(list(party.members)) + pickle.dumps(request)
    replies = BytesIO(subprocess.check_output(worker.command(), input=asked))
    reply = None
    while replies.read(worker.LENGTH_BYTES):
        reply = pickle.load(replies)
    assert isinstance(reply, Printed), reply


def find_texts() -> None:
    for path in (MANUAL_FOLDER / "README.md", *notice_files().values()):
        assert path.read_text(encoding="utf-8"), path


import_everything()
read_pictures()
read_encrypted_pdf()
draw_in_second_process()
find_texts()


class Probe(LanternWatch):
    id = "probe"
