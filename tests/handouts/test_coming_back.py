"""Each case of a returning file, as the manual's table has them."""

import pytest

from mlt_desk.errors import BadInput
from mlt_desk.handouts import Reading, Returned, players
from mlt_desk.handouts.files import review
from mlt_desk.party import Override
from mlt_desk.party.handouts import AccountEdit, Edit
from mlt_desk.rules import Game, Pick, generate_party
from mlt_desk.rules.registry import ruleset_ids
from tests.fuzzing import check_ledger
from tests.handouts.table import hand_out, offered, take, verdicts
from tests.harness import Company


@pytest.fixture
def gm():
    gm = Company().add(
        "Bendis", level=4, money="840 dr", items="dagger*2 arrows", player="Zoë", HP=15
    )
    gm.add("Hor", "Bendis").mule("Sterros", "Bendis").add("Kleon", level=3, player="Tom")
    gm.do("finish", "Hor")
    gm.choose("Bendis", has_wealth=True)
    return gm


@pytest.fixture
def zoe(gm):
    return hand_out(gm, "Bendis")


def only(changes):
    (change,) = changes.changes
    return change


def columns(change):
    return change.handed_out, change.here, change.theirs, change.becomes


def alter(company, name, ware, **changes):
    item = next(item for item in company[name].items if item.ware == ware)
    company.edit(lambda draft: draft.holdings.change(company[name].id, item.id, **changes))


def shoot(company, arrows):
    item = next(item for item in company["Bendis"].items if item.ware == "arrows")
    company.edit(lambda draft: draft.holdings.use_up("Bendis", item.id, arrows))


def test_what_only_one_side_changed_is_that_sides(gm, zoe):
    gm.edit(lambda draft: draft.change("Bendis", notes="Owes the ferryman"))
    zoe.do("damage", amount=3)
    assert columns(only(take(gm, zoe))) == ("15 of 15", "15 of 15", "12 of 15", "12 of 15")
    assert (gm["Bendis"].damage, gm["Bendis"].notes) == (3, "Owes the ferryman")


def test_what_both_sides_spent_and_gained_adds_up(gm, zoe):
    gm.do("receive", amount="700 dr")
    shoot(gm, 5)
    zoe.do("buy", item="composite bow")
    shoot(zoe, 3)
    shoot(zoe, 4)
    bow, arrows = take(gm, zoe).changes
    assert (bow.what, arrows.what) == ("Bought a composite bow for 200 dr", "Used 7 arrows")
    assert columns(bow) == ("840 dr", "1,540 dr", "640 dr", "1,340 dr")
    assert (gm.money("Bendis"), gm.left("arrows")) == (["1,340 dr"], 8)
    check_ledger(gm.game.party)


def test_the_effect_on_the_companys_money_is_told_beforehand(zoe):
    gm = Company().add("Ash", money="100 dr")
    player = hand_out(gm, "Ash")
    player.do("spend", amount="30 dr")
    assert offered(gm, player).merged().money == "The company’s money goes from 100 dr to 70 dr."


def test_a_purchase_is_made_at_the_gms_price(gm, zoe):
    zoe.house_rule("weapons", composite_bow={"price_cp": 100})
    zoe.do("buy", item="composite bow")
    assert zoe["Bendis"].money > zoe.game.ruleset.currency.parse("800 dr")
    assert only(take(gm, zoe)).what == "Bought a composite bow for 200 dr"
    assert (gm.money("Bendis"), gm.game.party.house_rules) == (["640 dr"], {})


def test_a_sale_fetches_no_more_than_the_shops_price(gm, zoe):
    zoe.do("sell", item="Dagger", price="9,000 dr")
    take(gm, zoe)
    assert gm.money("Bendis") == ["870 dr"]


def test_a_gift_is_one_change_and_carries_the_items_secrets(gm):
    alter(gm, "Bendis", "dagger", gm_note="poisoned")
    zoe = hand_out(gm, "Bendis")
    zoe.do("give-item", item="Dagger", quantity=1, to="Sterros")
    change = only(take(gm, zoe))
    assert (change.member_id, change.what) == ("Sterros", "Given a dagger by Bendis")
    daggers = [i for name in ("Bendis", "Sterros") for i in gm[name].items if i.ware == "dagger"]
    assert [(item.quantity, item.gm_note) for item in daggers] == [(1, "poisoned")] * 2


