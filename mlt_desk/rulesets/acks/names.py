"""Names, by people, that no one in the party has yet."""

from collections.abc import Iterator
from itertools import count
from random import Random

from mlt_desk.rules import Draft
from mlt_desk.rulesets.acks.setting import PEOPLES, People, Setting

_TRIES = 12


_NAMELESS = People.model_construct(
    id="", name="", language="", men=("Stranger",), women=("Stranger",), places=("the road",)
)


def pick_people(draft: Draft, race: str = "") -> People | None:
    """One at random, the commoner more often; None if house rules have left none."""
    setting = Setting.of(draft)
    rows = setting.rules[PEOPLES].rows
    among = [row for row in rows if race in ("", row.race) and not setting.why_not_met(row)] or rows
    weights = [people.frequency for people in among]
    return draft.dice.random.choices(among, weights)[0] if among else None


def fresh_name(draft: Draft, people: People | None, sex: str) -> str:
    """A name not yet used in the party. `sex` is `female`, or anything else for a man's."""
    candidates = _candidates(people or _NAMELESS, sex == "female", draft)
    return next(name for name in candidates if name not in draft.names)


def _candidates(people: People, woman: bool, draft: Draft) -> Iterator[str]:
    """Ever longer names, so that a small party has short ones and a host still has no two alike."""
    random = draft.dice.random
    given = people.women if woman else people.men
    bynames = [f"of {place}" for place in people.places]
    if len(draft.names) < 200:
        # At the table people go by their first names, so those differ while they can.
        heard = {name.partition(" ")[0] for name in draft.names}
        if unheard := [name for name in given if name not in heard]:
            name = random.choice(unheard)
            yield name if random.random() < 0.6 else f"{name} {random.choice(bynames)}"
    for _ in range(_TRIES):
        byname = random.choice(bynames) if random.random() < 0.5 else _child(people, woman, random)
        yield f"{random.choice(given)} {byname}"
    for _ in range(_TRIES):
        yield f"{random.choice(given)} {_child(people, woman, random)} {random.choice(bynames)}"
    name = random.choice(given)
    yield from (f"{name} {number}" for number in count(len(draft.names) + 1))


def _child(people: People, woman: bool, random: Random) -> str:
    return f"{'daughter' if woman else 'son'} of {random.choice(people.men)}"
