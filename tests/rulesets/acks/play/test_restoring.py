"""Tampering with mortality, from the table of chapter 6."""

import pytest

from mlt_desk.errors import Refusal
from mlt_desk.procedures import procedure_named
from mlt_desk.rules import DAY, Dice, perform
from mlt_desk.rulesets.acks.health.raising import SIDE_EFFECTS, TAMPERING
from mlt_desk.rulesets.acks.play.healing.harm import kill
from tests.harness import Company


def slain(company=None, **more):
    company = company or Company("acks").add("Ulf", level=3, **more)
    company.edit(lambda draft: (draft.change("Ulf", damage=40), kill(draft, "Ulf")))
    return company


def restore(company, total, side, *more):
    """A caster of level 7 adds 3."""
    return company.do("restore-life", modifier=total - 13, faces=[10, side, *more])


def rest(company):
    return [(each.until - company.game.clock) // DAY for each in company[None].conditions]


def test_the_modifiers():
    company = Company("acks").add("Ulf", WIS=16)
    for wound in ("legs_lost", "ear", "neck_broken"):
        company.do("add-wound", wound=wound)
    slain(company).do("wait", days=3)
    odds = company.odds("restore-life", level=9, temple=False, outright=True)
    # +4 caster, +2 WIS, −3 days, −10 outright, −5 spine, −4 limbs, −1 ear, −2 temple
    assert odds.text.endswith("d20 −19")
    assert odds.chance * 20 == 1
    with pytest.raises(Refusal, match="over 2 days"):
        company.do("restore-life", level=7)


@pytest.mark.parametrize(
    ("total", "side", "more", "days"),
    [
        (1, 2, [], [30]),
        (10, 1, [5], [19]),
        (11, 6, [], [14]),
        (20, 6, [3], [11]),
        (21, 4, [], [7]),
        (26, 3, [], []),
    ],
)
def test_bed_rest(total, side, more, days):
    company = slain()
    restore(company, total, side, *more)
    assert (company.sheet().alive, rest(company)) == (True, days)
    assert company.value("hp_now") == (1 if days else company.value("hp"))


def test_every_cell_is_reached():
    company = slain()
    rules, procedure = company.game.ruleset.rules, procedure_named(company.game, "restore-life")
    for row in rules[TAMPERING].rows:
        for side, key in enumerate(row.side_effects, 1):
            dice, given = Dice(0, [10, side]), {"modifier": row.lowest - 13}
            outcome = perform(company.game, procedure, ["Ulf"], given, dice)
            assert outcome.lines[1].text.startswith(rules[SIDE_EFFECTS][key].name)
            assert outcome.party.members[0].choices.play.dead == (row.lowest < 1)


def test_side_effects_change_the_numbers_count_against_the_next_try_and_can_be_cleared():
    company = slain()
    restore(company, 1, 1, 3, 2)
    assert company.values("con wis") == [7, 8]
    assert slain(company).odds("restore-life").text.endswith("d20 +1")
    restore(company, 28, 6)
    assert company.values("str con wis") == [12, 10, 10]


def test_being_shaken_costs_experience_until_the_next_level():
    company = slain()
    restore(company, 26, 2)
    assert company.value("xp_bonus") == -10
    company.do("level-up", faces=[1])
    assert company.value("xp_bonus") == 0


def test_a_failure_makes_the_next_try_harder_or_rules_it_out():
    company = slain()
    restore(company, 0, 2)
    assert company.odds("restore-life").text.endswith("d20 −2")
    restore(company, 5, 1)
    with pytest.raises(Refusal, match="beyond the spell"):
        company.do("restore-life")


def test_it_mends_the_living():
    company = Company("acks").add("Ulf")
    company.do("add-wound", wound="ear")
    restore(company, 27, 3)
    assert company[None].choices.play.wounds == ()


def test_one_laid_to_rest_is_raised_and_follows_the_same_leader():
    company = Company("acks").add("Odo", level=5).add("Ulf", "Odo", level=3)
    slain(company).do("dismiss", "Ulf", as_="dead")
    company.do("restore-life", "Ulf", modifier=20, faces=[10, 6])
    assert company.game.is_alive(company["Ulf"])
    assert company.followers("Odo") == ["Ulf"]


def test_casting_the_spell_makes_the_roll_at_the_casters_level():
    company = slain().add("Ada", kind="Cleric", level=12)
    told = company.do("cast", "Ada", spell="restore_life_and_limb", faces=[20, 6])
    assert "+6 caster" in told
    assert company.sheet("Ulf").alive
