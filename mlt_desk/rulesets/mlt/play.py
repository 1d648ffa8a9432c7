"""MLT at the table: three saves, and no magic."""

from mlt_desk.rulesets.acks.play.rules import Play


class MltPlay(Play):
    death_save = "save_fortitude"
    manoeuvre_save = "reflex"
    has_magic = False
    lucky_throws = frozenset()
