import json

from mlt_desk.cli import main


def run(*words):
    return main([str(word) for word in words])


def shown(party, capsys):
    capsys.readouterr()
    assert run("show", party, "--json") == 0
    return json.loads(capsys.readouterr().out)


def test_the_date_is_set_and_shown(tmp_path, capsys):
    party = tmp_path / "club.mltparty"
    run("generate", "--ruleset", "dreadful", "--pcs", 1, "--seed", 1, "-o", party)
    assert run("do", party, "options", "date=3 March 1890") == 0
    assert run("do", party, "options", "date=30 February 1890") == 2
    assert "February 1890 has 28 days" in capsys.readouterr().err
    assert shown(party, capsys)["date"] == "Monday 3 March 1890"


def test_a_march_a_stay_in_town_and_two_reports(tmp_path, capsys):
    party, roster = tmp_path / "band.mltparty", tmp_path / "band.csv"
    roster.write_text(
        "Name,Role,Leader,Class,Level,STR,INT,WIS,DEX,CON,CHA,Equipment\n"
        "Kleon,PC,,Fighter,3,10,10,10,10,10,10,4 iron rations\n"
        "Bato,henchman,Kleon,Fighter,1,10,10,10,10,10,10,\n",
        encoding="utf-8",
    )
    run("import", roster, "-o", party)
    assert shown(party, capsys)["where"] == "town"
    assert run("do", party, "march", "miles=-150") == 2
    assert run("do", party, "march", "miles=150", "terrain=hills") == 0
    assert run("report", party, "-o", tmp_path / "first.md") == 0
    assert run("do", party, "wait", "days=19", "where=town") == 0
    assert run("do", party, "payday") == 0
    now = shown(party, capsys)
    assert (now["date"], now["where"]) == ("1 Apellaios, 300 BC", "town")
    calamity = "Bato: a calamity, with its loyalty roll (a month unpaid)."
    assert {"text": calamity, "member": "Bato"} in now["due"]
    assert run("report", party, "-o", tmp_path / "second.md") == 0
    first, second = ((tmp_path / f"{n}.md").read_text("utf-8") for n in ("first", "second"))
    assert ("sets out" in first, "sets out" in second, "calamity" in second) == (True, False, False)
