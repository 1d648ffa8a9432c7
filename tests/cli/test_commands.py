import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from pypdf import PdfReader, PdfWriter

from mlt_desk.cli import main
from mlt_desk.errors import BadInput
from mlt_desk.storage import PartyFile, app_folder
from tests.links import make_link

PARTY = "watch.mltparty"
COMMAND = [sys.executable, "-c", "import sys; from mlt_desk.cli import main; sys.exit(main())"]


@pytest.fixture
def desk(tmp_path, monkeypatch, capsys):
    """Runs a command in a folder that holds a party of Ash and Bo, and returns what it printed."""

    def run(line, status=0):
        assert main(line.split()) == status
        printed = capsys.readouterr()
        return printed.err if status == 2 else printed.out + printed.err

    monkeypatch.chdir(tmp_path)
    Path("watch.csv").write_text(
        "Name,Leader,Calling,Brawn,Speed,Wits,GM Notes\n"
        "Ash,,Warden,3,2,1,\nBo,Ash,Clerk,1,2,3,spy\n"
    )
    run(f"import watch.csv --ruleset lantern -o {PARTY}")
    return run


def members(desk, file=PARTY):
    return {each["name"]: each for each in json.loads(desk(f"show {file} --json"))["members"]}


def test_rulesets_lists_each_id_first(desk):
    ids = {line.split()[0] for line in desk("rulesets").splitlines()}
    assert ids >= {"mlt", "acks", "tartary", "dreadful", "lantern", "night", "established"}


def test_the_same_seed_gives_the_same_party_under_another_id(desk):
    for name, seed in (("a", 5), ("b", 5), ("c", 6)):
        desk(f"generate --pcs 2 --seed {seed} -o {name}.mltparty")
    a, b, c = (json.loads(Path(f"{name}.mltparty").read_bytes()) for name in "abc")
    assert len({each.pop("id") for each in (a, b, c)}) == 3
    assert a == b != c


def test_every_value_is_the_sum_of_its_reasons(desk):
    desk("generate --seed 1 --name March -o march.mltparty")
    shown = json.loads(desk("show march.mltparty --json"))
    assert (shown["name"], shown["ruleset"]) == ("March", "mlt")
    assert sum(member["role"] == "pc" for member in shown["members"]) == 4
    for member in shown["members"]:
        for key, value in member["values"].items():
            assert sum(part["amount"] for part in member["why"][key]) == pytest.approx(value)


def test_show_and_check(desk):
    assert "Bo · Clerk · follower of Ash" in desk(f"show {PARTY}")
    assert desk(f"check {PARTY}") == "No rule is broken.\n"
    Path("more.csv").write_text("Name,Calling\nCy,Juggler\n")
    assert "Broken rule: Cy" in desk(f"import more.csv --into {PARTY}")
    assert desk(f"check {PARTY}", 1) == "Cy: “Juggler” is not a calling.\n"


def test_do_saves_in_place_and_uses_the_tables_dice(desk):
    assert "with 6, and wins" in desk(f"do {PARTY} dare --who bo trait=wits --dice 3")
    desk(f"do {PARTY} damage amount=2 --who Ash")
    desk(f"do {PARTY} damage amount=5 --who Ash --dry-run")
    values = members(desk)["Ash"]["values"]
    assert values["hp"] - values["hp_now"] == 2


def test_do_lists_procedures_and_their_inputs(desk):
    assert "  dare " in desk(f"do {PARTY} --help")
    assert "trait=brawn | speed | wits" in desk(f"do {PARTY} dare --help")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("shwo x", "Did you mean “show”"),
        ("gone.mltparty", "does not exist"),
        ("show gone.mltparty", "does not exist"),
        ("show .", "folder"),
        ("show watch.csv", "Import it"),
        ("show torn.mltparty", "damaged"),
        ("do other.mltparty wait days=1", "“zork” is not installed"),
        (f"generate -o {PARTY}", "--force"),
        (f"import watch.csv --ruleset lantern -o {PARTY}", "--force"),
        ("import watch.csv --ruleset lantern -o watch.csv", "--force"),
        (f"export {PARTY} -o watch.csv", "--force"),
        (f"import {PARTY} -o watch.csv", "--force"),
        (f"generate --name {'x' * 201} -o new.mltparty", "at most 200"),
        (f"import watch.csv --name {'x' * 201} --into {PARTY}", "at most 200"),
        (f"do {PARTY} add-condition name={'x' * 201} --who Bo", "at most 200"),
        ("import watch.csv", "-o OUT"),
        ("generate --pcs 0 -o new.mltparty", "--pcs"),
        ("generate --premise none -o new.mltparty", "no premise “none”"),
        (f"export {PARTY} -o new.doc", "must end in"),
        (f"export {PARTY} -o nowhere/new.csv", "folder does not exist"),
        (f"export {PARTY} -o new.pdf --layout poster", "poster"),
        (f"export {PARTY} -o new.pdf --who Cy", "No member is called “Cy”"),
        (f"do {PARTY} damage amount=-1 --who Ash", "negative"),
        (f"do {PARTY} damage 3 --who Ash", "KEY=VALUE"),
        (f"do {PARTY} dare --who Ash --dice 7", "cannot show 7"),
        (f"do {PARTY} dar", "Did you mean “dare”"),
        (f"pack {PARTY} --take watch.csv", "not TOML"),
    ],
)
def test_bad_input_gets_one_sentence_and_changes_no_file(desk, line, cause):
    Path("torn.mltparty").write_bytes(Path(PARTY).read_bytes()[:90])
    Path("other.mltparty").write_bytes(Path(PARTY).read_bytes().replace(b"lantern", b"zork"))
    before = {path: path.read_bytes() for path in Path().iterdir()}
    (sentence,) = desk(line, 2).splitlines()
    assert cause in sentence
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_the_rules_refusing_is_status_1(desk):
    assert "does not apply to Ash" in desk(f"do {PARTY} promote --who Ash", 1)


