"""From one piece of a list of gear to entries, each with the thing that it means."""

import re
from collections.abc import Mapping

from mlt_desk.party.limits import LONGEST_NAME, check_length
from mlt_desk.party.money import worth
from mlt_desk.reading import vocabulary as words_for
from mlt_desk.reading.counts import count_in_digits, take_count, whole_number
from mlt_desk.reading.entries import BONUS, DAYS, FEET, GearEntry
from mlt_desk.reading.sums import Worth, coins_in, lot_in, take_worth
from mlt_desk.reading.things import ARMS, SUPPLIES, Match, Things, is_bundle
from mlt_desk.reading.words import head_phrase, key_of, spelt_out, words_of
from mlt_desk.rules import Ruleset, Ware

_AND = re.compile(r"(?i) (?:and|&|\+|plus) (?!\d\Z)")
_LAST_NUMBER = re.compile(r"(.*[^\s:–-])[\s:–-]+(\d{1,6})")
_POUNDS = re.compile(
    r"(?i)(\d{1,6}) ?(?:lbs\.?(?: of)?|lb\.? of|(?<=\b1 )lb\.?|(?<=\b1)lb\.?) (.+)"
)
_FILLED = re.compile(r"(?i)(.+) (?:with|of|containing|holding)")
_HOLDERS = words_for.BUNDLES | words_for.VESSELS | words_for.PORTIONS
_GROUPS = words_for.PAIRS | words_for.LOTS
_NOT_THE_THING = words_for.IMITATIONS | words_for.SPOILT
_DEEPEST = 3


