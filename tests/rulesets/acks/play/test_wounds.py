"""Damage, the mortal wounds table, lasting wounds and healers."""

import pytest

from mlt_desk.rules import DAY, Listing, Refusal, cell_text
from tests.harness import Company
from tests.rulesets.acks.play.chances import needs


def fallen(ruleset="acks", below=1, **cells):
    """A fighter of 36 hit points, down by `below` more than that."""
    company = Company(ruleset).add("Odo", level=5, HP=36, **cells)
    company.do("damage", "Odo", amount=36 + below)
    return company


def roll(company, total, die, *more):
    """Bring the d20 to a total: a face of 10, and +2 for prompt help."""
    return company.do("mortal-wounds", "Odo", faces=[10, die, *more], modifier=total - 12)


def wounded(*kinds, **cells):
    company = Company("acks").add("Odo", level=5, **cells)
    for kind in kinds:
        company.do("add-wound", "Odo", wound=kind)
    return company


def test_the_books_example_of_dragon_breath():
    company = fallen(below=12, CON=18).add("Una", kind="Cleric", level=6)
    assert (company.value("hp_now", "Odo"), company.sheet("Odo").status) == (-12, "Down")
    text = company.do("cast", "Una", faces=[13, 3], spell="cure_serious_wounds", target="Odo")
    assert "in shock" in text
    assert "= 20" in text
    assert (company.value("hp_now", "Odo"), company["Odo"].choices.play.wounds) == (
        1,
        ("notable_scar",),
    )
    company.do("cast", "Una", faces=[4], spell="cure_light_wounds", target="Odo")
    assert company.value("hp_now", "Odo") == 1
    assert [each.until for each in company["Odo"].conditions] == [DAY]


def test_nonlethal_damage_softens_the_fall():
    company = Company("acks").add("Odo", level=5, HP=26)
    for amount, nonlethal in ((8, False), (6, True), (9, True), (7, False), (1, True)):
        company.do("damage", "Odo", amount=amount, nonlethal=nonlethal)
    assert "knocked out (9, −3 straight after the fight, +15 nonlethal damage = 21)" in company.do(
        "mortal-wounds", "Odo", faces=[9, 6], when="fight"
    )
    assert company["Odo"].choices.play.nonlethal == 0


# The book's rows, with its columns in its order: a d6 of 6 down to 1.
ROWS = [
    ((-20, -6), "Dead", 0, "dreadful|broken body|ruined body|hard to name|Scattered|No remains"),
    ((-5, 0), "Dead", 0, "whole body|dreadful|broken body|ruined body|hard to name|Scattered"),
    ((1, 5), "Dying", 30, "mouth|Blind|legs lost|arms lost|Broken back|Broken neck"),
    ((6, 10), "Dying", 14, "Ear lost|Eye lost|Leg lost|Arm lost|legs lame|Addled"),
    ((11, 15), "Dying", 7, "th lost|Weak eye|knee|Hand lost|Lame leg|lungs"),
    ((16, 20), "Bed rest", 7, "friends|Minor scar|Bad back|Notable scar|Groin|Gruesome"),
    ((21, 25), "Bed rest", 1, "beyond|friends|Minor scar|Finger|Notable scar|Stiff"),
    ((26, 40), "", 0, "No mark|beyond|friends|Minor scar|Toe|aches"),
]


@pytest.mark.parametrize(("totals", "status", "days", "wounds"), ROWS)
def test_every_cell_of_the_table(totals, status, days, wounds):
    company = fallen()
    down = company.game
    for die, wound in zip(range(6, 0, -1), wounds.split("|"), strict=True):
        company.game = down
        assert wound in roll(company, totals[die % 2], die)
        assert (company.sheet("Odo").status, company.sheet("Odo").alive) == (
            status,
            status != "Dead",
        )
        if status == "Dying":
            company.do("heal", "Odo", amount=1 - company.value("hp_now", "Odo"))
        if status != "Dead":
            assert company.value("hp_now", "Odo") == 1
        rest = [each.until for each in company["Odo"].conditions]
        assert rest == ([days * DAY] if days else [])


@pytest.mark.parametrize(("below", "bonus"), [(0, 5), (8, 0), (9, -2), (17, -2), (18, -5)])
def test_how_far_below_zero(below, bonus):
    # Waking takes 16; prompt help and a healer give +4.
    assert needs(fallen(below=below), "mortal-wounds", "Odo", healer=True) == 12 - bonus


@pytest.mark.parametrize(
    ("when", "bonus"), [("round", 2), ("fight", -3), ("hour", -5), ("day", -8), ("later", -10)]
)
def test_how_late_help_comes(when, bonus):
    assert needs(fallen(), "mortal-wounds", "Odo", when=when, modifier=6) == 10 - bonus


