import pytest

from mlt_desk.procedures import available
from mlt_desk.procedures.due import due_list
from mlt_desk.rules import DAY, BadInput, Refusal
from tests.harness import Company


def walker(ruleset="mlt", **options):
    """Unburdened, so 24 miles a day, with four weeks' food."""
    return Company(ruleset, **options).add("Kleon", level=3, money="500", items="iron_rations*4")


@pytest.mark.parametrize("ruleset", ["mlt", "acks"])
@pytest.mark.parametrize(
    ("inputs", "days"),
    [
        ({"miles": 150, "terrain": "hills"}, 11),
        ({"miles": 24}, 1),
        ({"miles": 25}, 2),
        ({"miles": 144}, 6),
        ({"miles": 145}, 8),
        ({"miles": 312}, 15),
        ({"miles": 72, "terrain": "road"}, 2),
        *(({"miles": 48, "terrain": each}, 3) for each in ("forest", "desert")),
        *(({"miles": 48, "terrain": each}, 4) for each in ("mountains", "swamp", "jungle")),
        ({"miles": 18, "terrain": "road", "miles2": 6, "terrain2": "swamp"}, 1),
        ({"miles": 18, "terrain": "road", "miles2": 7, "terrain2": "swamp"}, 2),
        ({"miles": 36, "forced": "yes"}, 2),
        ({"miles": 108, "forced": "yes"}, 6),
        ({"miles": 156, "forced": "last"}, 7),
        ({"miles": 48, "forced": "last"}, 2),
    ],
)
def test_a_march_takes_the_books_days(ruleset, inputs, days):
    company = walker(ruleset)
    company.do("wait", where="town")
    company.do("march", **inputs)
    assert (company.game.clock, company.game.where) == (days * DAY, "field")
    assert company.left("iron_rations") == 28 - days


def test_the_outlook_has_the_days_the_pace_the_food_and_the_payday():
    company = walker(hunger_harms=True).add("Bato", "Kleon")
    company.load("Bato", 6)
    company.do("wait", days=25, where="town")
    call = company.prepared("march", miles=180, terrain="hills").call
    tiles, lines, warnings, actions, _ = call.outlook(company.game)
    # 12 miles a day is 15 days, with rests after the 6th and the 12th.
    assert [tile.value for tile in tiles] == ["17 days", "13 Apellaios, 300 BC", "28 / 34"]
    assert lines == (
        "15 days’ walking and 2 of rest.",
        "The pace is set by Bato: 18 miles a day in clear country.",
        "Payday falls on the way: 125 dr on 1 Apellaios, 300 BC.",
    )
    assert warnings[0] == "The food lasts only 14 of the 17 days."
    assert [(a.procedure, a.inputs) for a in actions] == [
        ("provision", {"days": 17}),
        ("repack", {}),
    ]


def test_stopping_for_an_encounter_and_going_on_takes_as_long():
    company = walker()
    company.do("march", miles=150, terrain="hills", to="Sardis", town="yes", stop=4)
    assert [each.text for each in due_list(company.game) if each.key == "march"] == [
        "The march to Sardis has 86 miles (hills) to go."
    ]
    company.do("wait", minutes=10)
    assert "reaches Sardis" in company.do("march-on")
    assert (company.game.clock // DAY, company.game.where) == (11, "town")
    with pytest.raises(Refusal, match="No march has stopped"):
        company.do("march-on")


def test_a_days_halt_is_the_weeks_rest():
    company = walker()
    company.do("march", miles=150, terrain="hills", stop=4)
    company.do("wait", days=1)
    company.do("march-on")
    assert company.game.clock == (4 + 1 + 6) * DAY


def test_only_the_days_of_rest_heal():
    company = walker()
    company.do("damage", amount=5)
    company.do("march", miles=150, terrain="hills")
    assert company["Kleon"].damage == 4


def test_foraging_feeds_1d6_on_18_and_hunting_2d6_on_14():
    company = walker()
    assert "yields 4 rations" in company.do("march", miles=48, forage="yes", faces=(17, 18, 4))
    assert company.left("iron_rations") + company.left("standard_rations") == 28 - 2 + 4
    assert "yields 11 rations" in company.do("hunt", days=2, faces=(14, 5, 6, 13))
    assert company.left("iron_rations") + company.left("standard_rations") == 30 - 2 + 11


def test_a_day_of_hunting_lengthens_a_march_and_survival_gives_4():
    company = Company().add("Kleon", level=3, Proficiencies="Survival")
    company.do("march", miles=48, hunt=1, faces=(10, 1, 2))
    assert (company.game.clock, company.left("standard_rations")) == (3 * DAY, 3)


def test_each_man_of_a_unit_forages():
    company = walker().add("Slingers", "Kleon", role="hireling", kind="Slingers", count=3)
    assert "yields 7" in company.do("march", miles=6, forage="yes", faces=(1, 20, 3, 19, 6, 1))


def test_wages_can_be_paid_on_the_way():
    company = walker().add("Bato", "Kleon")
    company.do("wait", days=29)
    company.do("march", miles=48, pay="yes")
    assert company.money("Kleon") == ["375 dr"]


@pytest.mark.parametrize(
    ("inputs", "cause"),
    [
        ({"miles": -5}, "negative"),
        ({}, "Say how many miles"),
        ({"miles": 5, "terrain": "hils"}, "Did you mean"),
        ({"miles": 10_000, "terrain": "swamp"}, "at most 730 days"),
    ],
)
def test_a_senseless_march_is_refused(inputs, cause):
    with pytest.raises(BadInput, match=cause):
        walker().do("march", **inputs)


def test_a_column_that_cannot_move_is_refused_with_the_cause():
    company = walker().mule("Mule", "Kleon").add("Bato", "Kleon")
    company.load("Mule", 41)
    company.do("damage", "Bato", amount=9)
    with pytest.raises(Refusal, match="Mule has 41 stone to carry, and can take 40; Bato is down"):
        company.do("march", miles=10)
    with pytest.raises(Refusal, match="no one in the column"):
        Company().do("march", miles=10)


def test_a_march_halts_when_hunger_fells_someone():
    company = Company(hunger_harms=True).add("Kleon")
    assert "Kleon is down" in company.do("march", miles=1000)
    # Two days without harm, and then his 8 hit points.
    assert company.game.clock == 10 * DAY
    assert company.game.journey.legs[0].miles == 1000 - 9 * 24


@pytest.mark.parametrize("ruleset", ["tartary", "dreadful"])
def test_the_smaller_games_have_no_road_or_town(ruleset):
    company = Company(ruleset)
    assert not {"march", "march-on", "hunt"} & available(company.game).keys()
    assert "where" not in company.prepared("wait").call.values
