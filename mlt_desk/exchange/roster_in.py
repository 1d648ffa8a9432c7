"""Making members of a roster's rows. It rolls nothing and charges nothing."""

import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from random import Random
from typing import NamedTuple

from pydantic import ValidationError

from mlt_desk.errors import BadInput
from mlt_desk.exchange.asides import members_among
from mlt_desk.exchange.cells import GridLine, column_letters
from mlt_desk.exchange.columns import Layout, coin_in
from mlt_desk.exchange.roster_cells import HP_NOW, naming_column, row_of
from mlt_desk.exchange.stated_figures import differences, figure_key
from mlt_desk.party import Member, Role
from mlt_desk.party.lengths import check_member_lengths
from mlt_desk.party.limits import (
    DEEPEST_NESTING,
    MOST_MEMBERS,
    MOST_OF_A_KIND,
    nesting_fault,
)
from mlt_desk.party.model import first_fault
from mlt_desk.party.money import Purse, merged, worth
from mlt_desk.reading.gear import GearReader, GearReading
from mlt_desk.reading.outfit import placed_items, without_livestock
from mlt_desk.reading.references import NameIndex
from mlt_desk.rules import CellError, Draft, FlagField, RosterRow
from mlt_desk.rules.roster import split_list
from mlt_desk.text import capital, counted, did_you_mean, fold, listed

_MOST_FAULTS = 12
_LINKS = {"Leader": "leader", "Rides": "aboard"}
_ROLES: dict[Role, tuple[str, ...]] = {
    "pc": ("pc", "player character", "player"),
    "henchman": ("henchman", "henchmen", "henchwoman", "follower", "retainer"),
    "hireling": ("hireling", "mercenary", "mercenaries", "unit", "specialist"),
    "animal": ("animal", "mount", "beast"),
    "vehicle": ("vehicle", "ship"),
}


class RosterReading(NamedTuple):
    rows: list[tuple[Member, RosterRow]]
    """With a row of its own, after its owner's, for an animal that was listed as gear."""
    remarks: list[str]
    """A sentence on each thing not recognised."""
    gear: list[tuple[Member, GearReading]]
    """How each entry of gear was read, with its owner."""
    headers: dict[str, frozenset[str]]
    """By a member's id, those of its own table or block, whose cells may be empty."""


def read_roster(
    draft: Draft, layout: Layout, progress: Callable[[int, int], object] | None = None
) -> RosterReading:
    """A member for each row. They take ids from the draft, but are not put in it.

    If any cell cannot be read it raises BadInput, naming rows and columns.
    """
    return _RosterReader(draft, layout).read(progress)


def import_roster(
    draft: Draft, layout: Layout, progress: Callable[[int, int], object] | None = None
) -> list[str]:
    """Add a member for each row, and return the remarks."""
    reading = read_roster(draft, layout, progress)
    add_members(draft, [member for member, _ in reading.rows])
    return reading.remarks


def add_members(draft: Draft, members: Sequence[Member]) -> None:
    for member in members:
        draft.put(member, "Brought in from a roster")
    draft.log(f"{counted(len(members), 'member was', 'members were')} brought in from a roster.")


