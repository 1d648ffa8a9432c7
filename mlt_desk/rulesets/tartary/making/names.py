"""Names for each of Tartary's peoples, and for their beasts."""

from mlt_desk.rules import Draft, unused_name
from mlt_desk.rulesets.tartary.choices import Companion
from mlt_desk.rulesets.tartary.sheet import people_of

_ANIMALS = ("{animals}", "{animals} {epithets}", "{animals} {epithets} of {places}")
_STRANGERS = {
    "green_man": ("{green_first} {green_last}", "{green_first} {green_last} {epithets}"),
    "carcosan": ("{carcosan} of {carcosan_places}", "{carcosan} {epithets} of {carcosan_places}"),
}


def choose_name(draft: Draft, member_id: str) -> None:
    random = draft.dice.random
    people = people_of(draft.ruleset.rules, Companion.of(draft.member(member_id)))
    given, child = random.choice((("{men}", "ibn"), ("{women}", "bint")))
    byname = random.choice(("{epithets}", "{epithets}", "of {places}", child + " {men}"))
    patterns: tuple[str, ...] = (f"{given} {byname}", given + " {epithets} of {places}")
    if draft.member(member_id).role == "animal":
        patterns = _ANIMALS
    elif people:
        patterns = _STRANGERS.get(people.id, patterns)
    draft.change(member_id, name=unused_name(draft, patterns))
