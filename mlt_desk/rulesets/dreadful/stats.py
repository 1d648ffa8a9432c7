"""A character's derived numbers."""

from collections.abc import Iterator
from typing import NamedTuple

from mlt_desk.rules import (
    DICE,
    Action,
    Item,
    Member,
    Part,
    Rulebook,
    Stat,
    Stats,
    apply_conditions,
    capital,
    carried,
    counted,
    figure,
    figure_part,
    item_parts,
    line_key,
    off_target,
    parse_dice,
    percent,
    plus_dice,
    row_for,
    signed,
    target,
    worn_effects,
)
from mlt_desk.rulesets.dreadful.choices import DreadfulChoices, Enchantment
from mlt_desk.rulesets.dreadful.own_items import weapon_row
from mlt_desk.rulesets.dreadful.tables import (
    ABILITIES,
    ARMOUR,
    CLASSES,
    CONDITIONS,
    KINDS,
    PROGRESSIONS,
    SAVES,
    SCORES,
    SOCIAL_CLASSES,
    STERLING,
    WEAPONS,
    DreadfulWeapon,
    NaturalBlow,
)

AVERAGE = 10
UNARMED = "unarmed"
_HIGH_IS_GOOD = (*ABILITIES, "hp", "absorption", "system_shock", "henchmen_max")
"""The stats that an effect of the same key is simply added to."""
_UNASSIGNED = Part("Not assigned yet", AVERAGE, "default")
_UNTRAINED = Part("No class yet", 20, "default")
_UNKNOWN = Part("The rules have no figures for this class", 0, "default")


class DreadfulAttack(NamedTuple):
    key: str
    name: str
    to_hit: Stat
    """The roll that hits AC 10."""
    dice: str
    damage: Stat
    """What is added to the dice."""
    weapon: DreadfulWeapon | None
    blow: NaturalBlow | None = None

    @property
    def ranges(self) -> tuple[int, ...]:
        return self.weapon.ranges if self.weapon else ()

    @property
    def number(self) -> int:
        return self.blow.number if self.blow else 1

    @property
    def ammunition(self) -> tuple[str, ...]:
        return (self.weapon.ammunition,) if self.weapon and self.weapon.ammunition else ()


def shock_parts(rules: Rulebook, con: int) -> list[Part]:
    table = rules[SCORES]
    row = row_for(table, con)
    below = max(0, row.lowest - con)
    return [
        table.part(row.id, "system_shock", f"Constitution {con + below}", row.system_shock),
        figure_part(rules, "shock_step", f"{below} below that", -below),
    ]


