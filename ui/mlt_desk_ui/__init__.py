"""The window of MLT Desk. It draws what a ruleset describes, and knows no game."""

import builtins

import PySide6  # noqa: F401

# For `__feature__`, which we do not use, PySide would read and keep the source of every module.
builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
