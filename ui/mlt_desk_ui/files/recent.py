"""The parties that were opened or saved lately."""

from pathlib import Path

from mlt_desk_ui.settings import settings

_MOST_RECENT = 8


def paths() -> list[Path]:
    stored = settings().value("recent")
    names = stored if isinstance(stored, list) else [stored]
    usable = (name for name in names if isinstance(name, str) and "\0" not in name)
    return [path for path in dict.fromkeys(map(Path, usable)) if path.is_absolute()][:_MOST_RECENT]


def remember(path: Path) -> None:
    _store([path, *(other for other in paths() if other != path)])


def forget(path: Path) -> None:
    _store([other for other in paths() if other != path])


def _store(latest_first: list[Path]) -> None:
    settings().setValue("recent", [str(path) for path in latest_first[:_MOST_RECENT]])
