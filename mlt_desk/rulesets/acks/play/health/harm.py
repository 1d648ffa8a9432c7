"""Losing and regaining hit points."""

from collections.abc import Iterator

from mlt_desk.rules import (
    DAY,
    Call,
    Condition,
    Draft,
    Field,
    FlagField,
    Game,
    Member,
    NumberField,
    Procedure,
    Stats,
    counted,
)
from mlt_desk.rulesets.acks.choices import MemberChoices
from mlt_desk.rulesets.acks.followers.tables import TROOPS
from mlt_desk.rulesets.acks.parts import acks_of
from mlt_desk.rulesets.acks.play.rules import (
    BED_REST,
    DYING,
    change_state,
    living,
    missing,
    play_of,
    rest_ends,
)
from mlt_desk.rulesets.acks.play.tables import MORTAL_WOUNDS, MortalWound
from mlt_desk.rulesets.acks.play.wounds import state_of
from mlt_desk.rulesets.common.play import drop_conditions


def stats_of(game: Game, member_id: str) -> Stats:
    return game.own_sheet(game.member(member_id)).stats


def is_unit(game: Game, member: Member) -> bool:
    """Whether damage thins its ranks, where it would lay one person low."""
    if member.is_character:
        return False
    return member.count > 1 or MemberChoices.of(member).hireling.kind in game.ruleset.rules[TROOPS]


def hurt(
    draft: Draft, member_id: str, amount: int, *, critical: bool = False, nonlethal: bool = False
) -> None:
    member, play, stats = draft.member(member_id), play_of(draft), stats_of(draft, member_id)
    if is_unit(draft, member):
        fallen, rest = divmod(member.damage + amount, max(1, int(stats["hp"])))
        left = max(0, member.count - fallen)
        draft.change(member_id, count=left, damage=rest if left else 0)
        lost = counted(member.count - left, "casualty", "casualties")
        draft.log(f"{member.called}: {amount} damage, {lost}, {left or 'none'} left.")
        return
    was_down, state = play.is_down(stats), state_of(member)
    damage, wound_damage = play.after_damage(stats, amount, critical)
    draft.change(member_id, damage=damage)
    # Blows to someone already down do not make the fall any gentler.
    bruises = state.nonlethal + (amount if nonlethal and not was_down else 0)
    change_state(draft, member_id, wound_damage=wound_damage, nonlethal=bruises)
    stats = stats_of(draft, member_id)
    kind = "nonlethal damage" if nonlethal else "damage"
    draft.log(f"{member.called} takes {amount} {kind}: {play.health_text(stats)}.")
    if was_down or not play.is_down(stats):
        return
    if member.role == "vehicle":
        draft.log(f"{member.called} is wrecked.")
    else:
        change_state(draft, member_id, fell_at=draft.clock)
        draft.log(f"{member.called} is down. Roll for mortal wounds when help arrives.")


def regain(draft: Draft, member_id: str, amount: int) -> None:
    """Give back points, wound points first, with no other consequence."""
    member = draft.member(member_id)
    state = state_of(member)
    wounds = min(amount, state.wound_damage)
    draft.change(member_id, damage=max(0, member.damage - (amount - wounds)))
    if wounds or state.nonlethal:
        bruises = max(0, state.nonlethal - amount)
        change_state(draft, member_id, wound_damage=state.wound_damage - wounds, nonlethal=bruises)


def heal(draft: Draft, member_id: str, amount: int, *, magic: bool = False) -> None:
    member, play = draft.member(member_id), play_of(draft)
    was_down = play.is_down(stats_of(draft, member_id))
    if not was_down and rest_ends(member, draft.clock):
        _heal_in_bed(draft, member, magic)
        return
    regain(draft, member_id, amount)
    stats = stats_of(draft, member_id)
    healed = min(amount, missing(member))
    draft.log(f"{member.called} regains {healed}: {play.health_text(stats)}.")
    if not was_down or play.is_down(stats):
        return
    row = draft.ruleset.rules[MORTAL_WOUNDS].get(state_of(member).dying)
    end_crisis(draft, member_id)
    if row:
        draft.log(f"{member.called} will live{put_to_bed(draft, member_id, row)}.")
        acks_of(draft).followers.suffer(draft, member_id, "Nearly killed")


