from html import escape

import pytest
from markdown_it import MarkdownIt

from mlt_desk.exchange.markdown import party_markdown
from mlt_desk.party import Item, Member
from mlt_desk.rules.creation import new_party
from mlt_desk.rules.registry import ruleset_class


def party_of(**fields):
    choices = ruleset_class("lantern").member_choices(scores=(3, 2, 1))
    members = (
        Member(**{"id": "a", "name": "Ada", "choices": choices, **fields}),
        Member(id="b", name="Bo", role="henchman", leader="a"),
    )
    return new_party("lantern", name="The Watch").evolve(members=members)


def as_html(markdown):
    return MarkdownIt().enable(["table", "strikethrough"]).render(markdown)


def test_a_stat_block():
    markdown = party_markdown(party_of(damage=1, items=(Item(id="1", name="Rope", quantity=2),)))
    assert markdown.startswith("# The Watch\n\n*Lantern Watch*\n\n## Ada\n")
    assert "| Brawn | Speed | Wits |\n| :-: | :-: | :-: |\n| +3 | +2 | +1 |" in markdown
    assert "**Hit points:** 3 · 2 left" in markdown
    assert "- Rope × 2" in markdown
    assert "### Bo\n\n*Leader: Ada*" in markdown


def test_just_those_asked_for():
    markdown = party_markdown(party_of(), ["a"])
    assert markdown.startswith("## Ada")
    assert "Bo" not in markdown


@pytest.mark.parametrize(
    "text",
    ["*a* _b_ `c`", "<b>x</b> &amp;", "![a](b)", "# a #", "1. a", "- a", "===", "a|b", "~~a~~\\"],
)
def test_users_text_stays_text(text):
    party = party_of(name=text, notes=f"First\n{text}", items=(Item(id="1", name=text),))
    html, shown = as_html(party_markdown(party)), escape(text, quote=False)
    assert f"<h2>{shown}</h2>" in html
    assert f"<li>{shown}</li>" in html
    assert f"First<br />\n{shown}</p>" in html
