"""A monster's special abilities, and a Bard's oration."""

from mlt_desk.rules import (
    BadInput,
    Button,
    Call,
    Combat,
    Draft,
    Game,
    Member,
    Option,
    PickMany,
    PickOne,
    Refusal,
    combatant_of,
    drop_conditions,
    in_column,
    is_living,
    member_names,
    procedure,
    tell,
)
from mlt_desk.rulesets.acks.foes.sheets import FoeSheet
from mlt_desk.rulesets.acks.foes.tables import MonsterAbility
from mlt_desk.rulesets.acks.play.healing.treatment import use_today, used_today
from mlt_desk.rulesets.acks.play.rules import rank_of
from mlt_desk.rulesets.acks.play.saves import Peril, ask_number_caught, ask_victims, call_for_saves

_INSPIRED = "inspired"


def peril_of(game: Game, ability: MonsterAbility) -> Peril:
    """An ability that is named as a condition is, such as Paralysis, brings that on."""
    kind = Combat.of(game).condition_kind(ability.condition or ability.name)
    return Peril(
        ability.name,
        ability.save,
        ability.save_bonus,
        ability.damage or "",
        ability.damage_if_saved,
        kind.id if kind else "",
        ability.kills,
        lasts=ability.lasts if kind or ability.kills else "",
    )


def _abilities(game: Game, member: Member) -> dict[str, MonsterAbility]:
    sheet = game.sheet(member.id)
    monster = sheet.monster if isinstance(sheet, FoeSheet) else None
    return (
        {each.name: each for each in monster.abilities if each.save or each.damage}
        if monster
        else {}
    )


class AbilityUse(Call):
    def ask_inputs(self, game: Game) -> None:
        abilities = _abilities(game, self.member)
        options = [Option(name, name, each.summary) for name, each in abilities.items()]
        field = PickOne(key="ability", label="Ability", options=options, value=options[0].id)
        self.ability = abilities[self.ask(field)]
        self.victims = ask_victims(game, self, "On")
        self.number = ask_number_caught(self, self.victims)


@procedure(
    "use-ability",
    title="Use an ability",
    summary="A breath, a gaze or the like. Its victims get their saves.",
    applies=lambda game, member: is_living(game, member) and bool(_abilities(game, member)),
    meant_for="monsters that have one",
    acts=True,
    for_foes=True,
)
def use_ability(draft: Draft, call: AbilityUse) -> None:
    member, ability = call.member, call.ability
    if not call.victims:
        raise BadInput(f"Say who is caught by {ability.name.lower()}.", example="targets=NAME")
    if ability.uses_a_day:
        refusal = f"{member.called} can use {ability.name.lower()} no more today."
        use_today(draft, member.id, ability.name, ability.uses_a_day * member.count, refusal)
    words = f"{member.called}: {ability.name.lower()}, on {member_names(call.victims)}."
    tell(draft, (member, *call.victims), f"{words} {ability.summary}", words)
    peril = peril_of(draft, ability)._replace(number=call.number)
    call_for_saves(draft, call.victims, peril, ability.summary)


def _allies(game: Game, bard: Member) -> list[Member]:
    """Those in the bard's fight or, outside one, those who are with the bard."""
    side = game.bands[bard.band] if bard.band else [m for m in game.members if in_column(game, m)]
    fighting = combatant_of(game, bard.id)
    return [
        member
        for member in side
        if member.id != bard.id and member.role not in ("animal", "vehicle")
        if game.can_act(member) and (not fighting or combatant_of(game, member.id))
    ]


class Oration(Call):
    def ask_inputs(self, game: Game) -> None:
        self.occasion = f"inspired by {self.member.id}"
        self.most = game.sheet(self.member.id).number("level")
        options = [
            Option(ally.id, ally.called, barred=self._bar(game, ally))
            for ally in _allies(game, self.member)
        ]
        usual = tuple(option.id for option in options if not option.barred)
        hint = "Those within 50′ who are not yet hand to hand with a foe."
        field = PickMany(key="allies", label="Who hears", help=hint, options=options, value=usual)
        self.allies = [game.member(key) for key in self.ask(field)]

    def _bar(self, game: Game, ally: Member) -> str:
        heard = used_today(game, ally).count(self.occasion)
        return f"{ally.called} can be inspired no more today." if heard >= self.most else ""


@procedure(
    "inspire",
    title="Inspire courage",
    summary="A round’s oration gives allies +1 to hit, damage and morale for a turn.",
    applies=lambda game, m: is_living(game, m) and bool(rank_of(game, m, "inspiring_courage")),
    meant_for="Bards",
    acts=True,
    buttons=(Button("rolls", "Inspire", order=10, hides=True),),
)
def inspire(draft: Draft, call: Oration) -> None:
    kind = Combat.of(draft).condition_kind(_INSPIRED)
    if kind is None:
        raise Refusal("A house rule has removed the condition of being inspired.")
    if not call.allies:
        raise Refusal(f"There is no one whom {call.member.called} can inspire now.")
    for ally in call.allies:
        refusal = f"{ally.called} can be inspired no more today."
        use_today(draft, ally.id, call.occasion, call.most, refusal)
        drop_conditions(draft, ally.id, [kind.id])
        draft.add_condition(ally.id, kind.starting(draft.clock))
    words = f"{call.member.called}’s oration inspires {member_names(call.allies)} for a turn."
    tell(draft, [call.member], words, words)
