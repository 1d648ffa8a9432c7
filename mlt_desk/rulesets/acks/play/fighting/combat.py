"""How ACKS answers what the common procedures and the Table tab ask of a fight."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from mlt_desk.rules import (
    Action,
    AttackChoice,
    AttackToggle,
    BadInput,
    Combat,
    ConditionKind,
    Draft,
    FoeFigure,
    FoeKind,
    Game,
    Item,
    Member,
    Page,
    Sheet,
    did_you_mean,
    dotted,
    drop_conditions,
    fight_in_hand,
    listed,
    overridden,
    tell,
)
from mlt_desk.rulesets.acks.character.tables import CLASSES, NORMAL_MAN
from mlt_desk.rulesets.acks.foes.page import foe_page
from mlt_desk.rulesets.acks.foes.sheets import FOE_FIGURES, Routine, StatBlock, foe_row, kind_of
from mlt_desk.rulesets.acks.foes.tables import MONSTERS, Monster
from mlt_desk.rulesets.acks.followers.service import Followers
from mlt_desk.rulesets.acks.followers.tables import ANIMALS, TROOPS, Troop
from mlt_desk.rulesets.acks.followers.terms import change_hireling
from mlt_desk.rulesets.acks.health.conditions import CONDITIONS
from mlt_desk.rulesets.acks.play.fighting.attacks import CHARGED
from mlt_desk.rulesets.acks.play.fighting.cleaves import cleaves_left, count_cleave, offer_cleave
from mlt_desk.rulesets.acks.play.fighting.due import offer_what_is_due
from mlt_desk.rulesets.acks.play.fighting.strikes import (
    MOST_ATTACKERS,
    TOGETHER,
    Circumstances,
    mean_chance,
    plan_strikes,
    routine_for,
    routines_of,
    shots_left,
    spend_missile,
)
from mlt_desk.rulesets.acks.play.healing.harm import is_unit
from mlt_desk.rulesets.acks.play.healing.mortal_wounds import awaits_help
from mlt_desk.rulesets.acks.play.hoards import note_hoards
from mlt_desk.rulesets.acks.play.situations import situations_offered

_ROUND_SECONDS = 10
_COPPER_IN_A_GOLD_PIECE = 100
_CHIPS = {
    "charging": "Charging",
    "set_spear": "Set spears",
    "into_melee": "Into a melee",
    "ambush": "Ambush",
    "backstab": "Backstab",
}
"""The situations that are common enough to have one. The attack's dialog has them all."""


