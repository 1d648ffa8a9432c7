"""The report for the players, as a file."""

from mlt_desk.exchange.markdown import blocks_markdown
from mlt_desk.party import Party
from mlt_desk.printing import Paper, render_blocks
from mlt_desk.procedures.report import TITLE, players_report
from mlt_desk.text import dotted

REPORT_SUFFIXES = (".pdf", ".md")


def report_file(
    party: Party, suffix: str, *, whole: bool = False, paper: Paper | None = None
) -> tuple[bytes, str]:
    """The file's bytes, and any warning."""
    report = players_report(party, whole=whole)
    if suffix.lower() == ".md":
        about = dotted(TITLE, report.period)
        return blocks_markdown(report.party_name, about, report.blocks).encode(), ""
    printed = render_blocks(party, TITLE, report.period, report.blocks, paper)
    return printed.pdf, printed.warning
