"""Sharing out the experience of an adventure."""

from mlt_desk.rules import (
    Button,
    Call,
    Draft,
    Game,
    Member,
    Note,
    NumberField,
    Refusal,
    is_living_character,
    procedure,
    signed,
)
from mlt_desk.rulesets.acks.character.model import Character
from mlt_desk.rulesets.acks.character.sheet import (
    character_of,
)
from mlt_desk.rulesets.acks.character.tables import CLASSES, reached
from mlt_desk.rulesets.acks.health.vitality import Vitality
from mlt_desk.rulesets.acks.play.rules import Play
from mlt_desk.rulesets.acks.setting import Setting


def _percent(game: Game, member: Member) -> int:
    """The adjustment for prime requisites, and for lasting wounds."""
    wounds = Vitality.of(game).wounds(member)
    return game.sheet(member.id).number("xp_bonus") + sum(w.experience_percent for w in wounds)


def _thresholds(game: Game, character: Character) -> list[int]:
    """The experience for each level from 1. Level 0 leads to the Fighter's."""
    row, character_rules = character.class_row, character.character_rules
    if not character.level:
        row = game.ruleset.rules[CLASSES].get("fighter", row)
    needs = (character_rules.next_level_at(row, level) for level in range(max(1, row.max_level)))
    return [needed for needed in needs if needed is not None]


class AdventureExperience(Call):
    def ask_inputs(self, game: Game) -> None:
        hint = "For treasure brought home and monsters overcome, all together."
        if game.xp_tally:
            hint = "The sum of the tally, unless you change it. Either way the tally is emptied."
            lines = (f"{line.label}: {line.amount:,}" for line in game.xp_tally)
            self.ask(Note(key="tally", label="The tally", value="\n".join(lines)))
        field = NumberField(key="xp", label="The adventure’s experience", high=10**9, help=hint)
        field.value = min(field.high, game.xp_due) or None
        self.xp = self.ask(field)


@procedure(
    "settle",
    title="Award experience",
    summary="Share an adventure’s experience among the living, with half shares for henchmen.",
    topic="treasure",
    who="any",
    applies=is_living_character,
    meant_for="PCs and henchmen",
    usually=lambda game, member: not member.at_base,
    buttons=(Button("treasure", order=20), Button("loot", order=90)),
)
def settle(draft: Draft, call: AdventureExperience) -> None:
    if not Setting.of(draft).options.experience:
        raise Refusal(
            "This party does not use experience points. Turn them on among its options "
            "(on the command line: options experience=yes)."
        )
    draft.change_party(xp_tally=())
    half = max(0, Play.of(draft).figure("henchman_share"))
    weights = [100 if member.role == "pc" else half for member in call.who]
    whole = sum(weights) or 1
    for member, weight in zip(call.who, weights, strict=True):
        if character := character_of(draft, member):
            _award(draft, character, call.xp * weight // whole)


def _award(draft: Draft, character: Character, share: int) -> None:
    member, had, percent = character.member, character.choices.xp, _percent(draft, character.member)
    if character.hindered:
        draft.log(f"{member.called} earns nothing, in gear that the class is barred from.")
        return
    thresholds = _thresholds(draft, character)
    # A level that an earlier adventure paid for counts, even if it has not been taken yet.
    earned = max(character.level, reached(had, thresholds))
    gain = max(0, share * (100 + percent) // 100)
    notes = [f"{share:,} {signed(percent)}%"] if percent else []
    if earned + 1 < len(thresholds) and had + gain >= thresholds[earned + 1]:
        gain = max(0, thresholds[earned + 1] - 1 - had)
        notes.append("held to one level")
    draft.choose(member.id, xp=had + gain)
    aside = f" ({', '.join(notes)})" if notes else ""
    level = reached(had + gain, thresholds)
    then = f", enough for level {level}" if level > character.level else ""
    draft.log(f"{member.called} earns {gain:,} XP{aside}, and has {had + gain:,}{then}.")
