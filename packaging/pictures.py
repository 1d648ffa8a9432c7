"""Make the manual's pictures from the product: .venv/bin/python packaging/pictures.py"""

import os
import tempfile
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QSize
from PySide6.QtGui import QImage, QPainter
from PySide6.QtPdf import QPdfDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from mlt_desk.printing import PrintJob, render
from mlt_desk.procedures import available
from mlt_desk.procedures.fight.view import acting_member
from mlt_desk.rules import Dice, Game, Party, perform, sample_party
from mlt_desk_ui.app import start
from mlt_desk_ui.shell.window import MainWindow
from mlt_desk_ui.table.fight import FightPage
from mlt_desk_ui.views.figures import FigureBox

PICTURES = Path(__file__).resolve().parents[1] / "docs" / "pictures"
PAGE = QSize(910, 1287)
AMBUSH = "12 peltasts; 2 war dogs; Seuthes 14 hp AC 5"
PLACES = ("premise", "proficiencies", "equipment", "retinue", "campaign", "table")


def save(picture: QImage, name: str) -> None:
    picture.save(str(PICTURES / f"{name}.png"))


def photograph(window: MainWindow) -> None:
    for place in PLACES:
        window.desk.place_wanted.emit(place)
        QTest.qWait(2000)  # For the preview.
        save(window.grab().toImage(), place)
    window.desk.place_wanted.emit("abilities")
    window.resize(1500, 1040)  # Room for an explanation under the figures.
    QTest.qWait(1000)
    figures = [figure for figure in window.findChildren(FigureBox) if figure.isVisible()]
    figures[1].explain()
    QTest.qWait(100)
    save(window.grab().toImage(), "window")


def photograph_fight(window: MainWindow) -> None:
    """A few blows into an ambush."""
    window.resize(1440, 800)
    game, dice = window.document.game, Dice(4)
    procedures = available(game)
    game = Game(perform(game, procedures["fight"], (), {"opponents": AMBUSH}, dice).party)
    target = game.others[0].id
    for _ in range(7):
        if (actor := acting_member(game)) and not actor.band:
            game = Game(
                perform(game, procedures["attack"], [actor.id], {"target": target}, dice).party
            )
        game = Game(perform(game, procedures["next-turn"], dice=dice).party)
    window.document.commit("Next turn", game.party)
    window.desk.place_wanted.emit("table")
    QTest.qWait(500)
    window.findChildren(FightPage)[0].theirs.list.picked.emit(target, False)
    QTest.qWait(200)
    save(window.grab().toImage(), "fight")
    window.document.undo_stack.setClean()


def first_page(party: Party) -> QImage:
    pdf = QBuffer()
    pdf.setData(QByteArray(render(party, PrintJob(paper="a4")).pdf))
    pdf.open(QBuffer.OpenModeFlag.ReadOnly)
    document = QPdfDocument()
    document.load(pdf)
    paper = QImage(PAGE, QImage.Format.Format_RGB32)
    paper.fill("white")
    with QPainter(paper) as painter:
        painter.drawImage(0, 0, document.render(0, PAGE))
    document.close()
    return paper


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(MLT_DESK_HOME=home, QT_QPA_PLATFORM="offscreen")
        app = QApplication([])
        window, party = start(), sample_party()
        window.showNormal()
        window.resize(1440, 880)
        window.files.adopt(party)
        photograph(window)
        photograph_fight(window)
        save(first_page(party), "sheet")
        window.close()
        app.quit()


if __name__ == "__main__":
    main()
