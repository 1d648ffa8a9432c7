"""Parties on paper. Importing this package is cheap: reportlab loads at the first `render`."""

from collections.abc import Sequence

from mlt_desk.party import Party
from mlt_desk.printing.job import (
    ATTACHMENT_NAME,
    LAYOUTS,
    PAPERS,
    Layout,
    Paper,
    Printed,
    PrintJob,
    Progress,
    locale_paper,
    safe_file_name,
)
from mlt_desk.rules.page import Block

__all__ = [
    "ATTACHMENT_NAME",
    "LAYOUTS",
    "PAPERS",
    "Layout",
    "Paper",
    "PrintJob",
    "Printed",
    "Progress",
    "locale_paper",
    "render",
    "render_blocks",
    "render_each",
    "safe_file_name",
]


def render(party: Party, job: PrintJob, progress: Progress | None = None) -> Printed:
    """One PDF. Raises Refusal if the job leaves no one to print."""
    from mlt_desk.printing.renderer import Renderer

    renderer = Renderer(party, job, progress)
    return renderer.printed(renderer.members)


def render_each(
    party: Party, job: PrintJob, progress: Progress | None = None
) -> dict[str, Printed]:
    """A PDF for each player, by file name."""
    from mlt_desk.printing.renderer import Renderer

    renderer = Renderer(party, job, progress)
    return {name: renderer.printed(members) for name, members in renderer.by_player().items()}


def render_blocks(
    party: Party, title: str, subtitle: str, blocks: Sequence[Block], paper: Paper | None = None
) -> Printed:
    """Pages for the players that are no member's, under the party's name."""
    from mlt_desk.printing.renderer import Renderer

    renderer = Renderer(party, PrintJob(layout="blank", paper=paper), None)
    return renderer.printed_blocks(title, subtitle, blocks)
