"""Random values for fields."""

from mlt_desk import rules as r
from mlt_desk.rules.forms import Picker


def any_value(field, random):
    """Something that the field's widget could give, or None if it gives nothing."""
    ids = [option.id for option in field.options] if isinstance(field, Picker) else []
    match field:
        case r.TextField():
            return random.choice(["", "Ωμέγα <b>&", "3"])
        case r.NumberField():
            return random.choice([field.low, min(field.high, field.low + random.randint(0, 20))])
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
