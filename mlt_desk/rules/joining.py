"""What a game adds to a handout, and asks of a member who was made elsewhere."""

from collections.abc import Collection

from mlt_desk.party import Choices, Member
from mlt_desk.rules.game import Game
from mlt_desk.rules.parts import GamePart


class Joining(GamePart):
    """Nothing, unless characters are made from something that the whole group shares."""

    attribute = "joining"

    def handed_out_choices(
        self, game: Game, member_ids: Collection[str], choices: Choices
    ) -> Choices:
        """The party's open `choices`, for a handout that holds only these members."""
        return choices

    def as_newcomer(self, member: Member) -> Member:
        """The member without what it must not bring to the group."""
        return member
