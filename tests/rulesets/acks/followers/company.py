"""A leader with a deep purse, and followers made by the game's own procedures."""

from mlt_desk.procedures import procedure_named
from mlt_desk.rules import Dice, Game, perform
from tests.rulesets.acks.character.making import written


class Company:
    def __init__(self, ruleset="mlt", kind="Fighter", level=3, cha=10, **cells):
        self.leader = written(ruleset, kind, level, (10, 10, 10, 10, 10, cha), **cells)
        self.id = self.leader.id
        self.leader.edit(lambda draft: draft.holdings.receive(self.id, 10**8))

    @property
    def game(self):
        return self.leader.game

    def do(self, procedure_id, who=None, faces=(), **inputs):
        """Run a procedure, by default on the leader, and return the first member that it added."""
        procedure, before = procedure_named(self.game, procedure_id), self.leader["money"]
        ids = [] if procedure.who == "party" else [who or self.id]
        self.outcome = perform(self.game, procedure, ids, inputs, Dice(1, faces))
        self.leader.game = Game(self.outcome.party)
        self.spent = self.game.ruleset.currency.format(before - self.leader["money"])
        self.said = " ".join(line.text for line in self.outcome.lines)
        return next(iter(self.outcome.added), None)

    def values(self, member_id, keys):
        return [self.game.sheet(member_id).stats[key].value for key in keys.split()]

    def text(self, member_id, key):
        return self.game.sheet(member_id).stats[key].text

    def problems(self):
        return [text for _, text in self.game.problems()]

    def candidates(self):
        return [member for member in self.game.everyone if member.standing == "candidate"]

    def load(self, member_id, stone):
        def change(draft):
            draft.holdings.acquire(member_id, draft.ruleset.custom_item("Ore").evolve(weight=stone))

        self.leader.edit(change)
