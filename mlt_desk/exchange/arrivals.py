"""Bringing members from a PDF or another party into this one."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from mlt_desk.errors import BadInput
from mlt_desk.exchange.references import Directory
from mlt_desk.party import Member, players_copy, tally
from mlt_desk.party.party import LINKS
from mlt_desk.party.secrets import with_secrets_of
from mlt_desk.rules import Draft, Game
from mlt_desk.text import counted

Decision = Literal["keep", "replace", "copy"]
"""Leave this party as it is; take the arrival in place of its twin; or add it as someone new."""

_NOTHING = "none"


class Difference(NamedTuple):
    what: str
    here: str
    there: str


class Arrival(NamedTuple):
    member: Member
    twin: Member | None
    """The same member, if already in the party."""
    differences: list[Difference]


def arrivals(game: Game, source: Game, who: Collection[str] = ()) -> list[Arrival]:
    """Those in `source`, each matched by id or else by a name that only one member has."""
    if source.ruleset.id != game.ruleset.id:
        raise BadInput(
            f"Members of {source.ruleset.name} cannot join a party of {game.ruleset.name}."
        )
    coming = [member for member in source.members if not who or member.id in who]
    if not coming:
        raise BadInput("That party has no members.")
    unmatched = [member for member in game.everyone if member.id not in source and member.name]
    here = Directory((member.id, member.name) for member in unmatched)
    there = Directory((member.id, member.name) for member in coming)
    twins: dict[str, str] = {}
    for member in coming:
        if member.id in game:
            twins[member.id] = member.id
        elif len(found := here.find(member.name)) == len(there.find(member.name)) == 1:
            twins[member.id] = found[0]
    # The arrivals as this party's rules see them, so that only their own changes show.
    seen = Game(game.party.model_copy(update={"members": source.party.members}))
    open_here, open_there = (
        {member.id: member for member in players_copy(each.party).members}
        for each in (game, source)
    )
    result = []
    for member in coming:
        twin = game.member(twins[member.id]) if member.id in twins else None
        differences = list(_differences(game, twin, seen, member)) if twin else []
        if twin and not differences and _state(open_here[twin.id]) != _state(open_there[member.id]):
            differences = [Difference("Small details only", "as they are", "as they were saved")]
        result.append(Arrival(member, twin, differences))
    return result


def warnings(game: Game, source: Game) -> list[str]:
    if source.ruleset.rules.known_house_rules == game.ruleset.rules.known_house_rules:
        return []
    return ["The two parties’ house rules differ. Those of the party that is joined will apply."]


def take_in(
    draft: Draft, source: Game, coming: Sequence[Arrival], decisions: Mapping[str, Decision]
) -> None:
    """Carry out a decision for each arrival, by its id."""
    ids: dict[str | None, str] = {}
    for member, twin, _ in coming:
        if decisions[member.id] == "copy":
            ids[member.id] = draft.new_id()
        elif twin:
            ids[member.id] = twin.id
    taken = [arrival for arrival in coming if decisions[arrival.member.id] != "keep"]
    active = {ids[each.member.id] for each in taken} | {member.id for member in draft.members}
    mentioned = set(ids.values())
    for member, twin, _ in taken:
        twin = twin if decisions[member.id] == "replace" else None
        links = {link: ids.get(getattr(member, link)) for link in LINKS}
        for link, target in links.items():
            # A PDF says nothing of a leader who is not printed in it.
            if twin and target is None and getattr(twin, link) not in mentioned:
                target = getattr(twin, link)
            links[link] = target if target in active else None
        links["former_leader"] = ids.get(member.former_leader)
        shift = draft.clock - source.clock if twin is None else 0
        conditions = tuple(
            each if each.until is None else each.evolve(until=each.until + shift)
            for each in member.conditions
        )
        arrived = member.evolve(id=ids[member.id], conditions=conditions, **links)
        draft.put(_with_secrets(arrived, twin) if twin else arrived, "Brought in")
    if taken:
        draft.log(f"{counted(len(taken), 'member was', 'members were')} brought in.")


def _with_secrets(member: Member, old: Member) -> Member:
    """The arrival, with all that the GM knew and a player's copy does not carry."""
    notes = [old.gm_notes] if member.gm_notes in old.gm_notes else [old.gm_notes, member.gm_notes]
    return with_secrets_of(old, member).evolve(
        gm_notes=member.gm_notes if old.gm_notes in member.gm_notes else "\n".join(notes),
        morale_history=max(old.morale_history, member.morale_history, key=len),
    )


def _state(member: Member) -> object:
    return member.model_dump(exclude={"id", *LINKS}, exclude_defaults=True)


def _differences(game: Game, twin: Member, seen: Game, member: Member) -> Iterator[Difference]:
    here, there = _facts(game, twin), _facts(seen, member)
    for what in here | there:
        if here.get(what, "") != there.get(what, ""):
            yield Difference(what, here.get(what) or _NOTHING, there.get(what) or _NOTHING)


def _facts(game: Game, member: Member) -> dict[str, str]:
    """What a GM would compare: nothing secret, and nothing that depends on other members."""
    sheet = game.own_sheet(member)
    return {
        "Name": member.name,
        "Player": member.player,
        "Standing": member.standing,
        "Role": game.ruleset.roles.get(member.role, (member.role,))[0],
        "Count": str(member.count),
        **game.ruleset.write_row(member),
        **{s.label: s.text for s in sheet.stats.values() if s.listed and s.key != "morale"},
        **{f"Equipment: {name}": str(number) for name, number in tally(member.items).items()},
        "Conditions": ", ".join(condition.name for condition in member.conditions),
        "Ready": ", ".join(item.name for item in member.items if item.place in ("worn", "hand")),
        "Notes": member.notes,
    }
