"""What sets Mercenary, Liberator, Tyrant apart from ACKS."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from mlt_desk.rules import (
    Draft,
    Game,
    Option,
    Premise,
    Row,
    Step,
    TablePatch,
    TableSpec,
    deferred_imports,
)
from mlt_desk.rulesets.acks import Acks
from mlt_desk.rulesets.acks.character.sheet import CharacterSheet
from mlt_desk.rulesets.acks.character.tables import UNDEAD
from mlt_desk.rulesets.acks.columns import roster_columns, summary_columns
from mlt_desk.rulesets.acks.setting import PREMISES
from mlt_desk.rulesets.mlt.character import TABLES as CHARACTER_TABLES
from mlt_desk.rulesets.mlt.character import MltCharacterRules
from mlt_desk.rulesets.mlt.choices import MltMemberChoices, MltPartyChoices
from mlt_desk.rulesets.mlt.followers import TABLES as FOLLOWER_TABLES
from mlt_desk.rulesets.mlt.followers import MltFollowers
from mlt_desk.rulesets.mlt.gear import CURRENCY, MltGear, Workmanship
from mlt_desk.rulesets.mlt.gear import TABLES as GEAR_TABLES
from mlt_desk.rulesets.mlt.setting import PEOPLES, MltSetting
from mlt_desk.rulesets.mlt.vitality import MltVitality
from mlt_desk_resources import FOLDER

with deferred_imports():  # Whatever a sheet can do without.
    from mlt_desk.rulesets import migrations
    from mlt_desk.rulesets.acks.forms import steps
    from mlt_desk.rulesets.mlt import builder as building
    from mlt_desk.rulesets.mlt import foes, form, further_tables, pasts, sample
    from mlt_desk.rulesets.mlt import joining as newcomers
    from mlt_desk.rulesets.mlt import pencil as pencil_figures
    from mlt_desk.rulesets.mlt import play as play_rules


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
    member_choices = MltMemberChoices
    item_choices = Workmanship
    tables = (
        *Acks.tables,
        replace(UNDEAD, hidden=True),
        replace(PREMISES, hidden_fields=("magic_trades",)),
        *CHARACTER_TABLES,
        *GEAR_TABLES,
        *FOLLOWER_TABLES,
        PEOPLES,
    )
    table_folders = (*Acks.table_folders, FOLDER / "rules" / "mlt")
    currency = CURRENCY
    timekeeping = replace(Acks.timekeeping, calendar_option="juncture")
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

    setting_class = MltSetting
    gear_class = MltGear
    vitality_class = MltVitality
    character_rules_class = MltCharacterRules
    followers_class = MltFollowers

    @classmethod
    def migrate_house_rules(cls, house_rules: dict[str, TablePatch]) -> dict[str, TablePatch]:
        return migrations.migrate_mlt(house_rules)

    @classmethod
    def further_tables(cls) -> Iterable[TableSpec[Row]]:
        return further_tables.TABLES

    @cached_property
    def builder(self) -> "building.MltBuilder":
        return building.MltBuilder(self.characters, self.spells, self.followers.wage_at(0))

    @cached_property
    def backgrounds(self) -> "pasts.MltBackgrounds":
        return pasts.MltBackgrounds()

    @cached_property
    def joining(self) -> "newcomers.MltJoining":
        return newcomers.MltJoining()

    @cached_property
    def play(self) -> "play_rules.MltPlay":
        return play_rules.MltPlay(self.setting)

    @cached_property
    def combat(self) -> "foes.MltCombat":
        return foes.MltCombat(self.followers)

    @cached_property
    def pencil(self) -> "pencil_figures.MltPencil":
        return pencil_figures.MltPencil()

    def character_steps(self, game: Game, sheet: CharacterSheet) -> Sequence[Step]:
        return steps.steps(game, sheet, form.MltAbilitiesForm, form.MltIdentityForm)

    def sample(self, draft: Draft) -> None:
        sample.fill(draft)
