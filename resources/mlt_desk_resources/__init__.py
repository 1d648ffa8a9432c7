"""Rule tables, fonts, icons and sample parties."""

from pathlib import Path

FOLDER = Path(__file__).parent
