"""A fight's order of initiative, its turns and its rounds."""

import re
from collections.abc import Iterable, Iterator

from mlt_desk.party import Combatant, Fight
from mlt_desk.rules import (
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
    Refusal,
    Ruleset,
    TextField,
    advance,
    in_column,
    listed,
    member_options,
    plain,
    procedure,
)

_OPPONENT = re.compile(r"(?P<name>.*?)(?:\s+\(?(?P<modifier>[+-]\d{1,3})\)?)?")
_HIT_POINTS = re.compile(
    r"[,\s]+\(?(?:([1-9]\d{0,5}) ?hp|hp ?([1-9]\d{0,5}))\b\)?,?", re.IGNORECASE
)


def _has_initiative(ruleset: Ruleset) -> bool:
    return ruleset.initiative_order is not None


def fighter_name(game: Game, fighter: Combatant) -> str:
    member_id = fighter.member
    return game.member(member_id).called if member_id and member_id in game else fighter.name


def _can_fight(game: Game, member: Member) -> bool:
    return member.role != "vehicle" and in_column(game, member)


def _fight(game: Game) -> Fight:
    if game.fight is None:
        raise Refusal("There is no fight in hand. Start one first.")
    return game.fight


def _opponents_field() -> TextField:
    return TextField(
        key="opponents",
        label="Opponents",
        help="One a line, or with semicolons between. Add any hit points and bonus to initiative.",
        placeholder="Bandits\nTheir chief 14 hp +1",
        multiline=True,
    )


def _opponents(text: str) -> Iterator[Combatant]:
    for line in re.split(r"[;\r\n]", text.replace("−", "-")):
        said = _HIT_POINTS.search(line)
        hp = int(said[1] or said[2]) if said else None
        if (found := _OPPONENT.fullmatch(_HIT_POINTS.sub("", line, 1).strip())) and found["name"]:
            yield Combatant(name=found["name"], modifier=int(found["modifier"] or 0), hp=hp)


class FightStart(Call):
    def ask_inputs(self, game: Game) -> None:
        self.opponents = self.ask(_opponents_field())
        singled_out = len(self.who) < sum(_can_fight(game, member) for member in game.members)
        self.animals = any(member.role == "animal" for member in self.who) and self.ask(
            FlagField(key="animals", label="The animals fight too", value=singled_out)
        )


@procedure(
    "fight",
    title="Start a fight",
    summary="Roll initiative for the company and its opponents.",
    topic="hidden",
    who="any",
    applies=_can_fight,
    offered=_has_initiative,
)
def start_fight(draft: Draft, call: FightStart) -> None:
    ours = [m for m in call.who if m.role != "animal" or call.animals]
    order = (*(Combatant(member=member.id) for member in ours), *_opponents(call.opponents))
    _open_round(draft, Fight(order=order))


def _open_round(draft: Draft, fight: Fight) -> None:
    order = _ranked(draft, [_rolled(draft, fighter) for fighter in fight.order])
    first = next((place for place, each in enumerate(order) if _takes_turns(draft, each)), 0)
    draft.change_party(fight=fight.evolve(order=order, turn=first))
    draft.log(f"Round {fight.round}: {_counts(draft, order) or 'no one is left'}.")


def _counts(game: Game, order: Iterable[Combatant]) -> str:
    counted = (each for each in order if each.initiative is not None)
    return listed(f"{fighter_name(game, each)} {plain(each.initiative or 0)}" for each in counted)


def _takes_turns(game: Game, fighter: Combatant) -> bool:
    if fighter.member is None:
        return not fighter.is_beaten
    return fighter.member in game and game.can_act(game.member(fighter.member))


def _rolled(draft: Draft, fighter: Combatant) -> Combatant:
    if not _takes_turns(draft, fighter):
        return fighter.evolve(initiative=None)
    member = draft.member(fighter.member) if fighter.member else None
    name = fighter_name(draft, fighter)
    return fighter.evolve(
        initiative=draft.ruleset.roll_initiative(draft, member, name, fighter.modifier)
    )


def _ranked(game: Game, fighters: Iterable[Combatant]) -> tuple[Combatant, ...]:
    sign = -1 if game.ruleset.initiative_order == "highest" else 1
    return tuple(
        sorted(fighters, key=lambda each: (each.initiative is None, sign * (each.initiative or 0)))
    )


def _rearrange(draft: Draft, fighters: list[Combatant], acting: Combatant | None) -> None:
    """Put the fighters in order, and leave the turn with the one who is acting."""
    order = _ranked(draft, fighters)
    turn = next((place for place, each in enumerate(order) if each is acting), 0)
    draft.change_party(fight=_fight(draft).evolve(order=order, turn=turn))


def _acting(fighters: list[Combatant], turn: int) -> Combatant | None:
    return fighters[min(turn, len(fighters) - 1)] if fighters else None


