"""The window warns that someone cannot act, and lets the GM go on."""

import pytest

from mlt_desk.rules import sample_party
from mlt_desk_ui.table.entries import entries
from tests.driving import click, dialog
from tests.harness import Company


def knock_out(window, ruleset_id):
    """The first member, with the fewest points of damage that stop them acting."""
    company = Company(party=sample_party(ruleset_id))
    no_armour = {"armour": False} if ruleset_id in ("tartary", "dreadful") else {}
    for _ in range(100):
        company.do("damage", amount=1, **no_armour)
        if not company.game.can_act(member := company.game.members[0]):
            window.files.adopt(company.game.party)
            window.document.select([member.id])
            return member
    pytest.fail("Nothing stops them.")


def attack_of(window, member):
    rolls = (entry.roll for entry in entries(window.document.game, member.id) if entry.roll)
    return next(roll for roll in rolls if roll.procedure == "attack")


@pytest.mark.parametrize("ruleset_id", ["acks", "mlt", "tartary", "dreadful"])
def test_a_dialog_warns_and_goes_on(window, ruleset_id):
    member = knock_out(window, ruleset_id)
    before = len(window.document.party.journal)
    window.desk.act(attack_of(window, member), member.id)
    asked = dialog(window)
    assert asked.warning.text().startswith(f"! {member.called} is ")
    assert asked.go.text() == "Roll anyway"
    click(asked.go)
    assert len(window.document.party.journal) > before


def test_a_roll_at_once_warns_and_goes_on(window):
    member = knock_out(window, "dreadful")
    before = len(window.document.party.journal)
    window.workspace.show_place("table")
    window.desk.act(attack_of(window, member)._replace(ask=False), member.id)
    assert "cannot act" in window.toast.message.text()
    assert len(window.document.party.journal) > before


def test_the_shop_warns_before_and_after(window, qtbot):
    member = knock_out(window, "acks")
    window.document.apply("Gift", lambda draft: draft.holdings.receive(member.id, 10_000))
    window.workspace.show_place("equipment")
    shop, money = window.workspace.panel("equipment").shop, window.document.member.money
    shop.search.setText("Dagger")
    qtbot.waitUntil(lambda: "cannot act" in shop.warning.text())
    click(shop.buy)
    assert "cannot act" in window.toast.message.text()
    assert window.document.member.money < money
