"""Finding a roster's header, and what each of its columns means."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from mlt_desk.deferred import deferred_imports
from mlt_desk.errors import BadInput
from mlt_desk.exchange.cells import MOST_COLUMNS, MOST_ROWS, Grid, GridLine, column_letters
from mlt_desk.exchange.stated_figures import figure_key
from mlt_desk.exchange.tables import RosterTable, joined
from mlt_desk.party.limits import LONGEST_NAME
from mlt_desk.rules import RosterColumn, Ruleset
from mlt_desk.rules.registry import installed_rulesets
from mlt_desk.text import abridged, closest, fold, listed

with deferred_imports():  # Writing a roster has no use for it: 6 ms.
    from mlt_desk.reading import blocks as stat_blocks

_TITLE_ROWS = 100
_MOST_NAMES = 20
_SAMPLE = 20_000
"""So much of a text of stat blocks is enough to tell its game."""
_PLAINLY_A_ROSTER = 5
"""With this many known columns, a further sheet is no price list or spell list."""
_EXPECTED = (
    "No character was found in it. It needs a table with a column called Name, or stat blocks "
    "that each begin with a name and give a class, scores or hit points: “Orla: Thief 2, hp 6”."
)
_SENTENCE = re.compile(r"(?s)(?:\S+\s+){5}.*|\S+\s.*[.!?:]|\W*")
_FIRST = (
    RosterColumn("Name", ("Character", "Character name", "Char name", "Full name", "Member")),
    RosterColumn("Player", ("Player name", "Played by")),
    RosterColumn("Role"),
    RosterColumn("Leader", ("Employer", "Follows", "Henchman of", "Follower of")),
    RosterColumn("Count", ("Quantity", "Qty", "Unit size")),
)
_EQUIPMENT = RosterColumn("Equipment", ("Gear", "Items", "Inventory", "Possessions", "Kit"))
_MONEY = (RosterColumn("Money", ("Wealth", "Savings", "Cash")), RosterColumn("Purse", ("Coins",)))
_LAST = (
    RosterColumn("Rides", ("Aboard",)),
    RosterColumn("At Base"),
    RosterColumn("Share"),
    RosterColumn("Notes", ("Note",)),
    RosterColumn("GM Notes", ("GM's notes", "GM note", "DM notes", "Notes (GM)", "Judge's notes")),
    RosterColumn("Background"),
)
NOTES = ("Notes", "GM Notes", "Background")
JOINED = {"Equipment": "; ", "Notes": "\n", "GM Notes": "\n"}
"""Columns that may come more than once, and what goes between their cells."""


class _NoHeader(BadInput):
    pass


def roster_columns(ruleset: type[Ruleset]) -> tuple[RosterColumn, ...]:
    """In the order that an export writes them."""
    money = _MONEY if ruleset.currency.coins else ()
    return (*_FIRST, *ruleset.roster_columns, _EQUIPMENT, *money, *_LAST)


@cache
def _headers(ruleset: type[Ruleset]) -> dict[str, str]:
    columns = roster_columns(ruleset)
    aliases = {fold(alias): column.header for column in columns for alias in column.aliases}
    return aliases | {fold(column.header): column.header for column in columns}


def _meanings(line: GridLine, ruleset: type[Ruleset]) -> dict[int, str]:
    headers, found = _headers(ruleset), {}
    for column, written in line.cells.items():
        if len(written) < 60 and (header := headers.get(fold(written)) or _money(written, ruleset)):
            found[column] = header
    # Beside a column called Name, one called Character is something else.
    exact = {header for column, header in found.items() if fold(line.cells[column]) == fold(header)}
    return {
        column: header
        for column, header in found.items()
        if header not in exact or header in JOINED or fold(line.cells[column]) == fold(header)
    }


def _money(written: str, ruleset: type[Ruleset]) -> str | None:
    """The meaning of a header such as `Money (sp)`."""
    header = _headers(ruleset).get(fold(written.partition("(")[0]))
    return header if header in ("Money", "Purse") and coin_in(written, ruleset) else None


def coin_in(written: str, ruleset: type[Ruleset]) -> str | None:
    """The symbol of the coin that a header names, in brackets or as its whole text."""
    word = re.sub(r".*\(|\).*", "", written).strip().casefold()
    coins = ruleset.currency.coins
    return next(
        (c.symbol for c in coins if word.removesuffix("s") in _words(c.symbol, c.names)), None
    )


def _words(symbol: str, names: Sequence[str]) -> set[str]:
    return {word.casefold().removesuffix("s") or word for word in (symbol, *names)} - {""}


def _best_header(grid: Grid, ruleset: type[Ruleset]) -> RosterTable | None:
    """The line with the most columns that we know, Name among them, and all that is below it."""
    tries = [
        (meanings, at)
        for at, line in enumerate(grid.lines[:_TITLE_ROWS])
        if "Name" in (meanings := _meanings(line, ruleset)).values()
    ]
    if not tries:
        return None
    meanings, at = max(tries, key=lambda each: len(each[0]))
    return RosterTable(grid, grid.lines[at], meanings, grid.lines[at + 1 :])


def _blocks(grids: Sequence[Grid], ruleset: type[Ruleset]) -> tuple[RosterTable | None, list[str]]:
    """A text's stat blocks as a table with a column for each label, and remarks on the rest."""
    text = grids[0].text if grids else ""
    columns = roster_columns(ruleset)
    blocks, remarks = stat_blocks.read_blocks(text, columns)
    labels = (label for block in blocks for label, parts in block.cells.items() if parts)
    places = {label: at for at, label in enumerate(dict.fromkeys(labels))}
    if len(places) < 2:
        return None, []
    if len(places) > MOST_COLUMNS:
        raise BadInput(f"It has more than {MOST_COLUMNS} different labels.")
    lines = [
        GridLine(
            block.number,
            {places[label]: "\n".join(parts) for label, parts in block.cells.items() if parts},
            is_block=True,
        )
        for block in blocks[:MOST_ROWS]
    ]
    header = GridLine(0, dict(enumerate(places)))
    meanings = {places[each.header]: each.header for each in columns if each.header in places}
    return RosterTable(
        Grid(lines, guessed=grids[0].guessed, text=text), header, meanings, lines
    ), remarks


