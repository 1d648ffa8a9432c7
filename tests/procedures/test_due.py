import pytest

from mlt_desk.procedures import available
from mlt_desk.procedures.due import due_list, wave_away, waved_list
from mlt_desk.rules import DAY, BadInput, Condition, Employment, Game, TableCopy, players_copy
from tests.harness import Company


def band(**options):
    company = Company(**options).add("Kleon", level=3, money="100", items="iron_rations*20")
    return company.add("Bato", "Kleon")


def due(company, kind=""):
    return [line for line in due_list(company.game) if line.key.startswith(kind)]


def texts(company, kind):
    return [line.text for line in due(company, kind)]


def press(company, line, faces=()):
    action = line.action
    party_wide = available(company.game)[action.procedure].who == "party"
    who = [] if party_wide else [line.member]
    company.do(action.procedure, *who, faces=faces, **action.inputs)


def wave(company, line):
    company.edit(lambda draft: wave_away(draft, line))


def test_a_short_leader_is_one_click_from_paying():
    company = band()
    company.do("fund-add", amount="30")
    company.do("wait", days=29)
    assert not due(company, "payday")
    company.do("wait", days=1)
    [line] = due(company, "payday")
    assert (line.text, line.action.ask) == ("Payday is due: 125 dr. Kleon is 25 dr short.", False)
    press(company, line)
    assert (company.owed("Bato"), company.game.fund) == (["0 dr"], 5 * 48)
    assert not due(company, "payday")


def test_a_waved_line_stays_away_until_it_is_brought_back():
    company = band()
    company.do("wait", days=30)
    wave(company, *due(company, "payday"))
    company.do("wait", days=1)
    assert not due(company, "payday")
    wave(company, *waved_list(company.game))
    assert due(company, "payday")


def test_a_month_unpaid_is_offered_as_a_calamity_and_never_forced():
    company = band()
    company.do("wait", days=30)
    company.do("payday")
    [line] = due(company, "calamity")
    assert line.text == "Bato: a calamity, with its loyalty roll (a month unpaid)."
    assert (line.member, company.value("morale", "Bato")) == ("Bato", 0)
    press(company, line, faces=(5, 5))
    assert company.value("morale", "Bato") == -1
    assert not due(company, "calamity")
    assert not due(company, "loyalty")


def test_paying_within_the_month_makes_amends_and_so_does_paying_in_part():
    company = band()
    company.do("payday")
    company.do("receive", amount="25")
    company.do("pay-arrears")
    assert not due(company, "calamity")
    company.do("receive", amount="25")
    company.do("payday", part="yes")
    assert not due(company, "calamity")


def test_a_payday_put_off_for_a_month_is_a_calamity_too():
    company = band()
    company.do("wait", days=59)
    assert not due(company, "calamity")
    company.do("rest", days=1)
    wave(company, *due(company, "calamity"))
    company.do("wait", days=29)
    assert not due(company, "calamity")


@pytest.mark.parametrize("harms", [True, False])
def test_food_running_out_is_due_and_three_days_without_it_a_calamity(harms):
    company = Company(hunger_harms=harms).add("Kleon", level=3, items="iron_rations*2")
    company.add("Bato", "Kleon")
    company.do("wait", days=3)
    assert not due(company, "stores")
    company.do("wait", days=1)
    assert texts(company, "stores") == ["The food will last 3 more days."]
    company.do("wait", days=5)
    assert (texts(company, "stores"), due(company, "calamity")) == (["The food has run out."], [])
    company.do("wait", days=1)
    starved = ["Bato: a calamity, with its loyalty roll (3 days without food)."]
    assert texts(company, "calamity") == (starved if harms else [])
    company.do("wait", where="town")
    assert not due(company, "stores")


@pytest.mark.parametrize(("left", "offered"), [(10, False), (9, True)])
def test_a_units_loss_of_a_quarter_is_a_calamity(left, offered):
    company = band().add("Spears", "Kleon", role="hireling", kind="Slingers", count=12)
    company.edit(lambda draft: draft.change("Spears", count=left))
    company.edit(lambda draft: Employment.of(draft).after_losses(draft, "Spears", 12))
    assert bool(due(company, "calamity")) == offered


def test_a_level_is_due_and_then_its_choices_and_a_loyalty_roll():
    company = band(experience=True)
    company.choose("Bato", xp=2000)
    [line] = due(company, "level")
    assert line.text == "Bato has the experience for level 2."
    press(company, line)
    assert texts(company, "loyalty") == ["Bato: a loyalty roll (reached level 2)."]
    assert [each.member for each in due(company, "todo:Bato")] == ["Bato"]
    press(company, *due(company, "loyalty"), faces=(5, 5))
    assert not due(company, "level") + due(company, "loyalty")


