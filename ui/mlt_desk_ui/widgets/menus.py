"""Menus that are filled at the moment they are wanted, so that they are never out of date."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from mlt_desk_ui.widgets.basics import ButtonLook, button


def refilled(menu: QMenu, fill: Callable[[QMenu], object]) -> QMenu:
    menu.aboutToShow.connect(menu.clear)
    menu.aboutToShow.connect(partial(fill, menu))
    return menu


def menu_button(text: str, fill: Callable[[QMenu], object], look: ButtonLook = "") -> QPushButton:
    return button(text, look=look, menu=refilled(QMenu(), fill))


def passing_menu(owner: QWidget) -> QMenu:
    """A menu to pop up once. It is deleted when it closes."""
    menu = QMenu(owner)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu
