"""Surprise, reactions and morale in battle."""

from collections.abc import Sequence
from fractions import Fraction

from mlt_desk.rules import (
    CARRIERS,
    Call,
    Combat,
    Draft,
    Game,
    Member,
    NumberField,
    Odds,
    TableSpec,
    agreeing,
    catch_off_guard,
    combatant_of,
    dotted,
    drop_conditions,
    drop_offers,
    in_column,
    listed,
    member_names,
    modifier_field,
    procedure,
    row_for,
)
from mlt_desk.rulesets.acks.character.sheet import character_of
from mlt_desk.rulesets.acks.foes.sheets import FoeSheet
from mlt_desk.rulesets.acks.followers.results import RollResult, chance_of, chances
from mlt_desk.rulesets.acks.health.conditions import CONDITIONS, condition_effects, held_conditions
from mlt_desk.rulesets.acks.play.rules import Play
from mlt_desk.rulesets.acks.play.situations import (
    Modifier,
    SituatedRoll,
    sum_text,
    total_of,
)
from mlt_desk.rulesets.acks.play.tables import MORALE_RESULTS, REACTIONS


def _spread(game: Game, spec: TableSpec[RollResult], bonus: int, good: str, words: str) -> Odds:
    """The chance of the row `good` or a higher one on 2d6, and of each row."""
    table = game.ruleset.rules[spec]
    each = (
        f"{table[row].name} {float(chance):.0%}" for row, chance in chances(table, bonus).items()
    )
    enough = chance_of(table, bonus, lambda row: row.lowest >= table[good].lowest)
    return Odds(enough, f"{words}. {dotted(*each)}")


def _roll_on(
    draft: Draft, table: TableSpec[RollResult], label: str, applied: Sequence[Modifier]
) -> tuple[RollResult, str]:
    rolled = draft.dice.roll("2d6", label).total
    result = row_for(draft.ruleset.rules[table], rolled + total_of(applied))
    return result, sum_text(rolled, applied)


# Surprise


def _on_the_march(game: Game, member: Member) -> bool:
    return member.role not in CARRIERS and in_column(game, member) and game.can_act(member)


def _stealth(game: Game) -> int:
    """What the stealthiest of the foes in the fight takes off the party's roll."""
    sheets = (game.sheet(each.member) for each in (game.fight.order if game.fight else ()))
    return min(
        (s.monster.surprise for s in sheets if isinstance(s, FoeSheet) and s.monster), default=0
    )


class SurpriseRoll(Call):
    def ask_inputs(self, game: Game) -> None:
        up_to = Play.of(game).figure("surprised_up_to")
        ours = up_to - self.ask(modifier_field("The party’s modifier", value=_stealth(game)))
        self.opponents_caught = up_to - self.ask(
            modifier_field("The opponents’ modifier", "opponents")
        )
        self.caught = {m.id: ours - game.sheet(m.id).number("surprise") for m in self.who}
        """The highest face on which each is surprised."""
        self.whole_party = all(m.id in self.caught for m in game.members if _on_the_march(game, m))

    def odds(self, game: Game) -> Odds:
        highest = (max(self.caught.values()), self.opponents_caught)
        ours, theirs = (min(6, max(0, faces)) for faces in highest)
        some = agreeing(self.who, "is", "are")
        wary = "no one is caught off guard" if self.whole_party else f"{some} ready"
        text = f"That {wary}. The opponents are surprised {theirs} times in 6"
        return Odds(Fraction(6 - ours, 6), text)


def _party_outcome(caught: Sequence[Member], ready: Sequence[Member]) -> str:
    if not caught or not ready:
        return "everyone is surprised" if caught else "no one is surprised"
    if len(caught) <= len(ready):
        return f"only {_named(caught)} surprised"
    return f"everyone but {listed(member.called for member in ready)} is surprised"


def _named(members: Sequence[Member]) -> str:
    """`Odo is`, or `Odo and Ulf are`, with no one left out."""
    return f"{listed(member.called for member in members)} {'is' if len(members) == 1 else 'are'}"


@procedure(
    "surprise",
    title="Surprise",
    summary="One die for the party, or for those chosen, then one for the opponents.",
    topic="roll",
    who="any",
    applies=_on_the_march,
)
def surprise(draft: Draft, call: SurpriseRoll) -> None:
    whose = "the party" if call.whole_party else member_names(call.who)
    face = draft.dice.die(6, f"Surprise: {whose}")
    caught = [member for member in call.who if face <= call.caught[member.id]]
    ready = [member for member in call.who if face > call.caught[member.id]]
    if call.whole_party:
        draft.log(f"The party rolls {face}: {_party_outcome(caught, ready)}.")
    else:
        groups = ((caught, "surprised"), (ready, "ready"))
        outcome = "; ".join(f"{_named(those)} {state}" for those, state in groups if those)
        draft.log(f"On a roll of {face}, {outcome}.")
    face = draft.dice.die(6, "Surprise: the opponents")
    surprised = face <= call.opponents_caught
    draft.log(f"The opponents roll {face}, and are {'surprised' if surprised else 'ready'}.")
    catch_off_guard(draft, [member.id for member in caught], foes=surprised)
    if caught or surprised:
        draft.log("The surprised lose the first round and their shields, and are easier to hit.")


# Reactions


