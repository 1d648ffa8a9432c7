"""What can be dropped on a member: other members, items, or a picture."""

import json
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QMimeData

from mlt_desk.printing.portraits import PICTURE_SUFFIXES

MEMBERS = "application/x-mlt-desk-members"
"""A list of members' ids."""
ITEMS = "application/x-mlt-desk-items"
"""The owner's id, and then the ids of the items."""
LOOT = "application/x-mlt-desk-loot"
"""The ids of things of the loot."""
WARE = "application/x-mlt-desk-ware"
"""An order from the shop, as JSON."""


def packed(kind: str, ids: Sequence[str]) -> QMimeData:
    data = QMimeData()
    data.setData(kind, json.dumps(ids).encode())
    return data


def unpacked(kind: str, data: QMimeData) -> list[str]:
    ids: list[str] = json.loads(bytes(data.data(kind).data()))
    return ids


def files_in(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def picture_in(data: QMimeData) -> Path | None:
    return next((path for path in files_in(data) if path.suffix.lower() in PICTURE_SUFFIXES), None)
