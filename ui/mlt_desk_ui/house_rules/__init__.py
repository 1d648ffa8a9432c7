"""The rules browser, where a GM reads the game's tables and changes them."""

from mlt_desk.rules import RuleRef
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.house_rules.browser import RulesBrowser


def open_rules(desk: Desk, reference: RuleRef | None = None) -> RulesBrowser:
    """Open the browser, at a row if one is named."""
    browser = RulesBrowser(desk)
    browser.open()
    if reference:
        browser.go_to(reference)
    return browser
