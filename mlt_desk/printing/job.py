"""What is asked of the printer, and what comes back."""

import locale
import os
import re
import unicodedata
from collections.abc import Callable, Iterable
from datetime import date
from typing import Literal, NamedTuple

from mlt_desk.file_names import is_device
from mlt_desk.party import Party
from mlt_desk.text import abridged, listed

Layout = Literal["packets", "sheets", "cards", "gm", "bands", "blank"]
Paper = Literal["a4", "letter"]
Progress = Callable[[int, int], None]
"""Told the steps done and their total. It may raise, to cancel."""

ATTACHMENT_NAME = "party.mltparty"

GM_LAYOUTS: tuple[Layout, ...] = ("gm", "bands")
"""Those that are made from the whole party, secrets and all."""
PLAYER_LAYOUTS: tuple[Layout, ...] = ("packets", "sheets", "cards")
LAYOUTS: dict[Layout, tuple[str, str]] = {
    "packets": ("Player packets", "Each PC’s sheet, then the retinue, two or three to a page."),
    "sheets": ("Full sheets", "A whole sheet for everyone."),
    "cards": ("Cards", "A card for each follower or unit, with marks to cut by."),
    "gm": ("GM’s overview", "The company on one page. It shows morale: keep it from the players."),
    "bands": ("Foes and NPCs", "Stat blocks with boxes to tick, a band to a page. For the GM."),
    "blank": ("Blank sheets", "A character sheet and a retinue sheet to fill in by pencil."),
}


class PaperSize(NamedTuple):
    name: str
    width: float
    height: float


PAPERS: dict[Paper, PaperSize] = {
    "a4": PaperSize("A4", 595.28, 841.89),
    "letter": PaperSize("Letter", 612, 792),
}

_LETTER_COUNTRIES = re.compile(
    r"_(US|CA|MX|PH|CL|CO|CR|GT|NI|PA|PR|SV|VE|BZ|United States|Canada|Mexico|Philippines)\b"
)
_UNSAFE = re.compile(r'[<>:"/\\|?*\s]+')
_LONGEST_NAME = 50
_MOST_MISSING_NAMED = 12


def locale_paper(system_locale: str = "") -> Paper:
    """The window gives `system_locale`, since macOS's Finder names none in the environment."""
    named = (os.environ.get(variable) for variable in ("LC_ALL", "LC_PAPER", "LANG"))
    name = next(filter(None, named), None) or system_locale or locale.setlocale(locale.LC_CTYPE)
    return "letter" if _LETTER_COUNTRIES.search(name) else "a4"


def safe_file_name(name: str) -> str:
    """A name, without its suffix, that every system accepts."""
    visible = "".join(" " if unicodedata.category(char)[0] == "C" else char for char in name)
    stem = _UNSAFE.sub(" ", visible)[:_LONGEST_NAME].strip(" .") or "Unnamed"
    return f"_{stem}" if is_device(stem) else stem


class PrintJob(NamedTuple):
    who: tuple[str, ...] | None = None
    """Members' ids; None for everyone now in the party, or with `cards` for every follower."""
    layout: Layout = "packets"
    paper: Paper | None = None
    """None for the locale's."""
    retinues: bool = True
    """Whether, in `packets`, a leader named in `who` brings the retinue."""
    reference: bool = False
    """Adds the fuller text of each player's own proficiencies, powers and spells."""
    double_sided: bool = False
    only_changed: bool = False
    fillable: bool = False
    portraits: bool = True
    gm_notes: bool = False
    """Adds the GM's notes to the `gm` layout."""
    attach: bool = True
    dated: date | None = None
    """None for today."""
    to_record: bool = True
    """Whether the party is to remember this print. If not, `Printed.digests` is left empty."""

    @property
    def sideways(self) -> bool:
        return self.layout in ("cards", "gm")


class Printed(NamedTuple):
    pdf: bytes
    pages: int
    missing: str
    """The characters that no font has. Each was printed as a box."""
    pages_of: dict[str, list[int]]
    """The pages, from 0, that each printed member is on."""
    digests: dict[str, str]

    @property
    def first_pages(self) -> dict[str, int]:
        return {member_id: pages[0] for member_id, pages in self.pages_of.items()}

    def limited_to(self, pages: Iterable[int]) -> "Printed":
        """Counting as printed only the members who are wholly on these pages."""
        sent = set(pages)
        whole = {key: each for key, each in self.digests.items() if sent >= {*self.pages_of[key]}}
        return self._replace(digests=whole)

    @property
    def warning(self) -> str:
        """A sentence on the missing characters, or nothing."""
        if not self.missing:
            return ""
        names = [
            f"{char} (U+{ord(char):04X})" if char.isprintable() else f"U+{ord(char):04X}"
            for char in self.missing
        ]
        names = abridged(names, _MOST_MISSING_NAMED, "{} other characters")
        return f"No font has {listed(names, 'or')}, so a box is printed instead."

    def recorded_in(self, party: Party) -> Party:
        """The party, remembering these pages for “only what changed”."""
        digests = party.printed | self.digests
        return party if digests == party.printed else party.evolve(printed=digests)
