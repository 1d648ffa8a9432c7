"""Plain damage and healing, and conditions."""

from collections.abc import Iterator

from mlt_desk.rules import (
    BadInput,
    Call,
    Condition,
    Draft,
    Field,
    Game,
    NumberField,
    Option,
    PickMany,
    PickOne,
    Procedure,
    Ruleset,
    TextField,
    counted,
    plain,
)
from mlt_desk.rules.clock import end_conditions


def procedures(ruleset: Ruleset) -> Iterator[Procedure]:
    yield Procedure("damage", "Damage", _damage, "Lose hit points.", "play", "some", _damage_inputs)
    yield Procedure("heal", "Heal", _heal, "Regain hit points.", "play", "some", _heal_inputs)
    summary = "Note a passing state, for a set time or until it is removed."
    yield Procedure("add-condition", "Add a condition", _add, summary, "play", "some", _add_inputs)
    yield Procedure(
        "remove-condition",
        "Remove a condition",
        _remove,
        "End a passing state now.",
        who="some",
        inputs=_remove_inputs,
        applies=lambda game, member: member.active and bool(member.conditions),
    )


def _damage_inputs(game: Game, call: Call) -> Iterator[Field]:
    yield NumberField(key="amount", label="Damage")


def _damage(draft: Draft, call: Call) -> None:
    for member in call.who:
        draft.change(member.id, damage=member.damage + call("amount"))
        draft.log(f"{member.called} takes {call('amount'):,} damage{_now(draft, member.id)}")


def _heal_inputs(game: Game, call: Call) -> Iterator[Field]:
    yield NumberField(
        key="amount", label="Hit points", help="Leave it empty to heal them all.", optional=True
    )


def _heal(draft: Draft, call: Call) -> None:
    for member in call.who:
        healed = member.damage if call("amount") is None else min(member.damage, call("amount"))
        draft.change(member.id, damage=member.damage - healed)
        draft.log(f"{member.called} regains {counted(healed, 'hit point')}{_now(draft, member.id)}")


def _now(draft: Draft, member_id: str) -> str:
    sheet = draft.sheet(member_id)
    status = f" ({sheet.status})" if sheet.status else ""
    return f": {plain(sheet.number('hp_now'))} of {sheet.number('hp')} left{status}."


def _add_inputs(game: Game, call: Call) -> Iterator[Field]:
    known = sorted({condition.name for m in game.members for condition in m.conditions})
    yield TextField(key="name", label="Condition", placeholder="Stunned", suggestions=known)
    yield TextField(key="note", label="What it does")
    yield NumberField(
        key="lasts", label="Lasts", help="Leave it empty for no set end.", low=1, optional=True
    )
    units = [Option(word, f"{word}s") for word, _ in game.ruleset.time_units]
    yield PickOne(key="unit", label="Counted in", options=units, value=units[0].id)


def _add(draft: Draft, call: Call) -> None:
    name, lasts = call("name").strip(), call("lasts")
    if not name:
        raise BadInput("Name the condition, as in name=Stunned.")
    until = draft.clock + lasts * dict(draft.ruleset.time_units)[call("unit")] if lasts else None
    span = f", for {counted(lasts, call('unit'))}" if lasts else ""
    for member in call.who:
        draft.add_condition(member.id, Condition(name=name, note=call("note"), until=until))
        draft.log(f"{member.called}: {name}{span}.")


def _remove_inputs(game: Game, call: Call) -> Iterator[Field]:
    held = {each.name: each.note for member in call.who for each in member.conditions}
    options = [Option(name, name, note) for name, note in held.items()]
    yield PickMany(key="conditions", label="Remove", options=options, value=tuple(held))


def _remove(draft: Draft, call: Call) -> None:
    if not call("conditions"):
        raise BadInput("Choose a condition to remove.")
    for member in call.who:
        end_conditions(
            draft, member.id, [c for c in member.conditions if c.name in call("conditions")]
        )
