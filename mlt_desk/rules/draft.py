"""A party being changed. Every edit goes through one, so the ledger always adds up."""

from bisect import insort
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import count
from operator import attrgetter
from typing import Any

from mlt_desk.errors import Refusal
from mlt_desk.party import (
    FUND,
    LOOT,
    Choices,
    Condition,
    Item,
    JournalLine,
    LedgerLine,
    Member,
    MoraleEvent,
    Party,
    Role,
    Standing,
    tally,
)
from mlt_desk.party.identity import with_own_item_ids
from mlt_desk.party.ledger import crossing_lines
from mlt_desk.party.lengths import check_lengths, check_member_lengths
from mlt_desk.party.limits import MOST_MEMBERS
from mlt_desk.party.party import LINKS, check_links
from mlt_desk.rules.dice import Dice
from mlt_desk.rules.game import Game, SheetCache
from mlt_desk.rules.holdings import Holdings
from mlt_desk.rules.recording import with_edit_recorded
from mlt_desk.rules.registry import ruleset_for

_NO_ONE = Member.model_construct(id="nobody")
_holdings = attrgetter("safe", "purse", "items", "band")
_links = attrgetter(*LINKS, "standing", "band")


class Draft(Game):
    """Reads as the party now stands, and collects changes until `finish`.

    Members are immutable: after a change, look the member up again.
    """

    def __init__(self, game: Game, dice: Dice | None = None, why: str = "Edit") -> None:
        # Until `finish`, `_party` holds only what is the party's own.
        super().__init__(game.party, like=game)
        self._start = game.party
        self._party = game.party.model_copy(update={"members": (), "journal": (), "ledger": ()})
        self.dice = dice or Dice()
        self.why = why
        """What the ledger says of a change that gives no reason of its own."""
        self.secret = False
        """Whether a line is for the GM alone, unless `log` is told otherwise."""
        self.holdings = Holdings(self)
        self.lines: list[JournalLine] = []
        self.names = {member.name for member in game.party.members}
        """Every name that has been in use, so that a generator can avoid them."""
        self._ledger: list[LedgerLine] = []
        self._added: list[str] = []
        self._places = {key: place for place, key in enumerate(self._members)}
        self._last_place = count(len(self._members))
        self._relinked = False
        self._quiet = False

    @property
    def party(self) -> Party:
        """The whole party as it now stands. It takes time in proportion to the party's size."""
        return self._party.model_copy(
            update={
                "members": tuple(self._members.values()),
                "journal": self._start.journal + tuple(self.lines),
                "ledger": self._start.ledger + tuple(self._ledger),
            }
        )

    @property
    def added(self) -> tuple[str, ...]:
        return tuple(member_id for member_id in self._added if member_id in self)

    def finish(self) -> Party:
        if self._relinked:
            try:
                check_links(self._members.values())
            except ValueError as fault:
                raise Refusal(f"That cannot be: {fault}.") from None
        if self._party.handout:
            return with_edit_recorded(self._start, Game(self.party, self), self.why, self.dice)
        return self.party

    @cached_property
    def item_ids(self) -> set[str]:
        """Every id that an item has had in this draft, so that no other is given it."""
        held = [member.items for member in (*self._start.members, *self._members.values())]
        return {item.id for items in (*held, self._start.pile.items) for item in items}

    def log(self, text: str, *, secret: bool | None = None, open_text: str = "") -> None:
        """Tell the GM what happened, and keep it in the journal.

        In place of a secret line, players see `open_text`.
        """
        secret = self.secret if secret is None else secret
        if not self._quiet:
            if open_text == text:
                secret, open_text = False, ""
            self.lines.append(
                JournalLine(time=self.clock, text=text, secret=secret, open_text=open_text)
            )

    @contextmanager
    def quietly(self, why: str = "") -> Iterator[None]:
        """Keep a run of small steps out of the journal, and give them one reason in the ledger."""
        before = self._quiet, self.why
        self._quiet, self.why = True, why or self.why
        try:
            yield
        finally:
            self._quiet, self.why = before

    @contextmanager
    def secretly(self, secret: bool = True) -> Iterator[None]:
        """Make a run of lines the GM's alone or, with False, open to players."""
        before, self.secret = self.secret, secret
        try:
            yield
        finally:
            self.secret = before

    # The party

    def change_party(self, why: str = "", **changes: Any) -> None:
        """Change the party's own fields: not its members, journal or ledger."""
        before, self._party = self._party, self._party.evolve(**changes)
        check_lengths(self._party, before)
        if (ruleset := ruleset_for(self._party, self.ruleset)) is not self.ruleset:
            self.ruleset, self._sheets = ruleset, SheetCache()
        self._record(FUND, why, self.fund - before.fund, {})
        if (pile := self.pile) is not before.pile:
            gained = _difference(before.pile.items, pile.items)
            for item in pile.items:
                if gained[item.name] > 0:
                    check_lengths(item)
            self._record(LOOT, why, pile.money - before.pile.money, gained)

    def choose_for_party(self, **changes: Any) -> None:
        self.change_party(choices=self.ruleset.choices.evolve(**changes))

    # Members

    def new_id(self) -> str:
        member_id = self.dice.new_id()
        return self.new_id() if member_id in self else member_id

    def add(
        self, role: Role, leader: str | None = None, choices: Choices | None = None, **fields: Any
    ) -> Member:
        """A new member at the end of the roster."""
        choices = choices or self.ruleset.member_choices()
        blank = Member(id=self.new_id(), role=role, leader=leader, choices=choices)
        return self.put(blank.evolve(**fields) if fields else blank)

    def put(self, member: Member, why: str = "", kind: str = "") -> Member:
        """Add or replace a member. A change in money or items gets a ledger line."""
        before = self._members.get(member.id)
        if before is None and len(self._members) >= MOST_MEMBERS:
            raise Refusal(f"A party holds at most {MOST_MEMBERS:,} members.")
        check_member_lengths(member, before or _NO_ONE)
        if before is None and (leader := self._members.get(member.leader or "")) and leader.band:
            member = member.evolve(band=leader.band)
        if before is None and member.items:
            member = with_own_item_ids(member, self.item_ids)
        self._members[member.id] = member
        self.names.add(member.name)
        if before is None:
            self._added.append(member.id)
            self._places[member.id] = next(self._last_place)
        if before is None or _links(before) != _links(member):
            self._relink(before or _NO_ONE, member)
        owner = before if before and not before.band else member
        self._account_for(owner, before or _NO_ONE, member, why, kind)
        if before and before.active != member.active and not (before.band or member.band):
            self._ledger += crossing_lines(member, self.clock)
        return member

    def change(self, member_id: str, why: str = "", **changes: Any) -> Member:
        """Change a member's own fields. Use `set_leader` and `release` for those two."""
        return self.put(self.member(member_id).evolve(**changes), why)

    def choose(self, member_id: str, **changes: Any) -> Member:
        """Change a member's choices."""
        member = self.member(member_id)
        choices = self.ruleset.member_choices.of(member).evolve(**changes)
        return self.put(member.model_copy(update={"choices": choices}))  # The rest is valid still.

    def set_leader(self, member_id: str, leader_id: str | None) -> Member:
        member = self.member(member_id)
        above = self.member(leader_id) if leader_id else None
        if above and not above.active:
            raise Refusal(f"{above.called} is not in the party, and cannot lead.")
        while above:
            if above.id == member_id:
                raise Refusal(f"{member.called} cannot follow themselves or their own follower.")
            above = self.leader(above)
        return self.change(member_id, leader=leader_id, former_leader=None)

    def release(self, member_id: str, standing: Standing) -> None:
        """Move a member from the party to its rolls. Followers pass to the member's leader."""
        self._unlink(member_id, remembered=True)
        member = self.member(member_id)
        links = {**dict.fromkeys(LINKS), "former_leader": member.leader or member.former_leader}
        self.change(member_id, "", standing=standing, at_base=False, **links)

    def delete(self, member_id: str) -> None:
        """Strike a member from the rolls altogether."""
        self._unlink(member_id, remembered=False)
        member = self._members.pop(member_id)
        self._relink(member, _NO_ONE)
        self._account_for(member, member, _NO_ONE, f"{member.called} is struck off", "")

    def reorder(self, member_ids: Sequence[str]) -> None:
        """Put these members in this order, in the places that they hold between them."""
        moving, wanted = set(member_ids), iter(member_ids)
        order = [next(wanted) if key in moving else key for key in self._members]
        self._members = {key: self._members[key] for key in order}
        self._places = {key: place for place, key in enumerate(order)}
        self._indexes.clear()

    def add_condition(self, member_id: str, condition: Condition) -> Member:
        return self.change(member_id, conditions=(*self.member(member_id).conditions, condition))

    def shift_morale(self, member_id: str, label: str, amount: int) -> Member:
        """Add a line to a follower's secret history."""
        event = MoraleEvent(time=self.clock, label=label, amount=amount)
        return self.change(
            member_id, morale_history=(*self.member(member_id).morale_history, event)
        )

    def _relink(self, old: Member, new: Member) -> None:
        self._relinked = True
        for link, index in self._indexes.items():
            if old.active and (other := getattr(old, link)):
                index[other].remove(old.id)
            if new.active and (other := getattr(new, link)):
                insort(index.setdefault(other, []), new.id, key=self._places.__getitem__)

    def _unlink(self, member_id: str, *, remembered: bool) -> None:
        heir = self.member(member_id).leader
        near = {each.id: each for link in LINKS for each in self._pointing_to(link, member_id)}
        for other in near.values() if remembered else list(self._members.values()):
            if member_id in (other.leader, other.stands_in_for, other.aboard):
                cut: dict[str, Any] = {k: None for k in LINKS if getattr(other, k) == member_id}
                if "leader" in cut:
                    cut["leader"] = heir
                    cut["former_leader"] = member_id if remembered and not heir else None
                self.change(other.id, **cut)
            elif other.former_leader == member_id and not remembered:
                self.change(other.id, former_leader=None)
        if fight := self._party.fight:
            self.change_party(fight=fight.without(member_id))

    # The ledger

    def _account_for(self, owner: Member, old: Member, new: Member, why: str, kind: str) -> None:
        if _holdings(old) == _holdings(new):
            return
        # Other bands have no accounts, so one who crosses brings or takes all that they hold.
        old, new = (_NO_ONE if each.band else each for each in (old, new))
        items = _difference(old.items, new.items)
        self._record(owner.id, why, new.money - old.money, items, kind, outside=not owner.active)

    def _record(
        self,
        account: str,
        why: str,
        money: int,
        items: dict[str, int],
        kind: str = "",
        *,
        outside: bool = False,
    ) -> None:
        if not money and not any(items.values()):
            return
        text = why or self.why
        last = self._ledger[-1] if self._ledger else None
        occasion = (account, text, kind, self.clock, outside)
        if last and (last.account, last.text, last.kind, last.time, last.outside) == occasion:
            self._ledger.pop()
            money += last.money
            items = {
                key: last.items.get(key, 0) + items.get(key, 0) for key in {**last.items, **items}
            }
        items = {name: change for name, change in items.items() if change}
        if money or items:
            self._ledger.append(
                LedgerLine(
                    time=self.clock,
                    account=account,
                    text=text,
                    money=money,
                    items=items,
                    kind=kind,
                    outside=outside,
                )
            )


def _difference(old: Sequence[Item], new: Sequence[Item]) -> Counter[str]:
    items: Counter[str] = Counter()
    if old != new:
        items = tally(new)
        items.subtract(tally(old))
    return items
