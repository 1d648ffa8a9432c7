"""Making a whole character, step by step, as a good player would."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from mlt_desk.rules import Backgrounds, Draft, Member, PartyMaker, Role, Vacancies
from mlt_desk.rulesets.acks.character.derive import Characters
from mlt_desk.rulesets.acks.character.model import Character
from mlt_desk.rulesets.acks.character.tables import NORMAL_MAN, Build
from mlt_desk.rulesets.acks.choices import UNASSIGNED, MemberChoices
from mlt_desk.rulesets.acks.making.abilities import ScorePlanner
from mlt_desk.rulesets.acks.making.ageing import YEAR, spread_age
from mlt_desk.rulesets.acks.making.class_change import set_class
from mlt_desk.rulesets.acks.making.classes import (
    best_class,
    build_for,
    peers_of,
)
from mlt_desk.rulesets.acks.making.identity import choose_name, choose_tongues_and_alignment
from mlt_desk.rulesets.acks.making.magic_trades import trade_freely
from mlt_desk.rulesets.acks.making.outfit import Outfitter
from mlt_desk.rulesets.acks.making.pasts import past_of
from mlt_desk.rulesets.acks.making.proficiencies import choose_proficiencies
from mlt_desk.rulesets.acks.making.wealth import take_wealth
from mlt_desk.rulesets.acks.setting import RulesetPart
from mlt_desk.rulesets.acks.spells.casting import Spells

_MOST_TRIES = 200
_LEFT_TO_ANOTHER = 0.6
"""How often a post waits for a later PC, so that it does not fall always to the same classes."""
_ANY_CLASS = Vacancies()


class Builder(RulesetPart):
    attribute = "builder"
    score_planner: ClassVar[type[ScorePlanner]] = ScorePlanner
    age_fields: ClassVar[tuple[str, ...]] = ("age",)
    """The choices that `choose_age` makes."""

    def __init__(self, characters: Characters, spells: Spells, lowest_wage: int) -> None:
        super().__init__(characters.setting)
        self.characters, self.character_rules = characters, characters.character_rules
        self.spells, self.lowest_wage = spells, lowest_wage
        self.scores = self.score_planner(self.character_rules)

    def blank(self, draft: Draft, role: Role, leader: str | None, level: int | None) -> Member:
        tier, xp = self.setting.tier, 0
        if level is None and role == "pc":
            level, xp = tier.level, tier.experience
        elif level is None:
            above = MemberChoices.of(draft.member(leader)).level if leader else tier.level
            level = max(0, min(tier.henchman_level, above - 1))
        choices = self.setting.member_choices.blank().evolve(
            level=level, xp=xp, class_id="" if level else NORMAL_MAN
        )
        return draft.add(role, leader, choices)

    def make(
        self,
        draft: Draft,
        role: Role = "henchman",
        leader: str | None = None,
        level: int | None = None,
        class_id: str | None = None,
        *,
        cash: bool = True,
    ) -> str:
        """Add a finished character. Without `cash`, one who brings a kit and no money."""
        member_id = self.blank(draft, role, leader, level).id
        if class_id and level != 0:
            set_class(draft, member_id, class_id)
        self.complete(draft, member_id, draft.followers(leader) if leader else ())
        if not cash:
            draft.change(member_id, safe=0, purse={})
        return member_id

    def complete(self, draft: Draft, member_id: str, peers: Sequence[Member] | None = None) -> None:
        """`peers` are those whose classes it is better not to repeat."""
        member = draft.member(member_id)
        # Age costs points, so it is not sprung on a character whom a player has begun.
        ours = not member.name and MemberChoices.of(member).scores == UNASSIGNED
        vacancies = PartyMaker.of(draft).vacancies(draft, member)
        build = self.choose_scores_and_class(draft, member_id, peers, vacancies)
        needed = vacancies.skill_for(MemberChoices.of(draft.member(member_id)).class_id)
        if needed and not vacancies.pressing and draft.dice.random.random() < _LEFT_TO_ANOTHER:
            needed = ""
        self.roll_hit_dice(draft, member_id)
        # The past should account for an Expert's speciality, and for a Normal Man's scores.
        trade = (build.speciality,) if MemberChoices.of(member).level else build.proficiencies[:3]
        self._choose_life(draft, member_id, (needed,) if needed else trade, any_age=ours)
        new = not MemberChoices.of(member).has_wealth
        if new:
            take_wealth(draft, member_id)
        choose_proficiencies(draft, member_id, build, needed)
        # None of these three depends on another, so the character is read once for them all.
        character = self.characters.character(draft.member(member_id))
        choose_tongues_and_alignment(draft, character)
        self.spells.fill(draft, character)
        if new or not member.items:
            self.outfit(draft, character, pocket_money=new)
        if new:
            trade_freely(draft, member_id)

    def _choose_life(
        self, draft: Draft, member_id: str, skills: Sequence[str], *, any_age: bool
    ) -> None:
        """A name, an age, and a past that fits them and may have taught these skills."""
        member = draft.member(member_id)
        if not member.name:
            choose_name(draft, member_id)
        self.choose_age(draft, member_id)
        if MemberChoices.of(member).age is None:
            spread_age(draft, member_id, any_stage=any_age and not member.background)
            youngest = past_of(draft, member_id).age
            if youngest > (MemberChoices.of(draft.member(member_id)).age or 0):
                draft.choose(member_id, age=youngest)
        Backgrounds.of(draft).fill_in(draft, member_id, skills)

    def outfit(self, draft: Draft, character: Character, *, pocket_money: bool = False) -> None:
        """Buy what a good player would, within the purse, keeping what is owned."""
        magic = self.spells.magic_of(character)
        Outfitter(draft, character).outfit(magic, self.lowest_wage, pocket_money=pocket_money)

    def choose_scores_and_class(
        self,
        draft: Draft,
        member_id: str,
        peers: Sequence[Member] | None = None,
        vacancies: Vacancies = _ANY_CLASS,
    ) -> Build:
        member = draft.member(member_id)
        before = self.setting.member_choices.of(member)
        if None not in before.scores and before.class_id:
            return build_for(draft, before)
        peers = peers_of(draft, member) if peers is None else peers
        fresh = before.pool is None and before.scores == UNASSIGNED
        # A roll and a change of class undo these, which the player may have chosen beforehand.
        kept = self.scores.adjustments(before) if self.scores.is_adjusted(before) else {}
        if fresh:
            self.scores.roll_scores(draft, member_id)
            self.scores.compare_arrays(draft, member_id, peers)
        elif before.pool is None and None in before.scores:
            self.scores.roll_the_rest(draft, member_id, before)
        # Scores that rule out every class that is wanted are thrown back if the app rolled them.
        for _ in range(_MOST_TRIES):
            choices = _keeping(draft, member_id, kept)
            row, wanted = best_class(draft, self.scores, choices, peers, vacancies)
            if wanted or not fresh:
                break
            self.scores.roll_scores(draft, member_id)
        if row and not before.class_id:
            set_class(draft, member_id, row.id)
        choices = _keeping(draft, member_id, kept)
        build = build_for(draft, choices, peers, vacancies.skill_for(choices.class_id))
        if None in before.scores:
            self.scores.arrange(draft, member_id, build)
        return build

    def roll_hit_dice(self, draft: Draft, member_id: str) -> None:
        member = draft.member(member_id)
        choices = MemberChoices.of(member)
        if self.character_rules.is_unknown_class(choices):
            return
        row, faces = self.character_rules.class_row(choices), list(choices.hit_dice)
        advanced = member.role == "pc" and self.setting.tier.experience > 0
        while len(faces) < self.character_rules.dice_to_roll(choices.level):
            if not faces and choices.level and (advanced or self.options.full_first_die):
                faces.append(row.hit_die)
            else:
                label = f"{member.name}’s hit die" if member.name else "Hit die"
                faces.append(draft.dice.die(row.hit_die, f"{label} {len(faces) + 1}"))
        if len(faces) > len(choices.hit_dice):
            draft.choose(member_id, hit_dice=faces)

    def choose_age(self, draft: Draft, member_id: str) -> None:
        choices = MemberChoices.of(draft.member(member_id))
        if choices.age is None:
            age = max(1, self.roll_age(draft, choices))
            draft.choose(member_id, age=age, days_since_birthday=draft.dice.random.randrange(YEAR))

    def roll_age(self, draft: Draft, choices: MemberChoices) -> int:
        dice = self.character_rules.class_row(choices).starting_age
        return max(self.character_rules.race_of(choices).adult, draft.dice.roll(dice, "Age").total)

    def age_news(self, choices: MemberChoices) -> str:
        return f"is {choices.age} years old"


def _keeping(draft: Draft, member_id: str, kept: Mapping[str, object]) -> MemberChoices:
    return MemberChoices.of(draft.choose(member_id, **kept) if kept else draft.member(member_id))
