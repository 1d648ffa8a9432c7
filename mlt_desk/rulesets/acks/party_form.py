"""The Premise tab: the kind of party, its options and what the group has agreed."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from mlt_desk.rules import Field, FlagField, Option, PickOne, Section, TextField, sets_party_choice
from mlt_desk.rulesets.acks.character.tables import PARTY_KINDS

if TYPE_CHECKING:
    from mlt_desk.rulesets.acks.ruleset import Acks


_SUPPLY_OPTIONS = (
    Option("dry_country", "Dry country", "Water and fodder must be carried."),
    Option(
        "hunger_harms", "Hunger harms", "Hunger and thirst cost hit points, and are not just noted."
    ),
)


def party_sections(ruleset: "Acks", setting: Sequence[Field]) -> list[Section]:
    choices = ruleset.options
    kind = PickOne(
        key="kind",
        label="Kind of party",
        options=[Option(row.id, row.name) for row in ruleset.rules[PARTY_KINDS].rows],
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
        for option in (*ruleset.optional_rules, *_SUPPLY_OPTIONS)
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
        Section("The party", [kind, *setting]),
        Section("Options", flags),
        Section("What the group has agreed", [agreements]),
    ]
