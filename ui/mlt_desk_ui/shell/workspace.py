"""An open party: the company on the left, the work in tabs, the printed page on the right."""

from collections.abc import Iterator
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple, cast

from PySide6.QtCore import QByteArray, Qt, QTimer
from PySide6.QtGui import QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QSplitter, QTabWidget, QWidget

from mlt_desk.rules import combatant_of
from mlt_desk_ui.company.panel import CompanyPanel
from mlt_desk_ui.desk import Desk, DeskPanel
from mlt_desk_ui.files.controller import Files
from mlt_desk_ui.settings import settings
from mlt_desk_ui.shell import dialogs, starting
from mlt_desk_ui.shell.players_side import PlayersSide
from mlt_desk_ui.shell.today import Today
from mlt_desk_ui.shell.toolbar import Toolbar
from mlt_desk_ui.widgets.basics import Growing, column, frame

if TYPE_CHECKING:
    from mlt_desk_ui.character.panel import CharacterPanel
    from mlt_desk_ui.equipment.panel import EquipmentPanel
    from mlt_desk_ui.views.pages import PagedPanel


class Tab(NamedTuple):
    key: str
    title: str
    panel: str
    """The class in the package `key`. It is imported when first shown: each takes 2 to 5 ms."""
    with_sheet: bool = True
    """Whether the printed page is beside it, until the GM says otherwise."""
    for_gm: bool = False
    """Whether a player's file goes without it."""
    paged: bool = False


TABS = (
    Tab("premise", "Premise", "PremisePanel", for_gm=True),
    Tab("character", "Character", "CharacterPanel"),
    Tab("retinue", "Retinue", "RetinuePanel", with_sheet=False, paged=True),
    Tab("equipment", "Equipment", "EquipmentPanel", with_sheet=False),
    Tab("campaign", "Campaign", "CampaignPanel", with_sheet=False, for_gm=True, paged=True),
    Tab("table", "Table", "TablePanel", with_sheet=False, for_gm=True),
)
_KEYS = [tab.key for tab in TABS]
_ROOM_FOR_SHEET, _ROOM_FOR_ALL = 1200, 1700
_ROOM_FOR_WIDE_LIST, _NARROW_LIST = 1100, 230


