"""Hit points and then CON: wounds, system shock, bleeding and recovery."""

from typing import NamedTuple

from mlt_desk.rules import (
    DAY,
    MINUTE,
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
    has_condition,
    is_living,
    listed,
    plain,
    withdraw_offer,
    wound_group,
)
from mlt_desk.rulesets.dreadful.choices import DreadfulChoices
from mlt_desk.rulesets.dreadful.sheet import ATTENDED, BLEEDING, SHOCK, UNCONSCIOUS, DreadfulSheet
from mlt_desk.rulesets.dreadful.tables import SOCIAL_CLASSES, STERLING

_WEEK = 7 * DAY
_CONDITIONS = {
    BLEEDING: ("Bleeding", "Loses CON each minute until treated"),
    SHOCK: ("In shock", "Cannot act until treated"),
    UNCONSCIOUS: ("Unconscious", ""),
    ATTENDED: ("Under a physician", "Regains CON each day"),
}


def impose(draft: Draft, member_id: str, kind: str) -> None:
    if not has_condition(draft.member(member_id), kind):
        name, note = _CONDITIONS[kind]
        draft.add_condition(member_id, Condition(name=name, kind=kind, note=note))


def state(game: Game, member_id: str) -> str:
    """`Now wounded, with 0 hit points and CON 11 of 13`."""
    sheet = game.sheet_as(member_id, DreadfulSheet)
    con = f"CON {plain(sheet.number('con_now'))} of {sheet.number('con')}"
    return f"Now {sheet.health}, with {counted(sheet.number('hp_now'), 'hit point')} and {con}"


class Loss(NamedTuple):
    absorbed: int
    points: int
    con: int
    """How many of the points were a character's CON."""


def absorption(game: Game, member: Member) -> int:
    return max(0, game.own_sheet(game.member(member.id)).number("absorption"))


def take_hit(
    draft: Draft,
    member_id: str,
    amount: int,
    critical: str = "no",
    *,
    armour: bool = True,
    pooled: bool = False,
) -> Loss:
    """`amount` is the damage as rolled, before doubling and armour. It writes no line of its own.

    `critical` is `no`, `unconfirmed` or `confirmed`.
    """
    roll_owed_shock(draft, member_id)
    member, sheet = draft.member(member_id), draft.sheet(member_id)
    absorbed = min(amount, absorption(draft, member)) if armour else 0
    ordinary = amount - absorbed + (amount if critical == "unconfirmed" else 0)
    direct = amount if critical == "confirmed" else 0
    con_lost = DreadfulChoices.of(member).con_lost
    if draft.ruleset.combat.is_group(draft, member):
        mortal = 0 < sheet.number("con_now") <= direct and not pooled
        wound_group(
            draft, member_id, sheet.toughness if mortal else ordinary + direct, pooled=pooled
        )
    elif member.foe:
        draft.change(member_id, damage=member.damage + ordinary + direct)
        draft.choose(member_id, con_lost=min(member.damage, con_lost) + direct)
    else:
        to_hp = min(ordinary, max(0, sheet.number("hp_now")))
        draft.change(member_id, damage=member.damage + to_hp)
        draft.choose(member_id, con_lost=con_lost + ordinary + direct - to_hp)
        return Loss(absorbed, ordinary + direct, ordinary + direct - to_hp)
    return Loss(absorbed, ordinary + direct, 0)


def wound(
    draft: Draft, member_id: str, amount: int, critical: str = "no", *, armour: bool = True
) -> None:
    """Damage that the GM types."""
    member = draft.member(member_id)
    loss = take_hit(draft, member_id, amount, critical, armour=armour, pooled=True)
    saved = f" (armour absorbs {loss.absorbed})" if loss.absorbed else ""
    if not member.foe:
        draft.log(f"{member.called} takes {loss.points}{saved}. {state(draft, member_id)}.")
    elif loss.points != amount:
        draft.log(f"{member.called}: {loss.points} gets through{saved}.")
    if loss.con:
        after_losing_con(draft, member_id, at_once=True)


def after_losing_con(draft: Draft, member_id: str, *, at_once: bool = False) -> None:
    """Bleeding, and system shock, which in a fight the player gets to roll."""
    member = draft.member(member_id)
    if not _survives(draft, member_id):
        return
    offer = FightOffer(
        key=f"shock {member_id}",
        title=f"{member.called} is down to CON {plain(draft.sheet(member_id).number('con_now'))}.",
        text="System shock is due.",
        procedure="system-shock",
        who=(member_id,),
    )
    with draft.secretly(bool(member.band)):
        if not has_condition(member, BLEEDING):
            draft.choose(member_id, bleeding_since=draft.clock)
            impose(draft, member_id, BLEEDING)
            draft.log(f"{member.called} is bleeding.")
        if at_once or is_beyond_waking(draft, member_id) or not defer_roll(draft, member, offer):
            system_shock(draft, member_id)


def roll_owed_shock(draft: Draft, member_id: str) -> None:
    """One that is still on offer cannot wait past the next blow, given or taken."""
    if withdraw_offer(draft, f"shock {member_id}"):
        with draft.secretly(False):
            system_shock(draft, member_id)


def _survives(draft: Draft, member_id: str) -> bool:
    alive = draft.sheet(member_id).alive
    if not alive:
        draft.change(member_id, conditions=())
    return alive


def is_beyond_waking(game: Game, member_id: str) -> bool:
    """Too far gone for a roll to keep them conscious."""
    return game.sheet(member_id).number("con_now") < figure(game.ruleset.rules, "faintest_con")


