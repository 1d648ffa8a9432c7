"""Buttons that open procedures' dialogs."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from mlt_desk.rules import ButtonPlace, Item, Procedure
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.widgets.basics import button, caption, styled, tip
from mlt_desk_ui.widgets.flow import FlowLayout
from mlt_desk_ui.widgets.keyed import KeyedWidgets
from mlt_desk_ui.widgets.menus import menu_button

MORE = "more"


class ProcedureButtons(QWidget):
    """A button for each procedure that declares one in a place."""

    def __init__(
        self,
        desk: Desk,
        *,
        after: Sequence[QWidget] = (),
        more: Callable[[QMenu], object] | None = None,
        for_selected: bool = True,
    ) -> None:
        """They come `after` some other controls, and `more` fills a menu at their end.

        With `for_selected`, a dialog starts on the selection even where it could be for everyone.
        """
        super().__init__()
        self._desk, self._more, self._for_selected = desk, more, for_selected
        self._who: Sequence[str] = ()
        self.setLayout(flow := FlowLayout(spacing=6))
        for widget in after:
            flow.addWidget(widget)
        self.buttons = KeyedWidgets[str, QPushButton](flow, self._button)

    def _button(self, key: str) -> QPushButton:
        if key == MORE and self._more:
            return menu_button("More", self._more)
        return button("", partial(self._ask, key))

    def _ask(self, key: str) -> None:
        procedure = self._desk.procedure(key)
        self._desk.ask(procedure, self._who, title=procedure.title if self._for_selected else "")

    def offer(
        self,
        place: ButtonPlace,
        who: Sequence[str],
        *,
        only: Callable[[Procedure], object] = lambda procedure: True,
        main: Procedure | None = None,
    ) -> None:
        """Those that do not apply are greyed. `main` stands out, as do those that ask to."""
        self._who, can_run = who, partial(self._desk.can_run, who=who)
        offered = [
            each
            for each in self._desk.placed(place)
            if only(each.procedure) and (not each.button.hides or can_run(each.procedure))
        ]
        keys = [*(each.procedure.id for each in offered), *([MORE] if self._more else [])]
        for widget, each in zip(self.buttons.show(keys), offered, strict=False):
            widget.setText(caption(each.label) + "…")
            widget.setToolTip(tip(each.procedure.summary))
            widget.setEnabled(can_run(each.procedure))
            stands_out = each.button.main or (main and main.id == each.procedure.id)
            styled(widget, "primary" if stands_out else "")
        self.setVisible(bool(keys))


def fill_item_menu(desk: Desk, menu: QMenu, item: Item, owner_id: str | None) -> None:
    """The procedures for one item. One on the pile has no owner, and only the party's."""
    game, who = desk.document.game, [owner_id] if owner_id else []
    menu.setToolTipsVisible(True)
    for each in desk.placed("item"):
        if each.button.fits(game, item) and desk.can_run(each.procedure, who, only_theirs=True):
            ask = partial(desk.ask, each.procedure, who, {"item": item.id})
            menu.addAction(f"{caption(each.label)}…", ask).setToolTip(tip(each.procedure.summary))
