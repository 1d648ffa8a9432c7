"""What every installed ruleset must do. `-k ID` runs it for one."""

import io
from collections import Counter
from functools import cache
from random import Random

import pytest
from pypdf import PdfReader

from mlt_desk import rules as r
from mlt_desk.party import players_copy, tally
from mlt_desk.printing import LAYOUTS, PrintJob, render
from mlt_desk.procedures import available
from mlt_desk.rules.procedure import prepare
from mlt_desk.rules.registry import book_rules, ruleset_class, ruleset_ids
from mlt_desk.rules.stats import ORIGINS, cell_stats
from mlt_desk.storage import party_from_bytes, party_to_bytes
from mlt_desk_ui.shell.workspace import TABS
from tests.contract.values import any_value

pytestmark = pytest.mark.parametrize("ruleset_id", ruleset_ids())

sample = cache(r.sample_party)


def values(game):
    return {m.id: {k: s.value for k, s in game.sheet(m.id).stats.items()} for m in game.members}


def fields_of(game, member):
    steps = game.ruleset.form(game, member)
    return [field for step in steps for section in step.sections() for field in section.fields]


def actions_of(game, member):
    for step in game.ruleset.form(game, member):
        yield from (action for section in step.sections() for action in section.actions)
    yield from (stat.roll for stat in game.sheet(member.id).stats.values() if stat.roll)
    for block in game.page(member.id).blocks():
        for line in getattr(block, "lines", ()):
            rolls = [line.roll, *(stat.roll for cell in line.cells for stat in cell_stats(cell))]
            yield from filter(None, rolls)


def any_inputs(game, procedure, who, random):
    """Field by field, since a later one may depend on an earlier."""
    given = {}
    while fields := [f for f in prepare(game, procedure, who, given).fields if f.key not in given]:
        value = any_value(fields[0], random)
        keep = value is None or (fields[0].value not in (None, "") and random.random() < 0.6)
        given[fields[0].key] = fields[0].value if keep else value
    return given


def check(party):
    """Whatever has happened, a party can be derived, drawn and saved, and its ledger adds up."""
    game = r.Game(party)
    for member in game.everyone:
        sheet = game.sheet(member.id)
        steps = {step.id for step in game.ruleset.form(game, member)} | {"equipment", "retinue"}
        assert {each.step for each in (*sheet.problems, *sheet.todo)} <= steps
        assert all(p.origin in ORIGINS for stat in sheet.stats.values() for p in stat.parts)
        assert game.page(member.id).bands
        lines = [line for line in party.ledger if line.account == member.id]
        assert sum(line.money for line in lines) == member.money
        held = Counter()
        for line in lines:
            held.update(line.items)
        assert held == tally(member.items)
    assert values(r.Game(party_from_bytes(party_to_bytes(party)))) == values(game)


def test_every_table_loads_with_a_title(ruleset_id):
    rules = book_rules(ruleset_id)
    for spec in rules.specs.values():
        assert rules[spec].title != spec.id


def test_every_premise_generates_a_finished_legal_party(ruleset_id):
    for premise in ruleset_class(ruleset_id).premises:
        party = r.generate_party(ruleset_id, premise.id, pcs=3, seed=11)
        game = r.Game(party)
        assert party == r.generate_party(ruleset_id, premise.id, pcs=3, seed=11)
        assert sum(member.role == "pc" for member in game.members) == 3
        assert list(game.problems()) == []
        assert [todo for member in game.members for todo in game.sheet(member.id).todo] == []
        assert len({member.name for member in game.members}) == len(game.members)
        check(party)


def test_a_blank_character_has_things_to_do_and_can_be_finished(ruleset_id):
    game = r.Game(r.new_party(ruleset_id))
    added = r.perform(game, available(game)["add-pc"], dice=r.Dice(1))
    game = r.Game(added.party)
    assert game.sheet(added.added[0]).todo
    assert list(game.problems()) == []
    check(game.party)
    draft = r.Draft(game)
    draft.change(added.added[0], name="Kept")
    game = r.Game(
        r.perform(r.Game(draft.finish()), available(game)["finish"], dice=r.Dice(1)).party
    )
    assert game.sheet(added.added[0]).todo == ()
    assert game.member(added.added[0]).name == "Kept"


def test_a_saved_party_opens_the_same(ruleset_id):
    assert party_from_bytes(party_to_bytes(sample(ruleset_id))) == sample(ruleset_id)


