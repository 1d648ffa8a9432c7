"""Parties on paper. Importing this package is cheap: reportlab loads at the first `render`."""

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
