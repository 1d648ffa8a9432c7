"""Foes who are only a stat block: their kinds, the figures typed for them, and plain sheets."""

from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from typing import NamedTuple

from mlt_desk.errors import BadInput
from mlt_desk.party import Foe, Member
from mlt_desk.rules.dice import parse_dice
from mlt_desk.rules.draft import Draft
from mlt_desk.rules.forms import Field, NumberField, Section, Step, TextField, sets_member
from mlt_desk.rules.game import Game
from mlt_desk.rules.page import Page, Prose, Tile, Tiles, Track, band
from mlt_desk.rules.sheet import Sheet
from mlt_desk.rules.stats import Part, Stats, Style, plain, plus_dice, signed
from mlt_desk.rules.wares import stack_label
from mlt_desk.text import fold, lowered

MOST_IN_A_GROUP = 10_000


class FoeKind(NamedTuple):
    """A row of a bestiary, as the line of foes knows it."""

    id: str
    name: str
    plural: str
    aliases: tuple[str, ...] = ()


class FoeFigure(NamedTuple):
    """A number that can be typed for a foe, in place of its kind's."""

    key: str
    label: str
    words: tuple[str, ...]
    """What may stand before or after the number. The first is how it is written back."""
    low: int = -99
    high: int = 999
    style: Style = plain
    after: str = ""
    """The key of a figure that it may follow with a slash, as in `AC 3/4`."""


HIT_POINTS = FoeFigure("hp", "Hit points", ("hp", "hit points", "hits"), 1, 999_999)
ARMOUR_CLASS = FoeFigure("ac", "Armour class", ("AC", "armour class", "armor class"))
INITIATIVE = FoeFigure("initiative", "Initiative", ("initiative", "init"), -999, style=signed)


def foe_of(member: Member) -> Foe:
    return member.foe or Foe()


def typed_parts(member: Member, key: str, otherwise: Iterable[Part] = ()) -> list[Part]:
    """The figure that the GM typed for a foe or, failing that, its kind's."""
    figures = foe_of(member).figures
    return [Part("As the GM gave it", figures[key], "house")] if key in figures else [*otherwise]


def foe_sheet(stats: Stats, kind: FoeKind | None = None) -> Sheet:
    """Finish a foe's sheet. With no `hp` among the stats, it stays up until it is removed."""
    member, foe = stats.member, foe_of(stats.member)
    known = "hp" in stats
    if not known:
        stats.add("hp", "Hit points", (), lambda _: "?", overridable=False, listed=False)
    now = stats.add_hp_now()
    if not known:
        now.style, now.listed = stats["hp"].style, False
    down = known and foe.number < 2 and member.damage >= stats.get("toughness", stats["hp"]).value
    title = kind.name if kind else ""
    if foe.number > 1 and not foe.veiled:
        title = f"{foe.number:,} {lowered(kind.plural if kind else foe.plain_name)}".strip()
    return Sheet(
        stats=stats,
        kind=kind.name if kind else "",
        title=title,
        status="Down" if down else "" if member.count else "Wiped out",
        alive=member.count > 0,
        unable="down" if down else "",
    )


def typed_sheet(member: Member, figures: Sequence[FoeFigure], kind: FoeKind | None) -> Sheet:
    """With only what was typed."""
    stats, foe = Stats(member), foe_of(member)
    for figure in figures:
        if parts := typed_parts(member, figure.key):
            stats.add(figure.key, figure.label, parts, figure.style)
    if foe.damage:
        stats.add("damage", "Damage", [Part("No bonus", 0)], plus_dice(foe.damage), listed=False)
    return foe_sheet(stats, kind)


def veiled_sheet(member: Member) -> Sheet:
    """A foe as players see it: up or down, and no figure."""
    sheet, unable = foe_sheet(Stats(member)), foe_of(member).seen_as
    sheet.unable, sheet.status = unable, unable.capitalize() or sheet.status
    return sheet


def plain_foe_page(game: Game, member: Member) -> Page:
    sheet = game.sheet(member.id)
    shown = (s for key, s in sheet.stats.items() if key not in ("hp", "hp_now"))
    tiles = Tiles(tuple(Tile(stat.label, stat) for stat in shown if stat.listed))
    health = Track("Hit points", sheet.stats["hp"], sheet.number("hp"), member.damage)
    top = band(health, tiles, widths=(1, 2)) if tiles.tiles else band(health)
    gear = "; ".join(stack_label(item.name, item.quantity) for item in member.items)
    prose = (Prose("Gear", gear), Prose("Notes", member.notes))
    return Page(sheet.title, (top, *(band(each) for each in prose if each.text)))


