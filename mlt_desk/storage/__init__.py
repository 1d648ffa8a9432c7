"""Keeping parties on disk without ever losing one."""

from mlt_desk.folders import app_folder
from mlt_desk.storage.disk import naming, read_file, write_file, writing_together
from mlt_desk.storage.format import SUFFIX, party_from_bytes, party_to_bytes
from mlt_desk.storage.party_file import ChangedOutside, PartyFile
from mlt_desk.storage.replacing import check_replaceable, safe_to_replace

__all__ = [
    "SUFFIX",
    "ChangedOutside",
    "PartyFile",
    "app_folder",
    "check_replaceable",
    "naming",
    "party_from_bytes",
    "party_to_bytes",
    "read_file",
    "safe_to_replace",
    "write_file",
    "writing_together",
]
