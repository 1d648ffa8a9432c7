"""What a page says of a character's magic items."""

from mlt_desk.rules import Action, Game, Heading, Item, Line, Listing, Member
from mlt_desk.rulesets.acks.gear.magic_tables import MagicItem
from mlt_desk.rulesets.acks.gear.shop import Gear
from mlt_desk.rulesets.acks.treasure.identifying import true_label

_HEADINGS = (Heading(width=6, bold=True), Heading(width=16))


def magic_listing(game: Game, member: Member) -> Listing | None:
    """Those whose name does not say all. The players' copy has no truths to list."""
    rows = ((item, Gear.of(game).magic_row(item.revealed())) for item in member.items)
    lines = [_line(game, item, row) for item, row in rows if row and (item.truth or _has_more(row))]
    unlike = {line.cells: line for line in lines}  # The equipment says how many there are.
    return Listing("Magic items", _HEADINGS, tuple(unlike.values())) if lines else None


def _has_more(row: MagicItem) -> bool:
    just_a_bonus = row.bonus > 0 and not row.has_power and row.summary.count(".") <= 1
    return row.kind != "map" and not just_a_bonus


def _line(game: Game, item: Item, row: MagicItem) -> Line:
    real = item.revealed()
    text = game.ruleset.shop.ware_of(real).summary
    if row.uses:
        text += f" Its uses come back each {row.uses_each}."
    if row.usable_by != "anyone":
        text += f" For {row.usable_by}{'' if row.usable_by == 'warriors' else ' casters'}."
    if item.truth:
        hidden = (
            "its charges are secret" if item.ware == real.ware else f"it seems to be: {item.name}"
        )
        text = f"GM only, since {hidden}. {text}"
    usable = row.has_power and item.place != "stored"
    use = Action(f"Use {item.name}", "use-item", {"item": item.id}) if usable else None
    return Line((true_label(game, item), text), use)
