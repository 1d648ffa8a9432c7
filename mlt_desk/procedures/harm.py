"""Damage and healing, and conditions."""

from mlt_desk.rules import (
    BadInput,
    Button,
    Call,
    Combat,
    Condition,
    Draft,
    Game,
    Heal,
    Health,
    Hurt,
    NumberField,
    Option,
    PickMany,
    PickOne,
    TextField,
    counted,
    drop_conditions,
    end_conditions,
    fall_text,
    heal_group,
    is_living,
    procedure,
    standing_count,
    tell,
    wound_group,
)


def hurt_anyone(draft: Draft, member_id: str, amount: int, hurt: Hurt | None = None) -> None:
    """Damage that the GM types, which for a group is pooled. A foe's figures stay secret."""
    member, combat = draft.member(member_id), Combat.of(draft)
    stood = standing_count(draft, member)
    if not member.foe or Health.of(draft).hurts_foes:
        with draft.secretly(bool(member.band)):
            (hurt or Health.of(draft).hurt)(draft, member_id, amount)
    elif combat.is_group(draft, member):
        wound_group(draft, member_id, amount, pooled=True)
    else:
        draft.change(member_id, damage=member.damage + amount)
    if member.band:
        fallen = stood - standing_count(draft, member)
        line = f"{member.called}: {amount:,} damage.{fall_text(member, fallen)}"
        tell(draft, [member], line, line)


def heal_anyone(draft: Draft, member_id: str, amount: int | None, heal: Heal | None = None) -> None:
    member = draft.member(member_id)
    if member.foe:
        heal_group(draft, member_id, member.damage if amount is None else amount)
        line = f"{member.called}: {'all' if amount is None else f'{amount:,}'} healed."
        tell(draft, [member], line, line)
    else:
        with draft.secretly(bool(member.band)):
            (heal or Health.of(draft).heal)(draft, member_id, amount)


class Damage(Call):
    def ask_inputs(self, game: Game) -> None:
        health = Health.of(game)
        self.amount = self.ask(NumberField(key="amount", label="Damage", help=health.damage_help))
        self.hurt = health.ask_how_hurt(game, self)


@procedure(
    "damage",
    title="Damage",
    summary="Take hit points from each of them.",
    who="some",
    for_foes=True,
    applies=is_living,
)
def damage(draft: Draft, call: Damage) -> None:
    for member in call.who:
        hurt_anyone(draft, member.id, call.amount, call.hurt)


class Healing(Call):
    def ask_inputs(self, game: Game) -> None:
        health = Health.of(game)
        self.amount = self.ask_optional(
            NumberField(key="amount", label="Hit points", help=health.heal_help)
        )
        self.heal = health.ask_how_healed(game, self)


@procedure(
    "heal",
    title="Heal",
    summary="Give hit points back to each of them.",
    who="some",
    for_foes=True,
    applies=is_living,
)
def heal(draft: Draft, call: Healing) -> None:
    for member in call.who:
        heal_anyone(draft, member.id, call.amount, call.heal)


class NewCondition(Call):
    def ask_inputs(self, game: Game) -> None:
        combat = Combat.of(game)
        held = sorted({condition.name for m in game.members for condition in m.conditions})
        known = list(dict.fromkeys([*(kind.name for kind in combat.conditions()), *held]))
        name = TextField(key="name", label="Condition", placeholder="Stunned", suggestions=known)
        self.name = self.ask(name).strip()
        self.kind = combat.condition_kind(self.name)
        usual = self.kind.summary if self.kind else ""
        self.note = self.ask(TextField(key="note", label="What it does", placeholder=usual))
        self.lasts = self.ask_optional(
            NumberField(key="lasts", label="Lasts", help="Leave it empty for no set end.", low=1)
        )
        units = [Option(word, f"{word}s") for word, _ in game.ruleset.timekeeping.units]
        self.unit = self.ask(
            PickOne(key="unit", label="Counted in", options=units, value=units[0].id)
        )


@procedure(
    "add-condition",
    title="Add a condition",
    summary="Note a passing state, for a set time or until it is removed.",
    who="some",
    for_foes=True,
    buttons=(Button("table", "Condition", order=20),),
)
def add_condition(draft: Draft, call: NewCondition) -> None:
    if not call.name:
        raise BadInput("Name the condition.", example="name=Stunned")
    seconds = dict(draft.ruleset.timekeeping.units)[call.unit]
    until = draft.clock + call.lasts * seconds if call.lasts else None
    span = f", for {counted(call.lasts, call.unit)}" if call.lasts else ""
    condition = call.kind.starting(draft.clock) if call.kind else Condition(name=call.name)
    condition = condition.evolve(note=call.note or condition.note, until=until or condition.until)
    for member in call.who:
        if call.kind:
            drop_conditions(draft, member.id, [call.kind.id])
        draft.add_condition(member.id, condition)
        line = f"{member.called}: {condition.name}{span}."
        tell(draft, [member], line, line)


class HeldConditions(Call):
    def ask_inputs(self, game: Game) -> None:
        held = {each.name: each.note for member in self.who for each in member.conditions}
        options = [Option(name, name, note) for name, note in held.items()]
        self.names = self.ask(
            PickMany(key="conditions", label="Remove", options=options, value=tuple(held))
        )


@procedure(
    "remove-condition",
    title="Remove a condition",
    summary="End a passing state now.",
    who="some",
    for_foes=True,
    applies=lambda game, member: member.active and bool(member.conditions),
)
def remove_condition(draft: Draft, call: HeldConditions) -> None:
    if not call.names:
        raise BadInput("Choose a condition to remove.")
    for member in call.who:
        end_conditions(draft, member.id, [c for c in member.conditions if c.name in call.names])
