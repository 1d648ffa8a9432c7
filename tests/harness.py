"""A party for tests to build and play with. Members are known by name, or by id."""

from mlt_desk.exchange.columns import Layout
from mlt_desk.exchange.grid import text_grids
from mlt_desk.exchange.roster_in import import_roster
from mlt_desk.party import TablePatch
from mlt_desk.procedures import procedure_named
from mlt_desk.rules import Dice, Draft, Game, Member, RosterRow, new_party, perform, prepare

ABILITIES = ("STR", "INT", "WIS", "DEX", "CON", "CHA")


class Company:
    """Where a member is not named, the first is meant."""

    def __init__(self, ruleset="mlt", premise=None, *, party=None, **options):
        if party is None:
            # In the field and unharmed by hunger, so that time costs neither money nor hit points.
            party = new_party(ruleset, premise)
            party = party.evolve(where="field", choices=type(party.choices)())
        self.game = Game(party)
        self.outcome = None
        self.told = ""
        if options:
            self.edit(lambda draft: draft.choose_for_party(**options))

    # Building

    def edit(self, change):
        draft = Draft(self.game, Dice(len(self.game.party.ledger)))
        result = change(draft)
        self.game = Game(draft.finish(), self.game)
        return result

    def add(self, name, leader=None, level=1, money="", items="", kind="Fighter", **more):
        """A character whose scores are 10 or, with a `role`, whatever `kind` names.

        The name is also the id. Capitalised keywords are roster cells, and the rest are the
        member's fields. `items` is as for `equip`.
        """
        cells = {key: str(more.pop(key)) for key in list(more) if key[0].isupper()}
        role = more.pop("role", "henchman" if leader else "pc")
        ruleset = self.game.ruleset
        member = Member(
            id=name,
            name=name,
            role=role,
            leader=leader and self[leader].id,
            safe=ruleset.currency.parse(money),
            choices=ruleset.member_choices(),
            **more,
        )
        usual = {"Level": str(level), **dict.fromkeys(ABILITIES, "10")}
        row = RosterRow({"Class": kind, **(usual if member.is_character else {}), **cells})
        self.edit(lambda draft: draft.put(member))
        self.equip(name, items)
        self.edit(lambda draft: draft.put(ruleset.read_row(self[name], row)))
        return self

    def add_blank(self, role="pc"):
        self.edit(lambda draft: draft.ruleset.new_member(draft, role))
        return self

    def add_roster(self, text):
        layout = Layout.find(text_grids(text), type(self.game.ruleset))
        self.remarks = self.edit(lambda draft: import_roster(draft, layout))
        return self

    def mule(self, name, leader, **fields):
        return self.add(name, leader, role="animal", kind="Mule", **fields)

    def equip(self, name, items):
        """Ids with spaces between: `sword torches*3 quilted:quality=good`."""

        def change(draft):
            for word in items.split():
                stack, _, option = word.partition(":")
                ware, _, quantity = stack.partition("*")
                item = draft.ruleset.new_item(ware, int(quantity or 1))
                if option:
                    item = item.evolve(choices=item.choices.evolve(**dict([option.split("=")])))
                draft.holdings.acquire(self[name].id, item)

        self.edit(change)

    def load(self, name, stone, quantity=1, called="Bale"):
        item = self.game.ruleset.shop.custom_item(called, quantity).evolve(weight=stone)
        self.edit(lambda draft: draft.holdings.acquire(self[name].id, item))

    def choose(self, of=None, **choices):
        self.edit(lambda draft: draft.choose(self[of].id, **choices))

    def house_rule(self, table, remove=(), **rows):
        rules = {**self.game.party.house_rules, table: TablePatch(remove=remove, rows=rows)}
        self.edit(lambda draft: draft.change_party(house_rules=rules))

    def fields(self, of=None):
        steps = self.game.ruleset.form(self.game, self[of])
        return {f.key: f for step in steps for section in step.sections() for f in section.fields}

    def fill_in(self, of=None, **values):
        for key, value in values.items():
            field = self.fields(of)[key]
            self.edit(lambda draft, field=field, value=value: field.apply(draft, value))

    # Playing

    def _request(self, procedure_id, who, inputs):
        """An input that is a Python keyword takes a trailing underscore."""
        procedure = procedure_named(self.game, procedure_id)
        if not who and procedure.who in ("one", "some"):
            who = [None]
        given = {key.rstrip("_"): value for key, value in inputs.items()}
        return self.game, procedure, [self[name].id for name in who], given

    def do(self, procedure_id, *who, faces=(), insist=False, **inputs):
        """Run a procedure, which must use every die given. Returns the journal's text."""
        dice = Dice(1, faces)
        self.outcome = perform(*self._request(procedure_id, who, inputs), dice, insist=insist)
        assert not dice.supplied
        self.game = Game(self.outcome.party, self.game)
        self.told = "\n".join(line.text for line in self.outcome.lines)
        return self.told

    def prepared(self, procedure_id, *who, **inputs):
        return prepare(*self._request(procedure_id, who, inputs))

    def odds(self, procedure_id, *who, **inputs):
        game, procedure, ids, given = self._request(procedure_id, who, inputs)
        call, _, faults = prepare(game, procedure, ids, given)
        assert not faults
        assert given.keys() <= call.values.keys()
        return procedure.odds(game, call)

    # Looking

    def __getitem__(self, name):
        return self.game.members[0] if name is None else self.game.named(name)

    def sheet(self, of=None):
        return self.game.sheet(self[of].id)

    def value(self, key, of=None):
        """None if the sheet has no such number."""
        stat = self.sheet(of).stats.get(key)
        return None if stat is None else stat.value

    def values(self, keys, of=None):
        return [self.value(key, of) for key in keys.split()]

    def problems(self):
        return [text for _, text in self.game.problems()]

    def money(self, *names):
        return [self.game.ruleset.currency.format(self[name].money) for name in names]

    def owed(self, *names):
        return [self.game.ruleset.currency.format(self[name].arrears) for name in names]

    def followers(self, name):
        return [member.id for member in self.game.followers(self[name].id)]

    def gear(self, of=None):
        return {item.ware or item.name: item.quantity for item in self[of].items}

    def left(self, ware, of=None):
        items = (item for item in self[of].items if item.ware == ware)
        return sum(self.game.ruleset.ware_of(item).left_in(item) for item in items)
