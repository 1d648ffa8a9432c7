"""What a caster has chosen and spent."""

from mlt_desk.rules import Model


class Repertoire(Model):
    known: tuple[str, ...] = ()
    """An arcane caster's repertoire, or what Apostasy adds to a divine caster's list."""
    cast: tuple[int, ...] = ()
    """The level of each spell cast since the last rest."""
