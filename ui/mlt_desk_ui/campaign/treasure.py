"""Who holds what, and the ways in which money and goods change hands."""

from collections.abc import Mapping

from PySide6.QtWidgets import QMenu

from mlt_desk.rules import Game, Member, Part, Tile
from mlt_desk.text import capital
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.members.columns import MONEY, NAME, PURSE, SAFE, SHARE, MemberColumn, sum_of
from mlt_desk_ui.members.leader import shortened
from mlt_desk_ui.members.table import MemberTable, whole_tree
from mlt_desk_ui.procedures.buttons import ProcedureButtons
from mlt_desk_ui.views.figures import FigureStrip
from mlt_desk_ui.views.pages import TotalsPage
from mlt_desk_ui.widgets.basics import Growing, column

_ITEMS = MemberColumn(
    "items",
    "Items",
    lambda game, member: f"{sum(item.quantity for item in member.items):,}" if member.items else "",
)


def _tiles(game: Game) -> list[Tile]:
    def held(title: str, members: list[Member]) -> Tile:
        return Tile(
            title, sum_of(game, title, shortened([Part(m.called, m.money) for m in members]))
        )

    pcs = [member for member in game.members if member.role == "pc"]
    followers = [member for member in game.members if member.role != "pc"]
    words = capital(game.ruleset.roles["pc"][1])
    tiles = [held(words, pcs), held("Followers", followers)]
    parts = [
        Part(words, sum(member.money for member in pcs)),
        Part("Followers", sum(member.money for member in followers)),
        Part("Common fund", game.fund),
    ]
    fund = Tile("Common fund", sum_of(game, "Common fund", parts[2:]))
    parts += [Part("Pile of loot", game.pile.money)] if game.pile.coins else []
    return [Tile("The company", sum_of(game, "The company’s money", parts)), *tiles, fund]


class TreasurePage(TotalsPage):
    key = "treasure"

    @staticmethod
    def chip(desk: Desk) -> str:
        return "Treasure" if desk.document.game.ruleset.currency.coins else "Goods"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._holders: Mapping[str, int] = {}
        self.figures = FigureStrip(desk, cell=130)
        self.shared = ProcedureButtons(desk)
        self.table = MemberTable(desk, "What each member holds", ("treasure",))
        self.buttons = ProcedureButtons(desk, more=self._fill_more)
        parts = (self.figures, self.shared, Growing(self.table), self.buttons)
        self.setLayout(column(*parts, spacing=10))

    def survey(self, game: Game) -> None:
        self._holders = whole_tree(game)
        self.figures.show_tiles("", _tiles(game) if game.ruleset.currency.coins else [])

    def refresh(self) -> None:
        self.keep_surveyed()
        game, who = self.game, self.document.selection
        has_money = bool(game.ruleset.currency.coins)
        self.figures.setVisible(has_money)
        self.shared.offer("treasure", ())
        money = [SHARE, SAFE, PURSE, MONEY._replace(heading="In all")] if has_money else [_ITEMS]
        self.table.show_members([NAME, *money], self._holders)
        self.buttons.offer("holdings" if has_money else "goods", who)

    def _fill_more(self, menu: QMenu) -> None:
        self.desk.fill_menu(menu, ("treasure",), self.document.selection)
