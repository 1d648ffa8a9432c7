"""How each entry of gear and each unknown class was read, for the GM to correct."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QTreeWidgetItem, QWidget

from mlt_desk.exchange.roster_in import RosterReading
from mlt_desk.reading.gear import reading_text
from mlt_desk.rules import Game, Option, Ware
from mlt_desk.rules.roster import UnknownClass
from mlt_desk.rules.wording import member_names
from mlt_desk.text import dotted
from mlt_desk_ui import theme
from mlt_desk_ui.files.lists import listing
from mlt_desk_ui.forms.option_dialog import OptionDialog
from mlt_desk_ui.widgets.basics import Growing, button, caption, column, label, row, tip

_MOST_ROWS = 3_000
_CUSTOM = ""


class ReadEntry(NamedTuple):
    written: str
    read_as: str
    key: str
    """Of its correction. Empty if it has nothing to correct."""
    asks: bool = False
    guess: Ware | None = None
    unknown_class: UnknownClass | None = None


class ReadingsPanel(QWidget):
    corrected = Signal(str, object)
    """A key, and what it now counts as, or None to forget a correction."""

    def __init__(self) -> None:
        super().__init__()
        self._entries: list[ReadEntry] = []
        self._game: Game | None = None
        self.list = listing("How each entry was read", ("Written", "Read as", "Whose"), (205, 215))
        self.list.currentItemChanged.connect(self._offer)
        self.list.itemDoubleClicked.connect(self._search)
        self.confirm = button("", self._confirm)
        self.custom = button("Custom item", partial(self._correct, _CUSTOM))
        self.search = button("Search the shop…", self._search)
        self.forget = button("Forget my answer", partial(self._correct, None), "link")
        hint = "An answer goes for every like entry, and the party remembers it."
        buttons = row(self.confirm, self.custom, self.search, None)
        foot = row(Growing(label(hint, "muted", wrap=True)), self.forget)
        self.setLayout(column(Growing(self.list), buttons, foot, margins=(0, 8, 0, 0)))
        self._offer()

    @property
    def questions(self) -> int:
        return len({entry.key for entry in self._entries if entry.asks})

    def clear(self) -> None:
        self._entries = []
        self.list.clear()
        self._offer()

    def show_reading(self, game: Game, reading: RosterReading) -> None:
        """Questions come first. After an answer, the next is selected, or else the same entry."""
        before, self._game = self._current, game
        owners: dict[ReadEntry, dict[str, None]] = {}
        for member_id, entry in _entries(game, reading):
            owners.setdefault(entry, {})[member_id] = None
        self.clear()
        self._entries = sorted(owners, key=lambda entry: not entry.asks)[:_MOST_ROWS]
        for entry in self._entries:
            whose = member_names([game.member(each) for each in owners[entry]], 3)
            item = QTreeWidgetItem(self.list, [entry.written[:200], entry.read_as, whose])
            for at in range(item.columnCount()):
                item.setToolTip(at, tip(item.text(at)))
                item.setFont(at, theme.font(bold=entry.asks and at < 2))
            item.setForeground(2, QColor(theme.colours().muted))
        same = (at for at, e in enumerate(self._entries) if before and e.written == before.written)
        if first := self.list.topLevelItem(0 if self.questions else next(same, 0)):
            self.list.setCurrentItem(first)
        self._offer()

    @property
    def _current(self) -> ReadEntry | None:
        at = self.list.currentIndex().row()
        return self._entries[at] if 0 <= at < len(self._entries) else None

    def _offer(self) -> None:
        entry = self._current or ReadEntry("", "", "")
        self.confirm.setVisible(entry.guess is not None)
        self.confirm.setText(caption(f"Yes: {entry.guess.name[:24]}") if entry.guess else "")
        self.custom.setVisible(not entry.unknown_class)
        self.search.setText("Counts as…" if entry.unknown_class else "Search the shop…")
        for widget in (self.custom, self.search):
            widget.setEnabled(bool(entry.key))
        self.forget.setVisible(bool(self._game and entry.key in self._game.party.readings))

    def _confirm(self) -> None:
        if (entry := self._current) and entry.guess:
            self._correct(entry.guess.id)

    def _correct(self, answer: str | None) -> None:
        if (entry := self._current) and entry.key:
            self.list.setFocus()  # The button may be about to go.
            self.corrected.emit(entry.key, answer)

    def _search(self) -> None:
        if not (entry := self._current) or not entry.key or not self._game:
            return
        shop = self._game.ruleset.shop
        options = (
            [Option(name, name) for name in entry.unknown_class.known]
            if entry.unknown_class
            else [_option(ware) for ware in (*shop.wares.values(), *shop.livestock.values())]
        )
        dialog = OptionDialog(self, f"“{entry.written[:60]}” counts as", options)
        dialog.take.setText("It counts as this")
        dialog.picked.connect(lambda pick: self.corrected.emit(entry.key, pick.id))
        dialog.open()


def with_answer(readings: Mapping[str, str], key: str, answer: str | None) -> dict[str, str]:
    others = {other: each for other, each in readings.items() if other != key}
    return others if answer is None else others | {key: answer}


def _option(ware: Ware) -> Option:
    return Option(ware.id, ware.title, dotted(ware.summary or ware.group, ", ".join(ware.aliases)))


def _entries(game: Game, reading: RosterReading) -> Iterator[tuple[str, ReadEntry]]:
    for member, cells in reading.rows:
        if unknown := cells.unknown_class:
            answer = game.party.readings.get(unknown.key)
            read_as = f"Counts as {answer}" if answer else "Which class does it count as?"
            yield (
                member.id,
                ReadEntry(unknown.name, read_as, unknown.key, not answer, None, unknown),
            )
    texts: dict[int, str] = {}
    for member, gear in reading.gear:
        if id(gear) not in texts:  # Like entries share one reading.
            asked = f"Is it: {gear.guess.name}?" if gear.guess else ""
            texts[id(gear)] = asked or reading_text(game.ruleset, gear)
        entry = ReadEntry(gear.written, texts[id(gear)], gear.key, bool(gear.guess), gear.guess)
        yield member.id, entry
