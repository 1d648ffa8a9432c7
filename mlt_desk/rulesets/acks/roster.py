"""A character read from a row of a roster."""

import re
from collections import Counter
from itertools import islice, product
from typing import Any, TypeVar

from mlt_desk.rules import (
    CellError,
    Entry,
    Member,
    Pick,
    RosterRow,
    Row,
    Table,
    fold,
    listed,
    parse_entry,
    split_list,
    unquoted,
)
from mlt_desk.rulesets.acks.character.derive import Characters
from mlt_desk.rulesets.acks.character.tables import (
    AGES,
    ALIGNMENTS,
    CLASSES,
    LANGUAGES,
    NORMAL_MAN,
    POWERS,
    PROFICIENCIES,
    RACES,
    Age,
    Power,
)
from mlt_desk.rulesets.acks.character.training import (
    TAKEN,
    entries,
    picks_for,
    to_entry,
    usual_detail,
)
from mlt_desk.rulesets.acks.choices import (
    ABILITIES,
    HIGHEST_LEVEL,
    MOST_EXPERIENCE,
    MOST_STORED,
    MemberChoices,
)
from mlt_desk.rulesets.acks.effects import Effects
from mlt_desk.rulesets.acks.followers.roster_terms import other_choices
from mlt_desk.rulesets.acks.roster_cells import BEFORE_AGEING, FORMERLY
from mlt_desk.rulesets.acks.setting import PEOPLES
from mlt_desk.rulesets.acks.spells.casting import Spells

R = TypeVar("R", bound=Row)
_MOST_HP = 100_000
_LEVELS = range(HIGHEST_LEVEL + 1)
_MOST_RANKS = 20
_MOST_GUESSES = 200
_MOST_WORDS = 6
_BEFORE_A_SPECIALITY = re.compile(r"(?i)\A(?:(?:speciali[sz]ation|proficiency|of|in)\b[\s:–—-]*)+")
_SEXES = {"m": "male", "male": "male", "man": "male", "f": "female", "female": "female"}


def _entries_in(answer: str) -> list[Entry]:
    words = answer if "(" in answer else re.sub(r" and | & ", " + ", answer)
    return [parse_entry(word.strip()) for word in words.split("+")]


