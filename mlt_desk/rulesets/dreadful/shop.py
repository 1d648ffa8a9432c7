"""The shop, and what each calling buys there."""

from collections.abc import Iterator

from mlt_desk.rules import (
    Draft,
    Item,
    Kit,
    Rulebook,
    Ruleset,
    Table,
    Ware,
    WareKind,
    counted,
    dotted,
    natural_place,
    ware_from_row,
)
from mlt_desk.rulesets.dreadful.choices import DreadfulChoices
from mlt_desk.rulesets.dreadful.pasts import BACKGROUNDS
from mlt_desk.rulesets.dreadful.stats import StatsBuilder
from mlt_desk.rulesets.dreadful.tables import (
    ARMOUR,
    CLASSES,
    GEAR,
    KINDS,
    POUND,
    SOCIAL_CLASSES,
    STERLING,
    WEAPONS,
    Calling,
    DreadfulWeapon,
    PricedRow,
)

_EVERYDAY = ("matches", "notebook", "pipe", "umbrella", "map", "timetable", "flask", "candles")
_TRIFLES = 2
_GUN_SHARE = (2, 3)
"""The most of the funds that go on a gun."""


def ranges_text(weapon: DreadfulWeapon) -> str:
    return " / ".join(map(str, weapon.ranges))


def catalogue(rules: Rulebook) -> Iterator[Ware]:
    for weapon in rules[WEAPONS].rows:
        reach = f"{ranges_text(weapon)} yards" if weapon.ranges else ""
        facts = dotted(weapon.damage, reach, counted(weapon.shots, "shot") if weapon.shots else "")
        shelf = "Firearms" if weapon.ranges else "Hand weapons"
        yield _ware(rules[WEAPONS], weapon, shelf, "weapon", facts)._replace(damage=weapon.damage)
    for suit in rules[ARMOUR].rows:
        ware = _ware(rules[ARMOUR], suit, "Armour", "armour", f"Absorbs {suit.absorbs} of each hit")
        yield ware._replace(armour=str(suit.absorbs))
    for gear in rules[GEAR].rows:
        facts = f"A box of {gear.bundle}" if gear.bundle > 1 else ""
        yield _ware(rules[GEAR], gear, gear.shelf, gear.kind, facts)._replace(bundle=gear.bundle)


def _ware(table: Table[PricedRow], row: PricedRow, shelf: str, kind: WareKind, facts: str) -> Ware:
    return ware_from_row(table, row, shelf, kind)._replace(
        price=row.price,
        summary=dotted(facts, row.summary),
        origin=table.origin(row.id, "price"),
        use_words=_calibre_last(row.name),
    )


def _calibre_last(name: str) -> tuple[str, str] | None:
    """`24 cartridges (.25)` reads better than `24 .25 cartridges`."""
    calibre = name.removesuffix(" cartridges")
    if calibre == name or not calibre.startswith("."):
        return None
    return f"cartridge ({calibre})", f"cartridges ({calibre})"


def _with_ammunition(ruleset: Ruleset, ware: str) -> list[str]:
    """A ware and any ammunition that it takes, as far as the shop still has them."""
    weapon = ruleset.rules[WEAPONS].get(ware)
    wanted = (ware, weapon.ammunition if weapon else "")
    return (
        [each for each in wanted if each in ruleset.shop.wares]
        if ware in ruleset.shop.wares
        else []
    )


def kits(ruleset: Ruleset, own: Calling | None) -> list[Kit]:
    kinds = ruleset.rules[KINDS].rows
    divided = {kind.class_id for kind in kinds}
    callings = [*kinds, *(row for row in ruleset.rules[CLASSES].rows if row.id not in divided)]
    made = []
    for calling in sorted(callings, key=lambda calling: calling is not own):
        wanted = (*calling.guns[:1], *calling.arms[:1], *calling.gear)
        items = (
            ruleset.shop.new_item(each)
            for ware in wanted
            for each in _with_ammunition(ruleset, ware)
        )
        made.append(Kit(name=f"{calling.name}’s outfit", items=tuple(items)))
    return made


def outfit(draft: Draft, member_id: str) -> None:
    """Spend the funds as the calling would, and keep a tenth for cabs and lodgings."""
    ruleset, member = draft.ruleset, draft.member(member_id)
    calling = StatsBuilder(ruleset.rules, member).calling
    social = ruleset.rules[SOCIAL_CLASSES].get(DreadfulChoices.of(member).social_class)
    shop, basket, left = ruleset.shop, list(member.items), member.money

    def add(item: Item) -> None:
        place = natural_place(shop, member.role, basket, item)
        basket.append(item.evolve(id=draft.holdings.new_item_id(), place=place))

    def buy(ware: str, most: int = member.money) -> bool:
        nonlocal left
        items = [shop.new_item(each) for each in _with_ammunition(ruleset, ware)]
        price = shop.price_of(items)
        if not items or price > min(most, left - member.money // 10):
            return False
        if all(item.ware != ware for item in basket):
            left -= price
            for item in items:
                add(item)
        return True

    if social and social.clothes in shop.wares and all(i.ware != social.clothes for i in basket):
        add(shop.new_item(social.clothes))
    if calling:
        share, whole = _GUN_SHARE
        for tool in calling.gear[:1]:  # A burglar needs picks more than a pistol.
            if tool not in ruleset.rules[ARMOUR]:
                buy(tool)
        any(buy(gun, member.money * share // whole) for gun in calling.guns)
        any(buy(arm) for arm in calling.arms)
    past, gear = BACKGROUNDS.past_of(draft, member), calling.gear if calling else ()
    for ware in (
        *gear[:2],
        *(past.gear if past else ()),
        *gear[2:],
        *draft.dice.random.sample(_EVERYDAY, _TRIFLES),
    ):
        buy(ware)
    draft.holdings.pay(member_id, member.money - left)
    held = draft.change(member_id, items=tuple(basket))
    change = held.safe % POUND
    change = min(held.safe, change + POUND * (change < POUND // 4))
    draft.change(
        member_id, safe=held.safe - change, purse=STERLING.as_written(held.in_purse + change)
    )
