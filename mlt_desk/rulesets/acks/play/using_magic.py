"""Drinking a potion, reading a scroll, and spending an item's charges."""

from mlt_desk.rules import (
    DAY,
    MINUTE,
    Button,
    Call,
    Condition,
    Draft,
    Game,
    Item,
    Member,
    NumberField,
    Option,
    PickOne,
    Refusal,
    carried,
    counted,
    drop_conditions,
    item_field,
    parse_dice,
    procedure,
)
from mlt_desk.rulesets.acks.character.sheet import character_of
from mlt_desk.rulesets.acks.character.tables import SAVES
from mlt_desk.rulesets.acks.choices import HIGHEST_LEVEL
from mlt_desk.rulesets.acks.gear.magic import Magic
from mlt_desk.rulesets.acks.gear.magic_tables import MagicItem
from mlt_desk.rulesets.acks.gear.shop import Gear
from mlt_desk.rulesets.acks.gear.worn_magic import POTION, potions_at_work
from mlt_desk.rulesets.acks.making.magic_trades import bar_to_use
from mlt_desk.rulesets.acks.play.healing import mortal_wounds, treatment
from mlt_desk.rulesets.acks.play.saves import (
    Peril,
    ask_number_caught,
    ask_victims,
    call_for_saves,
    free_by_spell,
    spell_peril,
)
from mlt_desk.rulesets.acks.spells.casting import Spells
from mlt_desk.rulesets.acks.spells.tables import CASTERS, SPELLS
from mlt_desk.rulesets.acks.treasure.identifying import mask_for, store_item

_TURN = 10 * MINUTE
_SICKENED_TURNS = 3
_PERIODS = {"day": DAY, "week": 7 * DAY}
_USED = "Used"


def has_power(game: Game, item: Item) -> bool:
    """Whether there is anything to do with it, beyond wearing or wielding it."""
    row = Gear.of(game).magic_row(item.revealed())
    return row is not None and row.has_power


def _usable(game: Game, member: Member) -> list[Item]:
    return [item for item in carried(member.items) if has_power(game, item)]


class MagicUse(Call):
    def ask_inputs(self, game: Game) -> None:
        usable, field = (
            {item.id: item for item in _usable(game, self.member)},
            item_field(self.member),
        )
        field.options = [option for option in field.options if option.id in usable]
        field.value = field.options[0].id
        self.item = usable[self.ask(field)]
        real = self.item.revealed()
        row = Gear.of(game).magic_row(real)
        assert row
        self.row, hidden = row, self.item.ware != real.ware
        self.secret = hidden
        spells = [Option(name, name) for name in dict.fromkeys(Magic.of(real).spell_names)]
        self.spell = ""
        if spells:
            self.spell = self.ask(
                PickOne(
                    key="spell", label="Spell", options=spells, value=spells[0].id, secret=hidden
                )
            )
        self.spent = 1
        if row.charges or row.uses or row.doses > 1:
            label = "Doses" if row.doses > 1 else "Charges" if row.charges else "Uses"
            self.spent = self.ask(
                NumberField(key="uses", label=label, value=1, low=1, high=101, secret=hidden)
            )
        spell = game.ruleset.rules[SPELLS].find(self.spell) if self.spell else None
        self.heals, self.cast = spell.heals if spell else row.heals, spell
        aimed = spell.is_aimed if spell else row.kind != "potion" and (row.damage or row.save)
        self.victims = ask_victims(game, self, "On", oneself=True) if aimed else []
        self.number = ask_number_caught(self, self.victims)
        self.patient = None
        if self.heals or row.kind == "potion" or (spell and spell.ends):
            self.patient = treatment.ask_patient(game, self, self.member.id)
        fallen = self.patient if self.heals else None
        self.when = mortal_wounds.ask_timing(game, self, fallen) if fallen else ""


