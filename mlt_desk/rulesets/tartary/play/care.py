"""The procedures of harm and healing."""

from collections.abc import Iterator

from mlt_desk.procedures.clock import advance
from mlt_desk.rules import (
    HOUR,
    Call,
    Condition,
    Draft,
    Field,
    FlagField,
    Game,
    Item,
    Member,
    NumberField,
    Odds,
    Option,
    PickOne,
    Procedure,
    counted,
    listed,
    signed,
)
from mlt_desk.rulesets.common.play import at_hand, is_alive, modifier_field, others
from mlt_desk.rulesets.common.tables import figure
from mlt_desk.rulesets.tartary.play import wounds
from mlt_desk.rulesets.tartary.play.d10 import chance, throw
from mlt_desk.rulesets.tartary.sheet import sheet_of
from mlt_desk.rulesets.tartary.skills import listed_as
from mlt_desk.rulesets.tartary.tables import GEAR, Affliction


def _damage_inputs(game: Game, call: Call) -> Iterator[Field]:
    yield NumberField(key="amount", label="Damage", help="Before any armour is taken off.")
    yield FlagField(key="armour", label="Armour and shield count", value=True)


def _damage(draft: Draft, call: Call) -> None:
    for member in call.who:
        wounds.strike(draft, member.id, call("amount"), armour=call("armour"))


def _heal_inputs(game: Game, call: Call) -> Iterator[Field]:
    hint = "Leave it empty to restore them all."
    yield NumberField(key="amount", label="Hit points", optional=True, help=hint)


def _restore(draft: Draft, member: Member, amount: int) -> None:
    healed = min(member.damage, max(0, amount))
    draft.change(member.id, damage=member.damage - healed)
    now = draft.sheet(member.id).stats["hp_now"].text
    draft.log(f"{member.called} gets back {counted(healed, 'hit point')}, and is on {now}.")


def _heal(draft: Draft, call: Call) -> None:
    for member in call.who:
        _restore(draft, member, member.damage if call("amount") is None else call("amount"))


def _potion(game: Game, member: Member) -> Item | None:
    return at_hand(member, [row.id for row in game.ruleset.rules[GEAR].rows if row.heals])


def _drink(draft: Draft, call: Call) -> None:
    potion = _potion(draft, call.member)
    assert potion
    dice = draft.ruleset.rules[GEAR][potion.ware].heals or "0"
    draft.holdings.use_up(call.member.id, potion.id, 1)
    _restore(draft, call.member, draft.dice.roll(dice, potion.name).total)


def _night(game: Game) -> int:
    return max(0, figure(game.ruleset.rules, "sleep_hours")) * HOUR


def _rest_warning(game: Game, call: Call) -> Odds | None:
    doomed = [each.called for each in game.members if wounds.doom(game, each, _night(game))]
    return (
        Odds(None, f"Untreated, {listed(doomed)} will not live to see morning.") if doomed else None
    )


def _rest(draft: Draft, call: Call) -> None:
    advance(draft, _night(draft))
    draft.log("The night passes.")
    for member in call.who:
        if draft.sheet(member.id).alive:
            wounds.sleep(draft, member.id)


def _end_fight(draft: Draft, call: Call) -> None:
    draft.log("The fight is over.")
    for member in draft.members:
        wounds.end_fight(draft, member.id)


def _treatable(game: Game, member: Member) -> dict[str, tuple[Condition, Affliction]]:
    """The most urgent first."""
    found = [pair for pair in wounds.afflictions_of(game, member) if pair[1].medics is not None]
    found.sort(key=lambda pair: (pair[0].until is None, pair[0].until))
    urgent: dict[str, tuple[Condition, Affliction]] = {}
    for condition, row in found:
        urgent.setdefault(row.id, (condition, row))
    return urgent


def _medicine(game: Game, medic_id: str) -> int:
    if not medic_id:
        return 0
    sheet, rules = sheet_of(game, medic_id), game.ruleset.rules
    healing = (s for s in sheet.skills if (row := listed_as(rules, s.name)) and row.id == "healer")
    rank = max((int(skill.stat) for skill in healing), default=0)
    return sheet.number("int") + rank - sheet.penalty


