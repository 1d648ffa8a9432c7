"""Changing class and level, and growing older."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from mlt_desk.rules import (
    Call,
    Draft,
    Field,
    FlagField,
    Game,
    Member,
    Option,
    PickOne,
    Refusal,
    Sheet,
    listed,
)
from mlt_desk.rulesets.acks.character.making.builder import YEAR
from mlt_desk.rulesets.acks.character.making.classes import build_for
from mlt_desk.rulesets.acks.character.making.identity import choose_languages
from mlt_desk.rulesets.acks.character.making.proficiencies import choose_proficiencies
from mlt_desk.rulesets.acks.character.model import Character
from mlt_desk.rulesets.acks.character.tables import CLASSES, NORMAL_MAN, CharacterClass
from mlt_desk.rulesets.acks.choices import OLDEST, MemberChoices

if TYPE_CHECKING:
    from mlt_desk.rulesets.acks.ruleset import Acks

_FIRST_CLASS = "fighter"
_UNREMARKED = frozenset({"level", "hp_now", "wage", "morale"})


class Advancement:
    def __init__(self, ruleset: "Acks") -> None:
        self.ruleset = ruleset
        self.classes = ruleset.rules[CLASSES]

    def set_class(self, draft: Draft, member_id: str, class_id: str) -> None:
        """Choose a class, keeping the level as near as the class allows."""
        member = draft.member(member_id)
        choices, row = MemberChoices.of(member), self.classes.get(class_id)
        if class_id == choices.class_id:
            return
        level, xp = choices.level, choices.xp
        if row and member.role == "pc" and xp and xp == self.ruleset.tier.experience:
            level = row.level_with(xp)
        elif row:
            level = min(max(1, level), row.max_level)
            xp = _fitting(row, level, xp)
        same_die = row and row.hit_die == self.ruleset.class_row(choices).hit_die
        faces = choices.hit_dice if same_die else ()
        draft.choose(member_id, class_id=class_id, level=level, xp=xp, hit_dice=faces, trade={})

    def set_level(self, draft: Draft, member_id: str, level: int) -> None:
        choices = MemberChoices.of(draft.member(member_id))
        if not level:
            draft.choose(member_id, former_slots=0, level=0)
            self.set_class(draft, member_id, NORMAL_MAN)
        elif choices.class_id == NORMAL_MAN:
            draft.choose(member_id, level=level, class_id="", hit_dice=())
        else:
            xp = _fitting(self.ruleset.class_row(choices), level, choices.xp)
            draft.choose(member_id, level=level, xp=xp)

    # Levelling up

    def can_rise(self, game: Game, member: Member) -> bool:
        if not (member.active and member.is_character and game.own_sheet(member).alive):
            return False
        choices = MemberChoices.of(member)
        return choices.level < max(1, self.ruleset.class_row(choices).max_level)

    def has_earned(self, member: Member) -> bool:
        choices = MemberChoices.of(member)
        needed = self.ruleset.figures.next_level_at(self.ruleset.class_row(choices), choices.level)
        return needed is not None and choices.xp >= needed

    def inputs(self, game: Game, call: Call) -> Iterator[Field]:
        if self.ruleset.options.experience and len(call.who) > 1:
            yield FlagField(key="earned", label="Only those with enough experience", value=True)
        if novices := [member for member in call.who if not MemberChoices.of(member).level]:
            character = self.ruleset.character(novices[0])
            options = [Option("", "Fighter, or another that the scores allow")] + [
                Option(row.id, row.name, row.summary, character.bar_to(row) * (len(novices) == 1))
                for row in self.classes.rows
                if row.max_level
            ]
            yield PickOne(key="class", label="A Normal Man becomes", options=options)
        yield FlagField(key="choose", label="Make the new choices for me")

    def level_up(self, draft: Draft, call: Call) -> None:
        rising = [m for m in call.who if not call.values.get("earned") or self.has_earned(m)]
        if not rising:
            raise Refusal(
                "No one has the experience for another level. To raise them anyway, turn off "
                "“Only those with enough experience” (earned=no)."
            )
        before = {member.id: draft.own_sheet(member) for member in rising}
        for member in rising:
            self._raise(draft, member, call.values.get("class", ""))
            if call("choose"):
                with draft.quietly():
                    self._choose(draft, member.id)
        # Only now, so that a leader who rose too is not reported as caught up with.
        for member in rising:
            self._report(draft, member, before[member.id])
            self.ruleset.followers.gained_level(draft, member.id)
        if waiting := [member.called for member in call.who if member.id not in before]:
            draft.log(f"Still short of the next level: {listed(waiting)}.")

    def _raise(self, draft: Draft, member: Member, class_id: str) -> None:
        choices = MemberChoices.of(member)
        if choices.level:
            row, level = self.ruleset.class_row(choices), choices.level + 1
            draft.choose(member.id, level=level, xp=max(choices.xp, row.experience_for(level)))
            self.ruleset.builder.roll_hit_dice(draft, member.id)
            return
        character = self.ruleset.character(member)
        class_id = class_id or self._first_class(character)
        former = character.slots[1].size
        draft.choose(member.id, level=1, class_id=class_id, former_slots=former, hit_dice=())
        self.ruleset.builder.roll_hit_dice(draft, member.id)
        if rolled := MemberChoices.of(draft.member(member.id)).hit_dice:
            draft.choose(member.id, hit_dice=(max(rolled + choices.hit_dice[:1]),))

    def _first_class(self, character: Character) -> str:
        """Fighter if the scores allow; else the best for them that allows the arms in use."""

        def misfit(row: CharacterClass) -> tuple[bool, bool, bool, int]:
            choices = character.choices.evolve(class_id=row.id, level=1)
            trial = Character(self.ruleset, character.member.evolve(choices=choices))
            talent = min((trial.assigned[key] for key in row.prime_requisites), default=0)
            return bool(trial.bar_to(row)), row.id != _FIRST_CLASS, trial.hindered, -talent

        rows = [row for row in self.classes.rows if row.max_level and row.race == "human"]
        return min(rows, key=misfit).id if rows else ""

    def _choose(self, draft: Draft, member_id: str) -> None:
        build = build_for(draft, MemberChoices.of(draft.member(member_id)))
        choose_proficiencies(draft, member_id, build)
        choose_languages(draft, member_id)
        self.ruleset.spells.fill(draft, member_id)

    def _report(self, draft: Draft, was: Member, before: Sheet) -> None:
        member = draft.member(was.id)
        after = draft.own_sheet(member)
        changes = [
            f"{stat.label} {before.stats[key].text} → {stat.text}"
            for key, stat in after.stats.items()
            if stat.listed and key not in _UNREMARKED and key in before.stats
            if stat.value != before.stats[key].value
        ]
        draft.log(f"{member.called} is now {after.title}. {'; '.join(changes)}".strip(" .") + ".")
        had = set(self.ruleset.character(was).feature_names)
        if gains := [n for n in self.ruleset.character(member).feature_names if n not in had]:
            draft.log(f"{member.called} gains {listed(gains)}.")
        if after.todo:
            draft.log(f"Left for {member.called}: {' '.join(todo.text for todo in after.todo)}")

    # Age

    def birthdays(self, draft: Draft, days: int) -> None:
        for member in draft.members if days else ():
            choices = MemberChoices.of(member)
            if (
                not member.is_character
                or choices.age is None
                or not self.ruleset.play.alive(member)
            ):
                continue
            years, rest = divmod(choices.days_since_birthday + days, YEAR)
            age = min(OLDEST, choices.age + years)
            older = draft.choose(member.id, age=age, days_since_birthday=rest)
            if years:
                draft.log(f"{member.called} turns {age}{self._what_age_brings(member, older)}.")

    def _what_age_brings(self, younger: Member, older: Member) -> str:
        was, now = self.ruleset.character(younger), self.ruleset.character(older)
        if now.stage is None or was.stage is None:
            return ""
        news = f", and enters {now.stage.name.lower()}" if now.stage.id != was.stage.id else ""
        race = now.race
        perils = [start + now.years_later + now.scores["con"] for start in (race.old, race.ancient)]
        lived = range(was.choices.age or 0, now.choices.age or 0)
        oldest = race.oldest and lived.stop >= race.oldest + now.years_later
        frail = oldest or (race.old and any(peril - 1 in lived for peril in perils))
        if frail and not now.effects.total("ageless"):
            news += "; old age calls for a save against death within the year"
        return news


def _fitting(row: CharacterClass, level: int, xp: int) -> int:
    """The experience as it is if it belongs to the level, or else the level's least."""
    return xp if row.level_with(xp) == level else row.experience_for(level)