class _RosterReader:
    def __init__(self, draft: Draft, layout: Layout) -> None:
        self._draft, self._layout, self._ruleset = draft, layout, draft.ruleset
        self._gear = GearReader(draft.ruleset, draft.party.readings)
        self._faults: list[tuple[str, int, str]] = []
        self._roles = {
            fold(word): role
            for role, words in draft.ruleset.roles.items()
            for word in (*_ROLES[role], *words)
        }
        self.remarks = layout.doubts()
        if layout.guessed:
            self.remarks.insert(0, layout.guess_text())

    def read(self, progress: Callable[[int, int], object] | None) -> RosterReading:
        lines = self._lines()
        # Seeded by the cells, so that one roster always makes the same file.
        seed = repr(([line.cells for line in lines], [m.id for m in self._draft.everyone]))
        self._draft.dice.random = Random(zlib.crc32(seed.encode(errors="replace")))
        rows: dict[str, tuple[GridLine, RosterRow]] = {}
        for line in lines:
            with self._reading(line):
                rows[self._draft.new_id()] = (
                    line,
                    row_of(self._layout, line, self._draft.party.readings),
                )
        self._refuse_faults()
        links = {link: self._links(header, link, rows) for header, link in _LINKS.items()}
        read = RosterReading([], self.remarks, [], {})
        for done, (member_id, (line, row)) in enumerate(rows.items()):
            if progress:
                progress(done, len(rows))
            with self._reading(line):
                chosen = {link: targets[member_id] for link, targets in links.items()}
                with naming_column("Equipment"):
                    gear = self._gear.read(row.text("Equipment"))
                    gear += self._armour_beside_its_figure(line, gear)
                member = self._member(member_id, line, row, chosen, gear)
                self._compare_figures(member, line, row)
                read.rows.extend([(member, row), *self._livestock(member, row, gear)])
                columns = line.cells if line.is_block else line.sources or self._layout.meanings
                headers = map(self._layout.meanings.get, {*line.cells, *columns})
                read.headers[member_id] = frozenset(filter(None, headers))
                read.gear.extend((member, reading) for reading in gear)
            self.remarks += [f"{self._where(line, header)}: {text}" for header, text in row.remarks]
        self._refuse_faults()
        self._check_room(len(read.rows))
        return read

    def _stated(self, line: GridLine) -> Iterator[tuple[str, str]]:
        """The label and the text of each cell that is in no column of the roster's."""
        layout = self._layout
        return (
            (layout.written(at), t) for at, t in line.cells.items() if at not in layout.meanings
        )

    def _armour_beside_its_figure(
        self, line: GridLine, gear: Sequence[GearReading]
    ) -> list[GearReading]:
        """`AC 4 (leather, shield)` names what is worn, which the list of gear then leaves out."""
        ruleset, wares = self._ruleset, self._ruleset.shop.wares
        keys = {"ac", *(each.key for each in ruleset.summary_columns if each.protection)}

        def kind(reading: GearReading) -> str:
            return wares[it.ware].kind if (it := reading.item) and it.ware in wares else ""

        worn: list[GearReading] = []
        for label, text in self._stated(line):
            named = re.fullmatch(r"[^()]{1,20}\((.{1,200})\)", text)
            if named and (figure_key(type(ruleset), label) or fold(label)) in keys:
                for piece in split_list(named[1]):
                    with suppress(BadInput):
                        # In `shield +1`, the number is what it adds to the figure.
                        worn += self._gear.read(re.sub(r"(?<=\w) \+?\d\Z|\A\+?\d ", "", piece))
        lacking = {"armour", "shield"} - set(map(kind, gear))
        return [reading for reading in worn if kind(reading) in lacking]

    def _compare_figures(self, member: Member, line: GridLine, row: RosterRow) -> None:
        stated = [(label, text) for label, text in self._stated(line) if re.search(r"\d", text)]
        if stated:
            sheet = self._ruleset.derive(member)
            for label, text in stated:
                who = "" if line.is_block else f"For {member.called}: "
                row.remarks += [
                    ("", who + s) for s in differences(self._ruleset, sheet, label, text)
                ]

    def _check_room(self, coming: int) -> None:
        cut_short = any(grid.cut_short for grid in self._layout.grids)
        if cut_short or coming + len(self._draft.everyone) > MOST_MEMBERS:
            raise BadInput(f"It has too many rows: a party holds at most {MOST_MEMBERS:,} members.")

    def _livestock(
        self, owner: Member, row: RosterRow, gear: Sequence[GearReading]
    ) -> Iterator[tuple[Member, RosterRow]]:
        """A horse among the gear is read as if it had a row of its own."""
        for item, load in without_livestock(self._gear, gear)[1]:
            kind, name = self._ruleset.shop.livestock[item.ware].name, capital(item.name)
            own = RosterRow({"Name": name, "Class": kind, "Count": str(item.quantity)})
            member = Member(
                id=self._draft.new_id(),
                name=name,
                role="henchman",  # The game knows the true role by the class.
                leader=owner.id if owner.is_character else owner.leader,
                count=item.quantity,
                items=placed_items(self._gear, load, "animal")[0],
                notes=item.note,
                gm_notes=item.gm_note,
                choices=self._ruleset.member_choices(),
            )
            row.remarks.append(("Equipment", f"“{name}” is no item, and joins as a follower."))
            yield self._ruleset.read_row(member, own), own

    def _lines(self) -> list[GridLine]:
        layout = self._layout
        if fault := next((grid.fault for grid in layout.grids if grid.fault), None):
            raise BadInput(fault)
        if "Name" not in layout.meanings.values():
            raise BadInput("One of the columns must hold the names.")
        if layout.is_sideways:
            raise BadInput(
                "It has a column for each member, and a roster needs a row for each. Copy the "
                "cells in the spreadsheet, and paste them transposed."
            )
        lines, remarks = members_among(layout, (words[1] for words in self._ruleset.roles.values()))
        self.remarks += remarks
        self._check_room(len(lines))
        if not lines:
            raise BadInput("It has no members below its header.")
        return lines

    def _links(
        self, header: str, link: str, rows: dict[str, tuple[GridLine, RosterRow]]
    ) -> dict[str, str | None]:
        """Whom each member points to. Those in the roster come before those in the party."""
        present = self._draft.members
        names = {key: row.text("Name") or "Unnamed" for key, (_, row) in rows.items()}
        roster, party = NameIndex(names.items()), NameIndex((m.id, m.called) for m in present)
        names |= {member.id: member.called for member in present}
        targets = dict.fromkeys(rows) | {m.id: getattr(m, link) for m in self._draft.everyone}
        for member_id, (line, row) in rows.items():
            if text := row.text(header):
                with self._reading(line):
                    found = roster.find(text) or party.find(text)
                    if len(found) > 1:
                        fix = f"rename one, or write “{text} #1” for the first"
                        raise CellError(header, f"{len(found)} members are called “{text}”; {fix}")
                    if not found:
                        hint = did_you_mean(text, names.values())
                        raise CellError(header, f"no member is called “{text}”.{hint}")
                    targets[member_id] = found[0]
        verb = "follow" if link == "leader" else "ride"
        for member_id, (line, _) in rows.items():
            with self._reading(line):
                fault = nesting_fault(member_id, targets)
                if fault == "deep":
                    raise CellError(header, f"members {verb} others over {DEEPEST_NESTING} deep")
                if fault:
                    who, whom = names[member_id], names[targets[member_id] or member_id]
                    raise CellError(header, f"{who} cannot {verb} {whom}: that runs in a circle")
        return targets

    def _member(
        self,
        member_id: str,
        line: GridLine,
        row: RosterRow,
        links: dict[str, str | None],
        gear: Sequence[GearReading],
    ) -> Member:
        role = self._role(row, links["leader"])
        count = row.number("Count", 0, MOST_OF_A_KIND)
        member = Member(
            id=member_id,
            name=row.text("Name"),
            player=row.text("Player"),
            role=role,
            leader=links["leader"],
            aboard=links["aboard"],
            count=1 if count is None else count,
            at_base=self._flag(row, "At Base"),
            share=RosterRow({"Share": row.text("Share").rstrip("%")}).number("Share", 0, 100),
            safe=worth(self._coins(line, row, "Money")),
            purse=self._coins(line, row, "Purse"),
            background=row.text("Background"),
            notes=row.text("Notes"),
            gm_notes=row.text("GM Notes"),
            choices=self._ruleset.member_choices(),
        )
        with naming_column("Equipment"):
            held = without_livestock(self._gear, gear)[0]
            items, remarks = placed_items(self._gear, held, role)
            purse = self._ruleset.currency.tidy(merged(member.purse, *(r.coins for r in gear)))
            member = member.evolve(items=items, purse=purse)
        remarks += [f"“{r.written}” is money, and is put in the purse." for r in gear if r.coins]
        remarks[:0] = (remark for reading in gear for remark in reading.remarks)
        row.remarks += [("Equipment", remark) for remark in dict.fromkeys(remarks)]
        member = self._ruleset.read_row(member, row)
        if row.text(HP_NOW):
            member = self._wounded(member, row)
        check_member_lengths(member, Member(id=member_id))  # Here, so that the row is named.
        if member.is_character and member.count != 1:
            row.remarks.append(("Count", f"{member.called} is a character, and not a unit."))
        return member

    def _wounded(self, member: Member, row: RosterRow) -> Member:
        """From `12/20`."""
        now, most = int(re.sub("[−–]", "-", row.text(HP_NOW))), int(row.text("HP"))
        if now > most:
            raise CellError("HP", f"{now}/{most} is more than the most; write what is left first")
        return member.evolve(damage=max(0, self._ruleset.derive(member).number("hp") - now))

    def _role(self, row: RosterRow, leader: str | None) -> Role:
        text = row.text("Role")
        if not text:
            return "henchman" if leader else "pc"
        if role := self._roles.get(fold(text)):
            return role
        words = [singular for singular, _ in self._ruleset.roles.values()]
        hint = did_you_mean(text, words) or f" It can be {listed(words, 'or')}."
        raise CellError("Role", f"“{text}” is not a role.{hint}")

    def _flag(self, row: RosterRow, header: str) -> bool:
        text = row.text(header).casefold()
        with naming_column(header):
            return text in ("y", "x", "✓") or (
                text not in ("", "n") and FlagField(key=header).accept(text)
            )

    def _coins(self, line: GridLine, row: RosterRow, header: str) -> Purse:
        column = self._column(line, header)
        if column is None or not row.text(header):
            return {}
        currency = self._ruleset.currency
        unit = coin_in(self._layout.written(column), type(self._ruleset))
        with naming_column(header):
            return currency._replace(unit=unit or currency.unit).parse_coins(row.text(header))

    @contextmanager
    def _reading(self, line: GridLine) -> Iterator[None]:
        """Note a fault in this row and go on, so that the GM can mend several at once."""
        try:
            yield
        except (BadInput, ValidationError) as fault:
            reason = first_fault(fault) if isinstance(fault, ValidationError) else str(fault)
            where = self._where(line, fault.header if isinstance(fault, CellError) else "")
            stop = "" if reason.endswith((".", "?")) else "."
            self._faults.append((line.sheet, line.number, f"{where}: {reason}{stop}"))
        if len(self._faults) >= _MOST_FAULTS:
            self._refuse_faults()

    def _refuse_faults(self) -> None:
        if self._faults:
            raise BadInput("\n".join(text for *_, text in sorted(self._faults)))

    def _column(self, line: GridLine, header: str) -> int | None:
        columns = (*line.cells, *(line.sources or self._layout.meanings))
        return next((at for at in columns if self._layout.meanings.get(at) == header), None)

    def _where(self, line: GridLine, header: str) -> str:
        column = self._column(line, header)
        if column is None or line.is_block:
            return line.called + (f", {header}" if header else "")
        letters = column_letters(line.sources.get(column, column))
        return f"{line.called}, column {letters} ({self._layout.written(column)})"
