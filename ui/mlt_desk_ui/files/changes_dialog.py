"""What a returning file, a roster or the clipboard would change, to be taken in one undo step."""

from collections.abc import Callable, Sequence
from functools import partial

from mlt_desk.errors import DeskError
from mlt_desk.handouts.reviewing import Review
from mlt_desk.text import counted
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.files.changes_list import ChangesHeader, ChangesList
from mlt_desk_ui.files.question import Answer
from mlt_desk_ui.widgets.basics import (
    Dialog,
    Growing,
    button,
    column,
    frame,
    label,
    row,
    styled,
    title_label,
)


class ChangesDialog(Dialog):
    def __init__(self, desk: Desk, review: Review, instead: Sequence[Answer] = ()) -> None:
        """`instead` are other uses for the file."""
        super().__init__(desk.window, review.title)
        self._desk, self.review = desk, review
        self.ticked = review.ticked
        self.changes = ChangesList(review, hides_secrets=desk.document.players_looking)
        self.changes.toggled.connect(self._toggle)
        self.refusals = label(look="bad", wrap=True)
        """Why some of several files are not among those shown."""
        self.money = label(look="muted", wrap=True)
        self.ok = button("", self._take, "primary")
        self.ok.setDefault(True)
        header = ChangesHeader(self.changes)
        card = frame(column(header, self.changes, spacing=0, margins=(0, 0, 0, 6)), "card")
        links = [
            button("Tick all", partial(self._tick, review.everything), "link"),
            button("None", partial(self._tick, frozenset()), "link"),
        ]
        top = row(
            Growing(title_label(review.title, 24)), *(links if len(review.everything) > 1 else ())
        )
        others = [button(each.label, partial(self._instead, each.then), "link") for each in instead]
        self._cancel = button("Cancel", self.reject)
        foot = row(Growing(self.money), *others, self._cancel, self.ok)
        about = column(top, label(review.subtitle, "muted", wrap=True), self.refusals, spacing=2)
        self.setLayout(column(about, Growing(card), foot, spacing=12, margins=(24, 16, 24, 20)))
        self.refusals.hide()
        header.setVisible(bool(review.changes))
        tall = min(max(300, 230 + 46 * len(self.changes.rows)), desk.window.height() - 40)
        self.resize(min(1040 if review.changes else 700, desk.window.width() - 40), tall)
        self._tick(review.ticked)
        (self.changes if review.changes else self.ok).setFocus()

    def _toggle(self, key: str, on: bool) -> None:
        self._tick(self.review.toggled(self.ticked, key, on=on))

    def _tick(self, keys: frozenset[str]) -> None:
        self.ticked, self._merged = keys, self.review.merged(keys)
        taken = len(self._merged.taken)
        self.changes.show_ticks(keys, self._merged.refused)
        self.money.setText(self._merged.money if self.review.changes else "")
        differs = self._merged.party is not self._desk.document.party
        if self.review.changes or differs:
            # On the player's side, the ticks only say which of their own changes to keep.
            whole = self._desk.document.is_handout or (differs and not taken)
            self.ok.setText("Bring it in" if whole else f"Take {counted(taken, 'change')}")
            self.ok.setEnabled(differs)
        else:
            self.ok.setText("Close")
            self._cancel.hide()

    def _instead(self, then: Callable[[], object]) -> None:
        self.reject()
        then()

    def _take(self) -> None:
        merged, document = self._merged, self._desk.document
        try:
            document.commit(self.review.title, merged.party, select=merged.added[:1])
        except DeskError as fault:
            styled(self.money, "bad").setText(str(fault))
            return
        self.accept()
        if merged.taken and not document.is_handout:
            left = len(self.review.everything) - len(merged.taken)
            rest = f", and left {left:,}" if left else ""
            self._desk.notify(f"Took {counted(len(merged.taken), 'change')}{rest}. {merged.money}")
