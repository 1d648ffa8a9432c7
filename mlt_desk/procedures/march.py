"""Taking the company overland, and living off the land."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from mlt_desk.party.campaign import Journey, Leg
from mlt_desk.party.limits import LONGEST_NAME, check_length
from mlt_desk.procedures.clock import (
    PaidPassage,
    ask_to_pay,
    go_to,
    log_payday_due,
)
from mlt_desk.procedures.repack import repack
from mlt_desk.procedures.route import MarchDay, days_text, legs_text, moving_column, plan
from mlt_desk.procedures.wages import next_payday, payrolls
from mlt_desk.rules import (
    DAY,
    MONTH,
    BadInput,
    Button,
    Call,
    Draft,
    FlagField,
    Game,
    NumberField,
    Option,
    Outlook,
    PickOne,
    Refusal,
    Ruleset,
    TextField,
    Tile,
    Travel,
    capital,
    counted,
    member_names,
    plain,
    procedure,
)
from mlt_desk.rules.column import column_text
from mlt_desk.rules.hunger import shortages

MOST_LEGS = 12
MOST_MILES = 10_000
_PACES = (
    Option("no", "Steady", aliases=("false", "off", "0")),
    Option("last", "Force the last day, if it saves one"),
    Option("yes", "Forced, with a rest after each day", aliases=("true", "on", "1", "forced")),
)


def _overland(ruleset: Ruleset) -> bool:
    return Travel.of(ruleset).overland


class MarchCall(Call):
    """How a march is made, whether it is new or goes on."""

    journey: Journey

    def ask_manner(self, game: Game, journey: Journey) -> None:
        forced = self.ask(PickOne(key="forced", label="Pace", options=_PACES, value=journey.forced))
        to = self.ask(
            TextField(key="to", label="To", value=journey.to, placeholder="Optional", beside=True)
        )
        self.hunts = self.ask_optional(NumberField(key="hunt", label="Days of hunting", high=60))
        self.stop = self.ask_optional(
            NumberField(key="stop", label="Stop early, after day", low=1, high=1000)
        )
        forage = self.ask(FlagField(key="forage", label="Forage", value=journey.forage))
        town = self.ask(
            FlagField(key="town", label="End in a town", value=journey.ends_in_town, beside=True)
        )
        self.terms = ask_to_pay(game, self, FlagField(key="pay", label="Pay wages", beside=True))
        self.journey = journey.evolve(
            forced=forced, forage=forage, to=to.strip(), ends_in_town=town
        )

    def days(self, game: Game) -> list[MarchDay]:
        if game.fight:
            raise Refusal("The company cannot march in the middle of a fight. End it first.")
        return plan(game, self.journey, moving_column(game).speed, self.hunts or 0)

    def outlook(self, game: Game) -> Outlook | None:
        try:
            days = self.days(game)
        except Refusal as refusal:
            return None if game.fight else Outlook((), (), (str(refusal),), (repack.action(),))
        if not days:
            return None
        supplies, date = game.ruleset.supplies(game), game.ruleset.timekeeping.date_text
        arrival = next(number for number, day in enumerate(days, 1) if not day.after.legs)
        tiles = [
            Tile("Takes", counted(len(days), "day")),
            Tile("Arrives", date(game.clock + arrival * DAY)),
            *(
                Tile(f"{each.name}: carried / needed", _rations(each.held.values(), need))
                for each in supplies
                if (need := each.daily * len(days))
            ),
        ]
        lines = [f"{days_text(days)}.", _pace_text(game), *self._on_the_way(game, days)]
        if arrival < len(days):
            lines[0] += " The last is the rest that follows a forced day."
        actions = filter(None, (Travel.of(game).restock(len(days)), repack.action()))
        warnings, rolls = tuple(shortages(game, len(days))), bool(self.journey.forage or self.hunts)
        return Outlook(tuple(tiles), tuple(lines), warnings, tuple(actions), rolls)

    def _on_the_way(self, game: Game, days: Sequence[MarchDay]) -> Iterator[str]:
        date, end = game.ruleset.timekeeping.date_text, game.clock + len(days) * DAY
        paydays = [date(max(game.clock, due)) for due in range(next_payday(game), end + 1, MONTH)]
        if paydays and (rolls := payrolls(game)):
            bill = game.ruleset.currency.format(sum(roll.bill for roll in rolls))
            more = f", and {len(paydays) - 1:,} more" if paydays[1:] else ""
            yield f"Payday falls on the way: {bill} on {paydays[0]}{more}."
        if self.stop and self.stop < len(days) and (left := days[self.stop - 1].after.legs):
            when = date(game.clock + self.stop * DAY)
            yield f"It stops on {when}, with {legs_text(game, left)} to go."


def _rations(held: Iterable[int], needed: int) -> str:
    return f"{sum(held):,} / {needed:,}"


def _pace_text(game: Game) -> str:
    march = moving_column(game)
    setters = member_names(march.slowest, 3)
    whose = f"The pace is set by {setters}" if setters else "No one holds the column back"
    return f"{whose}: {game.ruleset.travel_text(march.speed)} in clear country."


class NewMarch(MarchCall):
    def ask_inputs(self, game: Game) -> None:
        options = [
            Option(
                each.id, f"{each.name} (× {plain(each.rate)})", aliases=(each.name, *each.aliases)
            )
            for each in Travel.of(game).terrains()
        ]
        legs: list[Leg] = []
        for number in range(1, MOST_LEGS + 1):
            nth = str(number) if legs else ""
            label = "Then, miles" if legs else "Miles"
            miles = self.ask_optional(NumberField(key=f"miles{nth}", label=label, high=MOST_MILES))
            usual = options[0].id if options else ""
            terrain = self.ask(
                PickOne(
                    key=f"terrain{nth}", label="Terrain", options=options, value=usual, beside=True
                )
            )
            if not miles:
                break
            legs.append(Leg(miles=miles, terrain=terrain))
        self.ask_manner(game, Journey(legs=tuple(legs)))


@procedure(
    "march",
    title="March",
    summary="Go overland at the pace of the slowest, with the days of rest that it needs.",
    topic="time",
    who="party",
    offered=_overland,
    buttons=(Button("calendar", order=20), Button("baggage", order=5)),
)
def march(draft: Draft, call: NewMarch) -> None:
    if not call.journey.legs:
        raise BadInput("Say how many miles to march.", example="miles=60 terrain=hills")
    _march(draft, call, "sets out")


class MarchResumed(MarchCall):
    def ask_inputs(self, game: Game) -> None:
        journey = game.journey or Journey()
        if game.clock - journey.stopped_at >= DAY:
            journey = journey.evolve(walked=0, must_rest=False)
        self.ask_manner(game, journey)


@procedure(
    "march-on",
    title="March on",
    summary="Go on with a march that stopped early.",
    topic="hidden",
    who="party",
    offered=_overland,
    timely=lambda game: game.journey,
)
def march_on(draft: Draft, call: MarchResumed) -> None:
    if not call.journey.legs:
        raise Refusal("No march has stopped early.")
    _march(draft, call, "marches on")


def _march(draft: Draft, call: MarchCall, verb: str) -> None:
    journey, days = call.journey, call.days(draft)
    check_length("A place’s name", journey.to, LONGEST_NAME)
    to = f" for {journey.to}" if journey.to else ""
    draft.change_party(where="field")
    draft.log(f"The company {verb}{to}: {legs_text(draft, journey.legs)}, in {days_text(days)}.")
    draft.log(f"{capital(column_text(draft))}.")
    if warnings := list(shortages(draft, len(days))):
        draft.log(" ".join(warnings))
    if call.stop and call.stop < len(days) and days[call.stop - 1].after.legs:
        days = days[: call.stop]
    passage, start = PaidPassage(draft, call.terms), draft.clock
    left, halt = _cover(passage, journey, days, hungry=bool(warnings))
    passage.sum_up()
    took = counted((draft.clock - start) // DAY, "day")
    if left.legs:
        draft.change_party(journey=left.evolve(stopped_at=draft.clock))
        to_go = legs_text(draft, left.legs)
        draft.log(f"The march stops after {took}, with {to_go} to go. {halt}".strip())
    else:
        draft.change_party(journey=None)
        reaches = f"reaches {journey.to}" if journey.to else "arrives"
        draft.log(f"The company {reaches}. After {took}, it is {draft.date}.")
        go_to(draft, "town" if journey.ends_in_town else "field")
    log_payday_due(draft)


def _cover(
    passage: PaidPassage, left: Journey, days: Sequence[MarchDay], *, hungry: bool
) -> tuple[Journey, str]:
    """Returns what is left of the march, and why if the column could go no further."""
    draft, found, halt = passage.draft, 0, ""
    travel = Travel.of(draft)
    for run in _runs(days, singly=hungry or left.forage):
        day = run[-1]
        if day.on_the_move:
            try:
                moving_column(draft)
            except Refusal as refusal:
                halt = str(refusal)
                break
        if day.kind == "hunt" or (day.on_the_move and left.forage):
            found += travel.find_food(draft, hunting=day.kind == "hunt")
        passage.advance(len(run) * DAY, marching=day.kind != "rest")
        left = day.after
    if left.forage or any(day.kind == "hunt" for day in days):
        draft.log(f"The land yields {counted(found, 'ration')}.")
    return left, halt


def _runs(days: Sequence[MarchDay], *, singly: bool) -> Iterator[list[MarchDay]]:
    """Days of a kind pass together, unless each may bring something new."""
    for kind, alike in groupby(days, lambda day: day.kind):
        run = list(alike)
        yield from ([day] for day in run) if singly or kind == "hunt" else [run]


class Hunt(Call):
    def ask_inputs(self, game: Game) -> None:
        self.days = self.ask(NumberField(key="days", label="Days", value=1, low=1, high=60))


@procedure(
    "hunt",
    title="Hunt",
    summary="The column stays where it is, in the field, and all who can go after game.",
    topic="time",
    who="party",
    offered=_overland,
    buttons=(Button("calendar", order=50), Button("baggage", order=25)),
)
def hunt(draft: Draft, call: Hunt) -> None:
    go_to(draft, "field")
    passage = PaidPassage(draft, None)
    _cover(passage, Journey(), [MarchDay("hunt", Journey())] * call.days, hungry=False)
    passage.sum_up()
    draft.log(f"After {counted(call.days, 'day')} of hunting, it is {draft.date}.")
    log_payday_due(draft)
