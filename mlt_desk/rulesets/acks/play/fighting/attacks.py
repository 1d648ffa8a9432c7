"""The attack: one member's, a group's or a selection's, on a target or against an armour class."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from mlt_desk.rules import (
    Combat,
    Draft,
    FlagField,
    Game,
    Member,
    NumberField,
    Odds,
    Option,
    PickOne,
    Refusal,
    agreeing,
    ask_target,
    capital,
    change_combatant,
    check_target,
    combatant_of,
    drop_conditions,
    fall_text,
    feet,
    in_sentence,
    one_of,
    procedure,
    seeming_game,
    signed,
    standing_count,
    tell,
)
from mlt_desk.rulesets.acks.character.sheet import AttackLine
from mlt_desk.rulesets.acks.foes.sheets import Routine
from mlt_desk.rulesets.acks.foes.tables import MonsterAbility
from mlt_desk.rulesets.acks.health.vitality import Vitality
from mlt_desk.rulesets.acks.play.fighting.cleaves import count_cleave, offer_cleave
from mlt_desk.rulesets.acks.play.fighting.powers import peril_of
from mlt_desk.rulesets.acks.play.fighting.strikes import (
    MOST_ATTACKERS,
    RANGES,
    TOGETHER,
    Circumstances,
    Strike,
    at_range,
    mean_chance,
    plan_strikes,
    routine_for,
    routines_of,
    single_blows,
    spend_missile,
)
from mlt_desk.rulesets.acks.play.healing import harm
from mlt_desk.rulesets.acks.play.rules import Play
from mlt_desk.rulesets.acks.play.saves import Peril, call_for_saves
from mlt_desk.rulesets.acks.play.situations import SituatedRoll, total_of

CHARGED = "charged"
_MOST_TOLD = 12
"""Throws or sums of damage in one line of the journal."""


class AttackRoll(SituatedRoll):
    def ask_inputs(self, game: Game) -> None:
        alone = self.member if len(self.who) == 1 else None
        row = alone and combatant_of(game, alone.id)
        self.cleave = bool(row and self.gives("cleave")) and self.ask(
            FlagField(key="cleave", label="It is a cleave")
        )
        routines = self._ask_line(game, alone) if alone else self._ask_together(game)
        nobody = "" if self.cleave else "Someone else, by armour class"
        target = ask_target(game, self, nobody, remembered=not self.gives("ac"))
        field = NumberField(key="ac", label="Foe’s armour class", value=0, low=-20, high=99)
        ac = 0 if target or self.cleave else self.ask(field)
        ranges = next(
            (b.line.ranges for r in routines.values() for b in r.blows if b.line.ranges), ()
        )
        band = self._ask_range(game, ranges) if ranges else "short"
        self.attackers = MOST_ATTACKERS
        if alone and alone.count > 1:
            most = min(alone.count, MOST_ATTACKERS)
            usual = most if target and not self.cleave else 1
            self.attackers = self.ask(
                NumberField(key="attackers", label="How many attack", value=usual, low=1, high=most)
            )
        missile = all(routine.missile for routine in routines.values())
        self.ask_situations(game, alone, "missile" if missile else "melee")
        chosen = [each.row.id for each in self.situations]
        foes = self._ask_foes(alone, routines[alone.id]) if alone else ""
        self.given = Circumstances(target, ac, band, chosen, self.modifiers[-1][1], foes)
        self.strikes = {
            member_id: plan_strikes(game, game.member(member_id), routine, self.given)
            for member_id, routine in routines.items()
        }

    def _ask_foes(self, member: Member, routine: Routine) -> str:
        """For what the bestiary cannot tell, such as who is a spellcaster."""
        banes = [each for blow in routine.blows for each in blow.line.against]
        options = [
            Option(each.foes, f"{capital(each.foes)} ({signed(each.bonus)})") for each in banes
        ]
        options.insert(0, Option("", "As the bestiary says"))
        hidden = member.has_hidden_items
        field = PickOne(key="against", label="The foe is one of", options=options, secret=hidden)
        return self.ask(field) if banes else ""

    def _ask_line(self, game: Game, member: Member) -> dict[str, Routine]:
        routines = {r.key: r for r in (single_blows if self.cleave else routines_of)(game, member)}
        options = [
            Option(key, r.name, badge="" if member.band else _figures(r.blows[0].line))
            for key, r in routines.items()
        ]
        key = self.ask(PickOne(key="line", label="Attack", options=options, value=options[0].id))
        return {member.id: routines[key]}

    def _ask_together(self, game: Game) -> dict[str, Routine]:
        """Those who have no attack of the kind stay out of it."""
        found = {key: {m.id: routine_for(game, m, key) for m in self.who} for key in TOGETHER}
        options = [Option(key, TOGETHER[key]) for key in TOGETHER if any(found[key].values())]
        key = self.ask(PickOne(key="line", label="Attack", options=options, value="usual"))
        return {member_id: routine for member_id, routine in found[key].items() if routine}

    def _ask_range(self, game: Game, ranges: Sequence[int]) -> str:
        bands = []
        for band, reach in zip(RANGES, ranges if len(self.who) == 1 else (0, 0, 0), strict=False):
            penalty = total_of(at_range(game, self.member, band))
            label = f"To {feet(reach)}" if reach else band.title()
            bands.append(Option(band, f"{label} ({signed(penalty)})" if penalty else label))
        return self.ask(
            PickOne(key="range", label="Range", options=bands, value="short", beside=True)
        )

    def odds(self, game: Game) -> Odds:
        strikes = [strike for each in self.strikes.values() for strike in each]
        involved = [*self.who, *filter(None, [self.given.target])]
        secret = any(member.band for member in involved)
        if len({strike.needs for strike in strikes}) > 1:
            return Odds(mean_chance(strikes), "On average, for each throw", secret)
        if strikes[0].certain:
            return Odds(strikes[0].chance, "Hits with no throw", secret)
        return strikes[0].throw.odds()._replace(secret=secret)


def _figures(line: AttackLine) -> str:
    return f"{line.throw.text}, {line.damage}"


class Thrown(NamedTuple):
    """One throw, and what came of it."""

    strike: Strike
    face: int
    hit: bool
    damage: int = 0
    fallen: int = 0


@procedure(
    "attack",
    title="Attack",
    summary="Throw to hit, and deal the damage. A group or several together make a throw each.",
    topic="roll",
    who="some",
    applies=lambda game, member: member.active and bool(member.count and routines_of(game, member)),
    meant_for="those who have an attack",
    acts=True,
    for_foes=True,
)
def attack(draft: Draft, call: AttackRoll) -> None:
    target = call.given.target
    if target:
        check_target(draft, target)
    stood = bool(target and standing_count(draft, target))
    for place, (member_id, strikes) in enumerate(call.strikes.items()):
        member, line = draft.member(member_id), strikes[0].blow.line
        if line.item_id and (wound := Vitality.of(draft).barring(member, "weapons")):
            raise Refusal(f"{member.called} cannot use a weapon: {wound.lower()}.")
        if target and stood and not standing_count(draft, target):
            waiting = [draft.member(key) for key in list(call.strikes)[place:]]
            words = f"{agreeing(waiting, 'has', 'have')} yet to attack."
            tell(draft, waiting, words, words)
            return
        if call.cleave:
            count_cleave(draft, member, line)
        _attack_once(draft, call, member, strikes)


def _attack_once(draft: Draft, call: AttackRoll, member: Member, strikes: Sequence[Strike]) -> None:
    target = call.given.target and draft.member(call.given.target.id)
    seeming = _seeming_strikes(draft, member, strikes, call.given._replace(target=target))
    thrown = _throw_all(draft, min(member.count, call.attackers), strikes, target)
    seen = [each._replace(strike=seeming[strikes.index(each.strike)]) for each in thrown]
    shots = ""
    for each in thrown:
        shots = spend_missile(draft, member, each.strike.blow.line, only_if_low=bool(target))
    if target is None:
        _tell_against_armour(draft, member, thrown, seen, call.given.ac, shots)
    else:
        change_combatant(draft, member.id, target=target.id)
        _tell_against_target(draft, member, target, thrown, seen, shots, cleave=call.cleave)
        _offer_saves(draft, target, thrown)
        if dropping := [each for each in thrown if each.fallen]:
            offer_cleave(draft, member, dropping[-1].strike.blow.line, target, len(dropping))
    hits = [each for each in thrown if each.hit]
    for situation in strikes[0].situations if hits else ():
        if situation.row.summary and not (target and situation.row.damage_times > 1):
            words = f"{situation.row.name}. {situation.row.summary}"
            tell(draft, [member], words, words)
    charged = Combat.of(draft).condition_kind(CHARGED) if draft.fight else None
    if charged and any(each.row.id == "charging" for each in strikes[0].situations):
        drop_conditions(draft, member.id, [CHARGED])
        draft.add_condition(member.id, charged.starting(draft.clock))


def _seeming_strikes(
    game: Game, member: Member, strikes: Sequence[Strike], given: Circumstances
) -> Sequence[Strike]:
    """As the players' sheets have them. With a foe on either side, players see no throw."""
    involved = [member, *filter(None, [given.target])]
    if any(each.band for each in involved) or (seeming := seeming_game(game, *involved)) is game:
        return strikes
    lines = [routine.blows[0].line for routine in single_blows(seeming, member)]

    def twin(true: AttackLine) -> AttackLine:
        alike = [e for e in lines if (e.item_id, e.missile) == (true.item_id, true.missile)]
        return max(alike, key=lambda each: each.name == true.name, default=true)

    blows = tuple(each.blow._replace(line=twin(each.blow.line)) for each in strikes)
    return plan_strikes(seeming, member, Routine("", "", blows), given._replace(foes=""))


