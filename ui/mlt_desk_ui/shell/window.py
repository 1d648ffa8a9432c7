"""The main window: the start page, or the workspace of an open party."""

from functools import partial
from itertools import chain

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QToolTip

from mlt_desk.rules.references import house_rule_faults
from mlt_desk_ui import theme
from mlt_desk_ui.campaign.status import status_text
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.files.controller import Files
from mlt_desk_ui.files.question import Answer
from mlt_desk_ui.settings import settings
from mlt_desk_ui.shell.appearance import Appearance
from mlt_desk_ui.shell.dialogs import answer_requests
from mlt_desk_ui.shell.menus import Menus
from mlt_desk_ui.shell.start_page import StartPage
from mlt_desk_ui.shell.workspace import Workspace
from mlt_desk_ui.widgets.basics import (
    ElidedLabel,
    Growing,
    column,
    finish_typing,
    frame,
    label,
    window_title,
)
from mlt_desk_ui.widgets.dragging import files_in
from mlt_desk_ui.widgets.focus import step_focus
from mlt_desk_ui.widgets.idle import IdleWork
from mlt_desk_ui.widgets.toast import Toast

_STATUS_DELAY_MS = 250
_USUAL_SIZE = QSize(1440, 880)
_TITLE_BAR = 40
_HOUSE_RULES = "house rules"


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        theme.prepare()
        super().__init__()
        self.desk = Desk(self)
        self.document = self.desk.document
        self.files = Files(self.desk)
        self.appearance = Appearance(self.desk)
        self.start_page: StartPage | None = None
        self.workspace = Workspace(self.desk, self.files)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.workspace)
        self.setCentralWidget(frame(column(self.files.notices, Growing(self._pages), spacing=0)))
        self.menus = Menus(self.menuBar(), self.desk, self.files, self.workspace, self.appearance)
        self.toast = Toast(self)
        self.reading_ahead = IdleWork(self)
        self._build_status_bar()
        self.setAcceptDrops(True)
        self._restore_geometry()

        self.desk.notified.connect(self.toast.tell)
        self.document.refused.connect(self.toast.warn)
        self.document.secrets_hidden.connect(self.toast.hide)
        self.document.secrets_hidden.connect(QToolTip.hideText)
        self.document.opened.connect(self._opened)
        self.document.changed.connect(self._changed)
        self.files.status_changed.connect(self._changed)
        self.desk.games_changed.connect(self._games_changed)
        answer_requests(self.desk)

    def _build_status_bar(self) -> None:
        self.summary, file_status = ElidedLabel(look="muted"), label(look="muted")
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().setContentsMargins(12, 3, 12, 3)
        self.statusBar().addWidget(self.summary, 1)
        self.statusBar().addPermanentWidget(file_status)
        self.files.status_changed.connect(file_status.setText)
        # The summary reads every sheet, so it waits until an edit has been painted.
        self._summary_due = QTimer(self, singleShot=True, interval=_STATUS_DELAY_MS)
        self._summary_due.timeout.connect(self._summarise)

    def _restore_geometry(self) -> None:
        stored = settings().value("geometry")
        if not (isinstance(stored, QByteArray) and self.restoreGeometry(stored)):
            room = self.screen().availableSize()
            cramped = _USUAL_SIZE.height() + _TITLE_BAR > room.height()
            self.resize(room if cramped else _USUAL_SIZE.boundedTo(room))

    def setVisible(self, visible: bool) -> None:
        if visible and self.appearance.applied is None:
            self._opened()
            self._changed()
        if visible and self.size() == self.screen().availableSize():
            # Or the title bar would push the foot of the window off the screen.
            self.setWindowState(Qt.WindowState.WindowMaximized)
        super().setVisible(visible)
        self._summary_due.start()  # Afresh, or on a slow start it would hold up the first paint.

    def _opened(self) -> None:
        self.appearance.apply()
        self.toast.hide()
        self.menus.enable()
        self.files.notices.withdraw(_HOUSE_RULES)
        if self.document.is_open:
            self._pages.setCurrentWidget(self.workspace)
            self.workspace.company.view.setFocus()
            self._tell_of_idle_house_rules()
            self._read_ahead()
            return
        if self.start_page is None:
            self.start_page = StartPage(self.desk, self.files)
            self._pages.addWidget(self.start_page)
        self._pages.setCurrentWidget(self.start_page)
        self.start_page.setFocus()

    def _read_ahead(self) -> None:
        """A long campaign's first chart and first backup would each wait for all of its lines."""
        party = self.document.party
        steps = self.desk.statement.read_ahead(party.ledger), self.files.backup.prepare(party)
        self.reading_ahead.start(chain(*steps))

    def _tell_of_idle_house_rules(self) -> None:
        if faults := house_rule_faults(self.document.game.ruleset.rules):
            rules = Answer("Rules and house rules…", partial(self.desk.rule_wanted.emit, None))
            more = f" {len(faults) - 1:,} more like it." if len(faults) > 1 else ""
            self.files.notices.post(_HOUSE_RULES, faults[0] + more, [rules])

    def _games_changed(self) -> None:
        if self.start_page:
            self._pages.removeWidget(self.start_page)
            self.start_page.deleteLater()
            self.start_page = None
        if self.document.is_open:
            self.document.changed.emit()
        else:
            self._opened()

    def _changed(self) -> None:
        title = "MLT Desk"
        if self.document.is_open:
            unsaved = " •" if self.files.unsaved else ""
            title = f"{self.document.party.called}{unsaved} – {title}"
        self.setWindowTitle(window_title(title))
        self._summary_due.start()

    def _summarise(self) -> None:
        self.summary.setText(status_text(self.document.game) if self.document.is_open else "")

    def focusNextPrevChild(self, forward: bool) -> bool:
        return step_focus(self, forward)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if files_in(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = files_in(event.mimeData())
        # Let the drop end first: what follows may open a dialog.
        QTimer.singleShot(0, self, lambda: self.files.drop(paths))

    def closeEvent(self, event: QCloseEvent) -> None:
        finish_typing(self)
        if self.files.may_close():
            settings().setValue("geometry", self.saveGeometry())
            self.workspace.remember_layout()
            # The stack announces its own end, after its listeners have gone.
            self.document.undo_stack.blockSignals(True)
        else:
            event.ignore()
