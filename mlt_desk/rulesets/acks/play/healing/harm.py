"""Losing and regaining hit points."""

from functools import partial

from mlt_desk.rules import (
    DAY,
    Call,
    Condition,
    Draft,
    FlagField,
    Game,
    Heal,
    Health,
    Hurt,
    Member,
    Stats,
    counted,
    drop_conditions,
    wound_group,
)
from mlt_desk.rulesets.acks.followers.service import Followers
from mlt_desk.rulesets.acks.followers.tables import Troop
from mlt_desk.rulesets.acks.health.vitality import Vitality
from mlt_desk.rulesets.acks.health.wounds import BED_REST, change_state, rest_ends, state_of
from mlt_desk.rulesets.acks.play.rules import Play
from mlt_desk.rulesets.acks.play.tables import MORTAL_WOUNDS, MortalWound

DYING = "dying"


def stats_of(game: Game, member_id: str) -> Stats:
    return game.own_sheet(game.member(member_id)).stats


def is_unit(game: Game, member: Member) -> bool:
    """Whether damage thins its ranks, where it would lay one person low."""
    if member.is_character:
        return False
    return member.count > 1 or isinstance(Followers.of(game).row_of(member), Troop)


def hurt(
    draft: Draft, member_id: str, amount: int, *, critical: bool = False, nonlethal: bool = False
) -> None:
    member, vitality = draft.member(member_id), Vitality.of(draft)
    stats = stats_of(draft, member_id)
    if is_unit(draft, member):
        left = member.count - wound_group(draft, member_id, amount, pooled=True)
        lost = counted(member.count - left, "casualty", "casualties")
        draft.log(f"{member.called}: {amount} damage, {lost}, {left or 'none'} left.")
        return
    was_down, state = vitality.is_down(stats), state_of(member)
    vitality.lose(draft, stats, amount, critical=critical)
    # Blows to someone already down do not make the fall any gentler.
    bruises = state.nonlethal + (amount if nonlethal and not was_down else 0)
    change_state(draft, member_id, nonlethal=bruises)
    stats = stats_of(draft, member_id)
    kind = "nonlethal damage" if nonlethal else "damage"
    draft.log(f"{member.called} takes {amount} {kind}: {vitality.health_text(stats)}.")
    if was_down or not vitality.is_down(stats):
        return
    if member.role == "vehicle":
        draft.log(f"{member.called} is wrecked.")
    else:
        change_state(draft, member_id, fell_at=draft.clock)
        draft.log(f"{member.called} is down. Roll for mortal wounds when help arrives.")


def regain(draft: Draft, member_id: str, amount: int) -> None:
    """Give back points, with no other consequence."""
    member = draft.member(member_id)
    Vitality.of(draft).regain(draft, member, amount)
    if bruises := state_of(member).nonlethal:
        change_state(draft, member_id, nonlethal=max(0, bruises - amount))


def heal(draft: Draft, member_id: str, amount: int | None, *, magic: bool = False) -> None:
    member, vitality = draft.member(member_id), Vitality.of(draft)
    was_down = vitality.is_down(stats_of(draft, member_id))
    if not was_down and rest_ends(member, draft.clock):
        _heal_in_bed(draft, member, magic)
        return
    amount = vitality.missing(member) if amount is None else amount
    regain(draft, member_id, amount)
    stats = stats_of(draft, member_id)
    healed = min(amount, vitality.missing(member))
    draft.log(f"{member.called} regains {healed}: {vitality.health_text(stats)}.")
    if not was_down or vitality.is_down(stats):
        return
    row = draft.ruleset.rules[MORTAL_WOUNDS].get(state_of(member).dying)
    end_crisis(draft, member_id)
    if row:
        draft.log(f"{member.called} will live{put_to_bed(draft, member_id, row)}.")
        Followers.of(draft).suffer(draft, member_id, "Nearly killed")


def _heal_in_bed(draft: Draft, member: Member, magic: bool) -> None:
    sooner = state_of(member).magic_ends_rest_at
    if not magic or sooner is None:
        draft.log(f"{member.called} regains nothing until the bed rest is over.")
        return
    drop_conditions(draft, member.id, [BED_REST])
    change_state(draft, member.id, magic_ends_rest_at=None)
    if sooner > draft.clock:
        draft.add_condition(member.id, bed_rest(sooner))
    draft.log(f"Magic {'shortens' if sooner > draft.clock else 'ends'} {member.called}’s bed rest.")


def bed_rest(until: int) -> Condition:
    note = "can only speak and move at half speed; regains no hit points"
    return Condition(name="Bed rest", kind=BED_REST, note=note, until=until)


def put_to_bed(draft: Draft, member_id: str, row: MortalWound) -> str:
    """Start the bed rest that a mortal wound calls for. Returns the words for it."""
    if not row.bed_rest:
        return ""
    earlier = rest_ends(draft.member(member_id), draft.clock) or 0
    drop_conditions(draft, member_id, [BED_REST])
    draft.add_condition(member_id, bed_rest(max(earlier, draft.clock + row.bed_rest * DAY)))
    words = f", after {counted(row.bed_rest, 'day')} of bed rest"
    shorter = row.bed_rest_after_magic if Play.of(draft).has_magic and not earlier else None
    sooner = None if shorter is None else draft.clock + shorter * DAY
    change_state(draft, member_id, magic_ends_rest_at=sooner)
    return words if shorter is None else f"{words} ({shorter or 'none'} with magical healing)"


def end_crisis(draft: Draft, member_id: str) -> None:
    """The member is no longer waiting for help, for better or worse."""
    drop_conditions(draft, member_id, [DYING])
    change_state(draft, member_id, fell_at=None, dying="", dies_at=0, nonlethal=0)


def bring_round(draft: Draft, member_id: str) -> None:
    """Put a member who is down at 1 point."""
    left, _ = Vitality.of(draft).points(stats_of(draft, member_id))
    regain(draft, member_id, max(0, 1 - left))


def kill(draft: Draft, member_id: str, *, outright: bool = False) -> None:
    end_crisis(draft, member_id)
    drop_conditions(draft, member_id, [BED_REST])
    change_state(draft, member_id, dead=True, died_at=draft.clock, killed_outright=outright)


class AcksHealth(Health):
    damage_help = "A unit loses a man for each man’s worth."

    def hurt(self, draft: Draft, member_id: str, amount: int) -> None:
        hurt(draft, member_id, amount)

    def heal(self, draft: Draft, member_id: str, amount: int | None) -> None:
        heal(draft, member_id, amount)

    def ask_how_hurt(self, game: Game, call: Call) -> Hurt:
        nonlethal = call.ask(FlagField(key="nonlethal", label="Nonlethal"))
        points = Vitality.of(game).critical_target()
        label = f"From a natural 20, straight to {points}"
        critical = bool(points) and call.ask(FlagField(key="critical", label=label))
        return partial(hurt, critical=critical, nonlethal=nonlethal)

    def ask_how_healed(self, game: Game, call: Call) -> Heal:
        magic = FlagField(key="magic", label="By magic", help="Magic shortens some bed rest.")
        return partial(heal, magic=Play.of(game).has_magic and call.ask(magic))
