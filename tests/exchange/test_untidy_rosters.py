"""Rosters as GMs keep them: several tables, totals, notes and shorthand."""

import io
import zipfile

import pytest
from openpyxl import Workbook

from mlt_desk.errors import BadInput

HEADER = "Name,Leader,Class,Level\n"
PAIR = HEADER + "Ash,,Fighter,3\nBo,ash,Fighter,1\n"
PCS = [["Name", "Player", "Class", "Level", "Money (gp)"], ["Ash", "Zoë", "Fighter", 3.0, 2]]
HENCHMEN = [["Level", "Name", "Money (sp)", "Leader", "Class"], [1, "Bo", 2, "ASH", "Fighter"]]


def company(game):
    return [
        (m.name, m.leader and game.leader(m).name, game.sheet(m.id).number("level"))
        for m in game.members
    ]


def workbook(adjust=lambda book: None, **sheets):
    book = Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    adjust(book)
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    "roster",
    [
        PAIR + "Party total,,,4\nAverage,,,2\n",
        PAIR + ",,,4\n",
        PAIR + ",,Totals,4\n",
        PAIR + "Note: Bo is owed a month\n* away until spring\n",
        PAIR + ",,,\nRemember to feed the mules,,,\n",
        HEADER + "PCs\nAsh,,Fighter,3rd\nHenchmen\n" + HEADER.upper() + "Bo,Ash,Fighter,1\n",
        "Name,Level\nAsh,3\n\nLevel,Leader,Class,Name\n1,Ash,Fighter,Bo\n",
        workbook(PCs=PCS, Henchmen=HENCHMEN, Prices=[["Name", "Qty", "Type"], ["Rope", 2, "Gear"]]),
        workbook(Now=[*PCS, [], *HENCHMEN], Old=PCS),
        workbook(All=[*PCS, [], *HENCHMEN, ["=SUM(A5:A5)"]]),
    ],
    ids=lambda roster: roster[-30:] if isinstance(roster, str) else "workbook",
)
def test_only_the_members_are_read_and_all_of_them(imported, roster):
    assert company(imported(roster, "acks")) == [("Ash", None, 3), ("Bo", "Ash", 1)]


def test_each_sheet_keeps_its_own_coin_and_is_named_in_a_fault(imported):
    game = imported(workbook(PCs=PCS, Henchmen=HENCHMEN), "acks")
    assert [member.money for member in game.members] == [200, 20]
    with pytest.raises(BadInput, match=r"Sheet “Men”, row 3, column A \(Level\): “abc”"):
        imported(workbook(PCs=PCS, Men=[*HENCHMEN, ["abc", "Cy"]]), "acks")


def test_a_merged_leader_leads_every_row_that_it_spans(imported):
    def adjust(book):
        book["All"].merge_cells("B3:B4")
        book["All"].merge_cells("C3:C4")
        book["All"]["D3"].number_format = "0%"

    rows = [["Name", "Leader", "Money", "Share"], ["Ash"], ["Bo", "Ash", 1, 0.15], ["Cy"], ["Di"]]
    ash, bo, cy, di = imported(workbook(adjust, All=rows), "acks").members
    assert (bo.leader, cy.leader, di.leader) == (ash.id, ash.id, None)
    assert (bo.money, cy.money, bo.share) == (100, 0, 15)


def test_a_formula_gives_its_saved_result(imported):
    source = zipfile.ZipFile(io.BytesIO(workbook(All=[["Name", "Level"], ["Ash", "=1+2"]])))
    with zipfile.ZipFile(file := io.BytesIO(), "w") as worked:
        for name in source.namelist():
            part = source.read(name).replace(b"<v />", b"<v></v>").replace(b"<v/>", b"<v></v>")
            worked.writestr(name, part.replace(b"<v></v>", b"<v>3</v>"))
    assert company(imported(file.getvalue())) == [("Ash", None, 3)]


def test_a_row_with_only_a_name_is_pointed_out(imported):
    game = imported(PAIR + "Cy\n")
    assert game.named("Cy").role == "pc"
    assert game.remarks == ["Row 4 (“Cy”) has only a name, and is taken for a PC."]


