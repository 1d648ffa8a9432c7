"""The steps of making a character."""

from collections.abc import Mapping, Sequence
from typing import Any

from mlt_desk.rules import (
    DICE,
    Ability,
    Draft,
    Entries,
    Game,
    Member,
    MemberForm,
    Note,
    NumberField,
    Option,
    PickOne,
    Section,
    Step,
    TableSpec,
    TextField,
    choose_for_me,
    dotted,
    equipment_text,
    figure,
    full_text,
    listed,
    roll_actions,
    sets_party_choice,
    signed,
)
from mlt_desk.rulesets.dreadful.choices import (
    HIGHEST_LEVEL,
    HIGHEST_SCORE,
    DreadfulChoices,
    DreadfulOptions,
    WrittenTalent,
)
from mlt_desk.rulesets.dreadful.making import procedures
from mlt_desk.rulesets.dreadful.making.generator import set_class
from mlt_desk.rulesets.dreadful.page import ability_notes
from mlt_desk.rulesets.dreadful.reference import talent_effect
from mlt_desk.rulesets.dreadful.sheet import DreadfulSheet
from mlt_desk.rulesets.dreadful.tables import (
    ABILITIES,
    CLASSES,
    KINDS,
    POWERS,
    SKILLS,
    SOCIAL_CLASSES,
    STERLING,
    Calling,
    SocialClass,
    Talent,
)

_ROLLED_UNDER = (Option("", "Usual"), *(Option(key, key.upper()) for key in ABILITIES))
_TIMES = ("Instantaneous", "1 segment", "3 segments", "1 round", "1 minute", "1 turn")
_DURATIONS = ("1 round", "1 round a level", "1 minute", "1 turn", "1 turn a level", "1 hour")


def party_form(game: Game) -> list[Section]:
    level = NumberField(
        key="level",
        label="Starting level",
        value=DreadfulOptions.of(game.ruleset).level,
        low=1,
        high=HIGHEST_LEVEL,
        apply=sets_party_choice("level"),
    )
    hint = "New characters start at this level, and their henchmen at half of it."
    return [Section("The campaign", [level], hint=hint)]


def _funds_text(row: SocialClass) -> str:
    terms = ((row.pounds, "£{}"), (row.shillings, "{} s"), (row.pence, "{} d"))
    return listed(form.format(dice) for dice, form in terms if dice != "0")


