"""The names that Windows does not allow a file."""

import re
import sys
from pathlib import PurePath, PureWindowsPath

_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$)", re.IGNORECASE)
_FORBIDDEN = re.compile(r'[<>:"|?*\x00-\x1f]')


def is_device(name: str) -> bool:
    """Such as “con.pdf”, which to Windows is the console."""
    return bool(_DEVICE.match(name))


def name_fault(path: PurePath, system: str = sys.platform) -> str:
    """Why this system cannot have such a file, if it cannot. Windows's own errors do not say."""
    if system != "win32":
        return ""
    path = PureWindowsPath(path)
    for name in path.parts[1:] if path.anchor else path.parts:
        if device := _DEVICE.match(name):
            return f"Windows keeps the name “{device[1]}” for a device"
        if sign := _FORBIDDEN.search(name):
            return f"Windows does not allow “{sign[0]}” in a name"
    return ""
