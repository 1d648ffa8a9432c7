"""Where a new member departs from the premise. It is judged by characters that the game makes."""

from collections.abc import Sequence
from functools import cached_property

from mlt_desk.party import Member
from mlt_desk.party.handouts import Edit
from mlt_desk.rules import Dice, Draft, Game
from mlt_desk.rules.forms import score_board
from mlt_desk.text import abridged, counted, listed

_TRIALS = 8
_LOADED_FACES = 300
"""After so many the dice are fair again, or one that explodes would never stop."""


class _LoadedDice(Dice):
    """They show their highest faces, or else their middle ones, high and low by turns."""

    def __init__(self, seed: int = 0, *, best: bool) -> None:
        super().__init__(seed)
        self._best, self._thrown = best, 0

    def _face(self, sides: int, label: str) -> int:
        self._thrown += 1
        if self._thrown > _LOADED_FACES:
            return super()._face(sides, label)
        return sides if self._best else (sides + 1 + self._thrown % 2) // 2


def _scores(game: Game, member: Member) -> list[int]:
    board = score_board(game, member)
    placed = (score for score in (board.value if board else ()) if score is not None)
    return sorted(placed, reverse=True)


def times_rolled(member_id: str, edits: Sequence[Edit]) -> int:
    """How often the app's dice gave the member scores; 0 if the last came some other way."""
    sets = [edit for edit in edits if edit.accounts[member_id].new_scores]
    return sum(edit.rolled for edit in sets) if sets and sets[-1].rolled else 0


def _wealth(game: Game, member: Member) -> int:
    """Without treasure, which a game may give at far less than its worth."""
    shop = game.ruleset.shop
    return member.money + shop.price_of(i for i in member.items if not shop.ware_of(i).rare)


class PremiseJudge:
    def __init__(self, game: Game) -> None:
        self._game = game

    def _trial(self, dice: Dice, *, finished: bool = True) -> tuple[Game, Member]:
        empty = self._game.party.model_copy(update={"members": (), "ledger": (), "journal": ()})
        draft = Draft(Game(empty, self._game.ruleset), dice)
        member = draft.ruleset.new_member(draft, "pc")
        if finished:
            draft.ruleset.complete(draft, member.id)
        return draft, draft.member(member.id)

    @cached_property
    def _luckiest(self) -> tuple[Game, Member]:
        return self._trial(_LoadedDice(best=True))

    @cached_property
    def _level(self) -> int:
        game, member = self._trial(Dice(0), finished=False)
        return game.own_sheet(member).number("level")

    @cached_property
    def _most_wealth(self) -> int:
        """Of several, since a choice such as a station in life may count as much as the dice."""
        trials = (self._trial(_LoadedDice(seed, best=True)) for seed in range(_TRIALS))
        return max(_wealth(*trial) for trial in trials)

    def is_too_much(self, wealth: int) -> bool:
        """With a margin, since a bargainer's gear is worth more than it cost."""
        wealth = wealth * 4 // 5
        return wealth > 0 and wealth > _wealth(*self._luckiest) and wealth > self._most_wealth

    def _is_off_level(self, game: Game, member: Member) -> bool:
        """Where all start with the same experience, the level depends on the class."""
        sheet = game.own_sheet(member)
        level, experience = sheet.number("level"), sheet.number("xp")
        if not level or level == self._level or (level < self._level and member.role != "pc"):
            return False
        trial, made = self._luckiest
        return not experience or experience != trial.own_sheet(made).number("xp")

    @cached_property
    def _score_totals(self) -> tuple[int, int]:
        """With middling dice, and with the best."""
        return sum(_scores(*self._trial(_LoadedDice(best=False)))), sum(_scores(*self._luckiest))

    def report(
        self,
        game: Game,
        member: Member,
        rolls: int = 0,
        unearned: Sequence[str] = (),
        wealth: int | None = None,
    ) -> str:
        """Sentences on a member of `game`, the departures first.

        A player's file knows how often the app rolled the scores, what came from nowhere, and the
        wealth that the member began with.
        """
        sheet, currency = game.sheet(member.id), game.ruleset.currency
        departures, usual = [], []
        if member.is_character and self._is_off_level(game, member):
            level = sheet.number("level")
            departures.append(f"Level {level}, where the premise starts at {self._level}.")
        if any(scores := _scores(game, member)):
            text = f"Scores {' '.join(map(str, scores))}"
            if rolls:
                again = f" in {counted(rolls, 'try', 'tries')}" if rolls > 1 else ""
                usual.append(f"{text}, rolled in the app{again}.")
            elif 4 * sum(scores) > (totals := self._score_totals)[0] + 3 * totals[1]:
                departures.append(f"{text}, far above what the premise is likely to give.")
            else:
                usual.append(f"{text}.")
        if unearned:
            departures.append(f"No rule gives: {'; '.join(unearned)}.")
        elif currency.coins and member.is_character:
            wealth = _wealth(game, member) if wealth is None else wealth
            if self.is_too_much(wealth):
                departures.append(
                    f"Has {currency.format(wealth)} in money and gear, where the premise gives "
                    f"about {currency.format(self._most_wealth)} at most."
                )
            else:
                usual.append("Wealth as the premise gives.")
        if rare := [item.name for item in member.items if game.ruleset.ware_of(item).rare]:
            usual.append(f"Owns {listed(abridged(rare, 6))}.")
        departures += [f"Broken rule: {each.text}" for each in sheet.problems]
        usual += [] if sheet.problems else ["No broken rule."]
        usual += [f"Still to do: {' '.join(e.text for e in sheet.todo)}"] if sheet.todo else []
        return " ".join((*departures, *usual))


def newcomer_words(game: Game, member: Member) -> tuple[str, str]:
    """`a new henchman of Bendis`, and `Fighter 2, with 11 items`."""
    role = game.ruleset.roles.get(member.role, (member.role,))[0]
    leader, title = game.leader(member), game.own_sheet(member).title
    items = f", with {counted(len(member.items), 'item')}" if member.items else ""
    return f"a new {role}" + (f" of {leader.called}" if leader else ""), (title or "New") + items
