"""Generated parties, and the samples."""

import pytest

from mlt_desk.rules import Dice, Draft, Game, generate_party, new_party, sample_party
from tests.rulesets.acks.characters import blank


def generated(kind, seed):
    draft = Draft(Game(new_party("mlt", "leading")), Dice(seed))
    draft.choose_for_party(kind=kind)
    draft.ruleset.generate(draft, 3)
    return Game(draft.finish())


@pytest.mark.parametrize("seed", range(4))
def test_a_street_gang_goes_on_foot_and_lightly_armoured(seed):
    game = generated("street_gang", seed)
    for member in game.members:
        assert not member.aboard
        assert member.count == 1
        if member.is_character:
            assert game.sheet(member.id).character.armour_ac <= 2


def test_a_generated_party_has_a_name_of_its_kind():
    for seed in range(6):
        game = Game(generate_party("mlt", "starting", 1, seed=seed))
        assert game.party.name in game.ruleset.setting.party_kind.party_names


def test_no_score_is_crippled_for_a_point_elsewhere():
    who = blank("mlt")
    who.fill_in(**{"class": "fighter"})
    who.do("type-scores", scores="14 13 13 9 9 8")
    who.do("arrange")
    assert sorted(who.values("str int wis dex con cha"))[:3] == [8, 9, 9]


@pytest.mark.parametrize("ruleset_id", ["mlt", "acks"])
def test_the_sample_is_legal_finished_and_varied(ruleset_id):
    game = Game(sample_party(ruleset_id))
    sheets = [game.sheet(member.id) for member in game.members]
    assert [fault for sheet in sheets for fault in (*sheet.problems, *sheet.todo)] == []
    assert {member.role for member in game.members} == {"pc", "henchman", "hireling", "animal"}
    assert all(member.background and member.purse for member in game.members if member.is_character)
