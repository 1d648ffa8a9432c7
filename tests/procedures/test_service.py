import pytest

from mlt_desk.procedures import available
from mlt_desk.rules import BadInput, Game, Refusal, new_party
from tests.harness import Company


@pytest.fixture
def company():
    company = Company().add("Kleitos", level=3, money="400", items="dagger", player="Ann")
    company.add("Timon", "Kleitos", 2).add("Bato", "Timon").add("Zopyra", "Kleitos")
    return company.mule("Mule", "Kleitos").add("Elissa", level=3)


def test_a_dismissed_follower_leaves_no_link_and_can_be_hired_again(company):
    company.do("stand-in", "Timon", for_="Kleitos")
    company.do("dismiss", "Timon")
    timon = company["Timon"]
    assert (timon.standing, timon.leader, timon.stands_in_for) == ("dismissed", None, None)
    assert company["Bato"].leader == "Kleitos"
    company.do("rehire", "Timon", leader="Elissa")
    assert company.followers("Elissa") == ["Timon"]


def test_removing_a_leader_leaves_no_link(company):
    company.do("strike-off", "Kleitos")
    assert [member.id for member in company.game.heads()] == ["Timon", "Zopyra", "Mule", "Elissa"]


def test_the_dead_stay_in_the_rolls_and_cannot_be_hired(company):
    company.do("dismiss", "Zopyra", as_="dead")
    with pytest.raises(Refusal):
        company.do("rehire", "Zopyra", leader="Elissa")
    assert company["Zopyra"].standing == "dead"


@pytest.mark.parametrize(
    ("heir", "retinue"),
    [("Timon", ["Bato", "Zopyra", "Mule"]), ("Bato", ["Timon", "Zopyra", "Mule"])],
)
def test_an_heir_takes_the_retinue_the_player_and_the_goods_in_one_step(company, heir, retinue):
    company.do("dismiss", "Kleitos", as_="dead", heir=heir, goods=heir)
    assert (company[heir].role, company[heir].player, company[heir].leader) == ("pc", "Ann", None)
    assert company.followers(heir) == retinue
    assert company.money(heir, "Kleitos") == ["400 dr", "0 dr"]
    assert company.gear(heir) == {"dagger": 1}


def test_a_leader_can_hand_on_the_retinue_and_stay(company):
    company.do("succeed", "Kleitos", heir="Elissa")
    assert company.followers("Elissa") == ["Timon", "Zopyra", "Mule"]
    assert company["Kleitos"].active


def test_arrears_can_be_settled_on_leaving_or_are_remembered(company):
    company.edit(lambda d: [d.change(name, arrears=4800) for name in ("Timon", "Zopyra")])
    company.do("dismiss", "Timon", pay="yes")
    company.do("dismiss", "Zopyra")
    assert company.owed("Timon", "Zopyra") == ["0 dr", "100 dr"]
    assert company.money("Kleitos") == ["300 dr"]


def test_a_promoted_henchman_keeps_level_and_followers_and_draws_no_wage(company):
    company.do("promote", "Timon", player="Ben")
    sheet = company.game.sheet("Timon")
    assert (company["Timon"].role, sheet.number("level")) == ("pc", 2)
    assert "wage" not in sheet.stats
    assert company.followers("Timon") == ["Bato"]
    with pytest.raises(Refusal):
        company.do("promote", "Mule")


def test_only_one_stands_in_for_a_pc(company):
    company.do("stand-in", "Timon")
    company.do("stand-in", "Zopyra")
    assert [company[name].stands_in_for for name in ("Timon", "Zopyra")] == [None, "Kleitos"]
    company.do("stand-down", "Zopyra")
    assert company["Zopyra"].stands_in_for is None


def test_no_one_can_follow_their_own_follower(company):
    with pytest.raises(Refusal):
        company.do("set-leader", "Timon", leader="Bato")
    with pytest.raises(BadInput, match="Did you mean “Elissa”"):
        company.do("set-leader", "Timon", leader="Elisa")


@pytest.mark.parametrize(
    ("who", "move", "order"),
    [
        (["Mule"], "up", ["Timon", "Mule", "Zopyra"]),
        (["Mule"], "first", ["Mule", "Timon", "Zopyra"]),
        (["Mule"], "down", ["Timon", "Zopyra", "Mule"]),
        (["Timon", "Zopyra"], "down", ["Mule", "Timon", "Zopyra"]),
    ],
)
def test_members_move_among_their_fellows(company, who, move, order):
    company.do("reorder", *who, move=move)
    assert company.followers("Kleitos") == order


def test_a_game_is_offered_only_what_makes_sense_for_it():
    offered = available(Game(new_party("tartary"))).keys()
    assert {"promote", "dismiss", "wait", "give-item"} <= offered
    assert not {"payday", "roll-initiative", "repack"} & offered
