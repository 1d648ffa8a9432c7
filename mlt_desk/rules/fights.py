"""Reading and changing the fight in hand: who stands, who aims at whom, and what is due."""

from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import count
from typing import Any

from mlt_desk.errors import Refusal
from mlt_desk.party import Combatant, Condition, ExperienceLine, Fight, FightOffer, Member, Surprise
from mlt_desk.rules.draft import Draft
from mlt_desk.rules.game import Game
from mlt_desk.rules.playing import has_condition
from mlt_desk.text import lowered

SURPRISED = "surprised"
"""The kind of the condition that a surprise roll carries into the first round."""


def fight_in_hand(game: Game) -> Fight:
    if game.fight is None:
        raise Refusal("There is no fight in hand. Start one first.")
    return game.fight


def combatant_of(game: Game, member_id: str) -> Combatant | None:
    order = game.fight.order if game.fight else ()
    return next((each for each in order if each.member == member_id), None)


def change_fight(draft: Draft, **changes: Any) -> None:
    draft.change_party(fight=fight_in_hand(draft).evolve(**changes))


def change_combatant(draft: Draft, member_id: str, **changes: Any) -> None:
    """It does nothing for one who is not in a fight."""
    old = combatant_of(draft, member_id)
    if old and any(getattr(old, key) != value for key, value in changes.items()):
        new, order = old.evolve(**changes), fight_in_hand(draft).order
        change_fight(draft, order=tuple(new if each is old else each for each in order))


def fight_sides(game: Game) -> dict[str, list[Combatant]]:
    """By band, in the fight's order. The company, whose name is empty, comes first."""
    sides: dict[str, list[Combatant]] = {}
    for each in game.fight.order if game.fight else ():
        sides.setdefault(game.member(each.member).band, []).append(each)
    return dict(sorted(sides.items()))


def standing_count(game: Game, member: Member) -> int:
    """How many of a group, or whether one alone, can still fight."""
    member = game.member(member.id)
    return 0 if game.ruleset.combat.is_down(game, member) else member.count


def foes_of(game: Game, member: Member) -> list[Member]:
    """Those still in the fight on any other side."""
    order = game.fight.order if game.fight else ()
    others = (game.member(each.member) for each in order)
    return [other for other in others if other.band != member.band and standing_count(game, other)]


def usual_target(game: Game, member: Member) -> Member | None:
    """The one that an attacker remembers, while that one stands; or the only foe left."""
    row = combatant_of(game, member.id)
    if row is None:
        return None
    if combatant_of(game, row.target) and standing_count(game, game.member(row.target)):
        return game.member(row.target)
    foes = foes_of(game, member)
    return foes[0] if len(foes) == 1 else None


# Hit points


def creature_wounds(member: Member) -> list[int]:
    """The damage on each hurt creature of a group, the most hurt first."""
    return [lost for lost in (member.damage, *member.other_wounds) if lost][: member.count]


def set_creature_wounds(draft: Draft, member_id: str, wounds: Iterable[int], hp: int) -> int:
    """Record the damage on a group's creatures, who each have `hp`. Returns how many fall."""
    member, ranked = draft.member(member_id), sorted(filter(None, wounds), reverse=True)
    kept = [lost for lost in ranked if lost < hp or not hp]
    fallen = min(member.count, len(ranked) - len(kept))
    first, *rest = kept[: member.count - fallen] or [0]
    draft.change(member_id, count=member.count - fallen, damage=first, other_wounds=tuple(rest))
    return fallen


def wound_group(draft: Draft, member_id: str, amount: int, *, pooled: bool = False) -> int:
    """Wound the most hurt of a group. Surplus is lost, unless `pooled`. Returns how many fall."""
    member = draft.member(member_id)
    hp, wounds = draft.own_sheet(member).toughness, creature_wounds(member) or [0]
    if not (pooled and hp > 0):
        return set_creature_wounds(draft, member_id, [wounds[0] + amount, *wounds[1:]], hp)
    while wounds and amount >= hp - wounds[0]:
        amount -= max(0, hp - wounds.pop(0))
    unhurt = member.count - max(1, len(creature_wounds(member)))
    fallen = member.count - unhurt - len(wounds)
    if not wounds:
        more, amount = divmod(amount, hp)
        fallen, wounds = fallen + min(more, unhurt), [0]
    draft.change(member_id, count=member.count - fallen)
    return fallen + set_creature_wounds(draft, member_id, [wounds[0] + amount, *wounds[1:]], hp)


