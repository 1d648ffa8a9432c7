"""Generating PCs to order, rolling backgrounds, and finishing a whole party."""

from collections.abc import Iterator, Mapping
from typing import Any

from mlt_desk.party import Member, Party
from mlt_desk.party.limits import MOST_MEMBERS
from mlt_desk.procedures.building import apply_options, finish_members, set_options, welcome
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
    dotted,
    member_names,
    perform,
    procedure,
)
from mlt_desk.rules.creation import generate_into

USUAL_PCS = 4


def generating_fields(game: Game) -> Iterator[Field]:
    """Before anyone is made, the premise and the party's options can be asked for too."""
    if game.everyone:
        yield from _request_fields(game)
        return
    if len(game.ruleset.premises) > 1:
        options = [Option(each.id, dotted(each.name, each.badge)) for each in game.ruleset.premises]
        value = game.party.premise
        yield PickOne(key="premise", label="Premise", options=options, value=value, beside=True)
    offered = _party_options(game)
    for place, field in enumerate(each for each in offered if isinstance(each, PickOne)):
        options = [Option(each.id, each.label, aliases=each.aliases) for each in field.options]
        if field.value not in (option.id for option in options):
            options.insert(0, Option(field.value, field.value or "Any"))
        yield PickOne(
            key=field.key, label=field.label, options=options, value=field.value, beside=place > 0
        )
    yield from _request_fields(game)
    if flags := [field for field in offered if isinstance(field, FlagField)]:
        options = [Option(flag.key, flag.label) for flag in flags]
        ticked = tuple(flag.key for flag in flags if flag.value)
        yield PickMany(key="options", label="Options", options=options, value=ticked)


def _party_options(game: Game) -> list[Field]:
    fields = (field for section in game.ruleset.party_form(game) for field in section.fields)
    return [
        each
        for each in fields
        if each.apply and not each.secret and isinstance(each, PickOne | FlagField)
    ]


def _request_fields(game: Game) -> Iterator[Field]:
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


def generate_as_asked(draft: Draft, values: Mapping[str, Any]) -> None:
    """With the values of `generating_fields`."""
    if not draft.everyone:
        draft.change_party(premise=values.get("premise", draft.party.premise))
        chosen = {
            field.key: field.key in values["options"]
            if isinstance(field, FlagField)
            else values[field.key]
            for field in _party_options(draft)
        }
        with draft.quietly():
            apply_options(draft, chosen)
    request = PartyRequest(
        tuple(values.get("class", ())),
        values.get("level"),
        values.get("people", ""),
        values.get("retinues", True),
    )
    generate_into(draft, max(values["pcs"], len(request.classes)), request)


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
    inputs=lambda game, call: generating_fields(game),
)
def generate(draft: Draft, call: Call) -> None:
    generate_as_asked(draft, call.values)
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
