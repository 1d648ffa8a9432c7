"""The three states of a returning file: as handed out, here now, and the player's."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from pydantic_core import to_json

from mlt_desk.errors import BadInput
from mlt_desk.handouts.dealings import Dealing, flows_in
from mlt_desk.party import FUND, Item, Member, Party
from mlt_desk.party.handouts import AccountEdit, Edit, Receipt
from mlt_desk.party.identity import derived_id, free_id
from mlt_desk.party.money import merged
from mlt_desk.party.party import LINKS
from mlt_desk.party.paths import differing_paths, mark_of, value_at
from mlt_desk.rules import Game, Joining
from mlt_desk.rules.recording import goods_edit, with_model

UNRECORDED = "unrecorded-"
"""Starts the id of an edit that stands for what was changed with another program."""
REMOVED = "removed"
"""In place of a path, for a member whom the player struck off."""
_TIES = frozenset({*LINKS, "standing", "role"})
Node = tuple[str, ...]


@dataclass
class EditGroup:
    """What is taken together. Members go by their ids in the player's file."""

    key: str
    joiners: list[str] = field(default_factory=list)
    dealings: list[Dealing] = field(default_factory=list)
    values: dict[str, dict[str, Any]] = field(default_factory=dict)
    """By member and path."""
    edits: list[Edit] = field(default_factory=list)

    @property
    def accounts(self) -> list[str]:
        dealing = (key for each in self.dealings for key in each.accounts)
        return list(dict.fromkeys((*self.joiners, *self.values, *dealing)))


def former_ids(party: Party) -> set[str]:
    """Every id that the party remembers a member to have had."""
    known = {line.account for line in party.ledger} | party.printed.keys()
    known |= {key for each in party.handed_out for key in each.members}
    return known | {member.id for member in party.members} | {*party.guests.values()}


