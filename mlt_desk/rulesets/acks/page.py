"""A character's printed page, in full and in brief."""

from collections.abc import Iterator
from typing import NamedTuple

from mlt_desk.rules import (
    GAP,
    Action,
    Band,
    Block,
    Cell,
    Game,
    Gauge,
    Group,
    Heading,
    Joined,
    Line,
    Listing,
    Page,
    PencilBox,
    Prose,
    Stat,
    Tile,
    Tiles,
    Track,
    band,
    brief_equipment,
    dotted,
    equipment_listing,
    gaps,
    notes_prose,
    plain,
    preprinted,
    signed,
    thrown_boxes,
    weight_text,
)
from mlt_desk.rulesets.acks.blocks import ATTACK_HEADINGS, defence_widths, move_text, pace_group
from mlt_desk.rulesets.acks.character.sheet import AttackLine, CharacterSheet
from mlt_desk.rulesets.acks.character.tables import (
    ALIGNMENTS,
    SAVES,
    THROWS,
    UNDEAD,
    Feature,
    at,
)
from mlt_desk.rulesets.acks.character.throws import key_of, turning_level
from mlt_desk.rulesets.acks.character.training import ADVENTURING
from mlt_desk.rulesets.acks.choices import ABILITIES
from mlt_desk.rulesets.acks.followers.pages import blank_retinue, retinue_block
from mlt_desk.rulesets.acks.setting import PEOPLES
from mlt_desk.rulesets.acks.spells.casting import Spells, blank_spells
from mlt_desk.rulesets.acks.spells.tables import CASTERS
from mlt_desk.rulesets.acks.treasure.listing import magic_listing

_TURNING_WORDS = {"T": "turns", "D": "destroys"}
_MOST_BOXES = 30
_LONG_LIST = 10
_BLANK_ATTACKS_CAPTION = f"Move {GAP}′ a round, {GAP}′ a turn, {GAP} miles a day"


class ListedFeature(NamedTuple):
    """A proficiency or a power, as it is listed."""

    name: str
    text: str
    throw: Stat | None
    row: Feature | None


