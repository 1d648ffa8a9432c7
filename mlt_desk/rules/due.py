"""One line of what waits for the GM. A game adds its own in its `Agenda`."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from mlt_desk.party.campaign import Reminder
from mlt_desk.rules.draft import Draft
from mlt_desk.rules.game import Game
from mlt_desk.rules.parts import GamePart
from mlt_desk.rules.stats import Action


class Due(NamedTuple):
    """Lines are worked out afresh from the party, so one goes when its cause does."""

    key: str
    """What is remembered when it is waved away. With another key, it is shown again."""
    text: str
    member: str = ""
    """The id of whom it concerns, and whom its action is for."""
    action: Action | None = None
    """Its button."""
    place: str = ""
    """Without an action, the tab or the form's step that its button shows."""
    wave: Callable[[Draft], object] | None = None
    """What waving it away does, if not remember the key: drop the record that it is made from."""
    wave_label: str = "Skip"
    secret: bool = False
    urgent: bool = False
    """Whether putting it off does harm."""


def remind(draft: Draft, day: int, text: str, member_id: str = "") -> None:
    """Put a line on the list, from a day of the calendar on."""
    reminder = Reminder(day=day, text=text, member=member_id)
    if reminder not in draft.reminders:
        reminders = sorted((*draft.reminders, reminder), key=lambda each: each.day)
        draft.change_party(reminders=tuple(reminders))


class Agenda(GamePart):
    """What a game adds to the list. Its sources are asked after each edit."""

    attribute = "agenda"

    def __init__(self, *sources: Callable[[Game], Iterable[Due]]) -> None:
        self._sources = sources

    def due(self, game: Game) -> list[Due]:
        return [each for source in self._sources for each in source(game)]
