"""The sizes and styles of type, from a roomy full sheet down to a card."""

from typing import NamedTuple

from mlt_desk.printing.typeset import Style

MARGIN = 36.0
FOOTER_HEIGHT = 15.0
WIDEST_CARD = 400.0
"""What is narrower than this is laid out as a card."""

LABEL = Style("sans-bold", 7, "grey")
SMALL = Style("sans", 7.5, "grey")
NOTICE = Style("sans", 7, "grey")


class Look(NamedTuple):
    body_size: float
    pitch: float
    """From one ruled line to the next."""
    title_size: float
    figure_size: float
    padding: float
    """Inside a box."""
    gap: float
    """Between blocks."""
    most_spare: int
    brief: bool = False
    fillable: bool = False

    @property
    def body(self) -> Style:
        return Style("sans", self.body_size)

    @property
    def bold(self) -> Style:
        return Style("sans-bold", self.body_size)

    @property
    def title(self) -> Style:
        return Style("serif-bold", self.title_size, "accent")

    @property
    def figure(self) -> Style:
        return Style("serif-bold", self.figure_size)

    @property
    def caption(self) -> Style:
        """Under a figure in a box."""
        return Style("sans", max(self.body_size - 1, 7), "grey")

    @property
    def gutter(self) -> float:
        """Between columns of text."""
        return self.gap * 2 + 2


ROOMY = Look(9, 14.5, 12.5, 22, padding=6, gap=8, most_spare=99)
SNUG = Look(8.5, 12.6, 11.5, 19, padding=4.5, gap=6, most_spare=2)
TIGHT = Look(8, 11.2, 10.5, 17, padding=3.5, gap=4.5, most_spare=1)
FULL_LOOKS = (ROOMY, SNUG, TIGHT)
"""A closer one is used only where it saves a page."""

ROOMY_BRIEF = Look(9, 14, 11, 18, padding=4.5, gap=6, most_spare=99, brief=True)
"""For a retinue too small to fill its page."""
BRIEF = Look(8, 11.4, 9.5, 14, padding=3, gap=4, most_spare=99, brief=True)
TIGHT_BRIEF = Look(7.5, 10.2, 9, 12, padding=2, gap=3, most_spare=0, brief=True)
TIGHTEST_BRIEF = Look(7, 9.4, 8.5, 11, padding=2, gap=2.5, most_spare=0, brief=True)
CARD_LOOKS = (BRIEF, TIGHT_BRIEF, TIGHTEST_BRIEF)
