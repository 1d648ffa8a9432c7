import json
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pydantic_core
import pytest

import bundle
import product
from bundle_contents import UNUSED_MODULES, is_needed, required_modules
from environment import ROOT, SetupError
from licence_files import licences_for
from windows_resources import version_facts, write_pictures

SYSTEM = "/lib/x86_64-linux-gnu/"


@pytest.mark.parametrize(
    ("name", "folder", "needed"),
    [
        ("libreadline.so.8", SYSTEM, False),
        ("libgnutls.so.30", "/usr/lib64/", False),
        ("libxcb-cursor.so.0", SYSTEM, True),
        ("libpython3.11.so.1.0", "/usr/lib/", True),
        ("_csv.so", "/usr/lib/python3.11/lib-dynload/", True),
        ("PySide6/Qt/plugins/platforms/libqxcb.so", "/venv/", True),
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", "/venv/", True),
        (r"PySide6\plugins\platforms\qwindows.dll", "C:\\", True),
        (r"PySide6\plugins\tls\qschannelbackend.dll", "C:\\", False),
        ("PySide6/Qt/plugins/platforminputcontexts/libqtvirtualkeyboardplugin.so", "/venv/", False),
        (r"PySide6\translations\qt_de.qm", "C:\\", False),
        (r"PySide6\opengl32sw.dll", "C:\\", False),
        ("mlt_desk-1.0.dist-info/entry_points.txt", "/venv/", True),
        ("mlt_desk-1.0.dist-info/direct_url.json", "/venv/", False),  # It has the builder's path.
    ],
)
def test_only_what_is_needed_is_shipped(name, folder, needed):
    assert is_needed(name, folder + name) is needed


def test_what_is_imported_by_name_is_bundled():
    assert set(required_modules()) >= {
        *("mlt_desk.cli.export", "mlt_desk.procedures.money", "mlt_desk.rulesets.tartary"),
        *("mlt_desk_ui.equipment.panel", "statistics"),
    }


def test_the_app_loads_without_the_modules_that_a_bundle_leaves_out():
    code = (
        "import importlib, json, sys; unused, required = json.load(sys.stdin); "
        "sys.modules.update(dict.fromkeys(unused)); list(map(importlib.import_module, required))"
    )
    given = json.dumps([UNUSED_MODULES, required_modules()]).encode()
    done = subprocess.run([sys.executable, "-c", code], input=given, capture_output=True)
    assert done.returncode == 0, done.stderr.decode(errors="replace")


def test_each_bundled_file_brings_its_licence_and_no_other():
    files = [pydantic_core.__file__, json.__file__, ROOT / "NOTICE.md", "/a/libQt6Pdf.so.6"]
    texts = licences_for(map(Path, files))
    core = f"pydantic_core {pydantic_core.__version__}"
    assert set(texts) == {"Python", "Qt and PySide6", "PDFium", core}
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in texts["Qt and PySide6"]
    assert "Samuel Colvin" in texts[core]


def test_code_that_is_compiled_into_a_library_has_its_licence_in_full():
    text = licences_for([Path("Qt6Core.dll")])["Code within Qt"]
    assert "md4c" in text
    assert "Mozilla Public License Version 2.0" in text


def test_a_library_of_unknown_terms_stops_the_build():
    with pytest.raises(SetupError, match="libreadline"):
        licences_for([Path(SYSTEM, "libreadline.so.8")])


def test_the_version_is_the_projects():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert project["version"] == product.VERSION == version_facts("mlt-desk")["ProductVersion"]
    assert product.four_numbers("0.2.0rc1") == product.four_numbers("0.2.dev3") == (0, 2, 0, 0)
    assert product.four_numbers("1.10.3") == (1, 10, 3, 0)


def test_the_identifier_is_one_that_macos_accepts():
    assert re.fullmatch(r"[A-Za-z0-9-]+(\.[A-Za-z0-9-]+){2,}", product.IDENTIFIER)


def test_a_file_over_its_size_stops_the_build(tmp_path):
    (file := tmp_path / "setup.exe").write_bytes(bytes(1_100_000))
    assert bundle.at_most(2, file) == file
    with pytest.raises(SetupError, match=r"1\.1 MB"):
        bundle.at_most(1, file)


@pytest.mark.skipif(not shutil.which("makensis"), reason="NSIS is not installed")
def test_the_installer_carries_the_version_and_asks_for_no_administrator(tmp_path):
    (folder := tmp_path / "José Müller").mkdir()
    (folder / "mlt-desk.exe").write_bytes(b"MZ")
    write_pictures(tmp_path)
    bundle.write_installer("makensis", folder, tmp_path, tmp_path / "setup.exe")
    installer = (tmp_path / "setup.exe").read_bytes()
    assert b'level="asInvoker"' in installer
    assert product.VERSION.encode("utf-16-le") in installer
