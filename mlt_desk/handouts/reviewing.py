"""The changes that one or more files bring, and the party that comes of taking some of them."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from mlt_desk.handouts.changes import Change, ChangeHeading, Offer, with_all_needed, with_needs_met
from mlt_desk.party import Party
from mlt_desk.rules import Game
from mlt_desk.text import counted

MakeOffer = Callable[[Game], Offer]


class Merged(NamedTuple):
    party: Party
    """The very same object if nothing was taken."""
    taken: tuple[Change, ...]
    refused: dict[str, str]
    """By key, why a change that was ticked could not be taken."""
    added: tuple[str, ...]
    money: str
    """A sentence on what it does to the company's money; empty in a game with none."""


class Review:
    """Each file is compared with the party as the files before it leave it."""

    def __init__(self, game: Game, files: Sequence[MakeOffer]) -> None:
        self._game, self._files = game, files
        self._offers: list[Offer] = []
        self.changes: list[Change] = []
        """Those of one member are together, in the order of `headings`."""
        self.headings: dict[str, ChangeHeading] = {}
        self.remarks: list[str] = []
        for make_offer in files:
            if self._offers:
                last = self._offers[-1]
                game = _carried_out(last, _ticked(last.changes))[0]
            self._offers.append(offer := make_offer(game))
            listed = {each.key for each in self.changes}
            self.changes += [each for each in offer.changes if each.key not in listed]
            self.headings = offer.headings | self.headings
            self.remarks += [each for each in offer.remarks if each not in self.remarks]
        order = dict.fromkeys(key for offer in self._offers for key in offer.headings)
        places = {key: place for place, key in enumerate(order)}
        self.changes.sort(key=lambda each: places[each.member_id])
        self.headings = {each.member_id: self.headings[each.member_id] for each in self.changes}
        self.ticked = frozenset(with_needs_met(self.changes, _ticked(self.changes)))
        """The keys of those that are taken unless the GM says otherwise."""
        self.everything = frozenset(each.key for each in self.changes if each.possible)
        self.title, self.subtitle = self._offers[0].title, self._offers[0].subtitle
        self.columns = self._offers[0].columns
        """What to call a change's `handed_out`, `here` and `theirs`."""
        self.undecided = any(offer.undecided for offer in self._offers)
        if len(files) > 1:
            self.title = f"Changes from {counted(len(files), 'file')}"
            self.subtitle = "What has happened here since they were handed out is kept."

    def toggled(self, ticked: Collection[str], key: str, *, on: bool) -> frozenset[str]:
        """The ticks after a click: what a change needs comes with it, and what needs it goes."""
        by_key = {each.key: each for each in self.changes}
        keys = {*ticked, *with_all_needed(by_key, [key])} if on else set(ticked) - {key}
        return frozenset(with_needs_met(self.changes, keys & self.everything))

    def merged(self, ticked: Collection[str] | None = None) -> Merged:
        game, keys = self._game, self.ticked if ticked is None else ticked
        taken: list[Change] = []
        refused: dict[str, str] = {}
        for make_offer, known in zip(self._files, self._offers, strict=True):
            offer = known if known.game.party is game.party else make_offer(game)
            game, done, failed = _carried_out(offer, keys)
            taken, refused = taken + done, refused | failed
        added = tuple(member.id for member in game.members if member.id not in self._game)
        return Merged(game.party, tuple(taken), refused, added, self._money_text(game))

    def _money_text(self, game: Game) -> str:
        currency = game.ruleset.currency
        if not currency.coins:
            return ""
        before, after = (
            currency.format(each.fund + sum(member.money for member in each.members))
            for each in (self._game, game)
        )
        whose = "Your money" if game.party.handout else "The company’s money"
        if before == after:
            return f"{whose} stays at {before}."
        return f"{whose} goes from {before} to {after}."


def _ticked(changes: Sequence[Change]) -> set[str]:
    return {each.key for each in changes if each.verdict == "ticked"}


def _carried_out(offer: Offer, keys: Collection[str]) -> tuple[Game, list[Change], dict[str, str]]:
    party, taken, refused = offer.carry_out(keys)
    return offer.game if party is offer.game.party else Game(party, offer.game), taken, refused
