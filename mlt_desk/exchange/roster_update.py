"""A roster that updates the members whom it names. Only its own columns change."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from mlt_desk.exchange.roster_gear import gear_changes
from mlt_desk.exchange.roster_in import RosterReading
from mlt_desk.exchange.roster_out import member_cells
from mlt_desk.handouts import Change, ChangeHeading
from mlt_desk.handouts.changes import Decision, Offer, Task
from mlt_desk.handouts.premise import newcomer_words
from mlt_desk.handouts.reviewing import Review
from mlt_desk.party import Member, Party
from mlt_desk.party.paths import differing_paths, value_at, with_values
from mlt_desk.rules import Draft, Game, RosterRow
from mlt_desk.rules.recording import with_model
from mlt_desk.text import counted, fold

_FIELDS = {
    "Name": "name",
    "Player": "player",
    "Role": "role",
    "Count": "count",
    "Money": "safe",
    "Purse": "purse",
    "At Base": "at_base",
    "Share": "share",
    "Notes": "notes",
    "Background": "background",
}
_LINKS = {"Leader": "leader", "Rides": "aboard"}
_WHY = "From a roster"
Update = Callable[[Draft], object]


def roster_review(game: Game, reading: RosterReading, existing: Decision = "replace") -> Review:
    """`reading` is from `read_roster`, on a draft of this game."""
    return Review(game, [lambda game: _RosterUpdate(game, reading, existing).offer()])


def matches(game: Game, members: Sequence[Member]) -> dict[str, Member]:
    """By a row's id, the member of its name. Role and leader, and then the order, break ties."""
    namesakes: dict[str, list[Member]] = {}
    for member in game.members:
        namesakes.setdefault(_key(member), []).append(member)
    rows, found = {member.id: member for member in members}, dict[str, Member]()

    def likeness(row: Member, here: Member) -> int:
        theirs = rows.get(row.leader or "") or (game.member(row.leader) if row.leader else None)
        ours = game.leader(here)
        same_leader = (theirs and _key(theirs)) == (ours and _key(ours))
        return 4 * (row.name == here.name) + 2 * (row.role == here.role) + same_leader

    for wanted in range(7, -1, -1):
        for row in (each for each in members if each.id not in found):
            free = namesakes.get(_key(row), [])
            if twin := next((each for each in free if likeness(row, each) >= wanted), None):
                found[row.id] = twin
                free.remove(twin)
    return found


def _key(member: Member) -> str:
    return fold(member.name) or member.name


