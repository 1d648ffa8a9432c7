"""Who is printed, on what, and what the PDF carries besides its pages."""

from datetime import date
from io import BytesIO

import pytest
from pypdf import PdfReader

from mlt_desk.errors import Refusal
from mlt_desk.printing import PrintJob, locale_paper, render, render_each, safe_file_name
from mlt_desk.rules import Game, generate_party
from mlt_desk.storage import party_from_bytes


def reader(printed):
    return PdfReader(BytesIO(printed.pdf), strict=True)


def attached(printed):
    ((data,),) = reader(printed).attachments.values()
    return party_from_bytes(data)


def test_a_packet_is_the_sheet_then_the_retinue(watch, read):
    printed = render(watch, PrintJob(dated=date(2027, 3, 9)))
    pages = read(printed).pages
    assert printed.first_pages == {"ada": 0, "bo": 1, "cy": 1, "di": 2}
    assert "Ada’s retinue" in pages[1]
    assert "Leader: Bo" in pages[1]
    assert "The Watch · Ada" in pages[1]
    assert "9 March 2027 · page 2 of 2" in pages[1]
    assert "page 1 of 1" in pages[2]


@pytest.mark.parametrize(
    ("job", "expected"),
    [
        (PrintJob(("ada",)), ["ada", "bo", "cy"]),
        (PrintJob(("ada",), retinues=False), ["ada"]),
        (PrintJob(("cy",)), ["cy"]),
        (PrintJob(("di", "ada"), "sheets"), ["ada", "di"]),
        (PrintJob(layout="cards"), ["bo", "cy"]),
    ],
)
def test_the_pdf_carries_just_those_printed_in_it(watch, job, expected):
    printed = render(watch, job)
    assert list(printed.first_pages) == expected
    assert [member.id for member in attached(printed).members] == expected


def test_the_attachment_gives_back_the_same_numbers(generated):
    party = generated("mlt")
    before, after = Game(party), Game(attached(render(party, PrintJob())))
    for member in before.members:
        for key in ("hp", "ac", "money", "load"):
            assert after.sheet(member.id).number(key) == before.sheet(member.id).number(key)


def test_a_follower_printed_alone_has_the_same_page_as_in_the_packet(generated):
    party = generated("mlt")
    follower = next(member for member in party.members if member.role == "henchman")
    alone = render(party, PrintJob((follower.id,)))
    assert alone.digests[follower.id] == render(party, PrintJob()).digests[follower.id]


@pytest.mark.parametrize("seed", range(6))
def test_three_henchmen_share_a_page(seed):
    party = generate_party("mlt", pcs=4, seed=seed)
    leader = party.members[0]
    henchmen = [m for m in party.members if m.role == "henchman"][:3]
    members = (leader.evolve(aboard=None), *(m.evolve(leader=leader.id) for m in henchmen))
    printed = render(party.evolve(members=members), PrintJob(tuple(m.id for m in henchmen)))
    assert (len(printed.first_pages), printed.pages) == (3, 1)


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_paper(watch, read, paper, size):
    assert set(read(render(watch, PrintJob(paper=paper))).sizes) == {size}


@pytest.mark.parametrize(("name", "paper"), [("en_US.UTF-8", "letter"), ("en_GB.UTF-8", "a4")])
def test_the_locale_picks_the_paper(monkeypatch, name, paper):
    monkeypatch.setenv("LC_ALL", name)
    assert locale_paper() == paper


def test_double_sided_starts_each_on_a_new_leaf_and_rules_the_back(watch, read):
    printed = render(watch, PrintJob(layout="sheets", double_sided=True))
    assert list(printed.first_pages.values()) == [0, 2, 4, 6]
    assert "Notes" in read(printed).pages[1]


def test_the_reference_has_what_the_packet_has(generated, read):
    party = generated("mlt")
    pc = party.members[0]
    last = read(render(party, PrintJob((pc.id,), "sheets", reference=True))).pages[-1]
    names = [name for name, _ in Game(party).page(pc.id).reference]
    assert names
    assert all("".join(name.split()) in "".join(last.split()) for name in names)


def test_only_what_changed(watch, change):
    job = PrintJob(only_changed=True)
    party = render(watch, job).recorded_in(watch)
    with pytest.raises(Refusal, match="Nothing has changed"):
        render(change(party, "bo", gm_notes="A spy."), job)
    assert list(render(change(party, "cy", damage=1), job).first_pages) == ["cy"]


