"""The paper and the folder last used, kept between runs."""

from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths

from mlt_desk.printing import PAPERS, Paper, locale_paper
from mlt_desk.storage import app_folder


def _settings() -> QSettings:
    return QSettings(str(app_folder("settings") / "printing.ini"), QSettings.Format.IniFormat)


def usual_paper() -> Paper:
    stored = _settings().value("paper")
    return next((paper for paper in PAPERS if paper == stored), locale_paper())


def remember_paper(paper: Paper) -> None:
    _settings().setValue("paper", paper)


def usual_folder() -> Path:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    stored = (_settings().value("folder"), documents)
    folders = (Path(each) for each in stored if each and isinstance(each, str))
    return next((folder for folder in folders if folder.is_dir()), Path.home())


def remember_folder(folder: Path) -> None:
    _settings().setValue("folder", str(folder))
