"""A round of a fight: opposed rolls, in which either side may be wounded."""

from dataclasses import dataclass, field

from mlt_desk.rules import (
    Call,
    Combat,
    Draft,
    FlagField,
    Game,
    Member,
    NumberField,
    Odds,
    Option,
    PickOne,
    Refusal,
    ask_target,
    capital,
    check_target,
    counted,
    fall_text,
    fire_shot,
    in_sentence,
    is_living,
    modifier_field,
    note_free_attackers,
    one_of,
    plain,
    procedure,
    standing_count,
    target_options,
    tell,
)
from mlt_desk.rulesets.tartary.play import wounds
from mlt_desk.rulesets.tartary.play.fighters import (
    TOGETHER,
    Fighter,
    attack_for,
    attacks_of,
    defender,
    fighter,
    foes_fought,
    note_bout,
    rolls_of,
    shoots,
)
from mlt_desk.rulesets.tartary.play.rolls import (
    ask_botch,
    ask_opponent,
    ask_risk,
    contest_odds,
    margin_of,
)
from mlt_desk.rulesets.tartary.sheet import CompanionAttack

_NUMBERS = ("against", "their_weapon", "their_armour")
_NO_ONE = "Someone with only a number"
_MOST_TOLD = 12


class FightRoundCall(Call):
    def ask_inputs(self, game: Game) -> None:
        self.attacks = self._ask_weapon(game)
        self.target = self._ask_target(game)
        self.modifier, self.risk = self.ask(modifier_field()), ask_risk(self)
        self.botch = ask_botch(self)
        options = [
            Option("none", "No one: both can do harm"),
            Option("opponent", "The opponent, or out of reach"),
            Option("self", self.member.called),
        ]
        self.surprised = self.ask(
            PickOne(key="surprised", label="Surprised", options=options, value="none", beside=True)
        )
        self.actors = () if self.surprised == "self" else self.who
        hint = "Otherwise a shot is answered only by a shot."
        shot = self.target and any(shoots(attack) for _, attack in self.attacks)
        self.close = bool(shot) and self.ask(
            FlagField(key="close", label="At close quarters", help=hint)
        )
        if self.target is None:
            self.stranger = Fighter(
                ask_opponent(game, self, "Opponent’s skill"),
                self.ask(modifier_field("Opponent’s weapon bonus", "their_weapon")),
                self.surprised != "opponent",
                armour=self.ask(
                    NumberField(key="their_armour", label="Opponent’s armour", value=0, high=99)
                ),
            )

    def _ask_weapon(self, game: Game) -> list[tuple[Member, CompanionAttack]]:
        options = [Option(key, name) for key, name in TOGETHER.items()]
        if len(self.who) == 1:
            attacks = attacks_of(game, self.member)
            options = [Option(a.id, a.name, badge=f"{a.skill} {a.bonus.text}") for a in attacks]
            options[0] = options[0]._replace(aliases=("usual",))
        key = self.ask(
            PickOne(key="weapon", label="Weapon", options=options, value=options[0].id, beside=True)
        )
        return [
            (member, attack) for member in self.who if (attack := attack_for(game, member, key))
        ]

    def _ask_target(self, game: Game) -> Member | None:
        if not self.gives("opponent"):
            return ask_target(game, self, _NO_ONE, remembered=not any(map(self.gives, _NUMBERS)))
        options = [Option("", _NO_ONE), *target_options(game, *self.who)]
        picked = self.ask(PickOne(key="opponent", label="Target", options=options))
        return game.member(picked) if picked in game else None

    def sides(
        self, game: Game, member: Member, attack: CompanionAttack, fought: tuple[int, int]
    ) -> tuple[Fighter, Fighter]:
        ours = fighter(
            game, game.member(member.id), attack, fought[0], strikes=self.surprised != "self"
        )
        side = ours.side._replace(
            bonus=ours.side.bonus + self.modifier, risk=self.risk, botch=self.botch
        )
        if self.target is None:
            return ours._replace(side=side), self.stranger
        target, caught = game.member(self.target.id), self.surprised == "opponent"
        return ours._replace(side=side), defender(
            game, target, attack, fought[1], close=self.close, caught=caught
        )

    def fought(self, game: Game, member: Member) -> tuple[int, int]:
        if self.target is None:
            return 0, 0
        return foes_fought(game, member, self.target), foes_fought(game, self.target, member)

    def odds(self, game: Game) -> Odds | None:
        if not self.attacks:
            return None
        member, attack = self.attacks[0]
        ours, theirs = self.sides(game, member, attack, self.fought(game, member))
        secret = any(each and each.band for each in (*self.who, self.target))
        return contest_odds(ours.side, theirs.side)._replace(secret=secret)


