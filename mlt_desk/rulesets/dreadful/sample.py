"""The sample party."""

from mlt_desk.rules import Draft
from mlt_desk.rulesets.dreadful.choices import DreadfulChoices
from mlt_desk.rulesets.dreadful.making.generator import complete, recruit

_LEVEL = 3
_CAST = (
    (
        "Captain Gideon Ravenscroft",
        "On half pay since the Sudan, where he saw something that the dispatches left out.",
        ("fighter", "professional", "upper_middle"),
        (14, 11, 10, 16, 15, 13),
    ),
    (
        "Nell Catchpole",
        "Has been inside more of Mayfair’s houses than anyone who was invited.",
        ("rogue", "burglar", "middle"),
        (10, 14, 9, 17, 13, 12),
    ),
    (
        "The Reverend Silas Thorne",
        "A curate in Wapping, whose bishop has asked him to stop writing.",
        ("mystic", "", "middle"),
        (12, 13, 17, 9, 15, 11),
    ),
    (
        "Isadora Vane",
        "Began as a fraud, and was as surprised as anyone when they answered.",
        ("medium", "", "upper_middle"),
        (8, 13, 15, 12, 11, 17),
    ),
)


def fill(draft: Draft) -> None:
    draft.change_party(name="The Cheyne Walk Society")
    draft.choose_for_party(level=_LEVEL)
    for name, background, (class_id, kind, social_class), scores in _CAST:
        choices = DreadfulChoices(
            scores=scores, class_id=class_id, kind=kind, level=_LEVEL, social_class=social_class
        )
        member = draft.add("pc", choices=choices, name=name, background=background)
        complete(draft, member.id)
        if social_class == "upper_middle":
            recruit(draft, member.id)
