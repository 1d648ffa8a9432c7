"""The powers and proficiencies that a character holds, and the slots that they fill."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from mlt_desk.rules import Origin, Pick, Rulebook, fold
from mlt_desk.rulesets.acks.character.tables import (
    FIGHTING_STYLES,
    POWERS,
    PROFICIENCIES,
    CharacterClass,
    Feature,
    Power,
    Proficiency,
)
from mlt_desk.rulesets.acks.choices import MemberChoices

ADVENTURING = Pick("adventuring")
TAKEN = "yes"
"""The choice stored for an optional power that the player has taken."""
_ALSO_IN_FAMILY = {
    "maces": ("flail", "hammer"),
    "swords": ("dagger",),
    "bows": ("crossbow",),
    "slings": ("thrown",),
    "spears": ("pole arm",),
}


@lru_cache(maxsize=2048)
def to_pick(entry: str) -> Pick:
    """From `craft: smith`."""
    key, _, detail = entry.partition(":")
    return Pick(key.strip(), detail.strip().lower())


def to_entry(pick: Pick) -> str:
    return f"{pick.id}: {pick.detail.strip().lower()}" if pick.detail.strip() else pick.id


def usual_detail(rules: Rulebook, proficiency_id: str, detail: str) -> str:
    """A speciality as the rules spell it: `bows` for `Bows & crossbows`."""
    row, typed = rules[PROFICIENCIES].get(proficiency_id), fold(detail)
    if row and row.only_these and typed:
        style = rules[FIGHTING_STYLES].find(detail) if row.id == "fighting_style" else None
        typed = fold(style.name) if style else typed
        for kind in row.specialities:
            words = (kind.removesuffix("s"), *_ALSO_IN_FAMILY.get(kind, ()))
            if typed.startswith(tuple(map(fold, words))):
                return kind
    return detail.strip().lower()


def picks_for(power: Power, choice: str) -> list[Pick]:
    """What a choice such as `healing` or `climbing + pick_pockets` brings, a pick a rank."""
    picks = [to_pick(entry) for entry in choice.split(" + ") if entry]
    return picks * power.ranks_granted if len(picks) == 1 else picks


def on_class_list(row: CharacterClass, pick: Pick) -> bool:
    if pick.id in row.class_list or to_entry(pick) in row.class_list:
        return True
    return not pick.detail and any(entry.startswith(f"{pick.id}:") for entry in row.class_list)


class HeldProficiency(NamedTuple):
    """A proficiency with one speciality."""

    pick: Pick
    row: Proficiency | None
    """None if the rules do not have it."""
    rank: int

    @property
    def name(self) -> str:
        name = self.row.name if self.row else self.pick.id
        return f"{name} ({self.pick.detail})" if self.pick.detail else name

    @property
    def label(self) -> str:
        return f"{self.name} {self.rank}" if self.rank > 1 else self.name

    def text(self, rules: Rulebook, level: int) -> str:
        if self.row is None:
            return ""
        style = self.row.id == "fighting_style" and rules[FIGHTING_STYLES].find(self.pick.detail)
        return style.summary if style else self.row.text(level, self.rank)


class FilledSlots(NamedTuple):
    picks: tuple[Pick, ...]
    size: int

    @property
    def spare(self) -> int:
        return self.size - len(self.picks)


class Training:
    def __init__(
        self, rules: Rulebook, row: CharacterClass, choices: MemberChoices, *, adventurer: bool
    ) -> None:
        self._table, self._row, self._choices = rules[PROFICIENCIES], row, choices
        powers = rules[POWERS]
        reached = [key for key, level in row.powers_by_level if level <= max(1, choices.level)]
        self.lost_powers = [key for key in reached if key not in powers]
        self.offered = [powers[key] for key in dict.fromkeys(reached) if key in powers]
        """The powers of the levels reached, the optional ones included."""
        self.powers = [p for p in self.offered if not p.optional or choices.powers.get(p.id)]

        self.fixed = [to_pick(entry) for power in self.powers for entry in power.grants]
        """What the class gives with no choice to make."""
        if adventurer:
            self.fixed.append(ADVENTURING)
        chosen = [pick for power in self.powers for pick in self.picked_for(power)]
        self.free = Counter(pick for pick in self.fixed + chosen if pick.id in self._table)
        for pick, ranks in self.free.items():
            self.free[pick] = min(ranks, self._table[pick.id].ranks)

        self._granted_by: dict[str, Origin] = {
            to_pick(entry).id: powers.origin(power.id, "grants")
            for power in self.powers
            for entry in power.grants
        }
        """For each proficiency that a power gives, where that rule comes from."""

        ranks_held = self.free.copy()
        self._in_class = self._needing_slots(choices.class_proficiencies, ranks_held)
        self._in_general = self._needing_slots(choices.general_proficiencies, ranks_held)
        self.held = [
            HeldProficiency(pick, self._table.get(pick.id), n) for pick, n in ranks_held.items()
        ]

    def grant_origin(self, feature: Feature) -> Origin:
        return self._granted_by.get(feature.id, "book")

    @property
    def features(self) -> list[Feature]:
        """The powers and the proficiencies held."""
        return [*self.powers, *(held.row for held in self.held if held.row)]

    def picked_for(self, power: Power) -> list[Pick]:
        return picks_for(power, self._choices.powers.get(power.id, "")) if power.options else []

    def offers_choice(self, power: Power) -> bool:
        """Not so once the class has given every option anyway."""
        return any(to_pick(option) not in self.fixed for option in power.options)

    def open_choices(self) -> list[Power]:
        return [p for p in self.powers if self.offers_choice(p) and not self.picked_for(p)]

    def _needing_slots(self, entries: Iterable[str], ranks_held: Counter[Pick]) -> list[Pick]:
        """Being given a proficiency that can go no higher frees the slot that held it."""
        picks = []
        for pick in map(to_pick, entries):
            if pick not in self.free or ranks_held[pick] < self._table[pick.id].ranks:
                ranks_held[pick] += 1
                picks.append(pick)
        return picks

    def lists_with(self, pick: Pick) -> tuple[bool, bool]:
        """Whether the class list has it, and whether the general list does."""
        row = self._table.get(pick.id)
        return on_class_list(self._row, pick), bool(row and row.general)

    def fit(self, class_size: int, general_size: int) -> tuple[FilledSlots, FilledSlots]:
        """Class and general slots. A pick stays where it was put unless it fits only elsewhere."""
        sides: tuple[list[Pick], list[Pick]] = ([], [])
        for side, picks in enumerate((self._in_class, self._in_general)):
            for pick in picks:
                lists = self.lists_with(pick)
                sides[1 - side if lists[1 - side] and not lists[side] else side].append(pick)
        sizes = (class_size, general_size)
        for side, other in ((0, 1), (1, 0)):
            for pick in sides[side][::-1]:
                if len(sides[side]) <= sizes[side] or len(sides[other]) >= sizes[other]:
                    break
                lists = self.lists_with(pick)
                if lists[other] or not lists[side]:
                    sides[side].remove(pick)
                    sides[other].append(pick)
        return FilledSlots(tuple(sides[0]), class_size), FilledSlots(tuple(sides[1]), general_size)


def entries(picks: Sequence[Pick]) -> tuple[str, ...]:
    return tuple(map(to_entry, picks))
