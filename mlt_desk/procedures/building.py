"""Adding characters to a party, and finishing them."""

from collections.abc import Iterator

from mlt_desk.party.limits import MOST_MEMBERS
from mlt_desk.rules import (
    Call,
    Draft,
    Field,
    Game,
    NumberField,
    Option,
    PickOne,
    Procedure,
    Ruleset,
    can_lead,
    counted,
)
from mlt_desk.rules.creation import STARTING, generate_into


def procedures(ruleset: Ruleset) -> Iterator[Procedure]:
    pc, pcs = ruleset.roles["pc"]
    yield Procedure(
        "add-pc", f"Add {pc}", _add_pc, f"A new {pc}, with nothing chosen yet.", "build", "party"
    )
    if "henchman" in ruleset.roles:
        follower = ruleset.roles["henchman"][0]
        summary = f"A new {follower} of this leader, with nothing chosen yet."
        yield Procedure(
            "add-henchman", f"Add {follower}", _add_henchman, summary, "build", applies=can_lead
        )
    summary = "Make every choice still open, keeping those already made."
    yield Procedure("finish", "Finish", _finish, summary, "build", "any")
    summary = f"Add finished {pcs}, each with a retinue."
    yield Procedure(
        "generate", f"Generate {pcs}", _generate, summary, "build", "party", _generate_inputs
    )
    summary = "Give a leader a starting retinue, within the purse."
    yield Procedure("recruit", "Generate a retinue", _recruit, summary, "build", applies=can_lead)
    summary = "Set what the Premise tab offers."
    yield Procedure("options", "Options", _set_options, summary, "hidden", "party", _options)


def _add_pc(draft: Draft, call: Call) -> None:
    draft.ruleset.new_member(draft, "pc")


def _add_henchman(draft: Draft, call: Call) -> None:
    draft.ruleset.new_member(draft, "henchman", call.member.id)


def _finish(draft: Draft, call: Call) -> None:
    unfinished = [member for member in call.who if draft.sheet(member.id).todo]
    with draft.quietly(STARTING):
        for member in unfinished:
            draft.ruleset.complete(draft, member.id)
    for member in unfinished:
        draft.log(f"{draft.member(member.id).called} is finished.")


def _generate_inputs(game: Game, call: Call) -> Iterator[Field]:
    yield NumberField(key="pcs", label="How many", value=4, low=1, high=MOST_MEMBERS)


def _generate(draft: Draft, call: Call) -> None:
    generate_into(draft, call("pcs"))
    _welcome(draft)


def _recruit(draft: Draft, call: Call) -> None:
    with draft.quietly(STARTING):
        if draft.sheet(call.member.id).todo:
            draft.ruleset.complete(draft, call.member.id)
        draft.ruleset.recruit(draft, call.member.id)
    _welcome(draft)


def _options(game: Game, call: Call) -> Iterator[Field]:
    for section in game.ruleset.party_form(game):
        for field in section.fields:
            if field.apply and not field.secret:
                if isinstance(field, PickOne) and not field.value:
                    field.options = [Option("", "not chosen"), *field.options]
                yield field


def _set_options(draft: Draft, call: Call) -> None:
    for field in _options(Game(draft.party, draft), call):
        if field.apply and call(field.key) != field.value:
            field.apply(draft, call(field.key))
            draft.log(f"{field.label or field.key} is changed.")


def _welcome(draft: Draft) -> None:
    draft.log(f"{counted(len(draft.added), 'member joins', 'members join')} the party.")
