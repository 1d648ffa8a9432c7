"""Generating a band of companions."""

from collections.abc import Sequence

from mlt_desk.rules import BadInput, Draft, Game, Member, Option, PartyMaker, Post
from mlt_desk.rulesets.tartary.choices import Companion
from mlt_desk.rulesets.tartary.making.generator import fill_in_people
from mlt_desk.rulesets.tartary.tables import CLASSES, PEOPLES, POSTS, SKILLS


class TartaryPartyMaker(PartyMaker):
    def classes(self, game: Game) -> Sequence[Option]:
        """A class of several names is offered under each."""
        return [
            Option(title, title, aliases=(row.id, *row.aliases) if title == row.name else ())
            for row in game.ruleset.rules[CLASSES].rows
            for title in dict.fromkeys((row.name, *row.titles))
        ]

    def peoples(self, game: Game) -> Sequence[Option]:
        rows = game.ruleset.rules[PEOPLES].rows
        return [Option(row.id, row.name, aliases=row.aliases) for row in rows]

    def start(self, draft: Draft, pc: str, kind: str, level: int | None, people: str) -> None:
        rows = draft.ruleset.rules[CLASSES].rows
        own = next((row for row in rows if people and row.people == people), None)
        row = next((row for row in rows if kind in (row.name, *row.titles)), own)
        if row and people and row is not own and (own or row.people):
            name = draft.ruleset.rules[PEOPLES][people].name
            raise BadInput(f"The {row.name} class is not open to a {name}.")
        if row:
            draft.choose(pc, class_id=row.id, title=kind if kind in row.titles else "")
        if people and not own:
            draft.choose(pc, people=people)
            fill_in_people(draft, pc)

    def give_retinue(self, draft: Draft, pc: str) -> None:
        """A companion starts with only the followers that Table B gives."""

    def posts(self, game: Game) -> Sequence[Post]:
        return game.ruleset.rules[POSTS].rows

    def class_of(self, member: Member) -> str:
        return Companion.of(member).class_id

    def has_skill(self, game: Game, member: Member, skill: str) -> bool:
        companion, row = Companion.of(member), game.ruleset.rules[SKILLS].get(skill)
        return bool(row and row.name in (companion.minor, companion.hobby, *companion.learned))
