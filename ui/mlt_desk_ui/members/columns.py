"""The columns of tables of members: what each shows, and how typing into it is stored."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from mlt_desk.procedures.loot import share_of
from mlt_desk.rules import (
    Cell,
    Draft,
    Employment,
    Game,
    Member,
    NumberField,
    Part,
    Ruleset,
    Stat,
    dotted,
    overridden,
)


class MemberColumn(NamedTuple):
    key: str
    heading: str
    cell: Callable[[Game, Member], Cell]
    store: Callable[[Draft, Member, str], object] | None = None
    """Keeps what was typed."""
    applies: Callable[[Member], bool] = lambda member: True
    """Whether it can be typed into for this member."""
    wide: int = 0
    """Text is set to the left, and has this many shares of the spare width. Figures have none."""
    alarm: Callable[[Game, Member], bool] = lambda game, member: False
    fullness: Callable[[Game, Member], float | None] = lambda game, member: None
    """For a bar under the figure."""
    yields: int = 0
    """In a narrow table the columns with the highest figure are hidden first; 0 never is."""

    def edit(self, member_ids: Sequence[str], text: str) -> tuple[str, Callable[[Draft], None]]:
        """The label and the change of one undo step, for all whom the column applies to."""

        def change(draft: Draft) -> None:
            for member in map(draft.member, member_ids):
                if self.store and self.applies(member):
                    self.store(draft, member, text)

        return f"Edit {self.heading.lower()}", change


def sum_of(game: Game, label: str, parts: list[Part], note: str = "") -> Stat:
    """Money that explains itself, and that no rule gives."""
    style = game.ruleset.currency.format
    return Stat(
        label, label, tuple(parts), style, note=note, overridable=False, is_money=True, tally=True
    )


def money_column(key: str, heading: str, amount: Callable[[Game, Member], int]) -> MemberColumn:
    def cell(game: Game, member: Member) -> Cell:
        held = amount(game, member)
        return sum_of(game, heading, [Part(member.called, held)]) if held else ""

    return MemberColumn(key, heading, cell)


def sheet_column(key: str, heading: str) -> MemberColumn:
    return MemberColumn(key, heading, lambda game, member: game.sheet(member.id).cell(key))


def text_column(key: str, heading: str) -> MemberColumn:
    return MemberColumn(
        key,
        heading,
        lambda game, member: getattr(member, key),
        lambda draft, member, text: draft.change(member.id, **{key: text.strip()}),
        wide=1,
    )


def subtitle(game: Game, member: Member) -> str:
    sheet = game.sheet(member.id)
    absent = game.member(member.stands_in_for).called if member.stands_in_for else ""
    return dotted(
        sheet.title,
        sheet.status,
        "at base" if member.at_base else "",
        f"owed {game.ruleset.currency.format(member.arrears)}" if member.arrears else "",
        absent and f"standing in for {absent}",
    )


def _store_wage(draft: Draft, member: Member, text: str) -> None:
    if stat := draft.sheet(member.id).stats.get("wage"):
        if text.strip():
            wage = draft.ruleset.currency.parse(text)
            draft.put(overridden(member, stat, wage, "agreed wage"))
        else:
            kept = {key: each for key, each in member.overrides.items() if key != "wage"}
            draft.change(member.id, overrides=kept)


def _share(game: Game, member: Member) -> Cell:
    return f"{share_of(game, member)}%" if member.role == "henchman" else ""


def _store_share(draft: Draft, member: Member, text: str) -> None:
    field = NumberField(key="share", label="Share", high=100, optional=True)
    draft.change(member.id, share=field.accept(text.strip().rstrip("% ")))


def _store_count(draft: Draft, member: Member, text: str) -> None:
    draft.change(member.id, count=NumberField(key="count", label="Number").accept(text))


def _stores_money(name: str) -> Callable[[Draft, Member, str], object]:
    def store(draft: Draft, member: Member, text: str) -> None:
        currency = draft.ruleset.currency
        value = currency.parse_coins(text) if name == "purse" else currency.parse(text)
        draft.change(member.id, "Set by the GM", **{name: value})

    return store


def _follows(member: Member) -> bool:
    return member.role != "pc"


NAME = text_column("name", "Name")._replace(cell=lambda game, member: member.called)
LEADER = MemberColumn(
    "leader",
    "Leader",
    lambda game, member: leader.called if (leader := game.leader(member)) else "",
    wide=1,
)
WAGE = sheet_column("wage", "Wage")._replace(store=_store_wage, applies=_follows)
OWED = money_column("arrears", "Owed", lambda game, member: member.arrears)._replace(
    store=_stores_money("arrears"), applies=_follows, alarm=lambda game, member: True
)
MONEY = sheet_column("money", "Money")
SAFE = money_column("safe", "In safe keeping", lambda game, member: member.safe)._replace(
    store=_stores_money("safe")
)
PURSE = MemberColumn(
    "purse",
    "Purse",
    lambda game, member: game.ruleset.currency.format_coins(member.purse) if member.purse else "",
    _stores_money("purse"),
)
SHARE = MemberColumn(
    "share", "Share", _share, _store_share, lambda member: member.role == "henchman"
)
COUNT = MemberColumn(
    "count",
    "Number",
    lambda game, member: f"{member.count:,}" if member.role == "hireling" else "",
    _store_count,
    lambda member: member.role == "hireling",
)
_ESSENTIAL = ("hp", "speed", "wage")
_NOTES = (text_column("player", "Player"), text_column("notes", "Notes"))
_GM_NOTES = text_column("gm_notes", "GM’s notes")


def summary_columns(ruleset: Ruleset, *, secrets: bool) -> list[MemberColumn]:
    """The game's own, and the wage."""
    columns = {each.key: sheet_column(each.key, each.heading) for each in ruleset.summary_columns}
    if Employment.of(ruleset).pays_wages:
        columns["wage"] = WAGE
    if not secrets:
        columns.pop(Employment.of(ruleset).loyalty_stat, None)
    return list(columns.values())


def column_sets(ruleset: Ruleset, *, secrets: bool) -> dict[str, list[MemberColumn]]:
    """The ways to look at a retinue, by name. With `secrets`, the GM's own columns too."""
    service = [
        *([COUNT] if "hireling" in ruleset.roles else []),
        *([WAGE, OWED] if Employment.of(ruleset).pays_wages else []),
        *([SHARE, MONEY] if ruleset.currency.coins else []),
    ]
    figures = summary_columns(ruleset, secrets=secrets)
    minor = {each.key for each in ruleset.summary_columns if not each.on_paper}
    essential = {*_ESSENTIAL, Employment.of(ruleset).loyalty_stat}
    overview = []
    for place, each in enumerate(figures, 1):
        # The minor figures give way first, and then the rest from the right.
        yields = place + len(figures) if each.key in minor else place
        overview.append(each if each.key in essential else each._replace(yields=yields))
    sets = {
        "Overview": [NAME, *overview],
        "Every figure": [NAME, *figures],
        "Money": [NAME, LEADER, *service] if service else [],
        "Notes": [NAME, *_NOTES, *([_GM_NOTES] if secrets else [])],
    }
    return {name: columns for name, columns in sets.items() if columns}
