"""Damage and healing, and conditions."""

from mlt_desk.rules import (
    BadInput,
    Button,
    Call,
    Condition,
    Draft,
    Game,
    NumberField,
    Option,
    PickMany,
    PickOne,
    TextField,
    counted,
    end_conditions,
    is_living,
    procedure,
)


class Damage(Call):
    def ask_inputs(self, game: Game) -> None:
        health = game.ruleset.health
        self.amount = self.ask(NumberField(key="amount", label="Damage", help=health.damage_help))
        self.hurt = health.ask_how_hurt(game, self)


@procedure(
    "damage",
    title="Damage",
    summary="Take hit points from each of them.",
    who="some",
    applies=is_living,
)
def damage(draft: Draft, call: Damage) -> None:
    for member in call.who:
        call.hurt(draft, member.id, call.amount)


class Healing(Call):
    def ask_inputs(self, game: Game) -> None:
        health = game.ruleset.health
        self.amount = self.ask_optional(
            NumberField(key="amount", label="Hit points", help=health.heal_help)
        )
        self.heal = health.ask_how_healed(game, self)


@procedure(
    "heal",
    title="Heal",
    summary="Give hit points back to each of them.",
    who="some",
    applies=is_living,
)
def heal(draft: Draft, call: Healing) -> None:
    for member in call.who:
        call.heal(draft, member.id, call.amount)


class NewCondition(Call):
    def ask_inputs(self, game: Game) -> None:
        known = sorted({condition.name for m in game.members for condition in m.conditions})
        name = TextField(key="name", label="Condition", placeholder="Stunned", suggestions=known)
        self.name = self.ask(name).strip()
        self.note = self.ask(TextField(key="note", label="What it does"))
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
    buttons=(Button("table", "Condition", order=20),),
)
def add_condition(draft: Draft, call: NewCondition) -> None:
    if not call.name:
        raise BadInput("Name the condition.", example="name=Stunned")
    seconds = dict(draft.ruleset.timekeeping.units)[call.unit]
    until = draft.clock + call.lasts * seconds if call.lasts else None
    span = f", for {counted(call.lasts, call.unit)}" if call.lasts else ""
    for member in call.who:
        draft.add_condition(member.id, Condition(name=call.name, note=call.note, until=until))
        draft.log(f"{member.called}: {call.name}{span}.")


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
    applies=lambda game, member: member.active and bool(member.conditions),
)
def remove_condition(draft: Draft, call: HeldConditions) -> None:
    if not call.names:
        raise BadInput("Choose a condition to remove.")
    for member in call.who:
        end_conditions(draft, member.id, [c for c in member.conditions if c.name in call.names])
