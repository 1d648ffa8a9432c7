import os
from base64 import b64decode, b64encode
from io import BytesIO

import pytest
from PIL import Image, ImageFile
from pypdf import PdfReader
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent

from mlt_desk.errors import BadInput
from mlt_desk.printing import PrintJob, render
from mlt_desk.printing.portraits import portrait_from, stored_portrait
from mlt_desk_ui.company.view import CompanyView

ORIENTATION, TURN_CLOCKWISE = 0x0112, 6


def opened(stored):
    return Image.open(BytesIO(b64decode(stored)))


@pytest.fixture
def photo(tmp_path):
    """Taken on its side, black at the left."""
    picture, exif = Image.new("RGB", (2000, 1000), "white"), Image.Exif()
    picture.paste("black", (0, 0, 1000, 1000))
    exif[ORIENTATION] = TURN_CLOCKWISE
    picture.save(tmp_path / "photo.jpg", exif=exif)
    return tmp_path / "photo.jpg"


def test_a_photo_is_scaled_down_and_turned_upright(photo):
    picture = opened(portrait_from(photo))
    assert picture.size == (200, 400)
    assert picture.getpixel((100, 20)) == (0, 0, 0)
    assert not picture.getexif()


def test_a_photo_dropped_on_a_member_is_stored(window, watch, photo):
    window.document.open(watch)
    company = window.findChild(CompanyView)
    files = QMimeData()
    files.setUrls([QUrl.fromLocalFile(photo)])
    first_row = QPointF(company.visualRect(company.model().index(0, 0)).center())
    keys = (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    company.dropEvent(QDropEvent(first_row, Qt.DropAction.CopyAction, files, *keys))
    assert opened(window.document.game.member("ada").portrait).size == (200, 400)


def test_what_is_transparent_becomes_white(tmp_path):
    Image.new("RGBA", (10, 10), (0, 0, 0, 0)).save(tmp_path / "clear.png")
    assert opened(portrait_from(tmp_path / "clear.png")).getpixel((5, 5)) == (255, 255, 255)


def test_what_is_not_a_whole_picture_is_refused(photo):
    photo.write_bytes(photo.read_bytes()[:2000])
    with pytest.raises(BadInput, match="damaged"):
        portrait_from(photo)
    photo.write_text("Dear diary")
    with pytest.raises(BadInput, match="is not a JPEG"):
        portrait_from(photo)


@pytest.mark.parametrize(
    ("name", "side"), [("a.png", 4200), ("a.png", 13_000), ("a.png", 14_000), ("a.jpg", 8100)]
)
@pytest.mark.filterwarnings("error")
def test_too_many_pixels_are_refused_before_any_is_read(tmp_path, monkeypatch, name, side):
    Image.new("1", (side, side)).save(tmp_path / name)
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda _: pytest.fail("It was decoded."))
    with pytest.raises(BadInput, match="65 million pixels for a JPEG or 17 million"):
        portrait_from(tmp_path / name)


def test_too_many_bytes_are_refused(photo):
    os.truncate(photo, 50_000_001)
    with pytest.raises(BadInput, match="50 MB"):
        portrait_from(photo)


@pytest.mark.parametrize(("name", "size"), [("a.png", (4096, 4096)), ("a.jpg", (8000, 8000))])
def test_a_picture_just_within_the_limit_is_taken(tmp_path, name, size):
    Image.new("1", size).save(tmp_path / name)
    assert opened(portrait_from(tmp_path / name)).size == (400, 400)


def test_a_huge_portrait_put_in_the_file_by_hand_is_not_decoded(photo):
    assert stored_portrait(b64encode(photo.read_bytes()).decode()) is None


def test_portraits_print_unless_turned_off_or_spoilt(watch, change, read, photo):
    def pictures(printed):
        return [len(page.images) for page in PdfReader(BytesIO(printed.pdf)).pages]

    party = change(watch, "di", portrait="not a picture")
    for member_id in ("ada", "bo"):
        party = change(party, member_id, portrait=portrait_from(photo))
    printed = render(party, PrintJob())
    read(printed).assert_sound()
    assert pictures(printed) == [1, 1, 0]
    assert pictures(render(party, PrintJob(portraits=False))) == [0, 0, 0]
