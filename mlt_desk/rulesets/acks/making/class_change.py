"""Setting a character's class and level, and bringing the other choices into line."""

from mlt_desk.rules import Draft
from mlt_desk.rulesets.acks.character.derive import Characters
from mlt_desk.rulesets.acks.character.rules import CharacterRules
from mlt_desk.rulesets.acks.character.tables import CLASSES, NORMAL_MAN, CharacterClass
from mlt_desk.rulesets.acks.choices import MemberChoices
from mlt_desk.rulesets.acks.making.ageing import keep_time_of_life


def set_class(draft: Draft, member_id: str, class_id: str) -> None:
    """Choose a class, keeping the level as near as the class allows."""
    member, characters = draft.member(member_id), Characters.of(draft)
    character_rules = characters.character_rules
    choices, row = MemberChoices.of(member), characters.rules[CLASSES].get(class_id)
    if class_id == choices.class_id:
        return
    level, xp = choices.level, choices.xp
    if row and member.role == "pc" and xp and xp == characters.setting.tier.experience:
        level = row.level_with(xp)
    elif row:
        level = min(max(1, level), row.max_level)
        xp = _fitting_experience(row, level, xp)
    same_die = row and row.hit_die == character_rules.class_row(choices).hit_die
    faces = choices.hit_dice if same_die else ()
    draft.choose(member_id, class_id=class_id, level=level, xp=xp, hit_dice=faces, trade={})
    if row and character_rules.is_unknown_class(choices):
        draft.choose(member_id, class_name=choices.class_id)
    keep_time_of_life(draft, member_id, choices)
    overridden = character_rules.is_unknown_class(choices) and "hp" in member.overrides
    if (
        row
        and (choices.hit_dice or overridden)
        and choices.class_id not in characters.rules[CLASSES]
    ):
        # Hit points that came without a class of these rules were typed, and so they stand.
        hp = characters.derive(member).number("hp")
        draft.put(characters.with_hit_points(draft.member(member_id), hp, "as before the class"))


def set_level(draft: Draft, member_id: str, level: int) -> None:
    choices = MemberChoices.of(draft.member(member_id))
    if not level:
        draft.choose(member_id, former_slots=0)
        set_class(draft, member_id, NORMAL_MAN)
        draft.choose(member_id, level=0)
    elif choices.class_id == NORMAL_MAN:
        draft.choose(member_id, level=level, class_id="", hit_dice=())
    else:
        row = CharacterRules.of(draft).chosen_class(choices)
        draft.choose(member_id, level=level, xp=_fitting_experience(row, level, choices.xp))


def _fitting_experience(row: CharacterClass, level: int, xp: int) -> int:
    """The experience as it is if it belongs to the level, or else the level's least."""
    return xp if row.level_with(xp) == level else row.experience_for(level)
