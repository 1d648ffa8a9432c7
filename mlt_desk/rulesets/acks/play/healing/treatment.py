"""What a healer can do for a patient on the spot: cures, herbs and the laying on of hands."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from mlt_desk.rules import (
    DAY,
    Call,
    Draft,
    FlagField,
    Game,
    Item,
    Member,
    Odds,
    Option,
    PickOne,
    Refusal,
    carried,
    end_conditions,
    has_condition,
    is_living,
    procedure,
    signed,
)
from mlt_desk.rulesets.acks.character.sheet import (
    character_of,
)
from mlt_desk.rulesets.acks.followers.service import Followers
from mlt_desk.rulesets.acks.health.conditions import POISONED
from mlt_desk.rulesets.acks.health.vitality import Vitality
from mlt_desk.rulesets.acks.health.wounds import change_state, rest_ends, state_of
from mlt_desk.rulesets.acks.play.healing import harm, mortal_wounds
from mlt_desk.rulesets.acks.play.rules import Play, rank_of
from mlt_desk.rulesets.acks.play.situations import D20, NONE
from mlt_desk.rulesets.acks.play.tables import HEALERS, Healer

HANDS = "laying_on_hands"
_ENDS = {"poison": POISONED, "disease": "diseased"}
"""The condition that each remedy ends."""
_HERBS = {"poison": "birthwort", "disease": "goldenrod", "comfrey": "comfrey"}


def art_for(patient: Member) -> str:
    return "animal_husbandry" if patient.role == "animal" else "healing"


def skill(game: Game, member: Member, art: str) -> Healer | None:
    """The training of one who is fit to use it."""
    return _training(game, member, art) if game.can_act(member) else None


def _training(game: Game, member: Member, art: str) -> Healer | None:
    """What a member's rank in Healing or Animal Husbandry amounts to."""
    rank = rank_of(game, member, art)
    if member.role == "hireling" and art == "healing":
        rank = Followers.of(game).healing(member)
    if not rank or rest_ends(member, game.clock):
        return None
    reached = (row for row in game.ruleset.rules[HEALERS].rows if row.rank <= rank)
    return max(reached, key=lambda row: row.rank, default=None)


def used_today(game: Game, member: Member) -> tuple[str, ...]:
    state = state_of(member)
    return state.treatments if state.treated_on == game.clock // DAY else ()


