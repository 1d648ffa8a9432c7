"""Invitations and players' files, and the party's record of who has which."""

from collections.abc import Collection, Iterable
from datetime import date
from typing import NamedTuple

from mlt_desk.errors import Refusal
from mlt_desk.party import LedgerLine, Member, Party, tally
from mlt_desk.party.handouts import HandedOut, Handout, HandoutKind
from mlt_desk.party.party import without_links_beyond
from mlt_desk.rules import Game, Joining, players_copy

_RECEIPTS_CARRIED = 10


class Player(NamedTuple):
    name: str
    """The player's or, where none is named, that of the member who heads the rest."""
    member_ids: tuple[str, ...]
    named: bool = True


def _player_key(game: Game, member: Member) -> str:
    """A member belongs to the player named on it, or else to its leader's."""
    while not member.player.strip() and member.role != "pc" and (leader := game.leader(member)):
        member = leader
    return member.player.strip().casefold()


def holder_of(game: Game, member: Member) -> Member:
    """Whose packet the member is in: the highest of its leaders that has the same player."""
    player = _player_key(game, member)
    while member.role != "pc" and (leader := game.leader(member)):
        if _player_key(game, leader) != player:
            break
        member = leader
    return member


def players(game: Game, members: Iterable[Member] | None = None) -> list[Player]:
    """Who plays whom, of the whole company or of these."""
    held: dict[tuple[str, str], list[str]] = {}
    names: dict[tuple[str, str], str] = {}
    for member in game.members if members is None else members:
        holder = holder_of(game, member)
        name = holder.player.strip()
        key = (name.casefold(), "" if name else holder.id)
        names.setdefault(key, name or holder.called)
        held.setdefault(key, []).append(member.id)
    return [Player(names[key], tuple(ids), bool(key[0])) for key, ids in held.items()]


def with_retinues(game: Game, member_ids: Iterable[str]) -> list[str]:
    """These members, and those of their followers who have no other player."""
    ids = dict.fromkeys(member_ids)
    for member_id in list(ids):
        for follower in game.retinue(member_id):
            if follower.leader in ids and holder_of(game, follower) is not follower:
                ids[follower.id] = None
    return list(ids)


def invitation(game: Game) -> Party:
    return handout(game, (), "invitation")


def handout(
    game: Game,
    member_ids: Collection[str],
    kind: HandoutKind = "file",
    open_copy: Party | None = None,
) -> Party:
    """A player's file of just these members. `open_copy` is the players' copy, if it is at hand."""
    party, ruleset, ids = game.party, game.ruleset, set(member_ids)
    for outsider in (m for m in map(game.member, ids) if not m.in_company):
        raise Refusal(f"{outsider.called} is not of the company, and cannot be handed out.")
    copy = open_copy or players_copy(party, ids)
    members = tuple(without_links_beyond(m, ids) for m in copy.members if m.id in ids)
    held = players(game, (game.member(member.id) for member in members))
    if own := party.handout:  # Its player's edits must still reach the GM.
        left = own.left and tuple(m for m in own.left if m.id in ids or m.id not in game)
        record = own.evolve(left=left and tuple(without_links_beyond(m, ids) for m in left))
    else:
        receipts = [each for each in party.receipts.items() if each[1].member_ids & ids]
        record = Handout(
            kind=kind,
            player=held[0].name if len(held) == 1 and held[0].named else "",
            time=game.clock,
            whole=len(held) == 1 and _has_all_of(game, ids, held[0].member_ids[0]),
            left=None if kind == "pdf" else members,
            seen={key: each.evolve(items={}) for key, each in receipts[-_RECEIPTS_CARRIED:]},
        )
    rules = ruleset.rules
    house_rules = rules.house_rules_for({item.ware for m in members for item in m.items})
    choices = Joining.of(ruleset).handed_out_choices(game, ids, ruleset.party_choices.of(copy))
    opening = (
        LedgerLine(
            time=game.clock,
            account=member.id,
            text="As handed out",
            money=member.money,
            items=dict(tally(member.items)),
            outside=not member.active,
        )
        for member in members
    )
    return copy.model_copy(
        update={
            "members": members,
            "house_rules": house_rules,
            "choices": choices,
            "handout": record,
            "ledger": tuple(line for line in opening if line.money or line.items),
        }
    )


def _has_all_of(game: Game, ids: set[str], member_id: str) -> bool:
    """Whether the ids are all those of this member's player."""
    holder = holder_of(game, game.member(member_id))
    player = holder.player.strip().casefold()
    heads = [m.id for m in game.members if m.player.strip().casefold() == player] if player else []
    return ids >= {*with_retinues(game, heads or [holder.id])}


def noting_handouts(party: Party, handouts: Iterable[Party]) -> Party:
    """The party, remembering who now holds which."""
    records = {_holder(each): each for each in party.handed_out}
    for each in handouts:
        if each.handout and not party.handout:
            new = HandedOut(
                kind=each.handout.kind,
                player=each.handout.player,
                members=tuple(member.id for member in each.members),
                time=party.clock,
                date=date.today().isoformat(),
            )
            records[_holder(new)] = new
    handed_out = tuple(records.values())
    return party if handed_out == party.handed_out else party.evolve(handed_out=handed_out)


def _holder(record: HandedOut) -> tuple[str, tuple[str, ...]]:
    return record.player.casefold(), () if record.player else record.members[:1]
