"""Asking where a file is, and remembering the recent ones."""

import os
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from mlt_desk.storage import SUFFIX
from mlt_desk_ui.settings import settings

Kinds = dict[str, tuple[str, ...]]
"""The suffixes of each kind of file, by its name."""

PARTIES: Kinds = {"Parties": (SUFFIX,)}
ROSTERS: Kinds = {"Excel workbook": (".xlsx",), "CSV": (".csv",)}
MARKDOWN: Kinds = {"Markdown": (".md",)}
IMPORTS: Kinds = {"Rosters, sheets and parties": (".csv", ".xlsx", ".tsv", ".txt", ".pdf", SUFFIX)}
ANYTHING: Kinds = {"Parties, sheets and rosters": (SUFFIX, ".pdf", ".csv", ".xlsx"), **PARTIES}

_MOST_RECENT = 8


class Destination(NamedTuple):
    path: Path
    may_replace: bool
    """False if we added the suffix, for then the dialog did not ask about this file."""


def recent() -> list[Path]:
    stored = settings().value("recent")
    names = stored if isinstance(stored, list) else [stored]
    usable = (name for name in names if isinstance(name, str) and "\0" not in name)
    return [path for path in dict.fromkeys(map(Path, usable)) if path.is_absolute()][:_MOST_RECENT]


def remember(path: Path) -> None:
    _store([path, *(other for other in recent() if other != path)])


def forget(path: Path) -> None:
    _store([other for other in recent() if other != path])


def _store(paths: list[Path]) -> None:
    settings().setValue("recent", [str(path) for path in paths[:_MOST_RECENT]])


def ask_to_open(parent: QWidget, title: str, kinds: Kinds) -> Path | None:
    filters = ";;".join([*_filters(kinds), "All files (*)"])
    name, _ = QFileDialog.getOpenFileName(parent, title, str(_folder()), filters)
    return _chosen(name) if name else None


def ask_to_save(parent: QWidget, title: str, stem: str, kinds: Kinds) -> Destination | None:
    from mlt_desk.printing import safe_file_name

    filters = _filters(kinds)
    suffixes = list(filters.values())
    # With several kinds to choose from, the one chosen gives the suffix.
    offered = _folder() / (safe_file_name(stem) + (suffixes[0] if len(suffixes) == 1 else ""))
    name, kind = QFileDialog.getSaveFileName(parent, title, str(offered), ";;".join(filters))
    if not name:
        return None
    if Path(name).suffix.lower() in suffixes:
        return Destination(_chosen(name), may_replace=True)
    return Destination(_chosen(name + filters.get(kind, suffixes[0])), may_replace=False)


def _filters(kinds: Kinds) -> dict[str, str]:
    return {f"{name} (*{' *'.join(suffixes)})": suffixes[0] for name, suffixes in kinds.items()}


def _chosen(name: str) -> Path:
    settings().setValue("folder", str(Path(name).parent))
    return Path(name)


def _folder() -> Path:
    stored = settings().value("folder")
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    usable = (name for name in (stored, documents) if isinstance(name, str) and "\0" not in name)
    return next((Path(name) for name in usable if os.access(name, os.R_OK)), Path.home())
