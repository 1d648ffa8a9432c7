"""What was understood of a roster, before any of it is imported."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Self

from PySide6.QtCore import QSignalBlocker, QSize
from PySide6.QtGui import QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QComboBox, QLayout, QPlainTextEdit, QTabWidget, QTreeWidgetItem

from mlt_desk.errors import BadInput, DeskError
from mlt_desk.exchange.cells import Grid
from mlt_desk.exchange.columns import Layout, best_ruleset, roster_columns
from mlt_desk.exchange.grid import read_grids
from mlt_desk.exchange.roster_in import RosterReading, add_members, read_roster
from mlt_desk.exchange.roster_update import matches, roster_review
from mlt_desk.party.limits import LONGEST_NAME
from mlt_desk.reading.entries import GM_NOTE
from mlt_desk.rules import Draft, Game, Ruleset, new_party
from mlt_desk.rules.registry import DEFAULT_RULESET, installed_rulesets, ruleset_class
from mlt_desk.text import abridged, counted
from mlt_desk_ui import theme
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.files.changes_dialog import ChangesDialog
from mlt_desk_ui.files.lists import listing
from mlt_desk_ui.files.question import Answer
from mlt_desk_ui.files.readings_panel import ReadingsPanel, with_answer
from mlt_desk_ui.files.session import PartySession
from mlt_desk_ui.forms.editor import ComboBox
from mlt_desk_ui.widgets.basics import Dialog, Growing, button, column, heading, label, row, styled
from mlt_desk_ui.widgets.progress import Cancelled, Progress

_OPEN_PARTY = ""
_MOST_FINDINGS = 200
_READINGS = "Gear and classes"
_ALPHABETS = {
    "": "As guessed",
    "utf_8": "Unicode (UTF-8)",
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1257": "Baltic",
    "cp1254": "Turkish",
    "cp1253": "Greek",
    "cp1251": "Cyrillic",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp932": "Japanese",
    "gb18030": "Chinese",
    "cp949": "Korean",
    "mac_roman": "Old Mac",
}


class RosterDialog(Dialog):
    @classmethod
    def for_file(cls, desk: Desk, session: PartySession, path: Path, data: bytes) -> Self:
        return cls(desk, session, path.stem, read_grids(data), data)

    def __init__(
        self, desk: Desk, session: PartySession, name: str, grids: list[Grid], data: bytes = b""
    ) -> None:
        """`data` is the file's bytes, to read again in another alphabet."""
        if not any(grid.lines for grid in grids):
            raise BadInput(next((grid.fault for grid in grids if grid.fault), "It is empty."))
        usual = ruleset_class(
            desk.document.party.ruleset if desk.document.is_open else DEFAULT_RULESET
        )
        best = best_ruleset(grids, usual)
        Layout.find_or_guess(grids, best)  # Text with no character in it is refused at once.
        super().__init__(desk.window, "Import characters")
        self._desk, self._session, self._name = desk, session, name
        self._grids, self._data = grids, data
        self._result: Draft | None = None
        self._to_review: RosterReading | None = None
        """If it names members who are here already."""
        self._answers: dict[str, dict[str, str]] = {}
        """The GM's corrections, for each target that has any."""
        self.target = _menu("Import into", self._targets())
        self.premise = _menu("Premise", ())
        self.alphabet = _menu("Letters", _ALPHABETS.items())
        self.columns = listing("Columns", ("Your column", "For example", "Read as"), (130, 150))
        self.members = listing(
            "Members", ("Name", "Class", "Leader", "HP", "Items"), (135, 125, 115, 45, 50)
        )
        self.readings = ReadingsPanel()
        self.tabs = QTabWidget()
        self.letters = label(look="bad", wrap=True)
        self.findings = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.findings.setAccessibleName("What was found")
        self.verdict = label(wrap=True)
        self.ok = button("Import", self._import, "primary")
        self.ok.setDefault(True)
        self._arrange(name, any(grid.guessed for grid in grids))
        self.target.currentIndexChanged.connect(self._target_chosen)
        self.premise.currentIndexChanged.connect(self._try)
        self.alphabet.currentIndexChanged.connect(self._alphabet_chosen)
        self.readings.corrected.connect(self._correct)
        if best is not usual or not desk.document.is_open:
            with QSignalBlocker(self.target):
                self.target.setCurrentIndex(self.target.findData(best.id))
        self._target_chosen()
        if self._result and not self._layout.unknown and self.readings.list.topLevelItemCount():
            self.tabs.setCurrentWidget(self.readings)
        if self.readings.questions:
            self.tabs.setCurrentWidget(self.readings)
            self.readings.list.setFocus()

    def _arrange(self, name: str, legacy_letters: bool) -> None:
        choices = row(_titled(self.target), _titled(self.premise), spacing=12)
        if legacy_letters:
            choices.addLayout(_titled(self.alphabet))
        choices.addStretch()
        self.tabs.addTab(self.columns, "Columns")
        self.tabs.addTab(self.readings, _READINGS)
        self.tabs.setFixedWidth(560)
        self.columns.setSelectionMode(self.columns.SelectionMode.NoSelection)
        found = column(self.members, self.findings, spacing=12)
        buttons = row(Growing(self.verdict), button("Cancel", self.reject), self.ok)
        body = row(self.tabs, found, spacing=12)
        title = heading(f"Import: {name[:60]}", 22)
        self.setLayout(
            column(title, choices, self.letters, Growing(body), buttons, spacing=12, margins=20)
        )
        self.resize(1140, 640)

    def _targets(self) -> Iterable[tuple[str, str]]:
        if self._desk.document.is_open:
            yield _OPEN_PARTY, f"The open party, {self._desk.document.party.called[:40]}"
        for ruleset in installed_rulesets()[0]:
            yield ruleset.id, f"A new party for {ruleset.name}"

    @property
    def _ruleset(self) -> type[Ruleset]:
        return ruleset_class(self.target.currentData() or self._desk.document.party.ruleset)

    def _target_chosen(self) -> None:
        ruleset, new = self._ruleset, self.target.currentData() != _OPEN_PARTY
        premise = ruleset.premise_named(None if new else self._desk.document.party.premise)
        with QSignalBlocker(self.premise):
            self.premise.clear()
            for each in ruleset.premises:
                self.premise.addItem(each.name, each.id)
            self.premise.setCurrentIndex(self.premise.findData(premise.id))
        self.premise.setEnabled(new)
        self._find_columns()

    def _alphabet_chosen(self) -> None:
        try:
            self._grids = read_grids(self._data, self.alphabet.currentData())
        except BadInput as fault:
            self._refuse(fault)
        else:
            self._find_columns()

    def _find_columns(self) -> None:
        try:
            self._layout = layout = Layout.find_or_guess(self._grids, self._ruleset)
        except BadInput as fault:
            self._refuse(fault)
            return
        self.letters.setText(layout.guess_text() if layout.guessed else "")
        self.letters.setVisible(bool(layout.guessed))
        headers = [each.header for each in roster_columns(layout.ruleset)]
        meanings = [("", "Keep in the GM’s notes"), *zip(headers, headers, strict=True)]
        rows, looking = layout.rows, self._desk.document.players_looking
        self.columns.clear()
        self.meanings: dict[int, QComboBox] = {}
        # Those that were not recognised need a look, so they come first.
        for at in sorted(layout.columns, key=lambda at: at in layout.meanings):
            meaning = layout.meanings.get(at, "")
            example = next((line.cells[at] for line in rows if at in line.cells), "")
            secret = meaning in ("", "GM Notes") or GM_NOTE.search(example)
            example = "" if looking and secret else " ".join(example.split())
            item = QTreeWidgetItem(self.columns, [layout.written(at), example[:80]])
            item.setFont(0, theme.font(bold=not meaning))
            self.meanings[at] = menu = _menu(f"Read {layout.written(at)} as", meanings)
            menu.setCurrentIndex(menu.findData(meaning))
            menu.currentIndexChanged.connect(self._try)
            self.columns.setItemWidget(item, 2, menu)
            item.setSizeHint(2, QSize(0, menu.sizeHint().height() + 6))
        self._try()

    def _try(self) -> None:
        """Make the import on the side, and show what came of it."""
        chosen = {at: menu.currentData() for at, menu in self.meanings.items()}
        layout = replace(self._layout, meanings={at: it for at, it in chosen.items() if it})
        if ruleset_id := self.target.currentData():
            name = layout.title or (self._name[:LONGEST_NAME] if self._data else "")
            draft = Draft(Game(new_party(ruleset_id, self.premise.currentData(), name)))
        else:
            draft = Draft(self._desk.document.gm_game)
        if (answers := self._answers.get(ruleset_id)) is not None:
            draft.change_party(readings=answers)
        self._remembered = draft.party.readings
        try:
            with Progress(self._desk.window, "Reading the roster") as progress:
                reading = read_roster(draft, layout, progress.tick)
                add_members(draft, [member for member, _ in reading.rows])
                self._preview(draft, reading, progress)
        except DeskError as fault:
            self._refuse(fault, layout.doubts())
        except Cancelled:
            self._refuse(BadInput("Reading was cancelled."))

    def _correct(self, key: str, answer: str | None) -> None:
        self._answers[self.target.currentData()] = with_answer(self._remembered, key, answer)
        self._try()

    def _preview(self, draft: Draft, reading: RosterReading, progress: Progress) -> None:
        items, broken = [], []
        for member in map(draft.member, draft.added):
            progress.tick()
            sheet, leader = draft.sheet(member.id), draft.leader(member)
            kind = sheet.title if member.is_character else sheet.kind
            gear = f"{sum(item.quantity for item in member.items):,}"
            cells = [member.called, kind, leader.called if leader else "", sheet.stats["hp"].text]
            items.append(QTreeWidgetItem([*cells, gear]))
            broken += [f"{member.called}: {problem.text}" for problem in sheet.problems]
        self.members.clear()
        self.members.addTopLevelItems(items)
        remarks = reading.remarks[1:] if self._layout.guessed else reading.remarks
        self._show_findings({"To check": remarks, "Broken rules": broken})
        self.readings.show_reading(draft, reading)
        asked = self.readings.questions
        self.tabs.setTabText(
            1, f"{_READINGS} ({counted(asked, 'question')})" if asked else _READINGS
        )
        self._result = draft
        verdict = "Broken rules do not stop the import: they show on the sheets." if broken else ""
        if asked:
            verdict = (
                "Gear that you leave unanswered comes in as a custom item, under its own name."
            )
        styled(self.verdict, "muted").setText(verdict)
        self.ok.setText(f"Import {counted(len(items), 'member')}")
        self.ok.setEnabled(True)
        coming, document = [member for member, _ in reading.rows], self._desk.document
        here = self.target.currentData() == _OPEN_PARTY and matches(document.gm_game, coming)
        self._to_review = reading if here else None
        if here:
            self.ok.setText("Review the changes…")
            are = counted(len(here), "of these is", "of these are")
            self.verdict.setText(f"{are} in the party already. You will see what would change.")

    def _refuse(self, fault: DeskError, doubts: Sequence[str] = ()) -> None:
        self._result = None
        self.members.clear()
        self.readings.clear()
        self.tabs.setTabText(1, _READINGS)
        self.tabs.setCurrentWidget(self.columns)
        self._show_findings({"What cannot be read": str(fault).splitlines(), "To check": doubts})
        styled(self.verdict, "bad").setText(
            "Nothing can be imported yet. Mend these cells, or change how their column is read."
        )
        self.ok.setText("Import")
        self.ok.setEnabled(False)

    def _show_findings(self, groups: dict[str, Sequence[str]]) -> None:
        self.findings.clear()
        for title, lines in groups.items():
            if lines:
                self.findings.appendHtml(f"<b>{title} ({len(lines):,})</b>")
                self.findings.setCurrentCharFormat(QTextCharFormat())
                shown = abridged(lines, _MOST_FINDINGS, "… and {} more.")
                bullets = (f"•  {line}" for line in shown)
                self.findings.appendPlainText("\n".join(bullets) + "\n")
        if not any(groups.values()):
            self.findings.setPlainText("Everything was recognised, and no rule is broken.")
        self.findings.moveCursor(QTextCursor.MoveOperation.Start)

    def _import(self) -> None:
        if not (draft := self._result):
            return
        self.accept()
        document = self._desk.document
        if self.target.currentData() != _OPEN_PARTY:
            self._session.when_free(partial(self._session.adopt, draft.finish(), saved=False))
        elif self._to_review:
            if (answers := self._remembered) != document.gm_game.party.readings:
                document.edit(
                    "Correct how gear is read", lambda d: d.change_party(readings=answers)
                )
            as_new = Answer("Add them all as new members", partial(_add, self._desk, draft))
            review = roster_review(document.gm_game, self._to_review)
            ChangesDialog(self._desk, review, [as_new]).open()
        else:
            _add(self._desk, draft)


def _add(desk: Desk, draft: Draft) -> None:
    desk.document.commit("Import a roster", draft.finish(), select=draft.added[:1])
    desk.notify(f"Imported {counted(len(draft.added), 'member')}.")


def _menu(name: str, entries: Iterable[tuple[str, str]]) -> QComboBox:
    menu = ComboBox()
    menu.setAccessibleName(name)
    menu.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
    for key, text in entries:
        menu.addItem(text, key)
    return menu


def _titled(menu: QComboBox) -> QLayout:
    return column(label(menu.accessibleName(), "muted"), menu, spacing=3)
