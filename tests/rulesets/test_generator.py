"""Generated characters are people, and their parties cover what they need."""

from functools import cache

import pytest

from mlt_desk import rules as r
from mlt_desk.procedures import procedure_named
from mlt_desk.procedures.generating import is_unfinished, made_to_order
from mlt_desk.rulesets.acks.character.tables import PROFICIENCIES

GAMES = ("mlt", "acks", "tartary", "dreadful")


def ordered(ruleset, pcs, seed=1, premise=None, options=None, **request):
    empty = r.new_party(ruleset, premise)
    return r.Game(made_to_order(empty, pcs, r.PartyRequest(**request), options or {}, r.Dice(seed)))


@cache
def parties(ruleset, premise=None):
    return [ordered(ruleset, 5, seed, premise) for seed in range(8)]


def characters(games):
    return [(game, member) for game in games for member in game.members if member.is_character]


def pcs(game):
    return [member for member in game.members if member.role == "pc"]


def skills(game, member):
    """By name, with those that the class gives. Tartary's class skills are the class itself."""
    choices = member.choices
    if game.party.ruleset == "tartary":
        return {choices.minor, choices.hobby}
    if game.party.ruleset == "dreadful":
        return {each.name for each in (*choices.skills, *choices.powers)}
    return {held.pick.id for held in game.sheet(member.id).character.training.held}


def do(game, procedure, *who, seed=5, **inputs):
    return r.Game(
        r.perform(game, procedure_named(game, procedure), who, inputs, r.Dice(seed)).party
    )


@pytest.mark.parametrize("ruleset", GAMES)
def test_everyone_has_a_background_and_breaks_no_rule(ruleset):
    for game, member in characters(parties(ruleset)):
        assert member.background.count(".") in (2, 3)
        assert "{" not in member.background
        sheet = game.sheet(member.id)
        assert not sheet.problems
        assert not sheet.todo


@pytest.mark.parametrize("retinues", [True, False])
@pytest.mark.parametrize("ruleset", GAMES)
def test_a_company_of_fifty_repeats_no_phrase(ruleset, retinues):
    game = ordered(ruleset, 12 if retinues and ruleset == "mlt" else 50, retinues=retinues)
    fifty = [member for member in game.members if member.is_character][:50]
    pasts = [r.Backgrounds.of(game).past_of(game, member).id for member in fifty]
    rest = [phrase for member in fifty for phrase in member.background[:-1].split(". ")[1:]]
    assert len(fifty) >= 40
    assert len(set(pasts)) == len(pasts)
    assert len(set(rest)) == len(rest)


@pytest.mark.parametrize("ruleset", GAMES)
def test_each_past_can_be_told_from_every_other(ruleset):
    game = r.Game(r.new_party(ruleset))
    rows = game.ruleset.rules[r.Backgrounds.of(game).pasts].rows
    assert [(a.id, b.id) for a in rows for b in rows if a is not b and a.telltale in b.name] == []


@pytest.mark.parametrize("juncture", ["greco_persian", "hellenistic"])
def test_a_past_fits_the_people_the_class_the_age_and_the_juncture(juncture):
    game, dated = ordered("mlt", 10, options={"juncture": juncture}), 0
    for _, member in characters([game]):
        past, choices = r.Backgrounds.of(game).past_of(game, member), member.choices
        assert past.junctures in ((), (juncture,))
        assert past.age <= choices.age <= past.oldest
        assert choices.people in (past.peoples or [choices.people])
        assert choices.class_id in (past.classes or [choices.class_id])
        dated += bool(past.junctures)
    assert dated


@pytest.mark.parametrize("ruleset", GAMES)
def test_some_followers_have_a_secret_that_players_never_see(ruleset):
    games = parties(ruleset)
    if ruleset == "tartary":  # Table B seldom gives a retainer.
        games = [do(game, "recruit", game.members[0].id, seed=n) for n, game in enumerate(games)]
    keepers = [(game, member) for game, member in characters(games) if member.gm_notes]
    assert keepers
    assert {member.role for _, member in keepers} == {"henchman"}
    game, member = keepers[0]
    copy = r.players_copy(game.party).model_dump_json()
    assert member.gm_notes not in copy
    assert member.background in copy


def test_a_build_keeps_to_one_way_of_fighting():
    for game, member in characters(parties("mlt")):
        character = game.sheet(member.id).character
        assert len(character.specialities("fighting_style")) <= 1
        if member.choices.class_id == "fighter":
            picks = [entry.partition(":")[0] for entry in member.choices.class_proficiencies]
            assert any(not character.rules[PROFICIENCIES][pick].general for pick in picks)


@pytest.mark.parametrize("ruleset", ["mlt", "acks"])
def test_normal_men_have_many_trades_and_are_taught_and_dressed_by_them(ruleset):
    trades = set()
    for game, member in characters(parties(ruleset)):
        if member.choices.class_id == "normal_man":
            past = r.Backgrounds.of(game).past_of(game, member)
            trades.add(past.id)
            assert past.skills[0] in member.choices.general_proficiencies
            assert {*past.clothes} <= {item.ware for item in member.items if item.place == "worn"}
            assert past.soldierly or not game.sheet(member.id).character.loadout.armour
    assert len(trades) >= 15


@pytest.mark.parametrize("ruleset", ["mlt", "acks", "dreadful"])
def test_money_is_partly_carried(ruleset):
    people = [member for _, member in characters(parties(ruleset))]
    assert sum(bool(member.purse) for member in people) >= 0.95 * len(people)
    assert sum(member.in_purse for member in people) < sum(member.safe for member in people)


