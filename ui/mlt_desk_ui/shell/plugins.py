"""Adding other people's games, and removing them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QWidget

from mlt_desk.errors import DeskError
from mlt_desk.plugins import Plugin, install_plugin, installed_plugins, remove_plugin
from mlt_desk.rules.registry import RulesetUnavailable, ruleset_class
from mlt_desk.text import listed
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.files import places
from mlt_desk_ui.files.question import Answer, Question
from mlt_desk_ui.widgets.basics import (
    Dialog,
    Growing,
    button,
    column,
    frame,
    heading,
    label,
    row,
    say,
    scrolled,
    styled,
)

_PLUGINS: places.Kinds = {"Plugins": (".whl", ".zip")}
_ABOUT = (
    "A plugin adds a game. It is a program, and can do anything on this computer that you can, "
    "so install one only if you trust its author."
)


class PluginsDialog(Dialog):
    games_changed = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.window, "Plugins")
        self._document = desk.document
        self.status = label(wrap=True)
        self.status.hide()
        self._list = scrolled(column())
        self.from_file = button("Install a file…", self._pick_file, "primary")
        self.from_folder = button("Install a folder…", self._pick_folder)
        foot = row(self.from_file, self.from_folder, None, button("Close", self.reject))
        top = (heading("Plugins", 22), label(_ABOUT, "muted", wrap=True))
        self.setLayout(column(*top, Growing(self._list), self.status, foot, spacing=12, margins=20))
        self.resize(600, 440)
        self._show_plugins()

    def _show_plugins(self) -> None:
        cards: list[QWidget] = [self._card(plugin) for plugin in installed_plugins()]
        cards = cards or [label("None is installed. Choose a wheel (.whl), a zip or a folder.")]
        if old := self._list.takeWidget():
            old.deleteLater()
        self._list.setWidget(frame(column(*cards, None)))

    def _card(self, plugin: Plugin) -> QFrame:
        lines = []
        for ruleset_id in plugin.ruleset_ids:
            try:
                lines.append(heading(ruleset_class(ruleset_id).name, 18, wrap=True))
            except RulesetUnavailable as fault:
                lines.append(label(str(fault), "bad", wrap=True))
        words = column(*lines, label(plugin.title, "muted", wrap=True), spacing=2)
        remove = button("Remove…", partial(self._ask_to_remove, plugin))
        remove.setAccessibleName(f"Remove {plugin.name}")
        return frame(row(Growing(words), remove, margins=12), "card")

    def _pick_file(self) -> None:
        if path := places.ask_to_open(self, "Install a plugin", _PLUGINS):
            self._change(partial(self._install, path))

    def _pick_folder(self) -> None:
        if path := places.ask_for_folder(self, "Install the plugin in a folder", "folder"):
            self._change(partial(self._install, path))

    def _install(self, source: Path) -> str:
        plugin, games, needs_restart = install_plugin(source)
        if needs_restart:
            return f"Installed {plugin.title}. Restart MLT Desk to use this version."
        if self._is_in_use(plugin):
            return f"Installed {listed(games)}. Open this party again to see its numbers."
        return f"Installed {listed(games)}. Start a party for it from the start page."

    def _is_in_use(self, plugin: Plugin) -> bool:
        return self._document.is_open and self._document.party.ruleset in plugin.ruleset_ids

    def _ask_to_remove(self, plugin: Plugin) -> None:
        if self._is_in_use(plugin) and not self._document.game.ruleset.absent:
            say(styled(self.status, "bad"), "The open party plays this game. Close it first.")
            return
        remove = partial(self._change, lambda: f"Removed {remove_plugin(plugin.name).title}.")
        text = "Its parties are kept. Without it they open with their names, gear and notes alone."
        Question(self, f"Remove {plugin.name}?", text, [Answer("Remove it", remove)]).open()

    def _change(self, change: Callable[[], str]) -> None:
        try:
            say(styled(self.status, "good"), change())
        except DeskError as error:
            say(styled(self.status, "bad"), str(error))
            return
        self._show_plugins()
        self.games_changed.emit()