def _throw_all(
    draft: Draft, attackers: int, strikes: Sequence[Strike], target: Member | None
) -> list[Thrown]:
    """Each throw is followed by its damage. They stop when the target falls."""
    thrown = []
    for strike in [each for each in strikes for _ in range(each.blow.number)] * attackers:
        face = 0 if strike.certain else draft.dice.die(20, f"Attack: {strike.blow.line.name}")
        if not (strike.certain or strike.throw.succeeds(face)):
            thrown.append(Thrown(strike, face, hit=False))
            continue
        damage, fallen = strike.roll_damage(draft, face), 0
        if target and damage and not any(each.row.holds_damage for each in strike.situations):
            fallen = _deal(draft, target, damage, critical=face == 20, nonlethal=strike.nonlethal)
        thrown.append(Thrown(strike, face, True, damage, fallen))
        if target and fallen and not standing_count(draft, target):
            break
    return thrown


def _deal(draft: Draft, target: Member, amount: int, *, critical: bool, nonlethal: bool) -> int:
    combat, stood = Combat.of(draft), standing_count(draft, target)
    if target.foe or combat.is_group(draft, draft.member(target.id)):
        return combat.wound(draft, target.id, amount)
    with draft.quietly():
        harm.hurt(draft, target.id, amount, critical=critical, nonlethal=nonlethal)
    return stood - standing_count(draft, target)


