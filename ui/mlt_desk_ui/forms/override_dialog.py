"""The GM's override of a derived number."""

import re
from fractions import Fraction
from typing import Any

from mlt_desk.rules import (
    BadInput,
    Draft,
    Field,
    MoneyField,
    Note,
    Number,
    Stat,
    TextField,
    overridden,
    plain,
)
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.forms.field_dialog import FieldDialog
from mlt_desk_ui.widgets.basics import button

_NUMBER = re.compile(r"([+-]?)(?:(\d{1,9})(?![\d/]))?\s*(\d{1,4}/[1-9]\d{0,3}|\.\d{1,4})?[+%′']?")


def parse_number(text: str) -> Fraction:
    """`7`, `−2`, `5 1/3`, `2.5`, or a throw as it is shown: `12+`."""
    found = _NUMBER.fullmatch(text.strip().replace("−", "-").replace(",", ""))
    if not found or not (found[2] or found[3]):
        raise BadInput(f"“{text}” is not a number such as 7, −2 or 5 1/3.")
    size = int(found[2] or 0) + Fraction(found[3] or 0)
    return -size if found[1] == "-" else size


def open_override(desk: Desk, member_id: str, stat: Stat) -> None:
    old = desk.document.gm_game.member(member_id).overrides.get(stat.key)
    by_the_rules = stat.value - (old.amount if old else 0)
    value: Field = TextField(key="value", label="Make it", value=plain(stat.value))
    if stat.is_money:
        currency = desk.document.game.ruleset.currency
        value = MoneyField(key="value", label="Make it", value=int(stat), currency=currency)
    about = (
        f"The rules give {stat.style(by_the_rules)}. Your change is kept as a difference, "
        "so it lasts through a level-up."
    )
    reason = TextField(
        key="reason", label="Reason", value=old.reason if old else "", help="Players never see it."
    )

    def store(number: Number, why: str) -> None:
        def change(draft: Draft) -> None:
            draft.put(overridden(draft.member(member_id), stat, number, why))

        desk.document.apply(f"Override {stat.label.lower()}", change)

    def done(values: dict[str, Any]) -> None:
        number = values["value"] if stat.is_money else parse_number(values["value"])
        if number.denominator != 1 and not any(isinstance(p.amount, Fraction) for p in stat.parts):
            raise BadInput(f"{stat.label} is a whole number.")
        store(number, values["reason"].strip())

    def remove() -> None:
        store(by_the_rules, "")
        dialog.reject()

    fields = [Note(key="about", value=about), value, reason]
    dialog = FieldDialog(desk, f"Override {stat.label.lower()}", fields, done, "Override")
    if old:
        dialog.buttons.insertWidget(0, button("Back to the rules", remove, "link"))
    dialog.open()