def test_no_level_is_due_where_experience_is_off():
    company = band()
    company.choose("Bato", xp=2000)
    assert not due(company, "level")


def test_the_end_of_bed_rest_is_due():
    company = band()
    rest = Condition(name="Bed rest", kind="bed_rest", until=7 * DAY)
    company.edit(lambda draft: draft.add_condition("Bato", rest))
    company.do("wait", days=6)
    assert not due(company, "reminder")
    company.do("wait", days=3)
    assert texts(company, "reminder") == ["8 Dios, 300 BC: Bato’s bed rest is over."]


def test_a_reminder_is_secret_and_falls_due_on_its_day():
    company = band()
    company.do("remind", text="The satrap’s spy reports", date="3 Dios")
    assert company.outcome.secret
    company.do("wait", days=1)
    assert not due(company, "reminder")
    company.do("wait", days=1)
    assert texts(company, "reminder") == ["The satrap’s spy reports"]
    for copy in (players_copy(company.game.party), TableCopy()(company.game.party)):
        assert "spy" not in copy.model_dump_json()
    company.do("wave", which="The satrap’s spy reports")
    assert not company.game.reminders
    with pytest.raises(BadInput, match="1 Dios, 300 BC is past"):
        company.do("remind", text="Too late", date="1 Dios")


def test_waving_away_a_broken_rule_clears_its_warning():
    company = band().add("Timon", "Kleon", level=3)
    [line] = due(company, "rule:Timon")
    before = company.problems()
    wave(company, line)
    assert [*company.problems(), line.text] == before
    assert not Game(players_copy(company.game.party)).sheet("Timon").problems
    wave(company, *waved_list(company.game))
    assert company.problems() == before


def test_players_do_not_learn_of_a_secret_fault_that_is_allowed():
    company = band()
    company.choose("Bato", hireling=company["Bato"].choices.hireling.evolve(feuds=("Kleon",)))
    wave(company, *due(company, "rule:Bato"))
    assert "enemy" not in players_copy(company.game.party).model_dump_json()


@pytest.mark.parametrize(("inputs", "level"), [({}, 1), ({"raise_": "yes"}, 3)])
def test_a_promoted_henchman_is_offered_the_lowest_pcs_level(inputs, level):
    company = band().add("Elissa", level=5)
    company.do("promote", "Bato", **inputs)
    assert company.value("level", "Bato") == level


def test_the_fights_end_offers_that_calamity():
    company = band().add("Spears", "Kleon", role="hireling", kind="Slingers", count=12)
    company.do("fight", opponents="Ogre")
    company.do("damage", "Spears", amount=3 * company.value("hp", "Spears"))
    company.do("end-fight")
    assert texts(company, "calamity") == [
        "Spears: a calamity, with its loyalty roll (lost 3 of 12 in one fight)."
    ]


@pytest.mark.parametrize("ruleset", ["mlt", "acks"])
def test_one_who_is_down_or_dying_heads_the_list(ruleset):
    company = Company(ruleset).add("Odo", level=5, HP=20).add("Ulf", level=5)
    company.do("damage", "Odo", amount=19)
    assert not due(company, "peril")
    company.do("damage", "Odo", amount=1)
    first = due_list(company.game)[0]
    assert (first.text, first.member) == ("Odo is down, and may die without help.", "Odo")
    wave(company, first)
    company.do("add-condition", "Ulf", name="Dying of poison", lasts=10, unit="minutes")
    assert texts(company, "peril") == ["Ulf is dying, and may die without help."]
    company.do("wait", minutes=10)
    assert (company.sheet("Ulf").alive, due(company, "peril")) == (False, [])


@pytest.mark.parametrize(
    ("ruleset", "roster", "blow", "peril", "remedy"),
    [
        ("dreadful", "Name,Class,CON,HP\nIda,Rogue,10,4", (6, [1]), "bleeding", ("first-aid", [])),
        (
            "tartary",
            "Name,Class,HP\nIda,Scholar,8\nBo,Prophet,8",
            (8, [1, 2, 4, 3, 5]),
            "dying",
            ("treat", [10]),
        ),
    ],
)
def test_a_wound_that_kills_in_time_is_due_until_it_is_treated(
    ruleset, roster, blow, peril, remedy
):
    company = Company(ruleset).add_roster(roster)
    company.do("damage", "Ida", amount=blow[0], faces=blow[1])
    assert texts(company, "peril") == [f"Ida is {peril}, and may die without help."]
    company.do(remedy[0], "Ida", faces=remedy[1])
    assert not due(company, "peril")