@procedure(
    "use-item",
    title="Use a magic item",
    summary="Drink a potion, read a scroll, or call on an item’s power.",
    applies=lambda game, member: member.active and bool(_usable(game, member)),
    meant_for="those who carry a magic item with a power",
    acts=True,
    buttons=(
        Button("table", "Use magic", order=60, hides=True),
        Button("item", "Use", 10, fits=has_power),
    ),
)
def use_item(draft: Draft, call: MagicUse) -> None:
    member, item, row, shop = call.member, call.item, call.row, draft.ruleset.shop
    real, character = item.revealed(), character_of(draft, member)
    ware = shop.ware_of(real)
    magic = Spells.of(draft).magic_of(character) if character else ""
    if character and row.kind != "potion" and (whom := bar_to_use(character, magic, real, row)):
        raise Refusal(
            f"{item.name} does nothing for {member.called}."
            if call.secret
            else f"{ware.name} is only for {whom}."
        )
    left = max(0, ware.bundle - real.used)
    if call.spent > left and (row.charges or row.uses or row.doses > 1):
        known = (
            f"has {ware.uses_text(left)} left"
            if item.truth is None
            else "has not so much left in it"
        )
        raise Refusal(f"{item.name} {known}.")
    verb = {"potion": "drinks", "scroll": "reads"}.get(row.kind, "uses")
    user = call.patient if row.kind == "potion" and call.patient else member
    draft.log(f"{user.called} {verb}: {shop.ware_of(item).name}.", secret=False)
    _spend(draft, member.id, item, row, call)
    if row.kind == "potion" and call.patient and not _stomach(draft, call.patient.id):
        return
    _tell_power(draft, call, ware.name)
    draft.secret = False  # All can see what follows.
    victims = [call.patient] if row.kills and call.patient else call.victims
    call_for_saves(draft, victims, _peril(draft, call))
    if row.kind == "potion" and row.turns and call.patient:
        _take_effect(draft, call, call.patient.id)
    freed = call.cast and free_by_spell(draft, call.cast, call.patient)
    if call.heals and not freed:
        doses = call.spent if row.kind == "potion" else 1
        spell_level, caster_level = _levels(draft, call) if call.cast else (1, 0)
        plus = call.cast.heals_a_level * caster_level if call.cast else 0
        cure = treatment.MagicalCure(item.name, spell_level, [call.heals] * doses, plus)
        treatment.cure_by_magic(draft, member.id, call.patient, call.when, cure)


def _levels(game: Game, call: MagicUse) -> tuple[int, int]:
    """That of a scroll's spell, and the lowest of a caster who could cast it."""
    magic = "divine" if Magic.of(call.item.revealed()).divine else "arcane"
    caster = next((row for row in game.ruleset.rules[CASTERS].rows if row.magic == magic), None)
    level = (caster.level_of(call.cast) if caster and call.cast else None) or 1
    able = (each for each in range(1, HIGHEST_LEVEL) if caster and level in caster.a_day(each))
    return level, next(able, HIGHEST_LEVEL)


def _peril(game: Game, call: MagicUse) -> Peril:
    """Under the name that the players know."""
    row = call.row
    if call.cast:
        return spell_peril(call.cast, _levels(game, call)[1], call.number)
    spec = parse_dice(row.damage or "0")
    shots = call.spent if row.kind == "wand" else 1
    dice = f"{spec.number * shots}d{spec.sides}{spec.plus * shots:+}" if spec.number else ""
    saved = "half" if row.half_if_saved else "none" if row.condition or not dice else "all"
    peril = Peril(call.item.name, row.save, 0, dice.removesuffix("+0"), saved, row.condition)
    lasts = f"{row.turns} turns" if row.turns and row.condition else ""
    return peril._replace(kills=row.kills, magic=not row.kills, number=call.number, lasts=lasts)


