"""The procedures of harm and healing."""

from functools import partial

from mlt_desk.rules import (
    HOUR,
    Button,
    Call,
    Condition,
    Draft,
    FlagField,
    Game,
    Health,
    Hurt,
    Item,
    Member,
    Odds,
    Option,
    PickOne,
    Refusal,
    advance,
    at_hand,
    counted,
    figure,
    is_living,
    listed,
    living_others,
    modifier_field,
    procedure,
    signed,
)
from mlt_desk.rulesets.tartary.choices import Companion
from mlt_desk.rulesets.tartary.play import wounds
from mlt_desk.rulesets.tartary.play.d10 import chance, throw
from mlt_desk.rulesets.tartary.play.luck import ask_medallion, throw_to_beat, with_second_try
from mlt_desk.rulesets.tartary.sheet import CompanionSheet, afflictions_of, dropped_weapons
from mlt_desk.rulesets.tartary.skills import listed_skill
from mlt_desk.rulesets.tartary.tables import GEAR, Affliction


class TartaryHealth(Health):
    damage_help = "Before armour. A blow that leaves 0 or fewer rolls on death and dismemberment."
    hurts_foes = True

    def hurt(self, draft: Draft, member_id: str, amount: int) -> None:
        wounds.strike(draft, member_id, amount)

    def ask_how_hurt(self, game: Game, call: Call) -> Hurt:
        armour = call.ask(FlagField(key="armour", label="Armour and shield count", value=True))
        return partial(wounds.strike, armour=armour, lucky=ask_medallion(game, call, *call.who))

    def heal(self, draft: Draft, member_id: str, amount: int | None) -> None:
        member = draft.member(member_id)
        healed = member.damage if amount is None else min(member.damage, max(0, amount))
        draft.change(member_id, damage=member.damage - healed)
        now = draft.sheet(member_id).stats["hp_now"].text
        draft.log(f"{member.called} gets back {counted(healed, 'hit point')}, and is on {now}.")


class SleepCall(Call):
    def ask_inputs(self, game: Game) -> None:
        self.seconds = max(0, figure(game.ruleset.rules, "sleep_hours")) * HOUR

    def odds(self, game: Game) -> Odds | None:
        doomed = listed(
            m.called for m in game.members if wounds.fatal_within(game, m, self.seconds)
        )
        return Odds(None, f"Untreated, {doomed} will not live to see morning.") if doomed else None


@procedure(
    "rest",
    title="A night’s sleep",
    summary="The night passes for everyone, and sleepers get back all their hit points.",
    who="any",
    applies=is_living,
    buttons=(Button("table", order=10),),
)
def rest(draft: Draft, call: SleepCall) -> None:
    advance(draft, call.seconds)
    draft.log("The night passes.")
    for member in call.who:
        if draft.sheet(member.id).alive:
            wounds.sleep(draft, member.id)


def _potions(game: Game, member: Member) -> list[Item]:
    return at_hand(member, [row.id for row in game.ruleset.rules[GEAR].rows if row.heals])


@procedure(
    "drink-potion",
    title="Drink a potion",
    summary="Use up a potion of healing.",
    applies=lambda game, member: is_living(game, member) and bool(_potions(game, member)),
    meant_for="those who carry one",
    remedy=True,
)
def drink_potion(draft: Draft, call: Call) -> None:
    potion = _potions(draft, call.member)[0]
    dice = draft.ruleset.rules[GEAR][potion.ware].heals or "0"
    draft.holdings.use_up(call.member.id, potion.id, 1)
    Health.of(draft).heal(draft, call.member.id, draft.dice.roll(dice, potion.name).total)


def treatable_wounds(game: Game, member: Member) -> dict[str, tuple[Condition, Affliction]]:
    """The most urgent first."""
    found = afflictions_of(game.ruleset.rules, member)
    urgent: dict[str, tuple[Condition, Affliction]] = {}
    for condition, row in sorted(found, key=lambda pair: (pair[0].until is None, pair[0].until)):
        if row.medics is not None:
            urgent.setdefault(row.id, (condition, row))
    return urgent


def _medicine(game: Game, medic_id: str) -> int:
    sheet, rules = game.sheet_as(medic_id, CompanionSheet), game.ruleset.rules
    healing = (
        s for s in sheet.skills if (row := listed_skill(rules, s.name)) and row.id == "healer"
    )
    rank = max((int(skill.stat) for skill in healing), default=0)
    return sheet.number("int") + rank - sheet.penalty


def _attempt(wound: Condition, medic_id: str) -> str:
    return f"{wound.kind} {wound.until} {medic_id}"


class MedicCall(Call):
    def ask_inputs(self, game: Game) -> None:
        treatable = treatable_wounds(game, self.member)
        options = [Option(key, row.name, row.note) for key, (_, row) in treatable.items()]
        wound = self.ask(PickOne(key="wound", label="Wound", options=options, value=options[0].id))
        self.condition, self.affliction = treatable[wound]
        people = [o for o in living_others(game, self.member) if game.member(o.id).is_character]
        skill = {each.id: _medicine(game, each.id) for each in people}
        attempts = Companion.of(self.member).medics_tried
        self.tried = {key for key in skill if _attempt(self.condition, key) in attempts}
        able = (key for key in skill if key not in self.tried and game.can_act(game.member(key)))
        best = max(able, key=skill.__getitem__, default="")
        options = [
            each._replace(badge="has tried" if each.id in self.tried else signed(skill[each.id]))
            for each in people
        ]
        options.append(Option("", "Someone else"))
        hint = "The medic adds Intelligence and Healer. Each tries once on each wound."
        self.medic = medic = self.ask(
            PickOne(key="medic", label="Medic", options=options, value=best, help=hint)
        )
        self.actors = (game.member(medic),) if medic else ()
        self.medic_name = game.member(medic).called if medic else "The medic"
        self.bonus = skill.get(medic, 0) + self.ask(modifier_field())
        self.lucky = ask_medallion(game, self, *self.actors)

    def odds(self, game: Game) -> Odds:
        if not (needed := self.affliction.medics):
            return Odds(None, "This needs no roll.")
        whose = f"{self.medic_name} must" if game.fight else "Must"  # An offer shows no medic.
        text = f"{whose} beat {needed} on d10 {signed(self.bonus) if self.bonus else ''}"
        return Odds(with_second_try(chance(self.bonus, needed), self.lucky), text)


