"""Hits that the table has rolled, the box of hit points, and an attack for a game with none."""

import re
from fractions import Fraction

from mlt_desk.procedures.fight.order import ask_place
from mlt_desk.procedures.harm import heal_anyone, hurt_anyone
from mlt_desk.rules import (
    BadInput,
    Call,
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
    TextField,
    ask_target,
    change_combatant,
    check_target,
    combatant_of,
    drop_offers,
    fall_text,
    fight_in_hand,
    is_living,
    one_of,
    parse_dice,
    procedure,
    tell,
)
from mlt_desk.rules.combat import plain_damage, plain_needs

MOST_THROWS = 200
_MOST_POINTS = 1_000_000


def _ask_dice(call: Call, field: TextField, *, signs: str = "") -> tuple[str, str]:
    """Any sign of those allowed, and a number or dice."""
    typed = call.ask(field).strip().replace("−", "-")
    sign = typed[0] if typed and typed[0] in signs else ""
    dice = typed[len(sign) :].strip()
    try:
        spec = parse_dice(dice.replace(",", "") if re.fullmatch(r"[\d,]+", dice) else dice)
        sound = abs(spec.mean) <= _MOST_POINTS and (spec.mean >= 0 or sign == "=")
    except ValueError:
        sound = False
    if not sound:
        what = f"“{typed}” is not" if typed else "it takes"
        call.faults.append(BadInput(f"{field.label}: {what} {field.placeholder}."))
        return sign, "0"
    return sign, dice.replace(",", "")


class PlainAttack(Call):
    def ask_inputs(self, game: Game) -> None:
        self.target = ask_target(game, self)
        usual = plain_needs(game, self.target)
        self.needs = self.ask(NumberField(key="needs", label="Needs on d20", value=usual, low=-99))
        field = TextField(key="damage", label="Damage", placeholder="a number, or dice like 1d6")
        field.value = plain_damage(self.member)
        _, dice = _ask_dice(self, field)
        self.damage = dice if self.gives("damage") else ""

    def odds(self, game: Game) -> Odds:
        chance = Fraction(min(20, max(0, 21 - self.needs)), 20)
        return Odds(
            chance, f"Needs {self.needs}+ on d20", secret=bool(self.target and self.target.band)
        )


@procedure(
    "attack",
    title="Attack",
    summary="This game has no attack of its own, so this is ours: a d20 for each, then damage.",
    topic="hidden",
    who="some",
    applies=is_living,
    acts=True,
    for_foes=True,
)
def plain_attack(draft: Draft, call: PlainAttack) -> None:
    target = call.target
    assert target is not None
    check_target(draft, target)
    for attacker in call.who:
        before, dealt, fallen = draft.member(target.id), [], 0
        faces: list[int] = []
        while len(faces) < min(attacker.count, MOST_THROWS) and draft.is_alive(target):
            faces.append(draft.dice.die(20, f"Attack: {attacker.called}"))
            if faces[-1] >= call.needs:
                dice = call.damage or plain_damage(attacker)
                dealt.append(max(0, draft.dice.roll(dice, "Damage").total))
                fallen += Combat.of(draft).wound(draft, target.id, dealt[-1])
        change_combatant(draft, attacker.id, target=target.id)
        if not faces:
            continue
        who = f"{attacker.called} against {target.called}"
        hits = (
            f"{len(dealt)} of {len(faces)} hit"
            if len(faces) > 1
            else "a hit"
            if dealt
            else "a miss"
        )
        harm = f", {' + '.join(map(str, dealt))} damage" if dealt else ""
        end = f"{harm}.{fall_text(before, fallen)}"
        thrown = f"{', '.join(map(str, faces[:20]))} against {call.needs}+"
        tell(draft, (attacker, target), f"{who}: {hits} ({thrown}){end}", f"{who}: {hits}{end}")


class ReportedHit(Call):
    def ask_inputs(self, game: Game) -> None:
        self.target = ask_target(game, self)
        field = TextField(key="amount", label="Damage", placeholder="a number, or dice like 2d6+1")
        _, self.dice = _ask_dice(self, field)
        choices = Combat.of(game).attacks(game, self.who, None, {})
        options = [Option(each.key, each.name) for each in choices]
        self.key = (
            self.ask(PickOne(key="with", label="With", options=options, value=options[0].id))
            if options
            else ""
        )


@procedure(
    "hit",
    title="Hit",
    summary="A player has rolled a hit: deal its damage, and spend the shot.",
    topic="hidden",
    applies=is_living,
    acts=True,
    for_foes=True,
    timely=lambda game: game.fight,
)
def report_hit(draft: Draft, call: ReportedHit) -> None:
    attacker, target, combat = call.member, call.target, Combat.of(draft)
    assert target is not None
    check_target(draft, target)
    amount = max(0, draft.dice.roll(call.dice, "Damage").total)
    fallen = combat.wound(draft, target.id, amount)
    change_combatant(draft, attacker.id, target=target.id)
    verb = "hits" if attacker.count == 1 else "hit"
    line, fall = (
        f"{attacker.called} {verb} {one_of(target)}: {amount:,} damage",
        fall_text(target, fallen),
    )
    stopped = min(amount, combat.armour(draft, target))
    less = f", less {stopped} for armour" if stopped else ""
    tell(draft, (attacker, target), f"{line}{less}.{fall}", f"{line}.{fall}")
    before = draft.fight
    drop_offers(draft, lambda offer: offer.procedure == "attack" and attacker.id in offer.who)
    again = draft.fight is not before
    combat.after_reported_hit(draft, attacker, call.key, target, fallen, again=again)


