"""The panel of whoever acts, foe or friend: attacks on the target, saves and throws."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QMenu, QPushButton

from mlt_desk.procedures.fight.blows import report_hit
from mlt_desk.procedures.fight.view import attack_choices
from mlt_desk.rules import Action, AttackToggle, Combat, Member, cell_text, dotted, member_names
from mlt_desk_ui import theme
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.table.attacks import AttackCards
from mlt_desk_ui.table.entries import rolls_to_offer
from mlt_desk_ui.table.points import HINT, QuickBox, change_points
from mlt_desk_ui.table.rolls import RollsView
from mlt_desk_ui.widgets.basics import (
    ElidedLabel,
    Growing,
    button,
    caption,
    column,
    on_toggle,
    row,
    show_checked,
    styled,
    tip,
    title_label,
)
from mlt_desk_ui.widgets.flow import FlowLayout
from mlt_desk_ui.widgets.keyed import KeyedWidgets
from mlt_desk_ui.widgets.menus import menu_button


class ActingPanel(QFrame):
    done = Signal()
    """A box has finished with the keyboard."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        styled(self, "card")
        self._desk = desk
        self._who: list[str] = []
        self._target_id = self._pointed_id = ""
        self._usual: dict[str, str] = {}
        """The attack that each made last."""
        self._toggled: set[AttackToggle] = set()
        self.name, self.aim = title_label(size=20), ElidedLabel(look="rival")
        self.aim.setFont(theme.font(13, bold=True))
        self.cards, self.rolls = AttackCards(), RollsView(desk)
        self.cards.chosen.connect(self.attack)
        chips = FlowLayout(spacing=3)
        self.chips = KeyedWidgets[AttackToggle, QPushButton](chips, self._chip)
        self.hit = QuickBox(
            "The damage of a hit that a player rolled, with the marked attack (H)",
            "Player’s hit for…",
            self._report_hit,
        )
        self.dice = QuickBox(
            "Dice rolled at the table, for the next attack or offer: faces, or =9 for a total (D)",
            "Real dice: 15 4",
            lambda _: self.attack(),
        )
        self.points = QuickBox(
            "Hit points (−, + or =)",
            HINT,
            lambda typed: change_points(desk, self._pointed_at(), typed),
        )
        self.points.setFont(theme.font(12))
        self._points_label = ElidedLabel(look="muted")
        self._points_label.setFont(theme.font(12, bold=True))
        for box in (self.hit, self.dice, self.points):
            box.done.connect(self.done)
        more = menu_button("More", self._fill_menu, "flat")
        self.rolls.setMinimumHeight(40)
        self.setLayout(
            column(
                column(row(Growing(self.name), more), self.aim, spacing=0),
                Growing(self.cards, 100),
                chips,
                row(self.hit, self.dice, spacing=6),
                Growing(self.rolls),
                column(self._points_label, self.points, spacing=1),
                spacing=5,
                margins=(12, 4, 10, 10),
            )
        )
        self.setMinimumWidth(300)

    def show_actors(self, actors: Sequence[Member], target: Member | None, pointed_id: str) -> None:
        """`pointed_id` is the row last clicked, whom the box of hit points is for."""
        document, who = self._desk.document, [member.id for member in actors]
        game = document.game
        if who != self._who:
            self._toggled.clear()
        self._who, self._target_id, self._pointed_id = who, target.id if target else "", pointed_id
        self.name.setText(member_names(actors, 3) or "No one")
        self.aim.setText(self._aim_text(actors, target))
        self._show_attacks()
        attacks = {each.action.procedure for each in self.cards.attacks.choices}
        found = rolls_to_offer(self._desk, actors[0], without=attacks) if len(actors) == 1 else []
        self.rolls.show_rolls(who[0] if who else "", found)
        pointed = [game.member(key) for key in self._pointed_at()]
        self._points_label.setText(f"Hit points of {member_names(pointed, 3)}")

    def _aim_text(self, actors: Sequence[Member], target: Member | None) -> str:
        game = self._desk.document.game
        if len(actors) == 1 and (reason := game.why_unable(actors[0])):
            return f"Is {reason}, and cannot act"
        if target is None:
            return "Click a target on the other side"
        sheet = game.sheet(target.id)
        columns = (each for each in game.ruleset.summary_columns if each.protection)
        armour = ((each.heading, cell_text(sheet.cell(each.key))) for each in columns)
        return dotted(
            f"Against {target.called}", *(f"{word} {text}" for word, text in armour if text)
        )

    def _show_attacks(self) -> None:
        document = self._desk.document
        game = document.gm_game
        actors = [member for member in map(game.member, self._who) if game.is_alive(member)]
        toggles = list(Combat.of(game).attack_toggles(game, actors)) if actors else []
        if document.players_looking and any(member.band for member in actors):
            toggles = []
        self._toggled &= set(toggles)
        for chip, toggle in zip(self.chips.show(toggles), toggles, strict=True):
            show_checked(chip, toggle in self._toggled)
        inputs: dict[str, object] = {}
        for toggle in (each for each in toggles if each in self._toggled):
            earlier = f"{inputs[toggle.key]};" if toggle.several and toggle.key in inputs else ""
            inputs[toggle.key] = earlier + toggle.value
        target = game.member(self._target_id) if self._target_id else None
        choices = attack_choices(
            game, actors, target, inputs, players_looking=document.players_looking
        )
        self.cards.show_choices(choices, self._usual.get(self._who[0], "") if self._who else "")
        self.hit.setEnabled(bool(choices) and len(actors) == 1)

    def _chip(self, toggle: AttackToggle) -> QPushButton:
        chip = button(toggle.label, look="tag")
        chip.setCheckable(True)
        chip.setToolTip(tip(toggle.help))
        on_toggle(chip, partial(self._toggle, toggle))
        return chip

    def _toggle(self, toggle: AttackToggle, on: bool) -> None:
        self._toggled -= {
            each
            for each in self._toggled
            if each == toggle or (each.key == toggle.key and not toggle.several)
        }
        if on:
            self._toggled.add(toggle)
        self._show_attacks()

    def _pointed_at(self) -> list[str]:
        return (
            [self._pointed_id]
            if self._pointed_id and self._pointed_id not in self._who
            else self._who
        )

    def attack(self, ask: bool = False) -> bool:
        """Roll the marked card. With no target yet, its dialog asks for one."""
        if (choice := self.cards.current) is None:
            return False
        self._usual[self._who[0]] = choice.key
        action = choice.action._replace(label=f"{self.name.text()}: {choice.name}")
        return self.roll(action._replace(ask=action.ask or ask or not self._target_id), self._who)

    def roll(self, action: Action, who: Sequence[str]) -> bool:
        """With any real dice that have been typed."""
        if action.ask:
            self._desk.ask(action.procedure, who, action.inputs, action.label)
        elif not self._desk.run(
            action.procedure, who, action.inputs, action.label, self.dice.text()
        ):
            return False
        else:
            self.dice.clear()
        return True

    def _report_hit(self, typed: str) -> bool:
        if not typed or (choice := self.cards.current) is None:
            return False
        self._usual[self._who[0]] = choice.key
        inputs = {"amount": typed, "with": choice.key, "target": self._target_id}
        action = Action(
            f"{self.name.text()}: a hit", report_hit.id, inputs, ask=not self._target_id
        )
        return self.roll(action, self._who)

    def _fill_menu(self, menu: QMenu) -> None:
        if choice := self.cards.current:
            menu.addAction(
                caption(f"{choice.name}, with range and modifiers…"), partial(self.attack, True)
            )
        self._desk.fill_menu(menu, ("play", "roll"), self._who)
