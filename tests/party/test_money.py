import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlt_desk.party.money import worth
from mlt_desk.rules import BadInput, Coin, Currency

GREEK = Currency(
    (
        Coin("mina", 4800, ("minae",), written=False),
        Coin("dr", 48, ("drachma", "drachmae")),
        Coin("ob", 8, ("obol",)),
        Coin("ch", 1),
    ),
    "dr",
)
FIVE_COINS = Currency(
    (
        Coin("pp", 500, written=False),
        Coin("gp", 100, ("gold piece",)),
        Coin("ep", 50, written=False),
        Coin("sp", 10),
        Coin("cp", 1),
    ),
    "gp",
    keeps_coins=True,
)
STERLING = Currency(
    (
        Coin("£", 240, ("pound",), template="{symbol}{number}"),
        Coin("s", 12, ("shilling",), template="{number}{symbol}"),
        Coin("d", 1, template="{number}{symbol}"),
    ),
    "£",
)


@pytest.mark.parametrize(
    ("currency", "text", "amount"),
    [
        (GREEK, "1,250 dr 3 ob", 1250 * 48 + 24),
        (GREEK, "4 200 dr", 4200 * 48),
        (GREEK, "4\u202f200 Drachmae", 4200 * 48),
        (GREEK, "120", 120 * 48),
        (GREEK, "2 minae and 1 obol", 9608),
        (GREEK, "2.5 dr", 120),
        (GREEK, "", 0),
        (FIVE_COINS, "1 ep, 1 sp, 1 cp", 61),
        (FIVE_COINS, "3 gold pieces", 300),
        (STERLING, "£2 6s", 552),
        (STERLING, "£2 6s. 3d.", 555),
    ],
)
def test_sums_are_read_as_people_write_them(currency, text, amount):
    assert currency.parse(text) == amount


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("-5 dr", "negative"),
        ("lots", "not a sum"),
        ("5 gp", "not a sum"),
        ("5 dr 3", "not a sum"),
        ("1.250 dr", "ambiguous"),
        ("0.01 dr", "whole coins"),
        ("9" * 18, "more money"),
    ],
)
def test_a_bad_sum_names_the_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        GREEK.parse(text)


def test_sums_are_written_as_people_say_them():
    assert GREEK.format(1250 * 48 + 24) == "1,250 dr 3 ob"
    assert GREEK.format(0) == "0 dr"
    assert STERLING.format(-555) == "−£2 6s 3d"


def test_only_some_games_keep_the_very_coins():
    assert FIVE_COINS.parse_coins("8000 sp") == {10: 8000}
    assert GREEK.parse_coins("7 ob") == {48: 1, 8: 1}


def test_a_wage_leaves_the_other_coins_alone():
    assert FIVE_COINS.after_paying({100: 50, 10: 5}, 1200) == {100: 38, 10: 5}


def test_a_coin_is_broken_for_change():
    assert FIVE_COINS.after_paying({500: 1}, 1) == {100: 4, 10: 9, 1: 9}


@given(st.dictionaries(st.sampled_from([500, 100, 50, 10, 1]), st.integers(0, 40)), st.data())
def test_paying_takes_exactly_the_amount(purse, data):
    amount = data.draw(st.integers(0, worth(purse)))
    left = FIVE_COINS.after_paying(purse, amount)
    assert worth(left) == worth(purse) - amount
    assert all(number > 0 for number in left.values())


@given(st.sampled_from([GREEK, FIVE_COINS, STERLING]), st.integers(0, 10**12))
def test_what_is_written_reads_back(currency, amount):
    assert currency.parse(currency.format(amount)) == amount
