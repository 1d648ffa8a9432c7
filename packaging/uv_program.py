"""Find uv, or fetch the release that the lock file names. Neither pip nor venv is required."""

import hashlib
import io
import platform
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
import urllib.request
import zipfile
from http.client import HTTPException
from pathlib import Path
from typing import Any

from environment import ROOT, SetupError, program, say, succeeds

OLDEST_UV = (0, 8)
# Linux takes the musl builds: they are static, so they run on any distribution.
WHEEL_TAGS = {
    ("linux", "x86_64"): r"musllinux.*x86_64",
    ("linux", "aarch64"): r"musllinux.*aarch64",
    ("darwin", "x86_64"): r"macosx.*x86_64",
    ("darwin", "arm64"): r"macosx.*arm64",
    ("win32", "amd64"): r"win_amd64",
    ("win32", "arm64"): r"win_arm64",
}


def find_uv() -> Path:
    installed = shutil.which("uv")
    if installed and is_recent(installed):
        return Path(installed).absolute()
    release = locked_release()
    fetched = program(f"uv-{release['version']}", ROOT / "build")
    if not fetched.exists():
        say(f"Fetching the installer, uv {release['version']}.")
        wheel = wheel_for(release, sys.platform, platform.machine())
        fetched.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=fetched.parent) as name:
            folder = Path(name)
            unpack(download(wheel, folder), wheel["hash"], folder).replace(fetched)
    return fetched


def is_recent(uv: str) -> bool:
    answer = subprocess.run([uv, "--version"], capture_output=True, stdin=subprocess.DEVNULL)
    version = re.match(rb"uv (\d+)\.(\d+)", answer.stdout)
    return version is not None and tuple(map(int, version.groups())) >= OLDEST_UV


def locked_release() -> dict[str, Any]:
    lock = tomllib.loads((ROOT / "uv.lock").read_text(encoding="utf-8"))
    return next(package for package in lock["package"] if package["name"] == "uv")


def wheel_for(release: dict[str, Any], system: str, machine: str) -> dict[str, str]:
    tag = WHEEL_TAGS.get((system, machine.lower()))
    wheels: list[dict[str, str]] = release["wheels"]
    for wheel in wheels:
        if tag and re.search(rf"{tag}\.whl$", wheel["url"]):
            return wheel
    raise SetupError(f"MLT Desk cannot set itself up on {system} for {machine}.")


def download(wheel: dict[str, str], folder: Path) -> bytes:
    try:
        with urllib.request.urlopen(wheel["url"], timeout=60) as response:
            return bytes(response.read())
    except (OSError, HTTPException) as error:
        say(f"The download failed ({error}); trying pip.")
    # pip has certificates of its own, which python.org's Python for macOS lacks.
    pip = (sys.executable, "-m", "pip", "download", "--no-input", "--no-deps")
    tag = wheel["url"].rsplit("-", 1)[1].split(".")[0]
    if not succeeds(*pip, "--platform", tag, "--dest", folder, wheel["url"]):
        raise SetupError("uv could not be fetched. The first run needs to reach pypi.org.")
    return next(folder.glob("*.whl")).read_bytes()


def unpack(wheel: bytes, checksum: str, folder: Path) -> Path:
    if f"sha256:{hashlib.sha256(wheel).hexdigest()}" != checksum:
        raise SetupError("The download of uv does not match its checksum in uv.lock. Try again.")
    uv = program("uv", folder)
    with zipfile.ZipFile(io.BytesIO(wheel)) as archive:
        member = next(name for name in archive.namelist() if name.endswith(f"/scripts/{uv.name}"))
        uv.write_bytes(archive.read(member))
    uv.chmod(0o755)
    return uv
