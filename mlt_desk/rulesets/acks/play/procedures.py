"""The procedures of followers, spells and play, in the order of the menus."""

from collections.abc import Iterator

from mlt_desk.rules import Procedure, procedures_in
from mlt_desk.rulesets.acks.followers.dealings import (
    buying,
    hiring,
    loyalty,
    market,
    name_level,
    offers,
    stock,
)
from mlt_desk.rulesets.acks.making import magic_trades
from mlt_desk.rulesets.acks.play import (
    casting,
    hoards,
    lights,
    provisions,
    resting,
    saves,
    travel,
    using_magic,
)
from mlt_desk.rulesets.acks.play.experience import settle
from mlt_desk.rulesets.acks.play.fighting import attacks, powers
from mlt_desk.rulesets.acks.play.healing import mortal_wounds, restoring, treatment
from mlt_desk.rulesets.acks.play.rolls import encounters, throws, turning
from mlt_desk.rulesets.acks.play.rules import Play
from mlt_desk.rulesets.acks.spells import book
from mlt_desk.rulesets.acks.spells import procedures as repertoire
from mlt_desk.rulesets.acks.treasure import identifying


def procedures(play: Play) -> Iterator[Procedure]:
    yield from procedures_in(hiring, buying, market, offers, stock, loyalty)
    yield from procedures_in(
        attacks, throws, saves, powers, encounters, treatment, provisions, mortal_wounds, resting
    )
    yield from procedures_in(travel, lights, name_level)
    if play.has_magic:
        yield from procedures_in(using_magic, restoring, book, hoards, identifying, magic_trades)
        yield from procedures_in(casting, repertoire, turning)
    # Without the option it is out of sight, but still tells a command why it will not run.
    unoffered = settle._replace(topic="hidden", buttons=(), timely=lambda game: False)
    yield settle if play.options.experience else unoffered
