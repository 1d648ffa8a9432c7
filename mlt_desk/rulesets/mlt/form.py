"""The parts of making a character that are this game's own: arrays, moving points, Prime."""

from collections import Counter
from collections.abc import Callable, Sequence

from mlt_desk.rules import Draft, Field, Member, Option, PickOne, Section, counted
from mlt_desk.rulesets.acks.choices import ABILITIES, MemberChoices
from mlt_desk.rulesets.acks.forms.abilities import TYPE_DICE, TYPE_SCORES, AbilitiesForm
from mlt_desk.rulesets.acks.forms.identity import IdentityForm
from mlt_desk.rulesets.acks.making import procedures
from mlt_desk.rulesets.mlt.character import CHARACTER_DICE
from mlt_desk.rulesets.mlt.choices import MltMemberChoices, MltPartyChoices
from mlt_desk.rulesets.mlt.joining import MOST_ARRAYS, whose_roll

_TIMES = {1: "", 2: " twice", 3: " three times", 4: " four times", 5: " five times"}


class MltAbilitiesForm(AbilitiesForm):
    def arrays(self) -> Section:
        pc = self.member.role == "pc"
        table = self._players() if pc else [self.member]
        offers = [
            (member.id, whose_roll(member, seat) if pc else "Own roll", array)
            for seat, member in enumerate(table, 1)
            for array in MemberChoices.of(member).arrays[:1]
        ]
        group = MltPartyChoices.of(self.game.ruleset).offered_arrays if pc else ()
        offers += [(f"group {at}", each.label, each.scores) for at, each in enumerate(group)]
        if self.choices.pool and self.choices.pool not in (array for *_, array in offers):
            offers.append(("own", "In use", self.choices.pool))
        pools = (MemberChoices.of(member).pool for member in table)
        picker = self.array_picker(offers, Counter(pool for pool in pools if pool))
        dice = self.rules[CHARACTER_DICE]["player_array" if pc else "henchman_array"].rolls
        each = ", ".join(die + _TIMES.get(n, f" {n} times") for die, n in Counter(dice).items())
        hint = f"{each}; drop the lowest." + (" Players may share an array." if pc else "")
        actions = [
            procedures.roll_abilities.action("Roll mine" if pc else "Roll", ask=False),
            TYPE_DICE,
            TYPE_SCORES,
        ]
        title = "The group’s arrays" if pc else "This henchman’s array"
        return Section(title, picker, actions, hint)

    def _players(self) -> list[Member]:
        """This PC and as many others as there is room for, in roster order."""
        pcs = [member for member in self.game.members if member.role == "pc"]
        others = [member.id for member in pcs if member.id != self.id]
        shown = {self.id, *others[: MOST_ARRAYS - 1]}
        return [member for member in pcs if member.id in shown]

    def adjustments(self) -> Section:
        most = self.character_rules.figure("points_moved")
        points = [Option(str(number), counted(number, "point")) for number in range(most + 1)]
        abilities = [Option("", "…"), *(Option(key, name) for key, name in ABILITIES.items())]
        fields = [
            self._move("points", "Then move", points, int),
            self._move("source", "from", abilities, str),
            self._move("target", "to", abilities, str),
        ]
        return Section("", fields, inline=True)

    def _move(
        self, part: str, label: str, options: Sequence[Option], read: Callable[[str], object]
    ) -> Field:
        def apply(draft: Draft, value: str) -> None:
            move = MltMemberChoices.of(draft.member(self.id)).move
            draft.choose(self.id, move=move.evolve(**{part: read(value)}))

        value = str(getattr(MltMemberChoices.of(self.member).move, part))
        return PickOne(key=f"move_{part}", label=label, options=options, value=value, apply=apply)


class MltIdentityForm(IdentityForm):
    def age_fields(self) -> list[Field]:
        prime = self.years_field("prime", "Prime", "The last year of full vigour.")
        return [*super().age_fields(), prime]
