"""What sets Mercenary, Liberator, Tyrant apart from ACKS."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from mlt_desk.rules import Draft, Field, Game, Option, PickOne, Premise, Step, sets_party_choice
from mlt_desk.rulesets.acks import Acks
from mlt_desk.rulesets.acks.character.sheet import CharacterSheet
from mlt_desk.rulesets.acks.choices import PartyChoices
from mlt_desk.rulesets.acks.columns import roster_columns, summary_columns
from mlt_desk.rulesets.mlt.figures import CHARACTER_DICE, MltFigures
from mlt_desk.rulesets.mlt.gear import CURRENCY, TABLES, MltGear, Workmanship
from mlt_desk.rulesets.mlt.play import TABLES_WITHOUT_MAGIC, MltPlay
from mlt_desk_resources import FOLDER

if TYPE_CHECKING:
    from mlt_desk.rulesets.mlt.builder import MltBuilder

_JUNCTURES = (
    Option(
        "greco_persian",
        "Greco-Persian Wars",
        "Greek cities face the Great King.",
        badge="5th century BC",
    ),
    Option(
        "hellenistic",
        "Hellenistic era",
        "Alexander’s heirs fight over his empire.",
        badge="3rd century BC",
    ),
)


class MltPartyChoices(PartyChoices):
    juncture: str = "hellenistic"
    experience: bool = False


class Mlt(Acks):
    id = "mlt"
    name = "Mercenary, Liberator, Tyrant"
    summary = "Heroes and their retinues in the ancient Mediterranean, without magic."
    credit = "Kiero"
    accent = "#9a3a1e"
    premises = (
        Premise(
            "starting",
            "Just starting out",
            "Fragile, short of money, and followed by Normal Men.",
            "level 1",
        ),
        Premise(
            "established",
            "An established organisation",
            "Capable people, with henchmen of levels 0 to 2.",
            "level 3",
            preselected=True,
        ),
        Premise(
            "leading",
            "Leading the charge",
            "Rich and tough, with henchmen up to level 4.",
            "level 5",
        ),
    )
    party_choices = MltPartyChoices
    item_choices = Workmanship
    tables = (*Acks.tables, *TABLES_WITHOUT_MAGIC, CHARACTER_DICE, *TABLES)
    table_folders = (*Acks.table_folders, FOLDER / "rules" / "mlt")
    currency = CURRENCY
    summary_columns = summary_columns("Fort Ref Will")
    roster_columns = roster_columns("Prime")
    optional_rules = (
        Option("prophecy", "Prophecy", "Prophecy and Soothsaying join the general proficiencies."),
        Option("experience", "Experience points", "Every class rises on the Fighter’s table."),
        Option(
            "wound_points",
            "Wound points",
            "As many as CON. They take a natural 20’s damage, and any beyond hit points.",
        ),
    )

    @cached_property
    def figures(self) -> MltFigures:
        return MltFigures(self)

    @cached_property
    def gear(self) -> MltGear:
        return MltGear(self)

    @cached_property
    def play(self) -> MltPlay:
        return MltPlay(self)

    @cached_property
    def builder(self) -> "MltBuilder":
        from mlt_desk.rulesets.mlt.builder import MltBuilder

        return MltBuilder(self)

    def character_steps(self, game: Game, sheet: CharacterSheet) -> Sequence[Step]:
        from mlt_desk.rulesets.acks.character.forms.steps import steps
        from mlt_desk.rulesets.mlt.form import MltAbilitiesForm, MltIdentityForm

        return steps(game, sheet, MltAbilitiesForm, MltIdentityForm)

    def sample(self, draft: Draft) -> None:
        from mlt_desk.rulesets.mlt.sample import fill

        fill(draft)

    def setting_fields(self) -> Sequence[Field]:
        juncture = PickOne(
            key="juncture",
            label="Juncture",
            help="It steers peoples and names.",
            options=_JUNCTURES,
            value=self.options.juncture,
            style="cards",
            apply=sets_party_choice("juncture"),
        )
        return [juncture]
