"""What ACKS adds to the list of what is due."""

from collections.abc import Iterator
from functools import partial

from mlt_desk.rules import Action, Agenda, Draft, Due, Game, Member, listed, lowered
from mlt_desk.rulesets.acks.character.rules import CharacterRules
from mlt_desk.rulesets.acks.choices import MemberChoices
from mlt_desk.rulesets.acks.followers.dealings.loyalty import calamity, loyalty, serves
from mlt_desk.rulesets.acks.followers.service import Followers
from mlt_desk.rulesets.acks.followers.terms import change_hireling, hireling
from mlt_desk.rulesets.acks.setting import Setting


def _loyalty(game: Game) -> Iterator[Due]:
    for member in game.members:
        terms = hireling(member)
        if not (terms.calamities_due or terms.loyalty_due) or not serves(game, member):
            continue
        for reason in terms.calamities_due:
            yield Due(
                f"calamity:{member.id}:{reason}",
                f"{member.called}: a calamity, with its loyalty roll ({lowered(reason)}).",
                member.id,
                calamity.action("Calamity", reason=reason),
                wave=partial(_withdraw, member.id, reason),
                secret=True,
            )
        if reasons := terms.loyalty_due:
            yield Due(
                f"loyalty:{member.id}",
                f"{member.called}: a loyalty roll ({listed(map(lowered, reasons))}).",
                member.id,
                loyalty.action(),
                wave=partial(change_hireling, member_id=member.id, loyalty_due=()),
                secret=True,
            )


def _withdraw(member_id: str, reason: str, draft: Draft) -> None:
    Followers.of(draft).withdraw_calamity(draft, member_id, reason)


def has_earned(game: Game, member: Member) -> bool:
    choices, character_rules = MemberChoices.of(member), CharacterRules.of(game)
    needed = character_rules.next_level_at(character_rules.class_row(choices), choices.level)
    return needed is not None and choices.xp >= needed


def _levels(game: Game) -> Iterator[Due]:
    if not Setting.of(game).options.experience:
        return
    for member in game.members:
        choices = MemberChoices.of(member)
        if (
            member.is_character
            and choices.xp
            and game.is_alive(member)
            and has_earned(game, member)
        ):
            yield Due(
                f"level:{member.id}:{choices.level}",
                f"{member.called} has the experience for level {choices.level + 1}.",
                member.id,
                Action("Level up", Followers.of(game).level_up),
            )


AGENDA = Agenda(_loyalty, _levels)
