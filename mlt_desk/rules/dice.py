"""The one source of chance: labelled rolls, from the table's own dice or from a seed."""

import re
from collections import deque
from collections.abc import Iterable
from functools import lru_cache
from random import Random
from typing import Annotated, NamedTuple

from mlt_desk.errors import BadInput
from mlt_desk.rules.tables import readable_by

_DICE = re.compile(r"(?:(\d{0,3})d([1-9]\d{0,3}))?([+-]?\d{1,9})?(?:[x×*](\d{1,9}))?")


class DiceSpec(NamedTuple):
    """`2d6+6`, `3d6x10` or a plain number. The multiplier applies last."""

    number: int
    sides: int
    plus: int = 0
    times: int = 1

    @property
    def mean(self) -> float:
        return (self.number * (self.sides + 1) / 2 + self.plus) * self.times


@lru_cache(maxsize=512)
def parse_dice(text: str) -> DiceSpec:
    found = _DICE.fullmatch(text.replace(" ", "").replace("−", "-").lower())
    if not found or not (found[2] or found[3]):
        raise ValueError(f"“{text}” is not dice such as 2d6+1")
    number = int(found[1] or 1) if found[2] else 0
    return DiceSpec(number, int(found[2] or 0), int(found[3] or 0), int(found[4] or 1))


DiceText = Annotated[str, readable_by(parse_dice)]
"""The type of a table's field that holds dice."""


class Total(int):
    """Among the table's faces, a number that stands for a whole roll, with all that it adds."""


class ImpossibleRoll(BadInput):
    """The dice cannot show what the table typed."""


def parse_faces(text: str, *, totals: bool = False) -> list[int]:
    """Dice rolled at the table, as typed: the faces `3,5,1` or `3 5 1`, or their total, `=9`.

    With `totals`, every number is one.
    """
    words = re.findall(r"=\s*[^\s,;=]*|[^\s,;=]+", text.replace("−", "-"))
    for word in words:
        if not re.fullmatch(r"(=\s*)?[-+]?\d{1,9}", word):
            raise BadInput(f"“{word}” is not the face of a die.")
    return [Total(word.lstrip("=")) if totals or word[0] == "=" else int(word) for word in words]


class Rolled(NamedTuple):
    label: str
    dice: str
    faces: tuple[int, ...]
    """Empty where the table gave only the total of several."""
    total: int

    @property
    def text(self) -> str:
        """`2d6+1: 3, 5 = 9`."""
        faces = ", ".join(map(str, self.faces))
        if not self.faces:
            return (
                f"{self.dice} = {self.total}" if parse_dice(self.dice).number else str(self.total)
            )
        return f"{self.dice}: {faces}" + ("" if self.faces == (self.total,) else f" = {self.total}")


class Dice:
    def __init__(self, seed: int | None = None, faces: Iterable[int] = ()) -> None:
        self.random = Random(seed)
        """For the app's own picks, such as a name. It never uses up the table's faces."""
        self.supplied = deque(faces)
        """Faces from the table that no roll has taken yet."""
        self.used_supplied = False
        self.rolls: list[Rolled] = []

    @property
    def total_is_next(self) -> bool:
        return bool(self.supplied) and isinstance(self.supplied[0], Total)

    def roll(self, dice: str, label: str) -> Rolled:
        spec = parse_dice(dice)
        if spec.number and self.total_is_next:
            rolled = self._from_total(dice, label)
        else:
            faces = tuple(self._face(spec.sides, label) for _ in range(spec.number))
            rolled = Rolled(label, dice, faces, (sum(faces) + spec.plus) * spec.times)
        if spec.number:
            self.rolls.append(rolled)
        return rolled

    def _from_total(self, dice: str, label: str) -> Rolled:
        spec = parse_dice(dice)
        total, self.used_supplied = int(self.supplied.popleft()), True
        pips = total // (spec.times or 1) - spec.plus
        possible = spec.number <= pips <= spec.number * spec.sides
        if not possible or (pips + spec.plus) * spec.times != total:
            raise ImpossibleRoll(f"{dice} cannot come to {total} ({label}).")
        return Rolled(label, dice, (pips,) if spec.number == 1 else (), total)

    def best(self, dice: str, kept: int, label: str) -> int:
        """The total of the highest few. A total from the table is of those that it kept."""
        spec = parse_dice(dice)
        if self.total_is_next and spec.number > kept:
            return self.roll(f"{kept}d{dice.lower().partition('d')[2]}", label).total
        rolled = self.roll(dice, label)
        return rolled.total - sum(sorted(rolled.faces)[:-kept]) * spec.times

    def separate(self, number: int, sides: int, label: str) -> tuple[int, ...]:
        """Dice that each count alone, so that each is its own total."""
        for place in range(min(number, len(self.supplied))):
            self.supplied[place] = int(self.supplied[place])
        return self.roll(f"{number}d{sides}", label).faces

    def die(self, sides: int, label: str) -> int:
        return self.roll(f"d{sides}", label).total

    def _face(self, sides: int, label: str) -> int:
        if not self.supplied:
            return self.random.randint(1, sides)
        face, self.used_supplied = self.supplied.popleft(), True
        if isinstance(face, Total):
            raise ImpossibleRoll(f"Give every face of a roll, or only its total ({label}).")
        if not 1 <= face <= sides:
            raise ImpossibleRoll(f"A d{sides} cannot show {face} ({label}).")
        return face

    def new_id(self) -> str:
        return f"{self.random.getrandbits(40):010x}"
