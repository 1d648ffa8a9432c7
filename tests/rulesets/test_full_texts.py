"""All that is needed to play each rule without the book."""

import re

import pytest

from mlt_desk.printing import PrintJob, render
from mlt_desk.rules import Game, generate_party, new_party
from tests.harness import Company

GAMES = ("acks", "mlt", "tartary", "dreadful")
COVERED = {
    "acks": ("proficiencies", "powers", "spells"),
    "mlt": ("proficiencies", "powers"),
    "tartary": ("skills", "classes", "peoples", "afflictions", "conditions", "topics"),
    "dreadful": ("skills", "powers", "classes", "kinds", "conditions", "topics"),
}
_IN_BOTH = "wakefulness accuracy animal_reflexes performer"
SUMMARY_SAYS_ALL = {
    "acks": f"{_IN_BOTH} divine_blessing quick_blade remove_quest ventriloquism",
    "mlt": f"{_IN_BOTH} extra_proficiency gift_of_tongues letters no_shields fearless "
    "persuasion second_persuasion",
}
"""The game's text has no more to say of these, or they only offer a proficiency."""


def texts(game, table):
    ruleset = game.ruleset
    spec = ruleset.rules.specs[table]
    return {row.id: ruleset.rule_text(spec, row) for row in ruleset.rules[spec].rows}


def reference(company, name):
    return dict(company.game.ruleset.reference(company.game, company[name]))


@pytest.mark.parametrize("ruleset", GAMES)
def test_every_row_says_more_than_its_summary(ruleset):
    game, bare = Game(new_party(ruleset)), set()
    for table in COVERED[ruleset]:
        rows = game.ruleset.rules[game.ruleset.rules.specs[table]]
        for key, text in texts(game, table).items():
            effect = text.partition("\n")[2] if table == "spells" else text  # After its range.
            if effect in ("", getattr(rows[key], "summary", "")):
                bare.add(key)
    assert bare == set(SUMMARY_SAYS_ALL.get(ruleset, "").split())


@pytest.mark.parametrize("ruleset", GAMES)
def test_each_text_belongs_to_a_row_has_its_figures_and_is_of_its_own_game(ruleset):
    game = Game(new_party(ruleset))
    rules = game.ruleset.rules
    foreign = r"\bdr\b"
    if ruleset == "mlt":
        foreign = r"\b(gp|magic\w*|thief|spells|fantastic|paralysis|crossbowmen|1d3 more)\b"
    for key in (key for key in rules.specs if key.endswith("_in_full")):
        shown = texts(game, key.removesuffix("_in_full"))
        assert set(rules[rules.specs[key]]) <= set(shown)
        assert [row for row, text in shown.items() if re.search(rf"[{{}}]|{foreign}", text)] == []


@pytest.mark.parametrize("ruleset", GAMES)
def test_no_text_is_read_until_it_is_shown(ruleset, monkeypatch):
    party = generate_party(ruleset, pcs=2, seed=1)
    rules, asked = type(Game(party).ruleset.rules), set()
    original = rules.__getitem__
    monkeypatch.setattr(
        rules, "__getitem__", lambda r, spec: asked.add(spec.id) or original(r, spec)
    )
    render(party, PrintJob())
    assert asked
    assert not [table for table in asked if table.endswith("_in_full")]
    render(party, PrintJob(reference=True))
    assert [table for table in asked if table.endswith("_in_full")]


def test_a_house_rule_comes_before_the_books_text():
    company = Company().add("Kleon", Proficiencies="Tracking")
    company.house_rule("proficiencies", tracking={"summary": "Never fails."})
    assert reference(company, "Kleon")["Tracking"].startswith("Never fails. (A house rule applies.")


def test_a_figure_from_another_table_follows_its_house_rule():
    company = Company("acks").add("Mab", Proficiencies="Healing")
    assert "rank 2 may throw 18+" in reference(company, "Mab")["Healing"]
    company.house_rule("healers", physicker={"cure_throw": 16})
    assert "rank 2 may throw 16+" in reference(company, "Mab")["Healing"]