class AcksCombat(Combat):
    figures: Sequence[FoeFigure] = FOE_FIGURES
    example = "2d4 orcs; an ogre; Grask 14 hp AC 5"
    healing_a_day = 2  # The average of a day's rest.

    def __init__(self, followers: Followers) -> None:
        self.followers, self.rules = followers, followers.rules
        self.has_experience = followers.options.experience
        self._details: dict[str, tuple[Member, str]] = {}
        """Every row is drawn after each blow, and few of them have changed."""

    # Foes

    def bestiary(self) -> Sequence[FoeKind]:
        return self._bestiary

    @cached_property
    def _bestiary(self) -> list[FoeKind]:
        rows: list[Monster | Troop] = [*self.rules[MONSTERS].rows, *self.rules[TROOPS].rows]
        return [kind_of(row) for row in rows]

    def foe_sheet(self, member: Member) -> Sheet:
        return StatBlock(self.followers, member).sheet()

    def foe_page(self, game: Game, member: Member) -> Page:
        return foe_page(game, member)

    def npc_classes(self) -> Sequence[str]:
        return [row.name for row in self.rules[CLASSES].rows]

    def start_npc(self, draft: Draft, member_id: str, kind: str, level: int | None) -> None:
        row = self.rules[CLASSES].find(kind)
        if kind and row is None:
            hint = did_you_mean(kind, self.npc_classes())
            raise BadInput(f"{draft.ruleset.name} has no class “{kind}”.{hint}")
        highest = row.max_level if row else max(r.max_level for r in self.rules[CLASSES].rows)
        if level is None:
            level = min(highest, draft.own_sheet(draft.member(member_id)).number("level"))
        if level > highest or (row and row.max_level and not level):
            whose = f"A {row.name}’s" if row else "The"
            raise BadInput(f"{whose} levels run from {int(bool(row and highest))} to {highest}.")
        class_id = row.id if row else "" if level else NORMAL_MAN
        xp = row.experience_for(level) if row and level else 0
        draft.choose(member_id, class_id=class_id, level=level, xp=xp)

    def take_into_service(self, draft: Draft, foe: Member, leader_id: str | None) -> Member:
        """Troops and animals serve as their kind, other men as soldiers or as a henchman."""
        row, kind = foe_row(self.followers, foe), ""
        beast = isinstance(row, Monster) and "humanoid" not in row.types
        if isinstance(row, Troop):
            kind = row.id
        elif row and beast:
            animal = self.rules[ANIMALS].find(row.name)
            kind = animal.id if animal else row.name
        elif foe.count > 1:
            kind = next((each.id for each in self.rules[TROOPS].rows if each.kit), "")
        else:
            return super().take_into_service(draft, foe, leader_id)
        hired = draft.add("animal" if beast else "hireling", leader_id)
        hired = change_hireling(draft, hired.id, kind=kind)
        armour = draft.own_sheet(hired).stats.get("ac")
        if armour and not isinstance(row, Troop):
            hired = draft.put(overridden(hired, armour, draft.sheet(foe.id).number("ac"), "As met"))
        return hired

    def spoils(self, game: Game, member: Member) -> Sequence[Item]:
        row = foe_row(self.followers, member)
        return self.followers.gear.items(
            row.kit if isinstance(row, Troop) else row.gear if row else ()
        )

    def after_victory(self, draft: Draft, beaten: Sequence[tuple[Member, int]]) -> None:
        if self.followers.gear.has_magic:
            note_hoards(draft, [foe_row(self.followers, member) for member, _ in beaten])

    def treasure_experience(self, money: int) -> int:
        return money // self.followers.gear.from_copper(_COPPER_IN_A_GOLD_PIECE)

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
            routines = routines_of(game, attackers[0])
            ways = {r.key: (r.name, [(attackers[0], r)]) for r in routines}
        else:
            ways = {}
            for key, name in TOGETHER.items():
                able = [(m, r) for m in attackers if (r := routine_for(game, m, key))]
                if able and all(able != others for _, others in ways.values()):
                    ways[key] = name, able
        alone = attackers[0] if len(attackers) == 1 else None
        return [_choice(game, key, *way, alone, target, inputs) for key, way in ways.items()]

    def attack_toggles(self, game: Game, attackers: Sequence[Member]) -> Sequence[AttackToggle]:
        alone = attackers[0] if len(attackers) == 1 else None
        routines = [routine for member in attackers for routine in routines_of(game, member)]
        kinds = dict.fromkeys("missile" if routine.missile else "melee" for routine in routines)
        rows = {o.row.id: o.row for kind in kinds for o in situations_offered(game, alone, kind)}
        toggles = [
            AttackToggle(
                label, rows[key].group or "also", key, not rows[key].group, rows[key].summary
            )
            for key, label in _CHIPS.items()
            if key in rows
        ]
        if any(len(blow.line.ranges) > 1 for routine in routines for blow in routine.blows):
            toggles += [AttackToggle(f"{b.title()} range", "range", b) for b in ("medium", "long")]
        return toggles

    def after_reported_hit(
        self, draft: Draft, attacker: Member, key: str, target: Member, fallen: int, *, again: bool
    ) -> None:
        routine = routine_for(draft, attacker, key)
        if routine is None:
            return
        line = routine.blows[0].line
        if again and cleaves_left(draft, attacker, line):
            count_cleave(draft, attacker, line)
        if words := spend_missile(draft, attacker, line, only_if_low=True):
            tell(draft, [attacker], f"{attacker.called}:{words}")
        if fallen:
            offer_cleave(draft, attacker, line, target, fallen)

    # Harm

    def is_group(self, game: Game, member: Member) -> bool:
        return super().is_group(game, member) or (not member.foe and is_unit(game, member))

    def is_down(self, game: Game, member: Member) -> bool:
        sheet = game.own_sheet(member)
        if member.foe:
            return not sheet.alive or sheet.unable == "down"
        return not sheet.alive or self.followers.vitality.is_down(sheet.stats)

    def points(self, game: Game, member: Member) -> tuple[int, int]:
        """Wound points, where there are any, follow hit points on the one bar."""
        stats, vitality = game.own_sheet(member).stats, self.followers.vitality
        left, most = super().points(game, member)
        last = vitality.points(stats)
        return (left, most) if last == (left, most) else (vitality.reserve(stats), most + last[1])

    # The course of a fight

    def conditions(self) -> Sequence[ConditionKind]:
        return self._conditions

    @cached_property
    def _conditions(self) -> list[ConditionKind]:
        return [
            ConditionKind(
                row.id,
                row.name,
                row.summary,
                row.aliases,
                row.rounds and row.rounds * _ROUND_SECONDS,
                row.ends_with_fight,
                row.beaten,
            )
            for row in self.rules[CONDITIONS].rows
        ]

    def row_detail(self, game: Game, member: Member) -> str:
        known = self._details.get(member.id)
        if known is None or known[0] is not member:
            lines = (routine.blows[0].line for routine in routines_of(game, member))
            shots = next(filter(None, (shots_left(game, member, line) for line in lines)), None)
            text = dotted(game.own_sheet(member).title, shots[1] if shots else "")
            known = self._details[member.id] = (member, text)
        morale = game.sheet(member.id).stats.get("morale") if member.band else None
        return dotted(known[1], f"morale {morale.text}" if morale else "")

    def offer_what_is_due(self, draft: Draft) -> None:
        offer_what_is_due(draft)
        fight = fight_in_hand(draft)
        for row in fight.order[fight.turn : fight.turn + 1]:
            held = (each for each in draft.member(row.member).conditions if each.kind == CHARGED)
            if any((each.until or 0) <= draft.clock + _ROUND_SECONDS for each in held):
                drop_conditions(draft, row.member, [CHARGED])

    def after_fight(self, draft: Draft) -> None:
        members = (draft.member(row.member) for row in fight_in_hand(draft).order)
        if down := [m.called for m in members if not m.band and awaits_help(draft, m)]:
            draft.log(f"Still to roll for mortal wounds: {listed(down)}.")


