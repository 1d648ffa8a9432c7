"""A game whose tables are wrong never passes as healthy."""

import shutil

import pytest
from PySide6.QtWidgets import QLabel

from mlt_desk.plugins import install_plugin
from mlt_desk.rules import BadInput, registry
from mlt_desk.rules.table_files import read_layer
from mlt_desk_ui.shell.start_page import StartPage


def replacing(old, new):
    def spoil(path):
        assert old in path.read_bytes()
        path.write_bytes(path.read_bytes().replace(old, new))

    return spoil


FAULTS = {
    "“trades.toml” is missing": lambda path: path.unlink(),
    "rules” cannot be read": lambda path: shutil.rmtree(path.parent),
    "Did you mean “trades.toml”": lambda path: path.rename(path.with_name("trade.toml")),
    "it is empty": lambda path: path.write_text(""),
    "it is not UTF-8": replacing(b"Miner", b"Min\xe9r"),
    "it is not TOML": replacing(b"[rows.miner]", b"[rows.miner"),
    "Did you mean “rows”": replacing(b"[rows.miner]", b"[row.miner]"),
    "origin is “Book”": replacing(b'"book"', b'"Book"'),
    "rows.scout.origins.kit is “ours”": replacing(b'"default"', b'"ours"'),
    "there is no figure “kits”": replacing(b"{ kit", b"{ kits"),
    "there is no row “minor”": replacing(b"title =", b'remove = ["minor"]\ntitle ='),
    "remove should be a list": replacing(b"title =", b'remove = "miner"\ntitle ='),
    "miner.hp: should be a valid integer": replacing(b"hp = 8", b'hp = "d8"'),
    "Did you mean “luck”": replacing(b"luck = 1", b"lucks = 1"),
    "“pik” is not in Gear": replacing(b'"pick"', b'"pik"'),
}


@pytest.fixture
def trades(sources, desk):
    """A table file of an installed game, of which there is a saved party."""
    folder = install_plugin(sources["delve"]).plugin.folder
    desk("generate", "--ruleset", "delve", "-o", "ours.mltparty")
    registry.forget_rulesets()
    return folder / "delve" / "rules" / "trades.toml"


@pytest.mark.parametrize("cause", FAULTS)
def test_each_command_names_the_cause(trades, desk, cause):
    FAULTS[cause](trades)
    listing = desk("rulesets")
    assert cause in listing
    assert "The old mine" not in listing
    assert cause in desk("generate", "--ruleset", "delve", "-o", "new.mltparty", status=2)
    for command in ("show", "check", "pack"):
        assert cause in desk(command, "ours.mltparty", status=2)


def test_the_start_page_names_the_cause(trades, request):
    trades.unlink()
    window = request.getfixturevalue("window")
    page = StartPage(window.desk, window.files)
    assert "delve" not in page.cards
    assert any("“trades.toml” is missing" in each.text() for each in page.findChildren(QLabel))


def test_a_table_saved_by_notepad_is_read(trades, desk):
    before = desk("show", "ours.mltparty", "--json")
    trades.write_bytes(b"\xef\xbb\xbf" + trades.read_bytes().replace(b"\n", b"\r\n"))
    registry.forget_rulesets()
    assert desk("show", "ours.mltparty", "--json") == before


def test_a_reference_to_a_table_that_the_game_lacks_is_refused(sources):
    replacing(b'RowOf("gear")', b'RowOf("gears")')(sources["delve"] / "delve" / "model.py")
    with pytest.raises(BadInput, match="“gears”, which is not a table"):
        install_plugin(sources["delve"])


def test_listing_our_own_games_reads_none_of_their_tables():
    registry.forget_rulesets()
    for ruleset_id in ("mlt", "acks", "tartary", "dreadful"):
        registry.ruleset_class(ruleset_id)
    assert read_layer.cache_info().currsize == 0
