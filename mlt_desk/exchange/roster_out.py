"""A party as a roster: a row for each of those now in it."""

from collections.abc import Collection, Sequence

from mlt_desk.exchange.columns import JOINED, roster_columns
from mlt_desk.exchange.equipment_out import equipment_cell
from mlt_desk.exchange.grid import csv_bytes
from mlt_desk.party import Member
from mlt_desk.party.lengths import check_member_lengths
from mlt_desk.reading.limits import check_cell_length
from mlt_desk.reading.references import references
from mlt_desk.rules import Game
from mlt_desk.storage.disk import check_size
from mlt_desk.text import listed

_HOLDS_SECRETS = "The roster holds the GM’s notes, so keep it from the players."
_ONLY_IF_USED = ("Rides", "At Base", "Share", "Background")


def roster_file(game: Game, suffix: str, who: Collection[str] = ()) -> tuple[bytes, str]:
    """The file's bytes, and what to tell the GM: that it has secrets, and what it lacks."""
    members = [game.member(each) for each in dict.fromkeys(who)] or game.members
    rows = roster_rows(game, members)
    if suffix.lower() == ".xlsx":
        from mlt_desk.exchange.workbook import workbook_bytes  # openpyxl takes 50 ms.

        data = workbook_bytes(rows)
    else:
        data = csv_bytes(rows)
    check_size(len(data), "The roster would be")
    return data, f"{_HOLDS_SECRETS} {_left_out(game, members)}".strip()


def roster_rows(game: Game, members: Sequence[Member]) -> list[list[str]]:
    """The header, then the members."""
    names = references((member.id, member.called) for member in members)
    rows = [member_cells(game, member, names) for member in members]
    for member, row in zip(members, rows, strict=True):
        check_member_lengths(member, Member(id=member.id))  # An old party may be past the limits.
        for header in row.keys() - JOINED:
            check_cell_length(row[header], f"The “{header}” of {member.called[:80]}")
    headers = [
        column.header
        for column in roster_columns(type(game.ruleset))
        if column.header not in _ONLY_IF_USED or any(row[column.header] for row in rows)
    ]
    return [headers, *([row.get(header, "") for header in headers] for row in rows)]


def member_cells(game: Game, member: Member, names: dict[str, str]) -> dict[str, str]:
    ruleset, currency = game.ruleset, game.ruleset.currency
    return {
        "Name": member.name,
        "Player": member.player,
        "Role": member.role,
        "Leader": names.get(member.leader or "", ""),
        "Count": str(member.count) if member.count != 1 or member.role == "hireling" else "",
        "Equipment": equipment_cell(ruleset, member),
        "Money": currency.format(member.safe) if member.safe else "",
        "Purse": currency.format_coins(member.purse) if member.in_purse else "",
        "Rides": names.get(member.aboard or "", ""),
        "At Base": "yes" if member.at_base else "",
        "Share": "" if member.share is None else str(member.share),
        "Notes": member.notes,
        "GM Notes": member.gm_notes,
        "Background": member.background,
        **ruleset.write_row(member),
    }


def _left_out(game: Game, members: Sequence[Member]) -> str:
    party, ids = game.party, {member.id for member in members}
    own_choices = game.ruleset.choices.model_dump(exclude_defaults=True)
    columns = {column.header for column in game.ruleset.roster_columns}
    # A game's HP column brings back an override of hit points.
    written_overrides = {"hp"} if "HP" in columns else set()
    chosen = not columns and any(m.choices.model_dump(exclude_defaults=True) for m in members)
    held = {
        "all that was chosen or rolled for the members (this game has no columns for it)": chosen,
        "wounds": any(member.damage for member in members),
        **{what: True for member in members for what in game.ruleset.beyond_roster(member)},
        "leaders who are not listed": any(m.leader and m.leader not in ids for m in members),
        "conditions": any(member.conditions for member in members),
        "wages owed": any(member.arrears for member in members),
        "morale histories": any(member.morale_history for member in members),
        "the GM’s overrides": any(
            member.overrides.keys() - written_overrides for member in members
        ),
        "who stands in for whom": any(member.stands_in_for for member in members),
        "portraits": any(member.portrait for member in members),
        "those no longer in the party": len(game.members) < len(game.everyone),
        "the party’s options": own_choices,
        "house rules": party.house_rules,
        "the common fund": party.fund,
        "saved kits": party.kits,
        "the fight in hand": party.fight,
        "the clock": party.clock,
        "the party’s notes": party.gm_notes,
        "the journal": party.journal,
        "the ledger": party.ledger,
    }
    missing = [what for what, present in held.items() if present]
    return f"Left out, as a roster cannot hold them: {listed(missing)}." if missing else ""
