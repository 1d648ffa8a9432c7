"""Attacks, by one or by many: on a target, or against an armour class."""

from collections.abc import Sequence
from typing import NamedTuple

from mlt_desk.rules import (
    Call,
    Draft,
    FightOffer,
    FlagField,
    Game,
    Member,
    Odds,
    Option,
    PickOne,
    Refusal,
    ask_target,
    capital,
    change_combatant,
    check_target,
    counted,
    fall_text,
    figure,
    has_condition,
    in_sentence,
    lowered,
    make_offer,
    modifier_field,
    note_free_attackers,
    one_of,
    plain,
    procedure,
    standing_count,
    tell,
)
from mlt_desk.rulesets.dreadful.page import rider_text
from mlt_desk.rulesets.dreadful.play import guns, wounds
from mlt_desk.rulesets.dreadful.play.care import ask_point_blank
from mlt_desk.rulesets.dreadful.play.rolls import OF_A_KNOWN_CLASS, d20_odds, has_throws
from mlt_desk.rulesets.dreadful.sheet import RELOADING
from mlt_desk.rulesets.dreadful.stats import DreadfulAttack

TOGETHER = {"usual": "Weapons in hand", "melee": "Hand to hand", "missile": "Shoot"}
"""The ways for several to attack at once."""
BANDS = ("short", "medium", "long")
_TABLE_AC = 10
"""The armour class that the figures to hit are written for."""
_MOST_THROWS, _MOST_TOLD = 200, 12


def attack_for(game: Game, member: Member, key: str) -> DreadfulAttack | None:
    """By its own key, or as one of `TOGETHER`."""
    fitting = (
        each
        for each in guns.attacks_of(game, member)
        if key in (each.key, "usual", "missile" if each.ranges else "melee")
    )
    return next(fitting, None)


def throws_of(member: Member, attack: DreadfulAttack) -> int:
    return min(_MOST_THROWS, member.count * attack.number)


class Aim(NamedTuple):
    """All that bears on a throw besides the weapon."""

    target: Member | None = None
    ac: int = _TABLE_AC
    flat_footed: bool = False
    point_blank: bool = False
    band: str = "short"
    modifier: int = 0

    def is_point_blank(self, attack: DreadfulAttack) -> bool:
        return self.point_blank and bool(attack.ranges)

    def armour_class(self, game: Game, attack: DreadfulAttack) -> int:
        if self.is_point_blank(attack):
            return figure(game.ruleset.rules, "base_ac")
        if self.target is None:
            return self.ac
        return game.sheet(self.target.id).number("ac_flat_footed" if self.flat_footed else "ac")

    def needed(self, game: Game, attack: DreadfulAttack) -> int:
        """A natural 20 always hits."""
        far = attack.ranges and self.band != "short" and not self.point_blank
        bonus = self.modifier + (figure(game.ruleset.rules, f"{self.band}_range") if far else 0)
        return min(20, int(attack.to_hit) + _TABLE_AC - self.armour_class(game, attack) - bonus)


class DreadfulAttackCall(Call):
    def ask_inputs(self, game: Game) -> None:
        options = [Option(key, name) for key, name in TOGETHER.items()]
        if len(self.who) == 1:
            options = [
                Option(a.key, a.name, badge=a.damage.text)
                for a in guns.attacks_of(game, self.member)
            ]
            options[0] = options[0]._replace(aliases=("usual",))
        key = self.ask(
            PickOne(key="weapon", label="Weapon", options=options, value=options[0].id, beside=True)
        )
        self.attacks = [(m, attack) for m in self.who if (attack := attack_for(game, m, key))]
        target = ask_target(game, self, "Someone with only an AC", remembered=not self.gives("ac"))
        ranges = next((attack.ranges for _, attack in self.attacks if attack.ranges), ())
        aim = Aim(target, point_blank=bool(ranges) and ask_point_blank(self))
        if not aim.point_blank:
            if target:
                aim = aim._replace(
                    flat_footed=self.ask(FlagField(key="flat_footed", label="Caught flat-footed"))
                )
            else:
                aim = aim._replace(
                    ac=self.ask(modifier_field("Target’s armour class", "ac", _TABLE_AC))
                )
            aim = aim._replace(band=self._ask_range(ranges) if ranges else "short")
        self.aim = aim._replace(modifier=self.ask(modifier_field()))

    def _ask_range(self, ranges: Sequence[int]) -> str:
        reaches = zip(BANDS, ranges, strict=False)
        bands = [Option(band, f"{band.title()}, to {yards} yards") for band, yards in reaches]
        return self.ask(
            PickOne(key="range", label="Range", options=bands, value="short", beside=True)
        )

    def odds(self, game: Game) -> Odds | None:
        if not self.attacks:
            return None
        aim, attack = self.aim, self.attacks[0][1]
        odds = d20_odds(
            aim.needed(game, attack), f" to hit AC {plain(aim.armour_class(game, attack))}"
        )
        return odds._replace(secret=any(each and each.band for each in (*self.who, aim.target)))


class _Hit(NamedTuple):
    loss: wounds.Loss
    critical: str


@procedure(
    "attack",
    title="Attack",
    summary="A natural 20 doubles the damage, and a second hit sends the extra to CON.",
    topic="roll",
    who="some",
    applies=has_throws,
    meant_for=OF_A_KNOWN_CLASS,
    acts=True,
    for_foes=True,
)
def roll_attack(draft: Draft, call: DreadfulAttackCall) -> None:
    target = call.aim.target
    if not call.attacks:
        raise Refusal("None of them has a weapon of that kind.")
    if target:
        check_target(draft, target)
    for place, (member, attack) in enumerate(call.attacks):
        change_combatant(draft, member.id, **({"target": target.id} if target else {}))
        if _is_ready(draft, member, attack, alone=len(call.who) == 1) and _strike(
            draft, member, attack, call.aim
        ):
            note_free_attackers(draft, len(call.attacks) - place - 1)
            return


