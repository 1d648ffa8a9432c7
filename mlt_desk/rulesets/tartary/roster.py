"""Tartary's columns of a roster, both ways."""

from mlt_desk.rules import (
    DICE,
    OLDEST,
    CellError,
    Entry,
    Member,
    RosterRow,
    Rulebook,
    figure,
    fold,
    overridden,
    parse_dice,
    quoted,
    row_in_cell,
    without_item_effects,
)
from mlt_desk.rulesets.tartary.choices import MOST, Companion
from mlt_desk.rulesets.tartary.sheet import derive
from mlt_desk.rulesets.tartary.skills import CLASS, FIGHT, first_word, is_visitor
from mlt_desk.rulesets.tartary.tables import ATTRIBUTES, CLASSES, FOLLOWERS, PEOPLES


def write_row(rules: Rulebook, member: Member) -> dict[str, str]:
    companion, sheet = Companion.of(member), derive(rules, without_item_effects(member))
    scores = zip(ATTRIBUTES, companion.scores, strict=True)
    visitor = is_visitor(rules, companion)
    row = rules[CLASSES].get(companion.class_id)
    renamed = row and rules[CLASSES].find(sheet.kind) is not row
    return {
        "Class": Entry(row.name, sheet.kind).text if row and renamed else sheet.kind,
        **{key.title(): "" if score is None else str(sheet.number(key)) for key, score in scores},
        "HP": "" if companion.hp_die is None else str(sheet.number("hp")),
        "Skills": "; ".join(Entry(s.name, rank=int(s.stat)).text for s in sheet.skills),
        "People": sheet.people.name if sheet.people and member.role != "animal" else "",
        "Colour": companion.colour,
        "Home": companion.home,
        "Languages": "; ".join(map(quoted, companion.languages)),
        "Level": str(companion.level) if visitor else "",
        "REP": str(sheet.number("rep")),
        "XP": str(companion.xp),
        "Age": str(companion.age or ""),
    }


def read_row(rules: Rulebook, member: Member, row: RosterRow) -> Member:
    return _read_row(rules, without_item_effects(member), row).evolve(items=member.items)


def _read_row(rules: Rulebook, member: Member, row: RosterRow) -> Member:
    companion = Companion(
        scores=tuple(row.number(key.title(), -MOST, MOST) for key in ATTRIBUTES),
        xp=row.number("XP", 0, 10**9) or 0,
        age=row.number("Age", 1, OLDEST),
    )
    kind, number = row.group()
    several = rules[FOLLOWERS].find(kind) or rules[FOLLOWERS].find(kind.removesuffix("s"))
    if several and number and (row.text("Class") or not row.text("Role")):
        member = member.evolve(count=row.group_size(member.count))
        companion = companion.evolve(follower=several.id)
    else:
        companion = _with_class(rules, companion, row, member)
    companion = _with_people(rules, companion, row)
    if companion.is_follower:
        companion = companion.evolve(scores=tuple(score or 0 for score in companion.scores))
        follower = rules[FOLLOWERS].get(companion.follower)
        if follower and follower.animal and member.role == "henchman":
            member = member.evolve(role="animal")
    member = _with_skills(rules, member.evolve(choices=companion), row.entries("Skills"))
    sheet = derive(rules, member)
    if (rep := row.number("REP", -2000, 2000)) is not None:
        member = member.evolve(choices=Companion.of(member).evolve(fame=rep - sheet.number("rep")))
    hp = row.number("HP", 0, 9999)
    return member if hp is None else _with_hit_points(rules, member, hp)


def _with_class(rules: Rulebook, companion: Companion, row: RosterRow, member: Member) -> Companion:
    text = row.text("Class")
    if follower := rules[FOLLOWERS].find(text):
        return companion.evolve(follower=follower.id)
    if text and member.role == "animal":
        row.unrecognised("Class", text, (each.name for each in rules[FOLLOWERS].rows))
        return companion.evolve(follower=text)
    text = row.class_and_level(rules[CLASSES].find, 0, MOST)[0] if member.is_character else text
    name, _, title = text.removesuffix(")").partition(" (")
    found = rules[CLASSES].find(name) or rules[CLASSES].find(name.partition("/")[0])
    if text and member.is_character and (not found or title.startswith("counts as")):
        title, counts_as = row.counted_class(text, (each.name for each in rules[CLASSES].rows))
        found = rules[CLASSES].find(counts_as)
    if not found:
        if text and member.is_character:
            row.unrecognised("Class", text, (each.name for each in rules[CLASSES].rows))
        return companion.evolve(title=text)
    if not title and fold(name) not in (fold(found.name), fold(found.id)):
        title = next((each for each in found.aliases if fold(each) == fold(name)), name)
    return companion.evolve(class_id=found.id, title=title)


