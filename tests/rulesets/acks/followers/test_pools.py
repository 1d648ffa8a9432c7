"""A town's pool is rolled once a month. The book's example has 22 heavy infantry: 11, 5 and 6."""

from mlt_desk.rules import players_copy
from tests.rulesets.acks.followers.employer import LEADER, Employer

TWENTY_TWO = [8, 8, 6]


def search(company, who=LEADER, **inputs):
    """How many new candidates turn up."""
    company.do("market", who, **{"market": "III", "seeking": "Heavy infantry", **inputs})
    return sum(company[member_id].count for member_id in company.outcome.added)


def test_further_searches_find_only_the_rest():
    company = Employer("acks")
    assert search(company, faces=TWENTY_TWO) == 11
    assert [search(company) for _ in range(3)] == [5, 6, 0]
    assert "finds no more.\nNo others will come to this town for 30 days" in company.told


def test_two_leaders_share_one_towns_pool():
    company = Employer("acks").add("Ulf", money="100 gp")
    assert search(company, faces=TWENTY_TWO, weeks=2) == 16
    assert search(company, "Ulf", weeks=3) == 6


def test_the_next_month_or_the_next_town_has_a_pool_of_its_own():
    company = Employer("acks")
    search(company, faces=TWENTY_TWO, weeks=3)
    company.do("wait", days=29)
    assert search(company) == 0
    company.do("wait", days=1)
    assert search(company, faces=[1, 1, 2]) == 2
    assert search(company, faces=[2, 2, 2], new_town=True) == 3


def test_a_search_elsewhere_does_not_refill_a_town():
    company = Employer("acks")
    search(company, faces=TWENTY_TWO, weeks=3)
    search(company, market="I")
    assert search(company) == 0


def test_a_new_town_forgets_every_leaders_slanders():
    company = Employer("acks").add("Ulf", money="500 gp")
    search(company, "Ulf", faces=TWENTY_TWO)
    company.do("offer", company.outcome.added[0], faces=[1, 1])
    assert company["Ulf"].choices.hireling.slanders == 1
    search(company, new_town=True)
    search(company, "Ulf")
    assert company["Ulf"].choices.hireling.slanders == 0


def test_a_sage_who_is_not_in_town_is_not_rolled_for_again():
    company = Employer("acks")
    assert search(company, seeking="Sage", faces=[98]) == 0
    assert search(company, seeking="Sage", faces=[1]) == 0
    assert [roll.label for roll in company.outcome.rolls] == ["Fee for week 1"]


def test_henchmen_who_were_found_but_not_met_can_be_met_later():
    company = Employer("acks")
    seeking = {"seeking": "level_0", "meet": 4, "weeks": 3}
    assert search(company, faces=[1, 1, 2, 2], **seeking) == 4
    assert [search(company, **seeking) for _ in range(2)] == [2, 0]


def test_a_towns_stock_is_rolled_once_a_month_too():
    company = Employer("acks")
    boat = {"market": "III", "goods": "River boat"}
    assert "1 for sale" in company.do("stock", faces=[25], **boat)
    assert "1 for sale" in company.do("stock", **boat)
    assert company.outcome.rolls == ()
    assert "none for sale" in company.do("stock", faces=[26], new_town=True, **boat)


def test_players_cannot_tell_how_many_are_still_to_be_found():
    company = Employer("acks")
    start = company.game

    def after(faces):
        company.game = start
        search(company, faces=faces)
        return players_copy(company.game.party, [LEADER])

    assert after([8, 8, 6, 1]) == after([8, 8, 5, 1])


def test_a_search_derives_no_bystanders_sheet_again():
    company = Employer("acks").add("Ulf")
    sheet = company.sheet("Ulf")
    search(company)
    assert company.sheet("Ulf") is sheet