def foe_steps(game: Game, member: Member, figures: Sequence[FoeFigure]) -> list[Step]:
    """The Character tab: a name, a number, and figures to put in place of the kind's."""
    foe, stats = foe_of(member), game.sheet(member.id).stats
    name = TextField(
        key="name", label="Name", value=member.name, apply=sets_member(member.id, "name")
    )
    number = NumberField(
        key="count",
        label="How many",
        value=member.count,
        high=MOST_IN_A_GROUP,
        apply=partial(_set_number, member.id),
    )
    typed: list[Field] = [
        NumberField(
            key=figure.key,
            label=figure.label,
            value=foe.figures.get(figure.key),
            help=f"Now {stats[figure.key].text}." if figure.key in stats else "",
            low=figure.low,
            high=figure.high,
            optional=True,
            apply=partial(_set_figure, member.id, figure.key),
        )
        for figure in figures
    ]
    dice = partial(_set_damage, member.id)
    typed.append(
        TextField(key="damage", label="Damage", value=foe.damage, placeholder="1d6", apply=dice)
    )
    hint = "Leave one empty to use its kind’s."
    sections = [Section("Who", [name, number], inline=True), Section("Figures", typed, hint=hint)]
    return [Step("foe", "Figures", lambda: sections)]


def _set_number(member_id: str, draft: Draft, number: int) -> None:
    member = draft.member(member_id)
    fallen = max(0, foe_of(member).number - member.count) if draft.fight else 0
    draft.change(member_id, count=number, foe=foe_of(member).evolve(number=number + fallen))


def _set_figure(member_id: str, key: str, draft: Draft, value: int | None) -> None:
    foe = foe_of(draft.member(member_id))
    figures = {k: v for k, v in {**foe.figures, key: value}.items() if v is not None}
    draft.change(member_id, foe=foe.evolve(figures=figures))


def _set_damage(member_id: str, draft: Draft, dice: str) -> None:
    try:
        if dice := dice.strip():
            parse_dice(dice)
    except ValueError as fault:
        raise BadInput(f"Damage: {fault}.") from None
    draft.change(member_id, foe=foe_of(draft.member(member_id)).evolve(damage=dice))


class Combatants:
    """The half of `Combat` that `Game` needs: foes' sheets, and who is still standing."""

    figures: Sequence[FoeFigure] = (HIT_POINTS, ARMOUR_CLASS, INITIATIVE)
    """What the line of foes understands, besides dice for damage."""
    example = "6 thugs 4 hp; Their chief 14 hp"
    """A line of foes, for an empty box to show."""
    has_experience = False
    """Whether a beaten foe's `xp_value` goes to the tally."""

    def bestiary(self) -> Sequence[FoeKind]:
        return ()

    def foe_kind(self, name: str) -> FoeKind | None:
        """The kind with this id, name, plural or alias."""
        return self._kinds.get(fold(name)) if name else None

    @cached_property
    def _kinds(self) -> dict[str, FoeKind]:
        kinds = self.bestiary()
        return {
            **{fold(name): kind for kind in kinds for name in kind.aliases},
            **{fold(name): kind for kind in kinds for name in (kind.id, kind.plural, kind.name)},
        }

    def sheet_of(self, member: Member) -> Sheet:
        """What `Game` calls. A game overrides `foe_sheet`, which sees no veiled foe."""
        return veiled_sheet(member) if foe_of(member).veiled else self.foe_sheet(member)

    def page_of(self, game: Game, member: Member) -> Page:
        return (plain_foe_page if foe_of(member).veiled else self.foe_page)(game, member)

    def form_of(self, game: Game, member: Member) -> Sequence[Step]:
        return () if foe_of(member).veiled else foe_steps(game, member, self.figures)

    def foe_sheet(self, member: Member) -> Sheet:
        """Build stats with `typed_parts`, and finish with `foe_sheet`."""
        return typed_sheet(member, self.figures, self.foe_kind(foe_of(member).kind))

    def foe_page(self, game: Game, member: Member) -> Page:
        return plain_foe_page(game, member)

    def is_group(self, game: Game, member: Member) -> bool:
        """Whether damage thins its ranks, where it would lay one person low."""
        return member.count > 1 or foe_of(member).number > 1

    def is_down(self, game: Game, member: Member) -> bool:
        """Whether harm has put it out of the fight, as against a passing condition."""
        return not game.can_act(member) or (
            game.own_sheet(member).number("hp") > 0 >= self.points(game, member)[0]
        )

    def points(self, game: Game, member: Member) -> tuple[int, int]:
        """What a row's bar shows: how much is left, and the most. For a group, of its most hurt."""
        sheet = game.own_sheet(member)
        return sheet.number("hp_now"), sheet.number("hp")

    def treasure_experience(self, money: int) -> int:
        """What treasure of this worth, in the smallest coin, adds to the tally."""
        return 0
