import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlt_desk.rules import CellError, Entry, RosterRow


def entries(text):
    return RosterRow({"List": text}).entries("List")


def test_a_list_has_ranks_and_details_however_it_is_separated():
    assert entries(
        "Healing 3; alchemy II, Knowledge (law, custom) 2;; Stealth +4; Craft 2 (pots)"
    ) == [
        Entry("Healing", "", 3),
        Entry("alchemy", "", 2),
        Entry("Knowledge", "law, custom", 2),
        Entry("Stealth", "", 4),
        Entry("Craft", "pots", 2),
    ]


@given(st.text('ab ;,()"3I', min_size=1).map(str.strip).filter(bool), st.none() | st.integers(0, 9))
def test_any_name_comes_back_from_a_list(name, rank):
    entry = Entry(name, "", rank)
    assert entries(f"{entry.text}; {entry.text}") == [entry, entry]


@pytest.mark.parametrize(
    ("text", "number"), [("12", 12), (" −2 ", -2), ("1,200", 1200), ("9.0", 9)]
)
def test_a_number_is_read_as_spreadsheets_write_it(text, number):
    assert RosterRow({"N": text}).number("N", -5, 5000) == number


@pytest.mark.parametrize("text", ["abc", "1.5", "99"])
def test_a_bad_number_names_its_column(text):
    with pytest.raises(CellError) as error:
        RosterRow({"STR": text}).number("STR", 3, 18)
    assert error.value.header == "STR"
