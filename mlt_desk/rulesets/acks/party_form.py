"""The Premise tab: the kind of party, its options and what the group has agreed."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from mlt_desk.rules import Field, FlagField, Option, PickOne, Section, TextField, sets_party_choice
from mlt_desk.rulesets.acks.character.tables import PARTY_KINDS

if TYPE_CHECKING:
    from mlt_desk.rulesets.acks.ruleset import Acks

_OPTIONS = {
    "any_order": ("Scores in any order", "Roll six scores, then assign them freely."),
    "full_first_die": ("Full first hit die", "A character starts with all that the die can give."),
    "prophecy": ("Prophecy", "Prophecy and Soothsaying join the general proficiencies."),
    "experience": ("Experience points", "Every class rises on the Fighter’s table."),
    "wound_points": (
        "Wound points",
        "As many as CON. They take a natural 20’s damage, and any beyond hit points.",
    ),
    "dry_country": ("Dry country", "Water and fodder must be carried."),
    "hunger_harms": ("Hunger harms", "Hunger and thirst cost hit points, and are not just noted."),
}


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
            key=key,
            label=_OPTIONS[key][0],
            help=_OPTIONS[key][1],
            value=getattr(choices, key),
            apply=sets_party_choice(key),
        )
        for key in (*ruleset.option_keys, "dry_country", "hunger_harms")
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