def _heal_in_bed(draft: Draft, member: Member, magic: bool) -> None:
    sooner = state_of(member).magic_ends_rest_at
    if not magic or sooner is None:
        draft.log(f"{member.called} regains nothing until the bed rest is over.")
        return
    drop_conditions(draft, member.id, [BED_REST])
    change_state(draft, member.id, magic_ends_rest_at=None)
    if sooner > draft.clock:
        draft.add_condition(member.id, _bed_rest(sooner))
    draft.log(f"Magic {'shortens' if sooner > draft.clock else 'ends'} {member.called}’s bed rest.")


def _bed_rest(until: int) -> Condition:
    note = "can only speak and move at half speed; regains no hit points"
    return Condition(name="Bed rest", kind=BED_REST, note=note, until=until)


def put_to_bed(draft: Draft, member_id: str, row: MortalWound) -> str:
    """Start the bed rest that a mortal wound calls for. Returns the words for it."""
    if not row.bed_rest:
        return ""
    earlier = rest_ends(draft.member(member_id), draft.clock) or 0
    drop_conditions(draft, member_id, [BED_REST])
    draft.add_condition(member_id, _bed_rest(max(earlier, draft.clock + row.bed_rest * DAY)))
    words = f", after {counted(row.bed_rest, 'day')} of bed rest"
    shorter = row.bed_rest_after_magic if play_of(draft).has_magic and not earlier else None
    sooner = None if shorter is None else draft.clock + shorter * DAY
    change_state(draft, member_id, magic_ends_rest_at=sooner)
    return words if shorter is None else f"{words} ({shorter or 'none'} with magical healing)"


def end_crisis(draft: Draft, member_id: str) -> None:
    """The member is no longer waiting for help, for better or worse."""
    drop_conditions(draft, member_id, [DYING])
    change_state(draft, member_id, fell_at=None, dying="", dies_at=0, nonlethal=0)


def bring_round(draft: Draft, member_id: str) -> None:
    """Put a member who is down at 1 point."""
    left, _ = play_of(draft).vitality(stats_of(draft, member_id))
    regain(draft, member_id, max(0, 1 - left))


def kill(draft: Draft, member_id: str) -> None:
    end_crisis(draft, member_id)
    drop_conditions(draft, member_id, [BED_REST])
    change_state(draft, member_id, dead=True)


def _damage_inputs(game: Game, call: Call) -> Iterator[Field]:
    yield NumberField(key="amount", label="Damage")
    yield FlagField(key="nonlethal", label="Nonlethal")
    if points := play_of(game).critical_target():
        yield FlagField(key="critical", label=f"From a natural 20, straight to {points}")


def _damage(draft: Draft, call: Call) -> None:
    critical = call.values.get("critical", False)
    for member in call.who:
        hurt(draft, member.id, call("amount"), critical=critical, nonlethal=call("nonlethal"))


def _heal_inputs(game: Game, call: Call) -> Iterator[Field]:
    yield NumberField(
        key="amount", label="Hit points", help="Leave it empty for all.", optional=True
    )
    if play_of(game).has_magic:
        yield FlagField(key="magic", label="By magic", help="Magic shortens some bed rest.")


def _heal(draft: Draft, call: Call) -> None:
    for member in call.who:
        amount = missing(member) if call("amount") is None else call("amount")
        heal(draft, member.id, amount, magic=call.values.get("magic", False))


PROCEDURES = (
    Procedure(
        "damage",
        "Damage",
        _damage,
        "Take hit points from each of them. A unit loses a man for each man’s worth.",
        who="some",
        inputs=_damage_inputs,
        applies=living,
    ),
    Procedure(
        "heal",
        "Heal",
        _heal,
        "Give hit points back to each of them.",
        who="some",
        inputs=_heal_inputs,
        applies=living,
    ),
)
