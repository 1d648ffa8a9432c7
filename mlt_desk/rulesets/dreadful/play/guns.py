"""A gun holds its shots, and takes a combat round to reload."""

from mlt_desk.rules import (
    Call,
    Condition,
    Draft,
    Game,
    Member,
    Option,
    PickOne,
    count_shots,
    counted,
    dotted,
    fire_shot,
    is_living,
    procedure,
    tell,
)
from mlt_desk.rulesets.dreadful.choices import DreadfulChoices
from mlt_desk.rulesets.dreadful.sheet import RELOADING, DreadfulSheet
from mlt_desk.rulesets.dreadful.stats import DreadfulAttack


def attacks_of(game: Game, member: Member) -> tuple[DreadfulAttack, ...]:
    return game.sheet_as(member.id, DreadfulSheet).attacks


def _fired(game: Game, member: Member) -> dict[str, int]:
    return DreadfulChoices.of(game.member(member.id)).fired


def loaded(game: Game, member: Member, attack: DreadfulAttack) -> int | None:
    """None for a weapon that is never reloaded."""
    if not (attack.weapon and attack.weapon.shots):
        return None
    return max(0, attack.weapon.shots - _fired(game, member).get(attack.key, 0))


def shots_text(game: Game, member: Member, attack: DreadfulAttack) -> str:
    """`4 loaded · 22 shots`. What is in the gun is part of the count."""
    inside = loaded(game, member, attack)
    if member.foe or not attack.ammunition:
        return "" if inside is None else f"{inside} loaded"
    shots = count_shots(game, game.member(member.id), attack.ammunition)
    if not shots:
        return "no ammunition"
    return dotted("" if inside is None else f"{min(inside, shots)} loaded", counted(shots, "shot"))


def fire(draft: Draft, member: Member, attack: DreadfulAttack) -> str:
    """Words for the attack's line."""
    words = fire_shot(draft, member.id, attack.ammunition)
    if (inside := loaded(draft, member, attack)) is None:
        return words
    fired = _fired(draft, member)
    draft.choose(member.id, fired=fired | {attack.key: fired.get(attack.key, 0) + 1})
    return words + (" The gun is empty." if inside <= 1 else "")


def reload(draft: Draft, member: Member, attack: DreadfulAttack) -> None:
    fired = {key: shots for key, shots in _fired(draft, member).items() if key != attack.key}
    draft.choose(member.id, fired=fired)
    if draft.fight:
        until = draft.clock + draft.ruleset.timekeeping.round_seconds
        draft.add_condition(member.id, Condition(name="Reloading", kind=RELOADING, until=until))
    line = (
        f"{member.called} {'reloads' if member.count == 1 else 'reload'} ({attack.name.lower()})."
    )
    tell(draft, [member], line, line)


def _spent_guns(game: Game, member: Member) -> list[DreadfulAttack]:
    fired = _fired(game, member)
    return [each for each in attacks_of(game, member) if fired.get(each.key)] if fired else []


class ReloadCall(Call):
    def ask_inputs(self, game: Game) -> None:
        guns = _spent_guns(game, self.member)
        options = [Option(g.key, g.name, badge=shots_text(game, self.member, g)) for g in guns]
        key = self.ask(PickOne(key="weapon", label="Gun", options=options, value=guns[0].key))
        self.gun = next((each for each in guns if each.key == key), guns[0])


@procedure(
    "reload",
    title="Reload",
    summary="It takes a combat round.",
    applies=lambda game, member: is_living(game, member) and bool(_spent_guns(game, member)),
    meant_for="those who have fired a gun since it was loaded",
    acts=True,
    for_foes=True,
)
def reload_gun(draft: Draft, call: ReloadCall) -> None:
    reload(draft, call.member, call.gun)
