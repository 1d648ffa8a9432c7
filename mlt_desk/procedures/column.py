"""The column on the march: who is in it, who rides, and how fast it goes."""

from collections.abc import Iterator

from mlt_desk.procedures.inputs import agreeing, member_options, others
from mlt_desk.rules import (
    Call,
    Draft,
    Field,
    FlagField,
    Game,
    PickOne,
    Procedure,
    Refusal,
    Ruleset,
)
from mlt_desk.rules.column import CARRIERS as CARRIERS  # OLD
from mlt_desk.rules.column import column as column
from mlt_desk.rules.column import column_text as column_text
from mlt_desk.rules.column import in_column as in_column
from mlt_desk.rules.column import log_pace as log_pace
from mlt_desk.rules.column import pacemakers as pacemakers


def procedures(ruleset: Ruleset) -> Iterator[Procedure]:
    yield Procedure(
        "leave-at-base",
        "Leave at base",
        lambda draft, call: _post(draft, call, at_base=True),
        "Still in the company, but out of the column’s speed, supplies and shares.",
        "retinue",
        "some",
        _post_inputs,
        lambda game, member: member.active and not member.at_base,
    )
    yield Procedure(
        "rejoin",
        "Rejoin the column",
        lambda draft, call: _post(draft, call, at_base=False),
        "Come back from base.",
        "retinue",
        "some",
        _post_inputs,
        lambda game, member: member.active and member.at_base,
    )
    if ruleset.weight_unit and any(role in ruleset.roles for role in CARRIERS):
        yield Procedure(
            "ride",
            "Ride or hitch",
            _ride,
            "Mount an animal, board a vehicle, or put an animal to draw one.",
            "retinue",
            "some",
            _ride_inputs,
            lambda game, member: member.active and member.role != "vehicle",
        )
        yield Procedure(
            "dismount",
            "Dismount or unhitch",
            _dismount,
            "Go on foot again.",
            "retinue",
            "some",
            applies=lambda game, member: member.active and member.aboard is not None,
        )


def _post_inputs(game: Game, call: Call) -> Iterator[Field]:
    if any(game.followers(member.id) for member in call.who):
        yield FlagField(key="retinue", label="Their followers too")


def _post(draft: Draft, call: Call, *, at_base: bool) -> None:
    moving = {member.id: member for member in call.who}
    for leader in call.who if call.values.get("retinue") else ():
        moving |= {m.id: m for m in draft.retinue(leader.id) if m.at_base != at_base}
    for member_id in moving:
        draft.change(member_id, at_base=at_base)
    verbs = ("stays at base", "stay at base") if at_base else ("rejoins", "rejoin")
    draft.log(agreeing(list(moving.values()), *verbs) + ("." if at_base else " the column."))
    parted = [m for m in draft.members if m.aboard and draft.member(m.aboard).at_base != m.at_base]
    for member in parted:
        draft.change(member.id, aboard=None)
    if parted:
        draft.log(f"{agreeing(parted, 'is', 'are')} no longer riding or hitched.")
    log_pace(draft)


def _ride_inputs(game: Game, call: Call) -> Iterator[Field]:
    roles = ("vehicle",) if any(member.role == "animal" for member in call.who) else CARRIERS
    mounts = [m for m in others(game, call) if m.role in roles and game.own_sheet(m).alive]
    yield PickOne(key="on", label="Animal or vehicle", options=member_options(game, mounts))


def _ride(draft: Draft, call: Call) -> None:
    mount = draft.member(call("on"))
    for member in call.who:
        if member.at_base != mount.at_base:
            here, away = (mount, member) if member.at_base else (member, mount)
            raise Refusal(f"{away.called} is at base, and {here.called} is with the column.")
        draft.change(member.id, aboard=mount.id)
        draft.log(
            f"{member.called} {'draws' if member.role == 'animal' else 'rides'} {mount.called}."
        )
    log_pace(draft)


def _dismount(draft: Draft, call: Call) -> None:
    for member in call.who:
        draft.change(member.id, aboard=None)
    draft.log(f"{agreeing(call.who, 'goes', 'go')} on foot.")
    log_pace(draft)
