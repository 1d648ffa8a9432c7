"""A roster's Equipment cell as a member's items."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction

from mlt_desk.errors import BadInput
from mlt_desk.exchange.grid import MOST_ENTRIES, check_cell_length
from mlt_desk.exchange.item_options import with_options
from mlt_desk.exchange.references import NameIndex
from mlt_desk.party import Item, Place, Role
from mlt_desk.party.limits import LONGEST_NAME, MOST_OF_A_KIND, check_length
from mlt_desk.party.money import Purse, merged
from mlt_desk.rules import Ruleset, Ware
from mlt_desk.rules.holdings import natural_place
from mlt_desk.rules.roster import BRACKETED, QUOTED, split_list, unquoted
from mlt_desk.text import did_you_mean, fold

_FEWEST_LOOSE_SHOTS = 10
_MOST_WORDS = 20
_PLURALS = ((r"s\Z", ""), (r"es\Z", ""), (r"ves\Z", "fe"), (r"ves\Z", "ff"), (r"ies\Z", "y"))
_PLACES: dict[str, Place] = {
    **dict.fromkeys(("worn", "wearing"), "worn"),
    **dict.fromkeys(("inhand", "hand", "held", "wielded"), "hand"),
    **dict.fromkeys(("stored", "instorage"), "stored"),
    "carried": "carried",
}
_UNIT = r"(?:ft|feet|foot|m|metres?|meters?|yards?|inch(?:es)?|lbs?|kg|days?|weeks?)\b"
_NUMBER = r"(\d{1,3}(?:,\d{3}){1,5}|\d{1,18})"
_NUMBER_FIRST = re.compile(rf"{_NUMBER}\s*([x×*]\s+|×|\s(?!\s*{_UNIT}))\s*(\S.*)", re.S | re.I)
_NUMBER_LAST = re.compile(rf"(.*\S)(?:\s+x|\s*[×*])\s*{_NUMBER}", re.S | re.I)
_NUMBER_WORDS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_FEET = re.compile(r"(?<=\d)[ -]?(?:ft\b\.?|foot|feet)(?: of)?", re.I)
_ENCLOSED = re.compile(f"{QUOTED}|{BRACKETED}")
_PARTICULAR = re.compile(r"(in|counts as|used|weight|price|note)(?::\s*|\s+)(\S.*)", re.S | re.I)
GM_NOTE = re.compile(
    r"\b(?:(?:gm|dm|judge|secret)(?:['’]?s)?[ _-]?notes?(?:\s*:|\s)|(?:gm|dm|secret)\s*:)\s*", re.I
)
"""What starts an item's secret note. A spelling that we missed would be printed."""


@dataclass
class _ItemEntry:
    """One entry taken apart: `2 Dagger (good)`."""

    name: str
    ware: Ware | None = None
    quantity: int = 1
    leading_number: bool = False
    words: list[str] = field(default_factory=list)
    place: Place | None = None
    inside: str = ""
    gm_note: str = ""


