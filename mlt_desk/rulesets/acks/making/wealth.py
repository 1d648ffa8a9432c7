"""Starting wealth, and the kit or the template that it goes on."""

from mlt_desk.rules import Draft, Member, Refusal
from mlt_desk.rulesets.acks.character.tables import CLASSES, WEALTH, Template, Wealth, id_and_number
from mlt_desk.rulesets.acks.choices import MemberChoices
from mlt_desk.rulesets.acks.setting import Setting


def wealth_by_level(setting: Setting, member: Member) -> Wealth | None:
    """None for a PC who is where an advanced premise starts them, and so has its wealth."""
    choices, tier = MemberChoices.of(member), setting.tier
    if member.role == "pc" and tier.wealth:
        row = setting.rules[CLASSES].get(choices.class_id)
        usual = row.level_with(tier.experience) if row and tier.experience else tier.level
        if choices.level == usual:
            return None
    return max(setting.rules[WEALTH].rows, key=lambda row: (row.level <= choices.level, row.level))


def starting_wealth(setting: Setting, member: Member) -> tuple[str, int]:
    """The dice, and the money for each point that they show."""
    coin, row = setting.currency.main.worth, wealth_by_level(setting, member)
    if row is None:
        return "1", setting.tier.wealth * coin
    if member.role == "pc" and row.for_a_pc and not member.band:  # An NPC is not a hoard.
        return "1", row.for_a_pc * coin
    return row.dice, row.amount * coin


def take_wealth(draft: Draft, member_id: str) -> int:
    dice, each = starting_wealth(Setting.of(draft), draft.member(member_id))
    amount = draft.dice.roll(dice, "Starting wealth").total * each
    draft.holdings.receive(member_id, amount)
    draft.choose(member_id, has_wealth=True)
    return amount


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
        if ware in draft.ruleset.shop.wares:
            for _ in range(quantity):
                draft.holdings.acquire(member_id, draft.ruleset.shop.new_item(ware))
    draft.holdings.receive(member_id, template.coins_cp)
