"""Blows, the death and dismemberment table, and what time does to the wounded."""

from mlt_desk.rules import (
    DAY,
    DICE,
    Condition,
    Draft,
    Game,
    Member,
    counted,
    drop_conditions,
    figure,
    is_living,
    plain,
    row_for,
)
from mlt_desk.rulesets.tartary.choices import Companion
from mlt_desk.rulesets.tartary.play.d10 import throw
from mlt_desk.rulesets.tartary.sheet import afflictions_of
from mlt_desk.rulesets.tartary.tables import AFFLICTIONS, DEATH, SECONDS, Affliction

# House rules could make afflictions follow one another for ever.
_LONGEST_CHAIN = 30


def strike(draft: Draft, member_id: str, amount: int, *, armour: bool = True) -> None:
    member = draft.member(member_id)
    stopped = min(amount, max(0, draft.sheet(member_id).number("armour"))) if armour else 0
    amount -= stopped
    surge = Companion.of(member).surge
    draft.choose(member_id, surge=max(0, surge - amount))
    draft.change(member_id, damage=member.damage + max(0, amount - surge))
    left = draft.sheet(member_id).number("hp_now")
    saved = f" (armour stops {stopped})" if stopped else ""
    draft.log(f"{member.called} takes {amount}{saved}, and is on {plain(left)} hit points.")
    if amount and left <= 0:
        _roll_for_death(draft, member_id, 0)


def _points_below(draft: Draft, member_id: str) -> int:
    return max(0, -draft.sheet(member_id).number("hp_now"))


def _roll_for_death(draft: Draft, member_id: str, depth: int) -> None:
    rules, below = draft.ruleset.rules, _points_below(draft, member_id)
    rolled = draft.dice.roll(rules[DICE]["death"].dice, "Death and dismemberment").total
    wound = row_for(rules[DEATH], rolled - below)
    sum_text = f"{rolled} − {below} = {plain(rolled - below)}" if below else str(rolled)
    draft.log(f"Death and dismemberment, {sum_text}: {wound.name}.")
    confirmed = wound.confirmed and draft.dice.die(10, "Instant death, on a second 1") == 1
    for affliction_id in wound.confirmed if confirmed else wound.afflictions:
        afflict(draft, member_id, affliction_id, depth)


def afflict(draft: Draft, member_id: str, affliction_id: str, depth: int = 0) -> None:
    """Roll the save against an affliction; on a failure, its timer and whatever follows."""
    row = draft.ruleset.rules[AFFLICTIONS].get(affliction_id)
    if not affliction_id or depth > _LONGEST_CHAIN or not draft.sheet(member_id).alive:
        return
    if not row:
        draft.log(f"“{affliction_id}” is not one of the afflictions, so the GM says what it does.")
        return
    if _saves(draft, member_id, row):
        return
    if row.effect == "death":
        _kill(draft, member_id, row.name)
    elif row.effect == "again":
        _roll_for_death(draft, member_id, depth + 1)
    else:
        _impose(draft, member_id, row)
    afflict(draft, member_id, row.then, depth + 1)


def _saves(draft: Draft, member_id: str, row: Affliction) -> bool:
    if row.save is None:
        return False
    needed = row.save + (_points_below(draft, member_id) if row.adds_blow else 0)
    bonus = draft.sheet(member_id).number(row.attribute or "")
    added = f" with {row.attribute.title()}" if row.attribute else ""
    result = throw(draft.dice, f"{row.name}, unless {needed} is beaten{added}", bonus)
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
    draft.log(f"{row.name}{lasting}." + (f" {note}." if note else ""))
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
                draft.log(f"{member.called} drops the {item.name.lower()}.")


def _kill(draft: Draft, member_id: str, cause: str) -> None:
    draft.choose(member_id, dead=True, surge=0)
    member = draft.change(member_id, conditions=())
    draft.log(f"{member.called} is dead ({cause.lower()}).")


def end_fight(draft: Draft, member_id: str) -> None:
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
    for member in draft.members:
        if (member.conditions or member.damage) and is_living(draft, member):
            if cause := fatal_within(draft, member, seconds):
                _kill(draft, member.id, cause.name)
            elif seconds >= DAY:
                sleep(draft, member.id)
