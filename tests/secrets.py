"""Giving a party random secrets, for the test that players can tell no difference."""

from mlt_desk import rules as r
from mlt_desk.party import ExperienceLine, JournalLine, MoraleEvent, Override, Surprise
from mlt_desk.party.campaign import Reminder


def with_any_secrets(party, random):
    """Whatever the dice, the result has the same open override and the same open kit."""
    game = r.Game(party)

    def text():
        return random.choice(["", "cursed", f"A spy, no. {random.randrange(999)}"])

    def with_unknown_data(record):
        return record.model_copy(update={"from_the_future": text()})

    def truth(item):
        real = item.evolve(name=f"Relic {text()}", named=True, price=random.randrange(999), uses=7)
        return random.choice([None, real])

    def secret_items(items):
        return tuple(
            with_unknown_data(item.evolve(gm_note=text(), truth=truth(item))) for item in items
        )

    def with_rolls_due(choices):
        if "hireling" not in type(choices).model_fields:
            return choices
        due = {key: (text(),)[: random.randint(0, 1)] for key in ("loyalty_due", "calamities_due")}
        return choices.evolve(hireling=choices.hireling.evolve(**due))

    def secret_member(member):
        stats = game.sheet(member.id).stats
        keys = [key for key, stat in stats.items() if stat.secret and stat.overridable]
        overrides = {
            key: Override(amount=random.randint(1, 9), reason=text())
            for key in (*keys, "of_no_number_now")
            if random.random() < 0.7
        }
        events = [MoraleEvent(label=text(), amount=random.randint(-4, 4)) for _ in range(3)]
        changed = member.evolve(
            gm_notes=text(),
            morale_history=tuple(events[: random.randint(0, 3)]),
            overrides={"hp": Override(amount=1, reason=text()), **overrides},
            items=secret_items(member.items),
            choices=with_unknown_data(with_rolls_due(member.choices)),
        )
        return with_unknown_data(changed)

    def secret_band():
        band = f"Plotters {text()}"
        for _ in range(random.randint(0, 2)):
            foe = random.choice([None, r.Foe(figures={"hp": random.randint(1, 99)})])
            choices = game.ruleset.member_choices()
            yield r.Member(
                id=str(random.random()), name=text(), band=band, foe=foe, choices=choices
            )

    lines = [JournalLine(text=text(), secret=True) for _ in range(random.randint(0, 3))]
    return party.evolve(
        members=(*map(secret_member, party.members), *secret_band()),
        xp_tally=(ExperienceLine(label=text(), amount=random.randrange(999)),),
        surprise=Surprise(foes=random.random() < 0.5),
        kits=(r.Kit(name="Spares", items=secret_items(party.members[0].items)),),
        pile=party.pile.evolve(items=secret_items([r.Item(id="idol", name="Idol")])),
        reminders=tuple(
            Reminder(day=day, text=f"Omen {text()}") for day in range(random.randint(0, 3))
        ),
        unsearched=random.choice([(), ("ogre",)]),
        gm_notes=f"Plot {random.random()}",
        journal=(*party.journal, *lines),
    )