class FightJoining(Call):
    def ask_inputs(self, game: Game) -> None:
        self.opponents = self.ask(_opponents_field())
        fighting = {each.member for each in game.fight.order} if game.fight else set()
        idle = [m for m in game.members if m.id not in fighting and _can_fight(game, m)]
        field = PickMany(key="members", label="Of the company", options=member_options(game, idle))
        self.member_ids = self.ask(field) if idle else ()


@procedure(
    "join-fight",
    title="Join the fight",
    summary="Add opponents or members.",
    topic="hidden",
    who="party",
    offered=_has_initiative,
)
def join_fight(draft: Draft, call: FightJoining) -> None:
    fight = _fight(draft)
    ours = (Combatant(member=member_id) for member_id in call.member_ids)
    joining = [_rolled(draft, each) for each in (*ours, *_opponents(call.opponents))]
    if not joining:
        raise BadInput("Name an opponent or a member to join the fight.")
    _rearrange(draft, [*fight.order, *joining], _acting(list(fight.order), fight.turn))
    draft.log(f"Joining the fight: {_counts(draft, joining)}.")


class FightPlace(Call):
    def ask_inputs(self, game: Game) -> None:
        order = enumerate(game.fight.order if game.fight else (), 1)
        options = [Option(str(place), fighter_name(game, each)) for place, each in order]
        self.place = self.ask(PickOne(key="place", label="Who", options=options))


@procedure(
    "leave-fight",
    title="Leave the fight",
    summary="Take one out of the order.",
    topic="hidden",
    who="party",
    offered=_has_initiative,
)
def leave_fight(draft: Draft, call: FightPlace) -> None:
    fight, place = _fight(draft), int(call.place) - 1
    fighters = list(fight.order)
    gone = fighters.pop(place)
    _rearrange(draft, fighters, _acting(fighters, fight.turn - (place < fight.turn)))
    draft.log(f"Out of the fight: {fighter_name(draft, gone)}.")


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
)
def set_initiative(draft: Draft, call: InitiativeCount) -> None:
    fight, place = _fight(draft), int(call.place) - 1
    fighters = list(fight.order)
    changed = fighters[place] = fighters[place].evolve(initiative=call.count)
    # Before anyone has acted, the turn goes to whoever is now first.
    _rearrange(draft, fighters, _acting(fighters, fight.turn) if fight.turn else None)
    draft.log(f"Initiative: {_counts(draft, [changed])}.")


class OpponentHit(Call):
    def ask_inputs(self, game: Game) -> None:
        order = enumerate(game.fight.order if game.fight else (), 1)
        options = [Option(str(place), each.name) for place, each in order if each.member is None]
        first = options[0].id if options else ""
        self.place = self.ask(PickOne(key="place", label="Opponent", options=options, value=first))
        self.amount = self.ask(NumberField(key="amount", label="Points", low=1))
        self.heal = self.ask(FlagField(key="heal", label="It is healing"))


@procedure(
    "hit-opponent",
    title="Damage an opponent",
    summary="Keep count of their wounds.",
    topic="hidden",
    who="party",
    offered=_has_initiative,
)
def hit_opponent(draft: Draft, call: OpponentHit) -> None:
    fight, place = _fight(draft), int(call.place) - 1
    fighters, amount = list(fight.order), call.amount
    damage = max(0, fighters[place].damage + (-amount if call.heal else amount))
    foe = fighters[place] = fighters[place].evolve(damage=damage)
    draft.change_party(fight=fight.evolve(order=tuple(fighters)))
    what = "healed" if call.heal else "damage"
    draft.log(f"{foe.name}: {amount:,} {what}{', and down' if foe.is_beaten else ''}.")


@procedure(
    "roll-initiative",
    title="Roll initiative",
    summary="Roll this round’s order again.",
    topic="hidden",
    who="party",
    offered=_has_initiative,
)
def roll_initiative(draft: Draft, call: Call) -> None:
    _open_round(draft, _fight(draft))


@procedure(
    "next-turn",
    title="Next turn",
    summary="Move on to whoever acts next.",
    topic="hidden",
    who="party",
    offered=_has_initiative,
)
def next_turn(draft: Draft, call: Call) -> None:
    fight = _fight(draft)
    for place in range(fight.turn + 1, len(fight.order)):
        if _takes_turns(draft, fight.order[place]):
            draft.change_party(fight=fight.evolve(turn=place))
            draft.log(f"To act: {fighter_name(draft, fight.order[place])}.")
            return
    next_round.run(draft, call)


@procedure(
    "next-round",
    title="Next round",
    summary="Move the clock a round, and roll anew.",
    topic="hidden",
    who="party",
    offered=_has_initiative,
)
def next_round(draft: Draft, call: Call) -> None:
    number = _fight(draft).round + 1
    advance(draft, draft.ruleset.timekeeping.round_seconds)
    _open_round(draft, _fight(draft).evolve(round=number))


@procedure(
    "end-fight",
    title="End the fight",
    summary="Put the order away.",
    topic="hidden",
    who="party",
    offered=_has_initiative,
)
def end_fight(draft: Draft, call: Call) -> None:
    draft.log(f"The fight ends in round {_fight(draft).round}.")
    draft.change_party(fight=None)
