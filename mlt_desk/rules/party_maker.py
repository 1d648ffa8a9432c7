"""Generating PCs as the GM asks, so that between them they cover what a party needs."""

from collections.abc import Collection, Sequence
from typing import Annotated, ClassVar, NamedTuple

from pydantic import Field

from mlt_desk.errors import BadInput
from mlt_desk.party import Member
from mlt_desk.rules.combat import Combat
from mlt_desk.rules.draft import Draft
from mlt_desk.rules.forms import Option, PickOne
from mlt_desk.rules.game import Game
from mlt_desk.rules.parts import GamePart
from mlt_desk.rules.tables import Row, RowOf

TABLE_SIZE = 6
"""A large party is made in groups of this many PCs, each group varied within itself."""
_FEWEST_TO_PLAN = 3
"""Fewer PCs than this may be anything."""
_CROWD = 120
"""A party with this many names has long had one of everything."""


class PartyRequest(NamedTuple):
    classes: tuple[str, ...] = ()
    """Of the first PCs, as typed. The app chooses for the rest."""
    level: int | None = None
    people: str = ""
    retinues: bool = True


class Post(Row):
    """A place that someone in a party should fill."""

    classes: tuple[Annotated[str, RowOf("classes")], ...] = Field(
        default=(), description="Those who can fill it; empty for all"
    )
    skill: str = ""

    def suits(self, class_id: str) -> bool:
        return not self.classes or class_id in self.classes


class Vacancies(NamedTuple):
    """What a party lacks, as one more of its PCs is made."""

    posts: Sequence[Post] = ()
    """The most needed, and no more of them than there are PCs to make."""
    taken: Collection[str] = ()
    """The classes that it has."""
    pressing: bool = False
    """Whether every PC still to be made is needed for a post."""

    def welcome(self, class_id: str) -> tuple[bool, bool]:
        """To sort by: whether the class is new, and whether it leaves no post empty."""
        fills = any(post.suits(class_id) for post in self.posts)
        return class_id not in self.taken, fills or not self.pressing

    def skill_for(self, class_id: str) -> str:
        """What one of this class should learn, if anything."""
        suited = [post for post in self.posts if post.suits(class_id)]
        spare = [post for post in self.posts if post.skill and self.pressing]
        return next((post.skill for post in suited or spare), "")


class PartyMaker(GamePart):
    """As it stands, it picks a class on the game’s form, and offers no level or people."""

    attribute = "maker"
    people_label: ClassVar[str] = "People"

    def classes(self, game: Game) -> Sequence[Option]:
        """Those that the GM may ask for."""
        return ()

    def peoples(self, game: Game) -> Sequence[Option]:
        return ()

    def levels(self, game: Game) -> range:
        """Empty for a game that has none."""
        return range(0)

    def add_pcs(self, draft: Draft, pcs: int, request: PartyRequest) -> None:
        classes, people = self._understood(draft, pcs, request)
        order = []
        for done in range(0, pcs, TABLE_SIZE):
            table = []
            for place in range(done, min(pcs, done + TABLE_SIZE)):
                table.append(draft.ruleset.new_member(draft, "pc").id)
                kind = classes[place] if place < len(classes) else ""
                self.start(draft, table[-1], kind, request.level, people)
            self.sit_down(draft, table)
            for pc in table:
                self.make(draft, pc, table)
                if request.retinues:
                    self.give_retinue(draft, pc)
                else:
                    for follower in list(draft.retinue(pc)):  # The game's own dice gave them.
                        draft.delete(follower.id)
                order += [pc, *(follower.id for follower in draft.retinue(pc))]
        draft.reorder(order)

    def _understood(self, game: Game, pcs: int, request: PartyRequest) -> tuple[list[str], str]:
        """The ids of the classes and of the people."""
        name, levels = game.ruleset.name, self.levels(game)
        if len(request.classes) > pcs:
            raise BadInput(f"{len(request.classes)} classes are asked for, in a party of {pcs}.")
        if request.level is not None and request.level not in levels:
            if not levels:
                raise BadInput(f"{name} has no levels to generate at.")
            raise BadInput(f"Levels run from {levels[0]} to {levels[-1]} in {name}.")
        classes, people = list(request.classes), request.people
        if classes and (options := self.classes(game)):
            field = PickOne(key="class", label="Class", options=options)
            classes = [field.accept(each) for each in classes]
        if people:
            field = PickOne(key="people", label=self.people_label, options=self.peoples(game))
            people = field.accept(people)
        return classes, people

    def start(self, draft: Draft, pc: str, kind: str, level: int | None, people: str) -> None:
        """Make those choices of a blank PC that the GM has asked for."""
        Combat.of(draft).start_npc(draft, pc, kind, level)

    def sit_down(self, draft: Draft, table: Sequence[str]) -> None:
        """What the players do together before each makes a character."""

    def make(self, draft: Draft, pc: str, table: Sequence[str]) -> None:
        draft.ruleset.complete(draft, pc)

    def give_retinue(self, draft: Draft, pc: str) -> None:
        draft.ruleset.recruit(draft, pc)

    # What the party needs

    def posts(self, game: Game) -> Sequence[Post]:
        """The most needed first."""
        return ()

    def class_of(self, member: Member) -> str:
        """Its id, or nothing for one who is still to choose."""
        return ""

    def has_skill(self, game: Game, member: Member, skill: str) -> bool:
        return False

    def vacancies(self, draft: Draft, member: Member) -> Vacancies:
        """For a PC of the company. Followers and NPCs may be anything."""
        if member.role != "pc" or member.band or len(draft.names) > _CROWD:
            return Vacancies()
        others = [each for each in draft.members if each.role == "pc" and each.id != member.id]
        classed = [each for each in others if self.class_of(each)]
        posts = [
            post
            for post in (self.posts(draft) if len(others) + 1 >= _FEWEST_TO_PLAN else ())
            if not any(self._fills(draft, each, post) for each in classed)
        ]
        to_make = len(others) - len(classed) + 1
        return Vacancies(posts[:to_make], {*map(self.class_of, classed)}, len(posts) >= to_make)

    def _fills(self, game: Game, member: Member, post: Post) -> bool:
        if post.skill:
            return self.has_skill(game, member, post.skill)
        return post.suits(self.class_of(member))


def generate_as_usual(draft: Draft, pcs: int) -> None:
    """The `Ruleset.generate` of a game that has its own `PartyMaker`."""
    PartyMaker.of(draft).add_pcs(draft, pcs, PartyRequest())
