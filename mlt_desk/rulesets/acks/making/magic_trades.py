"""An advanced character's starting wealth, traded for rolls of magic."""

from collections.abc import Sequence

from mlt_desk.rules import (
    Call,
    Draft,
    FlagField,
    Game,
    Item,
    Member,
    Option,
    PickOne,
    Refusal,
    procedure,
    summed,
)
from mlt_desk.rulesets.acks.character.derive import Characters
from mlt_desk.rulesets.acks.character.model import Character
from mlt_desk.rulesets.acks.choices import MemberChoices
from mlt_desk.rulesets.acks.gear.magic import Magic
from mlt_desk.rulesets.acks.gear.magic_tables import MagicItem
from mlt_desk.rulesets.acks.gear.shop import Gear
from mlt_desk.rulesets.acks.gear.tables import ARMOUR, ONE_ITEM, WEAPONS
from mlt_desk.rulesets.acks.making.wealth import wealth_by_level
from mlt_desk.rulesets.acks.setting import Setting
from mlt_desk.rulesets.acks.spells.casting import Spells
from mlt_desk.rulesets.acks.treasure.identifying import true_label
from mlt_desk.rulesets.acks.treasure.rolling import TreasureRoller
from mlt_desk.rulesets.acks.treasure.tables import MAGIC_TRADES, MagicTrade

_KEPT_IN_CASH = 4
"""One part in so many, for wages and a stronghold."""

_SLOWEST_STEP = 2
"""No find is put on if it would slow its owner by more steps than this."""


def may_trade(game: Game, member: Member) -> bool:
    return (
        member.role == "pc" and Gear.of(game).has_magic and Setting.of(game).tier.magic_trades > 0
    )


def trades_left(game: Game, member: Member, row: MagicTrade) -> int:
    return Setting.of(game).tier.magic_trades - MemberChoices.of(member).magic_trades.count(row.id)


def trade_freely(draft: Draft, member_id: str) -> None:
    """Make the trades that a good player would, the greatest first."""
    member, setting = draft.member(member_id), Setting.of(draft)
    if member.role != "pc" or not Gear.of(draft).has_magic:
        return
    allowed = (wealth_by_level(setting, member) or setting.tier).magic_trades
    reserve, coins = draft.member(member_id).money // _KEPT_IN_CASH, Gear.of(draft).coins
    for row in sorted(draft.ruleset.rules[MAGIC_TRADES].rows, key=lambda row: -row.price_gp):
        for _ in range(allowed - MemberChoices.of(member).magic_trades.count(row.id)):
            if draft.member(member_id).money - coins(row.price_gp) >= reserve:
                _trade(draft, member_id, row, keep_all=False)


def _trade(draft: Draft, member_id: str, row: MagicTrade, *, keep_all: bool) -> None:
    gear, why = Gear.of(draft), "Traded for magic"
    draft.holdings.pay(member_id, gear.coins(row.price_gp), why)
    made = MemberChoices.of(draft.member(member_id)).magic_trades
    member = draft.choose(member_id, magic_trades=(*made, row.id))
    roller, character = TreasureRoller(draft, draft.dice, curses=False), _now(draft, member_id)
    roller.roll_lots(row.magic)
    magic = Spells.of(draft).magic_of(character)
    usable = [item for item in roller.items if can_use(character, magic, item)]
    useless = [item for item in roller.items if item not in usable]
    with draft.quietly(why):
        for item in sorted(usable, key=lambda item: _order(gear.magic_row(item))):
            _put_to_use(draft, member_id, item)
        for item in useless if keep_all else ():
            draft.holdings.acquire(member_id, item.evolve(place="stored"))
    got = _labels(draft, roller.items if keep_all else usable) or "nothing"
    draft.log(f"{member.called} trades {row.name}, and gets {got}.")
    if useless and not keep_all:
        draft.log(f"Of no use to {member.called}, and left behind: {_labels(draft, useless)}.")


def _order(row: MagicItem | None) -> tuple[int, bool, bool]:
    """What changes the numbers has the first claim to a hand or a finger, and healing to room."""
    return (-row.bonus, not row.effects, not row.heals) if row else (0, True, True)


def _labels(game: Game, items: Sequence[Item]) -> str:
    return "; ".join(true_label(game, item) for item in items)


def _now(draft: Draft, member_id: str) -> Character:
    return Characters.of(draft).character(draft.member(member_id))


def can_use(character: Character, magic: str, item: Item) -> bool:
    """For a character whose own magic is `arcane`, `divine` or none."""
    rules, row = character.rules, character.character_rules.gear.magic_row(item)
    if row is None:
        return True
    if bar_to_use(character, magic, item, row):
        return False
    if row.kind in ("sword", "weapon") and row.counts_as in rules[WEAPONS]:
        return character.may_wield(rules[WEAPONS][row.counts_as])
    if row.kind == "ammunition":
        shooting = (each for each in rules[WEAPONS].rows if each.ammunition == row.counts_as)
        return any(map(character.may_wield, shooting))
    if row.counts_as in rules[ARMOUR]:
        return rules[ARMOUR][row.counts_as].ac <= character.best_armour
    return row.kind != "shield" or character.may_use_shield