def _sum_text(thrown: Sequence[Thrown]) -> str:
    dealt = [each.damage for each in thrown if each.damage]
    return " + ".join(map(str, dealt)) if len(dealt) <= _MOST_TOLD else f"{sum(dealt):,}"


def _tell_against_armour(
    draft: Draft,
    member: Member,
    thrown: Sequence[Thrown],
    seen: Sequence[Thrown],
    ac: int,
    shots: str,
) -> None:
    hits, first = sum(each.hit for each in thrown), thrown[0]
    dealt = f", for {_sum_text(thrown)} damage" if _sum_text(thrown) else ""
    if len(thrown) > 1:
        draft.log(f"{member.called}: {hits} of {len(thrown)} hit AC {ac}{dealt}.")
        return
    verb, name = "hits" if hits else "misses", first.strike.blow.line.name
    start = f"{member.called} {verb} AC {ac}{dealt}: {name}"
    full, open_text = (
        f"{start}, {'with no throw' if first.strike.certain else _throws_text(each)}.{shots}"
        for each in (thrown, seen)
    )
    if member.has_hidden_items and not member.band:
        draft.log(full, secret=True, open_text=open_text)
    else:
        draft.log(full)
    if dealt and first.face == 20 and (points := Vitality.of(draft).critical_target()):
        draft.log(f"A natural 20: the damage comes off {points}.")


