"""No secret of the GM's reaches a player, on the page or anywhere else in the file."""

from io import BytesIO
from random import Random

import pytest
from pypdf import PdfReader
from pypdf.generic import StreamObject
from PySide6.QtGui import QAction, QGuiApplication

from mlt_desk.exchange.markdown import party_markdown
from mlt_desk.party import Item, JournalLine, LedgerLine, MoraleEvent, Override
from mlt_desk.printing import PrintJob, render, render_each
from tests.secrets import with_any_secrets

MARKER = "Xyzzy"


def with_unknown_data(record):
    return record.model_copy(update={"from_the_future": MARKER})


@pytest.fixture(params=["mlt", "acks", "tartary", "dreadful"])
def planted(request, generated):
    party = generated(request.param, 1)
    members = (
        with_unknown_data(
            member.evolve(
                gm_notes=MARKER,
                morale_history=(MoraleEvent(label=MARKER, amount=-1),),
                overrides={"hp": Override(amount=1, reason=MARKER)},
                items=(*member.items, with_unknown_data(Item(id="odd", name="Pebble"))),
                choices=with_unknown_data(member.choices),
            )
        )
        for member in party.members
    )
    return with_unknown_data(
        party.evolve(
            members=tuple(members),
            gm_notes=MARKER,
            choices=with_unknown_data(party.choices),
            journal=(JournalLine(text=MARKER), JournalLine(text=MARKER, secret=True)),
            ledger=(LedgerLine(account="fund", text=MARKER),),
        )
    )


def everything_in(printed, read):
    """The pages' text, and every object of the file, unpacked."""
    document = PdfReader(BytesIO(printed.pdf))
    parts = [read(printed).text]
    for number in range(1, document.trailer["/Size"]):
        part = document.get_object(number)
        parts.append(repr(part))
        if isinstance(part, StreamObject):
            parts.append(part.get_data().decode("latin-1"))
    return "\n".join(parts)


def test_no_players_pdf_has_a_secret(planted, read):
    jobs = [PrintJob(layout=layout, reference=True) for layout in ("packets", "sheets", "cards")]
    prints = [render(planted, job) for job in jobs] + [*render_each(planted, jobs[0]).values()]
    for printed in prints:
        whole = everything_in(printed, read)
        assert '"Pebble"' in whole, "the search must reach the attachment"
        assert MARKER not in whole


@pytest.mark.parametrize("ruleset", ["mlt", "acks", "tartary", "dreadful", "lantern"])
def test_parties_that_differ_only_in_secrets_give_the_same_files(generated, ruleset):
    """The contract's test has the whole company's packets, sheets and cards."""

    def players_files(seed):
        party = with_any_secrets(generated(ruleset, 1), Random(seed))
        overview = PdfReader(BytesIO(render(party, PrintJob(layout="gm")).pdf))
        return (
            render(party, PrintJob(layout="blank")),
            render(
                party, PrintJob(([m for m in party.members if not m.band][-1].id,), fillable=True)
            ),
            render_each(party, PrintJob()),
            dict(overview.attachments),
        )

    assert players_files(1) == players_files(2)


def test_markdown_has_no_secret(planted):
    assert "Pebble" in party_markdown(planted)
    assert MARKER not in party_markdown(planted)
    assert MARKER not in party_markdown(planted, [planted.members[-1].id])


def test_copy_gives_no_secret(planted, window):
    window.document.open(planted)
    window.document.select([member.id for member in planted.members])
    next(a for a in window.findChildren(QAction) if a.text() == "&Copy members").trigger()
    copied = QGuiApplication.clipboard().mimeData()
    contents = [bytes(copied.data(kind).data()).decode() for kind in copied.formats()]
    QGuiApplication.clipboard().clear()
    assert len(contents) == 2
    assert all("Pebble" in each and MARKER not in each for each in contents)


def test_the_overview_has_the_gms_notes_only_when_asked(planted, read):
    assert MARKER not in everything_in(render(planted, PrintJob(layout="gm")), read)
    assert MARKER in read(render(planted, PrintJob(layout="gm", gm_notes=True))).text
