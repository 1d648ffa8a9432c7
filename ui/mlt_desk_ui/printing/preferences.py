"""The paper and the folder last used, kept between runs."""

from pathlib import Path

from PySide6.QtCore import QStandardPaths

from mlt_desk.printing import PAPERS, Paper, locale_paper
from mlt_desk_ui.settings import settings


def usual_paper() -> Paper:
    stored = settings().value("printing/paper")
    return next((paper for paper in PAPERS if paper == stored), locale_paper())


def remember_paper(paper: Paper) -> None:
    settings().setValue("printing/paper", paper)


def usual_folder() -> Path:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    stored = (settings().value("printing/folder"), documents)
    folders = (Path(each) for each in stored if each and isinstance(each, str))
    return next((folder for folder in folders if folder.is_dir()), Path.home())


def remember_folder(folder: Path) -> None:
    settings().setValue("printing/folder", str(folder))
