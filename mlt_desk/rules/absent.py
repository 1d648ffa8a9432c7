"""A party whose ruleset is missing can still be opened, read and saved."""

from collections.abc import Sequence

from mlt_desk.party import Member, Party
from mlt_desk.rules.blocks import equipment_listing, notes_prose
from mlt_desk.rules.draft import Draft
from mlt_desk.rules.forms import Step
from mlt_desk.rules.game import Game
from mlt_desk.rules.page import Page, band
from mlt_desk.rules.registry import RulesetUnavailable
from mlt_desk.rules.ruleset import Premise, Ruleset
from mlt_desk.rules.sheet import Problem, Sheet
from mlt_desk.rules.stats import Stats
from mlt_desk.rules.tables import Rulebook


class AbsentRuleset(Ruleset):
    """It shows names, gear and notes, and leaves the game's own choices as they are written."""

    summary_columns = ()

    def derive(self, member: Member) -> Sheet:
        stats = Stats(member)
        for key in ("hp", "hp_now"):
            stats.add(key, "Hit points", (), lambda _: "?", note=self.summary, overridable=False)
        return Sheet(stats=stats, problems=(Problem("", self.summary, "no rules"),))

    def page(self, game: Game, member: Member) -> Page:
        return Page("", (band(equipment_listing(game, member)), band(notes_prose(member))))

    def form(self, game: Game, member: Member) -> Sequence[Step]:
        return ()

    def complete(self, draft: Draft, member_id: str) -> None:
        return


def game_even_without_rules(party: Party) -> Game:
    try:
        return Game(party)
    except RulesetUnavailable as fault:
        facts = {
            "id": party.ruleset,
            "name": party.ruleset,
            "summary": str(fault),
            "absent": True,
            "premises": (Premise(party.premise, party.premise),),
        }
        stand_in = type("Absent", (AbsentRuleset,), facts)
        return Game(party, stand_in(Rulebook((), (), party.house_rules), party))
