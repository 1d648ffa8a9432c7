"""What a party remembers of play: its journal, its ledger and the fight in hand."""

from collections.abc import Iterable

from pydantic import Field

from mlt_desk.party.model import Model

FUND = "fund"
"""The ledger's account for the common fund."""
LOOT = "loot"
"""Its account for the pile of loot. Every other account is a member's id."""

CROSSING = "crossing"
"""The kind of the two lines that take a member's money out of the company's sum, or into it."""


def lines_in_common(old: tuple[Model, ...], new: tuple[Model, ...]) -> int:
    """How many lines two states of a journal or a ledger start with alike.

    An edit or an undo changes only the end, so what was worked out from these lines can be kept.
    """
    count = min(len(old), len(new))
    if old[:count] == new[:count]:  # Quick, where they hold the very same objects.
        return count
    return next(place for place in range(count) if old[place] is not new[place])


class JournalLine(Model):
    time: int = 0
    text: str
    secret: bool = False
    open_text: str = ""
    """What players see in place of a secret line, if anything: a blow without the foe's figures."""


def open_lines(lines: Iterable[JournalLine]) -> tuple[JournalLine, ...]:
    """As players see them."""
    return tuple(
        JournalLine(time=line.time, text=line.open_text) if line.secret else line
        for line in lines
        if line.open_text or not line.secret
    )


class LedgerLine(Model):
    """A change in what one account holds. An account's lines add up to its money and items."""

    time: int = 0
    account: str
    text: str
    money: int = 0
    items: dict[str, int] = Field(default_factory=dict)
    kind: str = ""
    """`wages` for wages paid, `crossing` for money that leaves or joins with its owner."""
    outside: bool = False
    """Whether the account was then outside the company: a candidate's, or one of the departed."""
