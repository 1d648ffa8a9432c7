"""Spending a character's money as a good player would."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import product
from typing import TYPE_CHECKING

from mlt_desk.rules import Draft, Item, Place
from mlt_desk.rulesets.acks.gear.tables import (
    ARMOUR,
    ARMS,
    NEEDS,
    SHIELDS,
    WEAPONS,
    Need,
    Shield,
    Weapon,
)

if TYPE_CHECKING:
    from mlt_desk.rulesets.acks.gear.shop import Gear

_SKIRMISHERS = 0.25
_SPARE_JAVELINS = 2
# What one step of speed is worth, in points of AC, to one who holds the line and to the rest.
_SLOWING_IN_LINE = (0, 1.2, 3.2, 20, 99)
# A PC in heavy armour will buy a horse; a henchman in it would hold up the column.
_SLOWING_ON_FOOT = (0, 1.2, 6, 20, 99)
_SLOWING_ELSEWHERE = (0, 3.2, 7, 20, 99)
_WHOLE_PURSE_IN_AC = 4


class Outfitter:
    """Fills a basket, most needed first, and pays for it at the end."""

    def __init__(self, gear: "Gear", draft: Draft, member_id: str) -> None:
        self.gear, self.draft, self.ruleset = gear, draft, gear.ruleset
        self.member = member = draft.member(member_id)
        self.character = self.ruleset.character(member)
        self.random = draft.dice.random
        self.loadout = gear.loadout(member)
        self.load = Fraction(sum(part.amount for part in self.loadout.load))
        self.owned = {item.ware for item in member.items}
        self.basket: list[Item] = []
        self.clothes: list[Item] = []
        self.weapons = gear.rules[WEAPONS]
        self.style = self._style()
        self.funds = member.money

    def outfit(self) -> None:
        self._take_each(self._needs(self.ruleset.spells.magic_of(self.character)))
        # A PC is nobody without a follower, so all but the poorest set the first wage aside.
        wage = self.ruleset.followers.wage_at(0)
        if self.member.role == "pc" and self.funds >= self.gear.wages_before_hiring * wage:
            self.funds -= wage
        self._main_weapon()
        self._dress()
        self._take_each(self._needs("everyone"))
        callings = (row.id for row in self.gear.rules[NEEDS].rows if self._applies(row))
        self._take_each(self._needs(*callings), share=Fraction(3, 5))
        self._second_weapon()
        self._protection()
        self._spares()
        self._improve_main_weapon()
        for ware_id in self._needs("comforts"):
            wanted = ware_id not in self.owned or self.ruleset.wares[ware_id].kind == "food"
            if wanted and not self._take(ware_id, Fraction(1, 6), unless_slowed=True):
                break
        self._pay()

    # What suits the character

    def _style(self) -> str:
        character, arms = self.character, self.gear.rules[ARMS]
        for name in character.specialities("fighting_style"):
            if style := arms.find(name):
                return style.id
        shoots = (
            character.rank("precise_shooting")
            or character.rank("sniping")
            or {"bows", "slings"} & set(character.specialities("weapon_focus"))
            or character.modifiers["dex"] > max(0, character.modifiers["str"] + 1)
        )
        untrained = not character.level and self.random.random() < _SKIRMISHERS
        nimble = (shoots or untrained) and not character.rank("weapon_finesse")
        if nimble and self._choices("missile", "missile"):
            return "missile"
        return "weapon_and_shield" if character.may_use_shield else "single_weapon"

    def _applies(self, need: Need) -> bool:
        character = self.character
        if kinds := character.specialities(need.id):
            return not need.only_for or not set(kinds).isdisjoint(need.only_for)
        return bool(character.rank(need.id) or character.training_in(need.id))

    def _needs(self, *rows: str) -> list[str]:
        needs = self.gear.rules[NEEDS]
        wanted = (ware_id for row in rows if row in needs for ware_id in needs[row].items)
        return [ware_id for ware_id in wanted if ware_id in self.ruleset.wares]

    def _choices(self, style: str, use: str) -> list[Weapon]:
        """The weapons that the character may use, a favoured family first."""
        character, arms = self.character, self.gear.rules[ARMS][style]
        rows = [
            row
            for ware_id in (arms.melee if use == "melee" else arms.missile)
            if (row := self.weapons.get(ware_id))
            and character.may_wield(row)
            and character.scores["str"] >= row.least_strength
            and not (row.two_handed and row.melee and self._bears_shield(style))
        ]
        if use == "melee" and character.level and character.stealth_armour <= 4:
            rows.sort(key=lambda row: row.weight >= 1 and style != "pole_weapon")
        # Tastes differ, and the untrained take whatever comes to hand.
        choice = (2 if use == "melee" else 1) if character.level else len(rows)
        if len(rows) > 1 and self.random.random() < 0.5:
            rows.insert(0, rows.pop(self.random.randrange(min(choice, len(rows)))))
        focus = character.specialities("weapon_focus")
        throws = "slings" in focus and use == "missile"
        return sorted(
            rows, key=lambda row: row.group == "bows" if throws else row.group not in focus
        )

    def _bears_shield(self, style: str) -> bool:
        beside_bow = style == "missile" and self.gear.shield_beside_bow
        return self.character.may_use_shield and (self.gear.rules[ARMS][style].shield or beside_bow)

    # Arms

    def _has(self, use: str) -> bool:
        rows = [self.weapons[ware_id] for ware_id in self.owned if ware_id in self.weapons]
        if use == "melee":
            return any(row.melee for row in rows)
        return any(not row.melee or row.id in self._missiles() for row in rows)

    def _missiles(self) -> Sequence[str]:
        return self.gear.rules[ARMS][self.style].missile

    def _arm(self, use: str, share: Fraction, place: Place, *, unless_slowed: bool = False) -> None:
        if self._has(use):
            return
        for row in self._choices(self.style, use):
            if self._take(row.id, share, place, unless_slowed=unless_slowed):
                self._ammunition()
                return

    def _main_weapon(self) -> None:
        place: Place = "carried" if any(arm.in_hand for arm in self.loadout.weapons) else "hand"
        use = "missile" if self.style == "missile" else "melee"
        self._arm(use, Fraction(2, 5) if use == "missile" else Fraction(1, 4), place)
        self._arm(use, Fraction(1), place)
        self._ammunition()

    def _second_weapon(self) -> None:
        if self.style == "missile":
            self._arm("melee", Fraction(1, 5), "carried")
        elif self.style == "two_weapons" and not self.loadout.weapons:
            for row in self._choices(self.style, "melee")[1:]:
                if self._take(row.id, Fraction(1, 5), "hand"):
                    break
        if self.style != "missile":
            # Everyone wants something to throw, but not at the price of a bow's weight.
            light = (row for row in self._choices(self.style, "missile") if row.weight < 1)
            if not self._has("missile") and not self.character.best_armour < 3:
                self._take_first(light, Fraction(1, 10))

    def _take_first(self, rows: Iterable[Weapon], share: Fraction) -> None:
        if any(self._take(row.id, share) for row in rows):
            self._ammunition()

    def _ammunition(self) -> None:
        for ware_id in sorted(self.owned):
            row = self.weapons.get(ware_id)
            if row and row.uses == 1 and row.ammunition in self.ruleset.wares:
                self._take_each([row.ammunition])

    def _spares(self) -> None:
        self._arm("missile", Fraction(1, 6), "carried", unless_slowed=True)
        for item in list(self.basket):
            row = self.weapons.get(item.ware)
            if row and row.thrown and row.uses == 1 and row.id in self._missiles():
                for _ in range(_SPARE_JAVELINS):
                    self._take(row.id, Fraction(1, 8), unless_slowed=self.style != "missile")
        dagger = self.weapons.get("dagger")
        if dagger and dagger.id not in self.owned and self.character.may_wield(dagger):
            self._take(dagger.id, Fraction(1, 8), unless_slowed=True)

    def _improve_main_weapon(self) -> None:
        for place, item in enumerate(self.basket):
            if item.place == "hand":
                for better in reversed(self.gear.grades(item)):
                    extra = self.ruleset.price_of([better]) - self.ruleset.price_of([item])
                    if extra <= self.funds // 8 + self.member.money // 20 and extra <= self.funds:
                        self.basket[place] = better
                        self.funds -= extra
                        return

    # Armour

    def _protection(self) -> None:
        """The armour and shield that give most for their price and their weight."""
        in_line = self.style != "missile" and self.character.stealth_armour > 4
        slowing = _SLOWING_IN_LINE if in_line else _SLOWING_ELSEWHERE
        if in_line and self.member.role != "pc":
            slowing = _SLOWING_ON_FOOT
        suits = [None] if self.loadout.armour else [None, *self._suits()]
        shields = [None] if self.loadout.shield else [None, *self._shields()]

        def worth(pieces: list[tuple[Item, float, int, Fraction]]) -> float:
            price = sum(piece[2] for piece in pieces)
            if price > self.funds:
                return -1000
            step = self._step(self.load + sum(piece[3] for piece in pieces))
            cost = _WHOLE_PURSE_IN_AC * price / max(self.funds, self.gear.coins(150))
            taste = self.random.random() / 2
            return sum(piece[1] for piece in pieces) - slowing[min(step, 4)] - cost + taste

        pairs = ([piece for piece in pair if piece] for pair in product(suits, shields))
        for item, *_ in max(pairs, key=worth):
            self._add(item)

    def _offer(self, item: Item, ac: float) -> tuple[Item, float, int, Fraction]:
        ware = self.ruleset.ware_of(item)
        ac += float(sum(part.amount for part in self.gear.finish(item, ware).ac))
        return item, ac, ware.price or 0, ware.weight

    def _suits(self) -> Iterator[tuple[Item, float, int, Fraction]]:
        quiet = self.character.rank("skulking")
        for row in self.gear.rules[ARMOUR].rows:
            if row.ac <= self.character.stealth_armour and not (quiet and row.metal):
                for item in self.gear.grades(self.ruleset.new_item(row.id).evolve(place="worn")):
                    yield self._offer(item, row.ac)

    def _shields(self) -> Iterator[tuple[Item, float, int, Fraction]]:
        trained = self.style != "missile" and self.character.rank("fighting_style")
        for row in self.gear.rules[SHIELDS].rows:
            if self._bears_shield(self.style) and not self._too_clumsy(row):
                ac = (3 * row.ac + row.ac_missile) / 4 + (1.3 if trained else 0.3)
                yield self._offer(self.ruleset.new_item(row.id).evolve(place="worn"), ac)

    def _too_clumsy(self, shield: Shield) -> bool:
        character = self.character
        if self.style == "missile" or character.rank("skulking") or character.rank("climbing"):
            return shield.athletics < 0
        return shield.athletics < -1 and character.stealth_armour <= 4

    # The basket

    def _step(self, load: Fraction) -> int:
        return sum(load > limit for limit in self.character.load_limits)

    def _dress(self) -> None:
        """Everyone starts out clothed, for nothing."""
        if not any(self.ruleset.ware_of(item).kind == "clothing" for item in self.member.items):
            self.clothes = [
                item.evolve(place="worn") for item in self.gear.items(self._needs("clothes"))
            ]

    def _take_each(self, ware_ids: Iterable[str], share: Fraction = Fraction(1)) -> None:
        for ware_id in ware_ids:
            if ware_id not in self.owned and ware_id in self.ruleset.wares:
                self._take(ware_id, share)

    def _take(
        self,
        ware_id: str,
        share: Fraction,
        place: Place = "carried",
        *,
        unless_slowed: bool = False,
    ) -> bool:
        """Add a thing to the basket, if it costs no more than a share of what is left."""
        item = self.ruleset.new_item(ware_id)
        item = item.evolve(
            place="worn" if self.ruleset.wares[ware_id].kind == "clothing" else place
        )
        ware = self.ruleset.ware_of(item)
        ammunition = self.ruleset.wares.get(getattr(self.weapons.get(ware_id), "ammunition", ""))
        shots = ammunition if ammunition and ware.bundle == 1 else None
        price = (ware.price or 0) + ((shots and shots.price) or 0)
        weight = ware.weight + (shots.weight if shots else 0)
        slowed = self._step(self.load + weight) > self._step(self.load)
        if price > self.funds * share or (unless_slowed and slowed):
            return False
        self._add(item)
        return True

    def _add(self, item: Item) -> None:
        self.basket.append(item)
        self.owned.add(item.ware)
        self.funds -= self.ruleset.price_of([item])
        self.load += self.ruleset.ware_of(item).weight

    def _pay(self) -> None:
        draft, member_id = self.draft, self.member.id
        draft.holdings.pay(member_id, self.ruleset.price_of(self.basket))
        draft.change(
            member_id,
            items=(*self.member.items, *self.gear.packed(draft, [*self.clothes, *self.basket])),
        )
