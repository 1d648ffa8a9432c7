"""How Victorian Dreadful answers what the common procedures and the Table tab ask of a fight."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import partial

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
    dotted,
    fight_in_hand,
    foe_of,
    has_condition,
    joint_attacks,
    listed,
    offer_while,
    plain,
    standing_count,
    tell,
)
from mlt_desk.rulesets.dreadful.choices import HIGHEST_LEVEL, HIGHEST_SCORE, DreadfulChoices
from mlt_desk.rulesets.dreadful.foes import FOE_FIGURES, derive_foe, foe_page, foe_row, veiled_sheet
from mlt_desk.rulesets.dreadful.play import care, guns, wounds
from mlt_desk.rulesets.dreadful.play.attack import (
    BANDS,
    TOGETHER,
    Aim,
    attack_for,
    offer_rider,
    roll_attack,
    throws_of,
)
from mlt_desk.rulesets.dreadful.play.rolls import has_throws
from mlt_desk.rulesets.dreadful.sheet import BLEEDING, RELOADING
from mlt_desk.rulesets.dreadful.stats import AVERAGE, DreadfulAttack
from mlt_desk.rulesets.dreadful.tables import ABILITIES, CLASSES, CONDITIONS, FOES, KINDS

_FELLED = ("down", "dying", "unconscious", "in shock")


class DreadfulCombat(Combat):
    figures = FOE_FIGURES
    example = "4 thugs; 2 mastiffs; Colonel Pike 14 hp CON 12 AC 7 2d6+1"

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
        return [row.name for row in (*self.rules[CLASSES].rows, *self.rules[KINDS].rows)]

    def start_npc(self, draft: Draft, member_id: str, kind: str, level: int | None) -> None:
        if row := self.rules[KINDS].find(kind):
            super().start_npc(draft, member_id, row.class_id, level)
        super().start_npc(draft, member_id, row.id if row else kind, level)

    def take_into_service(self, draft: Draft, foe: Member, leader_id: str | None) -> Member:
        """A henchman of the same level and CON, with the same gear."""
        sheet = draft.own_sheet(foe)
        hired = super().take_into_service(draft, foe, leader_id)
        con = min(HIGHEST_SCORE, sheet.number("con") or AVERAGE)
        scores = tuple(con if key == "con" else AVERAGE for key in ABILITIES)
        level = min(HIGHEST_LEVEL, max(1, sheet.number("level")))
        fighter = (
            {"class_id": "fighter", "kind": "professional"}
            if "professional" in self.rules[KINDS]
            else {}
        )
        draft.choose(
            hired.id,
            scores=scores,
            rolled=scores,
            level=level,
            recorded_levels=level,
            recorded_hp=max(1, sheet.number("hp")),
            hit_dice=(),
            powers=(),
            funds=0,
            **fighter,
        )
        draft.change(hired.id, items=())
        if foe.foe and not foe.foe.stripped:
            draft.holdings.acquire_all(hired.id, self.spoils(draft, foe))
        return draft.member(hired.id)

    def spoils(self, game: Game, member: Member) -> Sequence[Item]:
        row, shop = foe_row(self.rules, member), game.ruleset.shop
        wares = (*row.weapons, *row.gear) if row else ()
        return [shop.new_item(ware) for ware in wares if ware in shop.wares]

    # Attacks

    def attacks(
        self,
        game: Game,
        attackers: Sequence[Member],
        target: Member | None,
        inputs: Mapping[str, object],
    ) -> Sequence[AttackChoice]:
        if not all(has_throws(game, member) for member in attackers):
            return []
        attackers = [member for member in attackers if member.count]
        if len(attackers) == 1:
            return [
                _own_card(game, attackers[0], each, target, inputs)
                for each in guns.attacks_of(game, attackers[0])
            ]
        ways = joint_attacks(attackers, TOGETHER, partial(attack_for, game))
        return [_card(game, key, TOGETHER[key], able, target, inputs) for key, able in ways.items()]

    def attack_toggles(self, game: Game, attackers: Sequence[Member]) -> Sequence[AttackToggle]:
        toggles = [
            AttackToggle("Flat-footed", "flat_footed", "yes", help="The target cannot dodge.")
        ]
        if any(each.ranges for member in attackers for each in guns.attacks_of(game, member)):
            toggles += [
                AttackToggle(band.title(), "range", band, help=f"At {band} range.")
                for band in BANDS[1:]
            ]
            toggles.append(
                AttackToggle(
                    "Point-blank",
                    "point_blank",
                    "yes",
                    help="At one who makes no defence: AC 10, and no armour.",
                )
            )
        return toggles

    def after_reported_hit(
        self, draft: Draft, attacker: Member, key: str, target: Member, fallen: int, *, again: bool
    ) -> None:
        if attack := attack_for(draft, attacker, key):
            if words := guns.fire(draft, attacker, attack):
                tell(draft, [attacker], f"{attacker.called}:{words}")
            offer_rider(draft, attack, target)
        lost = DreadfulChoices.of(draft.member(target.id)).con_lost
        if not target.foe and lost > DreadfulChoices.of(target).con_lost:
            wounds.after_losing_con(draft, target.id)

    # Harm

    def is_down(self, game: Game, member: Member) -> bool:
        sheet = game.own_sheet(member)
        return not sheet.alive or sheet.unable in _FELLED

    def points(self, game: Game, member: Member) -> tuple[int, int]:
        """CON follows hit points on the one bar."""
        sheet = game.own_sheet(member)
        left, most = super().points(game, member)
        if "con_now" not in sheet.stats:
            return left, most
        con = sheet.number("con_now")
        return con + (left if con > 0 else 0), most + sheet.number("con")

    def armour(self, game: Game, member: Member) -> int:
        return wounds.absorption(game, member)

    def wound(self, draft: Draft, member_id: str, amount: int) -> int:
        member = draft.member(member_id)
        stood = standing_count(draft, member)
        wounds.take_hit(draft, member_id, amount)
        return stood - standing_count(draft, member)

    # The course of a fight

    def conditions(self) -> Sequence[ConditionKind]:
        reloading = ConditionKind(RELOADING, "Reloading", "Cannot fire", ends_with_fight=True)
        return [*(row.kind for row in self.rules[CONDITIONS].rows), reloading]

    def row_detail(self, game: Game, member: Member) -> str:
        sheet, attack = game.own_sheet(member), guns.attacks_of(game, member)[0]
        points = (
            f"{sheet.number('hp_now')} hp + {plain(sheet.number('con_now'))} CON"
            if "con_now" in sheet.stats
            else ""
        )
        inside = guns.loaded(game, member, attack)
        return dotted(
            points,
            "" if inside is None else f"{inside} loaded",
            "" if sheet.title == member.name else sheet.title,
        )

    def offer_what_is_due(self, draft: Draft) -> None:
        for row in fight_in_hand(draft).order:
            member, key, offer = draft.member(row.member), f"bleeding {row.member}", None
            if not member.band and has_condition(member, BLEEDING):
                offer = FightOffer(
                    key=key,
                    title=f"{member.called} is bleeding.",
                    text="If someone has given a minute to first aid, it stops.",
                    verb="First aid",
                    procedure=care.first_aid.id,
                    who=(member.id,),
                    inputs={"takes_time": False},
                )
            offer_while(draft, key, offer)

    def after_fight(self, draft: Draft) -> None:
        fight, bleeding = fight_in_hand(draft), []
        for row in (*fight.order, *fight.gone):
            wounds.roll_owed_shock(draft, row.member)
            member = draft.member(row.member)
            if DreadfulChoices.of(member).fired:
                draft.choose(member.id, fired={})
            if not member.band and has_condition(member, BLEEDING):
                bleeding.append(member.called)
        if bleeding:
            draft.log(f"Still bleeding, and in need of first aid: {listed(bleeding)}.")


def _own_card(
    game: Game,
    member: Member,
    attack: DreadfulAttack,
    target: Member | None,
    inputs: Mapping[str, object],
) -> AttackChoice:
    if game.fight and guns.loaded(game, member, attack) == 0:
        action = guns.reload_gun.action(ask=False, weapon=attack.key)
        return AttackChoice(
            attack.key,
            f"Reload the {attack.name.lower()}",
            action,
            note="It is empty. This takes the round.",
        )
    name = f"{attack.name} × {attack.number}" if attack.number > 1 else attack.name
    card = _card(game, attack.key, name, [(member, attack)], target, inputs)
    return card._replace(note=guns.shots_text(game, member, attack))


def _card(
    game: Game,
    key: str,
    name: str,
    able: Sequence[tuple[Member, DreadfulAttack]],
    target: Member | None,
    inputs: Mapping[str, object],
) -> AttackChoice:
    """With only those of the inputs that bear on this way of attacking."""
    ranges = next((attack.ranges for _, attack in able if attack.ranges), ())
    bearing = {
        "flat_footed": target is not None,
        "range": inputs.get("range") in BANDS[: len(ranges)],
    }
    if ranges and "point_blank" in inputs:
        bearing = {"point_blank": True}
    given = {each: value for each, value in inputs.items() if bearing.get(each)}
    aim = Aim(
        target,
        flat_footed="flat_footed" in given,
        point_blank="point_blank" in given,
        band=str(given.get("range", "short")),
    )
    needs = [
        aim.needed(game, attack)
        for member, attack in able
        for _ in range(throws_of(member, attack))
    ]
    span = " to ".join(f"{plain(each)}+" for each in sorted({min(needs), max(needs)}))
    chance = Fraction(sum(min(20, 21 - each) for each in needs), 20 * len(needs))
    harms = list(dict.fromkeys(attack.damage.text for _, attack in able))
    return AttackChoice(
        key,
        name,
        roll_attack.action(
            name, ask=not target, **given, weapon=key, target=target.id if target else ""
        ),
        f"needs {span}" if target else span,
        " / ".join(harms) if len(harms) < 3 else "",
        chance if target else None,
        len(needs),
        f"{len(able)} attack",
    )
