"""The sample party."""

from mlt_desk.rules import Draft
from mlt_desk.rulesets.tartary.choices import Companion
from mlt_desk.rulesets.tartary.making.destitution import equip_best, roll_equipment

_CAST = (
    (
        "Tomris Iron-Tooth",
        "Left the clan over a horse, and means to go back with a better one.",
        {"class_id": "nomad", "minor": "Weather sense", "hobby": "Stealth"},
        {"scores": (2, 1, -1, 2, 0, -1), "hp_die": 5, "languages": ("Turkmen",), "xp": 3},
        (4, 8, 7, 4, 11, 5, 4),
    ),
    (
        "Otabek the Scorched",
        "Got a rocket halfway to work at Baikonur, and knows which half.",
        {"class_id": "grease_monkey", "specialist": True, "minor": "Demolition", "hobby": "Drive"},
        {"scores": (0, 2, 3, 0, -1, -1), "hp_die": 4, "languages": ("Kipchak",), "xp": 2},
        (5, 20, 9, 5, 15),
    ),
    (
        "Shirin of Merv",
        "Carries letters for three khans, and has read them all.",
        {"class_id": "merchant", "title": "Ambassador", "minor": "Shoot", "hobby": "Forgery"},
        {"scores": (-1, 1, 1, 2, 1, 3), "hp_die": 3, "languages": ("Persian",), "fame": 1},
        (6, 17, 16, 13, 2, 10, 4, 10, 2, 5),
    ),
    (
        "Ember of the Twin Suns",
        "Hears the radio even when it is switched off.",
        {"class_id": "prophet", "title": "Mystic", "minor": "Healer", "hobby": "Radiation sense"},
        {"scores": (0, -1, 1, 1, 3, 2), "hp_die": 2, "people": "carcosan", "colour": "Orange"},
        (3, 5, 4, 2, 12),
    ),
)


def fill(draft: Draft) -> None:
    draft.change_party(name="The Khiva Salvage Caravan")
    for name, background, trade, person, faces in _CAST:
        choices = Companion.model_validate({**trade, **person})
        member = draft.add("pc", choices=choices, name=name, background=background)
        draft.dice.supplied.extend(faces)
        roll_equipment(draft, member.id)
        equip_best(draft, member.id)
