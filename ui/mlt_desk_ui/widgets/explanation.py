"""Moved."""

from mlt_desk_ui.views.explanation import explain

__all__ = ["explain"]
