"""A torch burns for an hour, and a lantern for four on a flask of oil."""

import pytest

from mlt_desk.errors import Refusal
from tests.harness import Company


def lit(company):
    return [each.name for each in company[None].conditions]


@pytest.mark.parametrize("game", ["acks", "mlt"])
@pytest.mark.parametrize(
    ("items", "fuel", "left", "minutes"),
    [("torches", "torches", 5, 60), ("lantern oil*2", "oil", 1, 240)],
)
def test_a_light_burns_down(game, items, fuel, left, minutes):
    company = Company(game).add("Ulf", items=items)
    company.do("light")
    company.do("wait", minutes=minutes - 1)
    assert (len(lit(company)), company.left(fuel)) == (1, left)
    company.do("wait", minutes=1)
    assert (lit(company), company.left(fuel)) == ([], left)


def test_what_is_put_out_keeps_the_rest():
    company = Company("acks").add("Ulf", items="lantern oil")
    company.do("light")
    company.do("wait", hours=3)
    company.do("put-out")
    company.do("wait", hours=5)
    assert "60 minutes" in company.do("light")
    company.do("wait", hours=1)
    with pytest.raises(Refusal, match="no flask of oil"):
        company.do("light")


def test_one_kept_alight_burns_through_the_bundle():
    company = Company("acks").add("Ulf", items="torches")
    company.do("light", keep=True)
    company.do("wait", minutes=150)
    assert (lit(company), company.left("torches")) == (["Lit torch"], 3)
    company.do("wait", hours=9)
    assert (lit(company), company.gear()) == ([], {})
