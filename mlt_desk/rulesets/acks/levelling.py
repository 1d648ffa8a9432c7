"""Raising characters by a level."""

from mlt_desk.rules import (
    Button,
    Call,
    Draft,
    FlagField,
    Game,
    Member,
    Option,
    PickOne,
    Refusal,
    Sheet,
    is_living_character,
    listed,
    procedure,
)
from mlt_desk.rulesets.acks.character.derive import Characters
from mlt_desk.rulesets.acks.character.model import Character
from mlt_desk.rulesets.acks.character.rules import CharacterRules
from mlt_desk.rulesets.acks.character.tables import CLASSES, CharacterClass
from mlt_desk.rulesets.acks.choices import MemberChoices
from mlt_desk.rulesets.acks.followers.dealings.name_level import following_due
from mlt_desk.rulesets.acks.followers.service import Followers
from mlt_desk.rulesets.acks.making.ageing import keep_time_of_life
from mlt_desk.rulesets.acks.making.builder import Builder
from mlt_desk.rulesets.acks.making.classes import build_for
from mlt_desk.rulesets.acks.making.identity import choose_languages
from mlt_desk.rulesets.acks.making.proficiencies import choose_proficiencies
from mlt_desk.rulesets.acks.play.due import has_earned
from mlt_desk.rulesets.acks.spells.casting import Spells

_FIRST_CLASS = "fighter"
_UNREMARKED = frozenset({"level", "hp_now", "wage", "morale"})


def can_rise(game: Game, member: Member) -> bool:
    if not is_living_character(game, member):
        return False
    choices = MemberChoices.of(member)
    return choices.level < max(1, CharacterRules.of(game).class_row(choices).max_level)


class LevelUp(Call):
    def ask_inputs(self, game: Game) -> None:
        characters = Characters.of(game)
        self.only_earned = (characters.options.experience and len(self.who) > 1) and self.ask(
            FlagField(key="earned", label="Only those with enough experience", value=True)
        )
        self.class_id = ""
        if novices := [member for member in self.who if not MemberChoices.of(member).level]:
            bar_to = characters.character(novices[0]).bar_to
            options = [Option("", "Fighter, or another that the scores allow")] + [
                Option(row.id, row.name, row.summary, bar_to(row) if len(novices) == 1 else "")
                for row in characters.rules[CLASSES].rows
                if row.max_level
            ]
            field = PickOne(key="class", label="A Normal Man becomes", options=options)
            self.class_id = self.ask(field)
        self.choose = self.ask(FlagField(key="choose", label="Make the new choices for me"))


@procedure(
    "level-up",
    title="Level up",
    summary="Raise one character or everyone by a level, and see what changes.",
    topic="retinue",
    who="any",
    applies=can_rise,
    for_selected=True,
    meant_for="living characters below their class’s highest level",
    buttons=(Button("followers", order=10),),
)
def level_up(draft: Draft, call: LevelUp) -> None:
    rising = [member for member in call.who if not call.only_earned or has_earned(draft, member)]
    if not rising:
        raise Refusal(
            "No one has the experience for another level. To raise them anyway, turn off "
            "“Only those with enough experience” (earned=no)."
        )
    before = {member.id: draft.own_sheet(member) for member in rising}
    for member in rising:
        _raise(draft, member, call.class_id)
        if call.choose:
            with draft.quietly():
                _make_new_choices(draft, member.id)
    # Only now, so that a leader who rose too is not reported as caught up with.
    for member in rising:
        _report(draft, member, before[member.id])
        Followers.of(draft).gained_level(draft, member.id)
    if waiting := [member.called for member in call.who if member.id not in before]:
        draft.log(f"Still short of the next level: {listed(waiting)}.")


def _raise(draft: Draft, member: Member, class_id: str) -> None:
    character, builder = Characters.of(draft).character(member), Builder.of(draft)
    choices = character.choices
    if choices.level:
        level = choices.level + 1
        xp = max(choices.xp, character.class_row.experience_for(level))
        draft.choose(member.id, level=level, xp=xp)
        builder.roll_hit_dice(draft, member.id)
        return
    class_id, former = class_id or _first_class(character), character.slots[1].size
    draft.choose(member.id, level=1, class_id=class_id, former_slots=former, hit_dice=())
    keep_time_of_life(draft, member.id, choices)
    builder.roll_hit_dice(draft, member.id)
    if rolled := MemberChoices.of(draft.member(member.id)).hit_dice:
        draft.choose(member.id, hit_dice=(max(rolled + choices.hit_dice[:1]),))


def _first_class(character: Character) -> str:
    """Any already named; Fighter if the scores allow; else the best that allows the arms in use."""
    if character.chosen_class.max_level:
        return character.chosen_class.id

    def misfit(row: CharacterClass) -> tuple[bool, bool, bool, int]:
        choices = character.choices.evolve(class_id=row.id, level=1)
        trial = Character(character.character_rules, character.member.evolve(choices=choices))
        talent = min((trial.assigned[key] for key in row.prime_requisites), default=0)
        return bool(trial.bar_to(row)), row.id != _FIRST_CLASS, trial.hindered, -talent

    rows = [row for row in character.rules[CLASSES].rows if row.max_level and row.race == "human"]
    return min(rows, key=misfit).id if rows else ""


def _make_new_choices(draft: Draft, member_id: str) -> None:
    build = build_for(draft, MemberChoices.of(draft.member(member_id)))
    choose_proficiencies(draft, member_id, build)
    choose_languages(draft, Characters.of(draft).character(draft.member(member_id)))
    Spells.of(draft).fill(draft, Characters.of(draft).character(draft.member(member_id)))


def _report(draft: Draft, was: Member, before: Sheet) -> None:
    member, character_of = draft.member(was.id), Characters.of(draft).character
    after = draft.own_sheet(member)
    if member.has_hidden_items:  # The players read this, and it must agree with their sheets.
        before, after = (draft.ruleset.derive(each.as_it_seems()) for each in (was, member))
    changes = [
        f"{stat.label} {before.stats[key].text} → {stat.text}"
        for key, stat in after.stats.items()
        if stat.listed and key not in _UNREMARKED and key in before.stats
        if stat.value != before.stats[key].value
    ]
    draft.log(f"{member.called} is now {after.title}. {'; '.join(changes)}".strip(" .") + ".")
    had = set(character_of(was).feature_names)
    if gains := [name for name in character_of(member).feature_names if name not in had]:
        draft.log(f"{member.called} gains {listed(gains)}.")
    if following := following_due(draft, member):
        draft.log(f"With a {following.stronghold.lower()}, {member.called} can attract followers.")
    if after.todo:
        draft.log(f"Left for {member.called}: {' '.join(todo.text for todo in after.todo)}")
