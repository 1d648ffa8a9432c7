"""Splitting treasure by shares, to the last coin."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from mlt_desk.procedures.column import in_column
from mlt_desk.procedures.inputs import amount_field, names, needed_amount, why_field
from mlt_desk.rules import (
    FUND,
    Call,
    Draft,
    Field,
    Game,
    Member,
    NumberField,
    Option,
    PickMany,
    Procedure,
    Refusal,
    Ruleset,
)


def procedures(ruleset: Ruleset) -> Iterator[Procedure]:
    if not ruleset.currency.coins:
        return
    summary = "Equal shares for the leaders, and from each share a cut for their followers."
    yield Procedure("loot", "Split loot", _loot, summary, "treasure", "party", _loot_inputs)
    summary = "Split money from the common fund, as loot is split."
    yield Procedure(
        "share-fund", "Share out the fund", _share_fund, summary, "treasure", "party", _fund_inputs
    )
    if "henchman" in ruleset.roles:
        yield Procedure(
            "set-share",
            "Set the share",
            _set_share,
            "A follower’s percentage of the leader’s treasure.",
            "retinue",
            "some",
            _share_inputs,
            lambda game, member: member.active and member.role == "henchman",
        )


def share_of(game: Game, member: Member) -> int:
    """A follower's percentage of the leader's treasure."""
    if member.role != "henchman":
        return 0
    return game.ruleset.usual_share() if member.share is None else member.share


def split(game: Game, amount: int, heads: Sequence[str]) -> dict[str, int]:
    """What each gets. Followers' cuts round down, and the odd coins go to the leaders in turn."""
    claims = dict(c for head in heads for c in _claims(game, game.member(head), Fraction(1)))
    whole = sum(claims.values())
    if not whole:
        raise Refusal("No one is in the column to take a share.")
    cuts = {member_id: amount * claim // whole for member_id, claim in claims.items()}
    leaders = [head for head in heads if head in cuts] or list(cuts)
    each, odd = divmod(amount - sum(cuts.values()), len(leaders))
    for place, member_id in enumerate(leaders):
        cuts[member_id] += each + (place < odd)
    return cuts


def _claims(game: Game, member: Member, portion: Fraction) -> Iterator[tuple[str, Fraction]]:
    """A portion divided between a member and their followers, leaving out those not there."""
    followers = [each for each in game.followers(member.id) if share_of(game, each)]
    # Cuts that come to more than the whole are scaled down to fit it.
    whole = max(100, sum(share_of(game, each) for each in followers if in_column(game, each)))
    cuts = [
        claim
        for each in followers
        for claim in _claims(game, each, portion * Fraction(share_of(game, each), whole))
    ]
    rest = portion - sum(cut for _, cut in cuts)
    if in_column(game, member) and rest > 0:
        yield member.id, rest
    yield from cuts


def _among_field(game: Game) -> PickMany:
    heads = [head for head in game.heads() if head.is_character]
    options = [
        Option(head.id, head.called, badge="" if in_column(game, head) else "only their followers")
        for head in heads
        if any(_claims(game, head, Fraction(1)))
    ]
    pcs = tuple(option.id for option in options if game.member(option.id).role == "pc")
    return PickMany(
        key="among",
        label="Among",
        help="Those left at base take no share.",
        options=options,
        value=pcs or tuple(option.id for option in options),
    )


def _loot_inputs(game: Game, call: Call) -> Iterator[Field]:
    yield amount_field(game, "The loot is worth")
    yield NumberField(key="fund", label="First, to the common fund", value=0, high=100, suffix="%")
    yield _among_field(game)
    yield why_field("Loot")


def _loot(draft: Draft, call: Call) -> None:
    amount, why = needed_amount(call), call("why").strip() or "Loot"
    saved = amount * call("fund") // 100
    draft.log(f"{why}: {draft.ruleset.currency.format(amount)} to split.")
    if saved:
        draft.holdings.receive(FUND, saved, why)
        draft.log(f"The common fund gets {draft.ruleset.currency.format(saved)}.")
    if amount > saved:
        _hand_out(draft, amount - saved, call("among"), why)


def _fund_inputs(game: Game, call: Call) -> Iterator[Field]:
    yield amount_field(game, value=game.fund)
    yield _among_field(game)


def _share_fund(draft: Draft, call: Call) -> None:
    if not draft.fund:
        raise Refusal("The common fund is empty.")
    draft.holdings.pay(FUND, needed_amount(call), "Shared out")
    _hand_out(draft, call("amount"), call("among"), "Share of the common fund")


def _hand_out(draft: Draft, amount: int, heads: Sequence[str], why: str) -> None:
    for member_id, cut in split(draft, amount, heads).items():
        member = draft.member(member_id)
        draft.holdings.receive(member_id, cut, why)
        reason = f", a follower’s {share_of(draft, member)}%" if member.leader else ""
        draft.log(f"{member.called} gets {draft.ruleset.currency.format(cut)}{reason}.")


def _share_inputs(game: Game, call: Call) -> Iterator[Field]:
    yield NumberField(
        key="share",
        label="Share",
        help=f"Leave it empty for the usual {game.ruleset.usual_share()}%.",
        value=call.member.share,
        high=100,
        optional=True,
        suffix="%",
    )


def _set_share(draft: Draft, call: Call) -> None:
    changed = [draft.change(member.id, share=call("share")) for member in call.who]
    draft.log(f"The share of {names(changed)} is now {share_of(draft, changed[0])}%.")
