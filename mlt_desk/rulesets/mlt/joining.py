"""The group's arrays, which any player may take: they go out with a handout, and none come in."""

from collections.abc import Collection

from mlt_desk.rules import Choices, Game, Joining, Member
from mlt_desk.rulesets.acks.choices import MemberChoices
from mlt_desk.rulesets.mlt.choices import MltPartyChoices, OfferedArray

MOST_ARRAYS = 12


def whose_roll(member: Member, seat: int) -> str:
    first_name = (member.player or member.name).split(" ")[0]
    return f"{first_name or f'Player {seat}'}’s roll"


class MltJoining(Joining):
    def handed_out_choices(
        self, game: Game, member_ids: Collection[str], choices: Choices
    ) -> Choices:
        pcs = (member for member in game.members if member.role == "pc")
        offered = [
            OfferedArray(label=whose_roll(member, seat), scores=array)
            for seat, member in enumerate(pcs, 1)
            for array in MemberChoices.of(member).arrays[:1]
            if member.id not in member_ids
        ]
        offered += MltPartyChoices.of(game.party).offered_arrays
        return choices.evolve(offered_arrays=tuple(offered[:MOST_ARRAYS]))

    def as_newcomer(self, member: Member) -> Member:
        if member.role != "pc":
            return member
        return member.evolve(choices=MemberChoices.of(member).evolve(arrays=()))
