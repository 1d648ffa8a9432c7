"""What follows a failed save, by the figures of chapters 5 and 8, and how foes mend."""

import pytest

from mlt_desk.errors import BadInput
from mlt_desk.rules import DAY, MINUTE
from tests.fights.test_acks_fights import fighting, take
from tests.harness import Company

TURN = 10 * MINUTE


def struck(foe, ability, *faces, ruleset="acks"):
    company = fighting(foe, ruleset)
    company.do("use-ability", company.game.others[0].id, ability=ability, targets="Odo")
    take(company, "saves", faces=faces)
    return company


def times_left(company, name="Odo"):
    return {each.kind: each.until - company.game.clock for each in company[name].conditions}


@pytest.mark.parametrize(("face", "alive"), [(1, False), (20, True)])
def test_save_or_die(face, alive):
    assert struck("giant scorpion", "Poison", face).sheet("Odo").alive is alive


@pytest.mark.parametrize("cured", [False, True])
def test_a_slow_poison_kills_when_its_time_is_up(cured):
    company = Company("acks").add("Odo")
    company.do("saves", "Odo", kills=True, lasts="1d4+2 turns", faces=[1, 2])
    assert times_left(company) == {"poisoned": 4 * TURN}
    company.do("wait", minutes=39)
    assert company.sheet().alive
    if cured:
        company.edit(lambda draft: draft.change("Odo", conditions=()))
    company.do("wait", minutes=1)
    assert company.sheet().alive is cured


def test_a_slow_poison_kills_a_foe_too():
    company = fighting("ogre")
    company.do("saves", "Ogre", kills=True, lasts="1 round", faces=[1])
    company.do("next-round")
    assert company.value("hp_now", "Ogre") == 0


def test_a_ghouls_touch_wears_off():
    company = struck("ghoul", "Paralysis", 1, 2, 3)
    assert times_left(company) == {"paralysed": 5 * TURN}
    company.do("end-fight")
    company.do("wait", minutes=50)
    assert company.game.can_act(company["Odo"])


def test_sleep_lasts_4d4_turns():
    company = Company("acks").add("Mab", kind="Mage", Spells="Sleep").add("Odo")
    company.do("cast", "Mab", spell="sleep", targets="Odo", faces=[1, 2, 3, 4])
    assert times_left(company) == {"asleep": 10 * TURN}


def test_a_time_that_cannot_be_read_is_refused():
    with pytest.raises(BadInput, match="not a time"):
        Company("acks").add("Odo").do("saves", "Odo", condition="asleep", lasts="a while")


def test_foes_who_got_away_heal_and_the_fallen_do_not():
    company = Company("acks").add("Odo")
    company.do("add-foes", foes="Grask 14 hp; Snag 5 hp; 3 ogres")
    for name, amount in (("Grask", 11), ("Snag", 5), ("Ogres", 19 + 7)):
        company.do("damage", name, amount=amount)
    company.do("wait", days=3)
    assert [company[name].damage for name in ("Grask", "Snag", "Ogres")] == [5, 5, 1]
    assert company["Ogres"].count == 2


@pytest.mark.parametrize("ruleset", ["acks", "mlt", "dreadful", "tartary"])
def test_an_npc_heals(ruleset):
    company = Company(ruleset)
    company.do("add-npc", name="Rival")
    company.edit(lambda draft: draft.change(company["Rival"].id, damage=1))
    company.do("wait", seconds=DAY * 2)
    assert company["Rival"].damage == 0


@pytest.mark.parametrize(
    ("spell", "condition"), [("cure_light_wounds", "paralysed"), ("neutralize_poison", "poisoned")]
)
def test_a_spell_frees_one_in_place_of_healing(spell, condition):
    company = Company("acks").add("Ada", kind="Cleric", level=9).add("Odo", HP=9)
    company.do("damage", "Odo", amount=3)
    company.do("saves", "Odo", condition=condition, lasts="2 turns", faces=[1])
    company.do("cast", "Ada", spell=spell, target="Odo")
    assert (company["Odo"].conditions, company["Odo"].damage) == ((), 3)
