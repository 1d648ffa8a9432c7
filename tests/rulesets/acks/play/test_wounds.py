"""Damage, the mortal wounds table, lasting wounds and healers."""

import pytest

from mlt_desk.rules import DAY, Listing, Refusal, cell_text
from tests.rulesets.acks.play.table import Table


def fallen(ruleset="acks", below=1, **cells):
    """A fighter of 36 hit points, down by `below` more than that."""
    table = Table(ruleset).add("Odo", level=5, HP=36, **cells)
    table.do("damage", "Odo", amount=36 + below)
    return table


def roll(table, total, die, *more):
    """Bring the d20 to a total: a face of 10, and +2 for prompt help."""
    return table.do("mortal-wounds", "Odo", [10, die, *more], modifier=total - 12)


def wounded(*kinds, **cells):
    table = Table().add("Odo", level=5, **cells)
    for kind in kinds:
        table.do("add-wound", "Odo", wound=kind)
    return table


def test_the_books_example_of_dragon_breath():
    table = fallen(below=12, CON=18).add("Una", "Cleric", 6)
    assert (table.value("Odo", "hp_now"), table.sheet("Odo").status) == (-12, "Down")
    text = table.do("cast", "Una", [13, 3], spell="cure_serious_wounds", target="Odo")
    assert "in shock" in text
    assert "= 20" in text
    assert (table.value("Odo", "hp_now"), table.play("Odo").wounds) == (1, ("notable_scar",))
    table.do("cast", "Una", [4], spell="cure_light_wounds", target="Odo")
    assert table.value("Odo", "hp_now") == 1
    assert [each.until for each in table.member("Odo").conditions] == [DAY]


def test_nonlethal_damage_softens_the_fall():
    table = Table().add("Odo", level=5, HP=26)
    for amount, nonlethal in ((8, False), (6, True), (9, True), (7, False), (1, True)):
        table.do("damage", "Odo", amount=amount, nonlethal=nonlethal)
    assert "knocked out (9, −3 straight after the fight, +15 nonlethal damage = 21)" in table.do(
        "mortal-wounds", "Odo", [9, 6], when="fight"
    )
    assert table.play("Odo").nonlethal == 0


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
    table = fallen()
    down = table.game
    for die, wound in zip(range(6, 0, -1), wounds.split("|"), strict=True):
        table.game = down
        assert wound in roll(table, totals[die % 2], die)
        assert (table.sheet("Odo").status, table.sheet("Odo").alive) == (status, status != "Dead")
        if status == "Dying":
            table.do("heal", "Odo", amount=1 - table.value("Odo", "hp_now"))
        if status != "Dead":
            assert table.value("Odo", "hp_now") == 1
        rest = [each.until for each in table.member("Odo").conditions]
        assert rest == ([days * DAY] if days else [])


@pytest.mark.parametrize(("below", "bonus"), [(0, 5), (8, 0), (9, -2), (17, -2), (18, -5)])
def test_how_far_below_zero(below, bonus):
    # Waking takes 16; prompt help and a healer give +4.
    assert fallen(below=below).needs("mortal-wounds", "Odo", healer=True) == 12 - bonus


@pytest.mark.parametrize(
    ("when", "bonus"), [("round", 2), ("fight", -3), ("hour", -5), ("day", -8), ("later", -10)]
)
def test_how_late_help_comes(when, bonus):
    assert fallen().needs("mortal-wounds", "Odo", when=when, modifier=6) == 10 - bonus


def test_the_clock_suggests_the_timing():
    table = fallen()
    table.do("wait", minutes=30)
    assert table.prepared("mortal-wounds", "Odo").call("when") == "hour"


def test_one_left_for_a_day_rolls_at_minus_10():
    table = fallen()
    assert "= 0" in table.do("wait", faces=[10, 6], days=1)
    assert table.sheet("Odo").status == "Dead"
    assert table.member("Odo").active
    table.do("revive", "Odo")
    assert (table.sheet("Odo").alive, table.value("Odo", "hp_now")) == (True, 1)


@pytest.mark.parametrize(("total", "lives", "dies"), [(3, 10, 10), (8, 540, 60), (13, 82800, 3600)])
def test_the_dying_die_on_time(total, lives, dies):
    table = fallen(below=4)
    roll(table, total, 5)
    table.do("heal", "Odo", amount=4)
    table.do("wait", seconds=lives)
    assert table.sheet("Odo").status == "Dying"
    table.do("wait", seconds=dies)
    assert table.sheet("Odo").status == "Dead"


