"""Choosing a people, a name, languages and an alignment."""

from mlt_desk.rules import Draft
from mlt_desk.rulesets.acks.character.derive import Characters
from mlt_desk.rulesets.acks.character.rules import CharacterRules
from mlt_desk.rulesets.acks.character.tables import ALIGNMENTS, LANGUAGES
from mlt_desk.rulesets.acks.choices import MemberChoices
from mlt_desk.rulesets.acks.names import fresh_name, pick_people
from mlt_desk.rulesets.acks.setting import PEOPLES, People

_KIN = 0.35
_WOMEN = 0.25
"""Their share of generated characters, where the class leaves it open."""


def choose_identity(draft: Draft, member_id: str) -> None:
    member, random = draft.member(member_id), draft.dice.random
    choices = MemberChoices.of(member)
    if not member.name:
        choose_name(draft, member_id)
    choose_languages(draft, member_id)
    if not choices.alignment and (alignments := list(draft.ruleset.rules[ALIGNMENTS])):
        # The last alignment is the enemy's, and is left to players who ask for it.
        draft.choose(member_id, alignment=random.choice(alignments[:-1] or alignments))


def choose_name(draft: Draft, member_id: str) -> None:
    choices = MemberChoices.of(draft.member(member_id))
    row = CharacterRules.of(draft).chosen_class(choices)
    people = draft.ruleset.rules[PEOPLES].get(choices.people)
    people = people or _leaders_people(draft, member_id, row.race) or pick_people(draft, row.race)
    sex = choices.sex or row.sex or ("female" if draft.dice.random.random() < _WOMEN else "male")
    draft.choose(member_id, people=choices.people or (people.id if people else ""), sex=sex)
    draft.change(member_id, name=fresh_name(draft, people, sex))


def _leaders_people(draft: Draft, member_id: str, race: str) -> People | None:
    """Some followers have come with their leader from home."""
    leader = draft.leader(draft.member(member_id))
    people = draft.ruleset.rules[PEOPLES].get(MemberChoices.of(leader).people) if leader else None
    return people if people and people.race == race and draft.dice.random.random() < _KIN else None


def choose_languages(draft: Draft, member_id: str) -> None:
    character = Characters.of(draft).character(draft.member(member_id))
    choices, table = character.choices, draft.ruleset.rules[LANGUAGES]
    spare = character.language_slots - len(choices.languages)
    if spare <= 0:
        return
    people = draft.ruleset.rules[PEOPLES].get(choices.people)
    others = sorted(table.rows, key=lambda row: (not row.widespread, draft.dice.random.random()))
    # A second dialect of a language that one speaks is a poor use of a slot.
    wanted = [row for row in others if row.widespread or " " not in row.name]
    if people and people.language in table:
        wanted.insert(0, table[people.language])
    new = dict.fromkeys(row.id for row in wanted if row.name not in character.languages)
    draft.choose(member_id, languages=(*choices.languages, *list(new)[:spare]))