def test_a_figure_whose_row_a_house_rule_has_removed_is_the_books():
    company = Company("dreadful").add("Ada", kind="Mystic", Powers="Cure Light Wounds")
    company.house_rule("cures", remove=["light"])
    assert "restores 1d8" in reference(company, "Ada")["Cure Light Wounds"]


def test_mlts_healers_double_healing_on_the_sheet_and_in_the_reference():
    company = Company().add("Kleon", Proficiencies="Healing; Animal Husbandry")
    sheet = dict(company.game.page("Kleon").reference)
    for name in ("Healing", "Animal Husbandry"):
        assert "twice as fast" in sheet[name]
        assert "2 times as fast" in reference(company, "Kleon")[name]
    assert "twice as fast" in texts(company.game, "specialists")["healer"]


@pytest.mark.parametrize(("ruleset", "save"), [("acks", "paralysis"), ("mlt", "Reflex")])
def test_a_trick_brings_its_manoeuvre_with_the_games_own_save(ruleset, save):
    company = Company(ruleset).add("Odo", Proficiencies="Combat Trickery (knock down)")
    entries = reference(company, "Odo")
    assert all(each in entries["Knock down"] for each in ("at −4", save, "hit at +2"))
    assert "Disarm" not in entries


def test_the_reference_has_rules_that_the_sheet_has_no_line_for():
    mage = reference(Company("acks").add("Mab", kind="Mage"), "Mab")
    assert "8 hours" in mage["Arcane spells"]
    assert "−4 in metal armour" in reference(Company().add("Ion"), "Ion")["Move Silently"]


def test_a_power_that_gives_a_proficiency_says_what_that_does():
    assert "withdraw or retreat" in texts(Game(new_party("mlt")), "powers")["hit_and_run"]


def test_a_companions_reference_has_skills_wounds_and_conditions():
    company = Company("tartary").add("Aziz", kind="Nomad", Skills="Healer; Falconry")
    company.do("add-condition", "Aziz", name="Concussed")
    company.do("add-condition", "Aziz", name="Prone")
    entries = reference(company, "Aziz")
    assert "beat 9 for the maimed" in entries["Healer"]
    assert "(our default: Int)" in entries["Healer"]
    assert "d10 + rank" in entries["Falconry"]
    assert "Fight +6, Shoot +5 and Ride +5" in entries["Nomad"]
    assert "2d12 hours" in entries["Concussed"]
    assert entries["Prone"].endswith("It ends with the fight. This is our default.")
    options = company.fields("Aziz")["minor"].options
    assert next(each.in_full for each in options if each.label == "Healer") == entries["Healer"]


def test_a_suggested_power_is_marked_as_ours_and_yields_to_the_players_words():
    company = Company("dreadful").add("Ada", kind="Adept", Powers="Mesmerism", Skills="Ciphers")
    entries = reference(company, "Ada")
    assert entries["Mesmerism"].startswith("Our suggestion: one person within 3 yards")
    assert entries["Mesmerism"].endswith("Takes 2 rounds, lasts 1 turn.")
    assert entries["Ciphers"].endswith("Our default: roll d20, at or under INT.")
    field = company.fields("Ada")["powers"]
    assert entries["Mesmerism"].startswith(field.about[0])
    company.fill_in("Ada", powers=[field.value[0] | {"note": "Puts a dog to sleep"}])
    told = reference(company, "Ada")["Mesmerism"]
    assert told == "Puts a dog to sleep. Takes 2 rounds, lasts 1 turn."


def test_a_page_names_only_what_its_member_is_trained_in():
    company = Company("dreadful").add("Ada", kind="Adept", Powers="Glamour", Skills="Whistling")
    assert [name for name, _ in company.game.page("Ada").reference] == ["Whistling", "Glamour"]
