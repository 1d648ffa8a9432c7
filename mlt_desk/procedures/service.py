"""Who serves whom: leaders, the order of the roster, standing in and promotion."""

from mlt_desk.procedures.inputs import (
    NO_ONE,
    able_to_lead,
    has_followers,
    has_henchmen,
    others,
    someone,
)
from mlt_desk.procedures.wages import pay_owed
from mlt_desk.rules import (
    Button,
    Call,
    Draft,
    Employment,
    FlagField,
    Game,
    Member,
    Option,
    PickOne,
    Procedure,
    TextField,
    agreeing,
    is_living,
    member_names,
    member_options,
    prepare,
    procedure,
)
from mlt_desk.rules.service import enlist, report_limits

MOVES = {"up": "Up one", "down": "Down one", "first": "To the top", "last": "To the bottom"}


class RosterMove(Call):
    def ask_inputs(self, game: Game) -> None:
        options = [Option(key, label) for key, label in MOVES.items()]
        self.move = self.ask(PickOne(key="move", label="Move", options=options, value="up"))


@procedure(
    "reorder",
    title="Move in the roster",
    summary="Change the order of the roster, and so of any pay.",
    topic="retinue",
    who="some",
)
def reorder(draft: Draft, call: RosterMove) -> None:
    moving, move = {member.id for member in call.who}, call.move
    backwards = move in ("down", "last")
    for leader_id in dict.fromkeys(member.leader for member in call.who):
        order = [m.id for m in (draft.followers(leader_id) if leader_id else draft.heads())]
        if backwards:
            order.reverse()
        if move in ("first", "last"):
            order.sort(key=lambda member_id: member_id not in moving)
        else:
            for place in range(1, len(order)):
                if order[place] in moving and order[place - 1] not in moving:
                    order[place - 1], order[place] = order[place], order[place - 1]
        draft.reorder(order[::-1] if backwards else order)
    draft.log(f"{agreeing(call.who, 'moves', 'move')} {MOVES[move].lower()} in the roster.")


def leader_field(game: Game, call: Call, value: str = "", *first: Option) -> PickOne:
    leaders = member_options(game, able_to_lead(game, others(game, call)))
    options = [*first, *leaders, Option(NO_ONE, "No one")]
    return PickOne(key="leader", label="Leader", options=options, value=value)


class NewLeader(Call):
    def ask_inputs(self, game: Game) -> None:
        self.leader_id = someone(self.ask(leader_field(game, self)))


@procedure(
    "set-leader",
    title="Change leader",
    summary="Follow someone else, with their own followers.",
    topic="retinue",
    who="some",
    applies=lambda game, member: member.active and member.role != "pc",
    meant_for="followers",
    offered=has_followers,
    buttons=(Button("followers", order=20),),
)
def set_leader(draft: Draft, call: NewLeader) -> None:
    leader = draft.member(call.leader_id).called if call.leader_id else "no one"
    draft.log(f"{agreeing(call.who, 'now follows', 'now follow')} {leader}.")
    for member in call.who:
        enlist(draft, member.id, call.leader_id)
    report_limits(draft, call.who)


def _serves(game: Game, member: Member) -> bool:
    return member.role == "henchman" and is_living(game, member)


class Promotion(Call):
    pay = False
    levels = 0

    def ask_inputs(self, game: Game) -> None:
        member, leader = self.member, game.leader(self.member)
        absent = game.member(member.stands_in_for).player if member.stands_in_for else ""
        self.player = self.ask(
            TextField(key="player", label="Player", value=member.player or absent)
        )
        if member.arrears and leader:
            owed = game.ruleset.currency.format(member.arrears)
            self.pay = self.ask(
                FlagField(
                    key="pay",
                    label=f"{leader.called} pays the {owed} owed",
                    help="Otherwise it is written off.",
                    value=leader.money >= member.arrears,
                )
            )
        pcs = (each for each in game.members if each.role == "pc" and game.is_alive(each))
        lowest = min((game.sheet(each.id).number("level") for each in pcs), default=0)
        behind = lowest - game.sheet(member.id).number("level")
        if behind > 0 and _level_up(game):
            label = f"Raise to level {lowest}, the lowest of the {game.ruleset.roles['pc'][1]}"
            self.levels = behind if self.ask(FlagField(key="raise", label=label)) else 0


def _level_up(game: Game) -> Procedure | None:
    wanted = Employment.of(game).level_up
    return next((each for each in game.ruleset.procedures() if each.id == wanted), None)


@procedure(
    "promote",
    title="Promote to {pc}",
    summary="Become a {pc} for good, with gear and followers.",
    topic="retinue",
    applies=_serves,
    meant_for="{henchmen}",
    offered=has_henchmen,
)
def promote(draft: Draft, call: Promotion) -> None:
    if call.pay:
        pay_owed(draft, call.member.id)
    make_pc(draft, call.member.id, call.player.strip())
    for _ in range(call.levels):
        if (level_up := _level_up(draft)) and level_up.applies(draft, draft.member(call.member.id)):
            level_up.run(draft, prepare(draft, level_up, [call.member.id], {}).call)


def make_pc(draft: Draft, member_id: str, player: str) -> None:
    member = draft.member(member_id)
    draft.set_leader(member_id, None)
    draft.change(member_id, role="pc", stands_in_for=None, share=None, arrears=0, player=player)
    played = f", played by {player}" if player else ""
    draft.log(f"{member.called} is now a {draft.ruleset.roles['pc'][0]}{played}.")
    if member.arrears:
        draft.log(f"Arrears of {draft.ruleset.currency.format(member.arrears)} are written off.")
    Employment.of(draft).after_joining(draft, member_id)


class StandIn(Call):
    def ask_inputs(self, game: Game) -> None:
        pcs = [member for member in game.members if member.role == "pc"]
        usual = next((pc.id for pc in pcs if pc.id == self.member.leader), "")
        self.absent_id = self.ask(
            PickOne(key="for", label="In place of", options=member_options(game, pcs), value=usual)
        )


@procedure(
    "stand-in",
    title="Stand in",
    summary="Be played in place of an absent {pc}.",
    topic="retinue",
    applies=_serves,
    meant_for="{henchmen}",
    offered=has_henchmen,
)
def stand_in(draft: Draft, call: StandIn) -> None:
    for member in draft.members:
        if member.stands_in_for == call.absent_id:
            draft.change(member.id, stands_in_for=None)
    draft.change(call.member.id, stands_in_for=call.absent_id)
    draft.log(f"{call.member.called} stands in for {draft.member(call.absent_id).called}.")


@procedure(
    "stand-down",
    title="Stop standing in",
    summary="The {pc} is back.",
    topic="retinue",
    who="some",
    applies=lambda game, member: member.active and member.stands_in_for is not None,
    offered=has_henchmen,
)
def stand_down(draft: Draft, call: Call) -> None:
    for member in call.who:
        draft.change(member.id, stands_in_for=None)
    draft.log(f"No longer standing in: {member_names(call.who)}.")
