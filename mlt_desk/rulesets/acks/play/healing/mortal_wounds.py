"""The mortal wounds roll, and the GM's own hand on lasting wounds and death."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from mlt_desk.rules import (
    Call,
    Condition,
    Draft,
    FlagField,
    Game,
    Member,
    NumberField,
    Odds,
    Option,
    PickOne,
    dotted,
    is_living,
    is_living_character,
    modifier_field,
    procedure,
    row_for,
    signed,
)
from mlt_desk.rulesets.acks.character.sheet import (
    character_of,
)
from mlt_desk.rulesets.acks.followers.dealings.inputs import pick
from mlt_desk.rulesets.acks.health.tables import LASTING_WOUNDS
from mlt_desk.rulesets.acks.health.vitality import Vitality
from mlt_desk.rulesets.acks.health.wounds import change_state, state_of
from mlt_desk.rulesets.acks.play.healing import harm
from mlt_desk.rulesets.acks.play.rules import Play
from mlt_desk.rulesets.acks.play.situations import Modifier, sum_text, total_of
from mlt_desk.rulesets.acks.play.tables import MORTAL_WOUNDS, TREATMENT_TIMES


def awaits_help(game: Game, member: Member) -> bool:
    """Whether a member is down, with the roll still to be made."""
    if not is_living(game, member) or member.role == "vehicle" or state_of(member).dying:
        return False
    return Vitality.of(game).is_down(game.own_sheet(game.member(member.id)).stats)


def ask_timing(game: Game, call: Call, member: Member) -> str:
    """How soon help came to one who awaits it; at first, what the clock says."""
    if not awaits_help(game, member):
        return ""
    rows, fell_at = game.ruleset.rules[TREATMENT_TIMES].rows, state_of(member).fell_at
    waited = 0 if fell_at is None else game.clock - fell_at
    fitting = (row for row in rows if row.within_seconds is None or waited <= row.within_seconds)
    options = [Option(row.id, f"{row.name} ({signed(row.bonus)})") for row in rows]
    usual = next(fitting, rows[-1]).id
    return call.ask(PickOne(key="when", label="Treated", options=options, value=usual))


def chances(
    game: Game, member: Member, when: str, *, healer: bool = False, magic: int = 0
) -> list[Modifier]:
    """All that the rules add to the d20."""
    play, character = Play.of(game), character_of(game, member)
    left, most = Vitality.of(game).points(game.own_sheet(member).stats)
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
        harm.kill(draft, member_id, outright=True)
    elif row.fate == "dying":
        until = draft.clock + row.seconds_to_live
        change_state(draft, member_id, dying=row.id, dies_at=until)
        left, _ = Vitality.of(draft).points(harm.stats_of(draft, member_id))
        draft.add_condition(member_id, Condition(name=row.name, kind=harm.DYING, until=until))
        draft.log(f"To live, {name} needs {1 - left} healed.")
    else:
        harm.bring_round(draft, member_id)
        if rest := harm.put_to_bed(draft, member_id, row):
            draft.log(f"{name} will be up again{rest}.")


def _suffer(draft: Draft, member_id: str, kind: str) -> None:
    vitality, table = Vitality.of(draft), draft.ruleset.rules[LASTING_WOUNDS]
    if kind not in table:
        return
    wound = table[kind]
    number = max(1, min(99, draft.dice.roll(wound.number, wound.plural or wound.name).total))
    name = f"{wound.plural or wound.name} ({number})" if number > 1 else wound.name
    draft.log(f"{name}. {wound.summary}")
    if not wound.lasts:
        return
    wounds = vitality.with_wound(state_of(draft.member(member_id)).wounds, kind, number)
    change_state(draft, member_id, wounds=wounds)
    if wounds[-1] != kind:
        draft.log(f"That comes to: {table[wounds[-1]].name.lower()}. {table[wounds[-1]].summary}")


class MortalWoundsRoll(Call):
    def ask_inputs(self, game: Game) -> None:
        play, when = Play.of(game), ask_timing(game, self, self.member)
        bonus = signed(play.figure("treated_by_healer"))
        healer = self.ask(FlagField(key="healer", label=f"By someone with Healing ({bonus})"))
        spell = NumberField(key="magic", label="Level of healing magic used", value=0, high=9)
        magic = self.ask(spell) if play.has_magic else 0
        applied = chances(game, self.member, when, healer=healer, magic=magic)
        self.modifiers = [*applied, ("modifier", self.ask(modifier_field()))]

    def odds(self, game: Game) -> Odds:
        rows, bonus = game.ruleset.rules[MORTAL_WOUNDS], total_of(self.modifiers)
        fates = Counter(row_for(rows, face + bonus).fate for face in range(1, 21))
        worse = dotted(f"Dying {5 * fates['dying']}%", f"Dead {5 * fates['dead']}%")
        return Odds(Fraction(fates["wakes"], 20), f"To come round, on d20 {signed(bonus)}. {worse}")


@procedure(
    "mortal-wounds",
    title="Mortal wounds",
    summary="Help reaches someone who is down: a d20 for the condition, then a d6 for the wound.",
    applies=awaits_help,
    meant_for="those who are down and have not yet rolled",
    remedy=True,
)
def mortal_wounds(draft: Draft, call: MortalWoundsRoll) -> None:
    roll(draft, call.member.id, call.modifiers)


class NewWound(Call):
    def ask_inputs(self, game: Game) -> None:
        rows = (row for row in game.ruleset.rules[LASTING_WOUNDS].rows if row.lasts)
        self.wound = self.ask(
            pick("wound", "Wound", [Option(r.id, r.name, r.summary) for r in rows])
        )


@procedure(
    "add-wound",
    title="Add a lasting wound",
    summary="Record a wound without a mortal wounds roll.",
    applies=is_living_character,
)
def add_wound(draft: Draft, call: NewWound) -> None:
    draft.log(f"{call.member.called} has a lasting wound.")
    _suffer(draft, call.member.id, call.wound)


class MendedWound(Call):
    def ask_inputs(self, game: Game) -> None:
        kinds = dict.fromkeys(state_of(self.member).wounds)
        described = Vitality.of(game).described_wounds(self.member)
        options = [Option(kind, *words) for kind, words in zip(kinds, described, strict=True)]
        self.wound = self.ask(pick("wound", "Wound", options))


@procedure(
    "mend-wound",
    title="Mend a lasting wound",
    summary="Take a wound off the sheet.",
    applies=lambda game, member: member.active and bool(state_of(member).wounds),
)
def mend_wound(draft: Draft, call: MendedWound) -> None:
    wounds = tuple(kind for kind in state_of(call.member).wounds if kind != call.wound)
    change_state(draft, call.member.id, wounds=wounds)
    row = draft.ruleset.rules[LASTING_WOUNDS].get(call.wound)
    draft.log(f"{call.member.called} is rid of a wound: {row.name if row else call.wound}.")


@procedure(
    "revive",
    title="Overrule a death",
    summary="One who was counted dead lives, with 1 hit point.",
    applies=lambda game, member: member.active and state_of(member).dead,
    meant_for="the dead",
    remedy=True,
)
def revive(draft: Draft, call: Call) -> None:
    change_state(draft, call.member.id, dead=False, died_at=None, killed_outright=False)
    harm.bring_round(draft, call.member.id)
    draft.log(f"{call.member.called} lives again.")
