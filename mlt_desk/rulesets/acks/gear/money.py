"""ACKS's coins."""

from mlt_desk.rules import Coin, Currency

COPPER_TO_GOLD = 100
COPPER_IN = {"pp": 500, "gp": COPPER_TO_GOLD, "ep": 50, "sp": 10, "cp": 1}
CURRENCY = Currency(
    (
        Coin("pp", COPPER_IN["pp"], ("platinum piece", "platinum"), written=False),
        Coin("gp", COPPER_IN["gp"], ("gold piece", "gold")),
        Coin("ep", COPPER_IN["ep"], ("electrum piece", "electrum"), written=False),
        Coin("sp", COPPER_IN["sp"], ("silver piece", "silver")),
        Coin("cp", COPPER_IN["cp"], ("copper piece", "copper")),
    ),
    "gp",
    keeps_coins=True,
)
