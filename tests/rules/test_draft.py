import pytest

from mlt_desk.rules import BadInput, Draft, Game, Refusal, generate_party, new_party


@pytest.fixture
def draft():
    return Draft(Game(new_party("lantern")))


def names(member):
    return [(item.name, item.quantity) for item in member.items]


def test_every_change_of_money_or_items_gets_a_ledger_line(draft):
    ash = draft.add("pc").id
    draft.holdings.receive(ash, 50, "Pay")
    draft.holdings.buy(ash, draft.ruleset.new_item("lantern", 2), why="Shopping")
    lines = [(line.text, line.money, line.items) for line in draft.finish().ledger]
    assert lines == [("Pay", 50, {}), ("Shopping", -30, {"Lantern": 2})]


def test_paying_takes_from_safe_keeping_and_then_the_purse(draft):
    ash = draft.add("pc", name="Ash", safe=7, purse={10: 2}).id
    draft.holdings.pay(ash, 10)
    assert (draft.member(ash).safe, draft.member(ash).purse) == (0, {10: 1, 1: 7})
    with pytest.raises(Refusal, match="Ash has 1 cr 7 p, and cannot pay 2 cr"):
        draft.holdings.pay(ash, 20)


def test_the_first_weapon_is_in_hand_and_like_items_stack(draft):
    ash = draft.add("pc").id
    for _ in range(3):
        draft.holdings.acquire(ash, draft.ruleset.new_item("staff"))
    assert [(i.place, i.quantity) for i in draft.member(ash).items] == [("hand", 1), ("carried", 2)]


def test_a_bag_moves_with_its_contents_but_not_into_itself(draft):
    ash, mule = draft.add("pc").id, draft.add("henchman").id
    bag = draft.holdings.acquire(ash, draft.ruleset.new_item("satchel"))
    draft.holdings.acquire(ash, draft.ruleset.new_item("lantern").evolve(container=bag.id))
    with pytest.raises(Refusal, match="inside itself"):
        draft.holdings.move(ash, bag.id, container=bag.id)
    draft.holdings.move(ash, bag.id, mule)
    satchel, lantern = draft.member(mule).items
    assert (names(draft.member(ash)), lantern.container) == ([], satchel.id)


def test_the_followers_of_one_who_leaves_pass_up_the_chain(draft):
    chief = draft.add("pc").id
    deputy = draft.add("henchman", chief).id
    junior = draft.add("henchman", deputy).id
    draft.release(deputy, "dismissed")
    assert [member.id for member in draft.followers(chief)] == [junior]
    assert draft.member(deputy).leader is None


def test_no_one_follows_their_own_follower(draft):
    chief = draft.add("pc").id
    with pytest.raises(Refusal, match="own follower"):
        draft.set_leader(chief, draft.add("henchman", chief).id)


def test_an_edit_derives_only_the_member_that_changed():
    game = Game(generate_party("lantern", seed=1))
    first, second = (member.id for member in game.members[:2])
    sheets = game.sheet(first), game.sheet(second)
    draft = Draft(game)
    draft.change(first, damage=2)
    after = Game(draft.finish(), game)
    assert after.sheet(second) is sheets[1]
    assert after.sheet(first).number("hp_now") == sheets[0].number("hp") - 2


def test_followers_stay_in_roster_order_as_they_come_and_go(draft):
    chief, rival = draft.add("pc").id, draft.add("pc").id
    first, second, third = (draft.add("henchman", chief).id for _ in range(3))
    assert len(draft.followers(chief)) == 3
    for member_id in (third, first, second):
        draft.set_leader(member_id, rival)
    draft.delete(second)
    assert [member.id for member in draft.followers(rival)] == [first, third]
    assert draft.followers(chief) == []


@pytest.mark.parametrize("field", ["name", "player", "notes", "gm_notes"])
def test_a_text_past_its_limit_is_refused_but_one_already_saved_stays(field):
    draft = Draft(Game(new_party()))
    member = draft.add("pc")
    with pytest.raises(BadInput, match="at most"):
        draft.change(member.id, **{field: "x" * 100_001})
    saved = draft.party.evolve(members=(member.evolve(**{field: "x" * 100_001}),))
    assert Draft(Game(saved)).change(member.id, damage=1).damage == 1


def test_items_with_different_secrets_do_not_stack():
    draft = Draft(Game(new_party()))
    member, ring = draft.add("pc"), draft.ruleset.shop.custom_item("Ring")
    for note in ("cursed", "", "cursed"):
        draft.holdings.acquire(member.id, ring.evolve(gm_note=note))
    held = draft.member(member.id).items
    assert [(item.gm_note, item.quantity) for item in held] == [("cursed", 2), ("", 1)]
