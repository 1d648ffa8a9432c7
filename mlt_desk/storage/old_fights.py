"""Fights as format 1 kept them, with opponents who were only rows of the order."""

from pydantic import ValidationError

from mlt_desk.errors import BadInput
from mlt_desk.party import Choices, Combatant, Foe, Member, Party
from mlt_desk.party.model import first_fault

BAND = "Opponents"


def with_opponents_as_foes(party: Party, blank: Choices) -> Party:
    """Each keeps its name, its wounds and its bonus to initiative. None gains a kind."""
    if party.fight is None:
        return party
    counts = {member.id: member.count for member in party.members}
    order, foes = [], []
    for place, row in enumerate(party.fight.order, 1):
        member_id = row.member
        if not member_id:
            member_id = f"opponent-{place}"
            foes.append(_foe(member_id, row, blank))
        started = counts.get(member_id, 1)
        order.append(Combatant(member=member_id, initiative=row.initiative, started=started))
    return party.evolve(members=(*party.members, *foes), fight=party.fight.evolve(order=order))


def _foe(member_id: str, row: Combatant, blank: Choices) -> Member:
    old = row.model_extra or {}
    given = {"hp": old.get("hp"), "initiative": old.get("modifier")}
    name = old.get("name", "")
    try:
        return Member(
            id=member_id,
            name=name,
            role="hireling",
            band=BAND,
            damage=old.get("damage", 0),
            foe=Foe(figures={key: value for key, value in given.items() if value}, plain_name=name),
            choices=blank,
        )
    except ValidationError as error:
        raise BadInput(f"It is damaged (an opponent’s {first_fault(error)}).") from None


def without_strangers(party: Party) -> Party:
    """For a file edited by hand: the fight keeps only rows whose members are there."""
    fight, ids = party.fight, {member.id for member in party.members}
    if fight is None or all(row.member in ids for row in (*fight.order, *fight.gone)):
        return party
    for stranger in {row.member for row in (*fight.order, *fight.gone)} - ids:
        fight = fight.without(stranger)
    return party.model_copy(update={"fight": fight})
