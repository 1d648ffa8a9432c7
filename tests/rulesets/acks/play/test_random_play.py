"""Whatever is played, in whatever order, the party stays sound."""

from contextlib import suppress
from random import Random

import pytest

from mlt_desk.errors import DeskError
from mlt_desk.procedures import available
from mlt_desk.rules import Dice, Game, NumberField, PickOne, generate_party, perform
from mlt_desk.rules.procedure import prepare
from mlt_desk.rulesets.acks.play.procedures import procedures
from tests.rulesets.acks.play.table import Table


def random_inputs(random, game, procedure, who):
    """One field at a time, since each can change those after it."""
    given = {}
    while fields := [f for f in prepare(game, procedure, who, given).fields if f.key not in given]:
        field = fields[0]
        if isinstance(field, PickOne) and field.options:
            given[field.key] = random.choice(field.options).id
        elif isinstance(field, NumberField):
            given[field.key] = random.randint(max(field.low, 0), min(field.high, 14))
        else:
            given[field.key] = field.value
    return given


@pytest.mark.parametrize(
    ("ruleset", "premise", "options"),
    [
        ("acks", "adventurer", {"hunger_harms": True}),
        ("mlt", "leading", {"wound_points": True, "experience": True, "dry_country": True}),
    ],
)
def test_random_play(ruleset, premise, options):
    random, table = Random(5), Table()
    table.game = Game(generate_party(ruleset, premise, pcs=2, seed=5))
    table.edit(lambda draft: draft.choose_for_party(**options))
    game, done = table.game, set()
    ids = [each.id for each in procedures(game.ruleset.play) if each.id != "rest"] + ["damage"] * 4
    for step in range(150):
        procedure = available(game)[random.choice(ids) if step % 30 else "rest"]
        fit = [member.id for member in game.members if procedure.applies(game, member)]
        who = random.sample(fit, 1) if fit and procedure.who != "party" else []
        with suppress(DeskError):
            inputs = random_inputs(random, game, procedure, who)
            game = Game(perform(game, procedure, who, inputs, Dice(step)).party, game)
            done.add(procedure.id)
        for member in game.members:
            sheet, state = game.sheet(member.id), member.choices.play
            assert sheet.number("hp_now") <= sheet.number("hp")
            assert not (state.dead and (state.dying or sheet.alive))
    assert {"attack", "throw", "damage", "mortal-wounds", "rest"} <= done
    assert all(game.page(member.id).bands for member in game.members)
