"""The step for the class, the level and what they bring."""

from collections.abc import Iterator

from mlt_desk.rules import (
    Action,
    Field,
    NumberField,
    Option,
    PickOne,
    Section,
    Slots,
    dotted,
    sets_choice,
)
from mlt_desk.rulesets.acks.character.forms.proficiencies import power_fields
from mlt_desk.rulesets.acks.character.forms.step import StepForm, at_once
from mlt_desk.rulesets.acks.character.tables import (
    ANY_ARMOUR,
    CLASSES,
    POWERS,
    SAVES,
    CharacterClass,
)
from mlt_desk.rulesets.acks.choices import HIGHEST_LEVEL, MOST_EXPERIENCE


class ClassForm(StepForm):
    def sections(self) -> list[Section]:
        advancement, character = self.ruleset.advancement, self.character
        rows = sorted(self.rules[CLASSES].rows, key=lambda row: not row.max_level)
        classes = PickOne(
            key="class",
            options=[self._class_option(row) for row in rows],
            value=self.choices.class_id,
            style="cards",
            apply=lambda draft, key: advancement.set_class(draft, self.id, key),
        )
        sections = [
            Section("Class", [classes], [at_once("Choose for me", "choose-class")]),
            Section(
                "Advancement", list(self._level_fields()), list(self._level_actions()), inline=True
            ),
        ]
        if fields := power_fields(character):
            choose = [at_once("Choose for me", "choose-powers")]
            sections.append(Section("What the class lets you choose", fields, choose))
        saves = {f"save_{row.id}": row.short for row in self.rules[SAVES].rows}
        sections.append(self.figures("At this level", "from_class", hp="Hit points", **saves))
        if powers := tuple(self._powers()):
            listing = Slots(key="powers", options=(), size=0, granted=powers)
            sections.append(Section("Powers", [listing]))
        return sections

    def _class_option(self, row: CharacterClass) -> Option:
        armour = (
            "any armour" if row.best_armour >= ANY_ARMOUR else f"armour to AC {row.best_armour}"
        )
        primes = ", ".join(key.upper() for key in row.prime_requisites)
        badge = dotted(f"d{row.hit_die}", primes, armour if row.best_armour else "no armour")
        return Option(row.id, row.name, row.summary, self.character.bar_to(row), badge)

    def _level_fields(self) -> Iterator[Field]:
        yield NumberField(
            key="level",
            label="Level",
            value=self.choices.level,
            high=max(HIGHEST_LEVEL, self.choices.level),
            apply=lambda draft, level: self.ruleset.advancement.set_level(draft, self.id, level),
        )
        if self.ruleset.options.experience:
            needed = self.ruleset.figures.next_level_at(
                self.character.class_row, self.choices.level
            )
            yield NumberField(
                key="xp",
                label="Experience",
                help=f"The next level needs {needed:,}." if needed else "",
                value=self.choices.xp,
                high=MOST_EXPERIENCE,
                apply=sets_choice(self.id, "xp"),
            )

    def _level_actions(self) -> Iterator[Action]:
        if self.character.has_class and self.ruleset.figures.dice_to_roll(self.choices.level):
            yield at_once("Roll hit points", "roll-hit-points")
            yield Action("Type my dice", "roll-hit-points")
        if self.character.has_class and self.ruleset.advancement.can_rise(self.game, self.member):
            yield Action("Level up", "level-up")

    def _powers(self) -> Iterator[Option]:
        table, now = self.rules[POWERS], self.choices.level
        for key, level in self.character.class_row.powers_by_level:
            if power := table.get(key):
                when = f"at level {level}" if level > now else "held"
                yield Option(key, power.name, power.text(max(now, level)), badge=when)
