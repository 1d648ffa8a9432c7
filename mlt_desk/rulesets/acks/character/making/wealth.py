"""Starting wealth, and the kit or the template that it goes on."""

from typing import TYPE_CHECKING

from mlt_desk.rules import Draft, Member, Refusal
from mlt_desk.rulesets.acks.character.tables import WEALTH, Template, id_and_number
from mlt_desk.rulesets.acks.choices import MemberChoices
from mlt_desk.rulesets.acks.parts import acks_of

if TYPE_CHECKING:
    from mlt_desk.rulesets.acks.ruleset import Acks


def starting_wealth(ruleset: "Acks", member: Member) -> tuple[str, int]:
    """The dice, and the money for each point that they show."""
    coin = ruleset.currency.main.worth
    if member.role == "pc" and ruleset.tier.wealth:
        return "1", ruleset.tier.wealth * coin
    level = MemberChoices.of(member).level
    row = max(ruleset.rules[WEALTH].rows, key=lambda row: (row.level <= level, row.level))
    return row.dice, row.amount * coin


def take_wealth(draft: Draft, member_id: str) -> int:
    dice, each = starting_wealth(acks_of(draft), draft.member(member_id))
    amount = draft.dice.roll(dice, "Starting wealth").total * each
    draft.holdings.receive(member_id, amount)
    draft.choose(member_id, has_wealth=True)
    return amount


def equip(draft: Draft, member_id: str) -> None:
    member = draft.member(member_id)
    new = not MemberChoices.of(member).has_wealth
    if new:
        take_wealth(draft, member_id)
    if new or not member.items:
        acks_of(draft).gear.outfit(draft, member_id)


def take_template(draft: Draft, member_id: str, template: Template) -> None:
    choices = MemberChoices.of(draft.member(member_id))
    if choices.has_wealth:
        raise Refusal("A template takes the place of starting wealth, which is already taken.")
    known = dict.fromkeys((*choices.spells.known, *template.spells))
    draft.choose(
        member_id,
        class_proficiencies=template.proficiencies[:1],
        general_proficiencies=template.proficiencies[1:],
        spells=choices.spells.evolve(known=tuple(known)),
        has_wealth=True,
    )
    for ware, quantity in map(id_and_number, template.items):
        if ware in draft.ruleset.wares:
            for _ in range(quantity):
                draft.holdings.acquire(member_id, draft.ruleset.new_item(ware))
    draft.holdings.receive(member_id, template.coins_cp)