def _choice(
    game: Game,
    key: str,
    name: str,
    able: Sequence[tuple[Member, Routine]],
    alone: Member | None,
    target: Member | None,
    inputs: Mapping[str, object],
) -> AttackChoice:
    """With only those of the inputs that bear on this way of attacking."""
    kind = "missile" if all(routine.missile for _, routine in able) else "melee"
    wanted = {
        v
        for value in inputs.values()
        for v in (value if isinstance(value, tuple | list) else [value])
    }
    rows = (
        [o.row for o in situations_offered(game, alone, kind) if o.row.id in wanted]
        if wanted
        else []
    )
    given: dict[str, object] = {row.group: row.id for row in rows if row.group}
    if also := tuple(row.id for row in rows if not row.group):
        given["also"] = also
    bands = max(len(blow.line.ranges) for _, routine in able for blow in routine.blows)
    if bands > {"medium": 1, "long": 2}.get(str(inputs.get("range")), bands):
        given["range"] = inputs["range"]
    circumstances = Circumstances(target, 0, str(given.get("range", "short")), [r.id for r in rows])
    strikes = [
        strike
        for member, routine in able
        for strike in plan_strikes(game, member, routine, circumstances)
        for _ in range(strike.blow.number * min(member.count, MOST_ATTACKERS))
    ]
    distinct = list({id(strike): strike for strike in strikes}.values())
    needs = sorted({strike.needs for strike in distinct}, key=lambda text: (len(text), text))
    span = needs[0] if len(needs) == 1 else f"{needs[0]} to {needs[-1]}"
    harms = list(dict.fromkeys(strike.damage_text for strike in distinct))
    shots = shots_left(game, alone, able[0][1].blows[0].line) if alone else None
    return AttackChoice(
        key,
        name,
        Action(
            name,
            "attack",
            {**given, "line": key, "target": target.id if target else ""},
            not target,
        ),
        span if span == "no throw" or not target else f"needs {span}",
        " / ".join(harms) if len(harms) < 3 or alone else "",
        mean_chance(strikes) if target else None,
        len(strikes),
        shots[1] if shots else "" if alone else f"{len(able)} attack",
    )
