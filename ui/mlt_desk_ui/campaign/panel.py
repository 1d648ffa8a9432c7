"""The Campaign tab."""

from mlt_desk_ui.campaign.baggage import BaggagePage
from mlt_desk_ui.campaign.calendar import CalendarPage
from mlt_desk_ui.campaign.due import DuePage
from mlt_desk_ui.campaign.journal import JournalPage
from mlt_desk_ui.campaign.ledger import LedgerPage
from mlt_desk_ui.campaign.loot import LootPage
from mlt_desk_ui.campaign.standing import StandingPage
from mlt_desk_ui.campaign.treasure import TreasurePage
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.views.pages import PagedPanel


class CampaignPanel(PagedPanel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(
            desk,
            (
                CalendarPage,
                DuePage,
                StandingPage,
                LootPage,
                TreasurePage,
                LedgerPage,
                BaggagePage,
                JournalPage,
            ),
        )
