"""Ctrl+K: anything in the app, by a few letters."""
