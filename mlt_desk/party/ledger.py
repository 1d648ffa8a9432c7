"""Keeping the company's money apart from that of those outside it."""

from mlt_desk.party.member import Member
from mlt_desk.party.party import Party
from mlt_desk.party.records import CROSSING, LedgerLine

_DEPARTURES = {"dead": "Laid to rest", "retired": "Retires"}


def crossing_lines(member: Member, time: int) -> list[LedgerLine]:
    """For one who has just left or joined: the company's sum changes, and their own does not."""
    if not member.money:
        return []
    text = "Joins" if member.active else _DEPARTURES.get(member.standing, "Leaves")
    return [
        LedgerLine(
            time=time,
            account=member.id,
            text=f"{text} with their money",
            money=sign * member.money,
            kind=CROSSING,
            outside=outside,
        )
        for sign, outside in ((-1, member.active), (1, not member.active))
    ]


def with_departures_recorded(party: Party) -> Party:
    """For a ledger of format 1, which has no lines for leaving. They go at today's date."""
    gone = [member for member in party.members if not member.active]
    if not gone or not party.ledger:
        return party
    candidates = {member.id for member in gone if member.standing == "candidate"}
    ledger = [
        line.evolve(outside=True) if line.account in candidates else line for line in party.ledger
    ]
    for member in gone:
        if member.id not in candidates:
            ledger += crossing_lines(member, party.clock)
    return party.model_copy(update={"ledger": tuple(ledger)})
