"""The further attack of one who drops a foe."""

from mlt_desk.rules import (
    Draft,
    FightOffer,
    Game,
    Member,
    Refusal,
    change_combatant,
    combatant_of,
    foes_of,
    make_offer,
    one_of,
)
from mlt_desk.rulesets.acks.character.sheet import AttackLine
from mlt_desk.rulesets.acks.play.fighting.strikes import shots_left, single_blows


def cleaves_left(game: Game, member: Member, line: AttackLine) -> int:
    """In this round, with this weapon."""
    row, most = combatant_of(game, member.id), game.sheet(member.id).number("cleaves")
    if line.missile and line.most_cleaves is not None:
        most = min(most, line.most_cleaves)
    return max(0, most - row.further_attacks) if row else 0


def count_cleave(draft: Draft, member: Member, line: AttackLine) -> None:
    row = combatant_of(draft, member.id)
    if row is None or not cleaves_left(draft, member, line):
        raise Refusal(f"{member.called} can cleave no more in this round.")
    change_combatant(draft, member.id, further_attacks=row.further_attacks + 1)


def offer_cleave(
    draft: Draft, member: Member, line: AttackLine, target: Member, fallen: int
) -> None:
    """Only while there is a foe left, and something to strike with."""
    member = draft.member(member.id)
    left, armed = cleaves_left(draft, member, line), single_blows(draft, member)
    line_now = next((each.blows[0].line for each in armed if each.key == line.key), None)
    if not (left and line_now and foes_of(draft, member)):
        return
    shots = shots_left(draft, member, line_now)
    if shots and not shots[0]:
        return
    several = member.count > 1
    offer = FightOffer(
        key=f"cleave {member.id}",
        title=f"{member.called} {'have' if several else 'has'} dropped {one_of(target)}.",
        text=f"A cleave is due: {line.name.lower()}.",
        procedure="attack",
        who=(member.id,),
        inputs={"cleave": True, "line": line.key}
        | ({"attackers": min(fallen, member.count)} if several else {}),
        lapses=True,
    )
    make_offer(draft, offer, again=True)
