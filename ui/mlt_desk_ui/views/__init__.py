"""Widgets that read the open party, and that several tabs share."""
