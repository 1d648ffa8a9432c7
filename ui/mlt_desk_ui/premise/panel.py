"""The game, the party's name, the premise and the ruleset's own options."""

from mlt_desk.procedures.building import add_pc
from mlt_desk.rules import Field, Option, PickOne, Section, TextField, new_party
from mlt_desk_ui.desk import Desk, DeskPanel
from mlt_desk_ui.forms.editor import Editor
from mlt_desk_ui.forms.form import FormView, PartyForm
from mlt_desk_ui.premise.options import premise_options, rulesets
from mlt_desk_ui.widgets.basics import PAGE_MARGINS, button, column, row, scrolled


class PremisePanel(DeskPanel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.games, self.form = FormView(desk), PartyForm(desk)
        self.games.edited.connect(self._switch_game)
        self.next = button("", self._go_on, "outline")
        body = column(
            self.games, self.form, row(None, self.next), None, spacing=18, margins=PAGE_MARGINS
        )
        self.setLayout(column(scrolled(body)))

    def refresh(self) -> None:
        game = self.document.game
        party, ruleset = game.party, game.ruleset
        games = PickOne(
            key="ruleset",
            label="Game",
            options=[Option(each.id, each.name, each.summary) for each in rulesets()],
            value=party.ruleset,
            help="Choosing another game starts a new party." if party.members else "",
        )
        self.games.show_sections([Section("Game", [games])])
        name = TextField(
            key="name",
            label="The party’s name",
            value=party.name,
            placeholder=party.called,
            apply=lambda draft, value: draft.change_party(name=value),
        )
        premise = PickOne(
            key="premise",
            label="Premise",
            options=premise_options(type(ruleset)),
            value=party.premise,
            style="cards",
            help="It sets where new members start; those here already stay as they are."
            if party.members and len(ruleset.premises) > 1
            else "",
            apply=lambda draft, value: draft.change_party(premise=value),
        )
        notes = TextField(
            key="gm_notes",
            label="GM’s notes",
            value=party.gm_notes,
            multiline=True,
            secret=True,
            help="Players never see them.",
            apply=lambda draft, value: draft.change_party(gm_notes=value),
        )
        self.form.show_sections(
            [
                Section(name.label, [name]),
                Section("Premise", [premise]),
                *ruleset.party_form(game),
                Section("GM’s notes", [notes]),
            ]
        )
        self.next.setText(
            "Next: Character" if self.document.selection else "Next: the first character"
        )

    def _switch_game(self, _editor: Editor[Field], ruleset_id: object) -> None:
        party = self.document.party
        if ruleset_id == party.ruleset:
            return
        if party.members or party.house_rules or party.fund:
            self.refresh()
            self.desk.game_wanted.emit(ruleset_id)
        else:
            fresh = new_party(str(ruleset_id), name=party.name).evolve(gm_notes=party.gm_notes)
            self.document.commit("Change game", fresh)

    def _go_on(self) -> None:
        if not self.document.selection:
            self.desk.run(add_pc)
        self.desk.place_wanted.emit("character")