def use_today(draft: Draft, member_id: str, treatment: str, most: int, refusal: str) -> None:
    used = used_today(draft, draft.member(member_id))
    if used.count(treatment) >= most:
        raise Refusal(refusal)
    change_state(draft, member_id, treated_on=draft.clock // DAY, treatments=(*used, treatment))


def _herb(game: Game, healer: Member, remedy: str) -> tuple[Member, Item] | None:
    """The herb for the remedy: the healer's own, or else anyone's nearby."""
    herb = _HERBS.get(remedy)
    near = (healer, *(member for member in game.members if member.at_base == healer.at_base))
    return next(((m, item) for m in near for item in carried(m.items) if item.ware == herb), None)


def _complaints(game: Game, patient: Member, wanted: object) -> set[str]:
    """The remedies that would help. One that is `wanted` by name needs no condition noted."""
    hurt = Vitality.of(game).missing(patient) or mortal_wounds.awaits_help(game, patient)
    found = {remedy for remedy, kind in _ENDS.items() if has_condition(patient, kind)}
    found |= {"wounds", "comfrey", HANDS} if hurt else set()
    return found | ({wanted} & {"wounds", HANDS, *_HERBS} if isinstance(wanted, str) else set())


def _remedies(game: Game, healer: Member, patient: Member, wanted: object) -> list[Option]:
    """Comfrey that no one carries is listed only if `wanted` by name, to be refused in words."""
    row, play, remedies = _training(game, healer, art_for(patient)), Play.of(game), []
    had = dict.fromkeys(used_today(game, patient), "Tried already today.")
    if row and row.cure_throw is not None:
        cure = partial(Option, badge=f"{row.cure_throw}+", barred=had.get("cure", ""))
        remedies += [
            cure("poison", "Neutralise poison"),
            cure("wounds", row.cure.capitalize() or "Cure wounds"),
            cure("disease", "Cure disease"),
        ]
    if row and (wanted == "comfrey" or _herb(game, healer, "comfrey")):
        badge = f"1{play.die('comfrey_die')}"
        remedies.append(Option("comfrey", "Comfrey", badge=badge, barred=had.get("comfrey", "")))
    if play.has_magic and (rank := rank_of(game, healer, HANDS)):
        spent = used_today(game, healer).count(HANDS) >= rank
        remedies.append(Option(HANDS, "Lay on hands", barred="Spent for today." * spent))
    return remedies


class Treatment(Call):
    def ask_inputs(self, game: Game) -> None:
        patient = self.member
        near = [member for member in game.members if member.at_base == patient.at_base]
        wanted = self._given.get("remedy")
        complaints = _complaints(game, patient, wanted)
        if not complaints:
            raise Refusal(
                f"{patient.called} is unhurt. For a poison or a disease, add that condition first."
            )
        offered = {
            each.id: found
            for each in near
            if (found := [r for r in _remedies(game, each, patient, wanted) if r.id in complaints])
        }
        if not offered and any(_training(game, member, art_for(patient)) for member in near):
            herbs = "is carrying comfrey, or " if "comfrey" in complaints else ""
            raise Refusal(f"No one nearby {herbs}has the training for a cure.")
        if not offered:
            art = "Animal Husbandry" if patient.role == "animal" else "Healing"
            raise Refusal(f"No one with {art} is at hand to treat {patient.called}.")
        ranks = {key: _training(game, game.member(key), art_for(patient)) for key in offered}
        healers = [
            Option(
                key,
                game.member(key).called,
                barred=game.why_unable(game.member(key)).capitalize(),
                badge=row.name if row else "",
            )
            for key, row in sorted(ranks.items(), key=lambda pair: -pair[1].rank if pair[1] else 0)
        ]
        healers.sort(key=lambda option: bool(option.barred))
        self.healer = game.member(
            self.ask(PickOne(key="healer", label="Healer", options=healers, value=healers[0].id))
        )
        self.actors = (self.healer,)
        self.skill, remedies = ranks[self.healer.id], offered[self.healer.id]
        usual = min(remedies, key=lambda each: bool(each.barred)).id
        self.remedy = self.ask(PickOne(key="remedy", label="Remedy", options=remedies, value=usual))
        self.herb, self.uses_herb = _herb(game, self.healer, self.remedy), self.remedy == "comfrey"
        if self.herb and not self.uses_herb:
            label = (
                f"Use {self.herb[1].name.lower()} ({signed(Play.of(game).figure('herb_bonus'))})"
            )
            self.uses_herb = self.ask(FlagField(key="herb", label=label, value=True))
        self.when = mortal_wounds.ask_timing(game, self, patient)

    def throw(self, game: Game) -> D20 | None:
        if self.remedy in ("comfrey", HANDS) or not self.skill or self.skill.cure_throw is None:
            return None
        applied = [("herb", Play.of(game).figure("herb_bonus") if self.uses_herb else 0)]
        if character := character_of(game, self.healer):
            art = art_for(self.member)
            parts = character.effects.parts("throws", "proficiency_throws", f"throw_{art}")
            applied.append(("speciality", character.speciality_bonus(art)))
            applied += [(part.label.lower(), int(part.amount)) for part in parts]
        return D20(self.skill.cure_throw, applied)

    def odds(self, game: Game) -> Odds | None:
        throw = self.throw(game)
        return throw.odds() if throw else None


def _spend_remedy(draft: Draft, call: Treatment) -> None:
    """Spend the day's use of the remedy, and its herb."""
    patient, healer, remedy = call.member, call.healer, call.remedy
    if remedy == HANDS:
        spent = f"{healer.called} cannot lay on hands again today."
        use_today(draft, healer.id, HANDS, rank_of(draft, healer, HANDS), spent)
        return
    kind, words = (
        ("comfrey", "comfrey") if remedy == "comfrey" else ("cure", "an attempt at a cure")
    )
    use_today(draft, patient.id, kind, 1, f"{patient.called} has already had {words} today.")
    if call.uses_herb:
        if call.herb is None:
            raise Refusal("No one nearby is carrying comfrey.")
        holder, herb = call.herb
        draft.holdings.use_up(holder.id, herb.id, 1, f"Treating {patient.called}")


def still_needs_healing(
    draft: Draft, healer_id: str, patient_id: str, when: str, *, magic: int = 0
) -> bool:
    """Make the mortal wounds roll that treating someone who is down calls for."""
    patient = draft.member(patient_id)
    if not mortal_wounds.awaits_help(draft, patient):
        return True
    trained = _training(draft, draft.member(healer_id), art_for(patient)) is not None
    applied = mortal_wounds.chances(draft, patient, when, healer=trained, magic=magic)
    mortal_wounds.roll(draft, patient_id, applied)
    return bool(state_of(draft.member(patient_id)).dying)


def _refuse_if_wasted(game: Game, patient: Member, *, magic: bool) -> None:
    if not Vitality.of(game).missing(patient):
        raise Refusal(f"{patient.called} is unhurt.")
    if not magic and game.can_act(patient) and rest_ends(patient, game.clock):
        raise Refusal(f"{patient.called} regains nothing until the bed rest is over.")


@procedure(
    "treat",
    title="Treat",
    summary="A healer’s cure or herbs, each once a day. "
    "Someone who is down rolls for mortal wounds first.",
    applies=lambda game, member: member.role != "vehicle" and is_living(game, member),
    remedy=True,
)
def treat(draft: Draft, call: Treatment) -> None:
    patient, healer, remedy = call.member, call.healer, call.remedy
    play, throw, row = Play.of(draft), call.throw(draft), call.skill
    level = draft.sheet(healer.id).number("level")
    if not still_needs_healing(draft, healer.id, patient.id, call.when):
        return
    if remedy not in _ENDS:
        _refuse_if_wasted(draft, draft.member(patient.id), magic=remedy == HANDS)
    _spend_remedy(draft, call)
    if remedy == HANDS:
        draft.log(f"{healer.called} lays hands on {patient.called}.")
        harm.heal(draft, patient.id, level * play.figure(HANDS), magic=True)
    elif throw is None or row is None:
        draft.log(f"{healer.called} treats {patient.called} with comfrey.")
        harm.heal(draft, patient.id, draft.dice.roll(play.die("comfrey_die"), "Comfrey").total)
    else:
        face = draft.dice.die(20, f"Healing: {healer.called}")
        verb = "cures" if throw.succeeds(face) else "fails to cure"
        draft.log(f"{healer.called} {verb} {patient.called}’s {remedy}: {throw.text(face)}.")
        if throw.succeeds(face) and remedy == "wounds":
            healed = draft.dice.roll(row.heals, "Hit points healed").total
            harm.heal(draft, patient.id, max(0, healed + level * row.heals_a_level))
        elif throw.succeeds(face):
            held = draft.member(patient.id).conditions
            end_conditions(draft, patient.id, [c for c in held if c.kind == _ENDS[remedy]])


def ask_patient(game: Game, call: Call, usual: str = NONE) -> Member | None:
    near = {m.id: m for m in game.members if m.role != "vehicle" and is_living(game, m)}
    patients = [
        Option(NONE, "Someone outside the party"),
        *(Option(m.id, m.called) for m in near.values()),
    ]
    usual = usual if usual in near else NONE
    return near.get(call.ask(PickOne(key="target", label="On", options=patients, value=usual)))


class MagicalCure(NamedTuple):
    """Healing by a spell, or by a thing that works as one."""

    name: str
    level: int
    dice: Sequence[str]
    plus: int = 0


def cure_by_magic(
    draft: Draft, healer_id: str, patient: Member | None, when: str, cure: MagicalCure
) -> None:
    if patient and not still_needs_healing(draft, healer_id, patient.id, when, magic=cure.level):
        return
    amount = sum(draft.dice.roll(dice, cure.name).total for dice in cure.dice) + cure.plus
    if patient:
        harm.heal(draft, patient.id, max(0, amount), magic=True)
    else:
        draft.log(f"It heals {amount}.")