class ReactionRoll(SituatedRoll):
    def ask_inputs(self, game: Game) -> None:
        self.ask_situations(game, self.member, "reaction")
        sheet = game.sheet(self.member.id)
        own = sheet.number("reaction_speaking", sheet.number("reaction"))
        self.modifiers.insert(0, ("for the speaker", own))

    def odds(self, game: Game) -> Odds:
        return _spread(game, REACTIONS, total_of(self.modifiers), "neutral", "To be heard out")


@procedure(
    "reaction",
    title="Reaction",
    summary="How strangers take to the one who speaks for the party.",
    topic="roll",
    applies=lambda game, member: member.active and member.is_character,
    acts=True,
)
def reaction(draft: Draft, call: ReactionRoll) -> None:
    result, figures = _roll_on(draft, REACTIONS, "Reaction", call.modifiers)
    draft.log(f"{call.member.called} finds them {result.name.lower()}: {figures}. {result.summary}")


# Morale


class MoraleRoll(SituatedRoll):
    secret = True

    def ask_inputs(self, game: Game) -> None:
        self.ask_situations(game, None, "morale")

    def odds(self, game: Game) -> Odds | None:
        bonuses = {total_of(self.applied_to(game, member)) for member in self.who}
        if len(bonuses) == 1:
            return self.odds_at(game, bonuses.pop())
        if game.fight is None:
            return None
        most = max(self.who, key=lambda member: member.count)
        odds = self.odds_at(game, total_of(self.applied_to(game, most)))
        return odds._replace(text=f"{most.called}: {odds.text}")

    def applied_to(self, game: Game, member: Member) -> list[Modifier]:
        """A situation that one of the member's conditions stands for counts once."""
        rules, character = game.ruleset.rules, character_of(game, member)
        effects = character.effects if character else condition_effects(rules, member)
        held = {key for row in held_conditions(rules, member) for key in row.situations}
        twice = {each.row.name.lower() for each in self.situations if each.row.id in held}
        return [
            ("morale", game.sheet(member.id).number("morale")),
            *((part.label.lower(), int(part.amount)) for part in effects.parts("morale")),
            *(each for each in self.modifiers if each[0] not in twice),
        ]

    def odds_at(self, game: Game, bonus: int) -> Odds:
        odds = _spread(game, MORALE_RESULTS, bonus, "fight_on", "To keep fighting")
        return odds._replace(secret=True)


class OpponentsMoraleRoll(MoraleRoll):
    def ask_inputs(self, game: Game) -> None:
        timid, fearless = map(Play.of(game).figure, ("never_fights", "never_flees"))
        low, high = sorted((timid, fearless))
        usual = min(max(0, low), high)
        self.score = self.ask(
            NumberField(key="morale", label="Their morale", value=usual, low=low, high=high)
        )
        self.fearless = self.score >= fearless
        self.certain = "They fight to the death" if self.fearless else ""
        if self.score <= timid:
            self.certain = "They will not fight unless cornered"
        super().ask_inputs(game)

    def odds(self, game: Game) -> Odds:
        if self.certain:
            return Odds(Fraction(self.fearless), self.certain, secret=True)
        return self.odds_at(game, self.score + total_of(self.modifiers))


def _roll_in_fight(draft: Draft, member: Member, applied: Sequence[Modifier]) -> None:
    """What they then do can be seen, and stays with them as a condition."""
    result, figures = _roll_on(draft, MORALE_RESULTS, f"Morale: {member.called}", applied)
    rows = [row for row in draft.ruleset.rules[CONDITIONS].rows if row.after_morale]
    drop_conditions(draft, member.id, [row.id for row in rows])
    for row in rows:
        if row.after_morale == result.id and (kind := Combat.of(draft).condition_kind(row.id)):
            draft.add_condition(member.id, kind.starting(draft.clock))
    seen = f"{member.called}: {result.name.lower()}"
    draft.log(f"{seen} ({figures}). {result.summary}", secret=True, open_text=f"{seen}.")


def _roll_morale(draft: Draft, name: str, applied: Sequence[Modifier]) -> None:
    result, figures = _roll_on(draft, MORALE_RESULTS, f"Morale: {name}", applied)
    draft.log(f"{name}: {result.name.lower()}. {result.summary}")
    draft.log(f"The morale roll was {figures}.")


def _has_morale(game: Game, member: Member) -> bool:
    return member.active and game.can_act(member) and "morale" in game.sheet(member.id).stats


@procedure(
    "morale",
    title="Morale",
    summary="Whether followers or foes stand and fight.",
    topic="roll",
    who="some",
    applies=_has_morale,
    meant_for="followers and foes who are conscious",
    for_foes=True,
)
def morale(draft: Draft, call: MoraleRoll) -> None:
    for member in call.who:
        applied = call.applied_to(draft, member)
        if combatant_of(draft, member.id):
            _roll_in_fight(draft, member, applied)
        else:
            _roll_morale(draft, member.called, applied)


@procedure(
    "opponents-morale",
    title="Opponents’ morale",
    summary="Roll at their first death, and when half of them are down.",
    topic="roll",
    who="party",
)
def opponents_morale(draft: Draft, call: OpponentsMoraleRoll) -> None:
    if call.certain:
        draft.log(f"The opponents need no morale roll. {call.certain}.")
    else:
        _roll_morale(draft, "The opponents", [("morale", call.score), *call.modifiers])
    foes = {member.id for member in draft.others}
    drop_offers(draft, lambda offer: offer.procedure == morale.id and foes.issuperset(offer.who))
