"""Generated characters of one class differ, in what they know and in age."""

from collections import Counter
from functools import cache
from itertools import combinations

import pytest

from mlt_desk import rules as r
from mlt_desk.procedures import procedure_named
from mlt_desk.procedures.generating import made_to_order
from mlt_desk.rulesets.acks.character.tables import CLASSES
from mlt_desk.rulesets.acks.making.builder import Builder
from mlt_desk.rulesets.acks.setting import Setting

SAMPLE = 80
PREMISES = [
    *(("mlt", premise) for premise in ("starting", "established", "leading")),
    *(("acks", premise) for premise in ("first-level", "adventurer", "conqueror", "king")),
]
# At these levels one proficiency in common makes 70% with those that the class gives, and so
# even blind choice leaves one pair in ten alike. Those that every member has are not counted.
BARD = {"Adventuring", "Arcane Dabbling", "Loremastery", "Performance"}
CRAFTPRIEST = {"Adventuring", "Craft", "Theology"}
FORCED = {
    ("acks", "first-level", "pc", "bard"): BARD,
    ("acks", "adventurer", "henchman", "bard"): BARD,
    ("acks", "conqueror", "henchman", "bard"): BARD,
    ("acks", "first-level", "pc", "dwarven_craftpriest"): CRAFTPRIEST,
    ("acks", "adventurer", "henchman", "dwarven_craftpriest"): CRAFTPRIEST,
}


def listed(game, member):
    """The names of all the proficiencies, skills and powers in the member's row of a roster."""
    row = game.ruleset.write_row(member)
    cells = (row.get(column, "") for column in ("Proficiencies", "Skills", "Powers"))
    return {r.parse_entry(entry).name for cell in cells for entry in r.split_list(cell)}


def share_alike(sets):
    """Of the pairs, those in which either has 70% of what it knows in common with the other."""
    alike = [len(a & b) >= 0.7 * min(len(a), len(b)) for a, b in combinations(sets, 2)]
    return sum(alike) / len(alike)


def ordered(ruleset, pcs, seed, premise=None, **request):
    empty = r.new_party(ruleset, premise)
    return r.Game(made_to_order(empty, pcs, r.PartyRequest(**request), {}, r.Dice(seed)))


@pytest.mark.parametrize("role", ["pc", "henchman"])
@pytest.mark.parametrize(("ruleset", "premise"), PREMISES)
def test_fewer_than_one_pair_in_ten_of_a_class_is_nearly_alike(ruleset, premise, role, monkeypatch):
    monkeypatch.setattr(Builder, "outfit", lambda *_, **__: None)  # Half of the time.
    monkeypatch.setattr("mlt_desk.rulesets.acks.making.builder.trade_freely", lambda *_: None)
    game, dice, shares = r.Game(r.new_party(ruleset, premise)), r.Dice(77), {}
    best = Setting.of(game).tier.henchman_level
    levels = [None] if role == "pc" else range(max(0, best - 2), best + 1)
    for row in game.ruleset.rules[CLASSES].rows:
        own = [level for level in levels if (level == 0) == (row.max_level == 0)]
        forced, sets = FORCED.get((ruleset, premise, role, row.id), set()), []
        for place in range(5 * SAMPLE if own else 0):
            if place == SAMPLE and share_alike(sets) < 0.07:
                break  # Only a near thing needs the larger sample.
            draft = r.Draft(game, dice)
            made = Builder.of(draft).make(draft, role, None, own[place % len(own)], row.id)
            known = listed(draft, draft.member(made))
            assert forced <= known
            sets.append(known - forced)
        shares[row.id] = share_alike(sets) if sets else 0
    assert {key: share for key, share in shares.items() if share >= 0.1} == {}


def test_dreadfuls_callings_differ():
    game = r.Game(r.new_party("dreadful"))
    for option in r.PartyMaker.of(game).classes(game):
        game = ordered("dreadful", SAMPLE, 77, classes=(option.id,) * SAMPLE, retinues=False)
        assert share_alike([listed(game, member) for member in game.members]) < 0.1, option.id


def test_tartarys_classes_differ_in_the_two_skills_that_they_choose():
    """The rest is the class itself, and two of 31 skills coincide for one pair in eight."""
    game = ordered("tartary", 300, 77, retinues=False)
    for class_id in {member.choices.class_id for member in game.members}:
        own = [member.choices for member in game.members if member.choices.class_id == class_id]
        assert share_alike([{each.minor, each.hobby} for each in own]) < 0.1, class_id


