"""A character as the rules read it: class, training, gear, scores and all that acts on them."""

from functools import cached_property
from math import ceil

from mlt_desk.rules import Member, Number, Part, Pick, RuleRef, Stats, listed, summed
from mlt_desk.rulesets.acks.character.influences import Influences
from mlt_desk.rulesets.acks.character.rules import AVERAGE, CharacterRules
from mlt_desk.rulesets.acks.character.tables import (
    AGES,
    CLASSES,
    FIGHTING_STYLES,
    LANGUAGES,
    PROFICIENCIES,
    SPEEDS,
    TEMPLATES,
    Age,
    CharacterClass,
    Proficiency,
    Template,
    reached,
)
from mlt_desk.rulesets.acks.character.training import FilledSlots, HeldProficiency, Training
from mlt_desk.rulesets.acks.choices import ABILITIES, LOWEST_SCORE, AbilityKey
from mlt_desk.rulesets.acks.effects import Effects, brought_to, least_sure, lowest
from mlt_desk.rulesets.acks.gear.tables import Weapon
from mlt_desk.rulesets.acks.health.conditions import condition_effects

_WEAPON_FAMILIES = {"slings": ("bola", "net", "sling", "sap", "staff")}
_LIGHT_ARMOUR = 4
_LOWEST = Part(f"No score is below {LOWEST_SCORE}", LOWEST_SCORE)
_UNASSIGNED = Part("Not yet assigned", AVERAGE, "default")


