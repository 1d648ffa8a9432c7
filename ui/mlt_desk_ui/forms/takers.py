"""A menu of members to give something to."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QMenu

from mlt_desk.rules import Member, member_options
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.forms.option_dialog import OptionDialog
from mlt_desk_ui.widgets.basics import caption

_MOST_TAKERS = 12


def fill_takers(
    desk: Desk, menu: QMenu, takers: Sequence[Member], give: Callable[[str], object]
) -> None:
    """The first few, and a search for the rest."""
    game = desk.document.game
    for option in member_options(game, takers[:_MOST_TAKERS]):
        menu.addAction(
            f"{caption(option.label)}\t{caption(option.badge)}", partial(give, option.id)
        )
    menu.addSeparator()

    def pick() -> None:
        dialog = OptionDialog(desk.window, "Give to", member_options(game, takers))
        dialog.take.setText("Give")
        dialog.picked.connect(lambda taker: give(taker.id))
        dialog.open()

    if len(takers) > _MOST_TAKERS:
        menu.addAction("&Someone else…", pick)
    if not takers:
        menu.addAction("There is no one else").setEnabled(False)