def _treat_inputs(game: Game, call: Call) -> Iterator[Field]:
    treatable = _treatable(game, call.member)
    wounded = [Option(key, row.name, row.note) for key, (_, row) in treatable.items()]
    yield PickOne(key="wound", label="Wound", options=wounded, value=wounded[0].id)
    people = [each for each in others(game, call.member) if game.member(each.id).is_character]
    medics = [each._replace(badge=signed(_medicine(game, each.id))) for each in people]
    best = max(medics, key=lambda each: _medicine(game, each.id), default=Option("", ""))
    options = [*medics, Option("", "Someone else")]
    hint = "The medic adds Intelligence and Healer."
    yield PickOne(key="medic", label="Medic", options=options, value=best.id, help=hint)
    yield modifier_field()


def _treat_odds(game: Game, call: Call) -> Odds:
    needed = _treatable(game, call.member)[call("wound")][1].medics
    if not needed:
        return Odds(None, "This needs no roll.")
    bonus = _medicine(game, call("medic")) + call("modifier")
    return Odds(
        chance(bonus, needed), f"Must beat {needed} on d10 {signed(bonus) if bonus else ''}"
    )


def _treat(draft: Draft, call: Call) -> None:
    member = call.member
    condition, row = _treatable(draft, member)[call("wound")]
    if row.medics:
        result = throw(draft.dice, "Medicine", _medicine(draft, call("medic")) + call("modifier"))
        draft.log(f"The medic must beat {row.medics}, and gets {result.text}.")
        if not result.beats(row.medics):
            draft.log(f"{member.called} is no better.")
            return
    draft.change(member.id, conditions=tuple(c for c in member.conditions if c is not condition))
    draft.log(f"{member.called} is treated: {row.name.lower()} no more.")


def _risks(game: Game, member: Member) -> list[str]:
    return [row.exertion for _, row in wounds.afflictions_of(game, member) if row.exertion]


def _exert(draft: Draft, call: Call) -> None:
    draft.log(f"{call.member.called} makes an effort.")
    wounds.afflict(draft, call.member.id, _risks(draft, call.member)[0])


PROCEDURES = (
    Procedure(
        "damage",
        "Damage",
        _damage,
        "At 0 hit points or fewer, the blow rolls on the death and dismemberment table.",
        who="some",
        inputs=_damage_inputs,
        applies=is_alive,
    ),
    Procedure(
        "heal", "Heal", _heal, "Give back hit points.", "play", "some", _heal_inputs, is_alive
    ),
    Procedure(
        "rest",
        "A night’s sleep",
        _rest,
        "The night passes for everyone, and sleepers get back all their hit points.",
        who="any",
        applies=is_alive,
        odds=_rest_warning,
    ),
    Procedure(
        "drink-potion",
        "Drink a potion",
        _drink,
        "Use up a potion of healing.",
        applies=lambda game, member: is_alive(game, member) and bool(_potion(game, member)),
        meant_for="those who carry one",
        remedy=True,
    ),
    Procedure(
        "treat",
        "Treat a wound",
        _treat,
        "Stop a wound’s timer, set bones, or bring someone round.",
        inputs=_treat_inputs,
        applies=lambda game, member: member.active and bool(_treatable(game, member)),
        odds=_treat_odds,
        meant_for="those with a wound that a medic can help",
        remedy=True,
    ),
    Procedure(
        "exert",
        "Exert with broken bones",
        _exert,
        "Something strenuous risks a blackout, and a blackout risks worse.",
        applies=lambda game, member: member.active and bool(_risks(game, member)),
        meant_for="those whose bones are not yet set",
    ),
    Procedure(
        "after-fight",
        "End the fight",
        _end_fight,
        "The stunned recover. Surges fade, and may leave a hit point for good.",
        who="party",
    ),
)
