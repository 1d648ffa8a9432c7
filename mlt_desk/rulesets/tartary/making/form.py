"""The steps of making a companion."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from mlt_desk.rules import (
    DICE,
    Ability,
    Draft,
    Entries,
    Field,
    Figures,
    FlagField,
    Game,
    Member,
    MemberForm,
    NumberField,
    Option,
    PickOne,
    Section,
    Step,
    TextField,
    Tile,
    choose_for_me,
    dotted,
    figure,
    fold,
    full_text,
    roll_actions,
    signed,
    split_list,
)
from mlt_desk.rulesets.tartary.choices import MOST, Companion
from mlt_desk.rulesets.tartary.making import procedures
from mlt_desk.rulesets.tartary.making.destitution import (
    alternatives,
    choose_instead,
    fit_tool,
    roll_equipment,
    take_back,
)
from mlt_desk.rulesets.tartary.play.growth import award_xp, improve, keeping_xp
from mlt_desk.rulesets.tartary.reference import class_text, skill_text
from mlt_desk.rulesets.tartary.sheet import CompanionSheet
from mlt_desk.rulesets.tartary.skills import is_visitor, step_price
from mlt_desk.rulesets.tartary.tables import (
    ATTRIBUTES,
    CLASSES,
    FOLLOWERS,
    PEOPLES,
    SKILLS,
    CompanionClass,
)

_OWN = "*own"
_OWN_TITLE = "Wanderer"


class CompanionForm(MemberForm):
    def __init__(self, game: Game, member: Member) -> None:
        super().__init__(game, member)
        self.companion = Companion.of(member)
        self.sheet = game.sheet_as(member.id, CompanionSheet)
        self.row = self.rules[CLASSES].get(self.companion.class_id)

    def steps(self) -> list[Step]:
        attributes = Step("attributes", "Attributes", self._attributes)
        if self.member.role == "animal":
            return [
                attributes,
                Step("skills", "Skills", self._skills),
                Step("people", "Name", lambda: [self.name_section()]),
            ]
        return [
            attributes,
            Step("class", "Class", self._class),
            Step("skills", "Skills", self._skills),
            Step("people", "People", self._people),
            Step("destitution", "Gear", self._destitution),
            Step("experience", "XP", self._experience),
        ]

    def _change_skills(self, draft: Draft, **choices: object) -> None:
        with keeping_xp(draft, self.member.id):
            draft.choose(self.member.id, **choices)

    def _stored_skill(self, key: str, label: str) -> dict[str, Any]:
        def apply(draft: Draft, value: object) -> None:
            self._change_skills(draft, **{key: value})

        return self.stored(key, label) | {"apply": apply}

    def _attributes(self) -> list[Section]:
        raised = self.companion.raised
        primes = self.row.attributes if self.row else ()
        abilities = [
            Ability(
                key,
                name,
                prime=key in primes,
                note=f"{self.sheet.stats[key].text} with XP" if raised.get(key) else "",
            )
            for key, name in ATTRIBUTES.items()
        ]
        board = self.score_board(abilities, -9, 9)
        dice = self.rules[DICE]
        flip = [procedures.flip_signs.action(ask=False)] if board.pool else []
        hint = (
            f"Roll {dice['attribute'].dice.replace('-', '−')} for each, in order. A poor set may "
            "have every sign flipped. Dragging and typing scores is allowed too."
        )
        die = NumberField(**self.stored("hp_die", "The die"), low=0, high=MOST, optional=True)
        base = figure(self.rules, "hp_base")
        return [
            Section(
                "Attributes", [board], [*roll_actions(procedures.reroll_attributes.id), *flip], hint
            ),
            Section(
                "Hit points",
                [die, self.figures(hp="Hit points")],
                [procedures.reroll_hit_points.action("Roll", ask=False)],
                f"{dice['hit_points'].dice} + Wisdom + Physique + {base}. They are luck, "
                "and come back with a night’s sleep.",
                inline=True,
            ),
        ]

    def _class_option(self, row: CompanionClass) -> Option:
        too_wise = row.most_wis is not None and self.sheet.number("wis") > row.most_wis
        badge = dotted(*(key.title() for key in row.attributes), "fights" if row.fight else "")
        barred = f"Wisdom may not be above {row.most_wis}." if too_wise else ""
        in_full = class_text(self.rules, row)
        return Option(row.id, row.name, row.summary, barred, badge, in_full=in_full)

    def _set_class(self, draft: Draft, class_id: str) -> None:
        own = class_id == _OWN
        title = _OWN_TITLE if own else ""
        self._change_skills(draft, class_id="" if own else class_id, title=title, description="")
        fit_tool(draft, self.member.id)

    def _class(self) -> list[Section]:
        companion = self.companion
        options = [self._class_option(row) for row in self.rules[CLASSES].rows]
        options.append(Option(_OWN, "One of your own", "Name any calling, and say what it covers."))
        chosen = companion.class_id or (_OWN if companion.title else "")
        cards = PickOne(
            key="class", options=options, value=chosen, style="cards", apply=self._set_class
        )
        hint = f"A broad field of skill, rolled at {signed(figure(self.rules, 'class_rank'))}."
        if companion.is_follower:
            hint = f"A {self.sheet.kind.lower()} needs no class. Choosing one makes a companion."
        sections = [Section("Class", [cards], [choose_for_me("class")], hint)]
        if companion.has_class:
            title = TextField(
                **self.stored("title", "Goes by"),
                placeholder=self.row.name if self.row else "",
                suggestions=(self.row.titles or self.row.aliases) if self.row else (),
            )
            if not companion.class_id:
                # Without a title there would be no class, and these fields would vanish.
                title.apply = lambda draft, text: draft.choose(
                    self.member.id, title=text or _OWN_TITLE
                )
            described = TextField(
                **self.stored("description", "What it covers"),
                placeholder=self.row.summary if self.row else "",
            )
            sections.append(Section("In your own words", [title, described]))
        return sections

    def _skill_picker(self, key: str, label: str, names: Sequence[str] = ()) -> PickOne:
        current = getattr(self.companion, key)
        held = {fold(skill.name) for skill in self.sheet.skills} - {fold(current)}
        options = [Option(name, name) for name in names] or [
            Option(
                row.name,
                row.name,
                row.summary,
                "Already has this skill." if fold(row.name) in held else "",
                (row.attribute or "").title(),
                in_full=skill_text(self.rules, row),
            )
            for row in sorted(self.rules[SKILLS].rows, key=lambda row: row.name)
        ]
        return PickOne(**self._stored_skill(key, label), options=options, free=True)

    def _skill_fields(self) -> Iterator[Field]:
        companion = self.companion
        if companion.is_follower:
            row = self.rules[FOLLOWERS].get(companion.follower)
            yield self._skill_picker("minor", "Skill", row.skills if row else ())
            return
        if companion.specialist:
            yield self._skill_picker(
                "minor", "Speciality", self.row.core_skills if self.row else ()
            )
        else:
            yield self._skill_picker("minor", "Minor")
        yield self._skill_picker("hobby", "Hobby")
        if companion.trades_fight:
            yield self._skill_picker("traded", "In place of Fight")
        rank = signed(figure(self.rules, "speciality_rank"))
        label = f"Specialist: no minor, but one core skill of the class at {rank}"
        yield FlagField(**self._stored_skill("specialist", label))
        if companion.trades_fight or not (self.row and self.row.fight):
            yield FlagField(**self._stored_skill("trades_fight", "Trade Fight for another skill"))

    def _rank_field(self, key: str, name: str) -> NumberField:
        companion, shown = self.companion, self.sheet.number(key)
        override = self.member.overrides.get(key)
        added = companion.raised.get(key, 0) + (int(override.amount) if override else 0)

        def apply(draft: Draft, rank: int) -> None:
            draft.choose(self.member.id, ranks=companion.ranks | {key: max(0, rank - added)})

        return NumberField(key=key, label=name, value=shown, high=MOST, apply=apply)

    def _set_learned(self, draft: Draft, rows: Sequence[Mapping[str, Any]]) -> None:
        self._change_skills(draft, learned=tuple(row["name"] for row in rows))

    def _skills(self) -> list[Section]:
        ranks = [self._rank_field(skill.stat.key, skill.name) for skill in self.sheet.skills]
        names = [row.name for row in self.rules[SKILLS].rows]
        learned = Entries(
            key="learned",
            columns=[TextField(key="name", label="Skill", suggestions=names)],
            value=tuple({"name": name} for name in self.companion.learned),
            add_label="Add a skill",
            apply=self._set_learned,
        )
        choose = [choose_for_me("skills")]
        return [
            Section("Skills", [*self._skill_fields()], choose, "Pick from the list, or type any."),
            Section(
                "Ranks", ranks, hint="They follow your choices until you set them.", inline=True
            ),
            Section("Further skills", [learned], hint="Learnt in play, or allowed by the GM."),
        ]

    def _people(self) -> list[Section]:
        people, classes = self.sheet.people, self.rules[CLASSES].rows
        by_class = {
            row.people: f"Comes with the {row.name} class." for row in classes if row.people
        }
        fixed = f"A {self.row.name} has no choice." if self.row and self.row.people else ""
        options = [
            Option(
                r.id,
                r.name,
                r.summary,
                "" if r is people else fixed or by_class.get(r.id, ""),
                in_full=full_text(self.rules, PEOPLES, r.id, r.summary),
            )
            for r in self.rules[PEOPLES].rows
        ]
        stored = self.stored("people", "")
        stored["value"] = people.id if people else ""
        fields: list[Field] = [PickOne(**stored, options=options, style="cards")]
        if people and people.colours:
            fields.append(TextField(**self.stored("colour", "Colour"), suggestions=people.colours))
        fields.append(
            TextField(
                key="languages",
                label="Also speaks",
                value=", ".join(self.companion.languages),
                help=f"Besides {', '.join(people.languages)}." if people else "",
                suggestions=people.native_tongues if people else (),
                apply=lambda draft, text: draft.choose(
                    self.member.id, languages=tuple(split_list(text))
                ),
            )
        )
        fame = NumberField(**self.stored("fame", "Triumphs and pratfalls"), low=-999, high=999)
        standing: list[Field] = [fame, self.figures(rep="Reputation")]
        if is_visitor(self.rules, self.companion):
            fields.append(TextField(**self.stored("home", "Home world")))
            standing.insert(0, NumberField(**self.stored("level", "Level at home"), high=MOST))
        actions = [choose_for_me("people"), procedures.convert_visitor.action("Convert a visitor…")]
        hint = "Fame counts in social contests, favours and recruiting."
        return [
            self.name_section(),
            Section("People", fields, actions),
            Section("Reputation", standing, hint=hint, inline=True),
        ]

    def _set_stratum(self, draft: Draft, stratum_id: str) -> None:
        take_back(draft, self.member.id)
        roll_equipment(draft, self.member.id, stratum_id)

    def _choose_find(self, place: int, draft: Draft, choice: str) -> None:
        choose_instead(draft, self.member.id, place, choice)

    def _destitution(self) -> list[Section]:
        draws = self.companion.draws
        cards = PickOne(
            key="stratum",
            options=[*procedures.strata(self.rules)],
            value=self.companion.stratum,
            style="cards",
            apply=self._set_stratum,
        )
        actions = roll_actions(
            procedures.roll_starting_gear.id, "Roll again" if draws else "Roll", replace=True
        )
        hint = "Roll to see how desperate you are, or pick a stratum if the GM likes your story."
        sections = [Section("Destitution", [cards], actions, hint)]
        pickers: list[Field] = [
            PickOne(
                key=f"find_{place}",
                label=draw.found,
                options=options,
                value=draw.called or draw.follower or draw.wares[0],
                apply=partial(self._choose_find, place),
            )
            for place, draw in enumerate(draws)
            if (options := alternatives(self.rules, draw))
        ]
        if pickers:
            sections.append(Section("Which will you have?", pickers, inline=True))
        if draws:
            tiles = tuple(Tile(dotted(draw.table, draw.roll), draw.found) for draw in draws)
            found = Figures(key="draws", value=tiles, wide=True)
            sections.append(Section("What the dice gave", [found]))
        return sections

    def _experience(self) -> list[Section]:
        def prices(key: str, keys: Sequence[str]) -> Figures:
            stats = [self.sheet.stats[each] for each in keys]
            costs = (
                Tile(
                    s.label,
                    s,
                    f"{step_price(self.rules, s.key, int(s))} XP",
                    action=improve.action(f"Raise {s.label}", trait=s.key.removeprefix("skill_")),
                )
                for s in stats
            )
            return Figures(key=key, value=tuple(costs))

        xp = NumberField(**self.stored("xp", "XP to spend"), high=10**9)
        actions = [award_xp.action("Award…"), improve.action("Spend…")]
        skills = prices("skill_prices", [skill.stat.key for skill in self.sheet.skills])
        return [
            Section("Experience", [xp], actions, "The GM awards it, usually 1 for a session."),
            Section(
                "The price of the next step",
                [skills, prices("prices", [*ATTRIBUTES])],
                hint="Click one to spend the XP.",
            ),
        ]
