from datetime import date, timedelta

import pytest

from mlt_desk.rules import DAY, BadInput
from tests.harness import Company


@pytest.mark.parametrize(
    ("ruleset", "options", "first", "later"),
    [
        ("mlt", {}, "1 Dios, 300 BC", "11 Apellaios, 299 BC"),
        ("mlt", {"juncture": "greco_persian"}, "1 Hekatombaion, 480 BC", "11 Metageitnion, 479 BC"),
        ("acks", {}, "Day 1 of month 1, year 1", "Day 11 of month 2, year 2"),
        ("dreadful", {}, "Wednesday 1 January 1890", "Thursday 5 February 1891"),
        ("tartary", {}, "Day 1", "Day 401"),
    ],
)
def test_each_game_has_its_calendar(ruleset, options, first, later):
    company = Company(ruleset, **options)
    assert company.game.date == first
    assert company.do("wait", days=400).endswith(f"It is now {later}.")
    calendar = company.game.ruleset.timekeeping.calendar
    for day in range(0, 200_000, 997):
        assert calendar.day_of(calendar.text(day), 0) == day


def test_the_real_calendar_agrees_with_pythons():
    calendar = Company("dreadful").game.ruleset.timekeeping.calendar
    for day in (*range(-60_000, 60_000, 313), *range(3700, 3720)):  # 1900 is no leap year.
        real = date(1890, 1, 1) + timedelta(day)
        assert calendar.text(day) == f"{real:%A} {real.day} {real:%B %Y}"


@pytest.mark.parametrize(
    "typed",
    ["3 March 1890", "march 3rd, 1890", "Monday 3 March", "3 Mar", "3/3/1890", "1890-03-03"],
)
def test_a_date_is_read_as_people_type_it(typed):
    company = Company("dreadful")
    company.do("options", date=typed)
    assert (company.game.date, company.game.clock) == ("Monday 3 March 1890", 0)


@pytest.mark.parametrize(
    ("ruleset", "typed", "cause"),
    [
        ("dreadful", "30 February 1890", "February 1890 has 28 days"),
        ("dreadful", "29 February 1900", "February 1900 has 28 days"),
        ("dreadful", "Friday 3 March 1890", "that day is a Monday"),
        ("dreadful", "3 Marhc 1890", "Did you mean “March”"),
        ("dreadful", "3/13/1890", "a year has 12 months"),
        ("dreadful", "-3 March 1890", "negative"),
        ("dreadful", "3 March 0", "years run from 1"),
        ("dreadful", "", "write it like “Wednesday 1 January 1890”"),
        ("mlt", "31 Dios", "Dios has 30 days"),
        ("mlt", "3 March 1890", "no month “March”"),
        ("acks", "day 1 of month 13, year 1", "a year has 12 months"),
        ("tartary", "Day 0", "write it like “Day 1”"),
    ],
)
def test_an_impossible_date_is_refused_with_its_cause(ruleset, typed, cause):
    with pytest.raises(BadInput, match=cause):
        Company(ruleset).do("options", date=typed)


def test_there_is_no_year_between_bc_and_ad():
    company = Company()
    company.do("set-date", date="30 Hyperberetaios 1 BC")
    company.do("wait", days=1)
    assert company.game.date == "1 Dios, AD 1"


def test_setting_the_date_passes_no_time_and_moves_no_payday():
    company = Company().add("Kleon", items="iron_rations")
    company.do("wait", days=2)
    company.do("options", date="12 Artemisios 281", juncture="hellenistic")
    assert (company.game.date, company.game.clock) == ("12 Artemisios, 281 BC", 2 * DAY)
    assert company.game.ruleset.timekeeping.date_text(0) == "10 Artemisios, 281 BC"
    assert company.left("iron_rations") == 5


def test_a_house_rule_replaces_the_calendar():
    company = Company("tartary")
    rule = {"months": ["Thaw", "High Sun", "Frost"], "month_days": [40, 20], "first_year": 88}
    company.house_rule("calendar", days={**rule, "weekdays": ["Market", "Fast"]})
    company.do("set-date", date="20 high sun 88")
    company.do("wait", days=41)
    assert company.game.date == "Market 1 Thaw 89"


def test_seconds_are_written_only_when_asked_for():
    timekeeping = Company().game.ruleset.timekeeping
    assert timekeeping.clock_text(60 * DAY + 20) == "1 Audnaios, 300 BC"
    assert timekeeping.clock_text(3700) == "1 Dios, 300 BC, 01:01"
    assert timekeeping.clock_text(20, exact=True) == "1 Dios, 300 BC, 00:00:20"
