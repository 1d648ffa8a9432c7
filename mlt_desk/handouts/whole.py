"""Members taken whole: guests, and those of a file that does not say how it left."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import partial
from typing import Literal, NamedTuple

from mlt_desk.errors import BadInput
from mlt_desk.handouts.changes import Change, ChangeHeading, Decision, Offer, Task
from mlt_desk.handouts.comparison import Comparison, former_ids
from mlt_desk.handouts.premise import PremiseJudge, newcomer_words
from mlt_desk.handouts.stock import appearance
from mlt_desk.handouts.taking import Taker
from mlt_desk.party import Member, Party, tally
from mlt_desk.party.identity import free_id, has_own_id, with_own_item_ids
from mlt_desk.party.party import LINKS
from mlt_desk.party.secrets import open_member, with_secrets_of
from mlt_desk.rules import Draft, Game, Joining
from mlt_desk.text import abridged, counted, fold

_NOTHING = "none"


class Difference(NamedTuple):
    what: str
    here: str
    there: str


def differences(game: Game, one: Member, other: Member) -> list[Difference]:
    """Between two versions of a member: nothing secret, and nothing that depends on others."""
    if _state(one) == _state(other):
        return []
    here, there = _facts(game, one), _facts(game, other)
    found = [
        Difference(what, *_unshared(here.get(what, ""), there.get(what, "")))
        for what in here | there
        if here.get(what, "") != there.get(what, "")
    ]
    return found or [Difference("Small details", "as they are", "as they were saved")]


def _unshared(one: str, other: str) -> tuple[str, str]:
    """Of two lists, only the entries that differ."""
    ours, theirs = Counter(one.split("; ")), Counter(other.split("; "))
    if ours != theirs:
        one, other = (", ".join(each.elements()) for each in (ours - theirs, theirs - ours))
    return one or _NOTHING, other or _NOTHING


def _state(member: Member) -> object:
    fields = open_member(member).model_dump(exclude={"id", "items", *LINKS}, exclude_defaults=True)
    return fields, [(appearance(i), i.quantity, i.used, i.place) for i in member.items]


def _facts(game: Game, member: Member) -> dict[str, str]:
    stats = game.own_sheet(member).stats.values()
    figures = {stat.label: stat.text for stat in stats if stat.listed and not stat.secret}
    told = {*map(fold, figures)}
    repeats = {c.header for c in game.ruleset.roster_columns if told & {*map(fold, c.aliases)}}
    return {
        "Name": member.name,
        "Player": member.player,
        "Standing": member.standing,
        "Role": game.ruleset.roles.get(member.role, (member.role,))[0],
        "Count": str(member.count),
        **{key: text for key, text in game.ruleset.write_row(member).items() if key not in repeats},
        **figures,
        **{f"Equipment: {name}": str(number) for name, number in tally(member.items).items()},
        **{f"Used of {item.name}": str(item.used) for item in member.items if item.used},
        "Conditions": ", ".join(condition.name for condition in member.conditions),
        "Ready": ", ".join(item.name for item in member.items if item.place in ("worn", "hand")),
        "Background": member.background,
        "Notes": member.notes,
    }


class WholeMembers:
    def __init__(
        self, game: Game, source: Game, existing: Decision | None, who: Collection[str] = ()
    ) -> None:
        self._game, self._source, self._existing = game, source, existing
        self._coming = [member for member in source.members if not who or member.id in who]
        if not self._coming:
            raise BadInput("That party has no members.")
        here, there = game.party, source.party
        # Ids from before parties had them tell nothing, so names must.
        self._by_name = bool(existing) or not (has_own_id(here) and has_own_id(there))
        alike = self._by_name and (here.name, here.premise) == (there.name, there.premise)
        self._same_party = alike or (bool(here.id) and here.id == there.id)
        self._returning = (
            Comparison(game, source) if there.handout and here.id == there.id else None
        )
        self._former = former_ids(here)
        self._known = {m.id: key for m in self._coming if (key := self._id_here(m))}
        """The id here of each who is, or was, in the party."""
        self._ids = dict(self._known)
        self._twins = {key for key, known in self._known.items() if known in game}
        taken = set(self._former)
        for member in self._coming:
            if member.id not in self._known or (existing == "copy" and member.id in self._twins):
                self._ids[member.id] = free_id(member.id, taken, there.id)

    def _id_here(self, member: Member) -> str | None:
        here, there = self._game.party, self._source.party
        if self._returning and member.id not in self._returning.base:
            return self._returning.receipt.members.get(member.id)
        if guest := here.guests.get(f"{there.id}/{member.id}"):
            return guest
        for origin, key in there.guests.items():
            if key == member.id and origin.startswith(f"{here.id}/"):
                return origin.removeprefix(f"{here.id}/")
        namesake = member.id in self._game and self._game.member(member.id).name == member.name
        known = (self._same_party and member.id in self._former) or (self._by_name and namesake)
        return member.id if known else None

    def offer(self) -> Offer:
        game, source = self._game, self._source
        offer = Offer(game, f"“{source.party.called}”", finish=self._finish)
        offer.title = f"Members from {offer.source}"
        offer.subtitle = (
            "This file does not say how it left, so a member can only be restored whole."
            if self._same_party
            else "It is from another party, so it brings only new members."
        )
        premise = PremiseJudge(game)
        for member in self._coming:
            change = self._change(member, premise)
            if change:
                offer.changes.append(change)
                offer.tasks.append(Task(change.key, partial(self._put, member)))
                new = member.id not in self._known
                title = newcomer_words(source, member)[0] if new else ""
                offer.headings[change.member_id] = ChangeHeading(member.called, title)
        offer.undecided = not self._existing and any(c.verdict != "ticked" for c in offer.changes)
        if source.ruleset.rules.open_house_rules != game.ruleset.rules.open_house_rules:
            offer.remarks.append(
                "The two parties’ house rules differ. Those of the party that is joined will apply."
            )
        if not offer.changes:
            offer.remarks.append("Everyone in it is here already.")
        return offer

    def _change(self, member: Member, premise: PremiseJudge) -> Change | None:
        game, source, existing = self._game, self._source, self._existing
        key, member_id = f"{source.party.id}/{member.id}", self._ids[member.id]
        joins = Change(key, member_id, newcomer_words(source, member)[1], becomes="joins")
        if member.id not in self._known:
            if self._same_party or existing:
                return joins
            party = game.party.model_copy(update={"members": source.party.members})
            report = premise.report(Game(party, game.ruleset), member)
            return joins._replace(reason=report)
        if source.party.handout and not self._same_party and not existing:
            return None
        asked = existing in ("replace", "copy")
        if member.id not in self._twins:
            reason = f"{member.called} was in the party, and has been struck off."
            return joins._replace(verdict="ticked" if asked else "offered", reason=reason)
        if existing == "copy":
            return joins
        here = game.member(member_id)
        found = differences(game, here, with_secrets_of(here, member))
        texts = (f"{each.what}: {each.here} here, {each.there} in the file" for each in found)
        change = Change(key, member_id, "Restore whole from the file", "", "kept", "", "restored")
        reason = "; ".join(abridged(texts, 30)) + "."
        verdict: Literal["ticked", "offered"] = "ticked" if asked else "offered"
        return change._replace(verdict=verdict, reason=reason) if found or asked else None

    def _put(self, member: Member, draft: Draft) -> None:
        """Its links follow, once it is known who else is taken."""
        member_id = self._ids[member.id]
        old = draft.member(member_id) if member_id in draft else None
        shift = 0 if old else draft.clock - self._source.clock
        conditions = tuple(
            each if each.until is None else each.evolve(until=each.until + shift)
            for each in member.conditions
        )
        links = {link: old and getattr(old, link) for link in LINKS}
        former = self._ids.get(member.former_leader or "")
        new = member.evolve(id=member_id, conditions=conditions, former_leader=former, **links)
        if old:
            others = (each.items for each in draft.party.members if each is not old)
            held = {item.id: item for each in (*others, draft.pile.items) for item in each}
            # What has been given away since still has its secrets, and keeps its id there.
            gone = [held[item.id] for item in new.items if item.id in held]
            had = old.model_copy(update={"items": (*gone, *old.items)})
            new = with_own_item_ids(_with_secrets(new, had), set(held))
        elif not self._same_party and not self._existing:
            new = Joining.of(draft).as_newcomer(new)
        if self._source.party.handout:
            new = new.evolve(allowed=old.allowed if old else ())
        draft.put(new, "Brought in")

    def _finish(self, draft: Draft, taken: Sequence[Change]) -> Party:
        game, source, here_ids = self._game, self._source, {each.member_id for each in taken}
        members = [member for member in self._coming if self._ids[member.id] in here_ids]
        active, mentioned = {member.id for member in draft.members}, {*self._ids.values()}
        for member in members:
            now, links = draft.member(self._ids[member.id]), {}
            for link in LINKS:
                target = self._ids.get(getattr(member, link))
                # A PDF says nothing of a leader who is not printed in it.
                if target is None and getattr(now, link) not in mentioned:
                    target = getattr(now, link)
                links[link] = target if target in active else None
            draft.put(now.evolve(**links))
        if not self._same_party:
            new = (member.id for member in members if member.id not in self._known)
            guests = {f"{source.party.id}/{key}": self._ids[key] for key in new}
            draft.change_party(guests=game.party.guests | guests)
        if self._returning and self._existing == "replace":
            self._returning.ids |= {member.id: self._ids[member.id] for member in members}
            groups = self._returning.groups()
            taker = Taker(self._returning, groups)
            taker.begin()
            taker.keep_receipt(draft, groups, {})
        draft.log(f"{counted(len(members), 'member was', 'members were')} brought in.")
        return draft.finish()


def _with_secrets(member: Member, old: Member) -> Member:
    """The arrival, with the GM's overrides, and all that a player's copy does not carry."""
    notes = [old.gm_notes] if member.gm_notes in old.gm_notes else [old.gm_notes, member.gm_notes]
    return with_secrets_of(old, member).evolve(
        gm_notes=member.gm_notes if old.gm_notes in member.gm_notes else "\n".join(notes),
        morale_history=max(old.morale_history, member.morale_history, key=len),
    )
