"""Writes the JSON Schema, and a played party of each game that has none in this format yet.

Run it after a change to the models. A party that is already frozen is never written again.
"""

import json
from contextlib import suppress
from pathlib import Path

from mlt_desk.errors import DeskError
from mlt_desk.party import Override
from mlt_desk.procedures import available
from mlt_desk.rules import Dice, Draft, Game, generate_party, perform
from mlt_desk.storage import party_to_bytes
from mlt_desk.storage.format import FORMAT
from mlt_desk.storage.schema import party_schema

HERE = Path(__file__).parent
PLAY = [
    ("damage", {"amount": 2}),
    ("add-condition", {"name": "Footsore"}),
    ("save-kit", {"name": "Marching order"}),
    ("fund-add", {"amount": "5"}),
    ("payday", {}),
    ("wait", {"days": 2}),
    ("damage", {"amount": 1}),
    ("fight", {"opponents": "Bandits +1"}),
]


def played(ruleset):
    draft = Draft(Game(generate_party(ruleset, pcs=1, seed=1)))
    hero = draft.members[0].id
    overrides = {"hp": Override(amount=3, reason="A boon")}
    draft.change(hero, player="Zoë", notes="Tall", gm_notes="In debt", overrides=overrides)
    game = Game(draft.finish())
    for name, inputs in PLAY:
        if procedure := available(game).get(name):
            who = [] if procedure.who == "party" else [hero]
            with suppress(DeskError):  # Not every game has money.
                game = Game(perform(game, procedure, who, inputs, Dice(1)).party)
    return game.party


def write(path, text):
    path.write_text(text + "\n", encoding="utf-8", newline="\n")


write(HERE.parents[1] / "docs" / "party.schema.json", json.dumps(party_schema(), indent=1))
folder = HERE / "frozen" / f"format-{FORMAT}"
folder.mkdir(parents=True, exist_ok=True)
for ruleset in ("mlt", "acks", "tartary", "dreadful"):
    if not (path := folder / f"{ruleset}.mltparty").exists():
        party = played(ruleset)
        path.write_bytes(party_to_bytes(party))
        # With the defaults that the file leaves out, so that a change to one is caught.
        write(path.with_suffix(".json"), party.model_dump_json())
