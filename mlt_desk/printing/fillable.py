"""A page's boxes for a tablet, each labelled with the figure that it stands for."""

from mlt_desk.party import Member
from mlt_desk.printing.box_names import BoxAddress, BoxLabel
from mlt_desk.printing.troops import before_notes
from mlt_desk.rules import Pencil
from mlt_desk.rules.game import Game
from mlt_desk.rules.page import Band, Block, Line, Listing, Page, PencilBox, Track, band
from mlt_desk.rules.pencil import PencilFigure
from mlt_desk.rules.stats import Stat, cell_text
from mlt_desk.text import lowered

NOTES = "notes"
"""The figure of the box for notes and finds."""
_NOTES_LABEL = "Notes and finds"
_NOTES_HINT = "+ gained; - lost"
_MOST_TICKS = 30
"""Of those that a box to type in can stand for. More would fill the page."""


class _Labeller:
    def __init__(self, game: Game, member: Member) -> None:
        self._game, self._member = game, member
        figures = Pencil.of(game).figures(game, member)
        self._figures = {each.key: each for each in figures if each.on_paper}
        self._placed: set[str] = set()

    def _label(self, words: str, key: str = "") -> BoxLabel:
        label = BoxLabel(f"{self._member.called}: {lowered(words)}")
        label.address = BoxAddress(self._member.id, key)
        return label

    def _of_figure(self, figure: PencilFigure) -> BoxLabel:
        self._placed.add(figure.key)
        several = figure.input_key == "ammunition"
        words = f"ammunition ({lowered(figure.label)})" if several else figure.label
        return self._label(words, figure.key)

    def _block(self, block: Block) -> Block:
        if isinstance(block, Listing):
            return block._replace(lines=tuple(map(self._line, block.lines)))
        if not isinstance(block, Track | PencilBox):
            return block
        stat = block.value.key if isinstance(block.value, Stat) else None
        for each in self._figures.values():
            meant = each.key == block.figure or each.stat == stat or each.label == block.title
            if meant and each.key not in self._placed:
                return block._replace(figure=self._of_figure(each))
        return block._replace(figure=self._label(block.title))

    def _line(self, line: Line) -> Line:
        if not line.boxes:
            return line
        figure = self._figures.get(line.figure)
        if figure and line.boxes <= _MOST_TICKS and figure.key != "rations":
            return line._replace(figure=self._label(f"{figure.label}, one used", figure.key))
        if figure or line.roll:  # An attack's shots are counted with the ammunition.
            return line._replace(boxes=0)
        return line._replace(figure=self._label(cell_text(line.cells[0]) if line.cells else "used"))

    def bands(self, bands: tuple[Band, ...], note_lines: int) -> tuple[Band, ...]:
        """With a row of boxes for the figures that have no place on the page, and for notes."""
        self._placed.clear()
        labelled = [
            row._replace(columns=tuple(tuple(map(self._block, each)) for each in row.columns))
            for row in bands
        ]
        game, member_id = self._game, self._member.id
        boxes = [
            PencilBox(each.label, _now(game, member_id, each), self._of_figure(each))
            for each in list(self._figures.values())
            if each.key not in self._placed and (not each.minor or each.input_key == "uses")
        ]
        notes = PencilBox(_NOTES_LABEL, _NOTES_HINT, self._label(_NOTES_LABEL, NOTES), note_lines)
        added = band(*boxes, notes, widths=(*(2 for _ in boxes), 3 + len(boxes)))
        return tuple(before_notes(labelled, [added]))


def _now(game: Game, member_id: str, figure: PencilFigure) -> str:
    """Ammunition's unit is in its title already."""
    words = figure.text if figure.input_key == "ammunition" else figure.shown
    return words(game, member_id)


def with_boxes(game: Game, member: Member, page: Page) -> Page:
    labeller = _Labeller(game, member)
    brief = labeller.bands(page.brief, 2) if page.brief else ()
    # One line of a table has no room for a finger.
    return page._replace(bands=labeller.bands(page.bands, 3), brief=brief, row=None)
