"""The step where scores are rolled, placed and traded."""

from collections import Counter
from collections.abc import Sequence

from mlt_desk.rules import (
    Ability,
    AbilityBoard,
    Draft,
    Field,
    NumberField,
    Option,
    PickOne,
    Section,
    dotted,
    listed,
    signed,
)
from mlt_desk.rulesets.acks.character.tables import CLASSES
from mlt_desk.rulesets.acks.choices import (
    ABILITIES,
    HIGHEST_SCORE,
    LOWEST_SCORE,
    AbilityKey,
    MemberChoices,
)
from mlt_desk.rulesets.acks.forms.step import StepForm
from mlt_desk.rulesets.acks.making import procedures
from mlt_desk.rulesets.acks.making.builder import Builder

Placed = Sequence[int | None]

TYPE_DICE = procedures.roll_abilities.action("Type my dice")

TYPE_SCORES = procedures.type_scores.action("Type scores")


class AbilitiesForm(StepForm):
    def sections(self) -> list[Section]:
        free = self.character_rules.assigns_freely
        title = "Drag each score to an ability" if free else "Scores, in the order rolled"
        arrange = procedures.arrange.action(
            "Arrange for my class" if free else "Choose for me", ask=False
        )
        gives = self.figures(
            "What these scores give",
            "from_scores",
            hp="Hit points",
            ac="Armour class",
            attack_melee="Melee",
            attack_missile="Missile",
            speed="Speed",
            henchmen_max="Henchmen",
        )
        board = Section(title, [self.board()], [arrange], hint=self._open_classes())
        return [self.arrays(), board, self.adjustments(), gives]

    def _open_classes(self) -> str:
        if None in self.choices.scores:
            return ""
        rows = (row for row in self.rules[CLASSES].rows if row.max_level)
        open_to = [row.name for row in rows if not self.character.bar_to(row)]
        return f"These scores allow {listed(open_to) or 'no class'}."

    def arrays(self) -> Section:
        arrays, tier = self.choices.arrays, self.setting.tier
        actions = [procedures.roll_abilities.action("Roll", ask=False), TYPE_DICE, TYPE_SCORES]
        sets = tier.score_sets if self.member.role == "pc" else 1
        if self.member.role == "pc" and arrays and self.choices.rerolls < tier.rerolls:
            actions.append(procedures.roll_again.action("Roll one again"))
        hint = "3d6 for each ability, in order."
        if sets > 1:
            hint += f" Take one of {sets} sets."
        offers = [(str(place), f"Set {place + 1}", array) for place, array in enumerate(arrays)]
        return Section("The rolls", self.array_picker(offers, Counter()), actions, hint)

    def array_picker(
        self, offers: Sequence[tuple[str, str, tuple[int, ...]]], takers: Counter[tuple[int, ...]]
    ) -> list[Field]:
        """Each offer is an id, a label and the scores."""
        arrays = {key: array for key, _, array in offers}
        options = [
            Option(
                key,
                label,
                "  ".join(map(str, array)),
                badge=dotted(
                    f"total {sum(array)}", f"taken by {takers[array]}" if takers[array] > 1 else ""
                ),
            )
            for key, label, array in offers
        ]
        taken = next((key for key, array in arrays.items() if array == self.choices.pool), "")

        def take(draft: Draft, key: str) -> None:
            if key in arrays and key != taken:
                Builder.of(draft).scores.take_array(draft, self.id, arrays[key])

        picker = PickOne(key="array", options=options, value=taken, style="figures", apply=take)
        return [picker] if offers else []

    def board(self) -> AbilityBoard:
        character, choices = self.character, self.choices
        abilities = []
        for (key, name), placed in zip(ABILITIES.items(), choices.scores, strict=True):
            now = character.scores[key]
            note = f"counts as {now}" if placed and now != placed else ""
            modifier = signed(character.modifiers[key]) if placed else ""
            prime = key in character.class_row.prime_requisites
            abilities.append(Ability(key, name, modifier, prime, note))
        return AbilityBoard(
            key="scores",
            abilities=abilities,
            pool=choices.pool or [score for score in choices.scores if score],
            value=choices.scores,
            typed=(LOWEST_SCORE, HIGHEST_SCORE),
            apply=self._place,
        )

    def _place(self, draft: Draft, placed: Placed) -> None:
        """A typed score that is not among the tokens takes the place of one of them."""
        old = MemberChoices.of(draft.member(self.id))
        wanted = Counter(filter(None, placed))
        tokens = Counter(old.pool or filter(None, old.scores))
        new = wanted - tokens
        displaced = (Counter(filter(None, old.scores)) - wanted) if new else Counter()
        spare = sorted((tokens - wanted - displaced).elements(), reverse=True)
        pool = sorted([*wanted.elements(), *spare][: len(ABILITIES)], reverse=True)
        if not self.character_rules.assigns_freely and len(pool) == len(ABILITIES):
            pool = [score or spare.pop(0) for score in placed]
        if not new and old.pool:
            draft.choose(self.id, scores=placed)
        elif len(pool) < len(ABILITIES):
            draft.choose(self.id, scores=placed, pool=None)
        else:
            draft.choose(self.id, scores=placed, pool=pool, arrays=old.arrays or (pool,))

    def adjustments(self) -> Section:
        def trades(key: AbilityKey) -> Field:
            def apply(draft: Draft, points: int | None) -> None:
                trade = {**MemberChoices.of(draft.member(self.id)).trade, key: points}
                draft.choose(self.id, trade={k: n for k, n in trade.items() if n})

            points = self.choices.trade.get(key, 0)
            return NumberField(
                key=f"trade_{key}",
                label=f"Trade {key.upper()}",
                value=points,
                low=-9,
                high=9,
                apply=apply,
            )

        figure = self.character_rules.figure
        hint = (
            f"With a class, trade {figure('trade_cost')} points for 1 in a prime requisite. "
            f"None may go below {figure('prime_requisite')}."
        )
        return Section("", list(map(trades, ABILITIES)), hint=hint, inline=True)
