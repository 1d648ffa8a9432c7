"""A GM and players, who pass one another files."""

from mlt_desk.handouts import Returned, handout, invitation, with_retinues
from mlt_desk.handouts.files import review
from mlt_desk.rules import Game
from mlt_desk.storage import party_from_bytes, party_to_bytes
from tests.harness import Company


def posted(party):
    return party_from_bytes(party_to_bytes(party))


def hand_out(gm, *names, kind="file"):
    """The player's company. With no names, an invitation."""
    ids = with_retinues(gm.game, [gm[name].id for name in names])
    return Company(party=posted(handout(gm.game, ids, kind) if ids else invitation(gm.game)))


def offered(gm, *senders):
    parties = (getattr(getattr(each, "game", None), "party", each) for each in senders)
    return review(gm.game, [Returned(Game(posted(party))) for party in parties])


def take(gm, *senders, everything=False):
    """Returns the review."""
    changes = offered(gm, *senders)
    merged = changes.merged(changes.everything if everything else None)
    if merged.party is not gm.game.party:
        gm.game = Game(posted(merged.party))
    return changes


def verdicts(changes):
    return {each.what: each.verdict for each in changes.changes}
