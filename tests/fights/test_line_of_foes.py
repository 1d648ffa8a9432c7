from random import Random

import pytest

from mlt_desk.reading.foes import read_foes
from mlt_desk.rules import BadInput, Game, new_party
from tests.harness import Company


def read(text, ruleset="mlt"):
    return read_foes(text, Game(new_party(ruleset)).ruleset.combat)


def brief(entry):
    figures = {figure.key: value for figure, value in entry.figures}
    figures |= {"damage": entry.damage} if entry.damage else {}
    return entry.number, entry.name, entry.kind and entry.kind.id, figures


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("12 peltasts", ("12", "Peltasts", "light_infantry", {})),
        ("12 peltasts 4 hp", ("12", "Peltasts", "light_infantry", {"hp": "4"})),
        ("a dozen Peltasts (4 hp each)", ("12", "Peltasts", "light_infantry", {"hp": "4"})),
        ("peltasts x12", ("12", "Peltasts", "light_infantry", {})),
        ("2 war dogs", ("2", "War dogs", "war_dog", {})),
        ("3 wolf", ("3", "Wolves", "wolf", {})),
        ("2d4+1 brigands 1d8 hp", ("2d4+1", "Brigands", "brigand", {"hp": "1d8"})),
        ("Seuthes 14 hp AC 5", ("1", "Seuthes", None, {"hp": "14", "ac": "5"})),
        ("Seuthes, AC: 5, hp 14", ("1", "Seuthes", None, {"hp": "14", "ac": "5"})),
        ("Seuthes AC 5/7", ("1", "Seuthes", None, {"ac": "5", "ac_missile": "7"})),
        ("Seuthes 3 HD 1d8+1", ("1", "Seuthes", None, {"hit_dice": "3", "damage": "1d8+1"})),
        ("Seuthes (chieftain) 20 hp", ("1", "Seuthes", "chieftain", {"hp": "20"})),
        ("Their chief 14 hp +1", ("1", "Their chief", None, {"hp": "14", "initiative": "+1"})),
        ("Rex +2 hp 3", ("1", "Rex", None, {"hp": "3", "initiative": "+2"})),
        ("Wolf 2, morale −1", ("1", "Wolf 2", "wolf", {"morale": "-1"})),
    ],
)
def test_a_foe_is_read_as_people_type_it(typed, expected):
    (entry,) = read(typed)
    assert (entry.fault, brief(entry)) == ("", expected)


@pytest.mark.parametrize("between", ["; ", "\n", ", ", " and "])
def test_several_foes_are_told_apart(between):
    entries = read(between.join(["12 peltasts", "2 war dogs", "Seuthes 14 hp AC 5"]))
    assert [entry.name for entry in entries] == ["Peltasts", "War dogs", "Seuthes"]


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("Seuthes 14 hp AX 5", "AX 5"),
        ("Seuthes 14hq", "14hq"),
        ("Seuthes 14", "14"),
        ("Seuthes hp", "“hp” has no figure"),
        ("Seuthes 0 hp", "from 1 to"),
        ("Seuthes 4 hp 5 hp", "twice"),
        ("0 peltasts", "from 1 to 10,000"),
        ("99999999999 peltasts", ""),
        ("14 hp", "hp"),
        ("x" * 5000, "too long"),
        ("a;" * 500, "at most 200"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_read_is_pointed_out_and_nothing_is_added(typed, named):
    (entry,) = read(typed)
    assert entry.fault
    assert named in entry.fault
    with pytest.raises(BadInput):
        Company().do("add-foes", foes=f"2 war dogs; {typed}")


def test_a_slip_is_a_foe_as_typed_with_a_guess_beside_it():
    (entry,) = read("3 gobblins", "acks")
    assert (entry.kind, entry.fault) == (None, "")
    assert "did you mean goblins?" in entry.text


def test_only_a_proper_name_is_a_name_of_ones_own():
    entries = read("Seuthes; Their chief; a cultist; 3 Cultists; Wolf; Grip the war dog")
    assert [entry.name for entry in entries if entry.has_own_name] == ["Seuthes", "Grip"]


def test_any_text_is_read_or_pointed_out():
    random, combat = Random(1), Game(new_party("mlt")).ruleset.combat
    words = ["12", "2d4", "hp", "AC", "wolf", "the", "and", "1d0", "HD", "damage", "+1", "Zoë"]
    words += "/+-(),;xİ٣0\0"
    for _ in range(1500):
        text = random.choice(["", " "]).join(random.choices(words, k=random.randint(1, 6)))
        for entry in read_foes(text, combat):
            assert entry.fault or (entry.name and entry.text), text
