"""Gather the licence of everything in a bundle, from the files that went into it.

A wheel brings its own. `licences/` has those of the libraries that come without one.
"""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, PackagePath, distributions
from pathlib import Path

from environment import ROOT, SOURCE_FOLDERS, SetupError

KEPT = Path(__file__).resolve().parent / "licences"
# Each file in `licences/`, and the names of the libraries that it covers.
COVERED_BY = {
    "Python": r"(lib)?(python[\d.]*($|\.)|ffi|expat|mpdec|zlib)",
    "Qt and PySide6": r"(lib)?(Qt|pyside|shiboken)",
    "Code within Qt": r"(lib)?Qt6?Core",
    "PDFium": r"(lib)?Qt6?Pdf",
    "ICU": r"(lib)?icu",
    "XCB": r"libxcb-",
    "xkbcommon": r"libxkbcommon",
    "Microsoft Visual C++ runtime": r"vcruntime|msvcp|concrt",
}
_TOLD_ELSEWHERE = re.compile(r"mlt-desk|pyside6|shiboken6", re.IGNORECASE)
_LICENCE_FILE = re.compile(r"\.dist-info/(licenses/|LICEN[CS]E|COPYING|NOTICE|AUTHORS)")
_OURS = [ROOT / folder for folder in (*SOURCE_FOLDERS, "docs", "packaging", "LICENSE", "NOTICE.md")]


def licences_for(sources: Iterable[Path]) -> dict[str, str]:
    """Each library's licence, by its name. A file of unknown terms stops the build."""
    wheels = {
        Path(str(file.locate())): wheel for wheel in distributions() for file in wheel.files or ()
    }
    used: set[Distribution] = set()
    kept, unknown = {"Python"}, []
    for source in sources:
        if wheel := wheels.get(source):
            used.add(wheel)
        covering = {name for name, files in COVERED_BY.items() if _is_library(source, files)}
        kept |= covering
        if not (wheel or covering or _is_ours_or_pythons(source)):
            unknown.append(str(source))
    if unknown:
        raise SetupError(
            f"No licence is known for {', '.join(sorted(unknown))}. Leave it out in "
            "packaging/bundle_contents.py, or add its licence in packaging/licence_files.py."
        )
    texts = {name: (KEPT / f"{name.replace(' ', '_')}.txt").read_text("utf-8") for name in kept}
    for wheel in used:
        if not _TOLD_ELSEWHERE.match(wheel.name):
            texts[f"{wheel.name} {wheel.version}"] = _of_wheel(wheel)
    return {name: _with_standard_texts(name, text) for name, text in texts.items()}


def _is_library(source: Path, names: str) -> bool:
    return source.suffix != ".py" and bool(re.match(names, source.name, re.IGNORECASE))


def _is_ours_or_pythons(source: Path) -> bool:
    if any(map(source.is_relative_to, _OURS)):
        return True
    # The last is the label on macOS's Python.framework.
    is_part = source.suffix in (".py", ".pyd", ".plist") or source.parent.name == "lib-dynload"
    in_python = source.resolve().is_relative_to(Path(sys.base_prefix).resolve())
    return is_part and in_python and "site-packages" not in source.parts


def _of_wheel(wheel: Distribution) -> str:
    files = wheel.files or []
    texts = [_read(file) for file in files if _LICENCE_FILE.search(file.as_posix())]
    if not texts:
        raise SetupError(f"{wheel.name} comes without its licence, so it cannot be bundled.")
    crates = sorted({crate for file in files for crate in _rust_crates(file)})
    return "\n\n".join([*texts, *(["It is built with these Rust crates.", *crates] * bool(crates))])


def _read(file: PackagePath) -> str:
    return file.read_binary().decode(errors="replace").replace("\r\n", "\n").strip()


def _rust_crates(file: PackagePath) -> Iterator[str]:
    """A wheel built from Rust lists what was compiled into it, in a bill of materials."""
    if not file.match("*.dist-info/sboms/*.cyclonedx.json"):
        return
    for crate in json.loads(_read(file)).get("components", ()):
        terms = " AND ".join(
            each.get("expression") or each["license"]["id"] for each in crate.get("licenses", ())
        )
        authors = f"\nBy {crate['author']}" if crate.get("author") else ""
        yield f"{crate['name']} {crate['version']}{authors}\nLicence: {terms}"


def _with_standard_texts(name: str, text: str) -> str:
    """Add the full text of each licence that a `Licence:` line gives by its SPDX id."""
    standard = {path.stem: path for path in (KEPT / "standard").iterdir()}
    named: set[str] = set()
    for terms in re.findall(r"^Licence: (.*)", text, re.MULTILINE):
        held = standard.keys() & re.findall(r"[\w.-]+", terms)
        if not held:
            raise SetupError(f"{name} needs the text of “{terms}” in {KEPT / 'standard'}.")
        named |= held
    full = (f"{key}\n\n{standard[key].read_text(encoding='utf-8')}" for key in sorted(named))
    return f"\n\n{'-' * 72}\n".join([text, *full])
