"""Making a companion's choices as a good player would."""

from collections import Counter

from mlt_desk.rules import DICE, Draft, Member, PartyMaker, Role, fold, in_tray, listed, signed
from mlt_desk.rulesets.tartary.choices import Companion
from mlt_desk.rulesets.tartary.making.destitution import equip_best, fit_tool, roll_equipment
from mlt_desk.rulesets.tartary.making.followers import add_follower
from mlt_desk.rulesets.tartary.making.names import choose_name
from mlt_desk.rulesets.tartary.making.pasts import BACKGROUNDS
from mlt_desk.rulesets.tartary.play.growth import keeping_xp
from mlt_desk.rulesets.tartary.sheet import CompanionSheet, people_of, todo_of
from mlt_desk.rulesets.tartary.tables import (
    ATTRIBUTES,
    CLASSES,
    FOLLOWERS,
    PEOPLES,
    SKILLS,
    STRATA,
    CompanionClass,
)

_SPECIALISTS = 0.15
_CARCOSANS = 0.1
_RECENT = 8


def _companion(draft: Draft, member_id: str) -> Companion:
    return Companion.of(draft.member(member_id))


def roll_attributes(draft: Draft, member_id: str) -> None:
    """In order, keeping any that are already set."""
    companion, dice = _companion(draft, member_id), draft.ruleset.rules[DICE]["attribute"].dice
    tray = in_tray(companion.rolled, companion.scores)
    scores = [
        (tray.pop(0) if tray else draft.dice.roll(dice, name).total) if score is None else score
        for name, score in zip(ATTRIBUTES.values(), companion.scores, strict=True)
    ]
    member = draft.choose(member_id, scores=tuple(scores), rolled=tuple(scores))
    shown = (
        f"{key.title()} {signed(score)}" for key, score in zip(ATTRIBUTES, scores, strict=True)
    )
    draft.log(f"{member.called} rolls {listed(shown)}.")


def flip(draft: Draft, member_id: str) -> None:
    companion = _companion(draft, member_id)
    scores = tuple(None if score is None else -score for score in companion.scores)
    draft.choose(member_id, scores=scores, rolled=tuple(-score for score in companion.rolled))


def roll_hit_points(draft: Draft, member_id: str) -> None:
    die = _roll_hit_die(draft, member_id)
    member = draft.member(member_id)
    draft.log(f"{member.called} rolls {die}, for {draft.sheet(member_id).number('hp')} hit points.")


def _roll_hit_die(draft: Draft, member_id: str) -> int:
    die = draft.dice.roll(draft.ruleset.rules[DICE]["hit_points"].dice, "Hit points").total
    draft.choose(member_id, hp_die=die)
    return die


def choose_class(draft: Draft, member_id: str) -> None:
    """One that suits the attributes, and that the party lacks."""
    sheet, random = draft.sheet(member_id), draft.dice.random
    companion, numbers = _companion(draft, member_id), {k: sheet.number(k) for k in ATTRIBUTES}
    classes = [Companion.of(member).class_id for member in draft.members[-3 * _RECENT :]]
    taken = Counter([class_id for class_id in classes if class_id][-_RECENT:])
    vacancies = PartyMaker.of(draft).vacancies(draft, draft.member(member_id))

    def merit(row: CompanionClass) -> tuple[bool, bool, tuple[bool, bool], float]:
        scores = [numbers[key] for key in row.attributes] or [0]
        fit = scores[0] / 2 + sum(scores) / len(scores)
        fresh = row.id != companion.class_id
        liking = fit - 4 * taken[row.id] + 2 * random.random()
        return row.people == companion.people, fresh, vacancies.welcome(row.id), liking

    rows = [
        row
        for row in draft.ruleset.rules[CLASSES].rows
        if (row.most_wis is None or numbers["wis"] <= row.most_wis)
        and not (row.fight and companion.trades_fight)
        and not (row.people and companion.people not in ("local", row.people))
        and not (row.people and companion.people == "local" and companion.languages)
    ]
    if best := max(rows, key=merit, default=None):
        draft.choose(member_id, class_id=best.id, title=random.choice(best.titles or [""]))
    else:
        draft.choose(member_id, class_id="", title="Wanderer")
    fit_tool(draft, member_id)


