"""Names by people and juncture."""

import pytest

from mlt_desk.rules import Dice, Draft, Game, new_party
from mlt_desk.rulesets.acks.character.tables import LANGUAGES
from mlt_desk.rulesets.acks.names import fresh_name, pick_people
from mlt_desk.rulesets.acks.setting import PEOPLES


def name_many(ruleset, number, people=None):
    draft, names = Draft(Game(new_party(ruleset)), Dice(7)), []
    for place in range(number):
        row = draft.ruleset.rules[PEOPLES][people] if people else pick_people(draft)
        names.append(fresh_name(draft, row, "male" if place % 4 else "female"))
        draft.names.add(names[-1])
    return names


@pytest.mark.parametrize("ruleset", ["mlt", "acks"])
def test_a_host_has_no_two_alike_and_no_numbers(ruleset):
    names = name_many(ruleset, 4000)
    assert len(set(names)) == 4000
    assert not any(letter.isdigit() for name in names for letter in name)


def test_a_small_party_differs_in_first_names():
    assert len({name.split()[0] for name in name_many("mlt", 40, "athenian")}) == 40


def test_bynames_fit_the_bearer():
    names = name_many("mlt", 400, "phoenician")
    assert not any(" son of " in name for name in names[::4])
    assert any(" daughter of " in name for name in names[::4])
    assert any(name.endswith(" of Carthage") for name in names)


@pytest.mark.parametrize("ruleset", ["mlt", "acks"])
def test_every_people_has_a_language_of_the_game(ruleset):
    rules = Game(new_party(ruleset)).ruleset.rules
    assert {people.language for people in rules[PEOPLES].rows} <= rules[LANGUAGES].keys()


def test_the_juncture_steers_the_peoples():
    def met_at(juncture):
        draft = Draft(Game(new_party("mlt")), Dice(7))
        draft.choose_for_party(juncture=juncture)
        return {pick_people(draft).id for _ in range(2000)}

    early, late = met_at("greco_persian"), met_at("hellenistic")
    assert "lydian" in early - late
    assert "macedonian" in late - early
    assert "athenian" in early & late
