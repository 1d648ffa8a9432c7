"""Handing out and taking back with `export` and `import`."""

import json
from pathlib import Path

import pytest

from mlt_desk.cli import main
from mlt_desk.exchange.sources import open_game
from mlt_desk.storage import PartyFile
from mlt_desk.storage.earlier import earlier_saves

ROSTER = "Name,Leader,Player,Money,GM Notes\nAshur,,Zoë,9 cr,\nBo,Ashur,,,spy\nAsa,Ashur,Tom,,\n"


@pytest.fixture
def desk(tmp_path, monkeypatch, capsys):
    def run(line, status=0):
        assert main(line.split()) == status
        printed = capsys.readouterr()
        return printed.out + printed.err

    monkeypatch.chdir(tmp_path)
    Path("watch.csv").write_text(ROSTER, encoding="utf-8")
    run("import watch.csv --ruleset lantern -o gm.mltparty")
    return run


def names(file):
    return [member.name for member in open_game(Path(file)).members]


def money(name):
    return open_game(Path("gm.mltparty")).named(name).money


@pytest.mark.parametrize("suffix", [".mltparty", ".pdf"])
def test_each_player_gets_a_handout_of_their_own_members(desk, suffix):
    desk(f"export gm.mltparty --per-player -o out{suffix}")
    assert (names(f"out - Zoë{suffix}"), names(f"out - Tom{suffix}")) == (["Ashur", "Bo"], ["Asa"])
    handout = open_game(Path(f"out - Zoë{suffix}"))
    assert (handout.party.handout.player, handout.named("Bo").gm_notes) == ("Zoë", "")


def test_the_party_remembers_who_holds_what_and_what_came_back(desk):
    desk("export gm.mltparty --per-player -o out.mltparty")
    desk("export gm.mltparty --invitation -o join.mltparty")
    Path("out - Tom.mltparty").rename("tom.mltparty")
    desk("do tom.mltparty damage amount=1")
    desk("import tom.mltparty --into gm.mltparty")
    records = PartyFile(Path("gm.mltparty")).read().handed_out
    assert [(each.kind, each.player, bool(each.returned)) for each in records] == [
        ("file", "Zoë", False),
        ("file", "Tom", True),
        ("invitation", "", False),
    ]


def test_import_takes_what_is_ticked_and_take_all_the_rest(desk):
    desk("export gm.mltparty --who ash -o zoe.mltparty")
    desk("do zoe.mltparty buy item=Staff --who Ashur")
    desk("do zoe.mltparty receive amount=100 --who Ashur")
    before = Path("gm.mltparty").read_bytes()
    listing = desk("import zoe.mltparty --into gm.mltparty --dry-run")
    assert "[x] Bought a staff for 4 p" in listing
    assert "[ ] Received 100 cr" in listing
    assert Path("gm.mltparty").read_bytes() == before
    desk("import zoe.mltparty --into gm.mltparty")
    once = Path("gm.mltparty").read_bytes()
    desk("import zoe.mltparty --into gm.mltparty")
    assert (money("Ashur"), Path("gm.mltparty").read_bytes()) == (86, once)
    desk("import zoe.mltparty --into gm.mltparty --take-all")
    assert money("Ashur") == 1086


def test_the_start_of_a_name_must_fit_only_one(desk):
    assert "could be Ashur or Asa" in desk("export gm.mltparty --who as -o a.mltparty", 2)
    assert "Ashur gives 1 cr to Asa" in desk("do gm.mltparty give amount=1 to=as --who ashu")


def test_a_roster_that_differs_imports_nothing_until_told(desk):
    Path("new.csv").write_text("Name,Money\nAshur,2 cr\nDell,1 cr\n")
    assert "--existing" in desk("import new.csv --into gm.mltparty", 2)
    desk("import watch.csv --into gm.mltparty")
    assert (names("gm.mltparty"), money("Ashur")) == (["Ashur", "Bo", "Asa"], 90)
    desk("import new.csv --into gm.mltparty --existing keep")
    assert (len(names("gm.mltparty")), money("Ashur")) == (4, 90)
    desk("import new.csv --into gm.mltparty --existing replace")
    assert (len(names("gm.mltparty")), money("Ashur")) == (4, 20)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"format": 99}, "newer MLT Desk"),
        ({"ruleset": "dreadful", "premise": "house"}, "cannot"),
        ({"handout": {"left": 3}}, "damaged"),
    ],
)
def test_one_bad_handout_among_several_changes_nothing(desk, changes, cause):
    desk("export gm.mltparty --who Ashur -o good.mltparty")
    desk("do good.mltparty damage amount=1 --who Bo")
    written = json.loads(Path("good.mltparty").read_bytes())
    Path("bad.mltparty").write_text(json.dumps(written | changes))
    before = Path("gm.mltparty").read_bytes()
    assert cause in desk("import good.mltparty bad.mltparty --into gm.mltparty", 2)
    assert Path("gm.mltparty").read_bytes() == before


def test_a_handout_never_replaces_its_party(desk):
    assert "the party itself" in desk("export gm.mltparty --who Bo -o gm.mltparty --force", 2)


def test_earlier_saves_follow_a_file_that_is_moved_and_not_a_copy_or_a_handout(desk):
    desk("export gm.mltparty --who Ashur -o zoe.mltparty")
    saves = [each.digest for each in earlier_saves(Path("gm.mltparty"))]
    Path("copy.mltparty").write_bytes(Path("gm.mltparty").read_bytes())
    desk("show copy.mltparty")
    Path("gm.mltparty").rename("moved.mltparty")
    desk("generate --ruleset lantern -o gm.mltparty")
    desk("show zoe.mltparty")
    desk("show moved.mltparty")
    assert len(saves) == 2
    assert [each.digest for each in earlier_saves(Path("moved.mltparty"))] == saves
    assert earlier_saves(Path("copy.mltparty")) == earlier_saves(Path("zoe.mltparty")) == []
