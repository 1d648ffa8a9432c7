"""What a file offers, change by change, and carrying out those that are ticked."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from mlt_desk.errors import DeskError
from mlt_desk.party import Party
from mlt_desk.rules import Draft, Game

Decision = Literal["keep", "replace", "copy"]
"""For one who is here already: leave them; put the file's version in their place; or add it."""
Verdict = Literal["ticked", "conflict", "no-rule", "offered"]
"""Only the first is taken unless the GM asks."""


class Change(NamedTuple):
    key: str
    member_id: str
    """Under whose heading it is listed."""
    what: str
    handed_out: str = ""
    here: str = ""
    theirs: str = ""
    becomes: str = ""
    """If it is taken. If not, it stays as `here`."""
    verdict: Verdict = "ticked"
    reason: str = ""
    """A sentence or two under it."""
    needs: frozenset[str] = frozenset()
    """The keys of changes that it cannot be taken without."""
    possible: bool = True
    """False for one that can only be listed, such as a box that cannot be read."""
    secret: bool = False
    """Whether its figures are for the GM's eyes alone."""


class ChangeHeading(NamedTuple):
    name: str
    title: str = ""
    """`Explorer 4`, `a new henchman of Bendis`."""


class Reading(NamedTuple):
    """One box of a PDF that has been filled in."""

    member_id: str
    figure: str
    """Tells it from the member's other boxes: `hp`."""
    label: str
    text: str
    """As typed."""
    shown: Callable[[Game, str], str]
    """The figure of the member with this id, in words: `12 of 15`."""
    enter: Callable[[Draft, str], object]
    """Gives that member the figure. It raises BadInput if the text cannot be read."""
    adds: bool = False
    """Whether it is added to what is there, as a note is, and so conflicts with nothing."""
    unruled: str = ""
    """Why no rule gives it, if that is so."""
    outcome: str = "added"
    """What becomes of one that `adds`."""


class Returned(NamedTuple):
    """A file that has come in."""

    game: Game
    readings: Sequence[Reading] = ()


class Task(NamedTuple):
    """Part of the work of one change. If it fails, it must have changed nothing."""

    key: str
    run: Callable[[Draft], object]


@dataclass
class Offer:
    """One file's changes to one state of a party."""

    game: Game
    source: str
    """For the journal: `Zoë’s file`."""
    title: str = ""
    subtitle: str = ""
    changes: list[Change] = field(default_factory=list)
    headings: dict[str, ChangeHeading] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    tasks: list[Task] = field(default_factory=list)
    """In the order that they are carried out."""
    begin: Callable[[], object] = lambda: None
    finish: Callable[[Draft, Sequence[Change]], Party] = lambda draft, taken: draft.finish()
    columns: tuple[str, str, str] = ("Handed out", "Here now", "Theirs")
    undecided: bool = False
    """Whether it holds members who are here already, and no one has said what to do with them."""
    always: bool = False
    """Whether the party changes even if nothing is ticked."""

    def carry_out(self, ticked: Collection[str]) -> tuple[Party, list[Change], dict[str, str]]:
        """With the changes taken, and why any that was ticked is not. None is taken in part."""
        refused = {each.key: each.reason for each in self.changes if not each.possible}
        refused = {key: reason for key, reason in refused.items() if key in ticked}
        while True:
            wanted = with_needs_met(self.changes, set(ticked) - refused.keys())
            draft = Draft(self.game, why=f"From {self.source}")
            self.begin()
            if self._run(draft, wanted, refused):
                break
        taken = [each for each in self.changes if each.key in wanted and each.key not in refused]
        party = self.finish(draft, taken) if taken or self.always else self.game.party
        return party, taken, refused

    def _run(self, draft: Draft, wanted: set[str], refused: dict[str, str]) -> bool:
        """False if a change failed after it had begun, or while another needs it."""
        begun = {key for each in self.changes if each.key in wanted for key in each.needs}
        for key, run in self.tasks:
            if key in wanted and key not in refused:
                try:
                    run(draft)
                except DeskError as fault:
                    refused[key] = str(fault)
                    if key in begun:
                        return False
                begun.add(key)
        return True


def with_needs_met(changes: Iterable[Change], keys: Collection[str]) -> set[str]:
    """Those of the keys whose changes need nothing outside them."""
    needs = {each.key: each.needs for each in changes if each.key in keys}
    while unmet := [key for key, wants in needs.items() if not wants <= needs.keys()]:
        for key in unmet:
            del needs[key]
    return set(needs)


def with_all_needed(changes: Mapping[str, Change], keys: Iterable[str]) -> set[str]:
    found, waiting = set(), list(keys)
    while waiting:
        if (key := waiting.pop()) not in found and key in changes:
            found.add(key)
            waiting += changes[key].needs
    return found
