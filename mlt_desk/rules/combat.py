"""What a game makes of a fight. The common procedures and the Table tab ask this, and only this."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import ClassVar, NamedTuple

from mlt_desk.errors import BadInput, Refusal
from mlt_desk.party import Condition, Item, Member, Role
from mlt_desk.rules.consequences import Health
from mlt_desk.rules.draft import Draft
from mlt_desk.rules.fights import (
    SURPRISED,
    combatant_of,
    heal_group,
    standing_count,
    usual_target,
    wound_group,
)
from mlt_desk.rules.foes import (
    Combatants,
    foe_of,
)
from mlt_desk.rules.forms import Field, Option, PickOne
from mlt_desk.rules.game import Game
from mlt_desk.rules.parts import GamePart
from mlt_desk.rules.procedure import Call
from mlt_desk.rules.stats import Action
from mlt_desk.text import counted, did_you_mean, fold, listed

PLAIN_NEEDS, PLAIN_DAMAGE = 11, "1d6"
"""For a game with no attack of its own: an even chance, and one common die."""


class AttackChoice(NamedTuple):
    """One card of the acting panel. Running its action on the attackers makes the attack."""

    key: str
    name: str
    action: Action
    needs: str = ""
    """`needs 14+`. With a foe on either side, players may not see it."""
    damage: str = ""
    chance: Fraction | None = None
    """Of one throw."""
    throws: int = 1
    note: str = ""
    """`18 arrows`."""

    @property
    def outlook(self) -> str:
        """`35%`, or `35% each · about 3 hits`."""
        if self.chance is None:
            return ""
        percent, hits = f"{float(self.chance):.0%}", round(self.chance * self.throws)
        if self.throws == 1:
            return percent
        return f"{percent} each · " + (
            f"about {counted(hits, 'hit')}" if hits else "a hit with luck"
        )


class AttackToggle(NamedTuple):
    """A chip under the cards: while it is on, the attack's input `key` has this value.

    Several values for a `PickMany` add up, and of those for any other input only one is on.
    """

    label: str
    key: str
    value: str
    several: bool = False
    help: str = ""


class ConditionKind(NamedTuple):
    """A condition of the game's list. Its id is the `kind` of those who have it."""

    id: str
    name: str
    summary: str = ""
    aliases: tuple[str, ...] = ()
    seconds: int | None = None
    """How long it lasts, unless the GM says."""
    ends_with_fight: bool = False
    beaten: str = ""
    """`routed` or `taken`, if a foe who has it when the fight ends counts as that."""

    def starting(self, now: int) -> Condition:
        until = None if self.seconds is None else now + self.seconds
        return Condition(name=self.name, kind=self.id, note=self.summary, until=until)