class CharacterRowReader:
    def __init__(
        self, characters: Characters, spells: Spells, member: Member, row: RosterRow
    ) -> None:
        self.characters, self.spells, self.member, self.row = characters, spells, member, row
        self.character_rules, self.setting = characters.character_rules, characters.setting
        self.rules = characters.rules
        self._class, self._level = row.class_and_level(self.rules[CLASSES].find, 0, MOST_STORED)
        self._implied: dict[str, str] = {}
        """What the Class cell says of other columns."""

    def read(self) -> Member:
        row = self.row
        years, _, stage = row.text("Age").removesuffix(")").partition("(")
        aged = self.rules[AGES].find(stage) if stage else None
        age = self.character_rules.read_age(RosterRow({**row.cells, "Age": years}) if aged else row)
        self._take_words_around_the_class()
        choices = self.setting.member_choices(
            **self._class_and_level(),
            scores=self._scores(aged),
            **age,
            people=self._id(self.rules[PEOPLES], "People", self._text("People")),
            alignment=self._id(self.rules[ALIGNMENTS], "Alignment", self._alignment()),
            spells=self.spells.read(row),
            has_wealth=True,
        )
        sex = _SEXES.get(fold(self._text("Sex")), "")
        if row.text("Sex") and not sex:
            row.unrecognised("Sex", row.text("Sex"), ("male", "female"))
        ranks = self._ranks(choices)
        choices = choices.evolve(sex=sex, **self._stated_choices(choices, ranks))
        choices = choices.evolve(languages=self._languages(choices))
        member, hp = self._with_proficiencies(choices, ranks), row.number("HP", 1, _MOST_HP)
        if not aged and fold(BEFORE_AGEING) not in fold(row.text("Choices")):
            self._remark_on_age(member)
        return self.characters.with_hit_points(member, hp, "from the roster") if hp else member

    def _scores(self, aged: Age | None) -> tuple[int | None, ...]:
        """Before ageing. An age such as `44 (middle age)` says that the row's allow for it."""
        scores = {key: self.row.number(key.upper(), 1, MOST_STORED) for key in ABILITIES}
        ageing = Effects()
        if aged:
            ageing.add(aged.name, "book", aged.effects)
        return tuple(
            score and max(1, min(MOST_STORED, score - ageing.total(key)))
            for key, score in scores.items()
        )

    def _text(self, header: str) -> str:
        return self.row.text(header) or self._implied.get(header, "")

    def _take_words_around_the_class(self) -> None:
        """`Lawful male human Fighter`."""
        words, implied = self._class.split(), self._implied
        tables = {"People": PEOPLES, "Alignment": ALIGNMENTS, "": RACES}
        while len(words) > 1 and len(implied) < len(tables) + 1:
            if self.rules[CLASSES].find(" ".join(words)):
                break
            word = words[0].strip(",")
            found = (header for header, spec in tables.items() if self.rules[spec].find(word))
            header = "Sex" if fold(word) in ("male", "female") else next(found, None)
            if header is None and fold(word) != "human":
                break
            implied[header or ""] = word
            del words[0]
        self._class = " ".join(words)

    def _remark_on_age(self, member: Member) -> None:
        character = self.characters.character(member)
        stage, assigned = character.stage, character.assigned
        aged = [
            f"{name} from {assigned[key]} to {character.stats[key].text}"
            for key, name in ABILITIES.items()
            if stage
            and self.row.text(key.upper())
            and character.stats[key].value < assigned[key]
            and any(part.label == stage.name for part in character.stats[key].parts)
        ]
        if stage and (changes := listed(aged)):
            self.row.remarks.append(
                (
                    "Age",
                    f"An age of {character.choices.age} has lowered {changes}. "
                    "If the scores allow for age already, write the age as "
                    f"“{character.choices.age} ({stage.name.lower()})”.",
                )
            )

    def _id(self, table: Table[R], header: str, text: str) -> str:
        """The row's id, or the text itself if there is no such row."""
        found = table.find(text) if text else None
        if text and not found:
            self.row.unrecognised(header, text, (each.name for each in table.rows))
        return found.id if found else text

    def _alignment(self) -> str:
        """Its initial will do."""
        text = self._text("Alignment")
        return next((a.name for a in self.rules[ALIGNMENTS].rows if a.name[:1] == text), text)

    def _class_and_level(self) -> dict[str, Any]:
        classes, text, level = self.rules[CLASSES], self._class, self._level
        xp = self.row.number("XP", 0, MOST_EXPERIENCE)
        entry, own = parse_entry(text), ""
        if not classes.find(text) and classes.find(entry.name) and entry.rank in _LEVELS:
            text, level = entry.name, entry.rank if level is None else level  # Fighter III
        if text and not classes.find(text) and "(counts as" not in text and level == 0:
            self._note_trade(text)
            text = ""
        elif text and not classes.find(text):
            own, counts_as = self.row.counted_class(text, (each.name for each in classes.rows))
            text, own = (counts_as, own) if counts_as else (own, "")
        class_id = self._id(classes, "Class", text)
        known = classes.get(class_id)
        if level is None and known and xp is not None:
            level = known.level_with(xp)
        elif level is None:
            tier = self.setting.tier
            follower = 1 if text else min(1, tier.henchman_level)
            level = tier.level if self.member.role == "pc" else follower
            level = min(level, known.max_level) if known else level
        class_id = class_id or ("" if level else NORMAL_MAN)
        if xp is None:
            xp = known.experience_for(level) if known else 0
        return {"class_id": class_id, "class_name": own, "level": level, "xp": xp}

    def _note_trade(self, trade: str) -> None:
        """At level 0 there is no class, and a list gives what they did for a living."""
        notes = "\n".join(filter(None, (f"Trade: {trade}", self.member.notes)))
        self.member = self.member.evolve(notes=notes)
        self.row.remarks.append(("Class", f"“{trade}” at level 0 is a trade, and is in the notes."))

    def _languages(self, choices: MemberChoices) -> list[str]:
        native = self.characters.character(self._member(choices)).languages
        found = [(name, self._language(name)) for name in self._listed("Languages")]
        new = (
            row.id if row else unquoted(name)
            for name, row in found
            if not (row and row.name in native)
        )
        return list(dict.fromkeys(new))

    def _listed(self, header: str) -> list[str]:
        """The last comma may be an `and`: `Common, Elven and Orc`."""
        pieces = split_list(re.sub(r"(?i),\s(?:and|&)\s", ", ", self.row.text(header)))
        find = self._language if header == "Languages" else self._named_proficiency
        last = re.split(r"(?i) (?:and|&) ", pieces[-1], maxsplit=1) if pieces else []
        if len(last) > 1 and not find(pieces[-1]) and all(map(find, last)):
            pieces[-1:] = last
        return pieces

    def _named_proficiency(self, text: str) -> Row | None:
        return self.rules[PROFICIENCIES].find(parse_entry(text).name)

    def _language(self, name: str) -> Row | None:
        """By its own name or by its people's: `Elf`, `Orcish`, `Macedonian`."""
        table = self.rules[LANGUAGES]
        if name.startswith('"') or table.find(name):
            return table.find(name)
        stem = re.sub(r"(?i)\A(?:the )|(?: tongue| language|ish|s)\Z", "", name)
        for each in (name, stem, re.sub(r"ve\Z", "f", stem)):
            people = self.rules[PEOPLES].find(each)
            if found := table.find(each) or (people and table.get(people.language)):
                return found
        return None

    def _pick(self, header: str, entry: Entry) -> Pick:
        table = self.rules[PROFICIENCIES]
        name, detail = entry.name, entry.detail
        if not table.find(name):
            name, more = self._shorter_name(name)
            detail = detail or more
        key = self._id(table, header, name.strip())
        return Pick(key, usual_detail(self.rules, key, detail))

    def _shorter_name(self, text: str) -> tuple[str, str]:
        """The name and speciality in `Fighting Style - Missile` or `Black Lore of the East`."""
        for gap in reversed(list(islice(re.finditer(r"\s*[:–—-]\s*|\s+", text), _MOST_WORDS))):
            row, rest = self.rules[PROFICIENCIES].find(text[: gap.start()]), text[gap.end() :]
            if row is None:
                continue
            detail = _BEFORE_A_SPECIALITY.sub("", rest)
            if gap[0].strip() or row.specialities or not detail:
                return row.name, detail
            if " " in row.name and rest.lower().startswith("of "):
                return row.name, ""
        name, _, detail = text.partition(":")
        return name, detail

    def _ranks(self, choices: MemberChoices) -> Counter[Pick]:
        """A class's own power, listed among them, is no proficiency."""
        ranks: Counter[Pick] = Counter()
        powers = {key for key, _ in self.character_rules.class_row(choices).powers_by_level}
        for entry in map(parse_entry, self._listed("Proficiencies")):
            if entry.rank is not None and not 1 <= entry.rank <= _MOST_RANKS:
                raise CellError("Proficiencies", f"{entry.name} cannot have {entry.rank} ranks")
            power = self.rules[POWERS].find(entry.name)
            if not (power and power.id in powers) or self.rules[PROFICIENCIES].find(entry.name):
                ranks[self._pick("Proficiencies", entry)] += entry.rank or 1
        return ranks

    def _stated_choices(self, choices: MemberChoices, ranks: Counter[Pick]) -> dict[str, Any]:
        """Each is a power with its answer, or the answer alone: `Diplomacy`."""
        table, former = self.rules[POWERS], 0
        own = [
            table[k]
            for k, _ in self.character_rules.class_row(choices).powers_by_level
            if k in table
        ]
        powers: dict[str, str] = {}
        for piece in self._choice_pieces():
            name, _, answer = (part.strip() for part in piece.partition(":"))
            named = table.find(name)
            if fold(name) == fold(FORMERLY):
                former = RosterRow({"Choices": answer}).number("Choices", 0, 99) or 0
            elif fold(piece) == fold(BEFORE_AGEING):
                continue
            elif named and named in own and named.options and answer:
                powers[named.id] = self._answer(answer, ranks)
            elif named and named in own and named.optional:
                powers[named.id] = "" if fold(answer) in ("no", "false") else TAKEN
            elif offering := [p for p in own if p.id not in powers and self._offers(p, name)]:
                powers[offering[0].id] = self._answer(piece, ranks)
            else:
                offers = (power.name for power in own if power.options or power.optional)
                self.row.unrecognised("Choices", piece, offers)
        return {"powers": powers, "former_slots": former}

    def _choice_pieces(self) -> list[str]:
        """`Speciality: Climbing, Pick Pockets` is one choice, though a comma divides it."""
        pieces: list[str] = []
        pairs = [o for power in self.rules[POWERS].rows for o in power.options if "+" in o]
        for piece in split_list(other_choices(self.row)):
            joined = f"{pieces[-1]} + {piece}" if pieces else ""
            if self._ids(joined.rpartition(":")[2]) in pairs:
                pieces[-1] = joined
            else:
                pieces.append(piece)
        return pieces

    def _ids(self, answer: str) -> str:
        """An answer as a power's options spell it: `climbing + pick_pockets`."""
        rows = (self.rules[PROFICIENCIES].find(entry.name) for entry in _entries_in(answer))
        return " + ".join(sorted(row.id if row else "?" for row in rows))

    def _offers(self, power: Power, answer: str) -> bool:
        return self._ids(answer) in power.options

    def _answer(self, text: str, ranks: Counter[Pick]) -> str:
        """A bare `Knowledge` means the field in which the row has most ranks."""
        picks = []
        for pick in (self._pick("Choices", entry) for entry in _entries_in(text)):
            alike = (held for held, _ in ranks.most_common() if held.id == pick.id)
            picks.append(pick if pick.detail else next(alike, pick))
        return " + ".join(sorted(entries(picks)))

    def _with_proficiencies(self, choices: MemberChoices, ranks: Counter[Pick]) -> Member:
        """The listed ranks less the free ones, under the unstated choices that suit them best."""
        training = self.characters.character(self._member(choices)).training
        unstated = [power for power in training.offered if power.id not in choices.powers]
        answers = {power.id: self._answers(power, ranks) for power in unstated}
        guesses, readings = list(islice(product(*answers.values()), _MOST_GUESSES)), []
        for guess in guesses:
            made = {key: answer for key, answer in zip(answers, guess, strict=True) if answer}
            guessed = choices.evolve(powers=choices.powers | made)
            trained = (
                self.characters.character(self._member(guessed)).training if made else training
            )
            free = trained.free
            bought = entries(list((ranks - free).elements()))
            member = self._member(guessed.evolve(general_proficiencies=bought))
            if len(guesses) == 1:
                return member
            sheet = self.characters.derive(member)
            overflow = sum(max(0, -slots.spare) for slots in sheet.character.slots)
            unlisted = (free - ranks).total()
            open_choices = len(sheet.character.training.open_choices())
            faults = (len(sheet.problems), sheet.character.hindered, overflow)
            misfit = (*faults, unlisted, open_choices, len(made))
            readings.append((misfit, member))
        return min(readings, key=lambda reading: reading[0])[1]

    def _answers(self, power: Power, ranks: Counter[Pick]) -> list[str]:
        if power.optional:
            return ["", TAKEN]
        single = [to_entry(pick) for pick in ranks if pick.id in power.options]
        pairs = [
            option
            for option in power.options
            if "+" in option and any(pick in ranks for pick in picks_for(power, option))
        ]
        return [*single, *pairs, ""]

    def _member(self, choices: MemberChoices) -> Member:
        return self.member.evolve(choices=choices)
