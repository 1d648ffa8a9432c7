"""The figures are those of ACKS's chapters 6 and 8."""

from fractions import Fraction

import pytest

from mlt_desk.party import open_lines
from mlt_desk.procedures.fight.view import acting_member, attack_choices, due_rolls, sides
from mlt_desk.rules import BadInput, Combat, Draft, Foe, Refusal, tally_treasure
from mlt_desk.rulesets.acks.foes.tables import MONSTERS
from tests.harness import Company


def fighting(foes, ruleset="acks", level=2, items="sword", **options):
    """A fighter of level 2 throws 9+, has +1 to damage, and may cleave twice."""
    company = Company(ruleset, **options).add("Odo", level=level, items=items, HP=20)
    company.do("fight", opponents=foes)
    return company


def due(company):
    return [(each.action.procedure, each.title) for each in due_rolls(company.game)]


def take(company, procedure_id, **more):
    offer = next(each for each in due_rolls(company.game) if each.action.procedure == procedure_id)
    return company.do(procedure_id, *offer.who, **offer.action.inputs, **more)


def creatures(company, name):
    rows = (row for side in sides(company.game) for row in side.rows)
    return next(row.creatures for row in rows if row.member.name == name)


def cards(company, *who, target, **inputs):
    attackers = [company[name] for name in who]
    return attack_choices(company.game, attackers, company[target], inputs)


@pytest.mark.parametrize(
    ("foe", "figures"),
    [
        ("orc", [4, 3, 10, 14, 0, 10]),
        ("ogre", [19, 4, 6, 12, 2, 140]),
        ("Grask 5 HD AC 6", [22, 6, 6, 11, 0, 200]),
    ],
)
def test_a_monster_attacks_by_hit_dice_and_saves_as_listed(foe, figures):
    company = fighting(foe)
    keys = "hp ac attack_melee save_poison morale xp_value"
    assert company.values(keys, company.game.others[0].id) == figures


@pytest.mark.parametrize("ruleset", ["acks", "mlt"])
def test_every_kind_is_found_by_its_names_and_has_a_page(ruleset):
    company = Company(ruleset).add("Odo")
    combat, draft = Combat.of(company.game), Draft(company.game)
    for kind in combat.bestiary():
        assert combat.foe_kind(kind.name) == combat.foe_kind(kind.plural) == kind
        foe = draft.add("hireling", band="Foes", foe=Foe(kind=kind.id))
        assert draft.page(foe.id).subtitle.startswith(kind.name)
        assert all(0 < each.chance <= 1 for each in attack_choices(draft, [foe], company["Odo"]))


def test_mlt_has_only_men_and_real_animals():
    rows = Company("mlt").game.ruleset.rules[MONSTERS].rows
    assert {kind for row in rows for kind in row.types} <= {"animal", "vermin", "humanoid"}


def test_a_hit_wounds_the_most_hurt_of_a_group_and_its_surplus_is_lost():
    company = fighting("3 orcs")
    (card, *_) = cards(company, "Odo", target="Orcs")
    assert (card.needs, card.damage, card.outlook) == ("needs 12+", "1d6+1", "45%")
    assert company.do("attack", faces=[11]) == "Odo misses an orc: 11 against 12+."
    assert company.do("attack", faces=[12, 2]) == "Odo hits an orc: 12 against 12+, 3 damage."
    assert creatures(company, "Orcs") == (4, 4, 1)
    assert company.do("attack", faces=[19, 6]).endswith("7 damage. One falls.")
    assert creatures(company, "Orcs") == (4, 4, 0)
    assert [line.text for line in open_lines(company.outcome.lines)] == [
        "Odo hits an orc: 7 damage. One falls."
    ]


def test_typed_damage_is_pooled_and_the_box_takes_four_forms():
    company = fighting("5 orcs")
    company.do("hit-points", "Orcs", points="9")
    assert creatures(company, "Orcs") == (4, 4, 3, 0, 0)
    left = []
    for typed, faces in (("5", []), ("+2", []), ("=11", []), ("2d6+1", [1, 2]), ("=20", [])):
        company.do("hit-points", "Odo", points=typed, faces=faces)
        left.append(company.value("hp_now"))
    assert left == [15, 17, 11, 7, 20]
    for typed in ("=21", "five", "", "1d0", "--3"):
        with pytest.raises(BadInput):
            company.do("hit-points", "Odo", points=typed)


