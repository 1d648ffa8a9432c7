"""The followers who come to a character of name level with a stronghold."""

from collections import Counter

from mlt_desk.rules import (
    Button,
    Call,
    Draft,
    FlagField,
    Game,
    Member,
    counted,
    is_living_character,
    listed,
    lowered,
    procedure,
)
from mlt_desk.rulesets.acks.choices import ABILITIES, MemberChoices
from mlt_desk.rulesets.acks.followers.naming import owned_name
from mlt_desk.rulesets.acks.followers.tables import (
    FOLLOWER_TROOPS,
    FOLLOWINGS,
    Following,
    Soldiers,
)
from mlt_desk.rulesets.acks.followers.terms import change_hireling, hireling
from mlt_desk.rulesets.acks.making.builder import Builder
from mlt_desk.rulesets.acks.states import Allegiance
from mlt_desk.rulesets.acks.treasure.tables import result_at

_MEN_A_ROLL = 10
_MOST_CHARACTERS = 100
_LEAST_INT_OF_AN_APPRENTICE = 9
_TERMS = {
    "mercenaries": "They are paid as mercenaries and henchmen are",
    "ruffians": "They are paid as ruffians are",
    "keep": "They need no wage, only food and lodging",
    "free": "They cost nothing",
}


def following_due(game: Game, member: Member) -> Following | None:
    """The class's row, if there are followers still to come."""
    rules, choices = game.ruleset.rules, MemberChoices.of(member)
    row = rules[FOLLOWINGS].get(choices.class_id) if FOLLOWINGS in rules else None
    if row is None or choices.level < row.level or not is_living_character(game, member):
        return None
    came_at = choices.hireling.followed_at
    return row if not came_at or (row.own_class_each_level and choices.level > came_at) else None


class FollowersCall(Call):
    def ask_inputs(self, game: Game) -> None:
        row = following_due(game, self.member)
        assert row
        self.row = row
        label = f"They stay at the {lowered(row.stronghold)}"
        hint = "At base they are out of the column, and eat none of its stores."
        self.at_base = self.ask(FlagField(key="base", label=label, help=hint, value=True))


@procedure(
    "attract-followers",
    title="Attract followers",
    summary="Roll for those who come to a stronghold. They take no henchman’s place, and no share.",
    topic="retinue",
    applies=lambda game, member: following_due(game, member) is not None,
    meant_for="characters of name level whose followers have yet to come",
    offered=lambda ruleset: FOLLOWINGS in ruleset.rules,
    buttons=(Button("followers", order=15, hides=True),),
)
def attract_followers(draft: Draft, call: FollowersCall) -> None:
    leader, row, level = call.member, call.row, MemberChoices.of(call.member).level
    came_at = hireling(leader).followed_at

    def roll(dice: str | None, label: str) -> int:
        return max(0, draft.dice.roll(dice, label).total) if dice else 0

    units = Counter() if came_at else _roll_units(draft, row, roll(row.soldiers, "Soldiers"))
    peers = 0 if came_at else roll(row.own_class, f"Followers of the {row.name} class")
    later = range(came_at + 1, level + 1) if came_at else ()
    peers += sum(roll(row.own_class_each_level, f"More at level {each}") for each in later)
    levels = [
        max(1, min(level - 1, roll(row.own_class_level, "A follower’s level")))
        for _ in range(min(peers, _MOST_CHARACTERS))
    ]
    levels += [0] * min(0 if came_at else roll(row.normal_men, "Normal men"), _MOST_CHARACTERS)
    terms = Allegiance(terms=row.terms, ruffian=row.ruffian, morale=row.morale)
    with draft.quietly("Comes as a follower"):
        people = [_add_character(draft, leader.id, row, each, terms) for each in levels]
        troops = [_add_unit(draft, leader.id, row, *unit, terms) for unit in units.items()]
    for member_id in (*people, *troops):
        draft.change(member_id, at_base=call.at_base)
    change_hireling(draft, leader.id, followed_at=level)
    titles = Counter(draft.sheet(each).title for each in people)
    came = [f"{number} × {title}" for title, number in titles.items()]
    came += [f"{men:,} {lowered(arms.name)}" for arms, men in units.items()]
    draft.log(f"To {leader.called}’s {lowered(row.stronghold)} come {listed(came) or 'none'}.")
    wages = sum(draft.sheet(each).number("wage") for each in (*people, *troops))
    bill = f": {draft.ruleset.currency.format(wages)} a month" if wages else ""
    draft.log(f"{_TERMS[row.terms]}{bill}. {row.summary}".strip())


def _roll_units(draft: Draft, row: Following, men: int) -> Counter[Soldiers]:
    table, units = draft.ruleset.rules[FOLLOWER_TROOPS].get(row.troops), Counter[Soldiers]()
    men = min(men, _MEN_A_ROLL * 1000)
    for first in range(0, men if table else 0, _MEN_A_ROLL):
        assert table
        number = min(_MEN_A_ROLL, men - first)
        total = draft.dice.roll(table.dice, f"Arms of {counted(number, 'soldier')}").total
        units[result_at(table.results, total)] += number
    return units


def _add_unit(
    draft: Draft, leader_id: str, row: Following, arms: Soldiers, men: int, terms: Allegiance
) -> str:
    unit = draft.add("hireling", leader_id, name=owned_name(draft, leader_id, arms.name), count=men)
    own = terms.evolve(
        level=row.soldier_level, kit=arms.kit, mount=arms.mount, barding=arms.barding
    )
    return change_hireling(draft, unit.id, kind=arms.troop, allegiance=own).id


def _add_character(
    draft: Draft, leader_id: str, row: Following, level: int, terms: Allegiance
) -> str:
    builder = Builder.of(draft)
    if level:
        member_id = builder.make(draft, "henchman", leader_id, level, row.id, cash=False)
    else:
        member_id = builder.blank(draft, "henchman", leader_id, 0).id
        while _intelligence(draft.member(member_id)) < _LEAST_INT_OF_AN_APPRENTICE:
            builder.scores.roll_scores(draft, member_id)
        builder.complete(draft, member_id)
    draft.change(member_id, safe=0, purse={}, share=0)
    return change_hireling(draft, member_id, allegiance=terms).id


def _intelligence(member: Member) -> int:
    choices = MemberChoices.of(member)
    place = list(ABILITIES).index("int")
    return choices.scores[place] or (choices.pool[place] if choices.pool else 0)
