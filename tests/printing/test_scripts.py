"""Names and notes in other scripts."""

import subprocess
import sys
import unicodedata
from io import BytesIO

import pdfplumber
import pypdfium2
import pytest

from mlt_desk.printing import PrintJob, render
from mlt_desk.printing.typeset import Style, wrap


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


def drawn(watch, change, notes):
    """The characters of the notes, each with its place."""
    plain = printed_with(watch, change, notes="#")
    start = left_to_right(plain).index("#")
    after = len(left_to_right(plain)) - start - 1
    with pdfplumber.open(BytesIO(printed_with(watch, change, notes=notes).pdf)) as document:
        return document.pages[0].chars[start:-after]


def test_brackets_in_right_to_left_text_face_what_they_hold(watch, change):
    shown = left_to_right(printed_with(watch, change, notes="King: דוד (המלך) [12]"))
    assert "King: [12] (ךלמה) דוד" in shown


@pytest.mark.parametrize(
    ("text", "letter", "mark"),
    [
        ("דבָר", "ב", "\N{HEBREW POINT QAMATS}"),
        ("ودَر", "د", "\N{ARABIC FATHA}"),
        ("Kr̥sna", "r", "\N{COMBINING RING BELOW}"),
        ("va̯us", "a", "\N{COMBINING INVERTED BREVE BELOW}"),
    ],
)
def test_a_mark_is_drawn_on_its_own_letter(watch, change, text, letter, mark):
    document = pypdfium2.PdfDocument(printed_with(watch, change, notes=text).pdf)
    page = document[0].get_textpage()
    ink = [(page.get_text_range(i, 1), page.get_charbox(i)) for i in range(page.count_chars())]
    ((left, bottom, right, _),) = [box for char, box in ink if char == mark]
    on_its_line = [(char, box) for char, box in ink if char in text and abs(box[1] - bottom) < 8]
    under = [char for char, box in on_its_line if box[0] <= (left + right) / 2 <= box[2]]
    assert sorted(under) == sorted([letter, mark])


def test_an_accent_on_an_accent_stands_above_it(watch, change):
    *_, lower, upper = drawn(watch, change, "q\N{COMBINING MACRON}\N{COMBINING ACUTE ACCENT}")
    assert upper["text"] == "\N{COMBINING ACUTE ACCENT}"
    assert upper["top"] < lower["top"] - 0.5


def test_letters_with_no_joined_form_in_unicode_join_and_can_be_searched(watch, change):
    joined, apart = drawn(watch, change, "ښک"), drawn(watch, change, "ښ\u200cک")
    assert joined[-1]["text"] == apart[-1]["text"] == "ښ"
    assert joined[-1]["width"] < apart[-1]["width"] - 1


@pytest.mark.parametrize("text", ["بِسْمِ" * 40, "שָׁלוֹם (דוד) " * 20, "Kr̥ṣṇa" * 30])
def test_shaped_lines_fit_their_width_and_keep_marks_with_their_letters(text):
    style = Style("sans", 9)
    lines = [line.lstrip("\u200f") for line in wrap(text, style, 100)]
    assert len(lines) > 3
    assert all(style.width(line) <= 100.1 for line in lines)
    assert not any(unicodedata.combining(line[0]) for line in lines if line)


def test_the_shaper_is_loaded_only_for_text_that_needs_it():
    script = """if True:
        import sys
        from mlt_desk.printing import PrintJob, render
        from mlt_desk.rules.creation import generate_party
        for name in ("Ζωπύρα’s", "\\u05d3\\u05d5\\u05d3"):
            render(generate_party("lantern", pcs=1, name=name, seed=1), PrintJob())
            print("uharfbuzz" in sys.modules)
    """
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert ran.stdout.split() == ["False", "True"], ran.stderr


def test_a_character_that_no_font_has_is_a_box_and_is_reported(watch, change):
    printed = printed_with(watch, change, notes="one\U00013000two\x07three א\u05ff")
    assert "one□two□three" in left_to_right(printed)
    assert printed.missing == "\x07\u05ff\U00013000"
    assert "U+13000" in printed.warning


def test_an_english_heading_keeps_its_order_after_a_hebrew_name(watch, change):
    printed = render(change(watch, "ada", name="שרה"), PrintJob(("bo",)))
    assert "הרש’s retinue" in left_to_right(printed)
