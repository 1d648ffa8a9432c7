"""Two parties that differ only in the GM's secrets give players the same things."""

from random import Random

import pytest

from mlt_desk import rules as r
from mlt_desk.exchange.markdown import party_markdown
from mlt_desk.handouts import handout, invitation
from mlt_desk.printing import PrintJob, render
from mlt_desk.rules.registry import book_rules, ruleset_ids
from mlt_desk.storage import party_to_bytes
from tests.secrets import with_any_secrets

pytestmark = pytest.mark.parametrize("ruleset_id", ruleset_ids())


def all_that_players_get(party):
    jobs = [PrintJob(layout=layout, reference=True) for layout in ("packets", "sheets", "cards")]
    return {
        "copy": party_to_bytes(r.players_copy(party)),
        "table": party_to_bytes(r.TableCopy()(party)),
        "invitation": party_to_bytes(invitation(game := r.Game(party))),
        "file": party_to_bytes(handout(game, [member.id for member in game.members])),
        "markdown": party_markdown(party),
        **{job.layout: render(party, job).pdf for job in jobs},
    }


@pytest.mark.parametrize("seed", range(3))
def test_nothing_that_players_get_depends_on_a_secret(ruleset_id, seed):
    party = r.generate_party(ruleset_id, pcs=1, seed=seed)
    one, other = (with_any_secrets(party, Random(2 * seed + each)) for each in (0, 1))
    assert one != other
    ours, theirs = all_that_players_get(one), all_that_players_get(other)
    assert [what for what in ours if ours[what] != theirs[what]] == []


def test_a_handout_carries_the_house_rules_of_open_tables_alone(ruleset_id):
    tables = book_rules(ruleset_id).specs.values()
    party = r.new_party(ruleset_id).evolve(house_rules={spec.id: {} for spec in tables})
    specs = r.Game(party).ruleset.rules.specs
    carried = invitation(r.Game(party)).house_rules.keys()
    assert carried == {key for key, spec in specs.items() if not spec.secret}
    assert not carried & {"bestiary", "monsters", "magic_items"}