def test_the_clock_suggests_the_timing():
    company = fallen()
    company.do("wait", minutes=30)
    assert company.prepared("mortal-wounds", "Odo").call.values["when"] == "hour"


def test_one_left_for_a_day_rolls_at_minus_10():
    company = fallen()
    assert "= 0" in company.do("wait", faces=[10, 6], days=1)
    assert company.sheet("Odo").status == "Dead"
    assert company["Odo"].active
    company.do("revive", "Odo")
    assert (company.sheet("Odo").alive, company.value("hp_now", "Odo")) == (True, 1)


@pytest.mark.parametrize(("total", "lives", "dies"), [(3, 10, 10), (8, 540, 60), (13, 82800, 3600)])
def test_the_dying_die_on_time(total, lives, dies):
    company = fallen(below=4)
    roll(company, total, 5)
    company.do("heal", "Odo", amount=4)
    company.do("wait", seconds=lives)
    assert company.sheet("Odo").status == "Dying"
    company.do("wait", seconds=dies)
    assert company.sheet("Odo").status == "Dead"


def test_to_be_nearly_killed_is_a_calamity():
    company = Company("acks").add("Ulf", level=6).add("Odo", level=5, HP=36, leader="Ulf")
    company.do("damage", "Odo", amount=37)
    roll(company, 13, 5)
    company.do("heal", "Odo", amount=2)
    assert [event.amount for event in company["Odo"].morale_history] == [-1]


@pytest.mark.parametrize(
    ("kind", "changes"),
    [
        ("blinded", {"attack_melee": 4, "attack_missile": 4, "surprise": -2, "speed": -90}),
        ("legs_lost", {"ac": -6, "speed": -60, "dex": 0, "initiative": 0}),
        ("neck_broken", {"dex": -15, "speed": -120}),
        ("ear", {"hear_noise": 1, "surprise": -1}),
        ("eye_lost", {"attack_missile": 2, "attack_melee": 0}),
        ("leg_lost", {"ac": -3, "speed": -30}),
        ("legs_lamed", {"ac": -4, "speed": -60}),
        ("addled", {"hear_noise": 2, "save_spells": 0}),
        ("heart_and_lungs", {"con": -5}),
        ("stiff", {"initiative": -1}),
        ("tongue", {"reaction": -4}),
    ],
)
def test_a_lasting_wound_changes_the_numbers(kind, changes):
    whole, hurt = wounded(DEX=18, CON=15), wounded(kind, DEX=18, CON=15)
    assert {key: hurt.value(key, "Odo") - whole.value(key, "Odo") for key in changes} == changes
    hurt.do("mend-wound", "Odo", wound=kind)
    assert all(hurt.value(key, "Odo") == whole.value(key, "Odo") for key in changes)


def test_wounds_that_bear_on_loads_shots_threats_and_shields():
    assert wounded("knee").sheet("Odo").carrying.bands[-1].limit == 14
    archer = wounded("eye_damaged", items="shortbow")
    assert [needs(archer, "attack", "Odo", range=band) for band in ("short", "medium")] == [7, 11]
    scarred = wounded("gruesome_scar")
    assert "unfriendly" in scarred.do("reaction", "Odo", faces=[3, 4])
    assert "indifferent" in scarred.do("reaction", "Odo", faces=[3, 4], manner="threats")
    one_armed = wounded("arm_lost", items="shield")
    assert any("arm lost" in problem.text for problem in one_armed.sheet("Odo").problems)


def test_one_hand_cannot_swing_a_two_handed_weapon():
    company = wounded("hand_lost", items="two_handed_sword")
    assert any("hand lost" in problem.text for problem in company.sheet("Odo").problems)


def test_small_wounds_add_up_and_are_printed():
    assert wounded(*["minor_scar"] * 9)["Odo"].choices.play.wounds == ("gruesome_scar",)
    company = fallen()
    roll(company, 22, 3, 2)
    page = company.game.page(company["Odo"].id)
    lines = [line for block in page.blocks() if isinstance(block, Listing) for line in block.lines]
    assert "Fingers lost (2)" in [cell_text(line.cells[0]) for line in lines]
    company.do("add-wound", "Odo", faces=[1], wound="finger")
    assert company["Odo"].choices.play.wounds == ("hand_lost",)


def test_a_wound_outlasts_its_rule():
    company = wounded("stiff")
    company.house_rule("lasting_wounds", remove=("stiff",))
    assert any("stiff" in problem.text for problem in company.sheet("Odo").problems)
    assert company["Odo"].choices.play.wounds == ("stiff",)


def test_a_broken_neck_calls_for_a_monthly_save():
    company = wounded("neck_broken")
    company.do("wait", faces=[11], days=30)
    assert company.sheet("Odo").alive
    company.do("wait", faces=[10], days=30)
    assert not company.sheet("Odo").alive


