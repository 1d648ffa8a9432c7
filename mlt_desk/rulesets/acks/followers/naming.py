"""Names for units, beasts and ships, and how a newcomer is introduced."""

from itertools import count

from mlt_desk.rules import Draft, Game, capital, lowered
from mlt_desk.rulesets.acks.followers.tables import NAMES, Animal, Ship, Specialist, Trade
from mlt_desk.rulesets.acks.gear.tables import Priced
from mlt_desk.rulesets.acks.names import fresh_name, pick_people


def _unused_name(draft: Draft, wanted: str) -> str:
    numbered = (f"{wanted} {number}" if number > 1 else wanted for number in count(1))
    return next(name for name in numbered if name not in draft.names)


def owned_name(draft: Draft, leader_id: str | None, what: str) -> str:
    """`Kleitos’s slingers`."""
    owner = draft.member(leader_id).name.split() if leader_id else []
    return _unused_name(draft, f"{owner[0]}’s {lowered(what)}" if owner else capital(what))


def hireling_name(draft: Draft, leader_id: str | None, row: Trade, number: int) -> str:
    if isinstance(row, Specialist) and number == 1:
        people = pick_people(draft, "human")
        return fresh_name(draft, people, "male")
    return owned_name(draft, leader_id, row.several)


def baggage_name(draft: Draft, leader_id: str | None, row: Priced, number: int = 1) -> str:
    """A name of its own for a ship or a single beast that is more than meat."""
    names: tuple[str, ...] = ()
    if isinstance(row, Ship):
        names = draft.ruleset.rules[NAMES]["ships"].names
    elif isinstance(row, Animal) and number == 1 and (row.load or row.morale > -3):
        names = draft.ruleset.rules[NAMES]["animals"].names
    if unused := [name for name in names if name not in draft.names]:
        return draft.dice.random.choice(unused)
    return owned_name(draft, leader_id, row.name if number == 1 else row.several)


def introduced(game: Game, member_id: str) -> str:
    """`Timon (Fighter 2)`, or just `20 slingers` where the name would only say that again."""
    member, sheet = game.member(member_id), game.own_sheet(game.member(member_id))
    what = sheet.title.partition(" ")[2] if member.count > 1 else sheet.kind
    if member.is_character or what.lower() not in member.name.lower():
        return f"{member.called} ({sheet.title})"
    article = "an" if what[:1].lower() in "aeiou" else "a"
    return sheet.title if member.count > 1 else f"{article} {what.lower()}"
