"""Awarding XP, and spending it."""

from collections.abc import Iterator

from mlt_desk.rules import (
    BadInput,
    Call,
    Draft,
    Field,
    Game,
    NumberField,
    Odds,
    Option,
    PickOne,
    Procedure,
    Refusal,
    Rulebook,
    Stat,
    TextField,
    fold,
    signed,
)
from mlt_desk.rulesets.common.play import is_living_character
from mlt_desk.rulesets.common.tables import figure
from mlt_desk.rulesets.tartary.choices import Companion
from mlt_desk.rulesets.tartary.sheet import CompanionSheet, sheet_of
from mlt_desk.rulesets.tartary.skills import CLASS, first_word, listed_as
from mlt_desk.rulesets.tartary.tables import ATTRIBUTES, SKILLS

_ANOTHER = "another"


def price(rules: Rulebook, key: str, score: int) -> int:
    """Of one step up from this score, in XP."""
    if key in ATTRIBUTES:
        return max(0, figure(rules, "attribute_cost") * max(abs(score), abs(score + 1)))
    return max(0, figure(rules, "skill_cost") * (score + 1))


def _step(rules: Rulebook, key: str, score: int) -> str:
    return f"{signed(score)} to {signed(score + 1)} for {price(rules, key, score)} XP"


def _held(rules: Rulebook, stat: Stat) -> Option:
    listed = listed_as(rules, stat.label) if stat.key != CLASS else None
    aliases = (stat.key, listed.name, *listed.aliases) if listed else (stat.key,)
    badge = _step(rules, stat.key, int(stat))
    return Option(stat.key.removeprefix("skill_"), stat.label, badge=badge, aliases=aliases)


def _unlearnt(rules: Rulebook, sheet: CompanionSheet) -> Iterator[Option]:
    """Each can also be named by the key that it will have, as in `folk` or `skill_folk`."""
    known = {listed_as(rules, skill.name) for skill in sheet.skills if skill.stat.key != CLASS}
    for row in rules[SKILLS].rows:
        if row not in known:
            word = first_word(row.name)
            keys = () if f"skill_{word}" in sheet.stats else (word, f"skill_{word}")
            aliases = (*keys, *row.aliases)
            yield Option(row.name, row.name, badge=_step(rules, "", 0), aliases=aliases)


def _inputs(game: Game, call: Call) -> Iterator[Field]:
    rules, sheet = game.ruleset.rules, sheet_of(game, call.member.id)
    held = [*(skill.stat for skill in sheet.skills), *(sheet.stats[key] for key in ATTRIBUTES)]
    another = Option(_ANOTHER, "Another skill…", badge=_step(rules, "", 0))
    options = [*(_held(rules, stat) for stat in held), *_unlearnt(rules, sheet), another]
    yield PickOne(key="trait", label="Skill or attribute", options=options)
    if call("trait") == _ANOTHER:
        yield TextField(key="name", label="The new skill")


def _chosen(game: Game, call: Call) -> tuple[str, Stat | None]:
    """The trait's name, and its stat unless it is a new skill."""
    sheet, trait = sheet_of(game, call.member.id), call("trait")
    name = call("name").strip() if trait == _ANOTHER else trait
    stat = sheet.stats[trait] if trait in ATTRIBUTES else sheet.stats.get(f"skill_{trait}")
    same = (skill.stat for skill in sheet.skills if fold(skill.name) == fold(name))
    stat = stat or next(same, None)
    return stat.label if stat else name, stat


def _price_first(game: Game, call: Call) -> Odds:
    name, stat = _chosen(game, call)
    step = _step(game.ruleset.rules, stat.key if stat else "", int(stat or 0))
    return Odds(None, f"{name}: {step}, of {Companion.of(call.member).xp} to spend.")


def _improve(draft: Draft, call: Call) -> None:
    member, companion = call.member, Companion.of(call.member)
    name, stat = _chosen(draft, call)
    if not name:
        raise BadInput("Name the new skill.")
    score = int(stat or 0)
    cost = price(draft.ruleset.rules, stat.key if stat else "", score)
    step = f"{name} from {signed(score)} to {signed(score + 1)}"
    if cost > companion.xp:
        raise Refusal(f"Raising {step} costs {cost} XP, and {member.called} has {companion.xp}.")
    if stat is None:
        draft.choose(member.id, learned=(*companion.learned, name))
        stat = sheet_of(draft, member.id).skills[-1].stat
    raised = companion.raised | {stat.key: companion.raised.get(stat.key, 0) + 1}
    draft.choose(member.id, raised=raised, xp=companion.xp - cost)
    draft.log(f"{member.called} raises {step} for {cost} XP, and has {companion.xp - cost} left.")


def _award_inputs(game: Game, call: Call) -> Iterator[Field]:
    yield NumberField(key="xp", label="XP for each", value=1, low=1, high=1000)


def _award(draft: Draft, call: Call) -> None:
    for member in call.who:
        total = Companion.of(member).xp + call("xp")
        draft.choose(member.id, xp=total)
        draft.log(f"{member.called} gains {call('xp')} XP, and has {total} to spend.")


PROCEDURES = (
    Procedure(
        "award-xp",
        "Award XP",
        _award,
        "Usually 1 for a session, and 1 more for something splendid.",
        who="any",
        inputs=_award_inputs,
        applies=is_living_character,
    ),
    Procedure(
        "improve",
        "Spend XP",
        _improve,
        "Raise a skill or an attribute by one step, or begin a new skill.",
        inputs=_inputs,
        applies=is_living_character,
        odds=_price_first,
    ),
)
