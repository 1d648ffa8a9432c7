"""Which widget shows which kind of field."""

from typing import Any

from mlt_desk.rules import (
    AbilityBoard,
    Entries,
    Field,
    Figures,
    FlagField,
    MoneyField,
    Note,
    PickMany,
    Slots,
)
from mlt_desk_ui.forms.ability_board import BoardEditor
from mlt_desk_ui.forms.editor import Editor
from mlt_desk_ui.forms.entries import EntriesEditor, cell_editor_class
from mlt_desk_ui.forms.pickers import TicksEditor
from mlt_desk_ui.forms.simple import FiguresView, FlagEditor, MoneyEditor, NoteView
from mlt_desk_ui.forms.slots import SlotsEditor

_EDITORS: dict[type[Field], type[Editor[Any]]] = {
    MoneyField: MoneyEditor,
    FlagField: FlagEditor,
    Note: NoteView,
    Figures: FiguresView,
    PickMany: TicksEditor,
    Slots: SlotsEditor,
    Entries: EntriesEditor,
    AbilityBoard: BoardEditor,
}


def editor_class(field: Field) -> type[Editor[Any]]:
    return _EDITORS.get(type(field)) or cell_editor_class(field)
