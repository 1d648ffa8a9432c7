"""House rules written with the first release's field names mean what they meant."""

import json
import re
from pathlib import Path

import pytest

import mlt_desk.rulesets.acks
from mlt_desk.rules import TablePatch
from mlt_desk.storage import party_from_bytes
from tests.harness import Company

OLD_RULES = {
    "weapons": {
        "sword": {"price_gp_or_dr": 12, "acks_price_cp": 1},
        "dagger": {"acks_price_cp": 400, "price_gp_or_dr": None},
        "spear": {"mechanical": True},
    },
    "shields": {"targe": {"name": "Targe", "ac": 1, "ac_missile": 4}},
    "animals": {"mule": {"price_gp_or_dr": 7}},
    "troops": {"slingers": {"wage_gp_or_dr": 9}},
    "henchman_wages": {"level_1": {"acks_wage_cp": 3000}},
}


def opened(ruleset, premise, rules=OLD_RULES):
    house_rules = {table: {"rows": rows} for table, rows in rules.items()}
    saved = {"format": 1, "ruleset": ruleset, "premise": premise, "house_rules": house_rules}
    return Company(party=party_from_bytes(json.dumps(saved).encode()))


@pytest.mark.parametrize(
    ("ruleset", "premise", "sums"),
    [
        ("acks", "first-level", ["12 gp", "4 gp", "7 gp", "9 gp", "30 gp"]),
        ("mlt", "starting", ["12 dr", "20 dr", "7 dr", "9 dr", "150 dr"]),
    ],
)
def test_old_prices_and_wages(ruleset, premise, sums):
    company = opened(ruleset, premise).add("Hero", level=3).add("Aide", "Hero")
    company.add("Sling", "Hero", role="hireling", kind="Slingers").mule("Mule", "Hero")
    rules = company.game.ruleset
    found = [rules.shop.wares[ware].price for ware in ("sword", "dagger")]
    found.append(rules.gear.price(rules.followers.row_of(company["Mule"])))
    found += [company.value("wage", name) for name in ("Sling", "Aide")]
    assert list(map(rules.currency.format, found)) == sums


def test_mlts_own_fields_still_count_there():
    rules = OLD_RULES | {"powers": {"damage_bonus": {"effects": ["disable_device +3"]}}}
    company = opened("mlt", "starting", rules)
    company.add("Hero", items="spear targe", STR=16, Proficiencies="Disable Device")
    assert company.values("ac ac_missile disable_device") == [1, 4, 15]
    assert company.sheet().attacks[0].damage == "1d6"


@pytest.mark.parametrize("ruleset", ["acks", "mlt"])
def test_migrating_twice_changes_nothing_more(ruleset):
    migrate = Company(ruleset).game.ruleset.migrate_house_rules
    once = migrate({table: TablePatch(rows=rows) for table, rows in OLD_RULES.items()})
    assert migrate(once) == once


def test_acks_holds_no_word_of_mlt():
    words = re.compile(r"MLT|Mlt|Prime\b(?! req)|[Dd]rachm|[Jj]uncture|wound.points|_dr\b|quality")
    files = Path(mlt_desk.rulesets.acks.__file__).parent.rglob("*.py")
    assert [path.name for path in files if words.search(path.read_text(encoding="utf-8"))] == []
