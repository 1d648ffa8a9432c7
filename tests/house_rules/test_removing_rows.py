"""Taking a rule away never destroys a character who uses it."""

import pytest

from mlt_desk import house_rules as hr
from mlt_desk.rules import Game, generate_party
from mlt_desk.rules.registry import book_rules, ruleset_ids


def words(value):
    if isinstance(value, dict):
        return {word for inner in value.values() for word in words(inner)}
    if isinstance(value, list):
        return {word for inner in value for word in words(inner)}
    return {value} if isinstance(value, str) else set()


def ids_held(member):
    return words(member.choices.model_dump(mode="json")) | {item.ware for item in member.items}


def loose_tables(ruleset_id):
    book = book_rules(ruleset_id)
    return [book[spec] for spec in book.specs.values() if not spec.fixed]


def printed(game, member):
    page = game.page(member.id)
    return page.subtitle, sheet_numbers(game.sheet(member.id)), page.reference


def sheet_numbers(sheet):
    return sheet.kind, {key: stat.text for key, stat in sheet.stats.items()}


def draw_everything(game, member):
    game.page(member.id)
    game.ruleset.kits(game, member)
    game.ruleset.write_row(member)
    for step in game.ruleset.form(game, member):
        step.sections()


@pytest.mark.parametrize("ruleset_id", ruleset_ids())
def test_a_member_keeps_an_entry_whose_row_is_removed_and_the_sheet_says_so(ruleset_id):
    before = Game(generate_party(ruleset_id, pcs=2, seed=5))
    held = {member.id: ids_held(member) for member in before.members}
    checked, silent = 0, []
    for table in loose_tables(ruleset_id):
        for row_id in table:
            users = [member for member in before.members if row_id in held[member.id]]
            if not users:
                continue
            after = Game(hr.remove_row(before.party, table.spec.id, row_id))
            assert after.party.members == before.party.members
            member = users[0]
            draw_everything(after, member)
            old, new = before.sheet(member.id), after.sheet(member.id)
            used = printed(after, member) != printed(before, member)
            checked += used
            if used and not set(new.problems) - set(old.problems):
                silent.append(f"{table.spec.id}.{row_id}")
    assert checked
    assert silent == []


@pytest.mark.parametrize("ruleset_id", ruleset_ids())
def test_every_sheet_survives_the_emptying_of_any_table(ruleset_id):
    before = Game(generate_party(ruleset_id, pcs=2, seed=5))
    for table in loose_tables(ruleset_id):
        after = Game(hr.edits.patched(before.party, table.spec.id, remove=tuple(table)))
        assert len(list(hr.impacts(before, after))) == len(before.members)
        after.ruleset.party_form(after)
        for member in after.heads():
            draw_everything(after, member)
