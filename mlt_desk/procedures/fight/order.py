"""Who is in a fight, its order of initiative, its turns and its rounds."""

from collections.abc import Iterable, Sequence

from mlt_desk.party import Combatant, Fight
from mlt_desk.procedures.fight.ending import end_as_it_stands
from mlt_desk.procedures.fight.foes import (
    add_entries,
    ask_band,
    ask_foes,
    headcount_text,
    new_band_name,
)
from mlt_desk.reading.foes import FoeEntry
from mlt_desk.rules import (
    SURPRISED,
    BadInput,
    Call,
    Draft,
    FlagField,
    Game,
    Member,
    NumberField,
    Option,
    PickMany,
    PickOne,
    Ruleset,
    advance,
    catch_off_guard,
    change_fight,
    did_you_mean,
    drop_conditions,
    drop_offers,
    fight_in_hand,
    fight_sides,
    in_column,
    listed,
    member_options,
    plain,
    procedure,
    standing_count,
    takes_turns,
)

_SURPRISED = {"none": "No one", "company": "The company", "foes": "The foes", "both": "Both sides"}
_AS_ROLLED = "rolled"


def _has_initiative(ruleset: Ruleset) -> bool:
    return ruleset.initiative_order is not None


def _can_fight(game: Game, member: Member) -> bool:
    return member.role != "vehicle" and in_column(game, member)


def _ready(game: Game, band: str) -> list[Member]:
    """Those of a band who would come into a fight. Mounts and baggage stay out of it."""
    fighting = {each.member for each in game.fight.order} if game.fight else set()
    return [
        member
        for member in game.bands.get(band, ())
        if member.role not in ("animal", "vehicle") or member.leader is None
        if member.active and member.id not in fighting and standing_count(game, member)
    ]


class FoesCall(Call):
    def ask_opponents(self, game: Game) -> None:
        self.entries = ask_foes(game, self, "opponents", "Opponents")
        self.band = ask_band(game, self, "One that is prepared, or a name for these foes.")
        if self.band and self.band not in game.bands and not self.entries and not self.faults:
            hint = did_you_mean(self.band, game.bands)
            self.faults.append(BadInput(f"There is no band called “{self.band}”.{hint}"))


class FightStart(FoesCall):
    def ask_inputs(self, game: Game) -> None:
        self.ask_opponents(game)
        singled_out = len(self.who) < sum(_can_fight(game, member) for member in game.members)
        self.animals = any(member.role == "animal" for member in self.who) and self.ask(
            FlagField(key="animals", label="The animals fight too", value=singled_out)
        )
        options = [Option(key, label) for key, label in _SURPRISED.items()]
        if game.surprise and game.surprise.time == game.clock:
            options.insert(0, Option(_AS_ROLLED, "As just rolled"))
        self.surprised = self.ask(
            PickOne(key="surprised", label="Surprised", options=options, value=options[0].id)
        )


@procedure(
    "fight",
    title="Start a fight",
    summary="Bring the company and its foes together, and roll initiative.",
    topic="hidden",
    who="any",
    applies=_can_fight,
    timely=lambda game: game.members and not game.fight,
)
def start_fight(draft: Draft, call: FightStart) -> None:
    rolled = draft.surprise
    if draft.fight:
        end_as_it_stands(draft)
    ours = [m for m in call.who if m.role != "animal" or call.animals]
    band = call.band or (new_band_name(draft, call.entries) if call.entries else "")
    add_entries(draft, call.entries, band)
    theirs = _ready(draft, band)
    order = tuple(Combatant(member=m.id, started=m.count) for m in (*ours, *theirs))
    draft.change_party(fight=Fight(order=order), surprise=None)
    against = f" against {listed(map(headcount_text, theirs))}" if theirs else ""
    draft.log(f"A fight begins{against}.")
    if rolled and call.surprised == _AS_ROLLED:
        catch_off_guard(draft, rolled.members, foes=rolled.foes)
    else:
        caught = [m.id for m in ours if call.surprised in ("company", "both")]
        catch_off_guard(draft, caught, foes=call.surprised in ("foes", "both"))
    _open_round(draft)


