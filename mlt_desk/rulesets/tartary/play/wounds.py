"""Blows, the death and dismemberment table, and what time does to the wounded."""

from functools import partial

from mlt_desk.rules import (
    DAY,
    DICE,
    Condition,
    Draft,
    FightOffer,
    Game,
    Member,
    counted,
    defer_roll,
    drop_conditions,
    figure,
    grow_older,
    is_living,
    plain,
    row_for,
    withdraw_offer,
    wound_group,
)
from mlt_desk.rulesets.tartary.choices import Companion
from mlt_desk.rulesets.tartary.play.d10 import throw
from mlt_desk.rulesets.tartary.play.luck import has_medallion, throw_to_beat
from mlt_desk.rulesets.tartary.sheet import afflictions_of, dropped_weapons
from mlt_desk.rulesets.tartary.tables import AFFLICTIONS, DEATH, SECONDS, Affliction

# House rules could make afflictions follow one another for ever.
_LONGEST_CHAIN = 30


def armour_of(game: Game, member: Member) -> int:
    return max(0, game.own_sheet(game.member(member.id)).number("armour"))


def death_offer_key(member_id: str) -> str:
    return f"death {member_id}"


def lose_points(draft: Draft, member_id: str, amount: int, *, pooled: bool = False) -> None:
    """Armour has already come off. A roll still owed for an earlier blow is made first."""
    if amount and withdraw_offer(draft, death_offer_key(member_id)):
        roll_for_death(draft, member_id)
    member = draft.member(member_id)
    if draft.ruleset.combat.is_group(draft, member):
        wound_group(draft, member_id, amount, pooled=pooled)
        return
    if surge := Companion.of(member).surge:
        draft.choose(member_id, surge=max(0, surge - amount))
    draft.change(member_id, damage=member.damage + max(0, amount - surge))


def is_out_of_luck(game: Game, member_id: str) -> bool:
    """Whether a blow that does harm now calls for the table. A stat block is simply down."""
    member = game.member(member_id)
    return not member.foe and game.is_alive(member) and game.sheet(member_id).number("hp_now") <= 0


def owe_death_roll(draft: Draft, member_id: str) -> None:
    """In a fight, the player gets to roll it."""
    member, below = draft.member(member_id), _points_below(draft, member_id)
    luck = " The medallion can be spent on a save." * has_medallion(draft, member)
    offer = FightOffer(
        key=death_offer_key(member_id),
        title=f"{member.called} is out of luck.",
        text=f"Death and dismemberment is due{f', at −{below}' if below else ''}.{luck}",
        procedure="death-roll",
        who=(member_id,),
    )
    if not defer_roll(draft, member, offer):
        roll_for_death(draft, member_id)


def strike(
    draft: Draft, member_id: str, amount: int, *, armour: bool = True, lucky: bool = False
) -> None:
    """Damage that the GM types."""
    member = draft.member(member_id)
    stopped = min(amount, armour_of(draft, member)) if armour else 0
    amount -= stopped
    lose_points(draft, member_id, amount, pooled=True)
    if not member.foe:
        saved = f" (armour stops {stopped})" if stopped else ""
        left = plain(draft.sheet(member_id).number("hp_now"))
        draft.log(f"{member.called} takes {amount}{saved}, and is on {left} hit points.")
    elif stopped:
        draft.log(f"{member.called}: armour stops {stopped}.")
    if amount and is_out_of_luck(draft, member_id):
        roll_for_death(draft, member_id, lucky=lucky)


def _points_below(draft: Draft, member_id: str) -> int:
    return max(0, -draft.sheet(member_id).number("hp_now"))


def roll_for_death(draft: Draft, member_id: str, *, lucky: bool = False) -> None:
    with draft.secretly(bool(draft.member(member_id).band)):
        _roll_for_death(draft, member_id, 0, lucky)


def _roll_for_death(draft: Draft, member_id: str, depth: int, lucky: bool) -> None:
    rules, below = draft.ruleset.rules, _points_below(draft, member_id)
    rolled = draft.dice.roll(rules[DICE]["death"].dice, "Death and dismemberment").total
    wound = row_for(rules[DEATH], rolled - below)
    sum_text = f"{rolled} − {below} = {plain(rolled - below)}" if below else str(rolled)
    draft.log(
        f"Death and dismemberment for {draft.member(member_id).called}, {sum_text}: {wound.name}."
    )
    confirmed = wound.confirmed and draft.dice.die(10, "Instant death, on a second 1") == 1
    for affliction_id in wound.confirmed if confirmed else wound.afflictions:
        afflict(draft, member_id, affliction_id, depth, lucky)


def afflict(
    draft: Draft, member_id: str, affliction_id: str, depth: int = 0, lucky: bool = False
) -> None:
    """Roll the save against an affliction; on a failure, its timer and whatever follows."""
    row = draft.ruleset.rules[AFFLICTIONS].get(affliction_id)
    if not affliction_id or depth > _LONGEST_CHAIN or not draft.sheet(member_id).alive:
        return
    if not row:
        draft.log(f"“{affliction_id}” is not one of the afflictions, so the GM says what it does.")
        return
    if _saves(draft, member_id, row, lucky):
        return
    if row.effect == "death":
        _kill(draft, member_id, row.name)
    elif row.effect == "again":
        _roll_for_death(draft, member_id, depth + 1, lucky)
    else:
        _impose(draft, member_id, row)
    afflict(draft, member_id, row.then, depth + 1, lucky)


