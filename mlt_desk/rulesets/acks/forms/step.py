"""What every step of the form starts from."""

from abc import ABC, abstractmethod

from mlt_desk.rules import Cell, Figures, Game, Joined, Note, Section, Tile, listed
from mlt_desk.rulesets.acks.character.sheet import CharacterSheet
from mlt_desk.rulesets.acks.making import procedures


class StepForm(ABC):
    def __init__(self, game: Game, sheet: CharacterSheet) -> None:
        self.game, self.stats = game, sheet.stats
        self.character = character = sheet.character
        self.setting, self.rules = character.setting, character.rules
        self.character_rules = character.character_rules
        self.member, self.choices = character.member, character.choices
        self.id = character.member.id

    @abstractmethod
    def sections(self) -> list[Section]: ...

    def template_offer(self) -> list[Section]:
        """While the class's template can still be taken."""
        template = self.character.template
        if template is None or self.choices.has_wealth:
            return []
        spells = ["spells"] if template.spells else []
        gives = listed(["proficiencies", *spells, "gear", "coins"])
        words = f"It sets the {gives} at once, in place of choosing them and rolling wealth."
        take = procedures.take_template.action(f"Take the {template.name} template", ask=False)
        return [Section("Ready-made", [Note(key="template", value=words)], [take])]

    def figures(self, title: str, key: str, **labels: str) -> Section:
        """Some of the sheet's numbers, by key, to watch while choosing."""
        armour = tuple(self.stats[each.key] for each in self.character_rules.armour_classes)
        cells: dict[str, Cell] = {**self.stats, "ac": Joined(armour) if armour[1:] else armour[0]}
        tiles = (Tile(label, cells.get(name, "")) for name, label in labels.items())
        return Section(title, [Figures(key=key, value=tuple(tiles))])