def _open_round(draft: Draft) -> None:
    fight = fight_in_hand(draft)
    order = _ranked(draft, [_rolled(draft, fighter) for fighter in fight.order])
    first = next((place for place, each in enumerate(order) if _takes_turns(draft, each)), 0)
    change_fight(draft, order=order, turn=first)
    draft.log(f"Round {fight.round}")


def _counts(game: Game, order: Iterable[Combatant]) -> str:
    return listed(
        game.member(each.member).called
        + ("" if each.initiative is None else f" on {plain(each.initiative)}")
        for each in order
    )


def _takes_turns(game: Game, fighter: Combatant) -> bool:
    member = game.member(fighter.member)
    return takes_turns(game, member) and bool(standing_count(game, member))


def _rolled(draft: Draft, fighter: Combatant) -> Combatant:
    member, count = draft.member(fighter.member), None
    if _has_initiative(draft.ruleset) and _takes_turns(draft, fighter):
        modifier = draft.own_sheet(member).number("initiative") if member.foe else 0
        own = None if member.foe else member
        count = draft.ruleset.roll_initiative(draft, own, member.called, modifier)
    return fighter.model_copy(update={"initiative": count})


def _ranked(game: Game, fighters: Iterable[Combatant]) -> tuple[Combatant, ...]:
    sign = -1 if game.ruleset.initiative_order == "highest" else 1
    return tuple(
        sorted(fighters, key=lambda each: (each.initiative is None, sign * (each.initiative or 0)))
    )


def _rearrange(draft: Draft, fighters: list[Combatant], acting: Combatant | None) -> None:
    """Put the fighters in order, and leave the turn with the one who is acting."""
    order = _ranked(draft, fighters)
    turn = next((place for place, each in enumerate(order) if each is acting), 0)
    change_fight(draft, order=order, turn=turn)


def _acting(fighters: Sequence[Combatant], turn: int) -> Combatant | None:
    return fighters[min(turn, len(fighters) - 1)] if fighters else None


def bring_into_fight(draft: Draft, members: Sequence[Member]) -> None:
    """One who had left comes back with the losses so far."""
    fight, ids = fight_in_hand(draft), {member.id for member in members}
    back = {each.member: each for each in fight.gone}
    rows = (back.get(m.id) or Combatant(member=m.id, started=m.count) for m in members)
    joining = [_rolled(draft, each) for each in rows]
    change_fight(draft, gone=tuple(each for each in fight.gone if each.member not in ids))
    _rearrange(draft, [*fight.order, *joining], _acting(fight.order, fight.turn))
    draft.log(f"Joining the fight: {_counts(draft, joining)}.")


def foes_band(game: Game, entries: Sequence[FoeEntry]) -> str:
    """Where foes go when no band is named: to those in the fight, or else to one of their own."""
    return next(filter(None, fight_sides(game)), "") or new_band_name(game, entries)


class FightJoining(FoesCall):
    def ask_inputs(self, game: Game) -> None:
        self.ask_opponents(game)
        fighting = {each.member for each in game.fight.order} if game.fight else set()
        idle = [m for m in game.members if m.id not in fighting and _can_fight(game, m)]
        idle += [m for m in game.others if m.id not in fighting and game.is_alive(m)]
        field = PickMany(key="members", label="Others", options=member_options(game, idle))
        self.joining = self.ask(field) if idle else ()


@procedure(
    "join-fight",
    title="Join the fight",
    summary="Add foes, a band or members.",
    topic="hidden",
    who="party",
    timely=lambda game: game.fight,
)
def join_fight(draft: Draft, call: FightJoining) -> None:
    fight_in_hand(draft)
    joining = [*map(draft.member, call.joining), *_ready(draft, call.band)]
    if call.entries:
        joining += add_entries(draft, call.entries, call.band or foes_band(draft, call.entries))
    if not joining:
        raise BadInput("Name an opponent or a member to join the fight.")
    bring_into_fight(draft, list({member.id: member for member in joining}.values()))


