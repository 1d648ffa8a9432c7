"""Characters for tests, written as a roster would have them."""

from mlt_desk.party import TablePatch
from mlt_desk.rules import Dice, Draft, Game, RosterRow, new_party, perform

ABILITIES = ("STR", "INT", "WIS", "DEX", "CON", "CHA")


class Subject:
    """One member of a party, who can be changed by forms and procedures."""

    def __init__(self, draft, member_id):
        self.game, self.id = Game(draft.finish()), member_id

    @property
    def sheet(self):
        return self.game.sheet(self.id)

    @property
    def choices(self):
        return self.game.member(self.id).choices

    @property
    def problems(self):
        return [problem.text for problem in self.sheet.problems]

    @property
    def todo(self):
        return [todo.text for todo in self.sheet.todo]

    @property
    def slots(self):
        return tuple(slots.size for slots in self.sheet.character.slots)

    def values(self, keys):
        return [self.sheet.stats[key].value for key in keys.split()]

    def __getitem__(self, key):
        return self.sheet.stats[key].value

    def line(self, key):
        return next(line for line in self.sheet.attacks if line.key == key)

    def fields(self):
        steps = self.game.ruleset.form(self.game, self.game.member(self.id))
        return {f.key: f for step in steps for section in step.sections() for f in section.fields}

    def edit(self, change):
        draft = Draft(self.game, Dice(1))
        change(draft)
        self.game = Game(draft.finish())

    def set(self, **values):
        """Fill in fields of the form."""
        for key, value in values.items():
            field = self.fields()[key]
            self.edit(lambda draft, field=field, value=value: field.apply(draft, value))

    def do(self, procedure_id, faces=(), **inputs):
        procedure = next(p for p in self.game.ruleset.procedures() if p.id == procedure_id)
        outcome = perform(self.game, procedure, [self.id], inputs, Dice(1, faces))
        self.game = Game(outcome.party)
        return " ".join(line.text for line in outcome.lines)

    def house_rule(self, table, remove=(), **rows):
        patch = {table: TablePatch(remove=remove, rows=rows)}
        self.edit(lambda draft: draft.change_party(house_rules=patch))


def blank(ruleset, premise=None, role="pc", **options):
    draft = Draft(Game(new_party(ruleset, premise)), Dice(1))
    draft.choose_for_party(**options)
    return Subject(draft, draft.ruleset.new_member(draft, role).id)


def written(ruleset, kind, level, scores=(10,) * 6, items="", options=None, **cells):
    """`items` are ids with spaces between; `quilted:good` has a quality."""
    draft = Draft(Game(new_party(ruleset)), Dice(1))
    draft.choose_for_party(**options or {})
    member_id = draft.add("pc", name="Tester").id
    for word in items.split():
        ware, _, quality = word.partition(":")
        item = draft.ruleset.shop.new_item(ware)
        if quality:
            item = item.evolve(choices=item.choices.evolve(quality=quality))
        draft.holdings.acquire(member_id, item)
    cells |= {"Class": kind, "Level": level, **dict(zip(ABILITIES, scores, strict=True))}
    row = RosterRow({header: str(cell) for header, cell in cells.items()})
    draft.put(draft.ruleset.read_row(draft.member(member_id), row))
    return Subject(draft, member_id)
