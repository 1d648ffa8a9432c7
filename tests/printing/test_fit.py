"""Nothing is cut, overprinted or lost, whatever is typed."""

import random
from io import BytesIO

import pdfplumber
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlt_desk.party import Item
from mlt_desk.printing import LAYOUTS, PrintJob, render
from mlt_desk.printing.bands import tiers_for
from mlt_desk.printing.look import CARD_LOOKS, FULL_LOOKS, MARGIN
from mlt_desk.printing.marks import Text
from mlt_desk.rules import Draft, Game, Group, Tile, Track, band, generate_party
from mlt_desk.rules.creation import new_party

GAMES = ("mlt", "acks", "tartary", "dreadful")
ALPHABETS = (
    "abcdefghijklmnop",
    "WMQ",
    "łżółćğışñ",
    "Ζωπύραᾠ",
    "Ярослав",
    "龍の剣한글",
    "<&>()\\%“”−",
)
WORD = st.sampled_from(ALPHABETS).flatmap(lambda letters: st.text(letters, min_size=1, max_size=9))


@pytest.mark.parametrize("paper", ["a4", "letter"])
@settings(max_examples=6)
@given(
    ruleset=st.sampled_from(GAMES),
    layout=st.sampled_from(["packets", "sheets", "cards"]),
    stems=st.lists(WORD, min_size=3, max_size=8),
    sizes=st.tuples(*(st.sampled_from(each) for each in ((1, 9, 40), (0, 500, 30), (45, 0, 6)))),
    role=st.sampled_from(["pc", "henchman"]),
)
def test_every_word_is_printed_in_the_clear(
    generated, change, read, paper, ruleset, layout, stems, sizes, role
):
    party, pick, words = generated(ruleset), random.Random(0), []

    def text(count, separators=" "):
        new = [f"{pick.choice(stems)}{len(words) + place}z" for place in range(count)]
        words.extend(new)
        return "".join(word + pick.choice(separators) for word in new).strip()

    member = next((m for m in party.members if m.role == role), party.members[0])
    items = [Item(id=f"odd{n}", name=text(1 + n % 5), note=text(n % 3)) for n in range(sizes[2])]
    party = change(
        party,
        member.id,
        name=text(sizes[0]),
        player=text(2, "\n"),
        notes=text(sizes[1], " " * 20 + "\n\t"),
        items=(*member.items, *items),
    )
    reading = read(render(party, PrintJob((member.id,), layout, paper, retinues=False)))
    assert [word for word in words if word not in reading.letters] == []
    reading.assert_sound()


@pytest.mark.parametrize("layout", [each for each in LAYOUTS if each != "bands"])
@pytest.mark.parametrize("ruleset", GAMES)
def test_every_layout_of_every_game_is_sound(generated, read, ruleset, layout):
    printed = render(generated(ruleset, 1), PrintJob(layout=layout, paper="letter"))
    read(printed).assert_sound()
    assert printed.missing == ""


@pytest.mark.parametrize("ruleset", GAMES)
def test_a_character_with_nothing_chosen_is_one_page(read, ruleset):
    draft = Draft(Game(new_party(ruleset)))
    draft.ruleset.new_member(draft, "pc")
    printed = render(draft.finish(), PrintJob())
    assert printed.pages == 1
    assert "Unnamed" in read(printed).text


def test_a_note_longer_than_a_page_continues_under_its_heading(watch, change, read):
    item = Item(id="1", name="Diary", note=" ".join(f"day{n}." for n in range(1500)))
    reading = read(render(change(watch, "di", items=(item,)), PrintJob(("di",))))
    assert all(f"day{n}." in reading.text for n in range(1500))
    assert "Equipment, continued" in reading.pages[1]


def test_a_crowded_follower_gets_a_front_and_a_back_on_one_page(watch, change, read):
    party = change(watch, "bo", notes="\n".join(f"Line {n}." for n in range(25)))
    reading = read(render(party, PrintJob(("bo",), "cards")))
    assert len(reading.pages) == 1
    assert "Line 24." in reading.text


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("ruleset", GAMES)
def test_no_word_of_a_card_lies_on_its_fold(ruleset, paper):
    party = generate_party(ruleset, pcs=3, seed=21)
    everyone = tuple(member.id for member in party.members)
    with pdfplumber.open(BytesIO(render(party, PrintJob(everyone, "cards", paper)).pdf)) as pdf:
        for page in pdf.pages:
            cuts = [line["top"] for line in page.lines if line["linewidth"] == 0.6]
            fold, words = (MARGIN + max(cuts) + 4.5) / 2, page.extract_words()
            assert [word["text"] for word in words if word["top"] < fold < word["bottom"]] == []


@pytest.mark.parametrize("look", [*FULL_LOOKS, *CARD_LOOKS])
def test_no_figure_is_broken_in_the_narrowest_box_that_a_group_is_given(look):
    labels = ("Paralysis", "Death", "Blast", "Staffs", "Spells")
    saves = Group("Saves", tuple(Tile(label, "20+") for label in labels))
    wide = Track("Hit points", "9", 9)
    for width in range(240, 300, 3):
        tier = tiers_for([band(wide, saves, widths=(99, 1))], width, look)[-1]
        box = tier.stacks[-1].pieces[0]
        lines = [mark.line for mark in box.draw(box.height) if isinstance(mark, Text)]
        assert lines.count("20+") == 5


def test_a_word_wider_than_the_page_is_broken_not_cut(watch, change, read):
    reading = read(render(change(watch, "di", notes="Ж" * 700), PrintJob(("di",))))
    assert reading.text.count("Ж") == 700
    reading.assert_sound()


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("ruleset", GAMES)
def test_the_overview_holds_thirty_on_one_page(generated, ruleset, paper):
    party = generated(ruleset, 3)
    copies = (
        party.members[n % len(party.members)].evolve(id=f"m{n}", leader=None, aboard=None)
        for n in range(30)
    )
    party = party.evolve(members=tuple(copies), ledger=())
    assert render(party, PrintJob(layout="gm", paper=paper)).pages == 1