def _is_a_table(found: Sequence[RosterTable], ruleset: type[Ruleset]) -> bool:
    """A lone `Character`, or `Name` over other labels, may be the start of a stat block."""
    return any(
        len(table.meanings) > 1
        or (len(table.header.cells) > 1 and len(_headers(ruleset).keys() & table.names) < 2)
        or len(table.header.cells) > 2
        for table in found
    )


def _lacks_only_a_header(grids: Sequence[Grid], ruleset: type[Ruleset]) -> bool:
    """Whether it is plainly a table: it opens with headers, or every row has as many cells."""
    for grid in (each for each in grids if each.lines):
        widths = {line.width for line in grid.lines}
        typed = ":" in grid.text or ", " in grid.text or "; " in grid.text
        regular = len(widths) == 1 and min(widths) > 2 and not typed
        if regular or len(_meanings(grid.lines[0], ruleset)) > 2:
            return True
    return False


def _blocks_if_meant(
    grids: Sequence[Grid], found: Sequence[RosterTable], ruleset: type[Ruleset]
) -> tuple[RosterTable | None, list[str]]:
    """In Markdown, a table under a whole stat block is that character's list of followers."""
    if not _is_a_table(found, ruleset):
        return (None, []) if _lacks_only_a_header(grids, ruleset) else _blocks(grids, ruleset)
    if (header := found[0].header).heads_a_table:
        above = "\n".join(grids[0].text.splitlines()[: header.number - 1])
        with suppress(BadInput):
            first = _blocks([grids[0]._replace(text=above)], ruleset)[0]
            if first and len(first.meanings) > _PLAINLY_A_ROSTER:
                return _blocks(grids, ruleset)
    return None, []