def _spend(draft: Draft, member_id: str, item: Item, row: MagicItem, call: MagicUse) -> None:
    real, gear = item.revealed(), Gear.of(draft)
    ware = gear.shop.ware_of(real)
    if call.spell:
        rest = Magic.of(real).without_spell(call.spell)
        changes: dict[str, object] = {"choices": rest}
        emptied = not rest.spells
    else:
        counts = bool(row.charges or row.uses or row.doses > 1)
        changes = {"used": real.used + call.spent} if counts else {}
        emptied = not counts or real.used + call.spent >= ware.bundle
    consumed = row.kind in ("potion", "scroll")
    drained = emptied and bool(row.charges) and row.kind != "sword"
    if (emptied and consumed) or drained:
        if item.quantity > 1:  # The next of the stack is fresh.
            store_item(draft, member_id, _with_real(item, used=0), _USED)
        draft.holdings.discard(member_id, item.id, 1, _USED)
        if drained:
            draft.holdings.acquire(member_id, gear.magic.plain_look(row), _USED)
            draft.log("Its magic is spent.", secret=False)
    elif changes:
        store_item(draft, member_id, _with_real(item, **changes), _USED)
        if "used" in changes:
            left = ware.uses_text(ware.bundle - real.used - call.spent)
            draft.log(f"It has {left} left.", secret=item.truth is not None)


def _with_real(item: Item, **changes: object) -> Item:
    return item.evolve(truth=item.truth.evolve(**changes)) if item.truth else item.evolve(**changes)


def _tell_power(draft: Draft, call: MagicUse, name: str) -> None:
    row, rules = call.row, draft.ruleset.rules
    if call.spell:
        spell = rules[SPELLS].find(call.spell)
        draft.log(f"{call.spell}. {spell.summary if spell else ''}".strip())
        return
    note = call.item.revealed().note
    mask = Gear.of(draft).magic_row(call.item) if call.secret else None
    told_of = f"{name}{f' ({note})' if note else ''}. {row.summary}"
    draft.log(told_of, open_text=f"{mask.name}. {mask.summary}" if mask else "")
    if call.victims or row.kills:
        return
    told = []
    if dice := _peril(draft, call).damage:
        told.append(f"Damage: {draft.dice.roll(dice, f'Damage: {name}').total}.")
    if save := rules[SAVES].get(row.save):
        told.append(f"Save: {save.name}{', for half' if row.half_if_saved else ''}.")
    if told:
        draft.log(" ".join(told))


def _stomach(draft: Draft, member_id: str) -> bool:
    """Whether a potion works. One on top of another spoils both."""
    member = draft.member(member_id)
    if earlier := potions_at_work(member, or_seeming=True):
        drop_conditions(draft, member_id, [POTION + key for key in earlier])
        until = draft.clock + _SICKENED_TURNS * _TURN
        draft.add_condition(
            member_id, Condition(name="Sickened", note="can do nothing", until=until)
        )
        draft.log(
            f"Two potions at once: neither works, and {member.called} is sickened for 3 turns.",
            secret=False,
        )
    return not earlier


def _take_effect(draft: Draft, call: MagicUse, member_id: str) -> None:
    """Whoever drinks a potion feels what it does, unless it deceives them."""
    row, character = call.row, character_of(draft, draft.member(member_id))
    illusory = row.deceives and call.secret
    if illusory:
        row = Gear.of(draft).magic_row(call.item) or mask_for(draft, row, lasting=True) or row
        draft.log(f"{row.name} is only what it seems to be, and changes no number.", secret=True)
    if not row.turns:
        return
    if character and bar_to_use(character, "", call.item.revealed(), row):
        draft.log(f"It does nothing for {draft.member(member_id).called}.", secret=False)
        return
    turns = max(1, draft.dice.roll(row.turns, "Turns that it lasts").total) * call.spent
    name, until = row.name, draft.clock + turns * _TURN
    felt = Condition(name=name, kind=POTION + row.id, note=row.summary, until=until, welcome=True)
    draft.add_condition(member_id, felt.evolve(illusory=illusory))
    draft.log(f"{name}: it lasts {counted(turns, 'turn')}.", secret=False)


def recharge(draft: Draft, end: int) -> None:
    """Powers that come back do so at midnight, or at the week's end."""
    gear = Gear.of(draft)
    for member in draft.members:
        for item in member.items:
            row = gear.magic_row(item.revealed()) if (item.truth or item).used else None
            period = _PERIODS[row.uses_each] if row and row.uses else 0
            if period and end // period > draft.clock // period:
                store_item(draft, member.id, _with_real(item, used=0), "")