class Workspace(QWidget):
    def __init__(self, desk: Desk, files: Files) -> None:
        super().__init__()
        self._desk, self._files = desk, files
        self._panels: dict[str, DeskPanel] = {}
        self._wide_panes: QByteArray | None = None
        """How the room was shared before the window became narrow."""
        self.preview: DeskPanel | None = None
        self.bar = Toolbar(desk, files, self.print_or_export)
        self.company = CompanyPanel(desk, self.bar.adding)
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("What to work on")
        for tab in TABS:
            self.tabs.addTab(frame(column()), tab.title)
        self.today = Today(desk, self.tabs, partial(self.show_page, "campaign", "due"))
        self._sheet = frame(column(), "desk")
        self._sheet.setMinimumWidth(260)
        self._splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        for part, stretch in ((self.company, 0), (self.tabs, 3), (self._sheet, 2)):
            self._splitter.addWidget(part)
            self._splitter.setStretchFactor(self._splitter.count() - 1, stretch)
        stored = settings().value("panes")
        if not (isinstance(stored, QByteArray) and self._splitter.restoreState(stored)):
            self._splitter.setSizes([262, 670, 348])
        self.setLayout(layout := column(Growing(self._splitter), spacing=0))
        # Added last, or Qt would hand a stray focus to its first button, New.
        layout.insertWidget(0, self.bar)
        self.players_side = PlayersSide(
            desk, files, self.bar, layout, self._splitter, self._show_gm_tabs
        )

        self.tabs.currentChanged.connect(self._tab_shown)
        self.company.more_wanted.connect(self.bar.finder.begin)
        self.bar.added.connect(self._begin_member)
        desk.place_wanted.connect(self.show_place)
        desk.document.changed.connect(self._fold_company)
        desk.document.opened.connect(self._opened)
        desk.game_wanted.connect(self._start_another_game)

    def panel(self, key: str) -> DeskPanel:
        if key not in self._panels:
            place = _KEYS.index(key)
            module = import_module(f"mlt_desk_ui.{key}.panel")
            self._panels[key] = getattr(module, TABS[place].panel)(self._desk)
            _put(self._panels[key], self.tabs.widget(place))
        return self._panels[key]

    def _show_gm_tabs(self, shown: bool) -> None:
        if not shown:
            self.tabs.setCurrentIndex(_KEYS.index("character"))
        for place, tab in enumerate(TABS):
            self.tabs.setTabVisible(place, shown or not tab.for_gm)

    def show_place(self, place: str) -> None:
        """A tab by its key, or else a step of the Character tab, which listens for those."""
        key = place if place in _KEYS else "character"
        if TABS[_KEYS.index(key)].for_gm and self._desk.document.is_handout:
            key = place = "character"
        known = key in self._panels
        self.tabs.setCurrentIndex(_KEYS.index(key))
        if key != place and not known:
            self._desk.place_wanted.emit(place)

    def pages(self) -> Iterator[tuple[str, str, str, str]]:
        """The key and the title of a tab, and then of one of its pages or steps."""
        document = self._desk.document
        for step in document.game.form(document.member.id) if document.member else ():
            yield "character", "Character", step.id, step.title
        for tab in TABS:
            if tab.paged and not (tab.for_gm and document.is_handout):
                for key, title in cast("PagedPanel", self.panel(tab.key)).titles().items():
                    yield tab.key, tab.title, key, title

    def show_page(self, tab: str, page: str) -> None:
        self.show_place(tab)
        if tab == "character":
            self._character.show_step(page)
        else:
            cast("PagedPanel", self.panel(tab)).show_page(page)

    def show_member(self, member_id: str) -> None:
        """On this tab, if it has anything to show of them."""
        document, tab = self._desk.document, _KEYS[self.tabs.currentIndex()]
        self.company.search.clear()
        document.select([member_id])
        fighting = tab == "table" and combatant_of(document.game, member_id)
        listed = document.game.member(member_id).in_company and self.company.isVisible()
        if tab in ("premise", "campaign") or not (listed or fighting):
            self.show_place("character")

    def show_item(self, owner_id: str, item_id: str) -> None:
        self._desk.document.select([owner_id])
        inventory = self._show_equipment().inventory
        inventory.select([item_id])
        inventory.setFocus()

    def show_ware(self, ware_id: str) -> None:
        self._show_equipment().shop.show_ware(ware_id)

    def _show_equipment(self) -> "EquipmentPanel":
        self.show_place("equipment")
        return cast("EquipmentPanel", self.panel("equipment"))

    def go_to(self, key: str) -> None:
        """Show a tab, ready to type in if it has a box for that."""
        self.show_place(key)
        if box := self.panel(key).focusProxy():
            box.setFocus(Qt.FocusReason.ShortcutFocusReason)
            if isinstance(box, QLineEdit):
                box.selectAll()  # Qt does not, if showing the tab gave it the focus back.

    def step(self, by: int) -> None:
        """Go to the Character tab's next step, or the one before."""
        self.show_place("character")
        self._character.step(by)

    def _begin_member(self) -> None:
        self.show_place("character")
        self._character.name.setFocus()

    @property
    def _character(self) -> "CharacterPanel":
        return cast("CharacterPanel", self.panel("character"))

    @property
    def preview_shown(self) -> bool:
        return not self._sheet.isHidden()

    def toggle_preview(self) -> None:
        settings().setValue(f"sheet/{_KEYS[self.tabs.currentIndex()]}", int(not self.preview_shown))
        self._tab_shown()

    def fit_panes(self) -> None:
        """The sheet is beside a tab only where there is room."""
        if self._desk.document.is_open:
            self._tab_shown()

    def print_or_export(self) -> None:
        dialogs.show_printing(self._desk)

    def remember_layout(self) -> None:
        if self._panels:
            settings().setValue("panes", self._wide_panes or self._splitter.saveState())

    def _start_another_game(self, ruleset_id: str) -> None:
        starting.start_new(self._desk, self._files, ruleset_id)

    def _opened(self) -> None:
        if self._desk.document.is_open:
            self.show_place("character" if self._desk.document.selection else "premise")
            self._tab_shown()

    def _fold_company(self) -> None:
        """A fight lists the company itself, and needs the room."""
        document, tab = self._desk.document, _KEYS[self.tabs.currentIndex()]
        self.company.setVisible(not (tab == "table" and document.is_open and document.game.fight))

    def _tab_shown(self) -> None:
        for place in range(self.tabs.count()):
            # Or a fight, out of sight, would widen the window beyond the screen.
            policy = (
                QSizePolicy.Policy.Preferred
                if place == self.tabs.currentIndex()
                else QSizePolicy.Policy.Ignored
            )
            cast(QWidget, self.tabs.widget(place)).setSizePolicy(policy, policy)
        self._fold_company()
        tab = TABS[self.tabs.currentIndex()]
        usual = self.window().width() >= (_ROOM_FOR_SHEET if tab.with_sheet else _ROOM_FOR_ALL)
        self._sheet.setVisible(str(settings().value(f"sheet/{tab.key}", int(usual))) == "1")
        self.panel(tab.key)
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """In a narrow window, as larger text makes it, the list gives the work some of its room."""
        narrow = self.width() < _ROOM_FOR_WIDE_LIST
        if narrow and self._wide_panes is None:
            self._wide_panes = self._splitter.saveState()
            self._splitter.setSizes([_NARROW_LIST, self.width() - _NARROW_LIST, 0])
        elif not narrow and self._wide_panes is not None:
            self._splitter.restoreState(self._wide_panes)
            self._wide_panes = None

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.preview is None and self.preview_shown:
            # The window comes first, and the printed page follows.
            QTimer.singleShot(0, self, self._add_preview)

    def _add_preview(self) -> None:
        if self.preview is None:
            from mlt_desk_ui.printing.preview import PreviewPane

            self.preview = PreviewPane(self._desk)
            _put(self.preview, self._sheet)


def _put(panel: QWidget, holder: QWidget | None) -> None:
    layout = holder.layout() if holder else None
    assert layout is not None
    layout.addWidget(panel)
    panel.show()