class Comparison:
    def __init__(self, game: Game, source: Game, *, keep_ids: bool = False) -> None:
        assert source.party.handout
        self.game, self.source, self.handout = game, source, source.party.handout
        handout, as_newcomer = self.handout, Joining.of(game).as_newcomer
        left = source.party.members if handout.left is None else handout.left
        self.base = {member.id: with_model(game, member) for member in left}
        self.theirs = {m.id: with_model(game, m) for m in source.everyone}
        self.copy_id = handout.copy_id or derived_id(to_json((handout.time, left)).decode())
        self.receipt = receipt = game.party.receipts.get(self.copy_id) or Receipt()
        for key in self.theirs.keys() - self.base.keys():
            if key in receipt.members or not keep_ids:
                self.theirs[key] = as_newcomer(self.theirs[key].evolve(allowed=()))
        last = handout.edits[-1].id if handout.edits else None
        self.is_older = handout.number < receipt.number and last in (None, *receipt.known)
        known = receipt.members | {key: key for key in self.base}
        self.ids = {key: here for key, here in known.items() if here in game} | {FUND: FUND}
        """The id here of each account, those that are yet to join included."""
        self.joiners = [k for k, m in self.theirs.items() if k not in self.ids and m.active]
        self.struck_off = {key for key in self.joiners if key in known}
        taken = former_ids(game.party) if {*self.joiners} - self.struck_off else set()
        for key in self.joiners:
            kept = key if keep_ids and key not in game else known.get(key)
            self.ids[key] = kept or free_id(key, taken, self.copy_id)
        self.edits = [*handout.edits, *self._unrecorded()]

    def start_of(self, key: str) -> Member:
        """As handed out or, for a newcomer, with nothing."""
        return self.base.get(key) or Member(id=key, choices=self.game.ruleset.member_choices())

    def here(self, key: str) -> Member:
        return with_model(self.game, self.game.member(self.ids[key]))

    def name_of(self, key: str) -> str:
        if key == FUND:
            return "the common fund"
        if key in self.ids and key not in self.joiners:
            return self.here(key).called
        return self.theirs[key].called if key in self.theirs else "someone"

    def was_seen(self, edit: Edit) -> bool:
        return edit.number <= self.receipt.number and edit.id in self.receipt.known

    @cached_property
    def handed_out_items(self) -> dict[str, Item]:
        return {item.id: item for member in self.base.values() for item in member.items}

    @cached_property
    def known_items(self) -> dict[str, Item]:
        """Each as it is here, or else as the player first had it."""
        edits = (
            e for edit in reversed(self.edits) for a in edit.accounts.values() for e in a.items
        )
        items = {e.after.id: e.after for e in edits if e.after} | self.handed_out_items
        held = (self.here(key).items for key in self.base if self.ids.get(key) in self.game)
        return items | {i.id: i for each in held for i in each if i.id in self.handed_out_items}

    def _unrecorded(self) -> Iterator[Edit]:
        """What the numbered edits do not account for."""
        histories: dict[str, list[AccountEdit]] = {}
        for edit in self.handout.edits:
            for key, account in edit.accounts.items():
                histories.setdefault(key, []).append(account)
        accounts = {}
        for key, member in self.theirs.items():
            start = self.start_of(key)
            items, safe, purse = {item.id: item for item in start.items}, start.safe, start.purse
            for account in histories.get(key, ()):
                safe, purse = safe + account.safe, merged(purse, account.purse)
                for each in account.items:
                    if each.after:
                        items[each.after.id] = each.after
                    elif each.before:
                        items.pop(each.before.id, None)
            if (safe, purse, items) != (member.safe, member.purse, {i.id: i for i in member.items}):
                goods = {"safe": safe, "purse": purse, "items": tuple(items.values())}
                account = goods_edit(self.game, start.model_copy(update=goods), member)
                if account.safe or account.purse or any(flows_in(self.game, {key: account})):
                    accounts[key] = account
        if accounts:
            edit_id = UNRECORDED + derived_id(to_json(accounts).decode())
            title = "Changed outside MLT Desk"
            yield Edit(number=self.handout.number, id=edit_id, title=title, accounts=accounts)

    def their_value(self, key: str, path: str) -> Any:
        value = value_at(self.theirs[key], path)
        return self.ids.get(value) if path in LINKS else value

    def _taken(self, key: str) -> dict[str, tuple[int, str]]:
        """The fields that have been taken since this member was handed out."""
        here, seen = self.ids[key], self.handout.seen.get(self.copy_id)
        before = seen.fields.get(here, {}) if seen else {}
        return {p: v for p, v in self.receipt.fields.get(here, {}).items() if before.get(p) != v}

    def agreed_mark(self, key: str, path: str) -> str:
        """Of the value that both sides last had."""
        taken = self._taken(key).get(path)
        return taken[1] if taken else mark_of(value_at(self.start_of(key), path))

    def _pending_values(self, key: str) -> dict[str, Any]:
        if key not in self.theirs:
            return {} if self.is_older or key not in self.base else {REMOVED: True}
        paths = differing_paths(self.start_of(key), self.theirs[key])
        if key in self.joiners:
            own = (path for path in paths if path.startswith("overrides/"))
            return {path: self.their_value(key, path) for path in own}
        taken, values = self._taken(key), {}
        for path in dict.fromkeys((*paths, *taken)):
            if not (self.is_older and path in taken):
                value = self.their_value(key, path)
                now = mark_of(value_at(self.here(key), path))
                if mark_of(value) not in (self.agreed_mark(key, path), now):
                    values[path] = value
        return values

    def _pending_accounts(self, edit: Edit) -> dict[str, AccountEdit]:
        return {
            key: account.evolve(safe=0, purse={}, items=()) if account.removed else account
            for key, account in edit.accounts.items()
            if key in self.ids
            and (key in self.joiners or edit.id not in self.receipt.edits.get(self.ids[key], ()))
        }

    def groups(self) -> list[EditGroup]:
        """In the order of the edits that began them."""
        values = {key: self._pending_values(key) for key in self.ids if key != FUND}
        sets, dealings = _Sets(), dict[Node, Dealing]()
        node: Node
        edits: list[tuple[Node, Edit]] = []
        on_their_own: set[str] = set()
        for key in self.joiners:
            sets.join(("join", key))
        for edit in self.edits:
            for dealing in self._split(edit, self._pending_accounts(edit)):
                accounts, nodes = dealing.accounts, list[Node]()
                joiners = [key for key in accounts if key in self.joiners]
                mixed = len(joiners) < len(accounts) and not any(a.added for a in accounts.values())
                has_goods = any(each.has_goods for each in accounts.values())
                if has_goods and (mixed or edit.passes_time or on_their_own & {*joiners}):
                    # It may fail here, and so may all that follows it. They can still join.
                    on_their_own.update(joiners)
                elif not edit.passes_time and not mixed:
                    nodes += [("join", key) for key in joiners]
                for key, account in accounts.items():
                    since = {} if key == FUND else self._taken(key)
                    for path in (*account.paths, *[REMOVED] * account.removed):
                        fresh = edit.number > since.get(path, (-1,))[0]
                        if fresh and key not in joiners and path in values[key]:
                            nodes.append(("path", key, path))
                if has_goods:
                    nodes += [] if nodes else self._like_dealings(dealing)
                    nodes.insert(0, node := ("edit", edit.id, next(iter(accounts))))
                    dealings[node] = dealing
                if nodes:
                    sets.join(*nodes, *[("time",)] * edit.passes_time)
                    edits.append((nodes[0], edit))
        for key, paths in values.items():
            loose = [("path", key, path) for path in paths if ("path", key, path) not in sets]
            sets.join(*(node for node in loose if node[2].startswith("choices")))
            for node in loose:
                sets.join(node)
        groups: dict[Node, EditGroup] = {}
        for node, root in sets.roots():
            group = groups.setdefault(root, EditGroup(derived_id(self.copy_id, *node)))
            if node[0] == "join":
                group.joiners.append(node[1])
            elif node[0] == "path":
                group.values.setdefault(node[1], {})[node[2]] = values[node[1]][node[2]]
            elif node in dealings:
                group.dealings.append(dealings[node])
        for node, edit in edits:
            groups[sets.root(node)].edits.append(edit)
        return list(groups.values())

    def _split(self, edit: Edit, accounts: dict[str, AccountEdit]) -> list[Dealing]:
        """An edit of several members is a change for each, unless something passed between them."""
        if len(accounts) < 2:
            return [Dealing(self.game, edit, accounts)] if accounts else []
        whole = Dealing(self.game, edit, accounts)
        payers = {key for key, gain in whole.money.items() if gain < 0}
        givers = payers | {flow.giver for flow in whole.lost}
        gainers = {key for key, each in accounts.items() if each.added or each.money > 0}
        gainers |= {flow.taker for flow in whole.gained}
        owed = any("arrears" in each.paths for each in accounts.values())
        tied = any(e.removed or _TIES & {*e.paths} for e in accounts.values())
        sold = whole.lost and gainers - givers and not any(e.added for e in accounts.values())
        if whole.gifts or tied or sold or (payers and (owed or gainers - givers)):
            return [whole]
        return [Dealing(self.game, edit, {key: each}) for key, each in accounts.items()]

    def _like_dealings(self, dealing: Dealing) -> list[Node]:
        """Seven shots are one line, and so is one item moved to and fro."""
        names = {each.after.id for each in dealing.reworks if not each.changed - {"note"}}
        kind = "moved"
        if dealing.lost and not dealing.reworks:
            names, kind = {flow.item.name for flow in dealing.lost}, "lost"
        if dealing.money or len(dealing.flows) + len(dealing.reworks) != 1 or not names:
            return []
        return [(kind, dealing.subject, *names, str(self.was_seen(dealing.edit)))]


def check_usable(source: Game) -> None:
    """Raise BadInput for a record of edits that the app cannot have written."""
    for edit in source.party.handout.edits if source.party.handout else ():
        fund = edit.accounts.get(FUND) or AccountEdit()
        items = (each for account in edit.accounts.values() for each in account.items)
        if fund != AccountEdit(safe=fund.safe) or not all(e.before or e.after for e in items):
            raise BadInput(f"It is damaged (edit {edit.number} of the handout makes no sense).")


class _Sets:
    """Disjoint sets."""

    def __init__(self) -> None:
        self._parents: dict[Node, Node] = {}

    def __contains__(self, node: Node) -> bool:
        return node in self._parents

    def root(self, node: Node) -> Node:
        while (parent := self._parents.setdefault(node, node)) != node:
            self._parents[node] = self._parents[parent]
            node = parent
        return node

    def join(self, *nodes: Node) -> None:
        roots = [self.root(node) for node in nodes]
        for root in roots:
            self._parents[root] = roots[-1]

    def roots(self) -> list[tuple[Node, Node]]:
        return [(node, self.root(node)) for node in list(self._parents)]
