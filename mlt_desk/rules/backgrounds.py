"""A character's background: a past, a manner and a want, none of which a companion has."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property, lru_cache
from random import Random
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from mlt_desk.party import Member
from mlt_desk.rules.ages import OLDEST
from mlt_desk.rules.draft import Draft
from mlt_desk.rules.game import Game
from mlt_desk.rules.parts import GamePart
from mlt_desk.rules.tables import Row, RowOf, Rulebook, Table, TableSpec

PhraseKind = Literal["manner", "want", "secret"]

_HOME, _SECRET = "{place}", "Secret: "
_REMEMBERED = 90
"""How many of the latest members' phrases are avoided."""
_TRIES = 6
_APTER = 5
"""How much likelier a past is if it was written for the character, and twice that for a skill."""
_APTER_PHRASE = 2
"""Less, since there are few of those."""
_WITH_A_SECRET = 0.3
_GROWN_UP = 18
_TIMES_OF_LIFE = ((50, "old"), (28, "mature"), (0, "young"))
"""From each age on, the word that a phrase may be `only_for`."""


class Past(Row):
    """Its name is the phrase, where `{place}` stands for the character's home."""

    limiting: ClassVar[tuple[str, ...]] = ("classes",)
    """The fields that say whom it is for. One that is empty allows everyone."""

    classes: tuple[Annotated[str, RowOf("classes")], ...] = Field(
        default=(), description="Those it is for; empty for all"
    )
    skills: tuple[str, ...] = ()
    gear: tuple[str, ...] = ()
    age: int = Field(default=_GROWN_UP, ge=0, le=200, description="The youngest that it allows")
    oldest: int = Field(default=OLDEST, ge=0, le=OLDEST, description="The oldest that it allows")

    @cached_property
    def telltale(self) -> str:
        """The words that show it in a background, whatever the home."""
        return max(self.name.split(_HOME), key=len)


class Phrases(Row):
    kind: PhraseKind
    only_for: tuple[str, ...] = Field(
        default=(),
        description="Ids of classes, peoples and the like, or young, mature, old; empty for all",
    )
    phrases: tuple[str, ...] = Field(min_length=1)

    @cached_property
    def weights(self) -> dict[str, int]:
        return dict.fromkeys(self.phrases, _APTER_PHRASE if self.only_for else 1)


PHRASES = TableSpec("phrases", Phrases, secret=True)


class Backgrounds(GamePart):
    """A game subclasses it, and has `pasts` and `PHRASES` among its tables."""

    attribute = "backgrounds"
    pasts: ClassVar[TableSpec[Past] | None] = None
    """None in a game whose players write their own."""

    def traits(self, draft: Draft, member: Member) -> Mapping[str, str]:
        """What the member is, for each of the past's `limiting` fields."""
        return {}

    def homes(self, draft: Draft, member: Member) -> Sequence[str]:
        """What may stand for `{place}`."""
        return ()

    def age_of(self, draft: Draft, member: Member) -> int | None:
        """In human years, if it is known."""
        return None

    def kinds(self, member: Member) -> Sequence[PhraseKind]:
        """The phrases that follow the past."""
        return ("manner", "want")

    def past_of(self, game: Game, member: Member) -> Past | None:
        """The one that the background tells of, unless it is in the player's own words."""
        if not (member.background and self.pasts):
            return None
        return _finder(game.ruleset.rules, self.pasts).told_in(member.background)

    def pick_age(self, draft: Draft, member_id: str, low: int, usual: int, high: int) -> int:
        """One between these, and within what any past that the member has allows."""
        age = round(draft.dice.random.triangular(low, high, usual))
        past = self.past_of(draft, draft.member(member_id))
        return max(1, past.age, min(age, past.oldest)) if past else age

    def fill_in(self, draft: Draft, member_id: str, skills: Collection[str] = ()) -> Past | None:
        """Write a background unless there is one, and give a follower a chance of a secret."""
        if self.pasts and not draft.member(member_id).background:
            self.write(draft, member_id, skills)
            if draft.member(member_id).role == "henchman":
                self._confide(draft, draft.member(member_id))
        return self.past_of(draft, draft.member(member_id))

    def write(self, draft: Draft, member_id: str, skills: Collection[str] = ()) -> None:
        """A new background. A past that taught any of these skills is likelier."""
        if self.pasts is None:
            return
        member, random = draft.member(member_id), draft.dice.random
        traits, finder = self._all_traits(draft, member), _finder(draft.ruleset.rules, self.pasts)
        recent = (member, *draft.everyone[-_REMEMBERED:])
        heard = set[str]().union(*[finder.parts_of(each.background) for each in recent])
        weights = finder.fitting(traits, self.age_of(draft, member), skills)
        phrases = []
        if past := _unheard(random, weights, heard):
            phrases.append(finder.table[past].name.replace(_HOME, self._home(draft, member)))
        for kind in self.kinds(member):
            phrases.append(_unheard(random, _phrases(draft, kind, traits), heard))
        draft.change(member_id, background=" ".join(f"{each}." for each in phrases if each))

    def _all_traits(self, draft: Draft, member: Member) -> Mapping[str, str]:
        age = self.age_of(draft, member) or _GROWN_UP
        time_of_life = next(word for start, word in _TIMES_OF_LIFE if age >= start)
        return {**self.traits(draft, member), "age": time_of_life}

    def _home(self, draft: Draft, member: Member) -> str:
        homes = self.homes(draft, member) or ("far away",)
        named = [home for home in homes if member.name.endswith(f" of {home}")]
        return draft.dice.random.choice(named or homes)

    def _confide(self, draft: Draft, member: Member) -> None:
        # Dice of its own, so that nothing that players see depends on the GM's notes.
        random = Random(draft.dice.random.random())
        if random.random() < _WITH_A_SECRET and not member.gm_notes and not draft.is_handout:
            notes = (each.gm_notes for each in draft.everyone[-_REMEMBERED:])
            known = {text.removeprefix(_SECRET).partition(".")[0] for text in notes if text}
            secrets = _phrases(draft, "secret", self._all_traits(draft, member))
            if secret := _unheard(random, secrets, known):
                draft.change(member.id, gm_notes=f"{_SECRET}{secret}.")