def _tell_against_target(
    draft: Draft,
    member: Member,
    target: Member,
    thrown: Sequence[Thrown],
    seen: Sequence[Thrown],
    shots: str,
    *,
    cleave: bool,
) -> None:
    """One line. Players get it without the throws, which would give a foe's figures away."""
    first, hits = thrown[0], sum(each.hit for each in thrown)
    several = member.count > 1
    if len(thrown) == 1:
        line = first.strike.blow.line
        verb = "miss" if not hits else "shoot" if line.missile and not line.thrown else "hit"
        verb += "" if several else "es" if verb == "miss" else "s"
        deed, score = f"{verb} {one_of(target)}", ""
    else:
        deed = f"{'attack' if several else 'attacks'} {in_sentence(target)}"
        score = f"{hits} of {len(thrown)} hit"
    start = f"{member.called} {('cleave, and ' if several else 'cleaves, and ') * cleave}{deed}"
    dealt = f"{_sum_text(thrown)} damage" if _sum_text(thrown) else ""
    end = fall_text(target, sum(each.fallen for each in thrown))
    end += "" if member.band else shots

    def sentence(*facts: str) -> str:
        told = ", ".join(filter(None, facts))
        return f"{start}{': ' if told else ''}{told}.{end}"

    full, seeming = (
        sentence(f"{score} ({figures})" if score else figures, dealt)
        for figures in map(_throws_text, (thrown, seen))
    )
    with_foe = member.band or target.band
    tell(draft, (member, target), full, sentence(score, dealt) if with_foe else seeming)


def _throws_text(thrown: Sequence[Thrown]) -> str:
    first = thrown[0]
    if len(thrown) == 1:
        return "helpless" if first.strike.certain else first.strike.throw.text(first.face)
    needs = " or ".join(dict.fromkeys(each.strike.needs for each in thrown))
    faces = ", ".join(str(each.face) for each in thrown if each.face)
    return f"{faces}, needing {needs}" if faces and len(thrown) <= _MOST_TOLD else needs


def _offer_saves(draft: Draft, target: Member, thrown: Sequence[Thrown]) -> None:
    """Against what rides on a monster's hits, and against manoeuvres."""
    if not draft.is_alive(target):
        return
    hits = [each for each in thrown if each.hit]
    riders: Counter[MonsterAbility] = Counter(
        each.strike.blow.rider for each in hits if each.strike.blow.rider
    )
    for rider, number in riders.items():
        if rider.save or rider.damage:
            peril = peril_of(draft, rider)._replace(number=min(number, MOST_ATTACKERS))
            call_for_saves(draft, [target], peril, rider.summary)
        else:
            draft.log(f"{rider.name}. {rider.summary}", secret=True)
    for situation in hits[0].strike.situations if hits else ():
        row = situation.row
        if row.save_bonus is not None and standing_count(draft, target):
            save, bonus = Play.of(draft).manoeuvre_save, row.save_bonus - situation.trickery
            peril = Peril(row.name, save, bonus, condition=row.condition, number=len(hits))
            call_for_saves(draft, [target], peril)
