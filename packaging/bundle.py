"""Build MLT Desk for people without Python, as one file in `dist/`.

That is an installer on Windows, a program on Linux, and a zipped app on macOS.
"""

import argparse
import os
import platform
import shutil
import sys
from pathlib import Path

import environment
import product
import system_libraries
from environment import ROOT, SetupError, require

DIST = ROOT / "dist"
MOST_INSTALLER_MB = 60
MOST_LINUX_MB = 90


def work_folder(system: str = sys.platform) -> Path:
    return ROOT / "build" / system


def freeze() -> Path:
    """Run PyInstaller. Its environment holds only what is locked, so nothing else can get in."""
    # PyInstaller copies some of Qt's system libraries from the machine that builds.
    system_libraries.provide(system_libraries.WINDOW, essential=system_libraries.WINDOW)
    work = work_folder()
    environment.prepare("bundle", venv=work / "venv")
    require(
        environment.program("python", environment.programs_folder(work / "venv")),
        *("-m", "PyInstaller", "--noconfirm", "--clean", "--log-level", "WARN"),
        *("--workpath", work, "--distpath", work / "frozen", "packaging/bundle.spec"),
    )
    return work / "frozen"


def linux_file() -> Path:
    out = DIST / f"mlt-desk-{product.VERSION}-linux-{platform.machine()}"
    (freeze() / "mlt-desk").replace(out)
    return at_most(MOST_LINUX_MB, out)


def macos_zip() -> Path:
    out = DIST / f"mlt-desk-{product.VERSION}-macos-{platform.machine()}.zip"
    require("ditto", "-c", "-k", "--keepParent", freeze() / f"{product.NAME}.app", out)
    return out


def windows_installer() -> Path:
    """On Linux the Windows folder is frozen by a Python for Windows, under Wine."""
    makensis = find_makensis()
    if sys.platform == "win32":
        freeze()
    else:
        require("wine", "python", "packaging/bundle.py", "--freeze-only")
    work = work_folder("win32")
    out = DIST / f"mlt-desk-{product.VERSION}-windows-setup.exe"
    write_installer(makensis, work / "frozen" / "mlt-desk", work / "bundle", out)
    return at_most(MOST_INSTALLER_MB, out)


def find_makensis() -> str:
    usual = Path(os.environ.get("PROGRAMFILES(X86)", "/"), "NSIS")
    if found := shutil.which("makensis") or shutil.which("makensis", path=usual):
        return found
    raise SetupError(
        "Building the installer needs NSIS: “winget install NSIS.NSIS” on Windows, "
        "or the package nsis on Debian."
    )


def write_installer(makensis: str, folder: Path, pictures: Path, out: Path) -> None:
    facts = {
        "NAME": product.NAME,
        "VERSION": product.VERSION,
        "FOUR_NUMBERS": ".".join(map(str, product.four_numbers())),
        "PUBLISHER": product.PUBLISHER,
        "COPYRIGHT": product.COPYRIGHT,
        "LIBRARY_FOLDER": product.LIBRARY_FOLDER,
        "FOLDER": folder,
        "ICON": pictures / "icon.ico",
        "SIDE_PICTURE": pictures / "side.bmp",
        "OUT": out,
    }
    defines = (f"-D{name}={value}" for name, value in facts.items())
    script = ROOT / "packaging" / "windows" / "installer.nsi"
    require(makensis, "-V2", "-INPUTCHARSET", "UTF8", *defines, script)


def at_most(megabytes: int, file: Path) -> Path:
    size = file.stat().st_size / 10**6
    if size > megabytes:
        raise SetupError(f"{file} is {size:.1f} MB, and should be at most {megabytes} MB.")
    return file


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wine", action="store_true", help="build the Windows installer on Linux")
    parser.add_argument("--freeze-only", action="store_true", help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.freeze_only:
        freeze()
        return 0
    builders = {"linux": linux_file, "win32": windows_installer, "darwin": macos_zip}
    DIST.mkdir(exist_ok=True)
    out = builders["win32" if given.wine else sys.platform]()
    environment.say(f"Built {out} ({out.stat().st_size / 10**6:.1f} MB).")
    return 0


if __name__ == "__main__":
    environment.run_script(main)
