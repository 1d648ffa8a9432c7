"""All that can be found now. It is read from the party as shown, which holds no hidden secret."""

from collections.abc import Iterator
from functools import cached_property, partial
from typing import Protocol

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from mlt_desk.rules import Member, RuleRef, dotted, listed
from mlt_desk_ui.company.model import shown_name
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.finder.matching import Findable, best_matches
from mlt_desk_ui.procedures.hirings import hirings


class Places(Protocol):
    """Where in the window things are shown."""

    def pages(self) -> Iterator[tuple[str, str, str, str]]: ...
    def show_page(self, tab: str, page: str) -> None: ...
    def show_member(self, member_id: str) -> None: ...
    def show_item(self, owner_id: str, item_id: str) -> None: ...
    def show_ware(self, ware_id: str) -> None: ...


class Findables:
    def __init__(self, desk: Desk, places: Places, menu_bar: QMenuBar) -> None:
        self._desk, self._places, self._menu_bar = desk, places, menu_bar
        self._document, self._game = desk.document, desk.document.game
        self._who = [key for key in desk.document.selection if key in self._game]

    def search(self, typed: str) -> tuple[list[Findable], str]:
        """What is found, and a line of advice. Before anything is typed, what can be done."""
        found = best_matches(self._everything, typed) if typed.strip() else self._procedures
        if not found:
            return [], "Nothing of that name applies now. Is the right member selected?"
        names = [shown_name(self._game, self._game.member(key)) for key in self._who[:3]]
        whom = listed(names) if len(self._who) < 3 else f"the {len(self._who):,} selected"
        what = "↑ ↓ and Enter" if typed.strip() else "Type an action, a name, an item or a rule"
        return found, dotted(f"For {whom}" if whom else "", what)

    def prepare(self) -> None:
        """Do the slow part of the first search, in the moment before anything is typed."""
        best_matches(self._everything, "zzzz")

    @cached_property
    def _everything(self) -> list[Findable]:
        """Of two that match equally well, the earlier comes first."""
        commands = [each for menu in self._menus(self._menu_bar) for each in self._commands(menu)]
        in_menus = {each.title for each in commands}
        procedures = (each for each in self._procedures if each.title not in in_menus)
        return [
            *self._members(),
            *procedures,
            *commands,
            *self._pages(),
            *self._items(),
            *self._hirings(),
            *self._wares(),
            *self._rules(),
        ]

    @cached_property
    def _procedures(self) -> list[Findable]:
        """Those for the selection first, and of those, what the menus offer too."""
        desk, who = self._desk, self._who
        possible = sorted(
            desk.possible(who), key=lambda each: (each.topic == "hidden", each.who == "party")
        )
        return [
            Findable(
                "Action",
                f"{each.title}…",
                partial(desk.ask, each, who),
                each.summary,
                f"{each.id} {each.summary}",
            )
            for each in possible
        ]

    @staticmethod
    def _menus(parent: QMenuBar | QMenu) -> list[QMenu]:
        shown = (entry for entry in parent.actions() if entry.isVisible() and entry.isEnabled())
        menus = parent.findChildren(QMenu)
        return [menu for entry in shown for menu in menus if menu.menuAction() is entry]

    def _commands(self, menu: QMenu, within: str = "") -> Iterator[Findable]:
        path = f"{within}{menu.title().replace('&', '')}"
        for entry in menu.actions():
            if (title := entry.data()) and entry.isVisible() and entry.isEnabled():
                keys = entry.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
                yield Findable("Command", title, entry.trigger, f"In the menu {path}", path, keys)
        for inner in self._menus(menu):
            yield from self._commands(inner, f"{path} › ")

    def _pages(self) -> Iterator[Findable]:
        for tab, tab_title, page, title in self._places.pages():
            show = partial(self._places.show_page, tab, page)
            yield Findable("Page", title, show, f"On the {tab_title} tab", page)

    def _members(self) -> Iterator[Findable]:
        for member in sorted(self._game.party.members, key=lambda each: not each.in_company):
            show = partial(self._places.show_member, member.id)
            name, also = shown_name(self._game, member), f"{member.player} {member.band}"
            yield Findable("Member", name, show, partial(self._about, member), also)

    def _about(self, member: Member) -> str:
        leader = self._game.leader(member)
        return dotted(
            self._game.sheet(member.id).title,
            f"follows {leader.called}" if leader else "",
            member.player and f"played by {member.player}",
            member.band,
            "" if member.active else member.standing,
        )

    def _items(self) -> Iterator[Findable]:
        for member in sorted(self._game.party.members, key=lambda each: each.id not in self._who):
            owner = member.called
            for item in member.items:
                show = partial(self._places.show_item, member.id, item.id)
                yield Findable("Item", item.name, show, f"{owner} has it", owner)
        if not self._document.is_handout:
            show = partial(self._places.show_page, "campaign", "loot")
            for item in self._game.pile.items:
                yield Findable("Loot", item.name, show, "On the pile", "loot")

    def _hirings(self) -> Iterator[Findable]:
        for each in hirings(self._desk, self._who):
            title, ask = each.procedure.title, partial(each.ask, self._desk, self._who)
            about = dotted(f"{title}…", each.option.badge)
            yield Findable("Retinue", each.option.label, ask, about, title, minor=True)

    def _wares(self) -> Iterator[Findable]:
        ruleset = self._game.ruleset
        for ware in ruleset.shop.wares.values() if self._who else ():
            price = "" if ware.price is None else ruleset.currency.format(ware.price)
            about, also = (
                dotted(price, ware.summary or ware.group),
                " ".join(("buy", *ware.aliases)),
            )
            show = partial(self._places.show_ware, ware.id)
            yield Findable("Shop", ware.long_name or ware.name, show, about, also, minor=True)

    def _rules(self) -> Iterator[Findable]:
        """A player's file has no browser of the rules."""
        rules, show = self._game.ruleset.rules, self._desk.rule_wanted.emit
        for key, spec in () if self._document.is_handout else rules.specs.items():
            if spec.hidden:
                continue
            table = rules[spec]
            whole = partial(show, RuleRef(key, ""))
            yield Findable("Rule", table.title, whole, dotted("A table", table.note), minor=True)
            for row in table.rows:
                about = dotted(table.title, getattr(row, "summary", ""))
                also = " ".join((table.title, *getattr(row, "aliases", ())))
                at_row = partial(show, RuleRef(key, row.id))
                yield Findable("Rule", row.name, at_row, about, also, minor=True)
