"""Errors whose text is a plain sentence for the GM."""


class DeskError(Exception):
    """Something could not be done. Nothing was changed."""


class BadInput(DeskError):
    """An argument, a typed value or a file cannot be used."""


class Refusal(DeskError):
    """The request is well formed, but the rules or the party's state do not allow it."""