@pytest.mark.parametrize(
    ("ruleset", "size"), [("mlt", 7), ("acks", 12), ("tartary", 9), ("dreadful", 5)]
)
def test_no_class_is_repeated_until_it_must_be(ruleset, size):
    for seed in range(3):
        game = ordered(ruleset, size, seed, retinues=False)
        assert len({member.choices.class_id for member in game.members}) == size


@pytest.mark.parametrize(
    ("kind", "needs"),
    [
        ("mercenary_company", {"command", "healing"}),
        ("noble_house", {"diplomacy", "command", "healing"}),
        ("mercantile_guild", {"bargaining", "healing"}),
        ("ships_crew", {"seafaring", "navigation", "healing"}),
        ("street_gang", {"skulking", "diplomacy"}),
    ],
)
def test_a_party_covers_what_its_kind_needs(kind, needs):
    for seed in range(6):
        game = ordered("mlt", 3 + seed % 2, seed, options={"kind": kind}, retinues=False)
        assert needs <= {skill for member in game.members for skill in skills(game, member)}


def test_the_other_games_parties_have_a_fighter_and_a_healer():
    for game in parties("acks"):
        classes = {member.choices.class_id for member in pcs(game)}
        assert classes & {"fighter", "dwarven_vaultguard"}
        assert classes & {
            "mage",
            "elven_spellsword",
        }
        assert classes & {"cleric", "dwarven_craftpriest", "bladedancer"}
    for game in parties("dreadful"):
        assert {"fighter", "mystic"} <= {member.choices.class_id for member in pcs(game)}
    for game in parties("tartary"):
        assert {"mamluk", "nomad", "green_man"} & {member.choices.class_id for member in pcs(game)}
        assert any("Healer" in skills(game, member) for member in pcs(game))


@pytest.mark.parametrize(
    ("ruleset", "classes", "level", "people"),
    [
        ("mlt", ("Bard", "Bard", "Expert"), 4, "Thracian"),
        ("acks", ("Dwarven Craftpriest",), 6, "dwarven"),
        ("tartary", ("Spy", "Nomad"), None, "Carcosan"),
        ("dreadful", ("Burglar", "Medium"), 7, "Working"),
    ],
)
def test_the_gm_gets_what_was_asked_for(ruleset, classes, level, people):
    game = ordered(ruleset, 4, classes=classes, level=level, people=people, retinues=False)
    assert [member.role for member in game.members] == ["pc"] * 4
    for member, name in zip(game.members, classes, strict=False):
        assert name in game.sheet(member.id).title
    for member in game.members:
        sheet, choices = game.sheet(member.id), member.choices
        assert level is None or sheet.number("level") == level
        assert (getattr(choices, "people", "") or choices.social_class) == people.lower()
        assert not sheet.problems
        assert not sheet.todo


@pytest.mark.parametrize(
    ("ruleset", "request_", "cause"),
    [
        ("mlt", {"classes": ("Figter",)}, "Did you mean “Fighter”"),
        ("mlt", {"classes": ("Bard",) * 3}, "3 classes"),
        ("mlt", {"level": 15}, "0 to 14"),
        ("tartary", {"level": 2}, "no levels"),
        ("acks", {"classes": ("Mage",), "people": "Dwarven"}, "not open to a dwarf"),
    ],
)
def test_a_request_that_cannot_be_met_says_why(ruleset, request_, cause):
    with pytest.raises(r.BadInput, match=cause):
        ordered(ruleset, 2, **request_)


@pytest.mark.parametrize("ruleset", GAMES)
def test_rolling_a_background_again_changes_nothing_else(ruleset):
    game = parties(ruleset)[0]
    old = game.members[0]
    new = do(game, "roll-background", old.id).member(old.id)
    assert new.background not in ("", old.background)
    assert new.evolve(background=old.background) == old


@pytest.mark.parametrize("retinues", [True, False])
def test_finishing_the_party_offers_retinues(retinues):
    game = do(r.Game(r.new_party("mlt")), "add-pc")
    assert is_unfinished(game)
    game = do(game, "finish-party", retinues=retinues)
    assert not is_unfinished(game)
    assert (len(game.members) > 1) == retinues


@pytest.mark.parametrize(
    ("premise", "level", "gold"),
    [("first-level", 7, 55_000), ("adventurer", 9, 240_000), ("king", 2, 1_600)],
)
def test_an_acks_pcs_wealth_goes_with_the_level_asked_for(premise, level, gold):
    draft = r.Draft(r.Game(r.new_party("acks", premise)), r.Dice(1))
    pc = draft.ruleset.new_member(draft, "pc").id
    r.PartyMaker.of(draft).start(draft, pc, "fighter", level, "")
    assert do(r.Game(draft.finish()), "take-wealth", pc).member(pc).money == gold * 100


def test_pcs_above_the_premise_have_magic_and_followers_to_match():
    game = ordered("acks", 4, level=10)
    assert all(member.choices.magic_trades for member in pcs(game))
    assert max(m.choices.level for m in game.members if m.role == "henchman") == 6


def test_an_empty_party_is_asked_for_its_premise_and_options_as_it_is_generated():
    asked = {"premise": "leading", "kind": "ships_crew", "options": "prophecy", "retinues": False}
    game = do(r.Game(r.new_party("mlt")), "generate", pcs=1, **asked)
    assert (game.party.choices.kind, game.party.choices.prophecy) == ("ships_crew", True)
    assert [member.choices.level for member in game.members] == [5]
    assert do(game, "generate", pcs=1).party.choices == game.party.choices


def test_an_acks_npc_of_high_level_is_no_hoard():
    game = do(r.Game(r.new_party("acks")), "add-npc", level=9)
    assert game.others[0].money <= 18 * 90 * 100
