"""Typed gear as items, coins and animals. Rosters, stat blocks and loot are all read here."""

import re
from collections.abc import Mapping
from fractions import Fraction
from types import MappingProxyType
from typing import Any, NamedTuple

from pydantic import ValidationError

from mlt_desk.errors import BadInput
from mlt_desk.party import Item, Place
from mlt_desk.party.limits import LONGEST_NAME, MOST_OF_A_KIND
from mlt_desk.party.model import first_fault
from mlt_desk.party.money import Purse
from mlt_desk.reading import vocabulary
from mlt_desk.reading.descriptions import Descriptions
from mlt_desk.reading.entries import FEET, GM_NOTE, TRUTH, GearEntry
from mlt_desk.reading.item_options import with_options
from mlt_desk.reading.lists import ListDivider
from mlt_desk.reading.sums import check_sum, coins_in, lot_in
from mlt_desk.reading.things import SUPPLIES, counts_singly, is_bundle
from mlt_desk.reading.words import head_phrase, key_of, one_of, spelt_out, words_of
from mlt_desk.rules import Ruleset, Ware
from mlt_desk.rules.roster import unquoted
from mlt_desk.rules.wares import stack_label
from mlt_desk.text import dotted

_FEWEST_SHOTS = 5
"""`Quiver (12)` has twelve arrows, and `Quiver (2)` is two."""
_CHARGES = re.compile(r"([1-9]\d{0,3}) (?:charges?|doses?)(?: left)?", re.IGNORECASE)
_NAMED = re.compile(r"(?i).* (?:named|called) (.+)")


class GearReading(NamedTuple):
    """What one entry means: an `item` or `coins`. An animal is an item of `livestock`."""

    written: str
    """Without any secret."""
    item: Item | None = None
    coins: Mapping[int, int] = MappingProxyType({})
    guess: Ware | None = None
    """Where the reader is unsure: the item is then a custom one, which may be this."""
    key: str = ""
    """By which a correction is kept. Empty where there is nothing to correct."""
    remarks: tuple[str, ...] = ()
    place: Place | None = None
    inside: str = ""


