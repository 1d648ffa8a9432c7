import pytest

from mlt_desk.party import TablePatch
from mlt_desk.rules import BadInput, Row, Rulebook, TableSpec


class Armour(Row):
    ac: int


ARMOUR = TableSpec("armour", Armour)
BOOK = """
origin = "book"
[rows]
leather = { name = "Leather armour", ac = 2 }
plate = { name = "Plate", ac = 6 }
"""
HACK = """
origin = "notes"
remove = ["plate"]
[rows]
leather = { ac = 3 }
linen = { name = "Linen", ac = 3, origins = { name = "default" } }
"""


@pytest.fixture
def armour(tmp_path):
    folders = [tmp_path / "book", tmp_path / "hack"]
    for folder, text in zip(folders, (BOOK, HACK), strict=True):
        folder.mkdir()
        (folder / "armour.toml").write_text(text)

    def load(spec=ARMOUR, **patch):
        return Rulebook([spec], folders, {"armour": TablePatch(**patch)})[spec]

    return load


def test_an_overlay_patches_adds_and_removes_each_with_its_origin(armour):
    table = armour()
    assert {key: row.ac for key, row in table.items()} == {"leather": 3, "linen": 3}
    assert [table.origin("leather", field) for field in ("name", "ac")] == ["book", "notes"]
    assert [table.origin("linen", field) for field in ("name", "ac")] == ["default", "notes"]


def test_a_house_rule_cannot_pass_as_the_book(armour):
    table = armour(rows={"leather": {"ac": 1, "origin": "book"}})
    assert table.part("leather", "ac", "Leather", 1).origin == "house"


def test_a_row_is_found_however_it_is_spelt(armour):
    assert armour().find("LEATHER  armor").id == "leather"


def test_a_faulty_house_rule_names_its_key(armour):
    with pytest.raises(BadInput, match=r"armour\.rows\.leather\.ac: should be a valid integer"):
        armour(rows={"leather": {"ac": "thick"}})


def test_a_fixed_table_keeps_its_rows(armour):
    with pytest.raises(BadInput, match="cannot gain or lose rows"):
        armour(TableSpec("armour", Armour, fixed=True), remove=["leather"])
