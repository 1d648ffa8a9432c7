"""Ending a fight: the fallen, the experience, the spoils and the prisoners."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from mlt_desk.party import Combatant, tally
from mlt_desk.procedures.fight.foes import headcount_text, unused_name
from mlt_desk.rules import (
    Call,
    Combat,
    Draft,
    Employment,
    FlagField,
    Game,
    Item,
    Member,
    Option,
    PickMany,
    add_experience,
    add_to_pile,
    drop_conditions,
    fight_in_hand,
    foe_of,
    listed,
    move_to_band,
    procedure,
    standing_count,
)
from mlt_desk.text import abridged

PRISONERS = "Prisoners"
_MOST_NAMED = 20


class Result(NamedTuple):
    """How one row has fared."""

    member: Member
    standing: int
    fallen: int
    thrown: tuple[Item, ...]


def results(game: Game) -> list[Result]:
    def result(row: Combatant) -> Result:
        member = game.member(row.member)
        standing = standing_count(game, member)
        return Result(member, standing, max(0, row.started - standing), row.thrown)

    fight = game.fight
    return [result(row) for row in (*fight.order, *fight.gone)] if fight else []


def _usual_fates(game: Game) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The ids of the foes who seem beaten, and of those who seem taken."""
    fates = {kind.id: kind.beaten for kind in Combat.of(game).conditions()}
    beaten, taken = [], []
    for member, standing, _, _ in results(game):
        held = {fates.get(each.kind) for each in member.conditions}
        uncounted = (
            member.foe and not member.has_own_name and not game.sheet(member.id).number("hp")
        )
        if member.band and standing and "taken" in held:
            taken.append(member.id)
        elif member.band and (not standing or "routed" in held or uncounted):
            beaten.append(member.id)
    return tuple(beaten), tuple(taken)


class FightEnd(Call):
    beaten: tuple[str, ...] = ()
    taken: tuple[str, ...] = ()

    def ask_inputs(self, game: Game) -> None:
        rows = results(game)
        foes = [
            Option(row.member.id, row.member.called, badge=_state_text(row))
            for row in rows
            if row.member.band
        ]
        if foes:
            beaten, taken = _usual_fates(game)
            hint = "Those of a group who fell count as beaten in any case."
            self.beaten = self.ask(
                PickMany(
                    key="beaten", label="Killed or routed", help=hint, options=foes, value=beaten
                )
            )
            self.taken = self.ask(
                PickMany(key="taken", label="Taken prisoner", options=foes, value=taken)
            )
        self.spoils = bool(foes) and self.ask(
            FlagField(key="spoils", label="Take the gear of the fallen and taken", value=True)
        )
        self.pick_up = any(row.thrown for row in rows) and self.ask(
            FlagField(key="pick_up", label="Pick up thrown weapons", value=True)
        )


def _state_text(row: Result) -> str:
    if row.standing + row.fallen == 1:
        return "standing" if row.standing else "down"
    return f"{row.standing:,} standing, {row.fallen:,} down"


@procedure(
    "end-fight",
    title="End the fight",
    summary="Sum up the fallen, the experience and the foes’ gear.",
    topic="hidden",
    who="party",
    timely=lambda game: game.fight,
)
def end_fight(draft: Draft, call: FightEnd) -> None:
    _end(draft, call.beaten, call.taken, spoils=call.spoils, pick_up=call.pick_up)


def end_as_it_stands(draft: Draft) -> None:
    _end(draft, *_usual_fates(draft), spoils=True, pick_up=True)