class Descriptions:
    """`corrections` has a thing's id, or nothing for a custom item, by an entry's key."""

    def __init__(self, ruleset: Ruleset, corrections: Mapping[str, str]) -> None:
        self._ruleset, self._currency = ruleset, ruleset.currency
        self._corrections = corrections
        self.things = Things(ruleset.shop)

    def entries(self, piece: str, depth: int = 0) -> list[GearEntry]:
        """Mostly one, but two for `sword and shield` or `pouch with dice`."""
        entry = self.take_apart(piece)
        check_length("an item’s name", entry.name.strip('"').replace('""', '"'), LONGEST_NAME)
        entry.read_particulars(self._ruleset)
        if entry.counts_as is not None:
            entry.thing = self.things.named(entry.counts_as)
            return [entry]
        if entry.name.startswith('"'):
            return [entry]
        if entry.thing is None and depth < _DEEPEST and (several := self._several(entry, depth)):
            return several
        self._identify(entry)
        if entry.thing and entry.thing.kind == "armour" and any(map(FEET.fullmatch, entry.words)):
            entry.thing, entry.guess = None, entry.thing  # `Chain (10')`
        if coins := self._coins_inside(entry):
            return [entry, coins, *self._contents(entry, depth)]
        if ware := entry.thing:
            entry.words = [word for word in entry.words if not self._measures(entry, ware, word)]
        return [entry, *self._contents(entry, depth)] if depth < _DEEPEST else [entry]

    def _coins_inside(self, entry: GearEntry) -> GearEntry | None:
        """A bare sum beside a bag is what it holds, unless it is the bag's price."""
        ware, stated = entry.thing, entry.worth
        filled = _FILLED.fullmatch(entry.name)
        holds = ware and ware.kind == "container" and stated and stated.amount != ware.price
        in_a_bag = filled and key_of(filled[1].split()[-1]) in words_for.BUNDLES
        if not stated or not stated.bare or not (holds or in_a_bag):
            return None
        entry.name, entry.worth = filled[1] if filled else entry.name, None
        return GearEntry(stated.bare, stated.bare)

    def take_apart(self, text: str) -> GearEntry:
        """Without its count and its brackets, unless they are part of a name in the shop."""
        entry = GearEntry(text, text)
        while True:
            counted = count_in_digits(entry.name) if entry.count is None else None
            whole = len(entry.name) <= LONGEST_NAME and self.things.named(entry.name)
            if whole and (whole.name == entry.name or not counted or counted.number is None):
                entry.thing = whole
                return entry
            if entry.take_bracket():
                continue
            if not counted or counted.number is None or self._starts_with_a_sum(entry.name):
                return entry
            declared = any(word.startswith(("custom", "counts as")) for word in entry.words)
            one = declared or '"' in entry.name or self.things.named(counted.name[:LONGEST_NAME])
            if _AND.search(entry.name) and not one:
                return entry  # The count may be of only one of them.
            entry.name, entry.count = counted.name, counted.number

    def _starts_with_a_sum(self, text: str) -> bool:
        first = take_worth(self._currency, text[:LONGEST_NAME])
        starts = first and not text.startswith(first.rest)
        return bool(starts or lot_in(self._currency, text) or coins_in(self._currency, text))

    def _several(self, entry: GearEntry, depth: int) -> list[GearEntry]:
        """`hammer and 12 spikes`, but not `tunic and pants` or `black and gold cloak`."""
        name = entry.name
        first = _AND.search(name)
        phrase = head_phrase(words_of(name))
        if not first or not phrase:
            return []
        # In `shield with a sun and moon`, and mostly after `of`, it goes on describing.
        link = words_of(name)[len(phrase)].stem if first.start() > phrase[-1].end else ""
        if link not in ("", "of"):
            return []
        left, right = (
            name[: first.start()],
            entry.written[entry.written.index(name) + first.end() :],
        )
        whole = self.things.match(take_count(name).name)
        if whole and not any(word.stem == "and" for word in whole.before) and "and" in key_of(name):
            return []
        if all(word.describes for word in words_of(left)) and not self.things.match(left):
            return []
        parts = [*self.entries(left, depth + 1), *self.entries(right, depth + 1)]
        if parts[0].thing and not parts[-1].thing:  # `sling and 30 stones`
            shots = self.things.named(f"{parts[0].thing.name} {parts[-1].name}")
            parts[-1].thing = shots if shots and shots.kind == "ammunition" else None
        known = [p for p in parts if p.thing or coins_in(self._currency, p.written)]
        plain = [part for part in known if key_of(part.name) not in words_for.AMBIGUOUS]
        several = len(known) == len(parts) or (plain and not link)
        return _without_own_shots(parts) if several else []

    def _identify(self, entry: GearEntry) -> None:
        if entry.thing is None:
            self._take_amounts(entry)
        entry.key = key_of(entry.name)
        for word in entry.words:
            if entry.thing and key_of(word[:LONGEST_NAME]) in _NOT_THE_THING:
                entry.thing, entry.guess = None, entry.thing
                entry.key += key_of(word)
            elif word[:1].isalpha() and (thing := self._qualified(entry, word)):
                entry.name, entry.thing, entry.guess = thing.name, thing, None
                entry.key, entry.words = key_of(thing.name), [w for w in entry.words if w != word]
        if (chosen := self._corrections.get(entry.key)) is not None and (
            not chosen or chosen in self.things.by_id
        ):
            entry.thing, entry.guess, entry.corrected = self.things.by_id.get(chosen), None, True
        elif not entry.thing and not entry.guess and not entry.worth:
            entry.guess = self.things.guess(entry.name)

    def _qualified(self, entry: GearEntry, word: str) -> Ware | None:
        """`Shield (large)`, `Armour (chain)`, `Potion (healing)`."""
        if len(word) > LONGEST_NAME:
            return None
        tries = (f"{word} {entry.name}", f"{entry.name} of {word}")
        match = self.things.match(tries[0])
        whole = match.thing if match and match.sure and not match.before else None
        thing = next(filter(None, map(self.things.named, tries)), None) or whole
        return thing if thing != entry.thing else None

    def _take_amounts(self, entry: GearEntry) -> None:
        """Take counts, measures, a worth and a bonus from the name, and find what is left."""
        entry.name = " ".join(entry.name.split()).removesuffix(".") or entry.name
        if (lot := lot_in(self._currency, entry.name)) and lot[1]:
            entry.name, entry.worth = lot[1], Worth(lot[1], worth(lot[0]), of_all=True)
            return
        if not self._starts_with_a_sum(entry.name) and spelt_out(entry.name)[:4] != "two-":
            counted = take_count(entry.name)
            entry.name = counted.name
            entry.times(counted.number)
        if (stated := take_worth(self._currency, entry.name)) and stated.rest:
            entry.name, entry.worth = stated.rest, stated
        if self._find(entry, entry.name) or BONUS.search(entry.name):
            return
        if (last := _LAST_NUMBER.fullmatch(entry.name)) and self._find(entry, last[1]):
            entry.times(int(last[2]))

    def _find(self, entry: GearEntry, text: str, depth: int = 0) -> bool:
        """Whether the text surely means something. Only then is the entry changed."""
        if thing := self.things.named(text):
            entry.name, entry.thing, entry.guess = text, thing, None
            return True
        if depth >= _DEEPEST:
            return False
        if bonus := BONUS.search(text):
            rest, sign = _without(text, bonus), bonus[0].replace(" ", "").replace("–", "-")
            if last := self.things.named(f"{rest} {sign}"):
                entry.name, entry.thing, entry.guess = last.name, last, None
            elif (whole := self.things.match(text)) and key_of(sign) in key_of(whole.thing.name):
                self._accept(entry, text, whole)
            elif self._find(entry, rest, depth + 1):
                entry.words.insert(0, sign)
            return entry.thing is not None
        return (
            self._by_measure(entry, text, depth)
            or self._in_a_holder(entry, text, depth)
            or self._accept(entry, text, self.things.match(text))
        )

    def _accept(self, entry: GearEntry, text: str, match: Match | None) -> bool:
        if match and match.sure:
            entry.name, entry.thing, entry.guess = text, match.thing, None
        elif match:
            entry.guess = entry.guess or match.thing
        return bool(match and match.sure)

    def _ware_in(self, text: str, depth: int) -> tuple[GearEntry, Ware | None]:
        """A trial, which leaves the real entry alone."""
        trial = GearEntry(text, text)
        self._find(trial, text, depth + 1)
        return trial, trial.thing

    def _by_measure(self, entry: GearEntry, text: str, depth: int) -> bool:
        """`2 weeks' rations`, `100' of rope`, `2 lbs comfrey`."""
        if days := DAYS.search(text):
            trial, ware = self._ware_in(_without(text, days), depth)
            if ware and ware.kind in SUPPLIES:
                return _adopt(entry, trial) and entry.take_days(days[0])
        if feet := FEET.search(text):
            if self.things.named(as_sold := FEET.sub(r"\g<number>'", text)):
                return self._find(entry, as_sold)
            trial, ware = self._ware_in(_without(text, feet), depth)
            if ware and ware.kind != "armour":
                trial.name, entry.feet = text, int(feet["number"])
                return _adopt(entry, trial)
        if pounds := _POUNDS.fullmatch(text):
            trial, ware = self._ware_in(pounds[2], depth)
            if ware and ware.kind == "gear" and ware.bundle == 1:
                entry.times(int(pounds[1]))
                return _adopt(entry, trial)
        return False

    def _in_a_holder(self, entry: GearEntry, text: str, depth: int) -> bool:
        """`pair of swords`, `flask of lamp oil`, `quiver with 20 bolts`."""
        words = words_of(text)
        phrase = head_phrase(words)
        link = words[len(phrase)] if len(phrase) + 1 < len(words) else None
        holder = phrase[-1].stem if phrase else ""
        if not link or holder not in _HOLDERS | _GROUPS or "empty" in key_of(text[: link.start]):
            return False
        counted = take_count(text[link.end :])
        trial, ware = self._ware_in(counted.name, depth)
        if not ware or link.stem not in ("of", "with", "containing", "holding"):
            entry.guess = entry.guess or trial.guess
            return False
        if holder in _HOLDERS:
            loose = counted.number is None and holder != "bundle"
            if ware.kind == "livestock" or (ware.kind in ARMS and not is_bundle(ware) and loose):
                return False
            if link.stem != "of" and ware.kind != "ammunition" and self.things.named(holder):
                return False  # A container of the shop's, with its contents.
        sold_in_pairs = ware.bundle == 1 and ware.name.endswith(("s", "dice"))
        if counted.number is not None and is_bundle(ware):
            entry.pieces = counted.number
        elif counted.number is not None or (holder in words_for.PAIRS and not sold_in_pairs):
            entry.times(2 if counted.number is None else counted.number)
        else:
            entry.bundles = holder in words_for.BUNDLES | words_for.LOTS
        if holder in words_for.VESSELS and counted.number is None:
            trial.name = text
        return _adopt(entry, trial)

    def _measures(self, entry: GearEntry, ware: Ware, word: str) -> bool:
        """Take a word in brackets that says how much: `14 days`, `12 arrows`, `100'`."""
        if ware.kind in SUPPLIES and entry.take_days(word):
            return True
        if (feet := FEET.fullmatch(word)) and key_of(ware.name) in words_for.BY_LENGTH:
            entry.name, entry.feet = f"{entry.name} ({word})", whole_number(feet["number"])
            return True
        counted = take_count(word[:LONGEST_NAME])
        inner = self.things.named(counted.name) if counted.number is not None else None
        holds_them = key_of(entry.name) in words_for.BUNDLES and ware.kind == "ammunition"
        if inner and is_bundle(inner) and (inner == ware or holds_them):
            entry.thing, entry.pieces = inner, counted.number
            entry.name = entry.name if inner == ware else inner.name
            return True
        return False

    def _contents(self, entry: GearEntry, depth: int) -> list[GearEntry]:
        """Of `Backpack (Rope, 2 Torches)` or `pouch with dice`; or a bow's arrows."""
        ware = entry.thing
        if not ware or ware.kind not in ("container", "weapon", "livestock"):
            return []

        def within(text: str) -> list[GearEntry]:
            found = self.entries(text, depth + 1) if len(text) <= LONGEST_NAME else []
            things = [each.thing for each in found]
            if ware.kind == "weapon":
                shots = all(t and t.kind == "ammunition" for t in things)
                return found if shots else []
            if ware.kind == "livestock" and not all(things):
                return []
            return found if any(things) or coins_in(self._currency, text) else []

        inner = [(word, within(word)) for word in entry.words]
        contents = [each for _, found in inner for each in found]
        entry.words = [word for word, found in inner if not found]
        held = re.search(r"(?i) (?:with|w/|containing|holding) ", entry.name)
        if (
            held
            and not self.things.named(entry.name)
            and (more := within(entry.name[held.end() :]))
        ):
            entry.name, contents = entry.name[: held.start()], more + contents
        for each in contents:
            each.inside = each.inside or ("" if ware.kind == "weapon" else entry.name)
        return _without_own_shots([entry, *contents])[1:]


def _without(text: str, found: re.Match[str]) -> str:
    return " ".join(f"{text[: found.start()]} {text[found.end() :]}".split()).strip(" ,:-")


def _adopt(entry: GearEntry, trial: GearEntry) -> bool:
    entry.name, entry.thing, entry.guess = trial.name, trial.thing, None
    entry.words[:0] = trial.words
    entry.pieces, entry.feet = trial.pieces or entry.pieces, trial.feet or entry.feet
    entry.times(trial.count)
    return True


def _without_own_shots(entries: list[GearEntry]) -> list[GearEntry]:
    """In `sling and 30 bullets`, the bullets are those that a sling is sold with."""
    if len(entries) == 2 and (weapon := entries[0].thing) and weapon.bundle > 1:
        shots = entries[1]
        same = shots.thing and shots.thing.use_words == weapon.use_words
        if weapon.kind == "weapon" and same and shots.count == weapon.bundle:
            return entries[:1]
    return entries