def test_every_reason_leads_to_a_row_of_a_table(ruleset_id):
    game = r.Game(sample(ruleset_id))
    rules = game.ruleset.rules
    for member in game.members:
        for stat in game.sheet(member.id).stats.values():
            for table, row in (part.rule for part in stat.parts if part.rule):
                assert row in rules[rules.specs[table]]


def test_every_override_changes_its_number(ruleset_id):
    game = r.Game(sample(ruleset_id))
    member = game.members[0]
    for key, stat in game.sheet(member.id).stats.items():
        if stat.overridable:
            draft = r.Draft(game)
            draft.put(r.overridden(member, stat, stat.value + 1, "Because"))
            assert draft.sheet(member.id).stats[key].value == stat.value + 1, key


def test_every_button_and_roll_names_a_procedure_that_takes_its_inputs(ruleset_id):
    game = r.Game(sample(ruleset_id))
    procedures = available(game)
    for member in game.members:
        for action in actions_of(game, member):
            procedure = procedures[action.procedure]
            who = [] if procedure.who == "party" else [member.id]
            call = prepare(game, procedure, who, action.inputs).call
            assert action.inputs.keys() <= call.values.keys(), action


@pytest.mark.parametrize("seed", range(3))
def test_any_edits_of_the_forms_leave_a_sound_party(ruleset_id, seed):
    random, game = Random(seed), r.Game(sample(ruleset_id))
    blank = r.perform(game, available(game)["add-pc"], dice=r.Dice(seed))
    game = r.Game(blank.party)
    edited = [blank.added[0], *(member.id for member in random.sample(game.members, 2))]
    for _ in range(60):
        sections = game.ruleset.party_form(game)
        fields = fields_of(game, game.member(random.choice(edited)))
        fields += [field for section in sections for field in section.fields]
        field = random.choice([field for field in fields if field.apply])
        if (value := any_value(field, random)) is not None:
            draft = r.Draft(game, r.Dice(seed))
            try:
                field.apply(draft, field.accept(value))
                game = r.Game(draft.finish(), game)
            except r.Refusal:
                continue
    check(game.party)
    check(r.perform(game, available(game)["finish"], dice=r.Dice(seed)).party)


@pytest.mark.parametrize("seed", range(3))
def test_each_procedure_runs_or_refuses_in_a_sentence(ruleset_id, seed):
    random, game = Random(seed), r.Game(sample(ruleset_id))
    order = sorted(available(game)) * 2
    random.shuffle(order)
    done = 0
    for step, procedure_id in enumerate(order):
        procedure = available(game).get(procedure_id)
        fitting = [m.id for m in game.everyone if procedure and procedure.applies(game, m)]
        if not fitting:
            continue
        who = [] if procedure.who == "party" else [random.choice(fitting)]
        try:
            given = any_inputs(game, procedure, who, random)
            call, _, faults = prepare(game, procedure, who, given)
            odds = None if faults else procedure.odds(game, call)
            assert odds is None or odds.chance is None or 0 <= odds.chance <= 1
            game = r.Game(r.perform(game, procedure, who, given, r.Dice(step)).party, game)
            done += 1
        except (r.BadInput, r.Refusal) as refusal:
            assert str(refusal).endswith((".", "?", ".”")), refusal  # noqa: PT017
    assert done > len(order) / 4
    check(game.party)


def test_the_players_copy_has_the_numbers_that_are_printed(ruleset_id):
    whole, shown = (
        values(r.Game(p)) for p in (sample(ruleset_id), players_copy(sample(ruleset_id)))
    )
    for numbers in (*whole.values(), *shown.values()):
        numbers.pop("morale", None)
    assert shown == whole


@pytest.mark.parametrize("layout", [layout for layout in LAYOUTS if layout != "blank"])
def test_it_prints(ruleset_id, layout):
    game = r.Game(sample(ruleset_id))
    printed = render(game.party, PrintJob(layout=layout, who=(game.members[0].id,)))
    text = "".join(page.extract_text() for page in PdfReader(io.BytesIO(printed.pdf)).pages)
    assert r.fold(game.members[0].name) in r.fold(text)


def test_the_window_draws_every_tab_and_step(ruleset_id, window):
    window.files.adopt(sample(ruleset_id))
    roles = {member.role: member.id for member in window.document.game.members}
    for member_id in roles.values():
        window.document.select([member_id])
        for place in (
            *(tab.key for tab in TABS),
            *window.workspace.panel("character").chips.widgets,
        ):
            window.desk.place_wanted.emit(place)
            assert window.grab().width() == 1280, f"{place} does not fit"
