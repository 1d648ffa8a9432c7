"""What players may see of a party: no secret field, and no override of a secret number."""

from collections.abc import Collection

from mlt_desk.deferred import deferred_imports
from mlt_desk.party import JournalLine, Member, Party
from mlt_desk.party.records import lines_in_common, open_lines
from mlt_desk.party.secrets import open_member, open_party, open_table, veiled_foe
from mlt_desk.rules.combat import Combat
from mlt_desk.rules.draft import Draft
from mlt_desk.rules.game import Game

with deferred_imports():
    from mlt_desk.rules import absent


def players_copy(party: Party, only: Collection[str] | None = None) -> Party:
    """The party without the GM's secrets, ledger or journal; with `only`, just those members."""
    members = [m for m in party.members if not m.band and (only is None or m.id in only)]
    game = (
        absent.game_even_without_rules(party) if any(each.overrides for each in members) else None
    )
    return _with_open_allowances(open_party(party, [_as_players_know(game, m) for m in members]))


def seeming_game(game: Game, *members: Member) -> Game:
    """With these members' figures as the players have them, for a line that players read."""
    hiding = [member for member in members if member.has_hidden_items]
    if not hiding:
        return game
    trial = Draft(Game(game.party, game))
    for member in hiding:
        trial.put(game.member(member.id).as_it_seems())
    return trial


def _with_open_allowances(party: Party) -> Party:
    """The GM may have allowed a broken rule that only a secret breaks."""
    if not any(member.allowed for member in party.members):
        return party
    game = absent.game_even_without_rules(party)
    members = tuple(
        m.model_copy(update={"allowed": tuple(each.text for each in game.sheet(m.id).allowed)})
        if m.allowed
        else m
        for m in party.members
    )
    return party.model_copy(update={"members": members})


class TableCopy:
    """Makes the copy that the window shows while players are looking.

    It adds what is open at the table, and remembers, so that an edit copies only what is new.
    """

    def __init__(self) -> None:
        self._copies: dict[str, tuple[Member, Member]] = {}
        self._journal: tuple[JournalLine, ...] = ()
        self._open_journal: tuple[JournalLine, ...] = ()

    def __call__(self, party: Party) -> Party:
        fighting = {row.member for row in party.fight.order} if party.fight else set()
        seen = [member for member in party.members if not member.band or member.id in fighting]
        changed = [m for m in seen if self._copies.get(m.id, (None,))[0] is not m]
        needs_rules = any(each.overrides or each.band for each in changed)
        game = absent.game_even_without_rules(party) if needs_rules else None
        self._copies |= {member.id: (member, _as_players_know(game, member)) for member in changed}
        members = [self._copies[member.id][1] for member in seen]
        return open_table(party, members, self._opened(party.journal))

    def _opened(self, journal: tuple[JournalLine, ...]) -> tuple[JournalLine, ...]:
        common = lines_in_common(self._journal, journal)
        kept = len(self._open_journal) - len(open_lines(self._journal[common:]))
        self._journal = journal
        self._open_journal = self._open_journal[:kept] + open_lines(journal[common:])
        return self._open_journal


def _as_players_know(game: Game | None, member: Member) -> Member:
    """An override of a number that the sheet lacks just now may be a secret too."""
    if game and member.band:
        down = Combat.of(game).is_down(game, member) and member.count
        return veiled_foe(member, "down" if down else "")
    if game and member.overrides:
        stats = game.sheet(member.id).stats
        known = {k: v for k, v in member.overrides.items() if k in stats and not stats[k].secret}
        member = member.model_copy(update={"overrides": known})
    return open_member(member)
