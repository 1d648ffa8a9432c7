"""The pictures and the version resource of the Windows programs and their installer."""

from pathlib import Path

from PIL import Image

import product

_PAPER = "#f3ede0"
_ENGLISH_UNICODE = (0x0409, 0x04B0)


def write_pictures(folder: Path) -> None:
    """icon.ico, and side.bmp for the installer's first and last pages."""
    with Image.open(product.ICON) as opened:
        icon = opened.convert("RGBA")
    icon.save(folder / "icon.ico")
    side = Image.new("RGB", (328, 628), _PAPER)
    icon = icon.resize((200, 200), Image.Resampling.LANCZOS)
    side.paste(icon, (64, 90), icon)
    side.save(folder / "side.bmp")


def version_facts(program: str) -> dict[str, str]:
    """What Explorer shows under Properties."""
    return {
        "CompanyName": product.PUBLISHER,
        "FileDescription": product.NAME,
        "FileVersion": product.VERSION,
        "InternalName": program,
        "LegalCopyright": product.COPYRIGHT,
        "OriginalFilename": f"{program}.exe",
        "ProductName": product.NAME,
        "ProductVersion": product.VERSION,
    }


def version_resource(program: str) -> object:
    from PyInstaller.utils.win32 import versioninfo as info  # It loads only on Windows.

    facts = [info.StringStruct(*fact) for fact in version_facts(program).items()]
    strings = info.StringTable("{:04X}{:04X}".format(*_ENGLISH_UNICODE), facts)
    languages = info.VarStruct("Translation", _ENGLISH_UNICODE)
    return info.VSVersionInfo(
        info.FixedFileInfo(filevers=product.four_numbers(), prodvers=product.four_numbers()),
        [info.StringFileInfo([strings]), info.VarFileInfo([languages])],
    )
