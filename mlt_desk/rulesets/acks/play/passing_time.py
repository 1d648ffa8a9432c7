"""What time does: the fallen die or rally, supplies are eaten, and wounds close."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence

from mlt_desk.rules import (
    DAY,
    HOUR,
    Combat,
    Draft,
    Member,
    agreeing,
    counted,
    drop_conditions,
    in_town,
    is_living,
    member_names,
    remind,
    tell,
)
from mlt_desk.rulesets.acks.followers.service import Followers
from mlt_desk.rulesets.acks.health.conditions import held_conditions
from mlt_desk.rulesets.acks.health.vitality import Vitality
from mlt_desk.rulesets.acks.health.wounds import change_state, rest_ends, state_of
from mlt_desk.rulesets.acks.making.ageing import birthdays
from mlt_desk.rulesets.acks.play import supplies
from mlt_desk.rulesets.acks.play.healing import harm, mortal_wounds, treatment
from mlt_desk.rulesets.acks.play.lights import tend_lights
from mlt_desk.rulesets.acks.play.rules import Play
from mlt_desk.rulesets.acks.play.using_magic import recharge
from mlt_desk.rulesets.acks.setting import Setting
from mlt_desk.rulesets.acks.spells.casting import Spells


def pass_time(draft: Draft, seconds: int, *, resting: bool = True) -> None:
    """Daily things happen once for each midnight passed. Only rest heals."""
    play, end = Play.of(draft), draft.clock + seconds
    for member in (*draft.members, *draft.others):
        if member.conditions:
            _succumb(draft, member, end)
    for member in draft.members:
        state = state_of(member)
        if state.fell_at is not None or state.dying or state.nonlethal:
            _tend_crisis(draft, member, end)
        if member.conditions:
            tend_lights(draft, member, end)
        if (rested := rest_ends(draft.member(member.id), draft.clock)) and rested <= end:
            day = draft.ruleset.timekeeping.day_at(rested)
            remind(draft, day, f"{member.called}’s bed rest is over.", member.id)
    if days := end // DAY - draft.clock // DAY:
        stores = [] if in_town(draft) else supplies.stores(draft)
        sound_days, losses = _feed(draft, stores, days)
        if resting:
            _heal(draft, days, sound_days)
        _waste(draft, losses)
        for member in draft.members:
            _risk_complications(draft, member, end)
        birthdays(draft, days)
        recharge(draft, end)
        # Eating changes nearly everyone, so it follows all that reads their sheets.
        for store in stores:
            supplies.consume(draft, store, days)
    if play.has_magic and seconds >= play.figure("night_hours") * HOUR:
        Spells.of(draft).recover(draft)


def _succumb(draft: Draft, member: Member, end: int) -> None:
    """To a fatal condition whose time runs out."""
    fatal = {row.id for row in held_conditions(draft.ruleset.rules, member) if row.fatal}
    over = [c for c in member.conditions if c.kind in fatal and c.until and c.until <= end]
    if not over or not is_living(draft, member):
        return
    drop_conditions(draft, member.id, fatal)
    if Combat.of(draft).is_group(draft, member):
        draft.change(member.id, count=0, damage=0, other_wounds=())
    elif member.foe:
        draft.change(member.id, damage=max(member.damage, draft.own_sheet(member).number("hp")))
    else:
        harm.kill(draft, member.id)
        change_state(draft, member.id, died_at=over[0].until)
    line = f"{agreeing([member], 'dies', 'die')}: the time has run out ({over[0].name.lower()})."
    tell(draft, [member], line, line)


def _tend_crisis(draft: Draft, member: Member, end: int) -> None:
    state, start = state_of(member), draft.clock
    if mortal_wounds.awaits_help(draft, member):
        if state.fell_at is None or end < state.fell_at + DAY:
            return
        draft.log(f"No one has tended {member.called} for a day.")
        # The roll belongs to the end of that day, and so does all that is counted from it.
        draft.change_party(clock=max(start, state.fell_at + DAY))
        mortal_wounds.roll(draft, member.id, mortal_wounds.chances(draft, member, "later"))
        draft.change_party(clock=start)
        state = state_of(draft.member(member.id))
    if not Vitality.of(draft).is_down(harm.stats_of(draft, member.id)):
        if state.dying or state.fell_at is not None:
            harm.end_crisis(draft, member.id)
        elif bruises := min(state.nonlethal, end // HOUR - start // HOUR):
            harm.regain(draft, member.id, bruises)
        return
    # In a fight, help may still come during the last round.
    grace = 1 if end - start <= draft.ruleset.timekeeping.round_seconds else 0
    if state.dying and end >= state.dies_at + grace:
        harm.kill(draft, member.id)
        draft.log(f"{member.called} dies, unhealed.")
    elif state.dying and end >= state.dies_at:
        last = end + draft.ruleset.timekeeping.round_seconds
        held = draft.member(member.id).conditions
        kept = (each.evolve(until=last) if each.kind == harm.DYING else each for each in held)
        draft.change(member.id, conditions=tuple(kept))
        draft.log(f"{member.called} dies unless healed this round.")


def _feed(
    draft: Draft, stores: Sequence[supplies.SupplyStore], days: int
) -> tuple[dict[str, int], list[tuple[str, int]]]:
    """Returns for how many days those who go short can still heal, and what they then lose."""
    sound_days: dict[str, int] = {}
    losses = []
    in_want: dict[str, set[str]] = {"days_hungry": set(), "days_thirsty": set()}
    for store in stores:
        short = max(0, days - store.days)
        for member in store.sufferers(draft) if short else ():
            in_want[_want_of(store.kind)].add(member.id)
            if harmful := _go_without(draft, member.id, store.kind, short, days):
                sound_days[member.id] = min(days - harmful, sound_days.get(member.id, days))
                losses.append((member.id, _loss(draft, member.id, store.kind, harmful)))
    for member in draft.members:
        state = state_of(member)
        if fed := [f for f, ids in in_want.items() if getattr(state, f) and member.id not in ids]:
            change_state(draft, member.id, **dict.fromkeys(fed, 0))
    return sound_days, losses


def _want_of(kind: str) -> str:
    return "days_thirsty" if kind == "water" else "days_hungry"


def _go_without(draft: Draft, member_id: str, kind: str, short: int, days: int) -> int:
    """Count a member's days of want. Returns how many of the new ones do harm."""
    field = _want_of(kind)
    had: int = getattr(state_of(draft.member(member_id)), field)
    before = had if short == days else 0
    after = before + short if Setting.of(draft).options.hunger_harms else 0
    if after != had:
        change_state(draft, member_id, **{field: after})
    starved = Followers.of(draft).figure("calamitous_hunger")
    if kind == "food" and before < starved <= after:
        reason = f"{counted(starved, 'day')} without food"
        Followers.of(draft).offer_calamity(draft, member_id, reason)
    harmless = 0 if kind == "water" else Play.of(draft).figure("days_without_food")
    return max(0, after - max(before, harmless))


