"""Surprise, reactions and morale in battle."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

from mlt_desk.rules import (
    Call,
    Draft,
    Field,
    Game,
    Member,
    NumberField,
    Odds,
    Procedure,
    TableSpec,
    dotted,
    listed,
)
from mlt_desk.rulesets.acks.play.rolls import situations
from mlt_desk.rulesets.acks.play.rolls.situations import Modifier, sum_text, total_of
from mlt_desk.rulesets.acks.play.rules import able, play_of
from mlt_desk.rulesets.acks.play.tables import MORALE_RESULTS, REACTIONS, Result
from mlt_desk.rulesets.common.play import TWO_DICE, modifier_field
from mlt_desk.rulesets.common.tables import row_for


def _spread(game: Game, table: TableSpec[Result], bonus: int, good: str, words: str) -> Odds:
    """The chance of the row `good` or a higher one on 2d6, and of each row."""
    rows = game.ruleset.rules[table]
    ways = Counter(row_for(rows, total + bonus).id for total in TWO_DICE)
    enough = sum(number for row, number in ways.items() if rows[row].lowest >= rows[good].lowest)
    each = dotted(
        *(f"{rows[row].name} {number / len(TWO_DICE):.0%}" for row, number in ways.items())
    )
    return Odds(Fraction(enough, len(TWO_DICE)), f"{words}. {each}")


def _roll_on(
    draft: Draft, table: TableSpec[Result], label: str, applied: Sequence[Modifier]
) -> tuple[Result, str]:
    rolled = draft.dice.roll("2d6", label).total
    result = row_for(draft.ruleset.rules[table], rolled + total_of(applied))
    return result, sum_text(rolled, applied)


# Morale


def _morale_inputs(game: Game, call: Call) -> Iterator[Field]:
    if not call.who:
        play = play_of(game)
        low, high = sorted((play.figure("never_fights"), play.figure("never_flees")))
        usual = min(max(0, low), high)
        yield NumberField(key="morale", label="Their morale", value=usual, low=low, high=high)
    yield from situations.situation_fields(situations.offers(game, None, "morale"))


def _nerve(game: Game, call: Call, score: int) -> list[Modifier]:
    applied = situations.chosen(situations.offers(game, None, "morale"), call)
    return [("morale", score), *situations.modifiers(applied, call)]


def _morale_odds(game: Game, call: Call) -> Odds | None:
    if len(call.who) > 1:
        return None
    score = game.sheet(call.member.id).number("morale") if call.who else call("morale")
    if not call.who and (certain := _without_a_roll(game, score)):
        return Odds(Fraction(score >= play_of(game).figure("never_flees")), certain)
    bonus = total_of(_nerve(game, call, score))
    odds = _spread(game, MORALE_RESULTS, bonus, "fight_on", "To keep fighting")
    return odds._replace(secret=True)


def _without_a_roll(game: Game, score: int) -> str:
    if score <= play_of(game).figure("never_fights"):
        return "They will not fight unless cornered"
    return "They fight to the death" if score >= play_of(game).figure("never_flees") else ""


def _roll_morale(draft: Draft, name: str, applied: Sequence[Modifier]) -> None:
    result, figures = _roll_on(draft, MORALE_RESULTS, f"Morale: {name}", applied)
    draft.log(f"{name}: {result.name.lower()}. {result.summary}")
    draft.log(f"The morale roll was {figures}.", secret=True)


def _morale(draft: Draft, call: Call) -> None:
    for member in call.who:
        score = draft.sheet(member.id).number("morale")
        _roll_morale(draft, member.called, _nerve(draft, call, score))


def _opponents_morale(draft: Draft, call: Call) -> None:
    if certain := _without_a_roll(draft, call("morale")):
        draft.log(f"The opponents need no morale roll. {certain}.")
    else:
        _roll_morale(draft, "The opponents", _nerve(draft, call, call("morale")))


def _has_morale(game: Game, member: Member) -> bool:
    return able(game, member) and "morale" in game.sheet(member.id).stats


# Reactions


def _reaction_inputs(game: Game, call: Call) -> Iterator[Field]:
    return situations.situation_fields(situations.offers(game, call.member, "reaction"))


def _impression(game: Game, call: Call) -> list[Modifier]:
    applied = situations.chosen(situations.offers(game, call.member, "reaction"), call)
    sheet = game.sheet(call.member.id)
    own = sheet.number("reaction_speaking", sheet.number("reaction"))
    return [("for the speaker", own), *situations.modifiers(applied, call)]


def _reaction_odds(game: Game, call: Call) -> Odds:
    bonus = total_of(_impression(game, call))
    return _spread(game, REACTIONS, bonus, "neutral", "To be heard out")


def _reaction(draft: Draft, call: Call) -> None:
    result, figures = _roll_on(draft, REACTIONS, "Reaction", _impression(draft, call))
    draft.log(f"{call.member.called} finds them {result.name.lower()}: {figures}. {result.summary}")


# Surprise


def _surprise_inputs(game: Game, call: Call) -> Iterator[Field]:
    yield modifier_field(label="The party’s modifier")
    yield modifier_field("The opponents’ modifier", "opponents")


def _highest_caught(game: Game, call: Call, member: Member) -> int:
    """The highest face on which a member is surprised."""
    bonus: int = game.sheet(member.id).number("surprise") + call("modifier")
    return play_of(game).figure("surprised_up_to") - bonus


def _surprise_odds(game: Game, call: Call) -> Odds:
    ours = max(_highest_caught(game, call, member) for member in call.who)
    theirs = play_of(game).figure("surprised_up_to") - call("opponents")
    ours, theirs = (min(6, max(0, faces)) for faces in (ours, theirs))
    text = f"That no one is caught off guard. The opponents are surprised {theirs} times in 6"
    return Odds(Fraction(6 - ours, 6), text)


def _surprise(draft: Draft, call: Call) -> None:
    face = draft.dice.die(6, "Surprise: the party")
    caught = [m.called for m in call.who if face <= _highest_caught(draft, call, m)]
    ready = [m.called for m in call.who if face > _highest_caught(draft, call, m)]
    if not caught or not ready:
        outcome = "everyone is surprised" if caught else "no one is surprised"
    elif len(caught) <= len(ready):
        outcome = f"only {listed(caught)} {'is' if len(caught) == 1 else 'are'} surprised"
    else:
        outcome = f"everyone but {listed(ready)} is surprised"
    draft.log(f"The party rolls {face}: {outcome}.")
    face = draft.dice.die(6, "Surprise: the opponents")
    surprised = face + call("opponents") <= play_of(draft).figure("surprised_up_to")
    draft.log(f"The opponents roll {face}, and are {'surprised' if surprised else 'ready'}.")
    if caught or surprised:
        draft.log("The surprised lose the first round and their shields, and are easier to hit.")


def _on_the_march(game: Game, member: Member) -> bool:
    people = member.role not in ("animal", "vehicle")
    return people and not member.at_base and able(game, member)


PROCEDURES = (
    Procedure(
        "surprise",
        "Surprise",
        _surprise,
        "One die for the party, then one for the opponents.",
        "roll",
        "any",
        _surprise_inputs,
        _on_the_march,
        _surprise_odds,
    ),
    Procedure(
        "reaction",
        "Reaction",
        _reaction,
        "How strangers take to the one who speaks for the party.",
        "roll",
        "one",
        _reaction_inputs,
        lambda game, member: member.is_character and able(game, member),
        _reaction_odds,
    ),
    Procedure(
        "morale",
        "Morale",
        _morale,
        "Whether followers stand and fight.",
        "roll",
        "some",
        _morale_inputs,
        _has_morale,
        _morale_odds,
        "followers who are conscious",
    ),
    Procedure(
        "opponents-morale",
        "Opponents’ morale",
        _opponents_morale,
        "Roll at their first death, and when half of them are down.",
        "roll",
        "party",
        _morale_inputs,
        odds=_morale_odds,
    ),
)
