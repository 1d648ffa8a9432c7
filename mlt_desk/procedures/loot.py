"""Splitting treasure by shares, to the last coin."""

from collections.abc import Sequence
from fractions import Fraction

from mlt_desk.procedures.inputs import amount_field, ask_why, has_henchmen, has_money, needed
from mlt_desk.rules import (
    FUND,
    Button,
    Call,
    Draft,
    Game,
    Member,
    NumberField,
    Option,
    PickMany,
    Refusal,
    in_column,
    member_names,
    procedure,
)


def share_of(game: Game, member: Member) -> int:
    """A follower's treasure, as a percentage of what the leader keeps."""
    if member.role != "henchman":
        return 0
    return game.ruleset.employment.usual_share() if member.share is None else member.share


def split(game: Game, amount: int, heads: Sequence[str]) -> dict[str, int]:
    """What each gets, rounded down to the everyday coin."""
    claims = {
        key: claim for head in heads for key, claim in _claims(game, game.member(head)).items()
    }
    whole, coin = sum(claims.values()), game.ruleset.currency.everyday_worth
    if not whole:
        raise Refusal("No one is in the column to take a share.")
    return {key: amount * claim // (whole * coin) * coin for key, claim in claims.items()}


def _claims(game: Game, member: Member) -> dict[str, Fraction]:
    """One portion divided between a member and their followers, leaving out those not there."""
    cuts = {
        key: claim * Fraction(share, 100)
        for follower in game.followers(member.id)
        if (share := share_of(game, follower))
        for key, claim in _claims(game, follower).items()
    }
    # The cuts are of what the leader keeps, which counts as 1.
    whole = 1 + sum(cuts.values())
    own = {member.id: Fraction(1)} if in_column(game, member) else {}
    return {key: claim / whole for key, claim in (own | cuts).items()}


def _among_field(game: Game) -> PickMany:
    heads = [head for head in game.heads() if head.is_character]
    options = [
        Option(head.id, head.called, badge="" if in_column(game, head) else "only their followers")
        for head in heads
        if _claims(game, head)
    ]
    pcs = tuple(option.id for option in options if game.member(option.id).role == "pc")
    return PickMany(
        key="among",
        label="Among",
        help="Those left at base take no share.",
        options=options,
        value=pcs or tuple(option.id for option in options),
    )


class Loot(Call):
    def ask_inputs(self, game: Game) -> None:
        self.amount = self.ask(amount_field(game, "The loot is worth"))
        self.fund_percent = self.ask(
            NumberField(
                key="fund", label="First, to the common fund", value=0, high=100, suffix="%"
            )
        )
        self.heads = self.ask(_among_field(game))
        self.why = ask_why(self, "Loot") or "Loot"


@procedure(
    "loot",
    title="Split loot",
    summary="Equal shares for the leaders, and from each share a cut for their followers.",
    topic="treasure",
    who="party",
    offered=has_money,
    buttons=(Button("treasure", order=10, main=True),),
)
def loot(draft: Draft, call: Loot) -> None:
    amount, money = needed(call.amount), draft.ruleset.currency.format
    to_share = amount - amount * call.fund_percent // 100
    draft.log(f"{call.why}: {money(amount)} to split.")
    cuts = split(draft, to_share, call.heads) if to_share else {}
    _hand_out(draft, cuts, call.why)
    if rest := amount - sum(cuts.values()):
        draft.holdings.receive(FUND, rest, call.why)
        draft.log(f"The common fund gets {money(rest)}.")


class FundShare(Call):
    def ask_inputs(self, game: Game) -> None:
        self.amount = self.ask(amount_field(game, value=game.fund))
        self.heads = self.ask(_among_field(game))


@procedure(
    "share-fund",
    title="Share out the fund",
    summary="Split money from the common fund, as loot is split.",
    topic="treasure",
    who="party",
    offered=has_money,
    buttons=(Button("treasure", order=30),),
)
def share_fund(draft: Draft, call: FundShare) -> None:
    if not draft.fund:
        raise Refusal("The common fund is empty.")
    draft.holdings.pay(FUND, needed(call.amount), "Shared out")
    cuts = split(draft, call.amount, call.heads)
    _hand_out(draft, cuts, "Share of the common fund")
    if rest := call.amount - sum(cuts.values()):
        draft.holdings.receive(FUND, rest, "Too little to share")
        draft.log(f"{draft.ruleset.currency.format(rest)} stays in the common fund.")


def _hand_out(draft: Draft, cuts: dict[str, int], why: str) -> None:
    for member_id, cut in cuts.items():
        member = draft.member(member_id)
        draft.holdings.receive(member_id, cut, why)
        reason = f", a follower’s {share_of(draft, member)}%" if member.leader else ""
        draft.log(f"{member.called} gets {draft.ruleset.currency.format(cut)}{reason}.")


class Share(Call):
    def ask_inputs(self, game: Game) -> None:
        hint = f"Leave it empty for the usual {game.ruleset.employment.usual_share()}%."
        self.share = self.ask_optional(
            NumberField(
                key="share", label="Share", help=hint, value=self.member.share, high=100, suffix="%"
            )
        )


@procedure(
    "set-share",
    title="Set the share",
    summary="A follower’s treasure, as a percentage of what the leader keeps.",
    topic="retinue",
    who="some",
    applies=lambda game, member: member.active and member.role == "henchman",
    offered=lambda ruleset: has_money(ruleset) and has_henchmen(ruleset),
)
def set_share(draft: Draft, call: Share) -> None:
    changed = [draft.change(member.id, share=call.share) for member in call.who]
    draft.log(f"The share of {member_names(changed)} is now {share_of(draft, changed[0])}%.")