class _RosterUpdate:
    def __init__(self, game: Game, reading: RosterReading, existing: Decision) -> None:
        self._game, self._reading, self._existing = game, reading, existing
        self._rows = {member.id: member for member, _ in reading.rows}
        self._twins = {} if existing == "copy" else matches(game, list(self._rows.values()))
        self._ids = {key: twin.id for key, twin in self._twins.items()}
        self._names = {m.id: m.called for m in (*game.everyone, *self._rows.values())}

    def offer(self) -> Offer:
        game = self._game
        offer = Offer(game, "a roster", "Changes from the roster", finish=self._finish)
        offer.subtitle = "A row is the member of that name. Only the roster’s columns change."
        offer.columns = ("", "Here now", "In the roster")
        everyone = (*game.party.members, *self._rows.values())
        together = Game(game.party.model_copy(update={"members": everyone}), game.ruleset)
        links: list[Task] = []
        for member, row in self._reading.rows:
            if (here := self._twins.get(member.id)) is None:
                title, what = newcomer_words(together, member)
                offer.headings[member.id] = ChangeHeading(member.called, title)
                offer.changes.append(Change(member.id, member.id, what, becomes="joins"))
                offer.tasks.append(Task(member.id, partial(_add, member)))
                links.append(Task(member.id, partial(self._link, member, _LINKS.values())))
            elif self._existing == "replace":
                for change, update in self._updates(here, member, row):
                    offer.changes.append(change)
                    tasks = links if change.what in _LINKS else offer.tasks
                    tasks.append(Task(change.key, update))
                    offer.undecided = True
                    offer.headings[here.id] = self._heading(here)
        offer.tasks += links
        touched = offer.headings.keys()
        if same := sum(twin.id not in touched for twin in self._twins.values()):
            offer.remarks.append(f"{counted(same, 'member is', 'members are')} here, and the same.")
        return offer

    def _heading(self, here: Member) -> ChangeHeading:
        leader, title = self._game.leader(here), self._game.own_sheet(here).title
        return ChangeHeading(here.called, f"{title}, with {leader.called}" if leader else title)

    def _link(self, member: Member, links: Any, draft: Draft) -> None:
        member_id = self._ids.get(member.id, member.id)
        for link in links:
            target = self._ids.get(getattr(member, link), getattr(member, link))
            if link == "leader":
                draft.set_leader(member_id, target if target in draft else None)
            else:
                draft.change(member_id, "", **{link: target if target in draft else None})

    def _updates(
        self, here: Member, member: Member, row: RosterRow
    ) -> Iterator[tuple[Change, Update]]:
        game, headers = self._game, self._reading.headers.get(member.id, row.cells.keys())
        ours = member_cells(game, here, self._names)
        theirs = member_cells(game, member, self._names)

        def change(header: str, new: str, old: str | None = None) -> Change:
            was = ours[header] if old is None else old
            return Change(f"{here.id}/{header}", here.id, header, "", was, new, new or "cleared")

        for header, name in _FIELDS.items():
            inferred = header in ("Role", "Count") and not row.text(header)
            given = header in headers or (header == "Purse" and member.purse)
            if given and not inferred and ours[header].strip() != theirs[header].strip():
                values = {name: getattr(member, name)}
                yield change(header, theirs[header]), partial(_set, here.id, values)
        for header, link in _LINKS.items():
            target = getattr(member, link)
            # A roster of a few members leaves out the leaders who are not among them.
            unlisted = target is None and getattr(here, link) not in self._ids.values()
            differs = self._ids.get(target, target) != getattr(here, link)
            if header in headers and differs and not unlisted:
                yield change(header, theirs[header]), partial(self._link, member, [link])
        if member.gm_notes not in here.gm_notes:
            kept = "" if "GM Notes" in headers else here.gm_notes
            notes = f"{kept}\n{member.gm_notes}".strip()
            secret = change("GM Notes", notes)._replace(secret=True)
            yield secret, partial(_set, here.id, {"gm_notes": notes})
        if member.damage not in (0, here.damage):
            damage = change("Damage", str(member.damage), str(here.damage))
            yield damage, partial(_set, here.id, {"damage": member.damage})
        own = [column.header for column in game.ruleset.roster_columns if column.header in headers]
        for header in own:
            text, has_hp = row.text(header), "HP" in headers
            differs = text != ours.get(header, "").strip() and (text or header != "HP")
            if differs and _column_values(game, here, header, text, has_hp=has_hp):
                update = partial(_set_column, here.id, header, text, has_hp)
                yield change(header, text, ours.get(header, "")), update
        if "Equipment" in headers and row.text("Equipment") != ours["Equipment"]:
            yield from gear_changes(game, here, member.items, ours["Equipment"], _WHY)

    def _finish(self, draft: Draft, taken: Sequence[Change]) -> Party:
        joined = len(draft.added)
        if joined:
            draft.log(f"{counted(joined, 'member was', 'members were')} brought in from a roster.")
        if len(taken) > joined:
            draft.log(f"{counted(len(taken) - joined, 'change')} from a roster.")
        return draft.finish()


def _add(member: Member, draft: Draft) -> None:
    draft.put(member.evolve(**dict.fromkeys(_LINKS.values())), "Brought in from a roster")


def _set(member_id: str, values: dict[str, Any], draft: Draft) -> None:
    draft.change(member_id, _WHY, **values)


def _column_values(
    game: Game, member: Member, header: str, text: str, *, has_hp: bool
) -> dict[str, Any]:
    """What one cell changes: the member's own row is read with it and without."""
    ruleset = game.ruleset
    cells = {"Name": member.name, "Count": str(member.count), **ruleset.write_row(member)}
    cells |= {} if has_hp else {"HP": ""}
    bare = member.evolve(choices=ruleset.member_choices(), overrides={})
    old, new = (
        with_model(game, ruleset.read_row(bare, RosterRow(each)))
        for each in (cells, cells | {header: text})
    )
    values = {path: value_at(new, path) for path in differing_paths(old, new)}
    member, wanted = with_model(game, member), ruleset.write_row(new)

    def misses(tried: dict[str, Any]) -> int:
        written = ruleset.write_row(with_values(member, tried))
        return sum(written.get(key) != wanted[key] for key in wanted if has_hp or key != "HP")

    # A cell may sum up several choices, such as a score and the points moved to it.
    missed = misses(values) if values else 0
    for path in differing_paths(member, old):
        if missed and path.startswith("choices"):
            more = {path: value_at(old, path)} | values
            values, missed = (more, fewer) if (fewer := misses(more)) < missed else (values, missed)
    return values


def _set_column(member_id: str, header: str, text: str, has_hp: bool, draft: Draft) -> None:
    member = with_model(draft, draft.member(member_id))
    draft.put(with_values(member, _column_values(draft, member, header, text, has_hp=has_hp)), _WHY)