def test_an_unexpected_error_is_logged_not_printed(desk, monkeypatch):
    monkeypatch.setattr("mlt_desk.cli.check.open_game", lambda path: 1 / 0)
    said = desk(f"check {PARTY}", 2)
    (log,) = app_folder("logs").iterdir()
    assert str(log) in said
    assert "Traceback" in log.read_text(encoding="utf-8")
    assert "Traceback" not in said


def test_export_writes_each_format(desk):
    desk(f"export {PARTY} -o a.pdf --layout sheets --paper letter --who Bo")
    (page,) = PdfReader("a.pdf").pages
    assert page.mediabox.width == 612
    desk(f"export {PARTY} -o a.md")
    assert "### Bo" in Path("a.md").read_text(encoding="utf-8")
    desk(f"export {PARTY} -o a.xlsx")
    desk("import a.xlsx --ruleset lantern -o again.mltparty")
    assert members(desk, "again.mltparty")["Bo"]["values"] == members(desk)["Bo"]["values"]


def test_only_what_changed_is_printed_again(desk):
    line = f"export {PARTY} -o a.pdf --layout sheets --only-changed"
    assert "2 pages" in desk(line)
    assert "Nothing has changed" in desk(line, 1)
    desk(f"do {PARTY} damage amount=1 --who Bo")
    desk(line)
    assert list(members(desk, "a.pdf")) == ["Bo"]


def test_a_printed_sheet_opens_again_and_restores_a_member_only_when_asked(desk):
    desk(f"export {PARTY} -o a.pdf")
    desk("import a.pdf -o again.mltparty")
    assert members(desk, "again.mltparty")["Bo"] == members(desk)["Bo"] | {"gm_notes": ""}
    desk(f"do {PARTY} damage amount=1 --who Bo")
    assert "nothing new" in desk(f"import a.pdf --into {PARTY}")
    assert "Hit points now:" in desk(f"import a.pdf --into {PARTY} --existing replace")
    bo = members(desk)["Bo"]
    assert (bo["values"]["hp_now"], bo["gm_notes"]) == (bo["values"]["hp"], "spy")


def test_a_pack_goes_in_and_out(desk):
    Path("in.toml").write_text('ruleset = "lantern"\n[callings.rows.clerk]\nhp = 40\n')
    assert "Bo: " in desk(f"pack {PARTY} --take in.toml")
    assert members(desk)["Bo"]["values"]["hp"] == 41
    desk(f"pack {PARTY} -o out.toml")
    assert "hp = 40" in Path("out.toml").read_text(encoding="utf-8")
    desk(f"pack {PARTY} --reset")
    assert "no house rules" in desk(f"pack {PARTY}")


def test_a_real_process_needs_no_qt_and_copes_with_ascii_and_a_closed_pipe(desk):
    desk("generate --ruleset tartary --name Żółć --seed 1 -o t.mltparty")
    plain = os.environ | {"PYTHONIOENCODING": "ascii", "PYTHONPROFILEIMPORTTIME": "1"}
    done = subprocess.run([*COMMAND, "show", "t.mltparty"], capture_output=True, env=plain)
    assert done.stdout.decode().startswith("Żółć")
    assert not any(name in done.stderr for name in (b"PySide6", b"reportlab", b"openpyxl"))
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "show", "t.mltparty"], **pipes) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def files_here():
    return {path: path.read_bytes() for path in Path().iterdir()}


@pytest.mark.parametrize(
    "line",
    [
        "generate --ruleset lantern -o link.md",
        f"export {PARTY} -o link.pdf",
        f"pack {PARTY} -o link.toml",
    ],
)
def test_a_link_to_a_party_is_not_written_through(desk, line):
    Path("in.toml").write_text('ruleset = "lantern"\n[callings.rows.clerk]\nhp = 40\n')
    desk(f"pack {PARTY} --take in.toml")
    make_link(Path(line.split()[-1]), PARTY)
    assert f"“{line.split()[-1]}”" in desk(line, 2)
    assert set(members(desk)) == {"Ash", "Bo"}


