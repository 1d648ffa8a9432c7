"""Rule tables, fonts, icons and sample parties."""

from pathlib import Path

FOLDER = Path(__file__).parent
# A wheel carries these among its resources; a checkout has them at its top.
_INSTALLED = (FOLDER / "manual").is_dir()
MANUAL_FOLDER = FOLDER / "manual" if _INSTALLED else FOLDER.parent.parent / "docs"
NOTICES_FOLDER = FOLDER if _INSTALLED else FOLDER.parent.parent
