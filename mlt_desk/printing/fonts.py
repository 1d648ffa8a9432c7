"""The fonts, and which of them draws each character. A font loads when a text first needs it."""

import re
from functools import cache
from typing import Any, Literal

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from mlt_desk_resources import FOLDER

FaceName = Literal["sans", "sans-bold", "serif-bold", "serif-italic"]

BOX = "□"
RIGHT_TO_LEFT_MARK = "\u200f"

_FILES: dict[FaceName, str] = {
    "sans": "Lato-Regular.ttf",
    "sans-bold": "Lato-Bold.ttf",
    "serif-bold": "GentiumBookPlus-Bold.ttf",
    "serif-italic": "GentiumBookPlus-Italic.ttf",
}
_FALLBACKS = ("Lato-Regular.ttf", "DejaVuSans.ttf", "wqy-microhei.ttc")
_LONG_CODE = re.compile(r"(?<=> <)[0-9A-F]{5,6}(?=>)")


class Font(TTFont):
    def addObjects(self, doc: Any) -> None:
        """reportlab maps characters past U+FFFF to malformed codes, which spoils searching."""
        super().addObjects(doc)
        for key, stream in doc.idToObject.items():
            if key.startswith("toUnicodeCMap:"):
                stream.content = _LONG_CODE.sub(
                    lambda code: chr(int(code[0], 16)).encode("utf-16-be").hex(), stream.content
                )


@cache
def load(file_name: str) -> Font:
    font = Font(file_name, str(FOLDER / "fonts" / file_name), asciiReadable=False)
    pdfmetrics.registerFont(font)
    return font


class Face(dict[str, float]):
    """A typeface with its fallbacks. As a mapping, each character's width at 1 point."""

    def __init__(self, file_name: str) -> None:
        super().__init__({RIGHT_TO_LEFT_MARK: 0.0})
        self.main = load(file_name)
        self._files = (file_name, *_FALLBACKS)

    def __missing__(self, char: str) -> float:
        font = self.font_for(char)
        width = self[char] = font.face.charWidths[ord(char)] / 1000 if font else self[BOX]
        return width

    def font_for(self, char: str) -> Font | None:
        if char < " " or "\x7f" <= char <= "\x9f":
            return None  # Fonts map some control characters to nothing visible.
        fonts = (load(file_name) for file_name in self._files)
        return next((font for font in fonts if font.face.charToGlyph.get(ord(char))), None)


@cache
def face(name: FaceName) -> Face:
    return Face(_FILES[name])
