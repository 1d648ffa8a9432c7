"""The procedures that roll in a fight: saves, initiative and surprise."""

from fractions import Fraction

from mlt_desk.rules import (
    DICE,
    Call,
    Draft,
    Game,
    Member,
    Odds,
    Option,
    PickOne,
    catch_off_guard,
    cell_text,
    figure,
    has_condition,
    is_living,
    modifier_field,
    plain,
    plus_dice,
    procedure,
    tell,
)
from mlt_desk.rulesets.dreadful.sheet import DreadfulSheet
from mlt_desk.rulesets.dreadful.tables import CONDITIONS, SAVES

OF_A_KNOWN_CLASS = "those of a class that the rules have"


def has_throws(game: Game, member: Member) -> bool:
    return is_living(game, member) and game.sheet_as(member.id, DreadfulSheet).has_throws


def d20_odds(needed: int, note: str = "") -> Odds:
    return Odds(Fraction(min(20, max(0, 21 - needed)), 20), f"Needs {plain(needed)}+ on d20{note}")


class DreadfulSaveCall(Call):
    def ask_inputs(self, game: Game) -> None:
        sheet = game.sheet(self.member.id)
        options = [
            Option(save, save.title(), badge=cell_text(sheet.cell(f"save_{save}")))
            for save in SAVES
        ]
        self.against = self.ask(
            PickOne(key="against", label="Against", options=options, value="death")
        )
        self.needed = sheet.number(f"save_{self.against}") - self.ask(modifier_field())
        table = game.ruleset.rules[CONDITIONS]
        options = [
            Option("", "Nothing is noted"),
            *(Option(row.id, row.name) for row in table.rows),
        ]
        self.or_else = table.get(
            self.ask(PickOne(key="or_else", label="On a failure", options=options))
        )

    def odds(self, game: Game) -> Odds:
        return d20_odds(self.needed)._replace(secret=bool(self.member.band))


@procedure(
    "save",
    title="Saving throw",
    summary="Reach the number on a d20.",
    topic="roll",
    applies=has_throws,
    meant_for=OF_A_KNOWN_CLASS,
    for_foes=True,
)
def roll_save(draft: Draft, call: DreadfulSaveCall) -> None:
    rolled, name = draft.dice.die(20, "Saving throw"), call.member.called
    verdict = "saves" if rolled >= call.needed else "fails to save"
    line = f"{name} {verdict} against {call.against}"
    end, row = ".", call.or_else
    if row and rolled < call.needed and not has_condition(call.member, row.id):
        draft.add_condition(call.member.id, row.kind.starting(draft.clock))
        end = f". {row.name}."
    tell(draft, call.who, f"{line}: {rolled}, needing {plain(call.needed)}{end}", line + end)


def roll_initiative(draft: Draft, member: Member | None, name: str, modifier: int) -> int:
    rolled = draft.dice.roll(draft.ruleset.rules[DICE]["initiative"].dice, f"{name}: initiative")
    return rolled.total + (draft.sheet(member.id).number("initiative") if member else modifier)


class DreadfulInitiativeCall(Call):
    def odds(self, game: Game) -> Odds:
        bonus = game.sheet(self.member.id).number("initiative")
        dice = game.ruleset.rules[DICE]["initiative"].dice
        return Odds(None, f"{plus_dice(dice)(bonus)}; the lowest acts first")


@procedure(
    "initiative",
    title="Initiative",
    summary="One character’s count, outside the fight’s order.",
    topic="hidden",
    applies=is_living,
    acts=True,
)
def roll_own_initiative(draft: Draft, call: DreadfulInitiativeCall) -> None:
    count = roll_initiative(draft, call.member, call.member.called, 0)
    draft.log(f"{call.member.called} acts on {plain(count)}.")


class DreadfulSurpriseCall(Call):
    def odds(self, game: Game) -> Odds:
        spec = game.ruleset.rules[DICE]["surprise"].dice
        most = figure(game.ruleset.rules, "surprise")
        return Odds(None, f"Each side is surprised on {most} or less on {spec}")


@procedure(
    "surprise",
    title="Surprise",
    summary="Each side rolls. Dexterity is no help.",
    topic="roll",
    who="party",
)
def roll_surprise(draft: Draft, call: DreadfulSurpriseCall) -> None:
    rules = draft.ruleset.rules
    surprised = []
    for side, verb in (("The party", "is"), ("The opponents", "are")):
        rolled = draft.dice.roll(rules[DICE]["surprise"].dice, f"{side}: surprise").total
        surprised.append(rolled <= figure(rules, "surprise"))
        caught = "surprised, and flat-footed" if surprised[-1] else "ready"
        draft.log(f"{side} {verb} {caught} ({rolled}).")
    catch_off_guard(draft, [m.id for m in draft.members if surprised[0]], foes=surprised[1])
