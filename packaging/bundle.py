"""Build MLT Desk for people without Python, in `dist/`: python3 packaging/bundle.py"""

import environment
import system_libraries
from environment import ROOT, SetupError


def main() -> int:
    # PyInstaller copies Qt's system libraries from the machine that builds.
    system_libraries.provide(system_libraries.WINDOW, essential=system_libraries.WINDOW)
    environment.prepare("bundle")
    pyinstaller = environment.program("pyinstaller")
    if not environment.succeeds(pyinstaller, "--noconfirm", "--clean", "packaging/bundle.spec"):
        raise SetupError("The bundle could not be built; the reason is above.")
    print(ROOT / "dist" / "mlt-desk")
    return 0


if __name__ == "__main__":
    environment.run_script(main)