def test_only_members_wholly_on_the_pages_sent_count_as_printed(watch, change):
    printed = render(change(watch, "ada", notes="Owls.\n" * 80), PrintJob())
    assert printed.pages_of == {"ada": [0, 1], "bo": [2], "cy": [2], "di": [3]}
    assert list(printed.limited_to([0, 2]).recorded_in(watch).printed) == ["bo", "cy"]


def test_a_card_that_runs_on_is_on_each_of_its_pages(watch, change):
    printed = render(change(watch, "bo", notes="Owls.\n" * 110), PrintJob(layout="cards"))
    assert printed.pages_of == {"bo": [0, 1], "cy": [1]}


def test_the_overview_counts_a_unit_as_its_men(watch, change, read):
    party = change(watch, "cy", count=48)
    assert "2 PCs · 49 followers" in read(render(party, PrintJob(layout="gm"))).text


def test_a_pdf_too_large_to_open_again_is_not_made(watch, monkeypatch):
    monkeypatch.setattr("mlt_desk.printing.renderer.MOST_FILE_BYTES", 1000)
    with pytest.raises(Refusal, match="too large"):
        render(watch, PrintJob())


def test_a_pdf_is_dated_and_its_id_follows_its_pages(watch, change):
    job = PrintJob(dated=date(2027, 3, 9))
    one, other = (reader(render(each, job)) for each in (watch, change(watch, "di", damage=1)))
    assert one.metadata.creation_date.date() == job.dated
    assert one.trailer["/ID"] != other.trailer["/ID"]


def test_no_one_to_print_is_refused(watch):
    with pytest.raises(Refusal, match="no one to print"):
        render(watch.evolve(members=()), PrintJob())


def test_a_pdf_for_each_player(watch, change):
    files = render_each(change(change(watch, "ada", name="a/b"), "di", name="A:B"), PrintJob())
    assert {name: list(each.first_pages) for name, each in files.items()} == {
        "a b.pdf": ["ada", "bo", "cy"],
        "A B 2.pdf": ["di"],
    }
    both = change(change(watch, "ada", player="Sam"), "di", player="Sam")
    assert list(render_each(both, PrintJob())) == ["Sam.pdf"]


@pytest.mark.parametrize(
    ("name", "safe"),
    [
        ("../../x", "x"),
        ("CON", "_CON"),
        ("?", "Unnamed"),
        ("Żółć.\n", "Żółć"),
        ("龍" * 99, "龍" * 50),
    ],
)
def test_safe_file_names(name, safe):
    assert safe_file_name(name) == safe


def test_title_language_and_bookmarks(watch):
    document = reader(render(watch, PrintJob()))
    ada, retinue, di = document.outline
    assert (document.metadata.title, document.root_object["/Lang"]) == ("The Watch", "en-GB")
    assert [mark.title for mark in (ada, *retinue, di)] == ["Ada", "Bo", "Cy", "Di"]
    assert document.get_destination_page_number(di) == 2


def test_every_font_is_embedded(watch):
    for font in reader(render(watch, PrintJob())).pages[0]["/Resources"]["/Font"].values():
        assert "/FontFile2" in font.get_object()["/FontDescriptor"]


def test_fillable_hit_points_ammunition_and_coins(generated, change):
    party = generated("mlt")
    ruleset, pc = Game(party).ruleset, party.members[0]
    ammunition = next(ware for ware in ruleset.shop.wares.values() if ware.kind == "ammunition")
    item = ruleset.new_item(ammunition.id).evolve(id="1", note="Armağan’s")
    party, job = change(party, pc.id, items=(item,)), PrintJob((pc.id,), "sheets")
    assert not reader(render(party, job)).get_fields()
    fields = reader(render(party, job._replace(fillable=True))).get_fields().values()
    assert {f["/TU"] for f in fields if f["/FT"] == "/Tx"} >= {
        f"{pc.name}: hit points",
        f"{pc.name}: purse",
    }
    assert sum(f["/FT"] == "/Btn" for f in fields) >= ammunition.left_in(item)


def test_progress_counts_members_and_can_cancel(watch):
    steps = []

    def progress(done, total):
        steps.append((done, total))
        if done == 2:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        render(watch, PrintJob(), progress)
    assert steps == [(0, 4), (1, 4), (2, 4)]


@pytest.mark.parametrize("ruleset", ["mlt", "acks"])
def test_a_print_that_is_remembered_has_the_same_pages_as_one_that_is_not(generated, ruleset):
    party = generated(ruleset)
    assert any(member.role == "henchman" for member in party.members)
    remembered, forgotten = (render(party, PrintJob(to_record=each)) for each in (True, False))
    assert remembered.pdf == forgotten.pdf
