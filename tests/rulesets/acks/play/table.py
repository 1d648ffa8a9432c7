"""A party to play with in tests. Members are known by name."""

from mlt_desk.party import TablePatch
from mlt_desk.procedures import available
from mlt_desk.rules import Dice, Draft, Game, RosterRow, new_party, perform
from mlt_desk.rules.procedure import prepare


class Table:
    def __init__(self, ruleset="acks", **options):
        self.game = Game(new_party(ruleset))
        self.edit(lambda draft: draft.choose_for_party(**options))

    def edit(self, change):
        draft = Draft(self.game, Dice(1))
        change(draft)
        self.game = Game(draft.finish())

    def add(self, name, kind="Fighter", level=1, items="", leader=None, role="", count=1, **cells):
        """`items` are ids with spaces between. Every score that is not given is 10."""

        def join(draft):
            usual, above = ("henchman", self.member(leader).id) if leader else ("pc", None)
            member_id = draft.add(role or usual, above, name=name, count=count).id
            for ware in items.split():
                draft.holdings.acquire(member_id, draft.ruleset.new_item(ware))
            own = {} if role else dict.fromkeys(("STR", "INT", "WIS", "DEX", "CON", "CHA"), 10)
            own |= {"Class": kind, **({} if role else {"Level": level}), **cells}
            row = RosterRow({header: str(cell) for header, cell in own.items()})
            draft.put(draft.ruleset.read_row(draft.member(member_id), row))

        self.edit(join)
        return self

    def house_rule(self, table, remove=(), **rows):
        patch = {table: TablePatch(remove=remove, rows=rows)}
        self.edit(lambda draft: draft.change_party(house_rules=patch))

    def member(self, name):
        return self.game.named(name)

    def sheet(self, name):
        return self.game.sheet(self.member(name).id)

    def value(self, name, key):
        return self.sheet(name).stats[key].value

    def play(self, name):
        return self.member(name).choices.play

    def left(self, name, ware):
        items = (item for item in self.member(name).items if item.ware == ware)
        return sum(self.game.ruleset.ware_of(item).left_in(item) for item in items)

    def _ids(self, who):
        return [self.member(name).id for name in who.split()]

    def do(self, procedure, who="", faces=(), **inputs):
        """Run a procedure, which must use every die given. Returns the journal's text."""
        dice = Dice(1, faces)
        outcome = perform(self.game, available(self.game)[procedure], self._ids(who), inputs, dice)
        assert not dice.supplied
        self.game = Game(outcome.party)
        return " ".join(line.text for line in outcome.lines)

    def prepared(self, procedure, who="", **inputs):
        return prepare(self.game, available(self.game)[procedure], self._ids(who), inputs)

    def chance(self, procedure, who="", **inputs):
        call, _, faults = self.prepared(procedure, who, **inputs)
        assert not faults
        assert inputs.keys() <= call.values.keys()
        return available(self.game)[procedure].odds(self.game, call).chance

    def needs(self, procedure, who, **inputs):
        """The lowest face of a d20 that succeeds; 21 if none does."""
        return 21 - 20 * self.chance(procedure, who, **inputs)