def _with_people(rules: Rulebook, companion: Companion, row: RosterRow) -> Companion:
    text, people = row.text("People"), row_in_cell(row, "People", rules[PEOPLES])
    of_class = rules[CLASSES].get(companion.class_id)
    by_class = of_class and of_class.people
    level = RosterRow(row.cells).class_and_level(rules[CLASSES].find, 0, MOST)[1]
    return companion.evolve(
        people="local" if by_class else people.id if people else text or "local",
        colour=row.text("Colour"),
        home=row.text("Home"),
        languages=tuple(entry.name for entry in row.entries("Languages")),
        level=1 if level is None else level,
    )


def _with_skills(rules: Rulebook, member: Member, entries: list[Entry]) -> Member:
    """Skills fill the minor, the hobby and the place of a traded Fight in the order listed."""
    companion, bare = Companion.of(member), derive(rules, member)
    row = rules[CLASSES].get(companion.class_id)
    titles = {"class", fold(bare.kind), fold(row.name) if row else ""}
    granted = {fold(skill.name) for skill in bare.skills if skill.stat.key != CLASS}
    ranks: dict[str, int | None] = {}
    names: list[str] = []
    for entry in entries:
        if not 0 <= (entry.rank or 0) <= MOST:
            raise CellError("Skills", f"the rank of {entry.name} is not between 0 and {MOST}")
        name = f"{entry.name} ({entry.detail})" if entry.detail else entry.name
        as_class = fold(name) in titles or ("/" in name and first_word(name) in titles)
        if companion.has_class and as_class and CLASS not in ranks:
            ranks[CLASS] = entry.rank
        elif ranks.get(fold(name), entry.rank) != entry.rank:
            raise CellError("Skills", f"{name} is there twice, with different ranks")
        elif fold(name) not in ranks:
            ranks[fold(name)] = entry.rank
            names += [] if fold(name) in granted else [name]
    if companion.is_follower:
        if not names and ranks.get("fight", 0) != 0:
            names = ["Fight"]
        places = ["minor"]
    else:
        trades = ranks.get("fight") == 0 and not (row and row.fight)
        first = (ranks[fold(names[0])] or 0) if names else 0
        specialist = first >= figure(rules, "speciality_rank")
        companion = companion.evolve(trades_fight=trades, specialist=specialist)
        places = ["minor", "hobby", "traded"] if trades else ["minor", "hobby"]
    companion = companion.evolve(
        **dict(zip(places, names, strict=False)), learned=tuple(names[len(places) :])
    )
    differing = {}
    for skill in derive(rules, member.evolve(choices=companion)).skills:
        key = skill.stat.key
        rank = ranks.get(CLASS if key == CLASS else fold(skill.name))
        if rank is None and key != FIGHT and not skill.stat.value:
            rank = max(0, figure(rules, "hobby_rank"))
        if rank is not None and rank != skill.stat.value:
            differing[key] = rank
    return member.evolve(choices=companion.evolve(ranks=differing))


def _with_hit_points(rules: Rulebook, member: Member, hp: int) -> Member:
    """With the die that gives them, or else the nearest die and an override."""
    dice = parse_dice(rules[DICE]["hit_points"].dice)
    companion = Companion.of(member)
    # A die this large lifts the total clear of the least allowed.
    rest = derive(rules, member.evolve(choices=companion.evolve(hp_die=MOST))).number("hp") - MOST
    die = min(max(hp - rest, dice.number + dice.plus, 0), dice.number * dice.sides + dice.plus)
    member = member.evolve(choices=companion.evolve(hp_die=die))
    return overridden(member, derive(rules, member).stats["hp"], hp, "as in the roster")