@pytest.mark.parametrize(
    ("cells", "role", "kind", "count"),
    [
        ("20 slingers,Ash,,", "hireling", "Slingers", 20),
        ("Rhodians,Ash,20 slingers,", "hireling", "Slingers", 20),
        ("Rhodians,Ash,Slinger,20 men", "hireling", "Slingers", 20),
        ("20 slingers,Ash,,17", "hireling", "Slingers", 17),
        ("Mules x3,Ash,-,?", "animal", "Mule", 3),
    ],
)
def test_a_unit_is_known_by_its_number_and_kind(imported, cells, role, kind, count):
    game = imported(f"Name,Leader,Class,Count\nAsh,,Fighter,\n{cells}\n")
    unit = game.members[1]
    assert (unit.role, game.sheet(unit.id).kind, unit.count) == (role, kind, count)


@pytest.mark.parametrize("written", ["X (3)", "X (x3)", "X x3", "X-3", "X:3", "X rank 3"])
def test_a_rank_may_be_written_in_many_ways(imported, written):
    game = imported(f"Name,Class,Skills\nAsh,Scholar,{written.replace('X', 'Swim')}\n", "tartary")
    assert game.sheet(game.members[0].id).number("skill_swim") == 3
    game = imported(f"Name,Class,Skills\nAsh,Fighter,{written.replace('X', 'Healing')}\n")
    assert "Healing 3" in game.ruleset.write_row(game.members[0])["Proficiencies"]


def test_what_a_unit_cannot_have_is_kept_in_the_gms_notes(imported):
    game = imported("Name,Leader,Class,Level,Wage\nAsh,,Fighter,3,\nBo,Ash,Slingers,2,9\n")
    assert game.named("Bo").gm_notes == "Wage: 9\nLevel: 2"
    assert (
        game.remarks[0] == "“Wage” is worked out from the rules, so it is kept in the GM’s notes."
    )
    assert game.remarks[1].startswith("Row 3, column D (Level)")


def test_each_games_own_shorthand(imported):
    camels = imported("Name,Leader\nAsh,\n3 camels,Ash\n", "tartary").members[1]
    assert (camels.role, camels.count) == ("animal", 3)
    assert imported("Name,Alignment\nAsh,N\n", "acks").members[0].choices.alignment == "neutral"
    game = imported("Name,Equipment\nAsh,2 knives; 12 .45 cartridges\n", "dreadful")
    knives, box = game.members[0].items
    assert (knives.name, knives.quantity) == ("Knife", 2)
    assert box.quantity * game.ruleset.ware_of(box).bundle - box.used == 12


def test_a_score_may_show_its_modifier(imported):
    game = imported("Name,STR,DEX\nAsh,16 (+2),10 (0)\n")
    assert game.members[0].choices.scores == (16, None, None, 10, None, None)


def test_gear_in_shorthand(imported):
    cell = "two daggers, 10 foot pole, 1,200 arrows, 50 gp, Backpack (50 ft rope, Tinderbox)"
    (ash,) = imported(f'Name,Equipment\nAsh,"{cell}"\n', "acks").members
    assert [(item.name, item.quantity, item.container) for item in ash.items] == [
        ("Dagger", 2, None),
        ("Wooden pole", 1, None),
        ("Quiver with 20 arrows", 60, None),
        ("Backpack", 1, None),
        ("Rope", 1, "4"),
        ("Tinderbox", 1, "4"),
    ]
    assert ash.purse == {100: 50}


@pytest.mark.parametrize(
    ("roster", "ruleset", "cause"),
    [
        ("Name,Ash\nClass,Fighter\nLevel,1\nSTR,9\n", "mlt", "a column for each member"),
        ("Name,Class,Count\nAsh,20 slingers,5\n", "mlt", r"Row 2, column C \(Count\)"),
        ("Name,Skills\nAsh,Swim 2; Swim 3\n", "tartary", "Swim is there twice"),
        ("Name,Equipment\nAsh," + "a;" * 10_001, "mlt", "more than 10,000 entries"),
        ("Name\n" + "A" * 20_001, "mlt", r"Row 2, column A \(Name\): it can have at most 200"),
        ("Name,Level\nAsh" + "," * 1_100_000, "mlt", "more than 500 columns"),
        ("Name\nAsh" + "\n" * 1_100_000, "mlt", "more than 1,048,576 rows"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_ambiguous_or_enormous_is_refused(imported, roster, ruleset, cause):
    with pytest.raises(BadInput, match=cause):
        imported(roster, ruleset)
