"""Carrying out a returning file's changes, and keeping the receipt for them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from functools import partial
from typing import Any

from mlt_desk.errors import Refusal
from mlt_desk.handouts.changes import Task
from mlt_desk.handouts.comparison import REMOVED, Comparison, EditGroup
from mlt_desk.handouts.dealings import Dealing
from mlt_desk.handouts.stock import GoodsInHand
from mlt_desk.party import FUND, Member
from mlt_desk.party.handouts import AccountEdit
from mlt_desk.party.party import LINKS, check_links
from mlt_desk.party.paths import differing_paths, mark_of, with_values
from mlt_desk.party.secrets import open_member
from mlt_desk.rules import Draft
from mlt_desk.rules.recording import goods_edit, with_model

_AS_HANDED_OUT = ("items", "safe", "purse", "overrides", "allowed")


def join_key(group: EditGroup, joiner: str) -> str:
    """Each newcomer of a group has a line, and the first one's is the group's."""
    return group.key if joiner == group.joiners[0] else f"{group.key} {joiner}"


class Taker:
    def __init__(self, comparison: Comparison, groups: Sequence[EditGroup]) -> None:
        self._compared, self._groups = comparison, groups
        self._stacks: dict[str, tuple[str, ...]] = {}
        self.done: dict[str, dict[str, AccountEdit]] | None = None
        """If it is wanted: by edit and account here, what each dealing came to."""

    def begin(self) -> None:
        self._stacks = dict(self._compared.receipt.items)
        self.done = None if self.done is None else {}

    def tasks(self) -> Iterator[Task]:
        groups, places = self._groups, {e.id: at for at, e in enumerate(self._compared.edits)}
        joins = {key: group.key for group in groups for key in group.joiners}
        for key in self._compared.joiners:
            yield Task(joins[key], partial(self._join, key))
        dealings = [(group.key, each) for group in groups for each in group.dealings]
        for key, dealing in sorted(dealings, key=lambda each: places[each[1].edit.id]):
            yield Task(key, partial(self._deal, dealing))
        for key in self._compared.joiners:
            yield Task(joins[key], partial(self._link, key))
        changed = [(g.key, key, values) for g in groups for key, values in g.values.items()]
        # Those who leave go last, once their followers have new leaders.
        changed.sort(key=lambda each: bool({"standing", REMOVED} & each[2].keys()))
        for group_key, key, values in changed:
            yield Task(group_key, partial(self._set, self._compared.ids[key], values))

    def _join(self, key: str, draft: Draft) -> None:
        """With the goods that they began with. Their dealings follow."""
        compared, start = self._compared, open_member(self._compared.start_of(key))
        member = open_member(compared.theirs[key])
        player = member.player or (compared.handout.player if member.role == "pc" else "")
        fields = {name: getattr(start, name) for name in _AS_HANDED_OUT}
        fields |= {"id": compared.ids[key], "player": player, **dict.fromkeys(LINKS)}
        joined = draft.put(member.evolve(**fields), "Brought in")
        for theirs, here in zip(start.items, joined.items, strict=True):
            self._stacks |= {theirs.id: (here.id,)} if theirs.id != here.id else {}

    def _link(self, key: str, draft: Draft) -> None:
        links = {link: self._compared.their_value(key, link) for link in LINKS}
        company = {member.id for member in draft.members}
        present = {link: target for link, target in links.items() if target in company}
        self._set(self._compared.ids[key], present, draft)

    def _deal(self, dealing: Dealing, draft: Draft) -> None:
        ids = self._compared.ids
        before = [draft.member(ids[key]) for key in dealing.accounts if key != FUND]
        dealing.carry_out(GoodsInHand(draft, self._stacks, self._compared.handed_out_items), ids)
        if self.done is not None:
            done = self.done.setdefault(dealing.edit.id, {})
            done |= {old.id: goods_edit(draft, old, draft.member(old.id)) for old in before}
            done |= {FUND: dealing.accounts[FUND]} if FUND in dealing.accounts else {}

    def _set(self, member_id: str, values: Mapping[str, Any], draft: Draft) -> None:
        if REMOVED in values:
            draft.delete(member_id)
            return
        own = {path: value for path, value in values.items() if path != "standing"}
        member = with_values(with_model(draft, draft.member(member_id)), own)
        if links := [target for link in LINKS if (target := values.get(link))]:
            _check_links(draft, member, links)
        draft.put(member)
        if (standing := values.get("standing")) == "active":
            draft.change(member_id, standing=standing)
        elif standing:
            draft.release(member_id, standing)

    def keep_receipt(
        self,
        draft: Draft,
        groups: Iterable[EditGroup],
        boxes: Mapping[str, Mapping[str, str]],
        shown: Iterable[str] = (),
    ) -> None:
        """`boxes` has, by member here, marks of the PDF's boxes that were taken."""
        compared, old = self._compared, self._compared.receipt
        ids, number = compared.ids, compared.handout.number
        edits, members = dict(old.edits), dict(old.members)
        fields = {key: dict(each) for key, each in old.fields.items()}
        for group in groups:
            values = dict(group.values)
            for key in group.joiners:
                members[key] = ids[key]
                paths = differing_paths(compared.start_of(key), compared.theirs[key])
                own = (path for path in paths if not path.startswith("overrides/"))
                values[key] = {path: compared.their_value(key, path) for path in own}
            for key, paths_taken in values.items():
                marks = {p: (number, mark_of(v)) for p, v in paths_taken.items() if p != REMOVED}
                fields.setdefault(ids[key], {}).update(marks)
            for dealing in group.dealings:
                for key in dealing.accounts:
                    edits[ids[key]] = (*edits.get(ids[key], ()), dealing.edit.id)
        receipt = old.evolve(
            player=compared.handout.player,
            time=draft.clock,
            number=old.number if compared.is_older else number,
            known=tuple(dict.fromkeys((*old.known, *shown, *(edit.id for edit in compared.edits)))),
            edits=edits,
            fields=fields,
            boxes={k: {**old.boxes.get(k, {}), **boxes.get(k, {})} for k in (*old.boxes, *boxes)},
            members=members,
            items=self._stacks,
        )
        party = compared.game.party
        others = {key: each for key, each in party.receipts.items() if key != compared.copy_id}
        handed_out = tuple(
            each.evolve(returned=date.today().isoformat())
            if compared.base.keys() & {*each.members} or not (compared.base or each.members)
            else each
            for each in party.handed_out
        )
        draft.change_party(receipts=others | {compared.copy_id: receipt}, handed_out=handed_out)


def _check_links(draft: Draft, member: Member, targets: Iterable[str]) -> None:
    for target in map(draft.member, targets):
        if not target.active or not target.in_company:
            raise Refusal(f"{target.called} is no longer in the party.")
    try:
        check_links([member if each.id == member.id else each for each in draft.party.members])
    except ValueError as fault:
        raise Refusal(f"That cannot be: {fault}.") from None
