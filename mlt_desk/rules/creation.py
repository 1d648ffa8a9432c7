"""Starting a party: empty, generated, or a game's sample."""

from mlt_desk.party import Party
from mlt_desk.rules.dice import Dice
from mlt_desk.rules.draft import Draft
from mlt_desk.rules.game import Game
from mlt_desk.rules.registry import DEFAULT_RULESET, ruleset_class

_SAMPLE_SEED = 300


def new_party(
    ruleset_id: str = DEFAULT_RULESET, premise_id: str | None = None, name: str = ""
) -> Party:
    ruleset = ruleset_class(ruleset_id)
    premise = ruleset.premise_named(premise_id)
    return Party(name=name, ruleset=ruleset.id, premise=premise.id, choices=ruleset.party_choices())


def generate_party(
    ruleset_id: str = DEFAULT_RULESET,
    premise_id: str | None = None,
    pcs: int = 4,
    name: str = "",
    seed: int | Dice | None = None,
) -> Party:
    dice = seed if isinstance(seed, Dice) else Dice(seed)
    draft = Draft(Game(new_party(ruleset_id, premise_id, name)), dice)
    with draft.quietly("Starting money and gear"):
        draft.ruleset.generate(draft, pcs)
    return _named(draft)


def sample_party(ruleset_id: str = DEFAULT_RULESET) -> Party:
    draft = Draft(Game(new_party(ruleset_id)), Dice(_SAMPLE_SEED))
    with draft.quietly("Starting money and gear"):
        draft.ruleset.sample(draft)
    return _named(draft)


def _named(draft: Draft) -> Party:
    if not draft.party.name:
        draft.change_party(name=draft.ruleset.party_name(draft))
    return draft.finish()
