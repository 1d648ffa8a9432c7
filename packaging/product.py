"""What every kind of bundle says of itself. The version is the one in pyproject.toml."""

import re
import tomllib

from environment import ROOT

_PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]

NAME = "MLT Desk"
VERSION: str = _PROJECT["version"]
COPYRIGHT = re.findall(r"Copyright.*", (ROOT / "LICENSE").read_text(encoding="utf-8"))[0]
PUBLISHER = "The MLT Desk maintainers"
IDENTIFIER = "org.mlt-desk.MLTDesk"
ICON = ROOT / "resources" / "mlt_desk_resources" / "icons" / "mlt-desk.png"
LIBRARY_FOLDER = "mlt-desk-files"
"""Beside the programs. An upgrade deletes it whole, so no other app's folder may have its name."""


def four_numbers(version: str = VERSION) -> tuple[int, ...]:
    """A version as Windows holds it: 0.2.0rc1 is (0, 2, 0, 0)."""
    release = re.split(r"[^\d.]", version)[0].strip(".").split(".")
    return (*map(int, release), 0, 0, 0)[:4]
