"""The Premise tab: the kind of party, its options and what the group has agreed."""

from collections.abc import Sequence

from mlt_desk.rules import FlagField, Option, PickOne, Section, TextField, sets_party_choice
from mlt_desk.rulesets.acks.setting import PARTY_KINDS, Setting

_SUPPLY_OPTIONS = (
    Option("dry_country", "Dry country", "Water and fodder must be carried."),
    Option(
        "hunger_harms", "Hunger harms", "Hunger and thirst cost hit points, and are not just noted."
    ),
)


def party_sections(setting: Setting, optional_rules: Sequence[Option]) -> list[Section]:
    choices = setting.options
    kind = PickOne(
        key="kind",
        label="Kind of party",
        options=[Option(row.id, row.name) for row in setting.rules[PARTY_KINDS].rows],
        free=True,
        value=choices.kind,
        apply=sets_party_choice("kind"),
    )
    flags = [
        FlagField(
            key=option.id,
            label=option.label,
            help=option.summary,
            value=getattr(choices, option.id),
            apply=sets_party_choice(option.id),
        )
        for option in (*optional_rules, *_SUPPLY_OPTIONS)
    ]
    agreements = TextField(
        key="agreements",
        label="Agreements",
        multiline=True,
        placeholder="How the group will handle slavery, prejudice and other difficult topics.",
        value=choices.agreements,
        apply=sets_party_choice("agreements"),
    )
    return [
        Section("The party", [kind, *setting.world_fields()]),
        Section("Options", flags),
        Section("What the group has agreed", [agreements]),
    ]
