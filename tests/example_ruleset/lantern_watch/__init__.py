"""Lantern Watch: a whole small game, to show what a ruleset needs."""

from fractions import Fraction
from pathlib import Path
from typing import Literal

from mlt_desk import rules as r

TRAITS = ("brawn", "speed", "wits")
SCORES = (3, 2, 1)
NAMES = ("Ash", "Bram", "Cole", "Dell", "Esme", "Fenn", "Gale", "Hale", "Ivo", "Jory")


class Calling(r.Row):
    summary: str = ""
    hp: int
    best: Literal["brawn", "speed", "wits"]


CALLINGS = r.TableSpec("callings", Calling)


class Watcher(r.Choices):
    scores: tuple[int | None, int | None, int | None] = (None, None, None)
    calling: str = ""


def trait_input(game, call):
    options = [r.Option(trait, trait.title()) for trait in TRAITS]
    yield r.PickOne(key="trait", label="Trait", options=options, value="brawn")


def bonus(game, call):
    return game.sheet(call.member.id).number(call("trait"))


def odds(game, call):
    return r.Odds(Fraction(max(0, min(6, 1 + bonus(game, call))), 6), "Needs 6 on d6 + trait")


def dare(draft, call):
    total = draft.dice.die(6, "Dare") + bonus(draft, call)
    draft.log(f"{call.member.called} dares with {total}, and {'wins' if total >= 6 else 'fails'}.")


class LanternWatch(r.Ruleset):
    id = "lantern"
    name = "Lantern Watch"
    summary = "The night watch of a town with too many roofs."
    accent = "#7a5200"
    premises = (r.Premise("night", "One long night"),)
    member_choices = Watcher
    tables = (CALLINGS,)
    table_folders = (Path(__file__).parent / "rules",)
    currency = r.Currency((r.Coin("cr", 10, ("crown",)), r.Coin("p", 1, ("penny", "pence"))), "cr")
    roster_columns = tuple(r.RosterColumn(word.title()) for word in ("calling", *TRAITS))

    def derive(self, member):
        watcher, callings, stats = Watcher.of(member), self.rules[CALLINGS], r.Stats(member)
        for trait, score in zip(TRAITS, watcher.scores, strict=True):
            roll = r.Action(trait.title(), "dare", {"trait": trait})
            stats.add(trait, trait.title(), [r.Part("Assigned", score or 0)], r.signed, roll=roll)
        calling = callings.get(watcher.calling)
        hp = [callings.part(calling.id, "hp", calling.name, calling.hp)] if calling else []
        stats.add("hp", "Hit points", [*hp, r.Part("Brawn", stats["brawn"].value)])
        stats.add_hp_now()
        stats.add_holdings(self.currency)
        todo = [
            (None in watcher.scores, r.Todo("traits", "Assign the scores.")),
            (not watcher.calling, r.Todo("calling", "Choose a calling.")),
            (not member.name, r.Todo("calling", "Choose a name.")),
        ]
        unknown = r.Problem("calling", f"“{watcher.calling}” is not a calling.")
        kind = calling.name if calling else watcher.calling
        return r.Sheet(
            stats=stats,
            kind=kind,
            title=kind,
            todo=tuple(step for still_open, step in todo if still_open),
            problems=(unknown,) if watcher.calling and not calling else (),
        )

    def page(self, game, member):
        sheet = game.sheet(member.id)
        traits = r.Tiles(tuple(r.Tile(trait.title(), sheet.stats[trait]) for trait in TRAITS))
        health = r.Track("Hit points", sheet.stats["hp"], sheet.number("hp"), member.damage)
        gear = r.band(r.equipment_listing(game, member))
        top = r.band(traits, health, widths=(2, 1))
        return r.Page(sheet.title, (top, gear, r.band(r.notes_prose(member))))

    def form(self, game, member):
        watcher = Watcher.of(member)
        board = r.AbilityBoard(
            key="scores",
            abilities=[r.Ability(trait, trait.title()) for trait in TRAITS],
            pool=SCORES,
            value=watcher.scores,
            apply=r.sets_choice(member.id, "scores"),
        )
        calling = r.PickOne(
            key="calling",
            options=[r.Option(row.id, row.name, row.summary) for row in self.rules[CALLINGS].rows],
            value=watcher.calling,
            style="cards",
            apply=r.sets_choice(member.id, "calling"),
        )
        name = r.TextField(
            key="name", label="Name", value=member.name, apply=r.sets_member(member.id, "name")
        )
        return [
            r.Step("traits", "Traits", lambda: [r.Section("Drag each score to a trait", [board])]),
            r.Step("calling", "Calling", lambda: [r.Section("Who are you?", [calling, name])]),
        ]

    def complete(self, draft, member_id):
        member, random = draft.member(member_id), draft.dice.random
        watcher, callings = Watcher.of(member), self.rules[CALLINGS]
        calling = watcher.calling or random.choice([*callings] or [""])
        best = callings[calling].best if calling in callings else ""
        spare = [score for score in SCORES if score not in watcher.scores]
        scores = dict(zip(TRAITS, watcher.scores, strict=True))
        for trait in sorted(TRAITS, key=lambda trait: trait != best):
            scores[trait] = spare.pop(0) if scores[trait] is None else scores[trait]
        draft.choose(member_id, calling=calling, scores=tuple(scores.values()))
        if not member.name:
            unused = [name for name in NAMES if name not in draft.names]
            draft.change(member_id, name=random.choice(unused or [f"Watcher {len(draft.names)}"]))
        if not member.items:
            draft.holdings.receive(member_id, 10 * draft.dice.roll("2d6", "Savings").total)
            draft.holdings.buy(member_id, self.new_item("lantern"))

    def catalogue(self):
        return [
            r.Ware("lantern", "Lantern", price=15),
            r.Ware("staff", "Staff", kind="weapon", price=4),
            r.Ware("satchel", "Satchel", kind="container", price=6),
        ]

    def procedures(self):
        return [r.Procedure("dare", "Dare", dare, topic="roll", inputs=trait_input, odds=odds)]

    def write_row(self, member):
        watcher = Watcher.of(member)
        scores = zip(TRAITS, watcher.scores, strict=True)
        cells = {trait.title(): "" if score is None else str(score) for trait, score in scores}
        return {"Calling": self.derive(member).kind, **cells}

    def read_row(self, member, row):
        calling = self.rules[CALLINGS].find(row.text("Calling"))
        scores = tuple(row.number(trait.title(), 0, 9) for trait in TRAITS)
        watcher = Watcher(calling=calling.id if calling else row.text("Calling"), scores=scores)
        return member.evolve(choices=watcher)
