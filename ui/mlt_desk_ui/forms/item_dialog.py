"""The editor of one item, which shows what the item would do to its owner's numbers."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from PySide6.QtGui import QShowEvent

from mlt_desk.errors import DeskError
from mlt_desk.procedures.own_items import EFFECTS, ItemInputs, save_ware
from mlt_desk.rules import (
    Call,
    Draft,
    Entries,
    Field,
    FlagField,
    Game,
    Item,
    NumberField,
    Option,
    PickOne,
    Section,
    split_effect,
)
from mlt_desk.text import abridged
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.forms.editor import Editor
from mlt_desk_ui.forms.form import FormView
from mlt_desk_ui.widgets.basics import (
    Dialog,
    button,
    column,
    label,
    row,
    say,
    scrolled,
    title_label,
)
from mlt_desk_ui.widgets.fitting import grow_to_fit
from mlt_desk_ui.widgets.focus import focus_first

Store = Callable[[Draft, Item, Mapping[str, Any]], object]
"""Puts the edited item in its place. It is also given all the answers."""

_WIDTH = 660
_MOST_CHANGES = 7
_MOST_EFFECT = 9999
_TO_SHOP = "to_shop"
_ROWS = (
    ("name", "counts_as"),
    ("damage", "armour", "worth", "weight"),
    ("quantity", "uses", "left"),
    (EFFECTS,),
    ("note", "gm_note"),
)
_OPTIONS_ROW = 2
"""Where the game's own options go."""


class ItemDialog(Dialog):
    def __init__(
        self,
        desk: Desk,
        title: str,
        item: Item,
        store: Store,
        *,
        owner_id: str = "",
        verb: str = "Save",
        flags: Sequence[FlagField] = (),
        for_shop: bool = True,
    ) -> None:
        super().__init__(desk.window, title)
        self._desk, self._start, self._store, self._owner_id = desk, item, store, owner_id
        self._flags = list(flags)
        if for_shop:
            self._flags.append(FlagField(key=_TO_SHOP, label="Also save it to the party’s shop"))
        self._given: dict[str, object] = {}
        self._effects = tuple(_entries(item))
        self.form = FormView(desk, spacing=10)
        self.form.edited.connect(self._edited)
        self.changes = label(look="accent", wrap=True, size=13)
        self.fault = label(look="bad", wrap=True)
        self.ok = button(verb, self.accept, "primary")
        self.ok.setDefault(True)
        self.buttons = row(None, button("Cancel", self.reject), self.ok)
        top = title_label(title)
        self._body = scrolled(column(top, self.form, None, spacing=10, margins=(20, 14, 20, 6)))
        foot = column(self.changes, self.fault, self.buttons, margins=(20, 4, 20, 16))
        self.setLayout(column(self._body, foot, spacing=0))
        self.fault.hide()
        self.resize(_WIDTH, 0)
        self._show()
        focus_first(self)

    def _ask(self) -> tuple[Call, Item]:
        call = Call((), self._given)
        item = ItemInputs(call, self._desk.document.gm_game.ruleset, self._start).item
        for flag in self._flags:
            call.ask(flag)
        return call, item

    def _edited(self, editor: Editor[Field], given: Any) -> None:
        if editor.field.key == EFFECTS:
            self._effects = given
            given = "; ".join(f"{e['on']} {e['by']:+}" for e in given if e["on"] and e["by"])
        self._given[editor.field.key] = given
        self.fault.hide()
        self._show()

    def _show(self) -> None:
        call, item = self._ask()
        fields = {field.key: field for field in call.fields}
        if EFFECTS in fields:
            fields[EFFECTS] = self._effects_field(fields[EFFECTS])
        flags = [fields.pop(flag.key) for flag in self._flags]
        rows = [[fields.pop(key) for key in keys if key in fields] for keys in _ROWS]
        rows[_OPTIONS_ROW] += fields.values()
        for field in rows[_OPTIONS_ROW]:
            field.help = ""
        sections = [Section("", each, inline=len(each) > 1) for each in (*rows, flags) if each]
        self.form.show_sections(sections)
        say(self.changes, "" if call.faults else self._changes(item, call.values))
        self._fit()

    def _effects_field(self, typed: Field) -> Entries:
        offered = self._desk.document.gm_game.ruleset.own_items.effects
        on = PickOne(key="on", label="On", options=[Option(*each) for each in offered.items()])
        by = NumberField(key="by", label="By", value=1, low=-_MOST_EFFECT, high=_MOST_EFFECT)
        return Entries(
            key=EFFECTS,
            label=typed.label,
            help=typed.help,
            columns=(on, by),
            value=self._effects,
            add_label="Add an effect",
        )

    def _changes(self, item: Item, answers: Mapping[str, Any]) -> str:
        document = self._desk.document
        if not self._owner_id:
            return ""
        draft = Draft(document.game)
        try:
            self._store(
                draft, item.evolve(truth=None) if document.players_looking else item, answers
            )
        except DeskError:
            return ""
        changed = abridged(_differences(document.game, draft, self._owner_id), _MOST_CHANGES)
        return "  ·  ".join(changed)

    def showEvent(self, event: QShowEvent) -> None:
        self._fit()
        super().showEvent(event)

    def _fit(self) -> None:
        grow_to_fit(self, self._body, 110)

    def accept(self) -> None:
        call, item = self._ask()

        def change(draft: Draft) -> None:
            self._store(draft, item, call.values)
            if call.values.get(_TO_SHOP):
                save_ware(draft, item)

        try:
            if call.faults:
                raise call.faults[0]
            verb = "Edit" if self._start.id else "Add"
            self._desk.document.apply(f"{verb} {item.name}", change)
        except DeskError as error:
            say(self.fault, str(error))
        else:
            super().accept()


def _entries(item: Item) -> Iterator[Mapping[str, Any]]:
    for text in item.effects:
        with suppress(ValueError):
            yield dict(zip(("on", "by"), split_effect(text), strict=True))


def _differences(before: Game, after: Game, member_id: str) -> Iterator[str]:
    """`Initiative +1 → +2`. A line of attack that is new comes first."""
    old, new = before.sheet(member_id), after.sheet(member_id)
    yield from (f"! {each.text}" for each in new.problems if each not in old.problems)
    for key, stat in sorted(new.stats.items(), key=lambda each: each[0] in old.stats):
        was = old.stats.get(key)
        if not (stat.secret or stat.tally) and (was is None or was.text != stat.text):
            yield f"{stat.label} {f'{was.text} → ' if was else ''}{stat.text}"
