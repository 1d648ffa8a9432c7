"""The exploding d10, rolled and reckoned exactly."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from mlt_desk.rules import Dice, plain, signed

_TENTH = Fraction(1, 10)
_LAST_FACES = range(1, 10)


class D10Throw(NamedTuple):
    faces: tuple[int, ...]
    bonus: int
    confirmation: int | None
    """The second die, if the first threatened a botch, with the GM's modifier."""

    @property
    def total(self) -> int:
        return sum(self.faces) + self.bonus

    def beats(self, number: int) -> bool:
        return self.confirmation is None and self.total > number

    @property
    def text(self) -> str:
        """`17 (dice 10, 4; +3)`, or just `7` where one die is all there is to it."""
        dice = ("dice " if self.faces[1:] else "die ") + ", ".join(map(str, self.faces))
        dice += f"; {signed(self.bonus)}" if self.bonus else ""
        text = plain(self.total) + ("" if self.faces == (self.total,) else f" ({dice})")
        if self.confirmation is None:
            return text
        botch = "a botch, confirmed" if self.confirmation <= 1 else "a near botch, not confirmed"
        return f"{text}, {botch} by a {plain(self.confirmation)}"

    @property
    def brief(self) -> str:
        if self.confirmation is None:
            return plain(self.total)
        return f"{plain(self.total)} ({'a botch' if self.confirmation <= 1 else 'a near botch'})"


def throw(dice: Dice, label: str, bonus: int, risk: int = 0, botch: int = 0) -> D10Throw:
    faces = [dice.die(10, label)]
    if faces[0] <= max(1, risk):
        second = dice.die(10, f"{label}, to confirm a botch")
        return D10Throw((faces[0],), bonus + risk, second + botch)
    while faces[-1] == 10:
        faces.append(dice.die(10, f"{label}, again after a 10"))
    return D10Throw(tuple(faces), bonus + risk, None)


def chance(bonus: int, difficulty: int, risk: int = 0) -> Fraction:
    needed = difficulty - bonus - risk
    return _above(max(needed, risk, 1))


@lru_cache(maxsize=256)
def opposed_chance(lead: int, risk: int = 0) -> Fraction:
    """Of winning with a bonus `lead` better than the other side's, extra risk included."""
    # An exploding d10 is some tens and then a face from 1 to 9, each as likely as the next.
    higher = sum(
        _tens_ahead((theirs - ours - lead) // 10 + 1)
        for ours in _LAST_FACES
        for theirs in _LAST_FACES
    ) / Fraction(len(_LAST_FACES) ** 2)
    botched = sum(1 - _above(face + lead - 1) for face in range(1, max(1, risk) + 1))
    return higher - botched * _TENTH


def _above(number: int) -> Fraction:
    tens, rest = divmod(max(0, number), 10)
    return _TENTH**tens * Fraction(10 - rest, 10)


def _tens_ahead(tens: int) -> Fraction:
    """The chance that one die explodes at least this many times more than another."""
    return Fraction(10, 11) * _TENTH**tens if tens > 0 else 1 - _tens_ahead(1 - tens)
