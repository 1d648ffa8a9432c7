"""Giving a member a portrait."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton

from mlt_desk.errors import DeskError
from mlt_desk.printing.portraits import PICTURE_SUFFIXES, portrait_from
from mlt_desk_ui import theme
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.files.places import ask_to_open
from mlt_desk_ui.widgets import painting
from mlt_desk_ui.widgets.basics import tip
from mlt_desk_ui.widgets.menus import passing_menu


def set_portrait(desk: Desk, member_id: str, path: Path | None) -> None:
    try:
        portrait = portrait_from(path) if path else ""
    except DeskError as error:
        desk.refuse(str(error))
    else:
        desk.document.edit("Change portrait", lambda d: d.change(member_id, portrait=portrait))


class PortraitButton(QAbstractButton):
    """The selected member's portrait. Clicking it offers another."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.setFixedSize(48, 48)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName("Portrait")
        self.setToolTip(tip("Choose a portrait, or drop a picture on the member in the list."))
        self.clicked.connect(self._offer)

    def paintEvent(self, event: QPaintEvent) -> None:
        if member := self._desk.document.is_open and self._desk.document.member:
            with QPainter(self) as painter:
                painting.avatar(painter, QRect(3, 3, 42, 42), member)
                if self.hasFocus():
                    painting.box(
                        painter, self.rect(), edge=theme.colours().accent, width=2, radius=24
                    )

    def _offer(self) -> None:
        member = self._desk.document.member
        if member and member.portrait:
            menu = passing_menu(self)
            menu.addAction("Choose another picture…", partial(self._choose, member.id))
            menu.addAction(
                "Remove the portrait", partial(set_portrait, self._desk, member.id, None)
            )
            menu.popup(self.mapToGlobal(self.rect().bottomLeft()))
        elif member:
            self._choose(member.id)

    def _choose(self, member_id: str) -> None:
        if path := ask_to_open(
            self, "Portrait", {"Pictures": PICTURE_SUFFIXES}, "portraits/folder"
        ):
            set_portrait(self._desk, member_id, path)
