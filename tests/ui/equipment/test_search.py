from mlt_desk.rules import Ware
from mlt_desk_ui.equipment.catalogue import matching


def test_a_description_is_searched_by_the_starts_of_its_words():
    wares = [
        Ware("hut", "Hut", "Property"),
        Ware("hook", "Grappling hook", summary="Anchors ropes."),
        Ware("rope", "Rope"),
    ]
    assert [ware.id for ware in matching(wares, "rope")] == ["rope", "hook"]