class Targeting(Call):
    def ask_inputs(self, game: Game) -> None:
        self.target = ask_target(game, self, "No one")


@procedure(
    "target",
    title="Pick a target",
    summary="Whom they will attack, until that one falls.",
    topic="hidden",
    who="some",
    applies=lambda game, member: combatant_of(game, member.id) is not None,
    meant_for="those in the fight",
    for_foes=True,
)
def pick_target(draft: Draft, call: Targeting) -> None:
    for member in call.who:
        change_combatant(draft, member.id, target=call.target.id if call.target else "")


class TypedPoints(Call):
    def ask_inputs(self, game: Game) -> None:
        hint = "5 to wound, +5 to heal, =5 to set, or 2d6+1 to roll"
        field = TextField(key="points", label="Hit points", placeholder=hint)
        self.sign, self.dice = _ask_dice(self, field, signs="+-=")


@procedure(
    "hit-points",
    title="Hit points",
    summary="5 wounds, +5 heals, =5 sets and 2d6+1 rolls. For a group, =5 is how many stand.",
    topic="hidden",
    who="some",
    for_foes=True,
)
def type_points(draft: Draft, call: TypedPoints) -> None:
    amount, combat = draft.dice.roll(call.dice, "Hit points").total, Combat.of(draft)
    for member in call.who:
        if call.sign == "=" and combat.is_group(draft, member):
            _set_standing(draft, member, amount)
            continue
        check_target(draft, member)
        change = max(0, amount) * (1 if call.sign == "+" else -1)
        if call.sign == "=":
            change = _change_to(draft, member, amount)
        if change > 0 or call.sign == "+":
            heal_anyone(draft, member.id, change)
        elif change or call.sign != "=":
            armour = combat.armour(draft, member) if call.sign == "=" else 0
            hurt_anyone(draft, member.id, armour - change)


def _change_to(game: Game, member: Member, wanted: int) -> int:
    sheet = game.own_sheet(member)
    if member.foe and not sheet.number("hp"):
        raise Refusal(f"{member.called} has no hit points to set. Give some under Figures first.")
    if wanted > sheet.number("hp"):
        limit = "cannot have so many" if member.band else f"has at most {sheet.number('hp')}"
        raise BadInput(f"{member.called} {limit} hit points.")
    return wanted - (sheet.number("hp") - member.damage if member.foe else sheet.number("hp_now"))


def _set_standing(draft: Draft, member: Member, number: int) -> None:
    row = combatant_of(draft, member.id)
    most = max(member.count, row.started if row else 0)
    if not 0 <= number <= most:
        raise BadInput(f"From 0 to {most:,} of {member.called} can be standing.")
    whole = {"damage": 0, "other_wounds": ()} if number < member.count else {}
    draft.change(member.id, "", count=number, **whole)
    line = f"{member.called}: {number:,} of {most:,} standing."
    tell(draft, [member], line, line)


class OpponentHit(Call):
    def ask_inputs(self, game: Game) -> None:
        self.place = ask_place(game, self, foes_only=True)
        self.amount = self.ask(NumberField(key="amount", label="Points", low=1))
        self.heal = self.ask(FlagField(key="heal", label="It is healing"))


@procedure(
    "hit-opponent",
    title="Damage an opponent",
    summary="Keep count of their wounds.",
    topic="hidden",
    who="party",
    timely=lambda game: game.fight,
)
def hit_opponent(draft: Draft, call: OpponentHit) -> None:
    member_id = fight_in_hand(draft).order[call.place].member
    check_target(draft, draft.member(member_id))
    (heal_anyone if call.heal else hurt_anyone)(draft, member_id, call.amount)


class OfferSkip(Call):
    def ask_inputs(self, game: Game) -> None:
        offers = enumerate(game.fight.offers if game.fight else (), 1)
        options = [Option(each.key, each.title, aliases=(str(place),)) for place, each in offers]
        first = options[0].id if options else ""
        field = PickOne(key="offer", label="Offer", options=options, value=first)
        self.key = self.ask(field) if options else ""


@procedure(
    "skip-offer",
    title="Skip",
    summary="Pass over a roll that has fallen due in the fight.",
    topic="hidden",
    who="party",
    timely=lambda game: False,
)
def skip_offer(draft: Draft, call: OfferSkip) -> None:
    drop_offers(draft, lambda offer: offer.key == call.key)
    if not call.key:
        draft.log("Nothing is due.")