@dataclass
class _Harm:
    """What one side suffers in an action."""

    before: Fighter
    blows: list[int] = field(default_factory=list)
    stopped: int = 0
    fallen: int = 0
    escapes: int = 0
    """The rolls that it won, but could do nothing with."""
    shots: str = ""

    def take(self, draft: Draft, amount: int) -> None:
        member = self.before.member
        stopped = min(amount, wounds.armour_of(draft, member) if member else self.before.armour)
        self.blows.append(amount - stopped)
        self.stopped += stopped
        if member:
            self.fallen += Combat.of(draft).wound(draft, member.id, amount)

    def is_out_of_luck(self, game: Game) -> bool:
        member = self.before.member
        return bool(member and any(self.blows) and wounds.is_out_of_luck(game, member.id))

    def text(self, game: Game, *, for_gm: bool) -> str:
        member, name = self.before.member, self.before.side.name
        known = for_gm or not (member and member.band)
        shots = self.shots if known else ""
        if not self.blows:
            return shots
        if member:
            name = capital(one_of(member) if len(self.blows) == 1 else in_sentence(member))
        verb = "take" if member and member.count > 1 and len(self.blows) > 1 else "takes"
        points = (
            " + ".join(map(str, self.blows))
            if len(self.blows) <= _MOST_TOLD
            else f"{sum(self.blows):,} in all"
        )
        text = f" {name} {verb} {points}"
        if member and known and self.stopped:
            text += f" (armour stops {self.stopped})"
        if member and known and not member.foe:
            text += f", and is on {plain(game.sheet(member.id).number('hp_now'))}"
        return f"{text}.{fall_text(member, self.fallen) if member else ''}{shots}"


@procedure(
    "attack",
    title="Fight a round",
    summary="Both roll at once. The winner deals the margin and the weapon’s bonus.",
    topic="roll",
    who="some",
    applies=is_living,
    acts=True,
    for_foes=True,
)
def fight_round(draft: Draft, call: FightRoundCall) -> None:
    if not call.attacks:
        raise Refusal("None of them has a weapon of that kind.")
    if call.target:
        check_target(draft, call.target)
    for place, (member, attack) in enumerate(call.attacks):
        if _exchange(draft, call, member, attack):
            note_free_attackers(draft, len(call.attacks) - place - 1)
            return


def _exchange(draft: Draft, call: FightRoundCall, member: Member, attack: CompanionAttack) -> bool:
    """All of one row's rolls, as one line. Returns whether they have finished the target."""
    fought, target = call.fought(draft, member), call.target
    harms = [_Harm(side) for side in call.sides(draft, member, attack, fought)]
    scores: list[str] = []
    finished = False
    for _ in range(rolls_of(draft, member)):
        sides = call.sides(draft, member, attack, fought)
        throws = [each.side.roll(draft.dice) for each in sides]
        in_full = f"{throws[0].text}. {sides[1].side.name} rolls {throws[1].text}"
        scores.append(
            f"{throws[0].brief} to {throws[1].brief}"
            if draft.fight or member.count > 1
            else in_full
        )
        _settle(draft, sides, harms, margin_of(*throws))
        fought = (fought[0] + 1, fought[1] + (sides[1].strikes or not shoots(attack)))
        finished = bool(
            target
            and (
                harms[1].is_out_of_luck(draft)
                or (harms[1].fallen and not standing_count(draft, target))
            )
        )
        if finished or not draft.is_alive(draft.member(member.id)):
            break
    if target:
        note_bout(draft, member, target, (fought[0] - harms[0].fallen, fought[1] - harms[1].fallen))
    _tell(draft, attack, scores, *harms)
    for harm in harms:
        if harm.before.member and harm.is_out_of_luck(draft):
            wounds.owe_death_roll(draft, harm.before.member.id)
    return finished


def _settle(draft: Draft, sides: tuple[Fighter, Fighter], harms: list[_Harm], margin: int) -> None:
    for side, harm in zip(sides, harms, strict=True):
        if side.strikes and side.member and side.attack:
            harm.shots = fire_shot(draft, side.member.id, side.attack.ammunition)
    if not margin:
        return
    place = int(margin < 0)
    winner = sides[place]
    if not winner.strikes:
        harms[place].escapes += 1
        return
    dice = winner.attack.dice if winner.attack else ""
    extra = draft.dice.roll(dice, "Damage").total if dice else 0
    harms[1 - place].take(draft, max(0, abs(margin) + winner.damage + extra))


def _tell(
    draft: Draft, attack: CompanionAttack, scores: list[str], ours: _Harm, theirs: _Harm
) -> None:
    member, target = ours.before.member, theirs.before.member
    assert member is not None
    single = len(scores) == 1
    verb = (
        ("shoots at" if shoots(attack) else "fights")
        if single or member.count == 1
        else ("shoot at" if shoots(attack) else "fight")
    )
    who = capital(one_of(member)) if single else member.called
    whom = (one_of if single else in_sentence)(target) if target else "an opponent"
    head = f"{who} {verb} {whom} ({attack.name.lower()})"
    rolls = ", ".join(scores) if len(scores) <= _MOST_TOLD else counted(len(scores), "roll")
    quiet = ""
    if not (ours.blows or theirs.blows):
        escaped = next(
            (harm.before.member or harm.before for harm in (theirs, ours) if harm.escapes), None
        )
        name = capital(one_of(escaped)) if isinstance(escaped, Member) else "The opponent"
        quiet = f" {name} escapes harm, but cannot strike back." if escaped else " Neither is hurt."
    gm, players = (
        quiet + theirs.text(draft, for_gm=full) + ours.text(draft, for_gm=full)
        for full in (True, False)
    )
    tell(
        draft, [member, *([target] if target else [])], f"{head}: {rolls}.{gm}", f"{head}.{players}"
    )
