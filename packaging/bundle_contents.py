"""What a bundle holds of all that PyInstaller finds. `bundle.spec` applies it."""

import re
from pathlib import PurePath

from environment import ROOT

# A plugin can import only what is bundled, so these come whether or not we use them.
FOR_PLUGINS = (
    *("bisect", "csv", "decimal", "difflib", "graphlib", "heapq", "importlib.resources"),
    *("statistics", "string", "textwrap", "tomllib"),
)
# Our libraries import these only if they can, or only for work that we never ask of them.
UNUSED_MODULES = (
    *("readline", "pdb", "pydoc", "doctest", "unittest", "tkinter", "setuptools"),
    *("ssl", "_ssl", "_hashlib", "sqlite3", "_uuid", "bz2", "lzma", "_zstd"),
    *("PIL._avif", "PIL.AvifImagePlugin", "PIL._imagingft", "PIL._imagingcms", "PIL._imagingtk"),
    *("PySide6.QtNetwork", "PySide6.QtDBus"),
)
# By folder. Other pictures are read by Pillow, and nothing is drawn with OpenGL.
QT_PLUGINS = {
    "iconengines": "svg",
    "imageformats": "jpeg|svg",
    "platforminputcontexts": "compose|ibus",
    "platforms": "cocoa|offscreen|wayland|windows|xcb",
    "platformthemes": "xdgdesktopportal",
    "printsupport": "cups",
    "styles": "mac|windows",
    "wayland-decoration-client": "adwaita|bradient",
    "wayland-shell-integration": "xdg-shell",
}
_QT_PLUGIN = re.compile(r"PySide6/(?:Qt/)?plugins/([^/]+)/(.+)")
_UNUSED_FILE = re.compile(
    r"PySide6/(Qt/)?translations/"
    r"|Qt6(EglF|OpenGL|WlShell)|opengl32sw"
    r"|rapidfuzz/.*_(avx2|x86_64_v\d)\."  # Second builds, for newer processors.
    r"|(^|/)(api-ms-win-|ucrtbase)"  # Part of Windows 10.
    r"|\.dist-info/(?!METADATA|entry_points)",
    re.IGNORECASE,
)
# Every Linux desktop has Qt's other libraries, and its own copies match its fonts and printers.
_SCARCE_ON_LINUX = re.compile(r"lib(python|ffi|expat|mpdec|xcb-(?!glx)|xkbcommon)")
_LINUX_SYSTEM_FOLDER = re.compile(r"(/usr)?/lib(64)?/([\w-]+-linux-gnu/)?[^/]+$")


def required_modules() -> list[str]:
    """Commands, procedures, rulesets and tabs are imported by name, which no statement shows."""
    ours = (
        ".".join(path.relative_to(package.parent).with_suffix("").parts).removesuffix(".__init__")
        for package in (ROOT / "mlt_desk", ROOT / "ui" / "mlt_desk_ui")
        for path in package.rglob("*.py")
    )
    return [*sorted(ours), *FOR_PLUGINS]


def is_needed(name: str, source: str) -> bool:
    """`name` is a file's place in the bundle, and `source` its place on this machine."""
    name = name.replace("\\", "/")
    if plugin := _QT_PLUGIN.match(name):
        wanted = QT_PLUGINS.get(plugin[1])
        return bool(wanted and re.search(wanted, plugin[2]))
    if _LINUX_SYSTEM_FOLDER.match(source):
        return bool(_SCARCE_ON_LINUX.match(PurePath(name).name))
    return not _UNUSED_FILE.search(name)