def bar_to_use(character: Character, magic: str, item: Item, row: MagicItem) -> str:
    """Whom an item's power is for, if the character is not one of them."""
    needed: str = row.usable_by
    if row.kind == "scroll" and Magic.of(item).spells:
        needed = "divine" if Magic.of(item).divine else "arcane"
    if needed == "warriors":
        return "" if character.class_row.attack_as == "fighter" else "warriors"
    return "" if needed in ("anyone", magic) else f"{needed} casters"


def _put_to_use(draft: Draft, member_id: str, item: Item) -> None:
    """Wear or wield it if it is an improvement. What is idle, or would slow, is left in store."""
    gear, holdings, before = Gear.of(draft), draft.holdings, _now(draft, member_id)
    row, ware = gear.magic_row(item), gear.shop.ware_of(item)
    if row and (row.worn or row.kind in ("armour", "shield", "sword", "weapon")):
        old = _replaced(before, row)
        kept = [each for each in before.member.items if each is not old]
        ready = item.evolve(id="new", place="hand" if ware.kind == "weapon" else "worn")
        after = Character(before.character_rules, before.member.evolve(items=(*kept, ready)))
        # What it replaces may stay in the pack.
        steps = after.steps_slower(summed(after.loadout.load) + (ONE_ITEM if old else 0))
        bearable = max(_SLOWEST_STEP, before.steps_slower(summed(before.loadout.load)))
        if steps <= bearable and _is_better(after, before, row):
            if old and (gear.magic_row(old) or _is_trained_with(before, old)):
                heavy = gear.shop.ware_of(old).weight >= 1
                holdings.change(member_id, old.id, place="stored" if heavy else "carried")
            elif old:
                holdings.discard(member_id, old.id)
            holdings.acquire(member_id, ready.evolve(id=""), as_placed=True)
            return
    load = summed(before.loadout.load)
    slows = before.steps_slower(load + ware.weight * item.quantity) > before.steps_slower(load)
    idle = row and not row.has_power and (row.worn or row.kind in ("map", "armour", "shield"))
    if row and row.kind == "ammunition":
        idle = all(arm.row.ammunition != row.counts_as for arm in before.loadout.weapons)
    place = "stored" if slows or idle else "carried"
    holdings.acquire(member_id, item.evolve(place=place), as_placed=True)


def _replaced(character: Character, row: MagicItem) -> Item | None:
    loadout, member = character.loadout, character.member
    if row.worn:
        same = (each for each in member.items if each.ware == row.counts_as != "")
        return next((each for each in same if each.place == "worn"), None)
    held = next((arm for arm in loadout.weapons if arm.in_hand), None)
    piece = {"armour": loadout.armour, "shield": loadout.shield}.get(row.kind, held)
    return member.item(piece.item.id) if piece else None


def _is_trained_with(character: Character, item: Item) -> bool:
    families = set(character.specialities("weapon_focus"))
    if "pole weapon" in character.specialities("fighting_style"):
        families.add("spears")
    return any(arm.row.group in families for arm in character.loadout.weapons if arm.item == item)


def _is_better(after: Character, before: Character, row: MagicItem) -> bool:
    new, old = after.loadout, before.loadout
    if len(new.problems) > len(old.problems) or after.hindered:
        return False
    if row.kind == "armour" and new.armour:
        suits = new.armour.row.ac <= max(before.stealth_armour, before.armour_ac)
        return suits and summed(new.armour.ac) >= (summed(old.armour.ac) if old.armour else 0)
    if row.kind == "shield":
        return bool(new.shield and old.shield and summed(new.shield.ac) > summed(old.shield.ac))
    if row.worn or not old.weapons:
        return True
    taken, left = next(arm for arm in new.weapons if arm.item.id == "new"), old.weapons[0]
    return taken.row.melee == left.row.melee and summed(taken.attack) > summed(left.attack)


class MagicTradeCall(Call):
    def ask_inputs(self, game: Game) -> None:
        rows = game.ruleset.rules[MAGIC_TRADES].rows
        options = [
            Option(
                row.id,
                row.name,
                row.summary,
                self.bar(game, row),
                aliases=(str(row.price_gp),),
            )
            for row in rows
        ]
        usual = next((each.id for each in reversed(options) if not each.barred), "")
        self.trade_id = self.ask(
            PickOne(key="trade", label="Trade", options=options, value=usual, style="cards")
        )
        self.keep_all = self.ask(FlagField(key="all", label="Keep also what the class cannot use"))

    def bar(self, game: Game, row: MagicTrade) -> str:
        if trades_left(game, self.member, row) <= 0:
            return f"{self.member.called} has made this trade as often as the rules allow."
        poor = Gear.of(game).coins(row.price_gp) > self.member.money
        return f"{self.member.called} has less than {row.name}." if poor else ""


@procedure(
    "trade-for-magic",
    title="Trade wealth for magic",
    summary="Give up some starting wealth for rolls of magic items. A cursed one is rolled again.",
    topic="hidden",
    applies=may_trade,
    meant_for="PCs who start as adventurers, conquerors or kings",
    offered=lambda ruleset: Gear.of(ruleset).has_magic,
)
def trade_for_magic(draft: Draft, call: MagicTradeCall) -> None:
    row = draft.ruleset.rules[MAGIC_TRADES][call.trade_id]
    if reason := call.bar(draft, row):
        raise Refusal(reason)
    _trade(draft, call.member.id, row, keep_all=call.keep_all)
