import re
import sys
from pathlib import Path

import pytest

from mlt_desk.cli import main
from mlt_desk.rules import registry

GUIDE = Path(__file__).parents[2] / "docs" / "writing-a-ruleset.md"


@pytest.fixture(autouse=True)
def no_plugin_outlives_its_test(monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    yield
    for name in [name for name in sys.modules if name.partition(".")[0] in ("grit", "delve")]:
        del sys.modules[name]
    registry.forget_rulesets()


@pytest.fixture
def sources(tmp_path):
    """A folder for each game in the author's guide, with the files just as it prints them."""
    folders = {}
    text = GUIDE.read_text(encoding="utf-8")
    for name, code in re.findall(r"^`([\w./]+)`:\n\n```\w+\n(.*?)```", text, re.M | re.S):
        if name == "pyproject.toml":
            game = re.search(r'name = "(\w+)"', code)[1]
            folders[game] = tmp_path / "sources" / game
        path = folders[game] / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(code, encoding="utf-8")
    return folders


@pytest.fixture
def desk(tmp_path, monkeypatch, capsys):
    """Runs a command, and returns what it printed."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0):
        ended = main([str(each) for each in arguments])
        printed = "".join(capsys.readouterr())
        assert ended == status, printed
        return printed

    return run
