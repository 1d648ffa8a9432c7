"""Finding things on a member's form, for code that knows no game."""

from collections.abc import Iterator

from mlt_desk.party import Member
from mlt_desk.rules.forms import AbilityBoard, Field
from mlt_desk.rules.game import Game


def form_fields(game: Game, member: Member) -> Iterator[tuple[str, Field]]:
    """Each that a player can set, with its section's title. A step is built only when reached."""
    for step in game.ruleset.form(game, member):
        for section in step.sections():
            yield from ((section.title, f) for f in section.fields if f.apply and not f.secret)


def score_board(game: Game, member: Member) -> AbilityBoard | None:
    fields = form_fields(game, member) if member.is_character else ()
    return next((field for _, field in fields if isinstance(field, AbilityBoard)), None)
