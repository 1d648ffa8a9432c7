"""The road and the town: terrain, living off the land, and the cost of living."""

from collections.abc import Sequence
from fractions import Fraction

from mlt_desk.rules import (
    DAY,
    Action,
    Button,
    Call,
    Draft,
    Game,
    LivingCost,
    Member,
    Option,
    PickOne,
    Terrain,
    Travel,
    agreeing,
    carried,
    counted,
    deferred_imports,
    in_column,
    in_town,
    is_living,
    lowered,
    procedure,
)
from mlt_desk.rulesets.acks.blocks import FEET_A_TURN_TO_A_MILE_A_DAY
from mlt_desk.rulesets.acks.followers.service import Followers
from mlt_desk.rulesets.acks.followers.tables import Animal
from mlt_desk.rulesets.acks.health.tables import PLAY_FIGURES
from mlt_desk.rulesets.acks.health.wounds import change_state, on_bed_rest, state_of
from mlt_desk.rulesets.acks.play.provisions import provision
from mlt_desk.rulesets.acks.play.rules import rank_of
from mlt_desk.rulesets.acks.play.supplies import stores
from mlt_desk.rulesets.acks.play.tables import (
    FOOD_FINDING,
    LIVING_STANDARDS,
    TERRAINS,
    LivingStandard,
)
from mlt_desk.rulesets.acks.setting import RulesetPart, Setting

with deferred_imports():  # The window asks where the company is as it opens: 6 ms.
    from mlt_desk.rulesets.acks.play import passing_time

_MOST_DICE = 999
_LONGEST_STOCK = 365


