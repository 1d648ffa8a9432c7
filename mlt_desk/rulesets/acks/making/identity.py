"""Choosing a people, a name, languages and an alignment."""

from mlt_desk.rules import Draft
from mlt_desk.rulesets.acks.character.model import Character
from mlt_desk.rulesets.acks.character.rules import CharacterRules
from mlt_desk.rulesets.acks.character.tables import ALIGNMENTS, LANGUAGES
from mlt_desk.rulesets.acks.choices import MemberChoices
from mlt_desk.rulesets.acks.names import fresh_name, pick_people
from mlt_desk.rulesets.acks.setting import PEOPLES, People

_KIN = 0.35
_WOMEN = 0.25
"""Their share of generated characters, where the class leaves it open."""


def choose_tongues_and_alignment(draft: Draft, character: Character) -> None:
    member_id, random = character.member.id, draft.dice.random
    choose_languages(draft, character)
    if not character.choices.alignment and (alignments := list(draft.ruleset.rules[ALIGNMENTS])):
        # The last alignment is the enemy's, and is left to players who ask for it.
        usual = alignments[:-1] or alignments
        outlaw = character.rank("backstab") or character.rank("light_backstab")
        draft.choose(member_id, alignment=usual[-1] if outlaw else random.choice(usual))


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


def choose_languages(draft: Draft, character: Character) -> None:
    choices, table = character.choices, draft.ruleset.rules[LANGUAGES]
    spare = character.language_slots - len(choices.languages)
    if character.rank("language") and character.assigned["int"] < character.character_rules.figure(
        "literacy"
    ):
        spare -= 1  # Left open, the slot buys letters.
    if spare <= 0:
        return
    people = draft.ruleset.rules[PEOPLES].get(choices.people)
    others = sorted(table.rows, key=lambda row: draft.dice.random.random())
    wanted = [row for row in others if row.widespread]
    # A second dialect of a language that one speaks is a poor use of a slot.
    wanted += [row for row in others if " " not in row.name]
    if people and people.language in table:
        wanted.insert(0, table[people.language])
    new = dict.fromkeys(row.id for row in wanted if row.name not in character.languages)
    draft.choose(character.member.id, languages=(*choices.languages, *list(new)[:spare]))
