import hashlib
import io
import zipfile

import pytest

import uv_program
from environment import SetupError, program


@pytest.mark.parametrize(
    ("system", "machine", "ending"),
    [
        ("linux", "x86_64", "x86_64.whl"),
        ("linux", "aarch64", "aarch64.whl"),
        ("darwin", "arm64", "arm64.whl"),
        ("darwin", "x86_64", "x86_64.whl"),
        ("win32", "AMD64", "win_amd64.whl"),
        ("win32", "ARM64", "win_arm64.whl"),
    ],
)
def test_the_lock_file_has_a_uv_for_each_system(system, machine, ending):
    wheel = uv_program.wheel_for(uv_program.locked_release(), system, machine)
    assert wheel["url"].endswith(ending)
    assert wheel["hash"].startswith("sha256:")


def test_an_unknown_system_is_named():
    with pytest.raises(SetupError, match="haiku"):
        uv_program.wheel_for(uv_program.locked_release(), "haiku", "x86_64")


def test_uv_is_unpacked_only_if_it_matches_its_checksum(tmp_path):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(f"uv-1.0.data/scripts/{program('uv').name}", b"the program")
    wheel = buffer.getvalue()
    checksum = f"sha256:{hashlib.sha256(wheel).hexdigest()}"
    with pytest.raises(SetupError, match="checksum"):
        uv_program.unpack(wheel + b"!", checksum, tmp_path)
    assert list(tmp_path.iterdir()) == []
    assert uv_program.unpack(wheel, checksum, tmp_path).read_bytes() == b"the program"
