# PyInstaller's recipe, run by bundle.py. A recipe, since options cannot ask for two programs.
import shutil
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

HERE = Path(SPECPATH)
ROOT = HERE.parent
ICON = str(ROOT / "resources/mlt_desk_resources/icons/mlt-desk.png")
# A plugin can import only what is bundled, so these come whether or not we use them.
FOR_PLUGINS = (
    *("bisect", "csv", "decimal", "difflib", "graphlib", "heapq", "importlib.resources"),
    *("statistics", "string", "textwrap", "tomllib"),
)

analysis = Analysis(
    [str(HERE / "bundle_entry.py")],
    pathex=[str(ROOT), str(ROOT / "ui"), str(ROOT / "resources")],
    # Rulesets are found through entry points, which no import statement shows.
    hiddenimports=[
        *collect_submodules("mlt_desk"),
        *collect_submodules("mlt_desk_ui"),
        *collect_submodules("mlt_desk_resources"),
        *FOR_PLUGINS,
    ],
    datas=[
        # The metadata holds the entry points, and each library's licence.
        *copy_metadata("mlt-desk", recursive=True),
        *collect_data_files("mlt_desk_resources"),
        (str(ROOT / "docs"), "mlt_desk_resources/manual"),
        (str(HERE / "linux"), "linux"),
        (str(HERE / "licences"), "licences"),
    ],
    # Optional imports of our libraries, which a developer's environment would drag in.
    excludes=["cryptography", "hypothesis", "mypy", "numpy", "pytest", "setuptools", "tkinter"],
)
archive = PYZ(analysis.pure)


def program(name, *, console):
    icon = None if sys.platform == "linux" else ICON
    return EXE(
        archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon
    )


programs = [program("mlt-desk", console=sys.platform != "darwin")]
if sys.platform == "win32":
    # A Windows program either prints to a console or opens without one, never both.
    programs.append(program("MLT Desk", console=False))
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="mlt-desk")
for notice in ("LICENSE", "NOTICE.md"):
    shutil.copy(ROOT / notice, folder.name)

if sys.platform == "darwin":
    party = {
        "CFBundleTypeName": "MLT Desk party",
        "CFBundleTypeExtensions": ["mltparty"],
        "CFBundleTypeRole": "Editor",
    }
    BUNDLE(
        folder,
        name="MLT Desk.app",
        icon=ICON,
        version=version("mlt-desk"),
        info_plist={"CFBundleDocumentTypes": [party]},
    )