@pytest.mark.parametrize("suffix", [".xlsx", ".csv", ".md", ".pdf"])
def test_someone_elses_file_is_replaced_only_by_force(desk, suffix):
    (mine := Path(f"mine{suffix}")).write_bytes(b"An evening of work")
    assert "--force" in desk(f"export {PARTY} -o {mine}", 2)
    assert mine.read_bytes() == b"An evening of work"
    desk(f"export {PARTY} -o {mine} --force")
    assert mine.read_bytes() != b"An evening of work"


def test_a_players_filled_pdf_stops_every_players_from_being_written(desk):
    desk("generate --ruleset lantern --pcs 2 --seed 1 -o two.mltparty")
    line = "export two.mltparty -o out.pdf --per-player"
    desk(line)
    desk(line)
    first, last = sorted(Path().glob("out - *.pdf"))
    PdfWriter(clone_from=last).write(last)
    first.unlink()
    before = files_here()
    assert last.name in desk(line, 2)
    assert files_here() == before


def test_a_print_that_cannot_be_noted_in_the_party_changes_no_file(desk, monkeypatch):
    def read_only(file, party):
        raise BadInput("It is read-only.")

    desk(f"export {PARTY} -o old.pdf --who Bo")
    before = files_here()
    monkeypatch.setattr(PartyFile, "save", read_only)
    for name in ("old.pdf", "new.pdf"):
        assert "read-only" in desk(f"export {PARTY} -o {name} --only-changed", 2)
    assert files_here() == before


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EPIPE])
@pytest.mark.parametrize(
    "line",
    [
        f"do {PARTY} damage amount=1 --who Ash",
        f"import watch.csv --into {PARTY} --existing copy",
        f"import a.pdf --into {PARTY} --existing replace",
        f"export {PARTY} -o b.pdf",
        f"pack {PARTY} --take in.toml",
        "generate --ruleset lantern -o new.mltparty",
    ],
)
def test_when_output_fails_the_status_says_whether_a_file_changed(desk, monkeypatch, line, code):
    def fail(text):
        raise OSError(code, os.strerror(code))

    Path("in.toml").write_text('ruleset = "lantern"\n[callings.rows.clerk]\nhp = 40\n')
    desk(f"export {PARTY} -o a.pdf")
    desk(f"do {PARTY} damage amount=1 --who Bo")
    before = files_here()
    with monkeypatch.context() as patch:
        patch.setattr(sys.stdout, "write", fail)
        status = main(line.split())
    assert (status, files_here() == before) in [(0, False), (2, True)]


def test_a_roster_export_says_that_it_holds_the_gms_notes(desk):
    assert "holds the GM’s notes" in desk(f"export {PARTY} -o out.csv")


@pytest.mark.parametrize(
    "line",
    [
        f"generate --ruleset lantern -o {'x' * 300}.mltparty",
        "generate --ruleset lantern --name \udcff -o a.md",
        f"do {PARTY} add-condition name=\udcff --who Bo",
    ],
    ids=["long", "name", "input"],
)
def test_an_impossible_name_is_no_unexpected_error(desk, line):
    assert "unexpected" not in desk(line, 2)


def test_of_two_commands_at_once_both_take_effect(desk, monkeypatch):
    save, before = PartyFile.save, members(desk)["Ash"]["values"]["hp_now"]

    def overtaken(file, party):
        monkeypatch.setattr(PartyFile, "save", save)
        desk(f"do {PARTY} damage amount=1 --who Ash")
        save(file, party)

    monkeypatch.setattr(PartyFile, "save", overtaken)
    desk(f"do {PARTY} damage amount=2 --who Ash")
    assert members(desk)["Ash"]["values"]["hp_now"] == before - 3


def test_a_name_sends_no_commands_to_a_terminal(desk):
    desk(f"do {PARTY} add-condition name=\x1b[2J --who Bo")
    desk(f"export {PARTY} -o watch.md")
    assert "\x1b" not in desk(f"show {PARTY}") + Path("watch.md").read_text(encoding="utf-8")


def test_the_dead_cannot_shop(desk):
    Path("one.csv").write_text("Name,Class,Money\nKleon,Fighter,100 dr\n")
    desk("import one.csv -o one.mltparty")
    desk("do one.mltparty buy item=dagger --who Kleon --dry-run")
    desk("do one.mltparty damage amount=500 --who Kleon")
    before = files_here()
    assert "Kleon" in desk("do one.mltparty buy item=dagger --who Kleon", 1)
    assert files_here() == before


def test_check_lists_a_house_rule_that_does_nothing(desk):
    file = PartyFile(Path(PARTY))
    rules = {"calings": {"rows": {"clerk": {"hp": 40}}}}
    file.save(file.read().evolve(house_rules=rules))
    assert "calings" in desk(f"check {PARTY}", 1)
