"""Opening whichever file holds a party."""

from collections.abc import Callable
from pathlib import Path

from mlt_desk.errors import BadInput
from mlt_desk.rules import Game, Party
from mlt_desk.storage import SUFFIX, PartyFile, naming, party_from_bytes, read_file

ROSTER_SUFFIXES = (".csv", ".xlsx")
"""Those that are written."""
_ALSO_READ = (".tsv", ".ods", ".txt", ".md", ".markdown", ".xlsm", ".xls")
"""The last is recognised only to say how to convert it."""


def is_roster(path: Path) -> bool:
    """Whether its members are read from its text: a table, or stat blocks."""
    return path.suffix.lower() in (*ROSTER_SUFFIXES, *_ALSO_READ)


def is_pdf(path: Path) -> bool:
    return path.suffix.lower() == ".pdf"


def open_game(path: Path) -> Game:
    """The party in a party file, or in one of our PDFs."""
    if not is_pdf(path):
        return open_for_change(path)[1]
    from mlt_desk.exchange.attachment import attached_party  # pypdf takes 50 ms.

    data = read_file(path)
    with naming(path):
        return Game(party_from_bytes(attached_party(data)))


def open_for_change(path: Path, game_of: Callable[[Party], Game] = Game) -> tuple[PartyFile, Game]:
    if is_roster(path) or is_pdf(path):
        raise BadInput(f"“{path}” is not a party file. Import it, to make a {SUFFIX} file of it.")
    file = PartyFile(path)
    party = file.read()
    with naming(path):
        return file, game_of(party)
