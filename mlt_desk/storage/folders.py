"""Moved to `mlt_desk.folders`."""

from mlt_desk.folders import app_folder

__all__ = ["app_folder"]
