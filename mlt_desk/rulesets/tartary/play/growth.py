"""Awarding XP, spending it, and keeping it with the skill that it was spent on."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from difflib import SequenceMatcher
from typing import TypeVar

from mlt_desk.rules import (
    BadInput,
    Call,
    Draft,
    Game,
    NumberField,
    Odds,
    Option,
    PickOne,
    Refusal,
    Rulebook,
    Stat,
    TextField,
    fold,
    is_living_character,
    procedure,
    signed,
    without_item_effects,
)
from mlt_desk.rulesets.tartary.choices import Companion
from mlt_desk.rulesets.tartary.sheet import CompanionSheet, derive
from mlt_desk.rulesets.tartary.skills import CLASS, HeldSkill, first_word, listed_skill, step_price
from mlt_desk.rulesets.tartary.tables import ATTRIBUTES, SKILLS

_ANOTHER = "another"
_ALIKE = 0.8
T = TypeVar("T")


def _step(rules: Rulebook, key: str, score: int) -> str:
    return f"{signed(score)} to {signed(score + 1)} for {step_price(rules, key, score)} XP"


def _held(rules: Rulebook, stat: Stat) -> Option:
    listed = listed_skill(rules, stat.label) if stat.key != CLASS else None
    aliases = (stat.key, listed.name, *listed.aliases) if listed else (stat.key,)
    badge = _step(rules, stat.key, int(stat))
    return Option(stat.key.removeprefix("skill_"), stat.label, badge=badge, aliases=aliases)


def _unlearnt(rules: Rulebook, sheet: CompanionSheet) -> Iterator[Option]:
    """Each can also be named by the key that it will have, as in `folk` or `skill_folk`."""
    known = {listed_skill(rules, skill.name) for skill in sheet.skills if skill.stat.key != CLASS}
    for row in rules[SKILLS].rows:
        if row not in known:
            word = first_word(row.name)
            keys = () if f"skill_{word}" in sheet.stats else (word, f"skill_{word}")
            aliases = (*keys, *row.aliases)
            yield Option(row.name, row.name, badge=_step(rules, "", 0), aliases=aliases)


class SessionXpCall(Call):
    def ask_inputs(self, game: Game) -> None:
        self.xp = self.ask(NumberField(key="xp", label="XP for each", value=1, low=1, high=1000))


@procedure(
    "award-xp",
    title="Award XP",
    summary="Usually 1 for a session, and 1 more for something splendid.",
    who="any",
    applies=is_living_character,
)
def award_xp(draft: Draft, call: SessionXpCall) -> None:
    for member in call.who:
        total = Companion.of(member).xp + call.xp
        draft.choose(member.id, xp=total)
        draft.log(f"{member.called} gains {call.xp} XP, and has {total} to spend.")


class ImprovementCall(Call):
    def ask_inputs(self, game: Game) -> None:
        rules = game.ruleset.rules
        sheet = derive(rules, without_item_effects(self.member))
        held = [*(skill.stat for skill in sheet.skills), *(sheet.stats[key] for key in ATTRIBUTES)]
        another = Option(_ANOTHER, "Another skill…", badge=_step(rules, "", 0))
        options = [*(_held(rules, stat) for stat in held), *_unlearnt(rules, sheet), another]
        name = trait = self.ask(PickOne(key="trait", label="Skill or attribute", options=options))
        if trait == _ANOTHER:
            name = self.ask(TextField(key="name", label="The new skill")).strip()
        stat = sheet.stats.get(trait if trait in ATTRIBUTES else f"skill_{trait}")
        stat = stat or next((s.stat for s in sheet.skills if fold(s.name) == fold(name)), None)
        self.name, self.score = stat.label if stat else name, int(stat or 0)
        self.key = stat.key if stat else ""
        """Empty for a new skill."""

    def odds(self, game: Game) -> Odds:
        step = _step(game.ruleset.rules, self.key, self.score)
        return Odds(None, f"{self.name}: {step}, of {Companion.of(self.member).xp} to spend.")


@procedure(
    "improve",
    title="Spend XP",
    summary="Raise a skill or an attribute by one step, or begin a new skill.",
    applies=is_living_character,
)
def improve(draft: Draft, call: ImprovementCall) -> None:
    member, companion, key = call.member, Companion.of(call.member), call.key
    if not call.name:
        raise BadInput("Name the new skill.")
    cost = step_price(draft.ruleset.rules, key, call.score)
    step = f"{call.name} from {signed(call.score)} to {signed(call.score + 1)}"
    if cost > companion.xp:
        raise Refusal(f"Raising {step} costs {cost} XP, and {member.called} has {companion.xp}.")
    if not key:
        draft.choose(member.id, learned=(*companion.learned, call.name))
        key = draft.sheet_as(member.id, CompanionSheet).skills[-1].stat.key
    spent = _xp_in(draft.ruleset.rules, companion, draft.sheet(member.id).stats[key]) + cost
    raised = companion.raised | {key: companion.raised.get(key, 0) + 1}
    left = companion.xp - cost
    draft.choose(member.id, raised=raised, xp_spent=companion.xp_spent | {key: spent}, xp=left)
    draft.log(f"{member.called} raises {step} for {cost} XP, and has {left} left.")


def _xp_in(rules: Rulebook, companion: Companion, stat: Stat) -> int:
    """What was paid for its steps or, where that is not on record, what they cost now."""
    scores = range(int(stat) - companion.raised.get(stat.key, 0), int(stat))
    return companion.xp_spent.get(stat.key, sum(step_price(rules, stat.key, s) for s in scores))


@contextmanager
def keeping_xp(draft: Draft, member_id: str) -> Iterator[None]:
    """Around a change of skills: what was bought or set follows each, or its XP is given back."""
    rules, old = draft.ruleset.rules, Companion.of(draft.member(member_id))
    keyed = old.raised or old.ranks or draft.member(member_id).overrides
    before = draft.sheet_as(member_id, CompanionSheet).skills if keyed else ()
    yield
    if not before:
        return
    member, new = draft.member(member_id), Companion.of(draft.member(member_id))
    moves = _new_keys(rules, before, draft.sheet_as(member_id, CompanionSheet).skills)
    if old.has_class:
        moves[CLASS] = CLASS if new.class_id == old.class_id else ""

    def moved(by_key: Mapping[str, T]) -> dict[str, T]:
        rest = {key: value for key, value in by_key.items() if key not in moves}
        return rest | {moves[key]: value for key, value in by_key.items() if moves.get(key)}

    xp = new.xp
    for skill in before:
        if not moves[skill.stat.key] and (refund := _xp_in(rules, old, skill.stat)):
            xp += refund
            draft.log(f"{member.called} gets back the {refund} XP spent on {skill.name}.")
    draft.change(member_id, overrides=moved(member.overrides))
    draft.choose(
        member_id,
        ranks=moved(new.ranks),
        raised=moved(new.raised),
        xp_spent=moved(new.xp_spent),
        xp=xp,
    )


def _new_keys(
    rules: Rulebook, before: Sequence[HeldSkill], after: Sequence[HeldSkill]
) -> dict[str, str]:
    """The key that each skill but the class has now; empty for one that is gone."""
    old, new = ({fold(s.name): s for s in each if s.stat.key != CLASS} for each in (before, after))
    added = [skill for name, skill in new.items() if name not in old]
    keys = {}
    for name, skill in old.items():
        alike = (other for other in added if _is_respelt(rules, skill.name, other.name))
        heir = new.get(name) or next(alike, None)
        added = [other for other in added if other is not heir]
        keys[skill.stat.key] = heir.stat.key if heir else ""
    return keys


def _is_respelt(rules: Rulebook, old: str, new: str) -> bool:
    """Whether they are one skill: Healer and Herbalist, Hawk and Hawking, or a slip mended."""
    if (first := listed_skill(rules, old)) and (second := listed_skill(rules, new)):
        return first is second
    old, new = fold(old), fold(new)
    return (
        old.startswith(new) or new.startswith(old) or SequenceMatcher(a=old, b=new).ratio() > _ALIKE
    )
