"""The code in docs/writing-a-ruleset.md works as it is printed."""

import inspect
import json
import re
import shlex
from pathlib import Path
from typing import get_args

import pytest
from pypdf import PdfReader

from mlt_desk import rules as r
from mlt_desk.plugins import install_plugin

GUIDE = (Path(__file__).parents[2] / "docs" / "writing-a-ruleset.md").read_text(encoding="utf-8")


def test_every_command_of_the_guide_runs(sources, desk):
    lines = re.findall(r"^mlt-desk (.*)", GUIDE.replace("path/to/", "sources/"), re.M)
    said = [desk(*shlex.split(line)) for line in lines]
    assert "Hero 1" in "".join(page.extract_text() for page in PdfReader("heroes.pdf").pages)
    # A 5 and at least 1 for luck reach 6.
    assert "Delver 1 finds something." in said[-1]


@pytest.fixture
def miner(sources):
    install_plugin(sources["delve"])
    draft = r.Draft(r.Game(r.new_party("delve")))
    member = draft.add("pc", name="Ann")
    draft.choose(member.id, trade="miner", curse=2)
    draft.ruleset.complete(draft, member.id)
    return draft


def procedure(game, procedure_id):
    return next(each for each in game.ruleset.procedures() if each.id == procedure_id)


def test_the_worked_procedure_has_odds_and_a_secret(miner):
    game = r.Game(miner.finish())
    search = procedure(game, "search")
    # Luck 1 against 5 needs a 4, 5 or 6.
    assert r.prepare(game, search, (), {}).call.odds(game).chance == 0.5
    assert [r.perform(game, search, (), {"secretly": s}).secret for s in ("no", "yes")] == [0, 1]


def test_one_who_is_down_cannot_search_and_can_be_bandaged(miner):
    miner.change(miner.members[0].id, damage=8)
    game = r.Game(miner.finish())
    with pytest.raises(r.CannotAct, match="down"):
        r.perform(game, procedure(game, "search"))
    assert 4 <= r.perform(game, procedure(game, "bandage")).party.members[0].damage <= 7


def test_the_curse_stays_with_the_gm(miner):
    party = miner.finish()
    assert [each.members[0].choices.curse for each in (party, r.players_copy(party))] == [2, 0]


def test_a_delver_goes_through_a_roster(sources, desk):
    install_plugin(sources["delve"])
    Path("in.csv").write_text("Name,Trade,Equipment\nAnn,miner,Pick\n")
    desk("import", "in.csv", "--ruleset", "delve", "-o", "ours.mltparty")
    (ann,) = json.loads(desk("show", "ours.mltparty", "--json"))["members"]
    assert ann["values"]["hp"] == 8
    desk("export", "ours.mltparty", "-o", "out.csv")
    assert "Miner" in Path("out.csv").read_text(encoding="utf-8")


def test_the_reference_has_every_field_block_and_place_for_a_button():
    fields = [
        each for each in vars(r).values() if inspect.isclass(each) and r.Field in each.__mro__
    ]
    names = [each.__name__ for each in (*fields, *get_args(r.Block)) if each is not r.Field]
    assert [
        n for n in (*names, *get_args(r.ButtonPlace)) if not re.search(f"`{n}[`(]", GUIDE)
    ] == []


def test_each_signature_in_the_reference_is_true():
    checked = 0
    for name, listed in re.findall(r"`(\w+)\(([a-z_, ]+)\)`", GUIDE):
        found = getattr(r, name, None) if name[0].isupper() else getattr(r.Ruleset, name, None)
        if callable(found):
            real = [key for key in inspect.signature(found).parameters if key != "self"]
            named = listed.split(", ")
            assert named == real[: len(named)], name
            checked += 1
    assert checked > 30
