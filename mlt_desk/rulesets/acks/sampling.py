"""Members with some choices fixed, and the rest left to the ordinary generator."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from mlt_desk.rules import Draft, Role, worth
from mlt_desk.rulesets.acks.followers.dealings.buying import add_animal, animal_price, tack_for
from mlt_desk.rulesets.acks.followers.dealings.hiring import add_hirelings, pay_first_wage
from mlt_desk.rulesets.acks.followers.tables import ANIMALS, SPECIALISTS, TROOPS
from mlt_desk.rulesets.acks.gear.shop import Gear
from mlt_desk.rulesets.acks.making.builder import Builder
from mlt_desk.rulesets.acks.making.class_change import set_class
from mlt_desk.rulesets.acks.making.wealth import take_wealth


class SampleHirelings(NamedTuple):
    """A unit of mercenaries, or a specialist."""

    name: str
    kind: str
    number: int = 1


class SampleAnimal(NamedTuple):
    name: str
    kind: str
    load: Sequence[str] = ()
    """One without a load is the owner's mount."""


class SampleCharacter(NamedTuple):
    name: str
    class_id: str
    scores: tuple[int, ...]
    choices: Mapping[str, object]
    background: str
    purse: str
    gear: Sequence[str] = ()
    level: int | None = None
    """None for the premise's."""
    retinue: Sequence["SampleCharacter | SampleHirelings | SampleAnimal"] = ()


def add_character(draft: Draft, person: SampleCharacter, leader: str | None = None) -> str:
    builder, gear = Builder.of(draft), Gear.of(draft)
    role: Role = "henchman" if leader else "pc"
    member_id = builder.blank(draft, role, leader, person.level).id
    draft.change(member_id, name=person.name, background=person.background)
    set_class(draft, member_id, person.class_id)
    array = person.scores
    if builder.character_rules.assigns_freely:
        array = tuple(sorted(array, reverse=True))
    draft.choose(member_id, arrays=(array,), pool=array, scores=person.scores, **person.choices)

    take_wealth(draft, member_id)
    coins = builder.currency.parse_coins(person.purse)
    for item in gear.items(person.gear):
        draft.holdings.buy(member_id, item)
    # The coins weigh, so they are in the purse before the rest of the kit is chosen.
    draft.change(member_id, safe=draft.member(member_id).safe - worth(coins), purse=coins)
    builder.complete(draft, member_id)
    if person.gear:
        builder.outfit(draft, builder.characters.character(draft.member(member_id)))
    draft.change(member_id, purse=coins)  # The kit may have dipped into it.

    for follower in person.retinue:
        if isinstance(follower, SampleCharacter):
            pay_first_wage(draft, member_id, add_character(draft, follower, member_id))
        elif isinstance(follower, SampleHirelings):
            _hire(draft, member_id, follower)
        else:
            _buy(draft, member_id, follower)
    return member_id


def _hire(draft: Draft, leader: str, hands: SampleHirelings) -> None:
    rules = draft.ruleset.rules
    row = rules[TROOPS].get(hands.kind) or rules[SPECIALISTS][hands.kind]
    pay_first_wage(draft, leader, add_hirelings(draft, leader, row, hands.number, hands.name).id)


def _buy(draft: Draft, owner: str, beast: SampleAnimal) -> None:
    row = draft.ruleset.rules[ANIMALS][beast.kind]
    tack = tack_for(draft, row, ridden=not beast.load)
    draft.holdings.pay(owner, animal_price(draft, row, tack))
    beast_id = add_animal(draft, owner, row, tack, name=beast.name)
    for item in Gear.of(draft).items(beast.load):
        draft.holdings.buy(beast_id, item, owner)
    if not beast.load:
        draft.change(owner, aboard=beast_id)
