"""The procedures that roll in a fight: attacks, saves, initiative and surprise."""

from collections.abc import Sequence
from fractions import Fraction

from mlt_desk.rules import (
    DICE,
    Call,
    Draft,
    FlagField,
    Game,
    Member,
    Odds,
    Option,
    PickOne,
    figure,
    is_living,
    living_others,
    modifier_field,
    plain,
    plus_dice,
    procedure,
    spend_shot,
)
from mlt_desk.rulesets.dreadful.play.care import ask_point_blank
from mlt_desk.rulesets.dreadful.play.wounds import wound
from mlt_desk.rulesets.dreadful.sheet import DreadfulSheet
from mlt_desk.rulesets.dreadful.tables import SAVES

_TABLE_AC = 10
"""The armour class that the figures to hit are written for."""
_BANDS = ("short", "medium", "long")
_OF_A_KNOWN_CLASS = "those of a class that the rules have"


def _has_throws(game: Game, member: Member) -> bool:
    return is_living(game, member) and game.sheet_as(member.id, DreadfulSheet).has_throws


def _d20_odds(needed: int, note: str = "") -> Odds:
    return Odds(Fraction(min(20, max(0, 21 - needed)), 20), f"Needs {plain(needed)}+ on d20{note}")


class DreadfulAttackCall(Call):
    def ask_inputs(self, game: Game) -> None:
        attacks = {a.key: a for a in game.sheet_as(self.member.id, DreadfulSheet).attacks}
        options = [Option(key, each.name, badge=each.damage.text) for key, each in attacks.items()]
        field = PickOne(
            key="weapon", label="Weapon", options=options, value=options[0].id, beside=True
        )
        self.attack = attacks[self.ask(field)]
        options = [Option("", "Someone outside the party"), *living_others(game, self.member)]
        self.target = self.ask(PickOne(key="target", label="Target", options=options))
        ranges = self.attack.weapon.ranges if self.attack.weapon else ()
        self.point_blank = bool(ranges) and ask_point_blank(self)
        self.ac = self._ask_armour_class(game)
        bonus = self._ask_range(game, ranges) if ranges and not self.point_blank else 0
        bonus += self.ask(modifier_field())
        # A natural 20 always hits.
        self.needed = min(20, int(self.attack.to_hit) + _TABLE_AC - self.ac - bonus)

    def _ask_armour_class(self, game: Game) -> int:
        if self.point_blank:
            return figure(game.ruleset.rules, "base_ac")
        if not self.target:
            return self.ask(modifier_field("Target’s armour class", "ac", _TABLE_AC))
        flat_footed = self.ask(FlagField(key="flat_footed", label="Caught flat-footed"))
        return game.sheet(self.target).number("ac_flat_footed" if flat_footed else "ac")

    def _ask_range(self, game: Game, ranges: Sequence[int]) -> int:
        reaches = zip(_BANDS, ranges, strict=False)
        bands = [Option(band, f"{band.title()}, to {yards} yards") for band, yards in reaches]
        band = self.ask(
            PickOne(key="range", label="Range", options=bands, value="short", beside=True)
        )
        return 0 if band == "short" else figure(game.ruleset.rules, f"{band}_range")

    def odds(self, game: Game) -> Odds:
        return _d20_odds(self.needed, f" to hit AC {plain(self.ac)}")


@procedure(
    "attack",
    title="Attack",
    summary="A natural 20 doubles the damage, and a second hit sends the extra to CON.",
    topic="roll",
    applies=_has_throws,
    meant_for=_OF_A_KNOWN_CLASS,
    acts=True,
)
def roll_attack(draft: Draft, call: DreadfulAttackCall) -> None:
    rolled, needed = draft.dice.die(20, "To hit"), call.needed
    verdict = "hits" if rolled >= needed else "misses"
    draft.log(
        f"{call.member.called} {verdict} ({call.attack.name}): {rolled}, needing {plain(needed)}."
    )
    if rolled == 20:
        confirmed = draft.dice.die(20, "To confirm the critical") >= needed
        _hit(draft, call, "confirmed" if confirmed else "unconfirmed")
    elif rolled >= needed:
        _hit(draft, call, "no")
    spend_shot(draft, call.member.id, call.attack.ammunition)


def _hit(draft: Draft, call: DreadfulAttackCall, critical: str) -> None:
    amount = max(1, draft.dice.roll(call.attack.dice, "Damage").total + int(call.attack.damage))
    extra = {
        "no": "",
        "unconfirmed": f" A natural 20 adds {amount} more.",
        "confirmed": f" A confirmed critical adds {amount} more, straight to CON.",
    }
    armour = "which no armour absorbs" if call.point_blank else "less armour"
    draft.log(f"Damage {amount}, {armour}.{extra[critical]}")
    if call.target:
        wound(draft, call.target, amount, critical, armour=not call.point_blank)


class DreadfulSaveCall(Call):
    def ask_inputs(self, game: Game) -> None:
        stats = game.sheet(self.member.id).stats
        options = [Option(save, save.title(), badge=stats[f"save_{save}"].text) for save in SAVES]
        self.against = self.ask(
            PickOne(key="against", label="Against", options=options, value="death")
        )
        self.needed = int(stats[f"save_{self.against}"]) - self.ask(modifier_field())

    def odds(self, game: Game) -> Odds:
        return _d20_odds(self.needed)


@procedure(
    "save",
    title="Saving throw",
    summary="Reach the number on a d20.",
    topic="roll",
    applies=_has_throws,
    meant_for=_OF_A_KNOWN_CLASS,
)
def roll_save(draft: Draft, call: DreadfulSaveCall) -> None:
    rolled, name = draft.dice.die(20, "Saving throw"), call.member.called
    verdict = "saves" if rolled >= call.needed else "fails to save"
    draft.log(f"{name} {verdict} against {call.against}: {rolled}, needing {plain(call.needed)}.")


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
    for side, verb in (("The party", "is"), ("The opponents", "are")):
        rolled = draft.dice.roll(rules[DICE]["surprise"].dice, f"{side}: surprise").total
        caught = "surprised, and flat-footed" if rolled <= figure(rules, "surprise") else "ready"
        draft.log(f"{side} {verb} {caught} ({rolled}).")
