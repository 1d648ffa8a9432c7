from fractions import Fraction

import pytest

from mlt_desk.rules import BadInput, CannotAct, Refusal
from tests.harness import Company
from tests.rulesets.small_games import (
    conditions_of,
    with_dice,
)

HEADER = "Name,Class,Level,CON,HP,Equipment,Powers\n"


def rogue(con=13, hp=9, gear="", level=1, powers=""):
    return Company("dreadful").add_roster(f"{HEADER}Ada,Rogue,{level},{con},{hp},{gear},{powers}")


def state(table):
    return (*table.values("hp_now con_now"), table.sheet().words["status"])


def test_the_rogue_of_the_worked_example():
    table = rogue()
    assert state(table) == (9, 13, "unhurt")
    table.do("damage", amount=8)
    assert (state(table), conditions_of(table)) == ((1, 13, "battered"), {})
    assert "against 75%: Ada passes and may act" in with_dice(table, "damage", 75, amount=3)
    assert (state(table), conditions_of(table)) == ((0, 11, "wounded"), {"Bleeding": None})
    assert "against 35%: Ada fails and cannot act" in with_dice(table, "damage", 36, amount=8)
    assert state(table) == (0, 3, "wounded")
    table.do("damage", amount=5)
    assert state(table) == (0, -2, "dying")
    assert "Unconscious" in conditions_of(table)
    table.do("damage", amount=18)
    assert (state(table), table.sheet().alive) == ((0, -20, "dead"), False)
    with pytest.raises(Refusal):
        table.do("heal", cure="con")


@pytest.mark.parametrize(
    ("amount", "status"),
    [(25, "battered"), (35, "wounded"), (36, "down"), (46, "dying"), (47, "dead")],
)
def test_the_second_worked_example(amount, status):
    table = rogue(con=11, hp=25)
    table.do("damage", amount=amount)
    assert table.sheet().words["status"] == status


@pytest.mark.parametrize(("con", "chance"), [(2, 30), (1, 25), (0, 20), (-1, 15)])
def test_system_shock_is_at_the_injured_score(con, chance):
    table = rogue()
    with_dice(table, "damage", chance, amount=9 + 13 - con)
    assert table.odds("system-shock").chance == Fraction(chance, 100)
    assert list(conditions_of(table)) == ["Bleeding"]
    with_dice(table, "system-shock", chance + 1)
    assert ("In shock" if con > 0 else "Unconscious") in conditions_of(table)


@pytest.mark.parametrize(
    ("inputs", "hp", "con"),
    [
        ({"amount": 1}, 20, 13),
        ({"amount": 5}, 17, 13),
        ({"amount": 5, "point_blank": True}, 15, 13),
        ({"amount": 5, "critical": "unconfirmed"}, 12, 13),
        ({"amount": 5, "critical": "confirmed"}, 17, 8),
        ({"amount": 1, "critical": "confirmed"}, 20, 12),
    ],
)
def test_armour_comes_off_the_original_damage_only(inputs, hp, con):
    table = rogue(hp=20, gear="Leather coat")
    table.do("damage", **inputs)
    assert table.values("hp_now con_now") == [hp, con]


def test_negative_damage_is_refused():
    with pytest.raises(BadInput, match="negative"):
        rogue().do("damage", amount=-3)


def test_segments_add_up_to_minutes_counted_from_the_wound():
    table = rogue(hp=20)
    table.do("wait", seconds=40)
    table.do("damage", amount=1, critical="confirmed")
    seen = []
    for _ in range(12):
        table.do("wait", seconds=10)
        seen.append(table.value("con_now"))
    assert seen == [12] * 5 + [11] * 6 + [10]
    assert table.value("hp_now") == 19


def test_bleeding_ends_in_death_unless_it_is_stopped():
    table = rogue()
    with_dice(table, "damage", 100, amount=11)
    assert "bleed to death" in table.odds("rest").text
    bleeding = table.game
    table.do("wait", days=7)
    assert (state(table), table.value("money")) == ((0, -13, "dead"), 0)
    table.game = bleeding
    table.do("first-aid")
    table.do("wait", minutes=30)
    assert (state(table), conditions_of(table)) == ((0, 11, "wounded"), {})


def test_rest_and_light_cures_restore_only_hit_points():
    table = rogue(level=2)
    table.do("damage", amount=14)
    table.do("first-aid")
    table.do("rest")
    assert state(table) == (2, 8, "wounded")
    table.do("wait", days=2)
    assert state(table) == (6, 8, "wounded")
    with_dice(table, "heal", 8, cure="Cure Light Wounds")
    assert state(table) == (9, 8, "wounded")


def test_a_serious_cure_restores_con_first():
    table = rogue()
    table.do("damage", amount=14)
    with_dice(table, "heal", 3, 3, cure="serious")
    assert (state(table), conditions_of(table)) == ((2, 13, "battered"), {})


def test_a_physician_restores_a_point_for_each_full_day():
    table = rogue()
    table.do("damage", amount=12)
    table.do("physician")
    table.do("wait", hours=23)
    assert table.value("con_now") == 10
    table.do("wait", hours=1)
    assert table.value("con_now") == 11
    table.do("wait", days=30)
    assert (state(table), conditions_of(table)) == ((9, 13, "unhurt"), {})


@pytest.fixture
def duel():
    return Company("dreadful").add_roster(
        "Name,Class,DEX,CON,HP,Equipment\n"
        "Ada,Professional,10,12,9,.32 revolver; .32 cartridges\n"
        "Silas,Burglar,17,12,20,Cuirass"
    )