def system_shock(draft: Draft, member_id: str) -> None:
    """Roll at the injured score. A failure stands until the bleeding is stopped."""
    sheet, name = draft.sheet_as(member_id, DreadfulSheet), draft.member(member_id).called
    if is_beyond_waking(draft, member_id):
        impose(draft, member_id, UNCONSCIOUS)
        draft.log(f"{name} is unconscious.")
        return
    rolled, chance = draft.dice.die(100, f"{name}: system shock"), sheet.number("system_shock")
    passed, fallen = rolled <= chance, sheet.number("con_now") <= 0
    if not passed and sheet.number("con_now") < sheet.number("con"):
        impose(draft, member_id, UNCONSCIOUS if fallen else SHOCK)
    elif passed and not has_condition(draft.member(member_id), BLEEDING):
        drop_conditions(draft, member_id, [UNCONSCIOUS])
    member = draft.member(member_id)
    if has_condition(member, UNCONSCIOUS):
        outcome = " and is unconscious"
    elif fallen:
        outcome = " and stays conscious, but cannot act"
    elif has_condition(member, SHOCK):
        outcome = " and cannot act until treated"
    else:
        outcome = " and may act" if passed else ""
    verdict = "passes" if passed else "fails"
    draft.log(f"System shock, {rolled} against {chance}%: {name} {verdict}{outcome}.")


def treat(draft: Draft, member_id: str) -> None:
    """Stop the bleeding and end the shock. Whoever has CON left comes round."""
    awake = [UNCONSCIOUS] if draft.sheet(member_id).number("con_now") > 0 else []
    drop_conditions(draft, member_id, [BLEEDING, SHOCK, *awake])


def restore(draft: Draft, member_id: str, *, hp: int = 0, con: int = 0) -> str:
    """Returns what was regained, in words."""
    member, sheet = draft.member(member_id), draft.sheet(member_id)
    hp_lost = sheet.number("hp") - sheet.number("hp_now")
    con_lost = DreadfulChoices.of(member).con_lost
    hp, con = min(max(0, hp), hp_lost), min(max(0, con), con_lost)
    if hp:
        draft.change(member_id, damage=hp_lost - hp)
    if con:
        draft.choose(member_id, con_lost=con_lost - con)
        treat(draft, member_id)
        drop_conditions(draft, member_id, [ATTENDED] if con == con_lost else [])
    return listed(
        filter(None, (f"{con} CON" if con else "", counted(hp, "hit point") if hp else ""))
    )


def renew_powers(draft: Draft, member_id: str) -> None:
    if DreadfulChoices.of(draft.member(member_id)).used_today:
        draft.choose(member_id, used_today={})


def rest(draft: Draft, member_id: str, nights: int, con: int = 0) -> None:
    if nights:
        renew_powers(draft, member_id)
    nightly = figure(draft.ruleset.rules, "rest_hp") * draft.sheet(member_id).number("level")
    if regained := restore(draft, member_id, hp=nights * nightly, con=con):
        draft.log(
            f"{draft.member(member_id).called} regains {regained}. {state(draft, member_id)}."
        )


def _ticks(game: Game, since: int, seconds: int, period: int) -> int:
    """The whole periods, counted from `since`, that end in the time about to pass."""
    before = max(0, game.clock - since)
    return (before + seconds) // period - before // period


def blood_loss(game: Game, member: Member, seconds: int) -> tuple[int, bool]:
    """The CON that bleeding will take in this time, and whether that is fatal."""
    if not has_condition(member, BLEEDING):
        return 0, False
    sheet = game.sheet(member.id)
    minutes = _ticks(game, DreadfulChoices.of(member).bleeding_since, seconds, MINUTE)
    life = sheet.number("con_now") + sheet.number("con")
    lost = max(0, min(life, minutes * figure(game.ruleset.rules, "bleeding")))
    return lost, lost >= life


def _bleed(draft: Draft, member: Member, seconds: int) -> None:
    lost, _ = blood_loss(draft, member, seconds)
    if lost:
        draft.choose(member.id, con_lost=DreadfulChoices.of(member).con_lost + lost)
        draft.log(f"{member.called} bleeds away {lost} CON. {state(draft, member.id)}.")
        fallen = _survives(draft, member.id) and draft.sheet(member.id).number("con_now") <= 0
        if fallen and not has_condition(member, UNCONSCIOUS):
            system_shock(draft, member.id)


def pass_time(draft: Draft, seconds: int) -> None:
    grow_older(draft, seconds)
    rules = draft.ruleset.rules
    weeks, paid = _ticks(draft, 0, seconds, _WEEK), 0
    for npc in (other for other in draft.others if not other.foe and is_living(draft, other)):
        with draft.secretly():
            _bleed(draft, npc, seconds)
        if _ticks(draft, 0, seconds, DAY):
            renew_powers(draft, npc.id)
    for member in draft.members:
        if _ticks(draft, 0, seconds, DAY):
            renew_powers(draft, member.id)
        if not (member.damage or member.conditions or weeks) or not is_living(draft, member):
            continue
        _bleed(draft, member, seconds)
        if not is_living(draft, member):
            continue
        attended = has_condition(member, ATTENDED)
        days = (
            _ticks(draft, DreadfulChoices.of(member).attended_since, seconds, DAY)
            if attended
            else 0
        )
        rest(draft, member.id, seconds // DAY, days * figure(rules, "physician_con"))
        income = weeks * draft.sheet(member.id).number("income")
        if (
            weeks
            and (station := DreadfulChoices.of(member).social_class) not in rules[SOCIAL_CLASSES]
        ):
            draft.log(f"{member.called} has no income: “{station}” is not a social class.")
        if income > 0 and member.is_character:
            draft.holdings.receive(member.id, income, "Weekly income")
            paid += income
    if paid:
        draft.log(f"Income for {counted(weeks, 'week')} comes to {STERLING.format(paid)} in all.")
