"""Spending a character's money as a good player would."""

from collections.abc import Iterable, Sequence

from mlt_desk.rules import Draft, Item, Number, Place, summed
from mlt_desk.rulesets.acks.character.model import Character
from mlt_desk.rulesets.acks.gear.loadout import coin_weight
from mlt_desk.rulesets.acks.gear.tables import ARMOUR, ARMS, NEEDS, WEAPONS, Need, Weapon
from mlt_desk.rulesets.acks.making.armouring import ArmourChooser, ForSale, for_sale
from mlt_desk.rulesets.acks.making.pasts import past_of
from mlt_desk.rulesets.acks.setting import ANY_ARMOUR

_POCKET_PERCENT = (4, 10)
_POCKET_GOLD_A_LEVEL = 6
_CIVILIAN_ARMOUR = 0
_DEAREST_CIVILIAN_WEAPON = 300
_HELMETED = 3
"""The armour class from which a suit is worn with a helmet."""
_FINERY = 12
"""One with this many times the price of fine clothes left over wears them."""
_SKIRMISHERS = 0.25
_SPARE_JAVELINS = 2
_LEAST_ARMOUR_OF_A_THROWER = 3
"""A class that may not wear this much keeps out of the fighting."""


class Outfitter:
    """Fills a basket, most needed first, and pays for it at the end."""

    def __init__(self, draft: Draft, character: Character) -> None:
        self.draft, self.character = draft, character
        self.member = member = character.member
        self.gear = gear = character.character_rules.gear
        self.shop = gear.shop
        self.random = draft.dice.random
        self.loadout = self.character.loadout
        self.load = summed(self.loadout.load)
        self.owned = set(map(gear.plain_id, member.items))
        self.basket: list[Item] = []
        self.clothes: list[Item] = []
        self.weapons = gear.rules[WEAPONS]
        self.past = past_of(draft, member.id)
        self.civilian = not character.level and not self.past.soldierly
        self.purse = member.purse
        self.pocketed = self.spent = 0
        self.style = self._style()
        self.funds = member.money

    def outfit(self, magic: str, wage: int, *, pocket_money: bool = False) -> None:
        """For a caster of this kind of magic, in a game where a follower starts at this wage."""
        self._take_each(self._needs(magic))
        # A PC is nobody without a follower, so all but the poorest set the first wage aside.
        if self.member.role == "pc" and self.funds >= self.gear.wages_before_hiring * wage:
            self.funds -= wage
        if pocket_money and not self.member.purse:
            self._fill_purse()
        self._main_weapon()
        self._dress()
        self._take_each(self._needs("everyone"))
        callings = (row.id for row in self.gear.rules[NEEDS].rows if self._applies(row))
        self._take_each(self._needs(*callings), share=3 / 5)
        if self.civilian:
            self._take_each(self._tools_of_trade(), share=3 / 4)
        else:
            self._second_weapon()
        self._protection()
        for ware_id in self._tools_of_trade():
            if ware_id not in self.owned:
                self._take(ware_id, 1 / 3, unless_slowed=True)
        self._spares()
        self._improve_main_weapon()
        for ware_id in self._needs("comforts"):
            wanted = ware_id not in self.owned or self.shop.wares[ware_id].kind == "food"
            if wanted and not self._take(ware_id, 1 / 6, unless_slowed=True):
                break
        self._dress_well()
        self._pay()

    # What suits the character

    def _style(self) -> str:
        character, arms = self.character, self.gear.rules[ARMS]
        for name in character.specialities("fighting_style"):
            if style := arms.find(name):
                return style.id
        focus = character.specialities("weapon_focus")
        shoots = (
            character.rank("precise_shooting")
            or character.rank("sniping")
            or "slings" in focus
            or character.modifiers["dex"] > max(0, character.modifiers["str"] + 1)
        )
        untrained = not character.level and self.random.random() < _SKIRMISHERS
        if not character.level and (own := self._own_weapons()):
            shoots, untrained = False, not own[0].melee
        nimble = (shoots or untrained) and not character.rank("weapon_finesse")
        if (nimble or "bows" in focus) and self._choices("missile", "missile"):
            return "missile"
        return "weapon_and_shield" if character.may_use_shield else "single_weapon"

    def _own_weapons(self) -> list[Weapon]:
        """Those that the past has made familiar."""
        return [self.weapons[ware_id] for ware_id in self.past.gear if ware_id in self.weapons]

    def _tools_of_trade(self) -> list[str]:
        wares = self.shop.wares
        return [each for each in self.past.gear if each in wares and each not in self.weapons]

    def _applies(self, need: Need) -> bool:
        character = self.character
        if kinds := character.specialities(need.id):
            return not need.only_for or not set(kinds).isdisjoint(need.only_for)
        return bool(character.rank(need.id) or character.effects.trained.get(need.id))

    def _needs(self, *rows: str) -> list[str]:
        needs = self.gear.rules[NEEDS]
        wanted = (ware_id for row in rows if row in needs for ware_id in needs[row].items)
        return [ware_id for ware_id in wanted if ware_id in self.shop.wares]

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
        if use == "melee" and character.level and character.goes_light:
            rows.sort(key=lambda row: row.weight >= 1 and style != "pole_weapon")
        # Tastes differ, and the untrained take whatever comes to hand.
        choice = (2 if use == "melee" else 1) if character.level else len(rows)
        if len(rows) > 1 and self.random.random() < 0.5:
            rows.insert(0, rows.pop(self.random.randrange(min(choice, len(rows)))))
        if not character.level:
            if self.civilian:
                rows.sort(key=lambda row: row.price_cp > _DEAREST_CIVILIAN_WEAPON)
            rows = [row for row in self._own_weapons() if row.melee == (use == "melee")] + rows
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

    def _arm(self, use: str, share: float, place: Place, *, unless_slowed: bool = False) -> None:
        if self._has(use):
            return
        for row in self._choices(self.style, use):
            if self._take(row.id, share, place, unless_slowed=unless_slowed):
                self._ammunition()
                return

    def _main_weapon(self) -> None:
        place: Place = "carried" if any(arm.in_hand for arm in self.loadout.weapons) else "hand"
        use = "missile" if self.style == "missile" else "melee"
        self._arm(use, 2 / 5 if use == "missile" else 1 / 4, place)
        self._arm(use, 1, place)
        self._ammunition()

    def _second_weapon(self) -> None:
        if self.style == "missile":
            self._arm("melee", 1 / 5, "carried")
        elif self.style == "two_weapons" and not self.loadout.weapons:
            for row in self._choices(self.style, "melee")[1:]:
                if self._take(row.id, 1 / 5, "hand"):
                    break
        if self.style != "missile":
            # Everyone wants something to throw, but not at the price of a bow's weight.
            light = (row for row in self._choices(self.style, "missile") if row.weight < 1)
            if (
                not self._has("missile")
                and self.character.best_armour >= _LEAST_ARMOUR_OF_A_THROWER
            ):
                self._take_first(light, 1 / 10)

    def _take_first(self, rows: Iterable[Weapon], share: float) -> None:
        if any(self._take(row.id, share) for row in rows):
            self._ammunition()

    def _ammunition(self) -> None:
        for ware_id in sorted(self.owned):
            row = self.weapons.get(ware_id)
            if row and row.uses == 1 and row.ammunition in self.shop.wares:
                self._take_each([row.ammunition])

    def _spares(self) -> None:
        if not self.civilian:
            self._arm("missile", 1 / 6, "carried", unless_slowed=True)
        for item in list(self.basket):
            row = self.weapons.get(item.ware)
            spare = row and row.thrown and row.uses == 1 and not self.civilian
            if row and spare and row.id in self._missiles():
                for _ in range(_SPARE_JAVELINS):
                    self._take(row.id, 1 / 8, unless_slowed=self.style != "missile")
        dagger = self.weapons.get("dagger")
        if dagger and dagger.id not in self.owned and self.character.may_wield(dagger):
            self._take(dagger.id, 1 / 8, unless_slowed=True)

    def _improve_main_weapon(self) -> None:
        for place, item in enumerate(self.basket):
            if item.place == "hand":
                grades = for_sale(self.gear, item.ware, "hand")
                for better in reversed(grades):
                    extra = better.price - grades[0].price
                    if extra <= self.funds // 8 + self.member.money // 20 and extra <= self.funds:
                        self.basket[place] = better.item or item
                        self.funds, self.spent = self.funds - extra, self.spent + extra
                        return

    def _protection(self) -> None:
        shield = self._bears_shield(self.style) and not self.civilian
        best_ac = _CIVILIAN_ARMOUR if self.civilian else ANY_ARMOUR
        chooser = ArmourChooser(self.character, self.style, shield, best_ac)
        suits, bought = self.gear.rules[ARMOUR], chooser.best(self.funds, self.load, self.random)
        for piece in bought:
            self._add(piece)
        worn = (suits.get(piece.item.ware) for piece in bought if piece.item)
        if any(suit and suit.ac >= _HELMETED for suit in worn):
            self._take_each(self._needs("armoured"))

    # The basket

    def _dress(self) -> None:
        """Everyone starts out clothed, for nothing."""
        if not any(self.shop.ware_of(item).kind == "clothing" for item in self.member.items):
            # One who has risen in the world no longer dresses for an old trade.
            own = self.past.clothes if not self.character.level or self.past.classes else ()
            wanted = [each for each in own if each in self.shop.wares] or self._needs("clothes")
            self.clothes = self._worn(wanted)
            if own:  # Those clothes are the whole of the dress.
                wares = self.shop.wares
                self.owned.update(e for e in self._needs("comforts") if wares[e].kind == "clothing")

    def _dress_well(self) -> None:
        plain = self._needs("clothes")
        if self.character.level and [item.ware for item in self.clothes] == plain:
            finery = self._worn(self._needs("finery"))
            if finery and (price := self.shop.price_of(finery)) * _FINERY <= self.funds:
                self.clothes, self.funds, self.spent = [], self.funds - price, self.spent + price
                self.basket[:0] = finery

    def _worn(self, ware_ids: Iterable[str]) -> list[Item]:
        return [item for key in ware_ids if (item := for_sale(self.gear, key, "worn")[0].item)]

    def _fill_purse(self) -> None:
        """Set aside a little to carry. It weighs, so it comes before the rest of the load."""
        currency = self.draft.ruleset.currency
        most = self.gear.coins(_POCKET_GOLD_A_LEVEL * (self.character.level + 1))
        amount = self.funds * self.random.randint(*_POCKET_PERCENT) // 100
        amount = min(amount, self.random.randint(most // 2, most))
        small_change = [coin.worth for coin in currency.coins if coin.written][:2][-1]
        self.pocketed = amount - amount % small_change
        self.purse = currency.as_written(self.pocketed)
        self.funds -= self.pocketed
        self.load += sum(self.purse.values()) * coin_weight(self.gear.rules)

    def _take_each(self, ware_ids: Iterable[str], share: float = 1) -> None:
        for ware_id in ware_ids:
            if ware_id not in self.owned and ware_id in self.shop.wares:
                self._take(ware_id, share)

    def _take(
        self,
        ware_id: str,
        share: float,
        place: Place = "carried",
        *,
        unless_slowed: bool = False,
    ) -> bool:
        """Add a thing to the basket, if it costs no more than a share of what is left."""
        wares, weapon = self.shop.wares, self.weapons.get(ware_id)
        wanted = [wares[ware_id]]
        if weapon and weapon.uses == 1 and weapon.ammunition in wares:
            wanted.append(wares[weapon.ammunition])
        if sum(ware.price or 0 for ware in wanted) > self.funds * share:
            return False
        if wanted[0].kind == "clothing":
            place = "worn"
        elif unless_slowed and self._is_slowed_by(sum(ware.weight for ware in wanted)):
            return False
        self._add(for_sale(self.gear, ware_id, place)[0])
        return True

    def _is_slowed_by(self, weight: Number) -> bool:
        steps_slower = self.character.steps_slower
        return steps_slower(self.load + weight) > steps_slower(self.load)

    def _add(self, ware: ForSale) -> None:
        if ware.item:
            self.basket.append(ware.item)
            self.owned.add(ware.item.ware)
            self.funds -= ware.price
            self.spent += ware.price
            self.load += ware.weight

    def _pay(self) -> None:
        draft, member_id = self.draft, self.member.id
        items = (*self.member.items, *self.gear.packed(draft, [*self.clothes, *self.basket]))
        if self.pocketed:  # Then all the money was in safe keeping.
            safe = self.member.safe - self.spent - self.pocketed
            draft.change(member_id, items=items, safe=safe, purse=self.purse)
        else:
            draft.holdings.pay(member_id, self.spent)
            draft.change(member_id, items=items)
