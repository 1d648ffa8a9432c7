"""What ACKS and MLT declare, as a GM meets it in edits and packs."""

import pytest

from mlt_desk import house_rules as hr
from mlt_desk.cli import main
from mlt_desk.rules import BadInput, Game, Refusal, TablePatch, generate_party, new_party
from mlt_desk.storage import PartyFile

SLIP = {"effects": ["save_posion +1"]}


def take(tmp_path, text, ruleset_id="acks"):
    (tmp_path / "pack.toml").write_text(f'ruleset = "{ruleset_id}"\n{text}')
    return hr.take_pack(Game(new_party(ruleset_id)), tmp_path / "pack.toml")


def test_an_effect_on_nothing_is_refused_in_an_edit_and_in_a_pack(tmp_path):
    said = r"alertness\.effects\.0: “save_posion” is nothing.*Did you mean “save_poison”"
    with pytest.raises(BadInput, match=said):
        hr.set_fields(new_party("acks"), "proficiencies", "alertness", SLIP)
    with pytest.raises(BadInput, match=said):
        take(tmp_path, 'proficiencies.rows.alertness.effects = ["save_posion +1"]')


@pytest.mark.parametrize("effect", ["save_poison +1", "throw_flying +1"])
def test_an_effect_must_be_on_something_of_this_game(effect):
    with pytest.raises(BadInput, match="is nothing that an effect can change"):
        hr.set_fields(new_party("mlt"), "proficiencies", "alertness", {"effects": [effect]})
    sound = {"effects": ["save_fortitude +1", "throw_healing +2"]}
    assert hr.set_fields(new_party("mlt"), "proficiencies", "alertness", sound).house_rules


def test_a_pack_may_name_a_row_that_it_adds_later_but_not_a_spell(tmp_path):
    kit = 'kits.rows.mine = { name = "Mine", items = ["%s"] }\n'
    party = take(tmp_path, kit % "pavise" + 'shields.rows.pavise = { name = "Pavise", ac = 2 }')
    assert party.house_rules["kits"].rows["mine"]["items"] == ["pavise"]
    with pytest.raises(BadInput, match="“fireball” is not in"):
        take(tmp_path, kit % "fireball")


def test_removing_a_house_row_says_which_rule_still_names_it():
    party, pavise = hr.add_row(new_party("acks"), "shields", {"name": "Pavise", "ac": 2})
    party, _ = hr.add_row(party, "kits", {"name": "Wall", "items": [pavise]})
    after = Game(hr.remove_row(party, "shields", pavise))
    assert "A house rule for Wall" in hr.summary(Game(party), after)[-1]


def test_a_saved_party_with_such_an_effect_opens_whole_and_says_so(tmp_path, capsys):
    rules = {"proficiencies": TablePatch(rows={"alertness": SLIP})}
    party = generate_party("acks", pcs=1, seed=1).evolve(house_rules=rules)
    file = PartyFile(tmp_path / "old.mltparty")
    file.save(party)
    assert file.read() == party
    for command, status in (("pack", 0), ("check", 1)):
        assert main([command, str(file.path)]) == status
        assert "Alertness, in Proficiencies, does nothing: “save_posion”" in capsys.readouterr().out

    edited = hr.set_fields(party, "proficiencies", "alertness", {"ranks": 2})
    assert edited.house_rules["proficiencies"].rows["alertness"] == {**SLIP, "ranks": 2}
    with pytest.raises(Refusal, match="save_posion"):
        hr.pack_bytes(Game(party))