def test_a_unit_loses_men():
    company = (
        Company("mlt")
        .add("Ion")
        .add("Slings", kind="Slingers", leader="Ion", role="hireling", count=5)
    )
    company.do("damage", "Slings", amount=9)
    assert (company["Slings"].count, company["Slings"].damage) == (3, 1)
    company.do("damage", "Slings", amount=50)
    assert (company.sheet("Slings").status, company.sheet("Slings").alive) == ("Wiped out", False)


def test_a_physicker_and_comfrey_each_work_once_a_day():
    company = Company("mlt").add("Odo", level=5, items="comfrey comfrey")
    company.add("Doc", kind="Expert", Proficiencies="Healing 2", Choices="Speciality: Engineering")
    company.do("damage", "Odo", amount=20)
    assert needs(company, "treat", "Odo", remedy="wounds") == 18
    company.do("treat", "Odo", faces=[18, 4], remedy="wounds")
    company.do("treat", "Odo", faces=[2], remedy="comfrey")
    assert (company["Odo"].damage, company.left("comfrey", "Odo")) == (13, 1)
    for remedy in ("poison", "comfrey"):
        with pytest.raises(Refusal, match="today"):
            company.do("treat", "Odo", remedy=remedy)
    company.do("wait", days=1)
    assert "fails to cure" in company.do("treat", "Odo", faces=[17], remedy="wounds")


def test_comfrey_is_offered_only_while_someone_has_some():
    company = Company("mlt").add("Odo", level=5, items="comfrey")
    company.add("Doc", kind="Expert", Proficiencies="Healing 2", Choices="Speciality: Engineering")
    company.do("damage", "Odo", amount=20)

    def remedies():
        return [option.id for option in company.prepared("treat", "Odo").fields[1].options]

    assert "comfrey" in remedies()
    company.do("treat", "Odo", faces=[2], remedy="comfrey")
    assert remedies() == ["wounds"]


@pytest.mark.parametrize("ruleset", ["acks", "mlt"])
@pytest.mark.parametrize(("name", "remedy"), [("Dying of poison", "poison"), ("Ill", "disease")])
def test_a_cure_is_offered_for_what_the_patient_has_and_ends_it(ruleset, name, remedy):
    company = Company(ruleset).add("Odo", level=5, items="comfrey")
    company.add("Doc", level=5, Proficiencies="Healing 2")
    with pytest.raises(Refusal, match="unhurt"):
        company.prepared("treat", "Odo")
    company.do("add-condition", "Odo", name=name)
    assert [each.id for each in company.prepared("treat", "Odo").fields[1].options] == [remedy]
    company.do("treat", "Odo", faces=[2])
    assert len(company["Odo"].conditions) == 1
    assert company.prepared("treat", "Odo").fields[1].options[0].barred
    company.do("wait", days=1)
    assert "” ends for Odo." in company.do("treat", "Odo", faces=[20])
    assert company["Odo"].conditions == ()


def test_a_mortal_wound_is_never_said_to_be_over():
    company = fallen()
    company.do("add-condition", "Odo", name="Prone", lasts=2, unit="round")
    assert "mortally wounded" in roll(company, 3, 6)
    assert "Odo dies unless healed this round." in company.do("wait", seconds=10)
    assert "Mortally wounded" in [each.name for each in company["Odo"].conditions]
    told = company.do("wait", seconds=10)
    assert ("Odo dies, unhealed." in told, "Prone" in told) == (True, False)


def test_a_chirurgeon_saves_a_dying_man():
    company = fallen("mlt", below=3, items="birthwort")
    with pytest.raises(Refusal, match="No one with Healing"):
        company.do("treat", "Odo")
    company.add("Doc", kind="Chirurgeon", leader="Odo", role="hireling")
    assert needs(company, "treat", "Odo", remedy="poison") == 12
    assert "critically wounded" in company.do("treat", "Odo", faces=[9, 5, 14, 2, 3])
    assert (company.value("hp_now", "Odo"), company.sheet("Odo").status) == (2, "Bed rest")


def test_laying_on_hands():
    company = Company("acks").add("Odo", level=5, HP=30)
    company.add("Una", kind="Cleric", level=3, Proficiencies="Laying on Hands")
    company.do("damage", "Odo", amount=20)
    company.do("treat", "Odo")
    assert company["Odo"].damage == 14
    with pytest.raises(Refusal, match="again today"):
        company.do("treat", "Odo")


def test_the_dead_break_no_rule_by_what_they_held():
    company = wounded("arms_lost", items="sword shield")
    assert len([each for each in company.problems() if "both arms lost" in each]) == 2
    company.do("damage", "Odo", amount=200)
    company.do("mortal-wounds", "Odo", faces=[1, 1])
    assert (company.sheet("Odo").alive, company.problems()) == (False, [])
