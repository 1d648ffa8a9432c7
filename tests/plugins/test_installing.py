import pickle
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from mlt_desk.plugins import install_plugin, installed_plugins
from mlt_desk.printing import PrintJob, worker
from mlt_desk.rules import BadInput, generate_party
from mlt_desk.rules.registry import ruleset_ids


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def as_wheel(folder):
    path = folder.with_name("delve-1.0-py3-none-any.whl")
    with zipfile.ZipFile(path, "w") as wheel:
        for file in (folder / "delve").rglob("*"):
            wheel.write(file, file.relative_to(folder))
        wheel.writestr("delve-1.0.dist-info/METADATA", "Name: delve\nVersion: 1.0\n")
        points = "[mlt_desk.rulesets]\ndelve = delve:Delve\n"
        wheel.writestr("delve-1.0.dist-info/entry_points.txt", points)
    return path


def as_src_layout(folder):
    (folder / "src").mkdir()
    (folder / "delve").rename(folder / "src" / "delve")
    return folder


FORMS = {
    "folder": lambda folder: folder,
    "project file": lambda folder: folder / "pyproject.toml",
    "src layout": as_src_layout,
    "wheel": as_wheel,
    "zip of the files": lambda folder: Path(shutil.make_archive(folder, "zip", folder)),
    "zip of the folder": lambda f: Path(shutil.make_archive(f, "zip", f.parent, f.name)),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_plugin_is_installed_and_then_needs_its_source_no_more(sources, desk, form):
    assert "delve 1.0, with Delve" in desk("rulesets", "--install", FORMS[form](sources["delve"]))
    shutil.rmtree("sources")
    assert "The old mine" in desk("rulesets")
    assert len(generate_party("delve", pcs=2, seed=1).members) == 2


def test_a_removed_plugin_is_gone_and_its_party_says_what_it_needs(sources, desk, desk_home):
    install_plugin(sources["grit"])
    desk("generate", "--ruleset", "grit", "-o", "ours.mltparty")
    assert "Did you mean “grit”" in desk("rulesets", "--remove", "grits", status=2)
    assert "came with MLT Desk" in desk("rulesets", "--remove", "acks", status=2)
    assert "Removed grit 1.0" in desk("rulesets", "--remove", "grit")
    assert list((desk_home / "plugins").iterdir()) == []
    assert "“grit” is not installed" in desk("show", "ours.mltparty", status=2)


def test_a_plugin_is_not_imported_until_it_is_asked_for(sources, desk):
    install_plugin(sources["grit"])
    desk("generate", "--ruleset", "lantern", "-o", "ours.mltparty")
    desk("show", "ours.mltparty")
    assert "grit" in ruleset_ids()
    assert "grit" not in sys.modules


def test_an_update_replaces_a_plugin_but_a_faulty_one_does_not(sources):
    assert not install_plugin(sources["grit"]).needs_restart
    generate_party("grit", pcs=1, seed=1)
    edit(sources["grit"] / "pyproject.toml", "1.0", "2.0")
    edit(sources["grit"] / "grit.py", 'name = "Grit"', 'name = "Grit" +')
    with pytest.raises(BadInput, match="SyntaxError"):
        install_plugin(sources["grit"])
    assert [plugin.title for plugin in installed_plugins()] == ["grit 1.0"]
    edit(sources["grit"] / "grit.py", '"Grit" +', '"True Grit"')
    updated = install_plugin(sources["grit"])
    assert (updated.games, updated.needs_restart) == (("True Grit",), True)
    assert [plugin.title for plugin in installed_plugins()] == ["grit 2.0"]


def test_what_tools_leave_in_a_source_folder_is_not_copied(sources):
    for name in (".git/HEAD", "env/pyvenv.cfg", "grit.egg-info/PKG-INFO"):
        (sources["grit"] / name).parent.mkdir()
        (sources["grit"] / name).touch()
    folder = install_plugin(sources["grit"]).plugin.folder
    assert [name for name in (".git", "env", "grit.egg-info") if (folder / name).exists()] == []


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        ("pyproject.toml", "[project]", "[project", "is not TOML"),
        ("pyproject.toml", "mlt_desk.rulesets", "rulesets", 'entry-points."mlt_desk.rulesets"'),
        ("pyproject.toml", 'name = "grit"', 'name = ".."', "has no name"),
        ("pyproject.toml", 'grit = "', 'acks = "', "already provides the ruleset “acks”"),
        ("pyproject.toml", "grit:Grit", "json:Grit", "“json” is already in use"),
        ("pyproject.toml", "grit:Grit", "grit Grit", "a module and a class"),
        ("grit.py", "from mlt_desk", "import no_such_library\nfrom mlt_desk", "no_such_library"),
        ("grit.py", "def page", "def pages", "has no page method"),
    ],
)
def test_a_faulty_plugin_is_refused_and_leaves_nothing(
    sources, desk, desk_home, file, old, new, said
):
    edit(sources["grit"] / file, old, new)
    assert said in desk("rulesets", "--install", sources["grit"], status=2)
    assert list((desk_home / "plugins").iterdir()) == []


def test_what_is_no_plugin_is_told_what_one_is(desk, sources, monkeypatch):
    Path("notes.whl").write_text("notes")
    assert "does not exist" in desk("rulesets", "--install", "nowhere", status=2)
    for source in ("notes.whl", "sources"):
        assert "A plugin is a wheel" in desk("rulesets", "--install", source, status=2)
    monkeypatch.setattr("mlt_desk.plugins.MOST_PLUGIN_FILES", 3)
    for source in (sources["delve"], as_wheel(sources["delve"])):
        assert "may have at most" in desk("rulesets", "--install", source, status=2)


def test_the_process_that_draws_pages_finds_a_plugin(sources):
    install_plugin(sources["delve"])
    party = generate_party("delve", pcs=1, seed=1)
    request = worker.PrintRequest(worker.PrintOrder(party, PrintJob()), [party.members[0].id])
    sent = pickle.dumps(list(party.members)) + pickle.dumps(request)
    replies = subprocess.run(worker.command(), input=sent, capture_output=True, check=True).stdout
    assert b"%PDF" in replies