def test_an_item_keeps_its_id_when_it_is_given_away(gm, zoe):
    arrows = gm["Bendis"].items[-1]
    zoe.do("give-item", item=arrows.id, to="Sterros")
    take(gm, zoe)
    assert [item.id for item in gm["Sterros"].items] == [arrows.id]


def test_what_is_bought_does_not_take_on_the_secrets_of_its_stack(gm):
    alter(gm, "Bendis", "arrows", gm_note="warped")
    zoe = hand_out(gm, "Bendis")
    zoe.do("buy", item="arrows")
    take(gm, zoe)
    zoe.do("give-item", item=zoe["Bendis"].items[-1].id, to="Sterros")
    take(gm, zoe)
    assert sorted((i.quantity, i.gm_note) for i in gm["Sterros"].items) == [(1, ""), (1, "warped")]


def test_what_both_sides_changed_is_not_ticked(gm, zoe):
    gm.do("damage", amount=8)
    zoe.do("damage", amount=1)
    change = only(take(gm, zoe))
    assert (change.what, change.verdict, gm["Bendis"].damage) == ("Hit points", "conflict", 8)
    take(gm, zoe, everything=True)
    assert gm["Bendis"].damage == 1


def test_a_purchase_that_cannot_be_paid_for_is_never_taken(gm, zoe):
    gm.do("spend", amount="800 dr")
    zoe.do("buy", item="composite bow")
    change = only(take(gm, zoe, everything=True))
    assert change.verdict == "conflict"
    assert change.reason == "Bendis has 40 dr here, and cannot pay 200 dr."
    assert (gm.money("Bendis"), "composite_bow" in gm.gear()) == (["40 dr"], False)


def test_selling_what_is_no_longer_theirs_is_not_ticked(gm, zoe):
    gm.do("give-item", item="Dagger", to="Kleon")
    zoe.do("sell", item="Dagger")
    assert only(take(gm, zoe, everything=True)).verdict == "conflict"
    assert (gm.money("Bendis"), gm.gear("Kleon")) == (["840 dr"], {"dagger": 2})


def test_parting_with_what_is_unidentified_is_not_ticked_and_keeps_the_truth(gm):
    truth = gm.game.ruleset.shop.custom_item("Knife of Agamemnon")
    alter(gm, "Bendis", "dagger", truth=truth)
    zoe = hand_out(gm, "Bendis")
    zoe.do("give-item", item="Dagger", to="Sterros")
    assert "unidentified" in only(take(gm, zoe)).reason
    assert gm.gear("Sterros") == {}
    take(gm, zoe, everything=True)
    assert gm["Sterros"].items[0].truth.name == truth.name


UNRULED = {
    "Strength": lambda zoe: zoe.fill_in(scores=(18, 10, 10, 10, 10, 10)),
    "Level": lambda zoe: zoe.do("level-up", "Bendis"),
    "Received 500 dr": lambda zoe: zoe.do("receive", amount="500 dr"),
    "Gained a sword": lambda zoe: zoe.do("buy", item="sword", payer="free"),
    "Override of Hit points": lambda zoe: zoe.edit(
        lambda draft: draft.change("Bendis", overrides={"hp": Override(amount=9)})
    ),
    "What passing time did there": lambda zoe: zoe.do("wait", days=40, pay=True),
    "changed its options": lambda zoe: alter(
        zoe, "Bendis", "dagger", choices=zoe.game.ruleset.item_choices(quality="good")
    ),
}


@pytest.mark.parametrize("what", UNRULED)
def test_what_no_rule_gives_is_listed_with_its_reason(gm, zoe, what):
    UNRULED[what](zoe)
    before = gm.game.party
    change = only(take(gm, zoe))
    assert (what in change.what, change.verdict, bool(change.reason)) == (True, "no-rule", True)
    assert gm.game.party is before


def test_a_levels_choice_is_ticked_and_one_too_many_is_not(gm):
    gm.do("finish", "Bendis")
    held = gm.fields()["general_proficiencies"].value
    gm.fill_in(general_proficiencies=held[:-1])
    zoe = hand_out(gm, "Bendis")
    zoe.fill_in(general_proficiencies=(*held[:-1], Pick("knowledge", "tides")))
    assert verdicts(take(gm, zoe)) == {"Chose Knowledge (tides) at level 4": "ticked"}
    zoe.fill_in(general_proficiencies=(*held[:-1], Pick("knowledge", "tides"), Pick("gambling")))
    assert verdicts(take(gm, zoe)) == {"Chose Gambling at level 4": "no-rule"}


