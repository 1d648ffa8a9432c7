"""Names and notes in other scripts."""

import unicodedata
from io import BytesIO

import pdfplumber
import pytest

from mlt_desk.printing import PrintJob, render


def printed_with(watch, change, **changes):
    return render(change(watch, "di", **changes), PrintJob(("di",)))


def left_to_right(printed):
    with pdfplumber.open(BytesIO(printed.pdf)) as document:
        return "".join(char["text"] for char in document.pages[0].chars)


@pytest.mark.parametrize(
    "text", ["Łucja Żółć", "Armağan", "Ζωπύρα ᾠδή", "Ярослав", "関羽 さくら", "김민준", "“−2” ⚔ 😀"]
)
def test_a_name_and_a_note_come_out_as_typed(watch, change, text):
    printed = printed_with(watch, change, name=text, notes=text)
    assert left_to_right(printed).count(text) == 3  # The heading, the note and the footer.
    assert printed.missing == ""


def test_hebrew_runs_from_right_to_left_with_its_brackets_and_numbers(watch, change):
    assert "(12) דוד םולש" in left_to_right(printed_with(watch, change, notes="שלום דוד (12)"))


def test_arabic_letters_join(watch, change):
    shown = left_to_right(printed_with(watch, change, notes="حسن"))
    forms = [unicodedata.name(char) for char in shown if "ARABIC" in unicodedata.name(char)]
    assert forms == [
        "ARABIC LETTER NOON FINAL FORM",
        "ARABIC LETTER SEEN MEDIAL FORM",
        "ARABIC LETTER HAH INITIAL FORM",
    ]


def test_a_character_that_no_font_has_is_a_box_and_is_reported(watch, change):
    printed = printed_with(watch, change, notes="one\U00013000two\x07three א\u05ff")
    assert "one□two□three" in left_to_right(printed)
    assert printed.missing == "\x07\u05ff\U00013000"
    assert "U+13000" in printed.warning


def test_an_english_heading_keeps_its_order_after_a_hebrew_name(watch, change):
    printed = render(change(watch, "ada", name="שרה"), PrintJob(("bo",)))
    assert "הרש’s retinue" in left_to_right(printed)
