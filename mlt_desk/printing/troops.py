"""The tables in which units, animals and vehicles each have a line."""

from collections.abc import Collection, Iterable, Sequence

from mlt_desk.printing.headers import Nameplate
from mlt_desk.rules.page import Band, Block, Listing, Prose, band
from mlt_desk.text import dotted


def troop_tables(rows: Iterable[tuple[Nameplate, Listing]]) -> list[Band]:
    tables: dict[str, Listing] = {}
    for plate, row in rows:
        first, *rest = row.lines
        first = first._replace(note=dotted(first.note, *plate.asides, plate.background))
        table = tables.get(row.title, row._replace(lines=()))
        tables[row.title] = table._replace(lines=(*table.lines, first, *rest))
    return [band(table) for table in tables.values()]


def before_notes(bands: Sequence[Band], added: Sequence[Band]) -> list[Band]:
    """Ruled lines that run to the foot of the page stay last."""
    last = [block for row in bands[-1:] for column in row.columns for block in column]
    place = len(bands) - any(isinstance(block, Prose) and block.fill for block in last)
    return [*bands[:place], *added, *bands[place:]]


def without_lines_for(member_ids: Collection[str], bands: Sequence[Band]) -> list[Band]:
    """A leader's page, less these followers, who are to have fuller lines on it."""

    def without(block: Block) -> Block:
        if not isinstance(block, Listing) or not block.member_ids:
            return block
        pairs = zip(block.member_ids, block.lines, strict=True)
        return block._replace(lines=tuple(line for key, line in pairs if key not in member_ids))

    return [
        row._replace(columns=tuple(tuple(map(without, column)) for column in row.columns))
        for row in bands
    ]
