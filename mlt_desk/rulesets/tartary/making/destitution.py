"""Starting equipment: the destitution roll, and Tables A and B."""

from collections.abc import Iterator, Sequence

from mlt_desk.rules import (
    DICE,
    Condition,
    Draft,
    Option,
    Refusal,
    Row,
    Rulebook,
    Table,
    at_hand,
    dotted,
    drop_conditions,
    listed,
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

_TOOL = "Tool of the trade"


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
            draws.append(EquipmentRoll(table=_TOOL, roll="", found=name, wares=(tool,)))
    draws += _draw(draft, rules[TABLE_A], stratum.table_a)
    draws += _draw(draft, rules[TABLE_B], stratum.table_b)
    draft.choose(member_id, stratum=stratum.id, draws=tuple(draws))
    for draw in draws:
        options = alternatives(rules, draw)
        choice = (
            f" Choose on the Gear step: {listed((o.label.lower() for o in options), 'or')}."
            if options
            else ""
        )
        draft.log(f"{draw.found} ({dotted(draw.table, draw.roll)}).{choice}")
        for ware in draw.wares:
            _give(draft, member_id, ware)
        if draw.follower:
            add_follower(draft, member_id, draw.follower)


def _still_in(draft: Draft, table: Table[Row], ids: Sequence[str]) -> tuple[str, ...]:
    for key in ids:
        if key and key not in table:
            draft.log(f"“{key}” is not in the table {table.title}, and is left out.")
    return tuple(key for key in ids if key in table)


def alternatives(rules: Rulebook, draw: EquipmentRoll) -> list[Option]:
    """Where the text says “or”. A ware or follower has its own id, and a name is its own."""
    tables = (rules[TABLE_A], rules[TABLE_B])
    row = next((table.get(draw.row) for table in tables if table.title == draw.table), None)
    if row is None:
        return []
    table: Table[Row] = rules[FOLLOWERS] if draw.follower else rules[GEAR]
    ids = row.followers if draw.follower else (*row.gives[:1], *row.instead)
    options = [Option(key, table[key].name) for key in ids if key in table]
    options += [Option(name, name) for name in row.called]
    return options if len(options) > 1 and (draw.wares or draw.follower) else []


def choose_instead(draft: Draft, member_id: str, place: int, choice: str) -> None:
    """Exchange what one roll gave, as far as the member still has it."""
    rules, draws = draft.ruleset.rules, Companion.of(draft.member(member_id)).draws
    draw = draws[place]
    if draw.follower:
        new = draw.evolve(follower=choice)
        if alike := [
            f for f in draft.followers(member_id) if Companion.of(f).follower == draw.follower
        ]:
            draft.choose(alike[-1].id, follower=choice, minor=rules[FOLLOWERS][choice].skills[0])
    else:
        ware, called = (choice, "") if choice in rules[GEAR] else (draw.wares[0], choice)
        found = rules[GEAR][ware].name if draw.table == _TOOL else draw.found
        new = draw.evolve(wares=(ware, *draw.wares[1:]), called=called, found=found)
        held = [item for item in draft.member(member_id).items if item.ware == draw.wares[0]]
        alike_named = [item for item in held if (item.name if item.named else "") == draw.called]
        if new != draw and (old := alike_named or held):
            draft.holdings.discard(member_id, old[-1].id, 1)
            _give(draft, member_id, ware, called)
    draft.choose(member_id, draws=(*draws[:place], new, *draws[place + 1 :]))


def fit_tool(draft: Draft, member_id: str) -> None:
    """After a change of class, the tool of the trade is the new class's."""
    rules, companion = draft.ruleset.rules, Companion.of(draft.member(member_id))
    row = rules[CLASSES].get(companion.class_id)
    tool = row.tool if row else "trade_tool"
    for place, draw in enumerate(companion.draws):
        if draw.table == _TOOL and draw.wares and tool in rules[GEAR]:
            choose_instead(draft, member_id, place, tool)


def _give(draft: Draft, member_id: str, ware: str, called: str = "") -> None:
    """Repeats stack, even on what is worn or in hand."""
    if called:
        named = draft.ruleset.shop.new_item(ware).evolve(name=called, named=True)
        draft.holdings.acquire(member_id, named)
        return
    filled = {item.container for item in draft.member(member_id).items}
    alike = (
        item for item in at_hand(draft.member(member_id), [ware]) if not (item.note or item.named)
    )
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
            row=find.id,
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
    gear = draft.ruleset.rules[GEAR]
    items = at_hand(draft.member(member_id), gear)

    def merit(ware: str) -> int:
        keys, stats = (f"attack_{ware}", f"damage_{ware}"), draft.sheet(member_id).stats
        return gear[ware].armour + sum(int(stats[key]) for key in keys if key in stats)

    for kind, place in (("armour", "worn"), ("weapon", "hand")):
        alike = [item for item in items if gear[item.ware].kind == kind]
        if len(alike) > 1:
            alike.sort(key=lambda item: -merit(item.ware))
        for item in alike:
            if item.place != (wanted := place if item is alike[0] else "carried"):
                draft.holdings.change(member_id, item.id, place=wanted)
