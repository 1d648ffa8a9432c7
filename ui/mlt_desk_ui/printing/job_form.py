"""The left side of the print dialog: layout, paper, who and options."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from mlt_desk.printing import LAYOUTS, PAPERS, Layout, PrintJob
from mlt_desk.printing.job import GM_LAYOUTS, PLAYER_LAYOUTS
from mlt_desk.printing.selection import chosen, in_order
from mlt_desk_ui.document import Document
from mlt_desk_ui.forms.editor import ComboBox
from mlt_desk_ui.printing.preferences import usual_paper
from mlt_desk_ui.printing.who import WhoList
from mlt_desk_ui.widgets.basics import Growing, button, column, label, row

_OPTIONS: dict[str, tuple[str, tuple[Layout, ...]]] = {
    "only_changed": ("Only what changed since the last print", PLAYER_LAYOUTS),
    "reference": ("A page of reference for each player", ("packets", "sheets")),
    "double_sided": ("Double-sided: start each on a new leaf", ("packets", "sheets")),
    "portraits": ("Portraits", PLAYER_LAYOUTS),
    "fillable": ("Boxes to fill in on a tablet", (*PLAYER_LAYOUTS, "blank")),
    "gm_notes": ("The GM’s notes", ("gm",)),
}
"""By the job's field: its label, and the layouts that it bears on."""


class JobForm(QWidget):
    changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._everyone = True
        self.layouts, self.papers = ComboBox(), ComboBox()
        self.layouts.setAccessibleName("Layout")
        self.papers.setAccessibleName("Paper")
        for layout, (name, _) in LAYOUTS.items():
            secret = layout in GM_LAYOUTS and document.players_looking
            if not secret and (layout != "bands" or document.game.bands):
                self.layouts.addItem(name, layout)
        for paper, size in PAPERS.items():
            self.papers.addItem(size.name, paper)
        self.papers.setCurrentIndex(self.papers.findData(usual_paper()))
        self._about = label(look="muted", wrap=True)
        self._about.setMinimumHeight(2 * self._about.fontMetrics().lineSpacing())
        self._company = WhoList(in_order(document.gm_game))
        self._foes = WhoList(chosen(document.game, PrintJob(layout="bands")))
        self.options = {key: QCheckBox(text) for key, (text, _) in _OPTIONS.items()}
        self.options["portraits"].setChecked(True)
        self._picks = (
            button("Everyone", self._tick_everyone, "link"),
            button("Selected", self._tick_selected, "link"),
            button("No one", lambda: self.who.tick(()), "link"),
        )
        layouts = column(label("Layout", bold=True), self.layouts, spacing=4)
        top = row(Growing(layouts), column(label("Paper", bold=True), self.papers, spacing=4))
        picks = row(label("Who", bold=True), None, *self._picks, spacing=0)
        options = column(*self.options.values(), spacing=0)
        self.setLayout(
            column(top, self._about, picks, self._company, self._foes, options, spacing=6)
        )
        for members in (self._company, self._foes):
            members.ticks_changed.connect(self._ticks_changed)
        self.layouts.currentIndexChanged.connect(self._layout_changed)
        self.papers.currentIndexChanged.connect(self.changed)
        for option in self.options.values():
            option.toggled.connect(self.changed)
        self._layout_changed()

    def show_bands(self, member_ids: Sequence[str]) -> None:
        self.layouts.setCurrentIndex(self.layouts.findData("bands"))
        self.who.tick(member_ids)

    @property
    def who(self) -> WhoList:
        return self._foes if self.layouts.currentData() == "bands" else self._company

    @property
    def job(self) -> PrintJob:
        layout = self.layouts.currentData()
        options: dict[str, Any] = {
            key: option.isChecked() and layout in _OPTIONS[key][1]
            for key, option in self.options.items()
        }
        paper = self.papers.currentData()
        return PrintJob(self.who.ticked, layout, paper, retinues=False, **options)

    def _layout_changed(self) -> None:
        layout = self.layouts.currentData()
        self._about.setText(LAYOUTS[layout][1])
        for key, option in self.options.items():
            option.setVisible(layout in _OPTIONS[key][1])
        for members in (self._company, self._foes):
            members.setVisible(members is self.who)
        for control in (self.who, *self._picks):
            control.setEnabled(layout != "blank")
        if self._everyone:
            self._tick_everyone()
        self.changed.emit()

    def _ticks_changed(self) -> None:
        self._everyone = False
        self.changed.emit()

    def _tick_everyone(self) -> None:
        self._tick(None)
        self._everyone = True

    def _tick_selected(self) -> None:
        self._tick(self._document.selection)

    def _tick(self, who: tuple[str, ...] | None) -> None:
        job = PrintJob(who, self.layouts.currentData())
        self.who.tick([member.id for member in chosen(self._document.gm_game, job)])
