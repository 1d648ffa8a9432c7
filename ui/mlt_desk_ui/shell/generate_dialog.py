"""Asking what kind of party to generate."""

from typing import Any

from mlt_desk.procedures.generating import generate_as_asked, generating_fields
from mlt_desk.rules import Draft, Game, TextField, new_party
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.files.controller import Files
from mlt_desk_ui.forms.field_dialog import FieldDialog
from mlt_desk_ui.widgets.progress import Cancelled, WatchedDice


def generate_dialog(desk: Desk, files: Files, ruleset_id: str) -> FieldDialog:
    game = Game(new_party(ruleset_id))
    name = TextField(
        key="name", label="The party’s name", placeholder="Leave empty for one to suit"
    )

    def done(values: dict[str, Any]) -> None:
        try:
            with WatchedDice(desk.window, "Generating") as dice:
                draft = Draft(Game(new_party(ruleset_id, name=values["name"].strip())), dice)
                generate_as_asked(draft, values)
        except Cancelled:
            return
        files.when_free(lambda: files.adopt(draft.finish(), saved=False))

    fields = [name, *generating_fields(game)]
    return FieldDialog(
        desk, f"A party for {game.ruleset.name}", fields, done, "Generate", width=840
    )
