"""A foe who is only a stat block: its sheet and its page."""

from collections.abc import Iterator

from mlt_desk.rules import (
    ARMOUR_CLASS,
    DICE,
    HIT_POINTS,
    INITIATIVE,
    FoeFigure,
    Game,
    Group,
    Joined,
    Member,
    Page,
    Part,
    Prose,
    Rulebook,
    Sheet,
    Stat,
    Tile,
    Track,
    band,
    dotted,
    equipment_listing,
    figure_part,
    first_hindrance,
    foe_of,
    foe_sheet,
    notes_prose,
    off_target,
    signed,
    target,
    typed_parts,
)
from mlt_desk.rulesets.dreadful.choices import HIGHEST_LEVEL
from mlt_desk.rulesets.dreadful.page import attack_listing, defence_group, saves_group
from mlt_desk.rulesets.dreadful.sheet import DreadfulSheet
from mlt_desk.rulesets.dreadful.stats import UNARMED, DreadfulAttack, StatsBuilder
from mlt_desk.rulesets.dreadful.tables import (
    FOES,
    PROGRESSIONS,
    WEAPONS,
    DreadfulFoe,
    DreadfulWeapon,
    NaturalBlow,
)

FOE_FIGURES = (
    HIT_POINTS,
    FoeFigure("con", "Constitution", ("CON", "constitution"), 0),
    ARMOUR_CLASS,
    FoeFigure("absorption", "Absorbs", ("absorbs", "absorption", "armour", "armor"), 0, 100),
    FoeFigure("level", "Level", ("level", "HD"), 1, HIGHEST_LEVEL),
    FoeFigure("attack_melee", "To hit AC 10", ("attack", "to hit"), -20, 30, target),
    INITIATIVE,
)
_FIGHTS_AS = "fighter"


def foe_row(rules: Rulebook, member: Member) -> DreadfulFoe | None:
    kind = foe_of(member).kind
    return rules[FOES].get(kind) if kind else None


class _FoeBuilder(StatsBuilder):
    """Its `damage` counts all that it has lost, and `con_lost` what criticals took of that."""

    def __init__(self, rules: Rulebook, member: Member) -> None:
        super().__init__(rules, member)
        self.foe = foe_row(rules, member)
        self.progression = rules[PROGRESSIONS].get(_FIGHTS_AS)

    def _figure(self, key: str, *otherwise: Part) -> list[Part]:
        row = self.foe
        own = (
            [self.rules[FOES].part(row.id, key, row.name, getattr(row, key))] if row else otherwise
        )
        return typed_parts(self.member, key, own)

    def add_figures(self) -> None:
        stats, effects = self.stats, self.effects
        level = stats.add("level", "Level", self._figure("level", Part("Usual", 1, "default")))
        self.character = self.character.model_copy(update={"level": max(1, int(level))})
        for key, label in (("hp", "Hit points"), ("con", "Constitution")):
            if parts := self._figure(key):
                stats.add(key, label, parts)
        if "hp" in stats and "con" in stats:
            both = [Part(stats[key].label, stats[key].value) for key in ("hp", "con")]
            stats.add("toughness", "Hit points and CON", both, overridable=False, listed=False)
        dodge = self.foe.dodge if self.foe else 0
        first, *rest = self._figure("ac", figure_part(self.rules, "base_ac", "Standing still"))
        fixed = [
            first._replace(amount=first.amount + dodge),
            *rest,
            *off_target(effects.parts("ac")),
        ]
        self.add_armour_classes(fixed, Part("Dodging", -dodge, "default"))
        stats.add("absorption", "Absorbs", self._figure("absorption", Part("None", 0)))
        self.add_saves()
        to_hit = typed_parts(self.member, "attack_melee", [self.by_level("to_hit")])
        stats.add(
            "attack_melee", "To hit AC 10", to_hit + off_target(effects.parts("attack")), target
        )
        speed = typed_parts(self.member, "initiative", [Part("None", 0)])
        stats.add(
            "initiative", "Initiative", speed + off_target(effects.parts("initiative")), signed
        )

    def split_damage(self) -> None:
        stats, damage = self.stats, self.member.damage
        if "toughness" in stats:
            critical = min(damage, self.character.con_lost)
            to_hp = min(damage - critical, int(stats["hp"]))
            for key, lost in (("hp", to_hp), ("con", damage - to_hp)):
                parts = [Part(stats[key].label, stats[key].value), Part("Damage", -lost)]
                stats.add(f"{key}_now", f"{stats[key].label} now", parts, overridable=False)

    def attacks(self) -> Iterator[DreadfulAttack]:
        """Typed damage is that of the first."""
        row, typed, weapons = self.foe, foe_of(self.member).damage, self.rules[WEAPONS]
        held = [weapons[key] for key in (row.weapons if row else ()) if key in weapons]
        blows = list(row.blows if row else ())
        if not (held or blows):
            blows = [NaturalBlow(name="Blow", damage=self.rules[DICE]["foe_blow"].dice)]
        ways: list[tuple[DreadfulWeapon, NaturalBlow | None]] = [(each, None) for each in held]
        ways += [
            (DreadfulWeapon(id=f"blow_{place}", name=b.name, price=0, damage=b.damage), b)
            for place, b in enumerate(blows, 1)
        ]
        if typed:
            ways[0] = ways[0][0].model_copy(update={"damage": typed}), ways[0][1]
        ways = ways[1:] if held and self.is_disarmed else ways
        for weapon, blow in ways:
            yield self.attack(weapon.id, weapon.name, weapon, None)._replace(blow=blow)
        if not ways:
            yield self.attack(UNARMED, "Fist", None, None)


