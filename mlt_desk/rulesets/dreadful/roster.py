"""Victorian Dreadful's columns of a roster, both ways."""

import re

from mlt_desk.rules import (
    OLDEST,
    Entry,
    Member,
    RosterRow,
    Rulebook,
    Table,
    row_in_cell,
    without_item_effects,
)
from mlt_desk.rulesets.dreadful.choices import (
    HIGHEST_LEVEL,
    HIGHEST_SCORE,
    DreadfulChoices,
    WrittenTalent,
)
from mlt_desk.rulesets.dreadful.sheet import derive
from mlt_desk.rulesets.dreadful.tables import (
    ABILITIES,
    CLASSES,
    KINDS,
    POWERS,
    SKILLS,
    SOCIAL_CLASSES,
    Talent,
)

_TIMES = re.compile(
    r"(?:takes (?P<casting>[^;]*);?\s*)?(?:lasts (?P<duration>[^;]*);?\s*)?"
    r"(?:under (?P<ability>str|int|wis|dex|con|cha)(?:;\s*|$))?"
    r"(?:(?P<uses>[1-9]\d?) a day(?:;\s*|$))?(?P<note>.*)",
    re.DOTALL | re.IGNORECASE,
)
# A list cannot hold brackets inside brackets.
_SQUARE = str.maketrans('()"', "[]”")


def write_row(rules: Rulebook, member: Member) -> dict[str, str]:
    character, sheet = DreadfulChoices.of(member), derive(rules, without_item_effects(member))
    social = rules[SOCIAL_CLASSES].get(character.social_class)
    scores = zip(ABILITIES, character.scores, strict=True)
    return {
        "Class": sheet.kind,
        "Level": str(character.level),
        **{key.upper(): str(score or "") for key, score in scores},
        "HP": "" if character.unrolled_levels == character.level else str(sheet.number("hp")),
        "Social Class": social.name if social else character.social_class,
        "Skills": "; ".join(_text(rules[SKILLS], each) for each in character.skills if each.name),
        "Powers": "; ".join(_text(rules[POWERS], each) for each in character.powers if each.name),
        "Age": str(character.age or ""),
    }


def _text(table: Table[Talent], talent: WrittenTalent) -> str:
    """`Ward (takes 4 segments; lasts 1 turn; keeps ghosts out)`, or a suggestion's bare name."""
    if talent == WrittenTalent.named(table, talent.name):
        return Entry(talent.name).text
    takes = talent.casting and f"takes {talent.casting}"
    lasts = talent.duration and f"lasts {talent.duration}"
    under = talent.ability and f"under {talent.ability.upper()}"
    uses = f"{talent.uses} a day" if talent.uses else ""
    detail = "; ".join(filter(None, (takes, lasts, under, uses, talent.note)))
    return Entry(talent.name, detail.translate(_SQUARE)).text


def _written(table: Table[Talent], entry: Entry) -> WrittenTalent:
    name = entry.name if entry.rank is None else f"{entry.name} {entry.rank}"
    if not entry.detail:
        return WrittenTalent.named(table, name)
    times = _TIMES.fullmatch(entry.detail)
    found = {key: text for key, text in (times.groupdict() if times else {}).items() if text}
    return WrittenTalent.model_validate(
        {
            **found,
            "name": name,
            "ability": found.get("ability", "").lower(),
            "uses": int(found.get("uses", 0)) or None,
        }
    )


def read_row(rules: Rulebook, member: Member, row: RosterRow) -> Member:
    calling, stated = row.class_and_level(rules[CLASSES].find, 1, HIGHEST_LEVEL)
    level, hp = stated or 1, row.number("HP", 1, 10**6)
    class_id, kind = _calling(rules, row, calling)
    character = DreadfulChoices(
        scores=tuple(row.number(key.upper(), 1, HIGHEST_SCORE) for key in ABILITIES),
        class_id=class_id,
        kind=kind,
        level=level,
        recorded_hp=hp or 0,
        recorded_levels=level if hp else 0,
        social_class=_social_class(rules, row),
        age=row.number("Age", 1, OLDEST),
        funds=0,
        skills=tuple(_written(rules[SKILLS], entry) for entry in row.entries("Skills")),
        powers=tuple(_written(rules[POWERS], entry) for entry in row.entries("Powers")),
    )
    return member.evolve(choices=character)


def _calling(rules: Rulebook, row: RosterRow, text: str) -> tuple[str, str]:
    """From `Burglar`, `Rogue`, `Rogue (Burglar)`, or `Rogue` with the kind in its own column."""
    classes, kinds = rules[CLASSES], rules[KINDS]
    both = f"{text}; {row.text('Kind')}"
    names = [text, *(piece.strip() for piece in re.split(r"[(),;:/]| [-–] ", both)), *both.split()]
    found = next(filter(None, map(classes.find, names)), None)
    kind = next(filter(None, map(kinds.find, names)), None)
    if row.text("Kind") and not kind:
        row.unrecognised("Kind", row.text("Kind"), (each.name for each in kinds.rows))
    if text and not found and not kind:
        found = classes.find(row.counted_class(text, (each.name for each in classes.rows))[1])
    if text and not found and not kind:
        row.unrecognised("Class", text, (each.name for each in (*classes.rows, *kinds.rows)))
    class_id = found.id if found else kind.class_id if kind else text
    return class_id, kind.id if kind else row.text("Kind")


def _social_class(rules: Rulebook, row: RosterRow) -> str:
    text = row.text("Social Class")
    spellings = [text.lower().removesuffix("class")]
    found = row_in_cell(row, "Social Class", rules[SOCIAL_CLASSES], spellings)
    return found.id if found else text or DreadfulChoices().social_class
