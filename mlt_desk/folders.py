"""Where the app keeps its own files."""

import os
from pathlib import Path
from typing import Literal

Purpose = Literal["settings", "recovery", "earlier-saves", "locks", "logs", "plugins"]


def app_folder(purpose: Purpose) -> Path:
    """One of the app's folders. It may not exist yet."""
    if home := os.environ.get("MLT_DESK_HOME"):
        return Path(home) / purpose
    import platformdirs

    if purpose == "settings":
        return platformdirs.user_config_path("mlt-desk", appauthor=False)
    return platformdirs.user_data_path("mlt-desk", appauthor=False) / purpose
