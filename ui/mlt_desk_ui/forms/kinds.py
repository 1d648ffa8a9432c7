"""Which widget shows which kind of field."""

from importlib import import_module
from typing import Any

from mlt_desk.rules import Field, PickOne, TextField
from mlt_desk_ui.forms.editor import Editor

# By name, so that a widget's module is imported only when a form needs it.
_EDITORS = {
    "TextField": "simple.LineEditor",
    "NumberField": "simple.NumberEditor",
    "MoneyField": "simple.MoneyEditor",
    "FlagField": "simple.FlagEditor",
    "Note": "simple.NoteView",
    "Figures": "simple.FiguresView",
    "PickOne": "pickers.MenuEditor",
    "PickMany": "pickers.TicksEditor",
    "Slots": "slots.SlotsEditor",
    "Entries": "entries.EntriesEditor",
    "AbilityBoard": "ability_board.BoardEditor",
}


def editor_class(field: Field) -> type[Editor[Any]]:
    path = _EDITORS[type(field).__name__]
    if isinstance(field, TextField) and field.multiline:
        path = "simple.ProseEditor"
    elif isinstance(field, PickOne) and field.style != "menu":
        path = "pickers.CardsEditor"
    module, name = path.split(".")
    editor: type[Editor[Any]] = getattr(import_module(f"{__package__}.{module}"), name)
    return editor
