"""Rolling ability scores, and putting them where they do most good."""

from collections import Counter
from collections.abc import Sequence
from typing import ClassVar

from mlt_desk.rules import Draft, Member
from mlt_desk.rulesets.acks.character.rules import CharacterRules
from mlt_desk.rulesets.acks.character.tables import Build, CharacterClass
from mlt_desk.rulesets.acks.choices import (
    ABILITIES,
    HIGHEST_SCORE,
    UNASSIGNED,
    AbilityKey,
    MemberChoices,
)
from mlt_desk.rulesets.acks.setting import RulesetPart


class ScorePlanner(RulesetPart):
    adjustment_fields: ClassVar[tuple[str, ...]] = ("trade",)
    """The choices that change scores once they are placed."""

    def __init__(self, character_rules: CharacterRules) -> None:
        super().__init__(character_rules.setting)
        self.character_rules = character_rules

    def adjustments(self, choices: MemberChoices | None = None) -> dict[str, object]:
        """Those choices as they stand or, without `choices`, undone."""
        source = choices or self.setting.member_choices.blank()
        return {field: getattr(source, field) for field in self.adjustment_fields}

    def is_adjusted(self, choices: MemberChoices) -> bool:
        return bool(choices.trade)

    def sit_down(self, draft: Draft, table: Sequence[str]) -> None:
        """What the players do together before each makes a character."""

    def roll_scores(self, draft: Draft, member_id: str) -> None:
        """Roll afresh, and take the best set."""
        pc = draft.member(member_id).role == "pc"
        arrays = [
            tuple(draft.dice.roll("3d6", name).total for name in ABILITIES.values())
            for _ in range(self.setting.tier.score_sets if pc else 1)
        ]
        draft.choose(member_id, arrays=arrays, rerolls=0)
        self.take_array(draft, member_id, max(arrays, key=self.worth))

    def take_array(self, draft: Draft, member_id: str, array: tuple[int, ...]) -> None:
        scores = UNASSIGNED if self.character_rules.assigns_freely else array
        draft.choose(member_id, pool=array, scores=scores, **self.adjustments())

    def worth(self, array: Sequence[int]) -> tuple[int, int]:
        return sum(map(self.character_rules.modifier, array)), sum(array)

    def compare_arrays(self, draft: Draft, member_id: str, peers: Sequence[Member]) -> None:
        """Where players may take one another's rolls, do so."""

    def roll_again(self, draft: Draft, member_id: str, ability: AbilityKey) -> int:
        """An advanced character's second roll for one ability, kept if it is better."""
        choices = MemberChoices.of(draft.member(member_id))
        rolled = draft.dice.roll("3d6", ABILITIES[ability]).total
        scores = [
            max(rolled, score or 0) if key == ability else score
            for key, score in zip(ABILITIES, choices.scores, strict=True)
        ]
        pool = None if None in scores else scores
        draft.choose(member_id, scores=scores, pool=pool, rerolls=choices.rerolls + 1)
        return rolled

    def roll_the_rest(self, draft: Draft, member_id: str, typed: MemberChoices) -> None:
        scores = [
            score or draft.dice.roll("3d6", name).total
            for score, name in zip(typed.scores, ABILITIES.values(), strict=True)
        ]
        draft.choose(member_id, pool=scores)

    def arrange(self, draft: Draft, member_id: str, build: Build) -> None:
        """Put the scores that are still in the tray where they do most good."""
        choices = MemberChoices.of(draft.member(member_id))
        row = self.character_rules.class_row(choices)
        order = priorities(row, build.abilities)
        draft.choose(member_id, scores=self.placed(choices, order))
        if choices.level and not self.is_adjusted(choices):  # A Normal Man is as he was rolled.
            self.adjust_scores(draft, member_id, row, order)

    def placed(self, choices: MemberChoices, order: Sequence[AbilityKey]) -> list[int | None]:
        if None not in choices.scores:
            return list(choices.scores)
        if choices.pool and not self.character_rules.assigns_freely and choices.in_order_rolled:
            return list(choices.pool)
        scores = dict(zip(ABILITIES, choices.scores, strict=True))
        used = Counter(filter(None, choices.scores))
        spare = sorted((Counter(choices.pool or ()) - used).elements())
        for key in order:
            if scores[key] is None and spare:
                scores[key] = spare.pop()
        return list(scores.values())

    def adjust_scores(
        self, draft: Draft, member_id: str, row: CharacterClass, order: Sequence[AbilityKey]
    ) -> None:
        """Use any second rolls, then trade idle points for a better prime requisite."""
        character_rules, member = self.character_rules, draft.member(member_id)
        choices = MemberChoices.of(member)
        for _ in range(choices.rerolls, self.setting.tier.rerolls if member.role == "pc" else 0):
            scores = character_rules.qualifying_scores(choices)
            self.roll_again(draft, member_id, min(order[:3], key=scores.__getitem__))
            choices = MemberChoices.of(draft.member(member_id))
        scores = character_rules.qualifying_scores(choices)
        cost, least = (
            max(1, character_rules.figure("trade_cost")),
            character_rules.figure("prime_requisite"),
        )
        idle = [
            key
            for key in reversed(order)
            if key not in row.prime_requisites
            for left in range(scores[key] - cost, least - 1, -cost)
            if character_rules.modifier(left) == character_rules.modifier(scores[key])
        ]
        trade: Counter[AbilityKey] = Counter()
        # Intelligence first, since its bonus also buys a proficiency, a language and spells.
        for prime in sorted(row.prime_requisites, key=lambda key: (key != "int", scores[key])):
            now = character_rules.modifier(scores[prime])
            for points in range(1, min(len(idle), HIGHEST_SCORE - scores[prime]) + 1):
                if character_rules.modifier(scores[prime] + points) > now:
                    trade[prime] = points
                    trade.subtract(idle[:points] * cost)
                    idle = idle[points:]
                    break
        if trade:
            draft.choose(member_id, trade=dict(trade))


def priorities(row: CharacterClass, wanted: Sequence[AbilityKey] = ()) -> list[AbilityKey]:
    """The abilities, the most needed first."""
    usual: tuple[AbilityKey, ...] = ("con", "dex", "str", "cha", "wis", "int")
    order = dict.fromkeys((*wanted, *usual))
    return sorted(order, key=lambda key: key not in row.prime_requisites)
