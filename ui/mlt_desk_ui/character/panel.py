"""The selected member's steps, with what is wrong or still to do."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtGui import QResizeEvent

from mlt_desk.procedures.building import add_pc, finish
from mlt_desk.procedures.generating import generate, roll_background
from mlt_desk.rules import (
    Backgrounds,
    Figures,
    Game,
    Member,
    Section,
    Sheet,
    Step,
    TextField,
    dotted,
)
from mlt_desk.rules.forms import sets_member
from mlt_desk_ui import theme
from mlt_desk_ui.character.portrait import PortraitButton
from mlt_desk_ui.character.steps import State, StepChip
from mlt_desk_ui.desk import Desk, DeskPanel
from mlt_desk_ui.forms.editor import LineEdit
from mlt_desk_ui.forms.form import PartyForm
from mlt_desk_ui.forms.more_below import MoreBelow
from mlt_desk_ui.views.problems import ProblemList
from mlt_desk_ui.widgets.basics import (
    ElidedLabel,
    Growing,
    button,
    caption,
    column,
    empty_page,
    finish_typing,
    frame,
    on_choice,
    row,
    scrolled,
    show_text,
    styled,
    tip,
)
from mlt_desk_ui.widgets.flow import FlowLayout
from mlt_desk_ui.widgets.focus import focus_first
from mlt_desk_ui.widgets.keyed import KeyedWidgets
from mlt_desk_ui.widgets.painting import RIGHT

_NOTES = "player-and-notes"
_LONGEST_TODO = 50
_SHORT = 700
"""In a panel less tall than this, the figures that a step changes are pinned to its foot."""


class CharacterPanel(DeskPanel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._laid_out_short: bool | None = None
        self.step_id = ""
        self._steps: Sequence[Step] = ()
        self._member_id = ""
        self.portrait = PortraitButton(desk)
        self.name, self._title = styled(LineEdit(), "title"), ElidedLabel(look="muted")
        self.name.setFont(theme.serif(22))
        self.name.setFixedHeight(32)
        self.name.setAccessibleName("Name")
        self.name.setPlaceholderText("Type a name")
        self.name.textChanged.connect(self._rename)
        self._title.setContentsMargins(6, 0, 0, 0)
        self.finish = button("Finish", self._finish, "outline", "Make the choices still open")
        chips = FlowLayout(spacing=6)
        self.chips = KeyedWidgets[str, StepChip](chips, self._chip)
        self.form, self.pinned = PartyForm(desk, spacing=13), PartyForm(desk)
        self.name.returnPressed.connect(self._leave_name)
        self._foot = frame(column(self.pinned, margins=(22, 4, 22, 4)), "foot")
        self.next = button("", self._go_on)
        self.todo = ElidedLabel(look="accent")
        self.todo.setAlignment(RIGHT)
        self.problems = ProblemList(desk, margins=(22, 4, 22, 6))
        under = row(self._title, Growing(self.todo), spacing=16)
        names = column(row(self.name, self.finish, self.next), under, spacing=1)
        top = row(self.portrait, Growing(names), spacing=6)
        self._scroll = scrolled(column(self.form, None, spacing=0, margins=(22, 0, 22, 6)))
        self.more = MoreBelow(self._scroll, self.form)
        head = column(top, chips, spacing=6, margins=(22, 6, 22, 6))
        # Problems sit at the foot, so that one appearing does not move what is being edited.
        self._work = frame(
            column(head, Growing(self._scroll), self.problems, self._foot, spacing=0)
        )
        self._empty = empty_page(
            "No one here yet",
            "Make a character step by step, or have the app make them all.",
            button("Add a character", partial(desk.run, add_pc), "primary"),
            button("Generate a party…", partial(desk.ask, generate)),
        )
        self.setLayout(column(self._work, self._empty))
        desk.place_wanted.connect(self._place_wanted)

    def _chip(self, step_id: str) -> StepChip:
        chip = StepChip()
        on_choice(chip, lambda: self.show_step(step_id))
        chip.stepped.connect(self.step)
        return chip

    def step(self, by: int) -> None:
        """Show the next step, or the one before."""
        if ids := list(self.chips.widgets):
            on_chip = self.chips.widgets[self.step_id].hasFocus()
            self.show_step(ids[(ids.index(self.step_id) + by) % len(ids)])
            focus_first(self.chips.widgets[self.step_id] if on_chip else self.form)

    def _leave_name(self) -> None:
        """Not for the Roll of a finished step, where a second Enter would roll it again."""
        focus_first(self.form if self.todo.text() else self.chips.widgets[self.step_id])

    def _rename(self, name: str) -> None:
        member_id = self._member_id
        self.document.edit(
            "Change name", lambda d: d.change(member_id, name=name), merge=f"{member_id} name"
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.more.refresh()
        if self._laid_out_short not in (None, self.height() < _SHORT) and self.document.is_open:
            self.refresh()

    def _place_wanted(self, place: str) -> None:
        if place in self.chips.widgets:
            self.show_step(place)

    def show_step(self, step_id: str) -> None:
        finish_typing(self.window())
        self.step_id = step_id
        self.refresh()
        self._scroll.verticalScrollBar().setValue(0)

    def refresh(self) -> None:
        game, member = self.document.game, self.document.member
        self._work.setVisible(member is not None)
        self._empty.setVisible(member is None)
        if member is None:
            return
        sheet = game.sheet(member.id)
        self._show_who(game, member)
        self.finish.setVisible(bool(sheet.todo))
        self._steps = [
            *game.form(member.id),
            Step(_NOTES, "Notes", partial(_notes, game, member)),
        ]
        self._show_steps(member, sheet)
        self.problems.show_problems(sheet.problems, self.step_id)

    def _show_who(self, game: Game, member: Member) -> None:
        if self.name.text().strip() != member.name.strip():
            show_text(self.name, member.name)
        player = member.player and f"played by {member.player}"
        self._title.setText(dotted(game.sheet(member.id).title, _position(game, member), player))
        self.portrait.update()

    def _show_steps(self, member: Member, sheet: Sheet) -> None:
        ids = [step.id for step in self._steps]
        arrived_blank = member.id != self._member_id and any(t.step == ids[0] for t in sheet.todo)
        if self.step_id not in ids or arrived_blank:
            self.step_id = ids[0]
            self._scroll.verticalScrollBar().setValue(0)
        self._member_id = member.id
        for chip, step in zip(self.chips.show(ids), self._steps, strict=True):
            chip.show_step(step.title, _state(step, sheet), step.id == self.step_id)
        place_now = ids.index(self.step_id)
        self._show_sections(self._steps[place_now].sections())
        open_here = [todo.text for todo in sheet.todo if todo.step == self.step_id]
        words = " ".join(open_here)
        if len(words) > _LONGEST_TODO and open_here[1:]:
            words = f"{open_here[0]} And {len(open_here) - 1} more."
        self.todo.setText(words and f"To do: {words}")
        self.todo.setToolTip(tip("\n".join(open_here)))
        following = self._steps[place_now + 1 : place_now + 2]
        self.next.setText(caption(f"Next: {following[0].title if following else 'Equipment'}"))

    def _show_sections(self, sections: Sequence[Section]) -> None:
        self._laid_out_short = short = self.height() < _SHORT
        pinned = next(filter(_only_figures, sections), None) if short else None
        self.form.show_sections([each for each in sections if each is not pinned], self._member_id)
        self.pinned.show_fields(pinned.fields if pinned else (), self._member_id)
        self._foot.setVisible(pinned is not None)
        self.more.refresh()

    def _go_on(self) -> None:
        ids = [*(step.id for step in self._steps), "equipment"]
        by_keyboard = self.next.hasFocus()
        self.desk.place_wanted.emit(ids[ids.index(self.step_id) + 1])
        if by_keyboard and self.isVisible():
            focus_first(self.form)

    def _finish(self) -> None:
        self.desk.run(finish, self.document.selection[:1])


def _position(game: Game, member: Member) -> str:
    role = game.ruleset.roles.get(member.role, (member.role,))[0]
    if leader := game.leader(member):
        return f"{role} of {leader.called}"
    return role if member.active else member.standing


def _only_figures(section: Section) -> bool:
    """Whether it is one row of numbers, and nothing else."""
    match section:
        case Section(fields=[Figures(wide=False, secret=False) as row], actions=[], hint=""):
            return len(row.value) <= 6
    return False


def _state(step: Step, sheet: Sheet) -> State:
    if any(problem.step == step.id for problem in sheet.problems):
        return "breaks a rule"
    if any(todo.step == step.id for todo in sheet.todo):
        return "to do"
    return "" if step.id == _NOTES else "done"


def _notes(game: Game, member: Member) -> list[Section]:
    def text(key: str, name: str, **look: Any) -> TextField:
        value, apply = getattr(member, key), sets_member(member.id, key)
        return TextField(key=key, label=name, value=value, apply=apply, **look)

    fields = [
        text("player", "Player"),
        text("notes", "Notes", multiline=True, help="Printed on the sheet."),
        text("gm_notes", "GM’s notes", multiline=True, secret=True, help="Players never see them."),
    ]
    hint = "Where from, a manner, a want or a tie. It prints under the name."
    background = text("background", "Background", multiline=True, placeholder=hint)
    roll = roll_background.action("Roll again" if member.background else "Roll", ask=False)
    rolls = [roll] if Backgrounds.of(game).pasts and member.is_character else []
    return [Section("Background", [background], rolls), Section("Player and notes", fields)]
