"""A party's own changes to its game's tables: making them, seeing what they do, sharing them."""

from mlt_desk.house_rules.edits import (
    add_row,
    book_table,
    copy_of,
    figures,
    remove_row,
    reset,
    set_fields,
)
from mlt_desk.house_rules.impact import Impact, impacts, summary
from mlt_desk.house_rules.packs import PACK_SUFFIX, pack_bytes, take_pack

__all__ = [
    "PACK_SUFFIX",
    "Impact",
    "add_row",
    "book_table",
    "copy_of",
    "figures",
    "impacts",
    "pack_bytes",
    "remove_row",
    "reset",
    "set_fields",
    "summary",
    "take_pack",
]
