import pytest

from mlt_desk.procedures import available
from mlt_desk.rules import BadInput, Game, Refusal, generate_party, perform


def do(party, procedure_id, **inputs):
    game = Game(party)
    return perform(game, available(game)[procedure_id], (), inputs).party


def test_experience_is_refused_until_its_option_is_on():
    party = generate_party("mlt", pcs=1, seed=1)
    with pytest.raises(Refusal, match="does not use experience points"):
        do(party, "settle", xp=100)
    changed = do(party, "options", experience="yes")
    assert changed.choices == party.choices.evolve(experience=True)
    assert do(changed, "settle", xp=100).members[0].choices.xp > party.members[0].choices.xp


def test_a_party_that_could_not_fit_is_refused_before_it_is_made():
    with pytest.raises(BadInput, match=r"4,000 PCs .* at most 5,000"):
        generate_party("mlt", pcs=4000)
