import pytest

from mlt_desk.rules import Game, generate_party, sample_party
from tests.harness import Company
from tests.rulesets.small_games import (
    listed_values,
    through_a_roster,
)

pytestmark = pytest.mark.parametrize("ruleset", ["tartary", "dreadful"])


def test_generated_parties_are_finished_legal_and_varied(ruleset):
    for seed in range(40):
        game = Game(generate_party(ruleset, seed=seed))
        assert not list(game.problems())
        assert not [todo for member in game.members for todo in game.sheet(member.id).todo]
        assert len({game.sheet(pc.id).kind for pc in game.heads()}) >= 3


def test_no_two_names_are_alike_even_from_the_shortest_lists(ruleset):
    table = Company(ruleset)
    lists = table.game.ruleset.rules[table.game.ruleset.rules.specs["names"]]
    table.house_rule("names", **{key: {"words": ["Ann", "Bo"]} for key in lists})
    table.do("generate", pcs=60)
    names = [member.name for member in table.game.members]
    assert len(set(names)) == len(names) >= 60


def test_the_sample_comes_back_from_a_roster(ruleset):
    table = Company(ruleset)
    table.game = Game(sample_party(ruleset))
    assert not list(table.game.problems())
    again = through_a_roster(table)
    assert not again.remarks
    assert listed_values(again.game) == listed_values(table.game)


def test_every_removable_rule_can_go_without_breaking_anyone(ruleset):
    party = sample_party(ruleset)
    rules = Game(party).ruleset.rules
    for spec in (spec for spec in rules.specs.values() if not spec.fixed):
        table = Company(ruleset)
        table.game = Game(party)
        table.house_rule(spec.id, remove=tuple(rules[spec]))
        assert table.game.party.members == party.members
        table.do("generate", pcs=2)
        game = table.game
        for member in game.members:
            assert game.page(member.id).bands
            assert all(step.sections() for step in game.ruleset.form(game, member))
        if spec.id in ("classes", "gear"):
            assert table.sheet().problems
