"""Writes the JSON Schema. Run it after a change to the models.

With `--parties`, before a release, it also freezes a played party of each game in this format.
A party that is already frozen is never written again.
"""

import json
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from mlt_desk.errors import DeskError
from mlt_desk.handouts.making import handout, noting_handouts
from mlt_desk.house_rules.edits import set_fields
from mlt_desk.party import Override
from mlt_desk.printing import PrintJob, render
from mlt_desk.printing.portraits import portrait_from
from mlt_desk.procedures import available
from mlt_desk.rules import Dice, Draft, Game, generate_party, perform
from mlt_desk.storage import party_to_bytes
from mlt_desk.storage.format import FORMAT
from mlt_desk.storage.schema import party_schema

HERE = Path(__file__).parent
PLAY = [
    ("damage", "hero", {"amount": 2}),
    (
        "add-condition",
        "hero",
        {"name": "Footsore", "note": "New boots", "lasts": 30, "unit": "day"},
    ),
    ("save-kit", "hero", {"name": "Marching order"}),
    ("fund-add", None, {"amount": "5"}),
    ("level-up", "hero", {}),
    ("roll-equipment", "hero", {}),
    ("add-wound", "hero", {"wound": "minor_scar"}),
    ("hire-unit", "hero", {"count": 3}),
    ("buy-animal", "hero", {}),
    ("add-henchman", "hero", {}),
    ("dismiss", "last", {}),
    ("add-henchman", "hero", {}),
    ("set-share", "last", {"share": 20}),
    ("calamity", "last", {"reason": "Left in a pit", "roll": False}),
    ("leave-at-base", "last", {}),
    ("payday", None, {}),
    ("wait", None, {"days": 2}),
    ("add-item", "hero", {"name": "Old Notch", "damage": "1d8", "gm_note": "Stolen"}),
    ("add-loot", None, {"loot": "3 silver cups; a lamp"}),
    ("roll-treasure", None, {"type": "R"}),
    ("add-standing", None, {"why": "A patron", "amount": "10"}),
    ("remind", None, {"text": "The spy writes", "days": 40}),
    ("march", None, {"miles": 100, "stop": 1}),
    ("add-npc", None, {"name": "Rival", "band": "Rivals"}),
    ("damage", "hero", {"amount": 5}),
    ("fight", None, {"opponents": "Bandits +1; 3 thugs 9 hp"}),
]


def portrait():
    with TemporaryDirectory() as folder:
        Image.linear_gradient("L").resize((12, 16)).save(path := Path(folder) / "face.png")
        return portrait_from(path)


def played(ruleset):
    draft = Draft(Game(generate_party(ruleset, pcs=1, seed=1)))
    hero = draft.members[0].id
    overrides = {"hp": Override(amount=3, reason="A boon")}
    draft.change(hero, player="Zoë", notes="Tall", gm_notes="In debt", overrides=overrides)
    draft.change(hero, portrait=portrait())
    if draft.ruleset.currency.coins:
        draft.change(hero, safe=1_000_000)
    draft.change_party(gm_notes="The guide is a spy")
    row = draft.ruleset.member_choices.of(draft.member(hero)).class_id
    game = Game(set_fields(draft.finish(), "classes", row, {"summary": "As we play it"}))
    for name, whom, inputs in PLAY:
        if procedure := available(game).get(name):
            who = {"hero": [hero], "last": [game.everyone[-1].id], None: []}[whom]
            with suppress(DeskError):  # Not every game has money.
                game = Game(perform(game, procedure, who, inputs, Dice(1)).party)
    draft = Draft(game)
    if mount := next((member for member in draft.members if member.role == "animal"), None):
        draft.change(hero, aboard=mount.id)
    for foe in (each for each in draft.others if each.foe):
        draft.change(foe.id, damage=4, foe=foe.foe.evolve(figures={"hp": 9}))
    party = draft.finish()
    party = noting_handouts(party, [handout(Game(party), [hero])])
    return render(party, PrintJob(paper="a4")).recorded_in(party)


def returning_file(party):
    """The first member's file, with one change that the party has not yet taken."""
    hero = party.members[0]
    draft = Draft(Game(handout(Game(party), [hero.id])))
    draft.change(hero.id, notes="Tall, and now bearded")
    return draft.finish()


def write(path, text):
    path.write_text(text + "\n", encoding="utf-8", newline="\n")


write(HERE.parents[1] / "docs" / "party.schema.json", json.dumps(party_schema(), indent=1))
if "--parties" not in sys.argv:
    sys.exit()
folder = HERE / "frozen" / f"format-{FORMAT}"
folder.mkdir(parents=True, exist_ok=True)
for ruleset in ("mlt", "acks", "tartary", "dreadful"):
    if not (path := folder / f"{ruleset}.mltparty").exists():
        party = played(ruleset)
        path.write_bytes(party_to_bytes(party))
        # With the defaults that the file leaves out, so that a change to one is caught.
        write(path.with_suffix(".json"), party.model_dump_json())
        (folder / f"{ruleset}.handout").write_bytes(party_to_bytes(returning_file(party)))