class DreadfulForm(MemberForm):
    def __init__(self, game: Game, member: Member) -> None:
        super().__init__(game, member)
        self.character = DreadfulChoices.of(member)
        self.sheet = game.sheet_as(member.id, DreadfulSheet)

    def steps(self) -> list[Step]:
        return [
            Step("abilities", "Abilities", self._abilities),
            Step("class", "Class", self._class),
            Step("hit_points", "Hit dice", self._hit_points),
            Step("station", "Name and station", self._station),
            Step("talents", "Skills", self._talents),
        ]

    def _abilities(self) -> list[Section]:
        character, calling = self.character, self.sheet.calling
        notes = ability_notes(self.rules, self.sheet)
        primes = calling.abilities[:1] if calling else ()
        abilities = [
            Ability(key, name, prime=key in primes, note=notes.get(key, "") if score else "")
            for (key, name), score in zip(ABILITIES.items(), character.scores, strict=True)
        ]
        board = self.score_board(abilities, 1, HIGHEST_SCORE)
        actions = [
            *roll_actions(procedures.roll_abilities.id),
            choose_for_me("abilities", "Assign for me"),
        ]
        hint = (
            f"Roll {self.rules[DICE]['ability'].dice} six times, keep the best three of each, and "
            "put the scores where you like. Constitution is your very life."
        )
        shown = self.figures(
            ac="Armour class", initiative="Initiative", system_shock="System shock"
        )
        return [Section("Abilities", [board], actions, hint), Section("What they give", [shown])]

    def _class(self) -> list[Section]:
        character, member_id = self.character, self.member.id

        def option(table: TableSpec[Calling], row: Calling, die: int) -> Option:
            badge = dotted(f"d{die}", *(key.upper() for key in row.abilities[:1]))
            in_full = full_text(self.rules, table, row.id, row.summary)
            return Option(row.id, row.name, row.summary, badge=badge, in_full=in_full)

        cards = PickOne(
            key="class",
            options=[option(CLASSES, row, row.die) for row in self.rules[CLASSES].rows],
            value=character.class_id,
            style="cards",
            apply=lambda draft, class_id: set_class(draft, member_id, class_id),
        )
        sections = [Section("Class", [cards], [choose_for_me("class")])]
        row = self.rules[CLASSES].get(character.class_id)
        kinds = [kind for kind in self.rules[KINDS].rows if kind.class_id == character.class_id]
        if row and kinds:
            kind = PickOne(
                key="kind",
                options=[option(KINDS, kind, kind.die or row.die) for kind in kinds],
                value=character.kind,
                style="cards",
                apply=lambda draft, kind: set_class(draft, member_id, row.id, kind),
            )
            sections.append(Section(f"Kind of {row.name}", [kind]))
        level = NumberField(**self.stored("level", "Level"), low=1, high=HIGHEST_LEVEL)
        shown = self.figures(ac="Armour class", attack_melee="Melee", attack_missile="Shooting")
        actions = [procedures.level_up.action("Level up…")] if row else []
        return [*sections, Section("Level", [level, shown], actions, inline=True)]

    def _die_field(self, place: int) -> NumberField:
        rolls = self.character.hit_dice

        def apply(draft: Draft, face: int | None) -> None:
            after = () if face is None else (face, *rolls[place + 1 :])
            draft.choose(self.member.id, hit_dice=(*rolls[:place], *after))

        return NumberField(
            key=f"die_{place}",
            label=f"Level {self.character.recorded_levels + place + 1}",
            value=rolls[place] if place < len(rolls) else None,
            low=1,
            high=max((self.sheet.hit_die, *rolls)),
            optional=True,
            apply=apply,
        )

    def _hit_points(self) -> list[Section]:
        character, die = self.character, self.sheet.hit_die
        if not die:
            return [Section("Hit dice", [Note(key="no_class", value="Choose a class first.")])]
        known = min(character.level - character.recorded_levels, len(character.hit_dice) + 1)
        bonus = signed(self.sheet.con_bonus) if self.sheet.con_bonus else ""
        hint = (
            f"d{die}{bonus} for each level, and never more than "
            f"{figure(self.rules, 'hp_per_con')} × Constitution in all."
        )
        if character.recorded_levels:
            hint += f" {character.recorded_hp} were recorded at level {character.recorded_levels}."
        actions = roll_actions(
            procedures.roll_hit_points.id, "Roll" if character.unrolled_levels else "Roll again"
        )
        shown = self.figures(hp="Hit points", con="Constitution", system_shock="System shock")
        dice = [self._die_field(place) for place in range(known)]
        return [
            Section("Hit dice", dice, actions, hint, inline=True),
            Section("Toughness and health", [shown], hint="Damage takes hit points, then CON."),
        ]

    def _station(self) -> list[Section]:
        funds = self.character.funds
        options = [
            Option(
                row.id,
                row.name,
                f"{row.summary} Starts with {_funds_text(row)}.",
                badge=f"{STERLING.format(row.income)} a week",
            )
            for row in self.rules[SOCIAL_CLASSES].rows
        ]
        cards = PickOne(**self.stored("social_class"), options=options, style="cards")
        owned = (
            equipment_text(self.game, self.member) or "Nothing yet. The shop is under Equipment."
        )
        return [
            self.name_section(),
            Section("Social class", [cards], [choose_for_me("station")]),
            Section(
                "Funds",
                [self.figures(money="Money", income="Income a week")],
                roll_actions(procedures.roll_starting_funds.id, "Roll again" if funds else "Roll"),
                f"Started with {STERLING.format(funds)}." if funds else "",
            ),
            Section(
                "Possessions",
                [Note(key="owned", value=owned)],
                [choose_for_me("equipment", "Shop for me")],
            ),
        ]

    def _entries(self, key: str, word: str, spec: TableSpec[Talent]) -> Entries:
        table = self.rules[spec]
        held: tuple[WrittenTalent, ...] = getattr(self.character, key)

        def written(row: Mapping[str, Any]) -> WrittenTalent:
            talent = WrittenTalent.model_validate(row)
            new = talent == WrittenTalent(name=talent.name) and talent not in held
            return WrittenTalent.named(table, talent.name) if new else talent

        def apply(draft: Draft, rows: Sequence[Mapping[str, Any]]) -> None:
            draft.choose(self.member.id, **{key: tuple(map(written, rows))})

        columns: list[TextField | NumberField | PickOne] = [
            TextField(
                key="name", label=word.title(), suggestions=[r.name for r in table.rows], share=5
            ),
            PickOne(key="ability", label="Under", options=_ROLLED_UNDER)
            if key == "skills"
            else NumberField(key="uses", label="A day", low=1, high=99, optional=True),
            TextField(key="casting", label="Takes", suggestions=_TIMES, share=4),
            TextField(key="duration", label="Lasts", suggestions=_DURATIONS, share=4),
            TextField(key="note", label="What it does", placeholder="What it does"),
        ]
        value = tuple(talent.model_dump(include={c.key for c in columns}) for talent in held)
        return Entries(
            key=key,
            columns=columns,
            value=value,
            add_label=f"Add a {word}",
            about=[talent_effect(self.rules, spec, talent) for talent in held],
            below="note",
            apply=apply,
        )

    def _talents(self) -> list[Section]:
        own = "Write your own, and agree them with the GM. Roll d20 at or under the ability."
        times = (
            "Times run on the clock: a segment or combat round is 10 seconds, a round 30, "
            "and a turn 10 minutes."
        )
        skills = self._entries("skills", "skill", SKILLS)
        return [
            Section("Skills", [skills], [choose_for_me("talents")], own),
            Section("Powers", [self._entries("powers", "power", POWERS)], hint=times),
        ]