class StatsBuilder:
    """Fills in one member's stats."""

    def __init__(self, rules: Rulebook, member: Member) -> None:
        self.rules = rules
        self.member = member
        self.character = character = DreadfulChoices.of(member)
        rows = (
            (item, weapon_row(rules, item)) for item in map(Item.in_truth, carried(member.items))
        )
        self.weapons = {item.id: (item, row) for item, row in rows if row}
        self.effects = worn_effects(member, self.weapons)
        self.conditions = (
            apply_conditions(self.effects, rules[CONDITIONS], member) if member.conditions else []
        )
        bonuses = {key: self.effects.parts(key) for key in _HIGH_IS_GOOD if self.effects.by_key}
        self.stats = Stats(member, bonuses=bonuses)
        self.row = rules[CLASSES].get(character.class_id)
        kind = rules[KINDS].get(character.kind)
        self.kind = kind if kind and kind.class_id == character.class_id else None
        self.progression = rules[PROGRESSIONS].get(self.row.fights_as) if self.row else None
        self.calling = self.kind or self.row
        self.hit_die = (self.kind and self.kind.die) or (self.row.die if self.row else 0)
        self.known = self.progression is not None or not character.class_id
        """Whether there are attacks and saves to show."""

    def build(self) -> Stats:
        stats, character = self.stats, self.character
        stats.add("level", "Level", [Part("Level", character.level)], overridable=False)
        for (key, name), score in zip(ABILITIES.items(), character.scores, strict=True):
            stats.add(key, name, [Part("Assigned", score) if score else _UNASSIGNED])
        self._hit_points()
        self._health()
        self._defences()
        self._throws()
        stats.add("henchmen_max", "Most henchmen", [self.by_score("cha", "henchmen")])
        stats.add_holdings(STERLING)
        classes = self.rules[SOCIAL_CLASSES]
        if social := classes.get(character.social_class):
            income = classes.part(social.id, "income", f"{social.name} class", social.income)
            stats.add_money("income", "Income a week", [income], STERLING)
        return stats

    def by_score(self, ability: str, field: str, times: int = 1) -> Part:
        score, table = int(self.stats[ability]), self.rules[SCORES]
        row = row_for(table, score)
        label = f"{ABILITIES[ability]} {score}"
        return table.part(row.id, field, label, getattr(row, field) * times)

    def con_bonus(self) -> Part:
        return self.by_score("con", "con_hp_fighters" if self.row and self.row.hardy else "con_hp")

    def _by_hit_die(self, label: str, amount: int) -> Part:
        """With the origin of the die, which for some classes is only our default."""
        if self.kind and self.kind.die:
            return self.rules[KINDS].part(self.kind.id, "die", label, amount)
        if self.row:
            return self.rules[CLASSES].part(self.row.id, "die", label, amount)
        return Part("Hit dice", amount)

    def _hit_points(self) -> None:
        character, bonus = self.character, self.con_bonus()
        rolls = character.hit_dice[: max(0, character.level - character.recorded_levels)]
        least = figure_part(self.rules, "least_a_level", "The least for a level")
        unrolled = character.unrolled_levels
        average = max(least.amount, (self.hit_die + 1) // 2 + bonus.amount)
        parts = [
            Part(f"Recorded at level {character.recorded_levels}", character.recorded_hp),
            self._by_hit_die(
                f"Rolled on d{self.hit_die}: {', '.join(map(str, rolls))}", sum(rolls)
            ),
            bonus._replace(amount=bonus.amount * len(rolls)),
            least._replace(amount=sum(max(0, least.amount - r - bonus.amount) for r in rolls)),
            Part(
                f"{counted(unrolled, 'level')} not yet rolled, taken as average",
                unrolled * average,
                "default",
            ),
        ]
        label = f"At most {figure(self.rules, 'hp_per_con')} × CON"
        cap = figure_part(self.rules, "hp_per_con", label, int(self.stats["con"]))
        hp = self.stats.add("hp", "Hit points", [p for p in parts if p.amount], at_most=cap)
        lost = min(self.member.damage, max(0, hp.value))
        now = [Part("Hit points", hp.value), Part("Damage", -lost)]
        self.stats.add("hp_now", "Hit points now", now, overridable=False)

    def _health(self) -> None:
        parts = [
            Part("Uninjured", self.stats["con"].value),
            Part("Wounds", -self.character.con_lost),
        ]
        con = int(self.stats.add("con_now", "Constitution now", parts, overridable=False))
        shock = shock_parts(self.rules, con)
        self.stats.add(
            "system_shock",
            "System shock",
            shock,
            percent,
            at_least=Part("No chance at all", 0, "default"),
            roll=Action("System shock", "system-shock"),
        )

    def _defences(self) -> None:
        worn = [item.in_truth() for item in self.member.items if item.place in ("worn", "hand")]
        fixed = [figure_part(self.rules, "base_ac", "Standing still")]
        if row := self.row:
            bonus = row.ac_bonus + self.character.level // row.ac_levels
            label = f"{row.name} {self.character.level}"
            fixed.append(self.rules[CLASSES].part(row.id, "ac_levels", label, -bonus))
        charms = (item for item in worn if item.id not in self.weapons)
        fixed += [Part(f"Magic: {item.name}", -Enchantment.of(item).magic) for item in charms]
        fixed += off_target(self.effects.parts("ac"))
        dexterity = self.by_score("dex", "dex_ac")
        self.add_armour_classes(fixed, dexterity)
        suits = (self._absorbs(item) for item in worn if item.place == "worn")
        part = max(filter(None, suits), key=lambda suit: suit.amount, default=Part("None", 0))
        note = "It comes off each hit, except a point-blank shot at someone who makes no defence."
        self.stats.add("absorption", "Armour absorbs", [part], note=note)

    def add_armour_classes(self, fixed: list[Part], dexterity: Part) -> None:
        caught = next((row.name for row in self.conditions if row.flat_footed), "")
        lost = [Part(caught, -min(0, dexterity.amount))] if caught else []
        self.stats.add("ac", "Armour class", [*fixed, dexterity, *lost], note="Low is good.")
        clumsiness = dexterity._replace(amount=max(0, dexterity.amount))
        self.stats.add("ac_flat_footed", "Flat-footed AC", [*fixed, clumsiness])

    @property
    def is_disarmed(self) -> bool:
        return any(row.disarms for row in self.conditions)

    def _absorbs(self, item: Item) -> Part | None:
        if item.armour is not None:
            return Part(item.name, item.armour, "house")
        if row := self.rules[ARMOUR].get(item.ware):
            name = item.name if item.named else row.name
            return self.rules[ARMOUR].part(row.id, "absorbs", name, row.absorbs)
        return None

    def make_helpless(self, why: str) -> None:
        """One who cannot move is as easy to hit as a post. `ac_able` keeps the usual figure."""
        stats, still = self.stats, figure(self.rules, "base_ac")
        stats.add(
            "ac_able", "Armour class when able", stats["ac"].parts, overridable=False, listed=False
        )
        for stat in (stats["ac"], stats["ac_flat_footed"]):
            lost = Part(f"{capital(why)}, and cannot dodge", still - stat.value, "default")
            stats.add(stat.key, stat.label, [*stat.parts, lost], note=stat.note, overridable=False)

    def by_level(self, field: str) -> Part:
        row = self.progression
        if row is None:
            return _UNTRAINED if self.known else _UNKNOWN
        steps = getattr(row, field)
        step = (self.character.level - 1) // (
            row.attack_levels if field == "to_hit" else row.save_levels
        )
        label = f"As a {row.name.lower()} of level {self.character.level}"
        return self.rules[PROGRESSIONS].part(row.id, field, label, steps[min(step, len(steps) - 1)])

    def add_saves(self) -> None:
        stats = self.stats
        known, style = self.known, target if self.known else lambda number: "?"
        for save in SAVES:
            label = f"Save against {save}"
            roll = Action(label, "save", {"against": save})
            parts = [self.by_level(save), *off_target(self.effects.parts("saves", f"save_{save}"))]
            stats.add(f"save_{save}", label, parts, style, roll=roll, listed=known)

    def _throws(self) -> None:
        self.add_saves()
        stats, base = self.stats, self.by_level("to_hit")
        known, style = self.known, target if self.known else lambda number: "?"
        helped = off_target(self.effects.parts("attack"))
        strength = self.by_score("str", "str_to_hit", -1)
        stats.add(
            "attack_melee",
            "To hit AC 10, hand to hand",
            [base, strength, *helped],
            style,
            listed=known,
        )
        aim = self.by_score("dex", "dex_missiles", -1)
        stats.add(
            "attack_missile", "To hit AC 10, shooting", [base, aim, *helped], style, listed=known
        )
        quickness = [self.by_score("dex", "dex_initiative", -1)]
        quickness += off_target(self.effects.parts("initiative"))
        if kind := self.kind:
            quickness.append(
                self.rules[KINDS].part(kind.id, "initiative", kind.name, -kind.initiative)
            )
        roll = Action("Initiative", "initiative")
        stats.add(
            "initiative", "Initiative", quickness, signed, roll=roll, note="Lowest acts first."
        )

    def attacks(self) -> Iterator[DreadfulAttack]:
        """The weapon in hand first, and the fist last."""
        held: dict[str, tuple[Item, DreadfulWeapon]] = {}
        for item, weapon in sorted(self.weapons.values(), key=lambda each: each[0].place != "hand"):
            if item.place == "hand" and self.is_disarmed:
                continue
            key, magic = line_key(item), Enchantment.of(item).magic
            held.setdefault(f"{key}{magic:+}" if magic else key, (item, weapon))
        for key, (item, weapon) in held.items():
            magic = Enchantment.of(item).magic
            name = f"{weapon.name} {signed(magic)}" if magic else weapon.name
            yield self.attack(key, name, weapon, item)
        yield self.attack(UNARMED, "Fist", None, None)

    def attack(
        self, key: str, name: str, weapon: DreadfulWeapon | None, item: Item | None
    ) -> DreadfulAttack:
        magic = Enchantment.of(item).magic if item else 0
        aim, force = (item_parts(item, "attack"), item_parts(item, "damage")) if item else ((), ())
        gun = bool(weapon and weapon.ranges)
        base = self.stats["attack_missile" if gun and not self.member.foe else "attack_melee"]
        to_hit = self.stats.add(
            f"to_hit_{key}",
            f"{name}: to hit AC 10",
            [*base.parts, Part("Magic", -magic), *off_target(aim)],
            base.style,
            roll=Action(name, "attack", {"weapon": key}),
            note="It takes one more for each point of AC below 10.",
            listed=False,
        )
        spec = parse_dice(weapon.damage if weapon else self.rules[DICE][UNARMED].dice)
        dice = f"{spec.number}d{spec.sides}" if spec.number else "0"
        dice += f"×{spec.times}" if spec.times != 1 else ""
        plus = spec.plus * spec.times
        if item and item.damage:
            parts = [Part(name, plus, "house")]
        elif weapon and weapon.id not in self.rules[WEAPONS]:
            parts = [Part(name, plus, "default")]
        elif weapon:
            parts = [self.rules[WEAPONS].part(weapon.id, "damage", weapon.name, plus)]
        else:
            parts = [self.rules[DICE].part(UNARMED, "dice", name, plus)]
        parts += [
            Part("Magic", magic),
            *([] if gun or self.member.foe else [self.by_score("str", "str_damage")]),
        ]
        parts += [*force, *self.effects.parts("damage")]
        damage = self.stats.add(
            f"damage_{key}", f"{name}: damage", parts, plus_dice(dice), listed=False
        )
        return DreadfulAttack(key, name, to_hit, dice, damage, weapon)
