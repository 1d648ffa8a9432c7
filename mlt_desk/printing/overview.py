"""The GM's page: the whole company in one table."""

from collections.abc import Sequence

from mlt_desk.party import Member
from mlt_desk.procedures.wages import payrolls
from mlt_desk.rules.game import Game
from mlt_desk.rules.page import Band, Heading, Line, Listing, Prose, band
from mlt_desk.rules.stats import cell_text
from mlt_desk.rules.time_remaining import timed_name
from mlt_desk.text import dotted

_LONGEST_CENTRED = 14


def overview_subtitle(game: Game, members: Sequence[Member]) -> str:
    ruleset = game.ruleset
    shown = {member.id for member in members}
    wages = sum(wage for roll in payrolls(game) for paid, wage in roll.staff if paid.id in shown)
    pay = f"wages {ruleset.currency.format(wages)} a month" if wages else ""
    day = ruleset.timekeeping.clock_text(game.clock) if game.clock else ""
    return dotted(*game.headcount(members), pay, day)


def overview_bands(game: Game, members: Sequence[Member], with_notes: bool) -> list[Band]:
    columns = game.ruleset.summary_columns
    headings = [Heading("Name", 6, bold=True), Heading("", 4)]
    headings += [Heading(column.heading, 2, "centre") for column in columns]
    headings.append(Heading("State", 4))
    depths: dict[str | None, int] = {}
    rows = []
    for member in members:
        sheet = game.sheet(member.id)
        depths[member.id] = depths.get(member.leader, -1) + 1
        kind = sheet.title if member.is_character else sheet.kind
        kind += f" × {member.count:,}" if member.count != 1 else ""
        figures = (cell_text(sheet.cell(column.key)) for column in columns)
        rows.append((member.called, kind, *figures, _state(game, member)))
    for column, heading in enumerate(headings):
        if any(len(row[column]) > _LONGEST_CENTRED for row in rows):
            headings[column] = heading._replace(align="left")
    # A column that is empty for everyone is left out; the last stays, for a pencil.
    kept = [c for c in range(len(headings) - 1) if any(row[c] for row in rows)] + [-1]
    lines = (
        Line(tuple(row[column] for column in kept), indent=depths[member.id])
        for row, member in zip(rows, members, strict=True)
    )
    table = Listing("", tuple(headings[column] for column in kept), tuple(lines))
    return [
        band(table),
        band(Prose("Notes", _notes(game, members) if with_notes else "", fill=True)),
    ]


def _state(game: Game, member: Member) -> str:
    sheet = game.sheet(member.id)
    words = [
        f"{sheet.stats['hp_now'].text} hp left" if member.damage else "",
        sheet.status,
        *(timed_name(game, condition) for condition in member.conditions),
        "at base" if member.at_base else "",
        f"owed {game.ruleset.currency.format(member.arrears)}" if member.arrears else "",
    ]
    return ", ".join({word.casefold(): word for word in words if word}.values())


def _notes(game: Game, members: Sequence[Member]) -> str:
    notes = [f"{member.called}: {member.gm_notes}" for member in members if member.gm_notes]
    return "\n".join([game.party.gm_notes, *notes])
