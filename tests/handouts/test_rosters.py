"""A roster that updates its members."""

import csv
import io
from random import Random

import pytest

from mlt_desk.exchange.columns import Layout
from mlt_desk.exchange.grid import read_grids
from mlt_desk.exchange.roster_in import read_roster
from mlt_desk.exchange.roster_out import roster_file
from mlt_desk.exchange.roster_update import roster_review
from mlt_desk.rules import Draft, Game, generate_party, sample_party
from mlt_desk.rules.registry import ruleset_ids
from tests.fuzzing import check_ledger
from tests.harness import Company
from tests.secrets import with_any_secrets


def update(company, text):
    layout = Layout.find(read_grids(text.encode()), type(company.game.ruleset))
    changes = roster_review(company.game, read_roster(Draft(company.game), layout))
    company.game = Game(changes.merged().party)
    return [(each.what, each.here, each.theirs) for each in changes.changes]


def exported(company, **cells):
    """With these cells of the first row changed; `{}` stands for what one held."""
    rows = list(
        csv.DictReader(io.StringIO(roster_file(company.game, ".csv")[0].decode("utf-8-sig")))
    )
    rows[0] |= {header: text.format(rows[0][header]) for header, text in cells.items()}
    writer = csv.DictWriter(file := io.StringIO(), rows[0])
    writer.writeheader()
    writer.writerows(rows)
    return file.getvalue()


@pytest.mark.parametrize("ruleset_id", ruleset_ids())
def test_an_exported_roster_changes_only_what_was_edited(ruleset_id):
    company = Company(party=with_any_secrets(sample_party(ruleset_id), Random(1)))
    assert update(company, exported(company)) == []
    first, *others = company.game.party.members
    changes = update(company, exported(company, Equipment="{}; Jade idol", Notes="Tall"))
    assert [what for what, *_ in changes] == ["Notes", "Jade idol"]
    now = company[None]
    assert now.evolve(items=now.items[:-1], notes=first.notes) == first
    assert list(company.game.party.members[1:]) == others


def test_a_games_own_column_changes_nothing_else():
    company = Company(party=generate_party("mlt", pcs=1, seed=3))
    company.do("damage", amount=2)
    before, scores = company[None], company.values("str int dex con cha")
    changes = update(company, f"Name,WIS,Money\n{before.name},7,12 dr\n")
    assert [(what, theirs) for what, _, theirs in changes] == [("Money", "12 dr"), ("WIS", "7")]
    after = company[None]
    assert (company.money(None), company.value("wis")) == (
        [company.game.ruleset.currency.format(12 * 48 + before.in_purse)],
        7,
    )
    assert company.values("str int dex con cha") == scores
    assert (after.items, after.damage, after.purse) == (before.items, 2, before.purse)
    assert after.choices.hit_dice == before.choices.hit_dice
    check_ledger(company.game.party)


def test_each_change_of_gear_is_listed_and_items_that_match_keep_ids_and_secrets():
    company = Company().add_roster(
        "Name,Equipment\nAsh,2 Torches; Rope; Dagger (gm note: cursed)\n"
    )
    dagger = company[None].items[-1]
    changes = update(company, "Name,Equipment\nAsh,3 Dagger; Backpack (Torches x2)\nBo,Spear\n")
    assert len([what for what, *_ in changes]) == 5
    kept = company["Ash"].item(dagger.id)
    assert (kept.quantity, kept.gm_note) == (3, "cursed")
    bag, torches = (
        next(i for i in company["Ash"].items if i.ware == w) for w in ("backpack", "torches")
    )
    assert (torches.container, len(company["Ash"].items)) == (bag.id, 3)
    assert [member.name for member in company.game.members] == ["Ash", "Bo"]


def test_role_and_leader_only_break_ties():
    company = Company().add_roster("Name,Leader\nAsh,\nBo,\nDolon,Ash\nDolon,Bo\n")
    update(company, "Name,Leader,Notes\nDolon,Bo,Second\nBo,Ash,Demoted\n")
    assert [
        (member.notes, company.game.leader(member).name) for member in company.game.members[1:]
    ] == [
        ("Demoted", "Ash"),
        ("", "Ash"),
        ("Second", "Bo"),
    ]