def test_a_score_bought_with_experience_is_ticked_and_experience_from_nowhere_is_not():
    gm = Company(party=generate_party("tartary", pcs=1, seed=2))
    gm.do("award-xp", None, xp=40)
    player = hand_out(gm, None)
    player.do("improve", trait="dex")
    assert only(take(gm, player)).verdict == "ticked"
    assert gm.value("dex") == player.value("dex")
    player.do("award-xp", None, xp=5)
    assert only(take(gm, player)).verdict == "no-rule"


def test_a_file_edited_by_hand_is_judged_like_any_other(gm, zoe):
    bendis, *rest = zoe.game.party.members
    edited = zoe.game.party.evolve(members=(bendis.evolve(safe=10**6, notes="Rich"), *rest))
    assert sorted(verdicts(take(gm, edited)).values()) == ["no-rule", "ticked"]
    assert (gm.money("Bendis"), gm["Bendis"].notes) == (["840 dr"], "Rich")


def test_a_death_here_stands(gm, zoe):
    gm.do("dismiss", "Hor", as_="dead")
    zoe.do("give", amount="5 dr", to="Hor")
    changes = take(gm, zoe)
    assert changes.remarks == ["Hor died here after the file was handed out, and stays dead."]
    assert (only(changes).verdict, gm.money("Bendis")) == ("conflict", ["840 dr"])


def test_a_change_of_leader_here_stands(gm, zoe):
    gm.do("set-leader", "Hor", leader="Kleon")
    zoe.do("damage", "Hor", amount=1)
    assert take(gm, zoe).remarks == ["Hor now follows Kleon here."]
    assert (gm["Hor"].leader, gm["Hor"].damage) == ("Kleon", 1)


def test_one_who_was_struck_off_here_is_only_offered(gm, zoe):
    gm.do("strike-off", "Hor")
    assert only(take(gm, zoe)).verdict == "offered"
    assert "Hor" not in gm.game
    take(gm, zoe, everything=True)
    assert (gm["Hor"].leader, gm["Hor"].items) == ("Bendis", zoe["Hor"].items)


def test_an_animal_and_its_price_are_one_change(gm, zoe):
    zoe.do("buy-animal", kind="mule", name="Second")
    gm.do("spend", amount="839 dr")
    assert only(take(gm, zoe)).verdict == "conflict"
    gm.do("receive", amount="839 dr")
    assert only(take(gm, zoe)).becomes == "joins"
    assert (gm["Second"].leader, gm["Bendis"].money) == ("Bendis", zoe["Bendis"].money)


def test_a_newcomer_is_no_way_to_bring_money_in(gm, zoe):
    zoe.do("add-henchman")
    new = zoe.game.members[-1].id
    zoe.do("receive", new, amount="5,000 dr")
    zoe.do("give", new, amount="5,000 dr", to="Bendis")
    joins, gift = sorted(take(gm, zoe).changes, key=lambda each: each.becomes != "joins")
    assert "No rule gives: received 5,000 dr." in joins.reason
    assert (joins.verdict, gift.verdict, gm.money("Bendis")) == ("ticked", "no-rule", ["840 dr"])


@pytest.mark.parametrize("ruleset_id", ruleset_ids())
def test_players_who_share_an_invitation_and_its_dice_each_join_once(ruleset_id):
    gm = Company(ruleset_id)
    guests = [hand_out(gm), hand_out(gm)]
    for guest in guests:
        guest.do("generate", pcs=1)
    changes = take(gm, *guests)
    assert changes.ticked == changes.everything
    assert "where the premise" not in " ".join(each.reason for each in changes.changes)
    assert len(gm.game.members) == 2 * len(guests[0].game.members)
    assert sum(m.money for m in gm.game.members) == 2 * sum(m.money for m in guest.game.members)
    for guest in guests:
        guest.edit(lambda draft: draft.change(draft.members[0].id, damage=1))
        assert only(take(gm, guest)).what == "Hit points"
    assert [member.damage for member in gm.game.heads()] == [1, 1]
    check_ledger(gm.game.party)


