"""Resting the company."""

from mlt_desk.rules import (
    DAY,
    HOUR,
    Button,
    Call,
    Draft,
    FlagField,
    Game,
    NumberField,
    Outlook,
    advance,
    counted,
    hunger_outlook,
    in_town,
    procedure,
)
from mlt_desk.rulesets.acks.play.rules import Play


class CompanyRest(Call):
    def ask_inputs(self, game: Game) -> None:
        night = FlagField(key="night", label="Only long enough to regain spells")
        self.night = Play.of(game).has_magic and self.ask(night)
        days = NumberField(key="days", label="Days", value=1, low=1, high=3650)
        self.days = 0 if self.night else self.ask(days)

    def outlook(self, game: Game) -> Outlook | None:
        return None if in_town(game) else hunger_outlook(game, self.days)


@procedure(
    "rest",
    title="Rest",
    summary="The whole company rests: wounds heal, and supplies are eaten or lodging paid for.",
    who="party",
    buttons=(Button("table", order=10),),
)
def rest(draft: Draft, call: CompanyRest) -> None:
    if call.night:
        hours = max(1, Play.of(draft).figure("night_hours"))
        draft.log(f"The company rests for {counted(hours, 'hour')}.")
        advance(draft, hours * HOUR)
    else:
        draft.log(f"The company rests for {counted(call.days, 'day')}.")
        advance(draft, call.days * DAY)
