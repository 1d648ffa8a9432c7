import io
import zipfile
from datetime import datetime

import pytest
from openpyxl import Workbook
from openpyxl.comments import Comment

from mlt_desk.errors import BadInput
from mlt_desk.exchange.number_formats import shown_number
from mlt_desk.exchange.roster_out import roster_file


def workbook(rows, change=lambda sheet: None):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(file := io.BytesIO())
    return file.getvalue()


def with_xml(data, old, new):
    """As another program would have saved the sheet."""
    with (
        zipfile.ZipFile(io.BytesIO(data)) as source,
        zipfile.ZipFile(out := io.BytesIO(), "w") as to,
    ):
        assert any(old in source.read(name) for name in source.namelist())
        for name in source.namelist():
            to.writestr(name, source.read(name).replace(old, new))
    return out.getvalue()


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (1, "0%", "100%"),
        (0.155, "0.0%", "15.5%"),
        (2, '0 "talents"', "2 talents"),
        (2, 'General" dr"', "2 dr"),
        (333.33, "0", "333"),
        (2.5, "0", "3"),
        (1250.5, "[$£-809]#,##0.00", "£1,250.50"),
        (-2, "+0;\\−0;0", "−2"),
        (-2, "0", "-2"),
        (0, '_(* #,##0_);_(* (#,##0);_(* "-"_);_(@_)', "-"),
        (12_000, '0,"k"', "12k"),
        (0.1 + 0.2, "General", "0.3"),
        (0.5, "# ?/?", "0.5"),
    ],
)
def test_a_number_is_what_its_format_shows(value, number_format, shown):
    assert shown_number(value, number_format) == shown


def test_a_workbooks_cells_mean_what_they_show(imported):
    def change(sheet):
        for place, shown in (("B2", "0%"), ("C2", '0 "talents"'), ("D2", "0"), ("E2", "mm/dd")):
            sheet[place].number_format = shown
        sheet["A2"].comment = Comment("A spy", "GM")
        sheet.row_dimensions[3].hidden = sheet.column_dimensions["D"].hidden = True

    header = ["Name", "Share", "Money", "Purse", "HP", "Notes"]
    ash = ["Ash", 1, 2, 333.33, datetime(2020, 12, 20), "tall_x000D_\nthin"]
    game = imported(workbook([header, ash, ["Bo", None, 1]], change))
    member, sheet = game.members[0], game.sheet(game.members[0].id)
    assert (member.share, member.safe, member.in_purse) == (100, 2 * 6000 * 48, 333 * 48)
    assert (sheet.number("hp_now"), sheet.number("hp")) == (12, 20)
    assert (member.notes, member.gm_notes) == ("tall\nthin", "Comment on Name: A spy")
    assert [remark for remark in game.remarks if "hidden" in remark] == [
        "The column “Purse” is hidden, and was read.",
        "Row 3 (“Bo”) is hidden, and was read.",
    ]


def test_a_formula_is_its_result_and_never_a_name(imported):
    data = workbook([["Name", "Level", "Notes"], ['="A"&"sh"', 2, '=""']])
    with pytest.raises(BadInput, match=r"Row 2, column A \(Name\).*formula with no result"):
        imported(data)
    with pytest.raises(BadInput, match=r"\(Name\): “#REF!”"):
        imported(workbook([["Name", "Level"], ["#REF!", 2]]))
    data = with_xml(data, b'"sh"</f><v />', b'"sh"</f><v>Ash</v>')
    for place in (b"A2", b"C2"):
        data = with_xml(data, b'<c r="%s">' % place, b'<c r="%s" t="str">' % place)
    assert [(member.name, member.notes) for member in imported(data).members] == [("Ash", "")]


def test_text_that_looks_like_an_escape_comes_back(imported):
    game = imported("Name,Notes\n'=Ash,a_x0041_b\n")
    (again,) = imported(roster_file(game, ".xlsx")[0]).members
    assert (again.name, again.notes) == ("=Ash", "a_x0041_b")


def open_document(rows):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    table = f'<table:table table:name="Company">{rows}</table:table>'
    body = f"<office:body><office:spreadsheet>{table}</office:spreadsheet></office:body>"
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(
            "content.xml", f"<office:document-content {spaces}>{body}</office:document-content>"
        )
    return file.getvalue()


def cell(text="", attributes="", inner=""):
    shown = f"<text:p>{text}</text:p>" if text else ""
    return f"<table:table-cell {attributes}>{inner}{shown}</table:table-cell>"


def row(*cells, attributes=""):
    return f"<table:table-row {attributes}>{''.join(cells)}</table:table-row>"


def test_an_open_document_spreadsheet(imported):
    note = "<office:annotation><text:p>A spy</text:p></office:annotation>"
    padding = cell(attributes='table:number-columns-repeated="16000"')
    data = open_document(
        row(*map(cell, ("Name", "STR", "INT", "Money")), padding)
        + row(
            cell("Ash<text:s/><text:span>Grey</text:span>", inner=note),
            cell("13", 'table:number-columns-repeated="2"'),
            cell("2 talents", 'office:value="2"'),
            attributes='table:visibility="collapse"',
        )
        + row(padding, attributes='table:number-rows-repeated="1048000"')
    )
    game = imported(data)
    (member,) = game.members
    assert (member.name, member.gm_notes) == ("Ash Grey", "Comment on Name: A spy")
    assert (game.sheet(member.id).number("int"), member.safe) == (13, 2 * 6000 * 48)
    assert "is hidden" in game.remarks[0]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (row(cell("Ash"), attributes='table:number-rows-repeated="999999999"'), "too many rows"),
        (row(cell("Ash", 'table:number-columns-repeated="999999999"')), "500 columns"),
        (row(cell(attributes='table:formula="of:=[.B1]"')), "formula with no result"),
        ("<table:table-row>", "damaged"),
    ],
    ids=["rows", "columns", "formula", "damaged"],
)
def test_an_open_document_that_cannot_be_read(imported, rows, cause):
    with pytest.raises(BadInput, match=cause):
        imported(open_document(row(cell("Name")) + rows))


def test_a_guessed_encoding_is_named_with_the_names(imported):
    remark = imported("Name,Level\nAsh,1\nZoë,1\n".encode("cp1252")).remarks[0]
    assert "Windows-1252, which is a guess. Check the names: Zoë and Ash." in remark
    assert not imported("Name,Level\nZoë,1\n".encode("utf-16")).remarks
