"""The step for name, people, age and languages."""

from collections.abc import Sequence

from mlt_desk.rules import (
    OLDEST,
    Draft,
    Field,
    NumberField,
    Option,
    Pick,
    PickOne,
    Section,
    Slots,
    TextField,
    sets_choice,
    sets_member,
)
from mlt_desk.rulesets.acks.character.tables import ALIGNMENTS, LANGUAGES
from mlt_desk.rulesets.acks.forms.step import StepForm
from mlt_desk.rulesets.acks.making import procedures
from mlt_desk.rulesets.acks.setting import PEOPLES


class IdentityForm(StepForm):
    def sections(self) -> list[Section]:
        name = TextField(
            key="name", label="Name", value=self.member.name, apply=sets_member(self.id, "name")
        )
        rows = self.rules[PEOPLES].rows
        peoples = [Option(row.id, row.name, barred=self.setting.why_not_met(row)) for row in rows]
        sexes = [Option("male", "Man"), Option("female", "Woman")]
        fields = [name, self._menu("people", "People", peoples), self._menu("sex", "Sex", sexes)]
        if sides := self.rules[ALIGNMENTS].rows:
            alignments = [Option(row.id, row.name, row.summary) for row in sides]
            fields.append(self._menu("alignment", "Alignment", alignments))
        rolls = [
            procedures.roll_age.action("Roll", ask=False),
            procedures.roll_age.action("Type my dice"),
        ]
        return [
            Section(
                "Name",
                fields,
                [procedures.choose_name.action("Suggest a name", ask=False)],
                inline=True,
            ),
            Section("Age", self.age_fields(), rolls, self._ageing(), inline=True),
            self._languages(),
        ]

    def _menu(self, key: str, label: str, options: Sequence[Option]) -> Field:
        options = [Option("", "Not chosen"), *options]
        value = getattr(self.choices, key)
        return PickOne(
            key=key, label=label, options=options, value=value, apply=sets_choice(self.id, key)
        )

    def years_field(self, key: str, label: str, help: str = "") -> Field:
        return NumberField(
            key=key,
            label=label,
            help=help,
            value=getattr(self.choices, key),
            low=1,
            high=OLDEST,
            optional=True,
            apply=sets_choice(self.id, key),
        )

    def age_fields(self) -> list[Field]:
        return [self.years_field("age", "Age")]

    def _ageing(self) -> str:
        stage, race = self.character.stage, self.character.race
        if stage and stage.effects:
            return f"{stage.name}: {', '.join(stage.effects).upper().replace('-', '−')}."
        start = race.middle_aged + self.character.years_later
        return f"Middle age begins at {start}." if race.middle_aged else ""

    def _languages(self) -> Section:
        character = self.character
        native = character.race.languages

        def learn(draft: Draft, picks: Sequence[Pick]) -> None:
            draft.choose(self.id, languages=tuple(dict.fromkeys(pick.id for pick in picks)))

        slots = Slots(
            key="languages",
            options=[
                Option(r.id, r.name) for r in self.rules[LANGUAGES].rows if r.name not in native
            ],
            free=True,
            size=character.language_slots,
            value=tuple(map(Pick, self.choices.languages)),
            granted=[Option(name, name) for name in native],
            apply=learn,
        )
        reading = "Reads and writes them." if character.literate else "Cannot read or write."
        most = character.language_slots
        hint = f"Up to {most} may be chosen. {reading}" if most else reading
        return Section(
            "Languages",
            [slots],
            [procedures.choose_languages.action("Choose for me", ask=False)],
            hint,
        )
