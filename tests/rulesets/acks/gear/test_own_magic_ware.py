from tests.harness import Company


def test_a_magic_item_can_be_among_the_partys_own_wares():
    company = Company("acks").add("Odo")
    sword = company.game.ruleset.new_item("sword_1").evolve(id="own_1")
    company.edit(lambda draft: draft.change_party(own_wares=(sword,)))
    assert company.game.ruleset.shop.wares["own_1"].kind == "weapon"