class PastFinder:
    """Searches one table. A large party asks the same over and over, so answers are kept."""

    def __init__(self, table: Table[Past]) -> None:
        self.table = table
        self._weights = {
            row.id: _APTER if any(getattr(row, trait) for trait in row.limiting) else 1
            for row in table.rows
        }
        kept = lru_cache(maxsize=4 * _REMEMBERED)
        self.told_in, self.parts_of = kept(self._told_in), kept(self._parts_of)
        self._for_age, self._barred = kept(self._find_for_age), kept(self._find_barred)

    def fitting(
        self, traits: Mapping[str, str], age: int | None, skills: Collection[str]
    ) -> dict[str, int]:
        """Their ids, each with its weight."""
        weights = dict(self._for_age(age))
        for trait in self.table.rows[0].limiting if self.table else ():
            for key in self._barred(trait, traits.get(trait, "")):
                weights.pop(key, None)
        if wanted := set(filter(None, skills)):
            for row in self.table.rows:
                if row.id in weights and not wanted.isdisjoint(row.skills):
                    weights[row.id] *= 2 * _APTER
        return weights

    def _told_in(self, background: str) -> Past | None:
        return next((row for row in self.table.rows if row.telltale in background), None)

    def _parts_of(self, background: str) -> frozenset[str]:
        """Its sentences, and the id of its past."""
        past = self.told_in(background)
        return frozenset((*background.removesuffix(".").split(". "), past.id if past else ""))

    def _find_for_age(self, age: int | None) -> dict[str, int]:
        rows = (row for row in self.table.rows if age is None or row.age <= age <= row.oldest)
        return {row.id: self._weights[row.id] for row in rows}

    def _find_barred(self, trait: str, value: str) -> list[str]:
        return [row.id for row in self.table.rows if value not in (getattr(row, trait) or (value,))]


@lru_cache(maxsize=1)
def _finder(rules: Rulebook, pasts: TableSpec[Past]) -> PastFinder:
    return PastFinder(rules[pasts])


def _phrases(game: Game, kind: PhraseKind, traits: Mapping[str, str]) -> dict[str, int]:
    """Those that fit, each with its weight."""
    own = set(traits.values())
    weights: dict[str, int] = {}
    for row in game.ruleset.rules[PHRASES].rows:
        if row.kind == kind and not (row.only_for and own.isdisjoint(row.only_for)):
            weights |= row.weights
    return weights


def _unheard(random: Random, weights: Mapping[str, int], heard: Collection[str]) -> str:
    """One at random, and a new one while any is left. Empty if house rules have left none."""
    if not weights:
        return ""
    for pick in random.choices(list(weights), list(weights.values()), k=_TRIES):
        if pick not in heard:
            return pick
    return random.choice([each for each in weights if each not in heard] or [pick])
