"""Sharing out the experience of an adventure."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from mlt_desk.rules import Call, Draft, Field, Game, Member, NumberField, Procedure, signed
from mlt_desk.rulesets.acks.character.tables import ABILITY_MODIFIERS, CLASSES
from mlt_desk.rulesets.acks.play.rules import character_of, living, play_of

if TYPE_CHECKING:
    from mlt_desk.rulesets.acks.character.model import Character


def _percent(game: Game, character: "Character") -> int:
    """The adjustment for the lowest prime requisite, and for lasting wounds."""
    primes = [character.scores[ability] for ability in character.class_row.prime_requisites]
    bands = game.ruleset.rules[ABILITY_MODIFIERS].rows
    reached = [band for band in bands if primes and band.lowest <= min(primes)]
    bonus = max(reached, key=lambda band: band.lowest).experience_percent if reached else 0
    return bonus + sum(w.experience_percent for w in play_of(game).wounds(character.member))


def _thresholds(game: Game, character: "Character") -> tuple[int, ...]:
    """The experience for each level from 1. Level 0 leads to the Fighter's."""
    if character.level:
        return character.class_row.experience
    fighter = game.ruleset.rules[CLASSES].get("fighter")
    return (
        play_of(game).figure("first_level_experience"),
        *(fighter.experience[1:] if fighter else ()),
    )


def _inputs(game: Game, call: Call) -> Iterator[Field]:
    hint = "For treasure brought home and monsters overcome, all together."
    yield NumberField(key="xp", label="The adventure’s experience", high=10**9, help=hint)


def _settle(draft: Draft, call: Call) -> None:
    half = max(0, play_of(draft).figure("henchman_share"))
    weights = [100 if member.role == "pc" else half for member in call.who]
    whole = sum(weights) or 1
    for member, weight in zip(call.who, weights, strict=True):
        if character := character_of(draft, member):
            _award(draft, character, call("xp") * weight // whole)


def _award(draft: Draft, character: "Character", share: int) -> None:
    member, had, percent = character.member, character.choices.xp, _percent(draft, character)
    if character.hindered:
        draft.log(f"{member.called} earns nothing, in gear that the class is barred from.")
        return
    thresholds = _thresholds(draft, character)
    earned = max(character.level, sum(had >= needed for needed in thresholds))
    gain = max(0, share * (100 + percent) // 100)
    notes = [f"{share:,} {signed(percent)}%"] if percent else []
    if earned + 1 < len(thresholds) and had + gain >= thresholds[earned + 1]:
        gain = max(0, thresholds[earned + 1] - 1 - had)
        notes.append("held to one level")
    draft.choose(member.id, xp=had + gain)
    aside = f" ({', '.join(notes)})" if notes else ""
    level = character.level
    ready = level < len(thresholds) and had + gain >= thresholds[level]
    then = f", enough for level {level + 1}" if ready else ""
    draft.log(f"{member.called} earns {gain:,} XP{aside}, and has {had + gain:,}{then}.")


def _shares(game: Game, member: Member) -> bool:
    return member.is_character and not member.at_base and living(game, member)


SETTLE = Procedure(
    "settle",
    "Award experience",
    _settle,
    "Share an adventure’s experience among the living, with half shares for henchmen.",
    "treasure",
    "any",
    _inputs,
    _shares,
)