def test_tartarys_retainers_differ_in_their_one_skill():
    draft = r.Draft(ordered("tartary", 1, 77, retinues=False), r.Dice(77))
    for _ in range(SAMPLE):
        draft.ruleset.recruit(draft, draft.members[0].id)
    assert share_alike([{m.choices.minor} for m in draft.members if m.role == "henchman"]) < 0.1


@cache
def crowd(ruleset, premise):
    game = ordered(ruleset, 60, 5, premise)
    return [game.sheet(member.id) for member in game.members if member.is_character]


@pytest.mark.parametrize(("ruleset", "premise"), [("mlt", "established"), ("acks", "adventurer")])
def test_most_are_in_their_prime_and_some_are_young_middle_aged_or_old(ruleset, premise):
    sheets = crowd(ruleset, premise)
    stages = Counter(sheet.character.stage.id for sheet in sheets)
    assert stages["adult"] > 0.6 * len(sheets)
    assert stages["middle_aged"] > 0.08 * len(sheets)
    assert stages["old"]
    assert not stages["ancient"]
    for sheet in sheets:
        character = sheet.character
        assert not sheet.problems
        assert character.level == 0 or character.stage.id != "youth"
        for key, assigned in character.assigned.items():
            assert character.scores[key] >= min(6, assigned)
            if key in character.class_row.prime_requisites and assigned >= 13:
                assert character.scores[key] >= 13


def test_some_normal_men_are_not_yet_grown_and_have_a_youths_past():
    game = ordered("mlt", 30, 5, "starting")
    youths = [m for m in game.members if m.is_character and m.choices.age < 18]
    assert youths
    for member in youths:
        assert r.Backgrounds.of(game).past_of(game, member).age <= member.choices.age


def test_finishing_a_players_character_does_not_age_it():
    for seed in range(80):
        draft = r.Draft(r.Game(r.new_party("mlt", "leading")), r.Dice(seed))
        pc = draft.ruleset.new_member(draft, "pc").id
        draft.change(pc, name="Kleitos")
        draft.ruleset.complete(draft, pc)
        assert draft.sheet(pc).character.stage.id == "adult"


@pytest.mark.parametrize("ruleset", ["tartary", "dreadful"])
def test_the_lighter_games_have_ages_that_spread_print_and_pass(ruleset):
    game = ordered(ruleset, 40, 5, retinues=False)
    ages = [member.choices.age for member in game.members]
    assert 18 <= min(ages) < 25
    assert 50 < max(ages) <= 70
    for member in game.members:
        past = r.Backgrounds.of(game).past_of(game, member)
        assert past.age <= member.choices.age <= past.oldest
    first = game.members[0]
    assert f"age {ages[0]}" in game.page(first.id).subtitle
    assert game.ruleset.write_row(first)["Age"] == str(ages[0])
    waited = r.perform(game, procedure_named(game, "wait"), (), {"days": 800}, r.Dice(1)).party
    assert waited.members[0].choices.age == ages[0] + 2


@pytest.mark.parametrize(("ruleset", "premise"), [("mlt", "established"), ("acks", "adventurer")])
def test_no_one_has_a_past_or_a_learning_that_the_scores_belie(ruleset, premise):
    game = r.Game(r.new_party(ruleset, premise))
    unlettered = [sheet for sheet in crowd(ruleset, premise) if not sheet.character.literate]
    assert unlettered
    for sheet in unlettered:
        assert not r.Backgrounds.of(game).past_of(game, sheet.character.member).letters
        assert not sheet.character.rank("language")
    for sheet in crowd(ruleset, premise):
        past = r.Backgrounds.of(game).past_of(game, sheet.character.member)
        assert not past.brawn or sheet.character.qualifying["str"] >= 9


def test_dreadfuls_burglars_have_picks_and_its_great_mystics_the_greater_cure():
    burglars = ordered("dreadful", 20, 1, classes=("burglar",) * 20, retinues=False).members
    assert sum(any(item.ware == "lockpicks" for item in m.items) for m in burglars) >= 18
    (mystic,) = ordered("dreadful", 1, 1, classes=("mystic",), level=7, retinues=False).members
    assert "Cure Serious Wounds" in [power.name for power in mystic.choices.powers]
