"""The bundle's program: mlt-desk, and a way to join a Linux desktop without Python."""

import multiprocessing
import sys

from mlt_desk.cli import main

if __name__ == "__main__":
    multiprocessing.freeze_support()
    if sys.argv[1:] == ["--add-to-desktop"]:
        import desktop
        import environment

        environment.run_script(lambda: desktop.install([sys.executable]))
    sys.exit(main())
