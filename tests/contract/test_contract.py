"""What every installed ruleset must do. `-k ID` runs it for one."""

import io
from collections import Counter
from functools import cache
from random import Random

import pytest
from pypdf import PdfReader

from mlt_desk import rules as r
from mlt_desk.printing import LAYOUTS, PrintJob, render
from mlt_desk.procedures import available
from mlt_desk.rules import Combat
from mlt_desk.rules.registry import book_rules, ruleset_class, ruleset_ids
from mlt_desk.rules.stats import ORIGINS, cell_stats
from mlt_desk.storage import party_from_bytes, party_to_bytes
from mlt_desk_ui.shell.workspace import TABS
from tests.fuzzing import any_members, any_value, check_ledger, perform_anyhow

pytestmark = pytest.mark.parametrize("ruleset_id", ruleset_ids())

BLOWS_A_WALK, COMPARED_RUNS = 30, 2
MOST_WALKS = 90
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
        for line in block.lines if isinstance(block, r.Listing) else ():
            rolls = [line.roll, *(stat.roll for cell in line.cells for stat in cell_stats(cell))]
            yield from filter(None, rolls)


def check(party):
    """Whatever has happened, a party can be derived, drawn and saved, and its ledger adds up."""
    game = r.Game(party)
    for member in game.everyone:
        sheet = game.sheet(member.id)
        steps = {step.id for step in game.ruleset.form(game, member)} | {"equipment", "retinue"}
        assert {each.step for each in (*sheet.problems, *sheet.todo)} <= steps
        assert all(p.origin in ORIGINS for stat in sheet.stats.values() for p in stat.parts)
        assert game.page(member.id).bands
    check_ledger(party)
    assert values(r.Game(party_from_bytes(party_to_bytes(party)))) == values(game)


def test_every_table_loads_with_a_title(ruleset_id):
    rules = book_rules(ruleset_id)
    for spec in rules.specs.values():
        assert rules[spec].title != spec.id


def test_every_premise_generates_a_finished_legal_party(ruleset_id):
    for premise in ruleset_class(ruleset_id).premises:
        party = r.generate_party(ruleset_id, premise.id, pcs=3, seed=11)
        game = r.Game(party)
        again = r.generate_party(ruleset_id, premise.id, pcs=3, seed=11)
        assert party == again.evolve(id=party.id)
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
            call = r.prepare(game, procedure, who, action.inputs).call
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


def as_shown(game):
    """All that a sheet says, to tell a stale one from a fresh one."""
    sheets = {member.id: game.sheet(member.id) for member in game.everyone}
    return {
        key: (sheet.title, sheet.status, sheet.problems, [s.parts for s in sheet.stats.values()])
        for key, sheet in sheets.items()
    }


def step(game, procedure, random, runs):
    """The game after the procedure, or None if it refuses in a sentence.

    Its first few `runs` compare the kept sheets with fresh ones, which is most of the cost.
    """
    if procedure.who != "party" and not any_members(game, procedure, random):
        return None
    compared = runs[procedure.id] < COMPARED_RUNS and as_shown(game)
    try:
        after = r.Game(perform_anyhow(game, procedure, random).party, game)
    except (r.BadInput, r.Refusal) as refusal:
        assert str(refusal).endswith((".", "?", ".”")), refusal  # noqa: PT017
        return None
    runs[procedure.id] += 1
    if compared:
        assert as_shown(after) == as_shown(r.Game(after.party)), f"{procedure.id}: a stale sheet"
    return after


def with_every_option(game):
    draft = r.Draft(game)
    for section in game.ruleset.party_form(game):
        for field in section.fields:
            if isinstance(field, r.FlagField) and field.apply:
                field.apply(draft, True)
    return r.Game(draft.finish())


def with_rare_foes(game):
    """One for each procedure that only some of the bestiary can use."""
    draft, unused = r.Draft(game), {p.id: p for p in available(game).values() if p.for_foes}
    for kind in Combat.of(game).bestiary():
        foe = draft.add("hireling", name=kind.name, band="Lair", foe=r.Foe(kind=kind.id))
        usable = [unused.pop(p.id) for p in list(unused.values()) if p.applies(draft, foe)]
        if not usable:
            draft.delete(foe.id)
    return r.Game(draft.finish())


def with_half_made_pc(game):
    """Its cards are picked, such as a class, and nothing is rolled."""
    draft = r.Draft(game, r.Dice(1))
    member_id = draft.ruleset.new_member(draft, "pc").id
    for field in fields_of(draft, draft.member(member_id)):
        if isinstance(field, r.PickOne) and field.apply and field.style == "cards":
            field.apply(draft, field.options[0].id)
    return r.Game(draft.finish())


def test_every_procedure_can_be_carried_out_and_leaves_no_sheet_stale(ruleset_id):
    """Many need others to go first: a fight, a wound, a debt. So walk at random until all ran."""
    random, start = Random(1), r.Game(sample(ruleset_id))
    veterans = r.generate_party(ruleset_id, start.ruleset.premises[-1].id, pcs=1, seed=1)
    starts = [start, with_rare_foes(with_every_option(start)), r.Game(veterans)]
    starts.append(with_half_made_pc(r.Game(r.new_party(ruleset_id))))
    wanted, runs = {key for game in starts for key in available(game)}, Counter()

    def try_those_waiting(game, procedures):
        for procedure in procedures:
            if not runs[procedure.id]:
                step(game, procedure, random, runs)

    for walk in range(MOST_WALKS):
        game, first = starts[walk % len(starts)], walk < len(starts)
        order = list(available(game).values())
        random.shuffle(order)
        for _ in range(0 if first else BLOWS_A_WALK):  # Many remedies wait on one rare wound.
            hurt = step(game, available(game)["damage"], random, runs) or game
            try_those_waiting(hurt, order)
        for procedure in order:
            leads_on = procedure.topic in ("play", "time", "hire") or random.random() < 0.5
            if first or (leads_on and procedure.id not in ("generate", "recruit", "finish")):
                game = step(game, procedure, random, runs) or game
                try_those_waiting(game, () if first else order)
        if first:
            check(game.party)
        elif wanted <= set(+runs):
            return
    pytest.fail(f"These only ever refuse: {sorted(wanted - set(+runs))}")


def test_a_change_to_a_leader_reaches_the_followers_sheets(ruleset_id):
    game = r.Game(sample(ruleset_id))
    leader = game.members[0]
    as_shown(game)
    for stat in game.sheet(leader.id).stats.values():
        if stat.overridable:
            draft = r.Draft(game)
            draft.put(r.overridden(leader, stat, stat.value + 3, ""))
            assert as_shown(draft) == as_shown(r.Game(draft.party)), stat.key


def test_the_players_copy_has_every_number_that_is_no_secret(ruleset_id):
    whole, shown = r.Game(sample(ruleset_id)), r.Game(r.players_copy(sample(ruleset_id)))
    for member in whole.members:
        for key, stat in whole.sheet(member.id).stats.items():
            assert stat.secret or shown.sheet(member.id).stats[key].value == stat.value


@pytest.mark.parametrize(
    "layout", [layout for layout in LAYOUTS if layout not in ("blank", "bands")]
)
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