def _saves(draft: Draft, member_id: str, row: Affliction, lucky: bool) -> bool:
    if row.save is None:
        return False
    needed = row.save + (_points_below(draft, member_id) if row.adds_blow else 0)
    bonus = draft.sheet(member_id).number(row.attribute or "")
    added = f" with {row.attribute.title()}" if row.attribute else ""
    roll = partial(throw, draft.dice, f"{row.name}, unless {needed} is beaten{added}", bonus)
    result = throw_to_beat(draft, member_id, needed, roll, lucky=lucky)
    verdict = "escapes it" if result.beats(needed) else "fails"
    draft.log(f"{row.name}? Must beat {needed}{added}, and {verdict} with {result.text}.")
    return result.beats(needed)


def _impose(draft: Draft, member_id: str, row: Affliction) -> None:
    note = draft.dice.random.choice(row.one_of) if row.one_of else row.note
    until, lasting = None, ""
    if row.timer:
        length = max(0, draft.dice.roll(row.timer, f"{row.name}, in {row.unit}s").total)
        until = draft.clock + length * SECONDS[row.unit]
        lasting = (": dead in " if row.fatal else ": ") + counted(length, row.unit)
    condition = Condition(name=row.name, kind=row.id, note=note, until=until)
    if until is not None or condition not in draft.member(member_id).conditions:
        draft.add_condition(member_id, condition)
    member = draft.member(member_id)
    unless = ", unless the GM chooses another" if row.one_of else ""
    draft.log(f"{row.name}{lasting}." + (f" {note}{unless}." if note else ""))
    if row.effect == "zero":
        draft.change(member_id, damage=max(0, draft.sheet(member_id).number("hp")))
    elif row.effect == "surge":
        points = max(0, draft.dice.roll(draft.ruleset.rules[DICE]["surge"].dice, row.name).total)
        draft.choose(member_id, surge=Companion.of(member).surge + points)
        draft.log(f"{member.called} gets back {counted(points, 'hit point')}.")
    elif row.effect == "drop":
        for item in member.items:
            if item.place == "hand" and draft.ruleset.ware_of(item).kind == "weapon":
                draft.holdings.change(member_id, item.id, place="carried")
                draft.choose(
                    member_id, dropped=(*Companion.of(draft.member(member_id)).dropped, item.id)
                )
                draft.log(f"{member.called} drops the {item.name.lower()}.")


def _kill(draft: Draft, member_id: str, cause: str) -> None:
    draft.choose(member_id, dead=True, surge=0)
    member = draft.change(member_id, conditions=())
    draft.log(f"{member.called} is dead ({cause.lower()}).")


def pick_up(draft: Draft, member_id: str) -> None:
    member = draft.member(member_id)
    for item in dropped_weapons(member):
        draft.holdings.change(member_id, item.id, place="hand", container=None)
        draft.log(f"{member.called} picks up the {item.name.lower()}.")
    if Companion.of(member).dropped:
        draft.choose(member_id, dropped=())


def end_fight(draft: Draft, member_id: str) -> None:
    if withdraw_offer(draft, death_offer_key(member_id)):
        roll_for_death(draft, member_id)
    if draft.sheet(member_id).alive:
        pick_up(draft, member_id)
    member = draft.member(member_id)
    ending = [row for _, row in afflictions_of(draft.ruleset.rules, member) if row.ends == "fight"]
    drop_conditions(draft, member_id, [row.id for row in ending])
    if Companion.of(member).surge or any(row.effect == "surge" for row in ending):
        again = draft.dice.die(10, f"{member.called}’s surge, again")
        reward = max(0, figure(draft.ruleset.rules, "surge_reward")) if again == 10 else 0
        draft.choose(member_id, surge=0, hardened=Companion.of(member).hardened + reward)
        gain = f", and gains {counted(reward, 'hit point')} for good" if reward else ""
        draft.log(f"The surge fades. {member.called} rolls {again}{gain}.")


def sleep(draft: Draft, member_id: str) -> None:
    end_fight(draft, member_id)
    member = draft.member(member_id)
    ending = [
        row.id for _, row in afflictions_of(draft.ruleset.rules, member) if row.ends == "sleep"
    ]
    drop_conditions(draft, member_id, ending)
    if member.damage:
        draft.change(member_id, damage=0)
        draft.log(
            f"{member.called} wakes with all {draft.sheet(member_id).number('hp')} hit points."
        )


def fatal_within(game: Game, member: Member, seconds: int) -> Condition | None:
    """What will kill the member within this time, untreated."""
    fatal = [each for each, row in afflictions_of(game.ruleset.rules, member) if row.fatal]
    due = [each for each in fatal if each.until is not None and each.until <= game.clock + seconds]
    return min(due, key=lambda each: each.until or 0, default=None)


def pass_time(draft: Draft, seconds: int) -> None:
    grow_older(draft, seconds)
    for member in (*draft.members, *(other for other in draft.others if not other.foe)):
        if (member.conditions or member.damage) and is_living(draft, member):
            with draft.secretly(draft.secret or bool(member.band)):
                if cause := fatal_within(draft, member, seconds):
                    _kill(draft, member.id, cause.name)
                elif seconds >= DAY:
                    sleep(draft, member.id)
