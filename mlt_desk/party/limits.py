"""How large a party may grow. The manual states these figures."""

from collections.abc import Mapping

from mlt_desk.errors import BadInput

MOST_MEMBERS = 5_000
MOST_FILE_BYTES = 50_000_000
DEEPEST_NESTING = 20
MOST_MONEY = 10**15
MOST_OF_A_KIND = 1_000_000
LONGEST_NAME = 200
LONGEST_LINE = 2_000
LONGEST_TEXT = 100_000


def check_length(what: str, text: str, longest: int) -> None:
    if len(text) > longest:
        raise BadInput(
            f"{what} can have at most {longest:,} characters. “{text[:20]}…” has {len(text):,}."
        )


def nesting_fault(start: str, parents: Mapping[str, str | None]) -> str | None:
    """What is wrong with the chain of links above `start`: `missing`, `circle` or `deep`."""
    seen = {start}
    parent = parents[start]
    while parent is not None:
        if parent not in parents:
            return "missing"
        if parent in seen:
            return "circle"
        if len(seen) > DEEPEST_NESTING:
            return "deep"
        seen.add(parent)
        parent = parents[parent]
    return None
