"""How large a party may grow. The manual states these figures."""

from collections.abc import Mapping

MOST_MEMBERS = 5_000
MOST_FILE_BYTES = 50_000_000
DEEPEST_NESTING = 20
MOST_MONEY = 10**15
MOST_OF_A_KIND = 1_000_000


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
