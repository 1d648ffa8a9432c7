"""The Retinue tab, which turns to Hiring when candidates arrive."""

from mlt_desk_ui.desk import Desk
from mlt_desk_ui.retinue.candidates import candidates
from mlt_desk_ui.retinue.departed import DepartedPage
from mlt_desk_ui.retinue.followers import FollowersPage
from mlt_desk_ui.retinue.hiring import HiringPage
from mlt_desk_ui.retinue.loyalty import LoyaltyPage
from mlt_desk_ui.views.pages import PagedPanel


class RetinuePanel(PagedPanel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, (FollowersPage, HiringPage, LoyaltyPage, DepartedPage))
        self._waiting = self._candidate_ids()
        self.document.edited.connect(self._turn_to_new_candidates)
        self.document.opened.connect(self._opened)

    def _candidate_ids(self) -> set[str]:
        return (
            {each.id for each in candidates(self.document.game)} if self.document.is_open else set()
        )

    def _opened(self) -> None:
        self._waiting = self._candidate_ids()

    def _turn_to_new_candidates(self) -> None:
        before, self._waiting = self._waiting, self._candidate_ids()
        if self._waiting - before:
            self.wanted = HiringPage.key
