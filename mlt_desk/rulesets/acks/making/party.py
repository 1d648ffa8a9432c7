"""Generating the PCs of a party."""

from collections.abc import Sequence

from mlt_desk.rules import BadInput, Draft, Game, Member, Option, PartyMaker, PartyRequest, Post
from mlt_desk.rulesets.acks.character.rules import CharacterRules
from mlt_desk.rulesets.acks.character.tables import CLASSES
from mlt_desk.rulesets.acks.character.training import Training
from mlt_desk.rulesets.acks.choices import MemberChoices
from mlt_desk.rulesets.acks.making.builder import Builder
from mlt_desk.rulesets.acks.making.class_change import set_class
from mlt_desk.rulesets.acks.setting import PARTY_KINDS, PEOPLES, POSTS, Setting


class AcksPartyMaker(PartyMaker):
    def classes(self, game: Game) -> Sequence[Option]:
        rows = game.ruleset.rules[CLASSES].rows
        return [Option(row.id, row.name, aliases=row.aliases) for row in rows]

    def peoples(self, game: Game) -> Sequence[Option]:
        rows = game.ruleset.rules[PEOPLES].rows
        return [Option(row.id, row.name, aliases=row.aliases) for row in rows]

    def levels(self, game: Game) -> range:
        return range(
            max((row.max_level for row in game.ruleset.rules[CLASSES].rows), default=0) + 1
        )

    def add_pcs(self, draft: Draft, pcs: int, request: PartyRequest) -> None:
        """A new party takes a kind first, so that its members can suit it."""
        kinds = draft.ruleset.rules[PARTY_KINDS].rows
        begun = Setting.of(draft).options.kind or draft.members or draft.party.name
        if len(kinds) > 1 and not begun:
            draft.choose_for_party(kind=draft.dice.random.choice([kinds[0], *kinds]).id)
        super().add_pcs(draft, pcs, request)

    def start(self, draft: Draft, pc: str, kind: str, level: int | None, people: str) -> None:
        if people:
            _check_race(draft, kind, level, people)
            draft.choose(pc, people=people)
        if level is not None:
            super().start(draft, pc, kind, level, people)
        elif kind:
            set_class(draft, pc, kind)

    def sit_down(self, draft: Draft, table: Sequence[str]) -> None:
        Builder.of(draft).scores.sit_down(draft, table)

    def make(self, draft: Draft, pc: str, table: Sequence[str]) -> None:
        builder = Builder.of(draft)
        builder.scores.compare_arrays(draft, pc, [draft.member(each) for each in table])
        builder.complete(draft, pc, [draft.member(each) for each in table])

    def posts(self, game: Game) -> Sequence[Post]:
        """A party of no listed kind needs what the first kind does."""
        kinds, posts = game.ruleset.rules[PARTY_KINDS], game.ruleset.rules[POSTS]
        kind = kinds.get(Setting.of(game).options.kind) or next(iter(kinds.rows), None)
        return [posts[key] for key in (kind.posts if kind else ()) if key in posts]

    def class_of(self, member: Member) -> str:
        return MemberChoices.of(member).class_id

    def has_skill(self, game: Game, member: Member, skill: str) -> bool:
        choices, character_rules = MemberChoices.of(member), CharacterRules.of(game)
        row = character_rules.class_row(choices)
        held = Training(game.ruleset.rules, row, choices, adventurer=False).held
        return any(each.pick.id == skill for each in held)


def _check_race(game: Game, class_id: str, level: int | None, people_id: str) -> None:
    rules = game.ruleset.rules
    people = rules[PEOPLES][people_id]
    rows = [rules[CLASSES][class_id]] if class_id else rules[CLASSES].rows
    own = [row for row in rows if row.race == people.race]
    if class_id and not own:
        one = f"{'an' if people.race[0] in 'aeiou' else 'a'} {people.race}"
        raise BadInput(f"The {rows[0].name} class is not open to {one}.")
    if level and all(row.max_level < level for row in own):
        raise BadInput(f"No such {people.race} class reaches level {level}.")
