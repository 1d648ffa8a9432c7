from importlib.metadata import EntryPoint
from pathlib import Path

import pytest

from mlt_desk.rules import registry

EXAMPLE = Path(__file__).parents[1] / "example_ruleset" / "lantern_watch" / "__init__.py"


@pytest.mark.parametrize(
    ("target", "cause"),
    [("no_such_module:Game", "No module named"), ("json:loads", "not a Ruleset")],
)
def test_a_plugin_that_fails_is_named_and_the_rest_work(monkeypatch, target, cause):
    broken = EntryPoint("broken", target, registry.GROUP)
    monkeypatch.setitem(registry.packaged_rulesets(), "broken", broken)
    loaded, (fault,) = registry.installed_rulesets()
    assert "“broken” failed to load" in fault
    assert cause in fault
    assert {"mlt", "lantern"} <= {ruleset.id for ruleset in loaded}


def test_a_missing_ruleset_says_which_to_install():
    with pytest.raises(registry.RulesetUnavailable, match="“absent” is not installed"):
        registry.ruleset_class("absent")


def test_the_example_is_small_and_imports_only_the_interface():
    lines = EXAMPLE.read_text(encoding="utf-8").splitlines()
    assert len(lines) < 200
    assert [line for line in lines if "mlt_desk" in line] == ["from mlt_desk import rules as r"]


def test_a_plugin_whose_wages_would_be_ignored_is_told_where_they_belong(monkeypatch):
    monkeypatch.setattr(registry.ruleset_class("lantern"), "pays_wages", True, raising=False)
    with pytest.raises(registry.RulesetUnavailable, match="pays_wages to its `employment`"):
        registry.load_ruleset(registry.packaged_rulesets()["lantern"])
