"""Telling a roster's members from its headings, totals and notes."""

import re
from collections.abc import Iterable, Sequence

from mlt_desk.exchange.cells import GridLine
from mlt_desk.exchange.columns import Layout
from mlt_desk.text import fold

_RULE = re.compile(r"[-=_:*+~ ]{3,}|```\w*")
_TOTALS = re.compile(r"(?i)(\w+ |sub-?)?totals?\b.{0,40}|(sum|average|avg\.?|mean):?")
_FORMULA_OF_TOTALS = re.compile(r"(?i)=(sum|subtotal|average|count)")
_NOTE = re.compile(r"(?is)[*†(].*|(notes?|n\.?b|key)[.:].*|.*:|(\S+\s+){3,}\S+[.!?]|(\S+\s+){7,}.*")
_HEADINGS = ("Characters", "Players", "Player characters", "Followers", "Retinue", "Troops", "NPCs")
_MOST_NOTES = 50
_OF_A_MEMBER = {"Role", "Leader", "Class", "Player"}


def members_among(layout: Layout, role_words: Iterable[str]) -> tuple[list[GridLine], list[str]]:
    """The rows that are members, and a sentence on each row that is left out or may be no one."""
    column = min(at for at, header in layout.meanings.items() if header == "Name")
    rows = [line for line in layout.rows if not all(map(_RULE.fullmatch, line.cells.values()))]
    detailed = any(len(line.cells) > 1 for line in rows)
    below = _below_the_table(rows)
    headings = {fold(word) for word in (*_HEADINGS, *role_words, "Notes")}
    leads = [at for at, header in layout.meanings.items() if header == "Leader"]
    leaders = {fold(line.cells[at]) for line in rows for at in leads if at in line.cells}
    members: list[GridLine] = []
    remarks = []
    for line in rows:
        name, text = line.cells.get(column, ""), next(iter(line.cells.values()))
        meanings = {layout.meanings[at] for at in line.cells if at in layout.meanings}
        bare = detailed and len(line.cells) == 1 and fold(name) not in leaders
        if not line.is_block and (
            not meanings
            or (text.startswith("# ") and len(line.cells) == 1)
            or (bare and (fold(name) in headings or _NOTE.fullmatch(text[:500])))
            or (bare and line in below and text.count(" ") > 2)
            or (_TOTALS.fullmatch(name) and not meanings & _OF_A_MEMBER)
            or (not name and "Role" not in meanings and _adds_up(line, members))
        ):
            remarks.append(f"{line.called} (“{text[:80]}”) is not a member, and is left out.")
            continue
        if line.hidden:
            remarks.append(f"{line.called} (“{text[:80]}”) is hidden, and was read.")
        if bare and name:
            remarks.append(f"{line.called} (“{name[:80]}”) has only a name, and is taken for a PC.")
        members.append(line)
    return members, remarks


def _below_the_table(rows: Sequence[GridLine]) -> Sequence[GridLine]:
    """The last rows, if each has one cell and an empty row divides them from the rest."""
    for at in range(len(rows) - 1, max(0, len(rows) - _MOST_NOTES), -1):
        if len(rows[at].cells) > 1:
            break
        if len(rows[at - 1].cells) > 1 and rows[at].number > rows[at - 1].number + 1:
            return rows[at:]
    return ()


def _adds_up(line: GridLine, above: Sequence[GridLine]) -> bool:
    """Whether a row without a name holds the totals of those above."""
    cells = line.cells.values()
    if any(_TOTALS.fullmatch(cell) or _FORMULA_OF_TOTALS.match(cell) for cell in cells):
        return True
    figures = {at: _figure(cell) for at, cell in line.cells.items()}
    return (
        len(above) > 1
        and None not in figures.values()
        and any(
            figure and figure == sum(_figure(each.cells.get(at, "")) or 0 for each in above)
            for at, figure in figures.items()
        )
    )


def _figure(cell: str) -> int | None:
    found = re.match(r"[£$€]?(\d[\d,]{0,20})", cell)
    return int(found[1].replace(",", "")) if found else None
