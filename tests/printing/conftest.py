"""Parties to print, and a reader's view of the result."""

from functools import cache
from io import BytesIO
from itertools import pairwise

import pdfplumber
import pypdfium2
import pytest

from mlt_desk.rules import Dice, Draft, Game
from mlt_desk.rules.creation import generate_party, new_party

MARGIN = 12 / 25.4 * 72


class Reading:
    """A PDF as other programs read it."""

    def __init__(self, printed):
        self.pdf = printed.pdf
        document = pypdfium2.PdfDocument(printed.pdf)
        self.pages = [page.get_textpage().get_text_range() for page in document]
        self.sizes = [tuple(round(side) for side in page.get_size()) for page in document]
        self.text = "\n".join(self.pages)
        self.letters = "".join(self.text.split())
        document.close()

    def assert_sound(self):
        """Inside the margins, legible, with nothing overprinted and no page empty."""
        with pdfplumber.open(BytesIO(self.pdf)) as document:
            for page in document.pages:
                chars = [char for char in page.chars if char["text"].strip()]
                for shape in (*chars, *page.lines, *page.curves, *page.rects, *page.images):
                    assert MARGIN <= shape["x0"] <= shape["x1"] <= page.width - MARGIN, shape
                    assert MARGIN <= shape["top"] <= shape["bottom"] <= page.height - MARGIN, shape
                assert min(char["size"] for char in chars) >= 6.99
                footer = min(char["matrix"][5] for char in chars)
                assert sum(char["matrix"][5] > footer for char in chars) > 10
                assert_no_overlap(chars)


def assert_no_overlap(chars):
    """Any two letters that share a stretch of x-height must stand side by side."""
    slices = {}
    for char in chars:
        baseline = char["matrix"][5]
        for level in range(int(baseline / 2), int((baseline + char["size"] * 0.65) / 2) + 1):
            slices.setdefault(level, []).append(char)
    for level in slices.values():
        level = sorted((c for c in level if c["x1"] - c["x0"] > 0.1), key=lambda c: c["x0"])
        for left, right in pairwise(level):
            assert left["x1"] <= right["x0"] + 0.1, (left["text"], right["text"], left["top"])


@pytest.fixture(scope="session")
def read():
    return Reading


@pytest.fixture(scope="session")
def generated():
    return cache(lambda ruleset, pcs=2: generate_party(ruleset, pcs=pcs, seed=5))


@pytest.fixture(scope="session")
def change():
    def changed(party, member_id, **changes):
        members = (m.evolve(**changes) if m.id == member_id else m for m in party.members)
        return party.evolve(members=tuple(members))

    return changed


@pytest.fixture(scope="session")
def watch():
    """Ada leads Bo, who leads Cy; Di is alone. Their ids are their names in lower case."""
    draft = Draft(Game(new_party("lantern", name="The Watch")), Dice(1))
    for _ in range(4):
        draft.ruleset.complete(draft, draft.ruleset.new_member(draft, "pc").id)
    people = (("Ada", None), ("Bo", "ada"), ("Cy", "bo"), ("Di", None))
    members = (
        member.evolve(
            id=name.lower(), name=name, leader=leader, role="henchman" if leader else "pc"
        )
        for member, (name, leader) in zip(draft.members, people, strict=True)
    )
    return draft.finish().evolve(members=tuple(members), ledger=())
