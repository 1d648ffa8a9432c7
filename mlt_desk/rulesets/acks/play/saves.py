"""Saves that a spell, a monster or a manoeuvre calls for, and what follows from failing them."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import zip_longest
from math import inf
from typing import NamedTuple

from mlt_desk.rules import (
    BadInput,
    Call,
    Combat,
    Draft,
    FightOffer,
    FlagField,
    Game,
    Member,
    NumberField,
    Odds,
    Option,
    PickMany,
    PickOne,
    TextField,
    creature_wounds,
    drop_conditions,
    end_conditions,
    fall_text,
    has_condition,
    is_living,
    make_offer,
    member_names,
    modifier_field,
    parse_dice,
    procedure,
    seeming_game,
    set_creature_wounds,
    split_group,
    standing_count,
    target_options,
    tell,
)
from mlt_desk.rulesets.acks.character.tables import SAVES
from mlt_desk.rulesets.acks.health.conditions import POISONED, is_span, roll_span
from mlt_desk.rulesets.acks.play.healing import harm
from mlt_desk.rulesets.acks.play.rules import Play
from mlt_desk.rulesets.acks.play.situations import D20, NONE
from mlt_desk.rulesets.acks.spell_list import Spell

_MOST_SAVES = 200
_IF_SAVED = {"all": "All of it", "half": "Half", "none": "None"}


class Peril(NamedTuple):
    """Its fields are the inputs of `saves`."""

    against: str
    save: str = ""
    modifier: int = 0
    damage: str = ""
    if_saved: str = "none"
    condition: str = ""
    kills: bool = False
    magic: bool = False
    number: int | None = None
    """How many of a group are caught, or how often one alone is. None for all, once."""
    lasts: str = ""
    """`2d4 turns`: how long the condition holds, or how long death takes."""


def spell_peril(spell: Spell, caster_level: int, number: int | None) -> Peril:
    dice = spell.damage or ""
    if spell.damage_a_level:
        each = parse_dice(spell.damage_a_level)
        dice = f"{each.number * caster_level}d{each.sides}" if each.number else ""
        dice += f"{each.plus * caster_level:+}" if each.plus else ""
    peril = Peril(spell.name, spell.save, 0, dice, spell.damage_if_saved, spell.condition)
    lasts = spell.duration if spell.condition and is_span(spell.duration) else ""
    return peril._replace(kills=spell.kills, magic=True, number=number, lasts=lasts)


def free_by_spell(draft: Draft, spell: Spell, patient: Member | None) -> bool:
    """Whether the patient had the condition that the spell ends."""
    if not (spell.ends and patient and has_condition(patient, spell.ends)):
        return False
    if spell.heals and Combat.of(draft).is_down(draft, patient):
        return False  # Life comes first.
    end_conditions(draft, patient.id, [c for c in patient.conditions if c.kind == spell.ends])
    return True


def ask_victims(game: Game, call: Call, label: str, *, oneself: bool = False) -> list[Member]:
    options = target_options(game, call.member)
    options += [Option(call.member.id, call.member.called)] if oneself else []
    living = [each for each in options if game.is_alive(game.member(each.id))]
    return [
        game.member(key) for key in call.ask(PickMany(key="targets", label=label, options=living))
    ]


def ask_number_caught(call: Call, victims: Sequence[Member]) -> int | None:
    """Only where the victims are all groups."""
    hint = "Leave it empty for all."
    field = NumberField(key="number", label="How many of each", help=hint, low=1, high=_MOST_SAVES)
    return call.ask_optional(field) if victims and all(m.count > 1 for m in victims) else None


def call_for_saves(
    draft: Draft, victims: Sequence[Member], peril: Peril, summary: str = ""
) -> None:
    """In a fight a save is offered, so that players can roll their own. Else it is rolled now."""
    if not victims:
        return
    if not (draft.fight and peril.save):
        _face(draft, victims, peril)
        return
    who = tuple(member.id for member in victims)
    inputs = {k: v for k, v in peril._asdict().items() if v != Peril._field_defaults.get(k)}
    save = draft.ruleset.rules[SAVES].get(peril.save)
    offer = FightOffer(
        key=f"saves {draft.dice.new_id()}",
        title=f"{peril.against}: {member_names(victims, 4)}.",
        text=f"A save is due{f': {save.name}' if save else ''}. {summary}".strip(),
        procedure="saves",
        who=who,
        inputs=inputs,
    )
    make_offer(draft, offer, again=True)


class GroupSaves(Call):
    def ask_inputs(self, game: Game) -> None:
        rows, combat = game.ruleset.rules[SAVES].rows, Combat.of(game)
        against = self.ask(TextField(key="against", label="Against", placeholder="A rockfall"))
        options = [*(Option(row.id, row.name) for row in rows), Option(NONE, "No save")]
        save = self.ask(PickOne(key="save", label="Save", options=options, value=options[0].id))
        modifier = self.ask(modifier_field())
        damage = self.ask(TextField(key="damage", label="Damage", placeholder="3d6")).strip()
        try:
            parse_dice(damage or "0")
        except ValueError as fault:
            self.faults.append(BadInput(f"Damage: {fault}."))
        options = [Option(key, label) for key, label in _IF_SAVED.items()]
        field = PickOne(key="if_saved", label="Damage if saved", options=options, value="none")
        if_saved = self.ask(field)
        options = [Option("", "None"), *(Option(k.id, k.name) for k in combat.conditions())]
        condition = self.ask(PickOne(key="condition", label="Condition if failed", options=options))
        kills = self.ask(FlagField(key="kills", label="Those who fail die"))
        label = "They die after" if kills else "It lasts"
        span = TextField(key="lasts", label=label, placeholder="2d4 turns")
        lasts = self.ask(span).strip() if kills or condition else ""
        if lasts and not is_span(lasts):
            self.faults.append(BadInput(f"{label}: “{lasts}” is not a time such as 2d4 turns."))
        magic = Play.of(game).has_magic and self.ask(FlagField(key="magic", label="It is magic"))
        hint = "Of a group, or how often for one alone. Leave it empty for all, once."
        number = self.ask_optional(
            NumberField(key="number", label="How many", help=hint, low=1, high=_MOST_SAVES)
        )
        self.peril = Peril(
            against.strip() or "A save",
            "" if save == NONE else save,
            *(modifier, damage, if_saved, condition, kills, magic, number, lasts),
        )

    def odds(self, game: Game) -> Odds | None:
        throws = [_throw(game, member, self.peril) for member in self.who]
        alike = {throw.odds() for throw in throws if throw}
        if len(alike) != 1:
            return None
        return alike.pop()._replace(secret=any(member.band for member in self.who))


@procedure(
    "saves",
    title="Saves for several",
    summary="Any damage is rolled first. Then each saves, and takes what follows.",
    topic="roll",
    who="some",
    applies=is_living,
    for_foes=True,
)
def roll_saves(draft: Draft, call: GroupSaves) -> None:
    _face(draft, call.who, call.peril)


def _throw(game: Game, member: Member, peril: Peril) -> D20 | None:
    sheet = game.sheet(member.id)
    stat = sheet.stats.get(f"save_{peril.save}")
    wisdom = sheet.number("magic_save_bonus") if peril.magic else 0
    return D20(int(stat), [("modifier", peril.modifier), ("WIS", wisdom)]) if stat else None


def _face(draft: Draft, victims: Sequence[Member], peril: Peril) -> None:
    full = max(0, draft.dice.roll(peril.damage, peril.against).total) if peril.damage else 0
    lesser = {"all": full, "half": full // 2, "none": 0}[peril.if_saved]
    seconds = cache(lambda: roll_span(draft, peril.lasts) if peril.lasts else None)
    for member in (draft.member(victim.id) for victim in victims):
        group, throw = Combat.of(draft).is_group(draft, member), _throw(draft, member, peril)
        seen = _throw(seeming_game(draft, member), member, peril)
        number = min(peril.number or member.count, member.count) if group else peril.number or 1
        label = f"Save: {member.called}"
        faces = [draft.dice.die(20, label) for _ in range(min(number, _MOST_SAVES)) if throw]
        saved = [throw.succeeds(face) for face in faces] if throw else [False] * number
        damage = [lesser if made else full for made in saved]
        own = peril if group else _with_slow_death(draft, peril)
        fallen = _suffer(draft, member, own, damage, saved)
        verdict = f"{sum(saved)} of {len(saved)} save"
        if len(saved) == 1:
            verdict = "saves" if saved[0] else "fails to save"
        harms = [f"{amount:,}" for amount in sorted(set(damage), reverse=True) if amount]
        words = [verdict if throw else "", f"{' or '.join(harms)} damage" if harms else ""]
        words.append(_afflict(draft, member, own, saved, group, seconds))
        told = f"{peril.against}, {member.called}: {', '.join(filter(None, words)) or 'no harm'}"
        dies = own.kills and not group and not all(saved)
        end = f". {member.called} dies." if dies else f".{fall_text(member, fallen)}"
        in_full, seeming = (told + _needed(each, faces) + end for each in (throw, seen))
        tell(draft, [member], in_full, told + end if member.band else seeming)


def _needed(throw: D20 | None, faces: Sequence[int]) -> str:
    if throw is None or not faces:
        return ""
    return f" ({throw.text(faces[0]) if len(faces) == 1 else throw.odds().text.lower()})"


def _with_slow_death(game: Game, peril: Peril) -> Peril:
    """A death that takes time is a condition until then, so that help may come."""
    slow = peril.kills and peril.lasts and Combat.of(game).condition_kind(POISONED)
    return peril._replace(kills=False, condition=POISONED) if slow else peril


def _suffer(
    draft: Draft, member: Member, peril: Peril, damage: Sequence[int], saved: Sequence[bool]
) -> int:
    """Each of a group is harmed apart. Returns how many fall."""
    combat, stood = Combat.of(draft), standing_count(draft, member)
    hp = draft.own_sheet(member).number("hp")
    if peril.kills:
        damage = [amount if made else hp for amount, made in zip(damage, saved, strict=True)]
    if combat.is_group(draft, member):
        pairs = zip_longest(creature_wounds(member), damage, fillvalue=0)
        return set_creature_wounds(draft, member.id, map(sum, pairs), hp)
    if peril.kills and not all(saved) and not member.foe:
        harm.kill(draft, member.id)
    elif sum(damage):
        combat.wound(draft, member.id, sum(damage))
    return stood - standing_count(draft, member)


def _afflict(
    draft: Draft,
    member: Member,
    peril: Peril,
    saved: Sequence[bool],
    group: bool,
    seconds: Callable[[], int | None],
) -> str:
    """Those of a group of foes who fail become a group of their own. A unit stays whole."""
    kind, failed = Combat.of(draft).condition_kind(peril.condition), saved.count(False)
    member = draft.member(member.id)
    if kind is None or not failed:
        return ""
    name, begun = kind.name.lower(), kind._replace(seconds=seconds() or kind.seconds)
    if group and failed < member.count:
        if member.foe:
            parted = split_group(draft, member.id, failed, name)
            draft.add_condition(parted.id, begun.starting(draft.clock))
        return f"{failed} {name}"
    # A second dose never eases the first.
    held = [*(c for c in member.conditions if c.kind == kind.id), begun.starting(draft.clock)]
    worst = (min if kind.id == POISONED else max)(held, key=lambda each: each.until or inf)
    drop_conditions(draft, member.id, [kind.id])
    draft.add_condition(member.id, worst)
    return name
