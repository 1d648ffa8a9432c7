# PyInstaller's recipe, run by bundle.py: one file on Linux, a folder on Windows, an app on macOS.
import sys
from pathlib import Path

from PyInstaller.building.utils import process_collected_binary
from PyInstaller.utils.hooks import collect_data_files, copy_metadata

sys.path.insert(0, SPECPATH)

import bundle_contents
import product
from environment import IMPORT_FOLDERS, ROOT
from licence_files import licences_for
from windows_resources import version_resource, write_pictures

HERE = Path(SPECPATH)
WORK = Path(workpath)
RESOURCES = "mlt_desk_resources"


def needed(entries):
    """Without the files that we never use, or the links to them."""
    kept = [entry for entry in entries if bundle_contents.is_needed(*entry[:2])]
    gone = {name for name, _, _ in entries} - {name for name, _, _ in kept}
    return [(name, source, kind) for name, source, kind in kept if source not in gone]


def licence_entries(entries):
    sources = {Path(source) for _, source, kind in entries if kind != "SYMLINK"}
    # Not those that PyInstaller made, nor namespace packages, which have no file.
    sources = {path for path in sources if path.is_absolute() and WORK not in path.parents}
    for name, text in licences_for(sources).items():
        (WORK / f"{name}.txt").write_text(text, encoding="utf-8")
        yield f"{RESOURCES}/licences/{name}.txt", str(WORK / f"{name}.txt"), "DATA"


analysis = Analysis(
    [str(HERE / "bundle_entry.py")],
    pathex=[str(ROOT / name) for name in IMPORT_FOLDERS],
    hiddenimports=bundle_contents.required_modules(),
    datas=[
        *copy_metadata("mlt-desk"),  # It holds the version, and the games' entry points.
        *collect_data_files(RESOURCES),
        (str(ROOT / "docs"), f"{RESOURCES}/manual"),
        (str(ROOT / "LICENSE"), RESOURCES),
        (str(ROOT / "NOTICE.md"), RESOURCES),
        (str(HERE / "linux"), "linux"),
    ],
    excludes=list(bundle_contents.UNUSED_MODULES),
)
files = needed(analysis.binaries + analysis.datas)
files += licence_entries([*files, *analysis.pure, *analysis.scripts])
code = (PYZ(analysis.pure), analysis.scripts)


def linux_file():
    # Some builds of Python come with 25 MB of debugging symbols. Wheels must stay as they are.
    def lean(name, source, kind):
        if kind in ("BINARY", "EXTENSION") and Path(source).is_relative_to(sys.base_prefix):
            source = process_collected_binary(source, name, use_strip=True)
        return name, source, kind

    EXE(*code, [lean(*entry) for entry in files], name="mlt-desk")


def windows_folder():
    write_pictures(WORK)
    # A Windows program either prints to a console or opens without one, never both.
    programs = [
        EXE(
            *code,
            exclude_binaries=True,
            name=name,
            console=console,
            icon=str(WORK / "icon.ico"),
            version=version_resource(name),
            contents_directory=product.LIBRARY_FOLDER,
        )
        for name, console in (("mlt-desk", True), (product.NAME, False))
    ]
    COLLECT(*programs, files, name="mlt-desk")


def macos_app():
    party_type = f"{product.IDENTIFIER}.party"
    program = EXE(*code, exclude_binaries=True, name="mlt-desk", console=False)
    BUNDLE(
        COLLECT(program, files, name="mlt-desk"),
        name=f"{product.NAME}.app",
        icon=str(product.ICON),
        version=product.VERSION,
        bundle_identifier=product.IDENTIFIER,
        info_plist={
            "CFBundleVersion": product.VERSION,
            "NSHumanReadableCopyright": product.COPYRIGHT,
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "MLT Desk party",
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [party_type],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": party_type,
                    "UTTypeDescription": "MLT Desk party",
                    "UTTypeConformsTo": ["public.data"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["mltparty"]},
                }
            ],
        },
    )


{"linux": linux_file, "win32": windows_folder, "darwin": macos_app}[sys.platform]()
