"""What magic does to its owner, with the limits on how much of it works at once."""

from collections.abc import Iterator, Sequence

from mlt_desk.rules import Effects, Item, Member, Rulebook, RuleRef, in_use, listed, split_effect
from mlt_desk.rulesets.acks.gear.magic_tables import MAGIC_ITEMS, MagicItem

POTION = "potion:"
"""How the kind of a condition begins, before the id of the potion that was drunk."""
_MOST_RINGS = 2
_STRENGTH = ("str_becomes", "attack_throw_at_most")


def potions_at_work(member: Member, *, or_seeming: bool = False) -> list[str]:
    kinds = (each.kind for each in member.conditions if or_seeming or not each.illusory)
    return [kind.removeprefix(POTION) for kind in kinds if kind.startswith(POTION)]


def add_magic_effects(
    effects: Effects, rules: Rulebook, member: Member, owned: Sequence[tuple[Item, MagicItem]]
) -> list[str]:
    """`owned` is the magic that the member has about them. Returns what is amiss."""
    drunk = potions_at_work(member)
    if not owned and not drunk:
        return []
    table = rules[MAGIC_ITEMS]
    potions = [table[key] for key in drunk if key in table]
    faults: list[str] = []
    acting = [*_worn(owned, faults), *(row for _, row in owned if row.kind in ("sword", "weapon"))]
    if any(map(_changes_strength, potions)):  # Such a potion works with no other magic strength.
        acting = [row for row in acting if row.cursed or not _changes_strength(row)]
    for row in (*acting, *potions):
        origin, rule = table.origin(row.id, "effects"), RuleRef(MAGIC_ITEMS.id, row.id)
        effects.add(row.name, origin, row.effects, rule=rule)
    return faults


def _worn(owned: Sequence[tuple[Item, MagicItem]], faults: list[str]) -> Iterator[MagicItem]:
    """Two rings, and one of each other garment."""
    rings: list[MagicItem] = []
    garments: dict[str, list[MagicItem]] = {}
    for item, row in owned:
        if row.worn and in_use(item):
            if row.kind == "ring":
                rings += [row] * min(item.quantity, _MOST_RINGS + 1)
            else:
                garments.setdefault(row.counts_as or row.seems or row.id, []).append(row)
    if len(rings) > _MOST_RINGS:
        faults.append("With more than two magic rings worn, none of them works.")
    else:
        yield from rings
    for rivals in garments.values():
        yield (first := max(rivals, key=_precedence))
        if len(rivals) > 1:
            names = listed(row.name for row in rivals)
            faults.append(f"{names} cannot be worn together. Only one counts: {first.name}.")


def _precedence(row: MagicItem) -> tuple[bool, int]:
    """A curse cannot be taken off to make room."""
    return row.cursed, sum(split_effect(text)[1] for text in row.effects)


def _changes_strength(row: MagicItem) -> bool:
    return any(text.startswith(_STRENGTH) for text in row.effects)
