"""Asking what kind of party to generate."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from mlt_desk.procedures.generating import made_to_order, read_request, request_fields
from mlt_desk.rules import Field, FlagField, Game, Option, PickMany, PickOne, TextField, new_party
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.files.controller import Files
from mlt_desk_ui.forms.field_dialog import FieldDialog
from mlt_desk_ui.premise.options import premise_options
from mlt_desk_ui.widgets.progress import Cancelled, WatchedDice


def generate_dialog(desk: Desk, files: Files, ruleset_id: str) -> FieldDialog:
    game = Game(new_party(ruleset_id))
    ruleset = type(game.ruleset)
    premise = PickOne(
        key="premise",
        label="Premise",
        options=premise_options(ruleset),
        value=game.party.premise,
        style="cards",
    )
    name = TextField(
        key="name", label="The party’s name", placeholder="Leave empty for one to suit"
    )
    offered = [f for s in game.ruleset.party_form(game) for f in s.fields if f.apply]
    menus = list(_menus(offered))
    flags = [field for field in offered if isinstance(field, FlagField)]
    fields = [premise, name, *menus, *request_fields(game)]
    if flags:
        options = [Option(flag.key, flag.label) for flag in flags]
        ticked = tuple(flag.key for flag in flags if flag.value)
        fields.append(PickMany(key="options", label="Options", options=options, value=ticked))

    def done(values: dict[str, Any]) -> None:
        options = {menu.key: values[menu.key] for menu in menus}
        options |= {flag.key: flag.key in values["options"] for flag in flags}
        empty = new_party(ruleset_id, values["premise"], values["name"].strip())
        try:
            with WatchedDice(desk.window, "Generating") as dice:
                party = made_to_order(empty, values["pcs"], read_request(values), options, dice)
        except Cancelled:
            return
        files.when_free(lambda: files.adopt(party, saved=False))

    return FieldDialog(desk, f"A party for {ruleset.name}", fields, done, "Generate", width=780)


def _menus(fields: list[Field]) -> Iterator[PickOne]:
    """The Premise tab's choices, small enough to share a row."""
    for field in fields:
        if isinstance(field, PickOne):
            options = [*([] if field.value else [Option("", "Any")]), *field.options]
            yield replace(
                field, options=options, style="menu", help="", apply=None, beside=True, free=False
            )
