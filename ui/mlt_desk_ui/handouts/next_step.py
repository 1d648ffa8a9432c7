"""What a player has still to do, one thing at a time."""

from typing import NamedTuple

from mlt_desk.rules import Game, Member
from mlt_desk.text import counted


class NextStep(NamedTuple):
    text: str
    member_id: str = ""
    place: str = ""
    """The tab, or the step of the Character tab, where it is done."""
    is_choice: bool = False
    """Whether the app can make it."""
    wants_retinue: bool = False


def next_step(game: Game, selected: Member | None) -> NextStep:
    """The selected member's choices come first, so that the line follows the work in hand."""
    members = [each for each in game.members if game.is_alive(each)]
    members.sort(key=lambda each: each is not selected)
    open_choices = [(each, todo) for each in members for todo in game.sheet(each.id).todo]
    if open_choices:
        member, todo = open_choices[0]
        more = f" {counted(len(open_choices) - 1, 'more thing')} after that." * (
            len(open_choices) > 1
        )
        text = f"To do{f' for {member.name}' if member.name else ''}: {todo.text}{more}"
        return NextStep(text, member.id, todo.step, is_choice=True)
    for member in members:
        for problem in game.sheet(member.id).problems:
            text = f"The GM will see that {member.called} breaks a rule. {problem.text}"
            return NextStep(text, member.id, problem.step)
    record = game.party.handout
    if record and record.kind == "invitation" and "henchman" in game.ruleset.roles:
        alone = (each for each in members if each.role == "pc" and not game.followers(each.id))
        if leader := next(alone, None):
            text = (
                f"{leader.called} is ready. Add a retinue, if you want one, and send the file back."
            )
            return NextStep(text, leader.id, wants_retinue=True)
    if record and record.number:
        return NextStep("Nothing is left to choose. Send the file back when you are done.")
    return NextStep("Nothing has to be chosen. You can shop, hire and write notes.")
