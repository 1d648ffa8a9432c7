"""A starting retinue, within the leader's purse and limits."""

from mlt_desk.rules import Draft, Item
from mlt_desk.rulesets.acks.character.tables import CLASSES
from mlt_desk.rulesets.acks.followers.buying import add_animal, animal_price, tack_for
from mlt_desk.rulesets.acks.followers.common import acks, hireling
from mlt_desk.rulesets.acks.followers.hiring import add_hirelings, best_level, pay_first_wage
from mlt_desk.rulesets.acks.followers.rows import ANIMALS, SPECIALISTS, TROOPS, Animal, Trade
from mlt_desk.rulesets.acks.gear.rows import NEEDS, WEAPONS

_MARCHING_SPEED = 90
_UNIT_SIZES = (60, 40, 30, 20, 15, 10, 5)
_USEFUL_TRADES = ("healer", "physicker", "chirurgeon", "armourer", "animal_trainer", "reciter")
_PACK_ANIMALS = ("mule", "donkey")
_WARHORSES = ("medium_warhorse", "light_warhorse")
_RIDING_HORSES = ("medium_riding_horse",)


class Recruiter:
    def __init__(self, draft: Draft, leader_id: str) -> None:
        self.draft, self.leader_id, self.ruleset = draft, leader_id, acks(draft)
        self.followers, self.random = self.ruleset.followers, draft.dice.random
        self.character = self.ruleset.character(draft.member(leader_id))
        self.months_in_hand = max(0, self.followers.figure("months_in_hand"))
        self.had = draft.followers(leader_id)
        self.wages = sum(draft.sheet(each.id).number("wage") for each in self.had)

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

    def recruit(self) -> None:
        first_wage = self.followers.wage_at(0)
        if not any(each.role == "animal" for each in self.had):
            self._mount()
            self._pack_animal(min(self.spare // 4, self.spare - 2 * first_wage))
        # Some lead a household, and others a band of soldiers.
        captain = self.random.random() < 0.4 or bool(self.character.rank("command"))
        soldiers = captain and self.wage_room >= 5 * first_wage
        self._henchmen(self.wage_room * (55 if soldiers else 100) // 100)
        if not any(each.role == "hireling" for each in self.had):
            if soldiers or self.wage_room >= 30 * first_wage:
                self._unit()
            self._specialist()

    # People

    def _henchmen(self, budget: int) -> None:
        draft, wage_at = self.draft, self.followers.wage_at
        sheet = draft.sheet(self.leader_id)
        serving = sum(each.role == "henchman" for each in self.had)
        places = sheet.number("henchmen_max") - serving if sheet.number("level") else 0
        highest = best_level(draft, draft.member(self.leader_id))
        for taken in range(places):
            # Each takes only part of what is left, so that others can follow.
            share = (
                budget
                if taken == places - 1
                else max(budget * self.random.randint(4, 8) // 10, wage_at(0))
            )
            levels = [level for level in range(highest + 1) if wage_at(level) <= min(share, budget)]
            if not levels and not serving + taken and wage_at(0) <= self.money:
                levels = [0]
            if not levels:
                return
            level = self.random.choice(levels[-1:] if not taken else levels[-3:])
            budget -= self._hire(self._henchman(level))

    def _henchman(self, level: int) -> str:
        draft = self.draft
        kinds = {draft.sheet(each.id).kind for each in draft.followers(self.leader_id)}
        classes = [row for row in self.ruleset.rules[CLASSES].rows if row.max_level >= level > 0]
        fresh = [row for row in classes if row.name not in kinds]
        # Fighting men are the usual sort; the rest bring what the retinue lacks.
        weights = [row.hit_die**2 // (4 if row.race != "human" else 1) + 1 for row in fresh]
        class_id = self.random.choices(fresh, weights)[0].id if fresh else None
        return self.ruleset.builder.make(
            draft, role="henchman", leader=self.leader_id, level=level, class_id=class_id
        )

    def _hire(self, member_id: str) -> int:
        wage = self.draft.sheet(member_id).number("wage")
        pay_first_wage(self.draft, self.leader_id, member_id)
        self.wages += wage
        return wage

    def _unit(self) -> None:
        wage_of, room = self.followers.wage_of, self.wage_room
        offers: list[tuple[Trade, int]] = []
        for row in self.ruleset.rules[TROOPS].rows:
            sizes = [size for size in _UNIT_SIZES if size * wage_of(row) <= room]
            if sizes and row.common and row.morale > -2:
                offers.append((row, self.random.choice(sizes[:2])))
        if offers:
            self._hire(add_hirelings(self.draft, self.leader_id, *self.random.choice(offers)).id)

    def _specialist(self) -> None:
        trades, draft = self.ruleset.rules[SPECIALISTS], self.draft
        nearby = {hireling(each).kind for each in map(draft.member, draft.added[-40:])}
        rows = [
            trades[trade]
            for trade in _USEFUL_TRADES
            if trade in trades
            and trade not in nearby
            and self.followers.wage_of(trades[trade]) <= self.wage_room
        ]
        if rows:
            self._hire(add_hirelings(draft, self.leader_id, self.random.choice(rows), 1).id)

    # Animals

    def _buy(
        self, kinds: tuple[str, ...], budget: int, *, ridden: bool
    ) -> tuple[str, Animal] | None:
        draft, animals = self.draft, self.ruleset.rules[ANIMALS]
        rider = self.followers.figure("rider") + draft.sheet(self.leader_id).stats["load"].value
        for row in (animals[kind] for kind in kinds if kind in animals):
            tack = tack_for(draft, row, ridden=ridden)
            price = animal_price(draft, row, tack)
            if price <= budget and (not ridden or rider + self._weight(tack) <= row.load):
                draft.holdings.pay(self.leader_id, price)
                return add_animal(draft, self.leader_id, row, tack), row
        return None

    def _weight(self, items: list[Item]) -> float:
        return float(sum(self.ruleset.ware_of(item).weight * item.quantity for item in items))

    def _mount(self) -> None:
        draft, rider = self.draft, self.character.rank("riding")
        if draft.member(self.leader_id).aboard:
            return
        slow = draft.sheet(self.leader_id).number("speed") < _MARCHING_SPEED
        kinds = _WARHORSES + _RIDING_HORSES if rider else _RIDING_HORSES
        if not (
            bought := self._buy(kinds, self.spare // (3 if rider or slow else 15), ridden=True)
        ):
            return
        mount_id, row = bought
        draft.change(self.leader_id, aboard=mount_id)
        lance = self.ruleset.rules[WEAPONS].get("lance")
        if row.war and lance and self.character.may_wield(lance):
            self._load(mount_id, [lance.id], self.spare)

    def _pack_animal(self, budget: int) -> None:
        before, needs = self.money, self.ruleset.rules[NEEDS]
        bought = self._buy(_PACK_ANIMALS, budget * 2 // 3, ridden=False)
        if bought and "baggage" in needs:
            self._load(bought[0], list(needs["baggage"].items), budget - (before - self.money))

    def _load(self, animal_id: str, ware_ids: list[str], budget: int) -> None:
        """Buy those of the things that fit the budget and leave the animal its speed."""
        draft, carrying = self.draft, self.draft.sheet(animal_id).carrying
        room = float(carrying.bands[0].limit - carrying.load) if carrying else 0
        things = self.ruleset.gear.items(ware_ids)
        for item in sorted(things, key=lambda item: draft.holdings.price([item]) // item.quantity):
            price, weight = draft.holdings.price([item]), self._weight([item])
            if price <= budget and weight <= room:
                draft.holdings.buy(animal_id, item, self.leader_id)
                budget, room = budget - price, room - weight
