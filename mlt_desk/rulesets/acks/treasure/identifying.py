"""Telling the players what an item is, and keeping it from them."""

from collections import Counter
from collections.abc import Callable, Iterator

from mlt_desk.rules import (
    LOOT,
    Button,
    Call,
    Draft,
    FlagField,
    Game,
    Item,
    Option,
    PickOne,
    Refusal,
    item_label,
    procedure,
)
from mlt_desk.rulesets.acks.gear.magic import Magic
from mlt_desk.rulesets.acks.gear.magic_tables import MAGIC_ITEMS, MagicItem
from mlt_desk.rulesets.acks.gear.shop import Gear

EVERYTHING = "all"
_AS_IT_IS = "same"
_PLAIN = "plain"

Holding = tuple[str, Item]
"""An item, after its owner's id or `LOOT`."""


def true_label(game: Game, item: Item) -> str:
    """`Wand of cold, 7 charges`."""
    real = item.revealed()
    ware = game.ruleset.shop.ware_of(real)
    counts = ware.rare and ware.use_words and ware.kind != "ammunition"
    return item_label(ware, real) + (f", {ware.uses_text(ware.left_in(real))}" if counts else "")


def store_item(draft: Draft, owner: str, item: Item, why: str) -> None:
    """Put an item in the place of the one with its id."""
    held = draft.pile.items if owner == LOOT else draft.member(owner).items
    items = tuple(item if each.id == item.id else each for each in held)
    if owner == LOOT:
        draft.change_party(why, pile=draft.pile.evolve(items=items))
    else:
        draft.change(owner, why, items=items)


def _holdings(game: Game) -> Iterator[Holding]:
    yield from ((LOOT, item) for item in game.pile.items)
    yield from ((member.id, item) for member in game.members for item in member.items)


def _whose(game: Game, owner: str) -> str:
    return "In the pile" if owner == LOOT else game.member(owner).called


class HoldingCall(Call):
    def ask_holdings(
        self, game: Game, fits: Callable[[Game, Item], object], *, everything: bool = False
    ) -> list[Holding]:
        """One item of the pile or of any member. Each label is what the players call it."""
        found = {item.id: (owner, item) for owner, item in _holdings(game) if fits(game, item)}
        if not found:
            raise Refusal("Nothing is unidentified." if everything else "No one has any items.")
        seen: Counter[str] = Counter()
        options = []
        for key, (owner, item) in found.items():
            name = game.ruleset.shop.ware_of(item).name
            seen[name] += 1
            label = name if seen[name] == 1 else f"{name} ({seen[name]})"
            really = true_label(game, item) if item.truth else ""
            options.append(Option(key, label, really, badge=_whose(game, owner)))
        options += [Option(EVERYTHING, "All of them")] if everything else []
        usual = options[0].id if len(found) == 1 else ""  # What is told cannot be untold.
        key = self.ask(PickOne(key="item", label="Item", options=options, value=usual, secret=True))
        return list(found.values()) if key == EVERYTHING else [found[key]] if key else []


def has_truth(game: Game, item: Item) -> bool:
    return item.truth is not None


class Identification(HoldingCall):
    secret = True

    def ask_inputs(self, game: Game) -> None:
        gear = Gear.of(game)
        self.holdings = self.ask_holdings(game, has_truth, everything=True)
        rows = [gear.magic_row(item.revealed()) for _, item in self.holdings]
        named = all(Magic.of(item).charges_unknown for _, item in self.holdings)
        hint = "By the book, only magical research tells how many there are."
        counted = any(row and row.charges for row in rows) or self.gives("charges")
        self.charges = counted and self.ask(
            FlagField(
                key="charges", label="Show its charges", help=hint, value=named and bool(rows)
            )
        )
        hint = "Otherwise a cursed or deceiving thing goes on deceiving."
        self.curses = any(row and (row.cursed or row.deceives) for row in rows) and self.ask(
            FlagField(
                key="curses", label="Tell of a curse", help=hint, value=len(rows) == 1, secret=True
            )
        )


