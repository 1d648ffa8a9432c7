"""Finding a roster's header, and what each of its columns means."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from mlt_desk.errors import BadInput
from mlt_desk.exchange.grid import Grid, Line, column_letters
from mlt_desk.rules import RosterColumn, Ruleset
from mlt_desk.rules.registry import installed_rulesets
from mlt_desk.text import closest, fold

_TITLE_ROWS = 100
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
)
JOINED = {"Equipment": "; ", "Notes": "\n", "GM Notes": "\n"}
"""Columns that may come more than once, and what goes between their cells."""


def roster_columns(ruleset: type[Ruleset]) -> tuple[RosterColumn, ...]:
    """In the order that an export writes them."""
    money = _MONEY if ruleset.currency.coins else ()
    return (*_FIRST, *ruleset.roster_columns, _EQUIPMENT, *money, *_LAST)


@cache
def _headers(ruleset: type[Ruleset]) -> dict[str, str]:
    columns = roster_columns(ruleset)
    aliases = {fold(alias): column.header for column in columns for alias in column.aliases}
    return aliases | {fold(column.header): column.header for column in columns}


def _meanings(line: Line, ruleset: type[Ruleset]) -> dict[int, str]:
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


@dataclass(frozen=True)
class Layout:
    """What was understood of a file's shape. The window lets the GM correct `meanings`."""

    ruleset: type[Ruleset]
    grid: Grid
    header: Line | None
    meanings: dict[int, str]
    """The roster's header for each column that has one. The rest go to the GM's notes."""
    remarks: tuple[str, ...] = ()

    @classmethod
    def find(cls, grids: Sequence[Grid], ruleset: type[Ruleset]) -> "Layout":
        """The reading whose header has the most columns that we know, Name among them."""
        found = [layout for grid in grids if (layout := cls._best_in(grid, ruleset))]
        if not found:
            raise BadInput(
                "No row has a column called Name. A roster needs a header row with that column."
                if any(grid.lines for grid in grids)
                else next((grid.fault for grid in grids if grid.fault), "It is empty.")
            )
        best = max(found, key=lambda layout: (len(layout.meanings), bool(layout.rows)))
        remarks = [best.grid.remark] if best.grid.remark else []
        remarks += [
            f"Only the sheet “{best.grid.sheet}” was read, and not “{other.grid.sheet}”."
            for other in found
            if other.grid.sheet != best.grid.sheet
        ]
        return replace(best, remarks=tuple(remarks))

    @classmethod
    def without_header(cls, grids: Sequence[Grid], ruleset: type[Ruleset]) -> "Layout":
        """For bare rows. The first column is taken to hold names."""
        grids = [grid for grid in grids if grid.lines] or grids
        split = (grid for grid in grids if any(len(line.cells) > 1 for line in grid.lines))
        grid = next(split, grids[0])
        first = min((min(line.cells) for line in grid.lines if line.cells), default=0)
        return cls(
            ruleset, grid, None, {first: "Name"}, ("No header was found: say what each column is.",)
        )

    @classmethod
    def _best_in(cls, grid: Grid, ruleset: type[Ruleset]) -> "Layout | None":
        tries = [cls(ruleset, grid, ln, _meanings(ln, ruleset)) for ln in grid.lines[:_TITLE_ROWS]]
        named = [layout for layout in tries if "Name" in layout.meanings.values()]
        return max(named, key=lambda layout: len(layout.meanings), default=None)

    @property
    def rows(self) -> list[Line]:
        """Those below the header, but for any repeat of it."""
        if self.header is None:
            return self.grid.lines
        number, cells, _ = self.header
        return [line for line in self.grid.lines if line.number > number and line.cells != cells]

    @property
    def title(self) -> str:
        """What stands alone above the header."""
        for line in self.grid.lines:
            if self.header is None or line is self.header:
                break
            text = next(iter(line.cells.values()), "")
            if len(line.cells) == 1 and not text.casefold().startswith("sep="):
                return text.lstrip("# ")
        return ""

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
            guess = self._guess(column) if self.header else None
            doubts.append(
                f"“{self.written(column)}” is not a column that is known, so it is kept in the "
                "GM’s notes." + (f" Did you mean “{guess}”?" if guess else "")
            )
        return doubts

    def _guess(self, column: int) -> str | None:
        """The header that an unknown column's may be a slip for."""
        taken = set(self.meanings.values())
        free = {
            key: header for key, header in _headers(self.ruleset).items() if header not in taken
        }
        return free.get(closest(self.written(column), free) or "")


def best_ruleset(grids: Sequence[Grid], otherwise: type[Ruleset]) -> type[Ruleset]:
    """The game that knows the most columns of a roster."""

    def known(ruleset: type[Ruleset]) -> int:
        try:
            return len(Layout.find(grids, ruleset).meanings)
        except BadInput:
            return 0

    return max([otherwise, *installed_rulesets()[0]], key=known)


def better_ruleset_hint(layout: Layout) -> str:
    best = best_ruleset([layout.grid], layout.ruleset)
    if best is layout.ruleset:
        return ""
    return f"The columns suit {best.name} better. For that game, add --ruleset {best.id}."