class Combat(Combatants, GamePart):
    """Foes with only the figures typed, and plain hit points. A game extends it.

    A foe from a bestiary or a typed line has `member.foe`, and never reaches `Ruleset.derive`,
    `relate`, `page`, `form` or `health`, nor a procedure that is not declared `for_foes`.
    An NPC is an ordinary member with a `band`.
    """

    attribute = "combat"
    healing_a_day: ClassVar[int] = 1
    """The hit points that those of other bands regain."""

    # Foes

    def npc_classes(self) -> Sequence[str]:
        """Names to suggest for `add-npc`."""
        return ()

    def start_npc(self, draft: Draft, member_id: str, kind: str, level: int | None) -> None:
        """Give a blank member a class and a level, as a player would on the form."""
        if kind:
            _pick_on_form(draft, member_id, kind)
        if level is not None:
            field = next((f for f in _form_fields(draft, member_id) if f.key == "level"), None)
            if field and field.apply:
                field.apply(draft, field.accept(level))

    def take_into_service(self, draft: Draft, foe: Member, leader_id: str | None) -> Member:
        """Add the ordinary member that a stat block becomes when hired. The foe is removed."""
        role: Role = "henchman" if "henchman" in draft.ruleset.roles else "pc"
        if foe.count > 1:
            raise Refusal(f"This game has no units, so {foe.called} cannot be hired as one.")
        hired = draft.ruleset.new_member(draft, role, leader_id if role == "henchman" else None)
        draft.change(hired.id, name=foe.name)
        draft.ruleset.complete(draft, hired.id)
        return draft.change(hired.id, safe=0, purse={})

    def spoils(self, game: Game, member: Member) -> Sequence[Item]:
        """What each one of a beaten foe's kind carries, besides any items of the member's own."""
        return ()

    # Attacks

    def attacks(
        self,
        game: Game,
        attackers: Sequence[Member],
        target: Member | None,
        inputs: Mapping[str, object],
    ) -> Sequence[AttackChoice]:
        """What one member, or several together, can do to a target. The usual one comes first.

        `inputs` are those of the toggles that are on, and each action includes them.
        """
        given = {**inputs, "target": target.id if target else ""}
        choice = AttackChoice(
            "attack",
            "Attack",
            Action("Attack", "attack", given, ask=False),
            f"needs {plain_needs(game, target)}+",
            listed(dict.fromkeys(plain_damage(each) for each in attackers), "or"),
            Fraction(min(20, max(0, 21 - plain_needs(game, target))), 20),
            sum(each.count for each in attackers),
        )
        return [choice]

    def attack_toggles(self, game: Game, attackers: Sequence[Member]) -> Sequence[AttackToggle]:
        return ()

    def after_reported_hit(
        self, draft: Draft, attacker: Member, key: str, target: Member, fallen: int, *, again: bool
    ) -> None:
        """A player rolled the attack with this key, and `hit` has dealt it. Spend its shot.

        `again` says that it answers the offer of a further attack.
        """

    # Harm

    def armour(self, game: Game, member: Member) -> int:
        """What `wound` and `Health.hurt` take off each hit."""
        return 0

    def wound(self, draft: Draft, member_id: str, amount: int) -> int:
        """Deal one hit's damage, leaving the line to the caller. Returns how many fall to it."""
        member = draft.member(member_id)
        if self.is_group(draft, member):
            return wound_group(draft, member_id, amount)
        stood = standing_count(draft, member)
        if member.foe:
            draft.change(member_id, damage=member.damage + amount)
        else:
            with draft.quietly():
                Health.of(draft).hurt(draft, member_id, amount)
        return stood - standing_count(draft, member)

    def heal_bands(self, draft: Draft, days: int) -> None:
        """Those who are hurt, but neither down nor in the fight, mend unseen."""
        points = days * self.healing_a_day
        for member in draft.others:
            if not member.damage or is_in_fight(draft, member) or self.is_down(draft, member):
                continue
            if member.foe or self.is_group(draft, member):
                heal_group(draft, member.id, points)
            else:
                with draft.quietly():
                    Health.of(draft).heal(draft, member.id, points)

    # The course of a fight

    def conditions(self) -> Sequence[ConditionKind]:
        return (ConditionKind(SURPRISED, "Surprised", "takes no turn", ends_with_fight=True),)

    def condition_kind(self, name: str) -> ConditionKind | None:
        """The one of the list with this id, name or alias."""
        found = (
            k for k in self.conditions() if fold(name) in map(fold, (k.id, k.name, *k.aliases))
        )
        return next(found, None)

    def row_detail(self, game: Game, member: Member) -> str:
        """The small line under a name in the fight: `Explorer 3 · 18 arrows`."""
        return game.own_sheet(member).title

    def offer_what_is_due(self, draft: Draft) -> None:
        """Called after every procedure during a fight. Use `make_offer`."""

    def after_victory(self, draft: Draft, beaten: Sequence[tuple[Member, int]]) -> None:
        """Called as the fight ends, with each beaten foe or group and how many of it."""

    def after_fight(self, draft: Draft) -> None:
        """Called as the fight ends, while it is still in hand."""


def _form_fields(game: Game, member_id: str) -> list[Field]:
    steps = game.form(member_id)
    return [field for step in steps for section in step.sections() for field in section.fields]


def _pick_on_form(draft: Draft, member_id: str, name: str) -> None:
    pickers = [field for field in _form_fields(draft, member_id) if isinstance(field, PickOne)]
    for field in pickers:
        for option in field.options:
            if field.apply and fold(name) in map(fold, (option.id, option.label, *option.aliases)):
                field.apply(draft, option.id)
                return
    hint = did_you_mean(name, (option.label for field in pickers for option in field.options))
    raise BadInput(f"{draft.ruleset.name} has no class “{name}”.{hint}")


def plain_needs(game: Game, target: Member | None) -> int:
    return game.own_sheet(target).number("ac", PLAIN_NEEDS) if target else PLAIN_NEEDS


def plain_damage(attacker: Member) -> str:
    return foe_of(attacker).damage or PLAIN_DAMAGE


def target_options(game: Game, *left_out: Member) -> list[Option]:
    """Those in the fight, foes first, and then the rest of the company and of the bands."""
    order = game.fight.order if game.fight else ()
    fighting = [game.member(each.member) for each in order]
    own_side = left_out[0].band if left_out else ""
    fighting.sort(key=lambda member: member.band == own_side)
    skipped = {member.id for member in left_out}
    found = {m.id: m for m in (*fighting, *game.members, *game.others) if m.id not in skipped}
    return [Option(m.id, m.called, badge=m.band) for m in found.values()]


def ask_target(
    game: Game, call: Call, nobody: str = "", *, remembered: bool = True
) -> Member | None:
    """The input `target`, at first the one that the attacker remembers. `nobody` labels none."""
    usual = usual_target(game, call.member) if remembered and call.who else None
    options = [*([Option("", nobody)] if nobody else []), *target_options(game, *call.who)]
    if usual and any(member.id == usual.id for member in call.who):
        usual = None
    field = PickOne(key="target", label="Target", options=options, value=usual.id if usual else "")
    picked = call.ask(field)
    return game.member(picked) if picked in game else None


def check_target(game: Game, target: Member) -> None:
    """One who is only down can still be struck."""
    if not game.is_alive(target):
        gone = "are all down" if Combat.of(game).is_group(game, target) else "is dead"
        raise Refusal(f"{target.called} {gone}. Choose another target.")


def is_in_fight(game: Game, member: Member) -> bool:
    return combatant_of(game, member.id) is not None
