"""What a party remembers of play: its journal, its ledger and the fight in hand."""

from pydantic import Field

from mlt_desk.party.model import Model

FUND = "fund"
"""The ledger's account for the common fund."""
LOOT = "loot"
"""Its account for the pile of loot. Every other account is a member's id."""

CROSSING = "crossing"
"""The kind of the two lines that take a member's money out of the company's sum, or into it."""


class JournalLine(Model):
    time: int = 0
    text: str
    secret: bool = False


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


class Combatant(Model):
    member: str | None = None
    """None for an opponent."""
    name: str = ""
    """An opponent's name."""
    modifier: int = 0
    """To an opponent's initiative."""
    initiative: int | None = None
    hp: int | None = None
    """An opponent's, if the GM keeps count. It is a secret."""
    damage: int = Field(default=0, ge=0)
    """What an opponent has taken."""

    @property
    def is_beaten(self) -> bool:
        return self.hp is not None and self.damage >= self.hp


class Fight(Model):
    round: int = Field(default=1, ge=1)
    turn: int = Field(default=0, ge=0)
    """Whose turn it is, as a place in the order."""
    order: tuple[Combatant, ...] = ()
