"""A small dialog of fields, for what is not a procedure."""

from collections.abc import Callable, Sequence
from typing import Any

from mlt_desk.errors import DeskError
from mlt_desk.rules import Field, Section
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.forms.editor import Editor
from mlt_desk_ui.forms.form import FormView
from mlt_desk_ui.widgets.basics import Dialog, button, column, heading, label, row, say, scrolled
from mlt_desk_ui.widgets.fitting import grow_to_fit
from mlt_desk_ui.widgets.focus import focus_first


class FieldDialog(Dialog):
    """`done` gets the values by key. If it raises DeskError, the dialog stays and says why.

    Where one answer opens or closes another field, `fields` is a function of the answers so far.
    """

    def __init__(
        self,
        desk: Desk,
        title: str,
        fields: Sequence[Field] | Callable[[dict[str, Any]], Sequence[Field]],
        done: Callable[[dict[str, Any]], object],
        verb: str = "OK",
        width: int = 440,
    ) -> None:
        super().__init__(desk.window, title)
        self._fields_for = fields if callable(fields) else lambda answers: fields
        self._fields, self._done = self._fields_for({}), done
        self._answers: dict[str, Any] = {}
        """The last value of each edited field that could be understood."""
        self._given: dict[str, object] = {}
        self.form = FormView(desk)
        self.form.edited.connect(self._edited)
        self.fault = label(look="bad", wrap=True)
        self.ok = button(verb, self.accept, "primary")
        self.ok.setDefault(True)
        self.buttons = row(None, button("Cancel", self.reject), self.ok)
        top = heading(title, 22, wrap=True)
        self._body = scrolled(column(top, self.form, None, spacing=12, margins=(20, 14, 20, 6)))
        self._foot = column(self.fault, self.buttons, margins=(20, 4, 20, 16))
        self.setLayout(column(self._body, self._foot, spacing=0))
        self.fault.hide()
        self._show_fields()
        self.ensurePolished()
        self.resize(width, 0)
        self._fit()
        focus_first(self)

    def _show_fields(self) -> None:
        if not any(field.beside for field in self._fields):
            self.form.show_fields(self._fields)
            return
        rows: list[list[Field]] = []
        for field in self._fields:
            if not (rows and field.beside):
                rows.append([])
            rows[-1].append(field)
        self.form.show_sections([Section("", each, inline=len(each) > 1) for each in rows])

    def _fit(self) -> None:
        foot = max(self._foot.heightForWidth(self.width()), self._foot.sizeHint().height())
        grow_to_fit(self, self._body, foot)

    def _edited(self, editor: Editor[Field], given: object) -> None:
        self._given[editor.field.key] = given
        try:
            editor.field.value = self._answers[editor.field.key] = editor.field.accept(given)
        except DeskError:
            return  # It may be half typed; `accept` says so if it stays wrong.
        self.fault.hide()
        editor.show_field()
        self._follow_answers()

    def _follow_answers(self) -> None:
        """A field that stays keeps what was typed in it."""
        shown = {field.key: field for field in self._fields}
        fields = [shown.get(field.key, field) for field in self._fields_for(self._answers)]
        if [field.key for field in fields] != list(shown):
            self._fields = fields
            self._show_fields()
            self._fit()

    def accept(self) -> None:
        try:
            self._done({f.key: f.accept(self._given.get(f.key, f.value)) for f in self._fields})
        except DeskError as error:
            say(self.fault, str(error))
            self._fit()
        else:
            super().accept()
