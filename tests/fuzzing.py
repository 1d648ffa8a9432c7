"""Random inputs for fields and procedures, and what must hold whatever they were."""

from collections import Counter

from mlt_desk import rules as r
from mlt_desk.party import tally
from mlt_desk.rules.forms import Picker


def any_value(field, random):
    """Something that the field's widget could give, or None if it gives nothing."""
    ids = [option.id for option in field.options] if isinstance(field, Picker) else []
    match field:
        case r.TextField():
            return random.choice(
                ["", "Ωμέγα <b>&", "3", "17", field.placeholder, field.placeholder]
            )
        case r.NumberField():
            small = min(field.high, max(field.low, 0) + random.randint(0, 14))
            return random.choice([field.low, small, small])
        case r.MoneyField():
            return random.choice([0, 7, 5000])
        case r.FlagField():
            return random.random() < 0.5
        case r.PickOne() if ids:
            return random.choice(ids + ["My own"] * field.free)
        case r.PickMany():
            return tuple(random.sample(ids, min(len(ids), random.randint(0, 2))))
        case r.Slots() if ids:
            return (*field.value[random.randint(0, 1) :], r.Pick(random.choice(ids)))
        case r.AbilityBoard():
            scores = [*field.pool, *[None] * len(field.abilities)][: len(field.abilities) + 1]
            return tuple(random.sample(scores, len(field.abilities)))
        case r.Entries():
            return (*field.value[1:], {column.key: column.value for column in field.columns})
    return None


def any_inputs(game, procedure, who, random):
    """Field by field, since a later one may depend on an earlier."""
    given = {}
    while unset := [f for f in r.prepare(game, procedure, who, given).fields if f.key not in given]:
        field, value = unset[0], any_value(unset[0], random)
        keep = value is None or (field.value not in (None, "", 0) and random.random() < 0.6)
        given[field.key] = field.value if keep else value
    return given


def any_members(game, procedure, random):
    fitting = [member.id for member in game.party.members if procedure.applies(game, member)]
    most = {"party": 0, "one": 1}.get(procedure.who, random.choice([1, 1, 2, 3]))
    return random.sample(fitting, min(most, len(fitting)))


def perform_anyhow(game, procedure, random):
    """Run it on any members with any inputs. It may well refuse."""
    who = any_members(game, procedure, random)
    given = any_inputs(game, procedure, who, random)
    call, _, faults = r.prepare(game, procedure, who, given)
    odds = None if faults else procedure.odds(game, call)
    assert odds is None or odds.chance is None or 0 <= odds.chance <= 1
    dice = r.Dice(random.getrandbits(32))
    return r.perform(game, procedure, who, given, dice, insist=True)  # As the window may.


def holdings(party):
    """By account and item name; money has the name None."""
    held = Counter({(r.FUND, None): party.fund, (r.LOOT, None): party.pile.money})
    held.update({(r.LOOT, name): number for name, number in tally(party.pile.items).items()})
    for member in r.Game(party).everyone:
        held[member.id, None] = member.money
        held.update({(member.id, name): number for name, number in tally(member.items).items()})
    return {key: number for key, number in held.items() if number}


def check_ledger(party):
    """Each account's lines add up to what it holds, and the company's to its money."""
    held = Counter()
    for line in party.ledger:
        held[line.account, None] += line.money
        held.update({(line.account, name): number for name, number in line.items.items()})
    assert {key: number for key, number in held.items() if number} == holdings(party)
    inside = sum(line.money for line in party.ledger if not line.outside)
    common = party.fund + party.pile.money
    assert inside == common + sum(member.money for member in r.Game(party).members)
