"""Buying what the column lacks for a march."""

from collections import Counter

from mlt_desk.rules import (
    CARRIERS,
    Button,
    Call,
    Draft,
    Game,
    Member,
    NumberField,
    Option,
    PickOne,
    Ware,
    counted,
    in_column,
    log_pace,
    procedure,
)
from mlt_desk.rulesets.acks.play.supplies import SupplyStore, stores


def _wares(game: Game, kind: str) -> list[Ware]:
    return [ware for ware in game.ruleset.shop.common_wares.values() if ware.kind == kind]


class Provisioning(Call):
    def ask_inputs(self, game: Game) -> None:
        self.days = self.ask(
            NumberField(key="days", label="Enough for", value=14, low=1, high=365, suffix=" days")
        )
        money = game.ruleset.currency.format
        foods = [
            Option(w.id, f"{w.name} · {money(w.price or 0)}", aliases=(w.name,))
            for w in _wares(game, "food")
        ]
        self.food = (
            self.ask(PickOne(key="food", label="Food", options=foods, value=foods[0].id))
            if foods
            else ""
        )


@procedure(
    "provision",
    title="Buy supplies",
    summary="Each leader buys what their people lack for a march, and loads the animals first.",
    topic="treasure",
    who="party",
    buttons=(Button("baggage", order=20),),
)
def provision(draft: Draft, call: Provisioning) -> None:
    lacking = False
    for store in stores(draft):
        wares = _wares(draft, store.kind)
        ware = next((w for w in wares if w.id == call.food), next(iter(wares), None))
        if ware is None:
            draft.log(f"The shop has no {store.kind}.")
            continue
        short = store.daily * call.days - sum(store.held.values())
        for head in draft.heads():
            band = [head, *draft.retinue(head.id)]
            own = sum(store.needs.get(m.id, 0) * call.days - store.held.get(m.id, 0) for m in band)
            # What one retinue has to spare feeds another.
            if (bundles := -(-min(own, short) // ware.bundle)) > 0:
                lacking = True
                short -= bundles * ware.bundle * _buy(draft, head, band, store, ware, bundles)
    if not lacking:
        draft.log(f"The column already has enough for {counted(call.days, 'day')}.")
    for store in stores(draft):
        draft.log(f"{store.name} will last {counted(store.days, 'day')}.")
    if lacking:
        log_pace(draft)


def _buy(
    draft: Draft, head: Member, band: list[Member], store: SupplyStore, ware: Ware, bundles: int
) -> bool:
    """Whether the leader could buy them."""
    price = draft.ruleset.shop.price_for(head, (ware.price or 0) * bundles)
    what = f"{ware.name} × {bundles:,} for {draft.ruleset.currency.format(price)}"
    if reason := draft.why_unable(head):
        draft.log(f"{head.called} is {reason}, and cannot buy {what}.")
        return False
    if price > draft.holdings.balance(head.id):
        draft.log(f"{head.called} cannot afford {what}.")
        return False
    draft.holdings.pay(head.id, price)
    for member_id, number in _loads(draft, band, store, ware, bundles).items():
        if number:
            draft.holdings.acquire(member_id, draft.ruleset.shop.new_item(ware.id, number))
    draft.log(f"{head.called} buys {what}.")
    return True


def _loads(
    game: Game, band: list[Member], store: SupplyStore, ware: Ware, bundles: int
) -> Counter[str]:
    """Each takes what does not slow them, the train first. Those who eat share the rest."""
    loads: Counter[str] = Counter()
    marching = [member for member in band if in_column(game, member) and not member.aboard]
    for member in sorted(marching, key=lambda member: member.role not in CARRIERS):
        if (carrying := game.sheet(member.id).carrying) and ware.weight:
            limits = (each.limit for each in carrying.bands if each.limit >= carrying.load)
            room = (next(limits, carrying.load) - carrying.load) // ware.weight
            loads[member.id] = min(bundles - loads.total(), room)
    needs = {member.id: store.needs[member.id] for member in band if member.id in store.needs}
    left, mouths = bundles - loads.total(), sum(needs.values())
    for member_id, need in needs.items():
        share = -(-left * need // mouths)
        loads[member_id] += share
        left, mouths = left - share, mouths - need
    return loads
