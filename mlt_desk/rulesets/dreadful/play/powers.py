"""Using a written skill or power, whose times run on the party's clock."""

import re
from fractions import Fraction
from functools import partial

from mlt_desk.rules import (
    Call,
    Condition,
    Draft,
    Game,
    Member,
    Odds,
    Option,
    PickOne,
    Refusal,
    fold,
    is_living,
    modifier_field,
    plain,
    procedure,
)
from mlt_desk.rulesets.dreadful.choices import DreadfulChoices, WrittenTalent
from mlt_desk.rulesets.dreadful.page import skill_ability, times_text
from mlt_desk.rulesets.dreadful.reference import talent_effect
from mlt_desk.rulesets.dreadful.tables import ABILITIES, POWERS, TIME_UNITS

_SPAN = re.compile(
    r"(?P<number>\d{0,2}d[1-9]\d{0,2}(?:\s?[+-]\s?\d{1,3})?|\d{1,6}|an?\b|one\b)\s*"
    r"(?P<unit>(?:combat |standard )?[a-z]+)\.?"
    r"(?P<each>\s*(?:/|a |per |each )\s*level)?\s*(?:[,+]|and\b|plus\b)?\s*"
)


def is_instant(text: str) -> bool:
    return fold(text) in ("instant", "instantaneous")


def seconds_in(draft: Draft, text: str, level: int) -> int | None:
    """Of `3 segments`, `1d4 turns` or `1 turn + 2 rounds a level`; None if it is no such time."""
    text, total, position = text.strip().lower(), 0, 0
    while position < len(text):
        span = _SPAN.match(text, position)
        unit = span and draft.ruleset.rules[TIME_UNITS].find(span["unit"].removesuffix("s"))
        if not span or not unit:
            return None
        number = "1" if span["number"].isalpha() else span["number"]
        times = max(0, draft.dice.roll(number, f"How many {unit.name.lower()}s").total)
        total += times * unit.seconds * (level if span["each"] else 1)
        position = span.end()
    return total


def _talents(member: Member) -> list[WrittenTalent]:
    character = DreadfulChoices.of(member)
    timed = (skill for skill in character.skills if skill.casting or skill.duration)
    return [talent for talent in (*character.powers, *timed) if talent.name]


class PowerCall(Call):
    def ask_inputs(self, game: Game) -> None:
        talents = _talents(self.member)
        effect = partial(talent_effect, game.ruleset.rules, POWERS)
        options = [
            Option(t.name, t.name, t.note, badge=times_text(t), in_full=effect(t)) for t in talents
        ]
        field = PickOne(key="power", label="Power or skill", options=options, value=options[0].id)
        name = self.ask(field)
        self.talent = next(each for each in talents if each.name == name)


def _instant(game: Game, member: Member) -> str:
    order = game.fight.order if game.fight else ()
    count = next((each.initiative for each in order if each.member == member.id), None)
    return "a second after the initiative count" if count is None else f"on count {count + 1}"


def _spend_use(draft: Draft, member: Member, talent: WrittenTalent) -> None:
    if talent.uses:
        used = DreadfulChoices.of(member).used_today
        if used.get(talent.name, 0) >= talent.uses:
            raise Refusal(f"{member.called} has no use of {talent.name} left today.")
        draft.choose(member.id, used_today=used | {talent.name: used.get(talent.name, 0) + 1})


@procedure(
    "use-power",
    title="Use a power",
    summary="Its casting time and duration run on the clock.",
    applies=lambda game, member: is_living(game, member) and bool(_talents(member)),
    acts=True,
)
def use_power(draft: Draft, call: PowerCall) -> None:
    member, level = call.member, DreadfulChoices.of(call.member).level
    talent = call.talent
    _spend_use(draft, member, talent)
    clock_text = partial(draft.ruleset.timekeeping.clock_text, exact=draft.fight is not None)
    instant = is_instant(talent.casting)
    casting = 1 if instant else seconds_in(draft, talent.casting, level)
    starts = draft.clock + (casting or 0)
    if instant:
        when = _instant(draft, member)
    elif casting:
        when = f"after {talent.casting} ({clock_text(starts)})"
        draft.add_condition(member.id, Condition(name=f"Working {talent.name}", until=starts))
    else:
        when = f"after {talent.casting}" if casting is None else "at once"
    draft.log(f"{member.called} uses {talent.name}, which takes effect {when}.")
    lasting = 0 if is_instant(talent.duration) else seconds_in(draft, talent.duration, level)
    if lasting is None:
        draft.add_condition(member.id, Condition(name=talent.name, note=talent.duration))
        draft.log(f"The clock cannot time “{talent.duration}”, so it lasts until it is removed.")
    elif lasting:
        draft.add_condition(member.id, Condition(name=talent.name, until=starts + lasting))
        draft.log(f"It lasts {talent.duration}, until {clock_text(starts + lasting)}.")


class SkillCall(Call):
    def ask_inputs(self, game: Game) -> None:
        skills = {each.name: each for each in DreadfulChoices.of(self.member).skills if each.name}
        options = [
            *(Option(name, name, each.note) for name, each in skills.items()),
            Option("", "No skill"),
        ]
        self.name = self.ask(
            PickOne(key="skill", label="Skill", options=options, value=options[0].id)
        )
        usual = skill_ability(game.ruleset.rules, skills[self.name]) if self.name in skills else ""
        sheet = game.sheet(self.member.id)
        scores = {key: sheet.number("con_now" if key == "con" else key) for key in ABILITIES}
        options = [Option(key, name, badge=plain(scores[key])) for key, name in ABILITIES.items()]
        ability = self.ask(
            PickOne(key="ability", label="Ability", options=options, value=usual, beside=True)
        )
        self.ability = ABILITIES.get(ability, "")
        self.needed = scores.get(ability, 0) + self.ask(modifier_field())

    def odds(self, game: Game) -> Odds:
        return Odds(
            Fraction(min(20, max(0, self.needed)), 20), f"Needs {plain(self.needed)} or less on d20"
        )


@procedure(
    "skill",
    title="Roll a skill",
    summary="d20, at or under an ability.",
    topic="roll",
    applies=is_living,
    acts=True,
)
def roll_skill(draft: Draft, call: SkillCall) -> None:
    what = f"{call.name} ({call.ability})" if call.name else call.ability
    rolled = draft.dice.die(20, what)
    verdict = "succeeds" if rolled <= call.needed else "fails"
    needing = f"needing {plain(call.needed)} or less"
    draft.log(f"{call.member.called} {verdict} with {what}: {rolled}, {needing}.")
