"""Starting a party: empty, generated, or a game's sample."""

from mlt_desk.errors import BadInput
from mlt_desk.party import Party
from mlt_desk.party.identity import random_id
from mlt_desk.party.limits import MOST_MEMBERS
from mlt_desk.rules.dice import Dice
from mlt_desk.rules.draft import Draft
from mlt_desk.rules.game import Game
from mlt_desk.rules.party_maker import PartyMaker, PartyRequest
from mlt_desk.rules.registry import DEFAULT_RULESET, ruleset_class

STARTING = "Starting money and gear"
_SAMPLE_SEED = 300
_NEEDS_A_TRIAL = 300
_TRIAL_PCS = 20
_AS_USUAL = PartyRequest()


def new_party(
    ruleset_id: str = DEFAULT_RULESET, premise_id: str | None = None, name: str = ""
) -> Party:
    ruleset = ruleset_class(ruleset_id)
    premise = ruleset.premise_named(premise_id)
    choices = ruleset.party_choices.model_validate(ruleset.new_party_choices)
    return Party(
        id=random_id(),
        name=name,
        ruleset=ruleset.id,
        premise=premise.id,
        where="town",
        choices=choices,
    )


def generate_party(
    ruleset_id: str = DEFAULT_RULESET,
    premise_id: str | None = None,
    pcs: int = 4,
    name: str = "",
    seed: int | Dice | None = None,
) -> Party:
    dice = seed if isinstance(seed, Dice) else Dice(seed)
    draft = Draft(Game(new_party(ruleset_id, premise_id, name)), dice)
    generate_into(draft, pcs)
    return draft.finish()


def sample_party(ruleset_id: str = DEFAULT_RULESET) -> Party:
    draft = Draft(Game(new_party(ruleset_id)), Dice(_SAMPLE_SEED))
    with draft.quietly(STARTING):
        draft.ruleset.sample(draft)
    _name(draft)
    return draft.finish()


def generate_into(draft: Draft, pcs: int, request: PartyRequest = _AS_USUAL) -> None:
    """Add finished PCs with their retinues, and name the party if it has no name."""
    if pcs > _NEEDS_A_TRIAL:
        _check_room(draft, pcs, request._replace(classes=()))
    with draft.quietly(STARTING):
        _generate(draft, pcs, request)
    _name(draft)


def _generate(draft: Draft, pcs: int, request: PartyRequest) -> None:
    if request == _AS_USUAL:
        draft.ruleset.generate(draft, pcs)
    else:
        PartyMaker.of(draft).add_pcs(draft, pcs, request)


def _check_room(draft: Draft, pcs: int, request: PartyRequest) -> None:
    """Judge by a few whether so many would fit, and spare the GM a long wait for a refusal."""
    trial = Draft(Game(draft.party.evolve(members=(), fight=None)), Dice(0))
    _generate(trial, _TRIAL_PCS, request)
    likely = len(draft.everyone) + len(trial.added) * pcs // _TRIAL_PCS
    if likely > MOST_MEMBERS * 11 // 10:
        raise BadInput(
            f"{pcs:,} {draft.ruleset.roles['pc'][1]} and their followers would make about "
            f"{round(likely, -2):,} members. A party holds at most {MOST_MEMBERS:,}."
        )


def _name(draft: Draft) -> None:
    if not draft.party.name:
        draft.change_party(name=draft.ruleset.party_name(draft))