class CharacterPage:
    def __init__(self, game: Game, sheet: CharacterSheet, *, blank: bool = False) -> None:
        """A `blank` page has room for what only some characters have."""
        self.blank, self.spells = blank, Spells.of(game)
        self.game, self.sheet, self.stats = game, sheet, sheet.stats
        self.character = character = sheet.character
        self.rules, self.member = character.rules, character.member
        self.character_rules, self.currency = character.character_rules, character.setting.currency
        self.features = list(self._features())

    def page(self) -> Page:
        retinue = blank_retinue(self.game) if self.blank else retinue_block(self.game, self.member)
        thrown = {line.item_id for line in self.sheet.attacks if line.thrown and line.missile}
        equipment = equipment_listing(self.game, self.member, thrown=thrown)
        for_the_day, described = self._spells()
        extras = list(self._extras(brief=False))
        # Long lists go last, so as not to push the gear off the first page.
        last = [b for b in extras if isinstance(b, Listing) and len(b.lines) > _LONG_LIST]
        bands = (
            band(self._scores()),
            self._defences(brief=False),
            band(self._attacks(brief=False)),
            *map(band, for_the_day),
            band(self._throws(), self._training(), widths=(1, 2)),
            *(band(block) for block in extras if block not in last),
            band(equipment, self._load_and_money(), widths=(2, 1)),
            *map(band, [retinue] if retinue else []),
            *map(band, (*described, *last)),
            band(notes_prose(self.member)),
        )
        named = ((each.name, each.text) for each in self.features)
        reference = (*named, *self.spells.reference(self.character))
        return Page(self._subtitle(), bands, self._brief(), reference)

    def _spells(self) -> tuple[list[Listing], list[Listing]]:
        """What goes under the attacks, and what is too long to."""
        spells = self.spells.block(self.character)
        if spells is None:
            return [blank_spells()] if self.blank and self.rules[CASTERS] else [], []
        by_name = self.spells.block(self.character, brief=True)
        if len(spells.lines) <= _LONG_LIST or by_name is None:
            return [spells], []
        return [by_name._replace(title="Spells for the day")], [
            spells._replace(ticks_elsewhere=True)
        ]

    def brief_page(self) -> Page:
        return Page(self._subtitle(), self._brief())

    def _brief(self) -> tuple[Band, ...]:
        spells = self.spells.block(self.character, brief=True)
        return (
            self._defences(brief=True),
            band(self._attacks(brief=True)),
            *map(band, [spells] if spells else []),
            band(self._training()._replace(caption="", spare=0), self._belongings(), widths=(4, 3)),
            *map(band, (*self._paragraphs(), *self._extras(brief=True))),
        )

    def _belongings(self) -> Listing:
        stats, member, money = self.stats, self.member, self.currency
        purse = f"Purse: {money.format_coins(member.purse) if member.purse else ''}"
        kept = f"{money.format(member.safe)} in safe keeping" if member.safe else ""
        xp = preprinted(f"{stats['xp'].text} XP", f"{GAP} XP") if "xp" in stats else ""
        load = stats["load"]
        limits = self.character.load_limits
        limit = next((each for each in limits if load.value <= each), limits[-1])
        carried = f"{load.text} of {weight_text(limit)} stone · {stats['speed'].text} a turn"
        caption = preprinted(carried, f"{GAP} stone · {GAP}′ a turn")
        more = (
            preprinted(purse, "Purse:"),
            preprinted(kept, f"{GAP} in safe keeping") if kept else "",
            xp,
        )
        return brief_equipment(self.game, member, *more, caption=caption)

    def _extras(self, *, brief: bool) -> Iterator[Block]:
        """What only some characters have."""
        yield from self.character.vitality.blocks(self.stats)
        yield from self._turning()
        if not brief and (book := self.spells.book_block(self.character)):
            yield book
        if magic := magic_listing(self.game, self.member):
            yield magic

    def _subtitle(self) -> str:
        character, choices = self.character, self.character.choices
        titles, stage = character.class_row.titles, character.stage
        age = self.character_rules.age_words(choices)
        if stage and stage.effects:  # An import knows by this that the scores allow for it.
            age[0] += f" ({stage.name.lower()})"
        alignment = self.rules[ALIGNMENTS].get(choices.alignment)
        unlettered = " (cannot read)" if character.languages and not character.literate else ""
        # One keeps a people that a house rule has since removed.
        people = self.rules[PEOPLES].get(choices.people) or self.rules.book[PEOPLES].get(
            choices.people
        )
        text = dotted(
            self.sheet.title,
            at(titles, character.level - 1) if titles and character.level else "",
            people.name if people else choices.people,
            alignment.name if alignment else choices.alignment,
            ", ".join(age),
            ", ".join(character.languages) + unlettered,
        )
        sides = ["Alignment"] if self.rules[ALIGNMENTS] else []
        ages = self.character_rules.age_cells(choices)
        return preprinted(text, gaps("Class", "Level", "People", *sides, *ages, "Languages"))

    def _scores(self) -> Tiles:
        modifiers = self.character.modifiers
        return Tiles(
            tuple(
                Tile(label, self.stats[key], signed(modifiers[key]))
                if self.stats[key].listed
                else Tile(label, "")
                for key, label in ABILITIES.items()
            )
        )

    def _defences(self, *, brief: bool) -> Band:
        stats, hp = self.stats, self.stats["hp"]
        healing = self.character.vitality.healing_note(self.character.level)
        boxes = int(hp) if self.character.knows_hit_points else 0
        track = Track(
            "Hit points",
            hp,
            boxes,
            min(boxes, self.member.damage),
            "" if brief else preprinted(healing),
        )
        shielded, kinds = self.blank or "ac_no_shield" in stats, self.character_rules.armour_classes
        usual = "with shield" if shielded else ""
        armour = [Tile(kind.word or usual, stats[kind.key]) for kind in kinds]
        if shielded:
            armour.append(Tile("no shield", stats.get("ac_no_shield", ""), minor=True))
        rows = self.rules[SAVES].rows
        saves = tuple(Tile(row.short, stats.get(f"save_{row.id}", "")) for row in rows)
        widths = defence_widths(len(saves))
        if "magic_save_bonus" in stats or (self.blank and "spells" in self.rules[SAVES]):
            saves += (Tile("vs magic", stats.get("magic_save_bonus", ""), minor=True),)
        groups = (Group("Armour class", tuple(armour)), Group("Saving throws", saves))
        return band(track, *groups, pace_group(self.sheet, blank=self.blank), widths=widths)

    def _purse(self) -> PencilBox:
        purse = self.member.purse
        return PencilBox("Purse", self.currency.format_coins(purse) if purse else "")

    def _attacks(self, *, brief: bool) -> Listing:
        stats = self.stats
        caption = dotted(
            f"Surprise {stats['surprise'].text}" if stats["surprise"].value else "",
            move_text(int(stats["speed"])),
        )
        caption = preprinted(caption, _BLANK_ATTACKS_CAPTION)
        headings: tuple[Heading, ...] = (Heading("Weapon", 7, bold=True), *ATTACK_HEADINGS)
        lines = [self._attack(line, brief) for line in self.sheet.attacks if not line.other_grip_of]
        if not brief or self.blank:
            return Listing("Attacks", headings, tuple(lines), caption, spare=not brief)
        headings = tuple(heading._replace(text="") for heading in headings)
        if any(line.boxes for line in lines):
            headings += (Heading(width=9, ticks=True),)
            lines = [line._replace(cells=(*line.cells, "")) for line in lines]
        return Listing("", headings, tuple(lines))

    def _attack(self, line: AttackLine, brief: bool) -> Line:
        notes: list[Cell] = list(line.notes)
        for other in self.sheet.attacks:
            if other.other_grip_of == line.key:
                grip: list[Cell] = [other.damage_bonus, "in two hands"]
                grip += ["at", other.throw] if other.throw.value != line.throw.value else []
                notes.insert(0, Joined(tuple(grip), " "))
        ranges = " / ".join(map(str, line.ranges))
        cells = (line.name, line.throw, line.damage_bonus, ranges, Joined(tuple(notes), "; "))
        return Line(cells, line.throw.roll, boxes=self._shots(line) if brief else 0)

    def _shots(self, line: AttackLine) -> int:
        """On a brief page, what is shot or thrown is ticked off beside the attack."""
        if not line.missile:
            return 0
        gear, item = self.character_rules.gear, self.member.item(line.item_id)
        if line.thrown:
            return thrown_boxes(item)
        shot = gear.ammunition(self.member.items, item)
        return min(_MOST_BOXES, gear.shop.ware_of(shot).left_in(shot)) if shot else 0

    def _general_throws(self) -> list[Stat]:
        keys = (*self.rules[THROWS], "reaction", "reaction_speaking")
        return [self.stats[key] for key in keys if key in self.stats]

    def _throws(self) -> Listing:
        throws = self._general_throws()
        lines = tuple(Line((preprinted(stat.label), stat), stat.roll) for stat in throws)
        return Listing(
            "Throws", (Heading(width=3), Heading(width=2, align="right")), lines, preprinted("d20")
        )

    def _features(self) -> Iterator[ListedFeature]:
        character, level = self.character, self.character.level
        for held in character.training.held:
            if held.pick != ADVENTURING:
                text = held.text(self.rules, level)
                bonus = character.effects.total("speciality")
                if held.pick in character.speciality and bonus > 0:
                    text += f" Speciality: {signed(bonus)}."
                yield ListedFeature(held.label, text, self.stats.get(key_of(held)), held.row)
        for power in character.training.powers:
            if power.printed and not power.grants and not power.options:
                throw = self.stats.get(f"throw_{power.id}")
                yield ListedFeature(power.name, power.text(level), throw, power)

    def _training(self) -> Listing:
        lines = tuple(
            Line((name, text, throw or ""), throw.roll if throw else None)
            for name, text, throw, _ in self.features
        )
        headings = (Heading(width=6, bold=True), Heading(width=14), Heading(width=2, align="right"))
        adventurer = self.blank or self.character.rank(ADVENTURING.id)
        caption = preprinted("with Adventuring") if adventurer else ""
        return Listing("Proficiencies and powers", headings, lines, caption, spare=not lines)

    def _turning(self) -> Iterator[Listing]:
        level, lines = turning_level(self.character), []
        for row in self.rules[UNDEAD].rows if level else ():
            stat, word = self.stats.get(f"turn_{row.id}"), at(row.turning, level - 1)
            if cell := stat or _TURNING_WORDS.get(word):
                certain = Action(f"Turn {row.name.lower()}", "turn-undead", {"undead": row.id})
                lines.append(Line((row.name, cell), stat.roll if stat else certain))
        if lines:
            headings = (Heading(), Heading(align="right"))
            yield Listing(
                "Turning undead", headings, tuple(lines), "d20, then 2d6 Hit Dice", across=3
            )

    def _load_and_money(self) -> list[Block]:
        currency, speed = self.currency, Joined((self.stats["speed"], "a turn"), " ")
        marks = tuple(dict.fromkeys(self.character.load_limits))
        lines = [Line((preprinted("In safe keeping"), currency.format(self.member.safe)))]
        if "xp" in self.stats:
            lines += [Line(pair) for pair in self._experience()]
        return [
            Gauge("Load and money", self.stats["load"], marks, "stone", speed),
            Listing("", (Heading(), Heading(align="right", bold=True)), tuple(lines)),
            self._purse(),
        ]

    def _experience(self) -> Iterator[tuple[str, Cell]]:
        bonus, character = self.sheet.number("xp_bonus"), self.character
        yield "Experience" + (f", {signed(bonus)}%" if bonus else ""), self.stats["xp"]
        if needed := self.character_rules.next_level_at(character.class_row, character.level):
            yield "Next level at", plain(needed)

    def _paragraphs(self) -> Iterator[Prose]:
        """The scores and the throws, a line each."""
        stats, member, modifiers = self.stats, self.member, self.character.modifiers
        scores = (
            f"{key.upper()} {stats[key].text}"
            + (f" ({signed(modifiers[key])})" if modifiers[key] else "")
            for key in ABILITIES
            if stats[key].listed
        )
        names = tuple(key.upper() for key in ABILITIES)
        unfilled = dotted(*(f"{name} {GAP}" for name in names))
        yield Prose("Abilities", preprinted(dotted(*scores), unfilled), terms=names)
        throws = self._general_throws() + ([stats["surprise"]] if stats["surprise"].value else [])
        text = dotted(*(f"{stat.label} {stat.text}" for stat in throws))
        unfilled = dotted(*(f"{stat.label} {GAP}{'+' if stat.roll else ''}" for stat in throws))
        yield Prose("Throws", preprinted(text, unfilled), terms=tuple(stat.text for stat in throws))
        if notes := notes_prose(member).text:
            yield Prose("Notes", notes)