def _is_ready(draft: Draft, member: Member, attack: DreadfulAttack, *, alone: bool) -> bool:
    """An empty gun is reloaded, which in a fight takes the place of the shot."""
    able = draft.can_act(member)
    wounds.roll_owed_shock(draft, member.id)
    if able and not draft.can_act(member):
        return False
    if attack.ranges and draft.fight and has_condition(member, RELOADING):
        line = f"{member.called} cannot fire until the next round, when the gun is reloaded."
        if alone:
            raise Refusal(line)
        tell(draft, [member], line, line)
        return False
    if guns.loaded(draft, member, attack) == 0:
        guns.reload(draft, member, attack)
        return draft.fight is None
    return True


def _strike(draft: Draft, member: Member, attack: DreadfulAttack, aim: Aim) -> bool:
    """All of one row's throws, as one line. Returns whether they have felled the target."""
    target = draft.member(aim.target.id) if aim.target else None
    stood, needed = standing_count(draft, target) if target else 0, aim.needed(draft, attack)
    faces: list[int] = []
    hits: list[_Hit] = []
    felled = False
    while len(faces) < throws_of(member, attack) and not felled:
        faces.append(draft.dice.die(20, "To hit"))
        if faces[-1] >= needed:
            hits.append(_hit(draft, attack, aim, needed, natural=faces[-1] == 20))
            felled = bool(
                target
                and not (
                    standing_count(draft, target)
                    if stood
                    else draft.is_alive(draft.member(target.id))
                )
            )
    shots = guns.fire(draft, member, attack)
    head = _head(member, attack, target, len(faces), len(hits))
    thrown = (
        ", ".join(map(str, faces)) if len(faces) <= _MOST_TOLD else counted(len(faces), "throw")
    )
    fall = fall_text(target, stood - standing_count(draft, target)) if target else ""
    lines = []
    for for_gm in (True, False):
        known = for_gm or not (target and target.band)
        harm = _harm_text(hits, target, aim.is_point_blank(attack), known=known)
        now = (
            f" {wounds.state(draft, target.id)}."
            if known and hits and target and not target.foe
            else fall
        )
        rolls = f": {thrown} against {plain(needed)}+" if for_gm else ""
        lines.append(f"{head}{rolls}{harm}.{now}{shots if for_gm or not member.band else ''}")
    tell(draft, [member, *([target] if target else [])], *lines)
    if target and any(hit.loss.con for hit in hits):
        wounds.after_losing_con(draft, target.id)
    if target and hits:
        offer_rider(draft, attack, target)
    return felled


def _hit(draft: Draft, attack: DreadfulAttack, aim: Aim, needed: int, *, natural: bool) -> _Hit:
    critical = "no"
    if natural:
        confirmed = draft.dice.die(20, "To confirm the critical") >= needed
        critical = "confirmed" if confirmed else "unconfirmed"
    amount = max(1, draft.dice.roll(attack.dice, "Damage").total + int(attack.damage))
    if aim.target is None:
        return _Hit(wounds.Loss(0, amount, 0), critical)
    armour = not aim.is_point_blank(attack)
    return _Hit(wounds.take_hit(draft, aim.target.id, amount, critical, armour=armour), critical)


def _head(
    member: Member, attack: DreadfulAttack, target: Member | None, throws: int, hits: int
) -> str:
    verb = ("hits" if hits else "misses") if member.count == 1 else "hit" if hits else "miss"
    whom = f" {(one_of if throws == 1 else in_sentence)(target)}" if target else ""
    times = {0: "", 1: " once" if throws > 1 else "", 2: " twice"}.get(hits, f" {hits} times")
    return f"{capital(in_sentence(member))} {verb}{whom}{times} ({lowered(attack.name)})"


def _harm_text(
    hits: Sequence[_Hit], target: Member | None, point_blank: bool, *, known: bool
) -> str:
    if not hits:
        return ""
    points = [hit.loss.points for hit in hits]
    amounts = " + ".join(map(str, points)) if len(hits) <= _MOST_TOLD else f"{sum(points):,}"
    text = f", {amounts} damage"
    criticals = {hit.critical for hit in hits}
    if target is None:
        text = f". Damage {amounts}, {'which no armour absorbs' if point_blank else 'less armour'}"
        if "confirmed" in criticals:
            return f"{text}. A confirmed critical adds as much again, straight to CON"
        return f"{text}. A natural 20 adds as much again" if "unconfirmed" in criticals else text
    if known and (absorbed := sum(hit.loss.absorbed for hit in hits)):
        text += f" (armour absorbs {absorbed})"
    if "confirmed" in criticals:
        return f"{text}, with a critical straight to CON"
    return f"{text}, with a natural 20" if "unconfirmed" in criticals else text


def offer_rider(draft: Draft, attack: DreadfulAttack, target: Member) -> None:
    if attack.blow and attack.blow.save and draft.is_alive(draft.member(target.id)):
        offer = FightOffer(
            key=f"rider {target.id} {attack.key}",
            title=f"{target.called} is struck by the {attack.name.lower()}.",
            text=rider_text(attack),
            procedure="save",
            who=(target.id,),
            inputs={"against": attack.blow.save, "or_else": attack.blow.condition},
        )
        make_offer(draft, offer, again=True)