def _loss(draft: Draft, member_id: str, kind: str, days: int) -> int:
    play, stats = Play.of(draft), harm.stats_of(draft, member_id)
    if kind != "water":
        member, a_day = stats.member, play.figure("hunger_damage")
        if not harm.is_unit(draft, member):
            return days * a_day
        # All the men of a unit weaken together, and none falls before his hit points are gone.
        lost = (state_of(member).days_hungry - play.figure("days_without_food")) * a_day
        return days * a_day if lost >= int(stats["hp"]) else 0
    # No one outlasts a day for each point, so further dice would change nothing.
    rolls = min(days, max(1, Vitality.of(draft).reserve(stats)), 999)
    label = f"Thirst: {stats.member.called}"
    return draft.dice.roll(f"{rolls}{play.die('thirst_die')}", label).total


def _waste(draft: Draft, losses: Sequence[tuple[str, int]]) -> None:
    """Hunger and thirst bring a member down to 0, and no further."""
    harmed: dict[str, Member] = {}
    with draft.quietly():
        for member_id, amount in losses:
            if amount > 0 and draft.can_act(member := draft.member(member_id)):
                each = min(amount, Vitality.of(draft).reserve(harm.stats_of(draft, member_id)))
                harm.hurt(draft, member_id, each * member.count)
                harmed.setdefault(member_id, member)
    if harmed:
        draft.log(f"Hunger or thirst harms {member_names(list(harmed.values()), 4)}.")
    for was in harmed.values():
        if fallen := was.count - draft.member(was.id).count:
            draft.log(f"{was.called}: {counted(fallen, 'casualty', 'casualties')} from want.")
        elif not draft.can_act(was):
            draft.log(f"{was.called} is down from want. Roll for mortal wounds when help arrives.")


