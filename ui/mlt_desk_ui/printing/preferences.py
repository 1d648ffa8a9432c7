"""The paper last used, kept between runs."""

from PySide6.QtCore import QLocale

from mlt_desk.printing import PAPERS, Paper, locale_paper
from mlt_desk_ui.settings import settings


def usual_paper() -> Paper:
    stored = settings().value("printing/paper")
    local = locale_paper(QLocale.system().name())
    return next((paper for paper in PAPERS if paper == stored), local)


def remember_paper(paper: Paper) -> None:
    settings().setValue("printing/paper", paper)
