"""How Tartary answers what the common procedures and the Table tab ask of a fight."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property, partial

from mlt_desk.rules import (
    AttackChoice,
    AttackToggle,
    Combat,
    ConditionKind,
    Draft,
    FightOffer,
    FoeKind,
    Game,
    Item,
    Member,
    Page,
    Rulebook,
    Sheet,
    count_shots,
    counted,
    dotted,
    fight_in_hand,
    fire_shot,
    foe_of,
    is_surprised,
    joint_attacks,
    make_offer,
    offer_while,
    signed,
    standing_count,
    tell,
)
from mlt_desk.rulesets.tartary.choices import Companion
from mlt_desk.rulesets.tartary.foes import FOE_FIGURES, derive_foe, foe_page, foe_row, veiled_sheet
from mlt_desk.rulesets.tartary.play import care, wounds
from mlt_desk.rulesets.tartary.play.attack import fight_round
from mlt_desk.rulesets.tartary.play.d10 import opposed_chance
from mlt_desk.rulesets.tartary.play.fighters import (
    MOST_ROLLS,
    TOGETHER,
    attack_for,
    attacks_of,
    defender,
    fighter,
    foes_fought,
    note_bout,
    rolls_of,
    shoots,
)
from mlt_desk.rulesets.tartary.sheet import CompanionAttack, afflictions_of, dropped_weapons
from mlt_desk.rulesets.tartary.skills import FIGHT, SHOOT
from mlt_desk.rulesets.tartary.tables import AFFLICTIONS, CLASSES, CONDITIONS, FOES, GEAR

_RISKS = (2, 4)
_PASSING = ("", "stunned")
"""What leaves one still on their feet."""


class TartaryCombat(Combat):
    figures = FOE_FIGURES
    example = "5 raiders; 2 wolves; Timur 14 hp Fight 6 armour 2"
    healing_a_day = 10**6  # A night's sleep gives back all.

    def __init__(self, rules: Rulebook) -> None:
        self.rules = rules

    # Foes

    def bestiary(self) -> Sequence[FoeKind]:
        return [row.kind for row in self.rules[FOES].rows]

    def sheet_of(self, member: Member) -> Sheet:
        sheet = super().sheet_of(member)
        return veiled_sheet(sheet) if foe_of(member).veiled else sheet

    def foe_sheet(self, member: Member) -> Sheet:
        return derive_foe(self.rules, member)

    def foe_page(self, game: Game, member: Member) -> Page:
        return foe_page(game, member)

    def npc_classes(self) -> Sequence[str]:
        return [row.name for row in self.rules[CLASSES].rows]

    def start_npc(self, draft: Draft, member_id: str, kind: str, level: int | None) -> None:
        row = self.rules[CLASSES].find(kind)
        super().start_npc(draft, member_id, row.id if row else kind, None)

    def take_into_service(self, draft: Draft, foe: Member, leader_id: str | None) -> Member:
        """A retainer or an animal, who fights as well as before."""
        row, stats = foe_row(self.rules, foe), draft.own_sheet(foe).stats
        hired = super().take_into_service(draft, foe, leader_id)
        ranks = {key: min(99, max(0, int(stats[key]))) for key in (FIGHT, SHOOT) if key in stats}
        draft.choose(hired.id, ranks=ranks, minor="Shoot" if SHOOT in ranks else "Fight")
        if foe.foe and not foe.foe.stripped:
            draft.holdings.acquire_all(hired.id, self.spoils(draft, foe))
        return draft.change(hired.id, role="animal" if row and row.beast else hired.role)

    def spoils(self, game: Game, member: Member) -> Sequence[Item]:
        if (row := foe_row(self.rules, member)) is None:
            return ()
        missile = self.rules[GEAR].get(row.missile)
        wares = (row.weapon, row.missile, *(missile.shoots[:1] if missile else ()), *row.gear)
        return [game.ruleset.shop.new_item(ware) for ware in wares if ware in self.rules[GEAR]]

    # Attacks

    def attacks(
        self,
        game: Game,
        attackers: Sequence[Member],
        target: Member | None,
        inputs: Mapping[str, object],
    ) -> Sequence[AttackChoice]:
        attackers = [member for member in attackers if member.count]
        if len(attackers) == 1:
            member = attackers[0]
            return [
                _card(game, each.id, each.name, [(member, each)], target, inputs)
                for each in attacks_of(game, member)
            ]
        ways = joint_attacks(attackers, TOGETHER, partial(attack_for, game))
        return [_card(game, key, TOGETHER[key], able, target, inputs) for key, able in ways.items()]

    def attack_toggles(self, game: Game, attackers: Sequence[Member]) -> Sequence[AttackToggle]:
        hint = "It adds to the roll, but a first die of this or less threatens a botch."
        toggles = [AttackToggle(f"Risk +{risk}", "risk", str(risk), help=hint) for risk in _RISKS]
        toggles.append(AttackToggle("Unseen", "surprised", "opponent", help="No one strikes back."))
        if any(shoots(each) for member in attackers for each in attacks_of(game, member)):
            toggles.append(AttackToggle("Close", "close", "yes", help="A blade can answer a shot."))
        return toggles

    def after_reported_hit(
        self, draft: Draft, attacker: Member, key: str, target: Member, fallen: int, *, again: bool
    ) -> None:
        attack = attack_for(draft, attacker, key)
        if attack and (left := fire_shot(draft, attacker.id, attack.ammunition)):
            tell(draft, [attacker], f"{attacker.called}:{left}")
        ours, theirs = foes_fought(draft, attacker, target), foes_fought(draft, target, attacker)
        engaged = not (attack and shoots(attack))
        note_bout(draft, attacker, target, (ours + 1, theirs + engaged - fallen))
        now = draft.member(target.id)
        harmed = now.damage != target.damage or Companion.of(now).surge < Companion.of(target).surge
        if harmed and wounds.is_out_of_luck(draft, target.id):
            wounds.owe_death_roll(draft, target.id)

    # Harm

    def is_down(self, game: Game, member: Member) -> bool:
        """Hit points are only luck: it takes a wound to stop a companion."""
        sheet = game.own_sheet(member)
        if not sheet.alive or sheet.unable == "down":
            return True
        return any(row.unable not in _PASSING for _, row in afflictions_of(self.rules, member))

    def armour(self, game: Game, member: Member) -> int:
        return wounds.armour_of(game, member)

    def wound(self, draft: Draft, member_id: str, amount: int) -> int:
        member = draft.member(member_id)
        stood = standing_count(draft, member)
        wounds.lose_points(draft, member_id, max(0, amount - self.armour(draft, member)))
        return stood - standing_count(draft, member)

    # The course of a fight

    def conditions(self) -> Sequence[ConditionKind]:
        return self._conditions

    @cached_property
    def _conditions(self) -> list[ConditionKind]:
        hindering = (
            row
            for row in self.rules[AFFLICTIONS].rows
            if (row.unable or row.penalty) and not row.fatal
        )
        return [
            *(row.kind for row in self.rules[CONDITIONS].rows),
            *(
                ConditionKind(row.id, row.name, row.note, row.aliases, None, row.ends == "fight")
                for row in hindering
            ),
        ]

    def row_detail(self, game: Game, member: Member) -> str:
        sheet, attack = game.own_sheet(member), attacks_of(game, member)[0]
        title = "" if sheet.title == member.name else sheet.title
        if (idle := rolls_of(game, member)) < min(member.count, MOST_ROLLS):
            title = f"{idle:,} yet to fight"
        return dotted(
            f"{attack.name} {attack.bonus.text}", _shots_text(game, member, attack), title
        )

    def offer_what_is_due(self, draft: Draft) -> None:
        for row in fight_in_hand(draft).order:
            member = draft.member(row.member)
            if not member.band:
                _offer_care(draft, member)

    def after_fight(self, draft: Draft) -> None:
        fight = fight_in_hand(draft)
        for member in (draft.member(row.member) for row in (*fight.order, *fight.gone)):
            if not member.foe:
                with draft.secretly(bool(member.band)):
                    wounds.end_fight(draft, member.id)


def _offer_care(draft: Draft, member: Member) -> None:
    who, key, offer = (member.id,), f"dropped {member.id}", None
    if (dropped := dropped_weapons(member)) and draft.can_act(member):
        title = f"{member.called}’s {dropped[0].name.lower()} is on the ground."
        offer = FightOffer(key=key, title=title, verb="Pick up", procedure=care.pick_up.id, who=who)
    offer_while(draft, key, offer)
    if not member.conditions:
        return
    for place, (lost, _) in enumerate(care.open_wounds(draft, member)[::-1]):
        if any(each.fatal for _, each in afflictions_of(draft.ruleset.rules, member)):
            title, text = f"{member.called}: {lost.name.lower()}.", f"{lost.note}, or you choose."
            make_offer(
                draft,
                FightOffer(
                    key=f"lost {member.id} {place}",
                    title=title,
                    text=text,
                    verb="Choose",
                    procedure=care.name_wound.id,
                    who=who,
                ),
            )
    for kind, (wound, row) in care.treatable_wounds(draft, member).items():
        if row.fatal and row.unit in ("round", "minute"):
            title, key = (
                f"{member.called} is {wound.name.lower()}.",
                f"{kind} {wound.until} {member.id}",
            )
            make_offer(
                draft,
                FightOffer(
                    key=key,
                    title=title,
                    text=f"{row.note}.",
                    verb="Treat",
                    procedure=care.treat.id,
                    who=who,
                    inputs={"wound": kind},
                ),
            )


def _shots_text(game: Game, member: Member, attack: CompanionAttack) -> str:
    return (
        counted(count_shots(game, member, attack.ammunition), "shot") if attack.ammunition else ""
    )


def _card(
    game: Game,
    key: str,
    name: str,
    able: Sequence[tuple[Member, CompanionAttack]],
    target: Member | None,
    inputs: Mapping[str, object],
) -> AttackChoice:
    """Each roll against the target leaves it more outnumbered, and the chance is their mean."""
    shot = target and any(shoots(attack) for _, attack in able)
    given = {k: v for k, v in inputs.items() if shot or k != "close"}
    risk, caught = int(str(given.get("risk", 0))), given.get("surprised") == "opponent"
    pairs: list[tuple[int, int]] = []
    answered, engaged = False, 0
    for member, attack in able:
        ours, theirs = (
            (foes_fought(game, member, target), foes_fought(game, target, member))
            if target
            else (0, 0)
        )
        for place in range(rolls_of(game, member)):
            bonus, against = fighter(game, member, attack, ours + place, strikes=True).side.bonus, 0
            if target:
                other = defender(
                    game, target, attack, theirs + engaged, close="close" in given, caught=caught
                )
                against, answered = other.side.bonus, answered or other.strikes
                engaged += other.strikes or not shoots(attack)
            pairs.append((bonus + risk, against))
    chances = [opposed_chance(ours - theirs, risk) for ours, theirs in pairs]
    member, attack = able[0]
    alone = len(able) == 1
    bonuses = " to ".join(map(signed, sorted({min(p[0] for p in pairs), max(p[0] for p in pairs)})))
    extra = (
        attack.damage.text.removeprefix("+").replace("−", "− ")
        if attack.dice or attack.damage.value
        else ""
    )
    damage = (
        f"margin {extra}" if extra.startswith("−") else f"margin + {extra}" if extra else "margin"
    )
    safe = "no reply" if target and not answered else ""
    return AttackChoice(
        key,
        name,
        fight_round.action(
            name, ask=not target, **given, weapon=key, target=target.id if target else ""
        ),
        f"{bonuses} against {signed(pairs[0][1])}" if target else bonuses,
        "no harm" if all(is_surprised(each) for each, _ in able) else damage if alone else "",
        sum(chances, Fraction(0)) / len(chances) if target else None,
        len(pairs),
        dotted(_shots_text(game, member, attack) if alone else f"{len(able)} attack", safe),
    )
