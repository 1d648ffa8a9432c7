"""Starting equipment: the destitution roll, and Tables A and B."""

from collections.abc import Iterator, Sequence

from mlt_desk.rules import (
    DICE,
    Condition,
    Draft,
    Refusal,
    Row,
    Table,
    at_hand,
    dotted,
    drop_conditions,
    row_for,
)
from mlt_desk.rulesets.tartary.choices import AMNESIA, Companion, EquipmentRoll
from mlt_desk.rulesets.tartary.making.followers import add_follower
from mlt_desk.rulesets.tartary.play.d10 import throw
from mlt_desk.rulesets.tartary.tables import (
    CLASSES,
    FOLLOWERS,
    GEAR,
    STRATA,
    TABLE_A,
    TABLE_B,
    EquipmentRow,
    Stratum,
)


def roll_equipment(draft: Draft, member_id: str, stratum_id: str = "") -> None:
    rules, member = draft.ruleset.rules, draft.member(member_id)
    if not rules[STRATA]:
        raise Refusal("The house rules leave no level of destitution to roll.")
    roll = "chosen"
    if stratum_id:
        stratum = rules[STRATA][stratum_id]
    else:
        rolled = draft.dice.roll(rules[DICE]["destitution"].dice, "Destitution")
        stratum, roll = row_for(rules[STRATA], rolled.total), rolled.text
    draws = [EquipmentRoll(table="Destitution", roll=roll, found=stratum.name)]
    draws += _amnesia(draft, member_id, stratum)
    if stratum.tool:
        row = rules[CLASSES].get(Companion.of(member).class_id)
        for tool in _still_in(draft, rules[GEAR], [row.tool if row else "trade_tool"]):
            name = rules[GEAR][tool].name
            draws.append(
                EquipmentRoll(table="Tool of the trade", roll="", found=name, wares=(tool,))
            )
    draws += _draw(draft, rules[TABLE_A], stratum.table_a)
    draws += _draw(draft, rules[TABLE_B], stratum.table_b)
    draft.choose(member_id, stratum=stratum.id, draws=tuple(draws))
    for draw in draws:
        draft.log(f"{draw.found} ({dotted(draw.table, draw.roll)}).")
        for ware in draw.wares:
            _give(draft, member_id, ware)
        if draw.follower:
            add_follower(draft, member_id, draw.follower)


def _still_in(draft: Draft, table: Table[Row], ids: Sequence[str]) -> tuple[str, ...]:
    for key in ids:
        if key and key not in table:
            draft.log(f"“{key}” is not in the table {table.title}, and is left out.")
    return tuple(key for key in ids if key in table)


def _give(draft: Draft, member_id: str, ware: str) -> None:
    """Repeats stack, even on what is worn or in hand."""
    filled = {item.container for item in draft.member(member_id).items}
    alike = (item for item in at_hand(draft.member(member_id), [ware]) if not item.note)
    if stack := next((item for item in alike if item.id not in filled), None):
        draft.holdings.change(member_id, stack.id, quantity=stack.quantity + 1)
    else:
        draft.holdings.acquire(member_id, draft.ruleset.shop.new_item(ware))


def _amnesia(draft: Draft, member_id: str, stratum: Stratum) -> Iterator[EquipmentRoll]:
    if stratum.amnesia is not None:
        result = throw(draft.dice, "Amnesia", draft.sheet(member_id).number("int"))
        remembers = result.beats(stratum.amnesia)
        if not remembers:
            draft.add_condition(member_id, Condition(name="Amnesia", kind=AMNESIA))
        found = "Remembers everything" if remembers else "Amnesia"
        yield EquipmentRoll(table=f"Beat {stratum.amnesia} with Int", roll=result.text, found=found)


def _draw(
    draft: Draft, table: Table[EquipmentRow], rolls: tuple[str, ...]
) -> Iterator[EquipmentRoll]:
    rules = draft.ruleset.rules
    if rolls and not table:
        draft.log(f"{table.title} has no rows left to roll on.")
    for dice in rolls if table else ():
        rolled = draft.dice.roll(dice, table.title)
        find = row_for(table, rolled.total)
        kinds = _still_in(draft, rules[FOLLOWERS], find.followers)
        yield EquipmentRoll(
            table=table.title,
            roll=rolled.text,
            found=find.name,
            wares=_still_in(draft, rules[GEAR], find.gives),
            follower=draft.dice.random.choice(kinds) if kinds else "",
        )


def take_back(draft: Draft, member_id: str) -> None:
    """Remove whatever the member still has of the last roll."""
    drop_conditions(draft, member_id, [AMNESIA])
    for draw in Companion.of(draft.member(member_id)).draws:
        for ware in draw.wares:
            items = [item for item in draft.member(member_id).items if item.ware == ware]
            if items:
                draft.holdings.discard(member_id, items[-1].id, 1)
        followers = draft.followers(member_id) if draw.follower else []
        if alike := [each for each in followers if Companion.of(each).follower == draw.follower]:
            draft.delete(alike[-1].id)


def equip_best(draft: Draft, member_id: str) -> None:
    """Wear the best armour, and hold the weapon that the member does most with."""
    gear, stats = draft.ruleset.rules[GEAR], draft.sheet(member_id).stats
    items = at_hand(draft.member(member_id), gear)

    def merit(ware: str) -> int:
        keys = (f"attack_{ware}", f"damage_{ware}")
        return gear[ware].armour + sum(int(stats[key]) for key in keys if key in stats)

    for kind, place in (("armour", "worn"), ("weapon", "hand")):
        alike = [item for item in items if gear[item.ware].kind == kind]
        best = max(alike, key=lambda item: merit(item.ware), default=None)
        for item in alike:
            draft.holdings.change(member_id, item.id, place=place if item is best else "carried")
