"""The steps of making a character."""

from collections import Counter
from collections.abc import Iterator, Sequence

from mlt_desk.rules import (
    Ability,
    AbilityBoard,
    Action,
    Draft,
    Field,
    Figures,
    Game,
    Joined,
    MoneyField,
    Note,
    NumberField,
    Option,
    Pick,
    PickOne,
    Section,
    Slots,
    Step,
    TextField,
    Tile,
    dotted,
    equipment_text,
    listed,
    sets_choice,
    sets_member,
    signed,
)
from mlt_desk.rulesets.acks import names
from mlt_desk.rulesets.acks.character.forms.proficiencies import power_fields, slot_sections
from mlt_desk.rulesets.acks.character.sheet import CharacterSheet
from mlt_desk.rulesets.acks.character.tables import (
    ALIGNMENTS,
    ANY_ARMOUR,
    CLASSES,
    LANGUAGES,
    POWERS,
    RACES,
    SAVES,
    CharacterClass,
)
from mlt_desk.rulesets.acks.choices import (
    ABILITIES,
    HIGHEST_LEVEL,
    HIGHEST_SCORE,
    LOWEST_SCORE,
    MOST_EXPERIENCE,
    OLDEST,
    AbilityKey,
    MemberChoices,
)

Placed = Sequence[int | None]
TYPE_DICE = Action("Type my dice", "roll-abilities")
TYPE_SCORES = Action("Type scores", "type-scores")


def at_once(label: str, procedure: str) -> Action:
    return Action(label, procedure, ask=False)


def spaced(array: Sequence[int]) -> str:
    return "  ".join(map(str, array))


