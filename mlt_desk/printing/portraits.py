"""Portraits: a picture file to the small JPEG that a party stores, and back."""

import warnings
from base64 import b64decode, b64encode
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from mlt_desk.errors import BadInput
from mlt_desk.party.limits import MOST_FILE_BYTES

if TYPE_CHECKING:
    from PIL.ImageFile import ImageFile

PICTURE_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".gif", ".bmp", ".tif", ".tiff")
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF")
_LONGEST_SIDE = 400
_THINNED_SIDE = _LONGEST_SIDE * 4
_MOST_PIXELS = 17_000_000
_MOST_JPEG_PIXELS = 65_000_000
"""More, since a JPEG can be read at an eighth of its size."""


class Portrait(NamedTuple):
    jpeg: bytes
    aspect: float
    """Width over height."""


def portrait_from(path: Path) -> str:
    """The picture as `Member.portrait` holds it: upright, small, and without its metadata."""
    from PIL import Image, ImageOps, UnidentifiedImageError

    try:
        if path.stat().st_size > MOST_FILE_BYTES:
            raise _too_large(path)
        with _opened(path, _FORMATS) as opened:
            jpeg = opened.format in ("JPEG", "MPO")
            if opened.width * opened.height > (_MOST_JPEG_PIXELS if jpeg else _MOST_PIXELS):
                raise _too_large(path)
            opened.draft("RGB", (_LONGEST_SIDE * 2, _LONGEST_SIDE * 2))
            # Thinned out first, since each step after this makes a copy.
            opened.thumbnail((_THINNED_SIDE, _THINNED_SIDE), Image.Resampling.NEAREST, None)
            picture = ImageOps.exif_transpose(opened)
            if picture.mode.startswith("I;16"):
                picture = picture.point(lambda level: level / 256)
            picture = picture.convert("RGBA")
    except UnidentifiedImageError:
        raise BadInput(f"“{path.name}” is not a JPEG, PNG, WebP, GIF, BMP or TIFF.") from None
    except Image.DecompressionBombError:
        raise _too_large(path) from None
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
        with _opened(BytesIO(jpeg), ("JPEG",)) as picture:
            if max(picture.size) > _THINNED_SIDE:
                return None
            picture.load()
            return Portrait(jpeg, picture.width / picture.height)
    except (OSError, ValueError, Image.DecompressionBombError):
        return None


def _opened(source: Path | BytesIO, formats: tuple[str, ...]) -> "ImageFile":
    """Only its header is read. Our limits are lower than the one that Pillow warns of."""
    from PIL import Image

    with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
        return Image.open(source, formats=formats)


def _too_large(path: Path) -> BadInput:
    return BadInput(
        f"“{path.name}” is too large a picture. The limits are {MOST_FILE_BYTES // 10**6} MB, and "
        f"{_MOST_JPEG_PIXELS // 10**6} million pixels for a JPEG or {_MOST_PIXELS // 10**6} "
        "million for any other kind. Make a smaller copy."
    )
