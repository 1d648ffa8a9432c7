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
from mlt_desk.house_rules.effects import Effect, effects, summary
from mlt_desk.house_rules.packs import PACK_SUFFIX, pack_bytes, take_pack
from mlt_desk.house_rules.references import References, references

__all__ = [
    "PACK_SUFFIX",
    "Effect",
    "References",
    "add_row",
    "book_table",
    "copy_of",
    "effects",
    "figures",
    "pack_bytes",
    "references",
    "remove_row",
    "reset",
    "set_fields",
    "summary",
    "take_pack",
]