def ask_place(game: Game, call: Call, *, foes_only: bool = False) -> int:
    """A row of the order, which is given by its number from 1, its name or its member's id."""
    order = enumerate(game.fight.order if game.fight else (), 1)
    members = ((place, game.member(each.member)) for place, each in order)
    options = [
        Option(str(place), member.called, aliases=(member.id,))
        for place, member in members
        if member.band or not foes_only
    ]
    first = options[0].id if options and foes_only else ""
    label = "Opponent" if foes_only else "Who"
    return int(call.ask(PickOne(key="place", label=label, options=options, value=first)) or 1) - 1


class FightPlace(Call):
    def ask_inputs(self, game: Game) -> None:
        self.place = ask_place(game, self)


@procedure(
    "leave-fight",
    title="Leave the fight",
    summary="Take one out of the order.",
    topic="hidden",
    who="party",
    timely=lambda game: game.fight,
)
def leave_fight(draft: Draft, call: FightPlace) -> None:
    fight = fight_in_hand(draft)
    fighters = list(fight.order)
    gone = fighters.pop(call.place)
    _rearrange(draft, fighters, _acting(fighters, fight.turn - (call.place < fight.turn)))
    change_fight(draft, gone=(*fight.gone, gone))
    draft.log(f"Out of the fight: {draft.member(gone.member).called}.")


class InitiativeCount(FightPlace):
    def ask_inputs(self, game: Game) -> None:
        super().ask_inputs(game)
        self.count = self.ask(NumberField(key="count", label="Initiative", low=-99, high=999))


@procedure(
    "set-initiative",
    title="Set initiative",
    summary="Type a count.",
    topic="hidden",
    who="party",
    offered=_has_initiative,
    timely=lambda game: game.fight,
)
def set_initiative(draft: Draft, call: InitiativeCount) -> None:
    fight = fight_in_hand(draft)
    fighters = list(fight.order)
    changed = fighters[call.place] = fighters[call.place].evolve(initiative=call.count)
    # Before anyone has acted, the turn goes to whoever is now first.
    _rearrange(draft, fighters, _acting(fighters, fight.turn) if fight.turn else None)
    draft.log(f"Initiative: {_counts(draft, [changed])}.")


@procedure(
    "roll-initiative",
    title="Roll initiative",
    summary="Roll this round’s order again.",
    topic="hidden",
    who="party",
    offered=_has_initiative,
    timely=lambda game: game.fight,
)
def roll_initiative(draft: Draft, call: Call) -> None:
    _open_round(draft)


@procedure(
    "next-turn",
    title="Next turn",
    summary="Move on to whoever acts next.",
    topic="hidden",
    who="party",
    timely=lambda game: game.fight,
)
def next_turn(draft: Draft, call: Call) -> None:
    fight = fight_in_hand(draft)
    drop_offers(draft, lambda offer: offer.lapses)
    later = range(fight.turn + 1, len(fight.order)) if _has_initiative(draft.ruleset) else ()
    for place in later:
        if _takes_turns(draft, fight.order[place]):
            change_fight(draft, turn=place)
            return
    next_round.run(draft, call)


@procedure(
    "next-round",
    title="Next round",
    summary="Move the clock a round, and roll anew.",
    topic="hidden",
    who="party",
    timely=lambda game: game.fight,
)
def next_round(draft: Draft, call: Call) -> None:
    drop_offers(draft, lambda offer: offer.lapses)
    for each in fight_in_hand(draft).order:
        drop_conditions(draft, each.member, [SURPRISED])
    advance(draft, draft.ruleset.timekeeping.round_seconds)
    fight = fight_in_hand(draft)
    order = tuple(each.model_copy(update={"further_attacks": 0}) for each in fight.order)
    change_fight(draft, round=fight.round + 1, order=order)
    _open_round(draft)
