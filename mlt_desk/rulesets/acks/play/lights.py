"""Torches and lanterns: lighting them, putting them out, and burning down on the clock."""

from mlt_desk.rules import (
    MINUTE,
    Button,
    Call,
    Condition,
    Draft,
    FlagField,
    Game,
    Item,
    Member,
    Option,
    PickOne,
    Refusal,
    at_hand,
    carried,
    counted,
    drop_conditions,
    lowered,
    procedure,
)
from mlt_desk.rulesets.acks.gear.tables import EQUIPMENT, Equipment
from mlt_desk.rulesets.acks.health.wounds import change_state, state_of

_LIGHT = "light:"
"""How the kind of a condition begins, before the id of what burns."""
_TENDED = "kept alight"


def gives_light(game: Game, item: Item) -> bool:
    row = game.ruleset.rules[EQUIPMENT].get(item.ware)
    return row is not None and row.burns_minutes > 0


def _burning(member: Member) -> dict[str, Condition]:
    lit = (each for each in member.conditions if each.kind.startswith(_LIGHT))
    return {each.kind.removeprefix(_LIGHT): each for each in lit}


def _unlit(game: Game, member: Member) -> list[Equipment]:
    table, burning = game.ruleset.rules[EQUIPMENT], _burning(member)
    held = [item.ware for item in carried(member.items) if gives_light(game, item)]
    stubs = [key for key in state_of(member).light_left if key in table and not table[key].fuel]
    return [table[key] for key in dict.fromkeys((*held, *stubs)) if key not in burning]


def _one(row: Equipment) -> str:
    return row.use_name or lowered(row.name)


def _burn_fuel(draft: Draft, member_id: str, row: Equipment) -> int:
    """Use up one torch or one flask. Returns how long that burns, or 0 if there is none."""
    fuel = at_hand(draft.member(member_id), [row.fuel or row.id])
    spent = fuel and draft.holdings.use_up(member_id, fuel[0].id, 1, "Burnt for light")
    return row.burns_minutes * MINUTE if spent else 0


def _set_alight(draft: Draft, member_id: str, row: Equipment, until: int, note: str) -> None:
    drop_conditions(draft, member_id, [_LIGHT + row.id])
    lit = Condition(
        name=f"Lit {_one(row)}", kind=_LIGHT + row.id, note=note, until=until, welcome=True
    )
    draft.add_condition(member_id, lit)


class Lighting(Call):
    def ask_inputs(self, game: Game) -> None:
        rows = _unlit(game, self.member)
        items = [item for item in self.member.items if gives_light(game, item)]
        options = [
            Option(
                row.id,
                _one(row).capitalize(),
                row.summary,
                badge=counted(row.burns_minutes, "minute"),
                aliases=(row.name, *(item.id for item in items if item.ware == row.id)),
            )
            for row in rows
        ]
        key = self.ask(PickOne(key="item", label="Light", options=options, value=rows[0].id))
        self.row = game.ruleset.rules[EQUIPMENT][key]
        hint = "As each torch or flask of oil burns out, the next is used, until you put it out."
        self.tended = self.ask(FlagField(key="keep", label="Keep it alight", help=hint))


@procedure(
    "light",
    title="Light a torch or lamp",
    summary="It burns down as the clock moves on.",
    applies=lambda game, member: member.active and bool(_unlit(game, member)),
    meant_for="those who carry an unlit torch or lamp",
    acts=True,
    buttons=(
        Button("table", "Light", order=70, hides=True),
        Button("item", "Light", 20, fits=gives_light),
    ),
)
def light(draft: Draft, call: Lighting) -> None:
    member, row, stubs = call.member, call.row, dict(state_of(call.member).light_left)
    seconds = stubs.pop(row.id, 0) or _burn_fuel(draft, member.id, row)
    if not seconds:
        fuel = draft.ruleset.shop.wares.get(row.fuel)
        raise Refusal(f"{member.called} has no {lowered(fuel.name) if fuel else 'fuel'} for it.")
    change_state(draft, member.id, light_left=stubs)
    _set_alight(draft, member.id, row, draft.clock + seconds, _TENDED if call.tended else "")
    minutes = counted(-(-seconds // MINUTE), "minute")
    draft.log(f"{member.called} lights a {_one(row)}. It will burn for {minutes}.")


@procedure(
    "put-out",
    title="Put out a light",
    summary="What is left of the torch or the oil is kept for the next time.",
    who="any",
    applies=lambda game, member: member.active and bool(_burning(member)),
    meant_for="those who have a light burning",
)
def put_out(draft: Draft, call: Call) -> None:
    for member in call.who:
        burning = _burning(member)
        left = {key: (lit.until or 0) - draft.clock for key, lit in burning.items()}
        left = {key: seconds for key, seconds in left.items() if seconds > 0}
        change_state(draft, member.id, light_left=state_of(member).light_left | left)
        drop_conditions(draft, member.id, [lit.kind for lit in burning.values()])
        minutes = counted(max(left.values(), default=0) // MINUTE, "minute")
        draft.log(f"{member.called} puts out the light, with {minutes} left in it.")


def tend_lights(draft: Draft, member: Member, end: int) -> None:
    """Feed each light that is kept alight, for as long as there is fuel."""
    for key, lit in _burning(member).items():
        row, until, used = draft.ruleset.rules[EQUIPMENT].get(key), lit.until, 0
        if row is None or until is None or lit.note != _TENDED or not draft.can_act(member):
            continue
        while until <= end and (seconds := _burn_fuel(draft, member.id, row)):
            until, used = until + seconds, used + 1
        if used:
            _set_alight(draft, member.id, row, until, _TENDED)
            again = "again" if used == 1 else f"{used} more times"
            draft.log(
                f"{member.called} {'fills the' if row.fuel else 'lights a'} {_one(row)} {again}."
            )
