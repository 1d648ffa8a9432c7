"""A company whose first member has a deep purse, and pays for followers."""

from tests.harness import Company

LEADER = "Kleitos"


class Employer(Company):
    def __init__(self, ruleset="mlt", level=3, **cells):
        super().__init__(ruleset)
        self.add(LEADER, level=level, money="1000000", **cells)

    def do(self, procedure_id, *who, **inputs):
        before = self[LEADER].money
        told = super().do(procedure_id, *who, **inputs)
        self.spent = self.game.ruleset.currency.format(before - self[LEADER].money)
        return told

    def new(self, procedure_id, *who, **inputs):
        """The id of the first member that a procedure adds."""
        self.do(procedure_id, *who, **inputs)
        return self.outcome.added[0]

    def candidates(self):
        return [member for member in self.game.everyone if member.standing == "candidate"]
