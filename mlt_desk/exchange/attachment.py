"""Finding the party that travels inside one of our PDFs."""

import io
import logging

from pypdf import PdfReader
from pypdf.errors import FileNotDecryptedError, LimitReachedError

from mlt_desk.errors import BadInput
from mlt_desk.storage import SUFFIX
from mlt_desk.storage.disk import check_size, too_large

# It reports each oddity that it works around, which is of no use to a GM.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)


def attached_party(pdf: bytes) -> bytes:
    try:
        attachments = PdfReader(io.BytesIO(pdf)).attachment_list
        data = next((each.content for each in attachments if each.name.endswith(SUFFIX)), None)
    except FileNotDecryptedError:
        raise BadInput("It is locked with a password.") from None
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