class Character:
    def __init__(self, character_rules: CharacterRules, member: Member) -> None:
        self.character_rules, self.member = character_rules, member
        self.setting, self.rules = character_rules.setting, character_rules.rules
        self.vitality = character_rules.vitality
        self.choices = choices = self.setting.member_choices.of(member)
        self.level = choices.level
        self.chosen_class = character_rules.chosen_class(choices)
        self.class_row = character_rules.class_row(choices)
        """The class whose numbers count: the Normal Man's at level 0, and without a class."""
        self.has_unknown_class = character_rules.is_unknown_class(choices)
        self.has_class = choices.class_id in self.rules[CLASSES]
        adventurer = character_rules.is_adventurer(choices)
        self.training = Training(self.rules, self.class_row, choices, adventurer=adventurer)
        self.loadout = character_rules.gear.loadout(member)
        self.armour_ac = self.loadout.armour.row.ac if self.loadout.armour else 0
        self.best_armour = self.class_row.best_armour

        self.effects = self._influences(hindered=False)
        self.may_use_shield = self.class_row.shields + self.effects.total("shields") > 0
        self.barred_gear = self._barred_gear()
        self.hindered = bool(self.barred_gear)
        """Whether the character fights as level 0, without class powers."""
        if self.hindered:
            self.effects = self.hindered_effects

        self.qualifying = character_rules.qualifying_scores(choices)
        self.assigned = {k: v + choices.trade.get(k, 0) for k, v in self.qualifying.items()}
        """Before ageing. Slots and languages follow these."""
        self.race = character_rules.race_of(choices)
        self.years_later = character_rules.years_later(choices, self.race)

    # What is held

    def rank(self, feature_id: str) -> int:
        """The best rank in a proficiency, 1 for a power, and 0 for what is not held."""
        return self._ranks.get(feature_id, 0)

    @cached_property
    def _ranks(self) -> dict[str, int]:
        ranks = {power.id: 1 for power in self.training.powers}
        for held in self.training.held:
            if held.row:
                ranks[held.pick.id] = max(held.rank, ranks.get(held.pick.id, 0))
        return ranks

    def specialities(self, proficiency_id: str) -> tuple[str, ...]:
        held = self.training.held
        return tuple(h.pick.detail for h in held if h.pick.id == proficiency_id and h.row)

    @cached_property
    def styles(self) -> set[str]:
        rows = map(self.rules[FIGHTING_STYLES].find, self.specialities("fighting_style"))
        return {row.id for row in rows if row}

    @cached_property
    def speciality(self) -> set[Pick]:
        """The proficiencies picked for a power that changes their throws."""
        powers = self.training.powers
        special = (p for p in powers if any(each.startswith("speciality") for each in p.effects))
        return {pick for power in special for pick in self.training.picked_for(power)}

    def speciality_bonus(self, proficiency_id: str) -> int:
        special = any(pick.id == proficiency_id for pick in self.speciality)
        return self.effects.total("speciality") if special else 0

    def name_of(self, pick: Pick) -> str:
        return HeldProficiency(pick, self.rules[PROFICIENCIES].get(pick.id), 1).name

    @property
    def feature_names(self) -> list[str]:
        powers = [power.name for power in self.training.powers if not power.grants]
        return powers + [held.label for held in self.training.held]

    @cached_property
    def hindered_effects(self) -> Influences:
        """The effects that remain while barred gear is in use."""
        return self._influences(hindered=True)

    def _influences(self, *, hindered: bool) -> Influences:
        found = Influences(self.rules, self.training, self.level, self.armour_ac, hindered=hindered)
        for label, origin, rule, texts in self.vitality.effects(self.member):
            found.add(label, origin, texts, rule=rule)
        for key, parts in self.loadout.effects.by_key.items():
            found.by_key.setdefault(key, []).extend(parts)
        condition_effects(self.rules, self.member, found)
        return found

    @property
    def knows_hit_points(self) -> bool:
        """Without a class of these rules, only if someone has given them."""
        given = self.choices.hit_dice or "hp" in self.member.overrides
        return bool(given) or not self.has_unknown_class

    # Slots

    @property
    def has_intelligence(self) -> bool:
        """Until it has a score, the number of general slots and of languages is unknown."""
        return self.choices.scores[list(ABILITIES).index("int")] is not None

    @cached_property
    def intelligence_bonus(self) -> int:
        return max(0, self.character_rules.modifier(self.assigned["int"]))

    @cached_property
    def slots(self) -> tuple[FilledSlots, FilledSlots]:
        """Class proficiencies, then general ones."""
        row, age, effects = self.class_row, self.choices.age or 0, self.effects
        if not self.has_class:
            return self.training.fit(0, 0)
        in_class = reached(self.level, row.class_slots_at)
        general = reached(self.level, row.general_slots_at)
        general += reached(age, row.general_slots_at_ages)
        general += self.intelligence_bonus + effects.total("general_slots")
        general += self.character_rules.slots_kept(self.choices, self.intelligence_bonus, general)
        return self.training.fit(in_class + effects.total("class_slots"), general)

    @property
    def trades_to_forget(self) -> int:
        """A former Normal Man's proficiencies whose slots have faded, and are yet to be chosen."""
        general = self.slots[1]
        return max(0, min(len(general.picks), self.choices.former_slots) - general.size)

    @property
    def repeats_allowed(self) -> int:
        """How many slots may go on further ranks: not a Normal Man's first four."""
        slots = self.slots[0].size + self.slots[1].size + self.training.free.total()
        return slots - self.class_row.general_slots_at.count(0)

    def may_learn(self, row: Proficiency) -> bool:
        return not self.character_rules.option_needed(row)

    @cached_property
    def languages(self) -> tuple[str, ...]:
        table = self.rules[LANGUAGES]
        chosen = (
            table[key].name if key in table else self.lost_languages.get(key, key)
            for key in self.choices.languages
        )
        return tuple(dict.fromkeys((*self.race.languages, *chosen)))

    @property
    def lost_languages(self) -> dict[str, str]:
        """Those that a house rule has taken away, as against those typed in, with their names."""
        patch = self.rules.house_rules.get(LANGUAGES.id)
        lost = (key for key in self.choices.languages if patch and key in patch.remove)
        return {
            key: key.replace("_", " ").title() for key in lost if key not in self.rules[LANGUAGES]
        }

    @property
    def language_slots(self) -> int:
        free = self.character_rules.figure("free_languages")
        return free + self.intelligence_bonus + self.effects.total("languages")

    @property
    def literate(self) -> bool:
        bright = self.assigned["int"] >= self.character_rules.figure("literacy")
        schooled = self.rank("language") and len(self.choices.languages) < self.language_slots
        return bright or bool(schooled) or self.effects.total("literate") > 0

    # What the class allows

    def bar_to(self, row: CharacterClass) -> str:
        """Why the scores assigned so far rule out a class, if they do."""
        # A trade of points is made for one class, and is undone by a change to another.
        judged = self.assigned if row is self.chosen_class else self.qualifying
        placed = zip(judged.items(), self.choices.scores, strict=True)
        scores = {key: 99 if score is None else value for (key, value), score in placed}
        lacking = self.character_rules.shortfalls(row, scores)
        return f"Needs {listed(lacking)}." if lacking else ""

    @property
    def template(self) -> Template | None:
        rows = self.rules[TEMPLATES].rows
        return next((row for row in rows if row.class_id == self.choices.class_id), None)

    def may_wield(self, weapon: Weapon) -> bool:
        row = self.class_row
        if weapon.id in row.barred_weapons:
            return False
        kinds = {"any", weapon.id, weapon.group}
        if weapon.ranges:
            kinds.add("missile")
        if weapon.melee and not weapon.two_handed:
            kinds.add("one_handed")
        return not kinds.isdisjoint(row.weapons) or any(
            not kinds.isdisjoint(_WEAPON_FAMILIES.get(family, (family,)))
            for family in self.specialities("martial_training")
        )

    @cached_property
    def stealth_armour(self) -> int:
        """The highest AC that suits the party, and in which all that one can do still works."""
        limits = (feature.best_armour for feature in self.training.features)
        return min(self.best_armour, self.setting.party_kind.best_armour, *limits)

    @property
    def goes_light(self) -> bool:
        return self.stealth_armour <= _LIGHT_ARMOUR

    def _barred_gear(self) -> list[tuple[str, str]]:
        """The name and the kind of each thing in use that the class may not use."""
        armour, shield = self.loadout.armour, self.loadout.shield
        barred = [
            (arm.label, "weapon")
            for arm in self.loadout.weapons
            if arm.in_hand and not self.may_wield(arm.row)
        ]
        if armour and armour.row.ac > self.best_armour:
            barred.append((armour.label, "armour"))
        if shield and not self.may_use_shield:
            barred.append((shield.label, "shield"))
        return barred

    # Scores

    @cached_property
    def stats(self) -> Stats:
        """The six abilities."""
        stats = Stats(self.member)
        for key, placed in zip(ABILITIES, self.choices.scores, strict=True):
            parts = self._score_parts(key, placed)
            stats.add(key, ABILITIES[key], parts, at_least=_LOWEST, listed=bool(placed))
        return stats

    @cached_property
    def scores(self) -> dict[str, int]:
        return {key: int(stat) for key, stat in self.stats.items()}

    @cached_property
    def modifiers(self) -> dict[str, int]:
        return {key: self.character_rules.modifier(score) for key, score in self.scores.items()}

    @cached_property
    def ability_parts(self) -> dict[AbilityKey, Part]:
        """Each modifier as a reason: `Dexterity 16: +2`."""
        return {key: self.character_rules.modifier_part(key, self.scores[key]) for key in ABILITIES}

    @cached_property
    def stage(self) -> Age | None:
        age, race = self.choices.age, self.race
        if age is None:
            return None
        stage = "adult" if age >= race.adult else "youth"
        if stage == "adult" and not self.effects.total("ageless"):
            for later in ("middle_aged", "old", "ancient"):
                start = getattr(race, later)
                stage = later if start and age >= start + self.years_later else stage
        return self.rules[AGES][stage]

    @cached_property
    def _ageing(self) -> Effects:
        effects, stage = Effects(), self.stage
        if stage and stage.effects:
            origin = self.rules[AGES].origin(stage.id, "effects")
            if self.years_later and stage.id != "youth":
                # By the book, this stage would begin at another age.
                origin = least_sure(origin, "default")
            effects.add(stage.name, origin, stage.effects, rule=RuleRef(AGES.id, stage.id))
        return effects

    def _score_parts(self, key: AbilityKey, placed: int | None) -> list[Part]:
        parts = [Part("Assigned", placed) if placed else _UNASSIGNED]
        score = self.assigned[key]
        if score != parts[0].amount:
            if change := self.character_rules.score_changes(self.choices).get(key):
                parts.append(change)
            parts.append(Part("Points traded", self.choices.trade.get(key, 0)))
        if ageing := self._ageing.parts(key):
            least = self.character_rules.minimums(self.class_row)
            aged, floor = score + self._ageing.total(key), min(score, least.get(key, LOWEST_SCORE))
            parts += [*ageing, Part(f"Age takes it no lower than {floor}", max(0, floor - aged))]
            score = max(aged, floor)
        parts += self.effects.parts(key) + self.vitality.score_parts(self.member, key, score)
        fixed = lowest(self.effects, f"{key}_becomes")
        return brought_to(parts, fixed) if fixed else parts

    @cached_property
    def load_limits(self) -> tuple[int, ...]:
        """The most that can be carried at each speed, in stone."""
        rows, shift = self.rules[SPEEDS].rows, self.character_rules.load_shift
        extra = self.effects.total("load_limit")
        limits = [row.stone + shift(self.modifiers, row is rows[-1]) + extra for row in rows]
        changes = self.vitality.capacity_parts(self.member) + self.effects.parts("capacity")
        most = max(0, limits[-1] + int(summed(changes)))
        return (*(max(0, min(limit, most)) for limit in limits[:-1]), most)

    def steps_slower(self, load: Number) -> int:
        """How many of those limits a load is over."""
        stone = ceil(load)
        return len([limit for limit in self.load_limits if stone > limit])
