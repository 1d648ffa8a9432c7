"""The three-way merge: what a player's file offers to the party that it came from."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from mlt_desk.handouts.changes import Change, ChangeHeading, Offer, Reading, Verdict, with_needs_met
from mlt_desk.handouts.comparison import REMOVED, UNRECORDED, Comparison, EditGroup
from mlt_desk.handouts.dealings import BOTH_SIDES, UNIDENTIFIED, Dealing, loss_text
from mlt_desk.handouts.fields import NO_RULE, FieldJudge
from mlt_desk.handouts.premise import PremiseJudge, newcomer_words, times_rolled
from mlt_desk.handouts.readings import Boxes
from mlt_desk.handouts.taking import Taker, join_key
from mlt_desk.party import FUND, Member, Party
from mlt_desk.party.party import LINKS
from mlt_desk.party.paths import mark_of, value_at
from mlt_desk.rules import Draft, Game
from mlt_desk.text import abridged, capital, counted, listed, lowered

NOT_TAKEN_BEFORE = "It was offered before, and not taken."
_DEPENDS = "It depends on a change that is not ticked."


class Merge:
    """With `as_gm` off, it lays a player's unsent edits over a newer handout, and judges none."""

    def __init__(
        self, game: Game, source: Game, readings: Sequence[Reading] = (), *, as_gm: bool = True
    ) -> None:
        self._game, self._as_gm = game, as_gm
        self.compared = compared = Comparison(game, source, keep_ids=not as_gm)
        self.groups = compared.groups()
        self.taker = Taker(compared, self.groups)
        self._joins = {key: group.key for group in self.groups for key in group.joiners}
        self._keys = {here: key for key, here in compared.ids.items()}
        self._fields = FieldJudge(game, lambda id_: compared.name_of(self._keys.get(id_, id_)))
        self._premise = PremiseJudge(game)
        self._boxes = Boxes(compared, readings, self.why_gone)
        self._members = compared.theirs | {
            key: compared.here(key) for key, here in compared.ids.items() if here in game
        }
        for group in self.groups if as_gm else ():
            for dealing in group.dealings:
                self._judge(dealing)
            for key in group.joiners:
                _settle_prices(group, key, compared.start_of(key).money)

    def _judge(self, dealing: Dealing) -> None:
        compared = self.compared
        present = [key for key in dealing.accounts if key != FUND and key not in self._joins]
        unmade = {key for key in present if not self._game.own_sheet(self._members[key]).kind}
        dealing.judge(self._members, compared.known_items, unmade | self._joins.keys())
        gains = (self._starting_wealth(key, [dealing]) for key in present)
        if any(gain and self._premise.is_too_much(gain) for gain in gains):
            dealing.unruled = "It is more than the premise gives."
        if dealing.edit.id.startswith(UNRECORDED) and any(
            edit_id.startswith(UNRECORDED)
            for key in dealing.accounts
            for edit_id in self.compared.receipt.edits.get(self.compared.ids[key], ())
        ):
            dealing.unruled = "Changed outside MLT Desk, and part of it may have been taken before."

    def _starting_wealth(self, key: str, dealings: Sequence[Dealing]) -> int:
        """What making the member has brought, without treasure; 0 if the app's dice gave it all."""
        shop, own = (
            self._game.ruleset.shop,
            [d for d in dealings if d.starting and key in d.accounts],
        )
        if all(each.edit.rolled for each in own):
            return 0
        items = (flow.item for each in own for flow in each.gained if flow.taker == key)
        rare = shop.price_of(item for item in items if shop.ware_of(item).rare)
        return sum(each.accounts[key].money + each.accounts[key].listed for each in own) - rare

    def why_gone(self, key: str) -> str:
        """Of one who is in the party's rolls."""
        if key == FUND or self.compared.ids.get(key) not in self._game:
            return ""
        here, start = self.compared.here(key), self.compared.base.get(key)
        taken = self.compared.receipt.fields.get(here.id, {}).get("standing")
        if (start and not start.active) or (taken and taken[1] == mark_of(here.standing)):
            return ""
        if not self._game.is_alive(here) and self._game.own_sheet(start or Member(id=key)).alive:
            return f"{here.called} died here after the file was handed out, and stays dead."
        if not here.active or here.id not in {member.id for member in self._game.members}:
            return f"{here.called} left the party after the file was handed out."
        return ""

    def offer(self) -> Offer:
        compared, handout = self.compared, self.compared.handout
        pcs = [member for member in compared.theirs.values() if member.role == "pc"]
        name = handout.player or (pcs[0].player or pcs[0].called if len(pcs) == 1 else "")
        when = self._game.ruleset.timekeeping.date_text(handout.time)
        kind = {"pdf": "PDF", "file": "file", "invitation": "invitation"}[handout.kind]
        offer = Offer(
            self._game,
            source=f"{name}’s {kind}" if name else f"a player’s {kind}",
            title=f"{name}’s changes" if name else "The players’ changes",
            subtitle=f"From the {kind} handed out on {when}. What has happened here since is kept.",
            tasks=[*self.taker.tasks(), *self._boxes.tasks],
            begin=self.taker.begin,
            finish=self._finish,
        )
        offer.changes = [each for group in self.groups for each in self._changes(group)]
        offer.changes += self._boxes.changes
        self._try(offer)
        offer.headings = {compared.ids[key]: self._heading(key) for key in self._members_listed()}
        offer.remarks = list(self._remarks(offer))
        return offer

    def _members_listed(self) -> list[str]:
        return [k for k in (*self.compared.theirs, *self.compared.ids) if k in self.compared.ids]

    def _heading(self, key: str) -> ChangeHeading:
        if key == FUND:
            return ChangeHeading("The common fund")
        member = self._members[key]
        if key in self.compared.joiners and key not in self.compared.struck_off:
            return ChangeHeading(member.called, newcomer_words(self.compared.source, member)[0])
        touched = any(key in group.accounts for group in self.groups) or self._boxes.changes
        return ChangeHeading(member.called, self._game.own_sheet(member).title if touched else "")

    def _remarks(self, offer: Offer) -> Iterator[str]:
        compared = self.compared
        for key, start in compared.base.items():
            if gone := self.why_gone(key):
                yield gone
            elif compared.ids.get(key) in self._game and start.leader:
                here = compared.here(key)
                if mark_of(here.leader) != compared.agreed_mark(key, "leader"):
                    leader = self._game.leader(here)
                    yield f"{here.called} now follows {leader.called if leader else 'no one'} here."
        if compared.is_older:
            yield "A later file from this player has been taken already."
        if self._as_gm and compared.source.clock != compared.handout.time:
            yield "Time has passed in the player’s file. The clock here stays as it is."
        if not offer.changes:
            yield f"There is nothing new in {offer.source}."

    def _changes(self, group: EditGroup) -> Iterator[Change]:
        compared = self.compared
        links = [values.get(link) for values in group.values.values() for link in LINKS]
        links += [compared.their_value(key, "leader") for key in group.joiners]
        keys = [*group.accounts, *(self._keys[each] for each in links if each)]
        needs = {self._joins[key] for key in keys if key in self._joins}
        needs |= {join_key(group, key) for key in group.joiners}
        change = self._worded(group)._replace(needs=frozenset(needs))
        gone = [self.why_gone(key) for key in keys if key]
        if objection := next(filter(None, gone), ""):
            change = change._replace(
                verdict="conflict", reason=f"{objection} {change.reason}".strip()
            )
        elif change.verdict == "ticked" or (change.verdict == "no-rule" and not self._as_gm):
            seen = compared.is_older or (group.edits and all(map(compared.was_seen, group.edits)))
            if seen:
                change = change._replace(verdict="offered", reason=NOT_TAKEN_BEFORE)
            elif change.verdict == "no-rule":
                change = change._replace(verdict="ticked", reason="")
        if not group.joiners:
            yield change
        for key in group.joiners:
            yield self._joining(group, key, change)

    def _worded(self, group: EditGroup) -> Change:
        """For a group with newcomers, only what it does to others."""
        compared = self.compared
        dealings = [d for d in group.dealings if {*d.accounts} - {*group.joiners}]
        paid = any(each.net < 0 or len(each.money) > 1 for each in dealings)
        unruled = [each.unruled for each in dealings]
        unruled += [self._tainted(each) for each in dealings]
        whats = [each.words(compared.name_of) for each in dealings]
        if dealings and not any(each.money or each.gained or each.gifts for each in dealings):
            lost = [flow for each in dealings for flow in each.lost]
            whats = [loss_text(self._game, lost)] if lost else whats[-1:]
        subject = next(iter((*group.values, *(d.subject for d in dealings), *group.joiners)))
        columns, both = ("", "", ""), False
        for key, values in group.values.items():
            if REMOVED in values:
                whats.insert(0, f"Struck off {compared.name_of(key)}")
                unruled.append("Only the GM strikes a member off.")
                continue
            here = self._members[key].evolve(overrides={}) if key in self._joins else None
            both |= not here and any(
                mark_of(value_at(self._members[key], path)) != compared.agreed_mark(key, path)
                for path in values
            )
            told = self._fields.describe(
                here or self._members[key], compared.start_of(key), values, paid=paid
            )
            unruled.append(told.unruled)
            if key == subject:
                whats.insert(0, told.what)
                columns = (told.handed_out, told.here, told.theirs)
            else:
                whats.append(f"{compared.name_of(key)}: {lowered(told.what)}")
        what = "; ".join(abridged(dict.fromkeys(whats), 3))
        if any(edit.passes_time for edit in group.edits):
            unruled.insert(
                0, f"Time passes only on the GM’s clock. {self._time_text(group)}".strip()
            )
            what, columns = "What passing time did there", ("", "", "")
        verdict: Verdict = "conflict" if both else "no-rule" if any(unruled) else "ticked"
        reasons = [f"{BOTH_SIDES} Tick to take {'theirs' if self._as_gm else 'yours'}."] * both
        reasons += [next(filter(None, unruled), ""), *(each.note for each in dealings)]
        if group.joiners:
            what = self._payments(dealings)
        reason = " ".join(filter(None, dict.fromkeys(reasons)))
        becomes = columns[2] or ("cleared" if columns[1] else _fate(dealings))
        return Change(group.key, compared.ids[subject], what, *columns, becomes, verdict, reason)

    def _time_text(self, group: EditGroup) -> str:
        lost = [flow for each in group.dealings for flow in each.lost]
        changed = listed(abridged(map(self.compared.name_of, group.values), 4))
        words = (
            lost and loss_text(self._game, lost),
            self._payments(group.dealings),
            changed and f"It changed the health or age of {changed}",
        )
        return " ".join(f"{each}." for each in words if each)

    def _payments(self, dealings: Sequence[Dealing]) -> str:
        """By those who are in the party already."""
        paid: Counter[str] = Counter()
        for dealing in dealings:
            paid.subtract({k: gain for k, gain in dealing.money.items() if k not in self._joins})
        amount, name_of = self._game.ruleset.currency.format, self.compared.name_of
        return capital(listed(f"{name_of(key)} pays {amount(n)}" for key, n in (+paid).items()))

    def _tainted(self, dealing: Dealing) -> str:
        """A newcomer joins with whatever they have, but that must not be a way to pass it on."""
        givers = {flow.giver for flow in dealing.gifts}
        givers |= {key for key, gain in dealing.money.items() if gain < 0}
        rich = [key for key in givers if key in self._joins and self._unearned(key)]
        return f"It comes from what no rule gave {self.compared.name_of(rich[0])}." if rich else ""

    def _unearned(self, key: str) -> list[str]:
        group = next(each for each in self.groups if key in each.joiners)
        own = (each for each in group.dealings if each.unruled and key in each.accounts)
        return [lowered(each.words(self.compared.name_of)) for each in own]

    def _joining(self, group: EditGroup, key: str, others: Change) -> Change:
        compared, member = self.compared, self.compared.source.member(key)
        what = newcomer_words(compared.source, member)[1]
        verdict, reasons = others.verdict, [others.reason]
        if key in compared.struck_off:
            verdict = "offered" if self._as_gm or compared.handout.whole else verdict
            gone = "has been struck off here. Tick to bring them back"
            reasons = [f"{member.called} {gone if self._as_gm else 'is not in the GM’s file'}."]
        elif self._as_gm:
            reasons.append(self._departures(group, key))
            reasons += [f"{others.what}."] if others.what and key == group.joiners[0] else []
        reason = " ".join(filter(None, reasons))
        row = (join_key(group, key), compared.ids[key], what)
        return Change(*row, becomes="joins", verdict=verdict, reason=reason, needs=others.needs)

    def _departures(self, group: EditGroup, key: str) -> str:
        compared, member = self.compared, self.compared.theirs[key]
        own = [edit for edit in compared.handout.edits if key in edit.accounts]
        unearned = self._unearned(key)
        added = next((edit for edit in own if edit.accounts[key].added), None)
        free = added and len(added.accounts) == 1 and self._game.ruleset.currency.coins
        if free and member.role in ("animal", "vehicle"):
            unearned.append(f"the {member.role} itself, which was not paid for")
        party = self._game.party.model_copy(update={"members": tuple(compared.theirs.values())})
        context = Game(party, self._game.ruleset)
        rolls = times_rolled(key, own)
        wealth = self._starting_wealth(key, group.dealings)
        report = self._premise.report(context, member, rolls, unearned, wealth)
        repriced = any(d.note and not d.unruled and [*d.accounts] == [key] for d in group.dealings)
        return f"{report} At the price here, where the player’s differed." if repriced else report

    def _try(self, offer: Offer) -> None:
        """Untick what cannot be done here or is in doubt, and fill in each line's money."""
        groups = {group.key: group for group in self.groups}
        trial = replace(offer, finish=lambda draft, taken: self._game.party)
        doubts: dict[str, str] = {}
        hidden: set[str] = set()
        hopeless: Collection[str] | None = None
        while self.groups:
            ticked = {each.key for each in offer.changes if each.verdict == "ticked"}
            _, taken, faults = trial.carry_out(ticked)
            for change in taken:
                dealings = groups[change.key].dealings if change.key in groups else ()
                if doubt := next((each.doubt for each in dealings if each.doubt), ""):
                    doubts[change.key] = faults[change.key] = f"{doubt} {change.reason}".strip()
                    hidden |= {change.key} if UNIDENTIFIED in doubt else set()
            if not faults:
                break
            if hopeless is None:
                hopeless = trial.carry_out({each.key for each in offer.changes})[2].keys()
            faults |= dict.fromkeys(faults.keys() - doubts.keys() - {*hopeless}, _DEPENDS)
            offer.changes[:] = [
                each._replace(
                    verdict="conflict", reason=faults[each.key], secret=each.key in hidden
                )
                if each.key in faults
                else each
                for each in offer.changes
            ]
        ticked = {each.key for each in offer.changes if each.verdict == "ticked"}
        stranded = ticked - with_needs_met(offer.changes, ticked)
        balances: dict[str, int] = {}
        for at, change in enumerate(offer.changes):
            if change.key in stranded:
                reason = f"{_DEPENDS} {change.reason}".strip()
                change = change._replace(verdict="offered", reason=reason)
            group = groups.get(change.key)
            if group and not group.joiners and not group.values:
                change = self._with_money(change, group, balances)
            offer.changes[at] = change

    def _with_money(self, change: Change, group: EditGroup, balances: dict[str, int]) -> Change:
        """`balances` runs on from line to line."""
        compared, text = self.compared, self._game.ruleset.currency.format
        key = self._keys[change.member_id]
        after = dict(balances)
        for dealing in group.dealings:
            for account, gain in dealing.money.items():
                if account != FUND and account not in self._joins:
                    after[account] = after.get(account, self._members[account].money) + gain
        if change.verdict == "ticked":
            balances |= after
        if key not in after or not any(key in each.money for each in group.dealings):
            return change
        members = (compared.base.get(key), self._members[key], compared.theirs.get(key))
        handed_out, here, theirs = (text(each.money) if each else "" for each in members)
        becomes = text(after[key]) if after[key] >= 0 else ""
        return change._replace(handed_out=handed_out, here=here, theirs=theirs, becomes=becomes)

    def _finish(self, draft: Draft, taken: Sequence[Change]) -> Party:
        keys = {each.key for each in taken}
        groups = [group for group in self.groups if group.key in keys]
        shown = (each.key for each in self._boxes.changes)
        self.taker.keep_receipt(draft, groups, self._boxes.marks(draft, keys), shown)
        names = {
            self.compared.ids[key]: member.called
            for key, member in self._members.items()
            if key in self.compared.ids
        }
        draft.log(f"{draft.why}: {counted(len(taken), 'change')}.")
        for change in taken:
            becomes = f": {change.becomes}" if change.becomes in (change.theirs, "joins") else ""
            draft.log(f"{names.get(change.member_id, 'The fund')} · {change.what}{becomes}.")
        return draft.finish()


def _settle_prices(group: EditGroup, key: str, start: int) -> None:
    """A newcomer pays any difference in prices last. One who cannot is remarked on, and joins."""
    own = [each for each in group.dealings if [*each.accounts] == [key]]
    repriced = [each for each in own if each.note]
    left = start + sum(each.money.get(key, 0) for each in group.dealings)
    difference = sum(each.money[key] - each.accounts[key].money for each in repriced)
    for each in repriced:
        each.money[key] = each.accounts[key].money
        each.unruled = NO_RULE if left < 0 else ""
    if repriced and left >= 0:
        last = next(each for each in reversed(group.dealings) if key in each.accounts)
        last.money[key] = last.money.get(key, 0) + difference


def _fate(dealings: Sequence[Dealing]) -> str:
    if any(each.gained or each.gifts or len(each.money) > 1 for each in dealings):
        return "added"
    return "removed" if any(each.lost for each in dealings) else "done"
