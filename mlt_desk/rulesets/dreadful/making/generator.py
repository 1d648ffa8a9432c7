"""Making a character's choices as a good player would."""

from collections import Counter
from collections.abc import Sequence

from mlt_desk.rules import (
    DICE,
    Draft,
    Member,
    PartyMaker,
    Refusal,
    Role,
    Table,
    in_tray,
    listed,
    unused_name,
)
from mlt_desk.rulesets.dreadful.choices import (
    HIGHEST_SCORE,
    DreadfulChoices,
    DreadfulOptions,
    WrittenTalent,
)
from mlt_desk.rulesets.dreadful.pasts import BACKGROUNDS
from mlt_desk.rulesets.dreadful.sheet import todo_of
from mlt_desk.rulesets.dreadful.shop import outfit
from mlt_desk.rulesets.dreadful.stats import AVERAGE, StatsBuilder
from mlt_desk.rulesets.dreadful.tables import (
    ABILITIES,
    CLASSES,
    KINDS,
    POUND,
    POWERS,
    SHILLING,
    SKILLS,
    SOCIAL_CLASSES,
    STERLING,
    Calling,
    Talent,
)

_DICE_KEPT = 3
_SKILLS, _LIFE_SKILLS, _POWERS = 3, 2, 2
_USEFUL = ("con", "dex", "cha", "wis", "int", "str")
_STATIONS = ("upper_middle", "middle", "middle", "working")
_SERVANTS = ("fighter", "fighter", "rogue")
_PASTIMES = (
    *("appraisal", "ciphers", "climbing", "first_aid", "folklore", "gambling", "observation"),
    *("oratory", "research", "riding", "rowing", "streetwise", "acting", "etiquette"),
    *("fencing", "chemistry", "tracking", "theology", "occult"),
)
_RECENT = 6
_LIGHT_CURE, _SERIOUS_CURE, _SERIOUS_CURE_AT = "cure_light", "cure_serious", 7


def _character(draft: Draft, member_id: str) -> DreadfulChoices:
    return DreadfulChoices.of(draft.member(member_id))


def _basis(draft: Draft, member_id: str) -> StatsBuilder:
    """The calling and its die, without the time that a whole sheet takes."""
    return StatsBuilder(draft.ruleset.rules, draft.member(member_id))


