"""Choosing a class and a build that suit the scores, the party and the companions."""

from collections import Counter
from collections.abc import Sequence

from mlt_desk.rules import TABLE_SIZE, Draft, Member, Vacancies
from mlt_desk.rulesets.acks.character.tables import BUILDS, CLASSES, Build, CharacterClass
from mlt_desk.rulesets.acks.choices import ABILITIES, MemberChoices
from mlt_desk.rulesets.acks.making.abilities import ScorePlanner, priorities
from mlt_desk.rulesets.acks.setting import PEOPLES, Setting

_OUT_OF_PLACE = 8
"""How many points of talent it costs a class or a build not to suit the kind of party."""

_REPEATED = 4
"""How many it costs for each companion who already has it."""

_NEEDED = 2
"""How many a build gains by starting with what the party lacks."""

_NO_BUILD = Build.model_construct(id="", name="")


def peers_of(draft: Draft, member: Member) -> list[Member]:
    if member.leader:
        return draft.followers(member.leader)
    return [other for other in draft.members if other.role == "pc"]


def best_class(
    draft: Draft,
    planner: ScorePlanner,
    choices: MemberChoices,
    peers: Sequence[Member],
    vacancies: Vacancies,
) -> tuple[CharacterClass | None, bool]:
    """The class to take, and whether the scores allow any of those that would be best."""
    character_rules, classes = planner.character_rules, planner.rules[CLASSES]
    if choices.class_id:
        rows = [classes[choices.class_id]] if choices.class_id in classes else []
    else:
        rows = [row for row in classes.rows if row.max_level > 0]
    taken = Counter(MemberChoices.of(peer).class_id for peer in peers)
    if people := planner.rules[PEOPLES].get(choices.people):
        rows = [row for row in rows if row.race == people.race] or rows
    settled = None not in choices.scores
    ranked = []
    for row in rows:
        scores = character_rules.qualifying_scores(
            choices, planner.placed(choices, priorities(row))
        )
        primes = [scores[key] for key in row.prime_requisites] or [0]
        talent = (min(primes) + max(primes)) / 2 * settled
        liking = draft.dice.random.uniform(0, 3) - _REPEATED * taken[row.id] - (row.race != "human")
        liking -= _OUT_OF_PLACE * (not planner.setting.party_kind.favours(row.id))
        high_enough = bool(choices.xp) or row.max_level >= choices.level
        legal = not character_rules.shortfalls(row, scores)
        fit = (_suits(row, choices), high_enough, vacancies.welcome(row.id))
        ranked.append((legal, fit, talent + liking, row))
    if not ranked:
        return None, True
    legal, fit, _, best = max(ranked, key=lambda entry: entry[:3])
    return best, legal and fit == max(entry[1] for entry in ranked)


def _suits(row: CharacterClass, choices: MemberChoices) -> bool:
    """Whether the points traded so far, and any age given, can stand in this class."""
    primes, trades = row.prime_requisites, choices.trade.items()
    fair = all((key in primes) == (points > 0) for key, points in trades)
    return fair and (choices.age is None or row.race == "human")


def build_for(
    draft: Draft, choices: MemberChoices, peers: Sequence[Member] = (), needed: str = ""
) -> Build:
    """The build nearest to what has been chosen so far, and unlike those of the peers."""
    setting, chosen = Setting.of(draft), _proficiencies(choices)
    others = [_proficiencies(MemberChoices.of(peer)) for peer in peers[-2 * TABLE_SIZE :]]
    scores = dict(zip(ABILITIES, choices.scores, strict=True))

    def nearness(build: Build) -> tuple[bool, int, float]:
        talent = sum(scores[key] or 0 for key in build.abilities[:1])
        if (favoured := setting.party_kind.builds) and build.id not in favoured:
            talent -= _OUT_OF_PLACE
        talent += _NEEDED * (needed in build.proficiencies[:3])
        talent -= _REPEATED * sum(held.issuperset(build.proficiencies[:2]) for held in others)
        return (
            build.speciality in choices.powers.values(),
            len(chosen.intersection(build.proficiencies)),
            talent + draft.dice.random.uniform(0, 6),
        )

    builds = [build for build in setting.rules[BUILDS].rows if choices.class_id in build.classes]
    return max(builds, key=nearness, default=_NO_BUILD)


def _proficiencies(choices: MemberChoices) -> set[str]:
    return {*choices.class_proficiencies, *choices.general_proficiencies}
