"""What a party stores. It knows names, leaders, items, money and time, and no game's rules."""

from mlt_desk.party.fight import Combatant, ExperienceLine, Fight, FightOffer, Surprise
from mlt_desk.party.inventory import PLACES, Item, Kit, Place, carried, nested, tally
from mlt_desk.party.member import Condition, Foe, Member, MoraleEvent, Override, Role, Standing
from mlt_desk.party.model import Choices, Exact, Model, Money
from mlt_desk.party.money import Coin, Currency
from mlt_desk.party.party import DAY, HOUR, MINUTE, MONTH, Party, TablePatch
from mlt_desk.party.pile import Pile
from mlt_desk.party.records import FUND, LOOT, JournalLine, LedgerLine, open_lines

__all__ = [
    "DAY",
    "FUND",
    "HOUR",
    "LOOT",
    "MINUTE",
    "MONTH",
    "PLACES",
    "Choices",
    "Coin",
    "Combatant",
    "Condition",
    "Currency",
    "Exact",
    "ExperienceLine",
    "Fight",
    "FightOffer",
    "Foe",
    "Item",
    "JournalLine",
    "Kit",
    "LedgerLine",
    "Member",
    "Model",
    "Money",
    "MoraleEvent",
    "Override",
    "Party",
    "Pile",
    "Place",
    "Role",
    "Standing",
    "Surprise",
    "TablePatch",
    "carried",
    "nested",
    "open_lines",
    "tally",
]
