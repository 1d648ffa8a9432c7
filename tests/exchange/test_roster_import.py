import csv
import io
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from mlt_desk.cli.show import as_json
from mlt_desk.errors import BadInput, DeskError

ABILITIES = ["STR", "INT", "WIS", "DEX", "CON", "CHA"]
BOWMEN = [
    ["Name", "Leader", "Class", "Level", "Age", *ABILITIES, "Proficiencies", "Equipment", "Money"],
    ["Hanno", "", "Explorer", 5, 30, 12, 12, 10, 16, 13, 16, "Leadership", "Dagger", "2,100 dr"],
    [
        *("Talamenes", "Hanno", "Explorer", 3, 33, 16, 13, 10, 16, 16, 13),
        "Weapon Focus (bows); Tracking; Survival; Seafaring; Precise Shooting; Manual of Arms",
        "Quilted armour (good); Composite bow (good); Buckler; Short sword; Dagger",
        "95 dr",
    ],
    [
        *("Abraham", "Hanno", "Expert", 2, 26, 10, 16, 11, 13, 10, 10),
        "Healing 3; Alchemy 2; Wakefulness; Theology; Profession (scribe); "
        "Knowledge (philosophy); Knowledge (natural philosophy)",
        "Dagger (good)",
        "12 dr 3 ob",
    ],
]
FIGURES = (
    *("hp", "ac", "ac_missile", "attack_melee", "attack_missile"),
    *("save_fortitude", "save_reflex", "save_will", "initiative", "speed"),
)


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def as_workbook(*sheets):
    book = Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def values(game):
    return {m["name"]: (m["leader"], m["values"]) for m in as_json(game)["members"]}


def test_the_authors_henchmen_get_his_printed_figures(imported):
    game = imported(as_csv(BOWMEN), premise="leading")
    found = {name: [numbers[key] for key in FIGURES] for name, (_, numbers) in values(game).items()}
    assert found["Talamenes"] == [18, 5, 4, 7, 6, 11, 12, 15, 3, 120]
    assert found["Abraham"] == [9, 1, 1, 10, 9, 13, 12, 14, 1, 120]
    abraham = game.named("Abraham")
    assert (abraham.role, abraham.safe) == ("henchman", (12 * 6 + 3) * 8)
    assert not game.sheet(abraham.id).problems


def test_tartarys_sample_character(imported):
    roster = (
        "Name,Class,HP,Phy,Dex,Int,Per,Wis,Cha,Skills,Equipment\n"
        "Armağan,Scholar,5,-1,0,2,1,-2,0,Lie 2; Smuggle 3; Scholar 5,Cure-all (or so he says)\n"
    )
    game = imported(roster, "tartary")
    numbers = values(game)["Armağan"][1]
    expected = {"hp": 5, "phy": -1, "wis": -2, "skill_class": 5, "skill_smuggle": 3, "skill_lie": 2}
    assert {key: numbers[key] for key in expected} == expected
    assert [item.name for item in game.members[0].items] == ["Cure-all (or so he says)"]


def european():
    spellings = {"; ": ", ", "armour": "armor", "Short sword": "shortsword", "2,100": "2\xa0100"}
    spellings |= {"Healing 3": "healing III", "STR": "Strength", "Name": "NAME "}
    rows = [[*map(str, row), port] for row, port in zip(BOWMEN, PORTS, strict=True)]
    for old, new in spellings.items():
        rows = [[cell.replace(old, new) for cell in row] for row in rows]
    blank = [""] * len(rows[0])
    rows = [["Hanno’s bows – 300 BC", *blank[1:]], blank, *rows[:2], blank, *rows[2:]]
    return as_csv(rows, delimiter=";").encode("cp1252")


PORTS = ("Port", "Tyr", "Crète", "Égypte")
AS_PEOPLE_SAVE_THEM = {
    "european": european(),
    "pasted": as_csv(BOWMEN, delimiter="\t"),
    "utf-16": as_csv(BOWMEN, delimiter="\t").encode("utf-16"),
    "marked": "\ufeffsep=|\n" + as_csv(BOWMEN, delimiter="|", quoting=csv.QUOTE_ALL),
    "old mac": as_csv(BOWMEN, lineterminator="\r"),
    "spaces": as_csv([["", *(f" {cell}\xa0" for cell in row), ""] for row in BOWMEN]),
    "leader last": as_csv([BOWMEN[0], *reversed(BOWMEN[1:])]),
    "columns reversed": as_csv([row[::-1] for row in BOWMEN]),
    "header again, and totals": as_csv(
        [*BOWMEN[:2], BOWMEN[0], *BOWMEN[2:], ["Total", "", "", 10]]
    ),
    "workbook": as_workbook([["Read me first"]], [["Bowmen"], [], *([None, *r] for r in BOWMEN)]),
}


@pytest.mark.parametrize("form", AS_PEOPLE_SAVE_THEM)
def test_a_file_as_people_save_it_gives_the_clean_files_result(imported, form):
    assert values(imported(AS_PEOPLE_SAVE_THEM[form])) == values(imported(as_csv(BOWMEN)))


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Rege 👨‍🔧 ✅", "utf-8"), ("Zoë", "cp1252"), ("Ярослав Мудрый", "cp1251"), ("李", "utf-16")],
)
def test_names_keep_their_letters(imported, name, encoding):
    assert imported(f"Name,Level\n{name},1\n".encode(encoding)).members[0].name == name


def test_an_unknown_column_is_kept_in_the_gms_notes(imported):
    game = imported(european())
    assert (game.named("Talamenes").gm_notes, game.named("Talamenes").notes) == ("Port: Crète", "")
    remarks = imported("Name,Levle,Equipment\nAsh,3,Dager\n").remarks
    assert "Did you mean “Level”?" in remarks[0]
    assert "Row 2, column C (Equipment)" in remarks[1]
    assert "Did you mean “Dagger”?" in remarks[1]


