import sys
from importlib import import_module

import pytest

from mlt_desk import rules
from mlt_desk.deferred import deferred_imports
from mlt_desk.procedures import available, procedure_named
from mlt_desk.rules.registry import book_rules, ruleset_class, ruleset_ids
from mlt_desk.rules.tables import Rulebook


@pytest.fixture
def package(tmp_path, monkeypatch):
    folder = tmp_path / "sleepy"
    folder.mkdir()
    (folder / "__init__.py").write_text("ran = []")
    (folder / "part.py").write_text("import sleepy\nsleepy.ran.append('part')\nANSWER = 42")
    monkeypatch.syspath_prepend(tmp_path)
    yield import_module("sleepy")
    for name in ("sleepy", "sleepy.part"):
        sys.modules.pop(name, None)


def test_a_deferred_module_runs_once_at_its_first_use(package):
    with deferred_imports("sleepy"):
        from sleepy import part
    assert package.ran == []
    assert (part.ANSWER, part.ANSWER, package.ran) == (42, 42, ["part"])


def test_another_library_is_imported_at_once(package):
    with deferred_imports():
        from sleepy import part  # noqa: F401
    assert package.ran == ["part"]


def test_a_missing_module_fails_at_once_and_later_imports_are_as_usual(package):
    with pytest.raises(ImportError), deferred_imports("sleepy"):
        from sleepy import nothing  # noqa: F401
    import_module("sleepy.part")
    assert package.ran == ["part"]


def test_every_name_that_authors_are_promised_is_there_and_is_no_module():
    assert [name for name in rules.__all__ if isinstance(getattr(rules, name), type(sys))] == []
    assert set(rules.__all__) <= set(dir(rules))
    assert not hasattr(rules, "NoSuchThing")


@pytest.mark.parametrize("ruleset_id", ruleset_ids())
def test_a_command_finds_the_procedure_that_the_window_lists(ruleset_id):
    game = rules.Game(rules.new_party(ruleset_id))
    listed = {key: each.run for key, each in available(game).items()}
    assert {key: procedure_named(game, key).run for key in listed} == listed


def test_a_variants_own_procedures_are_searched_whatever_its_base_declared():
    @rules.procedure("damage", title="Hurt")
    def hurt(draft, call):
        pass

    class Variant(ruleset_class("acks")):
        def procedures(self):
            return (*super().procedures(), hurt)

    game = rules.Game(rules.new_party("acks"))
    game.ruleset = Variant(game.ruleset.rules, game.party)
    assert procedure_named(game, "damage").run is hurt.run


def test_a_variant_hides_fields_of_a_table_that_was_read_before_all_were_listed():
    mlt, monsters = ruleset_class("mlt"), book_rules("acks").specs["monsters"]
    book = Rulebook(mlt.tables, mlt.table_folders, {}, mlt.further_tables)
    table = book[monsters]
    assert book[book.specs["monsters"]] is table
    assert "treasure" in monsters.shown_fields
    assert "treasure" not in table.spec.shown_fields


def test_mlt_widens_the_rows_of_no_table_that_is_listed_late():
    acks = book_rules("acks").specs
    late = [spec for spec in ruleset_class("mlt").further_tables() if spec.id in acks]
    assert late
    assert [spec.id for spec in late if spec.row is not acks[spec.id].row] == []
