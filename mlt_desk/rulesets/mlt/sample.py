"""The sample party: a mercenary company of the Hellenistic era."""

from mlt_desk.rules import Draft
from mlt_desk.rulesets.acks.sampling import (
    SampleAnimal,
    SampleCharacter,
    SampleHirelings,
    add_character,
)

_CAPTAIN = SampleCharacter(
    "Kleandros of Argos",
    "warlord",
    (16, 13, 10, 12, 13, 17),
    {
        "people": "dorian",
        "sex": "male",
        "age": 29,
        "languages": ("doric_greek", "koine_greek", "thracian"),
        "powers": {"persuasion": "diplomacy", "second_persuasion": "intimidation"},
        "class_proficiencies": ("fighting_style: weapon and shield", "weapon_focus: spears"),
        "general_proficiencies": ("military_strategy", "leadership", "manual_of_arms"),
    },
    "Held the left at Ipsos, for the side that lost. Is owed four months’ pay by a dead king.",
    "42 dr 3 ob",
    ("spear", "short_sword", "linen", "large_shield"),
    retinue=(
        SampleCharacter(
            "Bithys the Thracian",
            "fighter",
            (17, 8, 10, 13, 14, 9),
            {
                "people": "thracian",
                "sex": "male",
                "class_proficiencies": (
                    "fighting_style: two-handed weapon",
                    "berserkergang",
                    "weapon_focus: swords",
                ),
            },
            "Carries the standard, when he can be made to put down the rhomphaia.",
            "11 dr",
            ("two_handed_sword", "scale"),
            level=2,
        ),
        SampleCharacter(
            "Philon",
            "normal_man",
            (11, 10, 13, 12, 13, 9),
            {"people": "dorian", "sex": "male", "general_proficiencies": ("animal_husbandry",)},
            "The captain’s nephew, who was told that he would see Babylon.",
            "2 dr 4 ob",
            ("sling", "dagger", "small_shield"),
            level=0,
        ),
        SampleHirelings("The Rhodians", "slingers", 10),
        SampleAnimal("Sokrates", "mule", ("tent", "rope", "blanket", *["iron_rations"] * 6)),
    ),
)
_SCOUT = SampleCharacter(
    "Amage",
    "explorer",
    (13, 10, 14, 18, 13, 9),
    {
        "people": "scythian",
        "sex": "female",
        "class_proficiencies": ("precise_shooting", "fighting_style: missile"),
        "general_proficiencies": ("riding: horses", "tracking"),
    },
    "Rides a day ahead of the column, and thinks little of towns or of those who build them.",
    "25 dr",
    ("composite_bow", "arrows", "quilted", "buckler"),
    retinue=(
        SampleCharacter(
            "Brennos",
            "assassin",
            (14, 9, 11, 16, 12, 8),
            {"people": "kelt", "sex": "male", "class_proficiencies": ("climbing",)},
            "Came to steal her horse, and stayed.",
            "6 dr 2 ob",
            ("short_sword", "javelin", "leather"),
            level=1,
        ),
        SampleAnimal("North Wind", "medium_riding_horse"),
    ),
)
_ENVOY = SampleCharacter(
    "Hanno of Tyre",
    "diplomat",
    (9, 16, 12, 13, 11, 16),
    {
        "people": "phoenician",
        "sex": "male",
        "languages": ("phoenician", "koine_greek", "aramaic", "persian", "egyptian"),
        "class_proficiencies": ("bribery", "bargaining"),
        "general_proficiencies": ("profession: lawyer", "seafaring", "lip_reading", "gambling"),
    },
    "Writes the company’s contracts, and is the only one who has read them.",
    "120 dr",
    retinue=(
        SampleCharacter(
            "Agnodike of Kos",
            "expert",
            (9, 16, 14, 13, 11, 10),
            {
                "people": "dorian",
                "sex": "female",
                "powers": {"speciality": "healing", "no_shields": "yes"},
            },
            "Signed on for the practice.",
            "18 dr",
            ("staff", "sling", "quilted"),
            level=2,
        ),
        SampleHirelings("Petosiris", "reciter"),
    ),
)


def fill(draft: Draft) -> None:
    draft.change_party(name="The Spears of Tainaron")
    draft.choose_for_party(kind="mercenary_company")
    for person in (_CAPTAIN, _SCOUT, _ENVOY):
        add_character(draft, person)
