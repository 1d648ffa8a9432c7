"""Splitting treasure by shares, to the last coin."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction

from mlt_desk.procedures.inputs import amount_field, ask_why, has_henchmen, has_money, needed
from mlt_desk.procedures.pile import things_text
from mlt_desk.procedures.spoils import Spoil, spoils, worth_of
from mlt_desk.rules import (
    FUND,
    Button,
    Call,
    Draft,
    Employment,
    FlagField,
    Game,
    Member,
    NumberField,
    Option,
    PickMany,
    Refusal,
    in_column,
    member_names,
    procedure,
    tally_treasure,
)


def share_of(game: Game, member: Member) -> int:
    """A follower's treasure, as a percentage of what the leader keeps."""
    if member.role != "henchman":
        return 0
    return Employment.of(game).usual_share() if member.share is None else member.share


def split(
    game: Game, amount: int, heads: Sequence[str], had: Mapping[str, int] | None = None
) -> dict[str, int]:
    """What each gets, rounded down to the everyday coin. What one has `had` is part of a share.

    One who has had more than a share gets nothing, and owes nothing.
    """
    claims, had = _all_claims(game, heads), had or {}
    if not sum(claims.values()):
        raise Refusal("No one is in the column to take a share.")
    sharing = dict(claims)
    while True:
        portion = Fraction(amount + sum(had.get(key, 0) for key in sharing), sum(sharing.values()))
        due = {key: portion * claim - had.get(key, 0) for key, claim in sharing.items()}
        if min(due.values()) >= 0:
            break
        sharing = {key: claim for key, claim in sharing.items() if due[key] >= 0}
    coin = game.ruleset.currency.everyday_worth
    return {key: due.get(key, 0) // coin * coin for key in claims}


def _all_claims(game: Game, heads: Sequence[str]) -> dict[str, Fraction]:
    return {key: claim for head in heads for key, claim in _claims(game, game.member(head)).items()}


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


def _fund_field() -> NumberField:
    return NumberField(key="fund", label="First, to the common fund", value=0, high=100, suffix="%")


class Loot(Call):
    def ask_inputs(self, game: Game) -> None:
        self.amount = self.ask(amount_field(game, "The loot is worth"))
        self.fund_percent = self.ask(_fund_field())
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
    _divide(draft, needed(call.amount), call)
    _tally(draft, call.amount, call.why)


class PileShare(Call):
    def ask_inputs(self, game: Game) -> None:
        self.kept = [each for each in spoils(game) if each.whereabouts == "kept"]
        kept_worth = sum(worth_of(game, each.item) for each in self.kept)
        self.counts_kept = bool(kept_worth) and self.ask(
            FlagField(
                key="count_kept",
                label="What someone keeps counts against their share",
                help=f"{game.ruleset.currency.format(kept_worth)} in things has been kept.",
            )
        )
        self.fund_percent = self.ask(_fund_field())
        self.heads = self.ask(_among_field(game))
        self.why = ask_why(self, "Loot") or "Loot"


@procedure(
    "split-pile",
    title="Split the pile",
    summary="Share out the coins on the pile of loot. Unsold things stay where they are.",
    topic="treasure",
    who="party",
    offered=has_money,
)
def split_pile(draft: Draft, call: PileShare) -> None:
    pile = draft.pile
    if not pile.money and not call.kept:
        raise Refusal("There are no coins on the pile. Add some loot, or sell what is there.")
    carried = {each.item.id for each in spoils(draft) if each.whereabouts == "carried"}
    taken = tuple(each for each in pile.taken if each.item.id in carried)
    draft.change_party(f"{call.why}, split", pile=pile.evolve(coins={}, taken=taken, untallied=0))
    _divide(draft, pile.money, call, call.kept if call.counts_kept else ())
    shop = draft.ruleset.shop
    valuables = (each.item for each in call.kept if shop.ware_of(each.item).kind == "valuable")
    _tally(draft, max(0, pile.money - pile.untallied) + shop.worth_of(valuables), call.why)
    if unsold := [each.item for each in spoils(draft)]:
        draft.log(f"Still to be sold or taken: {things_text(draft, unsold)}.")


def _divide(draft: Draft, amount: int, call: Loot | PileShare, kept: Sequence[Spoil] = ()) -> None:
    money = draft.ruleset.currency.format
    to_share = amount - amount * call.fund_percent // 100
    draft.log(f"{call.why}: {money(amount)} to split.")
    had = _kept_by_sharers(draft, kept, call.heads)
    cuts = split(draft, to_share, call.heads, had) if to_share else {}
    _hand_out(draft, cuts, call.why, had)
    if rest := amount - sum(cuts.values()):
        draft.holdings.receive(FUND, rest, call.why)
        draft.log(f"The common fund gets {money(rest)}.")


def _tally(draft: Draft, treasure: int, why: str) -> None:
    tally_treasure(draft, treasure, f"{why}, {draft.ruleset.currency.format(treasure)}")


def _kept_by_sharers(game: Game, kept: Sequence[Spoil], heads: Sequence[str]) -> Counter[str]:
    """What one with no share has kept counts against the nearest leader who has one."""
    sharers, had = _all_claims(game, heads), Counter[str]()
    for item, holder in kept:
        answerable = (holder, *game.leaders(holder)) if holder else ()
        if sharer := next((each.id for each in answerable if each.id in sharers), None):
            had[sharer] += worth_of(game, item)
    return had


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
    _hand_out(draft, cuts, "Share of the common fund", {})
    if rest := call.amount - sum(cuts.values()):
        draft.holdings.receive(FUND, rest, "Too little to share")
        draft.log(f"{draft.ruleset.currency.format(rest)} stays in the common fund.")


def _hand_out(draft: Draft, cuts: dict[str, int], why: str, had: Mapping[str, int]) -> None:
    money = draft.ruleset.currency.format
    for member_id, cut in cuts.items():
        member = draft.member(member_id)
        draft.holdings.receive(member_id, cut, why)
        reason = f", a follower’s {share_of(draft, member)}%" if member.leader else ""
        kept = f", having kept {money(had[member_id])} in things" if had.get(member_id) else ""
        draft.log(f"{member.called} gets {money(cut)}{reason}{kept}.")


class Share(Call):
    def ask_inputs(self, game: Game) -> None:
        hint = f"Leave it empty for the usual {Employment.of(game).usual_share()}%."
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
