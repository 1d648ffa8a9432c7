"""Asking where a file is or should go, starting from the folder last used."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Literal, NamedTuple

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from mlt_desk.printing import safe_file_name
from mlt_desk.storage import SUFFIX
from mlt_desk.storage.replacing import safe_to_replace, what_is_there
from mlt_desk.text import abridged
from mlt_desk_ui.files.question import Answer, Question
from mlt_desk_ui.settings import settings

Kinds = dict[str, tuple[str, ...]]
"""The suffixes of each kind of file, by its name."""

PARTIES: Kinds = {"Parties": (SUFFIX,)}
ROSTERS: Kinds = {"Excel workbook": (".xlsx",), "CSV": (".csv",)}
MARKDOWN: Kinds = {"Markdown": (".md",)}
_ROSTERS_IN = (".csv", ".xlsx", ".ods", ".tsv", ".txt", ".md")
IMPORTS: Kinds = {"Rosters, stat blocks, sheets and parties": (*_ROSTERS_IN, ".pdf", SUFFIX)}
ANYTHING: Kinds = {"Parties, sheets and rosters": (SUFFIX, ".pdf", *_ROSTERS_IN), **PARTIES}

RETURNS: Kinds = {"Players’ files and PDFs": (SUFFIX, ".pdf")}
PDFS: Kinds = {"PDF files": (".pdf",)}
FolderSetting = Literal["folder", "printing/folder", "portraits/folder", "handouts/folder"]
"""The setting that remembers the last folder. Prints and pictures are kept apart from parties."""
_MOST_FILES_NAMED = 5


class Destination(NamedTuple):
    path: Path
    may_replace: bool
    """Whether the dialog asked about this very file: we added no suffix, and it is no link."""

    def when_clear(self, parent: QWidget, write: Callable[[Path], object]) -> None:
        """Write, having asked first if that would replace a file without the GM knowing."""
        when_replaceable(parent, [] if self.may_replace else [self.path], lambda: write(self.path))


def ask_to_open(
    parent: QWidget, title: str, kinds: Kinds, setting: FolderSetting = "folder"
) -> Path | None:
    filters = ";;".join([*_filters(kinds), "All files (*)"])
    name, _ = QFileDialog.getOpenFileName(parent, title, str(_folder(setting)), filters)
    if not name:
        return None
    _keep_folder(setting, Path(name).parent)
    return Path(name)


def ask_to_open_several(parent: QWidget, title: str, kinds: Kinds) -> list[Path]:
    filters = ";;".join(_filters(kinds))
    names, _ = QFileDialog.getOpenFileNames(parent, title, str(_folder("folder")), filters)
    return [Path(name) for name in names]


def ask_for_folder(parent: QWidget, title: str, setting: FolderSetting) -> Path | None:
    name = QFileDialog.getExistingDirectory(parent, title, str(_folder(setting)))
    if not name:
        return None
    _keep_folder(setting, Path(name))
    return Path(name)


def ask_to_save(
    parent: QWidget,
    title: str,
    stem: str,
    kinds: Kinds,
    setting: FolderSetting = "folder",
    ending: str = "",
) -> Destination | None:
    """The name on offer is `stem`, made safe, and then `ending`."""
    filters = _filters(kinds)
    suffixes = list(filters.values())
    # With several kinds to choose from, the one chosen gives the suffix.
    ending += suffixes[0] if len(suffixes) == 1 else ""
    offered = _folder(setting) / (safe_file_name(stem) + ending)
    name, kind = QFileDialog.getSaveFileName(parent, title, str(offered), ";;".join(filters))
    if not name:
        return None
    _keep_folder(setting, Path(name).parent)
    if Path(name).suffix.lower() in suffixes:
        return Destination(Path(name), may_replace=not Path(name).is_symlink())
    return Destination(Path(name + filters.get(kind, suffixes[0])), may_replace=False)


def when_replaceable(parent: QWidget, paths: Iterable[Path], then: Callable[[], object]) -> None:
    """Call `then` at once if writing these files loses nothing, or else if the GM agrees."""
    precious = [path for path in paths if not safe_to_replace(path)]
    if not precious:
        then()
        return
    what, them = ("file", "it") if len(precious) == 1 else ("files", "them")
    text = "\n".join(abridged(map(what_is_there, precious), _MOST_FILES_NAMED))
    answers = [Answer(f"Replace {them}", then)]
    Question(parent, f"Replace the {what}?", text, answers, cancel_is_default=True).open()


def _filters(kinds: Kinds) -> dict[str, str]:
    return {f"{name} (*{' *'.join(suffixes)})": suffixes[0] for name, suffixes in kinds.items()}


def _keep_folder(setting: FolderSetting, folder: Path) -> None:
    settings().setValue(setting, str(folder))


def _folder(setting: FolderSetting) -> Path:
    stored = settings().value(setting)
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    usable = (name for name in (stored, documents) if isinstance(name, str) and "\0" not in name)
    return next((Path(name) for name in usable if os.access(name, os.R_OK)), Path.home())
