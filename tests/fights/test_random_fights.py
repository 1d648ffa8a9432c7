"""Seeded fights in every game: nothing is lost unaccounted, nothing leaks, and all is undone."""

from contextlib import suppress
from random import Random

import pytest

from mlt_desk import rules as r
from mlt_desk.errors import DeskError
from mlt_desk.party import open_lines
from mlt_desk.procedures import available
from mlt_desk.procedures.fight.view import attack_choices, due_rolls, sides
from mlt_desk.rules import Combat
from mlt_desk.rules.registry import ruleset_ids
from mlt_desk.storage import party_from_bytes, party_to_bytes
from mlt_desk_ui.document import Document
from tests.fuzzing import check_ledger, perform_anyhow
from tests.harness import Company

pytestmark = pytest.mark.parametrize("ruleset_id", ruleset_ids())


def ambush(ruleset_id, seed):
    company = Company(party=r.generate_party(ruleset_id, pcs=2, seed=seed))
    kinds = Combat.of(company.game).bestiary()
    known = [f"3 {kind.plural}" for kind in Random(seed).sample(kinds, min(2, len(kinds)))]
    company.do("add-npc", name="Rival", retinue="yes", band="Raiders")
    foes = "; ".join([*known, "9 cultists 4 hp", "Seuthes 14 hp", "a shape in the dark"])
    company.do("fight", opponents=foes, band="Raiders")
    return company.game


def any_step(game, random):
    procedures, dice = available(game), r.Dice(random.getrandbits(32))
    members = [game.member(row.member) for row in game.fight.order]
    one, other = random.sample(members, 2)
    offers, pick = due_rolls(game), random.random()
    if offers and pick < 0.3:
        action, who = random.choice([(offers[0].action, offers[0].who), (offers[0].skip, ())])
    elif pick < 0.7:
        attackers = [m for m in members if m.band == one.band and m is not other][:3]
        attackers = random.choice([[one], [one], attackers])
        attackers = [m for m in attackers if procedures["attack"].applies(game, m)]
        if not (choices := attack_choices(game, attackers, other)):
            raise r.Refusal("No attack.")
        action, who = random.choice(choices).action, [m.id for m in attackers]
    elif pick < 0.78:
        action, who = procedures["hit"].action(target=other.id, amount="1d6"), [one.id]
    elif pick < 0.86:
        typed = random.choice(["3", "+2", "=1", "2d6+1"])
        action, who = procedures["hit-points"].action(points=typed), [one.id]
    elif pick < 0.93:
        action, who = procedures["next-turn"].action(), ()
    else:
        others = [p for p in procedures.values() if p.for_foes and p.topic != "retinue"]
        others = [p for p in others if p.id not in ("hire-foe", "move-to-band", "take-prisoner")]
        return perform_anyhow(game, random.choice(others), random)
    return r.perform(game, procedures[action.procedure], who, action.inputs, dice)


def health(game):
    rows = (row for side in sides(game) for row in side.rows)
    return {row.member.id: (row.standing, row.fallen, row.left, row.creatures) for row in rows}


def check_accounted_for(before, after, lines):
    told = " ".join(line.text for line in lines).lower()
    earlier, now = health(before), health(after)
    heads = (sum(row[0] + row[1] for row in rows.values()) for rows in (earlier, now))
    assert len(set(heads)) == 1, told
    for key, was in earlier.items():
        (standing, fallen, left, creatures), member = now[key], after.member(key)
        assert standing + fallen == was[0] + was[1] or len(now) > len(earlier), told
        assert not creatures or sum(map(bool, creatures)) == standing, told
        if (standing, fallen, left, creatures) != was:
            names = (member.name, member.foe and member.foe.singular)
            assert any(name and name.lower() in told for name in names), (member.name, told)


@pytest.mark.parametrize("seed", range(2))
def test_a_random_fight_accounts_for_everyone_and_undoes_to_its_start(ruleset_id, seed, qapp):
    random, game, document = Random(seed), ambush(ruleset_id, seed), Document()
    document.open(start := game.party)
    as_saved = party_to_bytes(start)
    for _ in range(70):
        with suppress(DeskError):
            outcome = any_step(game, random)
            before, game = game, r.Game(outcome.party, game)
            check_accounted_for(before, game, outcome.lines)
            document.commit("A step", outcome.party)
    assert health(game) != health(r.Game(start))
    assert party_from_bytes(party_to_bytes(game.party)) == game.party
    assert len(sides(r.Game(r.TableCopy()(game.party)))) == 2
    document.commit("The end", r.perform(game, available(game)["end-fight"]).party)
    check_ledger(document.party)
    document.undo_stack.setIndex(0)
    assert party_to_bytes(document.party) == as_saved


def test_a_reported_hit_takes_just_so_much_from_one_creature(ruleset_id):
    company = Company(party=ambush(ruleset_id, 1).party)
    for amount, left in ((3, (*[4] * 8, 1)), (30, (*[4] * 8, 0))):
        company.do("hit", target="Cultists", amount=amount)
        assert health(company.game)[company["Cultists"].id][3] == left


def test_players_learn_no_figure_of_a_foe_from_a_fight(ruleset_id):

    seen = []
    for hp, secret_band in ((500, "2 spies"), (900, "Assassin 9 hp")):
        company = Company(party=seen[0][2] if seen else r.generate_party(ruleset_id, pcs=1, seed=1))
        start = company.game.party
        company.do("fight", opponents=f"5 cultists {hp} hp; Seuthes {hp + 1} hp")
        company.do("hit", target="Seuthes", amount=3)
        company.do("hit-points", "Cultists", points="7")
        company.do("heal", "Seuthes", amount=1)
        company.do("add-foes", foes=secret_band, band=secret_band)
        attackers, target = [company[None]], company["Seuthes"]
        cards = attack_choices(company.game, attackers, target, players_looking=True)
        assert {(card.needs, card.chance) for card in cards} == {("", None)}
        assert str(hp) not in " ".join(line.text for line in open_lines(company.game.party.journal))
        seen.append((party_to_bytes(r.TableCopy()(company.game.party)), cards, start))
    assert seen[0] == seen[1]
