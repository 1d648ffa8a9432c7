"""A party seen through its rules."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from typing import TYPE_CHECKING, TypeVar

from mlt_desk.errors import BadInput, CannotAct
from mlt_desk.party import ExperienceLine, Fight, Kit, Member, Party, Pile, Surprise
from mlt_desk.party.campaign import Journey, Reminder, StandingSum, Whereabouts
from mlt_desk.rules.forms import Step
from mlt_desk.rules.page import Page
from mlt_desk.rules.registry import ruleset_for
from mlt_desk.rules.sheet import Sheet
from mlt_desk.text import abridged, counted, did_you_mean, fold, listed

if TYPE_CHECKING:
    from mlt_desk.rules.ruleset import Ruleset


S = TypeVar("S", bound=Sheet)


class SheetCache:
    """Sheets by member, kept for as long as the rules that made them."""

    def __init__(self) -> None:
        self.own: dict[str, Sheet] = {}
        self.related: dict[str, tuple[list[Member], Sheet]] = {}
        """Each with the members that it was derived from."""


class Game:
    """Looks up a party's members and their sheets. A sheet is derived once, when first needed."""

    def __init__(self, party: Party, like: "Game | Ruleset | None" = None) -> None:
        """With `like`, an earlier state of the party, sheets are reused where nothing changed."""
        self._party = party
        self.ruleset: Ruleset = ruleset_for(party, like.ruleset if isinstance(like, Game) else like)
        self._sheets: SheetCache = SheetCache()
        if isinstance(like, Game) and like.ruleset is self.ruleset:
            self._sheets = like._sheets
        self._members = {member.id: member for member in party.members}
        self._indexes: dict[str, dict[str, list[str]]] = {}

    @property
    def party(self) -> Party:
        return self._party

    @property
    def clock(self) -> int:
        return self._party.clock

    @property
    def today(self) -> int:
        """As a day of the game's calendar."""
        return self.ruleset.timekeeping.day_at(self.clock)

    @property
    def date(self) -> str:
        return self.ruleset.timekeeping.date_text(self.clock)

    @property
    def where(self) -> Whereabouts:
        return self._party.where

    @property
    def journey(self) -> Journey | None:
        return self._party.journey

    @property
    def reminders(self) -> tuple[Reminder, ...]:
        return self._party.reminders

    @property
    def standing_sums(self) -> tuple[StandingSum, ...]:
        return self._party.standing_sums

    @property
    def last_payday(self) -> int:
        return self._party.last_payday

    @property
    def fund(self) -> int:
        return self._party.fund

    @property
    def pile(self) -> Pile:
        return self._party.pile

    @property
    def unsearched(self) -> tuple[str, ...]:
        return self._party.unsearched

    @property
    def kits(self) -> tuple[Kit, ...]:
        return self._party.kits

    @property
    def fight(self) -> Fight | None:
        return self._party.fight

    @property
    def surprise(self) -> Surprise | None:
        return self._party.surprise

    @property
    def xp_tally(self) -> tuple[ExperienceLine, ...]:
        return self._party.xp_tally

    @property
    def xp_due(self) -> int:
        return sum(line.amount for line in self.xp_tally)

    @property
    def others(self) -> list[Member]:
        """Foes and NPCs. Nothing that lists the company has them, but `member` and `named` do."""
        return [member for member in self._members.values() if member.band]

    @property
    def bands(self) -> dict[str, list[Member]]:
        """Those, by their band's name."""
        bands: dict[str, list[Member]] = {}
        for member in self.others:
            bands.setdefault(member.band, []).append(member)
        return bands

    @property
    def is_handout(self) -> bool:
        return self._party.handout is not None

    @property
    def everyone(self) -> list[Member]:
        """The company's rolls in roster order: candidates, the departed and the dead too."""
        return [member for member in self._members.values() if not member.band]

    @property
    def members(self) -> list[Member]:
        """Those now in the party, in roster order."""
        return [m for m in self._members.values() if m.standing == "active" and not m.band]

    def __contains__(self, member_id: object) -> bool:
        return member_id in self._members

    def member(self, member_id: str) -> Member:
        try:
            return self._members[member_id]
        except KeyError:
            raise BadInput("That member is no longer in the party.") from None

    def named(self, name: str) -> Member:
        """The one member with this id, name or start of a name. The active come before the rest."""
        if name in self._members:
            return self._members[name]
        matches = [member for member in self._members.values() if fold(member.name) == fold(name)]
        matches = [member for member in matches if member.active] or matches
        matches = [member for member in matches if not member.band] or matches
        matches = [member for member in matches if member.name == name] or matches
        if len(matches) > 1:
            raise BadInput(f"{len(matches)} members are called “{name}”. Rename one of them.")
        if not matches and fold(name):
            matches = [m for m in self._members.values() if fold(m.name).startswith(fold(name))]
            matches = [member for member in matches if member.active] or matches
        matches = [member for member in matches if not member.band] or matches
        if len(matches) > 1:
            names = listed(abridged((member.called for member in matches), 6), "or")
            raise BadInput(f"“{name}” could be {names}. Give more of the name.")
        if not matches:
            hint = did_you_mean(name, (member.name for member in self._members.values()))
            raise BadInput(f"No member is called “{name}”.{hint}")
        return matches[0]

    def leader(self, member: Member) -> Member | None:
        return self._members[member.leader] if member.leader else None

    def leaders(self, member: Member) -> Iterator[Member]:
        """The member's leader, that one's leader, and so on to the head of the retinue."""
        while leader := self.leader(member):
            yield (member := leader)

    def patron(self, member: Member) -> Member:
        """The PC whose player runs the member, or else whoever heads the chain of leaders."""
        while member.role != "pc" and member.active and (leader := self.leader(member)):
            member = leader
        return member

    def followers(self, leader_id: str) -> list[Member]:
        """Those now in a leader's own service, in roster order."""
        return self._pointing_to("leader", leader_id)

    def passengers(self, carrier_id: str) -> list[Member]:
        """Those who ride an animal or a vehicle, and the animals that draw a vehicle."""
        return self._pointing_to("aboard", carrier_id)

    def retinue(self, leader_id: str) -> Iterator[Member]:
        """A leader's followers, each followed by their own."""
        for follower in self.followers(leader_id):
            yield follower
            yield from self.retinue(follower.id)

    def heads(self) -> list[Member]:
        """Those now in the party who follow no one."""
        return [member for member in self.members if member.leader is None]

    def own_sheet(self, member: Member) -> Sheet:
        """The numbers that depend on no other member."""
        known = self._sheets.own.get(member.id)
        if known is None or known.stats.member is not member:
            known = self._sheets.own[member.id] = self._derive(member)
            known.problems = (*known.problems, *self.ruleset.own_items.problems(member))
            if member.standing == "dead":
                known.alive, known.status = False, "dead"
        return known

    def _derive(self, member: Member) -> Sheet:
        return self.ruleset.combat.sheet_of(member) if member.foe else self.ruleset.derive(member)

    def sheet(self, member_id: str) -> Sheet:
        member = self.member(member_id)
        if member.foe:
            return self.own_sheet(member)
        near = [member, *self.followers(member_id), *self.passengers(member_id)]
        near += [self._members[other] for other in (member.leader, member.aboard) if other]
        known = self._sheets.related.get(member_id)
        if known is None or not _same(known[0], near):
            sheet = self.ruleset.relate(self, member, self.own_sheet(member))
            if member.allowed:
                sheet = _allowing(sheet, member.allowed)
            known = self._sheets.related[member_id] = (near, sheet)
        return known[1]

    def sheet_as(self, member_id: str, kind: type[S]) -> S:
        """The sheet, as the subclass that the ruleset is known to make."""
        sheet = self.sheet(member_id)
        assert isinstance(sheet, kind)
        return sheet

    def is_alive(self, member: Member) -> bool:
        """As the member now is, which in a draft may not be as they were when looked up."""
        return self.own_sheet(self._members.get(member.id, member)).alive

    def why_unable(self, member: Member) -> str:
        """`dead`, `unconscious` or the like; empty for one who can act."""
        sheet = self.own_sheet(self._members.get(member.id, member))
        return sheet.unable if sheet.alive else "dead"

    def can_act(self, member: Member) -> bool:
        return not self.why_unable(member)

    def headcount(self, members: Iterable[Member]) -> list[str]:
        """`5 PCs`, `49 hirelings`: a unit counts as its men."""
        heads: Counter[str] = Counter()
        for member in members:
            heads[member.role] += member.count
        roles = self.ruleset.roles.items()
        return [counted(heads[role], *words) for role, words in roles if heads[role]]

    def page(self, member_id: str) -> Page:
        member = self.member(member_id)
        if member.foe:
            return self.ruleset.combat.page_of(self, member)
        return self.ruleset.page(self, member)

    def form(self, member_id: str) -> Sequence[Step]:
        member = self.member(member_id)
        if member.foe:
            return self.ruleset.combat.form_of(self, member)
        return self.ruleset.form(self, member)

    def problems(self) -> Iterator[tuple[Member, str]]:
        """Every broken rule."""
        return ((m, problem.text) for m in self.members for problem in self.sheet(m.id).problems)

    def _pointing_to(self, link: str, member_id: str) -> list[Member]:
        index = self._indexes.get(link)
        if index is None:
            index = self._indexes[link] = {}
            for member in self._members.values():
                if (other := getattr(member, link)) and member.standing == "active":
                    index.setdefault(other, []).append(member.id)
        return [self._members[other] for other in index.get(member_id, ())]


def check_can_act(game: Game, *members: Member) -> None:
    for member in members:
        if reason := game.why_unable(member):
            raise CannotAct(f"{member.called} is {reason}, and cannot act.")


def _allowing(sheet: Sheet, texts: tuple[str, ...]) -> Sheet:
    sheet, problems = copy(sheet), sheet.problems
    sheet.problems = tuple(each for each in problems if each.text not in texts)
    sheet.allowed = tuple(each for each in problems if each.text in texts)
    return sheet


def _same(these: list[Member], those: list[Member]) -> bool:
    return len(these) == len(those) and all(a is b for a, b in zip(these, those, strict=True))
