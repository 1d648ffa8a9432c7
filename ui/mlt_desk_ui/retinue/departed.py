"""The rolls of the dismissed, the retired and the dead."""

from mlt_desk.procedures.departures import FATES
from mlt_desk.rules import Employment, Game, Member
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.members.columns import MONEY, NAME, OWED, MemberColumn, text_column
from mlt_desk_ui.members.table import MemberTable, flat
from mlt_desk_ui.procedures.buttons import ProcedureButtons
from mlt_desk_ui.views.pages import TabPage, empty_card
from mlt_desk_ui.widgets.basics import Growing, column, title_label

_FATE = MemberColumn("fate", "Fate", lambda game, member: FATES[member.standing])
_NOTES = text_column("notes", "Notes")


def _departed(game: Game) -> list[Member]:
    return [member for member in game.everyone if member.standing in FATES]


class DepartedPage(TabPage):
    key = "departed"

    @staticmethod
    def chip(desk: Desk) -> str:
        number = len(_departed(desk.document.game))
        return f"Departed · {number:,}" if number else "Departed"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        title = title_label("The company’s rolls")
        self.table = MemberTable(desk, "Those who have left", ("retinue", "hire", "treasure"))
        self._nobody = empty_card(
            "No one has left",
            "The dismissed, the retired and the dead are kept here, with all that they owned. "
            "The living can be hired again.",
        )
        self.buttons = ProcedureButtons(desk)
        self.setLayout(
            column(title, Growing(self.table), Growing(self._nobody), self.buttons, spacing=10)
        )

    def refresh(self) -> None:
        ruleset, departed = self.game.ruleset, _departed(self.game)
        owed = [OWED] if Employment.of(ruleset).pays_wages else []
        money = [MONEY] if ruleset.currency.coins else []
        self.table.show_members([NAME, _FATE, *money, *owed, _NOTES], flat(departed))
        self.table.setVisible(bool(departed))
        self._nobody.setVisible(not departed)
        self.buttons.offer("departed", self.table.chosen, only=lambda procedure: departed)