def choose_skills(draft: Draft, member_id: str, needed: str = "") -> None:
    """Fill the empty places to suit the class and the past. `needed` is what the party lacks."""
    rules, random = draft.ruleset.rules, draft.dice.random
    companion, sheet = _companion(draft, member_id), draft.sheet_as(member_id, CompanionSheet)
    if companion.is_follower:
        kind = rules[FOLLOWERS].get(companion.follower)
        draft.choose(member_id, minor=random.choice(kind.skills) if kind else "Fight")
        return
    row = rules[CLASSES].get(companion.class_id)
    held = {fold(skill.name) for skill in sheet.skills}
    core = [name for name in (row.core_skills if row else ()) if fold(name) not in held]
    if not companion.minor and core and (companion.specialist or random.random() < _SPECIALISTS):
        companion = companion.evolve(specialist=True, minor=random.choice(core))
        held.add(fold(companion.minor))
    liked = sorted(
        (skill for skill in rules[SKILLS].rows if fold(skill.name) not in held),
        key=lambda skill: (
            sheet.number(skill.attribute or "")
            + (4 if row and skill.id in row.suits else 0)
            + 6 * random.random()
        ),
    )
    past = BACKGROUNDS.past_of(draft, draft.member(member_id))
    taught = [skill for skill in liked if past and skill.id in past.skills]
    if taught and not companion.hobby and not (needed and companion.minor):
        hobby = random.choice([skill for skill in taught if skill.id != needed] or taught)
        companion = companion.evolve(hobby=hobby.name)
        liked.remove(hobby)
    liked.sort(key=lambda skill: skill.id == needed)
    for place in ("minor", "hobby", "traded") if companion.trades_fight else ("minor", "hobby"):
        if liked and not getattr(companion, place):
            companion = companion.evolve(**{place: liked.pop().name})
    draft.change(member_id, choices=companion)


def choose_people(draft: Draft, member_id: str) -> None:
    carcosan = "carcosan" in draft.ruleset.rules[PEOPLES]
    carcosan = carcosan and draft.dice.random.random() < _CARCOSANS
    draft.choose(member_id, people="carcosan" if carcosan else "local", colour="", languages=())
    fill_in_people(draft, member_id)


def fill_in_people(draft: Draft, member_id: str) -> None:
    companion = _companion(draft, member_id)
    people = people_of(draft.ruleset.rules, companion)
    if people and people.colours and not companion.colour:
        draft.choose(member_id, colour=draft.dice.random.choice(people.colours))
    if people and people.native_tongues and not companion.languages:
        draft.choose(member_id, languages=(draft.dice.random.choice(people.native_tongues),))


def complete(draft: Draft, member_id: str) -> None:
    member, companion = draft.member(member_id), _companion(draft, member_id)
    untouched = companion == Companion() and not member.name
    steps = {todo.step for todo in todo_of(member, companion)}
    if None in companion.scores:
        roll_attributes(draft, member_id)
        if not any(score is not None for score in (*companion.scores, *companion.rolled)):
            _flip_if_better(draft, member_id)
    if companion.hp_die is None:
        _roll_hit_die(draft, member_id)
    vacancies = PartyMaker.of(draft).vacancies(draft, member)
    if "class" in steps:
        with keeping_xp(draft, member_id):
            choose_class(draft, member_id)
    people = people_of(draft.ruleset.rules, _companion(draft, member_id))
    if untouched and people and people.id == "local":
        choose_people(draft, member_id)
    elif not companion.is_follower:
        fill_in_people(draft, member_id)
    if not member.name:
        choose_name(draft, member_id)
    needed = vacancies.skill_for(_companion(draft, member_id).class_id)
    if member.is_character:
        BACKGROUNDS.fill_in(draft, member_id, (needed,))
    if "skills" in steps:
        with keeping_xp(draft, member_id):
            choose_skills(draft, member_id, needed)
    if "destitution" in steps and draft.ruleset.rules[STRATA]:
        roll_equipment(draft, member_id)
        equip_best(draft, member_id)


def _flip_if_better(draft: Draft, member_id: str) -> None:
    """Flip a poor roll, and keep Wisdom within what a class already chosen allows."""
    companion = _companion(draft, member_id)
    row = draft.ruleset.rules[CLASSES].get(companion.class_id)
    worse = sum(companion.rolled) < 0
    if row and row.most_wis is not None:
        wis = draft.sheet(member_id).number("wis")
        worse = wis > row.most_wis if abs(wis) > row.most_wis else worse
    if worse:
        flip(draft, member_id)


def new_member(draft: Draft, role: Role, leader: str | None = None) -> Member:
    """A follower starts as a plain retainer, and becomes a companion by taking a class."""
    people = [row.id for row in draft.ruleset.rules[FOLLOWERS].rows if not row.animal]
    if role == "henchman" and people:
        return draft.add(role, leader, Companion(scores=(0,) * 6, follower=people[0]))
    return draft.add(role, leader)


def recruit(draft: Draft, leader_id: str) -> None:
    """A retainer and a beast. Generated companions get only what Table B gives them."""
    for animal in (False, True):
        if kinds := [row.id for row in draft.ruleset.rules[FOLLOWERS].rows if row.animal == animal]:
            add_follower(draft, leader_id, draft.dice.random.choice(kinds))
