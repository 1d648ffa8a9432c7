"""The menu bar, from one table of commands."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from mlt_desk.procedures.building import finish
from mlt_desk.rules.procedure import Topic
from mlt_desk_ui.desk import Command, Desk
from mlt_desk_ui.files import recent
from mlt_desk_ui.files.controller import Files
from mlt_desk_ui.finder.box import SHORTCUT
from mlt_desk_ui.premise.options import rulesets
from mlt_desk_ui.shell import dialogs, starting, text_size
from mlt_desk_ui.shell.about import About
from mlt_desk_ui.shell.appearance import Appearance
from mlt_desk_ui.shell.workspace import TABS, Workspace
from mlt_desk_ui.widgets.basics import caption, finish_typing
from mlt_desk_ui.widgets.menus import refilled

if TYPE_CHECKING:
    from mlt_desk_ui.finder.findables import Findables

_TOPICS: Sequence[tuple[str, Sequence[Topic]]] = (
    ("&Build", ("build",)),
    ("&Hire", ("hire",)),
    ("&Retinue", ("retinue",)),
    ("&Treasure", ("treasure",)),
    ("T&ime", ("time",)),
    ("&Play", ("play", "roll")),
)
_SHADES = {"system": "Follow the &system", "light": "&Light", "dark": "&Dark"}


class Menus:
    def __init__(
        self, bar: QMenuBar, desk: Desk, files: Files, workspace: Workspace, look: Appearance
    ) -> None:
        self._window, self._desk, self._files = desk.window, desk, files
        self._workspace, self._look = workspace, look
        self._for_a_party: list[QAction] = []
        self._one_sided: list[tuple[QAction, str]] = []
        self.actions: dict[str, QAction] = {}
        """By label, without its `&`."""
        workspace.bar.finder.gather = partial(self._findables, bar)
        self._file(bar.addMenu("&File"))
        self._edit(bar.addMenu("&Edit"))
        self._party(bar.addMenu("&Party"))
        self._view(bar.addMenu("&View"))
        self._add(
            bar.addMenu("&Help"),
            Command("&Manual", partial(dialogs.show_manual, desk), "F1", needs_party=False),
            Command("&About MLT Desk", self._about, needs_party=False),
        )

    def _findables(self, bar: QMenuBar) -> "Findables":
        from mlt_desk_ui.finder.findables import Findables  # A launch does not need it.

        return Findables(self._desk, self._workspace, bar)

    def enable(self) -> None:
        for action in self._for_a_party:
            action.setEnabled(self._desk.document.is_open)
        side = "player" if self._desk.document.is_handout else "gm"
        for action, for_whom in self._one_sided:
            action.setVisible(for_whom == side)

    def _add(self, menu: QMenu, *commands: Command | None) -> QAction:
        for command in commands:
            if command is None:
                action = menu.addSeparator()
                continue
            action = menu.addAction(command.label)
            action.setShortcuts([QKeySequence(keys) for keys in command.shortcut.split()])
            action.triggered.connect(partial(self._run, command))
            self.actions[name := command.label.replace("&", "")] = action
            if command.shortcut != SHORTCUT:
                action.setData(name)  # The finder lists it by this.
            if command.needs_party:
                self._for_a_party.append(action)
            if command.for_whom:
                self._one_sided.append((action, command.for_whom))
        return action

    def _run(self, command: Command, _checked: bool = False) -> None:
        finish_typing(self._window)
        command.run()

    def _submenu(self, parent: QMenu, title: str, fill: Callable[[QMenu], None]) -> None:
        parent.addMenu(refilled(QMenu(title, parent), fill))

    def _file(self, menu: QMenu) -> None:
        desk, files, side = self._desk, self._files, self._workspace.players_side
        self._add(
            menu,
            Command(
                "&New party", partial(starting.start_new, desk, files), "Ctrl+N", needs_party=False
            ),
            Command(
                "&Generate a party…",
                partial(starting.ask_to_generate, desk, files),
                "Ctrl+G",
                needs_party=False,
            ),
            Command("&Open…", files.open, "Ctrl+O", needs_party=False),
        )
        self._submenu(menu, "Open &recent", self._recent)
        self._submenu(menu, "Open a sa&mple", self._samples)
        self._add(
            menu,
            None,
            *files.file_commands(),
            None,
            Command("&Hand out…", partial(dialogs.show_hand_out, desk, files), for_whom="gm"),
            Command("&Take changes back…", files.take_back, for_whom="gm"),
            Command("Send &back…", side.send_back, for_whom="player"),
            Command("&Take a newer file from the GM…", files.take_back, for_whom="player"),
            Command("Run it as a party of my o&wn", side.make_own, for_whom="player"),
            None,
            Command("&Print or export…", self._workspace.print_or_export, "Ctrl+P"),
            None,
            Command("P&lugins…", partial(dialogs.show_plugins, desk), needs_party=False),
            None,
            Command("&Close party", partial(files.when_free, partial(files.adopt, None)), "Ctrl+W"),
            Command("&Quit", self._window.close, "Ctrl+Q", needs_party=False),
        )

    def _recent(self, menu: QMenu) -> None:
        files = self._files
        for path in recent.paths():
            menu.addAction(caption(path.name), partial(files.open_path, path))
        if menu.isEmpty():
            menu.addAction("None yet").setEnabled(False)

    def _samples(self, menu: QMenu) -> None:
        for ruleset in rulesets():
            open_it = partial(starting.start_sample, self._desk, self._files, ruleset.id)
            menu.addAction(caption(ruleset.name), open_it)

    def _edit(self, menu: QMenu) -> None:
        document, stack = self._desk.document, self._desk.document.undo_stack
        undo = self._add(menu, Command("&Undo", stack.undo, "Ctrl+Z", needs_party=False))
        redo = self._add(
            menu, Command("&Redo", stack.redo, "Ctrl+Shift+Z Ctrl+Y", needs_party=False)
        )
        for action, possible in ((undo, stack.canUndoChanged), (redo, stack.canRedoChanged)):
            action.setEnabled(False)
            possible.connect(action.setEnabled)
        menu.aboutToShow.connect(lambda: undo.setText(f"&Undo  {caption(document.undo_text)}"))
        menu.aboutToShow.connect(lambda: redo.setText(f"&Redo  {caption(document.redo_text)}"))
        self._add(
            menu,
            None,
            *self._files.edit_commands(),
            None,
            Command("&Do anything, or find anyone", self._workspace.bar.finder.begin, SHORTCUT),
            Command("&Find a member", self._workspace.company.find_member, "Ctrl+F"),
        )

    def _party(self, menu: QMenu) -> None:
        bar = self._workspace.bar
        self._add(
            menu,
            Command("Add a &PC", bar.add_pc.click, "Ctrl+Shift+N"),
            Command("Add a f&ollower", bar.add_follower.click, "Ctrl+Shift+H"),
            Command("&Finish the selected", self._finish_selected, "Ctrl+Return"),
            Command("Fi&nish the party", bar.finish.click, "Ctrl+Shift+Return"),
            Command(
                "&After the game…", partial(dialogs.show_after_the_game, self._desk), "Ctrl+Shift+A"
            ),
            None,
        )
        for title, topics in _TOPICS:
            self._submenu(menu, title, partial(self._procedures, topics))
            if "time" in topics:
                self._one_sided.append((menu.actions()[-1], "gm"))
        self._add(
            menu,
            None,
            Command("What is &due", self._workspace.today.count.click, "Ctrl+D", for_whom="gm"),
            Command(
                "Report for the pla&yers…", partial(dialogs.show_report, self._desk), for_whom="gm"
            ),
            None,
            Command("Ru&les and house rules…", self._rules, "Ctrl+R", for_whom="gm"),
        )
        self._for_a_party.append(menu.menuAction())

    def _finish_selected(self) -> None:
        self._desk.run(finish, self._desk.document.selection)

    def _procedures(self, topics: Sequence[Topic], menu: QMenu) -> None:
        self._desk.fill_menu(menu, topics, self._desk.document.selection)
        if menu.isEmpty():
            menu.addAction("Nothing for this member").setEnabled(False)

    def _view(self, menu: QMenu) -> None:
        document, workspace = self._desk.document, self._workspace
        for number, tab in enumerate(TABS, 1):
            show = partial(workspace.go_to, tab.key)
            self._add(
                menu,
                Command(tab.title, show, f"Ctrl+{number}", for_whom="gm" if tab.for_gm else ""),
            )
        company = workspace.company
        self._add(
            menu,
            None,
            Command("&Next member", partial(company.step, 1), "Alt+Down"),
            Command("Pre&vious member", partial(company.step, -1), "Alt+Up"),
            Command("Next s&tep", partial(workspace.step, 1), "Ctrl+PgDown"),
            Command("Previous ste&p", partial(workspace.step, -1), "Ctrl+PgUp"),
            None,
        )
        sheet = self._add(menu, Command("Show the &sheet", workspace.toggle_preview, "F9"))
        looking = self._add(
            menu,
            Command(
                "Players are &looking",
                lambda: document.set_players_looking(not document.players_looking),
                "Ctrl+L",
                for_whom="gm",
            ),
        )
        sheet.setCheckable(True)
        looking.setCheckable(True)
        menu.aboutToShow.connect(lambda: sheet.setChecked(workspace.preview_shown))
        menu.aboutToShow.connect(lambda: looking.setChecked(document.players_looking))
        self._text_sizes(menu.addMenu("Te&xt size"))
        shades = menu.addMenu("T&heme")
        group = QActionGroup(shades)
        for shade, name in _SHADES.items():
            action = self._add(
                shades, Command(name, partial(self._look.set_shade, shade), "", needs_party=False)
            )
            action.setCheckable(True)
            action.setChecked(shade == self._look.shade)
            group.addAction(action)

    def _text_sizes(self, menu: QMenu) -> None:
        chooser, group = text_size.TextSize(self._desk), QActionGroup(menu)
        chooser.changed.connect(self._workspace.fit_panes)
        self._add(
            menu,
            Command("&Enlarge text", partial(chooser.step, 1), "Ctrl++ Ctrl+=", needs_party=False),
            Command("&Shrink text", partial(chooser.step, -1), "Ctrl+-", needs_party=False),
            None,
        )
        actions = {}
        for size, name in text_size.SIZES.items():
            keys = "Ctrl+0" if size == 100 else ""
            choose = Command(
                f"{name} ({size}%)", partial(chooser.choose, size), keys, needs_party=False
            )
            actions[size] = group.addAction(self._add(menu, choose))
            actions[size].setCheckable(True)

        def show_sizes() -> None:
            for size, action in actions.items():
                action.setChecked(size == text_size.remembered())
                action.setEnabled(chooser.fits(size))

        menu.aboutToShow.connect(show_sizes)

    def _rules(self) -> None:
        self._desk.rule_wanted.emit(None)

    def _about(self) -> None:
        About(self._window).open()
