"""A fillable PDF that another program has filled in comes back."""

import shutil
import subprocess
from io import BytesIO
from xml.sax.saxutils import escape, quoteattr

import pytest
from pypdf import PdfReader, PdfWriter

from mlt_desk.exchange.returned import open_returned
from mlt_desk.handouts.files import review
from mlt_desk.printing import PrintJob, render
from mlt_desk.rules import Game, generate_party
from tests.harness import Company

GAMES = ("mlt", "acks", "tartary", "dreadful", "lantern")
FINGER = 7 / 25.4 * 72
ARROWS, TICKS = "Kleon: ammunition (arrows)", "Kleon: arrows, one used"


def printed(company, layout="packets"):
    return render(company.game.party, PrintJob(layout=layout, fillable=True)).pdf


def values_for(pdf, typed):
    """By field name. What is typed is by tooltip, and a number there ticks so many boxes."""
    fields, values = PdfReader(BytesIO(pdf)).get_fields(), {}
    for tooltip, value in typed.items():
        names = [name for name, field in fields.items() if field["/TU"] == tooltip]
        assert names, tooltip
        ticks = isinstance(value, int)
        values |= dict.fromkeys(names[:value], "/Yes") if ticks else {names[0]: value}
    return values


def by_pypdf(pdf, typed, path, incremental=False):
    writer = PdfWriter(BytesIO(pdf), incremental=True) if incremental else PdfWriter(BytesIO(pdf))
    writer.update_page_form_field_values(None, values_for(pdf, typed))
    writer.write(path)


def by_pypdf_appending(pdf, typed, path):
    by_pypdf(pdf, typed, path, incremental=True)


def by_pdftk(pdf, typed, path):
    if not shutil.which("pdftk"):
        pytest.skip("pdftk is not installed")
    fields = "".join(
        f"<field name={quoteattr(name)}><value>{escape(value.removeprefix('/'))}</value></field>"
        for name, value in values_for(pdf, typed).items()
    )
    form = path.with_suffix(".xfdf")
    form.write_text(f'<?xml version="1.0"?><xfdf><fields>{fields}</fields></xfdf>', "utf-8")
    subprocess.run(["pdftk", "-", "fill_form", form, "output", path], input=pdf, check=True)


@pytest.fixture
def company():
    company = Company().add("Kleon", level=3, items="sword rope arrows iron_rations*2", HP=20)
    company.do("record", purse="100 dr")
    return company


@pytest.fixture
def back(company, tmp_path):
    """Fills in the PDF that was printed as the test began, and reviews it."""
    pdf, path = printed(company), tmp_path / "back.pdf"

    def reviewed(typed, fill=by_pypdf):
        fill(pdf, typed, path)
        return review(company.game, [open_returned(path)])

    return reviewed


def take(company, found, keys=None):
    company.game = Game(found.merged(keys).party)


@pytest.mark.parametrize("fill", [by_pypdf, by_pypdf_appending, by_pdftk])
def test_every_box_comes_back_once(company, back, fill):
    typed = {
        "Kleon: hit points": "12",
        TICKS: 3,
        "Kleon: rations": "-4",
        "Kleon: purse": "+30",
        "Kleon: notes and finds": "Owes Zoë a cloak\n+ silver cup 40 dr; - rope",
    }
    found = back(typed, fill)
    assert [each.what for each in found.changes if each.key not in found.ticked] == [
        "Found: silver cup 40 dr"
    ]
    take(company, found, found.everything)
    assert (company.value("hp_now"), company.left("arrows")) == (12, 17)
    assert (company.money("Kleon"), company.left("iron_rations")) == (["130 dr"], 10)
    assert company["Kleon"].notes == "Owes Zoë a cloak"
    assert company.gear().keys() == {"sword", "arrows", "iron_rations", "Silver cup"}
    assert back(typed, fill).changes == []


def test_a_box_is_a_reading_and_is_never_added_to_what_the_gm_entered(company, back):
    company.do("record", ammunition="-3", hp="7")
    found = back({ARROWS: "-3", "Kleon: hit points": "15"})
    assert [(each.what, each.verdict) for each in found.changes] == [("Hit points", "conflict")]
    take(company, found, found.everything)
    assert (company.left("arrows"), company.value("hp_now")) == (17, 15)


def test_what_cannot_be_read_is_listed(company, back):
    (change,) = back({"Kleon: hit points": "nearly dead"}).changes
    assert not change.possible
    assert "nearly dead" in change.reason


def test_an_untouched_pdf_changes_nothing(company, back):
    assert back({}).merged().party is company.game.party


@pytest.mark.parametrize("layout", ["packets", "cards"])
@pytest.mark.parametrize("game", GAMES)
def test_each_box_names_its_member_and_each_tick_fits_a_finger(game, layout):
    company = Company(party=generate_party(game, pcs=2, seed=3))
    pages = PdfReader(BytesIO(printed(company, layout))).pages
    boxes = [each.get_object() for page in pages for each in page.annotations or ()]
    tooltips = {box["/TU"] for box in boxes}
    names = {member.name for member in company.game.members}
    assert {tooltip.partition(": ")[0] for tooltip in tooltips} <= names
    for name in {tooltip.partition(": ")[0] for tooltip in tooltips}:
        assert f"{name}: notes and finds" in tooltips
        assert {f"{name}: hit points", f"{name}: head count"} & tooltips
    for left, low, right, high in (box["/Rect"] for box in boxes if box["/FT"] == "/Btn"):
        assert min(right - left, high - low) >= FINGER


@pytest.mark.parametrize("game", GAMES)
def test_hit_points_come_back_in_every_game(game, tmp_path):
    company = Company(party=generate_party(game, pcs=1, seed=4))
    by_pypdf(printed(company), {f"{company[None].name}: hit points": "1"}, tmp_path / "a.pdf")
    take(company, review(company.game, [open_returned(tmp_path / "a.pdf")]))
    assert company.value("hp_now") == 1


def test_the_boxes_of_one_who_was_struck_off_are_listed(company, back):
    company.do("strike-off", "Kleon")
    changes = back({"Kleon: hit points": "7"})
    (box,) = (each for each in changes.changes if each.what == "Hit points")
    assert (box.theirs[0], box.possible) == ("7", False)
    assert not changes.ticked