def derive_foe(rules: Rulebook, member: Member) -> DreadfulSheet:
    builder = _FoeBuilder(rules, member)
    builder.add_figures()
    attacks, stats = tuple(builder.attacks()), builder.stats
    plain = foe_sheet(stats, builder.foe.kind if builder.foe else None)
    builder.split_damage()
    if plain.number("con_now", 1) <= 0 < plain.number("con") and foe_of(member).number < 2:
        plain.unable, plain.status = "down", "Down"
    if unable := plain.unable or first_hindrance(builder.conditions):
        builder.make_helpless(unable)
    plain.unable, plain.summary = (
        unable,
        {"defence": Joined((stats["ac"], stats["ac_flat_footed"]))},
    )
    return _with_attacks(plain, attacks)


def veiled_sheet(plain: Sheet) -> DreadfulSheet:
    """As players see a foe, with a blank attack for a dialog to offer."""
    blank = Stat("attack", "Attack", (), lambda _: "?")
    return _with_attacks(plain, (DreadfulAttack("usual", "Its attack", blank, "0", blank, None),))


def _with_attacks(plain: Sheet, attacks: tuple[DreadfulAttack, ...]) -> DreadfulSheet:
    hurt = plain.stats.member.damage
    return DreadfulSheet(
        **vars(plain),
        health="down" if plain.unable == "down" else "battered" if hurt else "unhurt",
        attacks=attacks,
        calling=None,
        hit_die=0,
        con_bonus=0,
        has_throws=True,
    )


def foe_page(game: Game, member: Member) -> Page:
    sheet, row = game.sheet_as(member.id, DreadfulSheet), foe_row(game.ruleset.rules, member)
    stats, each = sheet.stats, "" if member.count == 1 else ", each"
    tracks = [
        Track(
            title + each,
            stats[key],
            sheet.number(key),
            max(0, sheet.number(key) - sheet.number(f"{key}_now")),
        )
        for key, title in (("hp", "Hit points"), ("con", "CON"))
        if f"{key}_now" in stats
    ]
    quick = Group("Rolls", (Tile("Initiative", stats["initiative"]),))
    bands = [
        band(*tracks, defence_group(sheet)),
        band(saves_group(sheet), quick, widths=(5, 1)),
        band(attack_listing(sheet)._replace(caption="")),
        band(
            [Prose("About", row.summary if row else ""), equipment_listing(game, member, spare=0)]
        ),
    ]
    subtitle = dotted(
        "" if sheet.title == member.name else sheet.title, f"level {sheet.number('level')}"
    )
    return Page(subtitle, (*bands, band(notes_prose(member, game))), tuple(bands))
