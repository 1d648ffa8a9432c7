"""Sections of fields, updated in place."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton, QWidget

from mlt_desk.party import JournalLine
from mlt_desk.rules import Action, Draft, Entries, Field, NumberField, Section, TextField
from mlt_desk_ui import theme
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.forms.editor import Editor
from mlt_desk_ui.forms.kinds import editor_class
from mlt_desk_ui.widgets.basics import (
    ElidedLabel,
    button,
    caption,
    column,
    frame,
    label,
    row,
    say,
    title_label,
)
from mlt_desk_ui.widgets.flow import FlowLayout
from mlt_desk_ui.widgets.keyed import KeyedWidgets

_FieldKey = tuple[str, type[Editor[Any]], object]


def _key(field: Field) -> _FieldKey:
    """Fields with equal keys can share a widget."""
    shape = getattr(field, "style", None), getattr(field, "free", None)
    columns = tuple(each.key for each in field.columns) if isinstance(field, Entries) else ()
    return field.key, editor_class(field), (shape, columns)


class _FieldView(QWidget):
    """An editor with its label and help."""

    def __init__(self, form: "FormView", field: Field) -> None:
        super().__init__()
        self.editor = editor_class(field)(form.desk, field)
        self.editor.edited.connect(partial(form.edited.emit, self.editor))
        self._label, self._help = ElidedLabel(look="muted"), label(look="muted", wrap=True, size=13)
        self._label.setFont(theme.font(13, bold=True))

        self._help.setIndent(0 if self.editor.labelled else 29)
        self.setLayout(layout := column(self._label, self.editor, self._help, spacing=3))
        layout.addStretch()
        self._help.hide()  # Or a layout may keep a height that has room for it.

    def show_field(self, field: Field, member_id: str, title: str) -> None:
        self.editor.field, self.editor.member_id = field, member_id
        self.editor.show_field()
        say(self._label, field.label if self.editor.labelled and field.label != title else "")
        say(self._help, field.help)


class _SectionView(QWidget):
    def __init__(self, form: "FormView", inline: bool) -> None:
        super().__init__()
        self._form = form
        self._fields: dict[_FieldKey, Field] = {}
        self._actions: Sequence[Action] = ()
        self._title, self._hint = title_label(size=20), label(look="muted", wrap=True)
        links = row(spacing=4)
        self._body = FlowLayout(spacing=10) if inline else column(spacing=10)
        self.links = KeyedWidgets[int, QPushButton](links, self._link)
        self.views = KeyedWidgets[_FieldKey, _FieldView](
            self._body, lambda key: _FieldView(form, self._fields[key])
        )
        self._head = frame(row(self._title, None, links))
        self.setLayout(column(self._head, self._hint, self._body, spacing=6))

    @property
    def title(self) -> str:
        return self._title.text()

    def _link(self, place: int) -> QPushButton:
        return button("", lambda: self._form.acted.emit(self._actions[place]), "link")

    def show_section(self, section: Section, member_id: str) -> None:
        self._title.setText(section.title)
        self._head.setVisible(bool(section.title or section.actions))
        say(self._hint, section.hint)
        self._actions = section.actions
        if isinstance(self._body, FlowLayout):
            numbers = all(isinstance(field, NumberField) for field in section.fields)
            self._body.cell = 88 if numbers and len(section.fields) > 4 else 130
        links = self.links.show(range(len(section.actions)))
        for link, action in zip(links, section.actions, strict=True):
            link.setText(caption(action.label))
        self._fields = {_key(field): field for field in section.fields}
        views = self.views.show(list(self._fields))
        for view, field in zip(views, self._fields.values(), strict=True):
            # Side by side, every field keeps its label, so that they line up.
            beside = section.inline and len(views) > 1
            view.show_field(field, member_id, "" if beside else section.title)


class FormView(QWidget):
    edited = Signal(object, object)
    """The editor, and the value that it gives."""
    acted = Signal(object)

    def __init__(self, desk: Desk, spacing: int = 18) -> None:
        super().__init__()
        self.desk = desk
        self.member_id = ""
        self.setLayout(layout := column(spacing=spacing))
        self.sections = KeyedWidgets[tuple[str, bool, int], _SectionView](
            layout, lambda key: _SectionView(self, inline=key[1])
        )

    def show_sections(self, sections: Sequence[Section], member_id: str = "") -> None:
        self.member_id = member_id
        shown: dict[tuple[str, bool, int], Section] = {}
        for section in sections:
            looking = self.desk.document.players_looking
            fields = [field for field in section.fields if not (looking and field.secret)]
            if fields or not section.fields:
                # A link must outlive the fields that it adds, or it would lose the focus.
                name = fields[0].key if fields and not section.actions else section.title
                key = (name, section.inline, sum(other[0] == name for other in shown))
                shown[key] = section._replace(fields=fields)
        for view, section in zip(self.sections.show(list(shown)), shown.values(), strict=True):
            view.show_section(section, member_id)

    def show_fields(self, fields: Sequence[Field], member_id: str = "") -> None:
        self.show_sections([Section("", fields)] if fields else [], member_id)

    def editors(self) -> list[Editor[Any]]:
        sections = self.sections.widgets.values()
        return [view.editor for section in sections for view in section.views.widgets.values()]

    def editor(self, key: str) -> Editor[Any]:
        """The widget of the field with this key."""
        return {editor.field.key: editor for editor in self.editors()}[key]


class PartyForm(FormView):
    """A form whose fields edit the party, and whose links run procedures."""

    def __init__(self, desk: Desk, spacing: int = 18) -> None:
        super().__init__(desk, spacing)
        self.edited.connect(self._store)
        self.acted.connect(self._act)

    def _store(self, editor: Editor[Field], given: object) -> None:
        field, document = editor.field, self.desk.document
        if (apply := field.apply) is None:
            return
        logged: list[JournalLine] = []

        def change(draft: Draft) -> None:
            apply(draft, field.accept(given))
            logged.extend(draft.lines)

        typing = isinstance(field, TextField | Entries) and not editor.undo_label
        label = editor.undo_label or f"Change {editor.name.lower()}"
        if not document.edit(label, change, f"{self.member_id} {field.key}" if typing else ""):
            editor.take_back()
        elif consequences := self.desk.told(logged):
            self.desk.notify("\n".join(consequences))

    def _act(self, action: Action) -> None:
        self.desk.act(action, self.member_id)