def _tables(best: RosterTable, ruleset: type[Ruleset]) -> list[RosterTable]:
    """The grid, divided at each header."""
    names = {word.casefold() for word in (_FIRST[0].header, *_FIRST[0].aliases)}
    tables: list[RosterTable] = []
    foreign = False
    for line in best.grid.lines:
        meanings = best.meanings if line.cells == best.header.cells else {}
        if not meanings and not names.isdisjoint(map(str.casefold, line.cells.values())):
            known = _meanings(line, ruleset)
            if "Name" in known.values() and len(known) > max(1, len(line.cells) // 2):
                meanings = known
        if meanings:
            tables.append(RosterTable(best.grid, line, meanings, []))
        foreign = not meanings and (foreign or line.heads_a_table)
        if tables and not meanings:
            # The rows of a table of other things are marked as headings, and so left out.
            heading = {tables[-1].name_column: "# " + " | ".join(line.cells.values()).lstrip("# ")}
            tables[-1].lines.append(line._replace(cells=heading) if foreign else line)
    return tables


def _sheets_of_members(best: RosterTable, found: Sequence[RosterTable]) -> list[RosterTable]:
    """The best sheet, and others that are neither lists of things nor copies of it."""
    taken, names = [], best.names
    for each in found:
        ties = {"Leader", "Role", "Player"}.intersection(each.meanings.values())
        roster = each.grid.sheet and (ties or len(each.meanings) >= _PLAINLY_A_ROSTER)
        if each is best or (roster and 2 * len(each.names & names) < len(each.names)):
            taken.append(each)
            names |= each.names
    return taken


@dataclass(frozen=True)
class Layout:
    """What was understood of a file's shape. The window lets the GM correct `meanings`."""

    ruleset: type[Ruleset]
    grids: Sequence[Grid]
    """Those that are read."""
    header: GridLine | None
    meanings: dict[int, str]
    """The roster's header for each column that has one. The rest go to the GM's notes."""
    rows: Sequence[GridLine]
    remarks: tuple[str, ...] = ()

    @classmethod
    def find(cls, grids: Sequence[Grid], ruleset: type[Ruleset]) -> "Layout":
        found = [table for grid in grids if (table := _best_header(grid, ruleset))]
        blocks, remarks = _blocks_if_meant(grids, found, ruleset)
        if blocks:
            header, meanings, rows = blocks.header, blocks.meanings, blocks.lines
            return cls(ruleset, [blocks.grid], header, meanings, rows, tuple(remarks))
        if not found:
            empty = _EXPECTED if any(grid.lines for grid in grids) else "It is empty."
            raise _NoHeader(next((grid.fault for grid in grids if grid.fault), empty))
        best = max(found, key=lambda table: (len(table.meanings), bool(table.lines)))
        read = _sheets_of_members(best, found)
        titles = [f"“{table.grid.sheet}”" for table in read]
        if len(read) > 1:
            remarks.append(f"The sheets {listed(titles)} were read. Hide one to leave it out.")
        remarks += [
            f"The sheet “{other.grid.sheet}” was not read."
            for other in found
            if other.grid.sheet and f"“{other.grid.sheet}”" not in titles
        ]
        remarks += [
            f"The column “{table.header.cells[at][:60]}” is hidden, and was read."
            for table in read
            for at in sorted(table.grid.hidden_columns & table.header.cells.keys())
        ]
        header, meanings, rows = joined([part for each in read for part in _tables(each, ruleset)])
        return cls(ruleset, [each.grid for each in read], header, meanings, rows, tuple(remarks))

    @classmethod
    def find_or_guess(cls, grids: Sequence[Grid], ruleset: type[Ruleset]) -> "Layout":
        """Bare rows will do too. Their first column is taken to hold names."""
        with suppress(_NoHeader):
            return cls.find(grids, ruleset)
        grids = [grid for grid in grids if grid.lines] or grids
        split = (grid for grid in grids if any(len(line.cells) > 1 for line in grid.lines))
        grid = next(split, grids[0])
        first = min((min(line.cells) for line in grid.lines if line.cells), default=0)
        names = [line.cells.get(first, "")[:500] for line in grid.lines]
        if 2 * sum(bool(name and _SENTENCE.fullmatch(name)) for name in names) >= len(names):
            raise BadInput(_EXPECTED)
        remark = "No header was found: say what each column is."
        return cls(ruleset, [grid], None, {first: "Name"}, grid.lines, (remark,))

    @property
    def title(self) -> str:
        """What stands alone above the header."""
        for line in self.grids[0].lines:
            if self.header is None or line.is_block or line.number == self.header.number:
                break
            text = next(iter(line.cells.values()), "")
            if len(line.cells) == 1 and not text.casefold().startswith("sep="):
                return text.lstrip("# ") if len(text) <= LONGEST_NAME else ""  # A preface.
        return ""

    @property
    def guessed(self) -> str:
        """The encoding, if it is a guess."""
        return self.grids[0].guessed

    def guess_text(self) -> str:
        """The guess at the encoding, with the names to check it by. Those that it bears on lead."""
        places = [at for at, header in self.meanings.items() if header == "Name"]
        names = [line.cells[at] for line in self.rows for at in places if at in line.cells]
        shown = abridged((name[:40] for name in sorted(names, key=str.isascii)), _MOST_NAMES)
        return (
            f"It is not Unicode, and was read as {self.guessed}, which is a guess. "
            f"Check the names: {listed(shown)}."
        )

    @property
    def is_sideways(self) -> bool:
        """Whether the headers run down the side, with a column for each member."""
        (column, *others) = self.meanings
        down = (fold(line.cells.get(column, "")) for line in self.rows[:_TITLE_ROWS])
        return not others and len(_headers(self.ruleset).keys() & down) > 2

    @property
    def columns(self) -> list[int]:
        """Those with anything in them."""
        lines = [*self.rows, *([self.header] if self.header else [])]
        return sorted({column for line in lines for column in line.cells})

    @property
    def unknown(self) -> list[int]:
        used = {column for line in self.rows for column in line.cells}
        return sorted(used - self.meanings.keys())

    def written(self, column: int) -> str:
        """A column's header as it is in the file, or else its letter."""
        text = self.header.cells.get(column) if self.header else None
        return " ".join(text.split()) if text else f"Column {column_letters(column)}"

    def doubts(self) -> list[str]:
        """A sentence on each thing about the file's shape that the GM should check."""
        doubts = list(self.remarks)
        for column in self.unknown:
            written, guess = self.written(column), None
            if written == stat_blocks.OTHER_TEXT:
                why = "has no label"
            elif header := _headers(self.ruleset).get(fold(written)):
                why = f"is not read as {header}"
            elif figure_key(self.ruleset, written):
                why = "is worked out from the rules"
            else:
                why = "is not a column that is known"
                guess = self._guess(column) if self.header else None
            hint = f" Did you mean “{guess}”?" if guess else ""
            doubts.append(f"“{written}” {why}, so it is kept in the GM’s notes.{hint}")
        return list(dict.fromkeys(doubts))

    def _guess(self, column: int) -> str | None:
        """The header that an unknown column's may be a slip for."""
        taken = set(self.meanings.values())
        free = {
            key: header for key, header in _headers(self.ruleset).items() if header not in taken
        }
        return free.get(closest(self.written(column), free) or "")


def best_ruleset(grids: Sequence[Grid], otherwise: type[Ruleset]) -> type[Ruleset]:
    """The game that knows the most columns of a roster and, after that, the most of its sums."""
    lines = (line for grid in grids for line in grid.lines[:_TITLE_ROWS])
    sample = " ".join(cell[:_SAMPLE] for line in lines for cell in line.cells.values())
    coins = Counter(re.findall(r"\d ?([a-z]{2})\b", sample))

    def known(ruleset: type[Ruleset]) -> tuple[int, int]:
        tables = [table for grid in grids if (table := _best_header(grid, ruleset))]
        if not _is_a_table(tables, ruleset):
            with suppress(BadInput):
                start = [grid._replace(text=grid.text[:_SAMPLE]) for grid in grids[:1]]
                tables += filter(None, _blocks(start, ruleset)[:1])
        columns = max((len(table.meanings) for table in tables), default=0)
        return columns, sum(coins[coin.symbol] for coin in ruleset.currency.coins)

    return max([otherwise, *installed_rulesets()[0]], key=known)


def better_ruleset_hint(layout: Layout) -> str:
    best = best_ruleset(layout.grids, layout.ruleset)
    if best is layout.ruleset:
        return ""
    return f"The columns suit {best.name} better. For that game, add --ruleset {best.id}."
