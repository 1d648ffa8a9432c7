"""The mortal wounds roll, and the GM's own hand on lasting wounds and death."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

from mlt_desk.rules import (
    Call,
    Condition,
    Draft,
    Field,
    FlagField,
    Game,
    Member,
    NumberField,
    Odds,
    Option,
    PickOne,
    Procedure,
    dotted,
    signed,
)
from mlt_desk.rulesets.acks.play.health import harm
from mlt_desk.rulesets.acks.play.rolls.situations import Modifier, sum_text, total_of
from mlt_desk.rulesets.acks.play.rules import DYING, change_state, character_of, living, play_of
from mlt_desk.rulesets.acks.play.tables import LASTING_WOUNDS, MORTAL_WOUNDS, TREATMENT_TIMES
from mlt_desk.rulesets.acks.play.wounds import state_of
from mlt_desk.rulesets.common.play import modifier_field
from mlt_desk.rulesets.common.tables import row_for


def awaits_help(game: Game, member: Member) -> bool:
    """Whether a member is down, with the roll still to be made."""
    if not living(game, member) or member.role == "vehicle" or state_of(member).dying:
        return False
    return play_of(game).is_down(game.own_sheet(member).stats)


def timing_field(game: Game, member: Member) -> PickOne:
    """How soon help came; at first, what the clock says."""
    rows, fell_at = game.ruleset.rules[TREATMENT_TIMES].rows, state_of(member).fell_at
    waited = 0 if fell_at is None else game.clock - fell_at
    fitting = (row for row in rows if row.within_seconds is None or waited <= row.within_seconds)
    options = [Option(row.id, f"{row.name} ({signed(row.bonus)})") for row in rows]
    return PickOne(key="when", label="Treated", options=options, value=next(fitting, rows[-1]).id)


def chances(
    game: Game, member: Member, when: str, *, healer: bool = False, magic: int = 0
) -> list[Modifier]:
    """All that the rules add to the d20."""
    play, character = play_of(game), character_of(game, member)
    left, most = play.vitality(game.own_sheet(member).stats)
    depth = 0
    if left == 0:
        depth = play.figure("fallen_at_zero")
    elif -4 * left >= most:
        depth = play.figure("fallen_by_half" if -2 * left >= most else "fallen_by_quarter")
    time = game.ruleset.rules[TREATMENT_TIMES][when]
    return [
        ("at exactly 0" if left == 0 else "far below 0", depth),
        ("healing magic", magic),
        ("healer", play.figure("treated_by_healer") if healer else 0),
        (time.name.lower(), time.bonus),
        ("CON", character.modifiers["con"] if character else 0),
        ("nonlethal damage", state_of(member).nonlethal),
    ]


def roll(draft: Draft, member_id: str, applied: Sequence[Modifier]) -> None:
    name, rules = draft.member(member_id).called, draft.ruleset.rules
    face = draft.dice.die(20, f"Mortal wounds: {name}")
    row = row_for(rules[MORTAL_WOUNDS], face + total_of(applied))
    wound = row.wounds[draft.dice.die(6, f"Lasting wound: {name}") - 1]
    draft.log(f"{name}: {row.name.lower()} ({sum_text(face, applied)}). {row.summary}")
    _suffer(draft, member_id, wound)
    harm.end_crisis(draft, member_id)
    if row.fate == "dead":
        harm.kill(draft, member_id)
    elif row.fate == "dying":
        until = draft.clock + row.seconds_to_live
        change_state(draft, member_id, dying=row.id, dies_at=until)
        note = f"needs {1 - play_of(draft).vitality(harm.stats_of(draft, member_id))[0]} healed"
        draft.add_condition(member_id, Condition(name=row.name, kind=DYING, until=until))
        draft.log(f"To live, {name} {note}.")
    else:
        harm.bring_round(draft, member_id)
        if rest := harm.put_to_bed(draft, member_id, row):
            draft.log(f"{name} will be up again{rest}.")


def _suffer(draft: Draft, member_id: str, kind: str) -> None:
    play, table = play_of(draft), draft.ruleset.rules[LASTING_WOUNDS]
    if kind not in table:
        return
    wound = table[kind]
    number = max(1, min(99, draft.dice.roll(wound.number, wound.plural or wound.name).total))
    name = f"{wound.plural or wound.name} ({number})" if number > 1 else wound.name
    draft.log(f"{name}. {wound.summary}")
    if not wound.lasts:
        return
    wounds = play.with_wound(state_of(draft.member(member_id)).wounds, kind, number)
    change_state(draft, member_id, wounds=wounds)
    if wounds[-1] != kind:
        draft.log(f"That comes to: {table[wounds[-1]].name.lower()}. {table[wounds[-1]].summary}")


def _inputs(game: Game, call: Call) -> Iterator[Field]:
    play = play_of(game)
    yield timing_field(game, call.member)
    bonus = signed(play.figure("treated_by_healer"))
    yield FlagField(key="healer", label=f"By someone with Healing ({bonus})")
    if play.has_magic:
        yield NumberField(key="magic", label="Level of healing magic used", value=0, high=9)
    yield modifier_field()


def _modifiers(game: Game, call: Call) -> list[Modifier]:
    magic = call.values.get("magic", 0)
    applied = chances(game, call.member, call("when"), healer=call("healer"), magic=magic)
    return [*applied, ("modifier", call("modifier"))]


def _odds(game: Game, call: Call) -> Odds:
    rows, bonus = game.ruleset.rules[MORTAL_WOUNDS], total_of(_modifiers(game, call))
    fates = Counter(row_for(rows, face + bonus).fate for face in range(1, 21))
    worse = dotted(f"Dying {5 * fates['dying']}%", f"Dead {5 * fates['dead']}%")
    return Odds(Fraction(fates["wakes"], 20), f"To come round, on d20 {signed(bonus)}. {worse}")


def _wound_inputs(game: Game, call: Call) -> Iterator[Field]:
    rows = (row for row in game.ruleset.rules[LASTING_WOUNDS].rows if row.lasts)
    options = [Option(row.id, row.name, row.summary) for row in rows]
    yield PickOne(
        key="wound", label="Wound", options=options, value=options[0].id if options else ""
    )


def _mend_inputs(game: Game, call: Call) -> Iterator[Field]:
    kinds = dict.fromkeys(state_of(call.member).wounds)
    described = play_of(game).described_wounds(call.member)
    options = [Option(kind, *words) for kind, words in zip(kinds, described, strict=True)]
    yield PickOne(key="wound", label="Wound", options=options, value=options[0].id)


def _add_wound(draft: Draft, call: Call) -> None:
    draft.log(f"{call.member.called} has a lasting wound.")
    _suffer(draft, call.member.id, call("wound"))


def _mend(draft: Draft, call: Call) -> None:
    wounds = tuple(kind for kind in state_of(call.member).wounds if kind != call("wound"))
    change_state(draft, call.member.id, wounds=wounds)
    row = draft.ruleset.rules[LASTING_WOUNDS].get(call("wound"))
    draft.log(f"{call.member.called} is rid of a wound: {row.name if row else call('wound')}.")


def _revive(draft: Draft, call: Call) -> None:
    change_state(draft, call.member.id, dead=False)
    harm.bring_round(draft, call.member.id)
    draft.log(f"{call.member.called} lives again.")


PROCEDURES = (
    Procedure(
        "mortal-wounds",
        "Mortal wounds",
        lambda draft, call: roll(draft, call.member.id, _modifiers(draft, call)),
        "Help reaches someone who is down: a d20 for the condition, then a d6 for the wound.",
        inputs=_inputs,
        applies=awaits_help,
        odds=_odds,
        meant_for="those who are down and have not yet rolled",
        remedy=True,
    ),
    Procedure(
        "add-wound",
        "Add a lasting wound",
        _add_wound,
        "Record a wound without a mortal wounds roll.",
        inputs=_wound_inputs,
        applies=lambda game, member: member.is_character and living(game, member),
    ),
    Procedure(
        "mend-wound",
        "Mend a lasting wound",
        _mend,
        "Take a wound off the sheet.",
        inputs=_mend_inputs,
        applies=lambda game, member: member.active and bool(state_of(member).wounds),
    ),
    Procedure(
        "revive",
        "Overrule a death",
        _revive,
        "One who was counted dead lives, with 1 hit point.",
        applies=lambda game, member: member.active and state_of(member).dead,
        meant_for="the dead",
        remedy=True,
    ),
)
