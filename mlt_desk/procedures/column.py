"""Joining and leaving the column, and riding in it."""

from mlt_desk.procedures.inputs import others
from mlt_desk.rules import (
    Button,
    Call,
    Draft,
    FlagField,
    Game,
    PickOne,
    Refusal,
    Ruleset,
    agreeing,
    member_options,
    procedure,
)
from mlt_desk.rules.column import CARRIERS, log_pace


class Posting(Call):
    def ask_inputs(self, game: Game) -> None:
        leading = any(game.followers(member.id) for member in self.who)
        self.retinue = leading and self.ask(FlagField(key="retinue", label="Their followers too"))


@procedure(
    "leave-at-base",
    title="Leave at base",
    summary="Still in the company, but out of the column’s speed, supplies and shares.",
    topic="retinue",
    who="some",
    applies=lambda game, member: member.active and not member.at_base,
    buttons=(Button("baggage", order=50, hides=True),),
)
def leave_at_base(draft: Draft, call: Posting) -> None:
    _post(draft, call, at_base=True)


@procedure(
    "rejoin",
    title="Rejoin the column",
    summary="Come back from base.",
    topic="retinue",
    who="some",
    applies=lambda game, member: member.active and member.at_base,
    buttons=(Button("baggage", order=60, hides=True),),
)
def rejoin(draft: Draft, call: Posting) -> None:
    _post(draft, call, at_base=False)


def _post(draft: Draft, call: Posting, *, at_base: bool) -> None:
    moving = {member.id: member for member in call.who}
    for leader in call.who if call.retinue else ():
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


def _has_carriers(ruleset: Ruleset) -> bool:
    return bool(ruleset.weight_unit) and any(role in ruleset.roles for role in CARRIERS)


class Ride(Call):
    def ask_inputs(self, game: Game) -> None:
        roles = ("vehicle",) if any(member.role == "animal" for member in self.who) else CARRIERS
        mounts = [m for m in others(game, self) if m.role in roles and game.is_alive(m)]
        self.mount_id = self.ask(
            PickOne(key="on", label="Animal or vehicle", options=member_options(game, mounts))
        )


@procedure(
    "ride",
    title="Ride or hitch",
    summary="Mount an animal, board a vehicle, or put an animal to draw one.",
    topic="retinue",
    who="some",
    applies=lambda game, member: member.active and member.role != "vehicle",
    offered=_has_carriers,
    buttons=(Button("baggage", order=30, hides=True),),
)
def ride(draft: Draft, call: Ride) -> None:
    mount = draft.member(call.mount_id)
    for member in call.who:
        if member.at_base != mount.at_base:
            here, away = (mount, member) if member.at_base else (member, mount)
            raise Refusal(f"{away.called} is at base, and {here.called} is with the column.")
        draft.change(member.id, aboard=mount.id)
        draft.log(
            f"{member.called} {'draws' if member.role == 'animal' else 'rides'} {mount.called}."
        )
    log_pace(draft)


@procedure(
    "dismount",
    title="Dismount or unhitch",
    summary="Go on foot again.",
    topic="retinue",
    who="some",
    applies=lambda game, member: member.active and member.aboard is not None,
    offered=_has_carriers,
    buttons=(Button("baggage", order=40, hides=True),),
)
def dismount(draft: Draft, call: Call) -> None:
    for member in call.who:
        draft.change(member.id, aboard=None)
    draft.log(f"{agreeing(call.who, 'goes', 'go')} on foot.")
    log_pace(draft)
