import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlt_desk.cli.show import as_json
from mlt_desk.errors import BadInput, DeskError
from mlt_desk.exchange.markdown import party_markdown
from mlt_desk.rules import Game, generate_party

ROSTER = """Name,Leader,Class,Level,STR,INT,WIS,DEX,CON,CHA,HP,Proficiencies,Equipment
Maud,,Thief,2,9,12,10,16,11,13,6,Skulking; Gambling,Short sword; Rope; Leather armour
Piet the Tall,Maud,Fighter,1,16,8,10,9,13,11,7,,Plate armour; Shield; 31 gp
"""
FORMS = {
    "a line each": """Our party:
Maud: Thief 2; Str 9, Int 12, Wis 10, Dex 16, Con 11, Cha 13, AC 4 (Leather Armor), hp 6, \
Proficiencies: Skulking, Gambling, Equipment: short sword, rope
Henchman: Piet the Tall, L1 Fighter, S16 I8 W10 D9 C13 Ch11, 7 hp. Gear: plate, shield, 31 gp
""",
    "a label a line": """Name: Maud
Class: Thief
Level: 2
Strength: 9
Intelligence: 12
Wisdom: 10
Dexterity: 16 (+2)
Constitution: 11
Charisma: 13
Hit points: 6/6
Proficiencies: Skulking,
  Gambling
Equipment: short
sword, rope, leather armor
Name: Piet the Tall (Fighter 1, Maud's henchman)
STR 16  INT 8  WIS 10  DEX 9  CON 13  CHA 11  HP 7
Armor: plate, shield
Purse: 31 gp
He says little. At age 12 he was level 3 of a tower's only guard.
""",
    "markdown": """# The company

## Maud
*2nd level Thief*

### Attributes
| STR | INT | WIS | DEX | CON | CHA |
|---|---|---|---|---|---|
| 9 | 12 | 10 | 16 | 11 | 13 |

- **HP:** 6
- **Proficiencies:** Skulking, Gambling

### Equipment
- Short sword
- Rope
- Leather armor

---
**Piet the Tall** (henchman of Maud, Level 1 Fighter)
STR INT WIS DEX CON CHA
16 8 10 9 13 11
HP: 7   AC: 7
Gear:
* plate
* shield
* 31 gp
""",
    "forum tags": """[b]Maud[/b] - Thief 2
[b]Str[/b] 9 [b]Int[/b] 12 [b]Wis[/b] 10 [b]Dex[/b] 16 [b]Con[/b] 11 [b]Cha[/b] 13 [b]HP[/b] 6
[i]Skills:[/i] Skulking &amp; Gambling. Gear: short sword, rope, leather

> Piet the Tall
> Fighter 1, follower of Maud
> Str 16, Int 8, Wis 10, Dex 9, Con 13, Cha 11, HD 1, hp 7, SV F1
> Items: plate; shield; 31gp
""",
    "a markdown table": """Here they are, at last.

| **Name** | Leader | Class | STR | INT | WIS | DEX | CON | CHA | HP | Skills | Gear |
|:--|--|--|-:|-:|-:|-:|-:|-:|-:|--|--|
| [Maud](#maud) | | Thief 2 | 9 | 12 | 10 | 16 | 11 | 13 | 6 | Skulking<br>Gambling | \
short sword, rope, leather |
| *Piet the Tall* | Maud | Fighter 1 | 16 | 8 | 10 | 9 | 13 | 11 | 7 | | plate, shield, 31 gp |

Loot | Worth
--- | ---
Cup | 40 gp
""",
}


def shown(game):
    keys = ("name", "role", "leader", "class", "values", "items")
    return [[member[key] for key in keys] for member in as_json(game)["members"]]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_what_the_roster_gives(imported, form, ending):
    game = imported(FORMS[form].replace("\n", ending), "acks")
    assert shown(game) == shown(imported(ROSTER, "acks"))


def test_what_has_no_column_is_kept_for_the_gm(imported):
    game = imported("Hello all.\n\nMaud: Thief 2, hp 6\nPatron: the Duke\nShe hums.\n", "acks")
    assert game.members[0].gm_notes == "Patron: the Duke\nOther text: She hums."
    assert "Line 1 (“Hello all.”) is left out." in game.remarks


@pytest.mark.parametrize("ruleset", ["acks", "mlt"])
def test_our_own_markdown_gives_the_characters_back(imported, ruleset):
    game = Game(generate_party(ruleset, pcs=2, seed=4))
    again = imported(party_markdown(game.party), ruleset)

    def characters(game):
        sheets = ((m, game.sheet(m.id)) for m in game.members if m.is_character)
        return [
            (m.name, m.role, sheet.title, sheet.number("hp"), sheet.number("ac"), wares(m))
            for m, sheet in sheets
        ]

    def wares(member):
        return sorted((item.ware, item.quantity) for item in member.items)

    assert characters(again) == characters(game)
    assert again.members[0].background == game.members[0].background


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("We met on Friday, and got to level 3 of the caves.\nThen we went home.", "No character"),
        ("Who,Class,Level,HP\nMaud,Thief 2,2,6\n", "column called Name"),
        ("Maud\tThief 2\t6\nPiet\tMage 1\t3\n", "column called Name"),
        ("Maud: Thief 2\nSTR 9\nSTR 12\n", "Line 3 gives STR again"),
        ("Maud: Thief 2, STR 900000\n", r"Line 1 \(Maud\), STR"),
    ],
)
def test_text_that_is_no_character_is_refused(imported, text, cause):
    with pytest.raises(BadInput, match=cause):
        imported(text, "acks")


PIECES = (
    "Name Class HP AC STR Gear Level Notes Saves Thief sword torches horse of with and gp dr weeks "
    "rations pair quiver x 0 3 12/20 +1 -1 50' 1/6 st 99999999999 L2 # ** |---| ² ٣ ½ é"
)
MARKS = [*":;,.|()[]\"'&*-\\\n\t\0", "\n\n", "\n- ", "counts as", "really:", "in Backpack", "hp 6"]
WORDS = st.sampled_from([*PIECES.split(), *MARKS])


@pytest.mark.parametrize("ruleset", ["mlt", "acks", "tartary", "dreadful"])
@settings(max_examples=60, deadline=None)
@given(st.sampled_from([*FORMS.values(), "Name\tGear\nAsh\t"]), st.data())
def test_any_text_gives_members_or_a_clear_error(imported, ruleset, text, data):
    for _ in range(data.draw(st.integers(1, 3))):
        at = len(text) - data.draw(st.integers(0, len(text)))
        text = text[:at] + " ".join(data.draw(st.lists(WORDS, max_size=6))) + text[at:]
    try:
        game = imported(text, ruleset)
    except DeskError as fault:
        assert str(fault).endswith((".", "?"))  # noqa: PT017
    else:
        assert as_json(game)["members"]


@pytest.mark.parametrize(("age", "strength"), [("44", 12), ("44 (middle age)", 14)])
def test_scores_are_aged_unless_the_age_says_that_they_have_been(imported, age, strength):
    game = imported(f"Maud: Fighter 2, age {age}, STR 14, hp 9\n", "acks")
    assert game.sheet(game.members[0].id).number("str") == strength
