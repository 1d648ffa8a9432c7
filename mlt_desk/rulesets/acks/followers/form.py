"""What can be chosen for a unit, a specialist, an animal or a vehicle."""

from collections.abc import Iterator, Sequence

from mlt_desk.rules import (
    MOST_OF_A_KIND,
    Action,
    Draft,
    Field,
    Figures,
    Game,
    Member,
    NumberField,
    Option,
    PickOne,
    Section,
    Step,
    TextField,
    Tile,
    sets_member,
)
from mlt_desk.rulesets.acks.followers.dealings.inputs import priced_option, trade_option
from mlt_desk.rulesets.acks.followers.naming import baggage_name, hireling_name
from mlt_desk.rulesets.acks.followers.service import Followers
from mlt_desk.rulesets.acks.followers.sheets import STEP
from mlt_desk.rulesets.acks.followers.tables import Trade
from mlt_desk.rulesets.acks.followers.terms import change_hireling, hireling
from mlt_desk.rulesets.acks.gear.tables import Priced

_WORDS = {"hireling": "Trade", "animal": "Animal", "vehicle": "Vehicle"}
_USUAL = ("light_infantry", "mule", "small_cart")
_FIGURES = {
    "hp": "Hit points",
    "ac": "Armour class",
    "attack_melee": "Attack",
    "load": "Load",
    "speed": "Speed",
    "wage": "Wage",
}


def steps(game: Game, member: Member) -> Sequence[Step]:
    return [Step(STEP, _WORDS[member.role], lambda: list(_sections(game, member)))]


def _sections(game: Game, member: Member) -> Iterator[Section]:
    followers, sheet = Followers.of(game), game.sheet(member.id)
    rows = [row for table in followers.tables_for(member.role) for row in table.rows]
    options = [
        trade_option(game, row) if isinstance(row, Trade) else priced_option(game, row, "")
        for row in rows
    ]
    kind = PickOne(
        key="kind",
        label="Kind",
        options=options,
        value=hireling(member).kind,
        apply=lambda draft, value: change_hireling(draft, member.id, kind=value, allegiance=None),
    )
    name = TextField(
        key="name", label="Name", value=member.name, apply=sets_member(member.id, "name")
    )
    count = NumberField(
        key="count",
        label="How many",
        value=member.count,
        high=MOST_OF_A_KIND,
        apply=sets_member(member.id, "count"),
    )
    finish = [Action("Choose for me", "finish", ask=False)] if sheet.todo else []
    yield Section("Who they are" if member.role == "hireling" else "What it is", [kind], finish)
    yield Section("", [name, count], inline=True)
    tiles = tuple(
        Tile(label, sheet.stats[key]) for key, label in _FIGURES.items() if key in sheet.stats
    )
    yield Section("Figures", [Figures(key="figures", value=tiles)])
    if carrier := _carrier_field(game, member):
        yield Section("On the march", [carrier])


def _carrier_field(game: Game, member: Member) -> Field | None:
    roles = {"hireling": ("animal", "vehicle"), "animal": ("vehicle",)}.get(member.role, ())
    carriers = [Option(each.id, each.called) for each in game.members if each.role in roles]
    if not carriers or not member.active:
        return None
    return PickOne(
        key="aboard",
        label="Draws or is shipped in" if member.role == "animal" else "Rides",
        options=[Option("", "Nothing"), *carriers],
        value=member.aboard or "",
        apply=lambda draft, value: draft.change(member.id, aboard=value or None),
    )


def complete(draft: Draft, member_id: str) -> None:
    followers, member = Followers.of(draft), draft.member(member_id)
    if not hireling(member).kind:
        kinds = [kind for table in followers.tables_for(member.role) for kind in table]
        usual = [kind for kind in _USUAL if kind in kinds] or kinds
        member = change_hireling(draft, member_id, kind="".join(usual[:1]))
    row = followers.row_of(member)
    if not member.name:
        name = member.role.capitalize()
        if isinstance(row, Trade):
            name = hireling_name(draft, member.leader, row, member.count)
        elif isinstance(row, Priced):
            name = baggage_name(draft, member.leader, row, member.count)
        draft.change(member_id, name=name)
