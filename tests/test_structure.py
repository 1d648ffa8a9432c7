"""What docs/architecture.md promises of the source, beyond the layers in `.importlinter`."""

import ast
from collections import Counter
from functools import cache
from pathlib import Path

import grimp

ROOT = Path(__file__).parent.parent


@cache
def trees():
    paths = [*(ROOT / "mlt_desk").rglob("*.py"), *(ROOT / "ui").rglob("*.py")]
    return {path: ast.parse(path.read_text(encoding="utf-8")) for path in paths}


def test_the_only_circle_of_imports_is_that_of_the_ruleset_interface():
    graph = grimp.build_graph("mlt_desk", "mlt_desk_ui", cache_dir=None)
    reached = {module: graph.find_upstream_modules(module) for module in graph.modules}
    circled = {one for one, others in reached.items() if any(one in reached[o] for o in others)}
    assert {module.rpartition(".")[0] for module in circled} <= {"mlt_desk.rules"}, circled
    assert len(circled) <= 8, circled


def test_no_class_name_is_used_twice():
    classes = (node for tree in trees().values() for node in tree.body)
    names = Counter(node.name for node in classes if isinstance(node, ast.ClassDef))
    assert [name for name, times in names.items() if times > 1] == []


def test_the_games_take_all_that_they_need_from_mlt_desk_rules():
    modules = {
        (path.relative_to(ROOT).as_posix(), node.module)
        for path, tree in trees().items()
        for node in ast.walk(tree)
        if "rulesets" in path.parent.relative_to(ROOT).parts and isinstance(node, ast.ImportFrom)
    }
    core = {each for each in modules if each[1].startswith("mlt_desk.")}
    assert {
        (path, module)
        for path, module in core
        if module != "mlt_desk.rules" and not module.startswith("mlt_desk.rulesets")
    } == set()