def test_to_be_nearly_killed_is_a_calamity():
    table = Table().add("Ulf", level=6).add("Odo", level=5, HP=36, leader="Ulf")
    table.do("damage", "Odo", amount=37)
    roll(table, 13, 5)
    table.do("heal", "Odo", amount=2)
    assert [event.amount for event in table.member("Odo").morale_history] == [-1]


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
    assert {key: hurt.value("Odo", key) - whole.value("Odo", key) for key in changes} == changes
    hurt.do("mend-wound", "Odo", wound=kind)
    assert all(hurt.value("Odo", key) == whole.value("Odo", key) for key in changes)


def test_wounds_that_bear_on_loads_shots_threats_and_shields():
    assert wounded("knee").sheet("Odo").carrying.bands[-1].limit == 14
    archer = wounded("eye_damaged", items="shortbow")
    assert [archer.needs("attack", "Odo", range=band) for band in ("short", "medium")] == [7, 11]
    scarred = wounded("gruesome_scar")
    assert "unfriendly" in scarred.do("reaction", "Odo", [3, 4])
    assert "indifferent" in scarred.do("reaction", "Odo", [3, 4], manner="threats")
    one_armed = wounded("arm_lost", items="shield")
    assert any("arm lost" in problem.text for problem in one_armed.sheet("Odo").problems)


def test_one_hand_cannot_swing_a_two_handed_weapon():
    table = wounded("hand_lost", items="two_handed_sword")
    assert any("hand lost" in problem.text for problem in table.sheet("Odo").problems)


def test_small_wounds_add_up_and_are_printed():
    assert wounded(*["minor_scar"] * 9).play("Odo").wounds == ("gruesome_scar",)
    table = fallen()
    roll(table, 22, 3, 2)
    page = table.game.page(table.member("Odo").id)
    lines = [line for block in page.blocks() if isinstance(block, Listing) for line in block.lines]
    assert "Fingers lost (2)" in [cell_text(line.cells[0]) for line in lines]
    table.do("add-wound", "Odo", [1], wound="finger")
    assert table.play("Odo").wounds == ("hand_lost",)


def test_a_wound_outlasts_its_rule():
    table = wounded("stiff")
    table.house_rule("lasting_wounds", remove=("stiff",))
    assert any("stiff" in problem.text for problem in table.sheet("Odo").problems)
    assert table.play("Odo").wounds == ("stiff",)


def test_a_broken_neck_calls_for_a_monthly_save():
    table = wounded("neck_broken")
    table.do("wait", faces=[11], days=30)
    assert table.sheet("Odo").alive
    table.do("wait", faces=[10], days=30)
    assert not table.sheet("Odo").alive


def test_a_unit_loses_men():
    table = (
        Table("mlt").add("Ion").add("Slings", "Slingers", leader="Ion", role="hireling", count=5)
    )
    table.do("damage", "Slings", amount=9)
    assert (table.member("Slings").count, table.member("Slings").damage) == (3, 1)
    table.do("damage", "Slings", amount=50)
    assert (table.sheet("Slings").status, table.sheet("Slings").alive) == ("Wiped out", False)


def test_a_physicker_and_comfrey_each_work_once_a_day():
    table = Table("mlt").add("Odo", level=5, items="comfrey comfrey")
    table.add("Doc", "Expert", Proficiencies="Healing 2", Choices="Speciality: Engineering")
    table.do("damage", "Odo", amount=20)
    assert table.needs("treat", "Odo", remedy="wounds") == 18
    table.do("treat", "Odo", [18, 4], remedy="wounds")
    table.do("treat", "Odo", [2], remedy="comfrey")
    assert (table.member("Odo").damage, table.left("Odo", "comfrey")) == (13, 1)
    for remedy in ("poison", "comfrey"):
        with pytest.raises(Refusal, match="today"):
            table.do("treat", "Odo", remedy=remedy)
    table.do("wait", days=1)
    assert "fails to cure" in table.do("treat", "Odo", [17], remedy="wounds")


def test_a_chirurgeon_saves_a_dying_man():
    table = fallen("mlt", below=3, items="birthwort")
    with pytest.raises(Refusal, match="No one with Healing"):
        table.do("treat", "Odo")
    table.add("Doc", "Chirurgeon", leader="Odo", role="hireling")
    assert table.needs("treat", "Odo", remedy="poison") == 12
    assert "critically wounded" in table.do("treat", "Odo", [9, 5, 14, 2, 3])
    assert (table.value("Odo", "hp_now"), table.sheet("Odo").status) == (2, "Bed rest")


def test_laying_on_hands():
    table = Table().add("Odo", level=5, HP=30)
    table.add("Una", "Cleric", 3, Proficiencies="Laying on Hands")
    table.do("damage", "Odo", amount=20)
    table.do("treat", "Odo")
    assert table.member("Odo").damage == 14
    with pytest.raises(Refusal, match="again today"):
        table.do("treat", "Odo")
