"""Restoring life and limb, with the roll on Tampering with Mortality."""

from fractions import Fraction

from mlt_desk.rules import (
    DAY,
    Button,
    Call,
    Draft,
    FlagField,
    Game,
    Member,
    NumberField,
    Odds,
    Refusal,
    counted,
    drop_conditions,
    lowered,
    modifier_field,
    procedure,
    row_for,
    signed,
)
from mlt_desk.rulesets.acks.character.sheet import character_of
from mlt_desk.rulesets.acks.health.raising import (
    SIDE_EFFECTS,
    TAMPERING,
    TAMPERING_MODIFIERS,
    SideEffect,
    side_effects,
)
from mlt_desk.rulesets.acks.health.vitality import Vitality
from mlt_desk.rulesets.acks.health.wounds import BED_REST, change_state, state_of
from mlt_desk.rulesets.acks.play.healing import harm
from mlt_desk.rulesets.acks.play.situations import Modifier, sum_text, total_of
from mlt_desk.rulesets.acks.states import HeldSideEffect

_LOWEST_CASTER = 7
_DAYS_AT_LOWEST, _DAYS_A_LEVEL = 2, 4


def can_be_restored(game: Game, member: Member) -> bool:
    """One who has been laid to rest can be, too."""
    if member.count != 1 or member.role == "vehicle" or member.foe:
        return False
    state = state_of(member)
    return member.standing == "dead" or (member.active and (state.dead or bool(state.wounds)))


class RestoringInputs:
    """Asks for what bears on the roll, when a caster of this level tries it on a member."""

    def __init__(self, game: Game, call: Call, member: Member, level: int) -> None:
        self.member, self.level = member, level
        table, state = game.ruleset.rules[TAMPERING_MODIFIERS], state_of(member)

        def times(row_id: str, number: int) -> Modifier:
            return lowered(table[row_id].name).removeprefix("each "), table[row_id].value * number

        self.days, outright = 0, False
        if state.dead or member.standing == "dead":
            since = 0 if state.died_at is None else max(0, game.clock - state.died_at) // DAY
            self.days = call.ask(
                NumberField(key="days", label="Days dead", value=since, high=10**8, beside=True)
            )
            label = f"Killed outright ({signed(table['killed_outright'].value)})"
            outright = call.ask(FlagField(key="outright", label=label, value=state.killed_outright))
        label = f"In a temple of the caster’s god (or {signed(table['no_temple'].value)})"
        temple = call.ask(FlagField(key="temple", label=label, value=True))
        character, held = character_of(game, member), side_effects(game.ruleset.rules, member)
        self.modifiers = [
            ("caster", self.level // 2),
            ("WIS", character.modifiers["wis"] if character else 0),
            times("day_dead", self.days),
            times("side_effect", sum(row.lasts for row, _ in held)),
            times("killed_outright", outright),
            *(times(row.id, sum(map(row.wounds.count, state.wounds))) for row in table.rows),
            times("no_temple", not temple),
            ("earlier tries", sum(row.next_try for row, _ in held)),
            ("modifier", call.ask(modifier_field())),
        ]

    def odds(self, game: Game) -> Odds:
        table, bonus = game.ruleset.rules[TAMPERING], total_of(self.modifiers)
        good = sum(row_for(table, face + bonus).restored for face in range(1, 21))
        return Odds(Fraction(good, 20), f"To be restored, on d20 {signed(bonus)}")


class Restoration(Call):
    def ask_inputs(self, game: Game) -> None:
        level = NumberField(
            key="level", label="Caster’s level", value=_LOWEST_CASTER, low=1, high=99
        )
        self.attempt = RestoringInputs(game, self, self.member, self.ask(level))

    def odds(self, game: Game) -> Odds:
        return self.attempt.odds(game)


@procedure(
    "restore-life",
    title="Restore life and limb",
    summary="Tampering with mortality: a d20 for the outcome, then a d6 for the side effect.",
    applies=can_be_restored,
    meant_for="the dead, and those with lasting wounds",
    remedy=True,
    buttons=(Button("departed", "Restore life", order=15, hides=True),),
)
def restore_life(draft: Draft, call: Restoration) -> None:
    tamper_with_mortality(draft, call.attempt)


def tamper_with_mortality(draft: Draft, attempt: RestoringInputs) -> None:
    member, rules = attempt.member, draft.ruleset.rules
    held = side_effects(rules, member)
    if last := next((row for row, _ in held if row.final), None):
        raise Refusal(f"{member.called} is beyond the spell: {lowered(last.name)}.")
    reach = _DAYS_AT_LOWEST + _DAYS_A_LEVEL * max(0, attempt.level - _LOWEST_CASTER)
    if attempt.days > reach:
        raise Refusal(
            f"A caster of level {attempt.level} can raise no one dead for over {reach} days."
        )
    face = draft.dice.die(20, f"Tampering with mortality: {member.called}")
    row = row_for(rules[TAMPERING], face + total_of(attempt.modifiers))
    effect = rules[SIDE_EFFECTS].get(row.side_effects[draft.dice.die(6, "Side effect") - 1])
    draft.log(f"{member.called}: {lowered(row.name)} ({sum_text(face, attempt.modifiers)}).")
    days = draft.dice.roll(row.bed_rest or "0", "Days of bed rest").total
    cleared = effect is not None and effect.clears
    kept = [
        each for old, each in held if (old.lasts or not row.restored) and (old.good or not cleared)
    ]
    if effect:
        draft.log(f"{effect.name}. {effect.summary}".strip())
        days -= draft.dice.roll(effect.rest_saved or "0", "Days of rest saved").total
        if effect.lasts or effect.next_try or effect.final:
            kept.append(_suffered(draft, member, effect))
    change_state(draft, member.id, side_effects=tuple(kept))
    if row.restored:
        _bring_back(draft, member.id, days)


def _suffered(draft: Draft, member: Member, row: SideEffect) -> HeldSideEffect:
    character = character_of(draft, member)
    changes = {
        key: -draft.dice.roll(row.lost or "0", f"{key.upper()} lost").total
        for key in row.scores_lost
    }
    if character and row.prime_requisite and (primes := character.class_row.prime_requisites):
        changes[min(primes, key=character.scores.__getitem__)] = row.prime_requisite
    if changes:
        draft.log(", ".join(f"{key.upper()} {signed(by)}" for key, by in changes.items()) + ".")
    return HeldSideEffect(id=row.id, level=character.level if character else 0, scores=changes)


def _bring_back(draft: Draft, member_id: str, days: int) -> None:
    if (was := draft.member(member_id)).standing == "dead":
        leader_id = was.former_leader if was.role != "pc" else None
        serves = leader_id and leader_id in draft and draft.member(leader_id).active
        draft.change(member_id, standing="active")
        draft.set_leader(member_id, leader_id if serves else None)
    harm.end_crisis(draft, member_id)
    whole = {"wounds": (), "magic_ends_rest_at": None, "died_at": None, "killed_outright": False}
    member = change_state(draft, member_id, dead=False, **whole)
    drop_conditions(draft, member_id, [BED_REST])
    if days > 0:
        harm.bring_round(draft, member_id)
        draft.add_condition(member_id, harm.bed_rest(draft.clock + days * DAY))
        draft.log(f"{member.called} is whole, and needs {counted(days, 'day')} of bed rest.")
    else:
        harm.regain(draft, member_id, Vitality.of(draft).missing(member))
        draft.log(f"{member.called} is whole, and needs no rest.")