class EquipmentReader:
    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset
        self._hints: dict[str, str] = {}

    def read(self, text: str, role: Role) -> tuple[tuple[Item, ...], Purse, list[str]]:
        """The items, any coins listed among them, and a sentence on each thing not plain."""
        remarks: list[str] = []
        entries: list[_ItemEntry] = []
        purse: Purse = {}
        for piece in self._pieces(text):
            entry = self._entry(piece)
            if not entry.ware and (coins := self._coins(piece)):
                remarks.append(f"“{piece}” is money, and is put in the purse.")
                purse = merged(purse, coins)
            else:
                entries += self._with_contents(entry)
        items = [self._item(entry, str(at), remarks) for at, entry in enumerate(entries, 1)]
        holders = NameIndex((item.id, item.name) for item in items)
        placed = zip(items, entries, strict=True)
        ready = [item.evolve(place=e.place) for item, e in placed if e.place in ("worn", "hand")]
        for at, (item, entry) in enumerate(zip(items, entries, strict=True)):
            if entry.inside and (holder := self._holder(entry.inside, holders, item)):
                items[at] = item.evolve(container=holder)
                continue
            if entry.inside:
                remarks.append(f"There is no “{entry.inside}” to hold {item.name}; it is a note.")
                item = item.evolve(note=", ".join(filter(None, (f"in {entry.inside}", item.note))))
            place = entry.place or natural_place(self._ruleset, role, ready, item)
            items[at] = item if place == item.place else item.evolve(place=place)
            if place != "carried" and not entry.place:
                ready.append(items[at])
        return tuple(items), purse, remarks

    def _coins(self, text: str) -> Purse:
        if re.match(r"[£$€]\d|\d[\d,.]*\s*[^\W\d]", text):
            with suppress(BadInput):
                return self._ruleset.currency.parse_coins(text)
        return {}

    def _with_contents(self, entry: _ItemEntry) -> list[_ItemEntry]:
        """`Backpack (Rope, 2 Torches)` is a container and what is in it."""
        if not entry.ware or entry.ware.kind != "container":
            return [entry]
        inner = {word: self._entry(word) for word in entry.words}
        contents = [replace(inner[w], inside=entry.name) for w in entry.words if inner[w].ware]
        words = [word for word in entry.words if not inner[word].ware]
        return [replace(entry, words=words), *contents]

    def _pieces(self, text: str) -> list[str]:
        """Commas divide entries, but for those in a name such as `Rations, iron`."""
        if len(split_list(text)) > MOST_ENTRIES:
            raise BadInput(f"it has more than {MOST_ENTRIES:,} entries")
        pieces: list[str] = []
        for chunk in split_list(text, lambda chunk: True):
            check_cell_length(chunk, "an entry")
            parts = split_list(chunk)
            while parts:
                spans = range(min(3, len(parts)), 1, -1)
                span = next((n for n in spans if self._is_one_name(parts[:n])), 1)
                pieces.append(", ".join(parts[:span]))
                del parts[:span]
        return pieces

    def _is_one_name(self, parts: list[str]) -> bool:
        entry = self._entry(", ".join(parts))
        if entry.ware is None or "," not in entry.name:
            return False
        return "," in entry.ware.name or not all(self._entry(part).ware for part in parts)

    def _entry(self, text: str) -> _ItemEntry:
        entry, counted = _ItemEntry(text), False
        while not (ware := self._ware(entry.name)):
            if not counted and (found := _NUMBER_LAST.fullmatch(entry.name)):
                entry.name, entry.quantity, counted = found[1], _whole(found[2]), True
            elif not counted and (found := _NUMBER_FIRST.fullmatch(entry.name)):
                entry.name, entry.quantity, counted = found[3], _whole(found[1]), True
                entry.leading_number = not found[2].strip()
            elif len(entry.words) < _MOST_WORDS and (bracket := _last_bracket(entry.name)):
                entry.name = entry.name.removesuffix(bracket).rstrip()
                entry.words[:0], gm_note = _without_gm_note(split_list(bracket[1:-1]))
                entry.gm_note = ", ".join(filter(None, (gm_note, entry.gm_note)))
            else:
                break
        entry.ware = ware
        declared = any(word.startswith(("custom", "counts as")) for word in entry.words)
        if ware is None and not declared and not entry.name.startswith('"'):
            self._try_adjective(entry)
        return entry

    def _try_adjective(self, entry: _ItemEntry) -> None:
        """`Two daggers`; `Good dagger` and `Dagger +1`, where the odd word is an option."""
        first, last = entry.name.partition(" "), entry.name.rpartition(" ")
        if (number := _NUMBER_WORDS.get(first[0].lower())) and (ware := self._ware(first[2])):
            entry.name, entry.ware, entry.quantity = first[2], ware, entry.quantity * number
            return
        for word, name in ((first[0], first[2]), (last[2], last[0])):
            ware = self._ware(name)
            if ware and not with_options(self._ruleset, self._ruleset.new_item(ware.id), [word])[1]:
                entry.name, entry.ware, entry.words = name, ware, [word, *entry.words]
                return

    def _ware(self, name: str) -> Ware | None:
        if not fold(name) or (name.startswith('"') and unquoted(name) == name):
            return None
        stems = (re.sub(plural, singular, name, flags=re.I) for plural, singular in _PLURALS)
        spellings = (name, *stems, name + "s", name + "es", _FEET.sub("'", name))
        return next(filter(None, map(self._ruleset.shop.named, spellings)), None)

    def _item(self, entry: _ItemEntry, item_id: str, remarks: list[str]) -> Item:
        ruleset, name = self._ruleset, unquoted(entry.name)
        fields, words = self._particulars(entry)
        ware = entry.ware
        if declared := fields.keys() & {"custom", "counts as"}:
            fields.pop("custom", None)
            ware = self._ware(str(fields.pop("counts as", "")))
            fields["name"] = name
        check_length("an item’s name", name, LONGEST_NAME)  # Before any search for a like name.
        if not 1 <= entry.quantity <= MOST_OF_A_KIND:
            raise BadInput(f"there cannot be {entry.quantity:,} of “{name}”")
        if ware and entry.leading_number and _counts_pieces(entry, ware):
            bundles = -(-entry.quantity // ware.bundle) if ware.bundle > 1 else 1
            fields["used"] = max(0, bundles * ware.bundle - entry.quantity)
            remarks.append(f"“{entry.quantity} {name}” was read as {bundles} × {ware.name}.")
            entry.quantity = bundles
        elif ware and entry.leading_number and entry.quantity >= ware.bundle > 1:
            all_told = ware.uses_text(entry.quantity * ware.bundle)
            remarks.append(f"“{entry.quantity} {name}” was read as that many bundles: {all_told}.")
        item = ruleset.new_item(ware.id) if ware else ruleset.shop.custom_item(name)
        item, words = with_options(ruleset, item, words)
        if words and ware:
            remarks.append(f"“{', '.join(words)}” is kept as a note on {ware.name}.")
            fields["note"] = ", ".join(filter(None, (*words, str(fields.get("note", "")))))
        elif words:
            fields["name"] = f"{name} ({', '.join(words)})"
        if not ware and not declared and ruleset.shop.wares:
            if name not in self._hints:
                self._hints[name] = did_you_mean(
                    name, (w.name for w in ruleset.shop.wares.values())
                )
            remarks.append(
                f"“{name}” is not in the shop, so it is a custom item.{self._hints[name]}"
            )
        return item.evolve(id=item_id, quantity=entry.quantity, gm_note=entry.gm_note, **fields)

    def _particulars(self, entry: _ItemEntry) -> tuple[dict[str, object], list[str]]:
        """What the words in brackets say in any game, and the words that are left."""
        fields: dict[str, object] = {}
        others = []
        for word in entry.words:
            found = _PARTICULAR.fullmatch(word)
            key, value = (found[1].lower(), unquoted(found[2])) if found else ("", "")
            if fold(word) in _PLACES and '"' not in word:
                entry.place = _PLACES[fold(word)]
            elif fold(word) == "custom":
                fields["custom"] = True
            elif number := re.fullmatch(r"(?i)[x×]\s*(\d{1,18})|(\d{1,18})\s*[x×]?", word):
                entry.quantity *= int(number[1] or number[2])
                entry.leading_number = word.isdigit()
            elif key == "in":
                entry.inside = value
            elif key in ("note", "counts as"):
                fields[key] = value
            elif key == "used" and re.fullmatch(r"\d{1,6}", value):
                fields[key] = int(value)
            elif key == "weight" and re.fullmatch(r"\d{1,9}(\.\d{1,6}|/[1-9]\d{0,8})?", value):
                fields[key] = Fraction(value)
            elif key == "price" and self._ruleset.currency.coins and re.search(r"\d", value):
                fields[key] = self._ruleset.currency.parse(value)
            else:
                others.append(word)
        return fields, others

    def _holder(self, name: str, holders: NameIndex, item: Item) -> str | None:
        """Of several containers with one name, the nearest before the item."""
        ware = self._ware(name)
        found = holders.find(name) or (holders.find(ware.name) if ware else [])
        others = [other for other in found if other != item.id]
        before = [other for other in others if int(other) < int(item.id)]
        return before[-1] if before else next(iter(others), None)


def _whole(number: str) -> int:
    return int(number.replace(",", ""))


def _without_gm_note(words: list[str]) -> tuple[list[str], str]:
    """The GM's note runs to the closing bracket, or a comma would leave half to be printed."""
    for at, word in enumerate(words):
        if start := GM_NOTE.match(word):
            return words[:at], unquoted(", ".join([word[start.end() :], *words[at + 1 :]]))
    return words, ""


def _last_bracket(text: str) -> str:
    """What is in brackets at the end, if there is a name before it."""
    *_, last = None, *_ENCLOSED.finditer(text)
    ends = last and last.start() and last.end() == len(text) and text.endswith(")")
    return last[0] if last and ends else ""


def _counts_pieces(entry: _ItemEntry, ware: Ware) -> bool:
    """Whether `20 arrows` or `6 torches` counts what is in a bundle, and not the bundles."""
    if ware.kind == "ammunition" and ware.bundle > 1:
        names_a_bundle = re.search(rf"(?<![\d.]){ware.bundle}\b", entry.name)
        return entry.quantity >= _FEWEST_LOOSE_SHOTS and not names_a_bundle
    if re.search(r"\d", entry.name) or fold(entry.name) == fold(ware.name):
        return False
    return entry.quantity > 1 and f"({entry.quantity})" in ware.name
