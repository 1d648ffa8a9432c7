"""What falls due as a fight goes on: morale, and mortal wounds."""

from collections.abc import Sequence

from mlt_desk.rules import (
    Combat,
    Combatant,
    Draft,
    FightOffer,
    Game,
    Member,
    capital,
    change_fight,
    drop_offers,
    fight_in_hand,
    fight_sides,
    in_sentence,
    make_offer,
    standing_count,
)
from mlt_desk.rulesets.acks.health.conditions import held_conditions
from mlt_desk.rulesets.acks.health.wounds import state_of
from mlt_desk.rulesets.acks.play.healing.mortal_wounds import awaits_help
from mlt_desk.rulesets.acks.play.rules import Play
from mlt_desk.rulesets.acks.play.tables import SITUATIONS

_BOTH_AT_ONCE = "heavy_losses"


def offer_mortal_wounds(draft: Draft, rows: Sequence[Combatant]) -> None:
    for member in (draft.member(row.member) for row in rows):
        key, offered = f"fell {member.id}", fight_in_hand(draft).offered
        if state_of(member).fell_at is None and key in offered:
            # One who has been seen to may fall again.
            offers = tuple(each for each in fight_in_hand(draft).offers if each.key != key)
            kept = {other: when for other, when in offered.items() if other != key}
            change_fight(draft, offered=kept, offers=offers)
        elif state_of(member).fell_at is not None and awaits_help(draft, member):
            offer = FightOffer(
                key=key,
                title=f"{member.called} is down.",
                text="Mortal wounds are rolled when help arrives.",
                procedure="mortal-wounds",
                who=(member.id,),
            )
            make_offer(draft, offer)


def offer_what_is_due(draft: Draft) -> None:
    for band, rows in fight_sides(draft).items():
        if not band:
            offer_mortal_wounds(draft, rows)
        _offer_morale(draft, band, rows)


def _offer_morale(draft: Draft, band: str, rows: Sequence[Combatant]) -> None:
    members = [draft.member(row.member) for row in rows]
    fallen = [
        max(0, r.started - standing_count(draft, m)) for r, m in zip(rows, members, strict=True)
    ]
    started, side = sum(row.started for row in rows), band or "the company"
    if started == 1 and band:
        left, most = Combat.of(draft).points(draft, members[0])
        if most and 2 * left <= most:
            title = f"{members[0].called} has lost half its hit points."
            _due(draft, f"morale half {band}", title, members, secret=True)
        return
    # A foe at 0 counts as dead. One of the company does only when that is known.
    dead = (m for m, lost in zip(members, fallen, strict=True) if lost)
    if any(band or not draft.is_alive(m) or Combat.of(draft).is_group(draft, m) for m in dead):
        _due(draft, f"morale first {band}", f"A first death, among {side}.", members)
    offered = fight_in_hand(draft).offered
    if sum(fallen) and 2 * sum(fallen) >= started:
        waiting = [m for m in members if f"morale group {m.id}" not in offered]
        whole = in_sentence(members[0]) if len(members) == 1 else side
        _half(draft, band, f"morale half {band}", f"Half of {whole} are down.", waiting)
    elif f"morale half {band}" not in offered:
        for row, member, lost in zip(rows, members, fallen, strict=True):
            if row.started > 1 and 2 * lost >= row.started:
                title = f"Half of {in_sentence(member)} are down."
                _half(draft, band, f"morale group {member.id}", title, [member])


def _half(draft: Draft, band: str, key: str, title: str, members: Sequence[Member]) -> None:
    """With the first death in the same round, the two make one roll, at a penalty."""
    fight, first = fight_in_hand(draft), f"morale first {band}"
    if key in fight.offered:
        return
    both = fight.offered.get(first) == fight.round
    pending = next((each for each in fight.offers if each.key == first), None)
    if pending and both:
        drop_offers(draft, lambda offer: offer.key == first)
        ids = {member.id for member in members}
        if rest := tuple(key for key in pending.who if key not in ids):
            make_offer(draft, pending.evolve(who=rest), again=True)
    _due(draft, key, title, members, penalty=both)


def _rolls_morale(game: Game, member: Member) -> bool:
    morale, play = game.sheet(member.id).stats.get("morale"), Play.of(game)
    held = held_conditions(game.ruleset.rules, member)
    if morale is None or not game.can_act(member) or any(c.fearless or c.beaten for c in held):
        return False
    # The extremes are a monster's nature. A loyal follower still rolls.
    return not member.foe or play.figure("never_fights") < morale.value < play.figure("never_flees")


def _due(
    draft: Draft,
    key: str,
    title: str,
    members: Sequence[Member],
    *,
    penalty: bool = False,
    secret: bool = False,
) -> None:
    if key in fight_in_hand(draft).offered:
        return
    who = tuple(member.id for member in members if _rolls_morale(draft, member))
    penalty = penalty and _BOTH_AT_ONCE in draft.ruleset.rules[SITUATIONS]
    offer = FightOffer(
        key=key,
        title=capital(title),
        text="Morale is due, with a penalty for so many in one round."
        if penalty
        else "Morale is due.",
        procedure="morale",
        who=who,
        inputs={"also": _BOTH_AT_ONCE} if penalty else {},
        secret=secret,
    )
    make_offer(draft, offer)
    if not who:
        drop_offers(draft, lambda each: each.key == key)