class GearReader:
    """`corrections` are a party's `readings`: for an entry's key, a thing's id or nothing."""

    def __init__(
        self, ruleset: Ruleset, corrections: Mapping[str, str] = MappingProxyType({})
    ) -> None:
        self.ruleset, self._shop = ruleset, ruleset.shop
        self._descriptions = Descriptions(ruleset, corrections)
        self.things = self._descriptions.things
        self._divider = ListDivider(self.things, ruleset.currency, self._descriptions.take_apart)
        self._known: dict[str, list[GearReading]] = {}

    def read(self, text: str) -> list[GearReading]:
        """A reading for each entry of a list. Raises BadInput, naming one that is impossible."""
        return [each for piece in self._divider.pieces(text) for each in self._piece(piece)]

    def _piece(self, piece: str) -> list[GearReading]:
        if piece not in self._known:
            if coins := self._coins(piece):
                self._known[piece] = [GearReading(piece, coins=coins)]
            else:
                self._known[piece] = list(map(self._reading, self._descriptions.entries(piece)))
        return self._known[piece]

    def _coins(self, text: str) -> Purse:
        currency = self.ruleset.currency
        if self.things.named(text[:LONGEST_NAME]):
            return {}
        if lot := lot_in(currency, text):
            match = self.things.match(lot[1][:LONGEST_NAME]) if lot[1] else None
            in_a_bag = match and match.thing.kind == "container"
            return lot[0] if in_a_bag or not lot[1] else {}
        check_sum(currency, text)
        return coins_in(currency, text)

    def _reading(self, entry: GearEntry) -> GearReading:
        secret = GM_NOTE.search(entry.written) or TRUTH.search(entry.written)
        written = entry.name if secret else entry.written
        if not entry.thing and entry.counts_as is None and (coins := self._coins(entry.written)):
            return GearReading(written, coins=coins)
        if entry.left is not None and not (entry.thing and entry.thing.bundle > 1):
            entry.count, entry.left = entry.left, None
        count = 1 if entry.count is None else entry.count
        if 0 in (count, entry.pieces, entry.left):
            raise BadInput(f"there cannot be 0 of “{entry.name}”")
        remarks: list[str] = []
        try:
            item = self._item(entry, entry.thing, count, remarks)
        except ValidationError as fault:
            raise BadInput(f"“{entry.name}”: {first_fault(fault)}") from None
        return GearReading(
            written,
            item,
            guess=entry.guess,
            key=entry.key,
            remarks=tuple(remarks),
            place=entry.place,
            inside=entry.inside,
        )

    def _item(self, entry: GearEntry, ware: Ware | None, count: int, remarks: list[str]) -> Item:
        fields, name = dict(entry.fields), unquoted(entry.name)
        declared = entry.counts_as is not None or entry.name.startswith('"')
        item = self.ruleset.new_item(ware.id) if ware else self._shop.custom_item(name)
        if entry.truth:
            item = item.evolve(truth=next((each.item for each in self.read(entry.truth)), None))
        item, words = with_options(self.ruleset, item, entry.words)
        if (
            ware
            and ware.rare
            and (said := next(filter(None, map(_CHARGES.fullmatch, words)), None))
        ):
            fields["uses"] = int(said[1])
            words.remove(said[0])
        if count > 1 and not declared and not (ware and ware.name.endswith("s")):
            name = one_of(name) if ware or entry.written[:1].isdigit() else name
        if ware and ware.kind == "livestock" and (called := _NAMED.fullmatch(name)):
            name = called[1].strip("\"'“”‘’")
        if ware:
            if not declared:
                item, name = self._with_described_options(item, name)
            count, name = self._amount(entry, ware, count, name, fields, remarks)
            if name != ware.name and (declared or _is_own_name(name, ware)):
                fields |= {"name": name, "named": True}
            if words:
                remarks.append(f"“{', '.join(words)}” is kept as a note on {ware.name}.")
                fields["note"] = ", ".join(filter(None, (*words, fields.get("note"))))
        else:
            fields["name"] = f"{name} ({', '.join(words)})" if words else name
            valuable = entry.worth and not entry.guess
            meant = declared or entry.corrected or valuable or not self._shop.wares
            if entry.counts_as or not meant:
                hint = f" Did you mean “{entry.guess.name}”?" if entry.guess else ""
                lacking = entry.counts_as or name
                remarks.append(f"“{lacking}” is not in the shop, so it is a custom item.{hint}")
        if count > MOST_OF_A_KIND:
            raise BadInput(f"there cannot be {count:,} of “{name}”")
        return self._with_own_figures(item.evolve(quantity=count, **fields), entry)

    def _with_described_options(self, item: Item, name: str) -> tuple[Item, str]:
        """`good quality sword`, where a word before the noun is one of the game's options."""
        match = None if self.things.named(name) else self.things.match(name)
        text = spelt_out(name)
        before = [text[word.start : word.end] for word in match.before] if match else []
        item, left = with_options(self.ruleset, item, before)
        for word in set(before) - set(left):
            name = re.sub(rf"(?i){re.escape(word)}(?:[ -]quality)?\s+", "", name, count=1)
        return item, name

    def _amount(
        self,
        entry: GearEntry,
        ware: Ware,
        count: int,
        name: str,
        fields: dict[str, Any],
        remarks: list[str],
    ) -> tuple[int, str]:
        """How many of the ware make up what was counted or measured, and the name that is left."""
        if entry.feet and (sold := _length(ware)):
            if entry.feet % sold == 0:
                name = " ".join(FEET.sub("", name).replace("()", "").split())
            return count * max(1, round(entry.feet / sold)), name
        pieces = None if entry.pieces is None else entry.pieces * count
        loose = ware.kind == "ammunition" and _FEWEST_SHOTS <= count == entry.bare_number
        if entry.left or (loose and pieces is None and ware.bundle > 1):
            pieces = entry.left or count
        singly = counts_singly(ware, name) and not entry.bundles and "used" not in fields
        if pieces is None and singly:
            if entry.count is not None or (entry.counts_as is None and _is_one_piece(ware, name)):
                pieces = count
            if pieces and ware.kind in SUPPLIES:
                remarks.append(f"“{name}” × {count:,} is taken for {ware.uses_text(pieces)}.")
        if pieces is None:
            return count, name
        bundles = -(-pieces // ware.bundle)
        fields["used"] = bundles * ware.bundle - pieces
        return bundles, name

    def _with_own_figures(self, item: Item, entry: GearEntry) -> Item:
        """A worth or a weight that only repeats the shop's is not the item's own."""
        if entry.worth is None and entry.load is None:
            return item
        ware = self._shop.ware_of(item)
        if entry.worth:
            each, odd = divmod(entry.worth.amount, item.quantity if entry.worth.of_all else 1)
            if odd:
                raise BadInput(f"the worth of “{item.name}” does not divide by {item.quantity}")
            item = item if each == ware.price else item.evolve(price=each)
        if entry.load not in (None, ware.weight, ware.weight * item.quantity, ware.holds):
            item = item.evolve(weight=Fraction(entry.load or 0, item.quantity))
        return item


def reading_text(ruleset: Ruleset, reading: GearReading) -> str:
    """How it was read, in a few words: `Chain mail`, `3 torches`, `Custom item · 40 dr`."""
    currency, item = ruleset.currency, reading.item
    if item is None:
        return f"{currency.format_coins(reading.coins)} in coin"
    ware = ruleset.shop.ware_of(item.evolve(named=False))
    what = stack_label(ware.name if item.ware else "Custom item", item.quantity)
    if is_bundle(ware):
        what = dotted(
            ware.name if ware.kind in SUPPLIES else "", ware.uses_text(ware.left_in(item))
        )
    return dotted(what, f"worth {currency.format(item.price)}" if item.price else "")


def _is_own_name(name: str, ware: Ware) -> bool:
    """Whether it says anything that the shop's name does not."""
    said = {word.stem for word in words_of(spelt_out(name))} - {"flask", "vial", "of", "with"}
    if key_of(name) in key_of(ware.name) or said <= {w.stem for w in words_of(ware.title)}:
        return False
    # An alias that spells out the shop's own contents, such as `Torches (6)`, adds nothing.
    return not (key_of(name) in map(key_of, ware.aliases) and re.search(r"[\d(,]", name))


def _is_one_piece(ware: Ware, name: str) -> bool:
    """`Torch` is one, where `Torches` are a bundle."""
    phrase = head_phrase(words_of(name))
    uses = {word.stem for word in words_of(ware.use_words[0] if ware.use_words else ware.name)}
    return bool(phrase) and phrase[-1].stem in uses and not phrase[-1].plural


def _length(ware: Ware) -> int:
    """The feet in one, of what is sold by length."""
    lengths = filter(None, map(FEET.search, (ware.name, *ware.aliases)))
    found = next(lengths, None) if key_of(ware.name) in vocabulary.BY_LENGTH else None
    return int(found["number"]) if found else 0
