"""Finding the party that travels inside one of our PDFs."""

import io
import logging
import zlib
from typing import Any, cast

from pypdf import PdfReader
from pypdf.errors import DependencyError, FileNotDecryptedError, LimitReachedError
from pypdf.generic import EmbeddedFile, StreamObject

from mlt_desk.errors import BadInput
from mlt_desk.storage import SUFFIX
from mlt_desk.storage.disk import check_size, too_large

_PIECE_BYTES = 1_000_000

# It reports each oddity that it works around, which is of no use to a GM.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)


def attached_party(pdf: bytes) -> bytes:
    try:
        attachments = PdfReader(io.BytesIO(pdf)).attachment_list
        data = next((_content(each) for each in attachments if each.name.endswith(SUFFIX)), None)
    except BadInput:
        raise
    except (FileNotDecryptedError, DependencyError):
        raise BadInput(
            "It is locked with a password. Save a copy without one, and use that."
        ) from None
    except LimitReachedError:
        raise too_large("Unpacked, its data is") from None
    except Exception:  # A damaged PDF can make the reader fail in any way.
        raise BadInput("It is damaged, or is not a PDF.") from None
    if data is None:
        raise BadInput(
            "It carries no party data. Only a PDF saved by MLT Desk does, and printing it to a "
            "new PDF leaves the data behind."
        )
    check_size(len(data), "Unpacked, its data is")
    return data


def _content(attachment: EmbeddedFile) -> bytes:
    """Measured a piece at a time first, since the reader would unpack it all into memory."""
    stream = cast(Any, attachment.pdf_object)["/EF"]["/F"]
    if stream.get("/Filter") in ("/FlateDecode", ["/FlateDecode"]):
        unpacker, packed, size = zlib.decompressobj(), StreamObject.get_data(stream), 0
        while packed and not unpacker.eof:
            size += len(unpacker.decompress(packed, _PIECE_BYTES))
            check_size(size, "Unpacked, its data is")
            packed = unpacker.unconsumed_tail
    return attachment.content