def chain(length):
    return "Name,Leader\nM0,\n" + "".join(f"M{n},M{n - 1}\n" for n in range(1, length))


@pytest.mark.parametrize(
    ("roster", "cause"),
    [
        ("Title\n\nName,STR\nAsh,9\nBo,abc\n", r"Row 5, column B \(STR\): “abc”"),
        ("Name,Leader\nAsh,Bo\nBo,Ash\n", r"Row 2, column B \(Leader\).*circle"),
        ("Name,Leader\nAsh,\nAsh,\nBo,ash\n", "Row 4.*2 members are called"),
        ("Name,Leader\nHanno,\nBo,Hano\n", "Did you mean “Hanno”"),
        ("Name,Money\nAsh,1.250\n", "ambiguous"),
        ("Name,Money\nAsh,1,250 dr\n", "Row 2: it has more cells than the header"),
        ("Name,Level\n,3\n", r"Row 2, column A \(Name\)"),
        ("Name,Role\nAsh,Scout\n", "“Scout” is not a role"),
        ("Name,STR,STR\nAsh,9,12\n", "gives it too"),
        ("Name,Equipment\nAsh,Sack (in Backpack); Backpack (in Sack)\n", "inside itself"),
        ('Name,Notes\nAsh,"tall\nBo,"short"\n', "Row 2 has a quotation mark"),
        ("Who,Level\nAsh,3\n", "column called Name"),
        ("Name\n", "no members"),
        ("", "empty"),
        (b"PK\x03\x04 cut short", "damaged"),
        (chain(22), "20 deep"),
        ("Name\n" + "Ash\n" * 5001, "at most 5,000"),
        (as_workbook([["Name", "Level"], ["Ash", "=1+2"]]), r"\(Level\): “=1\+2”"),
    ],
    ids=lambda value: "" if len(value) > 45 or isinstance(value, bytes) else None,
)
def test_what_cannot_be_read_is_refused_with_its_place(imported, roster, cause):
    with pytest.raises(BadInput, match=cause):
        imported(roster)


def test_a_workbook_past_the_limit_unpacked_is_refused(imported):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(50_000_001), compresslevel=1)
    with pytest.raises(BadInput, match=r"Unpacked.*50 MB"):
        imported(file.getvalue())


def test_rows_join_an_open_party_under_its_leaders(imported):
    game = imported("Name,Leader,Money (ob)\nBo,hanno,7\n", into=imported(as_csv(BOWMEN)))
    bo = game.named("Bo")
    assert (len(game.members), game.leader(bo).name, bo.money) == (4, "Hanno", 7 * 8)
    assert sum(line.money for line in game.party.ledger if line.account == bo.id) == bo.money


def gear(imported, cell, ruleset="mlt"):
    game = imported(as_csv([["Name", "Equipment"], ["Ash", cell]]), ruleset)
    return game, game.members[0].items


def test_the_first_armour_and_weapon_are_ready_unless_placed(imported):
    cell = "Sword (stored); 2 Daggers; Spear; Torches x12 (in backpack); Backpack; Quilted armor"
    game, items = gear(imported, cell)
    assert [(item.ware, item.quantity, item.place) for item in items] == [
        ("sword", 1, "stored"),
        ("dagger", 2, "hand"),
        ("spear", 1, "carried"),
        ("torches", 2, "carried"),
        ("backpack", 1, "carried"),
        ("quilted", 1, "worn"),
    ]
    assert items[3].container == items[4].id
    assert game.members[0].money == 0


@pytest.mark.parametrize("cell", ["Quiver with 20 arrows", "20 arrows", "Arrows (20)"])
def test_twenty_arrows_are_one_item_of_a_sixth_of_a_stone(imported, cell):
    game, (quiver,) = gear(imported, cell, "acks")
    assert (quiver.ware, quiver.quantity, quiver.used) == ("arrows", 1, 0)
    assert values(game)["Ash"][1]["load"] == 1 / 6


def test_32_small_items_are_over_the_first_limit(imported):
    numbers = values(gear(imported, "32 Odd trinket", "acks")[0])["Ash"][1]
    assert (numbers["load"], numbers["speed"]) == (16 / 3, 90)


def test_unknown_names_and_words_are_kept(imported):
    _, items = gear(imported, '6" nail, 8" nail, 77 ft silk cord, Dagger (his father’s)')
    assert [item.name for item in items] == ['6" nail', '8" nail', "77 ft silk cord", "Dagger"]
    assert items[-1].note == "his father’s"


JUNK = st.text(',;"()#x-.0179 \n\tAé\0', max_size=12) | st.sampled_from(["9" * 5000, "Hanno", "pc"])


@pytest.mark.parametrize("ruleset", ["mlt", "acks", "tartary", "dreadful"])
@settings(max_examples=40)
@given(st.data())
def test_a_mutated_roster_gives_a_party_or_a_clear_error(imported, ruleset, data):
    from mlt_desk.exchange.roster_out import roster_rows

    game = imported("Name\nHanno\nAsh\n", ruleset)
    rows = roster_rows(game, game.members)
    for _ in range(data.draw(st.integers(1, 3))):
        row = data.draw(st.sampled_from(rows))
        row[data.draw(st.integers(0, len(row) - 1))] = data.draw(JUNK)
    text = as_csv(rows)
    cut = data.draw(st.integers(0, len(text)))
    try:
        game = imported(text[:cut] + data.draw(JUNK | st.just("")) + text[cut:], ruleset)
    except DeskError as fault:
        assert str(fault).endswith((".", "?"))  # noqa: PT017
    else:
        assert as_json(game)["members"]
