"""The fields for proficiencies, and for the choices that class powers offer."""

from collections.abc import Iterator, Sequence

from mlt_desk.rules import (
    Draft,
    Field,
    FlagField,
    Note,
    Option,
    Pick,
    PickOne,
    Section,
    Slots,
    TextField,
    dotted,
    full_text,
    listed,
)
from mlt_desk.rulesets.acks.character.derive import Characters
from mlt_desk.rulesets.acks.character.model import Character
from mlt_desk.rulesets.acks.character.tables import PROFICIENCIES, Power, Proficiency
from mlt_desk.rulesets.acks.character.training import (
    ADVENTURING,
    TAKEN,
    entries,
    on_class_list,
    picks_for,
    to_entry,
    to_pick,
    usual_detail,
)
from mlt_desk.rulesets.acks.choices import MemberChoices
from mlt_desk.rulesets.acks.making import procedures

_FIELDS = ("class_proficiencies", "general_proficiencies")


def slot_sections(character: Character) -> list[Section]:
    choose = [procedures.choose_proficiencies.action("Choose for me", ask=False)]
    if not character.has_class and not any(slots.picks for slots in character.slots):
        note = Note(key="no_class", value="The class decides the slots, so choose it first.")
        return [Section("Proficiencies", [note], choose)]
    sections: list[Section] = []
    for side, title in enumerate(("Class proficiencies", "General proficiencies")):
        if side or character.slots[side].size or character.slots[side].picks:
            field = _slots(character, side, with_free=not sections)
            hint = "" if sections else "Take a proficiency again for a further rank."
            sections.append(Section(title, [field], [] if sections else choose, hint))
    return sections


def _slots(character: Character, side: int, *, with_free: bool) -> Slots:
    rules, level = character.rules, character.level
    rows = [row for row in rules[PROFICIENCIES].rows if row.id != ADVENTURING.id or not level]
    if side:
        offered = [row for row in rows if row.general]
    else:
        offered = [row for row in rows if not row.general or _on_list(character, row)]
    options = [_option(character, row, side) for row in offered]
    held = {pick.id for pick in character.slots[side].picks} - {row.id for row in offered}
    options += [_option(character, row, side) for row in rows if row.id in held]

    def apply(draft: Draft, picks: Sequence[Pick]) -> None:
        now = Characters.of(draft).character(draft.member(character.member.id)).slots
        sides = [slots.picks for slots in now]
        sides[side] = tuple(Pick(key, usual_detail(rules, key, detail)) for key, detail in picks)
        draft.choose(character.member.id, **dict(zip(_FIELDS, map(entries, sides), strict=True)))

    free = [
        held._replace(rank=character.training.free[held.pick])
        for held in character.training.held
        if with_free and held.pick in character.training.free
    ]
    return Slots(
        key=_FIELDS[side],
        options=sorted(options, key=lambda option: (bool(option.barred), option.label)),
        size=character.slots[side].size,
        value=character.slots[side].picks,
        granted=[Option(to_entry(h.pick), h.label, h.text(rules, level)) for h in free],
        apply=apply,
    )


def _on_list(character: Character, row: Proficiency) -> bool:
    return on_class_list(character.class_row, Pick(row.id))


def _option(character: Character, row: Proficiency, side: int) -> Option:
    barred, class_row = "", character.class_row
    if option := character.character_rules.option_needed(row):
        barred = f"Needs the party’s {option} option."
    elif not row.general and not _on_list(character, row):
        barred = f"Not on the {class_row.name}’s list."
    elif Pick(row.id) in character.training.free and row.ranks == 1:
        barred = "The class gives it already."
    details = row.specialities
    if not side and _on_list(character, row) and row.id not in class_row.class_list:
        on_list = map(to_pick, class_row.proficiencies)
        details = tuple(pick.detail for pick in on_list if pick.id == row.id)
    badge = dotted(
        f"{row.throw}+" if row.throw else "", f"{row.ranks} ranks" if 1 < row.ranks < 9 else ""
    )
    held = [each for each in character.training.held if each.row is row]
    summary = row.text(character.level)
    if len(held) == 1 and held[0].pick in character.slots[side].picks:
        summary = held[0].text(character.rules, character.level)
    in_full = full_text(character.rules, PROFICIENCIES, row.id, summary)
    return Option(row.id, row.name, summary, barred, badge, details or None, row.aliases, in_full)


def power_fields(character: Character) -> list[Field]:
    offered = character.training.offered
    return [field for power in offered for field in _power_fields(character, power)]


def _power_fields(character: Character, power: Power) -> Iterator[Field]:
    member_id, table = character.member.id, character.rules[PROFICIENCIES]
    answer, text = character.choices.powers.get(power.id, ""), power.text(character.level)

    def store(draft: Draft, new: str) -> None:
        powers = MemberChoices.of(draft.member(member_id)).powers | {power.id: new}
        draft.choose(member_id, powers={key: each for key, each in powers.items() if each})

    if power.optional:
        yield FlagField(
            key=power.id,
            label=power.name,
            help=text,
            value=bool(answer),
            apply=lambda draft, taken: store(draft, TAKEN if taken else ""),
        )
    if not character.training.offers_choice(power):
        return
    chosen = Pick(answer) if answer in power.options else to_pick(answer)
    options = [Option("", "Not chosen")]
    for option in power.options:
        picks = list(dict.fromkeys(picks_for(power, option)))
        summary = " ".join(table[p.id].text(character.level) for p in picks if p.id in table)
        rows = (table[pick.id] for pick in picks if pick.id in table)
        in_full = "\n".join(
            full_text(character.rules, PROFICIENCIES, r.id, r.summary) for r in rows
        )
        options.append(
            Option(option, listed(map(character.name_of, picks)), summary, in_full=in_full)
        )
    yield PickOne(
        key=power.id, label=power.name, help=text, options=options, value=chosen.id, apply=store
    )
    if (row := table.get(chosen.id)) and row.specialities:
        yield TextField(
            key=f"{power.id}_kind",
            label=f"Kind of {row.name}",
            value=chosen.detail,
            suggestions=row.specialities,
            apply=lambda draft, kind: store(draft, to_entry(Pick(chosen.id, kind))),
        )
