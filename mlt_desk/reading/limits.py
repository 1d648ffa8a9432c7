"""How much typed text is read. The manual states these figures."""

from mlt_desk.errors import BadInput

MOST_ENTRIES = 10_000
"""In one list of gear."""
LONGEST_CELL = 20_000
"""Of a cell or, in a list of gear, of one entry. Notes may be longer."""


def check_cell_length(text: str, subject: str) -> None:
    if len(text) > LONGEST_CELL:
        raise BadInput(f"{subject} is longer than a roster allows, {LONGEST_CELL:,} characters.")
