"""What sets Mercenary, Liberator, Tyrant apart from ACKS."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from mlt_desk.rules import (
    Draft,
    Game,
    Joining,
    Option,
    Premise,
    Step,
    TablePatch,
)
from mlt_desk.rulesets.acks import Acks
from mlt_desk.rulesets.acks.character.sheet import CharacterSheet
from mlt_desk.rulesets.acks.columns import roster_columns, summary_columns
from mlt_desk.rulesets.acks.forms.steps import steps
from mlt_desk.rulesets.acks.ruleset import FANTASY_TABLES
from mlt_desk.rulesets.migrations import migrate_mlt
from mlt_desk.rulesets.mlt import sample
from mlt_desk.rulesets.mlt.builder import MltBuilder
from mlt_desk.rulesets.mlt.character import TABLES as CHARACTER_TABLES
from mlt_desk.rulesets.mlt.character import MltCharacterRules
from mlt_desk.rulesets.mlt.choices import MltMemberChoices, MltPartyChoices
from mlt_desk.rulesets.mlt.foes import TABLES as FOE_TABLES
from mlt_desk.rulesets.mlt.foes import MltCombat
from mlt_desk.rulesets.mlt.followers import TABLES as FOLLOWER_TABLES
from mlt_desk.rulesets.mlt.followers import MltFollowers
from mlt_desk.rulesets.mlt.form import MltAbilitiesForm, MltIdentityForm
from mlt_desk.rulesets.mlt.gear import CURRENCY, MltGear, Workmanship
from mlt_desk.rulesets.mlt.gear import TABLES as GEAR_TABLES
from mlt_desk.rulesets.mlt.joining import MltJoining
from mlt_desk.rulesets.mlt.pasts import ANCIENT_PASTS, MltBackgrounds
from mlt_desk.rulesets.mlt.pencil import MltPencil
from mlt_desk.rulesets.mlt.play import TABLES_WITHOUT_MAGIC, MltPlay, MltVitality
from mlt_desk.rulesets.mlt.setting import PEOPLES, MltSetting
from mlt_desk_resources import FOLDER


class Mlt(Acks):
    id = "mlt"
    name = "Mercenary, Liberator, Tyrant"
    summary = "Heroes and their retinues in the ancient Mediterranean, without magic."
    credit = "Kiero"
    accent = "#9a3a1e"
    pencil = MltPencil()
    backgrounds = MltBackgrounds()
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
        *(spec for spec in Acks.tables if spec not in FANTASY_TABLES),
        *TABLES_WITHOUT_MAGIC,
        *CHARACTER_TABLES,
        *GEAR_TABLES,
        *FOLLOWER_TABLES,
        *FOE_TABLES,
        PEOPLES,
        ANCIENT_PASTS,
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
    builder_class = MltBuilder
    play_class = MltPlay
    combat_class = MltCombat

    @classmethod
    def migrate_house_rules(cls, house_rules: dict[str, TablePatch]) -> dict[str, TablePatch]:
        return migrate_mlt(house_rules)

    @cached_property
    def joining(self) -> Joining:
        return MltJoining()

    def character_steps(self, game: Game, sheet: CharacterSheet) -> Sequence[Step]:
        return steps(game, sheet, MltAbilitiesForm, MltIdentityForm)

    def sample(self, draft: Draft) -> None:
        sample.fill(draft)
