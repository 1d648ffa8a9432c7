"""Adding characters to a party, and finishing them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from mlt_desk.procedures.clock import date_field
from mlt_desk.procedures.inputs import has_henchmen
from mlt_desk.rules import (
    STARTING,
    Call,
    Draft,
    Field,
    Game,
    Member,
    Option,
    PickOne,
    can_lead,
    counted,
    procedure,
)


@procedure(
    "add-pc",
    title="Add {pc}",
    summary="A new {pc}, with nothing chosen yet.",
    topic="build",
    who="party",
)
def add_pc(draft: Draft, call: Call) -> None:
    draft.ruleset.new_member(draft, "pc")


@procedure(
    "add-henchman",
    title="Add {henchman}",
    summary="A new {henchman} of this leader, with nothing chosen yet.",
    topic="build",
    applies=can_lead,
    acts=True,
    offered=has_henchmen,
)
def add_henchman(draft: Draft, call: Call) -> None:
    draft.ruleset.new_member(draft, "henchman", call.member.id)


@procedure(
    "finish",
    title="Finish",
    summary="Make every choice still open, keeping those already made.",
    topic="build",
    who="any",
)
def finish(draft: Draft, call: Call) -> None:
    finish_members(draft, call.who)


def finish_members(draft: Draft, members: Sequence[Member]) -> None:
    unfinished = [member for member in members if draft.sheet(member.id).todo]
    with draft.quietly(STARTING):
        for member in unfinished:
            draft.ruleset.complete(draft, member.id)
    for member in unfinished:
        draft.log(f"{draft.member(member.id).called} is finished.")


@procedure(
    "recruit",
    title="Generate a retinue",
    summary="Give a leader a starting retinue, within the purse.",
    topic="build",
    applies=can_lead,
    acts=True,
    keeps_selection=True,
)
def recruit(draft: Draft, call: Call) -> None:
    with draft.quietly(STARTING):
        if draft.sheet(call.member.id).todo:
            draft.ruleset.complete(draft, call.member.id)
        draft.ruleset.recruit(draft, call.member.id)
    welcome(draft)


def _option_fields(game: Game) -> Iterator[Field]:
    for section in game.ruleset.party_form(game):
        for field in section.fields:
            if field.apply and not field.secret:
                if isinstance(field, PickOne) and not field.value:
                    field.options = [Option("", "not chosen"), *field.options]
                yield field
    yield date_field(game)


@procedure(
    "options",
    title="Options",
    summary="Set today’s date, and what the Premise tab offers.",
    topic="hidden",
    who="party",
    inputs=lambda game, call: _option_fields(game),
)
def set_options(draft: Draft, call: Call) -> None:
    apply_options(draft, {field.key: field.value for field in call.fields})


def apply_options(draft: Draft, chosen: Mapping[str, Any]) -> None:
    for field in _option_fields(Game(draft.party, draft)):
        if field.apply and chosen.get(field.key, field.value) != field.value:
            field.apply(draft, chosen[field.key])
            draft.log(f"Changed: {field.label or field.key}.")


def welcome(draft: Draft) -> None:
    draft.log(f"{counted(len(draft.added), 'member joins', 'members join')} the party.")
