import io
import tomllib
import tracemalloc
import zlib
from pathlib import Path

import pytest
from pypdf import PdfWriter
from pypdf.generic import NameObject

from mlt_desk.errors import BadInput
from mlt_desk.exchange.attachment import attached_party


def pdf_with(**attachments):
    writer = PdfWriter()
    writer.add_blank_page(100, 100)
    for name, data in attachments.items():
        writer.add_attachment(name, data)
    writer.write(file := io.BytesIO())
    return file.getvalue()


def test_a_pdf_without_our_data_gets_a_clear_message():
    with pytest.raises(BadInput, match="no party data"):
        attached_party(pdf_with(other=b"x"))
    with pytest.raises(BadInput, match="damaged"):
        attached_party(pdf_with()[:60])


def test_an_attachment_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr("mlt_desk.storage.disk.MOST_FILE_BYTES", 100)
    with pytest.raises(BadInput, match="Unpacked"):
        attached_party(pdf_with(**{"party.mltparty": bytes(101)}))


@pytest.mark.parametrize("algorithm", ["AES-128", "AES-256", "RC4-128"])
def test_an_encrypted_pdf_opens_unless_it_needs_a_password(algorithm):
    def encrypted(password):
        writer = PdfWriter(clone_from=io.BytesIO(pdf_with(**{"party.mltparty": b"ours"})))
        writer.encrypt(password, "owner", algorithm=algorithm)
        writer.write(file := io.BytesIO())
        return file.getvalue()

    assert attached_party(encrypted("")) == b"ours"
    with pytest.raises(BadInput, match="locked with a password"):
        attached_party(encrypted("open sesame"))


def test_what_decrypts_aes_is_installed_with_the_app():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    assert any(each.startswith("pypdf[crypto") for each in project["project"]["dependencies"])


def test_an_attachment_past_the_limit_is_refused_in_little_memory():
    writer = PdfWriter()
    stream = writer.add_attachment("a.mltparty", zlib.compress(bytes(60_000_000), 1))
    stream.pdf_object["/EF"]["/F"][NameObject("/Filter")] = NameObject("/FlateDecode")
    writer.write(file := io.BytesIO())
    tracemalloc.start()
    try:
        with pytest.raises(BadInput, match="50 MB"):
            attached_party(file.getvalue())
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()