@pytest.mark.parametrize(
    ("inputs", "needs"),
    [
        ({"ac": 10}, 10),
        ({"ac": 4, "modifier": 1}, 15),
        ({"ac": -9}, 20),
        ({"target": "Silas"}, 14),
        ({"target": "Silas", "flat_footed": True}, 11),
        ({"target": "Silas", "range": "long"}, 19),
        ({"target": "Silas", "point_blank": True}, 10),
    ],
)
def test_the_chance_to_hit(duel, inputs, needs):
    assert duel.odds("attack", **inputs).chance == Fraction(21 - needs, 20)


@pytest.mark.parametrize(
    ("faces", "inputs", "hp", "con"),
    [
        ((13,), {}, 20, 12),
        ((14, 5), {}, 18, 12),
        ((14, 5), {"point_blank": True}, 14, 12),
        ((20, 13, 5), {}, 12, 12),
        ((20, 14, 5, 50), {}, 18, 6),
    ],
)
def test_a_shot_at_a_member(duel, faces, inputs, hp, con):
    assert "23 shots left" in with_dice(duel, "attack", *faces, target="Silas", **inputs)
    assert duel.values("hp_now con_now", of="Silas") == [hp, con]


def test_saves_initiative_and_surprise(duel):
    assert "Ada saves against death" in with_dice(duel, "save", 14, against="death")
    assert "fails" in with_dice(duel, "save", 14, against="death", modifier=-1)
    assert "acts on 3" in with_dice(duel, "initiative", 5)
    assert "acts on 3" in with_dice(duel, "initiative", 5, who="Silas")
    assert "party is surprised" in with_dice(duel, "surprise", 2, 3)
    assert "opponents are ready" in duel.told


@pytest.mark.parametrize(
    ("duration", "faces", "seconds"),
    [
        ("3 segments", (), 30),
        ("2 combat rounds", (), 20),
        ("2 Rounds", (), 60),
        ("1 standard round", (), 30),
        ("a turn", (), 600),
        ("1 hour", (), 3600),
        ("1d4+1 minutes", (2,), 180),
        ("1 turn + 2 rounds/level", (), 600 + 180),
    ],
)
def test_a_power_lasts_in_the_games_own_units(duration, faces, seconds):
    table = rogue(level=3, powers=f"Fog (takes 2 segments; lasts {duration})")
    with_dice(table, "use-power", *faces)
    assert conditions_of(table) == {"Working Fog": 20, "Fog": 20 + seconds}
    table.do("wait", seconds=19 + seconds)
    assert conditions_of(table) == {"Fog": 1}
    table.do("wait", seconds=1)
    assert not conditions_of(table)


def test_an_instantaneous_power_comes_a_second_after_the_count():
    table = rogue(powers="Fog (takes Instantaneous; lasts until dawn)")
    with_dice(table, "fight", 4)
    assert "on count 5" in table.do("use-power")
    assert conditions_of(table) == {"Fog": None}


@pytest.mark.parametrize(
    ("minutes", "face", "conscious"), [(2, 20, True), (2, 21, False), (3, 15, True), (3, 16, False)]
)
def test_bleeding_down_to_0_or_minus_1_calls_for_system_shock(minutes, face, conscious):
    table = Company("dreadful").add_roster("Name,Class,CON,HP\nIda,Rogue,10,4")
    with_dice(table, "damage", 1, amount=12)
    with_dice(table, "wait", face, minutes=minutes)
    assert table.value("con_now") == 2 - minutes
    assert ("Unconscious" not in conditions_of(table)) == conscious


def test_the_fallen_can_come_round_only_once_the_bleeding_is_stopped():
    table = Company("dreadful").add_roster("Name,Class,CON,HP\nIda,Rogue,10,4")
    with_dice(table, "damage", 99, amount=14)
    with_dice(table, "system-shock", 1)
    assert "Unconscious" in conditions_of(table)
    table.do("first-aid")
    with_dice(table, "system-shock", 20)
    assert not conditions_of(table)


def test_a_refusal_says_that_the_member_is_dead():
    table = Company("dreadful").add_roster("Name,Class,CON,HP\nIda,Rogue,10,4")
    table.do("damage", amount=24)
    with pytest.raises(Refusal, match="Ida, who is dead"):
        table.do("heal")


@pytest.mark.parametrize(
    ("amount", "face", "why"),
    [(10, 100, "in shock"), (22, 1, "down"), (22, 100, "unconscious"), (23, 1, "dying")],
)
def test_those_who_cannot_act_are_refused_but_still_save(amount, face, why):
    table = rogue(powers="Fog")
    with_dice(table, "damage", face, amount=amount)
    for procedure in ("attack", "use-power", "hire"):
        with pytest.raises(CannotAct, match=f"Ada is {why}"):
            table.do(procedure)
    with pytest.raises(CannotAct):
        table.do("choose", what="equipment")
    assert "Ada saves" in with_dice(table, "save", 20)


def test_the_unconscious_have_ac_10_until_they_come_round(duel):
    duel.do("damage", "Silas", amount=34, armour=False)
    assert duel.values("ac ac_flat_footed ac_able", of="Silas") == [10, 10, 6]
    assert duel.odds("attack", target="Silas").chance == Fraction(11, 20)
    duel.do("heal", "Silas", cure="con")
    assert duel.values("ac ac_flat_footed", of="Silas") == [6, 9]
