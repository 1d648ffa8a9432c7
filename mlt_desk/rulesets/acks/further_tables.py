"""The tables that no sheet needs. Most commands never import their rows."""

from mlt_desk.rules import PHRASES, Row, TableSpec, texts_for
from mlt_desk.rulesets.acks.character.tables import POWERS, PROFICIENCIES, THROWS
from mlt_desk.rulesets.acks.foes.tables import TABLES as FOE_TABLES
from mlt_desk.rulesets.acks.followers.tables import FOLLOWER_TROOPS, FOLLOWINGS
from mlt_desk.rulesets.acks.gear.magic_tables import MAGIC_ITEMS, VALUABLES
from mlt_desk.rulesets.acks.health.raising import SIDE_EFFECTS, TAMPERING, TAMPERING_MODIFIERS
from mlt_desk.rulesets.acks.making.pasts import PASTS
from mlt_desk.rulesets.acks.play.tables import SITUATIONS
from mlt_desk.rulesets.acks.play.tables import TABLES as PLAY_TABLES
from mlt_desk.rulesets.acks.spells.tables import CASTERS, SPELLS
from mlt_desk.rulesets.acks.treasure.tables import MAGIC_TRADES, TREASURE_ROLLS, TREASURE_TYPES

TABLES: tuple[TableSpec[Row], ...] = (
    *PLAY_TABLES,
    *FOE_TABLES,
    *(SPELLS, CASTERS, PHRASES),
    *map(texts_for, (PROFICIENCIES, POWERS, THROWS, SITUATIONS)),
)
FANTASY_TABLES: tuple[TableSpec[Row], ...] = (
    *(MAGIC_ITEMS, VALUABLES, TREASURE_TYPES, TREASURE_ROLLS, MAGIC_TRADES),
    PASTS,
    *(FOLLOWINGS, FOLLOWER_TROOPS, TAMPERING, TAMPERING_MODIFIERS, SIDE_EFFECTS),
    texts_for(SPELLS),
)
"""Those that a variant set in history leaves out."""
