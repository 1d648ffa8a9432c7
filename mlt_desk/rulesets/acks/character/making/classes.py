"""Choosing a class and a build that suit the scores, the party and the companions."""

from collections import Counter
from collections.abc import Sequence

from mlt_desk.rules import Draft, Member
from mlt_desk.rulesets.acks.character.making.abilities import priorities
from mlt_desk.rulesets.acks.character.scores import qualifying_scores, shortfalls
from mlt_desk.rulesets.acks.character.tables import BUILDS, CLASSES, Build, CharacterClass
from mlt_desk.rulesets.acks.choices import ABILITIES, MemberChoices
from mlt_desk.rulesets.acks.parts import acks_of

TABLE_SIZE = 6
"""A large party is made in groups of this many PCs, each group varied within itself."""

_OUT_OF_PLACE = 8
"""How many points of talent it costs a class or a build not to suit the kind of party."""

_REPEATED = 4
"""How many it costs for each companion who already has it."""

_NO_BUILD = Build.model_construct(id="", name="")


def peers_of(draft: Draft, member: Member) -> list[Member]:
    if member.leader:
        return draft.followers(member.leader)
    return [other for other in draft.members if other.role == "pc"]


def best_class(
    draft: Draft, choices: MemberChoices, peers: Sequence[Member]
) -> tuple[CharacterClass | None, bool]:
    """The class to take, and whether the scores allow it."""
    ruleset = acks_of(draft)
    classes = ruleset.rules[CLASSES]
    if choices.class_id:
        rows = [classes[choices.class_id]] if choices.class_id in classes else []
    else:
        rows = [row for row in classes.rows if row.max_level > 0]
    taken = Counter(MemberChoices.of(peer).class_id for peer in peers)
    least, settled = ruleset.figures.figure("prime_requisite"), None not in choices.scores
    ranked = []
    for row in rows:
        scores = qualifying_scores(choices, ruleset.builder.scores.placed(choices, priorities(row)))
        talent = min((scores[key] for key in row.prime_requisites), default=0) * settled
        liking = draft.dice.random.uniform(0, 3) - _REPEATED * taken[row.id] - (row.race != "human")
        liking -= _OUT_OF_PLACE * (not ruleset.party_kind.favours(row.id))
        high_enough = bool(choices.xp) or row.max_level >= choices.level
        ranked.append((not shortfalls(row, scores, least), high_enough, talent + liking, row))
    if not ranked:
        return None, True
    legal, _, _, best = max(ranked, key=lambda entry: entry[:3])
    return best, legal


def build_for(draft: Draft, choices: MemberChoices, peers: Sequence[Member] = ()) -> Build:
    """The build nearest to what has been chosen so far, and unlike those of the peers."""
    ruleset, chosen = acks_of(draft), _proficiencies(choices)
    others = [_proficiencies(MemberChoices.of(peer)) for peer in peers[-2 * TABLE_SIZE :]]
    scores = dict(zip(ABILITIES, choices.scores, strict=True))

    def nearness(build: Build) -> tuple[bool, int, float]:
        talent = sum(scores[key] or 0 for key in build.abilities[:1])
        if (favoured := ruleset.party_kind.builds) and build.id not in favoured:
            talent -= _OUT_OF_PLACE
        talent -= _REPEATED * sum(held.issuperset(build.proficiencies[:2]) for held in others)
        return (
            build.speciality in choices.powers.values(),
            len(chosen.intersection(build.proficiencies)),
            talent + draft.dice.random.uniform(0, 4),
        )

    builds = [build for build in ruleset.rules[BUILDS].rows if choices.class_id in build.classes]
    return max(builds, key=nearness, default=_NO_BUILD)


def _proficiencies(choices: MemberChoices) -> set[str]:
    return {*choices.class_proficiencies, *choices.general_proficiencies}