def heal_group(draft: Draft, member_id: str, amount: int) -> None:
    """Give so many points back to each of those still standing."""
    wounds = [max(0, lost - amount) for lost in creature_wounds(draft.member(member_id))]
    set_creature_wounds(draft, member_id, wounds, 0)


def split_group(draft: Draft, member_id: str, number: int, label: str) -> Member:
    """Part the least hurt of a stat block's group from it, as `Orcs (asleep)`, and return them."""
    old = draft.member(member_id)
    assert old.foe
    assert 0 < number < old.count
    taken = {member.name for member in draft.others}
    names = (f"{old.called} ({label}{f' {n}' if n > 1 else ''})" for n in count(1))
    name = next(each for each in names if each not in taken)
    # Both stay groups, even of one, so that their fallen are counted alike.
    foe = old.foe.evolve(number=max(2, number), plain_name="" if old.has_own_name else name)
    new = draft.add(old.role, name=name, band=old.band, count=number, foe=foe)
    draft.change(new.id, conditions=old.conditions, overrides=old.overrides)
    rest = old.foe.evolve(number=max(2, old.foe.number - number))
    draft.change(member_id, count=old.count - number, foe=rest)
    set_creature_wounds(draft, member_id, creature_wounds(old)[: old.count - number], 0)
    set_creature_wounds(draft, new.id, creature_wounds(old)[old.count - number :], 0)
    if row := combatant_of(draft, member_id):
        fight = fight_in_hand(draft)
        place = fight.order.index(row)
        parts = (
            row.evolve(started=row.started - number),
            Combatant(member=new.id, initiative=row.initiative, started=number),
        )
        order = (*fight.order[:place], *parts, *fight.order[place + 1 :])
        change_fight(draft, order=order, turn=fight.turn + (place < fight.turn))
    return draft.member(new.id)


# The journal


def tell(draft: Draft, about: Iterable[Member], text: str, open_text: str = "") -> None:
    """Log a line. If it is about foes, players see `open_text` in its place, or else nothing.

    They never see a line about a band that is not in the fight. `open_text` also stands in
    for figures that an unidentified item has changed.
    """
    about = list(about)
    foes = [member for member in about if member.band]
    secret = bool(foes or (open_text and any(member.has_hidden_items for member in about)))
    seen = all(combatant_of(draft, member.id) for member in foes)
    draft.log(text, secret=secret, open_text=open_text if secret and seen else "")


def in_sentence(member: Member) -> str:
    """`Seuthes`, or `the peltasts` for foes with no name of their own."""
    return member.called if member.has_own_name else f"the {lowered(member.called)}"


def one_of(member: Member) -> str:
    """Whom a single blow falls on: `Seuthes`, `a peltast`, `one of Drakon’s hoplites`."""
    if member.count < 2 and not (member.foe and member.foe.number > 1):
        return in_sentence(member)
    one = member.foe.singular if member.foe and member.name == member.foe.plain_name else ""
    if not one or not one[-1].isalpha():
        return f"one of {in_sentence(member)}"
    return f"{'an' if one[0] in 'aeiouAEIOU' else 'a'} {lowered(one)}"


def fall_text(before: Member, fallen: int) -> str:
    """What to add to a blow's line, given the target as it was: ` Two fall.`"""
    if not fallen:
        return ""
    if before.count < 2 and not (before.foe and before.foe.number > 1):
        return f" {before.called} is down."
    if fallen >= before.count:
        return " The last falls." if fallen == 1 else f" The last {fallen:,} fall."
    return " One falls." if fallen == 1 else f" {fallen:,} fall."


# What falls due


