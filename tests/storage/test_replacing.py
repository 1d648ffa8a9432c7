import io

import pytest
from pypdf import PdfWriter
from pypdf.annotations import FreeText
from reportlab.pdfgen.canvas import Canvas

from mlt_desk.errors import BadInput
from mlt_desk.printing import LAYOUTS, PrintJob, render
from mlt_desk.rules import generate_party
from mlt_desk.storage import safe_to_replace, writing_together
from tests.harness import Company


def our_pdf(**options):
    company = Company(party=generate_party("mlt", pcs=1, seed=1))
    company.do("add-foes", foes="2 wolves")
    return render(company.game.party, PrintJob(**options)).pdf


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_pdf_of_ours_is_safe_to_replace(tmp_path, layout):
    (path := tmp_path / "a.pdf").write_bytes(our_pdf(layout=layout, fillable=True))
    assert safe_to_replace(path)


@pytest.mark.parametrize("incremental", [False, True])
@pytest.mark.parametrize("change", ["box", "note"])
def test_a_pdf_that_was_filled_in_or_written_on_is_not(tmp_path, incremental, change):
    pdf = io.BytesIO(our_pdf(fillable=True))
    writer = PdfWriter(pdf, incremental=True) if incremental else PdfWriter(clone_from=pdf)
    if change == "box":
        box = next(key for key, field in writer.get_fields().items() if field["/FT"] == "/Tx")
        writer.update_page_form_field_values(None, {box: "7"})
    else:
        writer.add_annotation(0, FreeText(text="Owes me 5 dr", rect=(9, 9, 99, 49)))
    writer.write(path := tmp_path / "a.pdf")
    assert not safe_to_replace(path)


def test_another_programs_pdf_is_not(tmp_path):
    Canvas(str(path := tmp_path / "a.pdf")).save()
    assert not safe_to_replace(path)


def test_files_written_together_are_all_put_back_if_one_fails(tmp_path):
    old, new = tmp_path / "old.pdf", tmp_path / "new.pdf"
    old.write_bytes(b"old")
    files = dict.fromkeys((old, new, tmp_path / "nowhere" / "last.pdf"), b"new")
    with pytest.raises(BadInput, match="folder does not exist"), writing_together(files):
        pass
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == {old: b"old"}
    with writing_together({old: b"1", new: b"2"}):
        pass
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == {old: b"1", new: b"2"}
