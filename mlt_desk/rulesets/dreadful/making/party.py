"""Generating a circle of Londoners."""

from collections.abc import Sequence

from mlt_desk.rules import Draft, Game, Member, Option, PartyMaker, Post, figure
from mlt_desk.rulesets.dreadful.choices import HIGHEST_LEVEL, DreadfulChoices
from mlt_desk.rulesets.dreadful.making.generator import choose_station, recruit
from mlt_desk.rulesets.dreadful.tables import CLASSES, KINDS, POSTS, SOCIAL_CLASSES

_KEEPS_A_SERVANT = {"upper_middle": 1.0, "working": 0.0}
_OTHERS_DO = 0.5


class DreadfulPartyMaker(PartyMaker):
    people_label = "Social class"

    def classes(self, game: Game) -> Sequence[Option]:
        rows = (*game.ruleset.rules[CLASSES].rows, *game.ruleset.rules[KINDS].rows)
        return [Option(row.id, row.name, aliases=row.aliases) for row in rows]

    def peoples(self, game: Game) -> Sequence[Option]:
        return [Option(row.id, row.name) for row in game.ruleset.rules[SOCIAL_CLASSES].rows]

    def levels(self, game: Game) -> range:
        return range(1, min(HIGHEST_LEVEL, figure(game.ruleset.rules, "top_level")) + 1)

    def start(self, draft: Draft, pc: str, kind: str, level: int | None, people: str) -> None:
        row = draft.ruleset.rules[KINDS].get(kind)
        draft.choose(pc, class_id=row.class_id if row else kind, kind=row.id if row else "")
        if level:
            draft.choose(pc, level=level)
        if people:
            draft.choose(pc, social_class=people)
        else:
            choose_station(draft, pc)

    def give_retinue(self, draft: Draft, pc: str) -> None:
        """Only the better off keep a servant."""
        station = DreadfulChoices.of(draft.member(pc)).social_class
        if draft.dice.random.random() < _KEEPS_A_SERVANT.get(station, _OTHERS_DO):
            recruit(draft, pc)

    def posts(self, game: Game) -> Sequence[Post]:
        return game.ruleset.rules[POSTS].rows

    def class_of(self, member: Member) -> str:
        return DreadfulChoices.of(member).class_id
