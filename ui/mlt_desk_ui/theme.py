"""Colours, fonts and the style sheet, in light and dark, with each game's accent."""

from functools import cache
from string import Template
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from mlt_desk_resources import FOLDER

HOUSE_ACCENT = "#9a3a1c"
_TEXT_CONTRAST = 4.5
_FONT_FILES = ("Lato-Regular", "Lato-Bold", "GentiumBookPlus-Bold", "GentiumBookPlus-Italic")


class Colours(NamedTuple):
    window: str
    side: str
    desk: str
    """Behind the printed page."""
    card: str
    line: str
    """Rules, and the edges of cards."""
    edge: str
    """The border of whatever is typed in or chosen."""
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
    desk="#e0dbd1",
    card="#ffffff",
    line="#cdc8bc",
    edge="#7c776b",
    ink="#22211e",
    muted="#66625a",
    faint="#6f6a5e",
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
    edge="#9e998f",
    ink="#efece5",
    muted="#b3aea3",
    faint="#a09b90",
    good="#86cf98",
    todo="#4b3c14",
    problem="#5e2721",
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


@cache
def _luminance(colour: str) -> float:
    """As WCAG 2 defines it."""
    shares = (int(colour[place : place + 2], 16) / 255 for place in (1, 3, 5))
    r, g, b = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return 0.2126 * r + 0.7152 * g + 0.0722 * b


def _contrast(one: str, other: str) -> float:
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def _legible(colour: str, base: Colours, accent: str) -> str:
    """The colour, with as much ink as it needs to be read on every ground that has text."""
    selected = mixed(base.card, accent, 0.16)
    grounds = (base.window, base.side, base.desk, base.card, base.todo, base.problem, selected)
    for step in range(50):
        inked = mixed(colour, base.ink, step / 50)
        if all(_contrast(inked, ground) >= _TEXT_CONTRAST + 0.1 for ground in grounds):
            return inked
    return base.ink


@cache
def colours_for(accent: str, dark: bool) -> Colours:
    """A theme in a game's accent, which may be any colour."""
    base = _DARK if dark else _LIGHT
    if dark:
        colour = QColor(accent)
        accent = QColor.fromHslF(colour.hslHueF(), min(colour.hslSaturationF(), 0.55), 0.68).name()
    for _ in range(3):  # A selected row is tinted with the accent, and so changes with it.
        accent = _legible(accent, base, accent)
    return base._replace(
        accent=accent,
        on_accent=base.side if dark else base.card,
        wash=mixed(base.card, accent, 0.16 if dark else 0.09),
        muted=_legible(base.muted, base, accent),
        good=_legible(base.good, base, accent),
        bad=_legible(base.bad, base, accent),
        rival=_legible(base.rival, base, accent),
    )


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
    _current = colours_for(accent, dark)
    sheet = Template((FOLDER / "window.qss").read_text(encoding="utf-8")).substitute(
        _current._asdict(),
        icons=(FOLDER / "icons").as_posix(),
        shade="dark" if dark else "light",
        hover=mixed(_current.accent, _current.ink, 0.2),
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
