"""Generating PCs to order, rolling backgrounds, and finishing a whole party."""

from collections.abc import Iterator, Mapping
from typing import Any

from mlt_desk.party import Member, Party
from mlt_desk.party.limits import MOST_MEMBERS
from mlt_desk.procedures.building import finish_members, set_options, welcome
from mlt_desk.procedures.inputs import has_henchmen
from mlt_desk.rules import (
    STARTING,
    Backgrounds,
    Call,
    Dice,
    Draft,
    Field,
    FlagField,
    Game,
    NumberField,
    Option,
    PartyMaker,
    PartyRequest,
    PickMany,
    PickOne,
    member_names,
    perform,
    procedure,
)
from mlt_desk.rules.creation import generate_into

USUAL_PCS = 4


def request_fields(game: Game) -> Iterator[Field]:
    """What the GM may ask of this game's generator. `read_request` takes their values."""
    maker = PartyMaker.of(game)
    yield NumberField(key="pcs", label="How many", value=USUAL_PCS, low=1, high=MOST_MEMBERS)
    if levels := maker.levels(game):
        yield NumberField(
            key="level",
            label="Level, if not the usual",
            low=levels[0],
            high=levels[-1],
            optional=True,
            beside=True,
        )
    if peoples := maker.peoples(game):
        options = [Option("", "Any"), *peoples]
        yield PickOne(key="people", label=maker.people_label, options=options, beside=True)
    if classes := maker.classes(game):
        yield PickMany(key="class", label="Classes that must be among them", options=classes)
    if has_henchmen(game.ruleset):
        yield FlagField(key="retinues", label="With retinues", value=True)


def read_request(values: Mapping[str, Any]) -> PartyRequest:
    return PartyRequest(
        tuple(values.get("class", ())),
        values.get("level"),
        values.get("people", ""),
        values.get("retinues", True),
    )


def made_to_order(
    empty: Party, pcs: int, request: PartyRequest, options: Mapping[str, object], dice: Dice
) -> Party:
    """A new party with its members. `options` are the inputs of the procedure of that name."""
    if options:
        empty = perform(Game(empty), set_options, (), options).party.evolve(journal=())
    draft = Draft(Game(empty), dice)
    generate_into(draft, pcs, request)
    return draft.finish()


@procedure(
    "generate",
    title="Generate {pcs}",
    summary="Add finished {pcs}, who bring what the party lacks.",
    topic="build",
    who="party",
    inputs=lambda game, call: request_fields(game),
)
def generate(draft: Draft, call: Call) -> None:
    generate_into(draft, call("pcs"), read_request(call.values))
    welcome(draft)


@procedure(
    "roll-background",
    title="Roll a background",
    summary="Another past, manner and want. Nothing else changes.",
    topic="hidden",
    applies=lambda game, member: member.is_character,
    offered=lambda ruleset: Backgrounds.of(ruleset).pasts,
)
def roll_background(draft: Draft, call: Call) -> None:
    Backgrounds.of(draft).write(draft, call.member.id)
    draft.log(f"{call.member.called}: {draft.member(call.member.id).background}")


def is_unfinished(game: Game) -> bool:
    """Whether anyone has a choice still to make. The newest are the likeliest."""
    return any(game.own_sheet(member).todo for member in reversed(game.members))


def unattended(game: Game) -> list[Member]:
    """The PCs who could have a retinue, and have no one."""
    pcs = (member for member in game.members if member.role == "pc")
    alone = [pc for pc in pcs if not game.followers(pc.id) and game.can_act(pc)]
    return alone if has_henchmen(game.ruleset) else []


class PartyFinishing(Call):
    def ask_inputs(self, game: Game) -> None:
        alone = unattended(game)
        whom = member_names(alone) if all(pc.name for pc in alone) else "each who has no followers"
        field = FlagField(
            key="retinues",
            label="Generate retinues too",
            value=True,
            help=f"For {whom}, within the purse.",
        )
        self.leaders = alone if alone and self.ask(field) else []


@procedure(
    "finish-party",
    title="Finish the party",
    summary="Make every choice still open, keeping those already made.",
    topic="hidden",
    who="party",
)
def finish_party(draft: Draft, call: PartyFinishing) -> None:
    finish_members(draft, draft.members)
    with draft.quietly(STARTING):
        for leader in call.leaders:
            if not draft.followers(leader.id):
                draft.ruleset.recruit(draft, leader.id)
    if draft.added:
        welcome(draft)
