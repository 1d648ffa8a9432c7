"""All that a session of play needs, on one screen."""

from mlt_desk_ui.desk import Desk, DeskPanel
from mlt_desk_ui.table.fight import FightPage
from mlt_desk_ui.table.play import PlayPage
from mlt_desk_ui.widgets.basics import column


class TablePanel(DeskPanel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.play, self.fight = PlayPage(desk), FightPage(desk)
        self.play.hide()
        self.fight.hide()
        self.setLayout(column(self.play, self.fight, spacing=0))

    def refresh(self) -> None:
        fighting = self.document.game.fight is not None
        shown, hidden = (self.fight, self.play) if fighting else (self.play, self.fight)
        if shown.isHidden():
            just_ended = not hidden.isHidden()
            hidden.hide()
            shown.show()
            self.setFocusProxy(shown)
            if fighting or just_ended:
                shown.setFocus()
