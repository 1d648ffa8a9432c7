"""The bundle's program: mlt-desk, its page-drawing process, and a way to join a Linux desktop."""

import sys
from pathlib import Path

from mlt_desk.cli import main, main_windowed

if __name__ == "__main__":
    if sys.argv[1:] == ["--draw-pages"]:
        from mlt_desk.printing.worker import serve

        sys.exit(serve())
    if sys.argv[1:] == ["--add-to-desktop"]:
        import desktop
        import environment

        environment.run_script(lambda: desktop.install([sys.executable]))
    # Started by a click, it has no console on which to say what went wrong.
    clicked = not sys.argv[1:] or Path(sys.executable).stem == "MLT Desk"
    sys.exit(main_windowed() if clicked else main())
