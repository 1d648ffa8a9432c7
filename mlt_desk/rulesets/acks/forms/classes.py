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
    TextField,
    dotted,
    sets_choice,
)
from mlt_desk.rulesets.acks.character.tables import (
    CLASSES,
    POWERS,
    SAVES,
    CharacterClass,
)
from mlt_desk.rulesets.acks.choices import HIGHEST_LEVEL, MOST_EXPERIENCE
from mlt_desk.rulesets.acks.forms.proficiencies import power_fields
from mlt_desk.rulesets.acks.forms.step import StepForm
from mlt_desk.rulesets.acks.levelling import can_rise, level_up
from mlt_desk.rulesets.acks.making import procedures
from mlt_desk.rulesets.acks.making.class_change import set_class, set_level
from mlt_desk.rulesets.acks.setting import ANY_ARMOUR


class ClassForm(StepForm):
    def sections(self) -> list[Section]:
        character = self.character
        rows = sorted(self.rules[CLASSES].rows, key=lambda row: not row.max_level)
        classes = PickOne(
            key="class",
            options=[self._class_option(row) for row in rows],
            value=self.choices.class_id,
            style="cards",
            apply=lambda draft, key: set_class(draft, self.id, key),
        )
        sections = [
            Section(
                "Class", [classes], [procedures.choose_class.action("Choose for me", ask=False)]
            ),
            *self.template_offer(),
            Section(
                "Advancement", list(self._level_fields()), list(self._level_actions()), inline=True
            ),
        ]
        if fields := power_fields(character):
            choose = [procedures.choose_powers.action("Choose for me", ask=False)]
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

    def _own_name(self) -> Iterator[Field]:
        if self.choices.class_name and self.character.has_class:
            yield TextField(
                key="class_name",
                label="Called",
                help=f"It counts as {self.character.chosen_class.name}. Clear it to use that name.",
                value=self.choices.class_name,
                apply=sets_choice(self.id, "class_name"),
            )

    def _level_fields(self) -> Iterator[Field]:
        yield from self._own_name()
        yield NumberField(
            key="level",
            label="Level",
            value=self.choices.level,
            high=max(HIGHEST_LEVEL, self.choices.level),
            apply=lambda draft, level: set_level(draft, self.id, level),
        )
        if self.setting.options.experience:
            needed = self.character_rules.next_level_at(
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
        if self.character.has_class and self.character_rules.dice_to_roll(self.choices.level):
            yield procedures.roll_hit_points.action("Roll hit points", ask=False)
            yield procedures.roll_hit_points.action("Type my dice")
        if self.character.has_class and can_rise(self.game, self.member):
            yield level_up.action("Level up")

    def _powers(self) -> Iterator[Option]:
        table, now = self.rules[POWERS], self.choices.level
        for key, level in self.character.chosen_class.powers_by_level:
            if power := table.get(key):
                when = f"at level {level}" if level > now else "held"
                yield Option(key, power.name, power.text(max(now, level)), badge=when)