def new_member(draft: Draft, role: Role, leader: str | None = None) -> Member:
    level = DreadfulOptions.of(draft.ruleset).level
    level = level if role == "pc" else max(1, level // 2)
    return draft.add(role, leader, DreadfulChoices(level=level))


def roll_scores(draft: Draft, member_id: str) -> None:
    """Fill the tray, so that there is a score for every ability."""
    character, dice = _character(draft, member_id), draft.ruleset.rules[DICE]["ability"].dice
    pool = [*filter(None, character.scores), *in_tray(character.rolled, character.scores)]
    while len(pool) < len(ABILITIES):
        score = draft.dice.best(dice, _DICE_KEPT, f"Score {len(pool) + 1}")
        pool.append(min(HIGHEST_SCORE, max(1, score)))
    member = draft.choose(member_id, rolled=tuple(pool))
    draft.log(f"{member.called} has {listed(map(str, pool))} to assign.")


def assign_scores(draft: Draft, member_id: str) -> None:
    """The best of the tray to what the calling needs most."""
    roll_scores(draft, member_id)
    character, calling = (
        _character(draft, member_id),
        _basis(draft, member_id).calling,
    )
    tray = in_tray(character.rolled, character.scores)
    scores = dict(zip(ABILITIES, character.scores, strict=True))
    rest = [*_USEFUL[:2], *draft.dice.random.sample(_USEFUL[2:], len(_USEFUL[2:]))]
    for key in dict.fromkeys((*(calling.abilities if calling else ()), *rest)):
        scores[key] = scores[key] or tray.pop(0)
    draft.choose(member_id, scores=tuple(scores.values()))


def _best(draft: Draft, member_id: str, rows: Sequence[Calling], taken: Counter[str]) -> str:
    """The calling that suits the scores already placed, and that the party lacks."""
    random = draft.dice.random
    scores = dict(zip(ABILITIES, _character(draft, member_id).scores, strict=True))
    vacancies = PartyMaker.of(draft).vacancies(draft, draft.member(member_id))
    own = _character(draft, member_id).class_id

    def merit(row: Calling) -> tuple[bool, tuple[bool, bool], float]:
        prime = (scores[row.abilities[0]] or AVERAGE) if row.abilities else 0
        liking = prime - 5 * taken[row.id] + 3 * random.random()
        return row.id != own, vacancies.welcome(row.id), liking

    return max(rows, key=merit).id if rows else ""


def _taken(members: Sequence[Member]) -> Counter[str]:
    characters = [DreadfulChoices.of(member) for member in members[-2 * _RECENT :]]
    latest = [each for each in characters if each.class_id][-_RECENT:]
    return Counter(key for each in latest for key in (each.class_id, each.kind))


def set_class(draft: Draft, member_id: str, class_id: str, kind: str = "") -> None:
    """Hit dice that were rolled on another die are to be rolled again."""
    before = _basis(draft, member_id).hit_die
    draft.choose(member_id, class_id=class_id, kind=kind)
    if before and _basis(draft, member_id).hit_die != before:
        draft.choose(member_id, hit_dice=())


def choose_class(draft: Draft, member_id: str, taken: Counter[str], class_id: str = "") -> None:
    """Within a class already chosen, a kind that keeps any hit dice rolled."""
    rules, keep_dice = draft.ruleset.rules, bool(class_id)
    class_id = class_id or _best(draft, member_id, rules[CLASSES].rows, taken)
    kinds = [kind for kind in rules[KINDS].rows if kind.class_id == class_id]
    if keep_dice and _character(draft, member_id).hit_dice:
        die = _basis(draft, member_id).hit_die
        kinds = [kind for kind in kinds if kind.die in (None, die)] or kinds
    set_class(draft, member_id, class_id, _best(draft, member_id, kinds, taken))


def choose_class_afresh(draft: Draft, member_id: str) -> None:
    choose_class(draft, member_id, _taken(draft.heads()))


def roll_hit_dice(draft: Draft, member_id: str, *, newest: bool = False) -> None:
    """For each level that has none yet, or only for the `newest`."""
    member, character = draft.member(member_id), _character(draft, member_id)
    die = _basis(draft, member_id).hit_die
    if not die:
        raise Refusal(f"{member.called} needs a class before hit points can be rolled.")
    first = character.level - character.unrolled_levels + 1
    levels = range(first, character.level + 1)[-1 if newest else 0 :]
    rolls = [draft.dice.die(die, f"{member.called}: hit die for level {n}") for n in levels]
    draft.choose(member_id, hit_dice=(*character.hit_dice, *rolls))


def roll_funds(draft: Draft, member_id: str) -> None:
    """In place of any rolled before, as far as those are unspent."""
    member, character = draft.member(member_id), _character(draft, member_id)
    social = draft.ruleset.rules[SOCIAL_CLASSES].get(character.social_class)
    if social is None:
        raise Refusal(f"{member.called} needs a social class before funds can be rolled.")
    coins = (
        (social.pounds, "Pounds", POUND),
        (social.shillings, "Shillings", SHILLING),
        (social.pence, "Pence", 1),
    )
    funds = max(0, sum(draft.dice.roll(dice, name).total * worth for dice, name, worth in coins))
    draft.holdings.receive(member_id, funds)
    draft.holdings.pay(member_id, min(character.funds or 0, member.money + funds))
    draft.choose(member_id, funds=funds)
    draft.log(f"{member.called} starts with {STERLING.format(funds)}.")


def choose_station(draft: Draft, member_id: str) -> None:
    table = draft.ruleset.rules[SOCIAL_CLASSES]
    servant = draft.member(member_id).role != "pc"
    usual = [key for key in (_STATIONS[-1:] if servant else _STATIONS) if key in table]
    if table:
        draft.choose(member_id, social_class=draft.dice.random.choice(usual or [*table]))


def choose_talents(draft: Draft, member_id: str) -> None:
    """The calling's chief skill and power and a few others, where none are written."""
    character, calling = (
        _character(draft, member_id),
        _basis(draft, member_id).calling,
    )

    def some(table: Table[Talent], ids: Sequence[str], number: int) -> tuple[WrittenTalent, ...]:
        first, *rest = [key for key in ids if key in table] or [""]
        picked = [first, *draft.dice.random.sample(rest, min(len(rest), number - 1))]
        return tuple(WrittenTalent.suggested(table[key]) for key in picked if key)

    if calling:
        rules, more = draft.ruleset.rules, character.level // 3
        skills = character.skills
        if not skills:
            skills = some(rules[SKILLS], calling.skills, _SKILLS + more // 2)
            skills += _life_skills(draft, member_id, skills, _LIFE_SKILLS + (more + 1) // 2)
        powers = character.powers or some(rules[POWERS], calling.powers, _POWERS + more)
        healer = not character.powers and _LIGHT_CURE in calling.powers
        if healer and character.level >= _SERIOUS_CURE_AT and _SERIOUS_CURE in rules[POWERS]:
            powers = (*powers[:-1], WrittenTalent.suggested(rules[POWERS][_SERIOUS_CURE]))
        draft.choose(member_id, skills=skills, powers=powers)


def _life_skills(
    draft: Draft, member_id: str, held: Sequence[WrittenTalent], number: int
) -> tuple[WrittenTalent, ...]:
    """What the past taught, and then pastimes."""
    table, random = draft.ruleset.rules[SKILLS], draft.dice.random
    past = BACKGROUNDS.past_of(draft, draft.member(member_id))
    pastimes = random.sample(_PASTIMES, len(_PASTIMES))
    wanted = dict.fromkeys((*(past.skills if past else ()), *pastimes))
    new = [WrittenTalent.suggested(table[key]) for key in wanted if key in table]
    return tuple(skill for skill in new if skill not in held)[:number]


def choose_name(draft: Draft, member_id: str) -> None:
    given = draft.dice.random.choice(("{men}", "{women}"))
    patterns = (given + " {surnames}", given + " {surnames}-{surnames}")
    draft.change(member_id, name=unused_name(draft, patterns))


def complete(draft: Draft, member_id: str, taken: Counter[str] | None = None) -> None:
    member, character = draft.member(member_id), _character(draft, member_id)
    steps = {todo.step for todo in todo_of(_basis(draft, member_id))}
    if not member.name:
        choose_name(draft, member_id)
    if "class" in steps:
        taken = _taken(draft.heads()) if taken is None else taken
        choose_class(draft, member_id, taken, character.class_id)
    if "abilities" in steps:
        assign_scores(draft, member_id)
    if _basis(draft, member_id).hit_die:
        roll_hit_dice(draft, member_id)
    if character.funds is None and character.social_class in draft.ruleset.rules[SOCIAL_CLASSES]:
        roll_funds(draft, member_id)
    BACKGROUNDS.fill_in(draft, member_id)
    choose_talents(draft, member_id)
    if not member.items:
        outfit(draft, member_id)


def add_finished(
    draft: Draft, member: Member, class_id: str = "", taken: Counter[str] | None = None
) -> None:
    """Finish a member who has only just been added."""
    choose_station(draft, member.id)
    draft.choose(member.id, class_id=class_id)
    complete(draft, member.id, Counter() if taken is None else taken)


def recruit(draft: Draft, leader_id: str) -> None:
    """A valet, a maid or a hired bruiser, if Charisma allows one more."""
    if len(draft.followers(leader_id)) < draft.sheet(leader_id).number("henchmen_max"):
        classes = [key for key in _SERVANTS if key in draft.ruleset.rules[CLASSES]]
        level = max(1, _character(draft, leader_id).level // 2)
        servant = draft.add("henchman", leader_id, DreadfulChoices(level=level))
        add_finished(draft, servant, draft.dice.random.choice(classes or [""]))
