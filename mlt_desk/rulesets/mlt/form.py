"""The parts of making a character that are this game's own: arrays, moving points, Prime."""

from collections import Counter
from collections.abc import Callable, Sequence

from mlt_desk.rules import Draft, Field, Option, PickOne, Section, counted
from mlt_desk.rulesets.acks.character.forms.steps import (
    TYPE_DICE,
    TYPE_SCORES,
    CharacterForm,
    at_once,
)
from mlt_desk.rulesets.acks.choices import ABILITIES, MemberChoices
from mlt_desk.rulesets.mlt.figures import CHARACTER_DICE

_MOST_ARRAYS = 12
_TIMES = {1: "", 2: " twice", 3: " three times", 4: " four times", 5: " five times"}


class MltForm(CharacterForm):
    def arrays(self) -> Section:
        pc = self.member.role == "pc"
        others = [m for m in self.game.members if m.role == "pc" and m.id != self.id] if pc else []
        shown = {member.id for member in (self.member, *others[: _MOST_ARRAYS - 1])}
        table = (
            [member for member in self.game.members if member.id in shown] if pc else [self.member]
        )
        offers = [
            (
                member.id,
                f"{(member.player or member.name).split(' ')[0] or f'Player {seat}'}’s roll",
                array,
            )
            for seat, member in enumerate(table, 1)
            for array in MemberChoices.of(member).arrays[:1]
        ]
        if not pc:
            offers = [(key, "Own roll", array) for key, _, array in offers]
        pools = (MemberChoices.of(member).pool for member in table)
        picker = self.array_picker(offers, Counter(pool for pool in pools if pool))
        dice = self.rules[CHARACTER_DICE]["player_array" if pc else "henchman_array"].rolls
        each = ", ".join(die + _TIMES.get(n, f" {n} times") for die, n in Counter(dice).items())
        hint = f"{each}; drop the lowest." + " Players may share an array." * pc
        actions = [at_once("Roll mine" if pc else "Roll", "roll-abilities"), TYPE_DICE, TYPE_SCORES]
        return Section(
            "The group’s arrays" if pc else "This henchman’s array", picker, actions, hint
        )

    def adjustments(self) -> Section:
        most = self.ruleset.figures.points_to_move
        points = [Option(str(number), counted(number, "point")) for number in range(most + 1)]
        abilities = [Option("", "…"), *(Option(key, name) for key, name in ABILITIES.items())]
        fields = [
            self._move("points", "Move", points, int),
            self._move("source", "from", abilities, str),
            self._move("target", "to", abilities, str),
        ]
        return Section("Then move points", fields, inline=True)

    def _move(
        self, part: str, label: str, options: Sequence[Option], read: Callable[[str], object]
    ) -> Field:
        def apply(draft: Draft, value: str) -> None:
            move = MemberChoices.of(draft.member(self.id)).move
            draft.choose(self.id, move=move.evolve(**{part: read(value)}))

        value = str(getattr(self.choices.move, part))
        return PickOne(key=f"move_{part}", label=label, options=options, value=value, apply=apply)

    def age_fields(self) -> list[Field]:
        prime = self.years_field("prime", "Prime", "The last year of full vigour.")
        return [*super().age_fields(), prime]