@procedure(
    "treat",
    title="Treat a wound",
    summary="Stop a wound’s timer, set bones, or bring someone round.",
    applies=lambda game, member: is_living(game, member) and bool(treatable_wounds(game, member)),
    meant_for="those with a wound that a medic can help",
    remedy=True,
)
def treat(draft: Draft, call: MedicCall) -> None:
    member, row = call.member, call.affliction
    if call.medic in call.tried:
        name = draft.member(call.medic).called
        raise Refusal(f"{name} has already tried to treat that wound. Choose another medic.")
    if row.medics:
        roll = partial(throw, draft.dice, "Medicine", call.bonus)
        result = throw_to_beat(draft, call.medic, row.medics, roll, lucky=call.lucky)
        draft.log(f"{call.medic_name} must beat {row.medics}, and gets {result.text}.")
        if not result.beats(row.medics):
            draft.log(f"{member.called} is no better.")
            if call.medic:
                tried = (*Companion.of(member).medics_tried, _attempt(call.condition, call.medic))
                draft.choose(member.id, medics_tried=tried)
            return
    draft.change(
        member.id, conditions=tuple(c for c in member.conditions if c is not call.condition)
    )
    if tried := Companion.of(member).medics_tried:
        healed = _attempt(call.condition, "")
        draft.choose(member.id, medics_tried=tuple(t for t in tried if not t.startswith(healed)))
    draft.log(f"{member.called} is treated: {row.name.lower()} no more.")


def _risks(game: Game, member: Member) -> list[str]:
    return [row.exertion for _, row in afflictions_of(game.ruleset.rules, member) if row.exertion]


class LuckyCall(Call):
    def ask_inputs(self, game: Game) -> None:
        self.lucky = ask_medallion(game, self, self.member)


@procedure(
    "death-roll",
    title="Death and dismemberment",
    summary="d10, less the points below 0.",
    topic="roll",
    applies=lambda game, member: member.active and wounds.is_out_of_luck(game, member.id),
    meant_for="those with no hit points left",
)
def death_roll(draft: Draft, call: LuckyCall) -> None:
    wounds.roll_for_death(draft, call.member.id, lucky=call.lucky)


def open_wounds(game: Game, member: Member) -> list[tuple[Condition, Affliction]]:
    """Those that the text leaves to the GM, the latest first."""
    return [pair for pair in afflictions_of(game.ruleset.rules, member)[::-1] if pair[1].one_of]


class WoundNaming(Call):
    def ask_inputs(self, game: Game) -> None:
        self.condition, row = open_wounds(game, self.member)[0]
        options = [
            Option(each, each, badge="as rolled" if each == self.condition.note else "")
            for each in row.one_of
        ]
        self.note = self.ask(PickOne(key="lost", label=row.name, options=options))


@procedure(
    "name-wound",
    title="Choose what is lost",
    summary="The GM says which limb, or what else, in place of the one rolled.",
    applies=lambda game, member: is_living(game, member) and bool(open_wounds(game, member)),
    meant_for="those who have lost a limb or something fragile",
)
def name_wound(draft: Draft, call: WoundNaming) -> None:
    named, held = call.condition.evolve(note=call.note), call.member.conditions
    draft.change(
        call.member.id, conditions=tuple(named if c is call.condition else c for c in held)
    )
    draft.log(f"{call.member.called}, {named.name.lower()}: {call.note.lower()}.")


@procedure(
    "pick-up",
    title="Pick up a weapon",
    summary="One that was dropped can be used again.",
    applies=lambda game, member: is_living(game, member) and bool(dropped_weapons(member)),
    meant_for="those who have dropped one",
    remedy=True,
    acts=True,
)
def pick_up(draft: Draft, call: Call) -> None:
    wounds.pick_up(draft, call.member.id)


@procedure(
    "exert",
    title="Exert with broken bones",
    summary="Something strenuous risks a blackout, and a blackout risks worse.",
    applies=lambda game, member: is_living(game, member) and bool(_risks(game, member)),
    meant_for="those whose bones are not yet set",
    acts=True,
)
def exert(draft: Draft, call: LuckyCall) -> None:
    draft.log(f"{call.member.called} makes an effort.")
    wounds.afflict(draft, call.member.id, _risks(draft, call.member)[0], lucky=call.lucky)


@procedure(
    "after-fight",
    title="Recover after a fight",
    summary="The stunned recover. Surges fade, and may leave a hit point for good.",
    who="party",
)
def after_fight(draft: Draft, call: Call) -> None:
    draft.log("The fight is over.")
    for member in draft.members:
        wounds.end_fight(draft, member.id)
