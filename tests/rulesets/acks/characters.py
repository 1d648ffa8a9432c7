"""Parties of one character, and ways to look at that character."""

from tests.harness import ABILITIES, Company


def blank(ruleset, premise=None, role="pc", **options):
    return Company(ruleset, premise, **options).add_blank(role)


def written(ruleset, kind, level, scores=(10,) * 6, items="", options=None, **cells):
    """As a roster would have it."""
    cells |= dict(zip(ABILITIES, scores, strict=True))
    return Company(ruleset, **options or {}).add("Tester", None, level, "", items, kind, **cells)


def todo(company):
    return [each.text for each in company.sheet().todo]


def slots(company):
    return tuple(side.size for side in company.sheet().character.slots)


def line(company, key):
    return next(each for each in company.sheet().attacks if each.key == key)