def _heal(draft: Draft, days: int, sound_days: Mapping[str, int]) -> None:
    vitality = Vitality.of(draft)
    missing = vitality.missing
    patients = [
        member
        for member in draft.members
        if missing(member) and member.role != "vehicle" and draft.can_act(member)
    ]
    if not patients:
        return
    patients.sort(key=missing, reverse=True)
    beds = _beds(draft, {(each.at_base, treatment.art_for(each)) for each in patients})
    today = draft.clock // DAY
    first = {each.id: (rest_ends(each, draft.clock) or 0) // DAY - today for each in patients}
    left = {each.id: missing(each) for each in patients}
    waiting = patients
    for day in range(days):
        waiting = [m for m in waiting if left[m.id] > 0 and day < sound_days.get(m.id, days)]
        if not waiting:
            break
        for member, in_care in _in_care([m for m in waiting if day >= first[m.id]], beds):
            level = draft.own_sheet(member).number("level")
            points = vitality.days_healing(draft.dice, member.called, level, in_care)
            left[member.id] -= max(0, points)
    for member in patients:
        if healed := missing(member) - max(0, left[member.id]):
            harm.regain(draft, member.id, healed)
            # Counted without the sheet, which would be derived anew for every patient.
            state = f"has {left[member.id]} still to heal" if left[member.id] > 0 else "is well"
            draft.log(f"{member.called} heals {healed}, and {state}.")


Ward = tuple[bool, str]
"""At base or with the column, and the art that treats its patients."""


def _beds(draft: Draft, wards: set[Ward]) -> dict[Ward, list[str]]:
    """For each ward, a healer's id for every patient that it can take."""
    beds: dict[Ward, list[str]] = {ward: [] for ward in wards}
    members = draft.members
    for (at_base, art), places in beds.items():
        for member in members:
            if member.at_base == at_base and (row := treatment.skill(draft, member, art)):
                places += [member.id] * min(row.patients * member.count, len(members))
    return beds


def _in_care(
    patients: Sequence[Member], beds: Mapping[Ward, list[str]]
) -> Iterator[tuple[Member, bool]]:
    """Each patient, and whether a healer has room today. No one is their own healer."""
    free = {ward: deque(places) for ward, places in beds.items()}
    for patient in patients:
        places = free[patient.at_base, treatment.art_for(patient)]
        if places and places[0] != patient.id:
            yield patient, bool(places.popleft())
        else:
            yield patient, bool(places and places[-1] != patient.id and places.pop())


def _risk_complications(draft: Draft, member: Member, end: int) -> None:
    for wound in Vitality.of(draft).wounds(member):
        period = wound.death_save_every * DAY
        for _ in range(end // period - draft.clock // period if period else 0):
            if not is_living(draft, draft.member(member.id)):
                return
            save = draft.sheet(member.id).stats.get(Play.of(draft).death_save)
            if save is None:
                draft.log(f"{member.called} must save against death ({wound.name.lower()}).")
                continue
            face = draft.dice.die(20, f"Complications: {member.called}")
            saved = face >= save.value
            fate = "survives" if saved else "dies of"
            draft.log(f"{member.called} {fate} complications ({wound.name.lower()}), on {face}.")
            if not saved:
                harm.kill(draft, member.id)