def _end(
    draft: Draft, beaten: Collection[str], taken: Collection[str], *, spoils: bool, pick_up: bool
) -> None:
    combat, rows = Combat.of(draft), results(draft)
    draft.log(f"The fight ends in round {fight_in_hand(draft).round}.")
    _tell_losses(draft, rows)
    for row in rows:
        if row.member.in_company and row.member.count < row.standing + row.fallen:
            Employment.of(draft).after_losses(draft, row.member.id, row.standing + row.fallen)
    combat.after_fight(draft)
    draft.change_party(fight=None)
    passing = [kind.id for kind in combat.conditions() if kind.ends_with_fight]
    for row in rows:
        drop_conditions(draft, row.member.id, passing)
        for item in row.thrown if pick_up else ():
            _pick_up(draft, row.member.id, item)
    foes = [row for row in rows if row.member.band]
    overcome = {*beaten, *taken}
    numbers = [(row.member, _overcome(draft, row, row.member.id in overcome)) for row in foes]
    _tally(draft, numbers)
    combat.after_victory(draft, [(member, number) for member, number in numbers if number])
    if spoils:
        # Those who were routed ran off with what they had.
        stripped = [
            (row.member, _overcome(draft, row, row.member.id in taken or not row.standing))
            for row in foes
            if row.member.id in overcome or combat.is_group(draft, row.member)
        ]
        _take_spoils(draft, [(member, number) for member, number in stripped if number], taken)
    captives = [row.member for row in foes if row.member.id in taken and row.member.count]
    if captives:
        move_to_band(draft, [member.id for member in captives], PRISONERS)
        draft.log(f"Taken prisoner: {listed(map(headcount_text, captives))}.")
    for row in foes:
        _clear_away(draft, draft.member(row.member.id), row.member.id in {*beaten} - {*taken})


def _pick_up(draft: Draft, member_id: str, item: Item) -> None:
    """It goes back where it was, and keeps its id unless the rest of its stack has that."""
    why, members = "Picked up after the fight", (*draft.everyone, *draft.others)
    inventories = [draft.pile.items, *(member.items for member in members)]
    if any(held.id == item.id for items in inventories for held in items):
        draft.holdings.acquire(member_id, item, why, as_placed=True)
    else:
        draft.change(member_id, why, items=(*draft.member(member_id).items, item))


def _tell_losses(draft: Draft, rows: Sequence[Result]) -> None:
    for band in sorted({row.member.band for row in rows}):
        fallen = [row for row in rows if row.member.band == band and row.fallen]
        names = listed(headcount_text(row.member, row.fallen) for row in fallen)
        draft.log(f"Down, of {band or 'the company'}: {names or 'no one'}.")


def _overcome(game: Game, row: Result, all_of_them: bool) -> int:
    if all_of_them:
        return row.fallen + row.standing
    return row.fallen if Combat.of(game).is_group(game, row.member) else 0


def _tally(draft: Draft, overcome: Sequence[tuple[Member, int]]) -> None:
    before = draft.xp_due
    for member, number in overcome:
        each = draft.sheet(member.id).number("xp_value")
        add_experience(draft, headcount_text(member, number), each * number)
    if gained := draft.xp_due - before:
        text = f"That is {gained:,} XP, and {draft.xp_due:,} wait to be shared."
        draft.log(text, secret=True)


def _take_spoils(
    draft: Draft, stripped: Sequence[tuple[Member, int]], taken: Collection[str]
) -> None:
    pile = draft.pile
    taken_things: list[Item] = []
    for foe, number in stripped:
        member = draft.member(foe.id)
        kit = () if foe_of(member).stripped else Combat.of(draft).spoils(draft, member)
        gear, coins = [item.evolve(quantity=item.quantity * number) for item in kit], {}
        if member.id in taken or not standing_count(draft, member):
            gear, coins = [*gear, *member.items], member.purse
            draft.change(member.id, items=(), purse={})
            if member.foe:
                draft.change(member.id, foe=member.foe.evolve(stripped=True))
        if gear or coins:
            add_to_pile(draft, gear, coins, f"From {member.called}")
            taken_things += gear
    money = draft.pile.money - pile.money
    found = [draft.ruleset.currency.format(money)] if money else []
    found += [name if n == 1 else f"{name} × {n:,}" for name, n in tally(taken_things).items()]
    if found:
        draft.log(f"To the loot: {listed(abridged(found, _MOST_NAMED))}.")


def _clear_away(draft: Draft, member: Member, beaten: bool) -> None:
    """A group that is met again has only those who are left."""
    if not member.has_own_name and (beaten or not member.count):
        draft.delete(member.id)
    elif member.foe and foe_of(member).number > member.count > 0:
        draft.change(member.id, foe=member.foe.evolve(number=member.count))
        if member.count == 1 and member.foe.singular and not member.has_own_name:
            name = unused_name(member.foe.singular, [each.name for each in draft.others])
            draft.change(member.id, name=name, foe=member.foe.evolve(number=1, plain_name=name))
