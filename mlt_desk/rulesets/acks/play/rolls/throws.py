"""Proficiency throws and saving throws."""

from mlt_desk.rules import (
    Draft,
    FlagField,
    Game,
    Member,
    NumberField,
    Odds,
    Option,
    PickOne,
    Refusal,
    Stat,
    feet,
    is_living,
    procedure,
    row_for,
    seeming_game,
    tell,
)
from mlt_desk.rulesets.acks.character.sheet import (
    CharacterSheet,
    character_of,
)
from mlt_desk.rulesets.acks.character.tables import THROWS
from mlt_desk.rulesets.acks.followers.sheets import FollowerSheet
from mlt_desk.rulesets.acks.health.vitality import Vitality
from mlt_desk.rulesets.acks.play.healing.harm import hurt
from mlt_desk.rulesets.acks.play.rolls.turning import roll_hit_dice
from mlt_desk.rulesets.acks.play.rules import Play
from mlt_desk.rulesets.acks.play.situations import (
    D20,
    NONE,
    Modifier,
    SituatedRoll,
)
from mlt_desk.rulesets.acks.play.tables import REACTIONS

_CLIMBS = ("climb_walls", "climb_with_gear")


def _throws(game: Game, member: Member) -> list[Stat]:
    stats = game.sheet(member.id).stats.values()
    return [stat for stat in stats if stat.roll and stat.roll.procedure == make_throw.id]


class ThrowRoll(SituatedRoll):
    def ask_inputs(self, game: Game) -> None:
        member, sheet, play = self.member, game.sheet(self.member.id), Play.of(game)
        options = [Option(s.key, s.label, badge=s.text) for s in _throws(game, member)]
        key = self.ask(PickOne(key="stat", label="Throw", options=options, value=options[0].id))
        self.stat, is_save = sheet.stats[key], key.startswith("save_")
        self.actors = () if is_save else self.who
        self.secret = (
            isinstance(sheet, CharacterSheet | FollowerSheet) and key in sheet.secret_throws
        )
        own: list[Modifier] = []
        if key == "brute_force":
            own = self._ask_helper(game)
        elif key == "pick_pockets":
            victim = NumberField(key="victim_level", label="Victim’s level", value=0, high=99)
            own = [("victim’s level", min(0, sheet.number("level") - self.ask(victim)))]
        elif is_save and (bonus := sheet.stats.get("fire_save_bonus")):
            burning = self.ask(FlagField(key="fire", label=f"Against fire ({bonus.text})"))
            own = [("against fire", int(bonus) if burning else 0)]
        self.fall = self._ask_climb(max(1, play.figure("climb_stretch"))) if key in _CLIMBS else 0
        self.ask_situations(game, member, "save" if is_save else key)
        lucky = key in play.lucky_throws
        self.throw = D20(
            int(self.stat),
            self.modifiers + own,
            one_fails=lucky or key == "brute_force",
            twenty_succeeds=lucky,
        )

    def _ask_helper(self, game: Game) -> list[Modifier]:
        """Two people at a door use the stronger one's adjustment, and gain a bonus."""
        others = (m for m in game.members if m.is_character and m.id != self.member.id)
        helpers = [
            Option(NONE, "No one"),
            *(Option(m.id, m.called) for m in others if game.can_act(m)),
        ]
        helper = self.ask(PickOne(key="helper", label="Helped by", options=helpers, value=NONE))
        if helper == NONE:
            return []
        pair = (character_of(game, member) for member in (self.member, game.member(helper)))
        own, other = (character.modifiers["str"] if character else 0 for character in pair)
        a_point = game.ruleset.rules[THROWS]["brute_force"].per_point
        return [
            ("a stronger helper", max(0, other - own) * a_point),
            ("two together", Play.of(game).figure("second_shoulder")),
        ]

    def _ask_climb(self, stretch: int) -> int:
        """How far a failure falls."""
        height = self.ask(
            NumberField(
                key="height", label="Feet to climb now", value=min(20, stretch), low=1, high=stretch
            )
        )
        climbed = self.ask(
            NumberField(key="climbed", label="Feet already climbed", value=0, high=5000)
        )
        return climbed + height // 2

    def odds(self, game: Game) -> Odds:
        return self.throw.odds()


@procedure(
    "throw",
    title="Throw",
    summary="A saving throw or a proficiency throw.",
    topic="roll",
    applies=lambda game, member: is_living(game, member) and bool(_throws(game, member)),
    for_foes=True,
)
def make_throw(draft: Draft, call: ThrowRoll) -> None:
    member, key, throw = call.member, call.stat.key, call.throw
    if key in _CLIMBS and (wound := Vitality.of(draft).barring(member, "climbing")):
        raise Refusal(f"{member.called} cannot climb: {wound.lower()}.")
    label = call.stat.label
    face = draft.dice.die(20, label)
    success = throw.succeeds(face)
    verdict = f"{member.called} {'succeeds' if success else 'fails'}: {label}"
    if member.band and not call.secret:
        tell(draft, [member], f"{verdict}, {throw.text(face)}.", f"{verdict}.")
    elif member.has_hidden_items and not call.secret:  # Players get their sheet's figure.
        seen = throw._replace(target=seeming_game(draft, member).sheet(member.id).number(key, 20))
        in_full, open_text = (f"{verdict}, {each.text(face)}." for each in (throw, seen))
        draft.log(in_full, secret=True, open_text=open_text)
    else:
        draft.log(f"{verdict}, {throw.text(face)}.")
    if success and key.startswith("turn_"):
        roll_hit_dice(draft, member, "turned")
    elif not success and key in _CLIMBS:
        _fall(draft, member, call.fall)
    elif not success and key == "pick_pockets" and 2 * throw.total(face) < throw.target:
        total = draft.dice.roll("2d6", "The victim’s reaction").total
        total += Play.of(draft).figure("caught_reaction")
        reaction = row_for(draft.ruleset.rules[REACTIONS], total)
        draft.log(f"The victim notices, and is {reaction.name.lower()}. {reaction.summary}")


def _fall(draft: Draft, member: Member, distance: int) -> None:
    draft.log(f"{member.called} falls {feet(distance)}.")
    if dice := distance // 10:
        rolled = draft.dice.roll(f"{dice}{Play.of(draft).die('fall_die')}", "The fall")
        hurt(draft, member.id, rolled.total)
