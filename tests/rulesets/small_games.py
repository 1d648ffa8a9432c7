"""What the tests of Tartary and Victorian Dreadful ask of a `Company`."""

from mlt_desk.exchange.roster_out import roster_file
from tests.harness import Company


def with_dice(table, procedure_id, *faces, who=None, **inputs):
    """Run a procedure, which must roll exactly these faces."""
    told = table.do(procedure_id, *([who] if who else []), faces=faces, **inputs)
    assert [face for roll in table.outcome.rolls for face in roll.faces] == list(faces)
    return told


def conditions_of(table):
    """Each one's name, with the seconds that it has left."""
    return {c.name: c.until and c.until - table.game.clock for c in table[None].conditions}


def items_of(table):
    return sorted(item.name for item in table[None].items for _ in range(item.quantity))


def through_a_roster(table):
    text = roster_file(table.game, ".csv")[0].decode("utf-8-sig")
    return Company(table.game.ruleset.id).add_roster(text)


def listed_values(game):
    sheets = [game.sheet(member.id) for member in game.members]
    return [{key: s.value for key, s in sheet.stats.items() if s.listed} for sheet in sheets]