def make_offer(draft: Draft, offer: FightOffer, *, again: bool = False) -> None:
    """Put a roll before the GM, unless its occasion has been offered. Outside a fight, nothing."""
    fight = draft.fight
    if fight and (again or offer.key not in fight.offered):
        offers = (*(each for each in fight.offers if each.key != offer.key), offer)
        offered = fight.offered if again else {**fight.offered, offer.key: fight.round}
        change_fight(draft, offers=offers, offered=offered)


def drop_offers(draft: Draft, test: Callable[[FightOffer], bool]) -> None:
    fight = draft.fight
    if fight and any(map(test, fight.offers)):
        change_fight(draft, offers=tuple(each for each in fight.offers if not test(each)))


def defer_roll(draft: Draft, member: Member, offer: FightOffer) -> bool:
    """Offer a roll for one of the company in a fight, unless the table's dice are there for it."""
    if member.band or draft.dice.supplied or not combatant_of(draft, member.id):
        return False
    make_offer(draft, offer, again=True)
    return True


def withdraw_offer(draft: Draft, key: str) -> bool:
    """Whether it was still waiting."""
    before = draft.fight
    drop_offers(draft, lambda offer: offer.key == key)
    return draft.fight is not before


def offer_while(draft: Draft, key: str, offer: FightOffer | None) -> None:
    """Offer once for as long as the occasion lasts. With None it is over, and may come again."""
    if offer:
        make_offer(draft, offer)
    elif draft.fight and key in draft.fight.offered:
        offered = {other: when for other, when in draft.fight.offered.items() if other != key}
        withdraw_offer(draft, key)
        change_fight(draft, offered=offered)


def take_offer(
    draft: Draft, procedure_id: str, who: Collection[str], inputs: Mapping[str, object]
) -> None:
    """A roll answers its offer, whether it is made from the offer or in any other way."""
    offers = draft.fight.offers if draft.fight else ()
    fitting = [
        each
        for each in offers
        if each.procedure == procedure_id and (not each.who or set(each.who) & set(who))
    ]
    if not fitting:
        return
    taken = max(fitting, key=lambda each: sum(inputs.get(k) == v for k, v in each.inputs.items()))
    waiting = tuple(member_id for member_id in taken.who if member_id not in who)
    rest = (taken.evolve(who=waiting),) if waiting else ()
    place = offers.index(taken)
    change_fight(draft, offers=(*offers[:place], *rest, *offers[place + 1 :]))


# Surprise


def catch_off_guard(draft: Draft, member_ids: Iterable[str], *, foes: bool) -> None:
    """Surprise these members, and perhaps all foes: this round, or in a fight that starts now."""
    caught = tuple(member_ids)
    if draft.fight is None:
        kept = Surprise(time=draft.clock, members=caught, foes=foes) if caught or foes else None
        draft.change_party(surprise=kept)
        return
    until = draft.clock + draft.ruleset.timekeeping.round_seconds
    for row in draft.fight.order:
        member = draft.member(row.member)
        if (member.id in caught or (foes and member.band)) and not is_surprised(member):
            draft.add_condition(member.id, Condition(name="Surprised", kind=SURPRISED, until=until))
    order = draft.fight.order
    acting = (
        place
        for place in range(draft.fight.turn, len(order))
        if takes_turns(draft, draft.member(order[place].member))
    )
    change_fight(draft, turn=next(acting, draft.fight.turn))


def is_surprised(member: Member) -> bool:
    return has_condition(member, SURPRISED)


def takes_turns(game: Game, member: Member) -> bool:
    return game.can_act(member) and not is_surprised(member)


# Experience


def add_experience(draft: Draft, label: str, amount: int) -> None:
    """Add to the tally that waits to be shared, in a game that keeps one."""
    if amount > 0 and draft.ruleset.combat.has_experience:
        draft.change_party(xp_tally=(*draft.xp_tally, ExperienceLine(label=label, amount=amount)))


def tally_treasure(draft: Draft, money: int, label: str) -> None:
    """Add the experience for treasure of this worth, as it is split."""
    add_experience(draft, label, draft.ruleset.combat.treasure_experience(money))
