"""The plain text of what was written for a forum or a wiki."""

import html
import re

_ESCAPED = re.compile(r"\\([!-/:-@\[-`{-~])")
_MARKUP = re.compile(
    rf"{_ESCAPED.pattern}"
    r"|!?\[([^\[\]]{1,200})\]\((?:https?:|[/#])[^()\s]{0,2000}\)"
    r"|(?i:\[/?(?:b|i|u|s|code|quote|spoiler|list|url|size|color|font|center)(?:=[^\[\]]{0,200})?\])"
    r"|(?i:</?(?:b|i|u|em|strong|p|code|span)>)"
    r"|\x1b\[[\d;]{0,20}m"  # A terminal's colours.
    r"|\*{2,3}|__|'{3}|`+|(?<![\w*])[*_](?=[^\s*_])|(?<=[^\s*_])[*_](?![\w*])"
)
_BREAK = re.compile(r"(?i)<br ?/?>")
_ENTITY = re.compile(r"(?<!\\)&#?\w{1,8};")
_CELL = re.compile(r"(?:\\.|[^|\\])*\\?(?:\||\Z)")
_DIVIDER = re.compile(r":?-+:?")


def plain_text(text: str) -> str:
    """Without Markdown's emphasis, links and escapes, or a forum's tags."""
    text = _ENTITY.sub(lambda found: html.unescape(found[0]), _BREAK.sub("\n", text))
    return _MARKUP.sub(lambda found: found[1] or found[2] or "", text)


def table_cells(line: str) -> list[str]:
    """The cells of a row of a Markdown table, whether or not it has its outer bars."""
    cells = _CELL.findall(line.strip().removeprefix("|"))[:-1]
    return [plain_text(re.sub(r"(?<!\\)\|\Z", "", cell).strip()).strip() for cell in cells]


def is_divider(line: str) -> bool:
    """Whether it is the row of dashes under a Markdown table's header."""
    cells = line.strip().strip("|").split("|")
    return "|" in line and all(_DIVIDER.fullmatch(cell.strip()) for cell in cells)
