"""Buttons that open procedures' dialogs."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from mlt_desk.rules import Procedure
from mlt_desk.rules.procedure import Topic
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.widgets.basics import button, caption, styled, tip
from mlt_desk_ui.widgets.flow import FlowLayout
from mlt_desk_ui.widgets.keyed import KeyedWidgets
from mlt_desk_ui.widgets.menus import menu_button

MORE = "more"


class ProcedureButtons(QWidget):
    """A button for each of some procedures, and all those of some topics under More."""

    def __init__(self, desk: Desk, topics: Sequence[Topic] = (), also: Sequence[str] = ()) -> None:
        """`also` names further procedures for More."""
        super().__init__()
        self._desk, self._topics, self._also = desk, topics, also
        self._who: Sequence[str] = ()
        self.setLayout(flow := FlowLayout(spacing=6))
        self.buttons = KeyedWidgets[str, QPushButton](flow, self._button)

    def _button(self, key: str) -> QPushButton:
        if key == MORE:
            return menu_button("More", self.fill_menu)
        return button("", partial(self._ask, key))

    def _ask(self, key: str) -> None:
        # With a title, the dialog starts on the selection even where it could be for everyone.
        self._desk.ask(key, self._who, title=self._desk.procedures()[key].title)

    def fill_menu(self, menu: QMenu) -> None:
        self._desk.fill_menu(menu, self._topics, self._who)
        menu.addSeparator()
        for procedure in filter(None, map(self._desk.procedures().get, self._also)):
            if self._desk.can_run(procedure, self._who):
                self._desk.add_entry(menu, procedure, self._who, procedure.title)

    def offer(self, ids: Sequence[str], who: Sequence[str], primary: str = "") -> None:
        """Those that the game lacks are left out; those that do not apply are greyed."""
        self._who, known = who, self._desk.procedures()
        offered: list[Procedure] = [known[key] for key in ids if key in known]
        keys = [*(each.id for each in offered), *([MORE] if self._topics else [])]
        for widget, procedure in zip(self.buttons.show(keys), offered, strict=False):
            widget.setText(caption(procedure.title) + "…")
            widget.setToolTip(tip(procedure.summary))
            widget.setEnabled(self._desk.can_run(procedure, who))
            styled(widget, "primary" if procedure.id == primary else "")
        self.setVisible(bool(keys))
