"""What every step of the form starts from."""

from abc import ABC, abstractmethod

from mlt_desk.rules import Action, Figures, Game, Joined, Section, Tile
from mlt_desk.rulesets.acks.character.sheet import CharacterSheet


def at_once(label: str, procedure: str) -> Action:
    return Action(label, procedure, ask=False)


class StepForm(ABC):
    def __init__(self, game: Game, sheet: CharacterSheet) -> None:
        self.game, self.stats = game, sheet.stats
        self.character = character = sheet.character
        self.ruleset, self.rules = character.ruleset, character.rules
        self.member, self.choices = character.member, character.choices
        self.id = character.member.id

    @abstractmethod
    def sections(self) -> list[Section]: ...

    def figures(self, title: str, key: str, **labels: str) -> Section:
        """Some of the sheet's numbers, by key, to watch while choosing."""
        stats, tiles = self.stats, []
        for name, label in labels.items():
            both = name == "ac" and "ac_missile" in stats
            value = Joined((stats["ac"], stats["ac_missile"])) if both else stats[name]
            tiles.append(Tile(label, value))
        return Section(title, [Figures(key=key, value=tuple(tiles))])
