"""Opening a file that has come back from a player."""

from pathlib import Path

from mlt_desk.exchange.sources import is_pdf, open_game
from mlt_desk.handouts import Returned
from mlt_desk.storage import naming, read_file


def open_returned(path: Path) -> Returned:
    """A party file, or one of our PDFs with whatever has been filled in on it."""
    game = open_game(path)
    if not is_pdf(path):
        return Returned(game)
    from mlt_desk.exchange.filled_boxes import readings_in  # pypdf takes 50 ms.

    data = read_file(path)
    with naming(path):
        return Returned(game, readings_in(data, game))
