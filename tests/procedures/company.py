"""A small company to run procedures on. Each member's id is their name."""

from mlt_desk.procedures import procedure_named
from mlt_desk.rules import Dice, Draft, Game, Member, RosterRow, new_party, perform

ABILITIES = ("STR", "INT", "WIS", "DEX", "CON", "CHA")


class Company:
    def __init__(self, ruleset="mlt"):
        self.game = Game(new_party(ruleset))
        self.told = ""

    def edit(self, change):
        draft = Draft(self.game, Dice(len(self.game.party.ledger)))
        change(draft)
        self.game = Game(draft.finish(), self.game)

    def add(self, name, leader=None, level=1, money="", items="", kind="Fighter", **fields):
        """A character of average scores or, with a `role`, whatever `kind` names."""
        role = fields.pop("role", "henchman" if leader else "pc")

        def change(draft):
            ruleset = draft.ruleset
            member = Member(
                id=name,
                name=name,
                role=role,
                leader=leader,
                safe=ruleset.currency.parse(money),
                choices=ruleset.member_choices(),
                **fields,
            )
            cells = {"Class": kind}
            if member.is_character:
                cells |= {"Level": str(level), **dict.fromkeys(ABILITIES, "10")}
            draft.put(ruleset.read_row(member, RosterRow(cells)))
            for word in items.split():
                ware, _, quantity = word.partition("*")
                draft.holdings.acquire(name, ruleset.new_item(ware, int(quantity or 1)))

        self.edit(change)
        return self

    def mule(self, name, leader, **fields):
        return self.add(name, leader, role="animal", kind="Mule", **fields)

    def load(self, name, stone, quantity=1, called="Bale"):
        def change(draft):
            item = draft.ruleset.custom_item(called, quantity).evolve(weight=stone)
            draft.holdings.acquire(name, item)

        self.edit(change)

    def do(self, procedure_id, *who, faces=(), **inputs):
        """An input that is a Python keyword takes a trailing underscore."""
        inputs = {key.rstrip("_"): value for key, value in inputs.items()}
        procedure = procedure_named(self.game, procedure_id)
        outcome = perform(self.game, procedure, who, inputs, Dice(1, faces))
        self.game = Game(outcome.party, self.game)
        self.told = "\n".join(line.text for line in outcome.lines)

    def __getitem__(self, name):
        return self.game.member(name)

    def money(self, *names):
        return [self.game.ruleset.currency.format(self[name].money) for name in names]

    def owed(self, *names):
        return [self.game.ruleset.currency.format(self[name].arrears) for name in names]

    def followers(self, name):
        return [member.id for member in self.game.followers(name)]

    def gear(self, name):
        return {item.ware or item.name: item.quantity for item in self[name].items}
