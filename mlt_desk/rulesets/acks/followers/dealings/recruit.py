"""A starting retinue, within the leader's purse and limits."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from mlt_desk.rules import Draft, Item, Number, Stats
from mlt_desk.rulesets.acks.character import numbers
from mlt_desk.rulesets.acks.character.tables import CLASSES, CharacterClass
from mlt_desk.rulesets.acks.choices import MemberChoices
from mlt_desk.rulesets.acks.followers.dealings.buying import add_animal, animal_price, tack_for
from mlt_desk.rulesets.acks.followers.dealings.hiring import (
    add_hirelings,
    best_level,
    pay_first_wage,
)
from mlt_desk.rulesets.acks.followers.service import Followers
from mlt_desk.rulesets.acks.followers.tables import ANIMALS, SPECIALISTS, TROOPS, Animal, Trade
from mlt_desk.rulesets.acks.followers.terms import hireling
from mlt_desk.rulesets.acks.gear.tables import NEEDS, WEAPONS
from mlt_desk.rulesets.acks.making.builder import Builder

_MARCHING_SPEED = 90
_NEARBY = 40
_UNIT_SIZES = (60, 40, 30, 20, 15, 10, 5)
_USEFUL_TRADES = ("healer", "physicker", "chirurgeon", "armourer", "animal_trainer", "reciter")
_PACK_ANIMALS = ("mule", "donkey")
_WARHORSES = ("medium_warhorse", "light_warhorse")
_RIDING_HORSES = ("medium_riding_horse",)


@dataclass
class AnimalPurchase:
    """An animal that is paid for first, but joins the roster after the people."""

    row: Animal
    tack: list[Item]
    ridden: bool
    room: Number
    """The stone that it can still take at full speed."""
    goods: list[Item] = field(default_factory=list)


class Recruiter:
    def __init__(self, draft: Draft, leader_id: str) -> None:
        self.draft, self.leader_id, self.random = draft, leader_id, draft.dice.random
        self.followers = followers = Followers.of(draft)
        self.rules, self.gear, self.shop = followers.rules, followers.gear, followers.gear.shop
        self.character = followers.characters.character(draft.member(leader_id))
        # Only these few numbers are wanted of the leader, and a whole sheet is slow to derive.
        self.numbers = Stats(self.character.member, self.character.stats)
        numbers.add_all(self.character, self.numbers)
        self.months_in_hand = max(0, self.followers.figure("months_in_hand"))
        self.had = draft.followers(leader_id)
        self.wages = sum(draft.sheet(each.id).number("wage") for each in self.had)
        self.purchases: list[AnimalPurchase] = []
        self.party_kind = followers.setting.party_kind
        # One who starts with experience also pays for the years that the retinue has served.
        self.advanced = bool(followers.setting.tier.experience)
        in_advance = self.followers.figure("months_in_advance") if self.advanced else 1
        self.months_in_advance = max(1, in_advance)

    @property
    def money(self) -> int:
        return self.draft.member(self.leader_id).money

    @property
    def spare(self) -> int:
        """What is left once the coming paydays are provided for."""
        return self.money - self.months_in_hand * self.wages

    @property
    def wage_room(self) -> int:
        """How much more a month the leader can take on, the first month being paid now."""
        return self.spare // (1 + self.months_in_hand)

    @property
    def hireling_room(self) -> int:
        """The same for mercenaries and specialists."""
        return self.spare // (self.months_in_advance + self.months_in_hand)

    def recruit(self) -> None:
        first_wage = self.followers.wage_at(0)
        if not any(each.role == "animal" for each in self.had):
            self._mount()
            self._pack_animal(min(self.spare // 4, self.spare - 2 * first_wage))
        # Some lead a household, and others a band of soldiers.
        captain = self.random.random() < 0.4 or bool(self.character.rank("command"))
        soldiers = captain and bool(self.party_kind.troops) and self.wage_room >= 5 * first_wage
        self._henchmen(self.wage_room * (55 if soldiers else 100) // 100)
        if not any(each.role == "hireling" for each in self.had):
            if soldiers or self.wage_room >= 30 * first_wage:
                self._unit()
            self._specialist()
        for animal in self.purchases:
            self._lead_in(animal)

    # People

    def _henchmen(self, budget: int) -> None:
        draft, wage_at = self.draft, self.followers.wage_at
        serving = sum(each.role == "henchman" for each in self.had)
        places = int(self.numbers["henchmen_max"]) - serving if self.character.level else 0
        highest = best_level(draft, draft.member(self.leader_id))
        for taken in range(places):
            # Each takes only part of what is left, so that others can follow.
            share = (
                budget
                if taken == places - 1
                else max(budget * self.random.randint(4, 8) // 10, wage_at(0))
            )
            most = min(share, budget, self.wage_room)
            levels = [
                level
                for level in range(highest + 1)
                if wage_at(level) <= most and (not level or self._classes(level))
            ]
            if not levels and not serving + taken and wage_at(0) <= self.money:
                levels = [0]
            if not levels:
                return
            level = self.random.choice(levels[-1:] if not taken else levels[-3:])
            self._hire(self._henchman(level), wage_at(level))
            budget -= wage_at(level)

    def _premium(self, row: CharacterClass, level: int) -> int:
        return self.gear.coins(row.experience_for(level)) if self.advanced else 0

    def _classes(self, level: int) -> list[CharacterClass]:
        """Those that the leader can afford at this level, and that suit the party if any do."""
        spare = self.spare - (1 + self.months_in_hand) * self.followers.wage_at(level)
        rows = [
            row
            for row in self.rules[CLASSES].rows
            if row.max_level >= level > 0 and self._premium(row, level) <= max(0, spare // 2)
        ]
        return [row for row in rows if self.party_kind.favours(row.id)] or rows

    def _henchman(self, level: int) -> str:
        draft = self.draft
        kinds = {MemberChoices.of(each).class_id for each in draft.followers(self.leader_id)}
        classes = self._classes(level)
        fresh = [row for row in classes if row.id not in kinds] or classes
        # Fighting men are the usual sort; the rest bring what the retinue lacks.
        weights = [row.hit_die**2 // (4 if row.race != "human" else 1) + 1 for row in fresh]
        class_id = None
        if fresh:
            row = self.random.choices(fresh, weights)[0]
            draft.holdings.pay(self.leader_id, self._premium(row, level))
            class_id = row.id
        return Builder.of(draft).make(
            draft, role="henchman", leader=self.leader_id, level=level, class_id=class_id
        )

    def _hire(self, member_id: str, wage: int) -> None:
        pay_first_wage(self.draft, self.leader_id, member_id, wage)
        self.wages += wage

    def _hire_hands(self, row: Trade, number: int) -> None:
        wage = self.followers.wage_of(row) * number
        self._hire(add_hirelings(self.draft, self.leader_id, row, number).id, wage)
        self.draft.holdings.pay(self.leader_id, wage * (self.months_in_advance - 1))

    def _unit(self) -> None:
        wage_of, room = self.followers.wage_of, self.hireling_room
        offers: list[tuple[Trade, int]] = []
        for row in self.rules[TROOPS].rows:
            sizes = [size for size in _UNIT_SIZES if size * wage_of(row) <= room]
            if sizes and row.common and row.morale > -2 and self.party_kind.hires(row.id):
                offers.append((row, self.random.choice(sizes[:2])))
        if offers:
            self._hire_hands(*self.random.choice(offers))

    def _specialist(self) -> None:
        trades, draft = self.rules[SPECIALISTS], self.draft
        nearby = {hireling(each).kind for each in draft.everyone[-_NEARBY:]}
        rows = [
            trades[trade]
            for trade in _USEFUL_TRADES
            if trade in trades
            and trade not in nearby
            and self.followers.wage_of(trades[trade]) <= self.hireling_room
        ]
        if rows:
            self._hire_hands(self.random.choice(rows), 1)

    # Animals

    def _buy(self, kinds: tuple[str, ...], budget: int, *, ridden: bool) -> AnimalPurchase | None:
        """The first of these kinds that fits the budget, and can bear the leader if it is to."""
        draft, animals = self.draft, self.rules[ANIMALS]
        rider = self.followers.figure("rider") + self.numbers["load"].value
        for row in (animals[kind] for kind in kinds if kind in animals):
            tack = tack_for(draft, row, ridden=ridden)
            price, load = (
                animal_price(draft, row, tack),
                self.shop.weight_of(tack) + rider * ridden,
            )
            if price <= budget and load <= row.load:
                draft.holdings.pay(self.leader_id, price)
                self.purchases.append(AnimalPurchase(row, tack, ridden, row.load - load))
                return self.purchases[-1]
        return None

    def _mount(self) -> None:
        draft, rider = self.draft, self.character.rank("riding")
        if draft.member(self.leader_id).aboard or not self.party_kind.mounts:
            return
        slow = int(self.numbers["speed"]) < _MARCHING_SPEED
        kinds = _WARHORSES + _RIDING_HORSES if rider else _RIDING_HORSES
        mount = self._buy(kinds, self.spare // (3 if rider or slow else 15), ridden=True)
        lance = self.rules[WEAPONS].get("lance")
        if mount and mount.row.war and lance and self.character.may_wield(lance):
            self._load(mount, [lance.id], self.spare)

    def _pack_animal(self, budget: int) -> None:
        before, needs = self.money, self.rules[NEEDS]
        bought = self._buy(_PACK_ANIMALS, budget * 2 // 3, ridden=False)
        if bought and "baggage" in needs:
            self._load(bought, needs["baggage"].items, budget - (before - self.money))

    def _load(self, animal: AnimalPurchase, ware_ids: Sequence[str], budget: int) -> None:
        """Buy those of the things that fit the budget and leave the animal its speed."""
        things = [(self.shop.price_of([item]), item) for item in self.gear.items(ware_ids)]
        spent = 0
        for price, item in sorted(things, key=lambda each: each[0] // each[1].quantity):
            weight = self.shop.weight_of([item])
            if spent + price <= budget and weight <= animal.room:
                animal.goods.append(item)
                spent, animal.room = spent + price, animal.room - weight
        self.draft.holdings.pay(self.leader_id, spent)

    def _lead_in(self, animal: AnimalPurchase) -> None:
        draft = self.draft
        animal_id = add_animal(draft, self.leader_id, animal.row, animal.tack)
        if animal.goods:
            goods = [item.evolve(id=draft.holdings.new_item_id()) for item in animal.goods]
            draft.change(animal_id, items=(*draft.member(animal_id).items, *goods))
        if animal.ridden:
            self.draft.change(self.leader_id, aboard=animal_id)