def test_an_invitation_offers_the_groups_arrays_and_a_newcomers_does_not_join_them():
    gm = Company(party=generate_party("mlt", pcs=2, seed=1))
    group = [option.summary for option in gm.fields()["array"].options]
    guest = hand_out(gm)
    guest.do("add-pc")
    assert [option.summary for option in guest.fields()["array"].options] == group
    guest.do("roll-abilities")
    guest.do("finish")
    assert "rolled in the app" in only(take(gm, guest)).reason
    assert [option.summary for option in gm.fields()["array"].options] == group
    assert not gm.problems()


def test_the_players_clock_options_and_journal_are_never_taken(gm, zoe):
    zoe.do("options", experience=True)
    zoe.do("wait", days=3)
    zoe.do("damage", amount=1)
    before = gm.game.party
    take(gm, zoe, everything=True)
    assert (gm.game.clock, gm.game.party.choices) == (before.clock, before.choices)
    assert not any("days pass" in line.text for line in gm.game.party.journal)


def test_a_later_file_brings_only_what_is_new_and_an_older_one_nothing(gm, zoe):
    zoe.do("spend", amount="40 dr")
    zoe.do("damage", amount=2)
    first = zoe.game.party
    take(gm, first)
    zoe.do("spend", amount="100 dr")
    zoe.do("heal")
    assert verdicts(take(gm, zoe)) == {"Spent 100 dr": "ticked", "Hit points": "ticked"}
    assert offered(gm, first).changes == offered(gm, zoe).changes == []
    assert (gm.money("Bendis"), gm["Bendis"].damage) == (["700 dr"], 0)


def test_what_was_not_ticked_is_offered_again_and_undo_forgets(gm, zoe):
    zoe.do("spend", amount="40 dr")
    zoe.do("damage", amount=2)
    changes, before = offered(gm, zoe), gm.game
    gm.game = Game(changes.merged([changes.changes[1].key]).party)
    assert verdicts(offered(gm, zoe)) == {"Spent 40 dr": "offered"}
    gm.game = before
    assert offered(gm, zoe).ticked == changes.ticked


def test_an_edit_made_after_the_player_undoes_a_sent_one_is_new(gm, zoe):
    zoe.do("damage", amount=1)
    earlier = zoe.game
    zoe.do("spend", amount="40 dr")
    take(gm, zoe)
    zoe.game = earlier
    zoe.do("spend", amount="5 dr")
    assert verdicts(take(gm, zoe)) == {"Spent 5 dr": "ticked"}


def test_unticking_a_leader_unticks_the_new_retinue():
    gm = Company()
    guest = hand_out(gm)
    guest.do("generate", pcs=1)
    changes = offered(gm, guest)
    assert changes.toggled(changes.ticked, changes.changes[0].key, on=False) == frozenset()


def test_a_newer_handout_keeps_the_players_unsent_edits(gm, zoe):
    old = hand_out(gm, "Bendis")
    zoe.do("buy", item="composite bow")
    gm.do("receive", amount="700 dr")
    gm.do("wait", days=1)
    take(zoe, hand_out(gm, "Bendis"))
    assert (zoe.money("Bendis"), zoe.game.clock) == (["1,340 dr"], gm.game.clock)
    assert take(zoe, old).remarks == ["That file is older than yours."]
    take(gm, zoe)
    take(zoe, hand_out(gm, "Bendis"))
    assert gm.money("Bendis") == zoe.money("Bendis") == ["1,340 dr"]
    assert gm.gear()["composite_bow"] == zoe.gear()["composite_bow"] == 1
    assert offered(gm, zoe).changes == []


def test_a_newer_sheet_of_one_member_leaves_the_players_others_alone(gm, zoe):
    zoe.do("give", amount="5 dr", to="Hor")
    zoe.do("damage", "Bendis", amount=2)
    gm.do("damage", "Hor", amount=1)
    take(zoe, hand_out(gm, "Hor", kind="pdf"))
    assert [(m.name, m.damage) for m in zoe.game.members] == [
        ("Hor", 1),
        ("Bendis", 2),
        ("Sterros", 0),
    ]
    assert zoe["Hor"].leader == "Bendis"
    assert verdicts(take(gm, zoe)) == {"Given 5 dr by Bendis": "ticked", "Hit points": "ticked"}


