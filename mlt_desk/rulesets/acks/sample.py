"""The sample party: adventurers, seasoned enough to have spells and followers."""

from mlt_desk.rules import Draft
from mlt_desk.rulesets.acks.sampling import (
    SampleAnimal,
    SampleCharacter,
    SampleHirelings,
    add_character,
)

_FIGHTER = SampleCharacter(
    "Ragna Stonehand",
    "fighter",
    (16, 10, 9, 13, 14, 13),
    {
        "people": "northern",
        "sex": "female",
        "age": 27,
        "alignment": "lawful",
        "general_proficiencies": ("manual_of_arms", "siege_engineering"),
        "class_proficiencies": ("fighting_style: weapon and shield", "command"),
    },
    "Means to hold the ruined fort at the ford, once she has cleared its cellars.",
    "35 gp 8 sp",
    retinue=(
        SampleCharacter(
            "Dorrin Deepdelver",
            "dwarven_vaultguard",
            (15, 9, 11, 10, 16, 8),
            {"people": "dwarven", "sex": "male"},
            "Says that his grandfather built the cellars.",
            "4 gp",
            level=3,
        ),
        SampleHirelings("The Ford Guard", "crossbowmen", 10),
        SampleAnimal("Alderman", "mule", ("tent", "rope", "torches", *["iron_rations"] * 6)),
    ),
)
_MAGE = SampleCharacter(
    "Ysolde the Grey",
    "mage",
    (8, 17, 11, 13, 12, 10),
    {
        "people": "imperial",
        "sex": "female",
        "languages": ("draconic", "elven"),
        "class_proficiencies": ("loremastery",),
    },
    "Left the college with its only copy of a book, and has not finished it.",
    "60 gp",
    ("staff",),
    retinue=(
        SampleCharacter(
            "Wick",
            "thief",
            (9, 13, 8, 16, 11, 12),
            {"people": "southern", "hit_dice": (3, 4), "class_proficiencies": ("trap_finding",)},
            "Got the book out of the college.",
            "3 gp 5 sp",
            ("short_sword", "sling", "leather"),
            level=2,
        ),
        SampleAnimal("Ember", "medium_riding_horse"),
    ),
)
_CLERIC = SampleCharacter(
    "Brother Anselm",
    "cleric",
    (13, 10, 16, 9, 13, 12),
    {"people": "imperial", "sex": "male", "alignment": "lawful"},
    "Buries what the others leave, and sees that it stays buried.",
    "20 gp",
    ("mace", "chain_mail", "shield"),
    retinue=(SampleHirelings("Mother Oda", "physicker"),),
)


def fill(draft: Draft) -> None:
    draft.change_party(name="The Company of the Broken Gate", premise="adventurer")
    for person in (_FIGHTER, _MAGE, _CLERIC):
        add_character(draft, person)
