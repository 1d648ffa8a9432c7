"""Retainers and animals."""

from mlt_desk.rules import DICE, Draft
from mlt_desk.rulesets.tartary.choices import Companion
from mlt_desk.rulesets.tartary.making.names import choose_name
from mlt_desk.rulesets.tartary.making.pasts import BACKGROUNDS
from mlt_desk.rulesets.tartary.tables import FOLLOWERS, SKILLS

_QUIRKS = 2


def add_follower(draft: Draft, leader_id: str, kind: str) -> None:
    rules, random = draft.ruleset.rules, draft.dice.random
    row = rules[FOLLOWERS][kind]
    die = draft.dice.roll(rules[DICE]["hit_points"].dice, f"{row.name}: hit points").total
    choices = Companion(scores=(0,) * 6, follower=kind, minor=random.choice(row.skills))
    quirks = random.sample(row.quirks, min(_QUIRKS, len(row.quirks)))
    follower = draft.add(
        "animal" if row.animal else "henchman",
        leader_id,
        choices.evolve(hp_die=die),
        notes=" ".join(f"{quirk}." for quirk in quirks),
    )
    choose_name(draft, follower.id)
    if not row.animal:
        skill = rules[SKILLS].find(choices.minor)
        past = BACKGROUNDS.fill_in(draft, follower.id, (skill.id,) if skill else ())
        taught = [
            rules[SKILLS][key].name for key in (past.skills if past else ()) if key in rules[SKILLS]
        ]
        if skill and taught and skill.name not in taught:
            draft.choose(follower.id, minor=random.choice(taught))
    name, leader = draft.member(follower.id).name, draft.member(leader_id)
    draft.log(f"{name} ({row.name.lower()}) follows {leader.called}.")
