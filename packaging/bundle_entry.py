"""The bundle's program: mlt-desk, its page-drawing process, and a way to join a Linux desktop."""

import sys

from mlt_desk.cli import main

if __name__ == "__main__":
    if sys.argv[1:] == ["--draw-pages"]:
        from mlt_desk.printing.worker import serve

        sys.exit(serve())
    if sys.argv[1:] == ["--add-to-desktop"]:
        import desktop
        import environment

        environment.run_script(lambda: desktop.install([sys.executable]))
    sys.exit(main())
