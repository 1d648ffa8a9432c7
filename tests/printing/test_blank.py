"""Blank sheets keep what a page marks as preprinted, and nothing else."""

import pytest

from mlt_desk import rules as r
from mlt_desk.printing import PrintJob, render
from mlt_desk.printing.blank import blank_bands

GAMES = ["mlt", "acks", "tartary", "dreadful", "lantern"]


def made_blank(block):
    return blank_bands([r.band(block)], 4)[0].columns[0][0]


def blank_sheets(party, read):
    return read(render(party, PrintJob(layout="blank", paper="letter")))


def test_a_listing_keeps_its_preprinted_cells_and_gains_ruled_lines():
    lines = (
        r.Line((r.preprinted("Fist"), "+2", r.preprinted("Bruises")), boxes=3),
        r.Line(("Sword", "+3", r.preprinted("Cuts"))),
    )
    blank = made_blank(r.Listing("Attacks", (r.Heading(),) * 3, lines, "Initiative +1"))
    assert blank.lines == (r.Line(("Fist", "", "Bruises")),)
    assert (blank.title, blank.caption, blank.spare) == ("Attacks", "", 3)


def test_text_is_personal_unless_marked():
    dead = r.preprinted("Dead at −12", f"Dead at {r.GAP}")
    assert dead == "Dead at −12"
    assert made_blank(r.Track("CON", "12", 12, 3, dead)) == r.Track("CON", "", 0, 0, "Dead at ____")
    assert made_blank(r.Prose("Rolling", r.preprinted("Roll d10."))).text == "Roll d10."
    assert made_blank(r.Prose("Notes", "Owes Bo.")) == r.Prose("Notes", "", spare=2)


@pytest.mark.parametrize("ruleset", GAMES)
def test_each_game_has_two_sound_pages_made_without_its_generator(
    generated, read, ruleset, monkeypatch
):
    party = generated(ruleset)
    monkeypatch.setattr(
        type(r.Game(party).ruleset), "complete", lambda *_: pytest.fail("Made one.")
    )
    sheets = blank_sheets(party, read)
    sheets.assert_sound()
    assert len(sheets.pages) == 2
    assert sheets.pages[1].count("Leader") == (2 if ruleset in ("acks", "mlt") else 3)
    assert sheets.pages == blank_sheets(party.evolve(members=()), read).pages


MOVE = "Move ____′ a round, ____′ a turn, ____ miles a day"
SCORES = "STR ____ · INT ____ · WIS ____ · DEX ____ · CON ____ · CHA ____"
WORDING = {
    "acks": (
        *(MOVE, SCORES, "heals 1d3 a day", "vs magic", "Find secret doors ____+", "DURATION"),
        *("with Adventuring", "In safe keeping", "____ henchmen · morale ____ · ____ gp a month"),
    ),
    "mlt": (MOVE, SCORES, "heals 1 a day", "missiles", "Brute Force ____+", "____ dr a month"),
    "tartary": (
        *("Back after sleep", "Bare hands", "Blades, fists and dirty tricks.", "Followers"),
        *("A 10 rolls again", "REP ____ · XP ____"),
    ),
    "dreadful": (
        *(SCORES, "Dead at ____", "Fist", "Powers", "System shock", "wands ____+"),
        "Damage takes hit points",
    ),
}


@pytest.mark.parametrize("ruleset", WORDING)
def test_each_game_marks_its_rules_and_leaves_gaps_for_figures(read, ruleset):
    letters = blank_sheets(r.new_party(ruleset), read).letters
    assert [text for text in WORDING[ruleset] if "".join(text.split()) not in letters] == []


def test_a_plugin_that_marks_nothing_keeps_its_titles_and_labels(watch, read):
    first, second = blank_sheets(watch, read).pages
    assert all(word in first for word in ("BRAWN", "HIT POINTS", "Equipment", "Notes"))
    assert "Ada" not in first
    assert second.count("Notes") == 3
