"""The real window, offscreen."""

import pytest

from mlt_desk_ui.shell.window import MainWindow


@pytest.fixture
def window(qtbot):
    """The main window at 1280 × 720, with no party open."""
    window = MainWindow()
    # Closing must not stop to ask about unsaved work.
    qtbot.addWidget(window, before_close_func=lambda w: w.document.undo_stack.setClean())
    window.resize(1280, 720)
    window.show()
    qtbot.waitExposed(window)
    window.activateWindow()
    return window
