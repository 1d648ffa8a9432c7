"""Bringing members from a PDF or another party into this one."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from mlt_desk.errors import BadInput
from mlt_desk.party import Member, Party, tally
from mlt_desk.party.party import LINKS
from mlt_desk.party.secrets import with_secrets_of
from mlt_desk.rules import Draft, Game, players_copy
from mlt_desk.text import counted

Decision = Literal["keep", "replace", "copy"]
"""Leave this party as it is; put the arrival in place of the one here; or add it as someone new."""

_NOTHING = "none"


class Difference(NamedTuple):
    what: str
    here: str
    there: str


class Arrival(NamedTuple):
    member: Member
    existing: Member | None
    """The same member, if already in the party."""
    differences: list[Difference]
    """One who has been struck off here has that as a difference."""

    @property
    def is_new(self) -> bool:
        """Only these are brought in unless the GM asks: an old sheet would undo what came after."""
        return not self.existing and not self.differences


def arrivals(game: Game, source: Game, who: Collection[str] = ()) -> list[Arrival]:
    """Those in `source`, each matched by id. A name alone never makes two members one."""
    if source.ruleset.id != game.ruleset.id:
        raise BadInput(
            f"Members of {source.ruleset.name} cannot join a party of {game.ruleset.name}."
        )
    coming = [member for member in source.members if not who or member.id in who]
    if not coming:
        raise BadInput("That party has no members.")
    same_party = _seem_one_party(game.party, source.party)
    # Ids come from the dice, so two parties made from one seed give them to different people.
    existing = {
        member.id: game.member(member.id)
        for member in coming
        if member.id in game and (same_party or game.member(member.id).name == member.name)
    }
    struck_off = _former_ids(game) if same_party else set()
    # The arrivals as this party would have them, so that only what a merge changes shows.
    merged = tuple(
        with_secrets_of(existing[member.id], member) if member.id in existing else member
        for member in source.party.members
    )
    seen = Game(game.party.model_copy(update={"members": merged}))
    open_here, open_there = (
        {member.id: member for member in players_copy(each.party).members} for each in (game, seen)
    )
    result = []
    for member in coming:
        differences = []
        if here := existing.get(member.id):
            differences = list(_differences(game, here, seen, seen.member(member.id)))
            if not differences and _state(open_here[here.id]) != _state(open_there[here.id]):
                differences = [Difference("Small details", "as they are", "as they were saved")]
        elif member.id in struck_off:
            differences = [Difference("Standing", "struck off", member.standing)]
        result.append(Arrival(member, here, differences))
    return result


def _seem_one_party(here: Party, there: Party) -> bool:
    return (here.name, here.premise) == (there.name, there.premise)


def _former_ids(game: Game) -> set[str]:
    """Of those who were struck off, as far as the ledger and the printed sheets remember them."""
    remembered = {line.account for line in game.party.ledger} | game.party.printed.keys()
    return {member_id for member_id in remembered if member_id not in game}


def warnings(game: Game, source: Game) -> list[str]:
    if source.ruleset.rules.known_house_rules == game.ruleset.rules.known_house_rules:
        return []
    return ["The two parties’ house rules differ. Those of the party that is joined will apply."]


def merge(
    draft: Draft, source: Game, coming: Sequence[Arrival], decisions: Mapping[str, Decision]
) -> None:
    """Carry out a decision for each arrival, by its id."""
    ids = _ids_here(draft, coming, decisions)
    taken = [arrival for arrival in coming if decisions[arrival.member.id] != "keep"]
    active = {ids[each.member.id] for each in taken} | {member.id for member in draft.members}
    mentioned = set(ids.values())
    for member, existing, _ in taken:
        old = existing if decisions[member.id] == "replace" else None
        links = {link: ids.get(getattr(member, link)) for link in LINKS}
        for link, target in links.items():
            # A PDF says nothing of a leader who is not printed in it.
            if old and target is None and getattr(old, link) not in mentioned:
                target = getattr(old, link)
            links[link] = target if target in active else None
        links["former_leader"] = ids.get(member.former_leader)
        shift = draft.clock - source.clock if old is None else 0
        conditions = tuple(
            each if each.until is None else each.evolve(until=each.until + shift)
            for each in member.conditions
        )
        arrived = member.evolve(id=ids[member.id], conditions=conditions, **links)
        draft.put(_with_secrets(arrived, old) if old else arrived, "Brought in")
    if taken:
        draft.log(f"{counted(len(taken), 'member was', 'members were')} brought in.")


def _ids_here(
    draft: Draft, coming: Sequence[Arrival], decisions: Mapping[str, Decision]
) -> dict[str | None, str]:
    """A newcomer keeps an id that is free, so that the same file is recognised next time."""
    former = _former_ids(draft)
    ids: dict[str | None, str] = {}
    for arrival in coming:
        own, decision = arrival.member.id, decisions[arrival.member.id]
        if arrival.existing and decision != "copy":
            ids[own] = own
        elif decision != "keep":
            # Someone else's lines in the ledger must not become the newcomer's.
            in_use = own in draft or (arrival.is_new and own in former)
            ids[own] = draft.new_id() if in_use else own
    return ids


def _with_secrets(member: Member, old: Member) -> Member:
    """The arrival, with the GM's overrides, and all that a player's copy does not carry."""
    notes = [old.gm_notes] if member.gm_notes in old.gm_notes else [old.gm_notes, member.gm_notes]
    return with_secrets_of(old, member).evolve(
        gm_notes=member.gm_notes if old.gm_notes in member.gm_notes else "\n".join(notes),
        morale_history=max(old.morale_history, member.morale_history, key=len),
    )


def _state(member: Member) -> object:
    return member.model_dump(exclude={"id", *LINKS}, exclude_defaults=True)


def _differences(game: Game, existing: Member, seen: Game, member: Member) -> Iterator[Difference]:
    here, there = _facts(game, existing), _facts(seen, member)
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
        **{s.label: s.text for s in sheet.stats.values() if s.listed and not s.secret},
        **{f"Equipment: {name}": str(number) for name, number in tally(member.items).items()},
        **{f"Used of {item.name}": str(item.used) for item in member.items if item.used},
        "Conditions": ", ".join(condition.name for condition in member.conditions),
        "Ready": ", ".join(item.name for item in member.items if item.place in ("worn", "hand")),
        "Notes": member.notes,
    }