def hit_points(typed):
    def enter(draft, member_id):
        if not typed.isdigit():
            raise BadInput("That is not a number.")
        draft.change(member_id, damage=15 - int(typed))

    def shown(game, member_id):
        return str(15 - game.member(member_id).damage)

    return Reading("Bendis", "hp", "Hit points", typed, shown, enter)


def test_a_box_is_a_reading(gm):
    pdf = hand_out(gm, "Bendis", kind="pdf").game

    def filled(typed):
        changes = review(gm.game, [Returned(pdf, [hit_points(typed)])])
        gm.game = Game(changes.merged().party)
        return [each.verdict for each in changes.changes], 15 - gm["Bendis"].damage

    assert filled("15") == ([], 15)
    assert filled("nine") == (["conflict"], 15)
    assert filled("9") == (["ticked"], 9)
    assert filled("7") == (["ticked"], 7)
    assert filled("9") == ([], 7)
    gm.do("damage", amount=1)
    assert filled("2") == (["conflict"], 6)


def test_a_henchman_with_a_player_of_his_own_goes_to_that_player(gm):
    gm.edit(lambda draft: draft.change("Hor", player="tom"))
    assert [each.member_ids for each in players(gm.game)] == [
        ("Bendis", "Sterros"),
        ("Hor", "Kleon"),
    ]
    assert [member.name for member in hand_out(gm, "Bendis").game.members] == ["Bendis", "Sterros"]


def test_a_record_of_edits_that_makes_no_sense_is_refused(gm, zoe):
    edit = Edit(number=1, id="x", accounts={"Bendis": AccountEdit(items=[{}])})
    party = zoe.game.party
    with pytest.raises(BadInput, match="damaged"):
        offered(gm, party.evolve(handout=party.handout.evolve(edits=[edit])))


def test_starting_wealth_that_was_typed_in_is_remarked_on():
    gm = Company()
    guest = hand_out(gm)
    guest.do("add-pc")
    guest.fill_in(safe=guest.game.ruleset.currency.parse("50,000 dr"))
    assert "Has 50,000 dr in money and gear, where the premise" in only(offered(gm, guest)).reason


def test_a_half_made_member_is_finished_by_its_player():
    gm = Company().add_blank()
    player = hand_out(gm, None)
    player.do("roll-abilities")
    player.do("finish")
    changes = take(gm, player)
    assert changes.ticked == changes.everything
    assert (gm[None].choices, gm[None].money) == (player[None].choices, player[None].money)
    assert gm.gear() == player.gear()


@pytest.mark.parametrize(("price", "left"), [(5000, "130 dr"), (50_000, "180 dr")])
def test_a_newcomer_pays_the_gms_prices_or_else_is_remarked_on(price, left):
    gm = Company()
    guest = hand_out(gm)
    guest.do("add-pc")
    guest.fill_in(safe=guest.game.ruleset.currency.parse("380 dr"))
    guest.do("buy", item="composite bow")
    gm.house_rule("weapons", composite_bow={"price_cp": price})
    reason = only(take(gm, guest)).reason
    assert gm.money(None) == [left]
    assert ("No rule gives: bought a composite bow for 200 dr" in reason) == (price > 5000)


def test_no_one_can_be_made_to_follow_a_member_who_has_changed_sides(gm, zoe):
    zoe.do("set-leader", "Sterros", leader="Hor")
    gm.edit(lambda draft: draft.change("Hor", band="Rebels", leader=None))
    assert only(take(gm, zoe, everything=True)).verdict == "conflict"
    assert gm["Sterros"].leader == "Bendis"


def test_the_first_handout_after_an_invitation_tells_the_player_only_the_news():
    gm = Company()
    guest = hand_out(gm)
    for procedure_id in ("add-pc", "roll-abilities", "finish"):
        guest.do(procedure_id)
    take(gm, guest)
    gm.do("level-up", None)
    changes = take(guest, hand_out(gm, None))
    assert changes.changes == []
    assert "Level 3 → 4" in changes.remarks[0]
    assert guest.value("level") == 4


def test_gear_from_nowhere_is_no_part_of_what_a_member_had_still_to_do():
    gm = Company().add("Ash")
    player = hand_out(gm, "Ash")
    player.do("buy", item="composite bow", payer="free")
    assert only(offered(gm, player)).verdict == "no-rule"
