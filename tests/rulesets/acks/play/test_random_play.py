"""Whatever is played, in whatever order, the party stays sound."""

from contextlib import suppress
from random import Random

import pytest

from mlt_desk.errors import DeskError
from mlt_desk.procedures import available
from mlt_desk.rules import Game, generate_party
from tests.fuzzing import perform_anyhow
from tests.harness import Company


@pytest.mark.parametrize(
    ("ruleset", "premise", "options"),
    [
        ("acks", "adventurer", {"hunger_harms": True}),
        ("mlt", "leading", {"wound_points": True, "experience": True, "dry_country": True}),
    ],
)
def test_random_play(ruleset, premise, options):
    random, done = Random(5), set()
    game = Company(party=generate_party(ruleset, premise, pcs=2, seed=5), **options).game
    own = [each.id for each in game.ruleset.procedures() if each.topic in ("play", "roll")]
    ids = [*(key for key in own if key != "rest"), "provision", "settle", "heal", *["damage"] * 6]
    for step in range(200):
        procedure = available(game)[random.choice(ids) if step % 40 else "rest"]
        with suppress(DeskError):
            game = Game(perform_anyhow(game, procedure, random).party, game)
            done.add(procedure.id)
        for member in game.members:
            sheet, state = game.sheet(member.id), member.choices.play
            assert sheet.number("hp_now") <= sheet.number("hp")
            assert not (state.dead and (state.dying or sheet.alive))
    assert {"attack", "throw", "damage", "mortal-wounds", "rest"} <= done
    assert all(game.page(member.id).bands for member in game.members)
