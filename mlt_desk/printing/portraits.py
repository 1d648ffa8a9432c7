"""Portraits: a picture file to the small JPEG that a party stores, and back."""

from base64 import b64decode, b64encode
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from mlt_desk.errors import BadInput

PICTURE_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".gif", ".bmp", ".tif", ".tiff")
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF")
_LONGEST_SIDE = 400


class Portrait(NamedTuple):
    jpeg: bytes
    aspect: float
    """Width over height."""


def portrait_from(path: Path) -> str:
    """The picture as `Member.portrait` holds it: upright, small, and without its metadata."""
    from PIL import Image, ImageOps, UnidentifiedImageError

    try:
        with Image.open(path, formats=_FORMATS) as opened:
            opened.draft("RGB", (_LONGEST_SIDE * 2, _LONGEST_SIDE * 2))
            picture = ImageOps.exif_transpose(opened)
            if picture.mode.startswith("I;16"):
                picture = picture.point(lambda level: level / 256)
            picture = picture.convert("RGBA")
    except UnidentifiedImageError:
        raise BadInput(f"“{path.name}” is not a JPEG, PNG, WebP, GIF, BMP or TIFF.") from None
    except Image.DecompressionBombError:
        raise BadInput(f"“{path.name}” is too large a picture to open.") from None
    except (OSError, ValueError, SyntaxError) as error:
        cause = getattr(error, "strerror", None) or "it is damaged"
        raise BadInput(f"The picture “{path.name}” cannot be read: {cause}.") from None
    picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    on_white = Image.new("RGB", picture.size, "white")
    on_white.paste(picture, mask=picture)
    stored = BytesIO()
    on_white.save(stored, "JPEG", quality=85)
    return b64encode(stored.getvalue()).decode("ascii")


def stored_portrait(stored: str) -> Portrait | None:
    """None if there is no portrait, or if a hand-edited file has spoilt it."""
    if not stored:
        return None
    from PIL import Image

    try:
        jpeg = b64decode(stored)
        with Image.open(BytesIO(jpeg), formats=["JPEG"]) as picture:
            picture.load()
            return Portrait(jpeg, picture.width / picture.height)
    except (OSError, ValueError, Image.DecompressionBombError):
        return None
