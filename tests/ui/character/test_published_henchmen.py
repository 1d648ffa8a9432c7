"""Two henchmen that MLT's author published, built through the widgets."""

import pdfplumber
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from mlt_desk.rules import Listing, cell_text
from tests.driving import button, click, dialog, drag, fill, type_into

FIGURES = (
    *("hp", "ac", "ac_missile", "attack_melee", "attack_missile"),
    *("save_fortitude", "save_reflex", "save_will", "initiative", "speed"),
)


class Maker:
    def __init__(self, window):
        self.window = window
        click(window.workspace.bar.add_follower)
        self.panel = window.workspace.panel("character")
        self.form = self.panel.form

    def step(self, step_id):
        click(self.panel.chips.widgets[step_id])

    def scores(self, *scores):
        click(button(self.form, "Type scores"))
        asked = dialog(self.window)
        type_into(asked.form.editor("scores").input, " ".join(map(str, scores)))
        click(asked.go)
        board = self.form.editor("scores")
        for slot, score in zip(board.slots.widgets.values(), scores, strict=True):
            QApplication.processEvents()
            if slot.score != score:
                drag(next(t for t in board.tokens.widgets.values() if t.score == score), slot)

    def take(self, key, *names):
        for name in names:
            name, _, detail = name.partition(": ")
            click(self.form.editor(key).empty.widgets[0])
            picker = dialog(self.window)
            QTest.keyClicks(picker.search, name)
            if detail:
                type_into(picker.detail, detail)
            click(picker.take)

    def identity(self, name, age):
        self.step("identity")
        fill(self.form, "name", name)
        fill(self.form, "age", age)

    def equip(self, *names):
        self.window.desk.place_wanted.emit("equipment")
        shop = self.window.workspace.panel("equipment").shop
        for name in names:
            type_into(shop.search, name.removeprefix("good "))
            if name.startswith("good "):
                fill(shop.form, "quality", "Good")
            click(shop.add)

    def figures(self):
        sheet = self.window.document.game.sheet(self.window.document.member.id)
        assert sheet.problems == ()
        return [sheet.number(key) for key in FIGURES]

    def damage(self, weapon):
        page = self.window.document.game.page(self.window.document.member.id)
        attacks = next(b for b in page.blocks() if isinstance(b, Listing) and b.title == "Attacks")
        line = next(line for line in attacks.lines if cell_text(line.cells[0]).startswith(weapon))
        return cell_text(line.cells[2])


def test_talamenes_and_abraham_have_the_authors_figures(window, qtbot, tmp_path, monkeypatch):
    click(window.start_page.cards["mlt"].new)
    fill(window.workspace.panel("premise").form, "premise", "Leading the charge")
    click(window.workspace.bar.add_pc)
    click(window.workspace.panel("character").finish)

    talamenes = Maker(window)
    talamenes.scores(16, 13, 10, 16, 16, 13)
    talamenes.step("class")
    fill(talamenes.form, "class", "Explorer")
    fill(talamenes.form, "level", 3)
    talamenes.step("proficiencies")
    talamenes.take("class_proficiencies", "Precise Shooting", "Weapon Focus: bows", "Seafaring")
    talamenes.take("general_proficiencies", "Manual of Arms", "Survival", "Tracking")
    talamenes.identity("Talamenes", 33)
    talamenes.equip("good Quilted armour", "good Composite bow", "Short sword", "Dagger", "Buckler")
    assert talamenes.figures() == [18, 5, 4, 7, 6, 11, 12, 15, 3, 120]
    assert (talamenes.damage("Short sword"), talamenes.damage("Dagger")) == ("1d6+4", "1d4+4")

    abraham = Maker(window)
    abraham.scores(10, 16, 11, 13, 10, 10)
    abraham.step("class")
    fill(abraham.form, "class", "Expert")
    fill(abraham.form, "level", 2)
    fill(abraham.form, "speciality", "Healing")
    fill(abraham.form, "no_shields", True)
    abraham.step("proficiencies")
    abraham.take("class_proficiencies", "Wakefulness", "Alchemy", "Alchemy")
    knowledge = ("Knowledge: philosophy", "Knowledge: natural philosophy")
    abraham.take("general_proficiencies", "Healing", *knowledge, "Profession: scribe", "Theology")
    abraham.identity("Abraham", 26)
    abraham.equip("good Dagger", "Medical tools")
    assert abraham.figures() == [9, 1, 1, 10, 9, 13, 12, 14, 1, 120]
    assert abraham.damage("Dagger") == "1d4+1"

    path = tmp_path / "archers.pdf"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_, **__: (str(path), ""))
    click(window.workspace.bar.print)
    click(dialog(window).save_button)
    qtbot.waitUntil(path.exists, timeout=30_000)
    with pdfplumber.open(path) as pdf:
        text = " ".join(" ".join(page.extract_text().split()) for page in pdf.pages[1:])
    first, second = text.split("Abraham")[:2]
    assert "Talamenes" in first
    assert {"18", "5", "4", "7+", "6+", "11+", "12+", "15+", "+3", "1d6+4", "1d4+4"} <= set(
        first.split()
    )
    assert {"9", "1", "10+", "9+", "13+", "12+", "14+", "+1", "1d4+1"} <= set(second.split())
