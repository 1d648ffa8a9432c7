"""A newer handout, dropped on a player's copy. The player's unsent edits are laid over it."""

from collections.abc import Iterator, Mapping, Sequence

from mlt_desk.handouts.changes import Change, Offer
from mlt_desk.handouts.returning import Merge
from mlt_desk.handouts.whole import differences
from mlt_desk.party import Member, Party
from mlt_desk.party.handouts import AccountEdit, Edit, Receipt
from mlt_desk.party.party import LINKS, without_links_beyond
from mlt_desk.rules import Draft, Game
from mlt_desk.rules.recording import with_model
from mlt_desk.text import abridged


def is_refresh(game: Game, source: Game) -> bool:
    """Whether both are handouts for one player, and the source has come straight from the GM."""
    mine, newer = game.party.handout, source.party.handout
    if not mine or not newer or newer.copy_id:
        return False
    shared = any(member.id in game for member in source.everyone)
    namesake = mine.player and mine.player.casefold() == newer.player.casefold()
    return bool(shared or namesake or mine.copy_id in newer.seen or mine.kind == "invitation")


def refresh_offer(game: Game, source: Game) -> Offer:
    mine, newer = game.party.handout, source.party.handout
    assert mine
    assert newer
    left = game.party.members if mine.left is None else mine.left
    seen, had = (each.seen.get(mine.copy_id) or Receipt() for each in (newer, mine))
    title, name = "From the GM", "the GM’s file"
    if newer.time < mine.time or (newer.whole and seen.number < had.number):
        return Offer(game, name, title, remarks=["That file is older than yours."])
    terms = ("clock", "house_rules", "choices", "own_wares", "premise")
    same_terms = all(getattr(game.party, key) == getattr(source.party, key) for key in terms)
    if same_terms and source.party.members == left and seen == had:
        return Offer(game, name, title, remarks=["There is nothing new in that file."])
    members = source.party.members
    if not newer.whole:  # Its links to those whom it leaves out were cut.
        members = _relinked(members, {member.id: member for member in left})
    update = {"handout": None, "receipts": newer.seen}
    fresh = Game(source.party.model_copy(update=update), source)
    old = game.party.model_copy(update={"handout": mine.evolve(whole=newer.whole)})
    merge = Merge(fresh, Game(old, game), as_gm=False)
    merge.taker.done = {}
    offer = merge.offer()

    def finish(draft: Draft, taken: Sequence[Change]) -> Party:
        compared, keys = merge.compared, {each.key for each in taken}
        for key, member in compared.theirs.items():
            if member.gm_notes and compared.ids.get(key) in draft:
                draft.change(compared.ids[key], gm_notes=member.gm_notes)
        for member in members:
            links = {k: v for k in LINKS if (v := getattr(member, k)) in draft and v not in source}
            if member.id in draft and links:
                now = draft.member(member.id)
                draft.put(now.evolve(**{k: getattr(now, k) or v for k, v in links.items()}))
        kept = [member for member in left if member.id not in source and member.id in draft]
        ids = {member.id for member in (*members, *kept)}
        fields = {k: v for k, v in seen.fields.items() if k in source}
        fields |= {k: v for k, v in had.fields.items() if k not in source}
        record = newer.evolve(
            player=newer.player or mine.player,
            left=tuple(without_links_beyond(m, ids) for m in (*members, *kept)),
            seen=newer.seen | ({mine.copy_id: seen.evolve(fields=fields)} if fields else {}),
            copy_id=mine.copy_id,
            number=mine.number,
            edits=tuple(_edits_kept(merge, keys)),
        )
        own = {key: getattr(game.party, key) for key in ("journal", "kits", "gm_notes", "printed")}
        return draft.finish().model_copy(update={**own, "handout": record, "receipts": {}})

    offer.source, offer.title, offer.finish, offer.always = "your unsent edits", title, finish, True
    offer.subtitle = "The GM’s changes are brought in. Those of yours that are ticked are kept."
    offer.columns = ("Before", "The GM’s", "Yours")
    usual = offer.carry_out({each.key for each in offer.changes if each.verdict == "ticked"})[0]
    news = _news(game, Game(usual, source), merge.compared.ids)
    offer.remarks = [*news, *(offer.remarks if offer.changes else ())]
    return offer


def _relinked(members: Sequence[Member], old: Mapping[str, Member]) -> tuple[Member, ...]:
    ids, linked = {member.id for member in members}, []
    for member in members:
        was = old.get(member.id, member)
        cut = (k for k in LINKS if not getattr(member, k) and getattr(was, k) not in ids)
        linked.append(member.evolve(**{link: getattr(was, link) for link in cut}))
    return tuple(linked)


def _edits_kept(merge: Merge, keys: set[str]) -> Iterator[Edit]:
    """Under their old ids, since the GM may yet take the same ones from a file sent earlier."""
    ids, done = merge.compared.ids, merge.taker.done or {}
    groups = [group for group in merge.groups if group.key in keys]
    wanted = {edit.id for group in groups for edit in group.edits}
    joined = {key for group in groups for key in group.joiners}
    for edit in merge.compared.edits:
        if edit.id in wanted or joined & edit.accounts.keys():
            accounts = {}
            for key, account in edit.accounts.items():
                if key in ids:
                    goods = done.get(edit.id, {}).get(ids[key], AccountEdit())
                    facts = goods.model_dump(include={"safe", "purse", "listed"})
                    accounts[ids[key]] = account.evolve(items=goods.items, **facts)
            yield edit.evolve(accounts=accounts)


def _news(before: Game, after: Game, ids: Mapping[str, str]) -> Iterator[str]:
    """How the player's members change. `ids` gives the id that each has afterwards."""
    had = {ids.get(member.id): member for member in before.members}
    for member in after.members:
        if member.id not in had:
            yield f"{member.called} joins."
        elif found := differences(after, with_model(after, had[member.id]), member):
            changes = (f"{each.what} {each.here} → {each.there}" for each in found)
            yield f"{member.called}: {'; '.join(abridged(changes, 10))}."
    present = {member.id for member in after.members}
    for member in before.members:
        if ids.get(member.id) not in present:
            yield f"{member.called} is no longer with you."
