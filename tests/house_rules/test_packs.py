import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlt_desk import house_rules as hr
from mlt_desk.cli import main
from mlt_desk.rules import BadInput, Game, Refusal, generate_party, new_party
from mlt_desk.rules.registry import ruleset_class
from mlt_desk.storage import PartyFile

PACK = """ruleset = "lantern"

[callings]
remove = ["clerk"]

[callings.rows.warden]
hp = 9

[callings.rows.creeper]
name = "Créeper"
hp = 5
best = "speed"
"""
HEAD = 'ruleset = "lantern"\n'


@pytest.fixture
def take(tmp_path):
    def take(data, party=None):
        path = tmp_path / "ours.toml"
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return hr.take_pack(Game(party or generate_party("lantern", pcs=2, seed=1)), path)

    return take


def test_another_party_takes_in_what_one_exports(take):
    party = hr.set_fields(new_party("acks"), "weapons", "spear", {"damage": None, "weight": "2/3"})
    party, _ = hr.add_row(hr.remove_row(party, "armour", "leather"), "languages", {"name": 'Ω "x"'})
    assert take(hr.pack_bytes(Game(party)), new_party("acks")).house_rules == party.house_rules


def test_there_is_no_pack_of_nothing():
    with pytest.raises(Refusal, match="no house rules"):
        hr.pack_bytes(Game(new_party("lantern")))


def test_a_pack_is_laid_over_the_partys_own_rules_and_twice_is_as_once(take):
    own = hr.set_fields(new_party("lantern"), "callings", "warden", {"hp": 1, "best": "wits"})
    party = take(PACK, own)
    assert party.house_rules["callings"].rows["warden"] == {"hp": 9, "best": "wits"}
    assert party.house_rules["callings"].remove == ("clerk",)
    assert take(PACK, party) == party


@pytest.mark.parametrize(
    "data", [PACK.encode("utf-8-sig"), PACK.encode("utf-16"), PACK.replace("\n", "\r\n")]
)
def test_a_pack_reads_the_same_as_an_editor_saves_it(take, data):
    assert take(data).house_rules == take(PACK).house_rules != {}


@pytest.mark.parametrize(
    ("data", "said"),
    [
        ("", "ruleset: it is missing"),
        (HEAD, "holds no house rules"),
        (PACK.replace("lantern", "acks"), "ruleset: the pack is for “acks”"),
        (HEAD + "[caling]", "caling: Lantern Watch has no such table. Did you mean “callings”"),
        (HEAD + "callings = 3", "callings: it should be a table"),
        (HEAD + "[callings.warden]", "callings.warden: a table of a pack has only"),
        (HEAD + "callings.remove = 'clerk'", "callings.remove: should be"),
        (HEAD + "callings.remove = ['clark']", "callings.remove: there is no row “clark”"),
        (HEAD + "callings.rows.wardn.hp = 2", "callings.rows.wardn: there is no such row"),
        (HEAD + "callings.rows.warden.hps = 2", "callings.rows.warden.hps: this table has no such"),
        (HEAD + "callings.rows.warden.hp = 'many'", "callings.rows.warden.hp: should be"),
        (HEAD + "callings.rows.warden.hp = 1999-01-01", "callings.rows.warden.hp"),
        (HEAD + "callings.rows.cook.name = 'Cook'", "callings.rows.cook.hp"),
        (HEAD + "[callings", "not TOML"),
        pytest.param(HEAD + "a = " + "[" * 5000, "not TOML", id="deep"),
        (PACK.encode("cp1252"), "not UTF-8"),
        pytest.param(PACK + "#" * 1_000_000, "at most 1 MB", id="large"),
    ],
)
def test_a_faulty_pack_is_refused_with_its_file_key_and_reason(take, data, said):
    with pytest.raises(BadInput) as refusal:
        take(data)
    assert "ours.toml" in str(refusal.value)
    assert said in str(refusal.value)


def test_a_pack_under_which_a_sheet_cannot_be_made_is_refused(take, monkeypatch):
    lantern = ruleset_class("lantern")
    derive = lantern.derive

    def brittle(self, member):
        assert self.rules[self.tables[0]]["warden"].hp != 9, "no nines"
        return derive(self, member)

    monkeypatch.setattr(lantern, "derive", brittle)
    with pytest.raises(BadInput, match=r"ours.toml.*callings.rows.warden: .*sheet.*no nines"):
        take(PACK)


@given(st.integers(0, len(PACK)), st.integers(0, 12), st.text('[]."=\n-9e{},x', max_size=5))
def test_a_damaged_pack_gives_a_party_or_a_sentence(tmp_path, place, cut, put):
    path = tmp_path / "ours.toml"
    path.write_text(PACK[:place] + put + PACK[place + cut :], encoding="utf-8")
    try:
        said = " ".join(hr.take_pack(Game(new_party("lantern")), path).house_rules)
    except BadInput as refusal:
        said = str(refusal)
    assert said == "callings" or "ours.toml" in said


def test_a_pack_from_an_earlier_release_is_migrated_by_its_game(take, monkeypatch):
    def renamed(house_rules):
        return {"callings" if key == "jobs" else key: each for key, each in house_rules.items()}

    monkeypatch.setattr(ruleset_class("lantern"), "migrate_house_rules", staticmethod(renamed))
    assert take(PACK.replace("callings", "jobs")).house_rules == take(PACK).house_rules


def test_a_pack_never_replaces_its_own_party_and_another_file_only_by_force(take, tmp_path, capsys):
    file, link, other = (
        PartyFile(tmp_path / "ours.mltparty"),
        tmp_path / "a.toml",
        tmp_path / "b.toml",
    )
    file.save(party := take(PACK))
    link.hardlink_to(file.path)
    other.write_text("notes")
    export = ["pack", str(file.path), "-o"]
    assert main([*export, str(link), "--force"]) == main([*export, str(other)]) == 2
    assert "the party itself" in capsys.readouterr().err
    assert (file.read(), other.read_text()) == (party, "notes")
    assert main([*export, str(other), "--force"]) == 0
    assert "Créeper" in other.read_text(encoding="utf-8")
