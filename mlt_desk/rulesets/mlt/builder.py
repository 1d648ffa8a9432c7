"""Arrays, the moving of points, and Prime, as a good player handles them."""

from collections.abc import Sequence
from itertools import permutations

from mlt_desk.rules import TABLE_SIZE, Draft, Member
from mlt_desk.rulesets.acks.character.tables import CharacterClass
from mlt_desk.rulesets.acks.choices import (
    ABILITIES,
    HIGHEST_SCORE,
    LOWEST_SCORE,
    AbilityKey,
    MemberChoices,
)
from mlt_desk.rulesets.acks.making.abilities import ScorePlanner
from mlt_desk.rulesets.acks.making.builder import Builder
from mlt_desk.rulesets.mlt.character import CHARACTER_DICE
from mlt_desk.rulesets.mlt.choices import MltMemberChoices, MovedPoints, mlt_choices

_YEARS_A_LEVEL = 2
_WEIGHTS = (8, 6, 5, 4, 3, 2)
"""What a point of modifier is worth in each ability, the most needed first."""
_SOUND_SCORE = 9
"""No score is taken below this, unless the class cannot be had otherwise."""
_ENVY = 2
"""How much better, in points of modifier, another's array must be to be taken."""


class MltScorePlanner(ScorePlanner):
    adjustment_fields = (*ScorePlanner.adjustment_fields, "move")

    def is_adjusted(self, choices: MemberChoices) -> bool:
        return bool(mlt_choices(choices).move.points) or super().is_adjusted(choices)

    def roll_scores(self, draft: Draft, member_id: str) -> None:
        key = "player_array" if draft.member(member_id).role == "pc" else "henchman_array"
        rolls: list[int] = []
        while len(rolls) < len(ABILITIES):
            rolls += _rolls(draft, key)
        kept = sorted(rolls, reverse=True)[: len(ABILITIES)]
        array = tuple(max(LOWEST_SCORE, min(HIGHEST_SCORE, score)) for score in kept)
        draft.choose(member_id, arrays=(array,))
        self.take_array(draft, member_id, array)

    def sit_down(self, draft: Draft, table: Sequence[str]) -> None:
        for member_id in table:
            self.roll_scores(draft, member_id)

    def compare_arrays(self, draft: Draft, member_id: str, peers: Sequence[Member]) -> None:
        member = draft.member(member_id)
        choices = MemberChoices.of(member)
        if member.role != "pc" or choices.pool is None or choices.pool not in choices.arrays:
            return
        players = (peer for peer in peers[-TABLE_SIZE:] if peer.role == "pc")
        shown = [array for peer in players for array in MemberChoices.of(peer).arrays]
        best = max([choices.pool, *shown], key=self.worth)
        if self.worth(best)[0] - self.worth(choices.pool)[0] > _ENVY:
            self.take_array(draft, member_id, best)

    def adjust_scores(
        self, draft: Draft, member_id: str, row: CharacterClass, order: Sequence[AbilityKey]
    ) -> None:
        character_rules = self.character_rules
        scores = character_rules.qualifying_scores(MemberChoices.of(draft.member(member_id)))
        least = character_rules.minimums(row)
        weights = dict(zip(order, _WEIGHTS, strict=True))

        def gain(key: AbilityKey, points: int) -> int:
            old, new, needed = scores[key], scores[key] + points, least.get(key, 0)
            if not LOWEST_SCORE <= new <= HIGHEST_SCORE:
                return -1000
            qualifying = 100 * ((new >= needed) - (old >= needed))
            crippling = 50 * (new < min(old, _SOUND_SCORE))
            change = character_rules.modifier(new) - character_rules.modifier(old)
            return qualifying - crippling + weights[key] * change

        best, move = 0, None
        for points in range(1, character_rules.figure("points_moved") + 1):
            up = {key: gain(key, points) for key in order}
            down = {key: gain(key, -points) for key in order}
            for source, target in permutations(order[::-1], 2):
                if up[target] + down[source] > best:
                    best, move = up[target] + down[source], (points, source, target)
        if move:
            draft.choose(
                member_id, move=MovedPoints(points=move[0], source=move[1], target=move[2])
            )


class MltBuilder(Builder):
    score_planner = MltScorePlanner
    age_fields = (*Builder.age_fields, "prime")

    def roll_age(self, draft: Draft, choices: MemberChoices) -> int:
        return sum(_rolls(draft, "age")) + _YEARS_A_LEVEL * choices.level

    def choose_age(self, draft: Draft, member_id: str) -> None:
        super().choose_age(draft, member_id)
        if MltMemberChoices.of(draft.member(member_id)).prime is None:
            draft.choose(member_id, prime=max(1, sum(_rolls(draft, "prime"))))

    def age_news(self, choices: MemberChoices) -> str:
        return f"{super().age_news(choices)}, with a Prime of {mlt_choices(choices).prime}"


def _rolls(draft: Draft, key: str) -> list[int]:
    row = draft.ruleset.rules[CHARACTER_DICE][key]
    return [draft.dice.roll(dice, row.name).total for dice in row.rolls]
