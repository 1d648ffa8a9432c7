"""The ways to start a party: empty, generated, or a sample."""

from typing import Any

from mlt_desk.party.limits import MOST_MEMBERS
from mlt_desk.rules import (
    NumberField,
    PickOne,
    TextField,
    generate_party,
    new_party,
    sample_party,
)
from mlt_desk.rules.registry import DEFAULT_RULESET, ruleset_class
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.files.controller import Files
from mlt_desk_ui.premise.options import premise_options
from mlt_desk_ui.widgets.progress import Cancelled, WatchedDice


def _current(desk: Desk) -> str:
    playing = desk.document.is_open and not desk.document.game.ruleset.absent
    return desk.document.party.ruleset if playing else DEFAULT_RULESET


def start_new(desk: Desk, files: Files, ruleset_id: str = "") -> None:
    party = new_party(ruleset_id or _current(desk))
    files.when_free(lambda: files.adopt(party))


def start_sample(desk: Desk, files: Files, ruleset_id: str) -> None:
    files.when_free(lambda: files.adopt(sample_party(ruleset_id)))


def ask_to_generate(desk: Desk, files: Files, ruleset_id: str = "") -> None:
    from mlt_desk_ui.forms.field_dialog import FieldDialog  # 8 ms of the start page's launch.

    ruleset = ruleset_class(ruleset_id or _current(desk))
    premise = PickOne(
        key="premise",
        label="Premise",
        options=premise_options(ruleset),
        value=ruleset.premise_named(None).id,
        style="cards",
    )
    pcs = NumberField(key="pcs", label=ruleset.roles["pc"][1], value=4, low=1, high=MOST_MEMBERS)
    name = TextField(
        key="name", label="The party’s name", placeholder="Leave empty for one to suit"
    )

    def done(values: dict[str, Any]) -> None:
        try:
            with WatchedDice(desk.window, "Generating") as dice:
                party = generate_party(
                    ruleset.id, values["premise"], values["pcs"], values["name"].strip(), dice
                )
        except Cancelled:
            return
        files.when_free(lambda: files.adopt(party, saved=False))

    title = f"A party for {ruleset.name}"
    FieldDialog(desk, title, [premise, pcs, name], done, "Generate", width=640).open()