@procedure(
    "identify",
    title="Identify",
    summary="Tell the players what an item really is, and if you wish how many charges it has.",
    topic="treasure",
    who="party",
    buttons=(
        Button("loot", order=6),
        Button("item", order=30, fits=has_truth),
    ),
)
def identify(draft: Draft, call: Identification) -> None:
    gear = Gear.of(draft)
    told: dict[str, list[str]] = {}
    deceits = []
    for owner, item in call.holdings:
        row = gear.magic_row(item.revealed())
        known = item.revealed() if call.charges else gear.magic.with_charges_hidden(item)
        if row and (row.cursed or row.deceives) and not call.curses:
            mask = gear.magic_row(item) or mask_for(draft, row)
            known = gear.magic.passing_for(item, mask) if mask else item
            deceits.append(f"{known.name} is really {row.name}")
        if known != item:
            store_item(draft, owner, known, "Identified")
            told.setdefault(owner, []).append(true_label(draft, known.evolve(truth=None)))
    for owner, labels in told.items():
        where = "in the pile" if owner == LOOT else f"for {draft.member(owner).called}"
        draft.log(f"Identified {where}: {'; '.join(labels)}.", secret=False)
    if deceits or not told:
        draft.log(f"{'; '.join(deceits) or 'Nothing more is told'}.")


def mask_for(draft: Draft, row: MagicItem, *, lasting: bool = False) -> MagicItem | None:
    """A sound item that looks the same. To stay unidentified among the rest would betray it."""
    table = draft.ruleset.rules[MAGIC_ITEMS]
    twins = [
        other
        for other in table.rows
        if (other.counts_as, other.seems) == (row.counts_as, row.seems)
        if not (other.cursed or other.deceives or other.spells or other.against)
        if other.turns or not lasting
    ]
    mirrored = [other for other in twins if other.bonus == -row.bonus] or twins
    return table.get(row.passes_for) or (draft.dice.random.choice(mirrored) if twins else None)


def can_be_hidden(game: Game, item: Item) -> bool:
    return game.ruleset.shop.ware_of(item).kind not in ("food", "water", "fodder", "livestock")


class Concealment(HoldingCall):
    secret = True

    def ask_inputs(self, game: Game) -> None:
        self.holdings = self.ask_holdings(game, can_be_hidden)
        rows = game.ruleset.rules[MAGIC_ITEMS].rows
        magic = [Option(row.id, row.name, row.summary, aliases=row.aliases) for row in rows]
        really = [Option(_AS_IT_IS, "What it is now"), *magic]
        self.really = self.ask(
            PickOne(
                key="really", label="It really is", options=really, value=_AS_IT_IS, secret=True
            )
        )
        looks = [Option(_PLAIN, "The plain thing"), Option(_AS_IT_IS, "What it seems now"), *magic]
        usual = _PLAIN if self.really == _AS_IT_IS else _AS_IT_IS
        self.seems = self.ask(
            PickOne(key="seems", label="It seems to be", options=looks, value=usual, secret=True)
        )


@procedure(
    "disguise",
    title="Hide what an item is",
    summary="Make an item unidentified, give it a secret, or pass it off as another.",
    topic="treasure",
    who="party",
    buttons=(Button("item", order=40, fits=can_be_hidden),),
)
def disguise(draft: Draft, call: Concealment) -> None:
    magic, table = Gear.of(draft).magic, draft.ruleset.rules[MAGIC_ITEMS]
    ((owner, item),) = call.holdings
    if call.really in table:
        item = magic.with_truth(
            item, item.evolve(truth=magic.shop.new_item(call.really)).revealed()
        )
    if call.seems in table:
        item = magic.passing_for(item, table[call.seems])
    elif call.seems == _PLAIN:
        item = magic.unidentified(item)
    if item.truth is None or item.evolve(truth=None) == item.revealed():
        raise Refusal(f"{item.name} has nothing to hide. Choose what it really is.")
    # The ledger is open to the players, and any reason of its own would tell them something.
    store_item(draft, owner, item, "Edit")
    draft.log(f"{_whose(draft, owner)}: {item.name} is really {true_label(draft, item)}.")
