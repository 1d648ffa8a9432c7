"""The rules that a member breaks, each with the way to where it is mended."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QWidget

from mlt_desk.rules import Problem
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.widgets.basics import Growing, button, column, frame, label, row, scrolled
from mlt_desk_ui.widgets.keyed import KeyedWidgets

_AT_FIRST = 2
_TALLEST = 200


class ProblemList(QWidget):
    def __init__(self, desk: Desk, margins: tuple[int, int, int, int] | int = 0) -> None:
        super().__init__()
        self._desk = desk
        self._problems: Sequence[Problem] = ()
        self._step_id, self._all = "", False
        lines = column(spacing=4)
        self.lines = KeyedWidgets[tuple[Problem, bool], QFrame](lines, self._line)
        self._scroll = scrolled(lines)
        self.more = button("", self._toggle, "link")
        self.setLayout(column(self._scroll, self.more, spacing=2, margins=margins))

    def _line(self, key: tuple[Problem, bool]) -> QFrame:
        problem, elsewhere = key
        line = row(Growing(label(f"!  {problem.text}", wrap=True)), margins=(12, 5, 8, 5))
        if elsewhere:
            go = partial(self._desk.place_wanted.emit, problem.step)
            line.addWidget(button("Show", go, "link"))
        return frame(line, "problem")

    def show_problems(self, problems: Sequence[Problem], step_id: str) -> None:
        """Those of the step being shown come first."""
        self._problems, self._step_id = problems, step_id
        ordered = sorted(dict.fromkeys(problems), key=lambda each: each.step != step_id)
        shown = ordered if self._all else ordered[:_AT_FIRST]
        self.lines.show([(each, each.step not in ("", step_id)) for each in shown])
        self.more.setVisible(len(ordered) > _AT_FIRST)
        self.more.setText("Show fewer" if self._all else f"Show all {len(ordered)} broken rules")
        self.setVisible(bool(ordered))
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        wide = self._scroll.width()
        wanted = sum(line.heightForWidth(wide) + 4 for line in self.lines.widgets.values())
        self._scroll.setFixedHeight(min(wanted, _TALLEST))

    def _toggle(self) -> None:
        self._all = not self._all
        self.show_problems(self._problems, self._step_id)
