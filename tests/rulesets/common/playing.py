"""A party at the table, for tests to play with."""

from mlt_desk.exchange.columns import Layout
from mlt_desk.exchange.grid import text_grids
from mlt_desk.exchange.roster_in import import_roster
from mlt_desk.exchange.roster_out import roster_file
from mlt_desk.party import TablePatch
from mlt_desk.procedures import procedure_named
from mlt_desk.rules import Dice, Draft, Game, new_party, perform
from mlt_desk.rules.procedure import prepare


class Playing:
    """Unless told otherwise, everything is about the first member."""

    def __init__(self, ruleset, roster=""):
        self.game = Game(new_party(ruleset))
        self.told = ""
        if roster:
            layout = Layout.find(text_grids(roster), type(self.game.ruleset))
            self.remarks = self.edit(lambda draft: import_roster(draft, layout))

    @property
    def member(self):
        return self.game.members[0]

    @property
    def sheet(self):
        return self.game.sheet(self.member.id)

    @property
    def conditions(self):
        """Each one's name, with the seconds that it has left."""
        now = self.game.clock
        return {c.name: c.until and c.until - now for c in self.member.conditions}

    @property
    def items(self):
        names = [item.name for item in self.member.items for _ in range(item.quantity)]
        return sorted(names)

    def values(self, *keys, of=None):
        stats = self.game.sheet((self.game.named(of) if of else self.member).id).stats
        found = [stats[key].value if key in stats else None for key in keys]
        return found if len(found) > 1 else found[0]

    def edit(self, change):
        draft = Draft(self.game, Dice(1))
        result = change(draft)
        self.game = Game(draft.finish())
        return result

    def choose(self, **choices):
        self.edit(lambda draft: draft.choose(self.member.id, **choices))

    def house_rule(self, table, remove=(), **rows):
        rules = {**self.game.party.house_rules, table: TablePatch(remove=remove, rows=rows)}
        self.edit(lambda draft: draft.change_party(house_rules=rules))

    def _ready(self, procedure_id, who):
        procedure = procedure_named(self.game, procedure_id)
        if procedure.who == "party":
            return procedure, []
        return procedure, [(self.game.named(who) if who else self.member).id]

    def do(self, procedure_id, *faces, who=None, **inputs):
        """Run a procedure, which must take exactly these faces if any are given."""
        dice = Dice(1, faces)
        outcome = perform(self.game, *self._ready(procedure_id, who), inputs, dice)
        if faces:
            assert [face for roll in outcome.rolls for face in roll.faces] == list(faces)
        self.game = Game(outcome.party)
        self.told = "\n".join(line.text for line in outcome.lines)
        return self.told

    def odds(self, procedure_id, who=None, **inputs):
        procedure, members = self._ready(procedure_id, who)
        call, _, faults = prepare(self.game, procedure, members, inputs)
        assert not faults
        return procedure.odds(self.game, call)

    def fields(self, step_id):
        (step,) = (s for s in self.game.ruleset.form(self.game, self.member) if s.id == step_id)
        return {field.key: field for section in step.sections() for field in section.fields}

    def fill_in(self, step_id, **values):
        for key, value in values.items():
            field = self.fields(step_id)[key]
            self.edit(lambda draft, field=field, value=value: field.apply(draft, value))

    def through_a_roster(self):
        text = roster_file(self.game, ".csv")[0].decode("utf-8-sig")
        return Playing(self.game.ruleset.id, text)


def listed_values(game):
    sheets = [game.sheet(member.id) for member in game.members]
    return [{key: s.value for key, s in sheet.stats.items() if s.listed} for sheet in sheets]
