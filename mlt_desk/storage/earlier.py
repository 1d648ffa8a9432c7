"""Copies of a party: each save, what a save replaced, and work that was never saved."""

import os
import re
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal, NamedTuple, cast, get_args

from mlt_desk.errors import BadInput
from mlt_desk.folders import app_folder
from mlt_desk.party import Party
from mlt_desk.party.identity import derived_id
from mlt_desk.storage.disk import digest, make_folder, path_key, read_file, remove_file, write_file
from mlt_desk.storage.format import SUFFIX

SaveKind = Literal["saved", "replaced", "unsaved"]
"""Written by a save; found in the file, and then replaced; or discarded without being saved."""

MOST_KEPT = 200
"""Of each kind, so that no run of saves can push out work that is nowhere else."""
ROOM_BYTES = 100_000_000
FEWEST_KEPT = 20
"""Of each kind, even if they need more room than that."""
DAYS_KEPT = 30
"""Besides the latest, the last is kept from each of this many days of play."""

_STAMP = "%Y-%m-%d %H.%M.%S.%f%z"
_DIGEST_LENGTH = 16
_PARTY_ID = re.compile(rb'\n "id": "([\w-]*)"')
_PARTY_PATH = "party-path"
"""The file in each folder that says whose copies they are."""


class EarlierSave(NamedTuple):
    saved: datetime
    path: Path
    kind: SaveKind
    digest: str


def earlier_saves(party_path: Path | None) -> list[EarlierSave]:
    """The newest first. With no path, the work on parties that never had a file."""
    saves = []
    with suppress(OSError):
        for path in _folder(party_path).glob(f"*{SUFFIX}"):
            stamp, _, rest = path.stem.partition("_")
            kind, _, short = rest.partition("_")
            with suppress(ValueError):
                saved = datetime.strptime(stamp, _STAMP).astimezone()
                known = cast(SaveKind, kind) if kind in get_args(SaveKind) else "saved"
                saves.append(EarlierSave(saved, path, known, short))
    return sorted(saves, reverse=True)


def keep_earlier_save(
    party_path: Path | None, data: bytes, kind: SaveKind, when: datetime | None = None
) -> None:
    """Raises BadInput if the copy cannot be written."""
    saves, short = earlier_saves(party_path), digest(data)[:_DIGEST_LENGTH]
    others = [save for save in saves if save.kind == kind]
    if any(save.digest == short for save in (saves if kind == "replaced" else others[:1])):
        return
    folder = _made_folder(party_path)
    stamp = (when or datetime.now(UTC)).astimezone(UTC)
    write_file(folder / f"{stamp:{_STAMP}}_{kind}_{short}{SUFFIX}", data)
    _thin(others, max(FEWEST_KEPT, min(MOST_KEPT, ROOM_BYTES // len(data))) - 1)


def try_to_keep(
    party_path: Path | None, data: bytes, kind: SaveKind, when: datetime | None = None
) -> None:
    """A fault in the app's own folder must not stop a save."""
    with suppress(BadInput):
        keep_earlier_save(party_path, data, kind, when)


def note_home(party: Party, party_path: Path) -> None:
    """Remember where a party is saved, so that its copies can follow if the file is moved."""
    homes = _homes(party)
    if party.id and party_path.absolute() not in homes:
        _set_homes(party, [*homes, party_path.absolute()])


def follow_move(party: Party, party_path: Path) -> None:
    """Give a file the earlier saves from each place that its party has left."""
    homes, here = _homes(party), party_path.absolute()
    if not homes or here in homes:
        return
    with suppress(BadInput):
        left = [home for home in homes if _id_in(home) != party.id]
        for save in (save for home in left for save in earlier_saves(home)):
            if _id_in(save.path) in (party.id, ""):
                write_file(_made_folder(party_path) / save.path.name, read_file(save.path))
        if left:
            _set_homes(party, [*(home for home in homes if home not in left), here])


def _id_in(path: Path) -> str | None:
    """Empty for a file that names none, and None for one that cannot be read."""
    try:
        found = _PARTY_ID.search(read_file(path))
    except BadInput:
        return None
    return found[1].decode() if found else ""


def _homes_file(party: Party) -> Path:
    """A handout has its party's id, but not its history."""
    whose = f"{party.handout.player}\0{party.handout.time}" if party.handout else ""
    return app_folder("earlier-saves") / "homes" / derived_id(party.id, whose)


def _homes(party: Party) -> list[Path]:
    try:
        return [Path(os.fsdecode(each)) for each in _homes_file(party).read_bytes().split(b"\0")]
    except OSError:
        return []


def _set_homes(party: Party, homes: list[Path]) -> None:
    with suppress(BadInput):
        make_folder(_homes_file(party).parent)
        write_file(_homes_file(party), b"\0".join(map(os.fsencode, homes)))


def party_path_of(earlier_save: Path) -> Path | None:
    try:
        return Path(os.fsdecode(earlier_save.with_name(_PARTY_PATH).read_bytes()))
    except OSError:
        return None


def _thin(saves: list[EarlierSave], latest_kept: int) -> None:
    last_of_day = {save.saved.date(): save for save in reversed(saves)}
    daily = sorted(last_of_day.values(), reverse=True)[:DAYS_KEPT]
    for save in saves[latest_kept:]:
        if save not in daily:
            remove_file(save.path)


def _made_folder(party_path: Path | None) -> Path:
    make_folder(folder := _folder(party_path))
    if party_path and not os.access(folder / _PARTY_PATH, os.F_OK):
        write_file(folder / _PARTY_PATH, os.fsencode(party_path.absolute()))
    return folder


def _folder(party_path: Path | None) -> Path:
    return app_folder("earlier-saves") / (path_key(party_path) if party_path else "never-saved")
