"""Colours, fonts and the style sheet, in light and dark, with each game's accent."""

from functools import cache
from string import Template
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from mlt_desk_resources import FOLDER

HOUSE_ACCENT = "#9a3a1c"
_FONT_FILES = ("Lato-Regular", "Lato-Bold", "GentiumBookPlus-Bold", "GentiumBookPlus-Italic")


class Colours(NamedTuple):
    window: str
    side: str
    desk: str
    """Behind the printed page."""
    card: str
    line: str
    ink: str
    muted: str
    faint: str
    """Disabled text."""
    good: str
    todo: str
    """Behind a badge for something left to do."""
    problem: str
    """Behind a badge for a broken rule."""
    bad: str
    rival: str
    """Foes, and the target."""
    accent: str = HOUSE_ACCENT
    on_accent: str = ""
    wash: str = ""
    """A card with a touch of the accent: selected, or under the pointer."""


_LIGHT = Colours(
    window="#f7f5f0",
    side="#efebe3",
    desk="#dcd7cc",
    card="#ffffff",
    line="#cdc8bc",
    ink="#22211e",
    muted="#66625a",
    faint="#96917f",
    good="#2c7340",
    todo="#f6e0ad",
    problem="#f4c4bc",
    bad="#a32014",
    rival="#2f4d6b",
)
_DARK = Colours(
    window="#242321",
    side="#1d1c1a",
    desk="#151413",
    card="#302e2b",
    line="#55524b",
    ink="#efece5",
    muted="#b3aea3",
    faint="#858177",
    good="#86cf98",
    todo="#5f4c1b",
    problem="#6e2f28",
    bad="#ff9d90",
    rival="#9dc0e4",
)

_current = _LIGHT


def colours() -> Colours:
    """Read them when painting, since the theme can change."""
    return _current


def system_is_dark() -> bool:
    return QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark


def is_dark() -> bool:
    return _current.window == _DARK.window


def mixed(base: str, other: str, share: float) -> str:
    """`base` with a share of `other` stirred in."""
    a, b = QColor(base), QColor(other)
    pairs = ((a.red(), b.red()), (a.green(), b.green()), (a.blue(), b.blue()))
    return "#" + "".join(f"{round(x + (y - x) * share):02x}" for x, y in pairs)


def readable_accent(accent: str, dark: bool) -> str:
    """A game's accent as it can be read on this theme."""
    if not dark:
        return accent
    colour = QColor(accent)
    return QColor.fromHslF(colour.hslHueF(), min(colour.hslSaturationF(), 0.7), 0.7).name()


@cache
def font(size: int = 14, *, bold: bool = False) -> QFont:
    sans = QFont("Lato")
    sans.setPixelSize(size)
    sans.setBold(bold)
    return sans


@cache
def serif(size: int = 20, *, italic: bool = False) -> QFont:
    """For headings and large figures."""
    face = QFont("Gentium Book Plus")
    face.setPixelSize(size)
    face.setBold(not italic)
    face.setItalic(italic)
    return face


@cache
def prepare() -> None:
    """Load the fonts and the style, before any widget is made."""
    for name in _FONT_FILES:
        QFontDatabase.addApplicationFont(str(FOLDER / "fonts" / f"{name}.ttf"))
    QApplication.setStyle("Fusion")
    QApplication.setFont(font())


def apply(window: QWidget, accent: str, dark: bool) -> None:
    """Dress a window, and the dialogs that it opens."""
    global _current
    base, accent = _DARK if dark else _LIGHT, readable_accent(accent, dark)
    _current = base._replace(
        accent=accent,
        on_accent=base.side if dark else base.card,
        wash=mixed(base.card, accent, 0.16 if dark else 0.09),
    )
    sheet = Template((FOLDER / "window.qss").read_text(encoding="utf-8")).substitute(
        _current._asdict(),
        icons=(FOLDER / "icons").as_posix(),
        shade="dark" if dark else "light",
        hover=mixed(accent, base.ink, 0.2),
    )
    if sheet != window.styleSheet():
        QApplication.setPalette(_palette(_current))
        window.setStyleSheet(sheet)


def _palette(c: Colours) -> QPalette:
    palette = QPalette(QColor(c.card), QColor(c.window))
    role = QPalette.ColorRole
    inks = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText)
    for colour, roles in (
        (c.ink, inks),
        (c.card, (role.Base, role.ToolTipBase)),
        (c.window, (role.AlternateBase,)),
        (c.muted, (role.PlaceholderText,)),
        (c.accent, (role.Link, role.LinkVisited, role.Accent)),
        (mixed(c.card, c.accent, 0.25), (role.Highlight,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in inks:
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(c.faint))
    return palette