def test_an_attacker_remembers_its_target_until_it_falls():
    company = fighting("an orc; an ogre; a goblin")
    company.do("attack", target="Orc", faces=[2])
    assert "hits the orc" in company.do("attack", faces=[12, 6])
    assert "AC 0" in company.do("attack", faces=[2])


def test_an_attack_against_a_number_harms_no_one():
    company = fighting("an ogre")
    assert company.do("attack", ac=2, faces=[11, 3]).startswith("Odo hits AC 2, for 4 damage")
    assert company["Ogre"].damage == 0


def test_a_group_a_routine_and_a_selection_are_each_one_action():
    company = fighting("3 orcs; a ghoul")
    told = company.do("attack", "Orcs", faces=[10, 2, 9, 20, 3])
    assert told == "Orcs attack Odo: 2 of 3 hit (10, 9, 20, needing 10+), 2 + 3 damage."
    company.do("attack", "Ghoul", faces=[1, 9, 3, 8])
    assert (company.value("hp_now"), due(company)) == (12, [("saves", "Paralysis: Odo.")])
    company.do("attack", "Orcs", "Ghoul", faces=[1] * 6)
    assert len(company.outcome.lines) == 2


def test_one_who_fails_against_paralysis_is_hit_with_no_throw():
    company = fighting("a ghoul")
    company.do("attack", "Ghoul", faces=[1, 1, 15, 1])
    assert "fails to save, paralysed" in take(company, "saves", faces=[13])
    assert (company.game.why_unable(company["Odo"]), due(company)) == ("paralysed", [])
    company.do("attack", "Ghoul", faces=[1, 2, 3])
    assert company.value("hp_now") == 13


def test_cleaves_are_offered_up_to_the_hit_dice_and_lapse_with_the_turn():
    company = fighting("9 orcs")
    company.do("attack", faces=[15, 6])
    assert "cleaves, and hits" in take(company, "attack", faces=[15, 6])
    take(company, "attack", faces=[15, 6])
    assert "attack" not in dict(due(company))
    with pytest.raises(Refusal, match="no more"):
        company.do("attack", cleave="yes")
    company.do("next-round")
    company.do("hit", amount=6)
    assert "attack" in dict(due(company))
    company.do("next-round")
    assert "attack" not in dict(due(company))


def test_a_crossbow_cleaves_twice_at_most_and_spends_a_bolt_each_time():
    company = fighting("9 orcs", level=6, items="crossbow bolts")
    bolts = company.left("bolts")
    for _ in range(3):
        company.do("hit", amount=6)
    assert (bolts - company.left("bolts"), "attack" in dict(due(company))) == (3, False)


@pytest.mark.parametrize(("pick_up", "javelins"), [("yes", 2), ("no", None)])
def test_thrown_weapons_are_spent_and_picked_up(pick_up, javelins):
    company = fighting("an ogre", items="sword javelin*2")
    for _ in range(2):
        company.do("attack", line="javelin_thrown", faces=[2])
    assert "javelin" not in company.gear()
    company.do("end-fight", pick_up=pick_up)
    assert company.gear().get("javelin") == javelins


def test_in_mlt_arrows_go_against_the_missile_ac_and_javelins_do_not():
    company = fighting("Seuthes 9 hp AC 3/6", "mlt", items="shortbow arrows javelin")
    needs = {card.key: card.needs for card in cards(company, "Odo", target="Seuthes")}
    assert (needs["shortbow"], needs["javelin_thrown"]) == ("needs 15+", "needs 12+")


def test_a_chip_changes_only_the_attacks_that_it_bears_on():
    company = fighting("an ogre", items="spear shortbow arrows")
    chosen = cards(company, "Odo", target="Ogre", also=("charging", "set_spear"), range="long")
    found = {card.key: card for card in chosen}
    assert (found["spear"].needs, found["spear"].damage) == ("needs 11+", "1d6 × 2+1")
    assert found["shortbow"].needs == "needs 18+"
    for card in chosen:
        assert company.odds("attack", **card.action.inputs).chance == card.chance
    company.do("attack", **found["spear"].action.inputs, faces=[11, 4])
    assert (company["Ogre"].damage, company.value("ac")) == (9, -2)
    company.do("next-round")
    company.do("set-initiative", place="Odo", count=9)
    assert company.value("ac") == 0


def test_morale_falls_due_at_the_first_death_and_at_half():
    company = fighting("6 orcs")
    company.do("damage", "Orcs", amount=4)
    assert due(company) == [("morale", "A first death, among Orcs.")]
    assert due_rolls(company.game)[0].odds.chance == Fraction(26, 36)
    take(company, "morale", faces=[3, 3])
    company.do("next-round")
    company.do("damage", "Orcs", amount=4)
    assert due(company) == []
    company.do("damage", "Orcs", amount=4)
    assert due(company) == [("morale", "Half of the orcs are down.")]
    assert "retreat (2)" in take(company, "morale", faces=[1, 1])
    company.do("end-fight")
    assert (company.game.xp_due, company.game.others) == (60, [])
    assert {item.quantity for item in company.game.pile.items} == {3}


def test_both_in_one_round_make_one_roll_at_minus_two():
    company = fighting("4 orcs")
    for _ in range(2):
        company.do("damage", "Orcs", amount=4)
    (offer,) = due_rolls(company.game)
    assert offer.odds.chance == Fraction(15, 36)
    company.do("skip-offer")
    company.do("damage", "Orcs", amount=4)
    assert due(company) == []


def test_a_lone_foe_rolls_at_half_its_hit_points_and_the_fearless_never():
    company = fighting("an ogre 20 hp")
    company.do("damage", "Ogre", amount=9)
    assert due(company) == []
    company.do("damage", "Ogre", amount=1)
    assert (len(due(company)), due_rolls(company.game, players_looking=True)) == (1, [])
    company = fighting("4 skeletons")
    company.do("damage", "Skeletons", amount=12)
    assert due(company) == []


def test_mortal_wounds_fall_due_for_the_company_and_not_for_foes():
    company = fighting("an ogre")
    company.do("add-npc", name="Rival", band="Ogre")
    company.do("join-fight", band="Ogre")
    company.do("damage", "Rival", amount=50)
    for _ in range(2):
        company.do("hit-points", "Odo", points="=0")
        assert [title for key, title in due(company) if key == "mortal-wounds"] == ["Odo is down."]
        take(company, "mortal-wounds", faces=[20, 6])


def test_surprise_carries_into_the_first_round_and_no_further():
    company = Company("acks").add("Odo", items="sword shield chain_mail")
    company.do("surprise", faces=[2, 3])
    assert company.value("ac") == 5
    company.do("fight", opponents="an orc", faces=[1])
    assert acting_member(company.game).name == "Orc"
    assert cards(company, "Orc", target="Odo")[0].needs == "needs 12+"
    assert company.odds("attack", "Orc", foe="foe_surprised").chance == Fraction(9, 20)
    company.do("next-turn", faces=[1, 6])
    assert (company.game.fight.round, company.value("ac")) == (2, 5)


def test_an_old_surprise_roll_does_not():
    company = Company("acks").add("Odo")
    company.do("surprise", faces=[1, 1])
    company.do("wait", minutes=1)
    company.do("fight", opponents="an orc", faces=[1, 1])
    assert not company["Odo"].conditions


def test_a_listed_condition_changes_the_numbers_and_free_text_does_not():
    company = fighting("an orc")
    company.do("add-condition", "Odo", "Orc", name="prone")
    company.do("add-condition", "Odo", name="Covered in flour")
    assert [company.values("attack_melee ac", each) for each in ("Odo", "Orc")] == [
        [13, -2],
        [14, 1],
    ]
    company.do("end-fight")
    assert [each.name for each in company["Odo"].conditions] == ["Covered in flour"]


@pytest.mark.parametrize("ruleset", ["acks", "mlt"])
def test_a_bard_inspires_each_ally_for_a_turn_once_a_day_a_level(ruleset):
    company = Company(ruleset).add("Lyra", kind="Bard").add("Odo", items="sword")
    company.add("Guards", "Odo", role="hireling", kind="Heavy infantry", count=5)
    company.do("inspire", "Lyra")
    assert [company.value("attack_melee", each) for each in ("Odo", "Guards")] == [9, 10]
    assert company.sheet("Odo").attacks[0].damage == "1d6+2"
    assert "+1 inspired" in company.do("morale", "Guards", faces=[3, 3])
    company.do("wait", minutes=10)
    assert company.value("attack_melee", "Odo") == 10
    with pytest.raises(Refusal, match="no more today"):
        company.do("inspire", "Lyra", allies="Odo")


