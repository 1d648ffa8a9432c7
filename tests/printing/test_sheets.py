"""What a player finds on a sheet, a retinue page and the page of reference."""

import re
from fractions import Fraction

import pytest

from mlt_desk.exchange.markdown import party_markdown
from mlt_desk.printing import PrintJob, render
from mlt_desk.rules import Combat, Group, Listing, cell_text, generate_party, weight_text
from mlt_desk.rules.creation import new_party
from tests.harness import Company

GAMES = ("mlt", "acks", "tartary", "dreadful")
PAGES_IN_0_1_0 = {"mlt": 45, "acks": 29, "tartary": 17, "dreadful": 25}
"""Of the packets of three parties of five, from seeds 1 to 3, on either paper."""


def packets(company, read, **options):
    return read(render(company.game.party, PrintJob(paper="letter", **options)))


def titled(bands, title):
    blocks = (block for row in bands for column in row.columns for block in column)
    return next(b for b in blocks if isinstance(b, Listing | Group) and b.title == title)


@pytest.mark.parametrize("ruleset", GAMES)
def test_packets_take_at_most_a_quarter_more_pages_than_they_did(ruleset):
    parties = [generate_party(ruleset, pcs=5, seed=seed) for seed in (1, 2, 3)]
    for paper in ("a4", "letter"):
        pages = sum(render(party, PrintJob(paper=paper, attach=False)).pages for party in parties)
        assert pages <= PAGES_IN_0_1_0[ruleset] * 1.25


def test_a_mule_is_a_line_on_its_leaders_sheet(read):
    company = Company().add("Kleon")
    company.mule("Sterros", "Kleon")
    printed = render(company.game.party, PrintJob())
    (page,) = read(printed).pages
    assert "Troops and baggage" in page
    assert page.count("Sterros") == 1
    assert set(printed.first_pages) == {"Kleon", "Sterros"}


@pytest.mark.parametrize("henchmen", range(1, 7))
def test_a_mule_never_has_a_page_to_itself(read, henchmen):
    company = Company().add("Kleon", level=5)
    for number in range(henchmen):
        company.add(f"Nikon {number}", "Kleon", items="spear javelin*3 iron_rations")
    company.mule("Sterros", "Kleon")
    (page,) = [page for page in packets(company, read).pages if "Troops and baggage" in page]
    assert "HIT POINTS" in page.partition("Troops and baggage")[0]


def test_a_long_note_under_a_mule_is_printed_whole(read):
    company = Company().add("Kleon").add("Nikon", "Kleon")
    company.mule("Sterros", "Kleon", notes=" ".join(f"day{n}." for n in range(2000)))
    reading = packets(company, read)
    assert all(f"day{n}." in reading.text for n in range(2000))
    reading.assert_sound()


def test_rations_and_javelins_have_boxes_in_full_and_in_brief():
    page = Company().add("Kleon", items="javelin*3 iron_rations").game.page("Kleon")
    assert [line.boxes for line in titled(page.bands, "Equipment").lines] == [3, 7]
    assert [line.boxes for line in titled(page.brief, "Equipment").lines][:2] == [0, 7]
    assert [line.boxes for line in titled(page.brief, "").lines if line.boxes] == [3]


def test_initiative_and_movement_have_tiles():
    page = Company().add("Kleon", DEX=16).game.page("Kleon")
    for bands in (page.bands, page.brief):
        tiles = {tile.label: cell_text(tile.value) for tile in titled(bands, "Pace").tiles}
        assert tiles == {"initiative": "+2", "a round": "40′", "cleave": "1"}


def test_a_high_priests_spells_for_the_day_are_on_page_1(read):
    reading = packets(Company("acks").add("Una", kind="Cleric", level=11), read)
    assert all(f"Level {level}:" in reading.pages[0] for level in range(1, 6))
    assert "Flame Strike" in reading.pages[0]
    reading.assert_sound()


@pytest.mark.parametrize("layout", ["packets", "sheets", "cards"])
def test_the_people_the_background_and_arrears_are_printed(read, layout):
    company = Company().add("Kleon", level=3)
    company.add("Dizas", "Kleon", background="Hums when afraid.", arrears=250 * 48)
    company.choose("Dizas", people="thracian")
    text = packets(company, read, layout=layout).text
    assert all(words in text for words in ("Hums when afraid.", "owed 250 dr", "Thracian"))


def test_a_blank_sheet_asks_for_level_age_prime_and_languages(read):
    for page in read(render(new_party("mlt"), PrintJob(layout="blank"))).pages:
        assert all(
            re.search(rf"{word}\s_", page) for word in ("Level", "Age", "Prime", "Languages")
        )


@pytest.mark.parametrize("ruleset", GAMES)
def test_the_trademark_notice_is_where_the_licence_asks_for_it(generated, read, ruleset):
    party = generated(ruleset, 1)
    for text in (*read(render(party, PrintJob())).pages, party_markdown(party)):
        noticed = "are trademarks" in text and "autarch.co" in text
        assert noticed == (ruleset in ("acks", "mlt"))


@pytest.mark.parametrize("ruleset", GAMES)
def test_a_band_of_foes_prints_soundly(read, ruleset):
    company = Company(party=generate_party(ruleset, pcs=1, seed=1))
    kinds = list(Combat.of(company.game).bestiary())[:4]
    company.do("add-foes", foes="; ".join(f"2 {kind.plural}" for kind in kinds))
    packets(company, read, layout="bands").assert_sound()


def test_weights_are_in_sixths_and_never_read_as_a_limit_that_they_pass():
    weights = (Fraction(788, 100), Fraction(23, 6), Fraction(5001, 1000), Fraction(1, 2), 5)
    assert [weight_text(each) for each in weights] == ["8", "3 5/6", "5 1/6", "1/2", "5"]
    company = Company("acks").add("Odo", items="sword", purse={100: 50})
    assert company.sheet().stats["load"].text == "1/3"


def test_the_reference_says_more_than_the_sheet(read):
    company = Company("acks").add("Mab", kind="Mage", Spells="Sleep", Proficiencies="Tracking")
    assert "Soft ground" not in packets(company, read).text
    words = " ".join(packets(company, read, reference=True).pages[-1].split())
    assert all(each in words for each in ("Range: 240′", "4d4 turns", "no save", "ground is +4"))


def test_the_fuller_text_is_not_read_for_a_plain_export(monkeypatch):
    company = Company("acks").add("Mab", kind="Mage", Spells="Sleep", Proficiencies="Tracking")
    rules, asked = type(company.game.ruleset.rules), []
    original = rules.__getitem__
    monkeypatch.setattr(
        rules, "__getitem__", lambda r, spec: asked.append(spec.id) or original(r, spec)
    )
    render(company.game.party, PrintJob())
    assert "spells" in asked
    assert not [table for table in asked if table.endswith("_in_full")]
