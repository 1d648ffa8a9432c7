"""Numbering the edits of a player's file, so that the GM can take each of them once."""

from mlt_desk.party import FUND, Member, Party
from mlt_desk.party.handouts import AccountEdit, Edit, ItemEdit
from mlt_desk.party.identity import random_id
from mlt_desk.party.money import merged
from mlt_desk.party.paths import differing_paths
from mlt_desk.party.secrets import open_value
from mlt_desk.rules.dice import Dice
from mlt_desk.rules.forms import score_board
from mlt_desk.rules.game import Game


def with_model(game: Game, member: Member) -> Member:
    """With its choices in the ruleset's own model, which those with nothing chosen may lack."""
    choices = game.ruleset.member_choices.of(member)
    return member if choices is member.choices else member.model_copy(update={"choices": choices})


def goods_edit(game: Game, old: Member, new: Member) -> AccountEdit:
    """What turns the money and items of `old` into those of `new`."""
    before, after = ({item.id: item for item in each.items} for each in (old, new))
    pairs = (
        (open_value(before.get(key)), open_value(after.get(key)))
        for key in (before | after if old.items != new.items else ())
        if before.get(key) != after.get(key)
    )
    items = tuple(ItemEdit(before=was, after=now) for was, now in pairs if was != now)
    price_of = game.ruleset.shop.price_of
    return AccountEdit(
        safe=new.safe - old.safe,
        purse=merged(new.purse, {worth: -number for worth, number in old.purse.items()}),
        items=items,
        listed=price_of(e.after for e in items if e.after)
        - price_of(e.before for e in items if e.before),
    )


def with_edit_recorded(start: Party, game: Game, title: str, dice: Dice) -> Party:
    """The game's party, whose handout also tells how it came from `start`."""
    party, before = game.party, Game(start, game)
    handout = party.handout
    if handout is None or handout is not start.handout:
        return party
    accounts = {FUND: AccountEdit(safe=party.fund - start.fund)} if party.fund != start.fund else {}
    for member_id in dict.fromkeys(member.id for member in (*start.members, *party.members)):
        if account := _account_edit(before, game, member_id):
            accounts[member_id] = account
    if not accounts:
        return party
    edit = Edit(
        number=handout.number + 1,
        id=random_id()[:10],
        title=title,
        why=next((line.text for line in party.ledger[len(start.ledger) :]), ""),
        accounts=accounts,
        passes_time=party.clock != start.clock,
        rolled=bool(dice.rolls) and not dice.used_supplied,
    )
    earlier = handout.edits
    if earlier and _repeats(edit, earlier[-1]):
        earlier, edit = earlier[:-1], earlier[-1].evolve(number=edit.number)
    recorded = handout.evolve(
        left=start.members if handout.left is None else handout.left,
        copy_id=handout.copy_id or random_id(),
        number=edit.number,
        edits=(*earlier, edit),
    )
    return party.model_copy(update={"handout": recorded})


def _repeats(edit: Edit, last: Edit) -> bool:
    """As each letter of a note does."""
    only_fields = not any(each.has_goods for each in edit.accounts.values())
    return only_fields and not edit.rolled and last.evolve(number=edit.number, id=edit.id) == edit


def _account_edit(before: Game, after: Game, member_id: str) -> AccountEdit | None:
    old, new = (game.member(member_id) if member_id in game else None for game in (before, after))
    if old is new:
        return None
    if old is None or new is None:
        no_one = Member(id=member_id)
        goods = goods_edit(after, old or no_one, new or no_one)
        return goods.evolve(added=old is None, removed=new is None, new_scores=old is None)
    goods = goods_edit(after, old, new)
    paths = tuple(differing_paths(with_model(after, old), with_model(after, new)))
    if not paths and not goods.has_goods:
        return None
    settles = bool(set(before.own_sheet(old).todo) - set(after.own_sheet(new).todo))
    chosen = any(path.startswith("choices") for path in paths)
    new_scores = chosen and _scores_to_place(before, old) != _scores_to_place(after, new)
    return goods.evolve(paths=paths, settles=settles, new_scores=new_scores)


def _scores_to_place(game: Game, member: Member) -> list[int]:
    board = score_board(game, member)
    return sorted(board.pool) if board else []