class AcksTravel(RulesetPart, Travel):
    attribute = "travel"
    figure_table = PLAY_FIGURES
    overland = True

    def __init__(self, setting: Setting, followers: Followers) -> None:
        super().__init__(setting)
        self.followers, self.gear = followers, followers.gear

    # The road

    def terrains(self) -> Sequence[Terrain]:
        return [Terrain(r.id, r.name, r.rate, r.aliases) for r in self.rules[TERRAINS].rows]

    def miles_a_day(self, speed: int) -> Fraction:
        return Fraction(speed, FEET_A_TURN_TO_A_MILE_A_DAY)

    def days_between_rests(self) -> int:
        return max(1, self.figure("days_between_rests"))

    def forced_rate(self) -> Fraction:
        return 1 + Fraction(max(0, self.figure("forced_march")), 100)

    def pass_marching(self, draft: Draft, seconds: int) -> None:
        passing_time.pass_time(draft, seconds, resting=False)

    def find_food(self, draft: Draft, *, hunting: bool) -> int:
        row, total = self.rules[FOOD_FINDING]["hunting" if hunting else "foraging"], 0
        for member in draft.members:
            people = member.role not in ("animal", "vehicle") and in_column(draft, member)
            if not people or not draft.can_act(member) or on_bed_rest(member):
                continue
            target = row.throw - (row.survival_bonus if rank_of(draft, member, "survival") else 0)
            label, found = f"{row.name}: {member.called}", 0
            for first in range(0, member.count, _MOST_DICE):
                throws = draft.dice.separate(min(_MOST_DICE, member.count - first), 20, label)
                for _ in range(sum(face >= target for face in throws)):
                    found += max(
                        0, draft.dice.roll(row.feeds, f"Food found: {member.called}").total
                    )
            total += self._stow(draft, member, found, row.name)
        if hunting:
            draft.log("A day’s hunting calls for one check for an encounter.", secret=True)
        return total

    def _stow(self, draft: Draft, member: Member, found: int, why: str) -> int:
        """As the cheapest food, filling up what the finder has begun."""
        foods = [ware for ware in self.gear.shop.wares.values() if ware.kind == "food"]
        if not found or not foods:
            return 0
        ware = min(foods, key=lambda ware: ware.price or 0)
        stack = next((item for item in carried(member.items) if item.ware == ware.id), None)
        bundles, used = divmod(-found - (ware.left_in(stack) if stack else 0), ware.bundle)
        if stack:
            draft.holdings.change(member.id, stack.id, why, quantity=-bundles, used=used)
        else:
            food = self.gear.shop.new_item(ware.id, -bundles).evolve(used=used)
            draft.holdings.acquire(member.id, food, why)
        return found

    def restock(self, days: int) -> Action:
        return provision.action(days=min(days, _LONGEST_STOCK))

    def hardship(self) -> str:
        if not self.options.hunger_harms:
            return ""
        days = counted(self.figure("days_without_food"), "day")
        thirst = ", and thirst does so at once" if self.options.dry_country else ""
        return f"After {days} without food, hunger costs hit points daily{thirst}. It can kill."

    def steady_days(self, game: Game) -> int | None:
        """Until someone's fate may change: that changes who eats, and who pays."""
        spans, today = [], game.clock // DAY
        for member in game.members:
            state = state_of(member)
            fallen = state.fell_at is not None and game.clock < state.fell_at + 2 * DAY
            if fallen or (state.dying and game.clock <= state.dies_at):
                return 1
            for wound in self.followers.vitality.wounds(member):
                if (period := wound.death_save_every) and game.is_alive(member):
                    spans.append(max(1, period - today % period - 1))
        if self.options.hunger_harms and not in_town(game):
            for store in stores(game):
                harms = store.kind == "water" or self.figure("hunger_damage") > 0
                able = (member for member in store.sufferers(game) if game.can_act(member))
                if harms and any(able):
                    spans.append(store.days)
        return min(spans, default=None)

    # The town

    def standard_of(self, member: Member) -> LivingStandard | None:
        table = self.rules[LIVING_STANDARDS]
        usual = (row for row in table.rows if row.usual)
        return table.get(state_of(member).living) or next(usual, None)

    def living_costs(self, game: Game) -> Sequence[LivingCost]:
        """Wages feed followers and their mounts. Those at base are kept there."""
        costs, stabling = [], dict[str, int]()
        for member in game.members:
            if member.role not in ("pc", "animal") or not in_column(game, member):
                continue
            if member.role == "pc" and (row := self.standard_of(member)):
                a_month = self.gear.from_copper(row.cost_cp)
                costs.append(LivingCost(member.id, f"Living ({lowered(row.name)})", a_month))
            elif (price := self._stabling(member)) and (owner := game.patron(member)).role == "pc":
                stabling[owner.id] = stabling.get(owner.id, 0) + 30 * price * member.count
        living = {key: cost for key, cost in stabling.items() if game.is_alive(game.member(key))}
        return [*costs, *(LivingCost(key, "stabling", cost) for key, cost in living.items())]

    def _stabling(self, member: Member) -> int:
        """A night's, for a beast that is ridden, laden or driven."""
        row = self.followers.row_of(member)
        if not isinstance(row, Animal) or not row.eats_fodder or not (row.mount or row.load):
            return 0
        ware = self.gear.shop.wares.get("war_stabling" if row.war else "stabling")
        return (ware.price or 0) if ware else 0

    def economise(self) -> Action:
        return set_standard.action()


class NewStandard(Call):
    def ask_inputs(self, game: Game) -> None:
        travel, money = AcksTravel.of(game), game.ruleset.currency.format
        options = [
            Option(
                row.id,
                f"{row.name} · {money(travel.gear.from_copper(row.cost_cp))} a month",
                row.summary,
                aliases=(row.name, *row.aliases),
            )
            for row in travel.rules[LIVING_STANDARDS].rows
        ]
        now = travel.standard_of(self.member)
        self.standard = self.ask(
            PickOne(key="standard", label="Standard", options=options, value=now.id if now else "")
        )


@procedure(
    "living",
    title="Standard of living",
    summary="How well a PC lives in town. It is paid for as the days pass.",
    topic="treasure",
    who="any",
    applies=lambda game, member: member.role == "pc" and is_living(game, member),
    meant_for="PCs",
    buttons=(Button("standing", order=20),),
)
def set_standard(draft: Draft, call: NewStandard) -> None:
    travel = AcksTravel.of(draft)
    row = travel.rules[LIVING_STANDARDS][call.standard]
    for member in call.who:
        change_state(draft, member.id, living=row.id)
    cost = draft.ruleset.currency.format(travel.gear.from_copper(row.cost_cp))
    draft.log(
        f"{agreeing(call.who, 'lives', 'live')} at {cost} a month in town: {lowered(row.name)}."
    )