class CharacterForm:
    def __init__(self, game: Game, sheet: CharacterSheet) -> None:
        self.game, self.stats = game, sheet.stats
        self.character = character = sheet.character
        self.ruleset, self.rules = character.ruleset, character.rules
        self.member, self.id, self.choices = (
            character.member,
            character.member.id,
            character.choices,
        )

    def steps(self) -> list[Step]:
        spells = self.ruleset.spells.step(self.character)
        return [
            Step("abilities", "Abilities", self.abilities),
            Step("class", "Class", self.class_and_level),
            Step("proficiencies", "Proficiencies", lambda: slot_sections(self.character)),
            *([spells] if spells else []),
            Step("wealth", "Wealth", self.wealth),
            Step("identity", "Name", self.identity),
        ]

    def figures(self, title: str, key: str, **labels: str) -> Section:
        """Some of the sheet's numbers, by key, to watch while choosing."""
        stats, tiles = self.stats, []
        for name, label in labels.items():
            both = name == "ac" and "ac_missile" in stats
            value = Joined((stats["ac"], stats["ac_missile"])) if both else stats[name]
            tiles.append(Tile(label, value))
        return Section(title, [Figures(key=key, value=tuple(tiles))])

    # Abilities

    def abilities(self) -> list[Section]:
        free = self.ruleset.figures.assigns_freely
        title = "Drag each score to an ability" if free else "Scores, in the order rolled"
        arrange = at_once("Arrange for my class" if free else "Choose for me", "arrange")
        gives = self.figures(
            "What these scores give",
            "from_scores",
            hp="Hit points",
            ac="Armour class",
            attack_melee="Melee",
            attack_missile="Missile",
            speed="Speed",
            henchmen_max="Henchmen",
        )
        board = Section(title, [self.board()], [arrange], hint=self._open_classes())
        return [self.arrays(), board, self.adjustments(), gives]

    def _open_classes(self) -> str:
        if None in self.choices.scores:
            return ""
        rows = (row for row in self.rules[CLASSES].rows if row.max_level)
        open_to = [row.name for row in rows if not self.character.bar_to(row)]
        return f"These scores allow {listed(open_to) or 'no class'}."

    def arrays(self) -> Section:
        arrays, tier = self.choices.arrays, self.ruleset.tier
        actions = [at_once("Roll", "roll-abilities"), TYPE_DICE, TYPE_SCORES]
        sets = tier.score_sets if self.member.role == "pc" else 1
        if self.member.role == "pc" and arrays and self.choices.rerolls < tier.rerolls:
            actions.append(Action("Roll one again", "roll-again"))
        hint = "3d6 for each ability, in order." + f" Take one of {sets} sets." * (sets > 1)
        offers = [(str(place), f"Set {place + 1}", array) for place, array in enumerate(arrays)]
        return Section("The rolls", self.array_picker(offers, Counter()), actions, hint)

    def array_picker(
        self, offers: Sequence[tuple[str, str, tuple[int, ...]]], takers: Counter[tuple[int, ...]]
    ) -> list[Field]:
        """Each offer is an id, a label and the scores."""
        arrays = {key: array for key, _, array in offers}
        options = [
            Option(
                key,
                label,
                spaced(array),
                badge=dotted(
                    f"total {sum(array)}", f"taken by {takers[array]}" * (takers[array] > 1)
                ),
            )
            for key, label, array in offers
        ]
        taken = next((key for key, array in arrays.items() if array == self.choices.pool), "")

        def take(draft: Draft, key: str) -> None:
            if key in arrays and key != taken:
                self.ruleset.builder.take_array(draft, self.id, arrays[key])

        picker = PickOne(key="array", options=options, value=taken, style="figures", apply=take)
        return [picker] if offers else []

    def board(self) -> AbilityBoard:
        character, choices = self.character, self.choices
        abilities = []
        for (key, name), placed in zip(ABILITIES.items(), choices.scores, strict=True):
            now = character.scores[key]
            note = f"counts as {now}" if placed and now != placed else ""
            modifier = signed(character.modifiers[key]) if placed else ""
            prime = key in character.class_row.prime_requisites
            abilities.append(Ability(key, name, modifier, prime, note))
        return AbilityBoard(
            key="scores",
            abilities=abilities,
            pool=choices.pool or [score for score in choices.scores if score],
            value=choices.scores,
            typed=(LOWEST_SCORE, HIGHEST_SCORE),
            apply=self._place,
        )

    def _place(self, draft: Draft, placed: Placed) -> None:
        """A typed score that is not among the tokens takes the place of one of them."""
        old = MemberChoices.of(draft.member(self.id))
        wanted = Counter(filter(None, placed))
        tokens = Counter(old.pool or filter(None, old.scores))
        new = wanted - tokens
        displaced = (Counter(filter(None, old.scores)) - wanted) if new else Counter()
        spare = sorted((tokens - wanted - displaced).elements(), reverse=True)
        pool = sorted([*wanted.elements(), *spare][: len(ABILITIES)], reverse=True)
        if not self.ruleset.figures.assigns_freely and len(pool) == len(ABILITIES):
            pool = [score or spare.pop(0) for score in placed]
        if not new and old.pool:
            draft.choose(self.id, scores=placed)
        elif len(pool) < len(ABILITIES):
            draft.choose(self.id, scores=placed, pool=None)
        else:
            draft.choose(self.id, scores=placed, pool=pool, arrays=old.arrays or (pool,))

    def adjustments(self) -> Section:
        def trades(key: AbilityKey) -> Field:
            def apply(draft: Draft, points: int | None) -> None:
                trade = {**MemberChoices.of(draft.member(self.id)).trade, key: points}
                draft.choose(self.id, trade={k: n for k, n in trade.items() if n})

            points = self.choices.trade.get(key, 0)
            return NumberField(
                key=f"trade_{key}", label=key.upper(), value=points, low=-9, high=9, apply=apply
            )

        figure = self.ruleset.figures.figure
        hint = (
            f"With a class chosen, {figure('trade_cost')} points from another ability buy 1 in "
            f"a prime requisite. None may go below {figure('prime_requisite')}."
        )
        return Section("Trade points", list(map(trades, ABILITIES)), hint=hint, inline=True)

    # Class

    def class_and_level(self) -> list[Section]:
        advancement, character = self.ruleset.advancement, self.character
        rows = sorted(self.rules[CLASSES].rows, key=lambda row: not row.max_level)
        classes = PickOne(
            key="class",
            options=[self._class_option(row) for row in rows],
            value=self.choices.class_id,
            style="cards",
            apply=lambda draft, key: advancement.set_class(draft, self.id, key),
        )
        sections = [
            Section("Class", [classes], [at_once("Choose for me", "choose-class")]),
            Section(
                "Advancement", list(self._level_fields()), list(self._level_actions()), inline=True
            ),
        ]
        if fields := power_fields(character):
            choose = [at_once("Choose for me", "choose-powers")]
            sections.append(Section("What the class lets you choose", fields, choose))
        saves = {f"save_{row.id}": row.short for row in self.rules[SAVES].rows}
        sections.append(self.figures("At this level", "from_class", hp="Hit points", **saves))
        if powers := tuple(self._powers()):
            listing = Slots(key="powers", options=(), size=0, granted=powers)
            sections.append(Section("Powers", [listing]))
        return sections

    def _class_option(self, row: CharacterClass) -> Option:
        armour = (
            "any armour" if row.best_armour >= ANY_ARMOUR else f"armour to AC {row.best_armour}"
        )
        primes = ", ".join(key.upper() for key in row.prime_requisites)
        badge = dotted(f"d{row.hit_die}", primes, armour if row.best_armour else "no armour")
        return Option(row.id, row.name, row.summary, self.character.bar_to(row), badge)

    def _level_fields(self) -> Iterator[Field]:
        yield NumberField(
            key="level",
            label="Level",
            value=self.choices.level,
            high=max(HIGHEST_LEVEL, self.choices.level),
            apply=lambda draft, level: self.ruleset.advancement.set_level(draft, self.id, level),
        )
        if self.ruleset.options.experience:
            needed = self.ruleset.figures.next_level_at(
                self.character.class_row, self.choices.level
            )
            yield NumberField(
                key="xp",
                label="Experience",
                help=f"The next level needs {needed:,}." if needed else "",
                value=self.choices.xp,
                high=MOST_EXPERIENCE,
                apply=sets_choice(self.id, "xp"),
            )

    def _level_actions(self) -> Iterator[Action]:
        if self.character.has_class and self.ruleset.figures.dice_to_roll(self.choices.level):
            yield at_once("Roll hit points", "roll-hit-points")
            yield Action("Type my dice", "roll-hit-points")
        if self.character.has_class and self.ruleset.advancement.can_rise(self.game, self.member):
            yield Action("Level up", "level-up")

    def _powers(self) -> Iterator[Option]:
        table, now = self.rules[POWERS], self.choices.level
        for key, level in self.character.class_row.powers_by_level:
            if power := table.get(key):
                when = f"at level {level}" if level > now else "held"
                yield Option(key, power.name, power.text(max(now, level)), badge=when)

    # Wealth

    def wealth(self) -> list[Section]:
        currency, member, template = self.ruleset.currency, self.member, self.character.template
        dice, each = self.ruleset.builder.starting_wealth(member)
        rolled = "d" in dice
        due = f"{dice} × {currency.format(each)}" if rolled else currency.format(each)
        actions = []
        if not self.choices.has_wealth:
            actions = [at_once("Roll" if rolled else f"Take {due}", "take-wealth")]
            actions += [Action("Type my dice", "take-wealth")] * rolled
            if template:
                actions.append(at_once(f"Take the {template.name} template", "take-template"))

        def keep(draft: Draft, amount: int) -> None:
            draft.change(self.id, safe=amount)
            draft.choose(self.id, has_wealth=True)

        money = MoneyField(
            key="safe", label="In safe keeping", currency=currency, value=member.safe, apply=keep
        )
        kit = Note(key="kit", value=equipment_text(self.game, member) or "Nothing yet.")
        hint = "Shop item by item on the Equipment tab."
        return [
            Section("Wealth", [money], actions, f"Starting wealth is {due}."),
            Section("Kit", [kit], [at_once("Buy for me", "buy-kit")], hint),
            self.figures(
                "With this kit",
                "from_kit",
                ac="Armour class",
                load="Stone",
                speed="Speed",
                money="Money",
            ),
        ]

    # Name and age

    def identity(self) -> list[Section]:
        name = TextField(
            key="name", label="Name", value=self.member.name, apply=sets_member(self.id, "name")
        )
        met = names.peoples(self.rules, self.ruleset.options.juncture)
        peoples = [
            Option(row.id, row.name, barred="" if row in met else "Not met at this juncture.")
            for row in self.rules[names.PEOPLES].rows
        ]
        sexes = [Option("male", "Man"), Option("female", "Woman")]
        fields = [name, self._menu("people", "People", peoples), self._menu("sex", "Sex", sexes)]
        if rows := self.rules[ALIGNMENTS].rows:
            alignments = [Option(row.id, row.name, row.summary) for row in rows]
            fields.append(self._menu("alignment", "Alignment", alignments))
        rolls = [at_once("Roll", "roll-age"), Action("Type my dice", "roll-age")]
        return [
            Section("Name", fields, [at_once("Suggest a name", "choose-name")], inline=True),
            Section("Age", self.age_fields(), rolls, self._ageing(), inline=True),
            self._languages(),
        ]

    def _menu(self, key: str, label: str, options: Sequence[Option]) -> Field:
        options = [Option("", "Not chosen"), *options]
        value = getattr(self.choices, key)
        return PickOne(
            key=key, label=label, options=options, value=value, apply=sets_choice(self.id, key)
        )

    def years_field(self, key: str, label: str, help: str = "") -> Field:
        return NumberField(
            key=key,
            label=label,
            help=help,
            value=getattr(self.choices, key),
            low=1,
            high=OLDEST,
            optional=True,
            apply=sets_choice(self.id, key),
        )

    def age_fields(self) -> list[Field]:
        return [self.years_field("age", "Age")]

    def _ageing(self) -> str:
        stage, race = self.character.stage, self.rules[RACES][self.character.class_row.race]
        if stage and stage.effects:
            return f"{stage.name}: {', '.join(stage.effects).upper().replace('-', '−')}."
        start = race.middle_aged + self.character.years_later
        return f"Middle age begins at {start}." if race.middle_aged else ""

    def _languages(self) -> Section:
        character = self.character
        native = self.rules[RACES][character.class_row.race].languages

        def learn(draft: Draft, picks: Sequence[Pick]) -> None:
            draft.choose(self.id, languages=tuple(dict.fromkeys(pick.id for pick in picks)))

        slots = Slots(
            key="languages",
            options=[
                Option(r.id, r.name) for r in self.rules[LANGUAGES].rows if r.name not in native
            ],
            free=True,
            size=character.language_slots,
            value=tuple(map(Pick, self.choices.languages)),
            granted=[Option(name, name) for name in native],
            apply=learn,
        )
        reading = "Reads and writes them." if character.literate else "Cannot read or write."
        most = character.language_slots
        hint = f"Up to {most} may be chosen. {reading}" if most else reading
        return Section("Languages", [slots], [at_once("Choose for me", "choose-languages")], hint)
