"""What Qt and the tests need from Linux. On Windows and macOS, Qt's wheels hold everything.

Qt blames libxcb-cursor0 whichever X11 library is missing, so each is looked for by name.
"""

from __future__ import annotations

import ctypes
import os
import shutil
import subprocess
import sys

from environment import SetupError, say, succeeds

# Each maps a file to the Debian or Ubuntu package that holds it.
ALWAYS = {
    "libglib-2.0.so.0": "libglib2.0-0",
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libgssapi_krb5.so.2": "libgssapi-krb5-2",
}
X11 = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
WAYLAND = {"libwayland-cursor.so.0": "libwayland-cursor0"}
PRINTING = {"libcups.so.2": "libcups2"}
WINDOW = {**ALWAYS, **X11, **WAYLAND, **PRINTING}
VIRTUAL_SCREEN = {"Xvfb": "xvfb", "xauth": "xauth", "xdotool": "xdotool"}


def provide_for_window() -> None:
    session = "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    screen = os.environ.get("QT_QPA_PLATFORM") or session
    for_screen = {"xcb": X11, "wayland": WAYLAND}.get(screen, {})
    provide(WINDOW, essential={**ALWAYS, **for_screen})


def provide_for_tests() -> None:
    provide({**WINDOW, **VIRTUAL_SCREEN}, essential=ALWAYS)


def provide(wanted: dict[str, str], *, essential: dict[str, str]) -> None:
    """Install what is missing. Failing that, name it, and stop only if Qt cannot start."""
    if sys.platform != "linux":
        return
    missing = absent(wanted)
    has_apt = bool(missing and shutil.which("apt-get"))
    if has_apt:
        install(list(missing.values()))
        missing = absent(missing)
    if not missing:
        return
    packages = " ".join(missing.values())
    remedy = (
        f"To install, run:\n  sudo apt-get update && sudo apt-get install -y {packages}"
        if has_apt
        else f"Install your system's packages for them (Debian's names: {packages})."
    )
    message = f"This system lacks {', '.join(missing)}. {remedy}"
    if missing.keys() & essential.keys():
        raise SetupError(message)
    say(f"{message}\nGoing on without.")


def absent(wanted: dict[str, str]) -> dict[str, str]:
    return {file: package for file, package in wanted.items() if not is_present(file)}


def is_present(file: str) -> bool:
    if ".so" not in file:
        return shutil.which(file) is not None
    try:
        ctypes.CDLL(file)
    except OSError:
        return False
    return True


def install(packages: list[str]) -> None:
    """Install with apt, if that takes no password."""
    sudo = [] if os.geteuid() == 0 else ["sudo", "-n"]
    if sudo and not sudo_is_free():
        return
    say(f"Installing system packages: {' '.join(packages)}")
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    # One unreachable source fails the update, yet the others may still serve.
    succeeds(*apt, "update")
    options = ["-y", "--no-install-recommends", "-o", "DPkg::Lock::Timeout=120"]
    succeeds(*apt, "install", *options, *packages)


def sudo_is_free() -> bool:
    if not shutil.which("sudo"):
        return False
    return subprocess.run(["sudo", "-n", "true"], capture_output=True).returncode == 0