def test_each_of_a_fireballs_targets_gets_its_save():
    company = Company("acks").add("Mab", kind="Mage", level=5, Spells="Fireball")
    company.do("fight", opponents="3 ogres")
    company.do("cast", spell="Fireball", targets="Ogres")
    told = take(company, "saves", faces=[4, 4, 4, 4, 4, 13, 14, 20])
    assert "2 of 3 save, 20 or 10 damage" in told
    assert creatures(company, "Ogres") == (9, 9, 0)
    company.do("damage", "Ogres", amount=10)
    assert creatures(company, "Ogres") == (8, 0, 0)


def test_those_of_a_group_who_are_put_to_sleep_become_a_group_of_their_own():
    company = Company("acks").add("Mab", kind="Mage", Spells="Sleep")
    company.do("fight", opponents="6 orcs")
    company.do("damage", "Orcs", amount=5)
    company.do("cast", spell="Sleep", targets="Orcs", number=2)
    assert [creatures(company, name) for name in ("Orcs", "Orcs (asleep)")] == [
        (4, 4, 3, 0),
        (4, 4),
    ]
    assert cards(company, "Mab", target="Orcs (asleep)")[0].needs == "no throw"
    company.do("end-fight", beaten="Orcs (asleep)")
    assert (company.game.xp_due, [each.count for each in company.game.others]) == (30, [3])


def test_a_breath_is_used_only_so_often():
    company = fighting("a gorgon; a chimera")
    abilities = company.sheet("Chimera").monster.abilities
    breath = next(each for each in abilities if each.uses_a_day)
    for _ in range(3):
        company.do("use-ability", "Chimera", ability=breath.name, targets="Odo")
    take(company, "saves", faces=[3, 3, 3, 20])
    assert company.value("hp_now") == 16
    with pytest.raises(Refusal, match="no more today"):
        company.do("use-ability", "Chimera", ability=breath.name, targets="Odo")


def test_a_foe_with_no_hit_points_stays_up_until_it_is_removed():
    company = fighting("a shape in the dark")
    (foe,) = company.game.others
    company.do("attack", faces=[20, 6])
    company.do("hit-opponent", amount=500)
    assert company.game.can_act(foe)
    company.do("leave-fight", place=foe.name)
    company.do("end-fight")
    assert company.game.others == []


def test_the_tally_has_the_beaten_as_ticked_and_settle_shares_and_empties_it():
    company = fighting("4 orcs; an ogre")
    company.do("damage", "Orcs", amount=4)
    company.do("end-fight", beaten="Ogre")
    company.edit(lambda draft: tally_treasure(draft, 5_099, "Coins"))
    assert [line.amount for line in company.game.xp_tally if line.amount != 140] == [10, 50]
    had = company.value("xp")
    company.do("settle")
    assert (company.value("xp") - had, company.game.xp_due) == (200, 0)
    with pytest.raises(BadInput, match="number is needed"):
        company.do("settle")


@pytest.mark.parametrize(("experience", "xp"), [(True, 35 + 20), (False, 0)])
def test_mlt_keeps_a_tally_only_with_experience(experience, xp):
    company = fighting("a war dog", "mlt", experience=experience)
    company.do("end-fight", beaten="War dog")
    company.edit(
        lambda draft: tally_treasure(draft, draft.ruleset.currency.parse("100 dr"), "Plate")
    )
    assert company.game.xp_due == xp


def test_a_house_rule_changes_a_monster_and_one_that_removes_it_spares_those_met():
    company = fighting("an orc")
    company.house_rule("monsters", orc={"ac": 6})
    assert (company.value("ac", "Orc"), company.sheet("Orc").stats["ac"].parts[0].origin) == (
        6,
        "house",
    )
    company.house_rule("monsters", remove=["orc"])
    assert company.value("ac", "Orc") == 3
